/** Typing on the board: the cursor, its keys and buttons, and the offer to score what was typed. */

import {
  button,
  element,
  fill,
  icon,
  input,
  notice,
  onClick,
  part,
  showError,
} from "../shared/dom.js";
import { post, Questions, Refusal } from "../shared/server.js";
import { _, ngettext } from "../shared/settings.js";
import { layOut, piecesOf, playOf, withBlankToggled } from "./draft.js";
import { addTurn, ME, RIVAL, rulesOf, turnOf } from "./game.js";
import {
  BLANK,
  CENTRE,
  cgpOf,
  columnOf,
  isBlank,
  nameOf,
  rowOf,
  squaresAlong,
  squaresOf,
  withTiles,
  wordThrough,
} from "./position.js";
import { changed, game } from "./state.js";
import { boardWordButton, onSquareTapped } from "./view.js";

/** @typedef {import("./moves.js").Move & { next: string }} Played */
/** @typedef {import("../shared/server.js").Answer<Played> | Refusal} Judgement */

const TYPING_PAUSE = 120;
/** @type {Record<string, [down: boolean, way: 1 | -1]>} */
const ARROWS = {
  ArrowRight: [false, 1],
  ArrowLeft: [false, -1],
  ArrowDown: [true, 1],
  ArrowUp: [true, -1],
};
const field = input("board-input");
const questions = new Questions(part("draft"), () => "board-input");
let lastLine = { start: CENTRE, down: false };
/** What the panel was last drawn for */
let shownKey = "";

const squaresNow = () => squaresOf(turnOf(game()).board);

/** Return the draft's tiles and its cursor. With no draft, there are none. */
export function laidOut() {
  const draft = game().draft ?? { ...lastLine, text: "" };
  return layOut(draft, squaresNow(), rulesOf(game()));
}

/** @param {import("./game.js").Draft | null} draft */
function setDraft(draft) {
  game().draft = draft;
  if (draft) lastLine = { start: draft.start, down: draft.down };
  changed();
}

/** @param {import("./position.js").Placed} placed */
function edit(placed) {
  if (placed.size) addTurn(game(), { board: cgpOf(withTiles(squaresNow(), placed)) });
}

/**
 * Leave the draft's tiles on the board, for no points, and move the cursor or put it away.
 * A draft that has a fault stays as it is, so that nothing typed is lost.
 * @param {import("./position.js").Line} [line]
 */
export function settle(line) {
  const { placed, fault } = laidOut();
  if (fault || (!game().draft && !line)) return;
  edit(placed);
  setDraft(line ? { ...line, text: "" } : null);
}

function turnRound() {
  const { draft } = game();
  if (draft) setDraft({ ...draft, down: !draft.down });
}

/** @param {number} square */
function tap(square) {
  const { draft } = game();
  const { placed, typed } = laidOut();
  if (draft && placed.has(square)) {
    setDraft({ ...draft, text: withBlankToggled(draft, typed.indexOf(square), rulesOf(game())) });
  } else if (draft?.start === square && !draft.text) {
    turnRound();
  } else {
    settle({ start: square, down: lastLine.down });
  }
  field.focus({ preventScroll: true });
}

/** Make a blank of the last tile typed, or of the one under the cursor, or else of the next one. */
function toggleBlank() {
  const { draft } = game();
  if (!draft) return;
  const count = piecesOf(draft.text, rulesOf(game())).length;
  const tile = squaresNow()[draft.start];
  if (count) {
    setDraft({ ...draft, text: withBlankToggled(draft, count - 1, rulesOf(game())) });
  } else if (tile) {
    edit(new Map([[draft.start, isBlank(tile) ? tile.toUpperCase() : tile.toLowerCase()]]));
    changed();
  } else {
    setDraft({ ...draft, text: draft.text ? "" : BLANK });
  }
}

/** Erase the last tile typed, or the one under the cursor, or else the one before it. */
function erase() {
  const { draft } = game();
  if (!draft) return;
  if (draft.text) {
    setDraft({ ...draft, text: piecesOf(draft.text, rulesOf(game())).slice(0, -1).join("") });
    return;
  }
  const squares = squaresNow();
  const [here, before = here] = squaresAlong(draft, -1);
  const start = squares[here] ? here : before;
  if (squares[start]) edit(new Map([[start, ""]]));
  setDraft({ ...draft, start });
}

/** Hand the focus on from a button that is about to go, without calling up a phone's keyboard. */
export function keepFocus() {
  part("table").focus({ preventScroll: true });
}

/**
 * Return the notices about a move itself, and not those that the board already has.
 * @param {{ notices: string[] }} answer
 */
function newNotices({ notices }) {
  const shown = [...part("board-notices").children].map((each) => each.textContent);
  return notices.filter((text) => !shown.includes(text));
}

/**
 * @param {number} player
 * @param {Judgement} judgement
 */
function playButton(player, judgement) {
  const label = player === ME ? _("I play it") : _("The rival plays it");
  const style = { class: "button primary", "data-key": `play ${player}` };
  if (judgement instanceof Refusal) return button({ ...style, disabled: true }, () => {}, label);
  const { word, score, next, leave } = judgement.rows[0];
  const play = () => {
    const rack = player === ME ? leave : turnOf(game()).rack;
    addTurn(game(), { board: next, rack, move: { player, word, score } });
    keepFocus();
    setDraft(null);
  };
  const isInDoubt = newNotices(judgement).length > 0;
  return button(style, play, label, element("b", {}, isInDoubt && icon("warning"), `+${score}`));
}

function placeButton() {
  const place = () => {
    keepFocus();
    settle();
  };
  return button({ "data-key": "place" }, place, _("Just place it"));
}

/** @param {string} text */
const remark = (text) => element("p", { class: "quiet" }, text);

/**
 * @param {Judgement} mine
 * @param {Judgement} anyones With no rack to limit it
 */
function offer(mine, anyones) {
  if (anyones instanceof Refusal) return [remark(anyones.message), placeButton()];
  const { word, score, crosses } = anyones.rows[0];
  const made = [word, ...crosses.split(" ").filter(Boolean)];
  const points = ngettext("{count} point", "{count} points", score);
  const actions = [playButton(RIVAL, anyones), playButton(ME, mine), placeButton()];
  return [
    element("div", { class: "draft-actions" }, ...actions),
    element("p", { class: "row" }, ...made.map(boardWordButton), element("b", {}, points)),
    mine instanceof Refusal && remark(mine.message),
    ...newNotices(anyones).map(notice),
  ];
}

/** @param {string} play */
function judge(play) {
  const { board, rack } = turnOf(game());
  const { tiles } = game();
  /**
   * @param {string} position
   * @param {AbortSignal} signal
   * @returns {Promise<Judgement>}
   */
  const judged = (position, signal) =>
    post("moves", { position, tiles, play, any_word: true }, signal).catch((error) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
  // Until the answer comes, the buttons would play the word as it was a letter ago.
  for (const stale of part("draft").querySelectorAll("button.primary"))
    stale.setAttribute("disabled", "");
  questions.ask(
    (signal) => Promise.all([judged(`${board} ${rack}`, signal), judged(board, signal)]),
    (both) => {
      const isAwaited = document.activeElement === part("draft");
      fill(part("draft"), ...(both ? offer(...both) : [placeButton()]));
      if (isAwaited) focusOffer();
    },
    TYPING_PAUSE,
  );
}

/** Move to the first way to finish the word, or wait there for the server's answer. */
function focusOffer() {
  const panel = part("draft");
  const first = panel.querySelector(".button:enabled");
  const isReady = first instanceof HTMLElement && !panel.hasAttribute("aria-busy");
  (isReady ? first : panel).focus();
}

/** @param {number} square */
function wordsAt(square) {
  const squares = squaresNow();
  const words = [false, true].map((down) => wordThrough(squares, { start: square, down }));
  const texts = words
    .filter((word) => word.length > 1)
    .map((word) => word.map((each) => squares[each]).join(""));
  if (!texts.length) return remark(_("Type the whole word. Tap the square again to turn."));
  return element("p", { class: "row" }, ...texts.map(boardWordButton));
}

/** @param {import("./game.js").Draft} draft */
function showPanel(draft) {
  const { placed, fault } = laidOut();
  const play = placed.size > 0 && !fault && playOf(placed, draft.down, squaresNow());
  if (play) {
    showError("board-input", null);
    judge(play);
    return;
  }
  questions.cancel();
  showError("board-input", fault);
  if (fault) fill(part("draft"));
  else if (!placed.size) fill(part("draft"), wordsAt(draft.start));
  else
    fill(
      part("draft"),
      remark(_("This changes tiles or leaves a gap, so it is no move.")),
      placeButton(),
    );
}

export function showEditor() {
  const { draft, tiles } = game();
  const key = JSON.stringify([draft, tiles, turnOf(game())]);
  if (key === shownKey) return;
  shownKey = key;
  part("editor").hidden = !draft;
  part("table").classList.toggle("editing", Boolean(draft));
  // Setting the same text again would break off what a phone's keyboard is composing.
  if (field.value !== (draft?.text ?? "")) field.value = draft?.text ?? "";
  if (!draft) {
    questions.clear();
    fill(part("draft"));
    return;
  }
  const direction = draft.down ? _("Down") : _("Across");
  fill(part("editor-direction"), icon(draft.down ? "down" : "across"), direction);
  // The field follows the cursor, so that a phone keeps that square above its keyboard.
  const cursor = laidOut().cursor ?? draft.start;
  field.style.setProperty("--row", String(rowOf(cursor)));
  field.style.setProperty("--column", String(columnOf(cursor)));
  const square = nameOf({ start: cursor, down: draft.down });
  fill(part("cursor-place"), [square, direction, squaresNow()[cursor]].filter(Boolean).join(", "));
  showPanel(draft);
}

/** @param {string} key */
function moveCursor(key) {
  const [down, way] = ARROWS[key];
  const { cursor, typed } = laidOut();
  const [here, next = here] = squaresAlong({ start: cursor ?? typed.at(-1) ?? CENTRE, down }, way);
  settle({ start: next, down: lastLine.down });
}

field.addEventListener("focus", () => {
  if (!game().draft) settle(lastLine);
});
field.addEventListener("input", () => {
  const draft = game().draft ?? { ...lastLine, text: "" };
  if (field.value === " ") setDraft({ ...draft, down: !draft.down, text: "" });
  else setDraft({ ...draft, text: field.value });
});
field.addEventListener("keydown", (event) => {
  const { key } = event;
  if (Object.hasOwn(ARROWS, key)) moveCursor(key);
  else if (key === "Delete" || (key === "Backspace" && !field.value)) erase();
  else if (key === "Escape") setDraft({ ...lastLine, text: "" });
  else if (key === "Enter") focusOffer();
  else return;
  event.preventDefault();
});
// These leave the focus in the field, so that a phone's keyboard stays up.
for (const id of ["board", "editor-tools"]) {
  part(id).addEventListener("mousedown", (event) => event.preventDefault());
}
onSquareTapped(tap);
onClick("editor-direction", turnRound);
onClick("editor-blank", toggleBlank);
onClick("editor-erase", erase);
onClick("editor-close", () => {
  keepFocus();
  setDraft(null);
});
