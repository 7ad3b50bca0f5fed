"""Open any user's file as grids of text cells, telling its format by content."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import IO, Literal

import polars as pl

from anagramadas import limits
from anagramadas.errors import InputError
from anagramadas.files import StrPath
from anagramadas.tables import delimited, packing, structured
from anagramadas.tables.text import require_encoding, text_blocks
from anagramadas.tables.workbooks import Workbook

HEAD_ROWS = 200
HEAD_CHARACTERS = 200_000
TABLE_ENDINGS = {".csv", ".tsv"}

MAGIC_BYTES = 5
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
GZIP = b"\x1f\x8b"
PARQUET = b"PAR1"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
NOT_TEXT = {b"%PDF-": "a PDF", b"{\\rtf": "rich text"}
MARKUP_STARTS = ("<!doctype html", "<html", "<?xml")
OFFICE_MEMBERS = {"mimetype", "[Content_Types].xml"}

Row = tuple[int, list[str]]
"""A line's number and its cells."""


@dataclass(frozen=True)
class Document:
    """An open file and the views in which it might be read: by each delimiter, or by each sheet.

    `heads` has the first rows of every view. `grids` streams one view in full, once.
    """

    name: str
    kind: Literal["list", "delimited", "workbook", "typed"]
    heads: dict[str, pl.DataFrame]
    grids: Callable[[str], Iterator[pl.DataFrame]]

    @property
    def is_text(self) -> bool:
        return self.kind in ("list", "delimited")

    def is_one_column(self, view: str) -> bool:
        return self.is_text and view == delimited.WHOLE_LINE

    def rows(self, view: str) -> list[Row]:
        """Return a view's first rows that aren't empty."""
        rows = self.heads[view].select("line", "cells").iter_rows()
        stripped = [(line, [cell.strip() for cell in cells]) for line, cells in rows]
        return [(line, cells) for line, cells in stripped if any(cells)]

    def first_filled_view(self) -> str:
        filled = (view for view in self.heads if self.rows(view))
        return next(filled, next(iter(self.heads)))

    def left_margin(self, view: str) -> int:
        """Return how many columns at the left are empty."""
        margins = [[bool(cell) for cell in cells].index(True) for _, cells in self.rows(view)]
        return min(margins, default=0)

    def usual_width(self, view: str) -> int:
        """Return how many filled cells most rows have."""
        widths = sorted(sum(map(bool, cells)) for _, cells in self.rows(view))
        return widths[len(widths) // 3] if widths else 0

    def lines(self, sheet: str | None = None) -> Iterator[tuple[int, str]]:
        """Yield each line of a small file with its number, a sheet's cells joined by tabs."""
        for grid in self.grids(sheet or next(iter(self.heads))):
            yield from grid.select("line", pl.col("cells").list.join("\t")).iter_rows()


@dataclass(frozen=True)
class _Opener:
    name: str
    encoding: str | None
    multiline: bool

    def identify(self, file: IO[bytes]) -> Document:
        magic = file.read(MAGIC_BYTES)
        if magic in NOT_TEXT:
            raise InputError(
                f"{self.name} is {NOT_TEXT[magic]}. Save it as xlsx, CSV or plain text."
            )
        if not magic.startswith((*ZIP, GZIP, PARQUET, OLD_OFFICE)):
            return self._text(file, head=magic)
        if not file.seekable():
            file = io.BytesIO(magic + file.read(limits.UNPACKED_BYTES))
        file.seek(0)
        if magic.startswith(PARQUET):
            return self._typed(structured.parquet_grids(file, self.name))
        if magic.startswith(GZIP):
            return self._text(packing.open_gzip(file, self.name))
        if magic.startswith(OLD_OFFICE):
            return self._workbook(Workbook(file, self.name, archive=None))
        archive = packing.open_archive(file, self.name)
        if OFFICE_MEMBERS.isdisjoint(archive.namelist()):
            return self._text(packing.only_member(archive, self.name))
        return self._workbook(Workbook(file, self.name, archive))

    def _workbook(self, book: Workbook) -> Document:
        heads = {title: book.head(title, HEAD_ROWS) for title in book.sheets}
        return Document(self.name, "workbook", heads, book.grids)

    def _typed(self, grids: Iterator[pl.DataFrame]) -> Document:
        # The column names may be a grid of their own, so the first rows take two.
        first = list(islice(grids, 2))
        heads = {"": pl.concat(first).head(HEAD_ROWS)}
        return Document(self.name, "typed", heads, lambda _: chain(first, grids))

    def _text(self, file: packing.Stream, head: bytes = b"") -> Document:
        rest = text_blocks(file, self.name, self.encoding, head)
        first = next(rest, (1, "\n"))
        blocks = chain([first], rest)
        if structured.is_json_lines(first[1]):
            return self._typed(structured.json_grids(blocks))
        opening = first[1][:HEAD_CHARACTERS]
        if opening.lstrip().lower().startswith(MARKUP_STARTS):
            raise InputError(
                f"{self.name} is a web page or XML, not a list or table. "
                "Save the data as CSV or plain text."
            )
        first_lines = "\n".join(opening.split("\n")[:HEAD_ROWS]) + "\n"
        heads = {
            view: next(delimited.grids([(1, first_lines)], view, self.multiline))
            for view in delimited.DELIMITERS
        }
        endings = {suffix.lower() for suffix in Path(self.name).suffixes}
        return Document(
            name=self.name,
            kind="delimited" if endings & TABLE_ENDINGS else "list",
            heads=heads,
            grids=lambda view: delimited.grids(blocks, view, self.multiline),
        )


@contextmanager
def _reporting_damage(name: str, errors: tuple[type[Exception], ...]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        raise InputError(
            f"{name} is damaged or cut short ({error}). Get or save the file again."
        ) from None


@contextmanager
def open_document(
    path: StrPath, *, encoding: str | None = None, multiline: bool = True
) -> Iterator[Document]:
    """Open text, a workbook, Parquet or JSON Lines, or text in a zip or gzip file.

    `-` is standard input. Without `multiline`, no cell of delimited text holds a line break.
    """
    require_encoding(encoding)
    name = packing.display_name(path)
    with packing.open_bytes(path) as file:
        with _reporting_damage(name, (*packing.ARCHIVE_ERRORS, OSError, ValueError)):
            document = _Opener(name, encoding, multiline).identify(file)

        def checked_grids(view: str) -> Iterator[pl.DataFrame]:
            with _reporting_damage(name, packing.ARCHIVE_ERRORS):
                yield from document.grids(view)

        yield replace(document, grids=checked_grids)
