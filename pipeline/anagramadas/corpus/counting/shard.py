"""The shard function of a count: read some parts of files, and write their counts and notes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from anagramadas.base.cache import parquet_bytes
from anagramadas.corpus.counting.cutting import passages
from anagramadas.corpus.counting.plan import Part, Plan
from anagramadas.corpus.counting.reading import Notes, Prose, Reader, Rows
from anagramadas.corpus.counting.tally import Tally
from anagramadas.shards.folder import Folder
from anagramadas.shards.ledger import Shard
from anagramadas.tables.read.encoding import Decoding

COUNTS_TABLE = "counts"
NOTES_TABLE = "notes"
TABLES = (COUNTS_TABLE, NOTES_TABLE)


@dataclass(frozen=True, kw_only=True)
class Counting:
    """A `shards.runner.Job`."""

    folder: Folder
    plan: Plan
    tables: tuple[str, ...] = TABLES

    def _contents(self, part: Part, notes: Notes) -> Iterator[Prose | Rows]:
        name = part.file.name
        with notes.going_on_without(name), part.file.open() as file:
            if part.is_whole_file:
                reader = Reader(column=self.plan.column, encoding=self.plan.encoding, notes=notes)
                yield from reader.contents(file, name)
                return
            if part.encoding and not self.plan.encoding:
                notes.add_encoding(name, part.encoding)
            decoding = Decoding(name, part.encoding, notes.add_encoding)
            yield Prose(name, passages(decoding.utf8(file, part.start, part.stop), name))

    def write(self, shard: Shard, drafts: Mapping[str, Path]) -> Iterator[None]:
        tally = Tally()
        notes = Notes()
        for part in self.plan.shards[shard]:
            for content in self._contents(part, notes):
                with notes.going_on_without(content.name):
                    if isinstance(content, Prose):
                        yield from tally.add_document(content.passages)
                    else:
                        yield from tally.add_rows(content.batches)
        for table, rows in {COUNTS_TABLE: tally.table(), NOTES_TABLE: notes.table()}.items():
            drafts[table].write_bytes(parquet_bytes(rows, "lz4"))

    def read(self, shard: Shard, table: str) -> pl.DataFrame:
        with self.folder.reading(shard.file(table)) as file:
            return pl.read_parquet(file.read())
