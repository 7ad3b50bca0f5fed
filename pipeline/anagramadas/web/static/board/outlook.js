/** What a look-ahead found, in a player's words: the chance of winning, or how the game ends. */

import { element, notice } from "../shared/dom.js";
import { _, language } from "../shared/settings.js";
import { ME, RIVAL, rulesOf, turnOf } from "./game.js";
import { EMPTY_BOARD } from "./position.js";
import { titleOf } from "./reasons.js";
import { game } from "./state.js";
import { spelled, turnItem } from "./view.js";

/** @typedef {import("./moves.js").Move} Move */

/** Chances that differ by less are too close to call. */
const NOTABLE_CHANCE = 0.02;

/**
 * @param {Move} move
 * @param {Move} other
 */
export const isSameMove = (move, other) =>
  move.square === other.square && move.word === other.word && move.tiles === other.tiles;

/**
 * A simulation is never certain, so it says neither 0% nor 100%.
 * @param {Move} move
 */
const chanceOf = ({ win = 0 }) =>
  Math.min(Math.max(win, 0.01), 0.99).toLocaleString(language, { style: "percent" });

/** @param {Move} move */
const finalLead = ({ value = 0 }) =>
  turnOf(game()).scores[ME] - turnOf(game()).scores[RIVAL] + value;

/**
 * In a forfeit the points don't count, so no margin is given for one.
 * @param {Move} move
 */
const endsInAForfeit = ({ line }) => rulesOf(game()).passesToForfeit > 0 && line?.endsWith("pass");

/** @param {Move} move */
function endOf(move) {
  const lead = finalLead(move);
  const points = Math.abs(lead);
  const goesOut = move.word && !move.leave;
  if (!move.exact && !goesOut) {
    if (!lead) return _("You might draw");
    return lead > 0 ? _("You might win") : _("You might lose");
  }
  if (endsInAForfeit(move)) return lead > 0 ? _("You win on passes") : _("You lose on passes");
  if (!lead) return _("A draw");
  return lead > 0 ? _("You win by {points}", { points }) : _("You lose by {points}", { points });
}

/**
 * A few words for the list, or null if the move was not looked into
 * @param {Move} move
 */
export function prospect(move) {
  if (move.win !== undefined) return _("{chance} to win", { chance: chanceOf(move) });
  return move.value === undefined ? null : endOf(move);
}

/**
 * List the turns of an endgame, and then what the tiles left over are worth.
 * @param {Move} move
 */
function lineItems(move) {
  let rest = move.value ?? 0;
  const items = (move.line ?? "").split(", ").map((turn, number) => {
    const [square, word, score] = turn.split(" ");
    const player = number % 2 ? RIVAL : ME;
    if (!word) return turnItem(player, element("span", {}, _("Pass")));
    const points = Number(score);
    rest -= player === ME ? points : -points;
    const where = element("span", { class: "quiet" }, square);
    return turnItem(player, element("span", {}, ...spelled(word), " ", where), points);
  });
  if (endsInAForfeit(move) || !rest) return items;
  const leftOver = element("span", {}, _("Tiles left over"));
  return [...items, turnItem(rest > 0 ? ME : RIVAL, leftOver, Math.abs(rest))];
}

/**
 * What comes after a move
 * @param {Move} move
 */
export function sequel(move) {
  if (move.line !== undefined) {
    const rule = _("Whoever makes the third pass in a row loses, whatever the scores.");
    const list = element("ol", { class: "turns" }, ...lineItems(move));
    return [list, endsInAForfeit(move) && element("p", { class: "quiet" }, rule)];
  }
  if (move.spread === undefined) return [];
  const points = Math.round(Math.abs(move.spread));
  const sentence =
    move.spread >= 0
      ? _("After one more turn each, you lead by {points} on average.", { points })
      : _("After one more turn each, you trail by {points} on average.", { points });
  return [element("p", {}, sentence)];
}

/**
 * Say why a move beat the one that seemed best. That one has more equity, so it is not the tiles.
 * @param {Move} best
 * @param {Move} usual
 */
function whyItWins(best, usual) {
  if ((best.spread ?? 0) > (usual.spread ?? 0)) return _("It leaves you a better board.");
  return (best.win ?? 0) > 0.5
    ? _("It makes fewer points on average, but it is safer.")
    : _("It makes fewer points on average, but it gives you more ways to catch up.");
}

/**
 * @param {Move[]} moves
 * @param {Move | undefined} usual
 */
function simulated(moves, usual) {
  const [best] = moves;
  const values = { best: titleOf(best, moves), chance: chanceOf(best) };
  const verdict = _("The best is {best}, with a {chance} chance of winning.", values);
  if (!usual || usual === best) return [verdict];
  const others = { other: titleOf(usual, moves), chance: chanceOf(usual) };
  if ((best.win ?? 0) - (usual.win ?? 0) < NOTABLE_CHANCE) {
    return [verdict, _("What seemed best, {other}, is almost as good.", others)];
  }
  return [verdict, whyItWins(best, usual), _("What seemed best, {other}, has {chance}.", others)];
}

/** @param {Move[]} moves */
function verdictOnTheEnd(moves) {
  const [best] = moves;
  const lead = finalLead(best);
  const values = { best: titleOf(best, moves), points: Math.abs(lead) };
  if (!best.exact) return _("The end is not fully solved. The best so far is {best}.", values);
  if (endsInAForfeit(best)) {
    return lead > 0
      ? _("The best is {best}: you win, whatever the rival does.", values)
      : _("If the rival makes no mistake, you lose on passes. The best is {best}.", values);
  }
  if (!lead) return _("The best is {best}: you draw at least, whatever the rival does.", values);
  return lead > 0
    ? _("The best is {best}: you win by {points} or more, whatever the rival does.", values)
    : _("If the rival makes no mistake, you lose by {points}. The best is {best}.", values);
}

/**
 * @param {Move[]} moves
 * @param {Move | undefined} usual
 */
function solved(moves, usual) {
  const verdict = verdictOnTheEnd(moves);
  const loss = usual?.exact ? finalLead(moves[0]) - finalLead(usual) : 0;
  if (!usual || !loss) return [verdict];
  const other = titleOf(usual, moves);
  if (finalLead(usual) < 0 && finalLead(moves[0]) >= 0) {
    return [verdict, _("What seemed best, {other}, can lose the game.", { other })];
  }
  const worse = _("What seemed best, {other}, ends worse by {loss}.", { other, loss });
  return [verdict, !endsInAForfeit(usual) && !endsInAForfeit(moves[0]) && worse];
}

/** Return what had to be supposed, for want of the scores or of the rival's move. */
function suppositions() {
  const { board, scores, move, match } = turnOf(game());
  const lacksScores = board !== EMPTY_BOARD && scores.every((score) => score === 0);
  const movedLast = !match && move?.player === ME;
  return [
    movedLast && _("This supposes that the rival passed. If not, put their word down first."),
    lacksScores && _("This takes the game as level. Type the scores above."),
  ];
}

/**
 * What goes above the list
 * @param {Move[]} moves
 * @param {Move} byEquity The move that was first before
 * @param {string | false} proviso
 */
export function conclusion(moves, byEquity, proviso) {
  const isEndgame = moves[0].value !== undefined;
  const usual = moves.find((move) => isSameMove(move, byEquity));
  const sentences = [proviso, ...(isEndgame ? solved : simulated)(moves, usual)];
  return [
    ...suppositions().map((text) => text && notice(text)),
    element("p", {}, sentences.filter(Boolean).join(" ")),
    ...(isEndgame ? sequel(moves[0]) : []),
  ];
}
