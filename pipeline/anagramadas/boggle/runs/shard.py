"""One shard of a run: roll some boards, solve them, and write them as Parquet.

Board k depends only on the seed, k, the size and the dice, in every release. The dice are
shuffled by Fisher-Yates.
"""

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from anagramadas.base.errors import InputError
from anagramadas.base.jit import kernel
from anagramadas.base.messages import _, placed
from anagramadas.base.splitmix import below, stream_of
from anagramadas.boggle.boards import Boards, Shape, Tiles
from anagramadas.boggle.dice import Dice
from anagramadas.boggle.engine.interface import TOO_BUSY, TOO_BUSY_CAUSE, engine_named
from anagramadas.boggle.engine.vocabulary import Vocabulary
from anagramadas.boggle.runs.store import TABLES, table_names
from anagramadas.shards.folder import Folder
from anagramadas.shards.ledger import Shard
from anagramadas.shards.tables import Draft, parquet_writers

ARROW_TYPES = {"Int64": pa.int64(), "Int32": pa.int32(), "String": pa.string()}
# Other columns are plain. Smaller encodings are not safe: DuckDB 1 can't read integers stored as
# BYTE_STREAM_SPLIT, and fastparquet misreads DELTA_BINARY_PACKED.
DICTIONARY_COLUMNS = ["words", "score", "longest"]
MAX_ROWS_PER_GROUP = 2**22


@kernel
def _roll(
    seed: np.uint64, first: int, faces: Tiles, sides: NDArray[np.int64], tiles: Tiles
) -> None:
    order = np.empty(len(sides), np.int64)
    for board in range(len(tiles)):
        state = stream_of(seed, first + board)
        for die in range(len(order)):
            order[die] = die
        for cell in range(tiles.shape[1]):
            # The dice not yet taken are order[cell:].
            state, ahead = below(state, len(order) - cell)
            die = order[cell + ahead]
            order[cell + ahead] = order[cell]
            state, side = below(state, sides[die])
            tiles[board, cell] = faces[die, side]


def roll(dice: Dice, shape: Shape, seed: int, start: int, stop: int) -> Boards:
    """Return boards `start` to `stop - 1`."""
    tiles = np.empty((stop - start, shape.cells), np.uint16)
    _roll(np.uint64(seed), start, dice.tiles, dice.sides, tiles)
    return Boards(shape, tiles, dice.faces)


def _arrow_schema(table: str) -> pa.Schema:
    columns = TABLES[table].items()
    return pa.schema(pa.field(name, ARROW_TYPES[str(dtype)], False) for name, dtype in columns)


@dataclass(frozen=True, kw_only=True)
class Sampling:
    """A `shards.runner.Job`."""

    folder: Folder
    dice: Dice
    shape: Shape
    seed: int
    vocabulary: Vocabulary
    with_words: bool
    engine: str

    @property
    def tables(self) -> list[str]:
        return table_names(self.with_words)

    @property
    def _boards_per_group(self) -> int:
        if self.engine == "joins":
            return self.shape.as_much_work_as(2_500)
        return self.shape.as_much_work_as(10_000 if self.with_words else 50_000)

    def _row_groups(self, start: int, stop: int) -> dict[str, list[Any]]:
        """Return each table's columns for these boards."""
        boards = roll(self.dice, self.shape, self.seed, start, stop)
        find = engine_named(self.engine)
        found = find(boards, self.vocabulary, "words" if self.with_words else "summary")
        texts = boards.texts()
        ids = np.arange(start, stop)
        if (found.words == TOO_BUSY).any():
            busy = int(np.argmax(found.words == TOO_BUSY))
            board = _("Board {number}, {board}", number=ids[busy], board=texts[busy])
            raise InputError(placed(board, _(TOO_BUSY_CAUSE)))
        columns = {"boards": [ids, texts.to_arrow().cast(pa.string()), *found.summary.T]}
        if self.with_words:
            found.pairs.sort()  # By board, then by word
            columns["words"] = [np.repeat(ids, found.words), np.ascontiguousarray(found.word_ids)]
        return columns

    def write(self, shard: Shard, drafts: Mapping[str, Draft]) -> Generator[None, None, None]:
        """Write a row group at a time, so that memory doesn't depend on the shard's size."""
        with parquet_writers(
            drafts,
            {table: _arrow_schema(table) for table in drafts},
            write_statistics=["board_id", "words", "score", "longest"],
            use_dictionary=DICTIONARY_COLUMNS,
        ) as writers:
            for start in range(shard.start, shard.stop, self._boards_per_group):
                yield
                stop = min(start + self._boards_per_group, shard.stop)
                for table, columns in self._row_groups(start, stop).items():
                    rows = pa.table(columns, schema=writers[table].schema)
                    writers[table].write_table(rows, row_group_size=MAX_ROWS_PER_GROUP)
