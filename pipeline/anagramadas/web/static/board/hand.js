/** My tiles in a game against the computer: tapping them onto the board, and giving them back. */

import { button, byId, element, fill, onClick, part, showError } from "../shared/dom.js";
import { _ } from "../shared/settings.js";
import { takeTurn } from "./computer.js";
import { layOut, piecesOf, TAPPED } from "./draft.js";
import { currentDraft, moveTo, setDraft } from "./editor.js";
import { bagOf, facesOf, isMyTurn, isOver, rulesOf, turnOf } from "./game.js";
import { BLANK, isBlank, RACK_SIZE, tilesIn, written } from "./position.js";
import { changed, game, laidOut, squaresNow } from "./state.js";
import { onSquareTapped, tileElement } from "./view.js";

const exchangeDialog = byId("exchange", HTMLDialogElement);
const blankDialog = byId("blank", HTMLDialogElement);

const myTiles = () => tilesIn(turnOf(game()).rack);

/**
 * @param {string} tile
 * @param {import("../shared/dom.js").Attributes} attributes
 * @param {() => void} action
 */
function tileButton(tile, attributes, action) {
  const name = tile === BLANK ? _("Blank") : tile;
  const face = tileElement(tile, rulesOf(game()));
  return button({ class: false, "aria-label": name, ...attributes }, action, face);
}

/** @param {string} tile A face, perhaps after a ? */
function addToTheWord(tile) {
  const draft = currentDraft();
  setDraft({ ...draft, text: draft.text + TAPPED + tile });
}

function askForTheBlanksLetter() {
  /** @param {string} face */
  const choose = (face) => {
    blankDialog.close();
    addToTheWord(BLANK + face);
  };
  const letters = facesOf(game()).map((face) => button({}, () => choose(face), face));
  fill(part("blank-letters"), ...letters);
  blankDialog.showModal();
}

/** @param {number} square */
function takeBack(square) {
  const draft = currentDraft();
  const pieces = piecesOf(draft.text, rulesOf(game()));
  pieces.splice(laidOut().typed.indexOf(square), 1);
  setDraft({ ...draft, text: pieces.join("") });
}

/**
 * A tap never loses the word. It takes a tile back, turns the word, or moves it there.
 * @param {number} square
 */
function tapSquare(square) {
  const draft = currentDraft();
  const turned = { ...draft, down: !draft.down };
  const { placed, cursor } = laidOut();
  const isGoingOn = draft.text && square === cursor;
  const isGoingOnTurned =
    draft.text && square === layOut(turned, squaresNow(), rulesOf(game())).cursor;
  if (placed.has(square)) takeBack(square);
  else if (isGoingOnTurned || square === game().draft?.start) setDraft(turned);
  else if (!isGoingOn) moveTo({ start: square, down: Boolean(draft.text) && draft.down });
  // On a phone the tiles are tapped, and a keyboard would hide them.
  if (matchMedia("(pointer: fine)").matches) part("board-input").focus({ preventScroll: true });
}

/** Draw my tiles as buttons. Those that are in the word are grey, and a tap takes them back. */
export function showHand() {
  const inTheWord = [...laidOut().placed];
  const slots = myTiles().map((tile, place) => {
    const found = inTheWord.findIndex(([, each]) => (isBlank(each) ? BLANK : each) === tile);
    const square = found < 0 ? undefined : inTheWord.splice(found, 1)[0][0];
    const tap = () => {
      if (square !== undefined) takeBack(square);
      else if (tile === BLANK) askForTheBlanksLetter();
      else addToTheWord(tile);
    };
    const attributes = { "aria-pressed": String(found >= 0), disabled: isOver(game()) };
    return tileButton(tile, { ...attributes, "data-key": `tile ${place}` }, tap);
  });
  const vacant = Array.from({ length: RACK_SIZE - slots.length }, () => element("span"));
  fill(part("match-tiles"), ...slots, ...vacant);

  const canExchange = bagOf(game()) >= Math.max(rulesOf(game()).minBagToExchange, 1);
  part("match-actions").hidden = isOver(game());
  part("match-exchange").setAttribute("aria-disabled", String(!isMyTurn(game()) || !canExchange));
  part("match-pass").setAttribute("aria-disabled", String(!isMyTurn(game())));
}

function shuffle() {
  const keyed = myTiles().map((tile) => ({ tile, key: Math.random() }));
  keyed.sort((a, b) => a.key - b.key);
  turnOf(game()).rack = keyed.map(({ tile }) => written(tile)).join("");
  changed();
}

/** @param {Element} toggle */
const isPressed = (toggle) => toggle.getAttribute("aria-pressed") === "true";

function showExchange() {
  const toggles = myTiles().map((tile) => {
    const flip = () => toggle.setAttribute("aria-pressed", String(!isPressed(toggle)));
    const toggle = tileButton(tile, { "aria-pressed": "false" }, flip);
    return toggle;
  });
  fill(part("exchange-tiles"), ...toggles);
  showError("exchange", null);
  exchangeDialog.showModal();
}

function exchange() {
  const thrown = myTiles().filter((_tile, at) => isPressed(part("exchange-tiles").children[at]));
  const count = bagOf(game());
  if (!thrown.length) {
    showError("exchange", _("Tap the tiles that you want to give back."));
  } else if (thrown.length > count) {
    showError("exchange", _("The bag has only {count}. Choose fewer.", { count }));
  } else {
    exchangeDialog.close();
    takeTurn({ exchange: thrown.map(written).join("") });
  }
}

/**
 * @param {string} id
 * @param {() => void} action
 */
function onClickIfAllowed(id, action) {
  onClick(id, () => {
    if (part(id).getAttribute("aria-disabled") !== "true") action();
  });
}

onSquareTapped((square) => {
  if (game().computer && !isOver(game())) tapSquare(square);
});
// A keyboard goes on typing the word after a click on a tile.
part("match-tiles").addEventListener("mousedown", (event) => event.preventDefault());
onClickIfAllowed("match-exchange", showExchange);
onClickIfAllowed("match-pass", () => takeTurn({ exchange: "" }));
onClick("match-shuffle", shuffle);
onClick("exchange-apply", exchange);
