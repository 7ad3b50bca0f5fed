/** Starts the page, and shows the screen that its address names. */

import * as board from "./board/screen.js";
import * as boggle from "./boggle/play.js";

import * as day from "./clues/day.js";
import "./clues/sheet.js";
import { currentAddress } from "./shared/address.js";
import { byId, onClick } from "./shared/dom.js";
import * as words from "./words/screen.js";

const SECONDS_IN_A_YEAR = 365 * 24 * 60 * 60;
/** @type {Map<string, { show: (address: import("./shared/address.js").Address) => void }>} */
const SCREENS = new Map(Object.entries({ pistas: day, tablero: board, palabras: words, boggle }));

/**
 * @param {Iterable<HTMLAnchorElement>} links
 * @param {(link: HTMLAnchorElement) => boolean} isCurrent
 */
function markCurrent(links, isCurrent) {
  for (const link of links) {
    link.setAttribute("aria-current", isCurrent(link) ? "page" : "false");
  }
}

/**
 * Show the parts of a screen that belong to a view, or else to its first. Return the one shown.
 * @param {HTMLElement} section
 * @param {string} wanted
 */
function showView(section, wanted) {
  /** @type {HTMLAnchorElement[]} */
  const links = Array.from(section.querySelectorAll("a[data-view-link]"));
  const view = links.some((link) => link.dataset.viewLink === wanted) ? wanted : "";
  markCurrent(links, (link) => link.dataset.viewLink === view);
  for (const part of section.querySelectorAll("[data-view]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-view")?.split(" ").includes(view));
  }
  return view;
}

function showScreen() {
  const address = currentAddress();
  const name = SCREENS.has(address.screen) ? address.screen : "pistas";
  markCurrent(document.querySelectorAll(".screens a"), (link) => link.hash === `#${name}`);
  for (const section of document.querySelectorAll("section")) {
    if (section.dataset.screen) section.hidden = section.dataset.screen !== name;
    if (section.dataset.screen === name) {
      document.title = `${section.querySelector("h1")?.textContent} · anagramadas`;
      SCREENS.get(name)?.show({ ...address, view: showView(section, address.view) });
    }
  }
}

window.addEventListener("hashchange", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showScreen();
  window.scrollTo(0, 0);
});

onClick("language", () => {
  const language = byId("language", HTMLElement).lang;
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs HTTPS, which a home network lacks.
  document.cookie = `anagramadas_language=${language}; max-age=${SECONDS_IN_A_YEAR}; samesite=lax`;
  location.reload();
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("mousedown", (event) => {
    const isOnTheBackdrop = event.target === dialog;
    if (isOnTheBackdrop) dialog.close();
  });
}

showScreen();
