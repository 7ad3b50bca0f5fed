/** Typing on the board: the cursor, and its keys and buttons. */

import { fill, icon, input, onClick, part } from "../shared/dom.js";
import { _ } from "../shared/settings.js";
import { piecesOf, withBlankToggled } from "./draft.js";
import { rulesOf, turnOf } from "./game.js";
import { clearOffer, focusOffer, showOffer } from "./offer.js";
import { BLANK, CENTRE, columnOf, isBlank, nameOf, rowOf, squaresAlong } from "./position.js";
import { changed, commitDraft, editBoard, game, laidOut, squaresNow } from "./state.js";
import { keepFocus, onSquareTapped } from "./view.js";

/** @type {Record<string, [down: boolean, way: 1 | -1]>} */
const ARROWS = {
  ArrowRight: [false, 1],
  ArrowLeft: [false, -1],
  ArrowDown: [true, 1],
  ArrowUp: [true, -1],
};
const field = input("board-input");
/** Where the cursor comes back when the field is next given the focus */
let lastLine = { start: CENTRE, down: false };
/** What the panel was last drawn for */
let shownKey = "";

/** Return the draft, or an empty one where the last was. */
export const currentDraft = () => game().draft ?? { ...lastLine, text: "" };

/** @param {import("./game.js").Draft | null} draft */
export function setDraft(draft) {
  game().draft = draft;
  if (draft) lastLine = { start: draft.start, down: draft.down };
  changed();
}

/**
 * Leave what was typed on the board, and move the cursor. A draft that has a fault stays.
 * Against the computer nothing can be left there, so the word moves too.
 * @param {import("./position.js").Line} line
 */
export function moveTo(line) {
  if (game().computer) setDraft({ ...line, text: currentDraft().text });
  else if (commitDraft()) setDraft({ ...line, text: "" });
}

function turnRound() {
  const { draft } = game();
  if (draft) setDraft({ ...draft, down: !draft.down });
}

/** @param {number} square */
function tap(square) {
  if (game().computer) return; // hand.js takes those taps.
  const { draft } = game();
  const { placed, typed } = laidOut();
  if (draft && placed.has(square)) {
    setDraft({ ...draft, text: withBlankToggled(draft, typed.indexOf(square), rulesOf(game())) });
  } else if (draft?.start === square && !draft.text) {
    turnRound();
  } else {
    moveTo({ start: square, down: false });
  }
  field.focus({ preventScroll: true });
}

/** Make a blank of the last tile typed, or of the one under the cursor, or else of the next one. */
function toggleBlank() {
  const { draft } = game();
  if (!draft) return;
  const count = piecesOf(draft.text.trimEnd(), rulesOf(game())).length;
  const tile = squaresNow()[draft.start];
  if (count) {
    setDraft({ ...draft, text: withBlankToggled(draft, count - 1, rulesOf(game())) });
  } else if (tile) {
    editBoard(new Map([[draft.start, isBlank(tile) ? tile.toUpperCase() : tile.toLowerCase()]]));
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
  if (squares[start]) editBoard(new Map([[start, ""]]));
  setDraft({ ...draft, start });
}

/** Say which tile the button would make a blank of. */
function showBlankButton() {
  const { draft } = game();
  const last = draft && piecesOf(draft.text.trimEnd(), rulesOf(game())).at(-1);
  const tile = last ? last.replace(BLANK, "") : draft && squaresNow()[draft.start].toUpperCase();
  fill(part("editor-blank"), tile ? _("{tile} is a blank", { tile }) : _("Blank"));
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
    clearOffer();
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
  showBlankButton();
  showOffer(draft);
}

/** @param {string} key */
function moveCursor(key) {
  const [down, way] = ARROWS[key];
  const { cursor, typed } = laidOut();
  const start = game().computer ? currentDraft().start : (cursor ?? typed.at(-1) ?? CENTRE);
  const [here, next = here] = squaresAlong({ start, down }, way);
  moveTo({ start: next, down: Boolean(game().draft?.down) });
}

field.addEventListener("focus", () => {
  if (!game().draft) moveTo(lastLine);
});
field.addEventListener("input", () => {
  const draft = currentDraft();
  if (field.value === " ") setDraft({ ...draft, down: !draft.down, text: "" });
  else setDraft({ ...draft, text: field.value });
});
field.addEventListener("keydown", (event) => {
  const { key } = event;
  if (Object.hasOwn(ARROWS, key)) moveCursor(key);
  else if (key === "Delete" || (key === "Backspace" && !field.value)) erase();
  else if (key === "Escape") setDraft({ ...(game().draft ?? lastLine), text: "" });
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
