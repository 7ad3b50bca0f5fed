"""The folding rule applied to whole columns."""

from collections.abc import Callable

import polars as pl

from anagramadas import limits
from anagramadas.letters.folding import (
    ACCENTED,
    ALPHABET,
    NOT_A_LETTER,
    STRAY_FIX,
    UNACCENTED,
    fold_character,
)


def evaluate(texts: pl.Series, expression: Callable[[pl.Expr], pl.Expr]) -> pl.Series:
    """Run an expression over a column as a plan, which uses every core."""
    return (
        texts.to_frame("text")
        .lazy()
        .select(expression(pl.col("text")).alias(texts.name))
        .collect()
        .to_series()
    )


def _rewrite(texts: pl.Series, pattern: str, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Change only the texts that match: the costly steps are needed by few."""
    rows = evaluate(texts, lambda text: text.str.contains(pattern)).arg_true()
    return texts.clone().scatter(rows, change(texts.gather(rows))) if len(rows) else texts


def _compose(texts: pl.Series) -> pl.Series:
    return _rewrite(texts, r"[^\x00-\xff]", lambda some: some.str.normalize("NFC"))


def spell_column(texts: pl.Series) -> pl.Series:
    """Apply `folding.spell` to a column."""
    return _compose(evaluate(texts, lambda text: text.str.to_lowercase()))


def fold_column(texts: pl.Series, keep: str = "") -> pl.Series:
    """Apply `folding.fold` to a column."""
    other = f"[^{ALPHABET}{pl.escape_regex(keep)}]"

    def fold_others(some: pl.Series) -> pl.Series:
        found = some.str.extract_all(other).explode().unique().drop_nulls().to_list()
        return some.str.replace_many(found, [fold_character(character) for character in found])

    plain = evaluate(
        spell_column(texts), lambda text: text.str.replace_many(list(ACCENTED), list(UNACCENTED))
    )
    return _rewrite(plain, other, fold_others)


def letters_fault(folded: pl.Expr, most: int = limits.QUERY_LETTERS) -> pl.Expr:
    """Say why folded text can't be a query, or give null."""
    length = folded.str.len_chars()
    return (
        pl.when(folded.is_null() | (length == 0))
        .then(pl.lit("it has no letters; write some, or remove it"))
        .when(folded.str.contains(NOT_A_LETTER))
        .then(pl.format("'{}' " + STRAY_FIX, folded.str.extract(NOT_A_LETTER, 0)))
        .when(length > most)
        .then(pl.format("it has {} letters and the limit is " + f"{most:,}; shorten it", length))
    )


def alphabetical(folded: pl.Expr) -> pl.Expr:
    """Return a sort key for Spanish order, where ñ comes after n."""
    return folded.str.replace_all("ñ", "n~", literal=True)
