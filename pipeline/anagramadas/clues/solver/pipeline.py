"""The solver's steps, run on batches of whole days that each take about the same memory."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from anagramadas.base.messages import using_language
from anagramadas.clues.reading.interpret import CLOSES_A_DAY, IS_LAST, IS_USABLE, KIND, NUMBER
from anagramadas.clues.reading.rows import USUAL_CLUES_PER_DAY
from anagramadas.clues.solver import end_letters, scoring
from anagramadas.clues.solver.candidates import (
    FIT,
    IS_HINTED,
    UNLISTED,
    Vocabulary,
    find_candidates,
    is_about,
    sources_of,
)
from anagramadas.clues.solver.days import solve_days
from anagramadas.clues.solver.near_misses import SLACKS, near_misses
from anagramadas.clues.solver.scoring import WEIGHT
from anagramadas.clues.solver.verdicts import HAS_ANSWER, IS_SOLUTION, ranked, with_verdicts
from anagramadas.letters.signatures import signature, signed_length

ROWS_PER_BATCH = 300_000
"""About how many rows the largest frame of a batch may have."""
ROWS_PER_CLUE = 60
ROWS_PER_GUESSED_CLUE = 200
BAD_FIT = 0.03
"""Guesses are slow, so they are made only where an answer in no list has over this share."""
MAX_RUNS_TO_GUESS_FROM = 20
# Rounded, so that ties break the same way whatever the order of the sum
SHARE = (WEIGHT / WEIGHT.sum().over("row")).round_sig_figs(10)
HAS_THE_RIGHT_LENGTH = signed_length() == pl.col("size")
WITHOUT_A_LAST_CLUE = {
    **dict.fromkeys(["end_letters", "guessed_ends", "last_word"], pl.lit(None, pl.String)),
    "at_odds": pl.lit(False),
}


@dataclass(frozen=True, kw_only=True)
class Part:
    """Some `clues` with their verdicts, and their `candidates`, each one's best first."""

    clues: pl.DataFrame
    candidates: pl.DataFrame


def _with_guesses(
    candidates: pl.DataFrame, clues: pl.DataFrame, vocabulary: Vocabulary, guess_all: bool
) -> pl.DataFrame:
    """Add near misses, and the ends of an answer in no list, to the clues that fit badly."""
    fits_badly = is_about(candidates.filter(FIT == UNLISTED, SHARE > BAD_FIT))
    to_guess = clues.filter(IS_HINTED, ~HAS_ANSWER, fits_badly | guess_all)
    if to_guess.is_empty():
        return candidates
    sources = sources_of(to_guess, vocabulary, SLACKS)
    place = pl.col("oddness").rank("ordinal", descending=True).over("row", signed_length())
    sources = sources.filter(place <= MAX_RUNS_TO_GUESS_FROM)
    candidates = end_letters.with_unlisted_ends(candidates, sources.filter(HAS_THE_RIGHT_LENGTH))
    return pl.concat([candidates, near_misses(sources, vocabulary)])


def _last_word_leads(unsolved: pl.DataFrame, vocabulary: Vocabulary) -> list[pl.DataFrame]:
    """For last clues with no word, find those that hold their end letters, or are one off."""
    if unsolved.is_empty():
        return []
    letters = pl.col("end_letters")
    sources = unsolved.select(
        "row", "kind", "size", "agreeing_form", *signature(letters), letters=letters, oddness=1.0
    )
    holding = end_letters.words_holding(sources, vocabulary)
    near = near_misses(sources.filter(HAS_THE_RIGHT_LENGTH), vocabulary)
    return [pl.concat([*holding, near]).with_columns(probability=SHARE)]


def _by_day(
    clues: pl.DataFrame, candidates: pl.DataFrame, vocabulary: Vocabulary
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rank the candidates by their days, add the last words, and tell each clue about its day."""
    is_last = is_about(clues.filter(IS_LAST))
    options = end_letters.options_of(candidates, clues)
    candidates, last_words = solve_days(clues, candidates, options, vocabulary)
    earlier = ranked(candidates.remove(is_last))
    solutions = earlier.filter(IS_SOLUTION)

    options = end_letters.beside_solutions(options, solutions)
    guesses = end_letters.guessed_ends(last_words, options)
    clues = end_letters.with_end_letters(clues, solutions)
    clues = clues.join(guesses, on="row", how="left", maintain_order="left")

    has_letters = pl.col("end_letters") != ""
    unsolved = clues.filter(CLOSES_A_DAY, has_letters, ~HAS_ANSWER, ~is_about(last_words))
    leads = _last_word_leads(unsolved, vocabulary)
    spelled = end_letters.with_needs(last_words, options)
    last = pl.concat([candidates.filter(is_last), spelled, *leads], how="diagonal")
    return clues, pl.concat([earlier, ranked(last)])


def _solve_batch(clues: pl.DataFrame, vocabulary: Vocabulary, guess_all: bool) -> Part:
    clues = clues.with_columns(agreeing_form=scoring.agreeing_form())
    sources = sources_of(clues, vocabulary)
    clues = clues.with_columns(has_source=is_about(sources))
    candidates = find_candidates(clues, sources, vocabulary)
    candidates = _with_guesses(candidates, clues, vocabulary, guess_all)
    candidates = candidates.with_columns(probability=SHARE)
    if clues.filter(IS_LAST).height:
        clues, candidates = _by_day(clues, candidates, vocabulary)
    else:
        clues = clues.with_columns(**WITHOUT_A_LAST_CLUE)
        candidates = ranked(candidates)
    return Part(clues=with_verdicts(clues, candidates), candidates=candidates)


def _batches(clues: pl.DataFrame, rows_per_clue: int) -> list[pl.DataFrame]:
    """Group clues by how many rows each will need. A day with a last clue stays together."""
    if clues.height <= USUAL_CLUES_PER_DAY:
        return [clues]
    in_runs = pl.col("definition").str.len_chars() * (1 + pl.col("size") / 20)
    rows = rows_per_clue + pl.when(IS_USABLE, KIND == NUMBER).then(in_runs).otherwise(0)
    unit = pl.when(CLOSES_A_DAY.any().over("day")).then("day").otherwise("row")
    units = clues.select(unit=unit, rows=rows)
    totals = units.group_by("unit").sum().sort("unit")
    numbered = totals.select("unit", batch=pl.col("rows").cum_sum() // ROWS_PER_BATCH)
    numbers = units.join(numbered, on="unit", maintain_order="left")["batch"]
    in_order = clues.with_columns(numbers).sort("batch", "row")
    return in_order.partition_by("batch", include_key=False)


def solve_in_parts(
    clues: pl.DataFrame, vocabulary: Vocabulary, language: str, *, guess_all: bool = False
) -> Iterator[Part]:
    """Solve interpreted clues. The parts follow the table's order, as far as its days allow.

    If a day doesn't fit the user's last answer, even a good match in it may be wrong. Such a day
    is solved again with `guess_all`.
    """
    for batch in _batches(clues, ROWS_PER_GUESSED_CLUE if guess_all else ROWS_PER_CLUE):
        with using_language(language):
            part = _solve_batch(batch, vocabulary, guess_all)
        at_odds = part.clues.filter(end_letters.DAY_IS_AT_ODDS)
        if guess_all or at_odds.is_empty():
            yield part
            continue
        again = is_about(at_odds)
        yield Part(clues=part.clues.remove(again), candidates=part.candidates.remove(again))
        yield from solve_in_parts(batch.filter(again), vocabulary, language, guess_all=True)
