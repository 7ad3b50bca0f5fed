"""The moves of each position, best first, or their summary."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
import polars as pl

from anagramadas.base import validation
from anagramadas.base.errors import InputError
from anagramadas.base.messages import _, for_caller
from anagramadas.base.threads import in_order
from anagramadas.corpus.open import CorpusOptions
from anagramadas.moves.generator.codes import BLANK
from anagramadas.moves.layout import layout_for
from anagramadas.moves.notices import Notices
from anagramadas.moves.position import Notation, Positions
from anagramadas.moves.typed_board import typed_position
from anagramadas.moves.vocabulary import vocabulary_for
from anagramadas.racks.tiles import tiles_for
from anagramadas.tables.batch import Batch, Table

MOVES = pl.Schema(
    {
        "position": pl.String,
        "square": pl.String,
        "word": pl.String,
        "score": pl.Int64,
        "tiles": pl.String,
        "leave": pl.String,
        "crosses": pl.String,
    }
)
SUMMARY = pl.Schema({"position": pl.String, "moves": pl.Int64, "best": pl.Int64, "total": pl.Int64})
USUAL_TOP = 20
# By the blanks on the rack, from measurement
LIKELY_MOVES = np.array([500, 5_000, 25_000, 75_000])
ROWS_PER_TASK = 100_000
POSITIONS_PER_TASK = 2_000


@dataclass(frozen=True, kw_only=True)
class MoveOptions(CorpusOptions):
    tiles: validation.GameFile = None
    layout: validation.GameFile = None
    board: validation.GameFile = None
    rack: validation.OptionalString = None
    top: validation.Count = USUAL_TOP
    summary: bool = False
    min_frequency: validation.Frequency = None
    workers: validation.Workers = None
    encoding: validation.Encoding = None

    @property
    def max_rows(self) -> int:
        """Return how many rows one position may give."""
        return 1 if self.summary else self.top or validation.MAX_WHOLE

    @cached_property
    def notation(self) -> Notation:
        tiles = tiles_for(self.tiles, self.opened_corpus.language, self.encoding)
        return Notation(tiles, layout_for(self.layout, tiles, self.encoding))


def _what_to_give(has_cgp: bool, has_board: bool) -> str:
    if has_board and has_cgp:
        spaces = for_caller(command=" " + _("Put quotes round a rack with spaces."), python="")
        return _("Give {--board} or positions in CGP, not both.") + spaces
    if has_board:
        return _("{--board} needs your tiles too. Give them with {--rack}.")
    if has_cgp:
        return _("{--rack} needs a grid, given with {--board}. A position in CGP has its own rack.")
    return for_caller(
        command=_(
            "Give either positions in CGP, as arguments or with -i, or both --board and --rack."
        ),
        python=_("Give either positions in CGP, or both board and rack."),
    )


def typed_batch(has_cgp: bool, options: MoveOptions) -> Batch | None:
    """Return a grid and a rack as a batch of one position, or None if the positions are CGP."""
    board, rack = options.board, options.rack
    if has_cgp and board is None and rack is None:
        return None
    if has_cgp or board is None or rack is None:
        raise InputError(_what_to_give(has_cgp, board is not None))
    position = typed_position(board, rack, options.notation, options.encoding)
    return Batch.of_texts("position", [position])


def _tasks(positions: Positions, max_rows: int) -> Iterator[Positions]:
    """Cut the positions, in order, into tasks that take about the same memory."""
    likely_moves = LIKELY_MOVES[(positions.racks == BLANK).sum(axis=1)]
    rows = np.minimum(likely_moves, max_rows).clip(min=ROWS_PER_TASK // POSITIONS_PER_TASK)
    task_numbers = rows.cumsum() // ROWS_PER_TASK
    starts = np.flatnonzero(np.diff(task_numbers, prepend=-1))
    for start, stop in pairwise([*starts, len(positions)]):
        yield positions[start:stop]


def find_moves(batch: Batch, options: MoveOptions) -> Table:
    """Give the moves of each `position`, in the positions' order and best first."""
    notation = options.notation
    vocabulary = vocabulary_for(options.opened_corpus, notation.tiles)
    from anagramadas.moves.player import Player

    player = Player(notation, vocabulary, options.min_frequency)

    def tasks() -> Iterator[Positions]:
        notices = Notices(notation, batch.problems)
        for rows in batch:
            positions = notation.parse(rows, batch.problems)
            notices.check(positions)
            yield from _tasks(positions, options.max_rows)
        notices.sum_up()

    if options.summary:
        return Table(SUMMARY, in_order(player.summary, tasks(), options.workers))
    best_moves = partial(player.moves, top=options.max_rows)
    return Table(MOVES, in_order(best_moves, tasks(), options.workers))
