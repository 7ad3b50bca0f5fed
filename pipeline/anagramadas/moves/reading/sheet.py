"""A board in a sheet whose empty squares are empty cells, which at its far edges may be missing."""

import logging

from anagramadas.moves.reading.cells import DOT, filled
from anagramadas.moves.reading.labels import (
    FEWEST_LABELS,
    are_labels,
    split_row_labels,
    tell_of_other_labels,
)
from anagramadas.tables.documents import Row

log = logging.getLogger(__name__)


def _column(rows: list[Row], place: int) -> list[str]:
    return [cells[place] if place < len(cells) else "" for _, cells in rows]


def _from_column(rows: list[Row], start: int, stop: int | None = None) -> list[Row]:
    return [(line, cells[start:stop]) for line, cells in rows]


def _column_labels(rows: list[Row], width: int) -> tuple[int, int] | None:
    """Find the row and the column of the first column's label."""
    for top, (_, cells) in enumerate(rows):
        for left in range(len(cells) - width + 1):
            is_wider = are_labels(cells[left : left + width + 1]) and left + width < len(cells)
            if are_labels(cells[left : left + width]) and not is_wider:
                return top, left
    return None


def _row_labels(rows: list[Row]) -> tuple[int, int] | None:
    """Find the row and the column of the first row's label, which has nothing to its left."""
    for top, (_, cells) in enumerate(rows):
        if not filled(cells):
            continue
        left = cells.index(filled(cells)[0])
        is_leftmost = not any(filled(row[:left]) for _, row in rows[top:])
        if is_leftmost and are_labels(filled(_column(rows[top:], left))[:FEWEST_LABELS]):
            return top, left
    return None


def _labelled_rows(rows: list[Row], height: int, name: str) -> tuple[list[str], list[Row]]:
    """Split rows from their labels. Since those place them, empty rows and notes below can go."""
    rows = [(line, cells) for line, cells in rows if filled(cells)]
    extra = [(line, cells) for line, cells in rows[height:] if cells[0].isdecimal()]
    return split_row_labels(rows[:height] + extra, name)


def _board_cells(rows: list[Row], height: int, width: int, name: str) -> list[Row]:
    """Cut away the labels, and whatever they show to be outside the board."""
    across: list[str] = []
    down: list[str] = []
    if corner := _column_labels(rows, width):
        top, left = corner
        across = rows[top][1][left : left + width]
        rows = rows[top + 1 :]
        if left and filled(_column(rows[:height], left - 1)):
            down, rows = _labelled_rows(_from_column(rows, left - 1, left + width), height, name)
        else:
            rows = _from_column(rows, left, left + width)
    elif corner := _row_labels(rows):
        top, left = corner
        down, rows = _labelled_rows(_from_column(rows[top:], left), height, name)
    elif [len(cells) for _, cells in rows] != [width] * height:
        log.warning("%s has no labels and no dots, so its cell A1 is taken as square A1.", name)
    tell_of_other_labels(across, down, name)
    return rows


def read_sheet(rows: list[Row], height: int, width: int, name: str) -> list[Row]:
    """Return the rows with a dot in each empty square, and with any that overflow the board."""
    last_line = rows[-1][0]
    below: list[Row] = [(last_line + number, []) for number in range(1, height + 1)]
    board = []
    for place, (line, cells) in enumerate([*_board_cells(rows, height, width, name), *below]):
        while cells and not cells[-1]:
            cells.pop()
        if cells or place < height:
            padding = [DOT] * (width - len(cells))
            board.append((line, [cell or DOT for cell in cells] + padding))
    return board
