/**
 * The word that is being typed on the board.
 *
 * Its tiles are worked out afresh from the whole text of a hidden field. Phones' keyboards don't
 * report single keys, and this way their corrections and dead keys need no special care.
 */

import { _ } from "../shared/settings.js";
import {
  BLANK,
  digraphsOf,
  folded,
  isBlank,
  nameOf,
  squaresAlong,
  tileFault,
  withTiles,
  wordThrough,
} from "./position.js";

/** @typedef {import("./game.js").Draft} Draft */
/** @typedef {import("./position.js").GameRules} GameRules */
/** @typedef {import("./position.js").Squares} Squares */

/** It goes before a tile that was tapped on the rack, which passes over those on the board. */
export const TAPPED = "+";
const SKIPS = /^[\s.]$/;

/**
 * Split typed text into one piece a square: a tile, perhaps after its marks, or a space to skip one.
 * @param {string} text
 * @param {GameRules} rules
 * @returns {string[]}
 */
export function piecesOf(text, rules) {
  const piece = new RegExp(`\\+?\\??(?:${[...digraphsOf(rules), "[^?+]"].join("|")})`, "gu");
  return folded(text).replace(/[[\]]/g, "").match(piece) ?? [];
}

/**
 * Return a draft's text with one piece made a blank, or a plain tile again.
 * @param {Draft} draft
 * @param {number} place
 * @param {GameRules} rules
 */
export function withBlankToggled({ text }, place, rules) {
  const pieces = piecesOf(text, rules);
  const piece = pieces[place];
  pieces[place] = piece.startsWith(BLANK) ? piece.slice(1) : BLANK + piece;
  return pieces.join("");
}

/**
 * Return the square of each piece that fits on the board, and the one for the next piece.
 * @param {string[]} pieces
 * @param {number[]} along
 * @param {Squares} squares
 */
function squaresFor(pieces, along, squares) {
  const ahead = [...along];
  /** @param {string | undefined} piece */
  const next = (piece) => {
    while (piece?.startsWith(TAPPED) && squares[ahead[0]]) ahead.shift();
    return ahead.shift();
  };
  return { typed: pieces.flatMap((piece) => next(piece) ?? []), cursor: next(pieces.at(-1)) };
}

/**
 * Say that two tiles side by side would be read as one, if they would.
 * @param {string[]} word
 * @param {GameRules} rules
 */
function splitTileFault(word, rules) {
  const pairs = word.map((tile, at) => `${word[at - 1] ?? "-"}${tile}`.toUpperCase());
  const tile = digraphsOf(rules).find((digraph) => pairs.includes(digraph));
  return tile ? _("Two tiles can't stand for {tile}, which is a tile of its own.", { tile }) : null;
}

/**
 * Lay a draft on the board. Typing the letter that a square already has leaves it as it is.
 * @param {Draft} draft
 * @param {Squares} squares
 * @param {GameRules} rules
 */
export function layOut(draft, squares, rules) {
  const { typed, cursor } = squaresFor(piecesOf(draft.text, rules), squaresAlong(draft), squares);
  const pieces = piecesOf(draft.text.trimEnd(), rules).map((piece) => piece.replace(TAPPED, ""));
  /** @type {import("./position.js").Placed} */
  const placed = new Map();
  let fault =
    pieces.length > typed.length ? _("The word runs off the board. Erase its end.") : null;
  for (const [at, piece] of pieces.slice(0, typed.length).entries()) {
    const face = piece.replace(BLANK, "");
    const tile = piece === face ? face : face.toLowerCase();
    const old = squares[typed[at]];
    if (SKIPS.test(face) || tile === old || piece === old.toUpperCase()) continue;
    placed.set(typed[at], tile);
    fault = tileFault(face, rules) ?? fault;
  }
  if (draft.text.includes(TAPPED)) {
    const after = withTiles(squares, placed);
    fault ??= splitTileFault(
      wordThrough(after, draft).map((square) => after[square]),
      rules,
    );
  }
  return { placed, fault, typed, cursor };
}

/**
 * Write the whole word that some new tiles make, as `moves --play` takes it.
 * Return null unless they are all on empty squares, and in one word.
 * @param {import("./position.js").Placed} placed
 * @param {boolean} typedDown
 * @param {Squares} squares
 */
export function playOf(placed, typedDown, squares) {
  const after = withTiles(squares, placed);
  const [start] = placed.keys();
  // A lone tile may make a word only the other way.
  const isAlone = wordThrough(after, { start, down: typedDown }).length === 1;
  const down = isAlone ? !typedDown : typedDown;
  const word = wordThrough(after, { start, down });
  if ([...placed.keys()].some((square) => squares[square] || !word.includes(square))) return null;
  const tiles = word.map((square) => {
    const isNewBlank = placed.has(square) && isBlank(after[square]);
    return (isNewBlank ? BLANK : "") + after[square].toUpperCase();
  });
  return `${nameOf({ start: word[0], down })} ${tiles.join("")}`;
}
