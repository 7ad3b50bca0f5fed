/** The words' screen: one field, which each of its searches reads in its own way. */

import { keepInAddress } from "../shared/address.js";
import { button, element, fill, input, intro, notice, part, select } from "../shared/dom.js";
import { LatestRequest, post } from "../shared/server.js";
import { _, gameOption, settings } from "../shared/settings.js";
import { LINE_END, SEARCHES } from "./searches.js";

const TYPING_PAUSE = 200;
const field = input("query");
const results = part("words-results");
const requests = new LatestRequest(results, () => "query");
let search = SEARCHES[""];

/**
 * @param {string} count
 * @param {import("../shared/dom.js").Child[]} children
 */
function showResults(count, ...children) {
  fill(part("words-count"), count);
  fill(results, ...children);
}

function showExamples() {
  const buttons = search.examples.map((example) => {
    const tryIt = () => {
      field.value = example;
      results.focus({ preventScroll: true });
      ask();
    };
    return button({ class: "button soft" }, tryIt, example);
  });
  requests.clear();
  showResults("", intro(_("Try an example"), element("div", { class: "row" }, ...buttons)));
}

/** @param {import("../shared/server.js").Answer<any> | null} answer */
function showAnswer(answer) {
  if (!answer) return showResults("");
  const { rows } = answer;
  // The one notice about phrases says that the list is cut, as their count does.
  const notices = search.isSlow ? [] : answer.notices.map(notice);
  if (rows.length) {
    showResults(search.count?.(rows) ?? "", ...notices, ...search.list(rows));
  } else {
    const advice = search.nothing ?? _("Check the letters, or ask for less.");
    showResults(_("Nothing fits."), ...notices, intro(advice));
  }
}

function awaitSearch() {
  requests.clear();
  showResults("", intro(_("Press Enter, or the magnifying glass, to search.")));
}

function ask(delay = 0) {
  const text = field.value.trim();
  keepInAddress({ q: text });
  if (!text) return showExamples();
  const request = search.request(text);
  requests.ask((signal) => post(search.route, request, signal), showAnswer, delay);
}

/** @param {import("../shared/address.js").Address} address */
export function show({ view, parameters }) {
  search = SEARCHES[view];
  fill(part("query-label"), search.label);
  fill(part("query-help"), search.help);
  field.value = parameters.get("q") ?? field.value;
  requests.clear();
  showResults("");
  ask();
}

fill(select("rack-game"), ...settings.offeredGames.map(gameOption));
part("search").addEventListener("input", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
  if (!isTyping) ask();
  else if (!search.isSlow || !field.value.trim()) ask(TYPING_PAUSE);
  else awaitSearch();
});
field.addEventListener("paste", (event) => {
  const lines = (event.clipboardData?.getData("text") ?? "").trim().split(/[\r\n]+/);
  if (search !== SEARCHES[""] || lines.length < 2) return;
  event.preventDefault();
  field.setRangeText(
    lines.join(LINE_END),
    field.selectionStart ?? 0,
    field.selectionEnd ?? 0,
    "end",
  );
  ask();
});
part("search").addEventListener("submit", (event) => {
  event.preventDefault();
  ask();
});
// On a phone the options would push the results out of sight.
part("word-options").toggleAttribute("open", matchMedia("(min-width: 900px)").matches);
