/** Why a move is good, in a player's words: what it scores, what it keeps, and when to exchange. */

import { _, language } from "../shared/settings.js";
import { RACK_SIZE, tilesIn } from "./position.js";

/** @typedef {import("./moves.js").Move} Move */

/** A leave that is worth less than this, either way, is neither good nor bad. */
const NOTABLE_POINTS = 2;

/**
 * Write tiles so that they can't be read as a word, nor a last Y as the Spanish for "and".
 * @param {string} tiles
 */
export const listed = (tiles) => tilesIn(tiles).join("·");

/**
 * Name a move in a sentence, with its square if one of the others has the same word elsewhere.
 * @param {Move} move
 * @param {Move[]} others
 */
export function titleOf({ square, word, tiles }, others = []) {
  if (!word) return tiles ? _("to exchange {tiles}", { tiles: listed(tiles) }) : _("to pass");
  const title = word.toUpperCase();
  const hasATwin = others.some(
    (each) => each.word?.toUpperCase() === title && each.square !== square,
  );
  return hasATwin ? `${title} (${square})` : title;
}

/**
 * A few words for the list, which show why a move is above one that scores more
 * @param {Move} move
 */
export function briefly({ leave, leave_value }) {
  if (leave_value === undefined) return null;
  const options = /** @type {const} */ ({ signDisplay: "exceptZero", maximumFractionDigits: 0 });
  const value = leave_value.toLocaleString(language, options).replace("-", "−");
  if (leave) return _("{value} for keeping {tiles}", { tiles: listed(leave), value });
  return leave_value ? _("{value} for ending the game", { value }) : null;
}

/**
 * @param {number} value
 * @param {number} bag
 */
function worthInLaterTurns(value, bag) {
  const points = Math.round(Math.abs(value));
  if (points < NOTABLE_POINTS) return _("Keeping that neither helps nor hinders you.");
  if (value < 0)
    return _("Keeping that will cost you about {points} points in your next turns.", { points });
  if (bag >= RACK_SIZE)
    return _("Keeping that is worth about {points} more points in your next turns.", { points });
  return _(
    "Keeping that is usually worth {points} more points, but the game is near its end: make sure that you can play it.",
    { points },
  );
}

/**
 * @param {Move} move
 * @param {number} bag
 */
export function worthOfTheLeave({ leave, leave_value }, bag) {
  if (leave_value === undefined) return null;
  if (bag) return leave && worthInLaterTurns(leave_value, bag);
  if (leave)
    return _("The bag is empty, so these tiles cost you points if the rival goes out first.");
  return _(
    "It ends the game. The rival's tiles count for you and against them: {points} points in all.",
    { points: leave_value },
  );
}

/**
 * Say why the best move is best.
 * @param {Move} best By equity
 * @param {Move | undefined} highest The move that scores most
 * @param {number} bag
 */
export function advice(best, highest, bag) {
  if (!highest) {
    return best.square === "exchange"
      ? _("You have no word to play. Exchange {tiles}.", { tiles: listed(best.tiles) })
      : _("You have no word to play, and can't exchange. Pass.");
  }
  const values = {
    best: best.word ? titleOf(best) : listed(best.tiles),
    highest: titleOf(highest, [best]),
    points: highest.score,
  };
  if (!best.word) {
    return _(
      "It is time to exchange {best}. You could score {points} with {highest}, but a better rack is worth more.",
      values,
    );
  }
  if (best.score === highest.score) return _("{best} is best: no move scores more.", values);
  if (!bag && !best.leave) {
    return _(
      "{best} is best because it ends the game, though {highest} scores more ({points}).",
      values,
    );
  }
  return _(
    "{best} is best for the rack that it leaves you, though {highest} scores more ({points}).",
    values,
  );
}
