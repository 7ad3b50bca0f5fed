/** Why a move is good, in a player's words: what it scores, what it keeps, and when to exchange. */

import { _, language } from "../shared/settings.js";
import { tilesIn } from "./position.js";

/** @typedef {import("./moves.js").Move} Move */

/** A leave that is worth less than this, either way, is neither good nor bad. */
const NOTABLE_POINTS = 2;

/** @param {string} tiles */
export const spaced = (tiles) => tilesIn(tiles).join(" ");

/**
 * A few characters for the list, which show why a move is above one that scores more
 * @param {Move} move
 */
export function briefly({ leave, leave_value = 0 }) {
  const options = /** @type {const} */ ({ signDisplay: "exceptZero", maximumFractionDigits: 0 });
  const value = leave_value.toLocaleString(language, options).replace("-", "−");
  if (leave) return _("keeps {tiles} ({value})", { tiles: spaced(leave), value });
  return leave_value ? _("goes out ({value})", { value }) : _("keeps nothing");
}

/**
 * @param {Move} move
 * @param {number} bag
 */
export function worthOfTheLeave({ leave, leave_value }, bag) {
  if (leave_value === undefined) return null;
  const points = Math.round(Math.abs(leave_value));
  if (!bag && !leave) {
    return _(
      "It ends the game. The rival's tiles count for you and against them: {points} points in all.",
      { points },
    );
  }
  if (!bag)
    return _("The bag is empty, so these tiles cost you points if the rival goes out first.");
  if (!leave) return null;
  if (points < NOTABLE_POINTS) return _("They neither help nor hinder you.");
  return leave_value > 0
    ? _("They are good tiles, worth about {points} more points in your next turns.", { points })
    : _("They are awkward tiles, which will cost you about {points} points in your next turns.", {
        points,
      });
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
      ? _("You have no word to play. Exchange {tiles}.", { tiles: spaced(best.tiles) })
      : _("You have no word to play, and can't exchange. Pass.");
  }
  const [first, other] = [best, highest].map(
    ({ word, tiles }) => word?.toUpperCase() ?? spaced(tiles),
  );
  const values = {
    best: first,
    highest: first === other ? `${other} (${highest.square})` : other,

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
      "{best} is best, since it ends the game. {highest} scores {points}, but leaves you with tiles.",
      values,
    );
  }
  return _("{best} is best. {highest} scores more, {points}, but leaves you worse tiles.", values);
}
