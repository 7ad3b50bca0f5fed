"""The bag of tiles: racks drawn from it, and each word's exact chance of being drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb
from typing import Annotated

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.messages import named
from anagramadas.base.validation import Encoding, GameFile, Options, Positive, whole
from anagramadas.corpus.open import CorpusOptions
from anagramadas.letters.signatures import count_at
from anagramadas.racks.tiles import BLANK, TileSet, tiles_for
from anagramadas.racks.words import CODED, coded_words
from anagramadas.tables.batch import Table

DRAWN = pl.Schema({"rack": pl.String})
RACKS_PER_BATCH = 50_000
LONGEST_ODDS = 8


@dataclass(frozen=True, kw_only=True)
class DrawOptions(Options):
    racks: Annotated[int, whole(1)] = 10
    seed: Annotated[int, whole(0)] = 0
    size: Annotated[int, whole(1, limits.RACK_TILES)] = 7
    no_blanks: bool = False
    tiles: GameFile = None
    encoding: Encoding = None


@dataclass(frozen=True, kw_only=True)
class OddsOptions(CorpusOptions):
    length: Annotated[int, whole(2, LONGEST_ODDS)] = 7
    top: Positive = None
    tiles: GameFile = None
    all_forms: bool = False
    encoding: Encoding = None


def _require_enough(option: str, wanted: int, in_bag: int, tiles: TileSet) -> None:
    if wanted > in_bag:
        raise input_error(
            "The bag of {tiles} has only {in_bag} tiles, so {wanted} can't be drawn. "
            "Lower {option}.",
            tiles=tiles.name,
            in_bag=in_bag,
            wanted=wanted,
            option=named(option),
        )


def _draws(bag: pl.Series, options: DrawOptions) -> Iterator[pl.DataFrame]:
    bits = np.random.PCG64(options.seed)  # Its raw stream is the same in every version of numpy.
    for start in range(0, options.racks, RACKS_PER_BATCH):
        racks = min(RACKS_PER_BATCH, options.racks - start)
        # Every tile gets a random ticket, and those with the lowest are drawn.
        tickets = bits.random_raw((racks, len(bag)))
        lowest = np.argpartition(tickets, options.size - 1, axis=1)[:, : options.size]
        drawn = np.sort(lowest, axis=1)
        yield pl.select(rack=pl.concat_str(bag.gather(column) for column in drawn.T))


def draw_racks(options: DrawOptions) -> Table:
    """Draw each rack from a full bag. With one seed, a longer run starts with the same racks."""
    tiles = tiles_for(options.tiles, "es", options.encoding)
    blanks = 0 if options.no_blanks else tiles.blanks
    bag = pl.Series(np.repeat([*tiles.written, BLANK], [*tiles.counts, blanks]))
    _require_enough("size", options.size, len(bag), tiles)
    return Table(DRAWN, _draws(bag, options))


def _ways_short_by(words: pl.DataFrame, tiles: TileSet, length: int) -> NDArray[np.int64]:
    """Return ways[short, word]: the draws of real tiles that are the word less `short` of them."""
    histograms = words.select(tiles.histogram(CODED))
    max_short = min(tiles.blanks, length)
    ways = np.zeros((max_short + 1, words.height), np.int64)
    ways[0] = 1
    for slot, in_bag in enumerate(tiles.counts):
        needed = histograms.select(count_at(slot).cast(pl.Int64)).to_series().to_numpy()
        choices = np.array([comb(in_bag, count) for count in range(length + 1)])
        with_tile = np.zeros_like(ways)
        for left_out in range(max_short + 1):
            draws = np.where(needed >= left_out, choices[needed - left_out], 0)
            with_tile[left_out:] += ways[: len(ways) - left_out] * draws
        ways = with_tile
    return ways


def bag_odds(options: OddsOptions) -> Table:
    """List the words of `length` tiles by the `ways` in which so many drawn tiles spell them."""
    corpus = options.opened_corpus
    tiles = tiles_for(options.tiles, corpus.language, options.encoding)
    in_bag = sum(tiles.counts) + tiles.blanks
    _require_enough("length", options.length, in_bag, tiles)
    words = coded_words(corpus, tiles, options.length, options.all_forms)
    words = words.filter(size=options.length)

    short_by = _ways_short_by(words, tiles, options.length)
    draws_of_blanks = np.array([comb(tiles.blanks, blanks) for blanks in range(len(short_by))])
    ways = draws_of_blanks @ short_by
    all_draws = comb(in_bag, options.length)
    odds = words.select("word").with_columns(
        ways=pl.Series(ways),
        chance=pl.Series(ways / all_draws),
        chance_without_blanks=pl.Series(short_by[0] / all_draws),
    )
    likeliest = odds.filter(pl.col("ways") > 0).sort("ways", descending=True, maintain_order=True)
    return Table.of(likeliest[: options.top])
