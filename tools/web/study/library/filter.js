// The fields that choose among the database's games.

import { load, store } from "../model/storage.js";
import { askDatabase } from "../services/database.js";
import { choice } from "../view/controls.js";
import { button, fill, html } from "../view/dom.js";
import { suggestingField } from "../view/suggest.js";

/** @import { App } from "../shell/app.js" */
/** @import { Filter } from "../services/replies.js" */

/**
 * @param {App} app
 * @param {"players" | "events"} kind
 * @param {string} label
 * @param {string} value
 * @param {(name: string) => unknown} onPick
 */
export function nameField(app, kind, label, value, onPick) {
  const find = (/** @type {string} */ text) => {
    const reply = askDatabase(kind, { text });
    app.watch(reply);
    return reply.then(
      (found) => ("players" in found ? found.players : found.events),
      () => [],
    );
  };
  return suggestingField({ label, value, find, onPick: (name) => app.act(() => onPick(name)) });
}

export class FilterFields {
  #app;
  #name;
  #resets = 0;
  #ofPlayer = html("div", { class: "fields" });
  #fields = html("div", { class: "fields" });
  #dates = html("div", { class: "fields" });
  #clear;

  /**
   * @param {App} app
   * @param {"explorer" | "mine"} name My own games need no field for the player.
   */
  constructor(app, name) {
    this.#app = app;
    this.#name = name;
    /** @type {Filter} */
    this.value = load(`filter.${name}`) ?? {};
    const clear = () => {
      this.#resets++;
      this.#set({});
    };
    this.#clear = button({ class: "quiet", click: app.acting(clear) }, "Clear the filter");
    this.element = html(
      "div",
      { class: "filter", role: "search" },
      this.#fields,
      this.#ofPlayer,
      this.#dates,
    );
  }

  get isSet() {
    return Object.values(this.value).some(Boolean);
  }

  draw() {
    const { player = "", opponent = "", colour = "", event = "" } = this.value;
    const app = this.#app;
    const isMine = this.#name === "mine";
    const setPlayer = (/** @type {string} */ name) =>
      this.#change(name ? { player: name } : { player: "", opponent: "", colour: undefined });
    fill(this.#fields, [this.#resets, player], () => [
      !isMine && nameField(app, "players", "Filter by player", player, setPlayer),
      this.#clear,
    ]);
    fill(this.#ofPlayer, [this.#resets, opponent, isMine || player !== ""], () =>
      isMine || player
        ? [
            choice("Colour", { "": "Both", black: "Black", white: "White" }, colour, (side) =>
              app.act(() => this.#change({ colour: side || undefined })),
            ),
            nameField(app, "players", "Opponent", opponent, (name) =>
              this.#change({ opponent: name }),
            ),
          ]
        : [],
    );
    fill(this.#dates, [this.#resets, event], () => [
      nameField(app, "events", "Event", event, (name) => this.#change({ event: name })),
      this.#yearField("since", "From year"),
      this.#yearField("until", "To year"),
    ]);
    this.#clear.hidden = !this.isSet;
  }

  /**
   * @param {"since" | "until"} key
   * @param {string} label
   */
  #yearField(key, label) {
    /** @type {HTMLInputElement} */
    const field = html("input", {
      class: "year",
      inputmode: "numeric",
      maxlength: 4,
      pattern: "[0-9]{4}",
      placeholder: label,
      "aria-label": label,
      value: this.value[key],
      input: this.#app.acting(() =>
        this.#change({ [key]: (field.validity.valid && Number(field.value)) || undefined }),
      ),
    });
    return field;
  }

  /** @param {Filter} changes */
  #change(changes) {
    this.#set({ ...this.value, ...changes });
  }

  /** @param {Filter} value */
  #set(value) {
    this.value = value;
    store(`filter.${this.#name}`, value);
  }
}
