/** Draws the board and its tiles. */

import { element, fill, part } from "../shared/dom.js";
import { wordButton } from "../shared/entry.js";
import { _ } from "../shared/settings.js";
import { ME } from "./game.js";
import { BLANK, COLUMNS, columnOf, isBlank, rowOf, SIDE } from "./position.js";

/** @typedef {import("./position.js").GameRules} GameRules */

const cells = Array.from({ length: SIDE * SIDE }, (_cell, square) =>
  element("td", { "data-square": `${rowOf(square) + 1}${COLUMNS[columnOf(square)]}` }),
);
const columnLabels = [...COLUMNS].map((label) => element("th", { scope: "col" }, label));
const rows = [...COLUMNS].map((_label, row) => {
  const label = element("th", { scope: "row" }, String(row + 1));
  return element("tr", {}, label, ...cells.slice(row * SIDE, (row + 1) * SIDE));
});
fill(
  part("board"),
  element("tbody", {}, element("tr", {}, element("td"), ...columnLabels), ...rows),
);

/**
 * @param {string} tile As a square or a rack holds it
 * @param {GameRules} rules
 */
export function tileElement(tile, rules) {
  const face = tile.toUpperCase();
  const isWild = tile === BLANK || isBlank(tile);
  const isUnknown = tile !== BLANK && !Object.hasOwn(rules.points, face);
  const styles = ["tile", isWild && "blank", isUnknown && "wrong"];
  const points = isWild || isUnknown ? undefined : rules.points[face];
  const shown = face.length > 1 ? element("small", {}, face) : face;
  return element("span", { class: styles.filter(Boolean).join(" "), "data-points": points }, shown);
}

/**
 * Write a word of the board in capitals, with its blanks marked.
 * @param {string} word
 */
export function spelled(word) {
  const runs = word.split(/(\p{Ll}+)/u);
  return runs.map((run, at) =>
    at % 2 ? element("u", { title: _("Blank") }, run.toUpperCase()) : run,
  );
}

/** @param {string} word */
export function boardWordButton(word) {
  return wordButton(word.toLowerCase(), "word-link", ...spelled(word));
}

/**
 * One line of a list of turns
 * @param {number} player
 * @param {HTMLElement} what
 * @param {number} [points]
 */
export function turnItem(player, what, points) {
  const who = element("span", { class: "quiet" }, player === ME ? _("Me") : _("Rival"));
  const signed = points !== undefined && (points < 0 ? `−${-points}` : `+${points}`);
  return element("li", {}, who, what, element("b", {}, signed));
}

/** @param {[letter: number, word: number]} premium */
function premiumOf([letter, word]) {
  if (word > 1) return { style: `word-${word}`, label: _("{times}W", { times: word }) };
  return letter > 1 ? { style: `letter-${letter}`, label: `${letter}L` } : { style: "", label: "" };
}

/**
 * @param {import("./position.js").Squares} squares
 * @param {GameRules} rules
 * @param {Record<string, Iterable<number>>} marks The squares that get each class
 */
export function drawBoard(squares, rules, marks) {
  for (const [square, cell] of cells.entries()) {
    const { style, label } = premiumOf(rules.premiums[rowOf(square)][columnOf(square)]);
    cell.className = style;
    fill(cell, squares[square] ? tileElement(squares[square], rules) : label);
  }
  for (const [style, marked] of Object.entries(marks)) {
    for (const square of marked) cells[square].classList.add(style);
  }
}

/** @param {(square: number) => void} action */
export function onSquareTapped(action) {
  for (const [square, cell] of cells.entries())
    cell.addEventListener("click", () => action(square));
}

/** Hand the focus on from a button that is about to go, without calling up a phone's keyboard. */
export function keepFocus() {
  part("table").focus({ preventScroll: true });
}
