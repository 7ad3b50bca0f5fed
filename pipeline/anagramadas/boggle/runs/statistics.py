"""The figures of a run, gathered in one streaming pass. Intervals are at 95%."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.boggle.boards import LETTERS, LONG_TILE
from anagramadas.boggle.runs.store import Run, checked_batches
from anagramadas.errors import InputError
from anagramadas.letters.columns import alphabetical, fold_column

Z = 1.959964
PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
MEASURES = ("words", "score", "longest")
LONG_WORD = 8
BEST_BOARDS = 12
BOARDS_A_BATCH, WORDS_A_BATCH = 250_000, 4_000_000
TILE_SUMS = ["boards", "score", "squares", "words"]


def wilson(hits: pl.Expr, trials: int) -> list[pl.Expr]:
    """Return a share's `low` and `high` by Wilson's method, which holds for rare events too."""
    share = hits / trials
    middle, spread = (
        share + Z**2 / (2 * trials),
        Z * (share * (1 - share) / trials + Z**2 / (4 * trials**2)).sqrt(),
    )
    return [
        ((middle + sign * spread) / (1 + Z**2 / trials)).clip(0, 1).alias(name)
        for name, sign in (("low", -1), ("high", 1))
    ]


def _added(counts: NDArray[np.int64], values: pl.Series) -> NDArray[np.int64]:
    more = np.bincount(values.to_numpy(), minlength=len(counts))
    more[: len(counts)] += counts
    return more


def _tile_sums(boards: pl.DataFrame, tiles: list[str]) -> NDArray[np.float64]:
    """Add up TILE_SUMS over the boards that hold each tile, and then over all."""
    singles = pl.col("board").str.replace_all(LONG_TILE, "")
    holding = [
        pl.col("board" if len(tile) > 1 else "singles").str.contains(tile, literal=True).alias(tile)
        for tile in tiles
    ]
    holds = (
        boards.lazy()
        .with_columns(singles=singles)
        .select(*holding, every=True)
        .collect()
        .to_numpy()
    )
    score = pl.col("score").cast(pl.Float64)
    return (
        holds.T @ boards.select(boards=1.0, score=score, squares=score**2, words="words").to_numpy()
    )  # type: ignore[no-any-return]


def _letters(tiles: list[str], sums: NDArray[np.float64]) -> pl.DataFrame:
    """Compare the boards that hold each tile with those that don't."""
    table = pl.DataFrame(
        np.hstack([sums[:-1], sums[-1] - sums[:-1]]),
        [*TILE_SUMS, *(f"{name}_not" for name in TILE_SUMS)],
        orient="row",
    )

    def mean(name: str, side: str) -> pl.Expr:
        return pl.col(name + side) / pl.col("boards" + side)

    def variance_of_mean(side: str) -> pl.Expr:
        return (mean("squares", side) - mean("score", side) ** 2).clip(0) / (
            pl.col("boards" + side) - 1
        )

    worth, margin = (
        mean("score", "") - mean("score", "_not"),
        Z * (variance_of_mean("") + variance_of_mean("_not")).sqrt(),
    )
    letters = table.select(
        tile=pl.Series(tiles),
        boards=pl.col("boards").cast(pl.Int64),
        score_with=mean("score", ""),
        score_without=mean("score", "_not"),
        worth=worth,
        low=worth - margin,
        high=worth + margin,
        extra_words=mean("words", "") - mean("words", "_not"),
    )
    return (
        letters.fill_nan(None)
        .filter(pl.col("boards") > 0)
        .sort("worth", "tile", descending=[True, False], nulls_last=True)
    )


def _summary(histograms: dict[str, NDArray[np.int64]], boards: int) -> pl.DataFrame:
    rows: list[tuple[object, ...]] = []
    for measure, counts in histograms.items():
        values, below = np.arange(len(counts)), np.cumsum(counts)
        mean = float(values @ counts) / boards
        deviation = float(np.sqrt((values - mean) ** 2 @ counts / max(1, boards - 1)))
        margin = Z * deviation / boards**0.5 if boards > 1 else np.nan
        rows += [
            (measure, "mean", mean, mean - margin, mean + margin),
            (measure, "deviation", deviation, np.nan, np.nan),
        ]
        for (
            percent
        ) in PERCENTILES:  # The nearest rank, between the order statistics that the binomial allows
            rank, spread = (
                percent * boards / 100,
                Z * np.sqrt(boards * percent * (100 - percent)) / 100,
            )
            ranks = np.clip(
                [np.ceil(rank), np.floor(rank - spread), np.ceil(rank + spread) + 1], 1, boards
            )
            rows.append((measure, f"p{percent}", *map(float, np.searchsorted(below, ranks))))
        rows.append((measure, "max", float(len(counts) - 1), np.nan, np.nan))
    empty = pl.lit(int(histograms["words"][0]))
    rows.append(("no_word", "share", *pl.select(empty / boards, *wilson(empty, boards)).row(0)))
    return pl.DataFrame(
        rows, ["measure", "statistic", "value", "low", "high"], orient="row"
    ).fill_nan(None)


def _word_tables(run: Run) -> dict[str, pl.DataFrame]:
    words = run.vocabulary().collect()
    counts = np.zeros(words.height, np.int64)
    for batch in checked_batches(run, "words", ["word_id"], WORDS_A_BATCH):
        counts = _added(counts, batch["word_id"])
    seen = words.with_columns(boards=counts[words["word_id"].to_numpy()]).filter(
        pl.col("boards") > 0
    )
    seen = seen.with_columns(folded=fold_column(seen["word"])).with_columns(
        length=pl.col("folded").str.len_chars()
    )
    boards = pl.col("boards")
    ranked = seen.sort(-boards, alphabetical(pl.col("folded"))).select(
        "word",
        "length",
        "points",
        "boards",
        (boards / run.boards_done).alias("chance"),
        *wilson(boards, run.boards_done),
    )
    lengths = seen.group_by("length").agg(words=boards.sum()).sort("length")
    lengths = lengths.with_columns(
        per_board=pl.col("words") / run.boards_done, share=pl.col("words") / pl.sum("words")
    )
    is_long = pl.col("length") >= pl.min_horizontal(LONG_WORD, pl.max("length"))
    return {"word_lengths": lengths, "words": ranked, "long_words": ranked.filter(is_long)}


@dataclass(frozen=True)
class Statistics:
    """`tables` is as docs/formats.md lists them. A run with no words lacks the three that need them."""

    run: Run
    tables: dict[str, pl.DataFrame]


def best_boards(run: Run, count: int) -> pl.DataFrame:
    """Return the run's highest-scoring boards, the earliest first among equals."""
    best = run.boards().clear().collect()
    for batch in checked_batches(run, "boards", best.columns, BOARDS_A_BATCH):
        best = _keep_best(best, batch, count)
    return best


def _keep_best(best: pl.DataFrame, batch: pl.DataFrame, count: int) -> pl.DataFrame:
    order = [-pl.col("score"), pl.col("board_id")]
    return pl.concat([best, batch]).bottom_k(count, by=order).sort(order)


def statistics(run: Run) -> Statistics:
    if not run.boards_done:
        raise InputError(
            f"The run in {run.location} has no finished boards yet. Run its `boggle sample` command again."
        )
    long_tiles = (
        pl.Series(run.manifest["settings"]["dice"])
        .str.extract_all(LONG_TILE)
        .explode()
        .drop_nulls()
        .unique()
    )
    tiles, best = [*LETTERS, *long_tiles], run.boards().clear().collect()
    histograms, sums = (
        dict.fromkeys(MEASURES, np.zeros(0, np.int64)),
        np.zeros((len(tiles) + 1, len(TILE_SUMS))),
    )
    for batch in checked_batches(run, "boards", best.columns, BOARDS_A_BATCH):
        histograms = {
            measure: _added(counts, batch[measure]) for measure, counts in histograms.items()
        }
        sums += _tile_sums(batch, tiles)
        best = _keep_best(best, batch, BEST_BOARDS)
    distributions = pl.concat(
        pl.DataFrame({"measure": measure, "value": np.arange(len(counts)), "boards": counts})
        for measure, counts in histograms.items()
    )
    tables = {
        "summary": _summary(histograms, run.boards_done),
        "distributions": distributions.filter(pl.col("boards") > 0),
        "letters": _letters(tiles, sums),
        "best_boards": best,
    }
    return Statistics(run, tables | (_word_tables(run) if run.has_words else {}))
