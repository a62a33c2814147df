// Games that leave the page through the clipboard.

import { writeLink } from "../model/link.js";
import { counted } from "../model/words.js";
import { html } from "../view/dom.js";
import { showDialog } from "./dialog.js";
import { showToast } from "./toast.js";

/** @import { Study } from "../model/study.js" */

/**
 * @param {string} text
 * @param {string} what
 */
async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    showToast(`Copied ${what}.`);
  } catch {
    // A page on plain HTTP has no clipboard, unless it is on this computer.
    const field = html("textarea", { rows: 4, readonly: true, "aria-label": what }, text);
    showDialog("Copy this", field);
    field.select();
  }
}

/**
 * The moves up to the board's position. At the start there are none, so it takes the whole game.
 * @param {Study} study
 */
export function copyMoves(study) {
  const step = study.current.parent ? study.current : study.end;
  const { board, moves } = study.placeOf(step);
  const text = [board ?? (moves ? "" : step.position.board), moves].join(" ").trim();
  return copy(text, moves ? counted(step.ply, "move") : "the position");
}

/**
 * @param {Study} study
 * @param {number} view
 */
export const copyLink = (study, view) =>
  copy(`${location.origin}${location.pathname}#${writeLink(study, view)}`, "a link to this move");
