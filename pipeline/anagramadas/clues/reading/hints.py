"""Hints as the show and its listeners word them."""

import re

from anagramadas.letters.folding import fold

NUMBER_WORDS = (
    "cero una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince "
    "dieciseis diecisiete dieciocho diecinueve veinte"
).split()
# Alone in a cell, a lower number word is more likely to be the letters: dos for SOD.
MIN_BARE_NUMBER_WORD = 5
# `(anagrama: AMOR)`, `[el anagrama está en…]` or `(9 letras)`. The bounds keep the search linear.
BRACKETED_HINT = re.compile(
    r"[(\[]\s{0,9}((?:el\s{1,9})?anagrama\b[^()\[\]]{0,1500}|\w{1,12}\s{1,9}letras\.?)[)\]]",
    re.IGNORECASE,
)
LETTERS_HINT = re.compile(
    r"(?:el\s+)?anagrama(?:\s*(?:es\s*|de\s*)?[:=]|\s+es\s|\s+de\s)\s*(.*)",
    re.IGNORECASE | re.DOTALL,
)
COUNT_HINT = re.compile(r"(?:^|\s)(\w+)\s*(?:letras?|letters?)\b", re.IGNORECASE)
# As crosswords write it, after the letters: ROMA (4).
TRAILING_LENGTH = re.compile(r"(?<=[^\W\d]) ?\([0-9]{1,2}( letras)?\)$")
LEADING_NUMBER = re.compile(r"\s*([0-9]{1,2})\s?\)")


def _in_digits(word: str) -> str | None:
    if word.isascii() and word.isdigit():
        return word
    return str(NUMBER_WORDS.index(fold(word))) if fold(word) in NUMBER_WORDS else None


def _number_hint(text: str) -> str | None:
    """Return the number in `9.0`, `nueve`, `9 letras` or `…y tiene 9 letras`."""
    word = text.removesuffix(".")
    if word.islower() and word.isalpha() and fold(word) in NUMBER_WORDS[MIN_BARE_NUMBER_WORD:]:
        return _in_digits(word)
    if whole := re.fullmatch(r"([0-9]+)(?:[.,]0*)?", text):
        return whole[1]
    count = COUNT_HINT.search(text[:200])
    if count is None:
        return None
    is_the_whole_hint = count.span() == (0, len(text.rstrip(".")))
    is_the_shows_wording = re.search(r"(?i)\b(tiene|definici[oó]n)\b", text)
    return _in_digits(count[1]) if is_the_whole_hint or is_the_shows_wording else None


def plain_hint(text: str) -> str:
    """Reduce a hint to its letters or number: `(anagrama: AMOR)` to `AMOR`, `9 letras` to `9`."""
    text = " ".join(text.split())
    if text[:1] + text[-1:] in ("()", "[]"):
        text = text[1:-1].strip()
    text = TRAILING_LENGTH.sub("", text)
    if number := _number_hint(text):
        return number
    letters = LETTERS_HINT.fullmatch(text)
    if letters and "anagrama" not in letters[1].lower():
        return plain_hint(letters[1])
    return text


def split_hint(definition: str) -> tuple[str, str]:
    """Return a definition without its number and bracketed hint, and that hint."""
    number = LEADING_NUMBER.match(definition)
    start = number.end() if number else 0
    if found := BRACKETED_HINT.search(definition, start):
        return definition[start : found.start()].strip(), plain_hint(found[1])
    return definition[start:].strip(), ""


def definition_and_hint(definition: str, hint: str) -> tuple[str, str]:
    """Return a row's two cells in plain form. An empty hint is taken from the definition."""
    bracketed_hint = ""
    if ")" in definition or "]" in definition:
        definition, bracketed_hint = split_hint(definition)
    return definition, plain_hint(hint) or bracketed_hint
