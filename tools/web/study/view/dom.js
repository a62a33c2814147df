// Making elements. Text only ever enters the page as text nodes, so a name cannot become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes A function listens to the event that its key names.
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== undefined && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {Child[]} children */
const nodesOf = (children) =>
  children.flatMap((child) => (typeof child === "number" ? String(child) : child || []));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  furnish(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const button = (attributes, ...children) =>
  html("button", { type: "button", ...attributes }, ...children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Leaves equal text alone, which a screen reader would otherwise read again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** @type {WeakMap<Element, unknown[]>} */
const shownInputs = new WeakMap();

/**
 * Builds an element's children anew, but only if their inputs have changed. So a button does not
 * vanish in the middle of a click. The keyboard's focus stays in its place.
 * @param {Element} parent
 * @param {unknown[]} inputs
 * @param {() => Child[]} build
 */
export function fill(parent, inputs, build) {
  const shown = shownInputs.get(parent);
  if (shown?.length === inputs.length && shown.every((input, at) => input === inputs[at])) {
    return;
  }
  shownInputs.set(parent, inputs);
  const controls = () => [...parent.querySelectorAll("button, input, select")];
  const focused = controls().findIndex((control) => control.matches(":focus-visible"));
  parent.replaceChildren(...nodesOf(build()));
  if (focused >= 0) {
    const heir = /** @type {HTMLElement | undefined} */ (controls()[focused] ?? controls().at(-1));
    heir?.focus({ preventScroll: true });
  }
}

/**
 * @param {Child[]} headings
 * @param {HTMLTableRowElement[]} rows
 * @param {Attributes} [attributes]
 */
export const table = (headings, rows, attributes = {}) =>
  html(
    "table",
    attributes,
    html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", {}, text)))),
    html("tbody", {}, ...rows),
  );

/**
 * @param {Attributes} attributes
 * @param {Child[]} cells
 */
export const tableRow = (attributes, ...cells) =>
  html("tr", attributes, ...cells.map((cell) => html("td", {}, cell)));
