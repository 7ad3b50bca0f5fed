"""A day's best *choices*, each of one option from every earlier clue, found a clue at a time."""

import polars as pl

from anagramadas.clues.solver.candidates import POINTS
from anagramadas.clues.solver.scoring import KNOWN_POINTS
from anagramadas.letters.signatures import SIGNATURE, halves, plus, signature, within

OPTIONS_PER_CLUE = 16
OPTIONS_PER_OPEN_CLUE = 100
MAX_OPTIONS = pl.when("is_open").then(OPTIONS_PER_OPEN_CLUE).otherwise(OPTIONS_PER_CLUE)
RANK = pl.col("rank")
WIDTH = pl.col("width")


def _best(frame: pl.DataFrame, answers: pl.DataFrame, per: str, count: pl.Expr) -> pl.DataFrame:
    """Keep the best options or choices, with their `rank`. Any that fit a known answer are best."""
    merit = POINTS
    if answers.height:
        frame = frame.join(answers, on="day", how="left", suffix="_known", maintain_order="left")
        merit += KNOWN_POINTS * within(halves(), halves("_known")).fill_null(False)
    ranked = frame.with_columns(rank=merit.rank("ordinal", descending=True).over(per))
    return ranked.filter(count >= RANK).drop(pl.selectors.ends_with("_known"))


def _extended(choices: pl.DataFrame, options: pl.DataFrame, answers: pl.DataFrame) -> pl.DataFrame:
    """Add one clue's options to their day's choices, and keep the best."""
    numbers = ["day", "rank", "points", *SIGNATURE]
    left = choices.lazy().select(*numbers, "width").with_row_index("choice")
    right = options.lazy().select(numbers).with_row_index("taken")
    pairs = left.join(right, on="day", maintain_order="left_right")
    # By points, the mth choice with the nth option is behind m * n - 1 other pairs.
    has_an_answer = pl.col("day").is_in(answers["day"].implode())
    pairs = pairs.filter((RANK * pl.col("rank_right") <= WIDTH) | has_an_answer).select(
        *("day", "width", "choice", "taken"),
        POINTS + pl.col("points_right"),
        *plus(halves(), halves("_right")),
    )
    kept = _best(pairs.collect(), answers, per="day", count=WIDTH)
    before = choices.select("options", "letters")[kept["choice"]]
    added = options.select("option", "ends")[kept["taken"]]
    longer = pl.concat([kept, before, added], how="horizontal").with_columns(
        options=pl.concat_list("options", "option"), letters=pl.col("letters") + pl.col("ends")
    )
    return longer.select(choices.columns)


def best_choices(options: pl.DataFrame, last_clues: pl.DataFrame) -> pl.DataFrame:
    """Return up to `width` choices a day: `day, options, letters, points` and a signature."""
    answers = last_clues.drop_nulls("known").select("day", *signature(pl.col("known")))
    options = options.join(last_clues, on="day", how="semi", maintain_order="left")
    options = _best(options, answers, per="row", count=MAX_OPTIONS)
    options = options.with_columns(turn=pl.col("number").rank("dense").over("day"))
    choices = last_clues.select(
        "day",
        "width",
        rank=pl.lit(1, pl.UInt32),
        options=pl.lit([], pl.List(pl.UInt32)),
        letters=pl.lit(""),
        points=0.0,
    ).with_columns(signature(pl.col("letters")))
    for turn in options["turn"].unique().sort():
        this_turn = options.filter(turn=turn)
        finished = choices.join(this_turn, on="day", how="anti", maintain_order="left")
        choices = pl.concat([finished, _extended(choices, this_turn, answers)])
    return choices.with_row_index("choice")
