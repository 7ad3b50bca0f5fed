/**
 * A board as the page holds it: a string for each square, row after row. A tile is in capitals, a
 * blank in lower case, and an empty square is "". The server judges and scores; this only lays out.
 */

import { _ } from "../shared/settings.js";

export const SIDE = 15;
export const CENTRE = (SIDE * SIDE - 1) / 2;
export const RACK_SIZE = 7;
export const BLANK = "?";
export const COLUMNS = "ABCDEFGHIJKLMNO";
export const EMPTY_BOARD = Array(SIDE).fill(SIDE).join("/");

/** @typedef {string[]} Squares */
/** @typedef {{ start: number, down: boolean }} Line */
/** @typedef {Map<number, string>} Placed Tiles by square */
/** @typedef {import("../shared/settings.js").GameRules} GameRules */

/** @param {number} square */
export const rowOf = (square) => Math.floor(square / SIDE);
/** @param {number} square */
export const columnOf = (square) => square % SIDE;
/** @param {string} tile */
export const isBlank = (tile) => tile !== tile.toUpperCase();
/** @param {string} tile */
export const written = (tile) => (tile.length > 1 ? `[${tile}]` : tile);
/** @param {GameRules} rules */
export const digraphsOf = (rules) => Object.keys(rules.points).filter((tile) => tile.length > 1);

/** @param {{ crosses: string }} move */
export const crossesOf = ({ crosses }) => crosses.split(" ").filter(Boolean);

/**
 * Say that a game has no such tile, or return null if it has.
 * @param {string} face In capitals
 * @param {GameRules} rules
 */
export function tileFault(face, rules) {
  if (Object.hasOwn(rules.points, face)) return null;
  return _("{game} has no tile {tile}. Erase it.", { game: rules.title, tile: face });
}

/**
 * Split a rack, or a row with no numbers, into tiles: `A[CH]?` is three.
 * @param {string} text
 */
export function tilesIn(text) {
  return [...text.matchAll(/\[([^[\]]+)\]|./gsu)].map(([tile, bracketed]) => bracketed ?? tile);
}

/**
 * Put text in capitals with no accents, as tiles are. Ñ is a letter of its own.
 * @param {string} text
 */
export function folded(text) {
  const decomposed = text.toUpperCase().normalize("NFD");
  return decomposed
    .replaceAll("N\u0303", "Ñ")
    .replace(/[\p{M}´¨`]/gu, "")
    .replaceAll("¿", BLANK);
}

/**
 * @param {string} cgp A board, as the server writes it
 * @returns {Squares}
 */
export function squaresOf(cgp) {
  const spelled = cgp.replace(/\d\d?/g, (gap) => ".".repeat(Number(gap))).replaceAll("/", "");
  return tilesIn(spelled).map((tile) => (tile === "." ? "" : tile));
}

/** @param {Squares} squares */
export function cgpOf(squares) {
  const cells = squares.map((tile) => written(tile) || ".");
  const rows = [...COLUMNS].map((_column, row) =>
    cells.slice(row * SIDE, (row + 1) * SIDE).join(""),
  );
  return rows.join("/").replace(/\.+/g, (gap) => String(gap.length));
}

/**
 * @param {Squares} squares
 * @param {Placed} placed
 */
export function withTiles(squares, placed) {
  return squares.map((tile, square) => placed.get(square) ?? tile);
}

/**
 * Name a line as moves are named: 8D goes across, and D8 down.
 * @param {Line} line
 */
export function nameOf({ start, down }) {
  const [row, column] = [rowOf(start) + 1, COLUMNS[columnOf(start)]];
  return down ? `${column}${row}` : `${row}${column}`;
}

/**
 * @param {string} name
 * @returns {Line}
 */
export function lineNamed(name) {
  const row = Number(name.replace(/\D/, "")) - 1;
  const column = COLUMNS.indexOf(name.replace(/\d+/, ""));
  return { start: row * SIDE + column, down: /^\D/.test(name) };
}

/**
 * Return the squares from a line's start to the edge of the board, forwards or backwards.
 * @param {Line} line
 * @param {1 | -1} way
 */
export function squaresAlong({ start, down }, way = 1) {
  const place = down ? rowOf(start) : columnOf(start);
  const length = way === 1 ? SIDE - place : place + 1;
  return Array.from({ length }, (_square, offset) => start + way * offset * (down ? SIDE : 1));
}

/**
 * Return the squares of the unbroken line of tiles that a square is in.
 * @param {Squares} squares
 * @param {Line} line
 */
export function wordThrough(squares, line) {
  /** @param {number[]} along */
  const untilAGap = (along) => {
    const gap = along.findIndex((square) => !squares[square]);
    return gap < 0 ? along : along.slice(0, gap);
  };
  const before = untilAGap(squaresAlong(line, -1)).slice(1).reverse();
  return [...before, ...untilAGap(squaresAlong(line))];
}

/**
 * Return the tiles that a row of /api/moves puts on the board.
 * @param {{ square: string, word: string, tiles: string }} move
 * @param {Squares} squares
 * @param {GameRules} rules
 * @returns {Placed}
 */
export function placedBy({ square, word, tiles }, squares, rules) {
  const faces = folded(word).match(new RegExp([...digraphsOf(rules), "."].join("|"), "g")) ?? [];
  const along = squaresAlong(lineNamed(square)).slice(0, faces.length);
  const free = along.filter((each) => !squares[each]);
  return new Map(
    tilesIn(tiles).map((tile, at) => {
      const face = faces[along.indexOf(free[at])];
      return [free[at], tile === BLANK ? face.toLowerCase() : face];
    }),
  );
}
