"""A data set's column of text, as frames of `line, fault, text`.

The reader of tables makes text of every cell. For JSON Lines and Parquet, which are the large
ones, only the wanted column is read.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, NamedTuple

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.messages import N_, row_message
from anagramadas.base.threads import overlapped
from anagramadas.tables.formulas import FORMULA_ERROR
from anagramadas.tables.headings import TEXT_HEADINGS, match_headings, place_named
from anagramadas.tables.read import json, parquet
from anagramadas.tables.read.documents import HEAD_ROWS, document_in
from anagramadas.tables.read.encoding import BYTE_ORDER_MARK, Decoding, line_too_long
from anagramadas.tables.read.formats import binary_format, magic_of
from anagramadas.tables.read.grids import text_column
from anagramadas.tables.read.headers import Header
from anagramadas.tables.read.reader import cell, read_columns

PARAGRAPHS = r'^\["'
"""How polars writes a list of strings that it is asked to read as one."""
OBJECT = r"""^\[?\{["'][^"']*["']:"""
"""The start of a nested object, or of a list of them, written as JSON or as Python prints it."""
NESTED = N_("It holds an object, not text; put the text in a column of its own.")

Frames = Iterator[pl.DataFrame]


def _heading_of_text(names: list[str], column: str | None) -> str | None:
    usual = match_headings(names, TEXT_HEADINGS).get("text")
    place = place_named(column, dict(enumerate(names))) if column else usual
    return None if place is None else names[place]


def _numbered(texts: pl.Series, first_line: int) -> pl.DataFrame:
    rows = text_column(texts).fill_null("").to_frame("text")
    return rows.select(line=pl.int_range(pl.len()) + first_line, text="text")


class _Lines(NamedTuple):
    first: int
    total: int
    utf8: bytes


def _whole_lines(chunks: Iterable[bytes], name: str) -> Iterator[_Lines]:
    line = 1
    unfinished = b""
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1
        if end:
            lines = _Lines(line, chunk.count(b"\n"), unfinished + chunk[:end])
            yield lines
            line += lines.total
            unfinished = b""
        unfinished += chunk[end:]
        if len(unfinished) > limits.LINE_BYTES:
            raise line_too_long(name, line)
    if unfinished:
        yield _Lines(line, 1, unfinished)


def _parsed_at_once(lines: _Lines, key: str) -> pl.Series | None:
    """Return each object's text, or None if some line must be looked at alone."""
    try:
        # The first line is ours, as in `grids.scan_lines`.
        texts = pl.read_ndjson(b"\n" + lines.utf8, schema={key: pl.String}).to_series()
    except pl.exceptions.PolarsError:
        return None
    # Past an empty line the rows' numbers are wrong, which matters only for a bad row.
    odd = PARAGRAPHS if len(texts) == lines.total else f"{PARAGRAPHS}|{FORMULA_ERROR}"
    return None if texts.str.contains(odd).any() else texts


def _json_rows(lines: _Lines, key: str) -> pl.DataFrame:
    if (texts := _parsed_at_once(lines, key)) is not None:
        return _numbered(texts, lines.first)
    block = (lines.first, lines.utf8.decode().replace(BYTE_ORDER_MARK, ""))
    header = Header("", line=0, names=[key], places={})
    return json.line_grid(block, [key]).select("line", header.fault(), text=cell(0))


def _of_json_lines(
    file: IO[bytes], decoding: Decoding, name: str, column: str | None
) -> Frames | None:
    later_chunks = decoding.utf8(file)
    first_chunks = [next(later_chunks, b"")]
    if b"\n{" not in first_chunks[0]:  # The first row may be a whole book.
        first_chunks += islice(later_chunks, 1)
    opening = b"".join(first_chunks).decode(errors="ignore").removeprefix(BYTE_ORDER_MARK)
    if not json.is_json_lines(opening, name) or "\r{" in opening:  # An old Mac's line ends
        return None
    key = _heading_of_text(json.keys_in(opening.split("\n", HEAD_ROWS)[:HEAD_ROWS]), column)
    if key is None:
        return None
    blocks = _whole_lines(chain(first_chunks, later_chunks), name)
    return overlapped(partial(_json_rows, key=key), blocks)


def _parquet_texts(column: pl.Series, name: str) -> pl.Series:
    if column.dtype == pl.List(pl.String):  # Its paragraphs
        return column.list.join("\n")
    if column.dtype.is_nested():
        raise input_error(
            "{file}: the column {heading!r} holds {dtype}, not text. "
            "Put the text in a column of its own.",
            file=name,
            heading=column.name,
            dtype=column.dtype,
        )
    return column


def _of_parquet(file: IO[bytes], name: str, column: str | None) -> Frames | None:
    heading = _heading_of_text(parquet.column_names(file, name), column)
    if heading is None:
        return None
    batches = parquet.numbered_batches(file, name, [heading])
    return (_numbered(_parquet_texts(rows.to_series(), name), line) for line, rows in batches)


def _refusing_objects(rows: pl.DataFrame) -> pl.DataFrame:
    """Mark as bad each row that holds an object, whose keys would be counted as words."""
    is_nested = rows["text"].str.contains(OBJECT)
    if not is_nested.any():
        return rows
    nested = pl.when(is_nested).then(row_message(NESTED))
    return rows.with_columns(fault=pl.coalesce(pl.col("^fault$"), nested))


def text_frames(file: IO[bytes], name: str, column: str | None, encoding: str | None) -> Frames:
    file.seek(0)
    kind = binary_format(magic_of(file))
    frames = None
    if kind == "parquet":
        frames = _of_parquet(file, name, column)
    elif kind is None:
        frames = _of_json_lines(file, Decoding(name, encoding, lambda *_: None), name, column)
    if frames is None:
        file.seek(0)
        frames = read_columns(document_in(file, name, encoding), TEXT_HEADINGS, column)
    return map(_refusing_objects, frames)
