/** What the server says of the position itself: its doubtful words, and the unseen tiles. */

import { element, fill, notice, part } from "../shared/dom.js";
import { LatestRequest, post } from "../shared/server.js";
import { _, ngettext } from "../shared/settings.js";
import { bagOf, facesOf, rulesOf, turnOf } from "./game.js";
import { BLANK, lineNamed, squaresOf, wordThrough } from "./position.js";
import { game, redraw } from "./state.js";
import { tileElement } from "./view.js";

const TYPING_PAUSE = 250;
const requests = new LatestRequest(part("unseen"), () => "review");
let shownKey = "";
/** The words that are not playable, and the board that they were found on */
let found = { board: "", lines: /** @type {string[]} */ ([]) };

/** Return the squares of the words that are not playable. */
export function doubtfulSquares() {
  const { board } = turnOf(game());
  const lines = found.board === board ? found.lines : [];
  return lines.flatMap((name) => wordThrough(squaresOf(board), lineNamed(name)));
}

/** @param {{ tile: string, count: number }[]} rows */
function showUnseen(rows) {
  const rules = rulesOf(game());
  const counts = new Map(rows.map(({ tile, count }) => [tile.replace(/[[\]]/g, ""), count]));
  const items = [...facesOf(game()), BLANK].map((tile) => {
    const count = counts.get(tile) ?? 0;
    return element("li", { class: !count && "gone" }, tileElement(tile, rules), String(count));
  });
  fill(part("unseen"), ...items);
  const total = rows.reduce((sum, { count }) => sum + count, 0);
  const size = ngettext("{count} tile", "{count} tiles", total);
  const count = bagOf(game());
  fill(part("unseen-total"), size, " · ", _("{count} in the bag", { count }));
}

export function showReview() {
  const { board, rack } = turnOf(game());
  const { tiles } = game();
  const key = JSON.stringify([board, rack, tiles]);
  if (key === shownKey) return;
  shownKey = key;
  /**
   * @param {string} position
   * @param {AbortSignal} signal
   */
  const review = (position, signal) =>
    Promise.all([
      post("position", { text: position, tiles }, signal),
      post("bag/unseen", { position, tiles }, signal),
    ]);
  requests.ask(
    // A bad rack has its own error, and should not hide what is known of the board.
    (signal) => review(`${board} ${rack}`, signal).catch(() => review(board, signal)),
    (both) => {
      const [reviewed, unseen] = both ?? [];
      found = { board, lines: reviewed?.rows[0].unplayable ?? [] };
      fill(part("board-notices"), ...(reviewed?.notices ?? []).map(notice));
      if (unseen) showUnseen(unseen.rows);
      else for (const id of ["unseen", "unseen-total"]) fill(part(id));
      redraw();
    },
    TYPING_PAUSE,
  );
}
