// The board, with the players above it and the prompt and the step buttons below.

import { changeSettings, settings } from "../model/settings.js";
import { turnedView } from "../model/squares.js";
import { sideName } from "../model/words.js";
import { Board } from "../view/board.js";
import { button, fill, html, setText } from "../view/dom.js";
import { iconButton } from "../view/icons.js";
import { command, playSquare } from "./commands.js";

/** @import { App } from "./app.js" */
/** @import { Command, Scene } from "./mode.js" */
/** @import { Side } from "../model/types.js" */

/** One notch of a wheel is a step, and so is a short stroke on a touchpad. */
const WHEEL_PIXELS = 40;

export class Stage {
  #app;
  #board;
  #players = { black: html("div", { class: "player" }), white: html("div", { class: "player" }) };
  #prompt = html("p", { id: "prompt", role: "status" });
  #actions = html("div", { class: "buttons" });
  #steps;
  #valuesButton;
  /** @type {Scene | undefined} */
  #scene;
  #wheel = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#board = new Board((square) => playSquare(app, square));
    const run = (/** @type {Command} */ name) => () => command(app, name);
    this.#valuesButton = iconButton("eye", "Show values", {
      click: app.acting(() => changeSettings({ values: !settings.values })),
    });
    const turn = () => {
      app.view = turnedView(app.view);
    };
    this.#steps = html(
      "div",
      { class: "steps" },
      this.#valuesButton,
      iconButton("first", "To the start", { click: run("first") }),
      iconButton("back", "One move back", { click: run("back") }),
      iconButton("forward", "One move on", { click: run("forward") }),
      iconButton("last", "To the end", { click: run("last") }),
      iconButton("turn", "Turn the board", { click: app.acting(turn) }),
    );
    this.#players.black.onclick = () => this.#scene?.hasSteps && command(app, "back");
    this.#players.white.onclick = () => this.#scene?.hasSteps && command(app, "forward");
    this.#board.element.addEventListener("wheel", (event) => this.#onWheel(event));
    this.#board.element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      command(app, "back");
    });
    this.element = html(
      "section",
      { class: "stage", "aria-label": "Position" },
      html("div", { class: "players" }, this.#players.black, this.#players.white),
      this.#board.element,
      this.#steps,
      html("div", { class: "prompt" }, this.#prompt, this.#actions),
    );
  }

  /** @param {Scene | undefined} scene */
  show(scene) {
    this.#scene = scene;
    this.element.hidden = !scene;
    if (!scene) {
      return;
    }
    const app = this.#app;
    this.element.classList.toggle("idle", !!scene.isIdle);
    this.#board.show({ ...scene, ...scene.position, legal: app.mode.legal, view: app.view });
    this.#showPlayer("black", scene);
    this.#showPlayer("white", scene);
    this.#steps.hidden = !scene.hasSteps;
    this.#valuesButton.ariaPressed = String(settings.values);
    setText(this.#prompt, scene.prompt);
    this.#prompt.className = scene.tone ?? "";
    const actions = scene.actions ?? [];
    fill(this.#actions, [app.mode, ...actions.map(({ label }) => label)], () =>
      actions.map(({ label, isPrimary }) => {
        const run = () => this.#scene?.actions?.find((action) => action.label === label)?.run();
        return button({ class: isPrimary && "primary", click: app.acting(run) }, label);
      }),
    );
  }

  /**
   * @param {Side} side
   * @param {Scene} scene
   */
  #showPlayer(side, { position, names, clocks }) {
    const element = this.#players[side];
    const name = names?.[side] || sideName(side);
    element.classList.toggle("to-move", position.side === side && !position.over);
    fill(element, [name, position[side], clocks?.[side]], () => [
      html("span", {
        class: `dot ${side}`,
        role: "img",
        "aria-label": `${sideName(side)}'s discs`,
      }),
      html("strong", {}, position[side]),
      html("span", { class: "name" }, name),
      clocks && html("span", { class: "clock", role: "timer" }, clocks[side]),
    ]);
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    if (this.#scene?.hasSteps && !event.ctrlKey) {
      event.preventDefault();
      this.#wheel += event.deltaY;
      if (Math.abs(this.#wheel) >= WHEEL_PIXELS) {
        command(this.#app, this.#wheel > 0 ? "forward" : "back");
        this.#wheel = 0;
      }
    }
  }
}
