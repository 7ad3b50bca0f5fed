"""A document's cells, tidied, before it is known what kind of grid they make."""

import re
import unicodedata
from collections.abc import Sequence

from anagramadas.tables.delimited import WHOLE_LINE
from anagramadas.tables.documents import Document, Row
from anagramadas.tables.headers import tell_of_other_sheets
from anagramadas.tables.spreadsheet import FORMULA_ERROR

DOT = "."
DOTS = str.maketrans({"·": DOT, "•": DOT, "_": DOT, "…": 3 * DOT})


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _view(document: Document) -> str:
    """Choose the first sheet that holds anything, or the delimiter that makes the most cells."""
    if not document.is_text:
        view = document.first_filled_view()
        filled_views = [each for each in document.heads if document.rows(each)]
        tell_of_other_sheets(document, view, filled_views)
        return view
    cell_counts = {
        view: document.heads[view]["cells"].list.len().sum() for view in (WHOLE_LINE, *"\t;,")
    }
    return max(cell_counts, key=lambda view: cell_counts[view])


def _is_note(cells: Sequence[str]) -> bool:
    first = next(iter(filled(cells)), "")
    return first.startswith("#") and not re.match(FORMULA_ERROR, first)


def tidy_rows(document: Document) -> list[Row]:
    """Return every row but the notes, even the empty ones, with one kind of dot."""
    head = document.heads[_view(document)]
    rows = []
    for line, cells in head.select("line", "cells").iter_rows():
        tidy = [unicodedata.normalize("NFC", cell).translate(DOTS).strip() for cell in cells]
        if not _is_note(tidy):
            rows.append((line, tidy))
    if any(DOT in cell for _, cells in rows for cell in cells):
        return rows
    # Beside dots, hyphens draw a frame. With no dots, they are the empty squares.
    return [(line, [cell.replace("-", DOT) for cell in cells]) for line, cells in rows]
