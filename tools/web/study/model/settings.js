// The player's choices of what the board shows.

import { load, store } from "./storage.js";

const defaults = { values: true, counts: true, numbers: false, theme: "light dark" };

/** @type {Readonly<typeof defaults>} */
export const settings = { ...defaults, ...load("settings") };

/** @param {Partial<typeof defaults>} changes */
export function changeSettings(changes) {
  store("settings", Object.assign(settings, changes));
}
