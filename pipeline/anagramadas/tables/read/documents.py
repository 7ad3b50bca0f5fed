"""Open any user's file as grids of text cells."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import IO, Literal

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import PathOrText, Text, endings
from anagramadas.tables.read import archives, delimited, formats, json, parquet
from anagramadas.tables.read.encoding import Block, Decoding, text_blocks
from anagramadas.tables.read.grids import GRID, TypedCells
from anagramadas.tables.read.workbooks import Workbook

HEAD_ROWS = 200
HEAD_CHARACTERS = 200_000


Kind = Literal["list", "delimited", "workbook", "typed", "array"]
"""A typed file always names its columns, and a JSON array of plain values never does."""
Row = tuple[int, list[str]]
"""A line's number and its cells."""


@dataclass(frozen=True)
class Document:
    """An open file, and its *views*: the ways to split it into cells, by delimiter or by sheet.

    `heads` has the first rows of every view. `grids` streams one view in full, once.
    `typed_cells` gives, by column, the cells of a workbook's sheet that were not text.
    `floats` gives the values in a view's first rows that are stored as numbers, not as text.
    """

    name: str
    kind: Kind
    heads: dict[str, pl.DataFrame]
    grids: Callable[[str], Iterator[pl.DataFrame]]
    typed_cells: Callable[[str], dict[int, TypedCells]] = lambda _: {}
    floats: Callable[[str], list[float]] = lambda _: []

    @property
    def is_text(self) -> bool:
        return self.kind in ("list", "delimited")

    def is_one_column(self, view: str) -> bool:
        return self.is_text and view == delimited.WHOLE_LINE

    def rows(self, view: str) -> list[Row]:
        """Return a view's first rows that aren't empty."""
        rows = self.heads[view].iter_rows()
        stripped = [(line, [cell.strip() for cell in cells]) for line, cells, *_ in rows]
        return [(line, cells) for line, cells in stripped if any(cells)]

    def first_lines(self) -> list[str]:
        """Return the first lines of a text that aren't empty."""
        return [cells[0] for _, cells in self.rows(delimited.WHOLE_LINE)]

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

    def open(self, file: IO[bytes]) -> Document:
        magic = file.read(formats.MAGIC_BYTES)
        kind = formats.binary_format(magic)
        if kind is None:
            return self._text(file, head=magic)
        if kind in ("PDF", "RTF"):
            raise input_error(
                "{file} is in {kind} format. Save it as plain text, or a table as xlsx or CSV.",
                file=self.name,
                kind=kind,
            )
        if kind in ("bzip2", "xz", "zstd"):
            raise input_error(
                "{file} is packed with {kind}. Unpack it, or pack it with gzip.",
                file=self.name,
                kind=kind,
            )

        if not file.seekable():
            file = io.BytesIO(magic + file.read(limits.UNPACKED_BYTES))
        file.seek(0)
        if kind == "parquet":
            return self._typed(parquet.parquet_grids(file, self.name), parquet.floats_in)
        if kind == "gzip":
            return self._text(archives.open_gzip(file, self.name))
        if kind == "xls":
            return self._workbook(Workbook(file, self.name, archive=None))

        archive = archives.open_archive(file, self.name)
        if formats.zip_format(archive) == "files":
            return self._text(archives.only_member(archive, self.name))
        if "word/document.xml" in archive.namelist():
            raise input_error("{file} is a Word document. Save it as plain text.", file=self.name)
        return self._workbook(Workbook(file, self.name, archive))

    def _workbook(self, book: Workbook) -> Document:
        heads = {title: book.head(title, HEAD_ROWS) for title in book.sheets}
        floats = partial(book.first_floats, rows=HEAD_ROWS)
        return Document(self.name, "workbook", heads, book.grids, book.typed_cells, floats)

    def _typed(
        self,
        grids: Iterator[pl.DataFrame],
        floats_in: Callable[[pl.DataFrame], list[float]],
        kind: Kind = "typed",
    ) -> Document:
        # The column names may be a grid of their own, so the first rows take two.
        first = list(islice(grids, 2))
        heads = {"": pl.concat(grid.select(*GRID) for grid in first).head(HEAD_ROWS)}
        return Document(
            name=self.name,
            kind=kind,
            heads=heads,
            grids=lambda _: chain(first, grids),
            floats=lambda _: floats_in(first[-1].head(HEAD_ROWS)),
        )

    def _text(self, file: IO[bytes], head: bytes = b"") -> Document:
        later_chunks = Decoding(self.name, self.encoding).text(file, head)
        first_chunk = next(later_chunks, "")
        chunks = chain([first_chunk], later_chunks)

        def floats_in(_grid: pl.DataFrame) -> list[float]:  # JSON's grids have lost their types.
            return json.floats_in(first_chunk[:HEAD_CHARACTERS])

        if json.is_json_lines(first_chunk, self.name):
            return self._typed(json.line_grids(text_blocks(chunks, self.name)), floats_in)
        if json.is_json(first_chunk, self.name):
            grids, has_keys = json.value_grids(chunks, self.name)
            return self._typed(grids, floats_in, "typed" if has_keys else "array")
        return self._delimited(text_blocks(chunks, self.name))

    def _delimited(self, rest: Iterator[Block]) -> Document:
        first = next(rest, (1, "\n"))
        blocks = chain([first], rest)
        opening = first[1][:HEAD_CHARACTERS]
        if formats.is_markup(opening):
            raise input_error(
                "{file} is a web page or XML, not a list or table. "
                "Save the data as CSV or plain text.",
                file=self.name,
            )
        first_lines = "\n".join(opening.split("\n")[:HEAD_ROWS]) + "\n"
        return Document(
            name=self.name,
            kind="delimited" if endings(self.name) & formats.TABLE_ENDINGS else "list",
            heads=delimited.in_every_view(first_lines, self.multiline),
            grids=lambda view: delimited.grids(blocks, view, self.multiline),
        )


def damaged(name: str, error: Exception) -> InputError:
    return input_error(
        "{file} is damaged or cut short ({error}). Get or save the file again.",
        file=name,
        error=error,
    )


@contextmanager
def reporting_damage(name: str, errors: tuple[type[Exception], ...]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        raise damaged(name, error) from None


def document_in(
    file: IO[bytes], name: str, encoding: str | None, multiline: bool = True
) -> Document:
    """Read text, a workbook, Parquet or JSON, or text in a zip or gzip, from an open file.

    Without `multiline`, no cell of delimited text holds a line break.
    """
    with reporting_damage(name, (*archives.ARCHIVE_ERRORS, OSError, ValueError)):
        document = _Opener(name, encoding, multiline).open(file)

    def checked_grids(view: str) -> Iterator[pl.DataFrame]:
        with reporting_damage(name, archives.ARCHIVE_ERRORS):
            yield from document.grids(view)

    return replace(document, grids=checked_grids)


@contextmanager
def open_document(
    path: PathOrText, *, encoding: str | None = None, multiline: bool = True
) -> Iterator[Document]:
    """Open a file as `document_in` reads it. `-` is standard input."""
    if isinstance(path, Text) and isinstance(path.content, str):
        encoding = "utf-8"  # As `open_bytes` gives it
    with archives.open_bytes(path) as file:
        yield document_in(file, archives.display_name(path), encoding, multiline)
