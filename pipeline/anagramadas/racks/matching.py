"""Which words a rack can play: a join of its sub-multisets with the words, less a letter for each blank.

Racks have `rack_id`, a histogram and `size`. A play is a `merit`: its score and its word in one
number, so that the greatest is the best play.
"""

from dataclasses import dataclass, field

import polars as pl

from anagramadas.letters.signatures import SIGNATURE, lacking, less_one, total
from anagramadas.racks.tiles import BONUS_TILES, TileSet

WORD_SPAN = 2**32
RACK = ["rack_lo", "rack_hi"]
FEW_RACKS = 24
SMALL_RACK = 9
SMALL_TOP = 10
PAIRS_A_SCAN = 2_000_000
MERIT, SIZE = pl.col("merit"), pl.col("size")


def word_of(merit: pl.Expr) -> pl.Expr:
    return WORD_SPAN - 1 - merit % WORD_SPAN


def score_of(merit: pl.Expr) -> pl.Expr:
    return merit // WORD_SPAN


def best(plays: pl.LazyFrame, keys: list[str], top: int | None) -> pl.LazyFrame:
    """Keep each word's best play, and then the `top` best, for each value of the keys."""
    if top == 1:
        return plays.group_by(keys).agg(MERIT.max())
    distinct = plays.group_by(*keys, word_of(MERIT).alias("word")).agg(MERIT.max()).drop("word")
    return (
        distinct if top is None else distinct.group_by(keys).agg(MERIT.top_k(top)).explode("merit")
    )


@dataclass
class Matcher:
    """`words` has the histogram and `size` of the tiles that each word needs, and its `merit` before those score."""

    words: pl.DataFrame
    tiles: TileSet
    top: int | None
    _shortened: list[pl.DataFrame] = field(default_factory=list)

    def _less_one(self, frame: pl.DataFrame) -> pl.LazyFrame:
        return less_one(frame.lazy(), len(self.tiles.faces)).with_columns(SIZE - 1)

    def _targets(self, blanks: int) -> pl.DataFrame:
        """Return the words less up to that many letters, each table being made from the last."""
        while len(self._shortened) <= blanks:
            shorter = self._less_one(self._shortened[-1]) if self._shortened else self.words.lazy()
            self._shortened.append(best(shorter, [*SIGNATURE, "size"], self.top).collect())
        return pl.concat(self._shortened[: blanks + 1])

    def _scored(self, matches: pl.LazyFrame) -> pl.LazyFrame:
        """Add to `merit` the points of the real tiles in the histogram."""
        return matches.with_columns(MERIT + self.tiles.value() * WORD_SPAN)

    def _by_subsets(self, racks: pl.DataFrame, targets: pl.DataFrame) -> pl.LazyFrame:
        """List every rack's distinct sub-multisets, and join them with the targets."""
        levels = [racks]
        while levels[-1].height:
            levels.append(self._less_one(levels[-1]).unique(["rack_id", *SIGNATURE]).collect())
        return self._scored(pl.concat(levels).lazy().join(targets.lazy(), on=SIGNATURE))

    def _by_lattice(self, racks: pl.DataFrame, targets: pl.DataFrame) -> pl.LazyFrame:
        """Do the same join once for each sub-multiset, however many racks share it.

        The best plays from some tiles are among the words that use them all and the best plays
        from one tile fewer, so they can be handed up from the smallest sets.
        """
        levels, below = [], racks.select(*SIGNATURE, "size").clear()
        for size in range(racks.select(SIZE.max()).item(), -1, -1):
            nodes = pl.concat([racks.filter(size=size).select(below.columns), below]).unique(
                SIGNATURE
            )
            edges = self._less_one(nodes.with_row_index("node")).collect()
            levels.append((size, nodes, edges))
            below = edges.select(below.columns)
        handed, plays = targets.select(*SIGNATURE, "merit").clear(), []
        for size, nodes, edges in reversed(levels):
            own = self._scored(
                nodes.lazy()
                .with_row_index("node")
                .join(targets.lazy().filter(size=size), on=SIGNATURE)
            )
            inherited = edges.lazy().join(handed.lazy(), on=SIGNATURE)
            kept = best(
                pl.concat(part.select("node", "merit") for part in (own, inherited)),
                ["node"],
                self.top,
            ).collect()
            handed = nodes.select(SIGNATURE)[kept["node"]].with_columns(kept["merit"])
            plays.append(racks.filter(size=size).join(handed, on=SIGNATURE))
        return pl.concat(plays).lazy()

    def _by_scan(self, racks: pl.DataFrame, blanks: int) -> pl.LazyFrame:
        """Try every word on every rack, where that costs less than shortening the words."""
        named, plays = racks.select("rack_id", rack_lo="sig_lo", rack_hi="sig_hi"), []
        low, high = lacking(SIGNATURE, RACK)
        for some in named.iter_slices(max(1, PAIRS_A_SCAN // max(1, self.words.height))):
            fitting = (
                self.words.lazy()
                .join(some.lazy(), how="cross")
                .filter(total(low) + total(high) <= blanks)
            )
            real = fitting.with_columns(pl.col("sig_lo") - low, pl.col("sig_hi") - high)
            plays.append(best(self._scored(real), ["rack_id"], self.top).collect())
        return pl.concat(plays).lazy()

    def plays(self, racks: pl.DataFrame, blanks: int) -> pl.DataFrame:
        """Return `rack_id, merit` for racks that all have this many blanks."""
        longest = self.words.select(SIZE.max()).item() or 0
        if racks.height <= FEW_RACKS or (
            blanks and longest > SMALL_RACK and racks.select(SIZE.max()).item() > SMALL_RACK
        ):
            return self._by_scan(racks, blanks).collect()
        shares_work = self.top is not None and self.top <= SMALL_TOP
        found = (self._by_lattice if shares_work else self._by_subsets)(
            racks, self._targets(blanks)
        )
        return best(found, ["rack_id"], self.top).collect()


def merit_before_tiles(word_id: pl.Expr, board_points: int, tiles: TileSet) -> pl.Expr:
    """Return the part of a word's merit that is the same on any rack. Ties go to the lower `word_id`."""
    score = board_points + (SIZE == BONUS_TILES).cast(pl.Int64) * tiles.bonus
    return score * WORD_SPAN + (WORD_SPAN - 1 - word_id)
