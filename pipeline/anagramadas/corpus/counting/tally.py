"""Add up words over documents, in memory that follows the number of distinct words."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import NamedTuple, Self
from unicodedata import normalize

import numpy as np
import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.threads import submit
from anagramadas.corpus.counting.kernel import KEY_BYTES, Integers, count_pieces
from anagramadas.letters.columns import rewrite
from anagramadas.tables.read.encoding import MOJIBAKE_START, repaired
from anagramadas.tables.read.grids import scan_lines

COUNTS = pl.Schema({"form": pl.String, "count": pl.Int64, "documents": pl.Int64})
# What Python's re takes for a letter: the numerals that are no digits (Ⅳ, ²) are among them.
WORD = r"[\p{L}\p{Nl}\p{No}]+"
# Soft hyphens, joiners and the like. A zero-width space is not one, since it parts words.
INVISIBLE = r"[\p{Cf}--\x{200b}]"
LIGATURES = {ligature: normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
FORM = pl.col("form")
PADDING = b"\n" * KEY_BYTES  # The kernel reads that far from the start of a word.
BUFFER_BYTES = 2**26
SMALL_DATA_SET_BYTES = 2**23
MIN_ROWS_TO_MERGE = 1_000_000


def _repaired(pieces: pl.Series) -> pl.Series:
    return pl.Series(list(map(repaired, pieces)))


def _words_in(pieces: bytes) -> pl.DataFrame:
    """Return `piece, form` for each word on these lines."""
    lines = scan_lines(pieces, "form").with_row_index("piece")
    # Most pieces are one word of Latin-1, which needs no repair, composing or splitting.
    marked = lines.with_columns(is_plain=FORM.str.contains("^[A-Za-zÀ-ÖØ-öø-ÿ]+$")).collect()
    plain = marked.filter("is_plain").select("piece", FORM.str.to_lowercase())
    others = marked.filter(is_plain=False)
    others = others.with_columns(rewrite(others["form"], MOJIBAKE_START, _repaired))
    visible = FORM.str.replace_all(INVISIBLE, "").str.replace_many(LIGATURES)
    spelled = visible.str.normalize("NFC").str.to_lowercase()
    split = others.select("piece", spelled.str.extract_all(WORD)).explode("form").drop_nulls()
    return pl.concat([plain, split])


class _Documents(NamedTuple):
    """Some documents with a line end between each two, and the place where each stops."""

    text: bytes
    ends: Integers

    @classmethod
    def one(cls, text: bytes) -> Self:
        return cls(text, np.array([len(text)]))

    @classmethod
    def of_rows(cls, texts: pl.Series) -> Self:
        ends = (texts.str.len_bytes().cast(pl.Int64) + 1).cum_sum() - 1
        joined = texts.str.join("\n").cast(pl.Binary).item()
        return cls(joined, ends.to_numpy())


class _Buffer:
    """Documents laid end to end, to be counted at once.

    Each is copied in as it comes, so that its memory can be reused for the next.
    """

    def __init__(self, capacity: int) -> None:
        self._text = np.empty(capacity + len(PADDING), np.uint8).data
        self._ends: list[Integers] = []
        self._filled = 0

    def has_room_for(self, documents: _Documents) -> bool:
        return self._filled + len(documents.text) + len(PADDING) <= len(self._text)

    def add(self, documents: _Documents) -> None:
        end = self._filled + len(documents.text)
        self._text[self._filled : end] = documents.text
        self._text[end : end + len(PADDING)] = PADDING
        self._ends.append(documents.ends + self._filled)
        self._filled = end + 1

    def counted(self) -> pl.DataFrame:
        """Return `form, count, documents`."""
        if not self._ends:
            return pl.DataFrame(schema=COUNTS)
        ends = np.concatenate(self._ends)
        pieces = count_pieces(np.frombuffer(self._text, np.uint8, ends[-1] + len(PADDING)), ends)
        return pieces.added_up(_words_in(pieces.lines)).cast(COUNTS)


class Totals:
    """The sum of tables of `form, count, documents`."""

    def __init__(self) -> None:
        self._merged = pl.DataFrame(schema=COUNTS)
        self._waiting: list[pl.DataFrame] = []
        self._rows_waiting = 0

    def add(self, counts: pl.DataFrame) -> None:
        if counts.is_empty():
            return
        self._waiting.append(counts)
        self._rows_waiting += counts.height
        # A merge costs as much as the total is long, so it waits for a fair share of that.
        if self._rows_waiting > max(MIN_ROWS_TO_MERGE, self._merged.height // 2):
            self.table()

    def table(self) -> pl.DataFrame:
        if self._merged.is_empty() and len(self._waiting) == 1:
            self._merged = self._waiting.pop()
        elif self._waiting:
            every = pl.concat([self._merged, *self._waiting]).lazy()
            self._merged = every.group_by("form").agg(pl.sum("count", "documents")).collect()
            self._waiting = []
        self._rows_waiting = 0
        if self._merged.height > limits.DISTINCT_FORMS:
            raise input_error(
                "The text has more distinct words than the limit of {limit:,}. "
                "Leave out any file that is not running text, or count fewer at a time.",
                limit=limits.DISTINCT_FORMS,
            )
        return self._merged


def as_one_document(counts: pl.DataFrame) -> pl.DataFrame:
    """Correct the sum of the parts of a single document."""
    return counts.with_columns(documents=pl.lit(1, pl.Int64))


class Tally:
    """Counts documents: the short ones many at a time, and a long one passage by passage.

    Up to `threads` full buffers are counted while the next is read. With one, they take turns.
    Its methods yield wherever it is safe to stop. If one fails, nothing of its file is counted.
    """

    def __init__(self, pool: ThreadPoolExecutor, threads: int) -> None:
        self._pool = pool
        self._threads = threads
        self._totals = Totals()
        self._buffer = _Buffer(0)
        self._counting = deque[Future[pl.DataFrame]]()

    def _count_buffer(self, may_leave_running: int) -> None:
        if may_leave_running:
            self._counting.append(submit(self._pool, self._buffer.counted))
        else:  # This thread would only wait.
            self._totals.add(self._buffer.counted())
        self._buffer = _Buffer(0)
        while len(self._counting) > may_leave_running:
            self._totals.add(self._counting.popleft().result())

    def _add(self, documents: _Documents) -> None:
        if not self._buffer.has_room_for(documents):
            self._count_buffer(may_leave_running=self._threads - 1)
            self._buffer = _Buffer(max(len(documents.text), BUFFER_BYTES))
        self._buffer.add(documents)

    def _counted_apart(self, parts: Iterator[_Documents]) -> Generator[None, None, pl.DataFrame]:
        own = Tally(self._pool, self._threads)
        for documents in parts:
            own._add(documents)
            yield
        return own.table()

    def add_document(self, passages: Iterator[bytes]) -> Iterator[None]:
        parts = map(_Documents.one, passages)
        first = list(islice(parts, 2))
        if len(first) == 1:
            self._add(first[0])
            yield
            return
        counts = yield from self._counted_apart(chain(first, parts))
        self._totals.add(as_one_document(counts))

    def add_rows(self, batches: Iterator[pl.Series]) -> Iterator[None]:
        """Count a data set. A small one is read to its end, and then shares the others' buffer."""
        parts = map(_Documents.of_rows, filter(len, batches))
        first = []
        for documents in parts:
            first.append(documents)
            if sum(len(each.text) for each in first) > SMALL_DATA_SET_BYTES:
                self._totals.add((yield from self._counted_apart(chain(first, parts))))
                return
        for documents in first:
            self._add(documents)
        yield

    def table(self) -> pl.DataFrame:
        self._count_buffer(may_leave_running=0)
        return self._totals.table()
