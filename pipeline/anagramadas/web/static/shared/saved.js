/** The dialog that lists the saved days or games, and exports and imports them all. */

import {
  button,
  byId,
  download,
  element,
  fill,
  icon,
  input,
  onClick,
  onFileChosen,
  part,
  showError,
} from "./dom.js";
import { _, language } from "./settings.js";
import { stores, VERSION } from "./store.js";

/**
 * @template Content
 * @typedef {object} Listing
 * @property {import("./store.js").Store<Content>} store
 * @property {string} title
 * @property {string} newLabel
 * @property {{ label: string, action: () => void }} [otherNew] Another way to start one
 * @property {(content: Content) => { name: string, detail: string }} describe
 * @property {(a: Content, b: Content) => number} [order] By default, the latest edited is first.
 * @property {(name: string) => void} [rename] Renames the current one.
 */

const FORMAT = "anagramadas";
const dialog = byId("saved", HTMLDialogElement);
/** @type {Listing<any>} */
let listing;

/** @param {import("./store.js").Saved<any>} saved */
function removeWithUndo(saved) {
  const { store, describe } = listing;
  const { content, updated } = store.remove(saved);
  render();
  const undo = () => {
    store.add(content, updated);
    fill(part("saved-status"));
    render();
    part("saved-new").focus();
  };
  const undoButton = button({}, undo, _("Undo"));
  fill(part("saved-status"), _("Deleted: {name}.", describe(saved.content)), " ", undoButton);
  undoButton.focus();
}

/** @param {import("./store.js").Saved<any>} saved */
function item(saved) {
  const { name, detail } = listing.describe(saved.content);
  const time = new Date(saved.updated).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const open = () => {
    listing.store.open(saved);
    dialog.close();
  };
  return element(
    "li",
    {},
    button(
      { class: "saved-item", "aria-current": saved.id === listing.store.currentId },
      open,
      element("b", {}, name),
      element("span", { class: "quiet" }, detail),
      element("small", {}, _("Last changed: {time}", { time })),
    ),
    button(
      { class: "button bare", "aria-label": _("Delete {name}", { name }) },
      () => removeWithUndo(saved),
      icon("bin"),
    ),
  );
}

function render() {
  const { store, order, describe } = listing;
  const all = store.all();
  if (order) all.sort((a, b) => order(a.content, b.content));
  const none = element(
    "li",
    { class: "quiet" },
    _("Nothing yet. What you type is saved by itself."),
  );
  fill(part("saved-list"), ...(all.length ? all.map(item) : [none]));
  const name = input("saved-name");
  if (document.activeElement !== name) name.value = describe(store.current).name;
}

/**
 * @template Content
 * @param {Listing<Content>} wanted
 */
export function showSaved(wanted) {
  listing = wanted;
  fill(part("saved-title"), wanted.title);
  fill(part("saved-new"), icon("plus"), wanted.newLabel);
  fill(part("saved-other"), wanted.otherNew?.label);
  part("saved-other").hidden = !wanted.otherNew;
  fill(part("saved-status"));
  showError("import", null);
  part("saved-name-field").hidden = !wanted.rename;
  render();
  dialog.showModal();
}

function exportAll() {
  const kept = Object.fromEntries(stores.map((store) => [store.name, store.backup()]));
  const text = JSON.stringify({ format: FORMAT, version: VERSION, ...kept }, null, 1);
  const date = new Date().toISOString().slice(0, 10);
  download(new Blob([text], { type: "application/json" }), `anagramadas-${date}.json`);
}

/**
 * Say why a backup can't be imported, if it can't. It is taken whole or not at all.
 * @param {any} backup
 * @param {string} file
 */
function faultIn(backup, file) {
  if (backup?.format !== FORMAT) {
    return _("{file} is not a copy made by this page. Choose one made with Export.", { file });
  }
  if (backup.version > VERSION) {
    return _("{file} is from a later version. Update anagramadas to open it.", { file });
  }
  const isWhole = stores.every((store) => {
    const kept = backup[store.name];
    return Array.isArray(kept) && kept.every((saved) => store.canOpen(saved));
  });
  return isWhole
    ? null
    : _("{file} is damaged, so nothing was imported. Export it again.", { file });
}

/** @param {File} file */
async function importAll(file) {
  const backup = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  const fault = faultIn(backup, file.name);
  showError("import", fault);
  fill(part("saved-status"));
  if (fault) return;
  /** @type {Record<string, number>} */
  const added = {};
  for (const store of stores) {
    const before = store.all();
    for (const { content, updated } of backup[store.name]) {
      store.add(content, Number(updated) || Date.now(), before);
    }
    added[store.name] = store.all().length - before.length;
  }
  fill(part("saved-status"), _("Imported. New days: {days}. New games: {games}.", added));
  render();
}

onClick("export", exportAll);
onFileChosen("import", "import-file", importAll);
onClick("saved-new", () => {
  listing.store.open();
  dialog.close();
});
onClick("saved-other", () => {
  dialog.close();
  listing.otherNew?.action();
});
input("saved-name").addEventListener("input", () => {
  listing.rename?.(input("saved-name").value);
  render();
});
