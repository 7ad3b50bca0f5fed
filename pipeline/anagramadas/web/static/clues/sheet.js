/** A spreadsheet of clues: dropped in, read on screen, and downloaded solved. */

import { currentAddress } from "../shared/address.js";
import {
  button,
  download,
  element,
  fill,
  input,
  intro,
  notice,
  onClick,
  onFileChosen,
  paged,
  part,
  select,
} from "../shared/dom.js";
import { wordButton } from "../shared/entry.js";
import { LatestRequest, Refusal, send } from "../shared/server.js";
import { _, ngettext, settings } from "../shared/settings.js";
import { dayOf, openDay } from "./day.js";
import { exampleSheet } from "./example.js";
import {
  asSentence,
  badge,
  byDay,
  COUNTED_STATUSES,
  dateInWords,
  markedDefinition,
  STATUSES,
  statusOf,
  wordAndCondition,
} from "./verdict.js";

/** @typedef {import("./verdict.js").Solved} Solved */

const DAYS_AT_A_TIME = 24;
const NOTICES_AT_A_TIME = 3;
const ALTERNATIVES_SHOWN = 3;
const reading = new LatestRequest(part("sheet-results"), () => "sheet");
const downloading = new LatestRequest(part("sheet-summary"), () => "sheet-download");
/**
 * The server keeps no file, so this is sent again for each download.
 * @type {{ name: string, content: Promise<ArrayBuffer | Refusal> } | undefined}
 */
let chosen;
/** @type {Solved[][]} */
let days = [];

/**
 * @param {string} route
 * @param {Record<string, string>} more
 * @param {AbortSignal} signal
 */
async function sendFile(route, more, signal) {
  const body = await chosen?.content;
  if (body instanceof Refusal) throw body;
  const options = { sheet: input("sheet-name").value, encoding: select("sheet-encoding").value };
  const given = Object.entries({ name: chosen?.name ?? "", ...options, ...more });
  const query = new URLSearchParams(given.filter(([, value]) => value));
  return send(`${route}?${query}`, { method: "POST", body, signal });
}

/** @param {Solved} clue */
function clueItem(clue) {
  const others = (clue.other_words ?? []).slice(0, ALTERNATIVES_SHOWN);
  const links = others.map((text) => wordButton(wordAndCondition(text).word));
  return element(
    "li",
    {},
    element("span", { class: "clue-number" }, String(clue.number)),
    element(
      "div",
      {},
      element(
        "p",
        {},
        ...markedDefinition(clue),
        " ",
        clue.hint && element("span", { class: "hint" }, clue.hint),
      ),
      element(
        "p",
        { class: "row" },
        clue.solution && wordButton(clue.solution, "solution"),
        statusOf(clue),
      ),
      clue.explanation && element("p", { class: "quiet" }, asSentence(clue.explanation)),
      links.length > 0 && element("p", { class: "row quiet" }, _("Or:"), ...links),
    ),
  );
}

/** @param {Solved[]} rows */
function dayCard(rows) {
  const { date } = rows[0];

  const open = button(
    { class: "button bare", title: _("Copy it to My days, to work on it") },
    () => openDay(dayOf(rows)),
    _("Keep"),
  );
  const canOpen = rows.length <= settings.maxDayClues;
  return element(
    "div",
    { class: "card sheet-day" },
    element("div", { class: "card-head" }, element("h3", {}, dateInWords(date)), canOpen && open),
    element("ol", {}, ...rows.map(clueItem)),
  );
}

function showDays() {
  /** @param {Solved} clue */
  const isInDoubt = (clue) => STATUSES[clue.status].tone !== "good";
  const shown = input("sheet-doubts").checked ? days.filter((day) => day.some(isInDoubt)) : days;
  const list = paged(element("div", { class: "day-grid" }), shown, dayCard, DAYS_AT_A_TIME);
  fill(part("sheet-days"), shown.length ? list : days.length > 0 && intro(_("No day has doubts.")));
}

/** @param {import("../shared/server.js").Answer<Solved> | null} answer */
function showAnswer(answer) {
  const { rows, notices } = answer ?? { rows: [], notices: [] };
  days = byDay(rows);

  part("sheet-summary").hidden = !answer;
  part("sheet-drop").classList.toggle("done", Boolean(answer));
  const size = ngettext("{count} clue", "{count} clues", rows.length);
  fill(part("sheet-title"), `${chosen?.name} · ${size}`);
  const counts = Object.entries(COUNTED_STATUSES).map(([status, counted]) => {
    const count = rows.filter((row) => row.status === status).length;
    return count > 0 && badge(status, counted(count));
  });
  fill(part("sheet-counts"), ...counts);
  const list = element("div", { class: "stack" });
  fill(
    part("sheet-notices"),
    notices.length > 0 && paged(list, notices, notice, NOTICES_AT_A_TIME),
  );
  showDays();
}

function solve() {
  if (!chosen) return;
  downloading.clear();
  showAnswer(null);
  reading.ask(async (signal) => (await sendFile("clues/sheet", {}, signal)).json(), showAnswer);
}

/** @param {File} file */
async function contentOf(file) {
  if (file.size > settings.maxFileBytes) {
    const values = { file: file.name, limit: settings.maxFileBytes / 2 ** 20 };
    return new Refusal(_("{file} is past the limit of {limit} MiB. Split it.", values));
  }
  const unreadable = _("{file} can't be read. Choose a file, not a folder.", { file: file.name });
  return file.arrayBuffer().catch(() => new Refusal(unreadable));
}

/** @param {File} file */
function take(file) {
  chosen = { name: file.name, content: contentOf(file) };
  input("sheet-name").value = "";
  select("sheet-encoding").value = "";
  location.hash = "pistas/hoja";
  solve();
}

for (const format of ["xlsx", "csv"]) {
  onClick(`sheet-${format}`, () => {
    const name = _("{name}-solved", { name: chosen?.name.replace(/\.[^.]*$/, "") ?? "" });
    downloading.ask(
      async (signal) => (await sendFile("clues/sheet/download", { format }, signal)).blob(),
      (file) => file && download(file, `${name}.${format}`),
    );
  });
}
onFileChosen("sheet-choose", "sheet-file", take);
onClick("sheet-example", () => take(exampleSheet()));
part("sheet-options").addEventListener("change", solve);
input("sheet-doubts").addEventListener("change", showDays);

// A file that is dropped anywhere else would make the browser leave the page.
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  if (["", "pistas"].includes(currentAddress().screen)) take(file);
});
