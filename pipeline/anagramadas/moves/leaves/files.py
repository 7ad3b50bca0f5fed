"""Files of leave values: our weights, the engines' tables, and the weights that we ship."""

from functools import lru_cache
from importlib.resources import files

import numpy as np
import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.files import PathOrText, Text
from anagramadas.base.messages import N_, named, row_message
from anagramadas.base.notices import warn
from anagramadas.letters.folding import fold
from anagramadas.moves.generator.codes import POINT, Integers
from anagramadas.moves.leaves.numbering import (
    LONGEST_LEAVE,
    can_be_held,
    every_leave,
    numbers_of,
    single_tiles,
)
from anagramadas.moves.leaves.weights import Weights, features_of, table_from
from anagramadas.moves.position import rack_codes
from anagramadas.racks.parse import coded_racks, rack_fault, split_tiles
from anagramadas.racks.tiles import TILE_SETS, TileSet
from anagramadas.tables.batch import Batch, Problems
from anagramadas.tables.headings import Headings
from anagramadas.tables.read.documents import Document, open_document
from anagramadas.tables.read.headers import find_header
from anagramadas.tables.read.reader import read_columns

SHIPPED = files(__package__) / "values"
WEIGHT_HEADINGS = {"feature": ("feature", "rasgo"), "weight": ("weight", "peso")}
LEAVE_HEADINGS = {"leave": ("leave", "leaves", "resto")}
TABLE_HEADINGS = {**LEAVE_HEADINGS, "value": ("value", "valor")}
MAX_VALUE = 10**9
POINTS = pl.col("points")


def _valued_rows(document: Document, headings: Headings, problems: Problems) -> pl.DataFrame:
    """Read a table of a name and a number, and add the number as `points`."""
    name, number = headings
    frames = read_columns(document, headings)
    without_notes = (rows.filter(~pl.col(name).str.starts_with("#")) for rows in frames)
    parts = [rows for rows in Batch(without_notes, problems) if rows.height]
    if not parts:
        raise input_error("{file} holds no leave values. Choose another file.", file=document.name)
    plain = pl.col(number).str.replace_many([",", "−"], [".", "-"])
    rows = pl.concat(parts).with_columns(points=plain.cast(pl.Float64, strict=False))
    fault = row_message(
        "Its value is '{text}'; write a number of points, such as -2.5.",
        text=pl.col(number).str.head(40),
    )
    is_usable = (POINTS.abs() <= MAX_VALUE).fill_null(False)
    return problems.sift(rows, name, pl.when(~is_usable).then(fault))


def _without_repeats(rows: pl.DataFrame, name: str, problems: Problems) -> pl.DataFrame:
    """Keep one row for each `key`, and refuse a key that has two values."""
    differs = pl.col("points").first().over("key") != POINTS
    fault = row_message(
        "It is on line {line} too, with another value; remove one.",
        line=pl.col("line").first().over("key"),
    )
    repeated = rows.filter(pl.col("key").is_duplicated())
    problems.sift(repeated, name, pl.when(differs).then(fault))
    return rows.unique("key")


def _feature_key(name: str) -> str:
    """Write a feature so that its case, its spaces and the order of its tiles don't matter."""
    folded = fold(name, keep="[]?")
    return folded if "=" in folded else "".join(sorted(split_tiles(folded)))


def _read_weights(document: Document, tiles: TileSet) -> Weights:
    problems = Problems(file=document.name)
    rows = _valued_rows(document, WEIGHT_HEADINGS, problems)
    _, names = features_of(tiles)
    known = {_feature_key(name): name for name in names}
    keys = pl.Series([known.get(_feature_key(name)) for name in rows["feature"]], dtype=pl.String)
    fault = row_message(
        "It is not a feature of {tiles}; if the file is for other tiles, change {--tiles}. "
        "A feature is copies of one tile, two tiles, or as in vowels=2 consonants=3 blanks=0.",
        tiles=tiles.name,
    )
    rows = problems.sift(
        rows.with_columns(key=keys), "feature", pl.when(keys.is_null()).then(fault)
    )
    weights = dict(_without_repeats(rows, "feature", problems)["key", "points"].iter_rows())
    if unvalued := [text for text in single_tiles(tiles) if text not in weights]:
        notice = N_("{file} has no weight for {missing}. Check that it was made for {tiles}.")
        warn(notice, file=document.name, missing=" ".join(unvalued), tiles=tiles.name)
    return weights


def numbered_leaves(rows: pl.DataFrame, tiles: TileSet, problems: Problems) -> pl.DataFrame:
    """Add to each usable `leave` its number, as `key`."""
    coded = coded_racks(rows.with_columns(rack="leave"), tiles)
    usable = problems.sift(coded, "leave", rack_fault(tiles, LONGEST_LEAVE, LONGEST_LEAVE))
    return usable.with_columns(key=numbers_of(rack_codes(usable["coded"], tiles), tiles))


def _read_table(document: Document, tiles: TileSet) -> Integers:
    problems = Problems(file=document.name)
    rows = _valued_rows(document, TABLE_HEADINGS, problems)
    is_a_feature = pl.col("leave").str.contains("=", literal=True)
    fault = row_message("It is a feature; above weights, put the headings feature,weight.")
    problems.sift(rows, "leave", pl.when(is_a_feature).then(fault))
    rows = _without_repeats(numbered_leaves(rows, tiles, problems), "leave", problems)
    is_missing = can_be_held(every_leave(tiles), tiles)
    possible = is_missing.sum()
    is_missing[rows["key"]] = False
    if is_missing.any():
        notice = N_("{file} lacks {count:,} of the {total:,} leaves of {tiles}. They count as 0.")
        warn(notice, file=document.name, count=is_missing.sum(), total=possible, tiles=tiles.name)
    table = np.zeros(len(is_missing), np.int64)
    table[rows["key"]] = (rows["points"] * POINT).round()
    return table


def read_leaves(path: PathOrText, tiles: TileSet, encoding: str | None = None) -> Integers:
    """Return the table of a user's file, which holds weights or whole leaves."""
    with open_document(path, encoding=encoding) as document:
        header = find_header(document, WEIGHT_HEADINGS)
        if header and len(header.places) == len(WEIGHT_HEADINGS):
            return table_from(_read_weights(document, tiles), tiles)
        return _read_table(document, tiles)


def shipped_weights(tiles: TileSet, option: str = "leaves") -> Weights:
    """Return a built-in set's weights. For any other set, ask for a file in the `option`."""
    if tiles not in map(TILE_SETS.load, TILE_SETS.names):
        raise input_error(
            "There are no leave values for {tiles}. "
            "Make some with `anagramadas games train`, and give their file in {option}.",
            tiles=tiles.name,
            option=named(option),
        )
    file = SHIPPED / f"{tiles.name}.csv"
    with open_document(Text(file.read_text("utf-8"), file.name)) as document:
        return _read_weights(document, tiles)


@lru_cache(maxsize=4)
def _shipped_table(tiles: TileSet) -> Integers:
    return table_from(shipped_weights(tiles), tiles)


def leaves_for(choice: PathOrText | None, tiles: TileSet, encoding: str | None = None) -> Integers:
    """Return a file's table, or else the shipped one, which is shared and must not be changed."""
    return _shipped_table(tiles) if choice is None else read_leaves(choice, tiles, encoding)
