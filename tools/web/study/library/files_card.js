// Importing files into the database, and exporting it.

import { counted, grouped } from "../model/words.js";
import { exportGames, importFiles } from "../services/database.js";
import { chooseFiles } from "../view/controls.js";
import { button, fill, html } from "../view/dom.js";
import { Job } from "./job.js";

/** @import { Imported } from "../services/replies.js" */

const ENCODINGS = ["utf-8", "windows-1252", "shift_jis", "euc-kr", "gb18030", "utf-16"];

/**
 * @param {object} keys
 * @param {string} name
 */
export async function download(keys, name) {
  const href = URL.createObjectURL(await exportGames(keys));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export class FilesCard {
  /** @type {Imported | undefined} */
  imported;

  #app;
  #job;
  #size = html("p", { class: "faint" });
  #report = html("div", { class: "report", role: "status" });
  #encoding = html("select", {}, ...ENCODINGS.map((name) => html("option", {}, name)));

  /** @param {import("../shell/app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#job = new Job(app);
    const exportAll = () => app.watch(download({}, "outflank-study.jsonl"));
    this.element = html(
      "section",
      { class: "card", "aria-label": "Database" },
      html("div", {}, html("h2", {}, "Your database"), this.#size),
      this.#job.element,
      this.#report,
      html(
        "p",
        { class: "faint" },
        "Import files in any format, or drop them here. ",
        "With WTHOR's .wtb files, also choose its .JOU and .TRN files, which hold the names.",
      ),
      html(
        "div",
        { class: "buttons" },
        button({ click: () => chooseFiles((files) => this.import(files)) }, "Import files"),
        button({ click: exportAll }, "Export all"),
      ),
      html("label", { class: "tick faint" }, "Text files are in", this.#encoding),
    );
  }

  /** @param {File[]} files */
  import(files) {
    this.#job.start(
      (progress) =>
        progress ? `Importing: ${counted(progress.added ?? 0, "new game")}` : "Importing",
      async (listening) => {
        this.imported = undefined;
        this.#app.redraw();
        this.imported = await importFiles(files, this.#encoding.value, listening);
      },
    );
  }

  draw() {
    const { status } = this.#app;
    fill(this.#size, [status], () => [
      status && `${counted(status.games, "game")} in ${status.file}`,
    ]);
    fill(this.#report, [this.imported], () => (this.imported ? reportOf(this.imported) : []));
  }
}

/** @param {Imported} imported */
function reportOf({ added, known, bad, errors, unnamed }) {
  const had = known > 0 ? ` The database had ${grouped(known)} already.` : "";
  return [
    html("p", {}, html("strong", {}, `Added ${counted(added, "game")}.`), had),
    unnamed > 0 && html("p", {}, `${counted(unnamed, "game")} came without the players' names.`),
    bad > 0 && html("p", { class: "problem" }, `${grouped(bad)} could not be read:`),
    ...errors.map((error) => html("p", { class: "problem" }, error)),
  ];
}
