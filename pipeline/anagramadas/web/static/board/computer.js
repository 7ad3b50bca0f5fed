/** A game against the computer: starting it, and asking the server to make each turn. */

import { byId, fill, onClick, part, select } from "../shared/dom.js";
import { LatestRequest, post } from "../shared/server.js";
import { _, gameOption, settings } from "../shared/settings.js";
import { addTurn, isMyTurn, isOver, ME, RIVAL, turnOf } from "./game.js";
import { tilesIn } from "./position.js";
import { changed, game, store } from "./state.js";
import { keepFocus } from "./view.js";

/** @typedef {{ play: string } | { exchange: string } | { level: string }} Action */

/** Long enough to see one's own move on the board */
const THINKING_PAUSE = 600;
const dialog = byId("challenge", HTMLDialogElement);
const starting = new LatestRequest(part("challenge-start"), () => "challenge");
const turns = new LatestRequest(part("match-status"), () => "match");
/** The game and the turn that the last request was made from */
let askedFrom = "";

/** My own request is dropped if I go on to another word, so that a late retry can't replace it. */
function turnKey() {
  const myWord = isMyTurn(game()) && game().draft;
  return JSON.stringify([store.currentId, game().at, turnOf(game()).match, myWord]);
}

/**
 * @param {any} row Of /api/games/start or /api/games/turn
 * @returns {import("./game.js").Turn}
 */
function turnFrom({ board, racks, scores, mover, scoreless, passes, ending, winner }) {
  const match = { rack: racks[RIVAL], mover, scoreless, passes, ending, winner };
  return { board, rack: racks[ME], scores, match };
}

/**
 * @param {Action} action
 * @param {number} delay
 */
export function takeTurn(action, delay = 0) {
  const { tiles, computer, at } = game();
  const { board, rack, scores, match } = turnOf(game());
  if (!computer || !match) return;
  const { mover, scoreless, passes } = match;
  // With a seed for each turn, taking a move back and making it again draws the same tiles.
  const seed = computer.seed + at + 1;
  const state = { board, racks: [rack, match.rack], scores, mover, scoreless, passes };
  askedFrom = turnKey();
  turns.ask(
    (signal) => post("games/turn", { tiles, seed, ...state, ...action }, signal),
    (answer) => {
      if (!answer) return;
      const [row] = answer.rows;
      const thrown = row.word ? undefined : tilesIn(row.tiles).length;
      const move = { player: mover, word: row.word ?? "", score: row.score, thrown };
      const next = turnFrom(row);
      // The rack stays in the order that its player gave it.
      addTurn(game(), { ...next, rack: mover === ME ? next.rack : turnOf(game()).rack, move });
      if (mover === ME) game().draft = null;
      changed();
    },
    delay,
  );
}

/** Drop a request for a turn that is no longer shown, and let the computer move if it is its turn. */
export function followTheGame() {
  if (askedFrom === turnKey()) return;
  askedFrom = "";
  turns.clear();
  const { computer } = game();
  if (computer && !isMyTurn(game()) && !isOver(game())) {
    takeTurn({ level: computer.level }, THINKING_PAUSE);
  }
}

export function showChallenge() {
  const { tiles, computer } = game();
  fill(select("challenge-tiles"), ...settings.offeredGames.map(gameOption));
  if (settings.offeredGames.includes(tiles)) select("challenge-tiles").value = tiles;
  if (computer) byId("challenge-form", HTMLFormElement).level.value = computer.level;
  dialog.showModal();
}

function start() {
  const tiles = select("challenge-tiles").value;
  const level = byId("challenge-form", HTMLFormElement).level.value;
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  starting.ask(
    (signal) => post("games/start", { tiles, level, seed, mover: seed % 2 }, signal),
    (answer) => {
      if (!answer) return;
      const name = _("Computer");
      const turns = [turnFrom(answer.rows[0])];
      dialog.close();
      store.open(store.add({ name, tiles, turns, at: 0, draft: null, computer: { level, seed } }));
      keepFocus();
      window.scrollTo(0, 0);
    },
  );
}

onClick("game-challenge", showChallenge);
onClick("challenge-start", start);
dialog.addEventListener("close", () => starting.clear());
