"""The alternative answers to a day's earlier clues that a last word depends on."""

import polars as pl

from anagramadas.base.messages import _, row_message
from anagramadas.clues.solver.days import Days
from anagramadas.clues.solver.end_letters import ENDS, OWN_ENDS, in_either_order


def unshown_options(options: pl.DataFrame, earlier: pl.DataFrame) -> pl.DataFrame:
    """Return the options whose ends are not those of their clue's best candidate, if it has one."""
    solutions = earlier.filter(pl.col("row").is_first_distinct())
    shown = solutions.select("row", shown=OWN_ENDS)
    beside = options.join(shown, on="row", how="left")
    return beside.filter(in_either_order(ENDS).ne_missing(pl.col("shown")))


def with_needs(last: pl.DataFrame, unshown: pl.DataFrame) -> pl.DataFrame:
    """Add each last word's `needs`, or null: "if 1 is patronímico". It never has a comma."""
    word = pl.col("word")
    number = pl.col("number")
    # A clue that shows no answer has none to differ from.
    worded = unshown.filter(word.is_not_null() | pl.col("shown").is_not_null()).select(
        "option",
        "number",
        need=pl.coalesce(
            row_message("{number} is {word}", number=number, word=word),
            row_message("{number} is in no list", number=number),
        ),
    )
    last = last.with_row_index("candidate")
    taken = last.select("candidate", option="options").explode("option").join(worded, on="option")
    in_order = taken.sort("number").group_by("candidate")
    joined = in_order.agg(pl.col("need").str.join(_(" and ")))
    needs = joined.select("candidate", needs=row_message("if {needs}", needs=pl.col("need")))
    return last.join(needs, on="candidate", how="left").drop("candidate", "options")


def guessed_ends(days: Days, unshown: pl.DataFrame) -> pl.DataFrame:
    """Return the `guessed_ends` of each `row` whose day closes without an answer that it shows."""
    taken = days.best.filter("close").select(option="options").explode("option")
    return taken.join(unshown, on="option").select("row", guessed_ends="ends")
