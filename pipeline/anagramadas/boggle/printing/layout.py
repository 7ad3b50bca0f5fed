"""Which sheets and keys share a page, and in what size of type. `puzzles.html` draws them."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil
from typing import NamedTuple

from anagramadas.boggle.printing.puzzles import Puzzle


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

# In points
MILLIMETRE = 72 / 25.4
PAGE_WIDTH = 505
KEY_HEADING_HEIGHT = 36
KEY_BOARD_HEIGHT = 34  # What it adds to the heading beside it
NOTE_HEIGHT = 16
GAP_BETWEEN_PATHS = 10
# As multiples of the type size
PATH_SIDE = 8
LINE_HEIGHT = 1.3
LETTER_WIDTH = 0.56
LETTERS_FOR_POINTS = 3
BOLD = 1.2  # How much wider a planted word is
TYPE_SIZES = (14, 12, 11, 10, 9, 8, 7, 6)
# Only a key that has a page to itself, with no other words below it, may be smaller than this.
READABLE_TYPE_SIZE = 8
SMALL_TYPE_SIZE = 6.5


class Sheet(NamedTuple):
    number: int
    puzzle: Puzzle
    lines: int


class KeyPage(NamedTuple):
    sheets: Sequence[Sheet]
    type_size: int


def key_columns(puzzle: Puzzle, type_size: int) -> int:
    widths = (len(each.word) * (BOLD if each.is_planted else 1) for each in puzzle.answers)
    letters = max(widths, default=0) + LETTERS_FOR_POINTS
    return max(1, int(PAGE_WIDTH / (letters * LETTER_WIDTH * type_size)))


def _small_type_height(words: list[str]) -> float:
    if not words:
        return 0
    width = len(", ".join(words)) * LETTER_WIDTH * SMALL_TYPE_SIZE
    lines_with_heading = ceil(width / PAGE_WIDTH) + 3
    return lines_with_heading * LINE_HEIGHT * SMALL_TYPE_SIZE


def _boards_height(puzzle: Puzzle, type_size: int) -> float:
    """Return the height of a key's board, or of one for each planted word's path."""
    if not puzzle.planted:
        return KEY_BOARD_HEIGHT
    per_row = PAGE_WIDTH // (PATH_SIDE * type_size + GAP_BETWEEN_PATHS)
    with_its_word = (PATH_SIDE + LINE_HEIGHT) * type_size + GAP_BETWEEN_PATHS
    return ceil(len(puzzle.planted) / per_row) * with_its_word


def _key_height(puzzle: Puzzle, type_size: int) -> float:
    rows = ceil(len(puzzle.answers) / key_columns(puzzle, type_size))
    return (
        KEY_HEADING_HEIGHT
        + _boards_height(puzzle, type_size)
        + rows * type_size * LINE_HEIGHT
        + _small_type_height(puzzle.other_words)
        + NOTE_HEIGHT * puzzle.has_unlisted_words
    )


def _fit(sheets: Sequence[Sheet], type_size: int, paper: Paper) -> bool:
    height = sum(_key_height(sheet.puzzle, type_size) for sheet in sheets)
    return height <= paper.height * MILLIMETRE


def _key_page(sheets: Sequence[Sheet], paper: Paper) -> KeyPage:
    """Take the largest type in which the keys fit on a page, or else a readable one."""
    may_be_tiny = len(sheets) == 1 and not sheets[0].puzzle.other_words
    sizes = [size for size in TYPE_SIZES if may_be_tiny or size >= READABLE_TYPE_SIZE]
    fitting = (size for size in sizes if _fit(sheets, size, paper))
    return KeyPage(sheets, next(fitting, READABLE_TYPE_SIZE))


def _key_pages(sheets: Sequence[Sheet], paper: Paper) -> Iterator[KeyPage]:
    """Share keys out evenly among as few pages as hold them, so that the last is not left bare."""
    while sheets:
        most = 1
        while most < len(sheets) and _fit(sheets[: most + 1], READABLE_TYPE_SIZE, paper):
            most += 1
        pages_left = ceil(len(sheets) / most)
        share = ceil(len(sheets) / pages_left)
        yield _key_page(sheets[:share], paper)
        sheets = sheets[share:]


def _sheet_pages(puzzles: list[Puzzle], per_page: int) -> list[list[Sheet]]:
    """Number the puzzles, and group those that share a page."""
    columns, rows = LINES_BY_PUZZLES_PER_PAGE[per_page]
    sheets = [
        Sheet(number, puzzle, min(len(puzzle.answers), columns * rows))
        for number, puzzle in enumerate(puzzles, 1)
    ]
    return [sheets[start : start + per_page] for start in range(0, len(sheets), per_page)]


def pages(
    puzzles: list[Puzzle], per_page: int, keys: str, paper: Paper
) -> Iterator[list[Sheet] | KeyPage]:
    """Yield the pages in order. `keys` is where they go: `after`, `last` or `none`."""
    sheet_pages = _sheet_pages(puzzles, per_page)
    # A key for a topic or for children is short, so it waits for others to fill its page.
    are_short = any(puzzle.planted or puzzle.has_unlisted_words for puzzle in puzzles)
    groups = [list(chain(*sheet_pages))] if keys == "last" or are_short else sheet_pages
    waiting = deque(page for group in groups for page in _key_pages(group, paper))
    for sheets in sheet_pages:
        yield sheets
        while keys == "after" and waiting and waiting[0].sheets[-1].number <= sheets[-1].number:
            yield waiting.popleft()
    if keys == "last":
        yield from waiting
