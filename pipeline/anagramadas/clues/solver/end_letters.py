"""A clue's *options*: the pairs of end letters that it could give to its day's last answer.

Most come from its candidates. A clue with no likely candidate is *open*, and also has *guesses*:
its hint may be mistyped, or its answer in no list. That answer's ends are still among its letters.
"""

import polars as pl

from anagramadas.clues.reading.interpret import IS_LAST, IS_USABLE
from anagramadas.clues.solver.candidates import POINTS, Matches, is_among, of_rows
from anagramadas.clues.solver.scoring import KNOWN_POINTS, SLIP_COST, UNLISTED_POINTS
from anagramadas.clues.solver.standing import IS_CONJUGATED, IS_JUNK, IS_UNLIKELY
from anagramadas.clues.solver.vocabulary import Vocabulary
from anagramadas.letters.folding import ALPHABET
from anagramadas.letters.signatures import halves, signature, within

MAX_OPEN_CLUES = 2
"""With more in a day, almost any last word could be spelled."""
TYPICAL_LENGTH = 8
ENDS = pl.col("ends")


def ends(folded: pl.Expr) -> pl.Expr:
    return folded.str.head(1) + folded.str.tail(1)


def in_either_order(pair: pl.Expr) -> pl.Expr:
    """Return what is the same for two end letters, whichever comes first."""
    return pl.min_horizontal(pair, pair.str.reverse())


OWN_ENDS = in_either_order(ends(pl.col("folded")))
"""A word's end letters, as its day sees them."""


def open_clues(clues: pl.DataFrame, matches: Matches) -> pl.DataFrame:
    likely = matches.earlier.filter(~IS_UNLIKELY)
    return clues.filter(IS_USABLE, ~IS_LAST).join(likely, on="row", how="anti")


def _pairs_of_ends(vocabulary: Vocabulary) -> pl.DataFrame:
    """Score every two letters as an unlisted answer's ends, by how often words have them."""
    words = vocabulary.scored([TYPICAL_LENGTH]).filter(~IS_UNLIKELY, ~IS_CONJUGATED, "valid")

    def shares(letters: pl.Series) -> pl.DataFrame:
        counts = pl.concat([letters, pl.Series([*ALPHABET])]).rename("letter").value_counts()
        return counts.select("letter", share=pl.col("count") / pl.sum("count"))

    folded = words["folded"]
    pairs = shares(folded.str.head(1)).join(shares(folded.str.tail(1)), how="cross")
    scored = pairs.select(
        ends=pl.col("letter") + pl.col("letter_right"),
        points=UNLISTED_POINTS + (pl.col("share") * pl.col("share_right")).log10(),
    )
    best_first = scored.sort("points", "ends", descending=[True, False])
    distinct = best_first.filter(in_either_order(ENDS).is_first_distinct())
    return distinct.with_columns(signature(ENDS))


def _guesses(
    rows: pl.DataFrame, matches: Matches, near: pl.DataFrame, vocabulary: Vocabulary
) -> list[pl.DataFrame]:
    """Return `row, ends, points` for these open clues, with the `word` if it is one letter off."""
    if rows.is_empty():
        return []
    slips = of_rows(near, rows).filter(~IS_UNLIKELY)
    sources = of_rows(matches.sources, rows).select("row", *halves())
    pairs = sources.lazy().join(_pairs_of_ends(vocabulary).lazy(), how="cross")
    held = pairs.filter(within(halves("_right"), halves())).select("row", "ends", "points")
    return [
        slips.select("row", "word", POINTS - SLIP_COST, ends=ends(pl.col("folded"))),
        held.unique().collect(engine="streaming"),
    ]


def worth_guessing(clues: pl.DataFrame, open_rows: pl.DataFrame) -> pl.DataFrame:
    """Return the open clues of the days that lack no clue, and have few that are open."""
    is_open = is_among(open_rows)
    letters_given = 2 * (IS_USABLE & ~IS_LAST).sum()
    is_whole = letters_given == pl.col("size").filter(IS_LAST, IS_USABLE).first()
    can_close = is_whole & (is_open.sum() <= MAX_OPEN_CLUES)
    return clues.filter(is_open & can_close.over("day"))


def options_of(
    clues: pl.DataFrame,
    matches: Matches,
    vocabulary: Vocabulary,
    *,
    to_guess: pl.DataFrame,
    near: pl.DataFrame,
) -> pl.DataFrame:
    """Return each `row`'s `ends`, with the `points` and the `word` of the best way to have them.

    `near` has the words one letter off the open clues. A guess at an unlisted answer has no word.
    """
    # A known answer leaves its clue no other option, and any other candidate leaves out junk.
    is_allowed = (POINTS >= KNOWN_POINTS) | (POINTS.max().over("row") < KNOWN_POINTS)
    candidates = of_rows(matches.earlier, clues)
    candidates = candidates.filter(is_allowed, ~IS_JUNK | IS_JUNK.all().over("row"))
    found = candidates.select("row", "word", "points", ends=ends(pl.col("folded")))
    ways = pl.concat([found, *_guesses(to_guess, matches, near, vocabulary)], how="diagonal")
    best_first = ways.sort("row", "points", "ends", "word", descending=[False, True, False, False])
    options = best_first.filter(pl.struct("row", in_either_order(ENDS)).is_first_distinct())
    places = clues.select("row", "day", "number", is_open=is_among(to_guess))
    options = options.join(places, on="row", maintain_order="left")
    return options.with_row_index("option").with_columns(signature(ENDS))
