"""One board in plain Python, for the jobs that look at a single move or word and need no search."""

import re
from typing import NamedTuple

import numpy as np

from anagramadas.moves.generator.codes import BLANK, EMPTY, Bytes
from anagramadas.moves.grid import DOT
from anagramadas.moves.layout import COLUMN_LABELS, Layout
from anagramadas.racks.tiles import BLANK as BLANK_MARK
from anagramadas.racks.tiles import TileSet

Cell = tuple[int, int]
"""A row and a column, from 0."""
Board = dict[Cell, int]
"""The generator's code for each square that has a tile."""
ACROSS = (0, 1)
DOWN = (1, 0)
# In place of a square, for the moves that have no word
EXCHANGE = "exchange"
PASS = "pass"
SQUARE = r"\d{1,2}[A-Za-z]|[A-Za-z]\d{1,2}"


class Line(NamedTuple):
    """Where a word starts, and which way it goes."""

    start: Cell
    step: Cell

    @classmethod
    def named(cls, square: str) -> "Line":
        """Read a name that matches SQUARE: 8D goes across, and D8 down."""
        row = int(re.sub(r"\D", "", square)) - 1
        column = COLUMN_LABELS.index(re.sub(r"\d", "", square).upper())
        return cls((row, column), ACROSS if square[0].isdigit() else DOWN)

    @property
    def name(self) -> str:
        row, column = self.start
        label = COLUMN_LABELS[column]
        return f"{row + 1}{label}" if self.step == ACROSS else f"{label}{row + 1}"

    def cell(self, offset: int) -> Cell:
        return self.start[0] + offset * self.step[0], self.start[1] + offset * self.step[1]


class Word(NamedTuple):
    """An unbroken line of tiles."""

    line: Line
    codes: list[int]

    @property
    def cells(self) -> list[Cell]:
        return [self.line.cell(offset) for offset in range(len(self.codes))]

    def text(self, tiles: TileSet) -> str:
        return "".join(face_of(code, tiles) for code in self.codes)


def word_through(board: Board, cell: Cell, step: Cell) -> Word:
    line = Line(cell, step)
    while line.cell(-1) in board:
        line = Line(line.cell(-1), step)
    codes: list[int] = []
    while (following := line.cell(len(codes))) in board:
        codes.append(board[following])
    return Word(line, codes)


def words_on(board: Board) -> list[Word]:
    """Return the words of two tiles or more, in the order of their first squares."""
    lines = [Line(cell, step) for cell in sorted(board) for step in (ACROSS, DOWN)]
    starts = [line for line in lines if line.cell(-1) not in board and line.cell(1) in board]
    return [word_through(board, *line) for line in starts]


def board_of(codes: Bytes, layout: Layout) -> Board:
    places = np.flatnonzero(codes != EMPTY).tolist()
    return {divmod(place, layout.width): int(codes[place]) for place in places}


def face_of(code: int, tiles: TileSet) -> str:
    """Write a tile of the board in capitals, or a blank in lower case."""
    face = tiles.faces[code % BLANK]
    return face if code >= BLANK else face.upper()


def rack_text(codes: list[int], tiles: TileSet) -> str:
    """Write tiles as a rack shows them, so that a blank is ? whatever it stands for."""
    held = [code for code in codes if code != EMPTY]
    return "".join(BLANK_MARK if code >= BLANK else tiles.written[code].upper() for code in held)


def square_text(code: int, tiles: TileSet) -> str:
    """Write a tile of the board in CGP."""
    face = face_of(code, tiles)
    return face if len(face) == 1 else f"[{face}]"


def board_text(board: Board, tiles: TileSet, layout: Layout) -> str:
    """Write a board in CGP."""
    rows = [[DOT] * layout.width for _row in range(layout.height)]
    for (row, column), code in board.items():
        rows[row][column] = square_text(code, tiles)
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(map("".join, rows)))
