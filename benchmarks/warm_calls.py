"""Small calls on an open corpus, as a server makes them, beside release 2's."""

import sys
from functools import partial

import polars as pl

from anagramadas import draw_racks, sample_boards
from benchmarks import inputs
from benchmarks.harness import Timing, agree, in_turn, report, timed
from benchmarks.moves import EXAMPLE

# Each call has another input, so that a cache of results would gain nothing.
CALLS = 60


def _median_call(function: str, calls: pl.DataFrame, *settings: str) -> Timing:
    file = inputs.FOLDER / "calls.jsonl"
    calls.write_ndjson(file)
    script = [inputs.YARDSTICKS / "small_calls.py", function, inputs.default_corpus(), file]
    run = timed("env", *settings, sys.executable, *script)
    seconds, digest = run.output.split()
    return Timing(float(seconds), run.mebibytes, digest)


def _beside_release_2(
    job: str, function: str, calls: pl.DataFrame, at_least: float, *, same_results: bool = True
) -> None:
    measure = partial(_median_call, function, calls)
    now, then = in_turn(measure, partial(measure, f"PYTHONPATH={inputs.release(2)}"))
    if same_results:
        agree(job, now.output, then.output)
    report(job, now, then, "release 2", at_least=at_least)


def warm_calls() -> None:
    positions = draw_racks(CALLS).with_columns(board=pl.lit(EXAMPLE.read_text("utf-8")))
    _beside_release_2("one position, from a grid", "find_moves", positions, at_least=5)

    run = sample_boards(CALLS, inputs.fresh("run"), corpus=inputs.default_corpus())
    boards = run.boards().select(boards="board").collect()
    _beside_release_2("one Boggle board", "solve_boards", boards, at_least=5)

    clues = pl.read_csv(inputs.clues(CALLS), infer_schema=False)
    for kind, hint in {"letters": "[A-Z]", "a number": "[0-9]"}.items():
        some = clues.select("definition", "hint").filter(pl.col("hint").str.contains(hint))
        # Release 2 ranks by other rules.
        job = f"one clue with {kind}"
        _beside_release_2(job, "solve_clues", some.head(CALLS), at_least=2, same_results=False)
