/** What a game against the computer shows: its last move or the result, my tiles, and my options. */

import { button, byId, element, fill, notice, onClick, part, showError } from "../shared/dom.js";
import { _, ngettext } from "../shared/settings.js";
import { followTheGame, showChallenge, takeTurn } from "./computer.js";
import { typeTile } from "./editor.js";
import { bagOf, isMyTurn, RIVAL, rulesOf, turnOf } from "./game.js";
import { BLANK, isBlank, RACK_SIZE, tilesIn, written } from "./position.js";
import { changed, game, laidOut } from "./state.js";
import { boardWordButton, tileElement } from "./view.js";

/** @typedef {import("./game.js").Turn} Turn */

const exchangeDialog = byId("exchange", HTMLDialogElement);
/** @type {Record<string, string>} */
const ENDINGS = {
  out: _(
    "Whoever plays their last tile gains the points left on the other rack, which are also taken off its player.",
  ),
  scoreless: _(
    "It ended after too many turns with no word. Each player loses the points left on their rack.",
  ),
  passes: _("It ended after two passes each. Each player loses the points left on their rack."),
  forfeit: _("After three passes in a row, whoever passed twice loses."),
};
/** What the status was last drawn for, since a screen reader says it again each time */
let shownKey = "";

/** @param {Turn} turn */
function computersMove({ move }) {
  if (move?.player !== RIVAL) return [];
  if (move.word) {
    return [
      _("The computer plays"),
      " ",
      boardWordButton(move.word),
      " ",
      element("b", {}, `+${move.score}`),
    ];
  }
  if (!move.thrown) return [_("The computer passes.")];
  return [
    ngettext(
      "The computer exchanges {count} tile.",
      "The computer exchanges {count} tiles.",
      move.thrown,
    ),
  ];
}

/** @param {Turn} turn */
function result({ scores: [mine, theirs], match }) {
  const headings = [
    _("You win, {mine} to {theirs}!", { mine, theirs }),
    _("The computer wins. You have {mine}, and it has {theirs}.", { mine, theirs }),
  ];
  const heading = headings[match?.winner ?? -1] ?? _("It is a draw, at {mine} points.", { mine });
  const left = tilesIn(match?.rack ?? "").map((tile) => tileElement(tile, rulesOf(game())));
  return element(
    "div",
    { class: "card stack" },
    element("h2", {}, heading),
    element("p", { class: "quiet" }, ENDINGS[match?.ending ?? ""]),
    left.length > 0 && element("p", { class: "leave" }, _("The computer was left with"), ...left),
    button({ class: "button primary" }, showChallenge, _("Play again")),
  );
}

function showStatus() {
  const turn = turnOf(game());
  const key = JSON.stringify([turn.match, turn.move]);
  if (key === shownKey) return;
  shownKey = key;
  const isOver = Boolean(turn.match?.ending);
  const wouldForfeit =
    isMyTurn(game()) && turn.match?.passes === rulesOf(game()).passesToForfeit - 1;
  let line = computersMove(turn);
  if (!line.length && !isOver) {
    line = [isMyTurn(game()) ? _("You start. Tap a square.") : _("The computer is thinking…")];
  }
  fill(
    part("match-status"),
    line.length > 0 && element("p", {}, ...line),
    isOver && result(turn),
    wouldForfeit && notice(_("If you pass again, you lose the game.")),
  );
}

/** @param {string} tile */
const nameOf = (tile) => (tile === BLANK ? _("Blank") : tile);

/** Draw my tiles as buttons, with a gap for each that the word being typed has taken. */
function showTiles() {
  const rules = rulesOf(game());
  const taken = [...laidOut().placed.values()].map((tile) => (isBlank(tile) ? BLANK : tile));
  const slots = tilesIn(turnOf(game()).rack).map((tile, place) => {
    const isTaken = taken.includes(tile);
    if (isTaken) taken.splice(taken.indexOf(tile), 1);
    const attributes = {
      class: isTaken && "taken",
      "aria-label": nameOf(tile),
      "aria-disabled": isTaken,
      "data-key": `tile ${place}`,
    };
    return button(attributes, () => isTaken || typeTile(tile), tileElement(tile, rules));
  });
  const vacant = Array.from({ length: RACK_SIZE - slots.length }, () => element("span"));
  fill(part("match-tiles"), ...slots, ...vacant);
}

export function showMatch() {
  followTheGame();
  if (!game().computer) return;
  const bag = bagOf(game());
  showStatus();
  showTiles();
  fill(part("match-bag"), "· ", _("{count} in the bag", { count: bag }));
  part("match-actions").hidden = Boolean(turnOf(game()).match?.ending);
  const canExchange = bag > 0 && bag >= rulesOf(game()).minBagToExchange;
  part("match-exchange").setAttribute("aria-disabled", String(!isMyTurn(game()) || !canExchange));
  part("match-pass").setAttribute("aria-disabled", String(!isMyTurn(game())));
}

function shuffle() {
  const keyed = tilesIn(turnOf(game()).rack).map((tile) => ({ tile, key: Math.random() }));
  keyed.sort((a, b) => a.key - b.key);
  turnOf(game()).rack = keyed.map(({ tile }) => written(tile)).join("");
  changed();
}

/**
 * Return the tiles that are chosen in the dialog.
 */
function thrown() {
  const isChosen = [...part("exchange-tiles").children].map((each) => each.ariaPressed === "true");
  return tilesIn(turnOf(game()).rack).filter((_tile, place) => isChosen[place]);
}

function showExchange() {
  const toggles = tilesIn(turnOf(game()).rack).map((tile) => {
    const toggle = () => made.setAttribute("aria-pressed", String(made.ariaPressed !== "true"));
    const attributes = { class: false, "aria-label": nameOf(tile), "aria-pressed": "false" };
    const made = button(attributes, toggle, tileElement(tile, rulesOf(game())));
    return made;
  });
  fill(part("exchange-tiles"), ...toggles);
  showError("exchange", null);
  exchangeDialog.showModal();
}

function exchange() {
  const [tiles, count] = [thrown(), bagOf(game())];
  if (!tiles.length) return showError("exchange", _("Tap the tiles that you want to give back."));
  if (tiles.length > count) {
    return showError("exchange", _("The bag has only {count}. Choose fewer.", { count }));
  }
  exchangeDialog.close();
  takeTurn({ exchange: tiles.map(written).join("") });
}

/**
 * @param {string} id
 * @param {() => void} action
 */
function onClickIfAllowed(id, action) {
  onClick(id, () => part(id).getAttribute("aria-disabled") === "true" || action());
}

onClickIfAllowed("match-exchange", showExchange);
onClickIfAllowed("match-pass", () => takeTurn({ exchange: "" }));
onClick("match-shuffle", shuffle);
onClick("exchange-apply", exchange);
