"""Racks and patterns, from text to coded tiles."""

import re
from dataclasses import dataclass

import polars as pl

from anagramadas import limits
from anagramadas.errors import InputError, quoted
from anagramadas.letters.columns import fold_column
from anagramadas.letters.folding import fold
from anagramadas.racks.tiles import BLANK, NO_TILE, TileSet
from anagramadas.tables.problems import Problems

RACK_HEADINGS = {
    "rack": ("rack", "racks", "atril", "atriles", "tiles", "fichas", "letters", "letras")
}
UNCLOSED = "a bracket is not closed, or holds no letters; write a tile of several letters as [ch]"
LONGEST_PATTERN = 60


def parse_racks(rows: pl.DataFrame, tiles: TileSet, problems: Problems) -> pl.DataFrame:
    """Add each rack's histogram, its `size` without blanks and its `blanks`, and set aside the bad ones."""
    folded, coded = pl.col("folded"), pl.col("coded")
    rows = rows.with_columns(
        folded=fold_column(rows["rack"].fill_null(""), keep="[]?*_.").str.replace_all("[*_]", BLANK)
    )
    rows = rows.with_columns(
        coded=tiles.code_rack(folded), blanks=folded.str.count_matches(BLANK, literal=True)
    )
    known = "|".join(
        map(pl.escape_regex, [*tiles.written, *(f"[{f}]" for f in (*tiles.faces, BLANK)), BLANK])
    )
    unknown, count = pl.col("unknown"), coded.str.len_chars()
    suspect = pl.when(~folded.str.contains(f"^({known})*$")).then(folded)
    rows = rows.with_columns(
        unknown=suspect.str.replace(f"^({known})*", "").str.extract(r"(?s)^(\[[^\[\]]+\]|.)")
    )
    fault = (
        pl.when(unknown.is_in(["[", "]"]))
        .then(pl.lit(UNCLOSED))
        .when(unknown.is_not_null())
        .then(
            "the tile '"
            + unknown.str.head(20)
            + f"' is not in {tiles.name}; remove it, use ? for a blank, or change --tiles"
        )
        .when(count == 0)
        .then(pl.lit("it has no tiles; write some, or remove it"))
        .when(pl.col("blanks") > limits.RACK_BLANKS)
        .then(
            pl.format(
                "it has {} blanks and the limit is " + f"{limits.RACK_BLANKS}; remove some",
                "blanks",
            )
        )
        .when(count > limits.RACK_TILES)
        .then(
            pl.format(
                "it has {} tiles and the limit is " + f"{limits.RACK_TILES}; remove some", count
            )
        )
    )
    good = problems.sift(rows, "rack", fault).lazy().with_columns(pl.col("blanks").cast(pl.Int64))
    return good.select(
        "rack", "blanks", *tiles.histogram(coded), size=count - pl.col("blanks")
    ).collect()


@dataclass(frozen=True)
class Pattern:
    """`regex` matches coded words, and `board` is the coded tiles that it takes from the board."""

    regex: str = ""
    board: str = ""


def parse_pattern(text: str | None, tiles: TileSet) -> Pattern:
    """Read a pattern: a letter is on the board, `.` is one tile from the rack, and `*` is any number of them."""
    if text is None:
        return Pattern()
    folded = fold(text.replace("…", "..."), keep="[].*?_")
    if not 1 <= len(folded) <= LONGEST_PATTERN:
        raise InputError(
            f"--pattern {quoted(text)} must have from 1 to {LONGEST_PATTERN} letters and marks, as in ..r."
        )
    regex, board = "", ""
    for part in re.findall(r"\[[^\[\]]+\]|[^\[\].*?_]+|.", folded, re.DOTALL):
        if part in ("[", "]"):
            raise InputError(f"--pattern {quoted(text)}: {UNCLOSED}.")
        if part in ".*?_":
            regex += ".*" if part == "*" else "."
            continue
        letters = part.strip("[]")
        coded = pl.select(tiles.code_word(pl.lit(letters))).item()
        if (
            NO_TILE in coded
            or not letters.isalpha()
            or not coded.isascii()
            or (part != letters and len(coded) > 1)
        ):
            odd = next((c for c in letters if not any(c in face for face in tiles.faces)), part)
            raise InputError(
                f"--pattern {quoted(text)}: the tile {quoted(odd)} is not in {tiles.name}. Correct it."
            )
        regex, board = regex + coded, board + coded
    return Pattern(f"^{regex}$", board)
