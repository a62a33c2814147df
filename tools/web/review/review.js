// The page of `outflank review --html`. The build joins it and its imports into one script, so
// their top-level names must all differ.

import { gradeOfLoss, valueAfter } from "../study/model/verdicts.js";
import {
  discs,
  dotted,
  gameTitle,
  outcomeName,
  resultInWords,
  sideName,
  signed,
  verdictInWords,
} from "../study/model/words.js";
import { Board } from "../study/view/board.js";
import { button, byId, html, table, tableRow } from "../study/view/dom.js";
import { Graph } from "../study/view/graph.js";
import { iconButton } from "../study/view/icons.js";

/** @import { Details, Kind, Side, Verdict } from "../study/model/types.js" */

/** @typedef {Verdict & {board: string, counted: boolean}} Row It may be a pass. */

/**
 * @typedef {object} Reviewed
 * @property {Row[]} moves
 * @property {string | null} opening
 * @property {boolean} finished
 * @property {number | null} turning_move
 * @property {number | null} left_book
 * @property {string} final_board
 * @property {number} final_score
 * @property {Kind} final_kind
 * @property {Record<Side, {loss: number}>} totals
 */

/** @param {string} kind */
const embedded = (kind) =>
  [...document.querySelectorAll(`script.${kind}`)].map((data) => JSON.parse(data.textContent));

/** @type {(Details & Reviewed)[]} */
const games = embedded("game");
let [game] = games;
/** The board shows the position before this row's move. */
let shownRow = 0;

const board = new Board();
const graph = new Graph((ply) => {
  const row = placedMoves()[ply];
  goToRow(row ? game.moves.indexOf(row) : game.moves.length);
});

const placedMoves = () => game.moves.filter(({ move }) => move !== "pass");

/** @param {Row | undefined} row */
const gradeOfRow = (row) => (row?.counted ? gradeOfLoss(row.loss) : "");

/**
 * A proof of who wins does not say by how much.
 * @param {number} value
 * @param {Kind} kind
 */
const valueInWords = (value, kind) => (kind === "wld" ? outcomeName(value) : signed(value, kind));

function comment() {
  const row = game.moves[shownRow];
  if (row) {
    return row.move === "pass" ? `${sideName(row.side)} has to pass.` : verdictInWords(row);
  }
  const count = (/** @type {string} */ cell) =>
    game.final_board.slice(0, 64).split(cell).length - 1;
  return game.finished
    ? `The end: Black has ${count("X")} discs and White ${count("O")}.`
    : `The last position, for Black: ${valueInWords(game.final_score, game.final_kind)}.`;
}

/** @param {number} wanted */
function goToRow(wanted) {
  const { moves, final_board, final_score } = game;
  shownRow = Math.max(0, Math.min(wanted, moves.length));
  const row = moves[shownRow];
  const placed = placedMoves();
  const ply = row ? row.number - 1 : placed.length;
  board.show({
    board: row?.board ?? final_board,
    last: placed[ply - 1]?.move,
    marks: row && { [row.best]: "better", [row.move]: gradeOfRow(row) || "played" },
  });
  const first = moves[0] ? valueAfter({ ...moves[0], loss: 0 }) : final_score;
  const values = [first, ...placed.map(valueAfter)];
  graph.show(
    values.map((value, at) => ({ value, grade: gradeOfRow(placed[at]) })),
    ply,
  );
  Object.assign(byId("comment"), { textContent: comment(), className: gradeOfRow(row) });
  const list = byId("list");
  const lines = [...list.querySelectorAll("tr")].slice(1);
  for (const [at, line] of lines.entries()) {
    line.ariaCurrent = String(at === shownRow);
  }
  list.scrollTop = (lines[shownRow]?.offsetTop ?? list.scrollHeight) - list.clientHeight / 2;
}

function goToNextMistake() {
  const mistakes = game.moves.flatMap((row, at) => (gradeOfRow(row) ? at : []));
  goToRow(mistakes.find((at) => at > shownRow) ?? mistakes[0] ?? shownRow);
}

/**
 * @param {string} text
 * @param {number | null} number
 */
function linkToMove(text, number) {
  const at = game.moves.findIndex((row) => row.number === number && row.move !== "pass");
  const click = (/** @type {Event} */ event) => {
    event.preventDefault();
    goToRow(at);
  };
  const row = game.moves[at];
  const name = row && `move ${number}, ${sideName(row.side)}'s ${row.move}`;
  return row && html("p", {}, text, html("a", { href: "#", click }, name));
}

/**
 * @param {Row} row
 * @param {number} at
 */
const moveLine = (row, at) =>
  tableRow(
    { class: row.counted ? gradeOfRow(row) : "given", click: () => goToRow(at) },
    row.move !== "pass" && row.number,
    sideName(row.side),
    row.move,
    row.loss > 0 && row.best,
    valueInWords(valueAfter(row), row.kind),
    row.loss > 0 && (row.kind === "wld" ? "~" : "") + discs(row.loss, row.kind),
    row.kind,
  );

/** @param {number} index */
function showGame(index) {
  game = games[index];
  const { black, white } = game.totals;
  document.title = gameTitle(game);
  byId("title").textContent = document.title;
  byId("details").textContent = dotted(
    resultInWords(game) || "Unfinished",
    game.opening,
    game.event,
    game.date,
  );
  byId("verdict").replaceChildren(
    html(
      "div",
      {},
      linkToMove("The result turned at ", game.turning_move),
      linkToMove("Left the book at ", game.left_book),
      html("p", {}, `Discs lost: Black ${discs(black.loss)}, White ${discs(white.loss)}`),
    ),
  );
  const headings = ["#", "Side", "Move", "Better", "Value", "Loss", "Kind"];
  byId("list").replaceChildren(table(headings, game.moves.map(moveLine)));
  goToRow(0);
}

function showPlayers() {
  const headings = "Player,Games,Won,Drawn,Lost,Loss a game,Loss a move,Best,Mistakes,Blunders";
  const lines = embedded("player").map((player) =>
    tableRow(
      {},
      ...[player.player, player.games, player.wins, player.draws, player.losses],
      (player.loss / player.games).toFixed(1),
      player.average_loss.toFixed(2),
      `${Math.round((100 * player.best_moves) / (player.moves || 1))}%`,
      player.mistakes,
      player.blunders,
    ),
  );
  byId("players").append(table(headings.split(","), lines));
}

/** @type {Record<string, (() => void) | undefined>} */
const keyActions = {
  Home: () => goToRow(0),
  ArrowLeft: () => goToRow(shownRow - 1),
  ArrowRight: () => goToRow(shownRow + 1),
  End: () => goToRow(game.moves.length),
  m: goToNextMistake,
  M: goToNextMistake,
};

document.addEventListener("keydown", (event) => {
  const action = keyActions[event.key];
  if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
});
byId("stage").prepend(board.element);
byId("review").prepend(graph.element);
byId("steps").append(
  iconButton("first", "To the start", { click: keyActions.Home }),
  iconButton("back", "One move back", { click: keyActions.ArrowLeft }),
  iconButton("forward", "One move on", { click: keyActions.ArrowRight }),
  iconButton("last", "To the end", { click: keyActions.End }),
  button({ click: goToNextMistake }, "Next mistake"),
);
const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
for (const [at, each] of games.entries()) {
  chooser.append(html("option", {}, dotted(`${at + 1}. ${gameTitle(each)}`, resultInWords(each))));
}
chooser.hidden = games.length < 2;
chooser.onchange = () => showGame(chooser.selectedIndex);
showPlayers();
showGame(0);
