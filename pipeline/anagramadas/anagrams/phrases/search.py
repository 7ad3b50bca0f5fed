"""Find the sets of classes that use up a text's letters, a block of partial sets at a time.

Some word must take the rarest letter that is left, so only classes that lead with it are tried
next. With classes in the pool's order, each set is then reached exactly once. The last class is
found by a join on what is left. `best` finds the best phrases without listing the rest, by
searching within a bound on their cost.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.anagrams.phrases.pool import NO_LIMIT, TENFOLD, Ints, Pool
from anagramadas.base import limits

Packed = NDArray[np.uint64]
TESTS_PER_BLOCK = 500_000
STATES_PER_BLOCK = 100_000
# A step is one test of whether a class fits. Other work is charged in steps too.
STEPS_PER_CLASS = 10
STEPS_PER_STATE = 60
ESTIMATE_SAMPLE = 600
MAX_STEPS_FOR_BEST = 6e9


class TooBig(Exception):
    """The search ran out of steps."""


class Estimate(NamedTuple):
    phrases: float
    steps: float


class Packing:
    """Letter counts packed into one or two 64-bit words, to test all letters in one subtraction.

    Each letter has a field just wide enough for the text's count of it, under a guard bit. A
    subtraction clears that bit only if the field goes below zero.
    """

    def __init__(self, available: Ints) -> None:
        widths = [int(count).bit_length() for count in available]
        units = np.zeros((len(widths), 2), np.uint64)
        word = 0
        bit = 0
        for letter, width in enumerate(widths):
            if bit + width >= 64:
                word += 1
                bit = 0
            units[letter, word] = 1 << bit
            bit += width + 1
        self._units = units[:, : word + 1]
        guard_bits = self._units << np.array(widths, np.uint64)[:, None]
        self._guards = guard_bits.sum(axis=0)
        self._fields = guard_bits - self._units

    def pack(self, counts: Ints) -> Packed:
        return counts.astype(np.uint64) @ self._units

    def first_letter(self, packed: Packed) -> Ints:
        """Return the first letter that each row holds."""
        first = np.zeros(len(packed), np.int64)
        for letter in reversed(range(len(self._fields))):
            first[(packed & self._fields[letter]).any(axis=1)] = letter
        return first

    def holds(self, wholes: Packed, parts: Packed) -> NDArray[np.bool_]:
        """Tell, for each whole and each part, whether the whole has all the part's letters."""
        result = np.ones((len(wholes), len(parts)), bool)
        for word, guards in enumerate(self._guards):
            guarded = wholes[:, word] | guards
            result &= (guarded[:, None] - parts[:, word]) & guards == guards
        return result


@dataclass(frozen=True)
class Block:
    """Partial sets: the classes `chosen`, their `cost`, the letters `left` and their `length`."""

    chosen: Ints
    cost: Ints
    left: Packed
    length: Ints

    def __len__(self) -> int:
        return len(self.cost)

    def __getitem__(self, rows: Ints) -> "Block":
        return Block(self.chosen[rows], self.cost[rows], self.left[rows], self.length[rows])

    @property
    def depth(self) -> int:
        return int(self.chosen.shape[1])

    def may_take(self, rows: Ints, classes: Ints) -> NDArray[np.bool_] | bool:
        """Tell whether each class keeps its row's set in the pool's order."""
        return classes >= self.chosen[rows, -1] if self.depth else True


def _merged(blocks: list[Block]) -> Block:
    return Block(
        chosen=np.concatenate([block.chosen for block in blocks]),
        cost=np.concatenate([block.cost for block in blocks]),
        left=np.concatenate([block.left for block in blocks]),
        length=np.concatenate([block.length for block in blocks]),
    )


def _sampled(block: Block, share: float, random: np.random.Generator) -> Block:
    return block[np.flatnonzero(random.random(len(block)) < share)]


class Search:
    """`bound` is the highest cost wanted, and may be lowered while a search runs."""

    def __init__(self, pool: Pool, max_steps: float = np.inf) -> None:
        self.pool = pool
        self.max_steps = max_steps
        self.steps = 0
        self.bound = NO_LIMIT // 2
        self.letters = int(pool.available.sum())
        self._lengths = pool.counts.sum(axis=1)
        self._packing = Packing(pool.available)
        self._packed = self._packing.pack(pool.counts)
        self._class_table = pl.DataFrame(self._packed, orient="row").with_row_index("last")
        self._lead_starts = np.searchsorted(pool.leads, np.arange(len(pool.available) + 1))
        self.floors = self._floors()

    def _floors(self) -> Ints:
        """Return floors[words, letters]: a lower bound on cost, whatever the letters are."""
        size = self.letters + 1
        cheapest = np.full(size, NO_LIMIT)
        np.minimum.at(cheapest, self._lengths, self.pool.costs)
        floors = np.full((size, size), NO_LIMIT)
        floors[0, 0] = 0
        for words in range(1, size):
            for length in np.flatnonzero(cheapest < NO_LIMIT):
                with_one_more = floors[words - 1, : size - length] + cheapest[length]
                floors[words, length:] = np.minimum(floors[words, length:], with_one_more)
        return floors

    def _root(self) -> Block:
        return Block(
            chosen=np.zeros((1, 0), np.int64),
            cost=np.zeros(1, np.int64),
            left=self._packing.pack(self.pool.available[None]),
            length=np.array([self.letters]),
        )

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.max_steps:
            raise TooBig

    def _completed(self, block: Block) -> Ints:
        """Finish the partial sets whose letters left are exactly one class's."""
        left = pl.DataFrame(block.left, orient="row")
        numbered = left.with_row_index("row")
        pairs = numbered.join(self._class_table, on=left.columns, maintain_order="left")
        rows = pairs["row"].to_numpy().astype(np.int64)
        last = pairs["last"].to_numpy().astype(np.int64)
        affordable = block.cost[rows] + self.pool.costs[last] <= self.bound
        keep = affordable & block.may_take(rows, last)
        return np.column_stack([block.chosen[rows[keep]], last[keep]])

    def _groups(self, block: Block) -> Iterator[tuple[Ints, Ints]]:
        """Yield rows with the same lead and length, cheapest first, and the classes to try."""
        leads = self._packing.first_letter(block.left)
        groups = leads * (limits.PHRASE_LETTERS + 1) + block.length
        order = np.lexsort((block.cost, groups))
        group_starts = np.flatnonzero(np.diff(groups[order])) + 1
        for rows in np.split(order, group_starts):
            lead = leads[rows[0]]
            classes = np.arange(self._lead_starts[lead], self._lead_starts[lead + 1])
            yield rows, classes[self._lengths[classes] < block.length[rows[0]]]

    def _extended(self, block: Block, rows: Ints, classes: Ints, least: Ints) -> Block:
        """Add to each row each class that fits. `least` is a floor on what each class adds."""
        fits = self._packing.holds(block.left[rows], self._packed[classes])
        row_places, class_places = np.divmod(np.flatnonzero(fits), len(classes))
        self._spend(fits.size + len(row_places) * STEPS_PER_STATE)
        rows = rows[row_places]
        classes = classes[class_places]
        affordable = block.cost[rows] + least[class_places] <= self.bound
        keep = affordable & block.may_take(rows, classes)
        parents = block[rows[keep]]
        added = classes[keep]
        return Block(
            chosen=np.column_stack([parents.chosen, added]),
            cost=parents.cost + self.pool.costs[added],
            left=parents.left - self._packed[added],
            length=parents.length - self._lengths[added],
        )

    def _children(self, block: Block, fewest: int, most: int) -> Iterator[Block]:
        """Add one class to each partial set, in every way that may end within the bound."""
        chosen = block.depth + 1
        floor = self.floors[max(1, fewest - chosen) : most - chosen + 1].min(axis=0)
        for rows, classes in self._groups(block):
            self._spend(len(classes) * STEPS_PER_CLASS)
            letters_left = block.length[rows[0]] - self._lengths[classes]
            least = self.pool.costs[classes] + floor[letters_left]
            while len(rows):
                # The rows cost more and more and the bound may fall, so the classes only get fewer.
                affordable = least <= self.bound - block.cost[rows[0]]
                classes = classes[affordable]
                least = least[affordable]
                if not len(classes):
                    break
                some, rows = np.split(rows, [max(1, TESTS_PER_BLOCK // len(classes))])
                if len(children := self._extended(block, some, classes, least)):
                    yield children

    def _is_last_level(self, block: Block, most: int) -> bool:
        return block.depth + 1 >= min(most, self.letters)

    def sets(self, fewest: int, most: int, block: Block | None = None) -> Iterator[Ints]:
        """Yield rows of that many classes. The search is depth first, so memory is bounded."""
        if block is None:
            block = self._root()
        if block.depth + 1 >= fewest and len(completed := self._completed(block)):
            yield completed
        if self._is_last_level(block, most):
            return
        waiting: list[Block] = []
        for children in self._children(block, fewest, most):
            waiting.append(children)
            if sum(map(len, waiting)) >= STATES_PER_BLOCK:
                merged = _merged(waiting)
                waiting.clear()
                yield from self.sets(fewest, most, merged)
        if waiting:
            yield from self.sets(fewest, most, _merged(waiting))

    def _sample_children(
        self, block: Block, most: int, random: np.random.Generator
    ) -> tuple[list[Block], float]:
        """Return a sample of a block's children, and the share of them that it is."""
        kept = []
        share = 1.0
        for children in self._children(block, 1, most):
            kept.append(_sampled(children, share, random))
            while sum(map(len, kept)) > ESTIMATE_SAMPLE:
                kept = [_sampled(_merged(kept), 0.5, random)]
                share /= 2
        return kept, share

    def estimate(self, most: int) -> Estimate:
        """Estimate the size of a full search, by following a sample of each level."""
        random = np.random.default_rng(0)
        block = self._root()
        scale = 1.0
        phrases = 0.0
        steps = 0.0
        while True:
            phrases += scale * self.pool.phrase_counts(self._completed(block)).sum()
            if self._is_last_level(block, most):
                return Estimate(phrases, steps)
            steps_before = self.steps
            kept, share = self._sample_children(block, most, random)
            steps += scale * (self.steps - steps_before)
            if not sum(map(len, kept)):
                return Estimate(phrases, steps)
            block = _merged(kept)
            scale /= share


def _best_within(search: Search, words: int, wanted: int, bound: int) -> Ints:
    """Return the cheapest phrases of that many words, lowering the bound once there are enough."""
    search.bound = bound
    kept = np.zeros((0, words), np.int64)
    costs = np.zeros(0, np.int64)
    for sets in search.sets(words, words):
        for found, found_costs in search.pool.expand(sets, search.bound):
            kept = np.concatenate([kept, found])
            costs = np.concatenate([costs, found_costs])
            if len(costs) >= wanted:
                search.bound = int(np.partition(costs, wanted - 1)[wanted - 1])
                within = costs <= search.bound
                kept = kept[within]
                costs = costs[within]
    cheapest_first = np.lexsort((*kept.T, costs))
    return kept[cheapest_first[:wanted]]


def _best_of_size(search: Search, words: int, wanted: int) -> Ints:
    """Search again and again with a wider bound, until there are enough phrases or no more."""
    bound = int(search.floors[words, search.letters])
    highest_cost = words * search.pool.word_costs.max()
    widening = TENFOLD
    last_steps = 0
    while True:
        bound += widening
        steps_before = search.steps
        found = _best_within(search, words, wanted, bound)
        if len(found) == wanted or bound >= highest_cost:
            return found
        # Widen fast enough that each pass does about twice the work of the last.
        steps = search.steps - steps_before
        grew_little = steps < 1.5 * last_steps + 1e5
        widening = 2 * widening if grew_little else TENFOLD
        last_steps = steps


def best(pool: Pool, max_words: int, wanted: int) -> list[Ints]:
    """Return the best phrases: an array for each number of words, fewest first. Raises TooBig."""
    search = Search(pool, MAX_STEPS_FOR_BEST)
    results = []
    for words in range(1, min(max_words, search.letters) + 1):
        if wanted and search.floors[words, search.letters] < NO_LIMIT:
            results.append(_best_of_size(search, words, wanted))
            wanted -= len(results[-1])
    return results
