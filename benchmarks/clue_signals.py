"""What each clue signal is worth, and whether choosing signals on some days holds on another.

python -m benchmarks.clue_signals ANSWERED.csv
"""

import sys
from dataclasses import fields
from itertools import combinations

import polars as pl

from anagramadas import Corpus, open_corpus
from anagramadas.clues.score import PLACE, placings
from anagramadas.clues.solve import ClueOptions, solve_clues
from anagramadas.clues.solver.scoring import Weights
from anagramadas.tables.batch import Problems

SIGNALS = [signal.name for signal in fields(Weights)]


def _by_day(path: str, corpus: Corpus, without: tuple[str, ...]) -> pl.DataFrame:
    weights = Weights(**dict.fromkeys(without, 0.0))
    options = ClueOptions(blind=True, corpus=corpus, weights=weights)
    placed = placings(solve_clues(path, Problems(print), options))
    is_sure = pl.col("status") == "sure"
    return placed.group_by("day").agg(
        first=(PLACE == 1).sum(),
        top_three=(PLACE <= 3).sum(),
        listed=PLACE.count(),
        sure_right=(is_sure & (PLACE == 1)).sum(),
        sure_wrong=(is_sure & PLACE.ne_missing(1)).sum(),
    )


def _totals(days: pl.DataFrame) -> tuple[int, ...]:
    return days.drop("day").sum().row(0)


def _held_out(day: int, results: list[pl.DataFrame]) -> pl.DataFrame:
    """Return a day's result with the signals that did best on the other days."""
    best = max(results, key=lambda days: _totals(days.filter(pl.col("day") != day)))
    return best.filter(day=day)


def main(path: str) -> None:
    corpus = open_corpus()
    subsets = [each for size in range(len(SIGNALS) + 1) for each in combinations(SIGNALS, size)]
    results = {without: _by_day(path, corpus, without) for without in subsets}
    rows = {"all signals": results[()]}
    for signal in SIGNALS:
        rows[f"without {signal}"] = results[(signal,)]
    days = results[()]["day"]
    rows["leaving one day out"] = pl.concat(_held_out(day, list(results.values())) for day in days)
    print("first, top three, listed, sure and right, sure and wrong")
    for title, result in rows.items():
        print(f"{title:<22}", _totals(result))


if __name__ == "__main__":
    main(sys.argv[1])
