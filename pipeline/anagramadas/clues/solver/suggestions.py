"""Choose the clues that get leads: those with no likely word, and those in a day at odds."""

import polars as pl

from anagramadas.clues.reading.interpret import IS_LAST
from anagramadas.clues.solver.candidates import Matches, is_among, of_rows
from anagramadas.clues.solver.near_misses import best_few, near_misses, targets_of, two_word_answers
from anagramadas.clues.solver.standing import IS_UNLIKELY
from anagramadas.clues.solver.verdicts import IS_UNSOLVED, STATUS
from anagramadas.clues.solver.vocabulary import Vocabulary
from anagramadas.letters.signatures import signature

NO_WORDS = pl.lit(None, pl.List(pl.String))


def with_leads(
    clues: pl.DataFrame, matches: Matches, near: pl.DataFrame, vocabulary: Vocabulary
) -> pl.DataFrame:
    """Add the words `near` a weak clue, and the `pairs` of words for an unsolved one.

    `near` comes with the words one letter off the open clues.
    """
    is_weak = IS_UNSOLVED | ((STATUS == "doubtful") & IS_UNLIKELY)
    clues = clues.with_columns(has_source=is_among(matches.sources))
    if clues.filter(is_weak | pl.col("is_contradicted")).is_empty():
        return clues.with_columns(near=NO_WORDS, pairs=NO_WORDS)
    weak = clues.filter(is_weak, ~pl.col("lacks_letters"))
    unsolved = weak.filter(IS_UNSOLVED)
    last_targets = weak.filter(IS_LAST).select("row", source="end_letters", letters="end_letters")
    last_targets = last_targets.with_columns(signature(pl.col("letters")))
    contradicted = targets_of(clues.filter("is_contradicted", ~is_weak), matches, slack=True)

    more_near = [near_misses(targets, vocabulary) for targets in (last_targets, contradicted)]
    every_near = pl.concat([of_rows(near, weak), *more_near])
    # Beside one unlikely word, another is no help.
    every_near = every_near.filter(~IS_UNLIKELY | is_among(unsolved))
    targets = [targets_of(unsolved, matches, slack=False), of_rows(last_targets, unsolved)]
    pairs = two_word_answers(pl.concat(targets), vocabulary)
    for leads in (best_few(every_near, "near"), best_few(pairs, "pairs")):
        clues = clues.join(leads, on="row", how="left", maintain_order="left")
    return clues
