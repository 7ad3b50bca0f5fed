"""Solve clues in batches of whole days, each of which takes about the same memory."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import polars as pl

from anagramadas.clues.candidates import Matches, find_matches, ranked
from anagramadas.clues.days import CLOSES_A_DAY, rows_needed, solve_days
from anagramadas.clues.ends import open_clues, options_of
from anagramadas.clues.explanations import with_explanations
from anagramadas.clues.leads import best_few, near_misses, targets_of, two_word_answers
from anagramadas.clues.messages import Wording
from anagramadas.clues.needs import guessed_ends, other_options, with_needs
from anagramadas.clues.reading.interpret import IS_LAST, IS_USABLE, KIND, NUMBER
from anagramadas.clues.standing import IS_UNLIKELY
from anagramadas.clues.verdicts import IS_UNSOLVED, STATUS, with_others, with_verdicts
from anagramadas.clues.vocabulary import Vocabulary
from anagramadas.letters.signatures import signature

ROWS_PER_BATCH = 300_000
"""About how many rows the largest frame of a batch may have."""
ROWS_PER_CLUE = 40
ROW = pl.col("row")


@dataclass(frozen=True, kw_only=True)
class Part:
    """Some `clues` with their results, and their `candidates`, each one's best first."""

    clues: pl.DataFrame
    candidates: pl.DataFrame


def _split(clues: pl.DataFrame, rows: pl.Expr) -> list[pl.DataFrame]:
    """Group clues by how many rows each will need. A day with a last clue stays together."""
    unit = pl.when(CLOSES_A_DAY.any().over("day")).then("day").otherwise(ROW)
    units = clues.select(unit=unit, rows=rows)
    totals = units.group_by("unit").sum().sort("unit")
    numbered = totals.select("unit", batch=pl.col("rows").cum_sum() // ROWS_PER_BATCH)
    numbers = units.join(numbered, on="unit", maintain_order="left")["batch"]
    parts = (
        clues.with_columns(numbers).sort("batch", "row").partition_by("batch", include_key=False)
    )
    return parts or [clues]


def _rows_for_matches() -> pl.Expr:
    """Estimate a clue's runs, their words and their anagrams."""
    in_runs = pl.col("definition").str.len_chars() * (1 + pl.col("size") / 20)
    return ROWS_PER_CLUE + pl.when(IS_USABLE, KIND == NUMBER).then(in_runs).otherwise(0)


def _of_rows(frame: pl.DataFrame, clues: pl.DataFrame) -> pl.DataFrame:
    return frame.filter(ROW.is_in(clues["row"].implode()))


def _with_leads(
    clues: pl.DataFrame, matches: Matches, near: pl.DataFrame, vocabulary: Vocabulary
) -> pl.DataFrame:
    """Add the `near` words of clues with no likely word, and the `pairs` of those with no word."""
    is_weak = IS_UNSOLVED | ((STATUS == "doubtful") & IS_UNLIKELY)
    weak = clues.filter(is_weak, ~pl.col("lacks_letters"))
    unsolved = weak.filter(IS_UNSOLVED)
    last_targets = weak.filter(IS_LAST).select("row", source="end_letters", letters="end_letters")
    last_targets = last_targets.with_columns(signature(pl.col("letters")))

    every_near = pl.concat([_of_rows(near, weak), near_misses(last_targets, vocabulary)])
    # Beside one unlikely word, another is no help.
    every_near = every_near.filter(~IS_UNLIKELY | ROW.is_in(unsolved["row"].implode()))
    targets = [targets_of(unsolved, matches, slack=False), _of_rows(last_targets, unsolved)]
    pairs = two_word_answers(pl.concat(targets), vocabulary)
    for leads in (best_few(every_near, "near"), best_few(pairs, "pairs")):
        clues = clues.join(leads, on="row", how="left", maintain_order="left")
    return clues.with_columns(has_source=ROW.is_in(matches.sources["row"].implode()))


def _solve_batch(clues: pl.DataFrame, vocabulary: Vocabulary, wording: Wording) -> Iterator[Part]:
    matches = find_matches(clues, vocabulary)
    near = near_misses(targets_of(open_clues(clues, matches), matches, slack=True), vocabulary)
    every_option = options_of(clues, matches, near, vocabulary)

    # Only now is it known how wide each day's search will be, so the batch may be split again.
    sized = clues.join(rows_needed(clues, every_option), on="day", how="left")
    for some in _split(sized, pl.when(IS_LAST).then("rows").fill_null(0)):
        options = _of_rows(every_option, some)
        days = solve_days(some, _of_rows(matches.earlier, some), options, vocabulary)
        earlier = ranked(days.earlier)
        others = other_options(options, earlier)
        last = [with_needs(days.last, others, wording), _of_rows(matches.known_last, some)]
        candidates = pl.concat([earlier, ranked(pl.concat(last, how="diagonal"))], how="diagonal")
        judged = with_verdicts(
            some,
            candidates,
            best_choices=days.best,
            guessed_ends=guessed_ends(days, others),
            near=near,
        )
        judged = _with_leads(with_others(judged, candidates), matches, near, vocabulary)
        yield Part(clues=with_explanations(judged, wording), candidates=candidates)


def solve_in_parts(clues: pl.DataFrame, vocabulary: Vocabulary, wording: Wording) -> Iterator[Part]:
    """Solve interpreted clues. The parts follow the table's order, as far as its days allow."""
    for batch in _split(clues, _rows_for_matches()):
        yield from _solve_batch(batch, vocabulary, wording)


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
