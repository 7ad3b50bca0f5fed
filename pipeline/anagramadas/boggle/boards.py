"""Boards: from text to arrays of tiles and back, and which cell touches which."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas import limits
from anagramadas.errors import InputError, quoted
from anagramadas.letters.columns import fold_column
from anagramadas.tables.problems import Problems, fatal, numbered

log = logging.getLogger(__name__)

LETTERS = "abcdefghijklmnñopqrstuvwxyz"
"""Spanish order, which gives each letter its code in the trie."""
PLAIN_FACES = ("", *LETTERS)
DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
BOARD_HEADINGS = {"board": ("board", "boards", "tablero", "tableros", "grid", "cuadricula")}
LONG_TILE = r"\[[a-zñ]+\]"
MOST_FACES = 60_000
_PRIVATE_USE = 0xF0000


@dataclass(frozen=True)
class Shape:
    rows: int
    columns: int

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    def around(self, cell: int) -> list[int | None]:
        """Return the cell in each direction, or None past an edge."""
        row, column = divmod(cell, self.columns)
        places = [(row + down, column + right) for down, right in DIRECTIONS]
        return [
            r * self.columns + c if 0 <= r < self.rows and 0 <= c < self.columns else None
            for r, c in places
        ]

    def neighbours(self, cell: int) -> list[int]:
        return [other for other in self.around(cell) if other is not None]

    def labels(self) -> list[str]:
        """Name the cells as paths do: r1c1 is the top left."""
        return [
            f"r{row + 1}c{column + 1}" for row in range(self.rows) for column in range(self.columns)
        ]


def parse_size(size: str) -> Shape:
    """Read `4x4`, `3x4` (rows by columns) or `5`."""
    found = re.fullmatch(r"([0-9]{1,9})(?:\s*[x×*]\s*([0-9]{1,9}))?", size.strip().lower())
    if not found:
        raise InputError(f"--size {quoted(size)} is not rows by columns. Write it as 4x4.")
    shape = Shape(int(found[1]), int(found[2] or found[1]))
    if not 1 <= shape.cells <= limits.BOARD_CELLS:
        raise InputError(
            f"--size {size} has {shape.cells} cells. A board has from 1 to {limits.BOARD_CELLS}."
        )
    return shape


def written(face: str) -> str:
    return f"[{face}]" if len(face) > 1 else face or "."


def joined(pieces: Sequence[str], codes: NDArray[np.integer]) -> pl.Series:
    """Concatenate the pieces that the codes pick, and return the lines that they make."""
    table = np.array([piece.encode() for piece in pieces])
    padded = table[codes.ravel()].view(np.uint8)
    return (
        pl.read_lines(padded[padded != 0].tobytes()).to_series()
        if codes.size
        else pl.Series([], dtype=pl.String)
    )


@dataclass(frozen=True)
class Boards:
    """Boards of one shape. `tiles[board, cell]` is an index into `faces`, which begin with `PLAIN_FACES`."""

    shape: Shape
    tiles: NDArray[np.uint16]
    faces: tuple[str, ...] = PLAIN_FACES

    def __len__(self) -> int:
        return len(self.tiles)

    def __getitem__(self, which: slice | NDArray[np.integer]) -> "Boards":
        return replace(self, tiles=self.tiles[which])

    def spelled(self, board: int) -> list[str]:
        """Return one board's tiles as text. A hole is empty."""
        return [self.faces[tile] for tile in self.tiles[board]]

    def texts(self) -> pl.Series:
        """Write each board as rows joined by `/`."""
        ends = ("", "/", "\n" if self.shape.rows > 1 else "/\n")
        end = np.zeros(self.shape.cells, np.uint32)
        end[self.shape.columns - 1 :: self.shape.columns], end[-1] = 1, 2
        pieces = [written(face) + end for end in ends for face in self.faces]
        return joined(pieces, self.tiles + end * len(self.faces)).alias("board")


def _measured(rows: pl.DataFrame, problems: Problems) -> pl.DataFrame:
    """Add each board's `folded` text, `rows` and `columns`, and set aside those that aren't boards."""
    text, folded, bare = pl.col("board").str.strip_chars(), pl.col("folded"), pl.col("bare")
    spaced_rows = ~text.str.contains("/") & text.str.contains(r"^\S{2,}(\s+\S{2,})+$")
    lines = (
        pl.when(spaced_rows)
        .then(text.str.replace_all(r"\s+", "/"))
        .otherwise(text.str.replace_all(r"\s*\n", "/"))
    )
    rows = rows.with_columns(
        folded=fold_column(rows.select(lines.fill_null("")).to_series(), keep="/[].?*_")
    )
    cells = bare.str.len_chars() - bare.str.count_matches("/")
    side = cells.cast(pl.Float64).sqrt().round().cast(pl.UInt32)
    has_rows, widths = (
        folded.str.contains("/"),
        bare.str.split("/").list.eval(pl.element().str.len_chars()),
    )
    rows = rows.with_columns(
        bare=folded.str.replace_all(LONG_TILE, "a").str.strip_chars("/")
    ).with_columns(
        rows=pl.when(has_rows).then(widths.list.len()).otherwise(side),
        columns=pl.when(has_rows).then(widths.list.max()).otherwise(side),
        cells=cells,
    )
    cells, stray = pl.col("cells"), "[^a-zñ./]"
    too_long = rf"\[[a-zñ]{{{limits.TILE_LETTERS + 1}}}"
    fault = (
        pl.when(cells == 0)
        .then(
            pl.lit(
                "it has no tiles; write a board as rows joined by /, such as cosa/rtie/anld/emos"
            )
        )
        .when(bare.str.contains(r"[\[\]]"))
        .then(
            pl.lit(
                "a bracket is not closed, or holds no letters; write a tile of several letters as [qu]"
            )
        )
        .when(bare.str.contains(stray))
        .then(
            pl.format(
                "'{}' is not a tile; use letters, [qu] for several, and . for a hole",
                bare.str.extract(stray, 0),
            )
        )
        .when(cells > limits.BOARD_CELLS)
        .then(
            pl.format(
                "it has {} cells and the limit is " + f"{limits.BOARD_CELLS}; use a smaller board",
                cells,
            )
        )
        .when(folded.str.contains(too_long))
        .then(pl.lit(f"a tile is past the limit of {limits.TILE_LETTERS} letters; shorten it"))
        .when((cells != pl.col("rows") * pl.col("columns")) & has_rows)
        .then(
            pl.lit(
                "its rows differ in length; fill gaps with . and write a tile of several letters as [qu]"
            )
        )
        .when(cells != pl.col("rows") * pl.col("columns"))
        .then(pl.format("{} tiles make no square; join the rows with /", cells))
    )
    return problems.sift(rows, "board", fault).drop("bare", "cells")


def _coded(folded: pl.Series, shape: Shape) -> Boards:
    folded = folded.str.replace_all(r"\[([a-zñ])\]", "${1}")
    long = (
        folded.filter(folded.str.contains("[", literal=True)).str.extract_all(LONG_TILE).explode()
    )
    tiles: list[str] = long.drop_nulls().unique().sort().to_list()
    if len(tiles) > MOST_FACES:
        raise InputError(
            f"The boards have over {MOST_FACES:,} different tiles of several letters. Split the file."
        )
    marks = [chr(_PRIVATE_USE + index) for index in range(len(tiles))]
    text = folded.str.replace_many([*tiles, "/"], [*marks, ""]).str.join("").item()
    codes = np.zeros(_PRIVATE_USE + len(tiles), np.uint16)
    codes[[ord(mark) for mark in (*LETTERS, *marks)]] = np.arange(1, len(PLAIN_FACES) + len(tiles))
    coded = codes[np.frombuffer(text.encode("utf-32-le"), "<u4")].reshape(-1, shape.cells)
    return Boards(shape, coded, (*PLAIN_FACES, *(tile[1:-1] for tile in tiles)))


def parse_boards(rows: pl.DataFrame, problems: Problems) -> Iterator[tuple[pl.DataFrame, Boards]]:
    """Parse a batch with `line` and `board`. Yield each shape's rows beside their boards."""
    sizes = rows["board"].str.len_chars()
    if (
        rows.height in (4, 9)
        and (sizes == rows.height).all()
        and not rows["board"].str.contains("/").any()
    ):
        log.warning(
            "These are taken as %d small boards. If they are the rows of one, join them with /.",
            rows.height,
        )
    for (height, width), group in (
        _measured(rows, problems).partition_by("rows", "columns", as_dict=True).items()
    ):
        yield group.drop("folded", "rows", "columns"), _coded(group["folded"], Shape(height, width))


def parse_board(text: str) -> Boards:
    """Parse one board, or raise."""
    return next(parse_boards(numbered(board=[text]), fatal()))[1]
