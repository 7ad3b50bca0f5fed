"""The answers that a table gives, less the placeholders that stand for none."""

import polars as pl

from anagramadas.clues.reading.columns import ClueTable
from anagramadas.letters.columns import fold_column, sorted_letters

# Folded, so marks such as ? and - are the empty one. Model-written.
PLACEHOLDERS = ["", *"x xx xxx na nd nose niidea pendiente pdte pte pend".split()]
PLACEHOLDERS += "sinresolver sinrespuesta sinsolucion porresolver pending unsolved tbd".split()


def answers_of(table: ClueTable) -> pl.Series:
    """Return each row's answer, or else the solution typed over ours, or else empty text."""
    typed = table.column("answer")
    rows = pl.DataFrame(
        {
            "typed": typed,
            "folded": fold_column(typed),
            "hint": fold_column(table.column("hint")),
            "correction": table.origins["correction"],
        }
    )
    folded = pl.col("folded")
    suspects = rows.with_row_index().filter(folded.is_in(PLACEHOLDERS))
    # Pendiente is also a word, and so the answer if the hint is its anagram.
    is_the_word = (folded != "") & (sorted_letters(folded) == sorted_letters(pl.col("hint")))
    lacking = suspects.filter((folded == "") | ~is_the_word)
    return typed.clone().scatter(lacking["index"], lacking["correction"])
