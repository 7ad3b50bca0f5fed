/** What a game against the computer shows: its level and bag, and its last move or the result. */

import { button, element, fill, notice, part } from "../shared/dom.js";
import { _, ngettext } from "../shared/settings.js";
import { followTheGame, showChallenge } from "./computer.js";
import { bagOf, isMyTurn, isOver, LEVELS, RIVAL, rulesOf, turnOf } from "./game.js";
import { showHand } from "./hand.js";
import { tilesIn } from "./position.js";
import { game } from "./state.js";
import { boardWordButton, tileElement } from "./view.js";

/** @typedef {import("./game.js").Turn} Turn */

/** @type {Record<string, string>} */
const ENDINGS = {
  out: _(
    "Whoever plays their last tile gains the points left on the other rack, which are also taken off its player.",
  ),
  scoreless: _(
    "It ended after too many turns with no word. Each player loses the points left on their rack.",
  ),
  passes: _("It ended after two passes each. Each player loses the points left on their rack."),
  forfeit: _("After three passes in a row, whoever made the last one loses."),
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
    button({ class: "button primary" }, showChallenge, _("Play again")),
    element("p", { class: "quiet" }, ENDINGS[match?.ending ?? ""]),
    left.length > 0 && element("p", { class: "leave" }, _("The computer was left with"), ...left),
  );
}

function showStatus() {
  const turn = turnOf(game());
  const key = JSON.stringify([turn.match, turn.move]);
  if (key === shownKey) return;
  shownKey = key;
  const wouldForfeit =
    isMyTurn(game()) && turn.match?.passes === rulesOf(game()).passesToForfeit - 1;
  let line = computersMove(turn);
  if (!line.length && !isOver(game())) {
    line = [isMyTurn(game()) ? _("You start. Tap a square.") : _("The computer is thinking…")];
  }
  fill(
    part("match-status"),
    line.length > 0 && element("p", {}, ...line),
    isOver(game()) && result(turn),
    wouldForfeit && notice(_("If you pass again, you lose the game.")),
  );
}

export function showMatch() {
  followTheGame();
  const { computer } = game();
  if (!computer) return;
  const bag = _("{count} in the bag", { count: bagOf(game()) });
  fill(part("game-level"), `${LEVELS[computer.level]} · ${bag}`);
  showStatus();
  showHand();
}
