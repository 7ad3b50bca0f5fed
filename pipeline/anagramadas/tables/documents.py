"""Open any user's file as grids of text cells, telling its format by content."""

import gzip
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Literal

import polars as pl

from anagramadas import limits
from anagramadas.errors import InputError
from anagramadas.files import StrPath
from anagramadas.tables import delimited, structured, text

HEAD_ROWS = 200
HEAD_CHARACTERS = 200_000
TABLE_ENDINGS = {".csv", ".tsv"}


@dataclass(frozen=True)
class Document:
    """An open file and the views in which it might be read: by each delimiter, or by each sheet.

    `heads` has the first rows of every view. `grids` streams one view in full, once, as frames of
    `line`, `cells` and `fault`.
    """

    name: str
    kind: Literal["list", "delimited", "workbook", "typed"]
    heads: dict[str, pl.DataFrame]
    grids: Callable[[str], Iterator[pl.DataFrame]]

    @property
    def is_text(self) -> bool:
        return self.kind in ("list", "delimited")

    def rows(self, view: str) -> list[tuple[int, list[str]]]:
        """Return a view's first rows that aren't empty, with their line numbers."""
        rows = self.heads[view].select("line", "cells").iter_rows()
        return [
            (line, [cell.strip() for cell in cells])
            for line, cells in rows
            if "".join(cells).strip()
        ]


def _typed(name: str, grids: Iterator[pl.DataFrame]) -> Document:
    first = [grid for _, grid in zip(range(2), grids, strict=False)]
    return Document(
        name, "typed", {"": pl.concat(first).head(HEAD_ROWS)}, lambda _: chain(first, grids)
    )


def _text(file: IO[bytes] | gzip.GzipFile, name: str, head: bytes, multiline: bool) -> Document:
    rest = text.text_blocks(file, name, head)
    first = next(rest, (1, "\n"))
    blocks = chain([first], rest)
    if structured.is_json_lines(first[1]):
        return _typed(name, structured.json_grids(blocks))
    if first[1].lstrip()[:14].lower().startswith(("<!doctype html", "<html", "<?xml")):
        raise InputError(
            f"{name} is a web page or XML, not a list or table. Save the data as CSV or plain text."
        )
    start = "\n".join(first[1][:HEAD_CHARACTERS].split("\n")[:HEAD_ROWS]) + "\n"
    heads = {
        view: next(delimited.grids([(1, start)], view, multiline)) for view in delimited.DELIMITERS
    }
    is_table = bool(TABLE_ENDINGS & {suffix.lower() for suffix in Path(name).suffixes})
    return Document(
        name,
        "delimited" if is_table else "list",
        heads,
        lambda v: delimited.grids(blocks, v, multiline),
    )


def _identify(file: IO[bytes], name: str, multiline: bool) -> Document:
    magic = file.read(4)
    if not magic.startswith((b"PK\x03\x04", b"PK\x05\x06", b"PAR1", b"\x1f\x8b")):
        return _text(file, name, magic, multiline)
    if not file.seekable():
        file = io.BytesIO(magic + file.read(limits.UNPACKED_BYTES))
    file.seek(0)
    if magic == b"PAR1":
        return _typed(name, structured.parquet_grids(file, name))
    if not magic.startswith(b"PK"):
        return _text(text.open_gzip(file, name), name, b"", multiline)
    archive = text.open_archive(file, name)
    if "xl/workbook.xml" not in archive.namelist():
        return _text(text.only_member(archive, name), name, b"", multiline)
    book = structured.Workbook(file, name)
    return Document(
        name, "workbook", {title: book.head(title, HEAD_ROWS) for title in book.sheets}, book.grids
    )


@contextmanager
def open_document(path: StrPath, multiline: bool = True) -> Iterator[Document]:
    """Open text, xlsx, Parquet or JSON Lines, or text in a zip or gzip file. `-` is standard input."""
    name = text.display_name(str(path))
    with text.open_bytes(str(path)) as file:
        with _unpacking(name, (*text.ARCHIVE_ERRORS, OSError, ValueError)):
            document = _identify(file, name, multiline)
        if not document.heads:
            raise InputError(f"{name} has no sheets. Save it again, or save it as CSV.")

        def grids(view: str) -> Iterator[pl.DataFrame]:
            with _unpacking(name, text.ARCHIVE_ERRORS):
                yield from document.grids(view)

        yield Document(name, document.kind, document.heads, grids)


@contextmanager
def _unpacking(name: str, errors: tuple[type[Exception], ...]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        raise InputError(
            f"{name} is damaged or cut short ({error}). Get or save the file again."
        ) from None


def cell_lines(document: Document) -> Iterator[tuple[int, str]]:
    """Yield each line of a small file with its number, a sheet's cells being joined by tabs."""
    for grid in document.grids(next(iter(document.heads))):
        yield from grid.select("line", pl.col("cells").list.join("\t")).iter_rows()
