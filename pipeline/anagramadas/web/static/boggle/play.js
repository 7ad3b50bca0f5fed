/** One Boggle board, typed or rolled, and its words. */

import { keepInAddress } from "../shared/address.js";
import {
  button,
  element,
  fill,
  input,
  intro,
  onClick,
  paged,
  part,
  select,
  showError,
} from "../shared/dom.js";
import { lookUp, minFrequency } from "../shared/entry.js";
import { LatestRequest, post } from "../shared/server.js";
import { _, ngettext } from "../shared/settings.js";
import { drawDice, gridOf, randomSeed, textOf } from "./dice.js";
import { showSheetsForm } from "./sheets.js";

/** @typedef {{ word: string, points: number, path: string }} Found */

const EXAMPLE = "cosa rtie anld emos";
const TYPING_PAUSE = 200;
const WORDS_AT_A_TIME = 60;
const field = input("boggle-letters");
const results = part("boggle-words");
const requests = new LatestRequest(results, () => "boggle-letters");

const typedGrid = () => gridOf(field.value, Number.parseInt(select("boggle-size").value, 10));

/** @param {Found} found */
function chip({ word, path }) {
  const choose = () => {
    results.querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", "false");
    made.setAttribute("aria-pressed", "true");
    drawDice(typedGrid(), path);
    fill(part("boggle-entry"), element("b", { class: "chosen-word" }, word), lookUp(word));
  };
  const made = button({ class: "chip", "aria-pressed": "false" }, choose, word);
  return element("li", {}, made);
}

/** @param {Found[]} words All of one length */
function group(words) {
  const letters = ngettext("{count} letter", "{count} letters", words[0].word.length);
  const points = ngettext("{count} point", "{count} points", words[0].points);
  return element(
    "div",
    { class: "word-group" },
    element("h3", {}, letters, " ", element("span", { class: "quiet" }, `· ${points}`)),
    paged(element("ul", { class: "chips" }), words, chip, WORDS_AT_A_TIME),
  );
}

/**
 * @param {string} title
 * @param {import("../shared/dom.js").Child[]} children
 */
function showResults(title, ...children) {
  fill(part("boggle-count"), title);
  fill(results, ...children);
  results.inert = false;
}

/** @param {import("../shared/server.js").Answer<Found> | null} answer */
function showWords(answer) {
  if (!answer) return showResults(_("Words"));
  const { rows } = answer;
  if (!rows.length) return showResults(_("Words"), intro(_("This board has no word. Roll again.")));
  const lengths = [...new Set(rows.map(({ word }) => word.length))].sort((a, b) => b - a);
  const words = ngettext("{count} word", "{count} words", rows.length);
  const points = ngettext(
    "{count} point",
    "{count} points",
    rows.reduce((sum, row) => sum + row.points, 0),
  );
  showResults(
    `${words} · ${points}`,
    ...lengths.map((length) => group(rows.filter(({ word }) => word.length === length))),
  );
  fill(part("boggle-entry"), element("p", { class: "quiet" }, _("Tap a word to see its path.")));
}

function showIntro() {
  const tryIt = () => {
    field.value = EXAMPLE;
    results.focus({ preventScroll: true });
    solve();
  };
  const example = button({ class: "button soft" }, tryIt, _("Try an example"));
  requests.clear();
  showResults(_("Words"), intro(_("The words appear once the board is full.")));
  if (field.value.trim()) return;
  fill(part("boggle-entry"), intro(_("Type your board's letters, or roll the dice."), example));
}

/** @param {{ isTyping?: boolean }} how While someone types, a board that is not full is no error. */
function solve({ isTyping = false } = {}) {
  const grid = typedGrid();
  keepInAddress({ letras: field.value.trim() });
  drawDice(grid);
  fill(part("boggle-entry"));
  if (grid.fault) {
    showIntro();
    if (!isTyping) showError("boggle-letters", grid.fault);
    return;
  }
  const request = {
    board: textOf(grid),
    min_frequency: minFrequency("boggle-common"),
    clean: input("boggle-clean").checked,
    children: input("boggle-children").checked,
  };
  results.inert = true; // Until the answer comes, its words are another board's.
  requests.ask(
    (signal) => post("boggle/solve", request, signal),
    showWords,
    isTyping ? TYPING_PAUSE : 0,
  );
}

function roll() {
  requests.ask(
    (signal) =>
      post("boggle/roll", { size: select("boggle-size").value, seed: randomSeed() }, signal),
    (answer) => {
      if (!answer) return;
      field.value = answer.rows[0].board.replaceAll("/", " ");
      solve();
    },
  );
}

/** @param {import("../shared/address.js").Address} address */
export function show({ view, parameters }) {
  if (view) return showSheetsForm(parameters);
  field.value = parameters.get("letras") ?? field.value;
  solve({ isTyping: true });
}

field.addEventListener("input", () => solve({ isTyping: true }));
part("boggle-form").addEventListener("submit", (event) => {
  event.preventDefault();
  solve();
});
for (const id of ["boggle-size", "boggle-common", "boggle-clean", "boggle-children"]) {
  part(id).addEventListener("change", () => solve({ isTyping: true }));
}
onClick("boggle-roll", roll);
onClick("boggle-qu", () => {
  field.setRangeText("[qu]", field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.focus();
  solve({ isTyping: true });
});
