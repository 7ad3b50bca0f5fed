"""Puzzle sheets to print: a large grid, then its answer key on a page of its own."""

from collections.abc import Sequence
from pathlib import Path

from anagramadas.boggle.puzzles import Puzzle
from anagramadas.errors import InputError, quoted
from anagramadas.letters.languages import LANGUAGES
from anagramadas.reports.pages import write_page

PAPERS = {"a4": "A4", "letter": "letter"}
# The area for a key in points, which both papers have inside their margins and under the heading.
KEY_WIDTH, KEY_HEIGHT = 505, 630
LINE_HEIGHT, LETTER_WIDTH = 1.3, 0.56
SEVERAL_PAGES_SIZE = 8


def _key_layout(puzzle: Puzzle) -> tuple[float, int]:
    """Return the largest type, and its columns, that fit the key on one page; or else a readable one for several."""
    letters = max((len(answer.word) for answer in puzzle.answers), default=0) + 3
    for size in (14, 12, 11, 10, 9, 8, 7, 6, SEVERAL_PAGES_SIZE):
        columns = max(1, int(KEY_WIDTH / (letters * LETTER_WIDTH * size)))
        if columns * int(KEY_HEIGHT / (size * LINE_HEIGHT)) >= len(puzzle.answers):
            break
    return size, columns


def write_sheets(
    puzzles: Sequence[Puzzle], path: Path, paper: str, title: str, shortest: int, language: str
) -> None:
    if paper.lower() not in PAPERS:
        raise InputError(f"--paper takes a4 or letter, not {quoted(paper)}.")
    if language not in LANGUAGES:
        raise InputError(f"--language takes {' or '.join(LANGUAGES)}, not {quoted(language)}.")
    if not puzzles:
        raise InputError("There is no usable board to print. Give at least one.")
    sheets = [(puzzle, *_key_layout(puzzle)) for puzzle in puzzles]
    write_page(
        "sheets.html",
        path,
        sheets=sheets,
        paper=PAPERS[paper.lower()],
        title=title,
        shortest=shortest,
        language=language,
    )
