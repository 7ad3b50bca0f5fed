/** What is offered for the word that is being typed: its score, and the ways to finish it. */

import { button, element, fill, icon, notice, part, showError } from "../shared/dom.js";
import { LatestRequest, post, Refusal } from "../shared/server.js";
import { _, ngettext } from "../shared/settings.js";
import { takeTurn } from "./computer.js";
import { playOf } from "./draft.js";
import { addTurn, isMyTurn, ME, RIVAL, turnOf } from "./game.js";
import { crossesOf, wordThrough } from "./position.js";
import { changed, commitDraft, game, laidOut, squaresNow } from "./state.js";
import { boardWordButton, keepFocus } from "./view.js";

/** @typedef {import("./moves.js").Move & { word: string, next: string }} Played */
/** @typedef {{ play: string, mine: Played | Refusal, rivals: Played, unplayable: string[] }} Judgement */

const TYPING_PAUSE = 120;
const panel = part("draft");
const requests = new LatestRequest(panel, () => "board-input");

/** @param {string} text */
const remark = (text) => element("p", { class: "quiet" }, text);
/** @param {Played} move */
const wordsOf = (move) => [move.word, ...crossesOf(move)];

/**
 * Ask what a move scores from my rack, and from the rival's, which may hold anything.
 * @param {string} play
 * @param {AbortSignal} signal
 * @returns {Promise<Judgement | Refusal>} A refusal, if nobody could make the move
 */
async function judge(play, signal) {
  const { board, rack } = turnOf(game());
  const { tiles } = game();
  /**
   * @param {string} position
   * @returns {Promise<Played | Refusal>}
   */
  const playedIn = async (position) => {
    try {
      return (await post("moves", { position, tiles, play, any_word: true }, signal)).rows[0];
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  };
  const [mine, rivals] = await Promise.all([playedIn(`${board} ${rack}`), playedIn(board)]);
  if (rivals instanceof Refusal) return rivals;
  const { rows } = await post("words/check", { words: wordsOf(rivals) }, signal);
  const playable = rows.filter((row) => row.playable).map((row) => row.query);
  return {
    play,
    mine,
    rivals,
    unplayable: wordsOf(rivals).filter((word) => !playable.includes(word)),
  };
}

/**
 * @param {number} player
 * @param {Played | Refusal} move
 * @param {boolean} isInDoubt
 */
function playButton(player, move, isInDoubt) {
  const label = player === ME ? _("My move") : _("Rival's move");
  const attributes = { class: "button primary", "data-key": `play ${player}` };
  if (move instanceof Refusal) return button({ ...attributes, disabled: true }, () => {}, label);
  const { word, score, next, leave } = move;
  const play = () => {
    const rack = player === ME ? leave : turnOf(game()).rack;
    addTurn(game(), { board: next, rack, move: { player, word, score } });
    game().draft = null;
    keepFocus();
    changed();
  };
  const points = element("b", {}, isInDoubt && icon("warning"), `+${score}`);
  return button(attributes, play, label, points);
}

/** @param {string} label */
function placeButton(label = _("Just place it")) {
  const place = () => {
    commitDraft();
    keepFocus();
    changed();
  };
  return button({ "data-key": "place" }, place, label);
}

/** @param {HTMLElement[]} buttons */
const actions = (...buttons) => element("div", { class: "draft-actions" }, ...buttons);

/** @param {string[]} words */
function doubtsAbout(words) {
  const doubts = words.map((word) =>
    _("{word} is not playable, by our word list.", { word: word.toUpperCase() }),
  );
  return doubts.join(" ");
}

/**
 * Against the computer, the only way to finish a word is a legal move of mine.
 * @param {Judgement | Refusal | null} judgement
 */
function offerInAMatch(judgement) {
  if (!judgement) return [];
  if (judgement instanceof Refusal) return [remark(judgement.message)];
  const { play, mine, unplayable } = judgement;
  if (mine instanceof Refusal) return [remark(mine.message)];
  if (unplayable.length) return [remark(doubtsAbout(unplayable))];
  const make = () => {
    keepFocus();
    takeTurn({ play });
  };
  const attributes = { class: "button primary", "data-key": "play", disabled: !isMyTurn(game()) };
  const playIt = button(attributes, make, _("Play"), " ", element("b", {}, `+${mine.score}`));
  return [element("p", { class: "row" }, playIt, ...wordsOf(mine).map(boardWordButton))];
}

/** @param {Judgement | Refusal | null} judgement */
function offerFor(judgement) {
  if (game().computer) return offerInAMatch(judgement);
  if (!judgement) return [actions(placeButton())];
  if (judgement instanceof Refusal) return [actions(placeButton()), remark(judgement.message)];
  const { mine, rivals, unplayable } = judgement;
  const isInDoubt = unplayable.length > 0;
  const points = element("b", {}, ngettext("{count} point", "{count} points", rivals.score));
  return [
    actions(playButton(RIVAL, rivals, isInDoubt), playButton(ME, mine, isInDoubt), placeButton()),
    element("p", { class: "row" }, ...wordsOf(rivals).map(boardWordButton), points),
    isInDoubt && notice(doubtsAbout(unplayable)),
    mine instanceof Refusal && remark(mine.message),
  ];
}

/** Move to the first way to finish the word, or wait on the panel for the server's answer. */
export function focusOffer() {
  const first = panel.querySelector(".button:enabled");
  const isReady = first instanceof HTMLElement && !panel.hasAttribute("aria-busy");
  (isReady ? first : panel).focus();
}

/** @param {Judgement | Refusal | null} judgement */
function showJudgement(judgement) {
  const isAwaited = document.activeElement === panel;
  fill(panel, ...offerFor(judgement));
  // Against the computer it is above the rack, which must stay still while tiles are tapped.
  if (judgement && !game().computer) panel.firstElementChild?.scrollIntoView({ block: "nearest" });
  if (isAwaited) focusOffer();
}

/** @param {number} square */
function wordsAt(square) {
  const squares = squaresNow();
  const lines = [false, true].map((down) => wordThrough(squares, { start: square, down }));
  const words = lines.filter((line) => line.length > 1);
  if (!words.length && game().computer)
    return remark(_("Tap your tiles in order. Tap the square again to turn."));
  if (!words.length) return remark(_("Type the whole word. Tap the square again to turn."));
  const texts = words.map((word) => word.map((each) => squares[each]).join(""));
  return element("p", { class: "row" }, ...texts.map(boardWordButton));
}

export function clearOffer() {
  requests.clear();
  fill(panel);
}

/** @param {import("./game.js").Draft} draft */
export function showOffer(draft) {
  const { placed, fault } = laidOut();
  const play = placed.size > 0 && !fault && playOf(placed, draft.down, squaresNow());
  if (play) {
    // Until the answer comes, these would play the word as it was a letter ago.
    for (const stale of panel.querySelectorAll(".primary")) stale.setAttribute("disabled", "");
    requests.clear();
    requests.ask((signal) => judge(play, signal), showJudgement, TYPING_PAUSE);
    return;
  }
  clearOffer();
  if (fault) {
    showError("board-input", fault);
  } else if (placed.size && game().computer) {
    fill(panel, remark(_("A word can't change tiles or leave a gap. Erase its end.")));
  } else if (placed.size) {
    const why = _("This changes tiles or leaves a gap, so it scores nothing.");
    fill(panel, actions(placeButton(_("Correct the board"))), remark(why));
  } else {
    fill(panel, wordsAt(draft.start));
  }
}
