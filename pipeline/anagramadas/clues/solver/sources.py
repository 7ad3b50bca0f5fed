"""A clue's *sources*: the letters that its answer may be made of.

They are its hint, or each run of whole words of the right length in its definition.
"""

import polars as pl

from anagramadas.clues.reading.interpret import IS_USABLE, LETTERS, NUMBER
from anagramadas.letters.columns import fold_column, spell_column
from anagramadas.letters.folding import NOT_A_LETTER
from anagramadas.letters.signatures import SIGNATURE, halves, minus, signature

TOKEN = r"[\p{L}\p{M}\p{Cf}]+(?:['’´][\p{L}\p{M}]+)*"
FOLDED = pl.col("folded")


def tokens_of(clues: pl.DataFrame) -> pl.DataFrame:
    """Split the number clues' definitions into words: `row, size, place, text, word, folded`.

    `place` counts the matches of TOKEN, which is how a page finds the words to mark.
    """
    texts = pl.col("definition").str.extract_all(TOKEN)
    number_clues = clues.filter(IS_USABLE, kind=NUMBER)
    lists = number_clues.select("row", "size", text=texts, place=pl.int_ranges(texts.list.len()))
    tokens = lists.explode("text", "place").drop_nulls("text")
    tokens = tokens.with_columns(
        word=spell_column(tokens["text"]),
        folded=fold_column(tokens["text"]).str.replace_all(NOT_A_LETTER, ""),
    )
    return tokens.filter(FOLDED != "")


def _spelled_out(runs: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """Add each run's words as they are written (`source`) and folded (`letters`)."""
    indexes = pl.int_ranges("first", pl.col("last") + 1)
    members = runs.select(run=pl.int_range(pl.len()), index=indexes).explode("index")
    by_run = tokens[members["index"]].group_by(members["run"], maintain_order=True)
    texts = by_run.agg(source=pl.col("text").str.join(" "), letters=FOLDED.str.join(""))
    return runs.hstack(texts.drop("run"))


def runs_of(tokens: pl.DataFrame, slack: int = 0) -> pl.DataFrame:
    """Return the runs with `size + slack` letters. `first` and `last` are rows of the tokens.

    A run's length and signature are the differences of running sums, so one join finds all runs.
    """
    length = FOLDED.str.len_chars().cast(pl.Int64)
    signed = tokens.with_row_index("index").with_columns(*signature(FOLDED), length=length)
    summed = [pl.col(name) for name in (*SIGNATURE, "length")]
    before = signed.select("row", "size", *(own.cum_sum() - own for own in summed), first="index")
    through = signed.select("row", *(own.cum_sum() for own in summed), last="index")
    wanted = before.with_columns(length=pl.col("length") + pl.col("size") + slack)
    pairs = wanted.join(through, on=["row", "length"]).filter(pl.col("last") >= pl.col("first"))
    runs = pairs.select("row", "first", "last", *minus(halves("_right"), halves()))
    return _spelled_out(runs.sort("first"), tokens)


def hints_of(clues: pl.DataFrame) -> pl.DataFrame:
    """Return the letter clues' hints in the same form as runs."""
    letter_clues = clues.filter(IS_USABLE, kind=LETTERS)
    return letter_clues.select("row", *signature(pl.col("letters")), "letters", source="hint")
