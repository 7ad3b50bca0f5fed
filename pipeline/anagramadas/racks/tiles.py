"""Tile sets: the built-in ones, each a file in `tile_sets/`, or a user's own table.

Inside, a word or rack is *coded*: one ASCII symbol a tile, so that LL is one symbol and L+L is two.
"""

import re
import string
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.files import PathOrText
from anagramadas.base.game_files import GameFiles
from anagramadas.base.messages import N_, any_of, at_line
from anagramadas.letters.folding import ALPHABET, fold, stray
from anagramadas.letters.languages import rules_for
from anagramadas.letters.signatures import MAX_REPEATS, count_at, histogram
from anagramadas.tables.batch import Batch, Problems
from anagramadas.tables.read.documents import Document, open_document
from anagramadas.tables.read.headers import Header, find_header, shape_of
from anagramadas.tables.read.reader import read_columns, rows_under

SYMBOLS = string.ascii_uppercase + "012345"
BLANK = "?"
OTHER_BLANKS = ("*", "_", "blank", "comodin")
NO_TILE = "!"
BONUS = "bonus"
TILES_FOR_BONUS = 7
MAX_IN_BAG = 500
MAX_POINTS = 10_000
MAX_IN_A_RULE = 100
HEADINGS = {
    "tile": ("tile", "tiles", "ficha", "fichas", "letter", "letra"),
    "count": ("count", "cantidad", "numero", "number", "n"),
    "points": ("points", "puntos", "value", "valor", "score"),
}
ENGINE_PLACES = {"tile": 0, "count": 2, "points": 3}
MACONDO_PLACES = {"tile": 0, "count": 1, "points": 2}
ENGINE_BONUS = 50  # The engines' files have no bonus row, since they assume Scrabble's.
# A whole number as a spreadsheet may save it: 12, 12,00 or 1.2E+01.
NUMBER = re.compile(r"\d{1,9}([.,]0{1,2})?|\d([.,]\d{1,9})?[eE]\+?\d\d?")
NOT_A_COUNT = N_("{place}: the count is {text!r}. Write a whole number from 0 to {limit:,}.")
NOT_A_SCORE = N_("{place}: the score is {text!r}. Write a whole number from 0 to {limit:,}.")


class Rules(NamedTuple):
    """When a player may exchange, and how a game ends. The defaults are English Scrabble's.

    Each is a row of a set's table, as the bonus is.
    """

    exchange: int = 7
    """The fewest tiles in the bag that allow an exchange."""
    scoreless: int = 6
    """So many turns in a row with no word end the game."""
    passes: int = 0
    """So do this many passes in a row, unless it is 0."""
    forfeit: int = 0
    """After this many passes in a row, the player who passed last loses. 0 is never."""

    @property
    def passes_to_end(self) -> int:
        """Return how many passes in a row end the game, by whichever rule comes first."""
        return min(rule for rule in (self.scoreless, self.passes, self.forfeit) if rule)


@dataclass(frozen=True, kw_only=True)
class TileSet:
    name: str
    faces: tuple[str, ...]
    counts: tuple[int, ...]
    points: tuple[int, ...]
    blanks: int
    bonus: int
    rules: Rules

    @property
    def symbols(self) -> list[str]:
        return list(SYMBOLS[: len(self.faces)])

    @property
    def written(self) -> list[str]:
        """Return the faces as a rack shows them."""
        return [f"[{face}]" if len(face) > 1 else face for face in self.faces]

    def code_word(self, folded: pl.Expr) -> pl.Expr:
        """Spell a word in tiles. Single letters may not stand in for a tile of several."""
        codes = dict.fromkeys(ALPHABET, NO_TILE) | dict(zip(self.faces, self.symbols, strict=True))
        longest_first = sorted(codes, key=len, reverse=True)
        symbols = [codes[face] for face in longest_first]
        return folded.str.replace_many(longest_first, symbols, leftmost=True)

    def code_rack(self, folded: pl.Expr) -> pl.Expr:
        """Code tiles as they are written on a rack, leaving alone whatever is not in the set."""
        unbracketed = folded.str.replace_all(r"\[([a-zñ?])\]", "${1}")
        return unbracketed.str.replace_many(self.written, self.symbols, leftmost=True)

    def histogram(self, coded: pl.Expr) -> list[pl.Expr]:
        return histogram(coded, self.symbols)

    def value(self) -> pl.Expr:
        """Add up the points of a histogram's tiles."""
        worth = [count_at(slot) * points for slot, points in enumerate(self.points)]
        return pl.sum_horizontal(worth).cast(pl.Int64)

    def spell(self, histograms: pl.DataFrame) -> pl.Series:
        """Write out each row of two histogram columns as tiles, in the set's order."""
        halves = histograms.columns
        pieces = []
        for slot, tile in enumerate(self.written):
            repeated = pl.Series([tile * count for count in range(MAX_REPEATS + 1)])
            pieces.append(pl.lit(repeated).gather(count_at(slot, halves)))
        spelled = histograms.unique().with_columns(text=pl.concat_str(pieces))
        return histograms.join(spelled, on=halves, how="left", maintain_order="left")["text"]


class _Entry(NamedTuple):
    in_bag: int = 0
    points: int = 0


def _number(text: str, message: str, place: str, most: int) -> int:
    if NUMBER.fullmatch(text):
        value = float(text.replace(",", "."))
        if value <= most and value.is_integer():
            return int(value)
    raise input_error(message, place=place, text=text, limit=most)


def _face(tile: str, place: str) -> str:
    face = fold(tile, keep="?*_")
    if face in (BLANK, *OTHER_BLANKS):
        return BLANK
    if face in (BONUS, *Rules._fields):
        return face
    if not face or stray(face) or len(face) > limits.TILE_LETTERS:
        raise input_error(
            "{place}: {tile!r} is not a tile. Write letters, ? for the blank, or {others}.",
            place=place,
            tile=tile,
            others=any_of([BONUS, *Rules._fields]),
        )
    return face


def _entry(face: str, count: str, points: str, place: str) -> _Entry:
    if face == BONUS:  # Its one number may stand in either column.
        return _Entry(points=_number(points or count, NOT_A_SCORE, place, MAX_POINTS))
    if face in Rules._fields:
        return _Entry(points=_number(points or count, NOT_A_COUNT, place, MAX_IN_A_RULE))
    in_bag = _number(count, NOT_A_COUNT, place, MAX_IN_BAG)
    if face != BLANK:
        return _Entry(in_bag, _number(points, NOT_A_SCORE, place, MAX_POINTS))
    if _number(points or "0", NOT_A_SCORE, place, MAX_POINTS):
        raise input_error(
            "{place}: a blank scores 0, not {points}. Correct it.", place=place, points=points
        )
    return _Entry(in_bag)


def _engine_header(document: Document) -> Header | None:
    """Find the rows of a game engine's file, which has no header.

    MAGPIE and wolges write tile, blank form, count, points and more. macondo writes tile, count,
    points, and 1 for a vowel.
    """
    headed = find_header(document, HEADINGS)
    # One heading doesn't make a header, since the tile N looks like one.
    if headed and len(headed.places) == len(HEADINGS):
        return None
    for view in document.heads:
        wide = [(line, cells) for line, cells in document.rows(view) if len(cells) > 3]
        with_blank_form = [row for row in wide if row[1][0].lower() == row[1][1].lower() != ""]
        with_vowel = [row for row in wide if shape_of(row[1]) == "tnnn" and row[1][3][0] in "01"]
        for theirs, places in [(with_blank_form, ENGINE_PLACES), (with_vowel, MACONDO_PLACES)]:
            if 2 * len(theirs) > len(wide):
                first_line, cells = theirs[0]
                return Header(view, first_line - 1, [""] * len(cells), places)
    return None


def _read_entries(path: PathOrText, encoding: str | None) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    with open_document(path, encoding=encoding) as document:
        header = _engine_header(document)
        frames = rows_under(document, header) if header else read_columns(document, HEADINGS)
        batch = Batch(frames, Problems(file=document.name))
        rows = [row for each in batch for row in each.rows(named=True)]
    for row in rows:
        if row["tile"].startswith("#"):
            continue
        place = at_line(document.name, row["line"])
        face = _face(row["tile"], place)
        if face in entries:
            raise input_error(
                "{place}: {tile!r} is listed twice, accents aside. Remove one.",
                place=place,
                tile=row["tile"],
            )
        entries[face] = _entry(face, row["count"], row["points"], place)
    if header:
        entries.setdefault(BONUS, _Entry(points=ENGINE_BONUS))
    return entries


def _read_tiles(path: PathOrText, name: str, encoding: str | None) -> TileSet:
    entries = _read_entries(path, encoding)
    in_bag = sum(entry.in_bag for entry in entries.values())
    blanks = entries.pop(BLANK, _Entry()).in_bag
    bonus = entries.pop(BONUS, _Entry()).points
    rules = {name: entries.pop(name).points for name in Rules._fields if name in entries}
    if rules.get("scoreless") == 0:
        raise input_error(
            "{file}: with scoreless at 0, a game might never end. Raise it.", file=path
        )
    if not 1 <= len(entries) <= len(SYMBOLS) or in_bag > MAX_IN_BAG:
        raise input_error(
            "{file} has {count} kinds of tile and {in_bag} in all. "
            "A set has from 1 to {max_kinds} kinds, and at most {limit} tiles.",
            file=path,
            count=len(entries),
            in_bag=in_bag,
            max_kinds=len(SYMBOLS),
            limit=MAX_IN_BAG,
        )
    faces = sorted(entries, key=lambda face: face.replace("ñ", "n~"))  # Spanish order
    return TileSet(
        name=name,
        faces=tuple(faces),
        counts=tuple(entries[face].in_bag for face in faces),
        points=tuple(entries[face].points for face in faces),
        blanks=blanks,
        bonus=bonus,
        rules=Rules(**rules),
    )


TILE_SETS = GameFiles(files(__package__) / "tile_sets", ".csv", option="tiles", read=_read_tiles)


def tiles_for(choice: PathOrText | None, language: str, encoding: str | None = None) -> TileSet:
    """Load a built-in set by name, a file, or else the language's own set."""
    return TILE_SETS.load(choice or rules_for(language)["tiles"], encoding)
