"""The moves of each position, best first, or their summary, or one move that is named."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

import numpy as np
import polars as pl

from anagramadas.base import validation
from anagramadas.base.errors import input_error
from anagramadas.base.messages import named
from anagramadas.base.threads import in_order
from anagramadas.moves.columns import EQUITY_COLUMNS, MOVES
from anagramadas.moves.generator.codes import BLANK
from anagramadas.moves.notices import Notices
from anagramadas.moves.play import Referee, parse_play
from anagramadas.moves.position import Positions
from anagramadas.moves.typed_board import PositionOptions
from anagramadas.moves.vocabulary import Vocabulary, vocabulary_for
from anagramadas.tables.batch import Batch, Table

if TYPE_CHECKING:
    from anagramadas.moves.player import Player

NEXT = pl.Schema({"next": pl.String})
RANKS = ("score", "equity")
SUMMARY = pl.Schema({"position": pl.String, "moves": pl.Int64, "best": pl.Int64, "total": pl.Int64})
USUAL_TOP = 20
# By the blanks on the rack, from measurement
LIKELY_MOVES = np.array([500, 5_000, 25_000, 75_000])
ROWS_PER_TASK = 100_000
POSITIONS_PER_TASK = 2_000


@dataclass(frozen=True, kw_only=True)
class MoveOptions(PositionOptions):
    top: validation.Count = USUAL_TOP
    rank: Annotated[str, validation.one_of(RANKS)] = "score"
    leaves: validation.GameFile = None
    summary: bool = False
    play: validation.OptionalString = None
    any_word: bool = False
    min_frequency: validation.Frequency = None
    workers: validation.Workers = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.play is not None and self.summary:
            raise input_error("Give {--play} or {--summary}, not both.")
        if self.play is None and self.any_word:
            raise input_error("{--any-word} is for the move that you give with {--play}.")
        if self.by_equity and self.summary:
            raise input_error("{--summary} counts scores alone. Leave it out, or {--rank}.")
        if self.leaves is not None and not self.by_equity:
            raise input_error("{--leaves} is for {rank}. Add that.", rank=named("rank", "equity"))

    @property
    def by_equity(self) -> bool:
        return self.rank == "equity"

    @property
    def schema(self) -> pl.Schema:
        if self.summary:
            return SUMMARY
        equity = EQUITY_COLUMNS if self.by_equity else {}
        return pl.Schema({**MOVES, **equity, **({} if self.play is None else NEXT)})

    @property
    def max_rows(self) -> int:
        """Return how many rows one position may give."""
        return 1 if self.summary else self.top or validation.MAX_WHOLE

    @property
    def needs_a_rack(self) -> bool:
        # A rival's move is made from a rack that we can't see.
        return self.play is None or self.by_equity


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


def find_moves(batch: Batch, options: MoveOptions) -> Table:
    """Give the moves of each `position`, in the positions' order and best first."""
    notation = options.notation
    play = None if options.play is None else parse_play(options.play, notation.tiles)
    vocabulary = vocabulary_for(options.opened_corpus, notation.tiles)

    def checked() -> Iterator[Positions]:
        notices = Notices(notation, batch.problems, vocabulary)
        for rows in batch:
            positions = notation.parse(rows, batch.problems, options.needs_a_rack)
            notices.check(positions)
            yield positions
        notices.sum_up()

    player = _player(options, vocabulary)
    if play:
        leave_value = player.leave_value if options.by_equity else None
        referee = Referee(notation, vocabulary, play, options.any_word, leave_value)
        judged = (referee.rows(positions, batch.problems) for positions in checked())
        return batch.results(options.schema, judged)

    tasks = (task for positions in checked() for task in _tasks(positions, options.max_rows))
    work = player.summary if options.summary else partial(player.moves, top=options.max_rows)
    return batch.results(options.schema, in_order(work, tasks, options.workers))
