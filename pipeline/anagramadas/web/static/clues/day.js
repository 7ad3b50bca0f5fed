/** A day's clues, solved together as they are typed. */

import { byId, element, fill, input, onClick, part, showError, toast } from "../shared/dom.js";
import { wordButton } from "../shared/entry.js";
import { followLink, showLink } from "../shared/links.js";
import { showSaved } from "../shared/saved.js";
import { LatestRequest, post } from "../shared/server.js";
import { _, settings } from "../shared/settings.js";
import { Store } from "../shared/store.js";
import { Card, looksLikeAPost } from "./card.js";
import { exampleDay } from "./example.js";
import { byDay, dateInWords } from "./verdict.js";

/** @typedef {import("./card.js").Clue} Clue */
/** @typedef {import("./verdict.js").Solved} Solved */
/** @typedef {{ date: string, clues: Clue[] }} Day */

const USUAL_CLUES = 4;
const MIN_CLUES = 2;
const TYPING_PAUSE = 200;

const emptyClue = () => ({ definition: "", hint: "", answer: "" });
/** @param {Clue} clue */
const isEmpty = (clue) => !(clue.definition + clue.hint + clue.answer).trim();

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @type {import("../shared/store.js").Kind<Day>} */
const DAYS = {
  name: "days",
  fresh: () => ({ date: today(), clues: Array.from({ length: USUAL_CLUES }, emptyClue) }),
  isValid: (/** @type {Day} */ { date, clues }) => {
    const texts = clues.flatMap(({ definition, hint, answer }) => [definition, hint, answer]);
    return clues.length > 0 && [date, ...texts].every((text) => typeof text === "string");
  },
};
const store = new Store(DAYS, render);
/** @type {Card[]} */
let cards = [];
/** The card that was last typed in, beside which a failure is reported */
let activeId = "clue-1";
const requests = new LatestRequest(part("clues"), () => activeId);

/**
 * Return the last word, unless it needs other answers than those shown.
 * @param {Solved[]} rows
 */
function lastWordOf(rows) {
  const last = rows.at(-1);
  if (last?.kind !== "last" || !last.solution) return null;
  const shown = rows.slice(0, -1).map((row) => row.ends);
  if (shown.join("") !== last.source || last.status === "conflict") return null;
  const face = last.status === "doubtful" ? _("{word}?", { word: last.solution }) : last.solution;
  return wordButton(last.solution, "solution", face);
}

/** @param {Solved[]} rows */
function showEndLetters(rows) {
  const pairs = store.current.clues.slice(0, -1).map((_clue, at) => {
    const { ends, status } = rows[at] ?? {};
    const tone = status === "doubtful" || status === "conflict" ? "tile unsure" : "tile";
    const tiles = [0, 1].map((end) =>
      element("span", { class: ends ? tone : "tile vacant" }, ends?.[end]?.toUpperCase()),
    );
    return element("span", { class: "pair" }, ...tiles);
  });
  fill(part("end-letters"), ...pairs, lastWordOf(rows));
}

/** @param {Solved[]} rows */
function showRows(rows) {
  const isUnderWay = rows.slice(0, -1).some((row) => row.status === "unusable");
  for (const [at, card] of cards.entries()) card.show(rows[at], isUnderWay);
  showEndLetters(rows);
}

/**
 * Make a day to keep out of solved rows, with an empty clue wherever one is missing.
 * @param {Solved[]} rows One day's, in order
 * @returns {Day}
 */
export function dayOf(rows) {
  /** @type {Clue[]} */
  const clues = [];
  // Numbers that run on from day to day show no gaps.
  const startsAtOne = rows[0].number <= USUAL_CLUES;
  for (const { number, definition, hint, answer } of rows) {
    const place = startsAtOne && number <= settings.maxDayClues ? number - 1 : 0;
    while (clues.length < place) clues.push(emptyClue());
    clues.push({ definition, hint, answer });
  }
  if (rows.at(-1)?.kind !== "last") {
    const count = Math.min(Math.max(clues.length + 1, USUAL_CLUES), settings.maxDayClues);
    while (clues.length < count) clues.push(emptyClue());
  }
  return { date: rows[0].date || today(), clues };
}

/**
 * Keep each day of a pasted post beside the day that is open, which stays as it is.
 * @param {InputEvent} event
 */
function takePost(event) {
  const field = event.target;
  const text = event.data ?? "";
  if (!(field instanceof HTMLTextAreaElement) || !looksLikeAPost(text)) return;
  event.preventDefault();
  const pasteAsItIs = () => {
    field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
    field.dispatchEvent(new Event("input"));
  };
  post("clues", { clues: [{ definition: text }], details: true }).then(({ rows }) => {
    if (rows.length < 2) return pasteAsItIs();
    const [first] = byDay(rows).map((day) => store.add(dayOf(day)));
    store.open(first);
    toast(_("The post is now in My days. What you had is still saved."));
  }, pasteAsItIs);
}

/** @param {import("../shared/server.js").Answer<Solved> | null} answer */
function showAnswer(answer) {
  const rows = answer?.rows ?? [];
  if (rows.length <= cards.length) return showRows(rows);
  showRows([]);
  showError(activeId, _("A definition holds several clues. Cut them out, and paste them again."));
}

function solve(delay = 0) {
  const { clues } = store.current;
  byId("clue-add", HTMLButtonElement).disabled = clues.length >= settings.maxDayClues;
  part("clue-remove").hidden = clues.length <= MIN_CLUES || !clues.slice(0, -1).some(isEmpty);
  if (clues.every(isEmpty)) {
    requests.clear();
    showRows([]);
    return;
  }
  requests.ask((signal) => post("clues", { clues, details: true }, signal), showAnswer, delay);
}

/**
 * @param {Card} card
 * @param {boolean} isTyping
 */
function onChange(card, isTyping) {
  if (card.id !== activeId) requests.clear();
  activeId = card.id;
  store.save();
  solve(isTyping ? TYPING_PAUSE : 0);
}

function render() {
  const { date, clues } = store.current;
  input("day-date").value = date;
  // It does not go while someone types, which would move the field from under their eyes.
  part("day-intro").hidden = !clues.every(isEmpty);
  part("day-past").hidden = true;
  cards = clues.map((clue, at) => new Card(clue, at + 1, at === clues.length - 1, onChange));
  activeId = cards[0].id;
  fill(part("clues"), ...cards.map((card) => card.element));
  showEndLetters([]);
  solve();
}

/**
 * Keep a day beside the others, and show it.
 * @param {Day} day
 */
export function openDay(day) {
  store.open(store.add(day));
  location.hash = "pistas";
}

/** @param {import("../shared/address.js").Address} address */
export function show({ parameters }) {
  followLink(parameters, store);
  if (cards.length) return;
  render();
  // Without this notice, a listener might type this week's clues over last week's.
  part("day-past").hidden = store.current.date >= today();
}

/** @param {Day} day */
function describe({ date, clues }) {
  const texts = clues.map((clue) => clue.answer || clue.definition || clue.hint);
  return { name: dateInWords(date), detail: texts.filter(Boolean).join(" · ") };
}

input("day-date").addEventListener("change", () => {
  store.current.date = input("day-date").value;
  store.save();
});
part("clues").addEventListener("beforeinput", takePost);
onClick("day-new", () => store.open());
onClick("day-today", () => {
  store.open();
  part("day-list").focus();
});
onClick("day-share", () => showLink("pistas", store.current));
onClick("day-example", () => {
  openDay(exampleDay());
  part("day-list").focus();
});
onClick("day-list", () =>
  showSaved({
    store,
    title: _("My days"),
    newLabel: _("New day"),
    describe,
    order: (a, b) => b.date.localeCompare(a.date),
  }),
);
onClick("clue-add", () => {
  const { clues } = store.current;
  clues.splice(-1, 0, emptyClue());
  store.save();
  render();
  part(`clue-${clues.length - 1}-definition`).focus();
});
onClick("clue-remove", () => {
  const { clues } = store.current;
  clues.splice(clues.slice(0, -1).map(isEmpty).lastIndexOf(true), 1);
  store.save();
  render();
  part("clue-add").focus();
});
