"""The moves of each position, best first, or their summary, or one move that is named."""

import time
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from anagramadas.advice.options import BEST_LINE, MoveOptions, as_published
from anagramadas.base.threads import in_order
from anagramadas.moves.generator.codes import BLANK
from anagramadas.moves.notices import Notices
from anagramadas.moves.play import Referee, parse_play
from anagramadas.moves.position import Positions
from anagramadas.moves.vocabulary import Vocabulary, vocabulary_for
from anagramadas.tables.batch import Batch, Table

if TYPE_CHECKING:
    from anagramadas.advice.adviser import Adviser
    from anagramadas.moves.player import Player

# By the blanks on the rack, from measurement
LIKELY_MOVES = np.array([500, 5_000, 25_000, 75_000])
ROWS_PER_TASK = 100_000
POSITIONS_PER_TASK = 2_000
SECONDS_BETWEEN_REPORTS = 0.3


def _tasks(positions: Positions, max_rows: int) -> Iterator[Positions]:
    """Cut the positions, in order, into tasks that take about the same memory."""
    likely_moves = LIKELY_MOVES[(positions.racks == BLANK).sum(axis=1)]
    rows = np.minimum(likely_moves, max_rows).clip(min=ROWS_PER_TASK // POSITIONS_PER_TASK)
    task_numbers = rows.cumsum() // ROWS_PER_TASK
    starts = np.flatnonzero(np.diff(task_numbers, prepend=-1))
    for start, stop in pairwise([*starts, len(positions)]):
        yield positions[start:stop]


def _player(options: MoveOptions, vocabulary: Vocabulary) -> "Player":
    # These load numba, which only now is sure to be needed.
    from anagramadas.moves.generator.rack import BY_SCORE, Ranking
    from anagramadas.moves.player import Player

    ranking = BY_SCORE
    if options.by_equity:
        from anagramadas.moves.leaves.files import leaves_for

        table = leaves_for(options.leaves, options.notation.tiles, options.encoding)
        ranking = Ranking(table, may_exchange=True)
    main_words = vocabulary.common(options.min_frequency)
    return Player(options.notation, vocabulary, main_words, ranking=ranking)


class _Job:
    """A batch, with all that its options name loaded and checked."""

    def __init__(self, batch: Batch, options: MoveOptions) -> None:
        notation = options.notation
        play = None if options.play is None else parse_play(options.play, notation.tiles)
        self._batch = batch
        self._options = options
        self._vocabulary = vocabulary_for(options.opened_corpus, notation.tiles)
        self._player = _player(options, self._vocabulary)
        leave_value = self._player.leave_value if options.by_equity else None
        self._referee = play and Referee(
            notation, self._vocabulary, play, options.any_word, leave_value
        )

    def positions(self) -> Iterator[Positions]:
        notation, problems = self._options.notation, self._batch.problems
        notices = Notices(notation, problems, self._vocabulary)
        for rows in self._batch:
            positions = notation.parse(rows, problems, self._options.needs_a_rack)
            notices.check(positions)
            yield positions
        notices.sum_up()

    def adviser(self) -> "Adviser":
        from anagramadas.advice.adviser import Adviser

        return Adviser(self._options, self._player, self._referee, self._batch.problems)

    def frames(self) -> Iterator[pl.DataFrame]:
        options, player, batches = self._options, self._player, self.positions()
        if options.looks_ahead:
            return self.adviser().answers(batches)
        if self._referee:
            return map(partial(self._referee.rows, problems=self._batch.problems), batches)
        tasks = (task for positions in batches for task in _tasks(positions, options.max_rows))
        work = player.summary if options.summary else partial(player.moves, top=options.max_rows)
        return in_order(work, tasks, options.workers)


def move_frames(batch: Batch, options: MoveOptions) -> Iterator[pl.DataFrame]:
    """Give the frames of `find_moves` with each position's `line`, and no kept columns."""
    return _Job(batch, options).frames()


def _results(batch: Batch, options: MoveOptions, frames: Iterable[pl.DataFrame]) -> Table:
    table = batch.results(options.schema, frames)
    if BEST_LINE not in table.schema:
        return table
    return Table(as_published(table.schema.to_frame()).schema, map(as_published, table.frames))


def find_moves(batch: Batch, options: MoveOptions) -> Table:
    """Give the moves of each `position`, in the positions' order and best first."""
    return _results(batch, options, move_frames(batch, options))


def follow_look_ahead(batch: Batch, options: MoveOptions) -> Iterator[Table]:
    """Give a lone position's moves as they stand, now and then. The last are `find_moves`'s."""
    job = _Job(batch, options)
    adviser = job.adviser()
    (question,) = adviser.questions(job.positions())
    last_report = -inf
    for step in adviser.steps(question):
        if time.monotonic() - last_report >= SECONDS_BETWEEN_REPORTS:
            yield _results(batch, options, [step()])
            last_report = time.monotonic()
    yield _results(batch, options, [adviser.conclude(question, step)])
