"""The values of some leaves, or of all."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from anagramadas.base import validation
from anagramadas.base.errors import input_error
from anagramadas.base.messages import row_message
from anagramadas.corpus.open import CorpusOptions
from anagramadas.moves.generator.codes import POINT, Integers
from anagramadas.moves.leaves.files import leaves_for, numbered_leaves
from anagramadas.moves.leaves.numbering import NO_SYMBOL, can_be_held, every_leave, symbol_texts
from anagramadas.racks.parse import warn_of_split_tiles
from anagramadas.racks.tiles import TILE_SETS, TileSet, tiles_for
from anagramadas.tables.batch import Batch, Table
from anagramadas.tables.coded import joined_lines

VALUES = pl.Schema({"leave": pl.String, "value": pl.Float64})


@dataclass(frozen=True, kw_only=True)
class LeaveOptions(CorpusOptions):
    all: bool = False
    leaves: validation.GameFile = None
    tiles: validation.GameFile = None
    encoding: validation.Encoding = None


def _tiles(options: LeaveOptions) -> TileSet:
    if options.tiles:  # Then no corpus is needed.
        return TILE_SETS.load(options.tiles, options.encoding)
    return tiles_for(None, options.opened_corpus.language)


def _listed(table: Integers, tiles: TileSet, only_single_tiles: bool) -> pl.DataFrame:
    """List leaves as the engines do: the shortest first, each with its blanks first."""
    leaves = every_leave(tiles)
    is_wanted = can_be_held(leaves, tiles)
    if only_single_tiles:
        is_wanted &= leaves[:, -2] == NO_SYMBOL
    nothing, *faces, blank = symbol_texts(tiles)
    texts = [nothing, blank, *faces, "\n"]
    with_the_blank_first = np.array([0, *range(2, len(faces) + 2), 1], np.uint8)
    places = np.sort(with_the_blank_first[leaves[is_wanted]])
    order = np.lexsort(places.T[::-1])
    line_ends = np.full(len(places), len(texts) - 1)
    names = joined_lines(texts, np.column_stack([places[order], line_ends]))
    return pl.DataFrame({"leave": names, "value": table[is_wanted][order] / POINT})


def _looked_up(batch: Batch, table: Integers, tiles: TileSet) -> Iterator[pl.DataFrame]:
    is_possible = can_be_held(every_leave(tiles), tiles)
    fault = row_message("It has more of a tile than {tiles} has; remove some.", tiles=tiles.name)
    has_warned = False
    for rows in batch:
        numbered = numbered_leaves(rows, tiles, batch.problems)
        has_warned = has_warned or warn_of_split_tiles(numbered, tiles)
        numbers = numbered["key"].to_numpy()
        valued = numbered.with_columns(value=table[numbers] / POINT, possible=is_possible[numbers])
        yield batch.problems.sift(valued, "leave", pl.when(~pl.col("possible")).then(fault))


def value_leaves(batch: Batch | None, options: LeaveOptions) -> Table:
    """Give the value of each `leave`. With none, give that of each tile, or of `all` leaves."""
    if batch is not None and options.all:
        raise input_error("Give some leaves or {--all}, not both.")
    tiles = _tiles(options)
    table = leaves_for(options.leaves, tiles, options.encoding)
    if batch is None:
        return Table.of(_listed(table, tiles, only_single_tiles=not options.all))
    return batch.results(VALUES, _looked_up(batch, table, tiles))
