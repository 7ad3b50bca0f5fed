"""Layouts: a board's size and premiums. The built-in ones are each a file in `layouts/`."""

from dataclasses import dataclass
from importlib.resources import files
from string import ascii_uppercase
from typing import NamedTuple

from anagramadas.base.errors import input_error
from anagramadas.base.files import PathOrText
from anagramadas.base.game_files import GameFiles
from anagramadas.base.messages import N_, _, at_line
from anagramadas.base.notices import warn
from anagramadas.moves.generator.codes import LONGEST_LINE
from anagramadas.moves.grid import DOT, read_grid
from anagramadas.racks.tiles import TILE_SETS, TileSet
from anagramadas.tables.read.documents import open_document

DEFAULT_LAYOUT = "scrabble"
COLUMN_LABELS = ascii_uppercase


class Premium(NamedTuple):
    letter: int = 1
    word: int = 1


FACTORS = {"d": 2, "t": 3, "q": 4}
MARKS = {
    DOT: Premium(),
    **{mark: Premium(letter=factor) for mark, factor in FACTORS.items()},
    **{mark.upper(): Premium(word=factor) for mark, factor in FACTORS.items()},
}
# As boards print them: DL or 2L, TW or 3W, and in Spanish TP or 3P, for palabra
NAMES = {
    f"{times}{kind}": Premium(letter=factor) if kind == "l" else Premium(word=factor)
    for mark, factor in FACTORS.items()
    for times in (mark, factor)
    for kind in "lwp"
}


@dataclass(frozen=True)
class Layout:
    name: str
    premiums: tuple[tuple[Premium, ...], ...]

    @property
    def height(self) -> int:
        return len(self.premiums)

    @property
    def width(self) -> int:
        return len(self.premiums[0])

    @property
    def centre(self) -> tuple[int, int]:
        """Return the row and column that the first move covers, counted from 0."""
        return self.height // 2, self.width // 2

    @property
    def marks(self) -> list[str]:
        """Return the rows as a file has them."""
        marks = {premium: mark for mark, premium in MARKS.items()}
        return ["".join(marks[premium] for premium in row) for row in self.premiums]


def square_in_words(row: int, column: int) -> str:
    """Name a square for a message, given its row and column from 0."""
    label = f" ({COLUMN_LABELS[column]})" if column < len(COLUMN_LABELS) else ""
    return _("row {row}, column {column}", row=row + 1, column=column + 1) + label


def _premium(cell: str, place: str) -> Premium:
    premium = MARKS.get(cell) or NAMES.get(cell.lower())
    if premium is None:
        raise input_error(
            "{place}: {cell!r} is not a premium square. "
            "Write a dot for none, d or t to double or triple a letter, and D or T for a word.",
            place=place,
            cell=cell,
        )
    return premium


def _read_layout(path: PathOrText, name: str, encoding: str | None) -> Layout:
    with open_document(path, encoding=encoding, multiline=False) as document:
        rows = read_grid(document, NAMES)
    width = len(rows[0][1]) if rows else 0
    premiums = []
    for row, (line, cells) in enumerate(rows):
        place = at_line(document.name, line)
        places = [f"{place}, {square_in_words(row, column)}" for column in range(len(cells))]
        premiums.append(tuple(map(_premium, cells, places)))
        if len(cells) != width:
            raise input_error(
                "{place}: row {row} has {count} squares, and row 1 has {width}. "
                "Write a dot for each square with no premium.",
                place=place,
                row=row + 1,
                count=len(cells),
                width=width,
            )
    if not 2 <= min(len(rows), width) <= max(len(rows), width) <= LONGEST_LINE:
        raise input_error(
            "{file} is {height} squares by {width}. A layout has from 2 to {limit} each way. "
            "Write one row a line, with a dot for no premium.",
            file=document.name,
            height=len(rows),
            width=width,
            limit=LONGEST_LINE,
        )
    return Layout(name, tuple(premiums))


LAYOUTS = GameFiles(files(__package__) / "layouts", ".txt", option="layout", read=_read_layout)


def _own_layout(tiles: TileSet) -> str:
    if tiles.name in TILE_SETS.names:
        return tiles.name
    notice = N_("{tiles} is played on the {board} board. For another, give {--layout}.")
    warn(notice, tiles=tiles.name, board=DEFAULT_LAYOUT)
    return DEFAULT_LAYOUT


def layout_for(choice: PathOrText | None, tiles: TileSet, encoding: str | None = None) -> Layout:
    """Load a built-in layout by name, a file, or else that of the tiles' game."""
    choice = choice or _own_layout(tiles)
    if name := TILE_SETS.name_in(choice):  # A built-in set is named game-language.
        choice = name.partition("-")[0]
    return LAYOUTS.load(choice, encoding)
