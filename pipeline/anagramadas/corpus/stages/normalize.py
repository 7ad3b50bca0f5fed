"""Stage 2, normalize: spell and fold each form, and give a reason to those that can't be words."""

import polars as pl

from anagramadas import limits
from anagramadas.letters.columns import fold_column, is_among, spell_column
from anagramadas.letters.folding import NOT_A_LETTER
from anagramadas.letters.languages import rules_for
from anagramadas.letters.signatures import MOST_REPEATS, overflows

REASON = pl.col("reason")
FOLDED = pl.col("folded")
LENGTH = FOLDED.str.len_chars()
REPEATED = "repeats an earlier row"
SINGLE_LETTER = "a single letter that is no word"


def _reject(rows: pl.DataFrame, conditions: dict[str, pl.Expr]) -> pl.DataFrame:
    """Give each row that has no reason yet the first one whose condition it meets."""
    reasons = [pl.when(condition).then(pl.lit(reason)) for reason, condition in conditions.items()]
    return rows.lazy().with_columns(reason=pl.coalesce(REASON, *reasons)).collect()


def keep_most_frequent(rows: pl.DataFrame, limit: int) -> pl.DataFrame:
    """Reject all but the `limit` most frequent rows. Ties go by rank, then by line."""
    by_count = -pl.col("count").fill_null(-1)
    by_rate = -pl.col("per_million").fill_null(-1)
    place = pl.struct(by_count, by_rate, "rank", "line").rank("ordinal")
    return _reject(rows, {"past --limit": place > limit})


def _reject_overflows(rows: pl.DataFrame) -> pl.DataFrame:
    # Counting every letter is slow, and only long words need it.
    overflowing = rows.filter(LENGTH > MOST_REPEATS).filter(overflows(FOLDED))["folded"]
    if overflowing.is_empty():
        return rows
    reason = f"one letter over {MOST_REPEATS} times"
    return _reject(rows, {reason: is_among(FOLDED, overflowing)})


def _merge_repeats(rows: pl.DataFrame) -> pl.DataFrame:
    """Keep a word's first row, with the figures of all its rows: Casa and casa are one word."""
    # A rejected row is keyed by its line, so that it merges with none.
    key = pl.when(REASON.is_null()).then("word").otherwise(pl.col("line").cast(pl.String))
    if rows.select(key.hash().n_unique()).item() == rows.height:
        return rows
    sums = [
        pl.when(figure.is_not_null()).then(figure.sum().over("key"))
        for figure in (pl.col("count"), pl.col("per_million"))
    ]
    merged = rows.with_columns(key=key).with_columns(*sums, pl.col("rank").min().over("key"))
    return _reject(merged, {REPEATED: ~pl.col("key").is_first_distinct()}).drop("key")


def normalize(rows: pl.DataFrame, language: str) -> pl.DataFrame:
    """Turn `form` into `word` and `folded`."""
    words = spell_column(rows["form"])
    rows = rows.drop("form").with_columns(word=words, folded=fold_column(words))
    one_letter_words = rules_for(language)["single_letters"].split()
    conditions = {
        "no letters": LENGTH == 0,
        "a digit, symbol or foreign script": FOLDED.str.contains(NOT_A_LETTER),
        SINGLE_LETTER: (LENGTH == 1) & ~pl.col("word").is_in(one_letter_words),
        f"over {limits.QUERY_LETTERS:,} letters": LENGTH > limits.QUERY_LETTERS,
    }
    return _merge_repeats(_reject_overflows(_reject(rows, conditions)))


def extended(words: pl.DataFrame, more: pl.Series, language: str) -> pl.DataFrame:
    """Add the usable ones of some words that come from no source row, such as a lexicon's."""
    if more.is_empty():
        return words
    new = more.to_frame("word").join(words, on="word", how="anti", maintain_order="left")
    rows = new.rename({"word": "form"}).with_columns(
        line=pl.int_range(pl.len()),
        rank=pl.lit(None, pl.Int64),
        count=pl.lit(None, pl.Int64),
        per_million=pl.lit(None, pl.Float64),
        reason=pl.lit(None, pl.String),
    )
    usable = normalize(rows, language).filter(REASON.is_null()).drop("line", "reason")
    return pl.concat([words, usable], how="diagonal")
