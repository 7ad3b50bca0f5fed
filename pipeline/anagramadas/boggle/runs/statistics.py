"""The figures of a run, gathered in one streaming pass."""

from dataclasses import dataclass
from math import ceil, floor, sqrt
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base.errors import input_error
from anagramadas.base.messages import for_caller
from anagramadas.boggle.boards import LETTERS, LONG_TILE
from anagramadas.boggle.runs.ranking import keep_best
from anagramadas.boggle.runs.store import BOARDS, Run, tables_of
from anagramadas.boggle.runs.words import board_totals, run_words
from anagramadas.letters.columns import alphabetical
from anagramadas.reports.intervals import Z, wilson

Histogram = NDArray[np.int64]
"""How many observations have each value, from 0 up."""

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
MEASURES = ("words", "score", "longest")
LONG_WORD = 8
BEST_BOARDS = 12
WORDS_PER_BATCH = 4_000_000
SUMMARY = pl.Schema(
    {
        "measure": pl.String,
        "statistic": pl.String,
        "value": pl.Float64,
        "low": pl.Float64,
        "high": pl.Float64,
    }
)
SCORE = pl.col("score").cast(pl.Float64)
TILE_SUMS = {"boards": pl.lit(1.0), "score": SCORE, "squares": SCORE**2, "words": pl.col("words")}


class Figure(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None


def share(hits: int, trials: int) -> Figure:
    low, high = pl.select(wilson(pl.lit(hits), trials)).row(0)
    return Figure(hits / trials, low, high)


def mean_and_deviation(counts: Histogram) -> tuple[Figure, Figure]:
    total = int(counts.sum())
    values = np.arange(len(counts))
    mean = float(values @ counts) / total
    deviation = sqrt((values - mean) ** 2 @ counts / max(1, total - 1))
    if total == 1:
        return Figure(mean), Figure(deviation)
    margin = Z * deviation / sqrt(total)
    return Figure(mean, mean - margin, mean + margin), Figure(deviation)


def percentile(counts: Histogram, percent: int) -> Figure:
    """Return the nearest rank's value, between the order statistics that the binomial allows."""
    total = int(counts.sum())
    rank = percent * total / 100
    margin = Z * sqrt(total * percent * (100 - percent)) / 100
    ranks = np.clip([ceil(rank), floor(rank - margin), ceil(rank + margin) + 1], 1, total)
    values = np.searchsorted(np.cumsum(counts), ranks)
    return Figure(*map(float, values))


@dataclass(frozen=True)
class Statistics:
    """`tables` is as docs/formats.md lists them. A run with no words lacks the last three."""

    run: Run
    words: pl.DataFrame
    """The rows of `run_words` that count."""
    tables: dict[str, pl.DataFrame]


def _counted_too(counts: Histogram, values: pl.Series) -> Histogram:
    more = np.bincount(values.to_numpy(), minlength=len(counts))
    more[: len(counts)] += counts
    return more


def _tiles_of(run: Run) -> list[str]:
    dice = pl.Series(run.manifest["settings"]["dice"])
    long_tiles = dice.str.extract_all(LONG_TILE).explode().drop_nulls().unique()
    return [*LETTERS, *long_tiles]


def _tile_sums(boards: pl.DataFrame, tiles: list[str]) -> NDArray[np.float64]:
    """Add up TILE_SUMS over the boards that hold each tile, and in a last row over all."""
    # The q of [qu] is no q tile, so letters are looked for with the long tiles taken out.
    texts = boards.lazy().with_columns(singles=pl.col("board").str.replace_all(LONG_TILE, ""))
    holds_tile = [
        pl.col("board" if len(tile) > 1 else "singles").str.contains(tile, literal=True).alias(tile)
        for tile in tiles
    ]
    holds = texts.select(*holds_tile, every=True).collect().to_numpy()
    sums: NDArray[np.float64] = holds.T @ boards.select(**TILE_SUMS).to_numpy()
    return sums


def _means(sums: NDArray[np.float64]) -> pl.DataFrame:
    """Turn rows of TILE_SUMS into mean `score` and `words`, and the `variance` of that score."""
    boards = pl.col("boards")
    score = pl.col("score") / boards
    return pl.DataFrame(sums, list(TILE_SUMS), orient="row").select(
        boards=boards.cast(pl.Int64),
        score=score,
        words=pl.col("words") / boards,
        variance=(pl.col("squares") / boards - score**2).clip(0) / (boards - 1),
    )


def _letters(tiles: list[str], sums: NDArray[np.float64]) -> pl.DataFrame:
    """Compare the boards that hold each tile with those that don't."""
    holding = _means(sums[:-1])
    lacking = _means(sums[-1] - sums[:-1])
    worth = holding["score"] - lacking["score"]
    margin = Z * (holding["variance"] + lacking["variance"]).sqrt()
    letters = pl.DataFrame(
        {
            "tile": tiles,
            "boards": holding["boards"],
            "score_with": holding["score"],
            "score_without": lacking["score"],
            "worth": worth,
            "low": worth - margin,
            "high": worth + margin,
            "extra_words": holding["words"] - lacking["words"],
        }
    )
    rolled = letters.fill_nan(None).filter(pl.col("boards") > 0)
    return rolled.sort("worth", "tile", descending=[True, False], nulls_last=True)


def _summary(histograms: dict[str, Histogram], boards: int) -> pl.DataFrame:
    figures = {}
    for measure, counts in histograms.items():
        mean, deviation = mean_and_deviation(counts)
        figures[measure, "mean"] = mean
        figures[measure, "deviation"] = deviation
        for percent in PERCENTILES:
            figures[measure, f"p{percent}"] = percentile(counts, percent)
        figures[measure, "max"] = Figure(len(counts) - 1)
    figures["no_word", "share"] = share(int(histograms["words"][0]), boards)
    rows = [(*key, *figure) for key, figure in figures.items()]
    return pl.DataFrame(rows, SUMMARY, orient="row")


def _distributions(histograms: dict[str, Histogram]) -> pl.DataFrame:
    parts = [
        pl.DataFrame({"measure": measure, "value": np.arange(len(counts)), "boards": counts})
        for measure, counts in histograms.items()
    ]
    return pl.concat(parts).filter(pl.col("boards") > 0)


def _board_tables(run: Run, counted: pl.DataFrame | None) -> dict[str, pl.DataFrame]:
    tiles = _tiles_of(run)
    histograms = {measure: np.zeros(0, np.int64) for measure in MEASURES}
    tile_sums = np.zeros((len(tiles) + 1, len(TILE_SUMS)))
    best = pl.DataFrame(schema=BOARDS)
    for batch in board_totals(run, counted):
        for measure in MEASURES:
            histograms[measure] = _counted_too(histograms[measure], batch[measure])
        tile_sums += _tile_sums(batch, tiles)
        best = keep_best(best, batch, BEST_BOARDS)
    return {
        "summary": _summary(histograms, run.boards_done),
        "distributions": _distributions(histograms),
        "letters": _letters(tiles, tile_sums),
        "best_boards": best,
    }


def _words_seen(run: Run, words: pl.DataFrame) -> pl.DataFrame:
    """Return those of the words that are on any board, with how many `boards` have each."""
    word_ids = words["word_id"].to_numpy()
    counts = np.zeros(word_ids.max(initial=0) + 1, np.int64)
    for batch in tables_of(run).batches("words", ["word_id"], WORDS_PER_BATCH):
        counts = _counted_too(counts, batch["word_id"])
    seen = words.with_columns(boards=counts[word_ids]).filter(pl.col("boards") > 0)
    return seen.with_columns(length=pl.col("folded").str.len_chars())


def _word_tables(run: Run, words: pl.DataFrame) -> dict[str, pl.DataFrame]:
    seen = _words_seen(run, words)
    boards = pl.col("boards")
    likeliest = seen.sort(-boards, alphabetical(pl.col("folded"))).select(
        *("word", "length", "points", "boards"),
        (boards / run.boards_done).alias("chance"),
        *wilson(boards, run.boards_done),
    )
    by_length = seen.group_by("length").agg(words=boards.sum()).sort("length")
    by_length = by_length.with_columns(
        per_board=pl.col("words") / run.boards_done, share=pl.col("words") / pl.sum("words")
    )
    is_long = pl.col("length") >= pl.min_horizontal(LONG_WORD, pl.max("length"))
    return {"word_lengths": by_length, "words": likeliest, "long_words": likeliest.filter(is_long)}


def statistics(run: Run, counted: pl.DataFrame | None) -> Statistics:
    """Give the figures over some rows of `run_words`, or else over all."""
    if not run.boards_done:
        raise input_error(
            "The run in {folder} has no finished boards yet. Resume it with {command}.",
            folder=run.location,
            command=for_caller(command="boggle sample", python="sample_boards"),
        )
    words = run_words(run) if counted is None else counted
    tables = _board_tables(run, counted)
    if run.has_words:
        tables |= _word_tables(run, words)
    return Statistics(run, words, tables)
