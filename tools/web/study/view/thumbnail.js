// A small picture of a position, with the move that was played and a better one.

import { squareIndex } from "../model/squares.js";
import { svg } from "./dom.js";

/** @param {{board: string, played: string, best: string}} mistake */
export function thumbnail({ board, played, best }) {
  const frame = (/** @type {string} */ square, /** @type {string} */ kind) => {
    const index = squareIndex(square);
    const [x, y] = [(index % 8) + 0.12, (index >> 3) + 0.12];
    return svg("rect", { class: kind, x, y, width: 0.76, height: 0.76, rx: 0.15 });
  };
  const lines = [1, 2, 3, 4, 5, 6, 7].map((line) => `M${line} 0v8M0 ${line}h8`);
  const discs = [...board.slice(0, 64)].map((cell, index) => {
    const centre = { cx: (index % 8) + 0.5, cy: (index >> 3) + 0.5 };
    return (
      cell !== "-" && svg("circle", { class: cell === "X" ? "black" : "white", ...centre, r: 0.42 })
    );
  });
  return svg(
    "svg",
    { class: "thumbnail", viewBox: "0 0 8 8", "aria-hidden": true },
    svg("path", { d: lines.join("") }),
    ...discs,
    frame(played, "wrong"),
    frame(best, "better"),
  );
}
