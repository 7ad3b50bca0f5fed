"""Every word that could answer each clue, ranked by what its whole day scores with it."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from anagramadas.clues.days import solve_days
from anagramadas.clues.reading.interpret import IS_LAST, IS_USABLE
from anagramadas.clues.signals import (
    KNOWN_POINTS,
    Weights,
    agreement_points,
    openings,
    run_points,
    word_points,
)
from anagramadas.clues.sources import hints_of, runs_of, tokens_of
from anagramadas.corpus.store import Corpus
from anagramadas.letters.signatures import SIGNATURE, signature

CANDIDATE = ("row", "word", "folded", "valid", "source", "first", "last", "points")
WORD_COLUMNS = ["word", "folded", "lemma", "valid", "per_million", "length", *SIGNATURE]
TIE_BREAK = 1e-10
POINTS = pl.col("points")


@dataclass(frozen=True, kw_only=True)
class Candidates:
    """`ranked` has the columns of CANDIDATE and `total`, each clue's best first.

    The other frames are the steps that led to it.
    """

    ranked: pl.DataFrame
    tokens: pl.DataFrame
    sources: pl.DataFrame
    end_letters: pl.DataFrame


def read_words(corpus: Corpus, lengths: Iterable[int]) -> pl.DataFrame:
    return corpus.words(lengths, WORD_COLUMNS).with_row_index("word_id")


def with_points(words: pl.DataFrame, weights: Weights) -> pl.DataFrame:
    """Add each word's own `points`."""
    # The corpus's earlier word wins a tie, so that every clue's best belongs to one best day.
    points = word_points(weights) - pl.col("word_id") * TIE_BREAK
    return words.lazy().with_columns(points=points).collect()


def _sources(
    clues: pl.DataFrame, tokens: pl.DataFrame, words: pl.DataFrame, weights: Weights
) -> pl.DataFrame:
    """Return the runs and hints. A run's `first` and `last` are places in its definition."""
    runs = runs_of(tokens)
    runs = runs.with_columns(
        run_points=run_points(runs, tokens, words, weights),
        first=tokens["place"].gather(runs["first"]),
        last=tokens["place"].gather(runs["last"]),
    )
    sources = pl.concat([runs, hints_of(clues)], how="diagonal")
    return sources.join(clues.select("row", *openings()), on="row", maintain_order="left")


def _anagrams(sources: pl.DataFrame, words: pl.DataFrame, weights: Weights) -> pl.DataFrame:
    """Join sources with words, leaving out a word that is one of its clue's sources unchanged."""
    matches = sources.join(words, on=SIGNATURE, maintain_order="left_right")
    unchanged = sources.select("row", folded="letters")
    matches = matches.join(unchanged, on=["row", "folded"], how="anti", maintain_order="left")
    points = POINTS + pl.col("run_points").fill_null(0) + agreement_points(weights)
    return with_points(matches, weights).with_columns(points=points).select(CANDIDATE)


def _known_answers(clues: pl.DataFrame, sources: pl.DataFrame) -> pl.DataFrame:
    """Return the user's answers as candidates. One has a `source` only if it fits its hint."""
    answered = clues.drop_nulls("known")
    answers = answered.select("row", *signature(pl.col("known")), word="answer", folded="known")
    fitted = answers.join(sources, on=["row", *SIGNATURE], how="left", maintain_order="left_right")
    is_unchanged = pl.col("letters") == pl.col("folded")
    best_source = fitted.sort(is_unchanged, maintain_order=True).unique("row", keep="first")
    return best_source.with_columns(valid=True, points=KNOWN_POINTS).select(CANDIDATE)


def _ranked(candidates: pl.DataFrame) -> pl.DataFrame:
    """Sort each clue's candidates, a known answer first, and keep each word's best source."""
    total = pl.when(POINTS >= KNOWN_POINTS).then(float("inf")).otherwise("total")
    in_order = candidates.with_columns(total=total).sort(
        ["row", "total", "word", "source"],
        descending=[False, True, False, False],
    )
    return in_order.filter(pl.struct("row", pl.col("word").str.to_lowercase()).is_first_distinct())


def find_candidates(clues: pl.DataFrame, corpus: Corpus, weights: Weights) -> Candidates:
    usable = clues.filter(IS_USABLE)
    tokens = tokens_of(clues)
    # The definitions' own words are looked up too, for how rare a run is.
    lengths = {*usable["size"].unique(), *tokens["word"].str.len_chars().unique()}
    words = read_words(corpus, lengths)
    sources = _sources(clues, tokens, words, weights)

    known_earlier = _known_answers(clues.filter(~IS_LAST), sources)
    known_last = _known_answers(clues.filter(IS_LAST), sources)
    earlier = pl.concat([known_earlier, _anagrams(sources, words, weights)])
    last_lengths = usable.filter(IS_LAST)["size"].unique().implode()
    last_words = with_points(words.filter(pl.col("length").is_in(last_lengths)), weights)
    days = solve_days(clues, earlier, last_words, weights)

    last = days.last.join(last_words.select("word_id", "word", "folded", "valid"), on="word_id")
    return Candidates(
        ranked=_ranked(pl.concat([days.earlier, last, known_last], how="diagonal")),
        tokens=tokens,
        sources=sources,
        end_letters=days.end_letters,
    )
