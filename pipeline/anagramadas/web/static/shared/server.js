/** Asking the server, such that a slow answer never overwrites a newer one. */

import { button, showError } from "./dom.js";
import { _, language } from "./settings.js";

/**
 * @template Row
 * @typedef {{ rows: Row[], notices: string[] }} Answer
 */

const RETRY_MILLISECONDS = 5000;

/** The server's sentence about bad input */
export class Refusal extends Error {}

/**
 * @param {string} route
 * @param {RequestInit} request
 */
export async function send(route, request) {
  const headers = { "Accept-Language": language, ...request.headers };
  const response = await fetch(`/api/${route}`, { ...request, headers });
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

/**
 * @param {string} route
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
function sendFields(route, fields, signal) {
  const headers = { "Content-Type": "application/json" };
  return send(route, { method: "POST", headers, body: JSON.stringify(fields), signal });
}

/**
 * @param {string} route
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer<any>>}
 */
export async function post(route, fields, signal) {
  return (await sendFields(route, fields, signal)).json();
}

/**
 * Ask a route that sends a line for each of its answers, and yield them as they come.
 * @param {string} route
 * @param {object} fields
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Answer<any>>}
 */
export async function* postAndFollow(route, fields, signal) {
  const { body } = await sendFields(route, fields, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { value, done } = await reader.read();
    signal.throwIfAborted();
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/** @param {unknown} error */
export function sentenceFor(error) {
  if (error instanceof Refusal) return error.message;
  return _("The server does not answer. Check that anagramadas is still open on the computer.");
}

/** The requests that fill one part of the page. Each one cancels the one before it. */
export class LatestRequest {
  #controller = new AbortController();
  #timer = 0;
  #retry = () => {};
  #results;
  #field;

  /**
   * @param {HTMLElement} results It is marked as busy while an answer is awaited.
   * @param {() => string} field Gives the id of the field beside which an error goes.
   */
  constructor(results, field) {
    this.#results = results;
    this.#field = field;
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#controller.abort();
    this.#results.removeAttribute("aria-busy");
  }

  /** Cancel, and take back the last error too. */
  clear() {
    this.#cancel();
    showError(this.#field(), null);
  }

  /**
   * @template Result
   * @param {(signal: AbortSignal) => Promise<Result>} request
   * @param {(result: Result | null) => void} show It gets null after an error.
   * @param {number} delay In milliseconds, to let someone who is typing go on
   */
  ask(request, show, delay = 0) {
    this.#cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#results.setAttribute("aria-busy", "true");
    // The button of an earlier error may still be there, and must not ask the earlier question.
    this.#retry = () => this.ask(request, show);

    /** @param {Result} result */
    const succeed = (result) => {
      if (signal.aborted) return;
      this.clear();
      show(result);
    };
    /** @param {unknown} error */
    const fail = (error) => {
      if (signal.aborted) return;
      this.#cancel();
      const canRetry = !(error instanceof Refusal);

      if (canRetry) this.#timer = setTimeout(this.#retry, RETRY_MILLISECONDS);
      const retry = canRetry && button({}, () => this.#retry(), _("Try again"));
      showError(this.#field(), sentenceFor(error), retry);
      show(null);
    };
    this.#timer = setTimeout(() => request(signal).then(succeed, fail), delay);
  }
}
