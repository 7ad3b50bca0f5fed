"""The shard function of a run: roll some boards, solve them, and write them as Parquet."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from anagramadas.boggle.boards import Shape
from anagramadas.boggle.dice import Dice
from anagramadas.boggle.engine.choice import engine_named
from anagramadas.boggle.engine.result import TOO_BUSY, TOO_BUSY_CAUSE
from anagramadas.boggle.engine.vocabulary import Vocabulary
from anagramadas.boggle.runs.rolling import roll
from anagramadas.boggle.runs.store import TABLES, table_names
from anagramadas.errors import InputError
from anagramadas.shards.folder import Folder
from anagramadas.shards.ledger import Shard

ARROW_TYPES = {"Int64": pa.int64(), "Int32": pa.int32(), "String": pa.string()}
# Other columns are plain. Smaller encodings are not safe: DuckDB 1 can't read integers stored as
# BYTE_STREAM_SPLIT, and fastparquet misreads DELTA_BINARY_PACKED.
DICTIONARY_COLUMNS = ["words", "score", "longest"]
MOST_ROWS_PER_GROUP = 2**22

Draft = Path | IO[bytes]


def _arrow_schema(table: str) -> pa.Schema:
    columns = TABLES[table].items()
    return pa.schema(pa.field(name, ARROW_TYPES[str(dtype)], False) for name, dtype in columns)


@contextmanager
def _parquet_writer(table: str, draft: Draft) -> Iterator[pq.ParquetWriter]:
    with ExitStack() as stack:
        # Through a Python file, so that a full disk is an OSError with its own number.
        file = stack.enter_context(draft.open("wb")) if isinstance(draft, Path) else draft
        writer = pq.ParquetWriter(
            file,
            _arrow_schema(table),
            compression="zstd",
            write_statistics=["board_id", "words", "score", "longest"],
            use_dictionary=DICTIONARY_COLUMNS,
        )
        yield stack.enter_context(writer)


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
            raise InputError(f"Board {ids[busy]}, {texts[busy]}: {TOO_BUSY_CAUSE}.")
        columns = {"boards": [ids, texts.to_arrow().cast(pa.string()), *found.summary.T]}
        if self.with_words:
            found.pairs.sort()  # By board, then by word
            columns["words"] = [np.repeat(ids, found.words), np.ascontiguousarray(found.word_ids)]
        return columns

    def write(self, shard: Shard, drafts: Mapping[str, Draft]) -> Iterator[None]:
        """Write a row group at a time, so that memory doesn't depend on the shard's size."""
        with ExitStack() as stack:
            writers = {
                table: stack.enter_context(_parquet_writer(table, draft))
                for table, draft in drafts.items()
            }
            for start in range(shard.start, shard.stop, self._boards_per_group):
                yield
                stop = min(start + self._boards_per_group, shard.stop)
                for table, columns in self._row_groups(start, stop).items():
                    rows = pa.table(columns, schema=writers[table].schema)
                    writers[table].write_table(rows, row_group_size=MOST_ROWS_PER_GROUP)
