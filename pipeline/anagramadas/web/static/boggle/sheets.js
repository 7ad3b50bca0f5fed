/** A class's sheets: boards designed to a level, and then a page of them to print. */

import { byId, element, fill, input, onClick, part, select, showError } from "../shared/dom.js";
import { post, Questions, send } from "../shared/server.js";
import { _, language } from "../shared/settings.js";
import { randomSeed } from "./play.js";

/** @type {Record<string, { min_frequency: number, min_words: number, max_words: number }>} */
const LEVELS = {
  easy: { min_frequency: 20, min_words: 15, max_words: 25 },
  medium: { min_frequency: 5, min_words: 35, max_words: 55 },
  hard: { min_frequency: 1, min_words: 70, max_words: 110 },
};
const questions = new Questions(part("class-result"), () => "class");
/**
 * The boards last designed. They stay while only the title or the paper changes.
 * @type {{ request: string, boards: string[] }}
 */
let designed = { request: "", boards: [] };

const wordsToHide = () =>
  input("class-plant")
    .value.trim()
    .split(/[\s,;]+/)
    .join(",");

/** @param {AbortSignal} signal */
async function boardsFor(signal) {
  const conditions = {
    ...LEVELS[select("class-level").value],
    count: input("class-count").valueAsNumber,
    size: select("class-size").value,
    plant: wordsToHide(),
    no_dead_tiles: true,
    clean: true,
  };
  const request = JSON.stringify(conditions);
  if (designed.request !== request) {
    const { rows } = await post("boggle/design", { ...conditions, seed: randomSeed() }, signal);
    designed = { request, boards: rows.map((row) => row.board) };
  }
  return designed.boards;
}

/** @param {AbortSignal} signal */
async function routeOfSheets(signal) {
  const query = new URLSearchParams({
    title: input("class-title").value,
    include: wordsToHide(),
    min_frequency: String(LEVELS[select("class-level").value].min_frequency),
    per_page: select("class-per-page").value,
    paper: select("class-paper").value,
    keys: select("class-keys").value,
    clean: "true",
    language,
  });
  for (const board of await boardsFor(signal)) query.append("board", board);
  const route = `boggle/print?${query}`;
  // A frame can't report an error, so the page is fetched first. The frame then finds it cached.
  await (await send(route, { signal })).blob();
  return route;
}

/** @param {string | null} route */
function showSheets(route) {
  part("class-intro").hidden = Boolean(route);
  part("class-ready").hidden = !route;
  if (!route) return;
  const src = `/api/${route}`;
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
  if (isValid) questions.ask(routeOfSheets, showSheets);
  else count.focus();
}

function makeAfresh() {
  designed = { request: "", boards: [] };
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
onClick("class-example", () => {
  input("class-count").value = "4";
  input("class-plant").value = "verano";
  makeAfresh();
});
onClick("class-print", () => part("class-preview").querySelector("iframe")?.contentWindow?.print());
// The sheets have the paper's width, so their frame is scaled down to fit.
new ResizeObserver(([{ contentRect }]) => {
  part("class-preview").style.setProperty("--width", String(contentRect.width));
}).observe(part("class-preview"));
