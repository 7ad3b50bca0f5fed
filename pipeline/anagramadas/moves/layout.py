"""Layouts: a board's size and premiums. The built-in ones are each a file in `layouts/`."""

import logging
from dataclasses import dataclass
from importlib.resources import files
from string import ascii_uppercase
from typing import NamedTuple

from anagramadas.base.errors import InputError, quoted
from anagramadas.base.files import StrPath
from anagramadas.base.game_files import BuiltIns
from anagramadas.base.validation import named, require_path
from anagramadas.moves.generator.codes import LONGEST_LINE
from anagramadas.moves.grid import DOT, read_grid
from anagramadas.racks.tiles import TILE_SETS, TileSet
from anagramadas.tables.read.documents import open_document

log = logging.getLogger(__name__)

LAYOUTS = BuiltIns(
    folder=files(__package__) / "layouts", ending=".txt", option="layout", kind="layout"
)
FOR_OWN_TILES = "scrabble"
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


def square_in_words(row: int, column: int) -> str:
    """Name a square for a message, given its row and column from 0."""
    label = f" ({COLUMN_LABELS[column]})" if column < len(COLUMN_LABELS) else ""
    return f"row {row + 1}, column {column + 1}{label}"


def _premium(cell: str, place: str) -> Premium:
    premium = MARKS.get(cell) or NAMES.get(cell.lower())
    if premium is None:
        raise InputError(
            f"{place}: {quoted(cell)} is no premium. Write a dot for none, "
            "d or t to double or triple a letter, and D or T for a word."
        )
    return premium


def _read_layout(path: StrPath, name: str, encoding: str | None) -> Layout:
    with open_document(path, encoding=encoding, multiline=False) as document:
        rows = read_grid(document, NAMES)
    width = len(rows[0][1]) if rows else 0
    premiums = []
    for row, (line, cells) in enumerate(rows):
        place = f"{document.name}, line {line}"
        places = [f"{place}, {square_in_words(row, column)}" for column in range(len(cells))]
        premiums.append(tuple(map(_premium, cells, places)))
        if len(cells) != width:
            raise InputError(
                f"{place}: row {row + 1} has {len(cells)} squares, and row 1 has {width}. "
                "Write a dot for each square with no premium."
            )
    if not 2 <= min(len(rows), width) <= max(len(rows), width) <= LONGEST_LINE:
        raise InputError(
            f"{document.name} is {len(rows)} squares by {width}. A layout has from 2 to "
            f"{LONGEST_LINE} each way. Write one row a line, with a dot for no premium."
        )
    return Layout(name, tuple(premiums))


def _own_layout(tiles: TileSet) -> str:
    if tiles.name in TILE_SETS.names:
        return tiles.name
    notice = "%s is played on the %s board. For another, give %s."
    log.warning(notice, tiles.name, FOR_OWN_TILES, named("layout"))
    return FOR_OWN_TILES


def layout_for(choice: StrPath | None, tiles: TileSet, encoding: str | None = None) -> Layout:
    """Load a built-in layout by name, a file, or else that of the tiles' game."""
    require_path("layout", choice)
    choice = choice or _own_layout(tiles)
    if choice in TILE_SETS.names:  # A built-in set is named game-language.
        choice = str(choice).partition("-")[0]
    return LAYOUTS.load(choice, _read_layout, encoding)
