// The graph of a game: Black's lead upwards, and a mark where each mistake was made.

import { signed } from "../model/words.js";
import { fill, svg } from "./dom.js";

/**
 * One position of the game.
 * @typedef {object} Point
 * @property {number} [value] Black's lead, if it is known.
 * @property {import("../model/types.js").Grade} [grade] Of the move that was played from here.
 */

const GRAPH_MARGIN = { left: 30, right: 8, top: 8, bottom: 20 };
const MARK_RADII = { mistake: 3.2, blunder: 4.4 };

/**
 * Close games are decided by a few discs, so small leads get more of the height.
 * @param {number} lead
 */
const stretched = (lead) => Math.asinh(lead / 5);

export class Graph {
  element = svg("svg", {
    class: "graph",
    role: "img",
    "aria-label": "Graph of Black's lead through the game",
  });
  #plot = this.element.appendChild(svg("g"));
  #cursor = this.element.appendChild(svg("path", { class: "cursor" }));
  /** @type {Point[]} */
  #points = [];
  #ply = 0;
  #size = { width: 0, height: 0 };

  /** @param {(ply: number) => void} onPick */
  constructor(onPick) {
    const pick = (/** @type {PointerEvent} */ event) => onPick(this.#plyAt(event));
    // A finger that lands here may only want to scroll the page.
    this.element.addEventListener("pointerup", (event) => event.button === 0 && pick(event));
    this.element.addEventListener("pointermove", (event) => event.buttons === 1 && pick(event));
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.show(this.#points, this.#ply);
    }).observe(this.element);
  }

  /**
   * @param {Point[]} points
   * @param {number} ply
   */
  show(points, ply) {
    this.#points = points;
    this.#ply = ply;
    const { width, height } = this.#size;
    if (width > 0) {
      fill(this.#plot, [JSON.stringify(points), width, height], () => this.#draw());
      const bottom = height - GRAPH_MARGIN.bottom;
      this.#cursor.setAttribute("d", `M${this.#x(ply)} ${GRAPH_MARGIN.top}V${bottom}`);
    }
  }

  get #step() {
    const width = this.#size.width - GRAPH_MARGIN.left - GRAPH_MARGIN.right;
    return width / Math.max(this.#points.length - 1, 10);
  }

  /** @param {number} ply */
  #x(ply) {
    return GRAPH_MARGIN.left + ply * this.#step;
  }

  /** @param {PointerEvent} event */
  #plyAt(event) {
    const x = event.clientX - this.element.getBoundingClientRect().left - GRAPH_MARGIN.left;
    return Math.max(0, Math.min(Math.round(x / this.#step), this.#points.length - 1));
  }

  #draw() {
    const { left, right, top, bottom } = GRAPH_MARGIN;
    const width = this.#size.width - left - right;
    const half = (this.#size.height - top - bottom) / 2;
    const known = this.#points.flatMap(({ value, grade }, ply) =>
      value === undefined ? [] : { value, grade, x: this.#x(ply) },
    );
    const most = Math.max(...known.map(({ value }) => Math.abs(value)));
    const range = [16, 24, 32, 48].find((limit) => most <= limit) ?? 64;
    const y = (/** @type {number} */ lead) =>
      top + half - (stretched(lead) / stretched(range)) * (half - 5);
    const curve = known.map(({ x, value }) => `${x} ${y(value)}`).join("L");
    const area = known.length > 0 ? `M${known[0].x} ${y(0)}L${curve}V${y(0)}z` : "";
    // A nested picture shows only its own half of the area.
    const lead = (/** @type {string} */ side, /** @type {number} */ from) =>
      svg(
        "svg",
        { x: left, y: from, width, height: half, viewBox: `${left} ${from} ${width} ${half}` },
        svg("path", { class: `lead-of-${side}`, d: area }),
      );
    const tens = Array.from({ length: (this.#points.length - 1) / 10 }, (_, at) => 10 * at + 10);
    return [
      svg("rect", { class: "ground", x: left, y: top, width, height: 2 * half, rx: 4 }),
      ...[range, 4, -4, -range].flatMap((value) => [
        svg("path", { class: "level", d: `M${left} ${y(value)}h${width}` }),
        svg("text", { class: "lead", x: left - 6, y: y(value) + 3.5 }, signed(value, "exact")),
      ]),
      ...tens.map((ply) => svg("text", { x: this.#x(ply), y: top + 2 * half + 14 }, ply)),
      lead("black", top),
      lead("white", top + half),
      svg("path", { class: "zero", d: `M${left} ${y(0)}h${width}` }),
      ...known.map(
        ({ x, value, grade }) =>
          grade && svg("circle", { class: grade, cx: x, cy: y(value), r: MARK_RADII[grade] }),
      ),
    ];
  }
}
