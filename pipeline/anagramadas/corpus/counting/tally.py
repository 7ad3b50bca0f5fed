"""Add up words over documents, in memory that follows the number of distinct words."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.corpus.counting.kernel import KEY_BYTES, count_pieces
from anagramadas.letters.columns import rewrite
from anagramadas.tables.read.encoding import MOJIBAKE_START, repaired
from anagramadas.tables.read.grids import scan_lines

COUNTS = pl.Schema({"form": pl.String, "count": pl.Int64, "documents": pl.Int64})
# What Python's re takes for a letter: the numerals that are no digits (Ⅳ, ²) are among them.
WORD = r"[\p{L}\p{Nl}\p{No}]+"
SOFT_HYPHEN = "\xad"
FORM = pl.col("form")
PADDING = b"\n" * KEY_BYTES  # The kernel reads that far from the start of a word.
BUFFER_BYTES = 2**26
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
    spelled = FORM.str.replace_all(SOFT_HYPHEN, "").str.normalize("NFC").str.to_lowercase()
    split = others.select("piece", spelled.str.extract_all(WORD)).explode("form").drop_nulls()
    return pl.concat([plain, split])


class _Buffer:
    """Documents laid end to end, to be counted at once.

    Each is copied in as it comes, so that its memory can be reused for the next.
    """

    def __init__(self, capacity: int) -> None:
        self._text = np.empty(capacity + len(PADDING), np.uint8).data
        self._ends: list[int] = []
        self._filled = 0

    def has_room_for(self, document: bytes) -> bool:
        return self._filled + len(document) + len(PADDING) <= len(self._text)

    def add(self, document: bytes) -> None:
        end = self._filled + len(document)
        self._text[self._filled : end] = document
        self._text[end : end + len(PADDING)] = PADDING
        self._ends.append(end)
        self._filled = end + 1

    def counted(self) -> pl.DataFrame:
        """Return `form, count, documents`."""
        if not self._ends:
            return pl.DataFrame(schema=COUNTS)
        text = np.frombuffer(self._text, np.uint8, self._ends[-1] + len(PADDING))
        pieces = count_pieces(text, self._ends)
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

    Its methods yield wherever it is safe to stop. If one fails, nothing of its document is counted.
    """

    def __init__(self) -> None:
        self._totals = Totals()
        self._buffer = _Buffer(0)

    def _count_buffer(self) -> None:
        self._totals.add(self._buffer.counted())
        self._buffer = _Buffer(0)

    def _add_whole(self, document: bytes) -> None:
        if not self._buffer.has_room_for(document):
            self._count_buffer()
            self._buffer = _Buffer(max(len(document), BUFFER_BYTES))
        self._buffer.add(document)

    def add_document(self, passages: Iterator[bytes]) -> Iterator[None]:
        first = next(passages)
        second = next(passages, None)
        if second is None:
            self._add_whole(first)
            yield
            return
        own = Tally()
        for passage in chain([first, second], passages):
            own._add_whole(passage)
            yield
        self._totals.add(as_one_document(own.table()))

    def add_rows(self, batches: Iterable[Iterable[bytes]]) -> Iterator[None]:
        own = Tally()
        for rows in batches:
            for row in rows:
                own._add_whole(row)
            yield
        self._totals.add(own.table())

    def table(self) -> pl.DataFrame:
        self._count_buffer()
        return self._totals.table()
