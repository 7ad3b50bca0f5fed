"""Find a table's header, and the wanted columns in it, by their headings in any language."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass

from anagramadas.base import limits
from anagramadas.base.errors import InputError, quoted
from anagramadas.base.validation import either, named
from anagramadas.tables.headings import Headings, match_headings
from anagramadas.tables.read.delimited import SPACES, WHOLE_LINE
from anagramadas.tables.read.documents import Document, Row

log = logging.getLogger(__name__)


ROWS_SEARCHED = 40
MAX_TITLE_ROWS = 4
CHOOSE_A_COLUMN = ", or choose a column with --column"


@dataclass(frozen=True)
class Header:
    """Where a table starts, and where the wanted columns are in it."""

    view: str
    line: int
    names: list[str]
    places: dict[str, int]


def _continues_a_table(rows: list[Row], index: int) -> bool:
    """Tell a row that stands right under an equally wide one that starts with a word."""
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
    sheets = list(document.heads) if document.kind == "workbook" else []
    if sheet not in sheets:
        raise InputError(
            f"{document.name} has no sheet {quoted(sheet)}. "
            f"Its sheets: {', '.join(sheets) or 'none'}. Check {named('sheet')}."
        )
    return [sheet]


def warn_of_other_sheets(document: Document, read: str, as_good: list[str]) -> None:
    others = [repr(sheet) for sheet in dict.fromkeys(as_good) if sheet != read]
    if others:
        log.warning("%s: read sheet %r only, not %s.", document.name, read, ", ".join(others))


def find_header(document: Document, headings: Headings, sheet: str | None = None) -> Header | None:
    """Find the row, in any view, that names the most of the wanted columns."""
    found = [
        header
        for view in _views_to_search(document, sheet)
        for header in _possible_headers(document, view, headings)
    ]
    if not found:
        return None
    if document.is_text:  # Of equals, the earliest line, and then the delimiter with most cells.
        return max(found, key=lambda header: (len(header.places), -header.line, len(header.names)))
    best = max(found, key=lambda header: len(header.places))
    as_good = [header.view for header in found if len(header.places) == len(best.places)]
    warn_of_other_sheets(document, best.view, as_good)
    return best


def _is_csv(document: Document) -> bool:
    """Tell CSV from phrases with commas, which have a space after them."""
    lines = [line.rstrip(",") for line in document.first_lines()]
    return len(lines) > 1 and all(re.search(r",\S", line) for line in lines)


def _headless_view(document: Document, columns: int, in_items: str = "") -> str:
    if not document.is_text:
        return document.first_filled_view()
    if columns > 1:
        delimiters = "\t;, "
    elif document.kind == "delimited" or _is_csv(document):
        delimiters = "\t;,"
    else:
        delimiters = "\t;"
    views = (view for view in delimiters if view not in in_items)
    return next((view for view in views if document.usual_width(view) > 1), WHOLE_LINE)


def header_by_number(document: Document, column: str, number: int) -> Header:
    """Take a table as having no header, and the wanted column as the one of this number."""
    view = _headless_view(document, columns=2)
    width = max((len(cells) for _, cells in document.rows(view)), default=0)
    if not 1 <= number <= width:
        raise InputError(f"{document.name} has no column {number}. Check {named('column')}.")
    return Header(view, line=0, names=[""] * width, places={column: number - 1})


def implied_header(document: Document, headings: Headings, in_items: str = "") -> Header:
    """Take a file with no header as a list, or as the wanted columns in order."""
    view = _headless_view(document, len(headings), in_items)
    if document.kind != "typed" and document.usual_width(view) in (0, len(headings)):
        margin = document.left_margin(view)
        places = {column: place for place, column in enumerate(headings, margin)}
        return Header(view, line=0, names=[""] * (margin + len(headings)), places=places)
    line, cells = next(iter(document.rows(view)), (1, []))
    fix = "Add or rename the headings"
    if len(headings) == 1:
        fix = f"Add or rename the heading{either(command=CHOOSE_A_COLUMN, python='')}"
    raise InputError(
        f"{document.name}, line {max(line, 1)}: no column is headed {' and '.join(headings)}; "
        f"the row is {quoted(', '.join(cells))}. {fix}."
    )
