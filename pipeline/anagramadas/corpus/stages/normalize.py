"""Stage 2, normalize: spell and fold each form, reject what can't be a word, and merge repeats."""

from collections.abc import Callable, Iterable, Iterator

import polars as pl

from anagramadas import limits
from anagramadas.errors import InputError
from anagramadas.letters.columns import (
    fold_column,
    is_among,
    spell_column,
    without_accents,
)
from anagramadas.letters.folding import NOT_A_LETTER
from anagramadas.letters.languages import rules_for
from anagramadas.letters.signatures import MOST_REPEATS, overflows
from anagramadas.lexicon.grades import LOWER_CASE_WORD, REASON, WORD
from anagramadas.lexicon.sources import with_frequencies
from anagramadas.shards.threads import overlapped
from anagramadas.tables.spreadsheet import is_formula_error

FOLDED = pl.col("folded")
LENGTH = FOLDED.str.len_chars()
SINGLE_LETTER = "a single letter that is no word"
BRACKETED_TILE = r"(?i)\[(ch|ll|rr|qu)\]"
KEPT = ["word", "folded", "rank", "count", "per_million"]
FEWEST_ROWS_TO_MERGE = 1_000_000

Reject = Callable[[pl.DataFrame], None]
"""Takes rows that have a `reason`."""


def _could_overflow(folded: pl.Series) -> pl.Series:
    """Return the few words that are long enough, and of few enough letters, to need counting."""
    long = folded.filter(folded.str.len_chars() > MOST_REPEATS)
    repeats = long.str.len_chars() - long.str.split("").list.n_unique()
    return long.filter(repeats >= MOST_REPEATS)


def _reason(folded: pl.Series, language: str) -> pl.Expr:
    overflowing = _could_overflow(folded).to_frame("folded").filter(overflows(FOLDED))["folded"]
    one_letter_words = rules_for(language)["single_letters"].split()
    conditions = {
        "a spreadsheet's error": is_formula_error(pl.col("form")),
        "no letters": LENGTH == 0,
        "a digit, symbol or foreign script": FOLDED.str.contains(NOT_A_LETTER),
        SINGLE_LETTER: (LENGTH == 1) & ~WORD.is_in(one_letter_words),
        f"over {limits.QUERY_LETTERS:,} letters": LENGTH > limits.QUERY_LETTERS,
        # An expression such as fin de semana may be an entry, but no longer one.
        "a sentence": WORD.str.contains(r"\S+(\s+\S+){3}|\s\S+\s\S+[.!?]$"),
        "an affix": WORD.str.contains(r"^\p{Pd}|\p{Pd}$"),
        "a bracket, slash or other mark": WORD.str.contains(r"[\pP--[\p{Pd}.'’·]]"),
        f"one letter over {MOST_REPEATS} times": is_among(FOLDED, overflowing),
    }
    reasons = [pl.when(condition).then(pl.lit(reason)) for reason, condition in conditions.items()]
    return pl.coalesce(reasons)


def normalize(rows: pl.DataFrame, language: str) -> pl.DataFrame:
    """Add `word` and `folded` for each `form`, and a `reason` where it can't be a word."""
    form = pl.col("form")
    # Most forms are plain words in lower case, which need only lose their accents.
    rows = rows.with_columns(word=form, folded=without_accents(form))
    is_plain = form.str.contains(LOWER_CASE_WORD) & (LENGTH > 1)
    if len(suspects := _could_overflow(rows["folded"])):
        is_plain &= ~is_among(FOLDED, suspects)
    others = rows.select(~is_plain & REASON.is_null()).to_series().arg_true()
    if others.is_empty():
        return rows
    forms = rows["form"].gather(others).str.replace_all(BRACKETED_TILE, "${1}")
    words = spell_column(forms)
    folded = fold_column(words)
    checked = pl.LazyFrame({"form": forms, "word": words, "folded": folded})
    checked = checked.with_columns(reason=_reason(folded, language))
    return rows.with_columns(
        rows[new.name].clone().scatter(others, new) for new in checked.collect()
    )


def extended(words: pl.DataFrame, more: pl.Series, language: str) -> pl.DataFrame:
    """Add the usable ones of some words that come from no source row, such as a lexicon's."""
    if more.is_empty():
        return words
    new = more.to_frame("word").join(words, on="word", how="anti", maintain_order="left")
    rows = new.select(form="word", reason=pl.lit(None, pl.String))
    usable = normalize(rows, language).filter(REASON.is_null(), WORD.is_first_distinct())
    return pl.concat([words, usable.select("word", "folded")], how="diagonal")


def require_few_enough(forms: int, name: str) -> None:
    if forms > limits.DISTINCT_FORMS:
        raise InputError(
            f"{name} has more distinct forms than the limit of {limits.DISTINCT_FORMS:,}. "
            "Leave out its rarest rows, or keep the commonest with a smaller --limit."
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
    for batch in batches:
        yield batch.filter(REASON.is_not_null())
        rows = batch.filter(REASON.is_null())
        if rates_of:
            spelled = rows.with_columns(word=spell_column(rows["form"]))
            rows = with_frequencies(spelled, rates_of).drop("word")
        best = pl.concat([best, rows], how="diagonal").with_columns(is_past=is_past)
        yield best.filter("is_past").with_columns(reason=pl.lit("past --limit"))
        best = best.filter(is_past=False)
        require_few_enough(best.height, name)
    yield best


def sum_or_null(figure: str) -> pl.Expr:
    return pl.when(pl.col(figure).count() > 0).then(pl.sum(figure))


def _merge_repeats(rows: pl.DataFrame, reject: Reject) -> pl.DataFrame:
    """Keep a word's first row, with the figures of all its rows: Casa and casa are one word."""
    hashes = rows["word"].hash()
    if hashes.n_unique() == rows.height:
        return rows.select(KEPT)
    # Only the rows that may repeat are grouped, since a long list would not fit twice in memory.
    suspects = rows.with_row_index("row").filter(hashes.is_duplicated())
    repeats = suspects.filter(~WORD.is_first_distinct())
    reject(repeats.with_columns(reason=pl.lit("repeats an earlier row")))
    merged = suspects.group_by("word").agg(
        pl.min("row", "rank"), sum_or_null("count"), sum_or_null("per_million")
    )
    figures = [
        rows[figure].clone().scatter(merged["row"], merged[figure])
        for figure in ("rank", "count", "per_million")
    ]
    is_first = pl.repeat(True, rows.height, eager=True).scatter(repeats["row"], False)
    return rows.select("word", "folded", *figures).filter(is_first)


def distinct_words(
    batches: Iterable[pl.DataFrame], language: str, name: str, reject: Reject
) -> tuple[pl.DataFrame, int]:
    """Return a source's words, and how many rows they came from. Memory follows the words."""
    kept = pl.DataFrame()
    waiting: list[pl.DataFrame] = []
    feminines = pl.Series("feminine", [], pl.String)

    def merged() -> pl.DataFrame:
        words = _merge_repeats(pl.concat([kept, *waiting], how="diagonal"), reject)
        waiting.clear()
        require_few_enough(words.height, name)
        return words

    for rows in overlapped(lambda batch: normalize(batch, language), batches):
        # The last batch waits, so that there is always something to merge at the end.
        if sum(each.height for each in waiting) > FEWEST_ROWS_TO_MERGE:
            kept = merged()
        usable = rows
        if rows["reason"].count():
            reject(rows.filter(REASON.is_not_null()))
            usable = rows.filter(REASON.is_null())
        if "feminine" in usable.columns:
            feminines = feminines.append(usable["feminine"].drop_nulls()).unique(
                maintain_order=True
            )
        waiting.append(usable.select("line", "cells", *KEPT))
    kept = merged().rechunk()
    return extended(kept, feminines, language), kept.height


def with_rates_and_ranks(words: pl.DataFrame, figures: list[str], total: float) -> pl.DataFrame:
    """Work out the rate and the rank where the source gives none. `total` is of all its rows."""
    if "per_million" not in figures and ("count" in figures or "share" in figures):
        weight = pl.col("count" if "count" in figures else "per_million").cast(pl.Float64)
        words = words.with_columns(per_million=(weight / total * 1e6).fill_nan(0))
    if figures and "rank" not in figures:
        rank = pl.col("per_million").rank("ordinal", descending=True)
        words = words.with_columns(rank=rank.cast(pl.Int64))
    return words
