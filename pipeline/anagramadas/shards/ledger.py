"""Which shards of a run are complete: those whose *mark*, a file of checksums, is written."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from zlib import crc32

from anagramadas.base.errors import SystemFailure
from anagramadas.base.messages import _
from anagramadas.shards.folder import Folder, draft_in, read, write

MANIFEST = "manifest.json"
MARKS = "shards"
NAME = re.compile(r"([0-9]{13})-([0-9]{13})\.(json|parquet)")
MAX_ITEMS = 10**13 - 1


@dataclass(frozen=True, order=True)
class Shard:
    """Items `start` to `stop - 1`. Shards are named by their range, so one run may mix sizes."""

    start: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.start

    @property
    def name(self) -> str:
        return f"{self.start:013}-{self.stop:013}"

    def file(self, table: str) -> str:
        ending = "json" if table == MARKS else "parquet"
        return f"{table}/{self.name}.{ending}"


def shards_in(folder: Folder, table: str) -> list[Shard]:
    """Return the shards that have a file in this table's subfolder, in order."""
    matches = map(NAME.fullmatch, folder.names(table))
    return sorted({Shard(int(match[1]), int(match[2])) for match in matches if match})


def fingerprint(file: IO[bytes]) -> dict[str, int]:
    size = 0
    checksum = 0
    while block := file.read(2**22):
        size += len(block)
        checksum = crc32(block, checksum)
    return {"bytes": size, "crc32": checksum}


def commit(
    folder: Folder, shard: Shard, tables: Sequence[str], fill: Callable[[Mapping[str, Path]], None]
) -> None:
    """Have `fill` write a draft for each table, then move them in and mark the shard."""
    with ExitStack() as stack:
        drafts = {table: stack.enter_context(draft_in(folder)) for table in tables}
        fill(drafts)
        mark = {}
        for table, draft in drafts.items():
            with draft.open("rb") as file:
                mark[table] = fingerprint(file)
        # The first table goes last, so that a program that finds its file can rely on the others.
        for table in reversed(tables):
            folder.keep(drafts[table], shard.file(table))
        write(folder, shard.file(MARKS), json.dumps(mark).encode())


def matches_mark(folder: Folder, shard: Shard, table: str, file: IO[bytes]) -> bool:
    """Read one of a shard's files to its end, and compare it with the shard's mark."""
    with suppress(ValueError, KeyError, TypeError):
        mark = json.loads(read(folder, shard.file(MARKS)) or b"")
        return bool(mark[table] == fingerprint(file))
    return False


def is_whole(folder: Folder, shard: Shard, tables: Sequence[str]) -> bool:
    def matches(table: str) -> bool:
        with suppress(FileNotFoundError), folder.reading(shard.file(table)) as file:
            return matches_mark(folder, shard, table, file)
        return False

    return all(map(matches, tables))


def disjoint(shards: Iterable[Shard]) -> list[Shard]:
    """Drop shards that overlap an earlier one, as a worker that outlived its run may leave."""
    kept: list[Shard] = []
    for shard in sorted(shards):
        if not kept or kept[-1].stop <= shard.start:
            kept.append(shard)
    return kept


def sweep(folder: Folder, keep: Iterable[Shard], tables: Sequence[str]) -> None:
    """Remove the files of all other shards, marks first."""
    kept = set(keep)
    for table in (MARKS, *tables):
        for shard in set(shards_in(folder, table)) - kept:
            folder.remove(shard.file(table))


def missing(done: Iterable[Shard], total: int, size: int) -> Iterator[Shard]:
    """Cut the gaps between finished shards into shards of at most `size`."""
    start = 0
    for shard in [*sorted(done), Shard(total, total)]:
        while start < shard.start:
            next_multiple = (start // size + 1) * size
            stop = min(shard.start, next_multiple)
            yield Shard(start, stop)
            start = stop
        start = max(start, shard.stop)


def how_to_resume() -> str:
    return _("The finished shards are safe: run the same again to go on.")


def interrupted(message: str, /, **values: object) -> SystemFailure:
    """Return a failure after which the run can be resumed."""
    return SystemFailure(f"{_(message, **values)} {how_to_resume()}")
