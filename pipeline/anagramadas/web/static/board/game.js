/** A game as it is stored: its turns, which of them is shown, and the word that is being typed. */

import { _, settings } from "../shared/settings.js";
import { EMPTY_BOARD, RACK_SIZE, SIDE, squaresOf, tilesIn } from "./position.js";

/**
 * @typedef {object} Turn The game after a move or an edit
 * @property {string} board In CGP
 * @property {string} rack
 * @property {number[]} scores Mine, and the rival's
 * @property {Made} [move]
 * @property {Match} [match] Only against the computer
 */

/**
 * @typedef {object} Made A move that was made
 * @property {number} player It indexes `scores`.
 * @property {string} word Empty for an exchange or a pass
 * @property {number} score
 * @property {number} [thrown] How many tiles were exchanged
 */

/**
 * @typedef {object} Match The rest of a game's state, as /api/games/turn gives it
 * @property {string} rack The computer's
 * @property {number} mover
 * @property {number} scoreless
 * @property {number} passes
 * @property {string | null} ending
 * @property {number | null} winner
 */

/** @typedef {import("./position.js").Line & { text: string }} Draft */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} tiles A key of `settings.games`
 * @property {Turn[]} turns
 * @property {number} at Those after it have been undone.
 * @property {Draft | null} draft
 * @property {{ level: string, seed: number }} [computer] If the rival is the computer
 */

export const ME = 0;
export const RIVAL = 1;
/** @type {Record<string, string>} */
export const LEVELS = {
  easy: _("Easy"),
  medium: _("Medium"),
  hard: _("Hard"),
  expert: _("Expert"),
};
const MAX_TURNS = 300;

/**
 * @param {string} name
 * @param {string} tiles
 * @param {Turn} turn
 * @returns {Game}
 */
export function gameFrom(name, tiles, { board, rack, scores }) {
  return { name, tiles, turns: [{ board, rack, scores }], at: 0, draft: null };
}

/** @param {Turn} turn */
function isValidTurn({ board, rack, scores, move }) {
  const isWhole = squaresOf(board).length === SIDE * SIDE && typeof rack === "string";
  const hasScores = scores.length === 2 && scores.every(Number.isFinite);
  const isMove = !move || (typeof move.word === "string" && Number.isFinite(move.score));
  return isWhole && hasScores && isMove;
}

/**
 * @param {{ level: string, seed: number }} computer
 * @param {Turn[]} turns
 */
function isValidMatch({ level, seed }, turns) {
  const haveRacks = turns.every(({ match }) => typeof match?.rack === "string");
  return Object.hasOwn(LEVELS, level) && Number.isInteger(seed) && haveRacks;
}

/** @param {Draft} draft */
function isValidDraft({ start, text }) {
  return Number.isInteger(start) && start >= 0 && start < SIDE * SIDE && typeof text === "string";
}

/** @type {import("../shared/store.js").Kind<Game>} */
export const GAMES = {
  name: "games",
  fresh(others) {
    let number = 1;
    while (others.some((game) => game.name === _("Game {number}", { number }))) number += 1;
    const tiles = others[0]?.tiles ?? settings.offeredGames[0];
    const start = { board: EMPTY_BOARD, rack: "", scores: [0, 0] };
    return gameFrom(_("Game {number}", { number }), tiles, start);
  },
  isValid: (/** @type {Game} */ { name, tiles, turns, at, draft, computer }) =>
    typeof name === "string" &&
    Object.hasOwn(settings.games, tiles) &&
    turns.every(isValidTurn) &&
    Number.isInteger(at) &&
    at in turns &&
    (!computer || isValidMatch(computer, turns)) &&
    (!draft || isValidDraft(draft)),
};

/** @param {Game} game */
export const turnOf = (game) => game.turns[game.at];
/** @param {Game} game */
export const rulesOf = (game) => settings.games[game.tiles];
/** @param {Game} game */
export const isOver = (game) => Boolean(turnOf(game).match?.ending);
/** @param {Game} game */
export const facesOf = (game) =>
  Object.keys(rulesOf(game).points).sort((a, b) => a.localeCompare(b, "es"));

/**
 * Tell whether I may move. Only the computer makes me wait.
 * @param {Game} game
 * @param {number} at
 */
export function isMyTurn({ turns, at: shown }, at = shown) {
  const { match } = turns[at];
  return !match || (match.mover === ME && !match.ending);
}

/** @param {Game} game */
const tilesOffTheBoard = (game) =>
  rulesOf(game).tileCount - squaresOf(turnOf(game).board).filter(Boolean).length;

/**
 * Count the bag's tiles. While it has any, both racks are full, even if mine is not typed in yet.
 * @param {Game} game
 */
export const bagOf = (game) => Math.max(tilesOffTheBoard(game) - 2 * RACK_SIZE, 0);

/**
 * Tell whether all my tiles are typed in: seven, or so many that the rest are the rival's.
 * @param {Game} game
 */
export function isRackWhole(game) {
  const count = tilesIn(turnOf(game).rack).length;
  return count >= Math.min(RACK_SIZE, tilesOffTheBoard(game) - RACK_SIZE);
}

/**
 * Go on from the turn that is shown. Any that were undone are dropped.
 * @param {Game} game
 * @param {Partial<Turn>} changes
 */
export function addTurn(game, changes) {
  const { board, rack, scores } = turnOf(game);
  const next = { board, rack, scores: [...scores], ...changes };
  if (next.move && !changes.scores) next.scores[next.move.player] += next.move.score;
  game.turns = [...game.turns.slice(0, game.at + 1), next].slice(-MAX_TURNS);
  game.at = game.turns.length - 1;
}

/** The position of examples/board.txt */
export function exampleGame() {
  const board = "15/15/15/9PERa2/9L5/7S1A5/7U1T5/5JUEGO5/7Ñ7/3MIEDO7/15/15/15/15/15";
  return gameFrom(_("Example"), settings.offeredGames[0], {
    board,
    rack: "ACINOS?",
    scores: [41, 37],
  });
}
