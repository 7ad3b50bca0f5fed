/** What the server tells the scripts, and their messages in the page's language. */

/**
 * @typedef {object} GameRules
 * @property {string} title
 * @property {Record<string, number>} points By tile, in capitals
 * @property {number} bonus For playing all seven tiles
 * @property {number} tileCount
 * @property {number} minBagToExchange
 * @property {number} passesToForfeit In a row; 0 is never
 * @property {[letter: number, word: number][][]} premiums By row and column
 */

/**
 * @typedef {object} Settings
 * @property {Record<string, string | string[]>} messages
 * @property {Record<string, GameRules>} games
 * @property {string[]} offeredGames Those that suit the corpus
 * @property {string} wordLanguage
 * @property {number} commonPerMillion
 * @property {string | null} sharedAddress Where other devices find the page, if they can
 * @property {number} maxFileBytes
 * @property {number} maxDayClues
 */

/** @type {Settings} */
export const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");
export const language = document.documentElement.lang;

/** @typedef {Record<string, string | number>} Values */

/**
 * @param {string} message
 * @param {Values} values
 */
function filledIn(message, values) {
  return message.replace(/\{(\w+)\}/g, (_field, name) => values[name].toLocaleString(language));
}

/**
 * Translate a message, which must be one string in double quotes, and fill in its fields.
 * @param {string} message
 * @param {Values} values
 */
export function _(message, values = {}) {
  return filledIn(String(settings.messages[message]), values);
}

/**
 * @param {string} singular
 * @param {string} _plural Only for the catalogue, which finds both forms by the singular
 * @param {number} count
 */
export function ngettext(singular, _plural, count) {
  return filledIn(settings.messages[singular][count === 1 ? 0 : 1], { count });
}

/** @param {string} name A key of `settings.games` */
export function gameOption(name) {
  return new Option(settings.games[name].title, name);
}
