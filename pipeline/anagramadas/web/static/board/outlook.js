/** What a look-ahead found, in a player's words: the chance of winning, or how the game ends. */

import { element } from "../shared/dom.js";
import { _ } from "../shared/settings.js";
import { ME, RIVAL, rulesOf, turnOf } from "./game.js";
import { EMPTY_BOARD } from "./position.js";
import { titleOf } from "./reasons.js";
import { game } from "./state.js";
import { spelled } from "./view.js";

/** @typedef {import("./moves.js").Move} Move */

/** Chances that are closer than this are too close to call. */
const NOTABLE_CHANCE = 0.01;

const leadNow = () => turnOf(game()).scores[ME] - turnOf(game()).scores[RIVAL];
/**
 * A simulation is never certain, so it says neither 0 nor 100.
 * @param {Move} move
 */
const inAHundred = ({ win = 0 }) => Math.min(Math.max(Math.round(100 * win), 1), 99);

/**
 * A few words for the list, or null if the move was not looked into
 * @param {Move} move
 */
export function prospect(move) {
  if (move.win !== undefined) return _("You win {chance} in 100", { chance: inAHundred(move) });
  if (move.value === undefined) return null;
  const lead = leadNow() + move.value;
  const points = Math.abs(lead);
  if (!lead) return move.exact ? _("A draw") : _("You might draw");
  if (lead > 0)
    return move.exact
      ? _("You win by {points}", { points })
      : _("You might win by {points}", { points });
  return move.exact
    ? _("You lose by {points}", { points })
    : _("You might lose by {points}", { points });
}

/**
 * @param {string} turn As `line` has it
 * @param {number} number From 0
 */
function turnItem(turn, number) {
  const [square, word, score] = turn.split(" ");
  const who = element("span", { class: "quiet" }, number % 2 ? _("Rival") : _("Me"));
  if (!word) return element("li", {}, who, element("span", {}, _("Pass")));
  const where = element("span", { class: "quiet" }, square);
  const what = element("span", {}, ...spelled(word), " ", where);
  return element("li", {}, who, what, element("b", {}, score));
}

/** @param {string[]} turns */
function howItEnds(turns) {
  if (turns.at(-1) !== "pass") {
    return _("The tiles left over count against their player, and for the other.");
  }
  return rulesOf(game()).passesToForfeit
    ? _("After three passes in a row, whoever made the last one loses.")
    : _("Both go on passing, and each loses the points left on their rack.");
}

/**
 * What comes after a move
 * @param {Move} move
 */
export function sequel({ spread, line }) {
  if (line !== undefined) {
    const turns = line.split(", ");
    const list = element("ol", { class: "turns" }, ...turns.map(turnItem));
    return [list, element("p", { class: "quiet" }, howItEnds(turns))];
  }
  if (spread === undefined) return [];
  const points = Math.round(Math.abs(spread));
  const sentence =
    spread >= 0
      ? _("After one more turn each, you lead by about {points} on average.", { points })
      : _("After one more turn each, you trail by about {points} on average.", { points });
  return [element("p", {}, sentence)];
}

/**
 * Say why a move beat the one that seemed best. That one has more equity, so it is not the tiles.
 * @param {Move} best
 * @param {Move} other
 */
function whyItWins(best, other) {
  if ((best.spread ?? 0) > (other.spread ?? 0)) {
    return _("It gives the rival less, or sets you up better for your next turn.");
  }
  return inAHundred(best) > 50
    ? _("It makes fewer points on average, but it is safer.")
    : _("It makes fewer points on average, but it gives you more ways to catch up.");
}

/**
 * @param {Move[]} moves
 * @param {Move} usual The best by equity
 */
function simulated(moves, usual) {
  const [best] = moves;
  /** @param {Move} move */
  const isUsual = ({ square, word, tiles }) =>
    square === usual.square && word === usual.word && tiles === usual.tiles;
  const other = moves.find(isUsual);
  const values = { best: titleOf(best, usual), chance: inAHundred(best) };
  const verdict = _("With {best} you win about {chance} games in 100.", values);
  if (!other) return [verdict];
  if (other === best) return [verdict, _("It is still the best, after the rival's answers.")];
  const others = { other: titleOf(other, best), chance: inAHundred(other) };
  if ((best.win ?? 0) - (other.win ?? 0) < NOTABLE_CHANCE) {
    return [verdict, _("It is about the same with {other}.", others)];
  }
  return [verdict, _("With {other}, only {chance}.", others), whyItWins(best, other)];
}

/** @param {Move} move */
function solved(move) {
  const lead = leadNow() + (move.value ?? 0);
  const values = { best: titleOf(move), points: Math.abs(lead) };
  if (!move.exact) {
    return _(
      "There was no time to see it all. The best so far is {best}, and it may go like this:",
      values,
    );
  }
  if (lead > 0)
    return _("With {best} you win by {points} or more, whatever the rival does:", values);
  if (lead < 0)
    return _(
      "If the rival makes no mistake, you lose. With {best}, it is by the least, {points}:",
      values,
    );
  return _("With {best} you draw at least, whatever the rival does:", values);
}

/**
 * What goes above the list
 * @param {Move[]} moves
 * @param {Move} usual The best by equity
 */
export function conclusion(moves, usual) {
  const [best] = moves;
  const { board, scores } = turnOf(game());
  const lacksScores = board !== EMPTY_BOARD && scores.every((score) => score === 0);
  const isEndgame = best.value !== undefined;
  return element(
    "div",
    { id: "moves-advice", class: "stack", role: "status" },
    element("p", {}, isEndgame ? solved(best) : simulated(moves, usual).join(" ")),
    ...(isEndgame ? sequel(best) : []),
    lacksScores &&
      element("p", { class: "quiet" }, _("This takes the game as level. Type the scores above.")),
  );
}
