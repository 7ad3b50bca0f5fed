/** The five ways to look for words: what each asks the server, and how it lists the answer. */

import { element, input, intro, paged, select } from "../shared/dom.js";
import { factsOf, minFrequency, verdictOn, wordButton } from "../shared/entry.js";
import { _, ngettext } from "../shared/settings.js";

/**
 * @typedef {object} Search
 * @property {string} label
 * @property {string} help
 * @property {string[]} examples
 * @property {string} route
 * @property {(text: string) => object} request
 * @property {(rows: any[]) => import("../shared/dom.js").Child[]} list
 * @property {(rows: any[]) => string} [count]
 * @property {string} [nothing] What to try if nothing fits
 * @property {boolean} [isSlow] Then it waits to be asked, and does not follow the typing.
 */

/** Stands for a pasted line end, which a field of one line can't hold. */
export const LINE_END = " ¶ ";

const MAX_WORDS = 2000;
const MAX_PHRASES = 300;
const WORDS_AT_A_TIME = 120;
const LINES_AT_A_TIME = 40;

const NO_ANAGRAM = _("No one word has these letters. Phrases finds anagrams of several.");

/** @param {string} text */
const withPlainBlanks = (text) => text.replace(/[¿*_]/g, "?");

/** @param {unknown[]} rows */
function countOfWords({ length: count }) {
  if (count === MAX_WORDS) return _("The first {count}", { count });
  return ngettext("{count} word", "{count} words", count);
}

/**
 * @template {{ word: string }} Row
 * @param {Row[]} rows
 * @param {(row: Row) => import("../shared/dom.js").Child[]} face
 */
function chips(rows, face = ({ word }) => [word]) {
  /** @param {Row} row */
  const chip = (row) => element("li", {}, wordButton(row.word, "chip", ...face(row)));
  return paged(element("ul", { class: "chips" }), rows, chip, WORDS_AT_A_TIME);
}

/** @param {import("../shared/entry.js").Entry[]} rows */
function verdictCards(rows) {
  /** @param {import("../shared/entry.js").Entry} entry */
  const card = (entry) =>
    element(
      "li",
      { class: "card stack" },
      element("h2", {}, entry.word ?? entry.query),
      verdictOn(entry),
      factsOf(entry),
    );
  const caveat = _("Our word list is not the games' official one, and may differ on a rare word.");
  const list = paged(element("ul", { class: "verdicts" }), rows, card, LINES_AT_A_TIME);
  return [list, element("p", { class: "quiet" }, caveat)];
}

/** @param {{ word: string, valid: boolean }[]} rows */
function anagramGroups(rows) {
  const valid = rows.filter((row) => row.valid);
  const others = rows.filter((row) => !row.valid);
  const summary = element("summary", {}, _("Names, and forms that our word list lacks"));
  return [
    valid.length ? chips(valid) : intro(NO_ANAGRAM),
    others.length > 0 && element("details", {}, summary, chips(others)),
  ];
}

/** @param {{ phrase: string }} row */
function phraseItem({ phrase }) {
  return element("li", {}, ...phrase.split(" ").flatMap((word) => [wordButton(word), " "]));
}

/** @param {{ word: string, score: number, blanks: string }} play */
function playFace({ word, score, blanks }) {
  return [word, blanks && element("small", {}, `? = ${blanks}`), element("b", {}, String(score))];
}

/** @type {Record<string, Search>} By view */
export const SEARCHES = {
  "": {
    label: _("A word, or several"),
    help: _("Find out whether it can be played, and if not, why."),
    examples: ["guay", "dámelo", "cubata, Italia, avda"],
    route: "words/check",
    request: (text) => ({ text: text.replaceAll(LINE_END, "\n") }),
    list: verdictCards,
  },
  anagramas: {
    label: _("Letters"),
    help: _("Words with exactly these letters. Each ? is any one letter more."),
    examples: ["piromántico", "roma", "mesa?"],
    route: "anagrams",
    request: (text) => {
      const [first, ...rest] = withPlainBlanks(text).split("?");
      return { query: first + rest.join(""), blanks: rest.length || null };
    },
    list: anagramGroups,
    nothing: NO_ANAGRAM,
    count: (rows) =>
      ngettext("{count} word", "{count} words", rows.filter((row) => row.valid).length),
  },
  frases: {
    label: _("A name or a phrase"),
    help: _("Anagrams of several words, with the most natural first."),
    examples: ["Real Academia", "Salvador Dalí"],
    route: "phrases",
    request: (query) => ({
      query,
      limit: MAX_PHRASES,
      max_words: Number(select("phrase-words").value) || null,
      min_length: Number(select("phrase-shortest").value) || null,
      include: input("phrase-include").value,
      min_frequency: minFrequency("words-common"),
    }),
    list: (rows) => [
      paged(element("ul", { class: "phrases card" }), rows, phraseItem, LINES_AT_A_TIME),
    ],
    count: ({ length: count }) =>
      count === MAX_PHRASES
        ? _("The first {count}", { count })
        : ngettext("{count} phrase", "{count} phrases", count),
    isSlow: true,
  },
  atril: {
    label: _("Your tiles"),
    help: _("Every word that they make, by score. ? is a blank, and [ch] one tile."),
    examples: ["retina?", "añoser"],
    route: "rack",
    request: (text) => ({
      rack: withPlainBlanks(text),
      tiles: select("rack-game").value,
      pattern: input("rack-pattern").value.trim() || null,
      min_frequency: minFrequency("words-common"),
      top: MAX_WORDS,
    }),
    list: (rows) => [chips(rows, playFace)],
    count: countOfWords,
  },
  patron: {
    label: _("Pattern"),
    help: _("A dot is one letter, and * is any number of them."),
    examples: ["c..a", "des*ado", "*ñ*z"],
    route: "words/find",
    request: (pattern) => ({
      pattern,
      letters: input("pattern-letters").value.trim() || null,
      min_frequency: minFrequency("words-common"),
      top: MAX_WORDS,
    }),
    list: (rows) => [chips(rows)],
    count: countOfWords,
  },
};
