"""Choose a day's answers together: their first and last letters must spell the last answer.

Only a candidate's two end letters matter to the day, so candidates are grouped by them. Choices
are combined one clue at a time, keeping the best, and the result is joined with the words.
"""

import polars as pl

from anagramadas.clues.reading.interpret import LAST, MOST_CLUES_A_DAY
from anagramadas.clues.signals import Weights, agreement_points, openings
from anagramadas.letters.signatures import SIGNATURE, signature, signed_length, within

ENDS_A_CLUE, CHOICES_A_DAY = 16, 4_096
OPEN_CHOICES, OPEN_WORDS, OPEN_PAIRS = 3, 40_000, 2_000_000
CLOSING_POINTS = 2.0
KNOWN_POINTS = 100.0
POINTS, TOTAL = pl.col("points"), pl.col("total")
HALVES = [pl.col(half) for half in SIGNATURE]
OTHER_HALVES = [pl.col(f"{half}_right") for half in SIGNATURE]


def ends(folded: pl.Expr) -> pl.Expr:
    return folded.str.head(1) + folded.str.tail(1)


def _top(frame: pl.DataFrame, key: str, by: pl.Expr, count: int) -> pl.DataFrame:
    return frame.filter(by.rank("ordinal", descending=True).over(key) <= count)


def _choices(options: pl.DataFrame, lasts: pl.DataFrame) -> pl.DataFrame:
    """Combine one option from each clue of a day: `day, picks, letters, points` and the letters' signature."""
    targets = lasts.select("day", *signature(pl.col("known")))
    promise = POINTS + KNOWN_POINTS * within(HALVES, OTHER_HALVES).fill_null(False)

    def best(frame: pl.DataFrame, key: str, count: int) -> pl.DataFrame:
        return _top(
            frame.join(targets, on="day", maintain_order="left"), key, promise, count
        ).select(frame.columns)

    options = best(options, "row", ENDS_A_CLUE).with_columns(
        turn=pl.col("number").rank("dense").over("day")
    )
    choices = lasts.select(
        "day", picks=pl.lit([], pl.List(pl.UInt32)), letters=pl.lit(""), points=0.0
    ).with_columns(signature(pl.col("letters")))
    for turn in range(1, (options.select(pl.col("turn").max()).item() or 0) + 1):
        added = options.filter(turn=turn).select("day", "option", "ends", "points", *SIGNATURE)
        longer = choices.join(added, on="day", maintain_order="left_right").select(
            "day",
            pl.concat_list("picks", "option"),
            pl.col("letters") + pl.col("ends"),
            *(pl.col(name) + pl.col(f"{name}_right") for name in ("points", *SIGNATURE)),
        )
        choices = pl.concat(
            [choices.join(added, on="day", how="anti"), best(longer, "day", CHOICES_A_DAY)]
        )
    return choices.with_row_index("choice")


def _open_endings(choices: pl.DataFrame, words: pl.DataFrame) -> list[pl.DataFrame]:
    """For days with a clue missing or unsolved, find the words that hold the letters that there are."""
    found = []
    for (size,), group in (
        _top(choices, "day", POINTS, OPEN_CHOICES).partition_by("size", as_dict=True).items()
    ):
        likely = words.filter("valid", length=size).top_k(OPEN_WORDS, by="points").lazy()
        for some in group.select("day", "choice", *SIGNATURE).iter_slices(OPEN_PAIRS // OPEN_WORDS):
            pairs = some.lazy().join(likely.select("word_id", *SIGNATURE), how="cross")
            found.append(
                pairs.filter(within(HALVES, OTHER_HALVES)).select("choice", "word_id").collect()
            )
    return found


def solve_days(
    clues: pl.DataFrame, candidates: pl.DataFrame, words: pl.DataFrame, weights: Weights
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Weigh the `candidates` (`row, folded, points`) of the earlier clues against each day's last clue.

    Returns those candidates with `total`, the best that their day can score with them; the last
    clues' candidates (`row, word_id, source, total`); and for each last clue its best `letters`,
    whether they are `complete`, and whether a known answer `fits` them.
    """
    lasts = clues.filter(
        pl.col("fault").is_null(), pl.col("size") < 2 * MOST_CLUES_A_DAY, kind=LAST
    )
    candidates = candidates.with_columns(ends=ends(pl.col("folded")))
    # A known answer leaves its clue no other option.
    options = candidates.filter(
        (POINTS >= KNOWN_POINTS) | (POINTS.max().over("row") < KNOWN_POINTS)
    )
    options = options.group_by("row", "ends", maintain_order=True).agg(POINTS.max())
    options = options.join(clues.select("row", "day", "number"), on="row", maintain_order="left")
    options = options.with_row_index("option").with_columns(signature(pl.col("ends")))

    choices = _choices(options, lasts).join(
        lasts.select("day", "row", "size", "known"), on="day", maintain_order="left"
    )
    known = signature(pl.col("known"))
    fits = within(HALVES, known) & (pl.col("known").str.len_chars() == pl.col("size"))
    choices = choices.with_columns(
        complete=signed_length() == pl.col("size"), fits=fits.fill_null(False)
    )
    closed = choices.filter("complete").join(words, on=SIGNATURE).select("choice", "word_id")
    is_open = ~pl.col("complete") & (pl.col("letters") != "")
    endings = pl.concat([closed, *_open_endings(choices.filter(is_open), words)])
    endings = endings.join(choices.select("choice", "row"), on="choice").join(
        lasts.select("row", *openings()), on="row"
    )
    closing = weights.closes_day * (POINTS + agreement_points(weights) + CLOSING_POINTS)
    endings = endings.join(words, on="word_id").select("choice", "word_id", closing=closing)

    closings = endings.group_by("choice").agg(pl.col("closing").max())
    choices = choices.join(closings, on="choice", how="left", maintain_order="left")
    closing = (
        pl.when("fits")
        .then(KNOWN_POINTS)
        .when("complete")
        .then(pl.col("closing").fill_null(0))
        .otherwise(0)
    )
    choices = choices.with_columns(total=POINTS + closing)

    reached = (
        choices.select("total", option="picks")
        .explode("option")
        .group_by("option")
        .agg(TOTAL.max())
    )
    gains = options.join(reached, on="option").select("row", "ends", gain=TOTAL - POINTS)
    # A candidate in no kept choice still stands beside the other clues' best, with no last word.
    unclosed = (
        choices.group_by("day")
        .agg(base=POINTS.max())
        .join(clues.select("row", "day"), on="day")
        .drop("day")
    )
    earlier = candidates.join(gains, on=["row", "ends"], how="left").join(
        unclosed, on="row", how="left"
    )
    earlier = earlier.with_columns(
        total=POINTS + pl.coalesce("gain", pl.col("base") - POINTS.max().over("row"), 0)
    )

    last = endings.join(choices.select("choice", "row", "points", source="letters"), on="choice")
    last = last.select("row", "word_id", "source", total=POINTS + pl.col("closing"))
    leading = choices.sort("total", descending=True, maintain_order=True).unique(
        "row", keep="first"
    )
    return (
        earlier.drop("ends", "gain", "base"),
        last,
        leading.select("row", "letters", "complete", "fits"),
    )
