"""A board or a layout as rows of squares."""

import re
from collections.abc import Collection

from anagramadas.errors import InputError
from anagramadas.moves.reading.cells import DOT, filled, tidy_rows
from anagramadas.moves.reading.labels import heads_columns, split_row_labels, tell_of_other_labels
from anagramadas.moves.reading.sheet import read_sheet
from anagramadas.racks.parse import BRACKETED
from anagramadas.tables.documents import Document, Row

BAR = re.compile("[|│┃║]")
RULE = re.compile(r"[\s|:+=\-\u2500-\u257f]+")
CELL = re.compile(rf"{BRACKETED}|\d+|\S")
LABEL_MARK = re.compile(r"^(\d+)([:)]|\.\s)")  # As in "8:", "8)" or "8. "
LONGEST_CELL = len("[CH]")


def _split(text: str, long_cells: Collection[str]) -> list[str]:
    """Cut a line into cells. If all its cells are spaced, one of `long_cells` needs no brackets."""
    words = BAR.sub(" ", LABEL_MARK.sub(r"\1 ", text)).split()
    if all(CELL.fullmatch(word) or word.lower() in long_cells for word in words):
        return words
    return CELL.findall(" ".join(words))


def _dotted_rows(rows: list[Row], long_cells: Collection[str], name: str) -> list[Row]:
    """Read a grid in which every square is written."""
    texts = [(line, " ".join(filled(cells))) for line, cells in rows]
    split = [(line, _split(text, long_cells)) for line, text in texts if not RULE.fullmatch(text)]
    split = [(line, cells) for line, cells in split if cells]
    # What is above the columns' labels is a title. They may come again under the last row.
    label_places = [place for place, (_, cells) in enumerate(split) if heads_columns(cells)]
    across = split[label_places[0]][1] if label_places else []
    if label_places and label_places[-1] == len(split) - 1:
        del split[label_places.pop()]
    top = label_places[0] + 1 if label_places else 0
    down, bare = split_row_labels(split[top:], name)
    tell_of_other_labels(across, down, name)
    return bare


def _has_a_cell_a_square(rows: list[Row], document: Document) -> bool:
    """Tell a table of squares from one that holds a whole row of the board in each cell."""
    has_columns = any(len(cells) > 1 for _, cells in rows) or not document.is_text
    cells = filled([cell for _, row in rows for cell in row])
    long_cells = [cell for cell in cells if len(cell) > LONGEST_CELL]  # Some may be a title.
    return bool(rows) and has_columns and 2 * len(long_cells) <= len(cells)


def _has_dots(rows: list[Row]) -> bool:
    return any(set(cell) - {" "} == {DOT} for _, cells in rows for cell in cells)


def read_board(
    document: Document, long_cells: Collection[str], height: int, width: int
) -> list[Row]:
    """Return a board's rows without their labels, with a dot for each empty square.

    `long_cells` are the cells of several characters, in lower case.
    """
    rows = tidy_rows(document)
    if _has_a_cell_a_square(rows, document) and not _has_dots(rows):
        return read_sheet(rows, height, width, document.name)
    return _dotted_rows(rows, long_cells, document.name)


def read_grid(document: Document, long_cells: Collection[str]) -> list[Row]:
    """Read a grid of unknown size, in which an empty cell may or may not be a square."""
    rows = tidy_rows(document)
    for line, cells in rows:
        between_filled = "".join("x" if cell else " " for cell in cells).strip()
        if " " in between_filled:
            raise InputError(
                f"{document.name}, line {line}: some cells are empty. Write a dot in each."
            )
    return _dotted_rows(rows, long_cells, document.name)
