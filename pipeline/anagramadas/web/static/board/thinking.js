/** "Pensar más": a simulation, or with an empty bag the endgame, which can be stopped at any time. */

import { byId, fill, onClick, part } from "../shared/dom.js";
import { LatestRequest, postAndFollow } from "../shared/server.js";
import { _ } from "../shared/settings.js";
import { bagOf, turnOf } from "./game.js";
import { titleOf } from "./reasons.js";
import { game, redraw } from "./state.js";

/** @typedef {import("./moves.js").Move} Move */

const BUDGETS = {
  simulation: { seconds: 5, top: 20 },
  endgame: { seconds: 15, top: 8 },
};
const requests = new LatestRequest(part("think-status"), () => "think");
const bar = byId("think-progress", HTMLProgressElement);
/** @type {{ seconds: number } | null} What the button would ask */
let question = null;
/** @type {"idle" | "thinking" | "stopped" | "done"} */
let phase = "idle";
/** @type {Move[] | undefined} */
let soFar;
/** @type {Move[] | undefined} */
let result;

/** Return the moves as the last look-ahead from this position ranked them, if there was one. */
export const thoughtMoves = () => result;

function showControls() {
  const isThinking = phase === "thinking";
  const isOffered = Boolean(question) && phase !== "done";
  if (!isOffered && document.activeElement === part("think")) part("moves-title").focus();
  part("thinking").hidden = !isOffered;
  bar.hidden = !isThinking;
  fill(part("think"), isThinking ? _("Stop") : _("Think harder"));
  const purpose = bagOf(game())
    ? _("Tries the rival's likely answers.")
    : _("The bag is empty, so the end can be solved.");
  const news = soFar
    ? _("Best so far: {best}", { best: titleOf(soFar[0]) })
    : _("Thinking… The first time, it takes longer to start.");
  const status = isThinking ? news : purpose;
  // A screen reader would say it again.
  if (part("think-status").textContent !== status) fill(part("think-status"), status);
}

/** @param {typeof phase} next */
function finish(next) {
  phase = next;
  result = soFar ?? result;
  showControls();
  redraw();
}

/**
 * @param {{ seconds: number }} asked
 * @param {AbortSignal} signal
 */
async function think(asked, signal) {
  phase = "thinking";
  soFar = undefined;
  bar.removeAttribute("value");
  showControls();
  let start = 0;
  for await (const { rows } of postAndFollow("moves/think", asked, signal)) {
    start ||= performance.now();
    bar.value = (performance.now() - start) / 1000 / asked.seconds;
    soFar = rows;
    showControls();
  }
  return true;
}

/**
 * Offer to look ahead from a position, or with null, don't. A change drops what was thought.
 * @param {{ position: string } | null} request Its other fields are those of /api/moves.
 */
export function offerThinking(request) {
  const { scores, match } = turnOf(game());
  const rank = bagOf(game()) ? "simulation" : "endgame";
  const position = `${request?.position}/ ${scores.join("/")} ${match?.scoreless ?? 0}`;
  const next = request && { ...request, position, rank, ...BUDGETS[rank] };
  if (JSON.stringify(next) === JSON.stringify(question)) return;
  question = next;
  requests.clear();
  phase = "idle";
  result = undefined;
  showControls();
}

onClick("think", () => {
  const asked = question;
  if (phase === "thinking") {
    requests.clear();
    finish("stopped");
  } else if (asked) {
    requests.ask(
      (signal) => think(asked, signal),
      (hasEnded) => finish(hasEnded ? "done" : "stopped"),
    );
  }
});
