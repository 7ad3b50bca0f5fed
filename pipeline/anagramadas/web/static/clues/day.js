/** A day's clues, solved together as they are typed. */

import { byId, element, fill, input, onClick, part } from "../shared/dom.js";
import { wordButton } from "../shared/entry.js";
import { followLink, showLink } from "../shared/links.js";
import { showSaved } from "../shared/saved.js";
import { post, Questions } from "../shared/server.js";
import { _, settings } from "../shared/settings.js";
import { Shelf } from "../shared/shelf.js";
import { Card } from "./card.js";
import { exampleDay } from "./example.js";
import { dateInWords } from "./verdict.js";

/** @typedef {import("./card.js").Clue} Clue */
/** @typedef {import("./verdict.js").Solved} Solved */
/** @typedef {{ date: string, clues: Clue[] }} Day */

const USUAL_CLUES = 4;
const MIN_CLUES = 2;
const TYPING_PAUSE = 200;

const blankClue = () => ({ definition: "", hint: "", answer: "" });
/** @param {Clue} clue */
const isBlank = (clue) => !(clue.definition + clue.hint + clue.answer).trim();

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @type {import("../shared/shelf.js").Kind<Day>} */
const DAYS = {
  name: "days",
  fresh: () => ({ date: today(), clues: Array.from({ length: USUAL_CLUES }, blankClue) }),
  isValid: (/** @type {Day} */ { date, clues }) => {
    const texts = clues.flatMap(({ definition, hint, answer }) => [definition, hint, answer]);
    return clues.length > 0 && [date, ...texts].every((text) => typeof text === "string");
  },
};
const shelf = new Shelf(DAYS, render);
/** @type {Card[]} */
let cards = [];
/** The card that was last typed in, beside which a failure is reported */
let activeId = "clue-1";
const questions = new Questions(part("clues"), () => activeId);

/** @param {Solved[]} rows */
function showEndLetters(rows) {
  const pairs = shelf.current.clues.slice(0, -1).map((_clue, at) => {
    const { ends, status } = rows[at] ?? {};
    const tone = status === "doubtful" ? "tile unsure" : "tile";
    const tiles = [0, 1].map((end) =>
      element("span", { class: ends ? tone : "tile vacant" }, ends?.[end]?.toUpperCase()),
    );
    return element("span", { class: "pair" }, ...tiles);
  });
  const lastWord = rows.at(-1)?.kind === "last" && rows.at(-1)?.solution;
  fill(part("end-letters"), ...pairs, lastWord && wordButton(lastWord, "solution"));
}

/** @param {Solved[]} rows */
function showRows(rows) {
  const isUnderWay = rows.slice(0, -1).some((row) => row.status === "unusable");
  for (const [at, card] of cards.entries()) card.show(rows[at], isUnderWay);
  showEndLetters(rows);
}

/**
 * Give each clue of a post that was pasted into one definition a card of its own.
 * @param {Solved[]} rows
 */
function spreadPost(rows) {
  shelf.current.clues = shelf.current.clues.flatMap((clue, at) => {
    const own = rows.filter((row) => row.line === at + 1);
    if (own.length === 1) return isBlank(clue) ? [] : [clue];
    return own.map(({ definition, hint, answer }) => ({ definition, hint, answer }));
  });
  shelf.save();
  render();
}

function solve(delay = 0) {
  const { clues } = shelf.current;
  const isEmpty = clues.every(isBlank);
  part("day-intro").hidden = !isEmpty;
  byId("clue-add", HTMLButtonElement).disabled = clues.length >= settings.maxDayClues;
  part("clue-remove").hidden = clues.length <= MIN_CLUES || !clues.slice(0, -1).some(isBlank);
  if (isEmpty) {
    questions.clear();
    showRows([]);
    return;
  }
  questions.ask(
    (signal) => post("clues", { clues, details: true }, signal),
    (answer) => {
      const rows = answer?.rows ?? [];
      if (rows.length > clues.length) spreadPost(rows);
      else showRows(rows);
    },
    delay,
  );
}

/**
 * @param {Card} card
 * @param {boolean} isTyping
 */
function onChange(card, isTyping) {
  if (card.id !== activeId) questions.clear();
  activeId = card.id;
  shelf.save();
  solve(isTyping ? TYPING_PAUSE : 0);
}

function render() {
  const { date, clues } = shelf.current;
  input("day-date").value = date;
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
  shelf.open(shelf.add(day));
  location.hash = "pistas";
}

/** @param {import("../shared/address.js").Address} address */
export function show({ parameters }) {
  followLink(parameters, shelf);
  if (!cards.length) render();
}

/** @param {Day} day */
function describe({ date, clues }) {
  const texts = clues.map((clue) => clue.answer || clue.hint || clue.definition);
  return { name: dateInWords(date), detail: texts.filter(Boolean).join(" · ") };
}

input("day-date").addEventListener("change", () => {
  shelf.current.date = input("day-date").value;
  shelf.save();
});
onClick("day-new", () => shelf.open());
onClick("day-share", () => showLink("pistas", shelf.current));
onClick("day-example", () => {
  openDay(exampleDay());
  part("day-list").focus();
});
onClick("day-list", () =>
  showSaved({
    shelf,
    title: _("My days"),
    newLabel: _("New day"),
    describe,
    order: (a, b) => b.date.localeCompare(a.date),
  }),
);
onClick("clue-add", () => {
  const { clues } = shelf.current;
  clues.splice(-1, 0, blankClue());
  shelf.save();
  render();
  part(`clue-${clues.length - 1}-definition`).focus();
});
onClick("clue-remove", () => {
  const { clues } = shelf.current;
  clues.splice(clues.slice(0, -1).map(isBlank).lastIndexOf(true), 1);
  shelf.save();
  render();
  part("clue-add").focus();
});
