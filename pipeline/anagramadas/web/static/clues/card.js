/** One clue of the day: its fields, and under them its answer and the alternatives. */

import { button, element, fill, icon, paged, showError } from "../shared/dom.js";
import { showEntry, wordButton } from "../shared/entry.js";
import { _ } from "../shared/settings.js";
import { asSentence, markedDefinition, statusOf, wordAndCondition } from "./verdict.js";

/** @typedef {{ definition: string, hint: string, answer: string }} Clue */
/** @typedef {import("./verdict.js").Solved} Solved */

const ALTERNATIVES_AT_A_TIME = 12;
const ALTERNATIVES_AT_FIRST = 4;
const VERBATIM = { type: "text", autocomplete: "off", autocorrect: "off", spellcheck: "false" };

/**
 * Show a word with its first and last letters picked out, if they go to the last word.
 * @param {string} word
 * @param {boolean} givesLetters
 */
function solutionButton(word, givesLetters) {
  if (!givesLetters || word.length < 2) return wordButton(word, "solution");
  const [first, last] = [word[0], word.at(-1)].map((letter) => element("em", {}, letter));
  return wordButton(word, "solution", first, word.slice(1, -1), last);
}

/**
 * Tell whether a text numbers several clues, as `1)`, `2.` or `Pista 3:`.
 * @param {string} text
 */
export function looksLikeAPost(text) {
  return (text.match(/(^|\s)\d[ºª]?[).:-]/g) ?? []).length > 1;
}

/** @param {string} definition Of a clue that has no hint */
function whatIsMissing(definition) {
  if (!looksLikeAPost(definition)) return _("Now type the hint: its letters, or how many.");
  return _("These clues could not be told apart. Write each as: 1) … (anagrama: ROMA)");
}

export class Card {
  #clue;
  #isLast;
  #onChange;
  #answerField;
  #result = element("div", { class: "clue-result stack", "aria-live": "polite" });

  /**
   * @param {Clue} clue The card edits it in place.
   * @param {number} number
   * @param {boolean} isLast
   * @param {(card: Card, isTyping: boolean) => void} onChange
   */
  constructor(clue, number, isLast, onChange) {
    this.#clue = clue;
    this.#isLast = isLast;
    this.#onChange = onChange;
    this.id = `clue-${number}`;
    this.#answerField = element("input", {
      ...VERBATIM,
      autocapitalize: "none",
      placeholder: _("If you know it"),
    });
    const hint = element("input", {
      ...VERBATIM,
      autocapitalize: "characters",
      placeholder: _("ROMA, or 7"),
    });
    const title = isLast ? _("Last clue") : _("Clue {number}", { number });
    const fields = element(
      "div",
      { class: "clue-fields" },
      this.#field("definition", _("Definition"), element("textarea", { rows: 2 })),
      // A day from a file may end in a clue that has a hint.
      (!isLast || clue.hint) && this.#field("hint", _("Letters or number"), hint),
      this.#field("answer", _("Answer"), this.#answerField),
    );
    const group = element(
      "fieldset",
      { id: this.id },
      element("legend", {}, title),
      fields,
      element("div", { id: `${this.id}-error`, class: "error", role: "alert" }),
    );
    const awaited = isLast
      ? _("It is made of the first and last letters of the other answers.")
      : _("The answer will appear here.");
    this.element = element(
      "li",
      { class: "card clue" },
      group,
      this.#result,
      element("p", { class: "quiet awaited" }, awaited),
    );
  }

  /**
   * @param {keyof Clue} role
   * @param {string} label
   * @param {HTMLInputElement | HTMLTextAreaElement} control
   */
  #field(role, label, control) {
    control.id = `${this.id}-${role}`;
    control.value = this.#clue[role];
    control.setAttribute("aria-describedby", `${this.id}-error`);
    control.addEventListener("input", () => {
      this.#clue[role] = control.value;
      this.#onChange(this, true);
    });
    const caption = element("label", { for: control.id }, label);
    return element("div", { class: `field ${role}-field` }, caption, control);
  }

  /** @param {string} answer */
  #setAnswer(answer) {
    this.#clue.answer = answer;
    this.#answerField.value = answer;
    this.#onChange(this, false);
  }

  /** @param {string} text */
  #alternative(text) {
    const { word, condition } = wordAndCondition(text);
    // Its key is that of the button that undoes it, so the focus passes from one to the other.
    const choose = { class: "chip", title: _("Choose this answer"), "data-key": "choice" };
    const note = condition && element("small", {}, condition);
    const about = { class: "chip", "aria-label": _("About {word}", { word }) };
    return element(
      "li",
      { class: "alternative" },
      button(choose, () => this.#setAnswer(word), word, note),
      button(about, () => showEntry(word), icon("info")),
    );
  }

  /** @param {Solved} solved */
  #alternatives({ other_words, near, solution }) {
    const words = [...(other_words ?? []), ...(near ?? [])];
    if (!words.length) return null;
    const question = solution ? _("Not this one? Choose:") : _("Is it one of these?");
    const list = element("ul", { class: "chips" });
    const render = this.#alternative.bind(this);
    return element(
      "div",
      { class: "alternatives" },
      element("p", { class: "quiet" }, question),
      paged(list, words, render, ALTERNATIVES_AT_A_TIME, ALTERNATIVES_AT_FIRST),
    );
  }

  /** @param {Solved} solved */
  #verdict(solved) {
    const { solution, marked, explanation, answer } = solved;
    const undo = { class: "button bare", "data-key": "choice" };
    return [
      element(
        "div",
        { class: "row" },
        solution && solutionButton(solution, solved.kind !== "last"),
        statusOf(solved),
        answer && button(undo, () => this.#setAnswer(""), icon("undo"), _("Take it back")),
      ),
      marked && element("p", { class: "marked" }, ...markedDefinition(solved)),
      explanation && element("p", { class: "quiet" }, asSentence(explanation)),
      this.#alternatives(solved),
    ];
  }

  /**
   * @param {Solved | undefined} solved
   * @param {boolean} isDayUnderWay Some earlier clue has no answer yet.
   */
  show(solved, isDayUnderWay) {
    const { definition, hint, answer } = this.#clue;
    const isAsked = Boolean(this.#isLast || solved?.hint || hint.trim() || answer.trim());
    const isRefused = isAsked && solved?.status === "unusable";
    if (solved) showError(this.id, isRefused ? asSentence(solved.explanation ?? "") : null);
    document.getElementById(`${this.id}-hint`)?.setAttribute("aria-invalid", String(isRefused));

    if (!isAsked && definition.trim()) {
      fill(this.#result, element("p", { class: "quiet" }, whatIsMissing(definition)));
    } else if (!solved || !isAsked || isRefused) {
      fill(this.#result);
    } else if (this.#isLast && isDayUnderWay && !solved.solution) {
      const waiting = _(
        "It takes the first and last letters of the other answers. So far, it could be:",
      );
      const guesses = this.#alternatives(solved);
      fill(this.#result, guesses && element("p", { class: "quiet" }, waiting), guesses?.lastChild);
    } else {
      fill(this.#result, ...this.#verdict(solved));
      const isBeingTyped = document.activeElement?.id === `${this.id}-hint`;
      if (isBeingTyped) this.#result.firstElementChild?.scrollIntoView({ block: "nearest" });
    }
  }
}
