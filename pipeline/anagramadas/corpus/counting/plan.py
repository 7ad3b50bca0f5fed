"""Divide the files among shards. Each holds some whole files, or one part of a long plain text."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from math import ceil
from typing import IO, Any, Self

from anagramadas.base.messages import current_language
from anagramadas.base.version import VERSION
from anagramadas.corpus.counting import cutting
from anagramadas.corpus.counting.listing import File, is_on_the_web
from anagramadas.corpus.counting.reading import OPENING_BYTES, Notes
from anagramadas.shards.ledger import Shard
from anagramadas.tables.read.encoding import Decoding
from anagramadas.tables.read.formats import binary_format, magic_of, text_format

FORMAT = "anagramadas count"
MAX_SHARD_BYTES = 2**26
MIN_SHARD_BYTES = 2**22
# Opening a file takes about as long as counting this much.
BYTES_PER_OPENING = 2**16
# In these, a byte of ASCII is always a character, so a file can be cut without being decoded.
CUTTABLE_ENCODINGS = "ascii utf-8 utf-8-sig cp1252 iso8859-1 mac-roman cp850".split()


@dataclass(frozen=True)
class Part:
    """A file's bytes from `start` to `stop`. With `encoding`, a part is read as the first was."""

    file: File
    start: int
    stop: int
    encoding: str | None = None

    @property
    def is_whole_file(self) -> bool:
        return self.stop - self.start == self.file.size


def _cuts(stream: IO[bytes], size: int, step: int) -> Iterator[int]:
    last = 0
    for place in range(step, size - step // 2, step):
        window_start = max(0, place - cutting.REACH)
        stream.seek(window_start)
        window = stream.read(2 * cutting.REACH)
        cut = cutting.safe_cut(window, place - window_start)
        if cut is not None and last < window_start + cut < size:
            last = window_start + cut
            yield last


def _parts(file: File, step: int, encoding: str | None) -> list[Part]:
    whole = [Part(file, 0, file.size)]
    if file.size < 2 * step or is_on_the_web(file.location):
        return whole
    # A file that can't be read is left whole, for its shard to report.
    notes = Notes()
    with notes.going_on_without(file.name), file.open() as stream:
        if binary_format(magic_of(stream)):
            return whole
        decoding = Decoding(file.name, encoding, notes.add_encoding)
        opening = next(decoding.utf8(stream), b"")[:OPENING_BYTES].decode(errors="ignore")
        is_prose = text_format(opening, file.name) == "plain"
        if is_prose and (decoding.encoding or "ascii") in CUTTABLE_ENCODINGS:
            ends = [0, *_cuts(stream, file.size, step), file.size]
            return [Part(file, start, stop, decoding.encoding) for start, stop in pairwise(ends)]
    return whole


def _grouped(files: list[File], workers: int, encoding: str | None) -> Iterator[list[Part]]:
    work = sum(file.size + BYTES_PER_OPENING for file in files)
    # A shard's vocabulary costs much the same whatever its size, so they are few: a whole number
    # for each worker.
    rounds = max(2, ceil(work / (workers * MAX_SHARD_BYTES)))
    shard_bytes = max(MIN_SHARD_BYTES, work // (rounds * workers))
    group: list[Part] = []
    filled = 0
    for file in files:
        parts = _parts(file, shard_bytes, encoding)
        if len(parts) > 1:
            yield from ([part] for part in parts)
            continue
        group += parts
        filled += file.size + BYTES_PER_OPENING
        if filled >= shard_bytes:
            yield group
            group = []
            filled = 0
    if group:
        yield group


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The parts in each shard. A shard's number is never used again, so none can be mistaken."""

    column: str | None
    encoding: str | None
    shards: dict[Shard, list[Part]]
    next_number: int = 0
    written_by: str = VERSION
    language: str = "en"
    """The language of the shards' notes."""

    def updated(self, files: list[File], workers: int, to_redo: set[Shard]) -> Self:
        """Keep the shards whose files are all wanted and unchanged, and plan the other files."""
        unchanged = {(file.location, file.stamp) for file in files}
        for shard in to_redo:  # If one part of a file is counted again, all are.
            unchanged -= {(part.file.location, part.file.stamp) for part in self.shards[shard]}
        shards = {
            shard: parts
            for shard, parts in self.shards.items()
            if all((part.file.location, part.file.stamp) in unchanged for part in parts)
        }
        planned = {part.file.location for parts in shards.values() for part in parts}
        others = [file for file in files if file.location not in planned]
        number = self.next_number
        for parts in _grouped(others, workers, self.encoding):
            shards[Shard(number, number + 1)] = parts
            number += 1
        return replace(self, shards=shards, next_number=number, language=current_language())

    def bytes_in(self, shard: Shard) -> int:
        return sum(part.stop - part.start for part in self.shards[shard])

    def share_of(self, shard: Shard) -> float:
        return self.bytes_in(shard) / max(1, sum(map(self.bytes_in, self.shards)))

    def to_json(self) -> bytes:
        shards = {shard.start: list(map(asdict, parts)) for shard, parts in self.shards.items()}
        return json.dumps({"format": FORMAT, **vars(self), "shards": shards}).encode()

    @classmethod
    def from_json(cls, data: bytes) -> Self | None:
        """Read a manifest, or give None if it is not that of a count."""

        def part(fields: dict[str, Any]) -> Part:
            return Part(**{**fields, "file": File(**fields["file"])})

        try:
            fields = json.loads(data)
            if fields.pop("format") != FORMAT:
                return None
            shards = {
                Shard(int(number), int(number) + 1): list(map(part, parts))
                for number, parts in fields.pop("shards").items()
            }
            return cls(shards=shards, **fields)
        except (ValueError, KeyError, TypeError, AttributeError):
            return None
