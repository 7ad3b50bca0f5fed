"""The moves of each position, best first, or their summary."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
import polars as pl

from anagramadas.base.errors import InputError
from anagramadas.base.files import StrPath
from anagramadas.base.threads import in_order, require_workers
from anagramadas.base.validation import (
    MAX_WHOLE,
    either,
    named,
    require_number,
    require_path,
    require_text,
    require_whole,
)
from anagramadas.corpus.open import AnyCorpus, open_corpus
from anagramadas.corpus.store import Corpus
from anagramadas.moves.generator.codes import BLANK
from anagramadas.moves.layout import layout_for
from anagramadas.moves.notices import Notices
from anagramadas.moves.position import Notation, Positions
from anagramadas.moves.typed_board import typed_position
from anagramadas.moves.vocabulary import load_vocabulary, stage_vocabulary
from anagramadas.racks.tiles import tiles_for
from anagramadas.tables.batch import Batch, Table
from anagramadas.tables.read.encoding import require_encoding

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
class MoveOptions:
    tiles: StrPath | None = None
    layout: StrPath | None = None
    top: int | None = USUAL_TOP
    summary: bool = False
    min_frequency: float | None = None
    workers: int | None = None
    encoding: str | None = None
    corpus: AnyCorpus = None

    def __post_init__(self) -> None:
        require_whole("top", self.top, 0)
        require_number("min_frequency", self.min_frequency, 0)
        require_workers(self.workers)
        require_encoding(self.encoding)

    @property
    def max_rows(self) -> int:
        """Return how many rows one position may give."""
        return 1 if self.summary else int(self.top or MAX_WHOLE)

    @cached_property
    def opened_corpus(self) -> Corpus:
        return open_corpus(self.corpus)

    @cached_property
    def notation(self) -> Notation:
        tiles = tiles_for(self.tiles, self.opened_corpus.language, self.encoding)
        return Notation(tiles, layout_for(self.layout, tiles, self.encoding))


def _what_to_give(has_cgp: bool, has_board: bool) -> str:
    board = named("board")
    rack = named("rack")
    if has_board and has_cgp:
        spaces = either(command=" Put quotes round a rack with spaces.", python="")
        return f"Give {board} or positions in CGP, not both.{spaces}"
    if has_board:
        return f"{board} needs your tiles too. Give them with {rack}."
    if has_cgp:
        return f"A position in CGP holds its own rack. For {rack}, give a grid with {board}."
    cgp = either(command="positions in CGP, as arguments or with -i", python="positions in CGP")
    return f"Give either {cgp}, or both {board} and {rack}."


def typed_batch(
    board: StrPath | None, rack: str | None, has_cgp: bool, options: MoveOptions
) -> Batch | None:
    """Return a grid and a rack as a batch of one position, or None if the positions are CGP."""
    require_path("board", board)
    require_text("rack", rack)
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
    corpus = options.opened_corpus
    notation = options.notation
    # The words load while numba does, which only now is sure to be needed.
    with ThreadPoolExecutor(1) as pool:
        staged = pool.submit(load_vocabulary, corpus, notation.tiles)
        from anagramadas.moves.player import Player
    vocabulary = staged.result() or stage_vocabulary(corpus, notation.tiles)
    player = Player(notation, vocabulary, options.min_frequency)

    def tasks() -> Iterator[Positions]:
        notices = Notices(notation, batch.problems.place)
        for rows in batch:
            positions = notation.parse(rows, batch.problems)
            notices.check(positions)
            yield from _tasks(positions, options.max_rows)
        notices.sum_up()

    if options.summary:
        return Table(SUMMARY, in_order(player.summary, tasks(), options.workers))
    best_moves = partial(player.moves, top=options.max_rows)
    return Table(MOVES, in_order(best_moves, tasks(), options.workers))
