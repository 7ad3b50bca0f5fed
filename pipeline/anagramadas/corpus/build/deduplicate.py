"""From a source's batches of rows to its distinct words, with their figures."""

from collections.abc import Callable, Iterable, Iterator

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.messages import N_, named
from anagramadas.base.threads import overlapped
from anagramadas.corpus.build.stages import normalize
from anagramadas.letters.columns import patched, spell_column
from anagramadas.lexicon.grades import REASON, WORD
from anagramadas.lexicon.sources import with_frequencies
from anagramadas.tables.batch import regrouped

KEPT = ["word", "folded", "rank", "count", "per_million"]
MIN_ROWS_TO_MERGE = 1_000_000
MAX_COUNT = 2**63 - 1
WIDE_COUNT = pl.col("count").cast(pl.Int128)  # A sum in 64 bits would wrap in silence.

Reject = Callable[[pl.DataFrame], None]
"""Takes rows that have a `reason`."""


def require_few_enough(forms: int, name: str) -> None:
    if forms > limits.DISTINCT_FORMS:
        raise input_error(
            "{file} has more distinct forms than the limit of {limit:,}. "
            "Keep only the commonest, with {option}.",
            file=name,
            limit=limits.DISTINCT_FORMS,
            option=named("limit", limits.DISTINCT_FORMS // 10),
        )


def most_frequent(
    batches: Iterable[pl.DataFrame], limit: int, rates_of: str | None, name: str
) -> Iterator[pl.DataFrame]:
    """Reject all but the `limit` most frequent rows. Ties go by rank, then by line.

    A plain list is ranked by the open frequencies of the language `rates_of`.
    """
    by_count = -pl.col("count").fill_null(-1)
    by_rate = -pl.col("per_million").fill_null(-1)
    is_past = pl.struct(by_count, by_rate, "rank", "line").rank("ordinal") > limit
    best = pl.DataFrame()
    for batch in regrouped(batches, MIN_ROWS_TO_MERGE):
        yield batch.filter(REASON.is_not_null())
        rows = batch.filter(REASON.is_null())
        if rates_of:
            spelled = rows.with_columns(word=spell_column(rows["form"]))
            rows = with_frequencies(spelled, rates_of).drop("word")
        best = pl.concat([best, rows], how="diagonal")
        if best.height > limit:
            marked = best.with_columns(is_past=is_past)
            yield marked.filter("is_past").with_columns(reason=pl.lit(N_("past --limit")))
            best = marked.filter(is_past=False).drop("is_past")
        require_few_enough(best.height, name)
    if rates_of:  # Those rates are not the list's, and must not pass for them.
        best = best.with_columns(best.select("rank", "per_million").clear(best.height))
    yield best


def sum_or_null(figure: pl.Expr) -> pl.Expr:
    return pl.when(figure.count() > 0).then(figure.sum())


def with_narrow_counts(words: pl.DataFrame) -> pl.DataFrame:
    """Bring sums of `WIDE_COUNT` back to 64 bits, or refuse one that doesn't fit."""
    too_common = words.filter(pl.col("count") > MAX_COUNT)
    if too_common.height:
        raise input_error(
            "The counts of {word!r} add up past the limit of {limit:,}. "
            "Check the sources, and that {--count-column} is no column of ids.",
            word=too_common["word"][0],
            limit=MAX_COUNT,
        )
    return words.cast({"count": pl.Int64})


def _merge_repeats(rows: pl.DataFrame, reject: Reject) -> pl.DataFrame:
    """Keep a word's first row, with the figures of all its rows: Casa and casa are one word."""
    hashes = rows["word"].hash()
    if hashes.n_unique() == rows.height:
        return rows.select(KEPT)
    # Only the rows that may repeat are grouped, since a long list would not fit twice in memory.
    suspects = rows.with_row_index("row").filter(hashes.is_duplicated())
    repeats = suspects.filter(~WORD.is_first_distinct())
    reject(repeats.with_columns(reason=pl.lit(N_("repeats an earlier row"))))
    merged = suspects.group_by("word").agg(
        pl.min("row", "rank"), sum_or_null(WIDE_COUNT), sum_or_null(pl.col("per_million"))
    )
    merged = with_narrow_counts(merged)
    words = patched(rows.select(KEPT), merged["row"], merged.drop("word", "row"))
    is_first = pl.repeat(True, rows.height, eager=True).scatter(repeats["row"], False)
    return words.filter(is_first)


def _usable(rows: pl.DataFrame, reject: Reject) -> pl.DataFrame:
    if rows["reason"].count():  # Most batches have none to reject, and a filter would copy them.
        reject(rows.filter(REASON.is_not_null()))
        rows = rows.filter(REASON.is_null())
    return rows.select("line", "cells", *KEPT, pl.col("^feminine$"))


def distinct_words(
    batches: Iterable[pl.DataFrame], language: str, name: str, reject: Reject
) -> tuple[pl.DataFrame, int]:
    """Return a source's words, and how many rows they came from. Memory follows the words."""
    normalized = overlapped(lambda batch: normalize.normalize(batch, language), batches)
    usable = (_usable(rows, reject) for rows in normalized)
    kept = pl.DataFrame()
    feminines = pl.Series("feminine", [], pl.String)
    for rows in regrouped(usable, MIN_ROWS_TO_MERGE):
        if "feminine" in rows.columns:
            feminines = feminines.append(rows["feminine"].drop_nulls()).unique(maintain_order=True)
        kept = _merge_repeats(pl.concat([kept, rows], how="diagonal"), reject)
        require_few_enough(kept.height, name)
    return normalize.extended(kept.rechunk(), feminines, language), kept.height


def with_rates_and_ranks(words: pl.DataFrame, figures: list[str], total: float) -> pl.DataFrame:
    """Work out the rate and the rank where the source gives none. `total` is of all its rows."""
    if "per_million" not in figures and ("count" in figures or "share" in figures):
        weight = pl.col("count" if "count" in figures else "per_million").cast(pl.Float64)
        words = words.with_columns(per_million=(weight / total * 1e6).fill_nan(0))
    if figures and "rank" not in figures:
        rank = pl.col("per_million").rank("ordinal", descending=True)
        words = words.with_columns(rank=rank.cast(pl.Int64))
    return words
