"""The words that a clue would have if one letter of its hint, or its number, were mistyped."""

import polars as pl

from anagramadas.clues.reading.interpret import KIND, NUMBER
from anagramadas.clues.solver import scoring
from anagramadas.clues.solver.candidates import (
    FOLDED,
    NEAR,
    Vocabulary,
    as_candidates,
    possible_matches,
    without_sources,
)
from anagramadas.clues.solver.scoring import prior, with_form
from anagramadas.letters.folding import ALPHABET
from anagramadas.letters.signatures import SIGNATURE, halves, minus, plus, signature, signed_length

SLACKS = (-1, 0, 1)
"""How far a slip may change a length."""
FEW_SOURCES = 200
WAYS_TO_REPLACE = 10
"""Any one replacement is about this many times less likely than adding or dropping a letter."""


def _valid_words_for(slips: pl.LazyFrame, words: pl.DataFrame, are_few: bool) -> pl.DataFrame:
    if not are_few:  # A batch's slips are too many to hold.
        return slips.join(words.lazy(), on=SIGNATURE).filter("valid").collect(engine="streaming")
    held = slips.collect()
    return held.join(possible_matches(held, words).filter("valid"), on=SIGNATURE)


def near_misses(sources: pl.DataFrame, vocabulary: Vocabulary) -> pl.DataFrame:
    """Find the valid words that are one slip away from a source."""
    # A letter is taken out and a letter is put in, and either may be none.
    letter = pl.col("letter")
    letters = pl.col("letters")
    alphabet = pl.LazyFrame({"letter": ["", *ALPHABET]}).with_columns(signature(letter))
    numbered = sources.lazy().with_row_index("index")
    held = numbered.join(alphabet, how="cross").filter(letters.str.contains(letter, literal=True))
    shorter = held.select(
        "index",
        *minus(halves(), halves("_right")),
        out=letter,
        stated_size=pl.when(KIND == NUMBER).then("size"),
    )
    edits = shorter.join(alphabet, how="cross").with_columns(plus(halves(), halves("_right")))
    # Either the letters are wrong or the number is, but not both.
    is_changed = letter != pl.col("out")
    is_miscounted = (signed_length() != pl.col("stated_size")).fill_null(False)
    is_one_slip = pl.when(is_changed).then(~is_miscounted).otherwise(is_miscounted & (letter == ""))
    is_replaced = (letter != "") & (pl.col("out") != "")
    ways = pl.when(is_replaced).then(WAYS_TO_REPLACE).otherwise(1)
    slips = edits.filter(is_one_slip).select("index", *SIGNATURE, ways=ways)

    sizes = {size + slack for size in sources["size"].unique() for slack in SLACKS}
    found = _valid_words_for(slips, vocabulary(sizes - {1}), sources.height <= FEW_SOURCES).lazy()
    # A word that is merely the source with a letter added or dropped is no anagram of it.
    is_inside = letters.str.contains(FOLDED, literal=True)
    is_around = FOLDED.str.contains(letters, literal=True)
    anagrams = found.join(numbered, on="index").filter(~is_inside, ~is_around)
    weight = scoring.MISTYPED / pl.col("ways") * prior() * pl.col("oddness")
    return as_candidates(with_form(without_sources(anagrams, sources)), NEAR, weight)
