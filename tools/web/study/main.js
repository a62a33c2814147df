// Starts the study board: finds the engine, makes the modes, and opens the first game.

import { AnalysisMode } from "./analysis/analysis.js";
import { studyAt } from "./analysis/moves.js";
import { LibraryMode } from "./library/library.js";
import { MistakesMode } from "./library/mistakes.js";
import { settings } from "./model/settings.js";
import { DrillMode } from "./practice/drill.js";
import { EndgamesMode } from "./practice/endgames.js";
import { RepertoireMode } from "./practice/repertoire.js";
import { SparringMode } from "./practice/sparring.js";
import { Engine, overHttp, startWorkers } from "./services/engine.js";
import { App } from "./shell/app.js";
import { Header } from "./shell/header.js";
import { showHelp } from "./shell/help.js";
import { isForControl, listenToKeys } from "./shell/keys.js";
import { keepOffline } from "./shell/offline.js";
import { Opener } from "./shell/opener.js";
import { copyLink, copyMoves } from "./shell/sharing.js";
import { Stage } from "./shell/stage.js";
import { chooseFiles } from "./view/controls.js";
import { byId, fill } from "./view/dom.js";

/** @import { StoredGame } from "./services/replies.js" */

/**
 * @typedef {object} Config
 * @property {boolean} server
 * @property {boolean} [database]
 * @property {StoredGame[]} [games] Those of the command's arguments.
 */

/**
 * @param {App} app
 * @param {AnalysisMode} analysis
 */
function addModes(app, analysis) {
  app.modes = { analyse: analysis, play: new SparringMode(app, analysis) };
  if (!app.status) {
    return undefined;
  }
  const endgames = new EndgamesMode(app, analysis);
  const library = new LibraryMode(app, analysis);
  Object.assign(app.modes, {
    drill: new DrillMode(app, analysis, endgames),
    repertoire: new RepertoireMode(app, analysis),
    endgames,
    mistakes: new MistakesMode(app, analysis),
    games: library,
  });
  return library;
}

/**
 * @param {App} app
 * @param {AnalysisMode} analysis
 * @param {Opener} opener
 * @param {LibraryMode} [library]
 */
function addTools(app, analysis, opener, library) {
  const open = () => opener.showDialog();
  const link = () => copyLink(app.mode.study ?? analysis.study, app.view);
  const help = () => showHelp(app);
  const importFiles = () => chooseFiles((files) => app.act(() => library?.import(files)));
  /** @type {import("./shell/header.js").Tool[]} */
  const tools = [
    { icon: "paste", label: "Paste", run: () => opener.paste() },
    { icon: "open", label: "Open", run: open },
    { icon: "import", label: "Import", run: importFiles },
    { icon: "link", label: "Copy link", run: link },
    { icon: "more", label: "Settings and help", run: help },
  ];
  listenToKeys(app, { o: open, l: link, "?": help });
  document.addEventListener("copy", (event) => {
    if (app.mode.study && !isForControl(event) && getSelection()?.isCollapsed) {
      event.preventDefault();
      copyMoves(app.mode.study);
    }
  });
  return new Header(
    app,
    tools.filter(({ icon }) => library || icon !== "import"),
  );
}

/**
 * @param {AnalysisMode} analysis
 * @param {Opener} opener
 * @param {Config} config
 */
async function openFirstGame(analysis, opener, { games = [] }) {
  // A phone's share sheet gives the installed page its text in the address.
  const keys = new URLSearchParams(location.search);
  const shared = keys.get("text") || keys.get("url");
  if (shared) {
    await opener.openText(shared);
  } else if (games.length > 0 && !location.hash) {
    await opener.openOneOf(games);
  } else {
    await analysis.openLink(location.hash.slice(1), true);
    opener.offerNeighboursAmong(games);
  }
}

async function start() {
  /** @type {Config} */
  const config = await (await fetch("config.json")).json();
  const engine = new Engine(config.server ? overHttp : await startWorkers());
  const app = new App(engine);
  if (config.database) {
    await app.refresh();
  }
  const analysis = new AnalysisMode(app, await studyAt(engine, { moves: "" }));
  const library = addModes(app, analysis);
  const opener = new Opener(app, analysis, library);
  const header = addTools(app, analysis, opener, library);
  const stage = new Stage(app);
  const lastMode = history.state?.mode;
  await app.watch(openFirstGame(analysis, opener, config));
  app.onDraw = () => {
    document.documentElement.style.colorScheme = settings.theme;
    fill(byId("panel"), [app.mode], () => [app.mode.panel]);
    stage.show(app.mode.draw());
    header.draw();
  };
  byId("loading").replaceWith(stage.element);
  app.act(() => lastMode in app.modes && app.enter(lastMode));
  addEventListener("hashchange", ({ newURL }) =>
    app.act(() => analysis.openLink(new URL(newURL).hash.slice(1), true)),
  );
  if (!config.server) {
    app.watch(keepOffline());
  }
}

start().catch((error) => {
  byId("loading").textContent = `The board could not start: ${error.message}`;
});
