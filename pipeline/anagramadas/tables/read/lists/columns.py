"""Find a file's words: in one column of a table, or all over a plain list. A guess is an error."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import mode
from typing import Self, TypeVar

from anagramadas.base.errors import InputError
from anagramadas.base.messages import N_, _, any_of, named, on_the_page, quoted
from anagramadas.base.notices import warn
from anagramadas.tables.headings import (
    WORD_HEADINGS,
    Headings,
    heading_key,
    is_form_heading,
    known_headings,
    place_named,
)
from anagramadas.tables.read import headers
from anagramadas.tables.read.delimited import WHOLE_LINE
from anagramadas.tables.read.documents import Document, Row
from anagramadas.tables.read.headers import TABLE_DELIMITERS, Header, NumericTable
from anagramadas.tables.read.lists.entries import COMMENT, PlainList

EVERY_CELL = "all"
"""The column's name that asks for the words of every column."""
MAX_WORDS_IN_A_TERM = 2
LETTERED_BULLET = r"[a-zA-Z]\)|o"
# Beside `word`, each of these may head its translations.
HEADINGS_BY_LANGUAGE = ("word", "words", "palabra", "palabras", "español", "spanish", "castellano")

Found = TypeVar("Found")


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    values: list[str]
    """The values in the first rows"""
    has_fractions: bool = False
    """Whether some value is stored as a fractional number, so that 5.712 can't mean 5712"""

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else _("column {number}", number=self.place + 1)

    @property
    def texts(self) -> list[str]:
        """Return the values that are neither numbers nor bullets."""
        lettered = [value for value in self.values if any(map(str.isalpha, value[:200]))]
        return [value for value in lettered if not re.fullmatch(LETTERED_BULLET, value)]

    @property
    def holds_words(self) -> bool:
        """Tell words from numbers, and from definitions or notes, which are nearly all long."""
        short = [text for text in self.texts if len(text[:200].split()) <= MAX_WORDS_IN_A_TERM]
        return 10 * len(short) > len(self.texts)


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
    is_a_last_resort: bool = False
    """Whether it may be meant for another file, and so settles only what would be a guess"""

    def given_to(self, find: Callable[[Self], Found]) -> Found:
        """Call `find` with this choice; or if it is a last resort, first with none."""
        if self.is_a_last_resort and self.column:
            with suppress(InputError):
                return find(replace(self, column=None))
        return find(self)

    def among(self, wanted: str | None, columns: list[Column]) -> Column | None:
        """Find a named column. Among several files, a number is for those with no headings."""
        column = column_named(wanted, columns)
        if column and column.heading and self.is_one_of_several and wanted == str(column.place + 1):
            return None
        return column


def _which_column(rivals: list[Column], choice: Choice, name: str) -> InputError:
    def described(column: Column) -> str:
        if column.heading and [each.heading for each in rivals].count(column.heading) == 1:
            return str(column)
        by_number = replace(column, heading="")
        return f"{by_number} ({quoted(column.texts[0])}…)" if column.texts else str(by_number)

    message = N_("{file}: no column is headed word, and the words could be in {columns}.")
    if any(is_form_heading(column.heading) for column in rivals):
        message = N_("{file}: the words could be in {columns}.")
    cause = _(message, file=name, columns=any_of(map(described, rivals)))
    if on_the_page():
        fix = _("Paste only that column, or put one word on each line.")
    else:
        fix = _(
            "Say which with {option}, by its heading or number; or {every} reads them all.",
            option=named(choice.option),
            every=named(choice.option, EVERY_CELL),
        )
    return InputError(f"{cause} {fix}")


def _warn_of_unread(read: Column, unread: list[Column], name: str) -> None:
    if unread:
        values = {"file": name, "column": read, "others": any_of(unread)}
        warn("{file}: only {column} is read, and not {others}.", **values)


def warn_of_repeated_heading(names: list[str], place: int, name: str) -> None:
    """Name the other columns that have the heading of the one that is read."""
    key = heading_key(names[place])
    alike = [at for at, heading in enumerate(names) if key and heading_key(heading) == key]
    unread = [Column(at, "", []) for at in alike if at != place]
    _warn_of_unread(Column(place, "", []), unread, name)


def _could_hold_the_words(columns: list[Column], headings: Headings) -> list[Column]:
    """Go by the headings; or else take the first column of text, and any that rivals it."""
    usual = (column_named(alias, columns) for aliases in headings.values() for alias in aliases)
    if headed := next(filter(None, usual), None):
        languages = [each for each in columns if heading_key(each.heading) in HEADINGS_BY_LANGUAGE]
        return languages if headed in languages else [headed]
    first, *others = [column for column in columns if column.texts] or columns[:1]
    return [first, *(column for column in others if column.holds_words or not first.holds_words)]


def word_column(columns: list[Column], headings: Headings, choice: Choice, name: str) -> Column:
    """Return the column that is named, or headed as words, or alone in holding any. Else ask."""
    if chosen := choice.among(choice.column, columns):
        return chosen
    rivals = _could_hold_the_words(columns, headings)
    if len(rivals) > 1:
        raise _which_column(rivals, choice, name)
    return rivals[0]


def _columns(first_rows: list[Row], header: Header) -> list[Column]:
    rows = [cells for line, cells in first_rows if line > header.line]
    return [
        Column(place, heading, [cells[place] for cells in rows if place < len(cells)])
        for place, heading in enumerate(header.names)
    ]


def _is_spaced(document: Document, view: str) -> bool:
    """Tell whether a space follows the delimiter, as when a person lists words."""
    if not document.is_text or view not in (",", ";"):
        return False
    lines = [line for line in document.first_lines() if view in line.strip(",; ")]
    return 2 * sum(f"{view} " in line for line in lines) > len(lines)


def _split_rows(document: Document, view: str) -> tuple[list[Row], bool]:
    """Return the first rows that have several cells, and whether most rows have as many."""
    rows = [(line, cells) for line, cells in document.rows(view) if not re.match(COMMENT, cells[0])]
    split = [(line, cells) for line, cells in rows if len(cells) > 1]
    widths = [len(cells) for _, cells in split]
    return split, len(split) > 1 and 3 * widths.count(mode(widths)) >= 2 * len(rows)


def _known_header(document: Document, headings: Headings, choice: Choice) -> Header | None:
    """Find a header by its headings. The list `color, forma, tamaño` has none."""
    if choice.column and not choice.column.isdecimal():
        header = headers.header_named(document, next(iter(headings)), choice.column)
        if header:
            return header
    header = headers.find_header(document, headings)
    if header is None or not document.is_text or header.view == WHOLE_LINE:
        return header
    is_spaced = _is_spaced(document, header.view)
    columns = _columns(document.rows(header.view), header)
    if not columns[0].values:  # A lone row is an empty table, or a list on one line.
        return None if is_spaced or 2 * known_headings(header.names) < len(columns) else header
    if not is_spaced or document.kind == "delimited":
        return header
    rows, lines_up = _split_rows(document, header.view)
    if not lines_up or rows[0][0] != header.line:
        return None
    with_words = [column for column in columns if column.holds_words]
    if len(with_words) > 1 and not (headers.heading_row(rows) or choice.column):
        raise _which_column(with_words, choice, document.name)
    return header


def is_a_numbered_list(table: NumericTable) -> bool:
    return table.shape.lstrip(".") == "nt" and table.header is None


def _table_of_texts(document: Document, view: str, choice: Choice) -> Header | None:
    """Take a view as a table if its rows line up in several columns, and are no typed list."""
    rows, lines_up = _split_rows(document, view)
    has_titles = 2 * sum(":" in cells[0] for _, cells in rows) > len(rows)  # Cosas: sol, mar
    if len(rows) < 2 or has_titles:
        return None
    top = headers.heading_row(rows)
    line, names = top or (0, [""] * mode(len(cells) for _, cells in rows))
    header = Header(view, line, names, places={})
    with_text = [column for column in _columns(rows, header) if column.texts]
    if len(with_text) < 2 or not (lines_up or top):
        return None
    if top or not _is_spaced(document, view):
        return header
    is_chosen = choice.among(choice.column, with_text) and not choice.is_one_of_several
    has_definitions = not any(column.holds_words for column in with_text[1:])
    return header if is_chosen or (with_text[0].holds_words and has_definitions) else None


def _unknown_header(document: Document, choice: Choice) -> Header | None:
    """Find a table whose headings we don't know, or that has none."""
    if document.kind == "typed":
        return headers.header_of_names(document)
    table = headers.find_numeric_table(document)
    if table and not is_a_numbered_list(table):
        return Header(table.view, table.rows[table.start][0] - 1, table.headings, places={})
    views = TABLE_DELIMITERS if document.is_text else [document.first_filled_view()]
    header = next(filter(None, (_table_of_texts(document, view, choice) for view in views)), None)
    if header is None and document.kind == "array":  # JSON has cut its items already.
        width = max(1, document.usual_width(""))
        return Header("", line=0, names=[""] * width, places={})
    return header


def _plain_list(document: Document) -> PlainList:
    if document.is_text:
        return PlainList.of(document, WHOLE_LINE)
    filled = [sheet for sheet in document.heads if document.rows(sheet)]
    headers.warn_of_other_sheets(document, document.first_filled_view(), filled)
    return PlainList.of(document, document.first_filled_view())


def _is_only_a_title(document: Document, header: Header) -> bool:
    """Tell a list under `palabras` from a table's column, whose cells are never cut."""
    keys = [heading_key(name) for name in header.names if name]
    if document.kind == "typed" or len(keys) > 1 or not set(keys) & set(WORD_HEADINGS):
        return False
    if not document.is_text or not any("," in line for line in document.first_lines()):
        return True
    return any(len(cells) > 1 for _, cells in document.rows(","))  # Else they are quoted, as CSV.


def find_words(document: Document, headings: Headings, choice: Choice) -> Header | PlainList:
    """Return the header of a table, with the place of its words; or else the plain list."""
    if choice.column == EVERY_CELL:
        return _plain_list(document)
    header = _known_header(document, headings, choice) or _unknown_header(document, choice)
    if header is None:
        return _plain_list(document)
    columns = _columns(document.rows(header.view), header)
    column = word_column(columns, headings, choice, document.name)
    if not choice.among(choice.column, columns):
        others = [each for each in columns if each is not column and each.texts]
        if not others and _is_only_a_title(document, header):
            view = WHOLE_LINE if document.is_text else header.view
            return PlainList.of(document, view, header.line)
        # Under a known heading, only other words could have been meant.
        unread = [each for each in others if each.holds_words or not header.places]
        _warn_of_unread(column, unread, document.name)
    return replace(header, places={next(iter(headings)): column.place})
