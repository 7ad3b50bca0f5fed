/** Reads a typed board, and draws its dice with a word's path over them. */

import { byId, fill, svgElement } from "../shared/dom.js";
import { _, ngettext } from "../shared/settings.js";

/**
 * @typedef {object} Grid
 * @property {string[]} tiles
 * @property {number} columns
 * @property {number} rows
 * @property {string | null} fault Why it is no whole board, or not yet
 */

const STEP = 100;
const GAP = 5;
const MAX_SIDE = 8;
const picture = byId("dice", SVGSVGElement);

/** @param {string} text */
const diceIn = (text) => text.match(/\[[^\]]*\]|./gsu) ?? [];

/** @param {number} count */
function lack(count) {
  return count > 0
    ? ngettext("{count} letter is missing.", "{count} letters are missing.", count)
    : null;
}

/**
 * Lay out rows as they were typed, or else letters that were not split into rows as a square.
 * @param {string} text
 * @param {number} minSide
 * @returns {Grid}
 */
function laidOut(text, minSide) {
  const texts = text.normalize("NFC").split(/[\s,;|-]|\//);
  const typed = texts.filter(Boolean).map(diceIn);
  const tiles = typed.flat();
  const hasRows = typed.length > 1 && typed.some((row) => row.length > 1);
  if (!hasRows) {
    const side = Math.max(Math.ceil(Math.sqrt(tiles.length)), minSide);
    return { tiles, columns: side, rows: side, fault: lack(side * side - tiles.length) };
  }
  const columns = typed[0].length;
  const rows = Math.max(typed.length, Math.min(columns, minSide));
  const uneven = typed.findIndex((row) => row.length !== columns);
  if (uneven < 0) return { tiles, columns, rows, fault: lack(rows * columns - tiles.length) };
  const values = { row: uneven + 1, count: typed[uneven].length, columns };
  const fault = _(
    "The rows differ: the first has {columns} letters, and row {row} has {count}.",
    values,
  );
  return { tiles, columns, rows, fault };
}

/**
 * Read a board. `qu` is one die if the board is whole only so.
 * @param {string} text
 * @param {number} minSide
 */
export function gridOf(text, minSide) {
  const asTyped = laidOut(text, minSide);
  const withQu = laidOut(text.replace(/\[?qu\]?/gi, "[qu]"), minSide);
  return asTyped.fault && !withQu.fault ? withQu : asTyped;
}

/**
 * Write a board as the server takes it.
 * @param {Grid} grid
 */
export function textOf({ tiles, columns }) {
  return tiles.map((tile, at) => (at && at % columns === 0 ? `/${tile}` : tile)).join("");
}

/** @param {string} tile */
function faceOf(tile) {
  const letters = tile.replace(/[[\].]/g, "");
  return letters.slice(0, 1).toUpperCase() + letters.slice(1).toLowerCase();
}

/**
 * The head of an arrow, which touches the ring of the die that it points at
 * @param {{ x: number, y: number }} from
 * @param {{ x: number, y: number }} to
 */
function arrow(from, to) {
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${to.x} ${to.y}) rotate(${degrees})`;
  return svgElement("polygon", { points: "-26,0 -54,-16 -54,16", transform });
}

/**
 * @param {Grid} grid
 * @param {string} path As `r1c1 r2c2`
 */
export function drawDice(grid, path = "") {
  const { tiles, columns, rows } = grid;
  const steps = [...path.matchAll(/r(\d+)c(\d+)/g)].map(
    ([, row, column]) => (Number(row) - 1) * columns + Number(column) - 1,
  );
  /** @param {number} cell */
  const centre = (cell) => ({
    x: ((cell % columns) + 0.5) * STEP,
    y: (Math.floor(cell / columns) + 0.5) * STEP,
  });
  /** @param {number} cell */
  const styleOf = (cell) => {
    if (!faceOf(tiles[cell] ?? "")) return "vacant";
    return steps[0] === cell ? "first" : steps.includes(cell) && "used";
  };

  const cells = Array.from(
    { length: Math.min(rows * columns, MAX_SIDE ** 2) },
    (_cell, cell) => cell,
  );
  const size = STEP - 2 * GAP;
  const dice = cells.map((cell) => {
    const { x, y } = centre(cell);
    return svgElement("rect", {
      class: styleOf(cell),
      x: x - size / 2,
      y: y - size / 2,
      width: size,
      height: size,
      rx: 20,
    });
  });
  const line = svgElement("polyline", {
    points: steps.map((cell) => `${centre(cell).x},${centre(cell).y}`).join(" "),
  });
  const arrows = steps.slice(1).map((cell, at) => arrow(centre(steps[at]), centre(cell)));
  const stops = steps.map((cell) =>
    svgElement("circle", { class: styleOf(cell), cx: centre(cell).x, cy: centre(cell).y, r: 29 }),
  );
  const faces = cells.map((cell) =>
    svgElement("text", { class: styleOf(cell), ...centre(cell) }, faceOf(tiles[cell] ?? "")),
  );
  picture.setAttribute("viewBox", `0 0 ${columns * STEP} ${rows * STEP}`);
  picture.setAttribute("aria-label", _("The board: {letters}", { letters: textOf(grid) }));
  fill(picture, ...dice, line, ...arrows, ...stops, ...faces);
}

export const randomSeed = () => Math.floor(Math.random() * 2 ** 31);
