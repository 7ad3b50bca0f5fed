"""A board or a layout as a person types it, or keeps it in a spreadsheet, as rows of cells."""

import logging
import re
import unicodedata
from collections.abc import Collection, Sequence
from string import ascii_uppercase

from anagramadas.errors import InputError
from anagramadas.racks.parse import BRACKETED
from anagramadas.tables.delimited import WHOLE_LINE
from anagramadas.tables.documents import Document, Row
from anagramadas.tables.headers import tell_of_other_sheets

log = logging.getLogger(__name__)

DOT = "."
DOTS = str.maketrans({"·": DOT, "•": DOT, "_": DOT, "…": 3 * DOT})
BOX = "|│┃║"
RULE = re.compile(r"[\s|:+=\-\u2500-\u257f]+")
CELL = re.compile(rf"{BRACKETED}|\d+|\S")
LABEL_MARK = re.compile(r"^(\d+)([:)]|\.\s)")  # As in "8:", "8)" or "8. "
LONGEST_CELL = 4
FEWEST_LABELS = 3
MOST_ROWS = 200
NUMBERS = [str(number) for number in range(MOST_ROWS + 1)]
LABELS = (
    [*ascii_uppercase],
    [*ascii_uppercase.replace("N", "NÑ")],
    NUMBERS[1:],
    NUMBERS,
    [number[-1] for number in NUMBERS[1:]],
)


def _are_labels(cells: Sequence[str]) -> bool:
    capitals = [cell.upper() for cell in cells]
    return len(cells) >= FEWEST_LABELS and any(capitals == run[: len(cells)] for run in LABELS)


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _view(document: Document) -> str:
    """Choose the first sheet that holds anything, or the delimiter that makes the most cells."""
    if not document.is_text:
        view = document.first_filled_view()
        tell_of_other_sheets(
            document, view, [each for each in document.heads if document.rows(each)]
        )
        return view
    cell_counts = {
        view: document.heads[view]["cells"].list.len().sum() for view in (WHOLE_LINE, *"\t;,")
    }
    return max(cell_counts, key=lambda view: cell_counts[view])


def _tidy_rows(document: Document) -> list[Row]:
    """Return every row but the comments, even the empty ones, with one kind of dot."""
    head = document.heads[_view(document)]
    rows = []
    for line, cells in head.select("line", "cells").iter_rows():
        tidy = [unicodedata.normalize("NFC", cell).translate(DOTS).strip() for cell in cells]
        if not "".join(tidy).startswith("#"):
            rows.append((line, tidy))
    if any(DOT in cell for _, cells in rows for cell in cells):
        return rows
    # Beside dots, hyphens draw a frame. With no dots, they are the empty squares.
    return [(line, [cell.replace("-", DOT) for cell in cells]) for line, cells in rows]


def _split(text: str, long_cells: Collection[str]) -> list[str]:
    """Cut a line into cells. If all its cells are spaced, one of `long_cells` needs no brackets."""
    words = re.sub(f"[{BOX}]", " ", LABEL_MARK.sub(r"\1 ", text)).split()
    if all(CELL.fullmatch(word) or word.lower() in long_cells for word in words):
        return words
    return CELL.findall(" ".join(words))


def _heads_columns(cells: Sequence[str]) -> bool:
    text = "".join(cells).upper()
    return len(text) >= FEWEST_LABELS and any("".join(run).startswith(text) for run in LABELS)


def _without_row_labels(rows: list[Row], name: str) -> list[Row]:
    if not any(cells[0].isdecimal() for _, cells in rows):
        has_letters = _are_labels([cells[0] for _, cells in rows])
        return [(line, cells[1:]) for line, cells in rows] if has_letters else rows
    bare = []
    first_number = 0 if rows[0][1][0] == "0" else 1
    for number, (line, (label, *cells)) in enumerate(rows, first_number):
        if label.lstrip("0") != str(number).lstrip("0"):
            raise InputError(
                f"{name}, line {line}: row {number} should start with its number. "
                "Number every row in order from the top, or none, and put # before a note."
            )
        bare.append((line, cells[:-1] if cells[-1:] == [label] else cells))
    return bare


def _dotted_rows(rows: list[Row], long_cells: Collection[str], name: str) -> list[Row]:
    """Read a grid in which every square is written."""
    texts = [(line, " ".join(_filled(cells))) for line, cells in rows]
    split = [(line, _split(text, long_cells)) for line, text in texts if not RULE.fullmatch(text)]
    split = [(line, cells) for line, cells in split if cells]
    # What is above the columns' labels is a title. They may come again under the last row.
    label_places = [place for place, (_, cells) in enumerate(split) if _heads_columns(cells)]
    if label_places and label_places[-1] == len(split) - 1:
        del split[label_places.pop()]
    top = label_places[0] + 1 if label_places else 0
    return _without_row_labels(split[top:], name)


def _corner(rows: list[Row], height: int, width: int) -> tuple[int | None, int | None]:
    """Find, from a sheet's labels if it has them, the row and column where its board starts."""
    for place, (_, cells) in enumerate(rows):
        labels = _filled(cells)
        if len(labels) == width and _are_labels(labels):
            return place + 1, cells.index(labels[0])
    for column in range(max(len(cells) for _, cells in rows)):
        cells = ["".join(cells[column : column + 1]) for _, cells in rows]
        labels = _filled(cells)
        if len(labels) == height and _are_labels(labels):
            return cells.index(labels[0]), column + 1
    return None, None


def _sparse_rows(rows: list[Row], height: int, width: int, name: str) -> list[Row]:
    """Read a sheet whose empty squares are empty cells, which at its far edges may be missing."""
    top, left = _corner(rows, height, width)
    is_whole = len(rows) == height and all(len(cells) == width for _, cells in rows)
    if top is None and not is_whole:
        log.warning("%s has no labels and no dots, so its cell A1 is taken as square A1.", name)
    last_line = rows[-1][0]
    below: list[Row] = [(last_line + number, []) for number in range(1, height + 1)]
    board = []
    for place, (line, cells) in enumerate([*rows, *below][top:]):
        squares = cells[left:]
        while squares and not squares[-1]:
            squares.pop()
        if squares or place < height:
            padding = [DOT] * (width - len(squares))
            board.append((line, [cell or DOT for cell in squares] + padding))
    return board


def read_grid(
    document: Document, long_cells: Collection[str], shape: tuple[int, int] | None = None
) -> list[Row]:
    """Return a grid's rows without their labels, with a dot for each empty square.

    `long_cells` are the cells of several characters, in lower case. Given the `shape`, a
    spreadsheet may leave its empty squares empty.
    """
    rows = _tidy_rows(document)
    cells = [cell for _, row in rows for cell in row]
    has_columns = any(len(row) > 1 for _, row in rows) or (rows and not document.is_text)
    has_dots = any(DOT in cell and not cell.strip(DOT + " ") for cell in cells)
    is_a_cell_a_square = 2 * sum(len(cell) > LONGEST_CELL for cell in cells) <= len(_filled(cells))
    if has_columns and is_a_cell_a_square and not has_dots:
        if shape:
            return _sparse_rows(rows, *shape, document.name)
        if "" in cells:
            raise InputError(
                f"{document.name} has empty cells, so its size is not clear. Write a dot in each."
            )
    return _dotted_rows(rows, long_cells, document.name)
