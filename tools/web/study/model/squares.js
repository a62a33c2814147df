// The names of squares, and where they appear on a board that has been turned.

/** @param {number} index From 0 for a1 to 63 for h8, by rows. */
export const squareName = (index) => "abcdefgh"[index % 8] + (1 + (index >> 3));

/** @param {string} name */
export const squareIndex = (name) => name.charCodeAt(0) - 97 + 8 * (Number(name[1]) - 1);

/** @param {string} transcript */
export const splitMoves = (transcript) => [...(transcript.match(/[a-h][1-8]/g) ?? [])];

/**
 * The square that a place on the screen shows.
 * @param {number} place From 0 at the top left, by rows.
 * @param {number} view 0 to 3 are clockwise quarter turns, and 4 to 7 their mirror images.
 */
export function squareAt(place, view) {
  let row = place >> 3;
  let column = view < 4 ? place % 8 : 7 - (place % 8);
  for (let turn = 0; turn < view % 4; turn++) {
    [row, column] = [7 - column, row];
  }
  return 8 * row + column;
}

/** @param {number} view */
export const turnedView = (view) => (view < 4 ? (view + 1) % 4 : 4 + ((view + 3) % 4));

/** @param {number} view */
export const mirroredView = (view) => (view + 4) % 8;
