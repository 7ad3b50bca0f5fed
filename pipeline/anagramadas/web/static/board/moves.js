/** The list of the best moves. Choosing one shows it on the board, with a button to play it. */

import {
  button,
  element,
  fill,
  icon,
  input,
  intro,
  paged,
  part,
  showError,
} from "../shared/dom.js";
import { lookUp, minFrequency } from "../shared/entry.js";
import { LatestRequest, post } from "../shared/server.js";
import { _ } from "../shared/settings.js";
import { addTurn, ME, rulesOf, turnOf } from "./game.js";
import {
  cgpOf,
  crossesOf,
  lineNamed,
  placedBy,
  RACK_SIZE,
  tilesIn,
  withTiles,
} from "./position.js";
import { rackFault } from "./rack.js";
import { changed, game, redraw, squaresNow } from "./state.js";
import { boardWordButton, keepFocus, spelled, tileElement } from "./view.js";

/**
 * @typedef {object} Move A row of /api/moves
 * @property {string} square
 * @property {string} word
 * @property {number} score
 * @property {string} tiles
 * @property {string} leave
 * @property {string} crosses
 */

const MOVES_ASKED = 120;
const MOVES_AT_A_TIME = 8;
const TYPING_PAUSE = 120;
const requests = new LatestRequest(part("moves"), () => "rack");
/** @type {Move | undefined} */
let chosen;
/** @type {Move | undefined} */
let pointedAt;
/** The request whose answer is shown or awaited */
let shownKey = "";

/** @param {Move} move */
const tilesOf = (move) => placedBy(move, squaresNow(), rulesOf(game()));

/** Return the tiles of the move that is being looked at, if one is. */
export function previewed() {
  const move = pointedAt ?? chosen;
  return move && tilesOf(move);
}

/** @param {Move} move */
function play(move) {
  const board = cgpOf(withTiles(squaresNow(), tilesOf(move)));
  const { word, score, leave } = move;
  addTurn(game(), { board, rack: leave, move: { player: ME, word, score } });
  game().draft = null;
  keepFocus();
  changed();
  window.scrollTo(0, 0);
}

/** @param {Move} move */
function whatIsKept({ leave, tiles }) {
  const rules = rulesOf(game());
  if (leave) return [_("You keep"), ...tilesIn(leave).map((tile) => tileElement(tile, rules))];
  if (tilesIn(tiles).length < RACK_SIZE) return [_("You keep no tile.")];
  return [_("All seven tiles: +{bonus}.", { bonus: rules.bonus })];
}

/** @param {Move} move */
function details(move) {
  const crosses = crossesOf(move);
  return element(
    "div",
    { class: "move-details stack" },
    element(
      "div",
      { class: "row" },
      element("p", { class: "leave grow" }, ...whatIsKept(move)),
      button({ class: "button primary" }, () => play(move), _("Play")),
    ),
    crosses.length > 0 &&
      element("p", { class: "row" }, _("Also makes"), ...crosses.map(boardWordButton)),
    lookUp(move.word),
  );
}

function closeChosen() {
  chosen = undefined;
  part("moves").querySelector(".move-details")?.remove();
  part("moves").querySelector("[aria-expanded=true]")?.setAttribute("aria-expanded", "false");
}

/** @param {Move} move */
function item(move) {
  const { down } = lineNamed(move.square);
  const toggle = () => {
    const wasChosen = chosen === move;
    closeChosen();
    if (!wasChosen) {
      chosen = move;
      summary.setAttribute("aria-expanded", "true");
      summary.after(details(move));
      summary.parentElement?.scrollIntoView({ block: "nearest" });
    }
    // A word that was being tried out stays, and is in view again once no move is chosen.
    if (!game().draft?.text) game().draft = null;
    changed();
  };
  const summary = button(
    { class: "move", "aria-expanded": "false" },
    toggle,
    element("span", { class: "move-word" }, ...spelled(move.word)),
    element("span", { class: "move-square" }, move.square, icon(down ? "down" : "across")),
    element("span", { class: "move-score" }, String(move.score)),
  );
  /** @param {Move | undefined} target */
  const pointAt = (target) => (/** @type {PointerEvent} */ event) => {
    if (event.pointerType !== "mouse" || pointedAt === target) return;
    pointedAt = target;
    redraw();
  };
  summary.addEventListener("pointermove", pointAt(move));
  summary.addEventListener("pointerleave", pointAt(undefined));
  return element("li", {}, summary);
}

/**
 * Of the moves that differ only in which letter is the blank, keep the best.
 * @param {Move[]} moves
 */
function distinct(moves) {
  const keys = moves.map(({ square, word }) => `${square} ${word.toUpperCase()}`);
  return moves.filter((_move, at) => keys.indexOf(keys[at]) === at);
}

/** @param {Move[]} moves */
function listOf(moves) {
  const list = element("ol", { class: "moves" });
  if (moves.length) return paged(list, distinct(moves), item, MOVES_AT_A_TIME);
  if (input("moves-common").checked) return intro(_("These tiles make no common word here."));
  return intro(_("These tiles make no word here. Pass, or exchange some."));
}

export function showMoves() {
  const { board, rack } = turnOf(game());

  const request = {
    position: `${board} ${rack}`,
    tiles: game().tiles,
    top: MOVES_ASKED,
    min_frequency: minFrequency("moves-common"),
  };
  if (JSON.stringify(request) === shownKey) return;
  shownKey = JSON.stringify(request);
  closeChosen();
  pointedAt = undefined;

  const fault = rackFault(rack, rulesOf(game()));
  if (!rack || fault) {
    requests.clear();
    showError("rack", fault);
    fill(part("moves"), intro(_("They appear once you type your tiles.")));
    part("moves").inert = false;
    return;
  }
  // The old list stays in view until the new one comes, but its moves may no longer be legal.
  part("moves").inert = true;
  requests.ask(
    (signal) => post("moves", request, signal),
    (answer) => {
      fill(part("moves"), answer && listOf(answer.rows));
      part("moves").inert = false;
    },
    TYPING_PAUSE,
  );
}

input("moves-common").addEventListener("change", redraw);
// Typing on the board takes the place of looking at a move.
for (const name of ["focus", "input"]) {
  input("board-input").addEventListener(name, () => {
    closeChosen();
    pointedAt = undefined;
    redraw();
  });
}
