"""The shard function of a run: roll some boards, solve them, and write them as Parquet."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from anagramadas.boggle.boards import Shape
from anagramadas.boggle.dice import Dice
from anagramadas.boggle.engine.choice import engine_named
from anagramadas.boggle.engine.result import TOO_BUSY, TOO_BUSY_CAUSE, unpack
from anagramadas.boggle.engine.trie import Vocabulary
from anagramadas.boggle.runs.rolling import roll
from anagramadas.boggle.runs.store import TABLES
from anagramadas.errors import InputError
from anagramadas.shards.folder import Folder
from anagramadas.shards.ledger import Shard

_ARROW_TYPES = {"Int64": pa.int64(), "Int32": pa.int32(), "String": pa.string()}
SCHEMAS = {
    table: pa.schema(
        pa.field(name, _ARROW_TYPES[str(dtype)], nullable=False) for name, dtype in columns.items()
    )
    for table, columns in TABLES.items()
}
# Both id columns are sorted within a board, and these encodings take half the CPU of the defaults.
ENCODINGS: dict[str, dict[str, Any]] = {
    "boards": {
        "use_dictionary": ["words", "score", "longest"],
        "column_encoding": {"board_id": "DELTA_BINARY_PACKED"},
    },
    "words": {
        "use_dictionary": False,
        "column_encoding": {"board_id": "DELTA_BINARY_PACKED", "word_id": "BYTE_STREAM_SPLIT"},
    },
}


def scaled(boards: int, shape: Shape) -> int:
    """Return how many boards of this shape are about as much work as that many 4x4 ones."""
    return max(1, boards * 16**2 // max(shape.cells, 16) ** 2)


@dataclass(frozen=True)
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
        return ["boards", "words"] if self.with_words else ["boards"]

    def _row_groups(self, start: int, stop: int) -> dict[str, list[Any]]:
        boards = roll(self.dice, self.shape, self.seed, start, stop)
        found = engine_named(self.engine)(
            boards, self.vocabulary, "words" if self.with_words else "summary"
        )
        texts, ids = boards.texts(), np.arange(start, stop)
        if len(busy := np.flatnonzero(found.summary[:, 0] == TOO_BUSY)):
            raise InputError(f"Board {ids[busy[0]]}, {texts[int(busy[0])]}: {TOO_BUSY_CAUSE}.")
        columns = {"boards": [ids, texts.to_arrow().cast(pa.string()), *found.summary.T]}
        if self.with_words:
            found.pairs.sort()
            columns["words"] = [
                np.repeat(ids, found.summary[:, 0]),
                np.ascontiguousarray(unpack(found.pairs)[1]),
            ]
        return columns

    def write(self, shard: Shard, drafts: Mapping[str, Path | IO[bytes]]) -> Iterator[None]:
        """Write a row group at a time, so that memory doesn't depend on the shard's size."""
        step = scaled(
            2_500 if self.engine == "joins" else 10_000 if self.with_words else 50_000, self.shape
        )
        with ExitStack() as stack:
            writers = {
                table: stack.enter_context(
                    pq.ParquetWriter(
                        stack.enter_context(draft.open("wb")) if isinstance(draft, Path) else draft,
                        SCHEMAS[table],
                        compression="zstd",
                        write_statistics=["board_id", "words", "score", "longest"],
                        **ENCODINGS[table],
                    )
                )
                for table, draft in drafts.items()
            }
            for start in range(shard.start, shard.stop, step):
                yield
                for table, columns in self._row_groups(
                    start, min(start + step, shard.stop)
                ).items():
                    writers[table].write_table(
                        pa.table(columns, schema=SCHEMAS[table]), row_group_size=2**22
                    )
