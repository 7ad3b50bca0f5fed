"""How puzzles and their keys fit on paper."""

from math import ceil
from typing import NamedTuple

from anagramadas.boggle.puzzles import Puzzle


class Paper(NamedTuple):
    css_name: str
    height: int
    """In millimetres, inside the margins."""


class Lines(NamedTuple):
    """The most lines to write on that leave room for the board, on either paper."""

    columns: int
    rows: int


PAPERS = {"a4": Paper("A4", 266), "letter": Paper("letter", 248)}
LINES_BY_PUZZLES_PER_PAGE = {1: Lines(5, 16), 2: Lines(3, 13), 4: Lines(3, 7)}
KEY_PLACES = ("after", "last", "none")

# The area for keys in points, which both papers have inside their margins
PAGE_WIDTH = 505
PAGE_HEIGHT = 700
KEY_HEADING_HEIGHT = 70
# As multiples of the type size
LINE_HEIGHT = 1.3
LETTER_WIDTH = 0.56
LETTERS_FOR_POINTS = 3
TYPE_SIZES = (14, 12, 11, 10, 9, 8, 7, 6)
# A key that is too long for its share of a page, or has small type below it, is no smaller.
READABLE_TYPE_SIZE = 8
SMALL_TYPE_SIZE = 6.5


class KeyLayout(NamedTuple):
    type_size: int
    columns: int


class Sheet(NamedTuple):
    number: int
    puzzle: Puzzle
    lines: int
    key: KeyLayout


def _small_type_height(words: list[str]) -> float:
    if not words:
        return 0
    width = len(", ".join(words)) * LETTER_WIDTH * SMALL_TYPE_SIZE
    lines_with_heading = ceil(width / PAGE_WIDTH) + 3
    return lines_with_heading * LINE_HEIGHT * SMALL_TYPE_SIZE


def _key_layout(puzzle: Puzzle, per_page: int) -> KeyLayout:
    """Return the largest type that fits the key in its share of a page, or else a readable one."""
    letters = max((len(answer.word) for answer in puzzle.answers), default=0) + LETTERS_FOR_POINTS
    room = PAGE_HEIGHT / per_page - KEY_HEADING_HEIGHT - _small_type_height(puzzle.other_words)

    def layout(type_size: int) -> KeyLayout:
        column_width = letters * LETTER_WIDTH * type_size
        return KeyLayout(type_size, columns=max(1, int(PAGE_WIDTH / column_width)))

    def fits(key: KeyLayout) -> bool:
        return ceil(len(puzzle.answers) / key.columns) * key.type_size * LINE_HEIGHT <= room

    may_be_tiny = per_page == 1 and not puzzle.other_words
    sizes = [size for size in TYPE_SIZES if may_be_tiny or size >= READABLE_TYPE_SIZE]
    return next(filter(fits, map(layout, sizes)), layout(READABLE_TYPE_SIZE))


def pages_of(puzzles: list[Puzzle], per_page: int) -> list[list[Sheet]]:
    """Number the puzzles, and group those that share a page."""
    columns, rows = LINES_BY_PUZZLES_PER_PAGE[per_page]
    sheets = [
        Sheet(
            number, puzzle, min(len(puzzle.answers), columns * rows), _key_layout(puzzle, per_page)
        )
        for number, puzzle in enumerate(puzzles, 1)
    ]
    return [sheets[start : start + per_page] for start in range(0, len(sheets), per_page)]
