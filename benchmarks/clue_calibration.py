"""What each of the clue solver's signals is worth, and whether its probabilities come true.

python -m benchmarks.clue_calibration ANSWERED.csv
"""

import sys
from itertools import pairwise
from unittest.mock import patch

import polars as pl

from anagramadas.clues.score import IS_FIRST, TOTALS, placings
from anagramadas.clues.solve import ClueOptions, solve_clues
from anagramadas.clues.solver import scoring
from anagramadas.tables.batch import Problems

# The values that switch each signal off
WITHOUT = {
    "frequency": {"UNSEEN": 1.0, "TIE_BREAK": 0.0},
    "form": {"OTHER_FORM": 1.0},
    "odd runs": {"PLAIN_RUN": 1.0},
    "odd end letters": {"ODD_LETTER": 1.0},
    "no list": {"NO_LIST": 1e-9},
}
BANDS = [0, 0.5, 0.7, scoring.SURE, 0.99, 1.01]


def _placed(path: str) -> pl.DataFrame:
    # The weights are kept in these expressions, and in an open corpus, so both are made afresh.
    scoring.prior.cache_clear()
    scoring.run_oddness.cache_clear()
    return placings(solve_clues(path, Problems(print), ClueOptions(blind=True)))


def _print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |")


def main(path: str) -> None:
    placed = _placed(path)
    _print_row("signals", *TOTALS)
    _print_row("all", *placed.select(**TOTALS).row(0))
    for signal, values in WITHOUT.items():
        with patch.multiple(scoring, **values):  # type: ignore[call-overload]
            _print_row(f"without {signal}", *_placed(path).select(**TOTALS).row(0))

    print()
    _print_row("probability", "solutions", "expected right", "right")
    for low, high in pairwise(BANDS):
        band = placed.filter(scoring.PROBABILITY.is_between(low, high, closed="left"))
        expected, right = band.select(scoring.PROBABILITY.sum(), IS_FIRST.sum()).row(0)
        _print_row(f"{low} to {min(high, 1)}", band.height, round(expected, 1), right)


if __name__ == "__main__":
    main(sys.argv[1])
