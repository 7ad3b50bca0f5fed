"""Choose a day's answers together: their first and last letters must spell the last answer.

Only a candidate's two end letters matter to the day, so a clue's candidates are grouped by them
into *options*. A *choice* is one option from each of a day's earlier clues. Choices are built by a
beam search, one clue at a time, and their letters are then joined with the words.
"""

from dataclasses import dataclass

import polars as pl

from anagramadas.clues.reading.interpret import IS_LAST, IS_USABLE
from anagramadas.clues.signals import KNOWN_POINTS, Weights, closing_points, openings
from anagramadas.letters.signatures import SIGNATURE, halves, plus, signature, signed_length, within

MOST_CLUES_PER_DAY = 16
OPTIONS_PER_CLUE = 16
CHOICES_PER_DAY = 4_096
# For a day that lacks a clue: how many of its best choices are tried, on how many likely words.
OPEN_CHOICES = 3
OPEN_WORDS = 40_000
PAIRS_PER_BATCH = 2_000_000
POINTS = pl.col("points")
TOTAL = pl.col("total")


@dataclass(frozen=True, kw_only=True)
class Days:
    """A candidate's `total` is the most that its day can score with it."""

    earlier: pl.DataFrame
    """The earlier clues' candidates, with `total`."""
    last: pl.DataFrame
    """The last clues' candidates: `row, word_id, source, total`."""
    end_letters: pl.DataFrame
    """Each last clue's best `letters`, whether they are `complete`, and if its answer `fits`."""


def ends(folded: pl.Expr) -> pl.Expr:
    return folded.str.head(1) + folded.str.tail(1)


def _top(frame: pl.DataFrame, by: pl.Expr, per: str, count: int) -> pl.DataFrame:
    return frame.filter(by.rank("ordinal", descending=True).over(per) <= count)


def _options(candidates: pl.DataFrame, clues: pl.DataFrame) -> pl.DataFrame:
    """Return each clue's pairs of `ends`, with the `points` of the best candidate for each."""
    # A known answer leaves its clue no other option.
    is_allowed = (POINTS >= KNOWN_POINTS) | (POINTS.max().over("row") < KNOWN_POINTS)
    by_ends = candidates.filter(is_allowed).group_by("row", "ends", maintain_order=True)
    places = clues.select("row", "day", "number")
    options = by_ends.agg(POINTS.max()).join(places, on="row", maintain_order="left")
    return options.with_row_index("option").with_columns(signature(pl.col("ends")))


def _pruned(frame: pl.DataFrame, last_clues: pl.DataFrame, per: str, count: int) -> pl.DataFrame:
    """Keep the best options or choices. Those that fit in a known last answer come first."""
    answers = last_clues.select("day", *signature(pl.col("known")))
    could_fit = within(halves(), halves("_right")).fill_null(False)
    with_answers = frame.join(answers, on="day", maintain_order="left")
    return _top(with_answers, POINTS + KNOWN_POINTS * could_fit, per, count).select(frame.columns)


def _extended(choices: pl.DataFrame, options: pl.DataFrame) -> pl.DataFrame:
    """Add each of one clue's options to each of its day's choices."""
    return choices.join(options, on="day", maintain_order="left_right").select(
        "day",
        pl.concat_list("options", "option"),
        pl.col("letters") + pl.col("ends"),
        POINTS + pl.col("points_right"),
        *plus(halves(), halves("_right")),
    )


def _beam_search(options: pl.DataFrame, last_clues: pl.DataFrame) -> pl.DataFrame:
    """Return each day's best choices: `day, options, letters, points` and a signature."""
    options = _pruned(options, last_clues, per="row", count=OPTIONS_PER_CLUE)
    options = options.with_columns(turn=pl.col("number").rank("dense").over("day"))
    choices = last_clues.select(
        "day",
        options=pl.lit([], pl.List(pl.UInt32)),
        letters=pl.lit(""),
        points=0.0,
    ).with_columns(signature(pl.col("letters")))
    for turn in options["turn"].unique().sort():
        this_turn = options.filter(turn=turn).select("day", "option", "ends", "points", *SIGNATURE)
        finished = choices.join(this_turn, on="day", how="anti")
        longer = _extended(choices, this_turn)
        kept = _pruned(longer, last_clues, per="day", count=CHOICES_PER_DAY)
        choices = pl.concat([finished, kept])
    return choices.with_row_index("choice")


def _beside_last_clue(choices: pl.DataFrame, last_clues: pl.DataFrame) -> pl.DataFrame:
    """Add the last clue's `row`, whether no letter is missing, and whether its answer fits."""
    wanted = last_clues.select("day", "row", "size", "known")
    known = pl.col("known")
    fits = within(halves(), signature(known)) & (known.str.len_chars() == pl.col("size"))
    return choices.join(wanted, on="day", maintain_order="left").with_columns(
        complete=signed_length() == pl.col("size"),
        fits=fits.fill_null(False),
    )


def _words_holding(choices: pl.DataFrame, words: pl.DataFrame) -> list[pl.DataFrame]:
    """For days with a clue missing or unsolved, find the words that hold the letters known."""
    best_choices = _top(choices, POINTS, per="day", count=OPEN_CHOICES)
    found = []
    for (size,), group in best_choices.partition_by("size", as_dict=True).items():
        likely = words.filter("valid", length=size).top_k(OPEN_WORDS, by="points")
        likely = likely.select("word_id", *SIGNATURE)
        for some in group.select("choice", *SIGNATURE).iter_slices(PAIRS_PER_BATCH // OPEN_WORDS):
            pairs = some.lazy().join(likely.lazy(), how="cross")
            holding = pairs.filter(within(halves(), halves("_right")))
            found.append(holding.select("choice", "word_id").collect())
    return found


def _last_words(
    choices: pl.DataFrame, last_clues: pl.DataFrame, words: pl.DataFrame, weights: Weights
) -> pl.DataFrame:
    """Return the words that each choice could lead to: `choice, word_id, closing` points."""
    spelled = choices.filter("complete").join(words, on=SIGNATURE).select("choice", "word_id")
    incomplete = choices.filter(~pl.col("complete"), pl.col("letters") != "")
    return (
        pl.concat([spelled, *_words_holding(incomplete, words)])
        .join(choices.select("choice", "row"), on="choice")
        .join(last_clues.select("row", *openings()), on="row")
        .join(words, on="word_id")
        .select("choice", "word_id", closing=closing_points(weights))
    )


def _with_totals(choices: pl.DataFrame, last_words: pl.DataFrame) -> pl.DataFrame:
    """Add to each choice's points those of its best last word."""
    best_words = last_words.group_by("choice").agg(pl.col("closing").max())
    closing = (
        pl.when("fits")
        .then(KNOWN_POINTS)
        .when("complete")
        .then(pl.col("closing").fill_null(0))
        .otherwise(0)
    )
    choices = choices.join(best_words, on="choice", how="left", maintain_order="left")
    return choices.with_columns(total=POINTS + closing)


def _earlier_totals(
    candidates: pl.DataFrame, options: pl.DataFrame, choices: pl.DataFrame, clues: pl.DataFrame
) -> pl.DataFrame:
    """Add to each candidate's points the most that the rest of its day scores beside it."""
    taken = choices.select("total", option="options").explode("option")
    best_totals = taken.group_by("option").agg(TOTAL.max())
    rests = options.join(best_totals, on="option").select("row", "ends", rest=TOTAL - POINTS)
    # A candidate in no kept choice still stands beside the other clues' best, with no last word.
    day_points = choices.group_by("day").agg(day_points=POINTS.max())
    day_points = day_points.join(clues.select("row", "day"), on="day").drop("day")
    other_clues_best = pl.col("day_points") - POINTS.max().over("row")
    return (
        candidates.join(rests, on=["row", "ends"], how="left")
        .join(day_points, on="row", how="left")
        .with_columns(total=POINTS + pl.coalesce("rest", other_clues_best, 0))
        .drop("ends", "rest", "day_points")
    )


def _last_totals(last_words: pl.DataFrame, choices: pl.DataFrame) -> pl.DataFrame:
    both = last_words.join(choices.select("choice", "row", "points", "letters"), on="choice")
    return both.select("row", "word_id", source="letters", total=POINTS + pl.col("closing"))


def solve_days(
    clues: pl.DataFrame, candidates: pl.DataFrame, words: pl.DataFrame, weights: Weights
) -> Days:
    """Weigh the earlier clues' `candidates` (`row, folded, points`) by the last words."""
    last_clues = clues.filter(IS_USABLE, IS_LAST, pl.col("size") < 2 * MOST_CLUES_PER_DAY)
    candidates = candidates.with_columns(ends=ends(pl.col("folded")))
    options = _options(candidates, clues)
    choices = _beside_last_clue(_beam_search(options, last_clues), last_clues)
    last_words = _last_words(choices, last_clues, words, weights)
    choices = _with_totals(choices, last_words)
    best = choices.sort("total", descending=True, maintain_order=True).unique("row", keep="first")
    return Days(
        earlier=_earlier_totals(candidates, options, choices, clues),
        last=_last_totals(last_words, choices),
        end_letters=best.select("row", "letters", "complete", "fits"),
    )
