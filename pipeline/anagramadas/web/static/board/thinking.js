/** "Pensar más": a simulation, or with an empty bag the endgame, which can be stopped at any time. */

import { byId, fill, onClick, part } from "../shared/dom.js";
import { LatestRequest, post, postAndFollow } from "../shared/server.js";
import { _ } from "../shared/settings.js";
import { bagOf, ME, turnOf } from "./game.js";
import { isSameMove } from "./outlook.js";
import { titleOf } from "./reasons.js";
import { game, redraw } from "./state.js";

/** @typedef {import("./moves.js").Move} Move */

const BUDGETS = {
  simulation: { seconds: 5, top: 20 },
  endgame: { seconds: 15, top: 8 },
};
const SECONDS_FOR_THE_USUAL_MOVE = 3;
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
/** @type {() => Move | undefined} Gives the best move by equity. */
let usualMove = () => undefined;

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
    ? _("Tries the rival's answers.")
    : _("Solves the end of the game.");
  const news = soFar
    ? _("Best so far: {best}", { best: titleOf(soFar[0]) })
    : _("Starting… The first time is slow.");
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
  // The best move comes into view too, if there is room for it under the advice.
  part("moves").querySelector("li")?.scrollIntoView({ block: "nearest" });
  part("moves-advice").scrollIntoView({ block: "nearest" });
}

/**
 * Solve the move that seemed best, if the endgame's list lacks it, so that it can be warned of.
 * @param {object} asked
 * @param {Move[]} moves
 * @param {AbortSignal} signal
 */
async function withTheUsualMove(asked, moves, signal) {
  const usual = usualMove();
  if (!moves[0].exact || !usual?.word || moves.some((move) => isSameMove(move, usual)))
    return moves;
  const named = { play: `${usual.square} ${usual.word}`, seconds: SECONDS_FOR_THE_USUAL_MOVE };
  return [...moves, ...(await post("moves", { ...asked, ...named }, signal)).rows];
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
  part("thinking").scrollIntoView({ block: "nearest" });
  let start = 0;
  for await (const { rows } of postAndFollow("moves/think", asked, signal)) {
    start ||= performance.now();
    bar.value = (performance.now() - start) / 1000 / asked.seconds;
    soFar = rows;
    showControls();
  }
  soFar &&= await withTheUsualMove(asked, soFar, signal);
  return true;
}

/** Against a person, the rival's passes are not noted, but they follow from my moving twice. */
function turnsWithNoWord() {
  const { match, move } = turnOf(game());
  if (match) return match.scoreless;
  if (move?.player !== ME) return 0;
  return move.word ? 1 : 2;
}

/**
 * Offer to look ahead from a position, or with null, don't. A change drops what was thought.
 * @param {{ position: string } | null} request Its other fields are those of /api/moves.
 * @param {typeof usualMove} usual
 */
export function offerThinking(request, usual) {
  usualMove = usual;
  const { scores } = turnOf(game());
  const rank = bagOf(game()) ? "simulation" : "endgame";
  const position = `${request?.position}/ ${scores.join("/")} ${turnsWithNoWord()}`;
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
