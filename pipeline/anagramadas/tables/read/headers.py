"""Find where a table starts in a file, and which of its rows is the header.

`find_header` goes by the headings that a job wants. `find_numeric_table` is for tables of text and
numbers whose headings may be unknown or missing, and goes by the *shape* of the rows: n for each
number, t for text, and a dot for an empty cell. CREA's rows have the shape `ntnn`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import InputError, input_error
from anagramadas.base.messages import _, at_line, ngettext, on_the_page
from anagramadas.base.notices import warn
from anagramadas.tables.headings import (
    FORM_HEADINGS,
    Headings,
    heading_key,
    is_form_heading,
    known_headings,
    match_headings,
)
from anagramadas.tables.read.delimited import SPACES, WHOLE_LINE
from anagramadas.tables.read.documents import Document, Row
from anagramadas.tables.read.grids import NOT_AN_OBJECT, TOO_MANY_CELLS, UNCLOSED_QUOTE
from anagramadas.tables.read.numbers import NUMBER

TABLE_DELIMITERS = "\t;,|"
ROWS_SEARCHED = 40
MAX_TITLE_ROWS = 4
MAX_ROWS_ABOVE_DATA = 4


@dataclass(frozen=True)
class Header:
    """Where a table starts, and where the wanted columns are in it."""

    view: str
    line: int
    names: list[str]
    places: dict[str, int]

    def fault(self) -> pl.Expr:
        """Turn the `fault` of each of the table's rows into a message."""
        causes = {
            UNCLOSED_QUOTE: _('A quote (") is never closed; close it or remove it.'),
            NOT_AN_OBJECT: _("It is not a JSON object; put one object on each line."),
            TOO_MANY_CELLS: _(
                "It has more cells than the header's {width}; "
                "put quotes round a cell that holds {delimiter!r}.",
                width=len(self.names),
                delimiter=self.view,
            ),
        }
        return pl.col("fault").replace(causes)


def _continues_a_table(rows: list[Row], index: int) -> bool:
    """Tell whether a row is right under an equally wide one that starts with a word."""
    if index == 0 or rows[index - 1][0] != rows[index][0] - 1:
        return False
    above, own = ([cell for cell in cells if cell] for _, cells in rows[index - 1 : index + 1])
    return len(above) == len(own) > 1 and above[0].isalpha()


def _could_be_header(document: Document, header: Header, rows: list[Row], index: int) -> bool:
    """Tell a heading from an item that happens to be the word `palabra`."""
    is_first = index == 0
    if len(header.places) > 1 or (document.kind == "typed" and is_first):
        return True
    if document.kind == "array" or _continues_a_table(rows, index):
        return False
    has_other_headings = sum(map(bool, header.names)) > 1
    if document.is_text and header.view != WHOLE_LINE:
        next_rows = rows[index + 1 : index + 4]
        is_table = len(header.names) > 1 and all(len(cells) > 1 for _, cells in next_rows)
        return is_table and (is_first or has_other_headings)
    if document.kind == "list":
        return is_first and header.names[0] in ("word", *header.places)
    if has_other_headings:
        return True
    under_titles = all(re.search("[ =]", cells[0]) for _, cells in rows[:index])
    after_a_gap = not is_first and rows[index - 1][0] < header.line - 1
    return index <= MAX_TITLE_ROWS and (under_titles or after_a_gap)


def _possible_headers(document: Document, view: str, headings: Headings) -> Iterator[Header]:
    rows = document.rows(view)[:ROWS_SEARCHED]
    for index, (line, cells) in enumerate(rows):
        places = match_headings(cells[: limits.TABLE_COLUMNS], headings)
        header = Header(view, line, cells, places)
        if places and _could_be_header(document, header, rows, index):
            yield header


def _views_to_search(document: Document, sheet: str | None) -> list[str]:
    if sheet is None:
        return [view for view in document.heads if not (document.is_text and view == SPACES)]
    if document.kind != "workbook":
        raise input_error(
            "{file} has no sheet {sheet!r}, since it is not a workbook. Leave out {--sheet}.",
            file=document.name,
            sheet=sheet,
        )
    if sheet not in document.heads:
        sheets = ", ".join(document.heads)
        raise input_error(
            "{file} has no sheet {sheet!r}. Its sheets: {sheets}. Check {--sheet}.",
            file=document.name,
            sheet=sheet,
            sheets=sheets,
        )
    return [sheet]


def warn_of_other_sheets(document: Document, read: str, as_good: list[str]) -> None:
    if others := ", ".join(repr(sheet) for sheet in dict.fromkeys(as_good) if sheet != read):
        warn(
            "{file}: only sheet {sheet!r} is read, not {others}.",
            file=document.name,
            sheet=read,
            others=others,
        )


def find_header(document: Document, headings: Headings, sheet: str | None = None) -> Header | None:
    """Find the row, in any view, that names the most of the wanted columns."""
    found = [
        header
        for view in _views_to_search(document, sheet)
        for header in _possible_headers(document, view, headings)
    ]
    if not found:
        return None
    if document.is_text:  # In a tie, the earliest line, and then the delimiter with most cells.
        return max(found, key=lambda header: (len(header.places), -header.line, len(header.names)))
    best = max(found, key=lambda header: len(header.places))
    as_good = [header.view for header in found if len(header.places) == len(best.places)]
    warn_of_other_sheets(document, best.view, as_good)
    return best


def header_named(document: Document, column: str, heading: str) -> Header | None:
    """Find the heading that the user gave for a column. Then even a plain list may have one."""
    as_table = replace(document, kind="delimited") if document.is_text else document
    return find_header(as_table, {column: [heading_key(heading)]})


def first_view_with_columns(document: Document, delimiters: Iterable[str]) -> str:
    """Return the first sheet that is filled, or the first delimiter that splits most lines."""
    if not document.is_text:
        return document.first_filled_view()
    return next((view for view in delimiters if document.usual_width(view) > 1), WHOLE_LINE)


def _is_csv(document: Document) -> bool:
    """Tell CSV from phrases with commas, which have a space after them."""
    lines = [line.rstrip(",") for line in document.first_lines()]
    return len(lines) > 1 and all(re.search(r",\S", line) for line in lines)


def _headless_view(document: Document, columns: int, in_items: str = "") -> str:
    if columns > 1:
        delimiters = "\t;, "
    elif document.kind == "delimited" or (document.is_text and _is_csv(document)):
        delimiters = "\t;,"
    else:
        delimiters = "\t;"
    return first_view_with_columns(document, [mark for mark in delimiters if mark not in in_items])


def heading_row(rows: list[Row]) -> Row | None:
    """Return the first row, if it alone has short names with capitals, or has no numbers."""
    if len(rows) < 2:
        return None
    top = [cell for cell in rows[0][1] if cell]
    below = [cell for _, cells in rows[1:] for cell in cells if cell]
    stands_out = all(cell[0].isupper() and len(cell.split()) <= 2 for cell in top)
    stands_out &= 2 * sum(cell[0].isupper() for cell in below) < len(below)
    is_above_numbers = all("n" in shape_of(cells) for _, cells in rows[1:])
    is_a_header = "n" not in shape_of(top) and (stands_out or is_above_numbers)
    return rows[0] if is_a_header else None


def header_of_names(document: Document) -> Header:
    """Return the header of a typed file, whose first row can only be its columns' names."""
    line, names = next(iter(document.rows("")), (0, [""]))
    return Header("", line, names, places={})


def _view_with_sparse_columns(document: Document) -> str:
    """Return the view with columns, even if most of their cells are empty."""
    view = first_view_with_columns(document, TABLE_DELIMITERS)
    if view != WHOLE_LINE or not document.is_text:
        return view
    for delimiter in TABLE_DELIMITERS:
        rows = document.rows(delimiter)
        if 2 * sum(len(cells) > 1 for _, cells in rows) > len(rows):
            return delimiter
    return WHOLE_LINE


def header_by_number(document: Document, column: str, number: int) -> Header:
    """Take the wanted column as the one of this number, whether or not the table has a header."""
    view = _view_with_sparse_columns(document)
    rows = document.rows(view)
    width = max((len(cells) for _, cells in rows), default=0)
    if not 1 <= number <= width:
        raise input_error(
            "{file} has no column {number}. Check {--column}.", file=document.name, number=number
        )
    is_headed = document.kind == "typed" or known_headings(rows[0][1]) > 1
    top = rows[0] if is_headed else heading_row(rows)
    if top and not is_headed:
        warn("{file}, line {line}: this is taken for the header.", file=document.name, line=top[0])
    line, names = top or (0, [""] * width)
    return Header(view, line, names, places={column: number - 1})


def implied_header(document: Document, headings: Headings, in_items: str = "") -> Header:
    """Take a file with no header as a list, or as the wanted columns in order."""
    view = _headless_view(document, len(headings), in_items)
    if document.kind != "typed" and document.usual_width(view) in (0, len(headings)):
        margin = document.left_margin(view)
        places = {column: place for place, column in enumerate(headings, margin)}
        return Header(view, line=0, names=[""] * (margin + len(headings)), places=places)
    line, cells = next(iter(document.rows(view)), (1, []))
    cause = _(
        "{place}: no column is headed {headings}; the row is {row!r}.",
        place=at_line(document.name, max(line, 1)),
        headings=_(" and ").join(headings),
        row=", ".join(cells),
    )
    fix = ngettext("Add or rename the heading.", "Add or rename the headings.", len(headings))
    if len(headings) == 1 and not on_the_page():
        fix = _("Add or rename the heading, or choose a column with {--column}.")
    raise InputError(f"{cause} {fix}")


def _cell_shape(cell: str) -> str:
    if not cell:
        return "."
    return "n" if re.match(NUMBER, cell[:40]) else "t"


def shape_of(cells: list[str]) -> str:
    return "".join(map(_cell_shape, cells[:50])).rstrip(".")


def _is_one_word(cells: list[str]) -> bool:
    return shape_of(cells).replace(".", "") == "t" and " " not in "".join(cells)


def _is_data(cells: list[str], shape: str, view: str) -> bool:
    """Tell a junk or incomplete row of a table of this shape from a title or a header."""
    own_shape = shape_of(cells)
    if _is_one_word(cells):
        return not known_headings(cells) and not "".join(cells).startswith(("#", "sep="))
    if view == SPACES and len(own_shape) != len(shape):
        return False
    last_figure = shape.rindex("n")
    return own_shape[last_figure : last_figure + 1] == "n"


def _usual_shape(shapes: list[str]) -> str | None:
    """Return the commonest shape with text and a number, if about half the rows have both."""
    fitting = [shape for shape in shapes if "n" in shape and "t" in shape]
    if not fitting or len(fitting) < (len(shapes) - MAX_ROWS_ABOVE_DATA) / 2:
        return None
    return mode(reversed(fitting))  # In a tie the later wins, as titles come first.


def _blocks(rows: list[Row]) -> tuple[int, int] | None:
    """Return the width and number of tables that stand side by side under the same headings."""
    for _line, cells in rows[: MAX_ROWS_ABOVE_DATA + 1]:
        # pandas numbers a repeated heading: Word.1
        keys = [heading_key(re.sub(r"\.\d+$", "", cell)) for cell in cells[:200]]
        forms = [key for key in keys if key in FORM_HEADINGS]
        places = [place for place, key in enumerate(keys) if key in forms[:1]]
        if len(places) < 2:
            continue
        width = places[1] - places[0]
        known = [key for key in keys[:width] if known_headings([key])]
        if len(known) > 1 and all(keys.count(key) == len(places) for key in known):
            return width, len(places)
    return None


@dataclass(frozen=True, kw_only=True)
class NumericTable:
    """Rows of which most have one shape, with text and a number. The data is from `start` on."""

    view: str
    rows: list[Row]
    shape: str
    start: int
    blocks: tuple[int, int] | None
    """The width and the number of tables that stand side by side, if several do."""

    @cached_property
    def fitting(self) -> list[list[str]]:
        return [cells for _, cells in self.rows if shape_of(cells) == self.shape]

    @property
    def merit(self) -> float:
        # Almost any line splits on spaces, so that counts for less.
        return len(self.fitting) / 2 if self.view == SPACES else len(self.fitting)

    @cached_property
    def header(self) -> Row | None:
        """Return the row above the data, if it is as wide, or nearly and has known headings."""
        if self.start == 0:
            return None
        line, cells = self.rows[self.start - 1]
        missing = len(self.shape) - len(shape_of(cells))
        return (
            (line, cells) if missing == 0 or (missing < 2 and known_headings(cells) > 1) else None
        )

    @property
    def headings(self) -> list[str]:
        if self.header is None:
            return [""] * len(self.shape)
        cells = self.header[1][: len(shape_of(self.header[1]))]
        # R leaves out the first heading, and CREA the form's.
        if len(cells) < len(self.shape):
            cells.insert(0 if any(map(is_form_heading, cells)) else self.shape.index("t"), "")
        return cells

    def is_plausible(self) -> bool:
        """Tell a table from a list in which some words happen to have a number: `perro 2`."""
        data = self.rows[self.start :]
        if 2 * len(self.fitting) < len(data):
            return False
        if known_headings(self.headings):
            return True
        if self.start > 2 * len(self.fitting) + 1:
            return False
        numbers = [place for place, kind in enumerate(self.shape) if kind == "n"]
        are_small = all(len(cells[place]) == 1 for cells in self.fitting for place in numbers)
        has_bare_words = any(_is_one_word(cells) for _, cells in self.rows)
        is_word_first = self.shape.startswith("t")
        return not (self.view == SPACES and is_word_first and are_small and has_bare_words)


def _start(rows: list[Row], shapes: list[str], shape: str, view: str) -> int:
    """Return the first row of data. Only titles and headings lie above, so no word vanishes."""
    for index in reversed(range(shapes.index(shape))):
        if "n" not in shapes[index] and known_headings(rows[index][1]) > 1:
            return index + 1  # Under a header, every row is data, whatever it looks like.
    return next(index for index, (_, cells) in enumerate(rows) if _is_data(cells, shape, view))


def _as_table(view: str, rows: list[Row]) -> NumericTable | None:
    if blocks := _blocks(rows):
        rows = [(line, cells[: blocks[0]]) for line, cells in rows]
    shapes = [shape_of(cells) for _, cells in rows]
    shape = _usual_shape(shapes)
    if shape is None or (view == SPACES and shape.count("t") > 1):
        return None
    start = _start(rows, shapes, shape, view)
    table = NumericTable(view=view, rows=rows, shape=shape, start=start, blocks=blocks)
    return table if table.is_plausible() else None


def find_numeric_table(document: Document) -> NumericTable | None:
    """Find the view in which most of the first rows have text and numbers, in the same places."""
    tried = [_as_table(view, document.rows(view)) for view in document.heads]
    tables = [table for table in tried if table is not None]
    if not tables:
        return None
    best = max(tables, key=lambda table: table.merit)
    if not document.is_text:
        warn_of_other_sheets(document, best.view, [table.view for table in tables])
    return best
