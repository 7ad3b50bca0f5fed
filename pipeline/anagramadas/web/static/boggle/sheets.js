/** A class's sheets: boards designed to a level, and then a page of them to print. */

import { currentAddress, keepInAddress } from "../shared/address.js";
import {
  byId,
  element,
  fill,
  input,
  notice,
  onClick,
  part,
  select,
  showError,
} from "../shared/dom.js";
import { LatestRequest, post, send } from "../shared/server.js";
import { _, language } from "../shared/settings.js";
import { randomSeed } from "./dice.js";

/** @type {Record<string, { min_frequency: number, min_words: number, max_words: number }>} */
const LEVELS = {
  easy: { min_frequency: 10, min_words: 20, max_words: 35 },
  medium: { min_frequency: 3, min_words: 45, max_words: 65 },
  hard: { min_frequency: 1, min_words: 70, max_words: 110 },
};
const EXAMPLE_TOPIC = _(
  "dog, cat, horse, tiger, lion, monkey, bear, cow, sheep, duck, mouse, rabbit",
);
/** @type {(HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement)[]} */
const formFields = Array.from(
  part("class-form").querySelectorAll("input:not([type=checkbox]), select, textarea"),
);
const topicField = byId("class-topic", HTMLTextAreaElement);
const forChildren = input("class-children");
const requests = new LatestRequest(part("class-result"), () => "class");
/**
 * @typedef {object} Designed
 * @property {string} request The conditions that they meet
 * @property {string[]} boards
 * @property {string[]} planted Each board's words of the topic, if there is one
 * @property {string[]} notices
 */
/** @type {Designed} */
const NO_BOARDS = { request: "", boards: [], planted: [], notices: [] };
/** The boards last designed. They stay while only the title or the paper changes. */
let designed = NO_BOARDS;

const topic = () => topicField.value.trim() || null;

const wordsToHide = () => input("class-plant").value.match(/[^\s,;]+/g) ?? [];

const plantedWords = () => [...new Set(designed.planted.flatMap((words) => words.split(",")))];

const conditions = () => ({
  ...LEVELS[select("class-level").value],
  count: input("class-count").valueAsNumber,
  size: select("class-size").value,
  plant: wordsToHide().join(","),
  topic: topic(),
  topic_words: (topic() && Number(select("class-topic-words").value)) || null,
  no_dead_tiles: true,
  clean: true,
  children: forChildren.checked,
});

/** @param {AbortSignal} signal */
async function boardsFor(signal) {
  const wanted = conditions();
  const request = JSON.stringify(wanted);
  if (designed.request !== request) {
    const answer = await post("boggle/design", { ...wanted, seed: randomSeed() }, signal);
    const boards = answer.rows.map((row) => row.board);
    const planted = answer.rows.flatMap((row) => row.planted ?? []);
    designed = { request, boards, planted, notices: answer.notices };
  }
  return designed;
}

/**
 * A hidden word goes into the keys as it was typed, so point out any that may be a slip.
 * @param {AbortSignal} signal
 */
async function doubtsOnHiddenWords(signal) {
  const hidden = new Set([...wordsToHide(), ...plantedWords()]);
  // A phrase such as "oso polar" is in no word list, so it is not checked.
  const words = [...hidden].filter((word) => !/\s/.test(word));
  const rows = words.length ? (await post("words/check", { words }, signal)).rows : [];
  const known = rows.filter((row) => row.valid || row.reason === "name").map((row) => row.query);
  const unknown = words.filter((word) => !known.includes(word));
  return unknown.map((word) => _("{word} is not in our word list.", { word: word.toUpperCase() }));
}

/** @param {AbortSignal} signal */
async function makeSheets(signal) {
  const query = new URLSearchParams({
    title: input("class-title").value,
    include: wordsToHide().join(","),
    min_frequency: String(LEVELS[select("class-level").value].min_frequency),
    per_page: select("class-per-page").value,
    paper: select("class-paper").value,
    keys: select("class-keys").value,
    clean: "true",
    children: String(forChildren.checked),
    language,
  });
  const { boards, planted, notices } = await boardsFor(signal);
  for (const board of boards) query.append("board", board);
  for (const words of planted) query.append("planted", words);
  const route = `boggle/print?${query}`;
  // A frame can't report an error, so the page is fetched first. The frame then finds it cached.
  await (await send(route, { signal })).blob();
  return { route, doubts: [...notices, ...(await doubtsOnHiddenWords(signal))] };
}

/** The address holds the form and its boards, so the same keys can be printed after a reload. */
function keepSheets() {
  const values = Object.fromEntries(formFields.map((field) => [field.id, field.value]));
  const isShown = currentAddress().view === "clase";
  if (!isShown) return;
  keepInAddress({
    ...values,
    children: forChildren.checked ? "1" : "",
    boards: designed.boards.join(" "),
    planted: designed.planted.join(";"),
  });
}

function showTopicOptions() {
  part("class-per-board").hidden = !topic();
}

/** @param {URLSearchParams} parameters */
export function showSheetsForm(parameters) {
  const boards = parameters.get("boards");
  if (!boards) {
    if (designed.boards.length) keepSheets();
    return;
  }
  for (const field of formFields) field.value = parameters.get(field.id) ?? "";
  forChildren.checked = Boolean(parameters.get("children"));
  showTopicOptions();
  designed = {
    request: JSON.stringify(conditions()),
    boards: boards.split(" "),
    planted: parameters.get("planted")?.split(";") ?? [],
    notices: [],
  };
  make();
}

/** @param {{ route: string, doubts: string[] } | null} sheets */
function showSheets(sheets) {
  part("class-intro").hidden = Boolean(sheets);
  part("class-ready").hidden = !sheets;
  if (!sheets) return;
  keepSheets();
  const words = plantedWords().sort(new Intl.Collator(language).compare).join(", ");
  fill(part("class-planted"), words && _("Hidden in these sheets: {words}.", { words }));
  fill(part("class-doubts"), ...sheets.doubts.map(notice));
  const src = `/api/${sheets.route}`;
  byId("class-open", HTMLAnchorElement).href = src;
  fill(
    part("class-preview"),
    element("iframe", { src, title: _("The sheets, as they will print") }),
  );
}

function make() {
  const count = input("class-count");
  const isValid = count.checkValidity();
  showError(
    "class-count",
    isValid ? null : _("Give a whole number from 1 to {limit}.", { limit: count.max }),
  );
  if (isValid) requests.ask(makeSheets, showSheets);
  else count.focus();
}

function makeAfresh() {
  designed = NO_BOARDS;
  make();
  if (input("class-count").checkValidity()) part("class-result").focus();
}

part("class-form").addEventListener("submit", (event) => {
  event.preventDefault();
  makeAfresh();
});
part("class-form").addEventListener("change", () => {
  if (!part("class-ready").hidden) make();
});
topicField.addEventListener("input", showTopicOptions);
onClick("class-example", () => {
  input("class-count").value = "4";
  topicField.value = EXAMPLE_TOPIC;
  showTopicOptions();
  makeAfresh();
});
onClick("class-print", () => part("class-preview").querySelector("iframe")?.contentWindow?.print());
// The sheets have the paper's width, so their frame is scaled down to fit.
new ResizeObserver(([{ contentRect }]) => {
  part("class-preview").style.setProperty("--width", String(contentRect.width));
}).observe(part("class-preview"));
