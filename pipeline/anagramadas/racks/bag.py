"""The bag of tiles: racks drawn from it, and each word's exact chance of being drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base import limits
from anagramadas.base.errors import InputError
from anagramadas.base.files import StrPath
from anagramadas.base.validation import named, require_int, require_int_or_none
from anagramadas.corpus.open import AnyCorpus, open_corpus
from anagramadas.letters.signatures import count_at
from anagramadas.racks.tiles import BLANK, TileSet, tiles_for
from anagramadas.racks.words import CODED, coded_words
from anagramadas.tables.batch import Table
from anagramadas.tables.read.encoding import require_encoding

DRAWN = pl.Schema({"rack": pl.String})
RACKS_PER_BATCH = 50_000
LONGEST_ODDS = 8


@dataclass(frozen=True, kw_only=True)
class DrawOptions:
    racks: int = 10
    seed: int = 0
    size: int = 7
    no_blanks: bool = False
    tiles: StrPath | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        require_int("racks", self.racks, 1)
        require_int("seed", self.seed, 0)
        require_int("size", self.size, 1, limits.RACK_TILES)
        require_encoding(self.encoding)


@dataclass(frozen=True, kw_only=True)
class OddsOptions:
    length: int = 7
    top: int | None = None
    tiles: StrPath | None = None
    all_forms: bool = False
    encoding: str | None = None
    corpus: AnyCorpus = None

    def __post_init__(self) -> None:
        require_int("length", self.length, 2, LONGEST_ODDS)
        require_int_or_none("top", self.top, 1)
        require_encoding(self.encoding)


def _require_enough(option: str, wanted: int, in_bag: int, tiles: TileSet) -> None:
    if wanted > in_bag:
        raise InputError(
            f"The bag of {tiles.name} has only {in_bag} tiles, so {wanted} can't be drawn. "
            f"Lower {named(option)}."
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
    """Draw each rack from a full bag. More racks with the same seed extend fewer."""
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
    corpus = open_corpus(options.corpus)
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
