"""Clues that a listener types in as the show goes on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.validation import Words, strings
from anagramadas.clues.reading.answers import NO_ANSWER
from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.hints import BRACKETED_HINT
from anagramadas.clues.reading.table import from_our_columns
from anagramadas.letters.folding import fold, require_letters


def one_clue(definition: str | None, hint: str | None) -> ClueTable:
    """Make a table of one clue, or of a whole post given as the definition."""
    return from_our_columns({"definition": [definition or ""], "hint": [hint or ""]})


def one_day(clues: Sequence[Mapping[str, object]]) -> pl.DataFrame:
    """Make a table of a day's clues. They are numbered, so that a missing hint ends no day."""
    cells = {
        role: ["" if clue[role] is None else str(clue[role]) for clue in clues] for role in clues[0]
    }
    return pl.DataFrame({"number": range(1, len(clues) + 1), **cells})


def earlier_answers(option: str, after: Words | None) -> list[str]:
    """Return the answers of a repeated or comma-separated option. An empty one keeps its place."""
    lists = [text.rstrip(", ").split(",") for text in strings(option, after)]
    return [answer.strip() for answers in lists for answer in answers]


def _known_by_number(answers: list[str]) -> dict[int, str]:
    numbered = enumerate(answers, 1)
    known = {number: answer for number, answer in numbered if fold(answer) not in NO_ANSWER}
    require_letters("after", known.values())
    if not known:
        raise input_error("{--after} needs an answer that is known. Give at least one.")
    if max(map(len, known.values())) > limits.QUERY_LETTERS:
        raise input_error("{--after} takes up to {limit:,} letters.", limit=limits.QUERY_LETTERS)
    if len(answers) == 1 and " " in answers[0]:
        raise input_error("{--after} has one answer with spaces. Separate answers with commas.")
    return known


def last_clue(definition: str | None, answers: list[str]) -> ClueTable:
    """Make a day of the earlier answers and its last clue. One such as `?` was missed."""
    known = _known_by_number(answers)
    # A note such as (6 letras) would make it a clue of another kind.
    definition = BRACKETED_HINT.sub("", definition or "").strip()
    table = from_our_columns(
        {
            "number": [*map(str, known), str(len(answers) + 1)],
            "definition": [""] * len(known) + [definition],
            "hint": [""] * (len(known) + 1),
            "answer": [*known.values(), ""],
        }
    )
    # Typed in here, even pendiente is a word.
    return replace(table, may_have_placeholders=False)
