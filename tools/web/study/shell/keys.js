// The keyboard. The letters a to h and the digits are kept free, so that typing f5 plays it.

import { changeSettings, settings } from "../model/settings.js";
import { mirroredView, turnedView } from "../model/squares.js";
import { command, playSquare } from "./commands.js";

/** @type {Record<string, import("./mode.js").Command | undefined>} */
const KEY_COMMANDS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "first",
  ArrowDown: "last",
  Home: "first",
  End: "last",
  Escape: "escape",
  Delete: "remove",
  " ": "proceed",
  m: "nextMistake",
  w: "turningMove",
};

export const KEY_HELP = [
  ["← →", "Step back and on; so does the wheel"],
  ["Home End", "Go to the start or the end; so do ↑ and ↓"],
  ["f5", "Play a move by typing it"],
  ["Space", "Play the best move, or go to the next puzzle"],
  ["W", "Go to the move that turned the game"],
  ["M", "Go to the next mistake"],
  ["Esc", "Leave a variation"],
  ["Delete", "Delete this move and all after it"],
  ["V", "Hide or show the values"],
  ["N", "Number the discs"],
  ["T X", "Turn or mirror the board"],
  ["Ctrl-V", "Paste a game or a position"],
  ["Ctrl-C", "Copy the moves up to here"],
  ["L", "Copy a link"],
  ["O", "Open a game"],
  ["?", "Show this help"],
];

/**
 * Whether an event belongs to a field or a dialog, and so not to the board.
 * @param {Event} event
 */
export const isForControl = ({ target }) =>
  target instanceof Element &&
  target.closest("input:not([type=checkbox]), textarea, select, dialog[open]") !== null;

/**
 * @param {import("./app.js").App} app
 * @param {Record<string, () => unknown>} shortcuts Those of the header's buttons.
 */
export function listenToKeys(app, shortcuts) {
  /** @type {Record<string, (() => unknown) | undefined>} */
  const actions = {
    v: () => changeSettings({ values: !settings.values }),
    n: () => changeSettings({ numbers: !settings.numbers }),
    t: () => Object.assign(app, { view: turnedView(app.view) }),
    x: () => Object.assign(app, { view: mirroredView(app.view) }),
    ...shortcuts,
  };
  let column = "";
  document.addEventListener("keydown", (event) => {
    const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    const pressesControl = key === " " && document.activeElement !== document.body;
    if (event.altKey || event.ctrlKey || event.metaKey || pressesControl || isForControl(event)) {
      return;
    }
    const [name, action] = [KEY_COMMANDS[key], actions[key]];
    if (column && /^[1-8]$/.test(key)) {
      playSquare(app, column + key, true);
    } else if (name && app.mode.commands?.[name]) {
      event.preventDefault();
      command(app, name);
    } else if (action) {
      event.preventDefault();
      app.act(action);
    }
    column = /^[a-h]$/.test(key) ? key : key === "Shift" ? column : "";
  });
  // A clicked button gives the focus back, so that Space does not press it again.
  document.addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) {
      target.closest("button")?.blur();
    }
  });
}
