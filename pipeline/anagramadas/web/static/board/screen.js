/** The board's screen: it puts the parts together, and has the scores, the turns and the games. */

import { byId, element, fill, input, onClick, part, select } from "../shared/dom.js";
import { followLink, showLink } from "../shared/links.js";
import { showSaved } from "../shared/saved.js";
import { LatestRequest, post } from "../shared/server.js";
import { _, gameOption, settings } from "../shared/settings.js";
import { showEditor } from "./editor.js";
import { addTurn, exampleGame, gameFrom, ME, rulesOf, turnOf } from "./game.js";
import { previewed, showMoves } from "./moves.js";
import { EMPTY_BOARD, squaresOf, withTiles } from "./position.js";
import { showRack } from "./rack.js";
import { doubtfulSquares, showReview } from "./review.js";
import { changed, commitDraft, game, laidOut, onChange, squaresNow, store } from "./state.js";
import { boardWordButton, drawBoard, keepFocus } from "./view.js";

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

function showTurns() {
  const { turns, at } = game();
  const moves = turns.slice(0, at + 1).flatMap((turn) => turn.move ?? []);
  const items = moves
    .reverse()
    .map(({ player, word, score }) =>
      element(
        "li",
        {},
        element("span", { class: "quiet" }, player === ME ? _("Me") : _("Rival")),
        boardWordButton(word),
        element("b", {}, `+${score}`),
      ),
    );
  part("turns-card").hidden = !items.length;
  fill(part("turns"), ...items);
}

/** @param {import("./game.js").Game} described */
function describe(described) {
  const detail = `${rulesOf(described).title} · ${turnOf(described).scores.join(" – ")}`;
  return { name: described.name.trim() || _("No name"), detail };
}

function showBars() {
  const { tiles, turns, at } = game();
  fill(part("game-name"), describe(game()).name);
  const names = [...new Set([...settings.offeredGames, tiles])];
  // An open list would close if its options were made again.
  if (String(names) !== String([...select("game-tiles").options].map((option) => option.value))) {
    fill(select("game-tiles"), ...names.map(gameOption));
  }
  select("game-tiles").value = tiles;
  for (const [player, field] of scoreFields.entries()) {
    if (document.activeElement !== field) field.value = String(turns[at].scores[player]);
  }
  // Unlike a disabled button, one marked so keeps the focus.
  part("undo").setAttribute("aria-disabled", String(at === 0 && !game().draft?.text));
  part("redo").setAttribute("aria-disabled", String(at === turns.length - 1));
}

function render() {
  const { board, rack } = turnOf(game());
  part("game-intro").hidden = board !== EMPTY_BOARD || Boolean(rack || game().draft);
  showBars();
  showRack();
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
  if (!game().draft?.text) game().at = Math.max(game().at - 1, 0);
  game().draft = null;
  changed();
}

function redo() {
  if (game().at === game().turns.length - 1) return;
  game().at += 1;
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
  if (!isAWholeBoard) return;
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
  showSaved({ store, title: _("My games"), newLabel: _("New game"), describe, rename });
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
