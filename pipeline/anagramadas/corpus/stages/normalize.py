"""Stage 2, normalize: spell and fold each form, and give a reason to those that can't be words."""

import polars as pl

from anagramadas import limits
from anagramadas.letters.columns import fold_column, spell_column
from anagramadas.letters.folding import NOT_A_LETTER
from anagramadas.letters.languages import rules_for
from anagramadas.letters.signatures import MOST_REPEATS, overflows

REASON, FOLDED = pl.col("reason"), pl.col("folded")


def reject(rows: pl.DataFrame, condition: pl.Expr, reason: str) -> pl.DataFrame:
    """Give this reason to the rows that meet the condition and have none yet."""
    return rows.with_columns(reason=pl.coalesce(REASON, pl.when(condition).then(pl.lit(reason))))


def keep_most_frequent(rows: pl.DataFrame, limit: int) -> pl.DataFrame:
    """Reject all but the `limit` most frequent rows. Rows of unknown frequency go by rank, then by line."""
    order = pl.struct(
        -pl.col("count").fill_null(-1), -pl.col("per_million").fill_null(-1), "rank", "line"
    )
    return reject(rows, order.rank("ordinal") > limit, "past --limit")


def _merge_repeats(rows: pl.DataFrame) -> pl.DataFrame:
    """Keep a word's first row, with the figures of all its rows: Casa and casa are one word."""
    usable = pl.when(REASON.is_null()).then("word").otherwise(pl.col("line").cast(pl.String))
    if rows.select(usable.hash().n_unique()).item() == rows.height:
        return rows
    sums = [
        pl.when(pl.col(name).is_not_null()).then(pl.col(name).sum().over("key")).alias(name)
        for name in ("count", "per_million")
    ]
    rows = rows.with_columns(key=usable).with_columns(*sums, pl.col("rank").min().over("key"))
    return reject(rows, ~pl.col("key").is_first_distinct(), "repeats an earlier row").drop("key")


def normalize(rows: pl.DataFrame, language: str) -> pl.DataFrame:
    """Turn `form` into `word` and `folded`."""
    words = spell_column(rows["form"])
    rows = rows.drop("form").with_columns(word=words, folded=fold_column(words))
    length = FOLDED.str.len_chars()
    singles = rules_for(language)["single_letters"].split()
    causes = {
        "no letters": length == 0,
        "a digit, symbol or foreign script": FOLDED.str.contains(NOT_A_LETTER),
        "a single letter that is no word": (length == 1) & ~pl.col("word").is_in(singles),
        f"over {limits.QUERY_LETTERS:,} letters": length > limits.QUERY_LETTERS,
    }
    reason = pl.coalesce(
        REASON, *(pl.when(condition).then(pl.lit(cause)) for cause, condition in causes.items())
    )
    rows = rows.lazy().with_columns(reason=reason).collect()
    carried = rows.filter(length > MOST_REPEATS).filter(overflows(FOLDED))["folded"]
    if len(carried):
        rows = reject(
            rows, FOLDED.is_in(carried.implode()), f"one letter over {MOST_REPEATS} times"
        )
    return _merge_repeats(rows)


def unsourced(words: pl.Series, language: str) -> pl.DataFrame:
    """Normalize words that come from no source row, such as a lexicon's, dropping the unusable ones."""
    rows = words.to_frame("form").with_columns(
        line=pl.int_range(pl.len()),
        rank=pl.lit(None, pl.Int64),
        count=pl.lit(None, pl.Int64),
        per_million=pl.lit(None, pl.Float64),
        reason=pl.lit(None, pl.String),
    )
    return normalize(rows, language).filter(REASON.is_null()).drop("line", "reason")
