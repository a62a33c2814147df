// A field that suggests names while the player types.

import { counted } from "../model/words.js";
import { html } from "./dom.js";

/** @import { Named } from "../services/replies.js" */

let fieldsMade = 0;

/**
 * @param {object} options
 * @param {string} options.label
 * @param {string} options.value
 * @param {(text: string) => Promise<Named[]>} options.find
 * @param {(name: string) => void} options.onPick An empty name clears the field.
 */
export function suggestingField({ label, value, find, onPick }) {
  const id = `suggestions-${++fieldsMade}`;
  const list = html("ul", { id, role: "listbox", "aria-label": label, hidden: true });
  let picked = value;
  /** @type {Named[]} */
  let names = [];
  let active = 0;
  /** @type {Promise<unknown>} */
  let search = Promise.resolve();

  const show = (/** @type {boolean} */ isOpen) => {
    const options = names.map(({ name, games }, at) =>
      html(
        "li",
        {
          id: `${id}-${at}`,
          role: "option",
          "aria-selected": at === active,
          click: () => pick(name),
        },
        html("span", {}, name),
        html("small", {}, counted(games, "game")),
      ),
    );
    const none = html("li", { class: "faint" }, "No such name in the database");
    list.replaceChildren(...(options.length > 0 ? options : [none]));
    list.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
    input.setAttribute("aria-activedescendant", isOpen ? `${id}-${active}` : "");
  };
  const pick = (/** @type {string} */ name) => {
    picked = name;
    input.blur();
    onPick(name);
  };
  const suggest = async () => {
    const text = input.value;
    const found = await find(text);
    if (text === input.value) {
      [names, active] = [found, 0];
      show(document.activeElement === input);
    }
  };
  const input = html("input", {
    type: "search",
    role: "combobox",
    value,
    placeholder: label,
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-controls": id,
    "aria-expanded": false,
    focus: () => {
      input.select();
      search = suggest();
    },
    input: () => {
      if (input.value === "" && picked !== "") {
        picked = "";
        onPick("");
      }
      search = suggest();
    },
    blur: () => {
      input.value = picked;
      show(false);
    },
    keydown: async (event) => {
      if (event.key === "ArrowDown" || event.key === "ArrowUp") {
        event.preventDefault();
        active = Math.max(
          0,
          Math.min(active + (event.key === "ArrowUp" ? -1 : 1), names.length - 1),
        );
        show(true);
      } else if (event.key === "Enter" && !event.isComposing) {
        await search;
        pick(input.value || active > 0 ? (names[active]?.name ?? picked) : "");
      } else if (event.key === "Escape") {
        event.preventDefault();
        input.blur();
      }
    },
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps the focus.
  return html("div", { class: "suggesting" }, input, list);
}
