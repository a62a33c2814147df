// Games that enter the page: pasted, typed, dropped, from a file, or from the browser's shelf.

import { fragmentIn } from "../model/link.js";
import { holdsWork, shelvedStudies, unshelve } from "../model/shelf.js";
import { counted, dotted, gameTitle, grouped } from "../model/words.js";
import { chooseFiles } from "../view/controls.js";
import { button, html } from "../view/dom.js";
import { iconButton } from "../view/icons.js";
import { closeDialog, showDialog } from "./dialog.js";
import { isForControl } from "./keys.js";
import { hideToast, showToast } from "./toast.js";

/** A request to the engine holds 64 KiB, and JSON's escapes take some of that. */
const MOST_TEXT_BYTES = 56_000;

const START_OF_AN_EXPORT = /^\{[^\n]*"format": ?"outflank-database"/;

export class Opener {
  #app;
  #analysis;
  #library;

  /**
   * @param {import("./app.js").App} app
   * @param {import("../analysis/analysis.js").AnalysisMode} analysis
   * @param {import("../library/library.js").LibraryMode} [library]
   */
  constructor(app, analysis, library) {
    this.#app = app;
    this.#analysis = analysis;
    this.#library = library;
    document.addEventListener("paste", (event) => {
      if (event.clipboardData && !isForControl(event)) {
        const [files, text] = [[...event.clipboardData.files], event.clipboardData.getData("text")];
        // A word processor adds a picture of the text that was copied.
        app.act(() => (text || files.length === 0 ? this.openText(text) : this.#openFiles(files)));
      }
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (event.dataTransfer) {
        event.preventDefault();
        const [files, text] = [[...event.dataTransfer.files], event.dataTransfer.getData("text")];
        // A file manager adds the file's name as text.
        app.act(() => (files.length === 0 ? this.openText(text) : this.#openFiles(files)));
      }
    });
  }

  async paste() {
    const text = await navigator.clipboard?.readText().catch(() => "");
    if (text?.trim()) {
      this.#app.act(() => this.openText(text));
    } else {
      this.showDialog();
    }
  }

  /**
   * @param {string} text
   * @param {number} [number] Which of its games.
   */
  async openText(text, number = 1) {
    const fragment = fragmentIn(text);
    hideToast();
    if (fragment) {
      return this.#analysis.openLink(fragment);
    }
    if (new Blob([text]).size > MOST_TEXT_BYTES || START_OF_AN_EXPORT.test(text)) {
      return this.#import([new File([text], "pasted text")]);
    }
    const game = await this.#app.engine.game({ game: text, game_number: number }).catch((error) => {
      error.message = `That could not be opened: ${error.message}`;
      throw error;
    });
    await this.#analysis.open(game);
    this.#offerNeighbours(number, game.games, (other) => this.openText(text, other));
  }

  /**
   * @param {import("../services/replies.js").StoredGame[]} games
   * @param {number} [number]
   */
  async openOneOf(games, number = 1) {
    await this.#analysis.openStored(games[number - 1], { replaces: true });
    this.#offerNeighbours(number, games.length, (other) => this.openOneOf(games, other));
  }

  /**
   * If the open game is one of these, as it is after a reload.
   * @param {import("../services/replies.js").StoredGame[]} games
   */
  offerNeighboursAmong(games) {
    const { study } = this.#analysis;
    const { moves } = study.placeOf(study.end);
    const index = games.findIndex(
      (game) => game.moves === moves && gameTitle(game) === gameTitle(study.details),
    );
    if (index >= 0) {
      this.#offerNeighbours(index + 1, games.length, (other) => this.openOneOf(games, other));
    }
  }

  /**
   * @param {number} number
   * @param {number} total
   * @param {(number: number) => unknown} open
   */
  #offerNeighbours(number, total, open) {
    const previous = { label: "Previous game", run: () => open(number - 1) };
    const next = {
      label: `Next game, ${number + 1} of ${grouped(total)}`,
      run: () => open(number + 1),
    };
    this.#analysis.offer([...(number > 1 ? [previous] : []), ...(number < total ? [next] : [])]);
  }

  showDialog() {
    const app = this.#app;
    const problem = html("p", { class: "problem", role: "alert" });
    const open = app.acting(() =>
      this.openText(field.value).then(closeDialog, (error) => {
        problem.textContent = error.message;
      }),
    );
    const field = html("textarea", {
      rows: 4,
      autofocus: true,
      spellcheck: "false",
      autocapitalize: "off",
      "aria-label": "Game or position",
      placeholder: "Moves, a game in any format, a board, a link, or an opening such as Tiger",
      input: (event) => event.inputType === "insertFromPaste" && open(),
      keydown: (event) => {
        if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
          event.preventDefault();
          open();
        }
      },
    });
    const recent = shelvedStudies().map((entry) => this.#recentRow(entry));
    const openFiles = (/** @type {File[]} */ files) => app.act(() => this.#openFiles(files));
    showDialog(
      "Open a game",
      field,
      problem,
      html(
        "div",
        { class: "buttons" },
        button({ class: "primary", click: open }, "Open"),
        button({ click: () => chooseFiles(openFiles) }, "Choose a file"),
        button(
          { click: app.acting(() => this.#analysis.openLink("").then(closeDialog)) },
          "New board",
        ),
      ),
      recent.length > 0 && html("h3", {}, "Recent"),
      html("ul", { class: "list" }, ...recent),
    );
  }

  /** @param {import("../model/shelf.js").Shelved} entry */
  #recentRow(entry) {
    const { details, place, opening } = entry;
    const title = details.black || details.white ? gameTitle(details) : opening || "A game";
    const open = async () => {
      await this.#analysis.open({ ...(await this.#app.engine.game(place)), ...details });
      closeDialog();
    };
    const forget = () => {
      if (!holdsWork(entry) || confirm(`Forget ${title}, with its variations and notes?`)) {
        unshelve(entry);
        row.remove();
      }
    };
    const facts = dotted(
      counted(place.moves.length / 2, "move"),
      entry.variations.length > 0 && counted(entry.variations.length, "variation"),
      new Date(entry.time).toLocaleDateString(),
    );
    const row = html(
      "li",
      {},
      button(
        { class: "quiet entry", click: this.#app.acting(open) },
        html("span", {}, title),
        html("small", {}, facts),
      ),
      iconButton("close", `Forget ${title}`, { click: forget }),
    );
    return row;
  }

  /** @param {File[]} files */
  async #openFiles(files) {
    const isForLibrary = this.#app.mode === this.#library && !document.querySelector("dialog");
    closeDialog();
    const [file] = files;
    const text = files.length === 1 && file.size <= MOST_TEXT_BYTES ? await file.text() : "\0";
    const isPlainText = !text.includes("\0") && !text.includes("\uFFFD");
    return isPlainText && !isForLibrary ? this.openText(text) : this.#import(files);
  }

  /** @param {File[]} files */
  async #import(files) {
    if (this.#library) {
      await this.#library.import(files);
    } else {
      const limit = `one UTF-8 text of at most ${MOST_TEXT_BYTES / 1000} kB`;
      showToast(`This page opens ${limit}. For more, run outflank study.`, { isError: true });
    }
  }
}
