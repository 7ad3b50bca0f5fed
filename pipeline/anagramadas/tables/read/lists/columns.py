"""Find a file's words: in one column of a table, or all over a plain list. A guess is an error."""

import re
from dataclasses import dataclass, replace
from statistics import mode

from anagramadas.base.errors import InputError
from anagramadas.base.messages import _, any_of, named, on_the_page, quoted
from anagramadas.base.notices import warn
from anagramadas.tables.headings import WORD_HEADINGS, Headings, heading_key, place_named
from anagramadas.tables.read import headers
from anagramadas.tables.read.delimited import WHOLE_LINE
from anagramadas.tables.read.documents import Document, Row
from anagramadas.tables.read.headers import TABLE_DELIMITERS, Header, NumericTable
from anagramadas.tables.read.lists.entries import COMMENT, PlainList

EVERY_CELL = "all"
"""The column's name that asks for the words of every column."""
MIN_WORDS_IN_A_NOTE = 3
LETTERED_BULLET = r"[a-zA-Z]\)"


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    values: list[str]
    """The values in the first rows"""

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else _("column {number}", number=self.place + 1)

    @property
    def texts(self) -> list[str]:
        """Return the values that are neither numbers nor bullets."""
        lettered = [value for value in self.values if any(map(str.isalpha, value[:200]))]
        return [value for value in lettered if not re.fullmatch(LETTERED_BULLET, value)]

    @property
    def holds_words(self) -> bool:
        """Tell words from numbers, and from definitions or notes."""
        notes = [text for text in self.texts if len(text[:200].split()) >= MIN_WORDS_IN_A_NOTE]
        return len(self.texts) > 2 * len(notes)


def column_named(wanted: str | None, columns: list[Column]) -> Column | None:
    by_place = {column.place: column for column in columns}
    place = place_named(wanted, {column.place: column.heading for column in columns})
    return None if place is None else by_place[place]


@dataclass(frozen=True, kw_only=True)
class Choice:
    """The column of words that the user named, by heading or by number."""

    column: str | None = None
    option: str = "column"
    """The option that names it"""
    is_one_of_several: bool = False

    def among(self, wanted: str | None, columns: list[Column]) -> Column | None:
        """Find a named column. Among several files, a number is for those with no headings."""
        column = column_named(wanted, columns)
        if column and column.heading and self.is_one_of_several and wanted == str(column.place + 1):
            return None
        return column


def _which_column(rivals: list[Column], choice: Choice, name: str) -> InputError:
    def described(column: Column) -> str:
        return str(column) if column.heading else f"{column} ({quoted(column.texts[0])}…)"

    cause = _(
        "{file}: no column is headed word, and the words could be in {columns}.",
        file=name,
        columns=any_of(map(described, rivals)),
    )
    if on_the_page():
        fix = _("Paste only that column, or put a space after each comma.")
    else:
        fix = _(
            "Say which with {option}, by its heading or number; or {every} reads them all.",
            option=named(choice.option),
            every=named(choice.option, EVERY_CELL),
        )
    return InputError(f"{cause} {fix}")


def word_column(columns: list[Column], headings: Headings, choice: Choice, name: str) -> Column:
    """Return the column that is named, or headed as words, or alone in holding any. Else ask."""
    usual = (column_named(alias, columns) for aliases in headings.values() for alias in aliases)
    if column := choice.among(choice.column, columns) or next(filter(None, usual), None):
        return column
    with_text = [column for column in columns if column.texts]
    rivals = [column for column in with_text if column.holds_words] or with_text or columns[:1]
    if len(rivals) > 1:
        raise _which_column(rivals, choice, name)
    return rivals[0]


def _columns(document: Document, header: Header) -> list[Column]:
    rows = [cells for line, cells in document.rows(header.view) if line > header.line]
    return [
        Column(place, heading, [cells[place] for cells in rows if place < len(cells)])
        for place, heading in enumerate(header.names)
    ]


def _is_spaced(document: Document, view: str) -> bool:
    """Tell whether a space follows the delimiter, as when a person lists words."""
    if not document.is_text or view not in (",", ";"):
        return False
    lines = [line for line in document.first_lines() if view in line]
    return 2 * sum(f"{view} " in line for line in lines) > len(lines)


def _known_header(document: Document, headings: Headings, choice: Choice) -> Header | None:
    if choice.column and not choice.column.isdecimal():
        header = headers.header_named(document, next(iter(headings)), choice.column)
        if header:
            return header
    header = headers.find_header(document, headings)
    if header is None or not _is_spaced(document, header.view):
        return header
    # The list `color, forma, tamaño` has no header.
    heads_the_first_column = 0 in header.places.values() and len(document.first_lines()) > 1
    has_numbers = any("n" in headers.shape_of(cells) for _, cells in document.rows(header.view))
    return header if heads_the_first_column or has_numbers else None


def is_a_numbered_list(table: NumericTable) -> bool:
    return table.shape.lstrip(".") == "nt" and table.header is None


def _table_of_texts(document: Document, view: str, choice: Choice) -> Header | None:
    """Take a view as a table if its rows line up in several columns, and are no typed list."""
    rows: list[Row] = [row for row in document.rows(view) if not re.match(COMMENT, row[1][0])]
    split = [(line, cells) for line, cells in rows if len(cells) > 1]
    if len(split) < 2:
        return None
    width = mode(len(cells) for _, cells in split)
    top = headers.heading_row(split)
    line, names = top or (0, [""] * width)
    header = Header(view, line, names, places={})
    with_text = [column for column in _columns(document, header) if column.texts]
    lines_up = 3 * sum(len(cells) == width for _, cells in split) >= 2 * len(rows)
    if len(with_text) < 2 or not (lines_up or top):
        return None
    is_chosen = choice.among(choice.column, with_text) and not choice.is_one_of_several
    has_one_of_words = sum(column.holds_words for column in with_text) == 1
    is_typed = _is_spaced(document, view) and not (top or is_chosen or has_one_of_words)
    return None if is_typed else header


def _unknown_header(document: Document, choice: Choice) -> Header | None:
    """Find a table whose headings we don't know, or that has none."""
    if document.kind == "typed":
        return headers.header_of_names(document)
    table = headers.find_numeric_table(document)
    if table and not is_a_numbered_list(table):
        return Header(table.view, table.rows[table.start][0] - 1, table.headings, places={})
    views = TABLE_DELIMITERS if document.is_text else [document.first_filled_view()]
    header = next(filter(None, (_table_of_texts(document, view, choice) for view in views)), None)
    if document.kind == "array":  # JSON has cut its items already.
        return header or Header(
            "", line=0, names=[""] * max(1, document.usual_width("")), places={}
        )
    return header


def _plain_list(document: Document, is_table: bool = False) -> PlainList:
    view = WHOLE_LINE if document.is_text else document.first_filled_view()
    if not document.is_text:
        filled = [sheet for sheet in document.heads if document.rows(sheet)]
        headers.warn_of_other_sheets(document, view, filled)
    in_cells = document.rows(headers.first_view_with_columns(document, TABLE_DELIMITERS))
    has_a_title = is_table and headers.heading_row(in_cells) is not None
    return PlainList.of(document, view, has_a_title=has_a_title and document.kind != "typed")


def _is_only_a_title(document: Document, header: Header) -> bool:
    """Tell a list under `palabras` from a table's column, whose cells are never cut."""
    keys = [heading_key(name) for name in header.names if name]
    return document.kind != "typed" and len(keys) == 1 and keys[0] in WORD_HEADINGS


def find_words(document: Document, headings: Headings, choice: Choice) -> Header | PlainList:
    """Return the header of a table, with the place of its words; or else the plain list."""
    if choice.column == EVERY_CELL:
        return _plain_list(document, is_table=True)
    header = _known_header(document, headings, choice) or _unknown_header(document, choice)
    if header is None:
        return _plain_list(document)
    columns = _columns(document, header)
    chosen = choice.among(choice.column, columns)
    column = chosen or word_column(columns, headings, choice, document.name)
    others = [each for each in columns if each is not column and each.texts]
    if not chosen and not others and _is_only_a_title(document, header):
        view = WHOLE_LINE if document.is_text else header.view
        return PlainList.of(document, view, header.line)
    is_headed_as_words = bool(header.places)
    if not chosen and any(each.holds_words or not is_headed_as_words for each in others):
        warn("{file}: only {column} is read.", file=document.name, column=column)
    return replace(header, places={next(iter(headings)): column.place})
