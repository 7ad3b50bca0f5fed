"""Every word that could answer each of a day's earlier clues, with its own points."""

from dataclasses import dataclass

import polars as pl

from anagramadas.clues.reading.interpret import GIVEN, IS_LAST, IS_USABLE, KIND
from anagramadas.clues.solver.scoring import (
    KNOWN_POINTS,
    agreement_points,
    openings,
    run_points,
    source_points,
)
from anagramadas.clues.solver.sources import hints_of, runs_of, tokens_of
from anagramadas.clues.solver.standing import IS_ONLY_A_NAME, as_shown
from anagramadas.clues.solver.vocabulary import Vocabulary
from anagramadas.letters.signatures import SIGNATURE, signature

CANDIDATE = pl.Schema(
    {
        "row": pl.UInt32,
        "word": pl.String,
        "folded": pl.String,
        "doubt": pl.String,
        "is_unlikely": pl.Boolean,
        "is_junk": pl.Boolean,
        "is_offered": pl.Boolean,  # As an alternative, even if something else fits
        "source": pl.String,
        "first": pl.Int64,
        "last": pl.Int64,
        "points": pl.Float64,
    }
)
POINTS = pl.col("points")


@dataclass(frozen=True, kw_only=True)
class Matches:
    """`earlier` and `known_last` hold candidates. The other frames are steps that led to them."""

    earlier: pl.DataFrame
    known_last: pl.DataFrame
    tokens: pl.DataFrame
    sources: pl.DataFrame


def is_among(clues: pl.DataFrame) -> pl.Expr:
    """Mark the rows that are about one of these clues."""
    return pl.col("row").is_in(clues["row"].implode())


def of_rows(frame: pl.DataFrame, clues: pl.DataFrame) -> pl.DataFrame:
    return frame.filter(is_among(clues))


def as_candidates(words: pl.DataFrame, *more_columns: str) -> pl.DataFrame:
    """Take scored words that have a `row` and a `source` as candidates."""
    shown = words.with_columns(word=as_shown(), is_offered=pl.col("valid") | IS_ONLY_A_NAME)
    whole = pl.concat([pl.DataFrame(schema=CANDIDATE), shown], how="diagonal_relaxed")
    return whole.select(*CANDIDATE, *more_columns)


def _sources(clues: pl.DataFrame, tokens: pl.DataFrame, vocabulary: Vocabulary) -> pl.DataFrame:
    """Return the runs and hints. A run's `first` and `last` are places in its definition."""
    # The definitions' own words are looked up, for how rare a run is.
    words = vocabulary.words(tokens["folded"].str.len_chars().unique())
    runs = runs_of(tokens)
    runs = runs.with_columns(
        run_points=run_points(runs, tokens, words, vocabulary.weights),
        first=tokens["place"].gather(runs["first"]),
        last=tokens["place"].gather(runs["last"]),
    )
    sources = pl.concat([runs, hints_of(clues)], how="diagonal")
    return sources.join(clues.select("row", *openings()), on="row", maintain_order="left")


def _anagrams(sources: pl.DataFrame, words: pl.DataFrame, vocabulary: Vocabulary) -> pl.DataFrame:
    """Join sources with words, leaving out a word that is one of its clue's sources unchanged."""
    matches = sources.join(words, on=SIGNATURE).sort("row", "first", "place")
    unchanged = sources.select("row", folded="letters")
    matches = matches.join(unchanged, on=["row", "folded"], how="anti", maintain_order="left")
    points = POINTS + source_points() + agreement_points(vocabulary.weights)
    return as_candidates(vocabulary.with_points(matches).with_columns(points=points))


def _known_answers(clues: pl.DataFrame, sources: pl.DataFrame) -> pl.DataFrame:
    """Return the user's answers as candidates. One has a `source` only if it fits its hint."""
    answered = clues.drop_nulls("known")
    if answered.is_empty():
        return pl.DataFrame(schema=CANDIDATE)
    answers = answered.select("row", *signature(pl.col("known")), word="answer", folded="known")
    fitted = answers.join(sources, on=["row", *SIGNATURE], how="left", maintain_order="left_right")
    is_unchanged = pl.col("letters") == pl.col("folded")
    best_source = fitted.sort(is_unchanged, maintain_order=True).unique("row", keep="first")
    return best_source.with_columns(
        doubt=pl.lit(None, pl.String),
        is_unlikely=False,
        is_junk=False,
        is_offered=True,
        points=KNOWN_POINTS,
    ).select(CANDIDATE.names())


def find_matches(clues: pl.DataFrame, vocabulary: Vocabulary) -> Matches:
    tokens = tokens_of(clues)
    sources = _sources(clues, tokens, vocabulary)
    hinted = clues.filter(IS_USABLE, ~IS_LAST, KIND != GIVEN)
    anagrams = _anagrams(sources, vocabulary.words(hinted["size"].unique()), vocabulary)
    return Matches(
        earlier=pl.concat([_known_answers(clues.filter(~IS_LAST), sources), anagrams]),
        known_last=_known_answers(clues.filter(IS_LAST), sources),
        tokens=tokens,
        sources=sources,
    )


def ranked(candidates: pl.DataFrame) -> pl.DataFrame:
    """Sort each clue's candidates by `total`, and keep each word's best source.

    A known answer comes first, and junk last.
    """
    total = pl.when(POINTS >= KNOWN_POINTS).then(float("inf")).otherwise("total")
    in_order = candidates.with_columns(total=total).sort(
        ["row", "is_junk", "total", "word", "source", "first"],
        descending=[False, False, True, False, False, False],
    )
    return in_order.filter(pl.struct("row", pl.col("word").str.to_lowercase()).is_first_distinct())
