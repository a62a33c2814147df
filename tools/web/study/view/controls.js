// Small controls that several panels use.

import { button, html } from "./dom.js";

/**
 * A row of buttons, one of which is chosen.
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} options
 * @param {string} chosen
 * @param {(value: Value) => void} onChoice
 */
export function choice(label, options, chosen, onChoice) {
  const buttons = /** @type {Value[]} */ (Object.keys(options)).map((value) => {
    const click = () => {
      for (const other of buttons) {
        other.ariaPressed = String(other.value === value);
      }
      onChoice(value);
    };
    return button({ value, "aria-pressed": value === chosen, click }, options[value]);
  });
  return html("div", { class: "choice", role: "group", "aria-label": label }, ...buttons);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(isOn: boolean) => void} onChange
 */
export const tickBox = (label, checked, onChange) =>
  html(
    "label",
    { class: "tick" },
    html("input", { type: "checkbox", checked, change: (event) => onChange(event.target.checked) }),
    label,
  );

/** @param {(files: File[]) => void} onFiles */
export function chooseFiles(onFiles) {
  const input = /** @type {HTMLInputElement} */ (document.getElementById("files"));
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) {
      onFiles(files);
    }
  };
  input.click();
}

/**
 * A bar of three parts, whose lengths are in proportion to the amounts.
 * @param {string} kind
 * @param {number[]} amounts
 */
export function sharesBar(kind, amounts) {
  const parts = amounts.map((amount) => {
    const part = html("span");
    part.style.flexGrow = String(amount);
    return part;
  });
  return html("span", { class: `shares ${kind}`, "aria-hidden": true }, ...parts);
}
