// Line drawings on a grid of 24 by 24.

import { button, html, svg } from "./dom.js";

const ICON_PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15.5 5l-8 7 8 7",
  forward: "M8.5 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  turn: "M19.5 12a7.5 7.5 0 1 1-2.6-5.7M18 2.5V7h-4.5",
  eye: "M2.5 12c5-8.5 14-8.5 19 0-5 8.5-14 8.5-19 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  paste: "M9 3.5h6v3.5H9zM9 5H5.5v15.5h13V5H15M9 12h6M9 16h4",
  open: "M3.5 19V5.5h6l2 2.5h9v11z",
  import: "M12 4v11M7.5 10.5l4.5 4.5 4.5-4.5M4.5 16v4h15v-4",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  more: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 .01 0M9 15a2 2 0 1 0 .01 0",
  bin: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13M10.5 11v5M13.5 11v5",
  close: "M6 6l12 12M18 6L6 18",
  analyse: "M3 16l5-6 4 4 4-8 5 5M3 20.5h18",
  play: "M7 4.5v15l12-7.5z",
  drill: "M12 3.5a8.5 8.5 0 1 0 .01 0M12 8a4 4 0 1 0 .01 0M12 12h.01",
  repertoire:
    "M12 6.5C10 4.5 7 4 3.5 4.5v14C7 18 10 18.5 12 20.5c2-2 5-2.5 8.5-2v-14C17 4 14 4.5 12 6.5v14",
  endgames: "M5.5 21V4M5.5 4.5H19l-3 4.5 3 4.5H5.5",
  mistakes: "M12 4l9.5 16h-19zM12 10v4.5M12 17.3v.01",
  games: "M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01",
};

/** @typedef {keyof typeof ICON_PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICON_PATHS[name] }),
  );

/**
 * @param {IconName} name
 * @param {string} label
 * @param {import("./dom.js").Attributes} attributes
 */
export const iconButton = (name, label, attributes) =>
  button({ class: "quiet", "aria-label": label, title: label, ...attributes }, icon(name));

/** @param {import("../model/types.js").Side} side */
export const discIcon = (side) => html("span", { class: `dot ${side}`, "aria-hidden": true });
