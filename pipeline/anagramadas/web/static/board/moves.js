/** The list of the best moves. Choosing one shows it on the board, with a button to play it. */

import {
  button,
  element,
  fill,
  icon,
  input,
  intro,
  onClick,
  paged,
  part,
  showError,
} from "../shared/dom.js";
import { lookUp, minFrequency } from "../shared/entry.js";
import { LatestRequest, post } from "../shared/server.js";
import { _ } from "../shared/settings.js";
import { takeTurn } from "./computer.js";
import { playOf } from "./draft.js";
import { addTurn, bagOf, isMyTurn, isRackWhole, ME, rulesOf, turnOf } from "./game.js";
import { conclusion, prospect, sequel } from "./outlook.js";
import {
  cgpOf,
  crossesOf,
  EMPTY_BOARD,
  lineNamed,
  placedBy,
  RACK_SIZE,
  tilesIn,
  withTiles,
} from "./position.js";
import { rackFault } from "./rack.js";
import { advice, briefly, listed, worthOfTheLeave } from "./reasons.js";
import { changed, game, redraw, squaresNow } from "./state.js";
import { offerThinking, thoughtMoves } from "./thinking.js";
import { boardWordButton, keepFocus, spelled, tileElement } from "./view.js";

/**
 * @typedef {object} Move A row of /api/moves
 * @property {string} square Or `exchange` or `pass`, which have no word
 * @property {string | null} word
 * @property {number} score
 * @property {string} tiles
 * @property {string} leave
 * @property {string} crosses
 * @property {number} [leave_value] Unless the moves are by points alone
 * @property {number} [win] After a simulation
 * @property {number} [spread]
 * @property {number} [value] In an endgame
 * @property {string} [line]
 * @property {boolean} [exact]
 */

/** Enough to leave a good list, though half may be exchanges */
const MOVES_ASKED = 250;
const MOVES_AT_A_TIME = 8;
const TYPING_PAUSE = 120;
const requests = new LatestRequest(part("moves"), () => (game().computer ? "moves" : "rack"));
/** @type {Move | undefined} */
let chosen;
/** @type {Move | undefined} */
let pointedAt;
/** The request whose answer is shown or awaited */
let shownKey = "";
/** @type {import("./game.js").Turn | undefined} */
let hintedTurn;
/** @type {Move[][] | null} The answer to that request */
let lists = null;
/** @type {Move[] | undefined} The look-ahead's moves that the list was drawn with */
let shownThought;

/**
 * @param {Move} move
 * @returns {import("./position.js").Placed}
 */
function tilesOf({ square, word, tiles }) {
  return word ? placedBy({ square, word, tiles }, squaresNow(), rulesOf(game())) : new Map();
}

/** Return the tiles of the move that is being looked at, if one is. */
export function previewed() {
  const move = pointedAt ?? chosen;
  return move && tilesOf(move);
}

/** @param {Move} move */
function play(move) {
  const { square, word, score, tiles, leave } = move;
  const placed = tilesOf(move);
  game().draft = null;
  if (game().computer) {
    const named = word && playOf(placed, lineNamed(square).down, squaresNow());
    takeTurn(named ? { play: named } : { exchange: tiles });
  } else {
    const board = cgpOf(withTiles(squaresNow(), placed));
    const thrown = word ? undefined : tilesIn(tiles).length;
    addTurn(game(), { board, rack: leave, move: { player: ME, word: word ?? "", score, thrown } });
  }
  keepFocus();
  changed();
  window.scrollTo(0, 0);
}

/** @param {Move} move */
function verbFor({ word, tiles }) {
  if (word) return _("Play");
  return tiles ? _("Exchange") : _("Pass");
}

/** @param {Move} move */
function whatIsKept({ word, leave, tiles }) {
  const rules = rulesOf(game());
  if (leave) return [_("You keep"), ...tilesIn(leave).map((tile) => tileElement(tile, rules))];
  if (!word || tilesIn(tiles).length < RACK_SIZE) return [_("You keep no tile.")];
  return [_("All seven tiles: +{bonus}.", { bonus: rules.bonus })];
}

/** @param {Move} move */
function details(move) {
  const crosses = crossesOf(move);
  const worth = worthOfTheLeave(move, bagOf(game()));
  return element(
    "div",
    { class: "move-details stack" },
    element(
      "div",
      { class: "row" },
      element("p", { class: "leave grow" }, ...whatIsKept(move)),
      button({ class: "button primary" }, () => play(move), verbFor(move)),
    ),
    worth && element("p", {}, worth),
    ...sequel(move),
    crosses.length > 0 &&
      element("p", { class: "row" }, _("Also makes"), ...crosses.map(boardWordButton)),
    move.word && lookUp(move.word),
  );
}

function closeChosen() {
  chosen = undefined;
  part("moves").querySelector(".move-details")?.remove();
  part("moves").querySelector("[aria-expanded=true]")?.setAttribute("aria-expanded", "false");
}

/** @param {Move} move */
function summaryOf(move) {
  const { square, word, score, tiles } = move;
  const kept = thoughtMoves() ? prospect(move) : briefly(move);
  const title = word ? spelled(word) : [verbFor(move), " ", listed(tiles)];
  return [
    element(
      "span",
      { class: "move-title" },
      element("span", { class: "move-word" }, ...title),
      kept && element("span", { class: "move-leave" }, kept),
    ),
    word &&
      element(
        "span",
        { class: "move-square" },
        square,
        icon(lineNamed(square).down ? "down" : "across"),
      ),
    element("span", { class: "move-score" }, String(score)),
  ];
}

/** @param {Move} move */
function item(move) {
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
  const summary = button({ class: "move", "aria-expanded": "false" }, toggle, ...summaryOf(move));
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
 * Keep only the best of the moves that differ just in which letter is the blank, of the openings
 * with one word, and of the exchanges.
 * @param {Move[]} moves
 */
function distinct(moves) {
  const isOpening = turnOf(game()).board === EMPTY_BOARD;
  const keys = moves.map(({ square, word }) => `${isOpening ? "" : square} ${word?.toUpperCase()}`);
  return moves.filter((_move, at) => keys.indexOf(keys[at]) === at);
}

const proviso = () => input("moves-common").checked && _("Only common words count here.");

/**
 * Return what goes above the list.
 * @param {Move[]} moves
 * @param {Move[]} [byScore] The move that scores most, if `moves` are by equity
 */
function remarksOn([best], byScore) {
  const thought = thoughtMoves();
  if (thought) return conclusion(thought, best, proviso());
  const sentences = byScore
    ? [proviso(), advice(best, byScore[0], bagOf(game()))]
    : [!input("moves-points").checked && _("These go by points until you type all your tiles.")];
  const text = sentences.filter(Boolean).join(" ");
  return [text && element("p", {}, text)];
}

/**
 * Say why there is nothing to list, if so.
 * @param {Move[]} moves
 */
function lackOf(moves) {
  const canOnlyPass = moves.every(({ square }) => square === "pass");
  if (canOnlyPass && input("moves-common").checked && !thoughtMoves())
    return _("These tiles make no common word here.");
  return moves.length ? null : _("These tiles make no word here. Pass, or exchange some.");
}

function drawList() {
  shownThought = thoughtMoves();
  closeChosen();
  pointedAt = undefined;
  const [moves, byScore] = lists ?? [];
  const lack = moves && lackOf(moves);
  if (!moves || lack) {
    fill(part("moves-advice"));
    fill(part("moves"), lack && intro(lack));
    return;
  }
  const every = distinct([...(shownThought ?? []), ...moves]);
  fill(part("moves-advice"), ...remarksOn(moves, byScore));
  fill(part("moves"), paged(element("ol", { class: "moves" }), every, item, MOVES_AT_A_TIME));
}

/**
 * @param {{ rank: string }} request
 * @param {AbortSignal} signal
 */
async function askForMoves(request, signal) {
  const highest = { ...request, rank: "score", top: 1 };
  const requested = request.rank === "score" ? [request] : [request, highest];
  const answers = await Promise.all(requested.map((each) => post("moves", each, signal)));
  return answers.map((answer) => answer.rows);
}

/** Against the computer, the moves are a hint, which must be asked for at each turn. */
function isShown() {
  if (hintedTurn !== turnOf(game())) hintedTurn = undefined;
  return !game().computer || hintedTurn !== undefined;
}

export function showMoves() {
  const { board } = turnOf(game());
  const rack = isShown() ? turnOf(game()).rack : "";
  part("moves-card").hidden = !isShown();
  part("match-hint").setAttribute("aria-expanded", String(isShown()));
  const isByPoints = input("moves-points").checked;
  const request = {
    position: `${board} ${rack}`,
    tiles: game().tiles,
    top: MOVES_ASKED,
    // What a move keeps is not known while tiles are missing.
    rank: isByPoints || !isRackWhole(game()) ? "score" : "equity",
    min_frequency: minFrequency("moves-common"),
  };
  const fault = rackFault(rack, rulesOf(game()));
  offerThinking(rack && !fault && request.rank === "equity" ? request : null, () => lists?.[0][0]);
  const key = JSON.stringify([request, isByPoints]);
  if (key === shownKey) {
    if (lists && shownThought !== thoughtMoves()) drawList();
    return;
  }
  shownKey = key;
  lists = null;
  closeChosen();
  pointedAt = undefined;

  if (!rack || fault) {
    requests.clear();
    showError("rack", fault);
    fill(part("moves-advice"));
    fill(part("moves"), intro(_("They appear once you type your tiles.")));
    part("moves").inert = false;
    return;
  }
  // The old list stays in view until the new one comes, but its moves may no longer be legal.
  part("moves").inert = true;
  requests.ask(
    (signal) => askForMoves(request, signal),
    (answer) => {
      lists = answer;
      drawList();
      part("moves").inert = false;
      if (hintedTurn) part("moves").querySelector("li")?.scrollIntoView({ block: "nearest" });
    },
    TYPING_PAUSE,
  );
}

for (const id of ["moves-common", "moves-points"]) input(id).addEventListener("change", redraw);
onClick("match-hint", () => {
  hintedTurn = !hintedTurn && isMyTurn(game()) ? turnOf(game()) : undefined;
  redraw();
});
// Making a word on the board takes the place of looking at a move.
for (const [id, name] of [
  ["board-input", "focus"],
  ["board-input", "input"],
  ["board", "click"],
  ["match-tiles", "click"],
]) {
  part(id).addEventListener(name, () => {
    closeChosen();
    pointedAt = undefined;
    redraw();
  });
}
