"""Tile sets: the built-in ones in `tile_sets/`, or a user's table of tile, count and points.

Inside, a word or rack is *coded*: one ASCII symbol a tile, so that LL is one symbol and L+L is two.
"""

import re
import string
from dataclasses import dataclass
from importlib.resources import as_file, files
from pathlib import Path

import polars as pl

from anagramadas import limits
from anagramadas.errors import InputError, quoted
from anagramadas.files import StrPath
from anagramadas.letters.folding import ALPHABET, fold, stray
from anagramadas.letters.languages import rules_for
from anagramadas.letters.signatures import MOST_REPEATS, SIGNATURE, count_at, histogram
from anagramadas.tables.problems import fatal
from anagramadas.tables.reader import read_rows

BUILT_IN = ("apalabrados", "scrabble-es", "scrabble-en")
SYMBOLS = string.ascii_uppercase + "012345"
BLANK, NO_TILE = "?", "!"
BONUS_TILES = 7
MOST_IN_BAG, MOST_POINTS = 500, 10_000
HEADINGS = {
    "tile": ("tile", "tiles", "ficha", "fichas", "letter", "letra"),
    "count": ("count", "cantidad", "numero", "number", "n"),
    "points": ("points", "puntos", "value", "valor", "score"),
}


@dataclass(frozen=True)
class TileSet:
    name: str
    faces: tuple[str, ...]
    counts: tuple[int, ...]
    points: tuple[int, ...]
    blanks: int
    bonus: int

    @property
    def symbols(self) -> str:
        return SYMBOLS[: len(self.faces)]

    @property
    def written(self) -> list[str]:
        return [f"[{face}]" if len(face) > 1 else face for face in self.faces]

    def code_word(self, folded: pl.Expr) -> pl.Expr:
        """Spell a word in tiles. Where the set has a tile of several letters, single ones may not stand in for it."""
        codes = dict.fromkeys(ALPHABET, NO_TILE) | dict(zip(self.faces, self.symbols, strict=True))
        faces = sorted(codes, key=len, reverse=True)
        return folded.str.replace_many(faces, [codes[face] for face in faces], leftmost=True)

    def code_rack(self, folded: pl.Expr) -> pl.Expr:
        """Code tiles as they are written on a rack, leaving alone whatever is not in the set."""
        unbracketed = folded.str.replace_all(r"\[([a-zñ?])\]", "${1}")
        return unbracketed.str.replace_many(self.written, list(self.symbols), leftmost=True)

    def histogram(self, coded: pl.Expr) -> list[pl.Expr]:
        return histogram(coded, self.symbols)

    def value(self, columns: list[str] = SIGNATURE) -> pl.Expr:
        """Add up the points of a histogram's tiles."""
        worth = (count_at(slot, columns) * points for slot, points in enumerate(self.points))
        return pl.sum_horizontal(worth).cast(pl.Int64)

    def spell(self, histograms: pl.DataFrame) -> pl.Series:
        """Write out each row of two histogram columns as tiles, in the set's order."""
        runs = [pl.Series([tile * n for n in range(MOST_REPEATS + 1)]) for tile in self.written]
        text = pl.concat_str(
            pl.lit(run).gather(count_at(slot, histograms.columns)) for slot, run in enumerate(runs)
        )
        spelled = histograms.unique().with_columns(text=text)
        return histograms.join(spelled, on=histograms.columns, how="left", maintain_order="left")[
            "text"
        ]


def _number(text: str, what: str, place: str, most: int) -> int:
    is_number = re.fullmatch(r"\d{1,9}([.,]0{1,2})?|\d([.,]\d{1,9})?[eE]\+?\d\d?", text)
    value = float(text.replace(",", ".")) if is_number else -1.0
    if not 0 <= value <= most or not value.is_integer():
        raise InputError(
            f"{place}: the {what} is {quoted(text)}. Write a whole number from 0 to {most:,}."
        )
    return int(value)


def read_tiles(path: StrPath, name: str) -> TileSet:
    tiles: dict[str, tuple[int, int]] = {}
    for rows in read_rows(path, HEADINGS, fatal(f"{path}, line")):
        for line, tile, count, points in rows.select("line", *HEADINGS).iter_rows():
            face, place = fold(tile, keep="?*_"), f"{path}, line {line}"
            if tile.startswith("#"):
                continue
            face = BLANK if face in ("*", "_", "blank", "comodin") else face
            if face in tiles:
                raise InputError(
                    f"{place}: {quoted(tile)} is listed twice, accents aside. Remove one."
                )
            if face != BLANK and (not face or stray(face) or len(face) > limits.TILE_LETTERS):
                raise InputError(
                    f"{place}: {quoted(tile)} is not a tile. Write letters, ? for the blank, or bonus."
                )
            tiles[face] = (
                0 if face == "bonus" else _number(count, "count", place, MOST_IN_BAG),
                _number(
                    points or (count if face == "bonus" else "0" * (face == BLANK)),
                    "score",
                    place,
                    MOST_POINTS,
                ),
            )
            if face == BLANK and tiles[face][1]:
                raise InputError(f"{place}: a blank scores 0, not {points}. Correct it.")
    in_bag = sum(count for count, _ in tiles.values())
    blanks, bonus = tiles.pop(BLANK, (0, 0))[0], tiles.pop("bonus", (0, 0))[1]
    if not 1 <= len(tiles) <= len(SYMBOLS) or in_bag > MOST_IN_BAG:
        raise InputError(
            f"{path} has {len(tiles)} kinds of tile and {in_bag} in all. "
            f"A set has from 1 to {len(SYMBOLS)} kinds, and at most {MOST_IN_BAG} tiles."
        )
    faces = tuple(sorted(tiles, key=lambda face: face.replace("ñ", "n~")))
    return TileSet(
        name,
        faces,
        tuple(tiles[f][0] for f in faces),
        tuple(tiles[f][1] for f in faces),
        blanks,
        bonus,
    )


def tiles_for(choice: StrPath | None, language: str) -> TileSet:
    """Load a built-in set by name, a file, or else the language's own set."""
    choice = choice or rules_for(language)["tiles"]
    if choice in BUILT_IN:
        with as_file(files("anagramadas.racks") / "tile_sets" / f"{choice}.csv") as path:
            return read_tiles(path, str(choice))
    if not Path(choice).exists():
        raise InputError(
            f"--tiles {choice} is neither a file nor a built-in set. The sets are {', '.join(BUILT_IN)}."
        )
    return read_tiles(choice, Path(choice).name)
