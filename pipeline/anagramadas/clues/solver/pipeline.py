"""Solve clues in batches of whole days, each of which takes about the same memory."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from anagramadas.base.messages import using_language
from anagramadas.clues.output.explanations import with_explanations
from anagramadas.clues.reading.interpret import IS_LAST, IS_USABLE, KIND, NUMBER
from anagramadas.clues.solver.candidates import Matches, find_matches, is_among, of_rows, ranked
from anagramadas.clues.solver.days import CLOSES_A_DAY, Days, rows_needed, solve_days
from anagramadas.clues.solver.end_letters import open_clues, options_of, worth_guessing
from anagramadas.clues.solver.near_misses import near_misses, targets_of
from anagramadas.clues.solver.needs import guessed_ends, unshown_options, with_needs
from anagramadas.clues.solver.suggestions import with_leads
from anagramadas.clues.solver.verdicts import with_other_words, with_verdicts
from anagramadas.clues.solver.vocabulary import Vocabulary

ROWS_PER_BATCH = 300_000
"""About how many rows the largest frame of a batch may have."""
ROWS_PER_CLUE = 40
ROW = pl.col("row")


@dataclass(frozen=True, kw_only=True)
class Part:
    """Some `clues` with their results, and their `candidates`, each one's best first."""

    clues: pl.DataFrame
    candidates: pl.DataFrame


class _Search(NamedTuple):
    """What is found for a batch's clues one by one, before their days are solved."""

    matches: Matches
    near: pl.DataFrame
    to_guess: pl.DataFrame
    options: pl.DataFrame


def _split(clues: pl.DataFrame, rows: pl.Expr) -> list[pl.DataFrame]:
    """Group clues by how many rows each will need. A day with a last clue stays together."""
    if clues.height <= 1:
        return [clues]
    unit = pl.when(CLOSES_A_DAY.any().over("day")).then("day").otherwise(ROW)
    units = clues.select(unit=unit, rows=rows)
    totals = units.group_by("unit").sum().sort("unit")
    numbered = totals.select("unit", batch=pl.col("rows").cum_sum() // ROWS_PER_BATCH)
    numbers = units.join(numbered, on="unit", maintain_order="left")["batch"]
    in_order = clues.with_columns(numbers).sort("batch", "row")
    return in_order.partition_by("batch", include_key=False)


def _rows_for_matches() -> pl.Expr:
    """Estimate a clue's runs, their words and their anagrams."""
    in_runs = pl.col("definition").str.len_chars() * (1 + pl.col("size") / 20)
    return ROWS_PER_CLUE + pl.when(IS_USABLE, KIND == NUMBER).then(in_runs).otherwise(0)


def _without_vain_guesses(to_guess: pl.DataFrame, clues: pl.DataFrame, days: Days) -> pl.DataFrame:
    """Keep the open clues whose guesses led to a last word, or to the one that the user gave."""
    has_a_word = pl.col("known").is_null() & is_among(days.last)
    fits = is_among(days.best.filter("fits"))
    return to_guess.join(clues.filter(has_a_word | fits), on="day", how="semi")


def _part(clues: pl.DataFrame, search: _Search, vocabulary: Vocabulary, language: str) -> Part:
    matches, near, to_guess, options = search
    found = of_rows(matches.earlier, clues)
    options = of_rows(options, clues)
    days = solve_days(clues, found, options, vocabulary)
    # Letters guessed in vain are not shown: the day is solved again from those that are known.
    fruitful = _without_vain_guesses(to_guess, clues, days)
    if fruitful.height < of_rows(to_guess, clues).height:
        options = options_of(clues, matches, vocabulary, to_guess=fruitful, near=near)
        days = solve_days(clues, found, options, vocabulary)

    earlier = ranked(days.earlier)
    unshown = unshown_options(options, earlier)
    with using_language(language):
        found_last = with_needs(days.last, unshown)
    known_last = of_rows(matches.known_last, clues)
    last = ranked(pl.concat([found_last, known_last], how="diagonal"))
    candidates = pl.concat([earlier, last], how="diagonal")
    judged = with_verdicts(
        clues,
        candidates,
        best_choices=days.best,
        guessed_ends=guessed_ends(days, unshown),
        near=near,
    )
    judged = with_leads(with_other_words(judged, candidates), matches, near, vocabulary)
    with using_language(language):
        return Part(clues=with_explanations(judged), candidates=candidates)


def _solve_batch(clues: pl.DataFrame, vocabulary: Vocabulary, language: str) -> Iterator[Part]:
    matches = find_matches(clues, vocabulary)
    open_rows = open_clues(clues, matches)
    near = near_misses(targets_of(open_rows, matches, slack=True), vocabulary)
    to_guess = worth_guessing(clues, open_rows)
    options = options_of(clues, matches, vocabulary, to_guess=to_guess, near=near)
    search = _Search(matches, near, to_guess, options)

    # Only now is it known how wide each day's search will be, so the batch may be split again.
    if clues.height > 1:
        clues = clues.join(rows_needed(clues, options), on="day", how="left")
    for some in _split(clues, pl.when(IS_LAST).then("rows").fill_null(0)):
        yield _part(some, search, vocabulary, language)


def solve_in_parts(clues: pl.DataFrame, vocabulary: Vocabulary, language: str) -> Iterator[Part]:
    """Solve interpreted clues. The parts follow the table's order, as far as its days allow."""
    for batch in _split(clues, _rows_for_matches()):
        yield from _solve_batch(batch, vocabulary, language)


def in_row_order(frames: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Pass on frames that together hold each `row`. A row waits for those above it."""
    waiting: list[pl.DataFrame] = []
    next_row = 0
    for frame in frames:
        rows = pl.concat([*waiting, frame]).sort("row", maintain_order=True)
        # Up to the first gap, the rows count on from the next one due.
        is_due = ROW.rle_id() + next_row == ROW
        due = rows.filter(is_due)
        waiting = [rows.filter(~is_due)]
        next_row += due["row"].n_unique()
        yield due
