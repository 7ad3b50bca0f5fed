"""Every word on given boards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base.messages import row_message
from anagramadas.base.threads import in_order
from anagramadas.base.validation import Workers, one_of
from anagramadas.boggle.boards import CLASSIC_CELLS, Boards, parse_boards
from anagramadas.boggle.engine import interface
from anagramadas.boggle.engine.interface import Engine, Found, engine_named, pairs_of
from anagramadas.boggle.engine.vocabulary import Vocabulary, VocabularyOptions
from anagramadas.tables.batch import Batch, Table
from anagramadas.tables.coded import Coded, CodedFrame, CodedFrames, decoded

WORDS = pl.Schema({"board": pl.String, "word": pl.String, "points": pl.Int32, "path": pl.String})
SUMMARY = pl.Schema({"board": pl.String, "words": pl.Int32, "score": pl.Int32})
# The load of one task, which bounds the memory that its words take. A 4x4 board is about 20.
SUMMARY_TASK_LOAD = 400_000
WORDS_TASK_LOAD = 80_000
LONGEST_BOARD_TEXT = 80
IS_TOO_BUSY = pl.col("words") == interface.TOO_BUSY
BEST_FIRST = ["points", "per_million"]

Ids = NDArray[np.int32]
Task = list[tuple[pl.DataFrame, Boards]]
"""Some rows of the input beside their boards, for each shape among them."""


@dataclass(frozen=True, kw_only=True)
class SolveOptions(VocabularyOptions):
    summary: bool = False
    engine: Annotated[str, one_of(interface.ENGINES)] = "kernel"
    workers: Workers = None


class _Solved(NamedTuple):
    totals: pl.DataFrame
    words: CodedFrame


def _tasks(batch: Batch, max_load: int) -> Iterator[Task]:
    # The words on a board grow about as the square of its cells.
    characters = pl.col("board").str.len_chars().fill_null(0).cast(pl.Int64)
    load = characters.clip(CLASSIC_CELLS, LONGEST_BOARD_TEXT) ** 2 // CLASSIC_CELLS
    for frame in batch:
        numbered = frame.with_columns(task=load.cum_sum() // max_load)
        for rows in numbered.partition_by("task", include_key=False):
            if task := list(parse_boards(rows, batch.problems)):
                yield task


def _ranked(word_ids: Ids, vocabulary: Vocabulary) -> tuple[pl.DataFrame, Ids]:
    """Sort the distinct words, most points first and then the commonest. Give each id's row."""
    is_found = np.zeros(vocabulary.words.height, bool)
    is_found[word_ids] = True
    words = vocabulary.words.select("word_id", "word", *BEST_FIRST)[np.flatnonzero(is_found)]
    words = words.sort(BEST_FIRST, descending=True, nulls_last=True, maintain_order=True)
    row_of = np.empty(vocabulary.words.height, np.int32)
    row_of[words["word_id"].to_numpy()] = np.arange(words.height)
    return words.select("word", "points"), row_of[word_ids]


def _listed(rows: pl.DataFrame, found: Found, vocabulary: Vocabulary) -> CodedFrame:
    """Return the words of each board in turn, the best first."""
    words, ranks = _ranked(found.word_ids, vocabulary)
    order = pairs_of(found.boards, ranks).argsort()  # No two are equal.
    boards = found.boards[order]
    ranks = ranks[order]
    return {
        "line": Coded(rows["line"], boards),
        "board": Coded(rows["board"], boards),
        "word": Coded(words["word"], ranks),
        "points": Coded(words["points"], ranks),
        "path": found.paths.gather(order),
    }


def _in_line_order(shapes: Iterable[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(shapes).sort("line", maintain_order=True)


def _merged(shapes: list[CodedFrame]) -> CodedFrame:
    if len(shapes) == 1:
        return shapes[0]
    return {column.name: Coded.of(column) for column in _in_line_order(map(decoded, shapes))}


def _solve(task: Task, find: Engine, vocabulary: Vocabulary, summary: bool) -> _Solved:
    totals = []
    words = []
    for rows, boards in task:
        found = find(boards, vocabulary, "summary" if summary else "paths")
        totals.append(rows.with_columns(words=found.words, score=found.score))
        if not summary:
            words.append(_listed(rows, found, vocabulary))
    return _Solved(_in_line_order(totals), {} if summary else _merged(words))


def solve_boards(batch: Batch, options: SolveOptions) -> Table:
    """Give each `board`'s words, most points first and then the commonest; or its totals."""
    find = engine_named(options.engine)
    vocabulary = options.open_vocabulary()
    tasks = _tasks(batch, SUMMARY_TASK_LOAD if options.summary else WORDS_TASK_LOAD)
    cause = pl.when(IS_TOO_BUSY).then(row_message(interface.TOO_BUSY_CAUSE))

    def solve(task: Task) -> _Solved:
        return _solve(task, find, vocabulary, options.summary)

    def stream() -> Iterator[_Solved]:
        for totals, words in in_order(solve, tasks, options.workers):
            yield _Solved(batch.problems.sift(totals, "board", cause), words)

    if options.summary:
        return batch.results(SUMMARY, (solved.totals for solved in stream()))
    return batch.results(WORDS, CodedFrames(solved.words for solved in stream()))
