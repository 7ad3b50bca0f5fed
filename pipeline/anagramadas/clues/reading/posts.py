"""The show's own wording: hints in brackets, and whole posts with clues numbered 1) to 4)."""

import re
from dataclasses import dataclass

from anagramadas.clues.reading.dates import dates_in
from anagramadas.letters.folding import fold

NUMBER_WORDS = (
    "cero una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince "
    "dieciseis diecisiete dieciocho diecinueve veinte"
).split()
BRACKETED_HINT = re.compile(
    r"[(\[]\s{0,9}((?:el\s{1,9})?anagrama\b[^()\[\]]{0,1500}|\w{1,12}\s{1,9}letras\.?)[)\]]",
    re.IGNORECASE,
)
LETTERS_HINT = re.compile(
    r"(?:el\s+)?anagrama(?:\s*(?:es\s*|de\s*)?[:=]|\s+es\s|\s+de\s)\s*(.*)", re.I | re.DOTALL
)
COUNT_HINT = re.compile(r"(?:^|\s)(\w+)\s*(?:letras?|letters?)\b", re.IGNORECASE)
# `2)` anywhere, and `2.`, `2.-`, `2-` or `2:` at the start of a line.
MARKER = re.compile(
    r"(?<![\w(])([0-9]{1,2})(?:[ºª.]?\s?\)[.-]?|(?:(?<=^.)|(?<=^..))[ºª]?(?:\.-|[.:-])(?![0-9]))",
    re.M,
)
ASIDE = re.compile(r"\([^()\n]{0,300}\)")
LEADING_NUMBER = re.compile(r"\s*([0-9]{1,2})\s?\)")


@dataclass(frozen=True)
class Posted:
    """One clue of a post. `line` counts from the post's first line, which is 0."""

    line: int
    date: str
    number: int
    definition: str
    hint: str


def plain_hint(text: str) -> str:
    """Reduce a hint to its letters or its number: `(anagrama: AMOR)` to `AMOR`, and `9 letras` or `9.0` to `9`."""
    text = " ".join(text.split())
    if text[:1] + text[-1:] in ("()", "[]"):
        text = text[1:-1].strip()
    text = re.sub(
        r"(?<=[^\W\d]) ?\([0-9]{1,2}( letras)?\)$", "", text
    )  # A crossword's length, after the letters
    if fold(text[:20]) in NUMBER_WORDS[5:] and text.islower():
        return str(NUMBER_WORDS.index(fold(text)))
    if whole := re.fullmatch(r"([0-9]+)(?:[.,]0*)?", text):
        return whole[1]
    if count := COUNT_HINT.search(text[:200]):
        is_all = count.span() == (0, len(text.rstrip(".")))
        if is_all or re.search(r"(?i)\b(tiene|definici[oó]n)\b", text):
            if count[1].isascii() and count[1].isdigit():
                return count[1]
            if fold(count[1]) in NUMBER_WORDS:
                return str(NUMBER_WORDS.index(fold(count[1])))
    letters = LETTERS_HINT.fullmatch(text)
    return plain_hint(letters[1]) if letters and "anagrama" not in letters[1].lower() else text


def split_hint(definition: str) -> tuple[str, str]:
    """Return a definition without its number and bracketed hint, and that hint."""
    start = number.end() if (number := LEADING_NUMBER.match(definition)) else 0
    if found := BRACKETED_HINT.search(definition, start):
        return definition[start : found.start()].strip(), plain_hint(found[1])
    return definition[start:].strip(), ""


def _first_paragraph(text: str) -> str:
    """Cut the prose that follows a clue with no hint: at the end of its line, or else of its sentence."""
    line, _, rest = text.strip().partition("\n")
    return line if rest else re.split(r"(?<=[.?!])\s+(?=[A-ZÁÉÍÓÚ¿¡])", line)[0]


def parse_posts(text: str) -> list[Posted]:
    """Find the numbered lists that hold a bracketed hint. Each takes the last date written before it."""
    masked = ASIDE.sub(
        lambda aside: " " * len(aside[0]), text
    )  # So that `(tiene 9)` is no clue number.
    lists: list[list[re.Match[str]]] = []
    for marker in MARKER.finditer(masked):
        if not lists or int(marker[1]) == 1:
            lists.append([marker])
        elif 0 < int(marker[1]) - int(lists[-1][-1][1]) <= 2:
            lists[-1].append(marker)
    posted, prose_from, line, counted_to = [], 0, 0, 0
    for markers, following in zip(lists, [*lists[1:], []], strict=False):
        ends = [marker.start() for marker in markers[1:]] + [
            following[0].start() if following else len(text)
        ]
        clues = [
            split_hint(text[marker.end() : end]) for marker, end in zip(markers, ends, strict=True)
        ]
        if not any(hint for _, hint in clues):
            continue
        dates, prose_from = dates_in(text[prose_from : markers[0].start()]), markers[-1].end()
        for marker, (definition, hint) in zip(markers, clues, strict=True):
            line, counted_to = line + text.count("\n", counted_to, marker.start()), marker.start()
            wording = " ".join((definition if hint else _first_paragraph(definition)).split())
            posted.append(
                Posted(line, str(dates[-1]) if dates else "", int(marker[1]), wording, hint)
            )
    return posted
