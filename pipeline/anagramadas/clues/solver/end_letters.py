"""The first and last letters that each earlier clue may give to its day's last word."""

from itertools import combinations_with_replacement

import polars as pl

from anagramadas.base.messages import _, row_message
from anagramadas.clues.reading.interpret import CLOSES_A_DAY, IS_LAST
from anagramadas.clues.solver.candidates import (
    EXACT,
    FIT,
    IS_A_GUESS,
    PARTIAL,
    UNLISTED,
    Vocabulary,
    as_candidates,
    is_about,
)
from anagramadas.clues.solver.scoring import PROBABILITY, WEIGHT, ends_oddness, prior, with_form
from anagramadas.letters.folding import ALPHABET
from anagramadas.letters.signatures import halves, signature, within

ENDS = pl.col("ends")
PAIR = pl.min_horizontal(ENDS, ENDS.str.reverse())
"""Two end letters as the day sees them, in no order."""
# A guessed pair is shown with its likelier final letter last.
LIKELY_FINALS = "lrneaos"
ALL_PAIRS = [
    first + last
    for first, last in combinations_with_replacement(sorted(ALPHABET, key=LIKELY_FINALS.find), 2)
]
TAKEN = pl.selectors.starts_with("option_")
"""The options that spell a last word, with a column for each earlier clue in turn."""
MAX_LAST_WORDS = 300
IS_LIKELY = WEIGHT.rank("max", descending=True).over("row") <= MAX_LAST_WORDS
GAPS_AT_ONCE = 50
DAY_IS_AT_ODDS = pl.col("at_odds").any().over("day")
"""The last answer that the user gave does not fit the day's other solutions."""


def with_unlisted_ends(candidates: pl.DataFrame, sources: pl.DataFrame) -> pl.DataFrame:
    """Share the weight of an answer in no list among the pairs of letters that its sources hold."""
    pairs = pl.LazyFrame({"ends": ALL_PAIRS}).with_columns(signature(ENDS))
    every = sources.lazy().select("row", "oddness", *halves()).join(pairs, how="cross")
    held = every.filter(within(halves("_right"), halves()))
    by_pair = held.group_by("row", "ends").agg(pl.sum("oddness"))
    # A pair is likelier if odd runs hold it, and if its letters are usual as ends.
    likelihood = pl.col("oddness") / ends_oddness(ENDS)

    is_shared = (FIT == UNLISTED) & is_about(sources)
    shared = by_pair.join(candidates.lazy().filter(is_shared).drop("ends"), on="row")
    guesses = as_candidates(shared, UNLISTED, WEIGHT * likelihood / likelihood.sum().over("row"))
    return pl.concat([candidates.remove(is_shared), guesses])


def options_of(candidates: pl.DataFrame, clues: pl.DataFrame) -> pl.DataFrame:
    """Return each clue's *options*: a `pair` of ends, its `chance`, and its likeliest `word`."""
    with_ends = candidates.lazy().drop_nulls("ends")
    best_first = with_ends.sort("row", -PROBABILITY, "ends", "word")
    options = best_first.group_by("row", pair=PAIR, maintain_order=True).agg(
        pl.first("word", "ends", "fit"), chance=PROBABILITY.sum()
    )
    places = clues.lazy().filter(~IS_LAST).select("row", "day", "number")
    placed = options.join(places, on="row", maintain_order="left")
    return placed.with_row_index("option").with_columns(signature(ENDS)).collect()


def with_end_letters(clues: pl.DataFrame, solutions: pl.DataFrame) -> pl.DataFrame:
    """Give each last clue its day's `end_letters`. It is `at_odds` if its answer lacks them."""
    ends = solutions.lazy().select("row", "ends")
    placed = clues.lazy().join(ends, on="row", how="left", maintain_order="left")
    letters = pl.when(~IS_LAST).then(ENDS).sort_by("number").str.join("").over("day")
    placed = placed.with_columns(end_letters=pl.when(CLOSES_A_DAY).then(letters)).drop("ends")
    if not clues["known"].count():  # The test below is slow to plan.
        return placed.with_columns(at_odds=False).collect()
    known = pl.col("known")
    holds_them = within(signature(pl.col("end_letters")), signature(known))
    fits = holds_them & (known.str.len_chars() == pl.col("size"))
    return placed.collect().with_columns(at_odds=CLOSES_A_DAY & known.is_not_null() & ~fits)


def beside_solutions(options: pl.DataFrame, solutions: pl.DataFrame) -> pl.DataFrame:
    """Say whether each option `differs` from its clue's solution, and what it then would `need`."""
    shown = solutions.lazy().select("row", shown=ENDS, shown_pair=PAIR)
    differs = pl.col("pair").ne_missing(pl.col("shown_pair"))
    number = pl.col("number")
    another_word = row_message("{number} is {word}", number=number, word=pl.col("word"))
    # An unsolved clue is already taken to be in no list, so that is not worth a condition.
    no_word = pl.when(pl.col("shown").is_not_null()).then(
        row_message("{number} is in no list", number=number)
    )
    beside = options.lazy().join(shown, on="row", how="left", maintain_order="left")
    return beside.with_columns(
        differs=differs,
        ends=pl.when(differs).then(ENDS).otherwise("shown"),
        need=pl.when(differs).then(pl.coalesce(another_word, no_word)),
    ).collect()


def with_needs(last_words: pl.DataFrame, options: pl.DataFrame) -> pl.DataFrame:
    """Add each last word's `source`, and its `needs` if any: "if 1 is patronímico"."""
    listed = last_words.filter(FIT == EXACT)
    taken = [options.select("ends", "need")[turn] for turn in listed.select(TAKEN)]
    source = pl.concat_str([pl.lit(each["ends"]) for each in taken], ignore_nulls=True)
    needs = [pl.lit(each["need"]) for each in taken]
    every_need = pl.concat_str(needs, separator=_(" and "), ignore_nulls=True).replace("", None)
    condition = row_message("if {needs}", needs=every_need)
    return listed.with_columns(source=source, needs=condition).drop(TAKEN)


def guessed_ends(last_words: pl.DataFrame, options: pl.DataFrame) -> pl.DataFrame:
    """For each clue that is guessed at, return the ends that its day's best `last_word` needs."""
    best = last_words.lazy().filter(PROBABILITY.rank("ordinal", descending=True).over("row") == 1)
    taken = best.unpivot(TAKEN, index="word", value_name="option").rename({"word": "last_word"})
    guesses = options.lazy().filter("differs", IS_A_GUESS).join(taken, on="option")
    return guesses.select("row", "last_word", guessed_ends=ENDS).collect()


def words_holding(sources: pl.DataFrame, vocabulary: Vocabulary) -> list[pl.DataFrame]:
    """Find the likeliest words that hold the letters that some last clues have so far."""
    found = []
    for (size,), of_size in sources.partition_by("size", as_dict=True).items():
        words = with_form(vocabulary([size]).lazy().filter("valid")).collect()
        for some in of_size.iter_slices(GAPS_AT_ONCE):
            pairs = some.lazy().join(words.lazy().select("rank", *halves()), how="cross")
            holding = pairs.filter(within(halves(), halves("_right")))
            matches = holding.select("row", "agreeing_form", "rank").join(words.lazy(), on="rank")
            found.append(as_candidates(matches, PARTIAL, prior()).filter(IS_LIKELY))
    return found
