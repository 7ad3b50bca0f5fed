"""Rows of words or phrases, as the jobs that take them read them."""

import polars as pl

from anagramadas import limits
from anagramadas.letters.columns import fold_column, letters_fault
from anagramadas.tables.headings import WORD_HEADINGS
from anagramadas.tables.problems import Problems

QUERY_HEADINGS = {
    "query": (
        *("query", "queries", "consulta", "letters", "letras"),
        *WORD_HEADINGS,
        *("phrase", "frase", "text", "texto"),
    )
}


def usable_queries(
    rows: pl.DataFrame, problems: Problems, most_letters: int = limits.QUERY_LETTERS
) -> pl.DataFrame:
    """Add `folded` to rows of `query`, and set aside those that aren't letters or are too long."""
    folded = rows.with_columns(folded=fold_column(rows["query"]))
    return problems.sift(folded, "query", letters_fault(pl.col("folded"), most_letters))
