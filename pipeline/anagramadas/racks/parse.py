"""Racks and patterns, from text to coded tiles."""

import re
from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import InputError, input_error
from anagramadas.base.messages import N_, _, named, placed, quoted, row_message
from anagramadas.base.notices import warn
from anagramadas.letters.columns import fold_column
from anagramadas.letters.folding import fold
from anagramadas.racks.tiles import BLANK, NO_TILE, TileSet
from anagramadas.tables.batch import Problems

RACK_HEADINGS = {
    "rack": ("rack", "racks", "atril", "atriles", "tiles", "fichas", "letters", "letras")
}
UNCLOSED = N_(
    "A bracket is not closed, or holds no letters; write a tile of several letters as [ch]."
)
BRACKETED = r"\[[^\[\]]+\]"
LONGEST_PATTERN = 60
WILDCARDS = {".": ".", "?": ".", "_": ".", "*": ".*"}
PATTERN_PART = re.compile(rf"{BRACKETED}|[^\[\].*?_]+|.", re.DOTALL)
FOLDED = pl.col("folded")
TILE_COUNT = pl.col("coded").str.len_chars()


def split_tiles(text: str) -> list[str]:
    """Split a written rack into its tiles: `A[CH]?` is three."""
    return re.findall(f"{BRACKETED}|.", text)


@lru_cache(maxsize=8)
def _first_unknown_tile(tiles: TileSet) -> pl.Expr:
    bracketed = [f"[{face}]" for face in (*tiles.faces, BLANK)]
    known = "|".join(map(pl.escape_regex, [*tiles.written, *bracketed, BLANK]))
    # Only the few racks that fail this quick test are taken apart.
    suspect = pl.when(~FOLDED.str.contains(f"^({known})*$")).then(FOLDED)
    return suspect.str.replace(f"^({known})*", "").str.extract(f"(?s)^({BRACKETED}|.)")


def rack_fault(
    tiles: TileSet, max_tiles: int = limits.RACK_TILES, max_blanks: int = limits.RACK_BLANKS
) -> pl.Expr:
    """Say why a row of `coded_racks` can't be played, or give null."""
    unknown = pl.col("unknown")
    blanks = pl.col("blanks")
    not_in_the_set = row_message(
        "The tile '{tile}' is not in {tiles}; remove it, use ? for a blank, or change {--tiles}.",
        tile=unknown.str.head(20),
        tiles=tiles.name,
    )
    too_many_blanks = N_("It has {count} blanks and the limit is {limit}; remove some.")
    too_many_tiles = N_("It has {count} tiles and the limit is {limit}; remove some.")
    return (
        pl.when(unknown.is_in(["[", "]"]))
        .then(row_message(UNCLOSED))
        .when(unknown.is_not_null())
        .then(not_in_the_set)
        .when(TILE_COUNT == 0)
        .then(row_message("It has no tiles; write some, or remove it."))
        .when(blanks > max_blanks)
        .then(row_message(too_many_blanks, count=blanks, limit=max_blanks))
        .when(max_tiles < TILE_COUNT)
        .then(row_message(too_many_tiles, count=TILE_COUNT, limit=max_tiles))
    )


def coded_racks(rows: pl.DataFrame, tiles: TileSet) -> pl.DataFrame:
    """Add each `rack` as `coded` tiles, with its `blanks` and its first `unknown` tile."""
    folded = fold_column(rows["rack"].fill_null(""), keep="[]?*_.")
    return rows.with_columns(folded=folded.str.replace_all("[*_]", BLANK)).with_columns(
        coded=tiles.code_rack(FOLDED),
        blanks=FOLDED.str.count_matches(BLANK, literal=True).cast(pl.Int64),
        unknown=_first_unknown_tile(tiles),
    )


def parse_racks(rows: pl.DataFrame, tiles: TileSet, problems: Problems) -> pl.DataFrame:
    """Return each usable `rack` with its `blanks`, and its other tiles' histogram and `size`."""
    usable = problems.sift(coded_racks(rows, tiles), "rack", rack_fault(tiles)).lazy()
    size = TILE_COUNT - pl.col("blanks")
    return usable.select(
        "line", "rack", "blanks", *tiles.histogram(pl.col("coded")), size=size
    ).collect()


def warn_of_split_tiles(rows: pl.DataFrame, tiles: TileSet) -> bool:
    """Point out the first rack whose letters may be meant as one tile. Tell if there was one."""
    long_faces = [face for face in tiles.faces if len(face) > 1]
    if not long_faces:
        return False
    unbracketed = pl.col("rack").str.to_lowercase().str.replace_all(BRACKETED, " ")
    faces = rows.select("rack", face=unbracketed.str.extract(f"({'|'.join(long_faces)})"))
    for rack, face in faces.drop_nulls().head(1).iter_rows():
        notice = N_(
            "In {rack!r}, {tile} is taken as {count} tiles. The one tile is typed [{tile}]."
        )
        warn(notice, rack=rack, tile=face, count=len(face))
        return True
    return False


@dataclass(frozen=True)
class Pattern:
    """`regex` matches coded words, and `board` is the coded tiles that it takes from the board."""

    regex: str = ""
    board: str = ""


def _coded_part(part: str, tiles: TileSet, where: str) -> str:
    """Code a pattern's run of letters, or its one tile in brackets."""
    if part in ("[", "]"):
        raise InputError(placed(where, _(UNCLOSED)))
    letters = part.strip("[]")
    coded: str = pl.select(tiles.code_word(pl.lit(letters))).item()
    are_tiles = letters.isalpha() and coded.isascii() and NO_TILE not in coded
    is_bracketed = part != letters
    if are_tiles and (len(coded) == 1 or not is_bracketed):
        return coded
    unknown = (letter for letter in letters if letter not in "".join(tiles.faces))
    tile = next(unknown, part)
    raise input_error(
        "{place}: the tile {tile!r} is not in {tiles}. Correct it.",
        place=where,
        tile=tile,
        tiles=tiles.name,
    )


def parse_pattern(text: str | None, tiles: TileSet) -> Pattern:
    """Read a pattern: a letter is on the board, `.` is a tile from the rack, and `*` any number."""
    if text is None:
        return Pattern()
    where = f"{named('pattern')} {quoted(text)}"
    folded = fold(text.replace("…", "..."), keep="[].*?_")
    if not 1 <= len(folded) <= LONGEST_PATTERN:
        raise input_error(
            "{place} must have from 1 to {limit} letters and marks, as in ..r.",
            place=where,
            limit=LONGEST_PATTERN,
        )
    regex = ""
    board = ""
    for part in PATTERN_PART.findall(folded):
        if part in WILDCARDS:
            regex += WILDCARDS[part]
        else:
            coded = _coded_part(part, tiles, where)
            regex += coded
            board += coded
    return Pattern(f"^{regex}$", board)
