"""Choose a day's answers together: their first and last letters must spell the last answer.

The letters of the day's best choices are joined with the words.
"""

from dataclasses import dataclass

import polars as pl

from anagramadas.clues.reading.interpret import IS_LAST, IS_USABLE
from anagramadas.clues.solver.beam import MAX_OPTIONS, RANK, WIDTH, best_choices
from anagramadas.clues.solver.candidates import CANDIDATE, POINTS, as_candidates
from anagramadas.clues.solver.end_letters import OWN_ENDS, in_either_order
from anagramadas.clues.solver.near_misses import PAIRS_PER_BATCH
from anagramadas.clues.solver.scoring import KNOWN_POINTS, Weights, closing_points, openings
from anagramadas.clues.solver.vocabulary import Vocabulary
from anagramadas.letters.signatures import SIGNATURE, halves, signature, signed_length, within

MAX_CLUES_PER_DAY = 16
CHOICES_PER_DAY = 4_096
# A long day has too many choices for any search, and few words are long enough to close it.
MAX_CLUES_IN_A_SHORT_DAY = 6
CHOICES_PER_LONG_DAY = 256
# For a day with a gap: how many of its best choices are tried, on how many likely words.
GAP_CHOICES = 3
GAP_WORDS = 40_000
WORDS_FOUND_FOR_A_GAP = 10_000  # Roughly, if only two letters are known
TOTAL = pl.col("total")
CLUES_IN_DAY = pl.col("size") // 2 + 1
"""For a last clue, whose answer has two letters for each earlier one."""
CLOSES_A_DAY = IS_USABLE & IS_LAST & (CLUES_IN_DAY <= MAX_CLUES_PER_DAY)
OPTIONS = {"options": pl.List(pl.UInt32)}
FLAGS = dict.fromkeys(["complete", "close", "fits"], pl.Boolean)
NO_LAST = pl.DataFrame(schema={**CANDIDATE, "total": pl.Float64, **OPTIONS})
NO_BEST = pl.DataFrame(schema={"row": pl.UInt32, "letters": pl.String, **OPTIONS, **FLAGS})


@dataclass(frozen=True, kw_only=True)
class Days:
    """A candidate's `total` is the most that its day can score with it."""

    earlier: pl.DataFrame
    """The earlier clues' candidates, with `total`."""
    last: pl.DataFrame
    """The last clues' candidates, with `total` and the `options` that give their letters."""
    best: pl.DataFrame
    """Each last clue's best `letters`, and their `options`.

    `complete` is whether every earlier clue gave two, `close` whether they spell a likely word,
    and `fits` whether the user's last answer holds them.
    """


def _last_clues(clues: pl.DataFrame) -> pl.DataFrame:
    """Return the last clues, with the `width` of each one's search."""
    is_long = CLUES_IN_DAY > MAX_CLUES_IN_A_SHORT_DAY
    width = pl.when(is_long).then(CHOICES_PER_LONG_DAY).otherwise(CHOICES_PER_DAY)
    return clues.filter(CLOSES_A_DAY).with_columns(width=width)


def rows_needed(clues: pl.DataFrame, options: pl.DataFrame) -> pl.DataFrame:
    """Estimate how many `rows` solving each `day` takes at its peak."""
    by_clue = options.group_by("day", "row")
    counts = by_clue.agg(
        pl.first("is_open"), count=pl.min_horizontal(pl.len(), MAX_OPTIONS.first()).cast(pl.Float64)
    )
    by_day = counts.group_by("day").agg(
        every=pl.col("count").product(),
        most=pl.max("count"),
        letters=2 * (~pl.col("is_open")).sum(),  # An open clue's guesses may come to nothing.
    )
    days = _last_clues(clues).select("day", "size", "width").join(by_day, on="day")
    choices = pl.min_horizontal("every", WIDTH * pl.col("most"))
    has_gap = pl.col("letters") < pl.col("size")
    return days.select("day", rows=choices + has_gap * WORDS_FOUND_FOR_A_GAP)


def _beside_last_clue(choices: pl.DataFrame, last_clues: pl.DataFrame) -> pl.DataFrame:
    """Add the last clue's `row`, whether no letter is missing, and whether its answer fits."""
    wanted = last_clues.select("day", "row", "size", "known")
    known = pl.col("known")
    fits = within(halves(), signature(known)) & (known.str.len_chars() == pl.col("size"))
    return choices.join(wanted, on="day", maintain_order="left").with_columns(
        complete=signed_length() == pl.col("size"), fits=fits.fill_null(False)
    )


def _words_holding(choices: pl.DataFrame, words: pl.DataFrame) -> list[pl.DataFrame]:
    """For days with a gap, find the words that hold the letters known."""
    tried = choices.filter(RANK <= GAP_CHOICES)
    found = []
    for (size,), group in tried.partition_by("size", as_dict=True).items():
        likely = words.filter("valid", length=size).top_k(GAP_WORDS, by="points")
        likely = likely.select("word_id", *SIGNATURE)
        for some in group.select("choice", *SIGNATURE).iter_slices(PAIRS_PER_BATCH // GAP_WORDS):
            pairs = some.lazy().join(likely.lazy(), how="cross")
            holding = pairs.filter(within(halves(), halves("_right")))
            found.append(holding.select("choice", "word_id").collect())
    return found


def _last_words(
    choices: pl.DataFrame, last_clues: pl.DataFrame, words: pl.DataFrame, weights: Weights
) -> pl.DataFrame:
    """Return the words that each choice could lead to: `choice, word_id, closing` points."""
    words = words.with_row_index("word_id")
    spelled = choices.filter("complete").join(words.select("word_id", *SIGNATURE), on=SIGNATURE)
    incomplete = choices.filter(~pl.col("complete"), pl.col("letters") != "")
    found = pl.concat([spelled.select("choice", "word_id"), *_words_holding(incomplete, words)])
    found = found.with_columns(choices["row"].gather(found["choice"]))
    found = found.join(last_clues.select("row", *openings()), on="row")
    beside_words = found.hstack(words.select("word", "lemma", "points")[found["word_id"]])
    return beside_words.select("choice", "word_id", closing=closing_points(weights))


def _with_totals(choices: pl.DataFrame, last_words: pl.DataFrame) -> pl.DataFrame:
    """Add to each choice's points those of its best last word."""
    best_words = last_words.group_by("choice").agg(pl.col("closing").max())
    closing = (
        pl.when("fits")
        .then(KNOWN_POINTS)
        .when("complete")
        .then(pl.col("closing").fill_null(0).clip(0))
        .otherwise(0)
    )
    choices = choices.join(best_words, on="choice", how="left", maintain_order="left")
    return choices.with_columns(total=POINTS + closing, close=closing > 0)


def _earlier_totals(
    candidates: pl.DataFrame, options: pl.DataFrame, choices: pl.DataFrame, clues: pl.DataFrame
) -> pl.DataFrame:
    """Add to each candidate's points the most that the rest of its day scores beside it."""
    taken = choices.select("total", option="options").explode("option")
    best_totals = taken.group_by("option").agg(TOTAL.max())
    rests = options.join(best_totals, on="option").select(
        "row", ends=in_either_order(pl.col("ends")), rest=TOTAL - POINTS
    )
    # A candidate in no kept choice still stands beside the other clues' best, with no last word.
    day_points = choices.group_by("day").agg(day_points=POINTS.max())
    day_points = day_points.join(clues.select("row", "day"), on="day").drop("day")
    other_clues_best = pl.col("day_points") - POINTS.max().over("row")
    return (
        candidates.with_columns(ends=OWN_ENDS)
        .join(rests, on=["row", "ends"], how="left")
        .join(day_points, on="row", how="left")
        .with_columns(total=POINTS + pl.coalesce("rest", other_clues_best, 0))
        .drop("ends", "rest", "day_points")
    )


def _last_totals(
    last_words: pl.DataFrame, choices: pl.DataFrame, words: pl.DataFrame
) -> pl.DataFrame:
    """Return each last word as a candidate, with the best choice that leads to it."""
    chosen = choices.select("row", "points", "options", source="letters")[last_words["choice"]]
    ways = last_words.hstack(chosen).with_columns(total=POINTS + pl.col("closing"))
    best_first = ways.sort("total", "choice", descending=[True, False])
    best = best_first.unique(["row", "word_id"], keep="first").drop("points")
    return as_candidates(best.hstack(words[best["word_id"]]), "total", "options")


def solve_days(
    clues: pl.DataFrame, candidates: pl.DataFrame, options: pl.DataFrame, vocabulary: Vocabulary
) -> Days:
    """Weigh the earlier clues' `candidates` by the last words that their `options` spell."""
    last_clues = _last_clues(clues)
    if last_clues.is_empty():
        return Days(earlier=candidates.with_columns(total=POINTS), last=NO_LAST, best=NO_BEST)
    words = vocabulary.scored(last_clues["size"].unique())
    choices = _beside_last_clue(best_choices(options, last_clues), last_clues)
    last_words = _last_words(choices, last_clues, words, vocabulary.weights)
    choices = _with_totals(choices, last_words)
    best = choices.sort("total", descending=True, maintain_order=True).unique("row", keep="first")
    return Days(
        earlier=_earlier_totals(candidates, options, choices, clues),
        last=_last_totals(last_words, choices, words),
        best=best.select(NO_BEST.columns),
    )
