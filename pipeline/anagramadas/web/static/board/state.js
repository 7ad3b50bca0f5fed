/** The game that is open, which every part of the board's screen reads and may change. */

import { Shelf } from "../shared/shelf.js";
import { GAMES } from "./game.js";

const listeners = new EventTarget();
/** Show the game afresh. */
export const redraw = () => listeners.dispatchEvent(new Event("change"));

export const shelf = new Shelf(GAMES, redraw);
export const game = () => shelf.current;

/** Store the game, and show it afresh. */
export function changed() {
  shelf.save();
  redraw();
}

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.addEventListener("change", listener);
}
