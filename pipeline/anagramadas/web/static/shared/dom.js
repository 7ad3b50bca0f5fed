/** Making and finding elements. A string always becomes text, and never markup. */

import { _ } from "./settings.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

const TOAST_MILLISECONDS = 6000;
let toastTimer = 0;

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);
/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => byId(id, HTMLSelectElement);

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  part(id).addEventListener("click", () => action());
}

/**
 * Replace an element's children. If one had the focus, its successor with the same key gets it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const key = document.activeElement?.getAttribute("data-key");
  const hadFocus = key && parent.contains(document.activeElement);
  parent.replaceChildren(...children.flatMap((child) => child || []));
  const successor = hadFocus && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Attributes} attributes One that is false or undefined is left out.
 * @param {Child[]} children
 */
function withContent(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) made.setAttribute(name, String(value));
  }
  fill(made, ...children);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return withContent(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svgElement(tag, attributes, ...children) {
  return withContent(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/** @param {string} name One of those in templates/icons.html */
export function icon(name) {
  const symbol = svgElement("use", { href: `#icon-${name}` });
  return svgElement("svg", { class: "icon", "aria-hidden": true }, symbol);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const made = element("button", { type: "button", class: "button", ...attributes }, ...children);
  made.addEventListener("click", () => action());
  return made;
}

/** @param {string} text */
export function notice(text) {
  return element("p", { class: "notice" }, icon("warning"), element("span", {}, text));
}

/**
 * What stands where there is nothing to list.
 * @param {string} text
 * @param {Child[]} actions
 */
export function intro(text, ...actions) {
  return element("div", { class: "intro" }, element("p", {}, text), ...actions);
}

/**
 * Show a sentence in the slot beside a field, or with none, clear it.
 * @param {string} id The field's. The slot's ends in `-error`.
 * @param {string | null} sentence
 * @param {Child} [action]
 */
export function showError(id, sentence, action) {
  const slot = part(`${id}-error`);
  const field = document.getElementById(id);
  // An error that offers to try again is not the field's fault.
  if (field?.matches("input, textarea")) {
    field.setAttribute("aria-invalid", String(Boolean(sentence && !action)));
  }
  if (!sentence) {
    fill(slot);
    return;
  }
  const isRepeated = slot.querySelector("span")?.textContent === sentence;
  if (isRepeated) return; // A screen reader would say it again.
  fill(slot, icon("warning"), element("span", {}, sentence), action);
  if (field === document.activeElement) slot.scrollIntoView({ block: "nearest" });
}

/**
 * List the first items, with a button that shows more.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} render
 * @param {number} atATime
 * @param {number} atFirst
 */
export function paged(list, items, render, atATime, atFirst = atATime) {
  /** @param {number} count */
  const add = (count) => {
    const added = items.slice(list.children.length, list.children.length + count).map(render);
    list.append(...added);
    more.hidden = list.children.length >= items.length;
    return added;
  };
  const showMore = () => add(atATime)[0].querySelector("button")?.focus({ preventScroll: true });
  const more = button({ class: "button more" }, showMore, _("Show more"));
  add(atFirst);
  return element("div", { class: "stack paged" }, list, more);
}

/**
 * Say briefly what has just happened.
 * @param {string} text
 */
export function toast(text) {
  fill(part("toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(part("toast")), TOAST_MILLISECONDS);
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Make a button open a file chooser, and pass on the file.
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => void} take
 */
export function onFileChosen(buttonId, inputId, take) {
  const chooser = input(inputId);
  onClick(buttonId, () => chooser.click());
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file) take(file);
    chooser.value = ""; // So that the same file can be chosen again, once it is corrected
  });
}
