/** The game that is open, which every part of the board's screen reads and may change. */

import { Store } from "../shared/store.js";
import { layOut } from "./draft.js";
import { addTurn, GAMES, rulesOf, turnOf } from "./game.js";
import { CENTRE, cgpOf, squaresOf, withTiles } from "./position.js";

const listeners = new EventTarget();
/** Show the game afresh. */
export const redraw = () => listeners.dispatchEvent(new Event("change"));

export const store = new Store(GAMES, redraw);
export const game = () => store.current;

/** Store the game, and show it afresh. */
export function changed() {
  store.save();
  redraw();
}

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.addEventListener("change", listener);
}

export const squaresNow = () => squaresOf(turnOf(game()).board);

/** Return the draft's tiles and its cursor. With no draft, there are no tiles. */
export function laidOut() {
  const draft = game().draft ?? { start: CENTRE, down: false, text: "" };
  return layOut(draft, squaresNow(), rulesOf(game()));
}

/**
 * Change some squares, for no points. Against the computer, that is not allowed.
 * @param {import("./position.js").Placed} placed
 */
export function editBoard(placed) {
  if (placed.size && !game().computer)
    addTurn(game(), { board: cgpOf(withTiles(squaresNow(), placed)) });
}

/** Leave the draft's tiles on the board, for no points. If they can't be, it stays: give false. */
export function commitDraft() {
  const { placed, fault } = laidOut();
  if (fault || game().computer) return false;
  editBoard(placed);
  game().draft = null;
  return true;
}
