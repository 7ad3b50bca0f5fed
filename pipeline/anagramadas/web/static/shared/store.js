/**
 * The days and games that the browser keeps. docs/formats.md describes what is stored.
 *
 * Each has a key of its own, so two tabs don't overwrite each other's, and one that is damaged or
 * from a later version is left alone without hiding the rest.
 */

import { showError } from "./dom.js";
import { _ } from "./settings.js";

export const VERSION = 1;

/**
 * @template Content
 * @typedef {{ version: number, id: string, updated: number, content: Content }} Saved
 */

/**
 * @template Content
 * @typedef {object} Kind
 * @property {"days" | "games"} name
 * @property {(others: Content[]) => Content} fresh
 * @property {(content: any) => boolean} isValid It may throw on nonsense.
 */

/** @type {Store<any>[]} */
export const stores = [];

/**
 * Use the browser's storage, which may be full or turned off.
 * @template Result
 * @param {(storage: Storage) => Result} action
 */
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    showError(
      "storage",
      _("This browser can't save your changes: its storage is full or turned off. Export a copy."),
    );
    return undefined;
  }
}

/** @template Content */
export class Store {
  #kind;
  #prefix;
  #onOpen;
  /** @type {Saved<Content>} */
  #current;

  /**
   * @param {Kind<Content>} kind
   * @param {() => void} onOpen Called when `current` becomes another, or another tab changes it
   */
  constructor(kind, onOpen) {
    this.#kind = kind;
    this.#prefix = `anagramadas/${kind.name}/`;
    this.#onOpen = onOpen;
    const lastId = withStorage((storage) => storage.getItem(this.#openKey));
    this.#current = this.#read(`${this.#prefix}${lastId}`) ?? this.#fresh();
    stores.push(this);
    window.addEventListener("storage", ({ key }) => {
      if (key === this.#prefix + this.currentId) this.#refresh();
    });
    // A page that the Back button brings back has missed those events.
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.#refresh());
  }

  get name() {
    return this.#kind.name;
  }

  get current() {
    return this.#current.content;
  }

  get currentId() {
    return this.#current.id;
  }

  get #openKey() {
    return `anagramadas/open/${this.name}`;
  }

  /** @param {any} saved */
  canOpen(saved) {
    try {
      return saved.version === VERSION && this.#kind.isValid(saved.content);
    } catch {
      return false;
    }
  }

  /**
   * @param {string} key
   * @returns {Saved<Content> | undefined}
   */
  #read(key) {
    try {
      const saved = JSON.parse(localStorage.getItem(key) ?? "");
      return this.canOpen(saved) ? saved : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * Read an item again, since another tab may have changed it.
   * @param {Saved<Content>} saved
   */
  #latest(saved) {
    return this.#read(this.#prefix + saved.id) ?? saved;
  }

  #refresh() {
    this.#current = this.#latest(this.#current);
    this.#onOpen();
  }

  /** @param {Saved<Content>} saved */
  #write(saved) {
    withStorage((storage) => {
      storage.setItem(this.#prefix + saved.id, JSON.stringify(saved));
      showError("storage", null);
    });
  }

  /** @param {Content} content */
  #wrapped(content) {
    // crypto.randomUUID needs HTTPS, which a home network lacks.
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    return { version: VERSION, id, updated: Date.now(), content };
  }

  #fresh() {
    return this.#wrapped(this.#kind.fresh(this.all().map((saved) => saved.content)));
  }

  /** Return what is stored, the latest first. A fresh one is stored only once it is edited. */
  all() {
    const keys = withStorage(Object.keys) ?? [];
    const ours = keys.filter((key) => key.startsWith(this.#prefix));
    return ours.flatMap((key) => this.#read(key) ?? []).sort((a, b) => b.updated - a.updated);
  }

  /** Return all that a backup needs, which includes changes that the storage refused. */
  backup() {
    const others = this.all().filter((saved) => saved.id !== this.currentId);
    const isUntouched = JSON.stringify(this.current) === JSON.stringify(this.#fresh().content);
    return isUntouched ? others : [this.#current, ...others];
  }

  /** Store `current`, which the caller has changed. */
  save() {
    this.#current.updated = Date.now();
    this.#write(this.#current);
    withStorage((storage) => storage.setItem(this.#openKey, this.currentId));
  }

  /** @param {Saved<Content>} saved By default, a fresh one */
  open(saved = this.#fresh()) {
    this.#current = this.#latest(saved);
    withStorage((storage) => storage.setItem(this.#openKey, saved.id));
    this.#onOpen();
  }

  /**
   * Store something beside what is here, unless the very same is here already.
   * @param {Content} content
   * @param {number} updated
   * @param {Saved<Content>[]} stored
   */
  add(content, updated = Date.now(), stored = this.all()) {
    const text = JSON.stringify(content);
    const same = stored.find((saved) => JSON.stringify(saved.content) === text);
    if (same) return same;
    const saved = { ...this.#wrapped(content), updated };
    this.#write(saved);
    return saved;
  }

  /**
   * Return what was removed, so that it can be put back.
   * @param {Saved<Content>} saved
   */
  remove(saved) {
    const removed = this.#latest(saved);
    withStorage((storage) => storage.removeItem(this.#prefix + saved.id));
    if (saved.id === this.currentId) this.open(this.all()[0]);
    return removed;
  }
}
