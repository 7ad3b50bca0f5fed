"""A run's tables: a Parquet file for each shard, which is checked whenever it is read.

A table's first column numbers the run's items.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

import polars as pl
from polars.io.plugins import register_io_source

from anagramadas.base.errors import InputError
from anagramadas.base.messages import N_, _
from anagramadas.base.threads import in_this_context
from anagramadas.shards import ledger
from anagramadas.shards.folder import Folder
from anagramadas.shards.ledger import Shard

Draft = Path | IO[bytes]
ROWS_PER_BATCH = 1_000_000


@contextmanager
def parquet_writers(
    drafts: Mapping[str, Draft], schemas: Mapping[str, Any], **options: Any
) -> Iterator[dict[str, Any]]:
    """Yield a pyarrow writer for each table's draft, given their Arrow schemas."""
    import pyarrow.parquet as pq

    with ExitStack() as stack:
        writers = {}
        for table, draft in drafts.items():
            # Through a Python file, so that a full disk is an OSError with its own number.
            file = stack.enter_context(draft.open("wb")) if isinstance(draft, Path) else draft
            writer = pq.ParquetWriter(file, schemas[table], compression="zstd", **options)
            writers[table] = stack.enter_context(writer)
        yield writers


class StoredTables:
    """The shards that a run had finished when it was opened."""

    def __init__(
        self, folder: Folder, schemas: Mapping[str, pl.Schema], how_to_repair: Callable[[], str]
    ) -> None:
        self.folder = folder
        self.shards = ledger.disjoint(ledger.shards_in(folder, ledger.MARKS))
        self._schemas = schemas
        self._how_to_repair = how_to_repair
        for table in schemas:
            if lost := set(self.shards) - set(ledger.shards_in(folder, table)):
                raise self.file_error(min(lost).file(table), is_missing=True)

    @property
    def items(self) -> int:
        return sum(shard.size for shard in self.shards)

    def file_error(self, file: str, *, is_missing: bool) -> InputError:
        path = f"{self.folder.location}/{file}"
        fault = N_("{file} is missing.") if is_missing else N_("{file} is damaged.")
        return InputError(f"{_(fault, file=path)} {self._how_to_repair()}")

    def batches(
        self,
        table: str,
        columns: list[str],
        rows: int | None = None,
        shards: Iterable[Shard] | None = None,
    ) -> Iterator[pl.DataFrame]:
        """Stream a table, or some shards of it, after checking each file against its mark."""
        import pyarrow.parquet as pq

        for shard in self.shards if shards is None else shards:
            try:
                with self.folder.reading(shard.file(table)) as file:
                    if not ledger.matches_mark(self.folder, shard, table, file):
                        raise self.file_error(shard.file(table), is_missing=False)
                    reader = pq.ParquetFile(file)
                    batches = reader.iter_batches(rows or ROWS_PER_BATCH, columns=columns)
                    yield from map(pl.DataFrame, batches)
            except FileNotFoundError:
                raise self.file_error(shard.file(table), is_missing=True) from None

    def _may_pass(self, shard: Shard, table: str, condition: pl.Expr | None) -> bool:
        """Tell from its ids alone whether a shard need be read, to get one item quickly."""
        name = self._schemas[table].names()[0]
        if condition is None or set(condition.meta.root_names()) != {name}:
            return True
        ids = pl.select(pl.int_range(shard.start, shard.stop).alias(name))
        return not ids.filter(condition).is_empty()

    def _scanned(
        self,
        table: str,
        columns: list[str] | None,
        condition: pl.Expr | None,
        first_rows: int | None,
        _batch_size: int | None,
    ) -> Iterator[pl.DataFrame]:
        """Give polars what a query wants of a table. It takes `first_rows` before the condition."""
        shards = (
            each for each in self.shards if first_rows or self._may_pass(each, table, condition)
        )
        for batch in self.batches(table, columns or self._schemas[table].names(), shards=shards):
            if first_rows is not None:
                batch = batch.head(first_rows)
                first_rows -= batch.height
            yield batch if condition is None else batch.filter(condition)
            if first_rows == 0:
                return

    def scan(self, table: str) -> pl.LazyFrame:
        # polars reads on threads of its own, which don't know the caller's language.
        source = in_this_context(partial(self._scanned, table))
        return register_io_source(source, schema=self._schemas[table])
