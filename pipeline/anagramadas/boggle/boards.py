"""Boards: as text, and as arrays of tiles in which each cell has its neighbours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.messages import N_, named, row_message
from anagramadas.base.notices import warn
from anagramadas.base.validation import wrong_value
from anagramadas.letters.columns import fold_column
from anagramadas.tables.batch import Batch, Problems
from anagramadas.tables.coded import joined_lines

LETTERS = "abcdefghijklmnñopqrstuvwxyz"
"""Spanish order, which gives each letter its code in the trie."""
HOLE = ""
PLAIN_FACES = (HOLE, *LETTERS)
LONG_TILE = r"\[[a-zñ]+\]"
DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
CLASSIC_SIZE = "4x4"
CLASSIC_CELLS = 16

Tiles = NDArray[np.uint16]
BOARD_HEADINGS = {"board": ("board", "boards", "tablero", "tableros", "grid", "cuadricula")}
NOT_A_TILE = "[^a-zñ./]"
# As solvers print a board with its score. Colons with no space may only separate the rows.
WITH_A_NOTE = r"(?s)^([^:]*):(\s.*|[^:]*)$"
MAX_LONG_TILES = 60_000
PRIVATE_USE = 0xF0000
FOLDED = pl.col("folded")
ONE_PER_CELL = pl.col("one_per_cell")
CELLS = pl.col("cells")
HAS_ROWS = FOLDED.str.contains("/")


@dataclass(frozen=True)
class Shape:
    """Cells are numbered in reading order, from 0."""

    rows: int
    columns: int

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    def _cell_at(self, row: int, column: int) -> int | None:
        is_on_board = 0 <= row < self.rows and 0 <= column < self.columns
        return row * self.columns + column if is_on_board else None

    def around(self, cell: int) -> list[int | None]:
        """Return the cell in each direction, or None past an edge."""
        row, column = divmod(cell, self.columns)
        return [self._cell_at(row + down, column + right) for down, right in DIRECTIONS]

    def neighbours(self, cell: int) -> list[int]:
        return [other for other in self.around(cell) if other is not None]

    def neighbour_masks(self) -> list[int]:
        """Return each cell's neighbours as a number, with a bit for each."""
        return [sum(1 << other for other in self.neighbours(cell)) for cell in range(self.cells)]

    def labels(self) -> list[str]:
        """Name the cells as paths do: r1c1 is the top left."""
        places = (divmod(cell, self.columns) for cell in range(self.cells))
        return [f"r{row + 1}c{column + 1}" for row, column in places]

    def cells_of(self, path: str) -> list[int]:
        """Read a `path` column's text."""
        labels = self.labels()
        return [labels.index(label) for label in path.split()]

    def as_much_work_as(self, classic_boards: int) -> int:
        """Return how many boards of this shape take about as long as that many 4x4 ones."""
        return max(1, classic_boards * CLASSIC_CELLS**2 // max(self.cells, CLASSIC_CELLS) ** 2)


def parse_size(size: str) -> Shape:
    """Read `4x4`, `3x4` (rows by columns) or `5`."""
    found = re.fullmatch(r"([0-9]{1,9})(?:\s*[x×*]\s*([0-9]{1,9}))?", str(size).strip().lower())
    if not found:
        raise wrong_value(
            "{option} must be rows by columns, such as 4x4, not {value!r}.", "size", size
        )
    shape = Shape(int(found[1]), int(found[2] or found[1]))
    if not 1 <= shape.cells <= limits.BOARD_CELLS:
        raise input_error(
            "{option} has {cells} cells. A board has from 1 to {limit}.",
            option=named("size", size),
            cells=shape.cells,
            limit=limits.BOARD_CELLS,
        )
    return shape


def written(face: str) -> str:
    if face == HOLE:
        return "."
    return f"[{face}]" if len(face) > 1 else face


@dataclass(frozen=True)
class Boards:
    """Boards of one shape. `tiles[board, cell]` indexes `faces`, which begin with PLAIN_FACES."""

    shape: Shape
    tiles: Tiles
    faces: tuple[str, ...] = PLAIN_FACES

    def __len__(self) -> int:
        return len(self.tiles)

    def __getitem__(self, which: slice | NDArray[np.integer]) -> "Boards":
        return replace(self, tiles=self.tiles[which])

    def spelled(self, board: int) -> list[str]:
        """Return one board's tiles as text."""
        return [self.faces[tile] for tile in self.tiles[board]]

    def texts(self) -> pl.Series:
        """Write each board as rows joined by `/`."""
        # A board of one row keeps its slash, or it would be read back as a square.
        endings = ("", "/", "\n" if self.shape.rows > 1 else "/\n")
        ending_at = np.zeros((self.shape.rows, self.shape.columns), np.uint32)
        ending_at[:, -1] = 1
        ending_at[-1, -1] = 2
        pieces = [written(face) + ending for ending in endings for face in self.faces]
        codes = self.tiles + ending_at.ravel() * len(self.faces)
        return joined_lines(pieces, codes).alias("board")


def _folded(rows: pl.DataFrame) -> pl.Series:
    """Fold each board, with a slash between rows that were on separate lines or spaced apart."""
    text = pl.col("board").str.replace(WITH_A_NOTE, "${1}").str.strip_chars()
    has_spaced_rows = ~text.str.contains("/") & text.str.contains(r"^\S{2,}(\s+\S{2,})+$")
    slashed = (
        pl.when(has_spaced_rows)
        .then(text.str.replace_all(r"\s+", "/"))
        .otherwise(text.str.replace_all(r"\s*\n", "/"))
    )
    return fold_column(rows.select(slashed.fill_null("")).to_series(), keep="/[].?*_")


def _measured(rows: pl.DataFrame) -> pl.DataFrame:
    """Add each board's `folded` text, and its `cells`, `rows` and `columns`."""
    cells = ONE_PER_CELL.str.len_chars() - ONE_PER_CELL.str.count_matches("/")
    square_side = cells.cast(pl.Float64).sqrt().round().cast(pl.UInt32)
    widths = ONE_PER_CELL.str.split("/").list.eval(pl.element().str.len_chars())
    return (
        rows.with_columns(folded=_folded(rows))
        .with_columns(one_per_cell=FOLDED.str.replace_all(LONG_TILE, "a").str.strip_chars("/"))
        .with_columns(
            cells=cells,
            rows=pl.when(HAS_ROWS).then(widths.list.len()).otherwise(square_side),
            columns=pl.when(HAS_ROWS).then(widths.list.max()).otherwise(square_side),
        )
    )


def _fault() -> pl.Expr:
    no_tiles = N_(
        "It has no tiles; write a board as rows joined by /, such as cosa/rtie/anld/emos."
    )
    unclosed = N_(
        "A bracket is not closed, or holds no letters; write a tile of several letters as [qu]."
    )
    no_tile = N_("'{tile}' is not a tile; use letters, [qu] for several, and . for a hole.")
    too_big = N_("It has {count} cells and the limit is {limit}; use a smaller board.")
    too_long = N_("A tile is past the limit of {limit} letters; shorten it.")
    uneven = N_(
        "Its rows differ in length; fill gaps with . and write a tile of several letters as [qu]."
    )
    is_ragged = pl.col("rows") * pl.col("columns") != CELLS
    return (
        pl.when(CELLS == 0)
        .then(row_message(no_tiles))
        .when(ONE_PER_CELL.str.contains(r"[\[\]]"))
        .then(row_message(unclosed))
        .when(ONE_PER_CELL.str.contains(NOT_A_TILE))
        .then(row_message(no_tile, tile=ONE_PER_CELL.str.extract(NOT_A_TILE, 0)))
        .when(CELLS > limits.BOARD_CELLS)
        .then(row_message(too_big, count=CELLS, limit=limits.BOARD_CELLS))
        .when(FOLDED.str.contains(rf"\[[a-zñ]{{{limits.TILE_LETTERS + 1}}}"))
        .then(row_message(too_long, limit=limits.TILE_LETTERS))
        .when(is_ragged & HAS_ROWS)
        .then(row_message(uneven))
        .when(is_ragged)
        .then(row_message("{count} tiles make no square; join the rows with /.", count=CELLS))
    )


def _long_tiles(folded: pl.Series) -> list[str]:
    with_brackets = folded.filter(folded.str.contains("[", literal=True))
    tiles = with_brackets.str.extract_all(LONG_TILE).explode().drop_nulls().unique()
    if len(tiles) > MAX_LONG_TILES:
        raise input_error(
            "The boards have over {limit:,} different tiles of several letters. Split the file.",
            limit=MAX_LONG_TILES,
        )
    return tiles.sort().to_list()


def coded_boards(folded: pl.Series, shape: Shape) -> Boards:
    """Read boards that are known to be folded, faultless and of this shape."""
    folded = folded.str.replace_all(r"\[([a-zñ])\]", "${1}")
    long_tiles = _long_tiles(folded)
    # With a private character for each long tile, all the boards are one array of code points.
    stand_ins = [chr(PRIVATE_USE + index) for index in range(len(long_tiles))]
    text = folded.str.replace_many([*long_tiles, "/"], [*stand_ins, ""]).str.join("").item()
    code_points = np.frombuffer(text.encode("utf-32-le"), "<u4")
    face_of = np.zeros(PRIVATE_USE + len(long_tiles), np.uint16)
    for face, character in enumerate([*LETTERS, *stand_ins], 1):
        face_of[ord(character)] = face
    faces = (*PLAIN_FACES, *(tile.strip("[]") for tile in long_tiles))
    return Boards(shape, face_of[code_points].reshape(-1, shape.cells), faces)


def _look_like_one_board(texts: pl.Series) -> bool:
    """Tell whether these may be one board's rows: four texts of four letters, or nine of nine."""
    is_square = len(texts) in (4, 9) and (texts.str.len_chars() == len(texts)).all()
    return is_square and not texts.str.contains("/").any()


def parse_boards(rows: pl.DataFrame, problems: Problems) -> Iterator[tuple[pl.DataFrame, Boards]]:
    """Parse rows of `line` and `board`. Yield each shape's rows beside their boards."""
    if _look_like_one_board(rows["board"]):
        warn(
            "These are taken as {count} small boards. "
            "If they are the rows of one, join them with /.",
            count=rows.height,
        )
    usable = problems.sift(_measured(rows), "board", _fault()).drop("one_per_cell", "cells")
    for (height, width), group in usable.partition_by("rows", "columns", as_dict=True).items():
        yield group.select(rows.columns), coded_boards(group["folded"], Shape(height, width))


def parse_board(text: str) -> Boards:
    """Parse one board, or raise."""
    batch = Batch.of_texts("board", [text])
    (rows,) = batch
    ((_, boards),) = parse_boards(rows, batch.problems)
    return boards
