/** The pieces that show a solved clue, on a day's card and in a sheet's list. */

import { element, icon } from "../shared/dom.js";
import { _, language, ngettext } from "../shared/settings.js";

/**
 * @typedef {object} Solved A row of /api/clues, with its details
 * @property {number} line
 * @property {number} day
 * @property {number} number
 * @property {string} date
 * @property {string} definition
 * @property {string} hint
 * @property {string} answer
 * @property {string | null} kind
 * @property {string | null} solution
 * @property {string | null} source
 * @property {string} status
 * @property {string | null} explanation
 * @property {number | null} probability
 * @property {string} before
 * @property {string} marked
 * @property {string} after
 * @property {string | null} ends
 * @property {string[] | null} other_words
 * @property {string[] | null} near
 */

/** @type {Record<string, { label: string, tone: string, symbol: string }>} */
export const STATUSES = {
  sure: { label: _("Sure"), tone: "good", symbol: "check" },
  known: { label: _("Your answer"), tone: "good", symbol: "check" },
  doubtful: { label: _("Doubtful"), tone: "unsure", symbol: "doubt" },
  unsolved: { label: _("Unsolved"), tone: "plain", symbol: "minus" },
  conflict: { label: _("Does not fit"), tone: "bad", symbol: "warning" },
  unusable: { label: _("Can't be read"), tone: "bad", symbol: "warning" },
};

/** @type {Record<string, (count: number) => string>} */
export const COUNTED_STATUSES = {
  sure: (count) => ngettext("{count} is sure", "{count} are sure", count),
  known: (count) => ngettext("{count} is yours", "{count} are yours", count),
  doubtful: (count) => ngettext("{count} is doubtful", "{count} are doubtful", count),
  unsolved: (count) => ngettext("{count} is unsolved", "{count} are unsolved", count),
  conflict: (count) => ngettext("{count} does not fit", "{count} do not fit", count),
  unusable: (count) => ngettext("{count} is unreadable", "{count} are unreadable", count),
};

/**
 * @param {string} status
 * @param {string} text
 */
export function badge(status, text) {
  const { tone, symbol } = STATUSES[status];
  return element("span", { class: `badge ${tone}` }, icon(symbol), text);
}

/** @param {Solved} clue */
export function statusOf({ status, probability }) {
  const { label } = STATUSES[status];
  if (status !== "sure" && status !== "doubtful") return badge(status, label);
  // Rounded down, so that no doubtful answer shows 90% and no answer claims 100%
  const share = Math.min(Math.floor((probability ?? 0) * 100), 99) / 100;
  return badge(status, `${label} · ${share.toLocaleString(language, { style: "percent" })}`);
}

/** @param {Solved} clue */
export function markedDefinition({ before, marked, after }) {
  return [before, marked && element("mark", {}, marked), after];
}

/**
 * Make a sentence of an explanation, which is written to stand in a table's cell.
 * @param {string} clause
 */
export function asSentence(clause) {
  return `${clause[0].toUpperCase()}${clause.slice(1)}.`;
}

/**
 * Split an alternative such as `impone (if 2 is preparado)`.
 * @param {string} text
 */
export function wordAndCondition(text) {
  const [, word, condition] = text.match(/^(.*?)(?: \((.*)\))?$/s) ?? [];
  return { word, condition };
}

/** @param {string} date As 2025-03-01, or in the user's own words */
export function dateInWords(date) {
  const time = /^\d{4}-\d\d-\d\d$/.test(date) ? Date.parse(`${date}T12:00`) : Number.NaN;
  if (Number.isNaN(time)) return date || _("No date");
  const text = new Date(time).toLocaleDateString(language, { dateStyle: "full" });
  return text[0].toUpperCase() + text.slice(1);
}

/**
 * Group rows into days, each in the order of its numbers.
 * @param {Solved[]} rows
 */
export function byDay(rows) {
  /** @type {Map<number, Solved[]>} */
  const days = new Map(rows.map((row) => [row.day, []]));
  for (const row of rows) days.get(row.day)?.push(row);
  return [...days.values()].map((day) => day.sort((a, b) => a.number - b.number));
}
