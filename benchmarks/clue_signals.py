"""What each clue signal is worth, and whether choosing signals on some days holds on another.

python -m benchmarks.clue_signals ANSWERED.csv
"""

import sys
from dataclasses import asdict
from itertools import product

import polars as pl

from anagramadas import open_corpus
from anagramadas.clues.reading.table import read_sheet
from anagramadas.clues.score import placings
from anagramadas.clues.signals import Weights
from anagramadas.clues.solve import solve
from anagramadas.tables.problems import Problems

SIGNALS = asdict(Weights())


def by_day(sheet, corpus, switches):
    weights = Weights(
        **{name: weight * on for (name, weight), on in zip(SIGNALS.items(), switches, strict=True)}
    )
    placed = placings(solve(sheet, corpus, Problems("", print), blind=True, weights=weights))
    place = pl.col("place")
    return placed.group_by("day").agg(
        first=(place == 1).sum(), top_three=(place <= 3).sum(), listed=place.count()
    )


def main(path):
    sheet, corpus = read_sheet(path), open_corpus()
    results = {on: by_day(sheet, corpus, on) for on in product((1, 0), repeat=len(SIGNALS))}
    print("first, top three, listed")
    for on, days in results.items():
        if sum(on) >= len(SIGNALS) - 1:
            off = [name for name, used in zip(SIGNALS, on, strict=True) if not used]
            print(
                f"{'without ' + off[0] if off else 'all signals':<22}",
                days.drop("day").sum().row(0),
            )
    held_out = []
    for day in next(iter(results.values()))["day"]:
        best = max(
            results.values(),
            key=lambda days: days.filter(pl.col("day") != day).drop("day").sum().row(0),
        )
        held_out.append(best.filter(day=day))
    print(f"{'leaving one day out':<22}", pl.concat(held_out).drop("day").sum().row(0))


if __name__ == "__main__":
    main(sys.argv[1])
