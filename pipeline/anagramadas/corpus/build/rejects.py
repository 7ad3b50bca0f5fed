"""The rows that a build rejects. There may be far more of them than fit in memory."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from anagramadas.base.cache import parquet_bytes
from anagramadas.base.files import flush_to_disk, write_durably

REJECTED_ROWS = pl.Schema(
    {"line": pl.Int64, "text": pl.String, "reason": pl.String, "source": pl.String}
)
MAX_ROWS_HELD = 1_000_000


class Rejects:
    def __init__(self, scratch: Path) -> None:
        self.by_reason = Counter[str]()
        self.first_of: dict[str, tuple[int, str, str]] = {}
        """The line, text and reason of each source's first rejected row"""
        self._scratch = scratch
        self._held = [pl.DataFrame(schema=REJECTED_ROWS)]
        self._spilled: list[Path] = []

    def __len__(self) -> int:
        return self.by_reason.total()

    def add(self, rows: pl.DataFrame, *, source: str, delimiter: str) -> None:
        """Take rows of `line, cells, reason`."""
        if rows.is_empty():
            return
        text = pl.col("cells").list.join(delimiter)
        rows = rows.select("line", text.alias("text"), "reason", source=pl.lit(source))
        self.first_of.setdefault(source, rows.row(0)[:3])
        self.by_reason.update(dict(rows["reason"].value_counts().iter_rows()))
        if sum(held.height for held in self._held) > MAX_ROWS_HELD:
            self._spill()
        self._held.append(rows)

    def _in_order(self) -> pl.DataFrame:
        rows = pl.concat(self._held)
        self._held = [rows.clear()]
        return rows.sort("source", "line", maintain_order=True)

    def _spill(self) -> None:
        self._spilled.append(self._scratch / f"{len(self._spilled)}.parquet")
        self._spilled[-1].write_bytes(parquet_bytes(self._in_order(), "zstd"))

    def write(self, path: Path, with_source: bool) -> None:
        columns = [name for name in REJECTED_ROWS if with_source or name != "source"]
        if not self._spilled:
            write_durably(path, parquet_bytes(self._in_order().select(columns), "zstd"))
            return
        import pyarrow.parquet as pq

        self._spill()
        schema = pq.read_table(self._spilled[0], columns=columns).schema
        with path.open("wb") as file, pq.ParquetWriter(file, schema, compression="zstd") as writer:
            for part in self._spilled:
                writer.write_table(pq.read_table(part, columns=columns))
        flush_to_disk(path)


@contextmanager
def gathering_rejects() -> Iterator[Rejects]:
    with TemporaryDirectory(prefix="anagramadas-rejects-") as scratch:
        yield Rejects(Path(scratch))
