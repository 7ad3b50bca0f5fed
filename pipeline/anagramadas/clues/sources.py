"""The letters that a clue's answer may be made of: its hint, or each run of words of the right length."""

import polars as pl

from anagramadas.clues.reading.interpret import LETTERS, NUMBER
from anagramadas.letters.columns import fold_column, spell_column
from anagramadas.letters.signatures import SIGNATURE, signature

TOKEN = r"[\p{L}\p{M}\p{Cf}]+(?:['’´][\p{L}\p{M}]+)*"
USABLE = pl.col("fault").is_null()


def tokens_of(clues: pl.DataFrame) -> pl.DataFrame:
    """Split the number clues' definitions into words: `row, size, place, text, word, folded`.

    `place` counts the matches of TOKEN, which is how a page finds the words to mark.
    """
    text = pl.col("definition").str.extract_all(TOKEN)
    split = clues.filter(USABLE, kind=NUMBER).select(
        "row", "size", text=text, place=pl.int_ranges(text.list.len())
    )
    tokens = split.explode("text", "place").drop_nulls("text")
    folded = fold_column(tokens["text"]).str.replace_all("[^a-zñ]", "")
    return tokens.with_columns(word=spell_column(tokens["text"]), folded=folded).filter(
        pl.col("folded") != ""
    )


def runs_of(tokens: pl.DataFrame, slack: int = 0) -> pl.DataFrame:
    """Return the runs of whole words with `size + slack` letters, as `row, first, last` indexes into the tokens.

    A run's signature is the difference of two running sums.
    """
    length = pl.col("folded").str.len_chars().cast(pl.Int64)
    own = tokens.with_row_index("index").with_columns(*signature(pl.col("folded")), length=length)
    sums = [pl.col(name) for name in (*SIGNATURE, "length")]
    through = own.select("row", *(total.cum_sum() for total in sums), last="index")
    before = own.select("row", "size", *(total.cum_sum() - total for total in sums), first="index")
    runs = before.with_columns(length=pl.col("length") + pl.col("size") + slack).join(
        through, on=["row", "length"]
    )
    differences = [(pl.col(f"{half}_right") - pl.col(half)).alias(half) for half in SIGNATURE]
    runs = (
        runs.filter(pl.col("last") >= pl.col("first"))
        .select("row", "first", "last", *differences)
        .sort("first")
    )
    members = runs.select(
        run=pl.int_range(pl.len()), index=pl.int_ranges("first", pl.col("last") + 1)
    ).explode("index")
    spelled = tokens[members["index"]].group_by(members["run"], maintain_order=True)
    texts = spelled.agg(source=pl.col("text").str.join(" "), letters=pl.col("folded").str.join(""))
    return runs.hstack(texts.drop("run"))


def hints_of(clues: pl.DataFrame) -> pl.DataFrame:
    """Return the letter clues' hints in the same form as runs."""
    return clues.filter(USABLE, kind=LETTERS).select(
        "row", *signature(pl.col("letters")), source="hint", letters="letters"
    )
