"""Search one board for one word, even where repeated letters make the paths countless.

Sets of cells are bit masks. Before each step the search works out which cells could still hold
each later letter, and turns back if some letter has none, or they can't hold all that is left.
"""

from collections import Counter
from contextlib import suppress

from anagramadas.boggle.boards import Shape

BUDGETS = (300, 3_000, 30_000)


class TooHard(Exception):
    """The search ran out of steps."""


class _Search:
    def __init__(self, shape: Shape, tiles: list[str], word: str, steps: int) -> None:
        self.shape, self.tiles, self.word, self.steps = shape, tiles, word, steps
        self.inner = sum(1 << cell for cell in range(shape.cells) if cell % shape.columns)
        self.dead_ends: set[tuple[int, int]] = set()
        self.holding = {
            letter: [
                (tile.count(letter), self._cells(tile)) for tile in set(tiles) if letter in tile
            ]
            for letter in set(word)
        }
        # fits[offset] pairs a tile length with the cells that can begin there and lead on to the word's end.
        self.fits: list[list[tuple[int, int]]] = [[] for _ in word]
        for offset in reversed(range(len(word))):
            for tile in {tile for tile in tiles if tile and word.startswith(tile, offset)}:
                after = offset + len(tile)
                onward = (
                    self._touching(sum(cells for _, cells in self.fits[after]))
                    if after < len(word)
                    else -1
                )
                self.fits[offset].append((len(tile), self._cells(tile) & onward))

    def _cells(self, tile: str) -> int:
        return sum(1 << cell for cell, other in enumerate(self.tiles) if other == tile)

    def _touching(self, cells: int) -> int:
        beside = (cells << 1) & self.inner | (cells & self.inner) >> 1
        return (
            beside | (beside | cells) << self.shape.columns | (beside | cells) >> self.shape.columns
        )

    def _could_finish(self, offset: int, first: int, used: int) -> bool:
        allowed, reachable = [first] + [0] * (len(self.word) - offset), 0
        for ahead, fits in enumerate(self.fits[offset:]):
            for length, cells in fits:
                here = cells & allowed[ahead] & ~used
                reachable |= here
                allowed[ahead + length] |= self._touching(here) | (
                    here if ahead + length == len(allowed) - 1 else 0
                )
        return allowed[-1] != 0 and all(
            sum(each * (cells & reachable).bit_count() for each, cells in self.holding[letter])
            >= needed
            for letter, needed in Counter(self.word[offset:]).items()
        )

    def path(self, offset: int = 0, allowed: int = -1, used: int = 0) -> list[int] | None:
        if offset == len(self.word):
            return []
        allowed &= sum(cells for _, cells in self.fits[offset]) & ~used
        if (allowed, used) in self.dead_ends or not self._could_finish(offset, allowed, used):
            return None
        if (steps := self.steps - 1) < 0:
            raise TooHard
        self.steps = steps
        options = [cell for cell in range(self.shape.cells) if allowed >> cell & 1]
        free = (1 << self.shape.cells) - 1 & ~used
        # Cells with few ways on go first, since they are the ones that get cut off.
        for cell in sorted(
            options, key=lambda cell: (self._touching(1 << cell) & free).bit_count()
        ):
            rest = self.path(
                offset + len(self.tiles[cell]), self._touching(1 << cell), used | 1 << cell
            )
            if rest is not None:
                return [cell, *rest]
        self.dead_ends.add((allowed, used))
        return None


def find_path(shape: Shape, tiles: list[str], word: str) -> list[int] | None:
    """Return the cells that spell a folded word, or None. What is hard from one end is often easy from the other."""
    if len(word) > sum(map(len, tiles)):
        return None
    for steps in BUDGETS:
        with suppress(TooHard):
            return _Search(shape, tiles, word, steps).path()
        with suppress(TooHard):
            backwards = _Search(shape, [tile[::-1] for tile in tiles], word[::-1], steps).path()
            return backwards and backwards[::-1]
    raise TooHard
