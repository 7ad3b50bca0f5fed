"""Put any number of boards in order of score, in bounded memory."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from anagramadas.base.cache import parquet_bytes
from anagramadas.tables.batch import regrouped

MAX_IN_MEMORY = 1_000_000
SCORE = pl.col("score")


def _ranked(boards: pl.DataFrame) -> pl.DataFrame:
    return boards.sort(SCORE, descending=True, maintain_order=True)


def _bands(counts: pl.DataFrame) -> Iterator[tuple[int, int]]:
    """Yield ranges of scores from the top down. Each fits in memory, or is a single score."""
    band: list[int] = []
    rows = 0
    for score, count in _ranked(counts.group_by(SCORE).sum()).iter_rows():
        if band and rows + count > MAX_IN_MEMORY:
            yield band[-1], band[0]
            band = []
            rows = 0
        band.append(score)
        rows += count
    yield band[-1], band[0]


def _merged(files: list[Path], counts: pl.DataFrame) -> Iterator[pl.DataFrame]:
    for low, high in _bands(counts):
        in_band = SCORE.is_between(low, high)
        pieces = (pl.scan_parquet(file, glob=False).filter(in_band).collect() for file in files)
        if low == high:
            yield from pieces
        else:
            yield _ranked(pl.concat(pieces))


def best_first(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Sort boards by score, the earlier first among equals. Many go by way of temporary files."""
    with TemporaryDirectory(prefix="anagramadas-") as folder:
        files: list[Path] = []
        counts = []
        for part in map(_ranked, regrouped(batches, MAX_IN_MEMORY)):
            if not files and part.height < MAX_IN_MEMORY:
                yield part  # Only the last part is short, so this is the only one.
                return
            files.append(Path(folder, f"{len(files)}.parquet"))
            files[-1].write_bytes(parquet_bytes(part, "lz4"))
            counts.append(part.group_by(SCORE).agg(pl.len().cast(pl.Int64)))
        if files:
            yield from _merged(files, pl.concat(counts))


def keep_best(best: pl.DataFrame, batch: pl.DataFrame, count: int) -> pl.DataFrame:
    """Return the best of some boards that were kept and of a later batch, in order."""
    if best.height == count:
        batch = batch.filter(best["score"][-1] < SCORE)
    return _ranked(pl.concat([best, batch])).head(count)
