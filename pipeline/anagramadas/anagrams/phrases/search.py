"""Find the sets of classes that use up a text's letters, a block of partial sets at a time.

Some word must take the rarest letter that is left, so only classes that lead with it are tried
next. With classes in the pool's order, each set is then reached exactly once. The last class is
found by a join on what is left.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.anagrams.phrases.pool import NO_LIMIT, Ints, Pool

TESTS_A_BLOCK = 500_000
STATES_A_BLOCK = 100_000
STEPS_A_STATE = 60  # Keeping a state costs about as much as this many tests.
SAMPLE = 300


class TooBig(Exception):
    """The search ran out of steps."""


@dataclass(frozen=True)
class Block:
    """Partial sets: the classes `chosen`, the letters `left` (packed, in two halves), their `length` and `cost`."""

    chosen: Ints
    left: NDArray[np.uint64]
    length: Ints
    cost: Ints

    def __len__(self) -> int:
        return len(self.cost)

    def __getitem__(self, rows: Ints) -> "Block":
        return Block(self.chosen[rows], self.left[rows], self.length[rows], self.cost[rows])


def _merged(blocks: list[Block]) -> Block:
    return Block(
        *(np.concatenate([vars(block)[name] for block in blocks]) for name in vars(blocks[0]))
    )


class Search:
    """`bound` is the highest cost wanted, and may be lowered while a search runs. `steps` counts its work."""

    def __init__(self, pool: Pool, budget: float = np.inf) -> None:
        self.pool, self.budget, self.steps, self.bound = pool, budget, 0, NO_LIMIT // 2
        self.costs, self.lengths, self.letters = (
            pool.costs,
            pool.counts.sum(axis=1),
            int(pool.available.sum()),
        )
        # Each letter gets a field just wide enough, under a guard bit that a subtraction clears if it goes below zero.
        self.units = np.zeros((len(pool.available), 2), np.uint64)
        half, bit, widths = (
            0,
            0,
            np.array([int(count).bit_length() for count in pool.available], np.uint64),
        )
        for letter, width in enumerate(widths.tolist()):
            half, bit = (half + 1, 0) if bit + width >= 64 else (half, bit)
            self.units[letter, half], bit = 1 << bit, bit + width + 1
        self.units = self.units[:, : half + 1]
        self.guards = (self.units << widths[:, None]).sum(axis=0)
        self.fields = (self.units << widths[:, None]) - self.units
        self.keys = pool.counts.astype(np.uint64) @ self.units
        self.classes = pl.DataFrame(self.keys, orient="row").with_row_index("last")
        self.buckets = np.searchsorted(pool.leads, np.arange(len(pool.available) + 1))
        self.floors = self._floors()

    def _floors(self) -> Ints:
        """Return the least cost of filling [letters] with exactly [words], were any letters to do."""
        cheapest = np.full(self.letters + 1, NO_LIMIT)
        np.minimum.at(cheapest, self.lengths, self.costs)
        floors = np.full((self.letters + 1, self.letters + 1), NO_LIMIT)
        floors[0, 0] = 0
        for words in range(1, self.letters + 1):
            for length in np.flatnonzero(cheapest < NO_LIMIT):
                longer = floors[words - 1, : self.letters + 1 - length] + cheapest[length]
                floors[words, length:] = np.minimum(floors[words, length:], longer)
        return floors

    def _root(self) -> Block:
        left = self.pool.available.astype(np.uint64)[None] @ self.units
        return Block(
            np.zeros((1, 0), np.int64), left, np.array([self.letters]), np.zeros(1, np.int64)
        )

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.budget:
            raise TooBig

    def _completed(self, block: Block) -> Ints:
        """Join the letters left with the classes."""
        left = pl.DataFrame(block.left, orient="row")
        pairs = left.with_row_index("row").join(
            self.classes, on=left.columns, maintain_order="left"
        )
        rows, last = (pairs[name].to_numpy().astype(np.int64) for name in ("row", "last"))
        in_order = last >= block.chosen[rows, -1] if block.chosen.shape[1] else True
        keep = in_order & (block.cost[rows] + self.costs[last] <= self.bound)
        return np.column_stack([block.chosen[rows[keep]], last[keep]])

    def _children(self, block: Block, floor: Ints) -> Iterator[Block]:
        """Add one class to each partial set in every way, where `floor` is the least cost of the letters then left."""
        lead = np.zeros(len(block), np.int64)
        for letter in reversed(range(len(self.fields))):
            lead[(block.left & self.fields[letter]).any(axis=1)] = letter
        groups = lead * 64 + block.length
        order = np.lexsort((block.cost, groups))
        for rows in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1):
            length, classes = (
                block.length[rows[0]],
                np.arange(*self.buckets[lead[rows[0]] : lead[rows[0]] + 2]),
            )
            classes = classes[self.lengths[classes] < length]
            least = self.costs[classes] + floor[length - self.lengths[classes]]
            self._spend(len(classes) * 10)
            while len(rows):
                affordable = least <= self.bound - block.cost[rows[0]]
                classes, least = classes[affordable], least[affordable]
                if not len(classes):
                    break
                some, rows = np.split(rows, [max(1, TESTS_A_BLOCK // len(classes))])
                fits = np.ones((len(some), len(classes)), bool)
                for half, guard in enumerate(self.guards):
                    fits &= (
                        (block.left[some, half] | guard)[:, None] - self.keys[classes, half]
                    ) & guard == guard
                row, column = np.divmod(np.flatnonzero(fits), len(classes))
                self._spend(fits.size + len(row) * STEPS_A_STATE)
                keep = block.cost[some[row]] + least[column] <= self.bound
                if block.chosen.shape[1]:
                    keep &= classes[column] >= block.chosen[some[row], -1]
                parents, added = block[some[row[keep]]], classes[column[keep]]
                if len(added):
                    chosen, left = (
                        np.column_stack([parents.chosen, added]),
                        parents.left - self.keys[added],
                    )
                    yield Block(
                        chosen,
                        left,
                        parents.length - self.lengths[added],
                        parents.cost + self.costs[added],
                    )

    def _floor_after(self, block: Block, fewest: int, most: int) -> Ints:
        chosen = block.chosen.shape[1] + 1
        return self.floors[max(1, fewest - chosen) : most - chosen + 1].min(axis=0)  # type: ignore[no-any-return]

    def sets(self, fewest: int, most: int, block: Block | None = None) -> Iterator[Ints]:
        """Yield arrays whose rows are sets of that many classes, depth first so that memory is bounded."""
        block = self._root() if block is None else block
        words = block.chosen.shape[1] + 1
        if words >= fewest and len(completed := self._completed(block)):
            yield completed
        if words >= min(most, self.letters):
            return
        waiting: list[Block] = []
        for children in self._children(block, self._floor_after(block, fewest, most)):
            waiting.append(children)
            if sum(map(len, waiting)) >= STATES_A_BLOCK:
                merged, waiting = _merged(waiting), []
                yield from self.sets(fewest, most, merged)
        if waiting:
            yield from self.sets(fewest, most, _merged(waiting))

    def estimate(self, most: int) -> tuple[float, float]:
        """Estimate the phrases and the steps of a full search, by following a sample of each level."""
        random, block, scale, phrases, steps = np.random.default_rng(0), self._root(), 1.0, 0.0, 0.0
        while True:
            phrases += scale * self.pool.weights(self._completed(block)).sum()
            if block.chosen.shape[1] + 1 >= min(most, self.letters):
                return phrases, steps
            before, kept, share = self.steps, [], 1.0
            for children in self._children(block, self._floor_after(block, 1, most)):
                kept.append(children[np.flatnonzero(random.random(len(children)) < share)])
                while sum(map(len, kept)) > 2 * SAMPLE:
                    merged, share = _merged(kept), share / 2
                    kept = [merged[np.flatnonzero(random.random(len(merged)) < 0.5)]]
            steps += scale * (self.steps - before)
            if not sum(map(len, kept)):
                return phrases, steps
            block, scale = _merged(kept), scale / share
