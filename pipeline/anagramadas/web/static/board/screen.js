/** The board's screen: it puts the parts together, and has the scores, the turns and the games. */

import { byId, element, fill, input, onClick, part, select } from "../shared/dom.js";
import { followLink, showLink } from "../shared/links.js";
import { showSaved } from "../shared/saved.js";
import { LatestRequest, post } from "../shared/server.js";
import { _, gameOption, ngettext, settings } from "../shared/settings.js";
import { showChallenge } from "./computer.js";
import { showEditor } from "./editor.js";
import {
  addTurn,
  exampleGame,
  gameFrom,
  isMyTurn,
  isOver,
  LEVELS,
  rulesOf,
  turnOf,
} from "./game.js";
import { showMatch } from "./match.js";
import { previewed, showMoves } from "./moves.js";
import { EMPTY_BOARD, squaresOf, withTiles } from "./position.js";
import { showRack } from "./rack.js";
import { doubtfulSquares, showReview } from "./review.js";
import { changed, commitDraft, game, laidOut, onChange, squaresNow, store } from "./state.js";
import { boardWordButton, drawBoard, keepFocus, turnItem } from "./view.js";

const scoreFields = [input("score-mine"), input("score-rival")];
const pasteDialog = byId("paste", HTMLDialogElement);
const pasteField = byId("paste-text", HTMLTextAreaElement);
const pasting = new LatestRequest(part("paste-apply"), () => "paste-text");

/** Return the squares that the latest move filled. */
function latestSquares() {
  const { turns, at } = game();
  if (!turns[at].move || at === 0) return [];
  const before = squaresOf(turns[at - 1].board);
  return squaresNow().flatMap((tile, square) => (tile === before[square] ? [] : [square]));
}

function showBoard() {
  const { draft } = game();
  const { placed, cursor } = laidOut();
  const preview = previewed();
  const newTiles = preview ?? placed;
  const squares = withTiles(squaresNow(), newTiles);
  const cursorSquares = draft && !preview && cursor !== undefined ? [cursor] : [];
  drawBoard(squares, rulesOf(game()), {
    latest: latestSquares(),
    doubtful: doubtfulSquares(),
    [preview ? "preview" : "typed"]: newTiles.keys(),
    cursor: cursorSquares,
    down: draft?.down ? cursorSquares : [],
  });
}

/** @param {import("./game.js").Made} move */
function whatWasPlayed({ word, thrown }) {
  if (word) return boardWordButton(word);
  const text = thrown
    ? ngettext("Exchanged {count} tile", "Exchanged {count} tiles", thrown)
    : _("Passed");
  return element("span", {}, text);
}

/**
 * List what the tiles left at the end gave to each player or took from them.
 * @param {import("./game.js").Made[]} moves
 */
function leftoverItems(moves) {
  return turnOf(game()).scores.map((total, player) => {
    const own = moves.filter((move) => move.player === player);
    const points = own.reduce((rest, { score }) => rest - score, total);
    return turnItem(player, element("span", {}, _("Tiles left over")), points);
  });
}

function showTurns() {
  const { turns, at } = game();
  const moves = turns.slice(0, at + 1).flatMap((turn) => turn.move ?? []);
  const items = moves
    .map((move) => turnItem(move.player, whatWasPlayed(move), move.score))
    .reverse();
  if (isOver(game())) items.unshift(...leftoverItems(moves));
  part("turns-card").hidden = !items.length;
  fill(part("turns"), ...items);
}

/** @param {import("./game.js").Game} described */
function describe(described) {
  const level = described.computer && LEVELS[described.computer.level];
  const scores = turnOf(described).scores.join(" – ");
  const parts = [rulesOf(described).title, level, scores, isOver(described) && _("Finished")];
  const detail = parts.filter(Boolean).join(" · ");
  return { name: described.name.trim() || _("No name"), detail };
}

/** Return the turns that Undo and Redo go to. They skip those at which the computer would move. */
function neighbours() {
  const { turns, at } = game();
  const stops = [...turns.keys()].filter(
    (each) => isMyTurn(game(), each) || each === turns.length - 1,
  );
  return {
    before: stops.filter((each) => each < at).at(-1),
    after: stops.find((each) => each > at),
  };
}

function showBars() {
  const { tiles, turns, at, computer } = game();
  for (const each of document.querySelectorAll("[data-rival]")) {
    each.toggleAttribute(
      "hidden",
      each.getAttribute("data-rival") !== (computer ? "computer" : "person"),
    );
  }
  fill(part("game-name"), describe(game()).name);
  const names = [...new Set([...settings.offeredGames, tiles])];
  // An open list would close if its options were made again.
  if (String(names) !== String([...select("game-tiles").options].map((option) => option.value))) {
    fill(select("game-tiles"), ...names.map(gameOption));
  }
  select("game-tiles").value = tiles;
  for (const [player, field] of scoreFields.entries()) {
    field.readOnly = Boolean(computer);
    if (computer || document.activeElement !== field)
      field.value = String(turns[at].scores[player]);
  }
  // Unlike a disabled button, one marked so keeps the focus.
  const { before, after } = neighbours();
  part("undo").setAttribute("aria-disabled", String(before === undefined && !game().draft?.text));
  part("redo").setAttribute("aria-disabled", String(after === undefined));
}

function render() {
  const { board, rack } = turnOf(game());
  part("game-intro").hidden = board !== EMPTY_BOARD || Boolean(rack || game().draft);
  showBars();
  showRack();
  showMatch();
  showEditor();
  showMoves();
  showReview();
  showBoard();
  showTurns();
}

/** @param {import("../shared/address.js").Address} address */
export function show({ parameters }) {
  followLink(parameters, store);
  render();
}

function undo() {
  if (!game().draft?.text) game().at = neighbours().before ?? game().at;
  game().draft = null;
  changed();
}

function redo() {
  const { after } = neighbours();
  if (after === undefined) return;
  game().at = after;
  game().draft = null;
  changed();
}

function applyPaste() {
  pasting.ask(
    (signal) => post("position", { text: pasteField.value, tiles: game().tiles }, signal),
    (answer) => {
      if (!answer) return;
      const { board, rack, scores } = answer.rows[0];
      const now = turnOf(game());
      addTurn(game(), { board, rack: rack || now.rack, scores: scores ?? [...now.scores] });
      game().draft = null;
      pasteField.value = "";
      pasteDialog.close();
      changed();
    },
  );
}

onChange(render);
onClick("undo", undo);
onClick("redo", redo);
onClick("paste-apply", applyPaste);
onClick("game-paste", () => {
  pasteDialog.showModal();
  pasteField.focus();
});
pasteDialog.addEventListener("close", () => pasting.clear());
input("board-input").addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  const isAWholeBoard = /\/|\n/.test(text.trim());
  if (!isAWholeBoard || game().computer) return;
  event.preventDefault();
  pasteField.value = text;
  pasteDialog.showModal();
  applyPaste();
});
onClick("game-example", () => {
  keepFocus();
  store.open(store.add(exampleGame()));
});
onClick("game-share", () => {
  commitDraft();
  changed();
  showLink("tablero", gameFrom(game().name, game().tiles, turnOf(game())));
});
onClick("game-list", () => {
  /** @param {string} name */
  const rename = (name) => {
    game().name = name;
    changed();
  };
  const otherNew = { label: _("Play against the computer"), action: showChallenge };
  showSaved({ store, title: _("My games"), newLabel: _("New game"), otherNew, describe, rename });
});
select("game-tiles").addEventListener("change", () => {
  game().tiles = select("game-tiles").value;
  changed();
});
for (const [player, field] of scoreFields.entries()) {
  field.addEventListener("input", () => {
    turnOf(game()).scores[player] = Math.trunc(field.valueAsNumber) || 0;
    changed();
  });
  field.addEventListener("blur", showBars);
}
