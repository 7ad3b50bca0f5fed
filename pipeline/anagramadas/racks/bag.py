"""The bag of tiles: racks drawn from it, and each word's exact chance of being drawn."""

from collections.abc import Iterator
from math import comb

import numpy as np
import polars as pl

from anagramadas import limits
from anagramadas.corpus.store import Corpus
from anagramadas.errors import InputError, require_between
from anagramadas.letters.signatures import count_at
from anagramadas.racks.rack import coded_words
from anagramadas.racks.tiles import BLANK, TileSet

DRAWN = pl.Schema({"rack": pl.String})
BATCH = 50_000
LONGEST_ODDS = 8


def _check_fits(size: int, in_bag: int, tiles: TileSet) -> None:
    if size > in_bag:
        raise InputError(
            f"The bag of {tiles.name} has only {in_bag} tiles, so {size} can't be drawn. Draw fewer."
        )


def draw(tiles: TileSet, racks: int, seed: int, size: int, blanks: bool) -> Iterator[pl.DataFrame]:
    """Draw each rack from a full bag. More racks with the same seed extend fewer."""
    require_between("--racks", racks, 1)
    require_between("--seed", seed, 0)
    require_between("--size", size, 1, limits.RACK_TILES)
    bag = pl.Series(np.repeat([*tiles.written, BLANK], [*tiles.counts, tiles.blanks * blanks]))
    _check_fits(size, len(bag), tiles)
    bits = np.random.PCG64(seed)  # Its raw stream is the same in every version of numpy.
    for start in range(0, racks, BATCH):
        tickets = bits.random_raw((min(BATCH, racks - start), len(bag)))
        drawn = np.sort(np.argpartition(tickets, size - 1, axis=1)[:, :size], axis=1)
        yield pl.select(rack=pl.concat_str(bag.gather(column) for column in drawn.T))


def odds(corpus: Corpus, tiles: TileSet, length: int, all_forms: bool) -> pl.DataFrame:
    """List the words of `length` tiles by the `ways` in which that many tiles from a full bag can spell them."""
    require_between("--length", length, 2, LONGEST_ODDS)
    in_bag = sum(tiles.counts) + tiles.blanks
    _check_fits(length, in_bag, tiles)
    words = coded_words(corpus, tiles, length, all_forms).filter(size=length)
    histograms, most_blanks = (
        words.select(tiles.histogram(pl.col("coded"))),
        min(tiles.blanks, length),
    )
    # ways[b] counts the draws of real tiles that fall short of the word by b letters.
    ways = np.zeros((most_blanks + 1, words.height), np.int64)
    ways[0] = 1
    for slot, available in enumerate(tiles.counts):
        needed = histograms.select(count_at(slot).cast(pl.Int64)).to_series().to_numpy()
        choices = np.array(
            [comb(available, n) for n in range(length + 1)] + [0] * length
        )  # Negative indexes give 0.
        ways = np.array(
            [
                sum(ways[b - d] * choices[needed - d] for d in range(b + 1))
                for b in range(most_blanks + 1)
            ]
        )
    with_blanks = np.array([comb(tiles.blanks, b) for b in range(most_blanks + 1)]) @ ways
    draws = comb(in_bag, length)
    table = words.select("word").with_columns(
        ways=pl.Series(with_blanks),
        chance=pl.Series(with_blanks / draws),
        chance_without_blanks=ways[0] / draws,
    )
    return table.filter(pl.col("ways") > 0).sort("ways", descending=True, maintain_order=True)
