/** What a tap on a word tells: whether it is playable, its lemma, how common it is, and links. */

import { button, byId, element, fill, icon, input, part } from "./dom.js";
import { post, sentenceFor } from "./server.js";
import { _, language, settings } from "./settings.js";

/**
 * @typedef {object} Entry A row of `words check`
 * @property {string} query
 * @property {string | null} word
 * @property {boolean} playable
 * @property {string | null} reason
 * @property {string | null} lemma
 * @property {number | null} per_million
 */

/** From the commonest down: the least uses per million for each label */
const BANDS = [
  { from: settings.commonPerMillion * 30, label: _("Very common") },
  { from: settings.commonPerMillion, label: _("Common") },
  { from: settings.commonPerMillion / 10, label: _("Uncommon") },
  { from: 0, label: _("Rare") },
];
/** @type {Record<string, string>} */
const WHY_NOT = {
  pronoun: _("It is a verb with a pronoun attached, and the games don't allow those."),
  abbreviation: _("It is an abbreviation, a symbol or a lone letter."),
  diminutive: _("It is a diminutive, and the games allow only those in the dictionary."),
  superlative: _("It is a superlative, and the games allow only those in the dictionary."),
  foreign: _(
    "It is a foreign word, which the dictionary prints in italics and the games don't allow.",
  ),
  unconfirmed: _("It may be a word, but only one of our sources has it."),
  name: _("It is a proper name."),
  denied: _("It is in your own list of words to leave out."),
  unknown: _("It is not in our word list. It may be misspelt, foreign or very new."),
};
const DICTIONARIES =
  settings.wordLanguage === "es"
    ? [
        { name: _("Academy's dictionary"), address: "https://dle.rae.es/" },
        { name: "Wikcionario", address: "https://es.wiktionary.org/wiki/" },
      ]
    : [{ name: "Wiktionary", address: "https://en.wiktionary.org/wiki/" }];

/**
 * Return the `min_frequency` that a "common words only" switch asks for.
 * @param {string} switchId
 */
export function minFrequency(switchId) {
  return input(switchId).checked ? settings.commonPerMillion : null;
}

/** @param {number | null} perMillion */
function commonness(perMillion) {
  const band = BANDS.findIndex(({ from }) => (perMillion ?? 0) >= from);
  const bars = BANDS.map((_band, at) => element("i", { class: at < BANDS.length - band && "on" }));
  const rate = perMillion?.toLocaleString(language, { maximumSignificantDigits: 2 });
  return element(
    "p",
    { class: "commonness" },
    element("span", { class: "meter", "aria-hidden": true }, ...bars),
    element("b", {}, BANDS[band].label),
    element(
      "span",
      { class: "quiet rate" },
      rate ? _("{rate} in a million words", { rate }) : _("no recorded use"),
    ),
  );
}

/** @param {string} lemma */
function dictionaryLinks(lemma) {
  const links = DICTIONARIES.map(({ name, address }) => {
    const href = address + encodeURIComponent(lemma);
    return element("a", { href, target: "_blank", rel: "noreferrer" }, name, icon("outside"));
  });
  return element("p", { class: "dictionaries" }, ...links);
}

/** @param {Entry} entry */
export function verdictOn({ playable, reason }) {
  const why = playable ? _("It is in our word list.") : (WHY_NOT[reason ?? ""] ?? WHY_NOT.unknown);
  const label = playable ? [icon("check"), _("Playable")] : [icon("close"), _("Not playable")];
  const badge = element("span", { class: `badge ${playable ? "good" : "bad"}` }, ...label);
  return element("p", { class: "playable" }, badge, " ", why);
}

/** @param {Entry} entry */
export function factsOf({ query, word, lemma, per_million }) {
  const headword = lemma ?? word ?? query;
  return element(
    "div",
    { class: "facts" },
    lemma && element("p", {}, _("Lemma:"), " ", element("b", {}, lemma)),
    word && commonness(per_million),
    dictionaryLinks(headword),
  );
}

/**
 * Return an element that fills itself in once the server has answered.
 * @param {string} shown
 * @param {(entry: Entry) => Node[]} render
 */
export function lookUp(shown, render = (entry) => [factsOf(entry)]) {
  const word = shown.toLowerCase();
  const box = element("div", { class: "entry results stack", "aria-busy": true });
  post("words/check", { words: [word] })
    .then(({ rows }) => fill(box, ...render(rows.find((row) => row.word === word) ?? rows[0])))
    .catch((error) =>
      fill(box, element("p", { class: "error", role: "alert" }, sentenceFor(error))),
    )
    .finally(() => box.removeAttribute("aria-busy"));
  return box;
}

/** @param {string} word */
export function showEntry(word) {
  fill(part("word-title"), word);
  fill(
    part("word-entry"),
    lookUp(word, (entry) => [verdictOn(entry), factsOf(entry)]),
  );
  byId("word", HTMLDialogElement).showModal();
}

/**
 * @param {string} word
 * @param {string} style Its classes
 * @param {import("./dom.js").Child[]} face What it shows, if not just the word
 */
export function wordButton(word, style = "word-link", ...face) {
  const attributes = { class: style, "aria-haspopup": "dialog", "data-key": `entry ${word}` };
  return button(attributes, () => showEntry(word), ...(face.length ? face : [word]));
}
