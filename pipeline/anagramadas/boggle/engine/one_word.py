"""Search one board for one word, even where repeated letters make the paths countless.

Sets of cells are bit masks. Before each step the search works out which cells could still hold
each later letter, and turns back if some letter has none, or they can't hold all that is left.
"""

from collections import Counter
from contextlib import suppress

from anagramadas.boggle.boards import Shape

STEP_BUDGETS = (300, 3_000, 30_000)


class TooHard(Exception):
    """The search ran out of steps."""


class _Search:
    def __init__(self, shape: Shape, tiles: list[str], word: str, steps: int) -> None:
        self.shape = shape
        self.tiles = tiles
        self.word = word
        self.steps_left = steps
        self.dead_ends: set[tuple[int, int]] = set()
        self.all_cells = (1 << shape.cells) - 1
        self.past_first_column = sum(
            1 << cell for cell in range(shape.cells) if cell % shape.columns
        )
        self.cells_with: dict[str, int] = {}
        for cell, tile in enumerate(tiles):
            if tile:
                self.cells_with[tile] = self.cells_with.get(tile, 0) | 1 << cell
        self.fits = self._fits()

    def _touching(self, cells: int) -> int:
        # A shift by one moves along a row, and the mask stops it wrapping to another.
        to_the_right = (cells << 1) & self.past_first_column
        to_the_left = (cells & self.past_first_column) >> 1
        beside = to_the_right | to_the_left
        three_wide = beside | cells
        return beside | three_wide << self.shape.columns | three_wide >> self.shape.columns

    def _fits(self) -> list[dict[int, int]]:
        """For each offset in the word, map a tile length to the cells that lead on to the end."""
        fits: list[dict[int, int]] = [{} for _ in self.word]
        for offset in reversed(range(len(self.word))):
            for tile, cells in self.cells_with.items():
                if not self.word.startswith(tile, offset):
                    continue
                after = offset + len(tile)
                if after < len(self.word):
                    cells &= self._touching(sum(fits[after].values()))
                fits[offset][len(tile)] = cells
        return fits

    def _copies(self, letter: str, cells: int) -> int:
        return sum(
            tile.count(letter) * (cells & its_cells).bit_count()
            for tile, its_cells in self.cells_with.items()
        )

    def _could_finish(self, offset: int, next_cells: int, used: int) -> bool:
        """Follow the rest of the word as if its later cells could be used twice."""
        letters_left = len(self.word) - offset
        allowed = [next_cells] + [0] * letters_left
        reachable = 0
        reaches_the_end = False
        for ahead, fits in enumerate(self.fits[offset:]):
            for length, cells in fits.items():
                here = cells & allowed[ahead] & ~used
                reachable |= here
                allowed[ahead + length] |= self._touching(here)
                if here and ahead + length == letters_left:
                    reaches_the_end = True
        needed = Counter(self.word[offset:])
        has_enough = (self._copies(letter, reachable) >= needed[letter] for letter in needed)
        return reaches_the_end and all(has_enough)

    def path(self, offset: int, next_cells: int, used: int) -> list[int] | None:
        """Return the cells that spell the word from `offset` on, starting in `next_cells`."""
        if offset == len(self.word):
            return []
        next_cells &= sum(self.fits[offset].values()) & ~used
        if (next_cells, used) in self.dead_ends or not self._could_finish(offset, next_cells, used):
            return None
        self.steps_left -= 1
        if self.steps_left < 0:
            raise TooHard
        free = self.all_cells & ~used
        options = [cell for cell in range(self.shape.cells) if next_cells >> cell & 1]
        # Cells with few ways on go first, since they are the ones that get cut off.
        options.sort(key=lambda cell: (self._touching(1 << cell) & free).bit_count())
        for cell in options:
            after = offset + len(self.tiles[cell])
            rest = self.path(after, self._touching(1 << cell), used | 1 << cell)
            if rest is not None:
                return [cell, *rest]
        self.dead_ends.add((next_cells, used))
        return None


def _forwards(shape: Shape, tiles: list[str], word: str, steps: int) -> list[int] | None:
    search = _Search(shape, tiles, word, steps)
    return search.path(0, search.all_cells, used=0)


def _backwards(shape: Shape, tiles: list[str], word: str, steps: int) -> list[int] | None:
    path = _forwards(shape, [tile[::-1] for tile in tiles], word[::-1], steps)
    return path and path[::-1]


def find_path(shape: Shape, tiles: list[str], word: str) -> list[int] | None:
    """Return the cells that spell a folded word, or None."""
    if len(word) > sum(map(len, tiles)):
        return None
    for steps in STEP_BUDGETS:
        # What is hard from one end is often easy from the other.
        for search in (_forwards, _backwards):
            with suppress(TooHard):
                return search(shape, tiles, word, steps)
    raise TooHard
