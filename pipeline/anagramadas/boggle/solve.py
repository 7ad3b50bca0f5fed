"""Every word on given boards."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from anagramadas.boggle.boards import CLASSIC_CELLS, Boards
from anagramadas.boggle.engine.choice import ENGINES, Engine, engine_named
from anagramadas.boggle.engine.result import TOO_BUSY, TOO_BUSY_CAUSE
from anagramadas.boggle.engine.vocabulary import Vocabulary, VocabularyOptions
from anagramadas.boggle.parse import parse_boards
from anagramadas.options import require_choice
from anagramadas.shards.threads import in_order, require_workers
from anagramadas.tables.batch import Batch, Table

WORDS = pl.Schema({"board": pl.String, "word": pl.String, "points": pl.Int32, "path": pl.String})
SUMMARY = pl.Schema({"board": pl.String, "words": pl.Int32, "score": pl.Int32})
# The load of one task, which bounds the memory that its words take. A 4x4 board is about 20.
SUMMARY_TASK_LOAD = 400_000
WORDS_TASK_LOAD = 20_000
LONGEST_BOARD_TEXT = 80
IS_TOO_BUSY = pl.col("words") == TOO_BUSY

Task = list[tuple[pl.DataFrame, Boards]]
"""Some rows of the input beside their boards, for each shape among them."""


@dataclass(frozen=True, kw_only=True)
class SolveOptions(VocabularyOptions):
    summary: bool = False
    engine: str = "kernel"
    workers: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_choice("engine", self.engine, ENGINES)
        require_workers(self.workers)


class _Solved(NamedTuple):
    totals: pl.DataFrame
    result: pl.DataFrame


def _tasks(batch: Batch, most_load: int) -> Iterator[Task]:
    # The words on a board grow about as the square of its cells.
    characters = pl.col("board").str.len_chars().fill_null(0).cast(pl.Int64)
    load = characters.clip(CLASSIC_CELLS, LONGEST_BOARD_TEXT) ** 2 // CLASSIC_CELLS
    for frame in batch:
        numbered = frame.with_columns(task=load.cum_sum() // most_load)
        for rows in numbered.partition_by("task", include_key=False):
            if task := list(parse_boards(rows, batch.problems)):
                yield task


def _solve(task: Task, find: Engine, vocabulary: Vocabulary, summary: bool) -> _Solved:
    totals = []
    words = []
    for rows, boards in task:
        found = find(boards, vocabulary, "summary" if summary else "paths")
        totals.append(rows.with_columns(words=found.words, score=found.score))
        if not summary:
            listed = vocabulary.words[found.word_ids].with_columns(path=found.paths)
            words.append(rows[found.boards].hstack(listed))
    by_board = pl.concat(totals).sort("line")
    if summary:
        return _Solved(by_board, by_board.filter(~IS_TOO_BUSY))
    best_first = pl.concat(words).sort(
        ["line", "points", "per_million", "word_id"],
        descending=[False, True, True, False],
        nulls_last=True,
    )
    return _Solved(by_board, best_first)


def solve_boards(batch: Batch, options: SolveOptions) -> Table:
    """Give each `board`'s words, most points first and then the commonest; or its totals."""
    find = engine_named(options.engine)
    vocabulary = options.open_vocabulary()
    tasks = _tasks(batch, SUMMARY_TASK_LOAD if options.summary else WORDS_TASK_LOAD)

    def solve(task: Task) -> _Solved:
        return _solve(task, find, vocabulary, options.summary)

    def stream() -> Iterator[pl.DataFrame]:
        for totals, result in in_order(solve, tasks, options.workers):
            batch.problems.sift(totals, "board", pl.when(IS_TOO_BUSY).then(pl.lit(TOO_BUSY_CAUSE)))
            yield result

    return Table(SUMMARY if options.summary else WORDS, stream())
