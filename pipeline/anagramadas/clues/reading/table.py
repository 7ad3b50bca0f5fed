"""Read clues from a frame, a file's table, or a file of pasted posts."""

from dataclasses import replace

import polars as pl

from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import PathOrText
from anagramadas.base.messages import _, as_clause, at_line
from anagramadas.clues.reading.columns import HEADINGS, POST_COLUMNS, ClueTable, recognise
from anagramadas.clues.reading.posts import PostedClue, parse_posts
from anagramadas.tables.read.documents import Document, open_document
from anagramadas.tables.read.headers import Header, find_header
from anagramadas.tables.read.reader import body, cell

Clues = pl.DataFrame | PathOrText
"""A frame of clues, or a file of them."""


def _from_frame(frame: pl.DataFrame, lines: list[int] | range) -> ClueTable:
    origins = pl.DataFrame({"line": lines}, schema={"line": pl.Int64})
    origins = origins.with_columns(fault=pl.lit(None, pl.String))
    return recognise(frame.get_columns(), origins, _("The table"))


def from_our_columns(columns: dict[str, list[str]], lines: list[int] | None = None) -> ClueTable:
    """Make a table whose headings are the roles themselves."""
    frame = pl.DataFrame(columns)
    table = _from_frame(frame, lines or range(1, frame.height + 1))
    return replace(table, our_headings=frozenset(table.cells.columns))


def _from_posts(clues: list[PostedClue]) -> ClueTable:
    columns = {role: [str(getattr(clue, role)) for clue in clues] for role in POST_COLUMNS}
    return from_our_columns(columns, [clue.line for clue in clues])


def _last_filled_column(grid: pl.DataFrame) -> int:
    is_filled = pl.element().str.strip_chars() != ""
    filled_numbers = pl.col("cells").list.eval(pl.int_range(1, pl.len() + 1) * is_filled)
    return grid.select(filled_numbers.list.max().max()).item() or 0


def _from_table(document: Document, header: Header) -> ClueTable:
    """Take every column that has a heading or a value, so that none of the user's is lost."""
    grid = pl.concat(body(document, header))
    width = max(_last_filled_column(grid), len(header.names))
    cells = [cell(place, guarded=document.is_text).alias(str(place)) for place in range(width)]
    names = pl.DataFrame({"cells": [header.names]}).select(cells).row(0)
    columns = {
        at: column.alias(names[at])
        for at, column in enumerate(grid.select(cells))
        if names[at] or (column != "").any()
    }
    typed_cells = document.typed_cells(header.view)
    typed = [typed_cells.get(at, {}) for at in columns]
    place = at_line(document.name, max(header.line, 1))
    table = recognise([*columns.values()], grid.select("line", "fault"), place, typed)
    return replace(table, reader_fault=header.fault)


def _no_clues(name: str, lines: dict[int, str]) -> InputError:
    filled = ((line, text) for line, text in lines.items() if text.strip())
    line, text = next(filled, (1, ""))
    start = _("It starts {text!r}.", text=text) if text else _("The file is empty.")
    return input_error(
        "{file}, line {line}: there are no definition and hint columns, and no post with "
        "clues numbered 1) and hints as (anagrama: LETRAS): {cause}. "
        "Add a header such as date,number,definition,hint or fecha,número,definición,pista.",
        file=name,
        line=line,
        cause=as_clause(start),
    )


def _heads_clues(header: Header) -> bool:
    return len(header.places) > 1 or "definition" in header.places or "hint" in header.places


def _from_file(path: PathOrText, sheet: str | None, encoding: str | None) -> ClueTable:
    with open_document(path, encoding=encoding) as document:
        header = find_header(document, HEADINGS, sheet)
        if header and _heads_clues(header):
            return _from_table(document, header)
        lines = dict(document.lines(sheet))
    text = "\n".join(lines.get(line, "") for line in range(1, max(lines, default=0) + 1))
    if posted := parse_posts(text):
        return _from_posts(posted)
    raise _no_clues(document.name, lines)


def read_clues(clues: Clues, sheet: str | None = None, encoding: str | None = None) -> ClueTable:
    """Read clues. A frame's rows are numbered from 1."""
    if isinstance(clues, pl.DataFrame):
        return _from_frame(clues, range(1, clues.height + 1))
    return _from_file(clues, sheet, encoding)
