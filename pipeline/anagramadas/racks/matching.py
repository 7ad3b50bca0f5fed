"""Which words a rack can play: a join of its sub-multisets with the words.

For each blank on the rack, the words lose a letter in every way before the join. Racks have
`rack_id`, a histogram and `size`. A play is a `merit`: its score and its word in one number, so
that the greatest is the best play.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import polars as pl

from anagramadas.letters.signatures import SIGNATURE, halves, lacking, less_one, minus, total
from anagramadas.racks.tiles import TILES_FOR_BONUS, TileSet

MERIT_PER_POINT = 2**32
RACK = ["rack_lo", "rack_hi"]
FEW_RACKS = 24
SMALL_RACK = 9
SMALL_TOP = 10
PAIRS_PER_SCAN = 2_000_000
MERIT = pl.col("merit")
SIZE = pl.col("size")


def merit_before_tiles(word_id: pl.Expr, board_points: int, tiles: TileSet) -> pl.Expr:
    """Return the part of a word's merit that is the same on any rack. Lower ids win ties."""
    bonus = pl.when(SIZE == TILES_FOR_BONUS).then(tiles.bonus).otherwise(0).cast(pl.Int64)
    return (board_points + bonus) * MERIT_PER_POINT + (MERIT_PER_POINT - 1 - word_id)


def word_of(merit: pl.Expr) -> pl.Expr:
    return MERIT_PER_POINT - 1 - merit % MERIT_PER_POINT


def score_of(merit: pl.Expr) -> pl.Expr:
    return merit // MERIT_PER_POINT


def is_small_top(top: int | None) -> bool:
    """Tell whether so few plays are wanted that racks can share the work on their subsets."""
    return top is not None and top <= SMALL_TOP


def _largest(frame: pl.DataFrame) -> int:
    return frame.select(SIZE.max()).item() or 0


class _Level(NamedTuple):
    """The distinct sub-multisets of one size, and each `node`'s subsets of one tile fewer."""

    size: int
    nodes: pl.DataFrame
    subsets: pl.DataFrame


@dataclass
class Matcher:
    """`words` has the histogram and `size` of the tiles that each word needs, and its `merit`."""

    words: pl.DataFrame
    tiles: TileSet
    top: int | None
    _shortened: list[pl.DataFrame] = field(default_factory=list)

    def _best(self, plays: pl.LazyFrame, *keys: str) -> pl.DataFrame:
        """Keep each word's best play, and then the `top` best, for each value of the keys."""
        if self.top == 1:
            return plays.group_by(keys).agg(MERIT.max()).collect()
        by_word = plays.group_by(*keys, word_of(MERIT).alias("word"))
        kept = by_word.agg(MERIT.max()).drop("word")
        if self.top is not None:
            kept = kept.group_by(keys).agg(MERIT.top_k(self.top)).explode("merit")
        return kept.collect()

    def _less_one(self, frame: pl.DataFrame) -> pl.LazyFrame:
        return less_one(frame.lazy(), len(self.tiles.faces)).with_columns(SIZE - 1)

    def _targets(self, blanks: int) -> pl.DataFrame:
        """Return the words less up to that many letters. Each table is made once, from the last."""
        while len(self._shortened) <= blanks:
            shorter = self._less_one(self._shortened[-1]) if self._shortened else self.words.lazy()
            self._shortened.append(self._best(shorter, *SIGNATURE, "size"))
        return pl.concat(self._shortened[: blanks + 1])

    def _scored(self, matches: pl.LazyFrame) -> pl.LazyFrame:
        """Add to `merit` the points of the real tiles in the histogram."""
        return matches.with_columns(MERIT + self.tiles.value() * MERIT_PER_POINT)

    def _by_subsets(self, racks: pl.DataFrame, targets: pl.DataFrame) -> pl.LazyFrame:
        """List every rack's distinct sub-multisets, and join them with the targets."""
        levels = [racks]
        while levels[-1].height:
            levels.append(self._less_one(levels[-1]).unique(["rack_id", *SIGNATURE]).collect())
        return self._scored(pl.concat(levels).lazy().join(targets.lazy(), on=SIGNATURE))

    def _lattice(self, racks: pl.DataFrame) -> list[_Level]:
        """Return the sub-multisets of all the racks together, smallest first."""
        columns = [*SIGNATURE, "size"]
        levels = []
        from_above = racks.select(columns).clear()
        for size in reversed(range(_largest(racks) + 1)):
            whole_racks = racks.filter(size=size).select(columns)
            nodes = pl.concat([whole_racks, from_above]).unique(SIGNATURE).with_row_index("node")
            subsets = self._less_one(nodes).collect()
            levels.append(_Level(size, nodes, subsets))
            from_above = subsets.select(columns)
        return levels[::-1]

    def _by_lattice(self, racks: pl.DataFrame, targets: pl.DataFrame) -> pl.LazyFrame:
        """Do the same join once for each sub-multiset, however many racks share it.

        The best plays from some tiles are among the words that use them all and the best plays
        from one tile fewer, so they can be handed up from the smallest sets.
        """
        best_so_far = targets.select(*SIGNATURE, "merit").clear()
        plays = []
        for size, nodes, subsets in self._lattice(racks):
            using_all = nodes.lazy().join(targets.lazy().filter(size=size), on=SIGNATURE)
            using_fewer = subsets.lazy().join(best_so_far.lazy(), on=SIGNATURE)
            options = [self._scored(using_all), using_fewer]
            best = self._best(pl.concat(each.select("node", "merit") for each in options), "node")
            best_so_far = nodes.select(SIGNATURE)[best["node"]].with_columns(best["merit"])
            plays.append(racks.filter(size=size).join(best_so_far, on=SIGNATURE))
        return pl.concat(plays).lazy()

    def _by_scan(self, racks: pl.DataFrame, blanks: int) -> pl.DataFrame:
        """Try every word on every rack."""
        renamed = racks.select("rack_id", rack_lo="sig_lo", rack_hi="sig_hi")
        missing = lacking(SIGNATURE, RACK)
        blanks_needed = total(missing[0]) + total(missing[1])
        racks_per_scan = max(1, PAIRS_PER_SCAN // max(1, self.words.height))
        plays = []
        for some in renamed.iter_slices(racks_per_scan):
            pairs = self.words.lazy().join(some.lazy(), how="cross")
            playable = pairs.filter(blanks_needed <= blanks)
            real_tiles = playable.with_columns(minus(halves(), missing))
            plays.append(self._best(self._scored(real_tiles), "rack_id"))
        return pl.concat(plays)

    def plays(self, racks: pl.DataFrame, blanks: int) -> pl.DataFrame:
        """Return `rack_id, merit` for racks that all have this many blanks."""
        # Shortening the words pays only if there are many racks and the words are short.
        are_long = _largest(self.words) > SMALL_RACK and _largest(racks) > SMALL_RACK
        if racks.height <= FEW_RACKS or (blanks and are_long):
            return self._by_scan(racks, blanks)
        join = self._by_lattice if is_small_top(self.top) else self._by_subsets
        return self._best(join(racks, self._targets(blanks)), "rack_id")
