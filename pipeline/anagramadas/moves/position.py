"""Positions, from lines of CGP to the arrays that the generator takes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import polars as pl

from anagramadas.base.errors import InputError
from anagramadas.base.messages import N_, _, clause_column, placed, quoted, row_message
from anagramadas.letters.columns import PAST_LATIN_1, rewrite
from anagramadas.letters.folding import ACCENTED, UNACCENTED
from anagramadas.moves.board import rack_text
from anagramadas.moves.generator.codes import (
    BLANK,
    EMPTY,
    MAX_BLANKS,
    RACK_SIZE,
    UNSEEN_TOTALS,
    WALL,
    Bytes,
    Integers,
    Structs,
)
from anagramadas.moves.grid import DOT
from anagramadas.moves.layout import Layout, square_in_words
from anagramadas.racks.parse import BRACKETED, coded_racks, rack_fault
from anagramadas.racks.tiles import BLANK as BLANK_MARK
from anagramadas.racks.tiles import TileSet
from anagramadas.tables.batch import Problems
from anagramadas.tables.coded import joined_lines

POSITION_HEADINGS = {
    "position": ("position", "positions", "cgp", "posicion", "posiciones", "board", "tablero")
}
# The board, the mover's rack, and what follows that
FIELDS = r"(?s)^\s*(?<board>\S*)\s*(?<rack>[^\s/]*)(?<rest>.*)"
# The other racks or the scores. Anything else may be the rest of a rack with spaces in it.
AFTER_A_RACK = r"^(/|\s*$|\s+-?\d)"
LATER_FIELDS = re.compile(
    r"\s*\S*\s*[^\s/]*/?(?P<rival>\S*)\s*(?P<scores>[^\s;]*)\s*(?P<scoreless>[^\s;]*)"
)
SCORES = re.compile(r"-?[0-9]{1,9}(/-?[0-9]{1,9})+")
CGP_PART = re.compile(rf"(?P<gap>[1-9][0-9]?(?![0-9]))|{BRACKETED}|[0-9]+|.")
LONGEST_GAP = 99
OPTION_END = ";"  # It ends each of CGP's options, so a list of positions is not split at it.
# Five rows or more: four players' racks, or a date, have fewer slashes.
BOARD = re.compile(r"\s*([\w.\[\]]+/){4}")
# Codes are written from this character up, which leaves out the slash between rows.
FIRST_CHARACTER = ord("0")


def count_tiles(boards: Bytes, racks: Bytes) -> Integers:
    """Return counts[position, tile] over the board and the rack. Every blank is BLANK."""
    codes = np.hstack([boards, racks])
    places = np.flatnonzero(codes != EMPTY)
    kinds = BLANK + 1
    bins = places // codes.shape[1] * kinds + np.minimum(codes.ravel()[places], BLANK)
    return np.bincount(bins, minlength=len(codes) * kinds).reshape(-1, kinds)


@dataclass(frozen=True)
class Positions:
    """`rows` has each one's `line` and `position`. The arrays hold the generator's codes."""

    rows: pl.DataFrame
    boards: Bytes
    racks: Bytes

    def __len__(self) -> int:
        return self.rows.height

    def __getitem__(self, part: slice) -> Self:
        return type(self)(self.rows[part], self.boards[part], self.racks[part])

    def tile_counts(self) -> Integers:
        return count_tiles(self.boards, self.racks)


class LaterFields(NamedTuple):
    """What follows the mover's rack in CGP. Any of it may be missing."""

    rival: str
    scores: str
    scoreless: str

    @classmethod
    def of(cls, position: str) -> Self:
        found = LATER_FIELDS.match(position)
        assert found, "Every part is optional."
        return cls(*found.groups())


def scores_in(text: str) -> list[int]:
    """Read each player's score, the mover's first. Text that is not scores gives none."""
    return [*map(int, text.split("/"))] if SCORES.fullmatch(text) else []


class BoardFault(NamedTuple):
    row: int | None
    """From 0, if the fault is in one row."""
    cause: str


def _character(code: int) -> str:
    return chr(FIRST_CHARACTER + code)


def _codes_in(texts: pl.Series, width: int) -> Bytes:
    joined = texts.str.join("").cast(pl.Binary).item()
    return np.frombuffer(joined, np.uint8).reshape(-1, width) - np.uint8(FIRST_CHARACTER)


def rack_codes(coded: pl.Series, tiles: TileSet) -> Bytes:
    """Return coded racks in the set's order, with the blanks last."""
    codes = {symbol: tile for tile, symbol in enumerate(tiles.symbols)}
    codes[BLANK_MARK] = BLANK
    written = coded.str.replace_many([*codes], [*map(_character, codes.values())])
    return np.sort(_codes_in(written.str.pad_end(RACK_SIZE, _character(EMPTY)), RACK_SIZE))


@dataclass(frozen=True)
class Notation:
    """How the positions of one game are written."""

    tiles: TileSet
    layout: Layout

    @cached_property
    def codes(self) -> dict[str, int]:
        """Map every way to write a square to its code."""
        codes = {DOT: EMPTY}
        for tile, face in enumerate(self.tiles.faces):
            pairs = zip(ACCENTED, UNACCENTED, strict=True)
            for letters in (face, *(accented for accented, plain in pairs if plain == face)):
                cases = {letters.upper(): tile, letters.title(): tile, letters: BLANK + tile}
                for text, code in cases.items():
                    codes[text if len(text) == 1 else f"[{text}]"] = code
        return codes

    @cached_property
    def tile_counts(self) -> Integers:
        """Return how many of each tile the game has, as `count_tiles` counts them."""
        counts = np.zeros(BLANK + 1, np.int64)
        counts[: len(self.tiles.counts)] = self.tiles.counts
        counts[BLANK] = self.tiles.blanks
        return counts

    def unseen_counts(self, positions: Positions) -> Integers:
        """Return counts[position, tile] of the tiles in the bag or on the rival's rack."""
        counts: Integers = np.maximum(self.tile_counts - positions.tile_counts(), 0)
        return counts

    def unseen(self, positions: Positions) -> Structs:
        """Sum up the unseen tiles for the generator. The bag has all but a full rack of them."""
        counts = self.unseen_counts(positions)
        unseen = np.empty(len(positions), UNSEEN_TOTALS)
        unseen["bag"] = np.maximum(counts.sum(axis=1) - RACK_SIZE, 0)
        unseen["points"] = counts[:, : len(self.tiles.points)] @ self.tiles.points
        return unseen

    def rack_texts(self, racks: Bytes) -> pl.Series:
        """Write each row of codes as a rack shows them."""
        codes = (*range(len(self.tiles.faces)), BLANK)
        texts = {code: rack_text([code], self.tiles) for code in codes} | {WALL: "\n"}
        line_ends = np.full((len(racks), 1), WALL, np.uint8)
        pieces = [texts.get(code, "") for code in range(WALL + 1)]
        return joined_lines(pieces, np.hstack([racks, line_ends]))

    def _width_fault(self, row: int, width: int) -> str:
        message = N_(
            "Row {row} has {count} columns, and the {board} board has {width}; "
            "check the empty squares."
        )
        long_tiles = [tile.upper() for tile in self.tiles.written if len(tile) > 1]
        if long_tiles:
            message = N_(
                "Row {row} has {count} columns, and the {board} board has {width}; "
                "check the empty squares, and write a tile of several letters as {tile}."
            )
        board = {"board": self.layout.name, "width": self.layout.width}
        return _(message, row=row + 1, count=width, tile=next(iter(long_tiles), ""), **board)

    def _square_fault(self, text: str, row: int, column: int) -> str:
        if row >= self.layout.height or column >= self.layout.width:
            message = N_("{text!r} at {square} is outside the board; remove it.")
        elif re.match(r"[^\W\d]{3}", text):
            message = N_(
                "{text!r} at {square} is more than a tile; write one in each cell, and put # "
                "before a title or a note."
            )
        elif re.fullmatch(r"[^\W\d]|\[\w\w+\]|[^\W\d]{2}", text):  # It could be another set's tile.
            message = N_(
                "{text!r} at {square} is not a tile of {tiles}; correct it, or change {--tiles}."
            )
        else:
            message = N_(
                "{text!r} at {square} is not a tile of {tiles}; "
                "write a tile as its capital, and a blank as its letter in lower case."
            )
        return _(message, text=text, square=square_in_words(row, column), tiles=self.tiles.name)

    def board_fault(self, rows: list[list[str]]) -> BoardFault | None:
        """Say what is wrong with a board that is given square by square."""
        layout = self.layout
        if not rows:
            cause = _(
                "It has 0 rows of squares; write {height}, with a dot for each empty square.",
                height=layout.height,
            )
            return BoardFault(None, cause)
        for row, squares in enumerate(rows):
            for column, square in enumerate(squares):
                if square not in self.codes:
                    return BoardFault(row, self._square_fault(square, row, column))
            if len(squares) != layout.width:
                return BoardFault(row, self._width_fault(row, len(squares)))
        if len(rows) != layout.height:
            cause = _(
                "It has {count} rows, and the {board} board has {height}; "
                "correct it, or change {--layout}.",
                count=len(rows),
                board=layout.name,
                height=layout.height,
            )
            return BoardFault(None, cause)
        return None

    def _cgp_fault(self, board: str) -> str:
        if "/" not in board:
            return _(
                "It is not CGP, which is a board's rows joined by /, a space and a rack; "
                "for a grid, give {--board} and {--rack}."
            )
        fault = self.board_fault([squares_in(row) for row in board.split("/")])
        assert fault, f"The quick test refused {board}, and the slow one finds no fault."
        return fault.cause

    def _coded_board(self, board: pl.Expr) -> pl.Expr:
        """Write a board as a character a square, or give null if it can't be used."""
        gaps = {str(count): _character(EMPTY) * count for count in range(LONGEST_GAP, 0, -1)}
        parts = gaps | {text: _character(code) for text, code in self.codes.items()}
        known = "|".join(map(pl.escape_regex, parts))
        is_known = board.str.contains(f"^({known}|/)*$") & ~board.str.contains("[0-9]{3}")
        coded = (board + "/").str.replace_many([*parts], [*parts.values()], leftmost=True)
        any_code = f"[{_character(0)}-{_character(EMPTY)}]"
        shape = f"^({any_code}{{{self.layout.width}}}/){{{self.layout.height}}}$"
        return pl.when(is_known).then(coded.str.extract(shape, 0))

    def rack_fault(self) -> pl.Expr:
        return rack_fault(self.tiles, RACK_SIZE, MAX_BLANKS)

    def racks_of(self, racks: Sequence[str], place: str) -> Bytes:
        """Read some racks. A bad one is an error, which says that it is at this place."""
        coded = coded_racks(pl.DataFrame({"rack": racks}), self.tiles)
        for rack, fault in coded.select("rack", self.rack_fault().alias("fault")).iter_rows():
            if fault:
                raise InputError(placed(f"{place} {quoted(rack)}", fault))
        return rack_codes(coded["coded"], self.tiles)

    def parse(self, rows: pl.DataFrame, problems: Problems, needs_a_rack: bool = True) -> Positions:
        """Read rows of `position`, reporting those that can't be used."""
        texts = rows["position"].fill_null("")
        composed = rewrite(texts, PAST_LATIN_1, lambda some: some.str.normalize("NFC"))
        plan = composed.to_frame().lazy().select(pl.col("position").str.extract_groups(FIELDS))
        fields = plan.unnest().with_columns(squares=self._coded_board(pl.col("board"))).collect()
        rows = coded_racks(rows.hstack(fields), self.tiles)

        # Few boards are wrong, so those are taken apart in Python.
        wrong = rows.filter(pl.col("squares").is_null())["board"].unique()
        board_faults = {board: self._cgp_fault(board) for board in wrong}
        rack = pl.col("rack").str.head(40)
        bad_rack = row_message(
            "The rack is '{rack}': {cause}.", rack=rack, cause=clause_column(self.rack_fault())
        )
        fault = pl.coalesce(
            pl.col("board").replace_strict(board_faults, default=None, return_dtype=pl.String),
            pl.when(pl.col("rest").str.contains(r"\n\s*\S"))
            .then(row_message("It has several lines; give a list with one position in each item."))
            .when((rack == "") & needs_a_rack)
            .then(row_message("It has no rack; put a space after the board, and then your tiles."))
            .when(~pl.col("rest").str.contains(AFTER_A_RACK))
            .then(
                row_message(
                    "What follows the rack is not the scores; write the rack with no spaces."
                )
            ),
            pl.when(rack != "").then(bad_rack),
        )
        usable = problems.sift(rows, "position", fault)
        squares = usable["squares"].str.replace_all("/", "", literal=True)
        boards = _codes_in(squares, self.layout.height * self.layout.width)
        return Positions(
            usable.select("line", "position"), boards, rack_codes(usable["coded"], self.tiles)
        )


def squares_in(row: str) -> list[str]:
    """Spell out a row of CGP, with a dot for each empty square."""
    squares = []
    for part in CGP_PART.finditer(row):
        squares += [DOT] * int(part[0]) if part["gap"] else [part[0]]
    return squares


def has_a_board(text: str) -> bool:
    return bool(BOARD.match(text))
