"""What the two engines have in common: how one is chosen, and what it finds on some boards."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base.messages import N_
from anagramadas.boggle.boards import Boards
from anagramadas.boggle.engine.vocabulary import Vocabulary
from anagramadas.tables.coded import Coded

Detail = Literal["summary", "words", "paths"]
LAST_CELL_MARK = 64
TOO_BUSY = -1
TOO_BUSY_CAUSE = N_(
    "It has too many paths to search; use fewer repeats of a letter, or a corpus without such runs."
)
NO_PATHS = Coded.of(pl.Series([], dtype=pl.String))
ENGINES = ("kernel", "joins")


def empty_summary(boards: int) -> NDArray[np.int32]:
    return np.zeros((boards, 3), np.int32)


def pairs_of(boards: NDArray[np.integer], word_ids: NDArray[np.integer]) -> NDArray[np.uint64]:
    return (boards.astype(np.int64) << 32 | word_ids).astype(np.uint64)


@dataclass(frozen=True)
class Found:
    """`summary` has a row for each board: its words, its score, and its longest word's length.

    `pairs` has board << 32 | word_id for each word on each board, in no set order. It is empty if
    only the summary was asked for. `paths` has the path of each pair, if paths were asked for.
    """

    summary: NDArray[np.int32]
    pairs: NDArray[np.uint64]
    paths: Coded = NO_PATHS

    @property
    def words(self) -> NDArray[np.int32]:
        """Return each board's number of words, or TOO_BUSY if the engine gave up on it."""
        return self.summary[:, 0]

    @property
    def score(self) -> NDArray[np.int32]:
        return self.summary[:, 1]

    @property
    def boards(self) -> NDArray[np.int32]:
        """Return each pair's board."""
        return self._halves()[1::2]

    @property
    def word_ids(self) -> NDArray[np.int32]:
        """Return each pair's word."""
        return self._halves()[::2]

    def _halves(self) -> NDArray[np.int32]:
        return self.pairs.astype("<u8", copy=False).view("<i4")


Engine = Callable[[Boards, Vocabulary, Detail], Found]


def engine_named(name: str) -> Engine:
    """Import only the engine that is wanted, since the kernel needs numba, which loads slowly."""
    find: Engine = import_module(f"{__package__}.{name}").find
    return find
