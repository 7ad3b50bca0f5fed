"""Adding the words of one source to those of another."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from anagramadas.corpus import distinct
from anagramadas.corpus.stages.parse import Source
from anagramadas.corpus.store import SEVERAL
from anagramadas.errors import InputError
from anagramadas.options import named

Record = dict[str, Any]
"""A source's entry in the manifest."""


@dataclass(frozen=True, kw_only=True)
class Gathered:
    words: pl.DataFrame
    """`word, folded, rank, count, per_million`, and `is_listed` if a word list vouches for it"""
    kind: str
    language: str
    has_frequencies: bool
    records: list[Record]
    rows_read: int
    rows_kept: int


def require_counts(sources: list[Source]) -> None:
    weighed = [source for source in sources if source.figures]
    for source in weighed:
        if len(weighed) > 1 and "count" not in source.figures:
            other = next(each for each in weighed if each is not source)
            raise InputError(
                f"{source.name} has only rates, so it can't be added to {other.name}. "
                f"Give it a column of counts, or take only its words with {named('allow')}."
            )


def _words_behind(words: pl.DataFrame) -> float:
    """Return how long the text was that these counts are of, which a short list understates."""
    top = words.filter(pl.col("per_million") > 0).top_k(1, by="count")
    return float((top["count"] / top["per_million"] * 1e6).sum())


def added(one: Gathered, other: Gathered) -> Gathered:
    by_word = pl.concat([one.words, other.words]).group_by("word", maintain_order=True)
    # A plain list brings no figures, so the other's rank and rate then stand as they are.
    figures = [pl.max("rank"), distinct.sum_or_null("count"), pl.max("per_million")]
    words = by_word.agg(pl.first("folded"), *figures, pl.any("is_listed"))
    distinct.require_few_enough(words.height, "The sum of the sources")
    if one.has_frequencies and other.has_frequencies:
        total = _words_behind(one.words) + _words_behind(other.words)
        words = distinct.with_rates_and_ranks(words, ["count"], total)
    return Gathered(
        words=words,
        kind=SEVERAL,
        language=max(one, other, key=lambda each: each.words.height).language,
        has_frequencies=one.has_frequencies or other.has_frequencies,
        records=one.records + other.records,
        rows_read=one.rows_read + other.rows_read,
        rows_kept=one.rows_kept + other.rows_kept,
    )
