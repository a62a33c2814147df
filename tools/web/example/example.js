// A game against the engine. The page knows no rules: it asks for the board and the legal moves.

import { Engine } from "./engine/outflank.js";

/** @import { PositionReply, SearchRequest, Side } from "./engine/types.js" */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const status = element("status");
const hurry = /** @type {HTMLButtonElement} */ (element("hurry"));
const strength = /** @type {HTMLSelectElement} */ (element("strength"));

/** @type {Record<string, string>} */
const DISCS = { X: "black", O: "white" };

const squares = Array.from({ length: 64 }, (_, index) => {
  const button = element("board").appendChild(document.createElement("button"));
  button.id = `${"abcdefgh"[index % 8]}${Math.floor(index / 8) + 1}`;
  return button;
});

/** Aborted when a new game starts. */
let game = new AbortController();

/**
 * @param {PositionReply} position
 * @param {string[]} choices The squares that can be clicked.
 * @param {string | undefined} lastMove
 */
function draw(position, choices, lastMove) {
  for (const [index, square] of squares.entries()) {
    const state = choices.includes(square.id) ? "legal" : (DISCS[position.board[index]] ?? "empty");
    square.className = square.id === lastMove ? `${state} last` : state;
    square.ariaLabel = `${square.id}, ${state}`;
    square.disabled = state !== "legal";
  }
  element("discs").textContent = `Black ${position.black}, White ${position.white}`;
}

/** @returns {Promise<string>} Never settles if a new game takes the squares over. */
function clickedSquare() {
  return new Promise((resolve) => {
    for (const square of squares) {
      square.onclick = () => resolve(square.id);
    }
  });
}

/**
 * @param {Engine} engine
 * @param {string[]} moves
 * @param {AbortSignal} abandoned
 */
async function enginesMove(engine, moves, abandoned) {
  const hurried = new AbortController();
  hurry.onclick = () => hurried.abort();
  hurry.disabled = false;
  status.textContent = "Outflank is thinking.";
  /** @type {SearchRequest} */
  const request = { moves, book_margin: 2, ...JSON.parse(strength.value) };
  const reply = await engine.request(request, {
    signal: AbortSignal.any([abandoned, hurried.signal]),
    onProgress({ move, depth }) {
      status.textContent = `Outflank is thinking: ${move} at depth ${depth}.`;
    },
  });
  hurry.disabled = true;
  // A reply that came at once would hide the player's own move.
  await new Promise((resolve) => setTimeout(resolve, 300 - 1000 * reply.seconds));
  return reply.move ?? "pass";
}

/**
 * @param {PositionReply} position
 * @param {Side} player
 */
function outcome({ black, white }, player) {
  const lead = player === "black" ? black - white : white - black;
  return lead === 0 ? "The game is a draw." : `${lead > 0 ? "You win" : "Outflank wins"} the game.`;
}

/**
 * @param {Engine} engine
 * @param {Side} player
 * @param {AbortSignal} signal
 */
async function play(engine, player, signal) {
  /** @type {string[]} */
  const moves = [];
  for (;;) {
    const position = await engine.request({ action: "position", moves }, { signal });
    signal.throwIfAborted();
    const isPlayers = position.side === player;
    const lastMove = moves.findLast((move) => move !== "pass");
    draw(position, isPlayers ? position.legal : [], lastMove);
    if (position.over) {
      status.textContent = outcome(position, player);
      return;
    }
    if (position.legal[0] === "pass") {
      moves.push("pass");
    } else if (isPlayers) {
      const news = moves.at(-1) === "pass" ? "Outflank has to pass. " : "";
      status.textContent = `${news}Your move, as ${player}.`;
      moves.push(await clickedSquare());
      draw(position, [], lastMove);
      status.textContent = "";
    } else {
      moves.push(await enginesMove(engine, moves, signal));
    }
  }
}

/** @param {Error} error */
function showError(error) {
  if (error.name !== "AbortError") {
    status.textContent = `The engine has failed: ${error.message}`;
  }
}

/**
 * @param {Engine} engine
 * @param {Side} player
 */
function newGame(engine, player) {
  game.abort();
  game = new AbortController();
  play(engine, player, game.signal).catch(showError);
}

Engine.start().then((engine) => {
  element("black").onclick = () => newGame(engine, "black");
  element("white").onclick = () => newGame(engine, "white");
  newGame(engine, "black");
}, showError);
