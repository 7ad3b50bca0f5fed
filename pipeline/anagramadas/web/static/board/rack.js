/** The rack: an ordinary text field that lies unseen over a picture of its tiles. */

import { button, element, fill, input, notice, part } from "../shared/dom.js";
import { _ } from "../shared/settings.js";

import { isRackWhole, ME, rulesOf, turnOf } from "./game.js";
import { BLANK, digraphsOf, folded, RACK_SIZE, tileFault, tilesIn, written } from "./position.js";
import { changed, commitDraft, game } from "./state.js";
import { tileElement } from "./view.js";

const field = input("rack");

/**
 * Keep what could be meant as tiles. A space or a slash would end the rack in CGP.
 * @param {string} text
 */
const tidied = (text) =>
  folded(text)
    .replace(/[*_]/g, BLANK)
    .replace(/[^\p{L}\p{N}?[\]]/gu, "");

/** @param {number | null} offset In the field's text */
const tilesBefore = (offset) => tilesIn(tidied(field.value.slice(0, offset ?? 0))).length;

function drawTiles() {
  const tiles = tilesIn(turnOf(game()).rack).map((tile) => tileElement(tile, rulesOf(game())));
  while (tiles.length < RACK_SIZE) tiles.push(element("span", { class: "tile vacant" }));
  const [start, end] = [field.selectionStart, field.selectionEnd].map(tilesBefore);
  for (const tile of tiles.slice(start, end)) tile.classList.add("selected");
  if (start === end) tiles[start]?.classList.add("caret");
  fill(part("rack-tiles"), ...tiles);
}

/** Someone who turns to the rack has finished the word on the board, so that is put down too. */
function takeText() {
  commitDraft();
  turnOf(game()).rack = tidied(field.value);
  changed();
}

/**
 * A button for a tile that a keyboard lacks or hides
 * @param {string} tile
 */
function key(tile) {
  const label = tile === BLANK ? _("Add a blank") : _("Add the tile {tile}", { tile });
  const add = () => {
    field.setRangeText(written(tile), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    takeText();
  };
  return button({ "aria-label": label, title: label, "data-key": tile }, add, `+${tile}`);
}

/**
 * Say what is plainly wrong with a rack, in fewer words than the server has for it.
 * @param {string} rack
 * @param {import("./position.js").GameRules} rules
 */
export function rackFault(rack, rules) {
  const tiles = tilesIn(rack);
  const unknown = tiles.find((tile) => tile !== BLANK && tileFault(tile, rules));
  if (unknown) return tileFault(unknown, rules);
  const count = tiles.length;
  return count > RACK_SIZE ? _("That is {count} tiles, and a rack holds 7.", { count }) : null;
}

/** Point out two letters that may be meant as one tile. */
function digraphNotice() {
  const singleTiles = turnOf(game()).rack.replace(/\[.*?\]/g, " ");
  const tile = digraphsOf(rulesOf(game())).find((each) => singleTiles.includes(each));
  return (
    tile && notice(_("{tile} counts as two tiles. For the one tile, use its button.", { tile }))
  );
}

function hint() {
  const { rack, move } = turnOf(game());
  if (move?.player === ME && !isRackWhole(game())) return _("· Add those that you drew");
  return rack ? "" : _("· Tap here and type");
}

export function showRack() {
  const { rack } = turnOf(game());
  fill(part("rack-hint"), hint());
  fill(part("rack-notice"), digraphNotice());
  if (tidied(field.value) !== rack) field.value = rack;
  drawTiles();
  fill(part("rack-keys"), ...[BLANK, ...digraphsOf(rulesOf(game()))].map(key));
}

/**
 * Select the tile that was tapped, so that typing replaces it. Past the last, go to the end.
 * @param {MouseEvent} event
 */
function selectTile({ clientX }) {
  const slots = [...part("rack-tiles").children];
  const place = slots.filter((slot) => slot.getBoundingClientRect().right < clientX).length;
  const tiles = tilesIn(turnOf(game()).rack).map(written);
  const start = tiles.slice(0, place).join("").length;
  field.value = tiles.join("");
  field.setSelectionRange(start, start + (tiles[place]?.length ?? 0));
  drawTiles();
}

field.addEventListener("input", takeText);
field.addEventListener("click", selectTile);
field.addEventListener("keydown", (event) => {
  if (event.key === "Enter") part("moves-title").focus(); // That puts a phone's keyboard away.
  // A digraph is erased whole, brackets and all.
  const end = field.selectionEnd ?? 0;
  const digraph = field.value.slice(0, end).match(/\[[^[\]]*\]$/);
  if (event.key === "Backspace" && digraph && field.selectionStart === end) {
    field.setSelectionRange(end - digraph[0].length, end);
  }
});
for (const name of ["keyup", "focus", "select"]) field.addEventListener(name, drawTiles);
part("rack-keys").addEventListener("mousedown", (event) => event.preventDefault());
