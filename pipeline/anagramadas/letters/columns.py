"""The folding rule applied to whole columns."""

from collections.abc import Callable
from functools import partial

import polars as pl

from anagramadas.base import limits
from anagramadas.base.messages import row_message
from anagramadas.letters.folding import (
    ACCENTED,
    ALPHABET,
    NOT_A_LETTER,
    UNACCENTED,
    fold,
    fold_character,
)

PAST_LATIN_1 = r"[^\x00-\xff]"
FEW_TEXTS = 32  # Python folds this many in less time than polars takes to start.


def evaluate(texts: pl.Series, expression: Callable[[pl.Expr], pl.Expr]) -> pl.Series:
    """Run an expression over a column as a plan, which uses every core."""
    plan = texts.to_frame("text").lazy().select(expression(pl.col("text")).alias(texts.name))
    return plan.collect().to_series()


def rewrite(texts: pl.Series, pattern: str, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Change only the texts that match: the costly steps are needed by few."""
    rows = evaluate(texts, lambda text: text.str.contains(pattern)).arg_true()
    if rows.is_empty():
        return texts
    return texts.clone().scatter(rows, change(texts.gather(rows)))


def patched(rows: pl.DataFrame, places: pl.Series, patch: pl.DataFrame) -> pl.DataFrame:
    """Replace some rows' values. That copies a column, so one with no change is left alone."""
    changed = [new for new in patch if not rows[new.name].gather(places).equals(new)]
    return rows.with_columns(rows[new.name].clone().scatter(places, new) for new in changed)


def spell_column(texts: pl.Series) -> pl.Series:
    """Apply `folding.spell` to a column."""
    lower = evaluate(texts, lambda text: text.str.to_lowercase())
    # Latin-1 has no combining marks, so text within it is composed already.
    return rewrite(lower, PAST_LATIN_1, lambda some: some.str.normalize("NFC"))


def is_among(text: pl.Expr, words: pl.Series | list[str]) -> pl.Expr:
    return text.is_in(pl.Series(words, dtype=pl.String).implode())


def without_accents(text: pl.Expr, keep: str = "") -> pl.Expr:
    pairs = zip(ACCENTED, UNACCENTED, strict=True)
    plain = {accented: letter for accented, letter in pairs if accented not in keep}
    return text.str.replace_many(plain) if plain else text


def fold_column(texts: pl.Series, keep: str = "") -> pl.Series:
    """Apply `folding.fold` to a column."""
    if len(texts) <= FEW_TEXTS:
        return pl.Series(texts.name, [text and fold(text, keep) for text in texts], pl.String)
    other = f"[^{ALPHABET}{pl.escape_regex(keep)}]"

    def fold_others(some: pl.Series) -> pl.Series:
        found = some.str.extract_all(other).explode().unique().drop_nulls().to_list()
        return some.str.replace_many(found, [fold_character(character) for character in found])

    plain = evaluate(spell_column(texts), partial(without_accents, keep=keep))
    return rewrite(plain, other, fold_others)


def letters_fault(folded: pl.Expr, limit: int = limits.QUERY_LETTERS) -> pl.Expr:
    """Say why folded text can't be a query, or give null."""
    length = folded.str.len_chars()
    not_a_letter = row_message(
        "'{character}' is not a letter; use letters, spaces and punctuation only.",
        character=folded.str.extract(NOT_A_LETTER, 0),
    )
    too_long = row_message(
        "It has {count} letters and the limit is {limit:,}; shorten it.", count=length, limit=limit
    )
    return (
        pl.when(folded.is_null() | (length == 0))
        .then(row_message("It has no letters; write some, or remove it."))
        .when(folded.str.contains(NOT_A_LETTER))
        .then(not_a_letter)
        .when(length > limit)
        .then(too_long)
    )


def alphabetical(folded: pl.Expr) -> pl.Expr:
    """Return a sort key for Spanish order, where ñ comes after n."""
    return folded.str.replace_all("ñ", "n~", literal=True)


def sorted_letters(folded: pl.Expr) -> pl.Expr:
    """Return each text's letters in order, which is the same for all its anagrams."""
    return folded.str.split("").list.sort().list.join("")
