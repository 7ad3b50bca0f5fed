/** Reads a typed board, and draws its dice with a word's path over them. */

import { byId, fill, shape } from "../shared/dom.js";
import { _ } from "../shared/settings.js";

/** @typedef {{ tiles: string[], columns: number, isWhole: boolean }} Grid */

const STEP = 100;
const GAP = 5;
const MAX_SIDE = 8;
const picture = byId("dice", SVGSVGElement);

/** @param {string} text */
const tilesIn = (text) => text.match(/\[[^\]]*\]|./gsu) ?? [];

/**
 * Lay typed letters out in rows. Even rows are taken as they are; any other text fills a square.
 * @param {string} text
 * @param {number} minSide
 * @returns {Grid}
 */
export function gridOf(text, minSide) {
  const rows = (text.normalize("NFC").match(/[^\s/,;|-]+/g) ?? []).map(tilesIn);
  const tiles = rows.flat();
  const width = rows[0]?.length ?? 0;
  if (rows.length > 1 && width > 1 && rows.every((row) => row.length === width)) {
    return { tiles, columns: width, isWhole: rows.length >= Math.min(width, minSide) };
  }
  const side = Math.min(Math.max(Math.ceil(Math.sqrt(tiles.length)), minSide), MAX_SIDE);
  return { tiles, columns: side, isWhole: tiles.length === side * side };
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
  return shape("polygon", { points: "-26,0 -54,-16 -54,16", transform });
}

/**
 * @param {Grid} grid
 * @param {string} path As `r1c1 r2c2`
 */
export function drawDice(grid, path = "") {
  const { tiles, columns, isWhole } = grid;
  const rows = isWhole ? tiles.length / columns : columns;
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
    return shape("rect", {
      class: styleOf(cell),
      x: x - size / 2,
      y: y - size / 2,
      width: size,
      height: size,
      rx: 20,
    });
  });
  const line = shape("polyline", {
    points: steps.map((cell) => `${centre(cell).x},${centre(cell).y}`).join(" "),
  });
  const arrows = steps.slice(1).map((cell, at) => arrow(centre(steps[at]), centre(cell)));
  const stops = steps.map((cell) =>
    shape("circle", { class: styleOf(cell), cx: centre(cell).x, cy: centre(cell).y, r: 29 }),
  );
  const faces = cells.map((cell) =>
    shape("text", { class: styleOf(cell), ...centre(cell) }, faceOf(tiles[cell] ?? "")),
  );
  picture.setAttribute("viewBox", `0 0 ${columns * STEP} ${rows * STEP}`);
  picture.setAttribute("aria-label", `${_("The board")} ${textOf(grid)}`);
  fill(picture, ...dice, line, ...arrows, ...stops, ...faces);
}
