"""Clues that a listener types in as the show goes on."""

from dataclasses import replace

from anagramadas import limits
from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.table import from_our_columns
from anagramadas.errors import InputError
from anagramadas.letters.folding import fold, require_letters
from anagramadas.options import named


def one_clue(definition: str | None, hint: str | None) -> ClueTable:
    """Make a table of one clue, or of a whole post given as the definition."""
    return from_our_columns({"definition": [definition or ""], "hint": [hint or ""]})


def last_clue(definition: str | None, answers: list[str]) -> ClueTable:
    """Make a day of the earlier answers and its last clue. One with no letters is unknown."""
    known = {number: answer for number, answer in enumerate(answers, 1) if fold(answer)}
    require_letters(named("after"), known.values())
    if not known or max(map(len, known.values())) > limits.QUERY_LETTERS:
        raise InputError(
            f"{named('after')} needs an answer of up to {limits.QUERY_LETTERS:,} letters."
        )
    table = from_our_columns(
        {
            "number": [*map(str, known), str(len(answers) + 1)],
            "definition": [""] * len(known) + [definition or ""],
            "hint": [""] * (len(known) + 1),
            "answer": [*known.values(), ""],
        }
    )
    # Typed in here, even pendiente is a word.
    return replace(table, origins=table.origins.with_columns(correction=table.column("answer")))
