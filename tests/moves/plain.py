"""A plain solver, which tries every word at every square, and ways to write its positions.

A board maps (row, column) to a tile: capitals, or lower case for a blank. Words and racks are lists
of tiles in capitals, and a layout is rows of the marks . d t q D T Q.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import product
from string import ascii_uppercase

FACTORS = {"d": 2, "t": 3, "q": 4}
ACROSS = (0, 1)
DOWN = (1, 0)
SIDES = [ACROSS, DOWN, (0, -1), (-1, 0)]


def written(tiles):
    return "".join(f"[{tile}]" if len(tile) > 1 else tile for tile in tiles)


def cgp(board, rack, height=15, width=15):
    rows = [written(board.get((r, c), ".") for c in range(width)) for r in range(height)]
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(rows)) + " " + written(rack)


@cache
def line_from(row, column, step, length):
    return [(row + n * step[0], column + n * step[1]) for n in range(length)]


def run_through(board, cell, step):
    """The cells of the unbroken line of tiles that a cell is in."""
    row, column = cell
    while (row - step[0], column - step[1]) in board:
        row -= step[0]
        column -= step[1]
    cells = []
    while (row, column) in board:
        cells.append((row, column))
        row += step[0]
        column += step[1]
    return cells


@dataclass
class Game:
    words: set
    points: dict
    bonus: int
    layout: list

    def score(self, cells, after, new):
        total = 0
        word_factor = 1
        for row, column in cells:
            mark = self.layout[row][column] if (row, column) in new else "."
            total += self.points.get(after[row, column], 0) * FACTORS.get(mark, 1)
            word_factor *= FACTORS.get(mark.lower(), 1) if mark.isupper() else 1
        return total * word_factor

    def places(self):
        """Yield every word at every square, both ways."""
        height = len(self.layout)
        width = len(self.layout[0])
        for step, word in product((ACROSS, DOWN), self.words):
            rows = range(height - step[0] * (len(word) - 1))
            columns = range(width - step[1] * (len(word) - 1))
            for row, column in product(rows, columns):
                yield line_from(row, column, step, len(word)), step, word

    def placements(self, board):
        """Yield the cells, direction, new tiles and cross-words wherever a word is legal."""
        centre = (len(self.layout) // 2, len(self.layout[0]) // 2)
        near = {(r + down, c + across) for r, c in board for down, across in SIDES} or {centre}
        for cells, step, word in self.places():
            if near.isdisjoint(cells):  # Most are, and the full test is slow.
                continue
            tiles = dict(zip(cells, word, strict=True))
            if any(board[cell].upper() != tiles[cell] for cell in cells if cell in board):
                continue
            new = {cell: tile for cell, tile in tiles.items() if cell not in board}
            after = board | new
            runs = [run_through(after, cell, step[::-1]) for cell in new]
            crosses = [run for run in runs if len(run) > 1]
            is_whole = len(cells) > 1 and run_through(after, cells[0], step) == cells
            is_joined = crosses or len(new) < len(cells)
            is_opening = not board and step == ACROSS and centre in cells
            are_words = all(tuple(after[c].upper() for c in run) in self.words for run in crosses)
            if new and is_whole and are_words and (is_joined or is_opening):
                yield cells, step, new, crosses

    def moves(self, board, rack):
        """Return every move as `square, word, score, tiles, leave, crosses`."""
        found = {}
        held = Counter(rack)
        for cells, step, capitals, crosses in self.placements(board):
            if (Counter(capitals.values()) - held).total() > held["?"]:
                continue
            for choice in product(*((tile, tile.lower()) for tile in capitals.values())):
                played = ["?" if tile.islower() else tile for tile in choice]
                if Counter(played) - held:
                    continue
                new = dict(zip(capitals, choice, strict=True))
                after = board | new
                score = sum(self.score(run, after, new) for run in (cells, *crosses))
                word, *others = ("".join(after[c] for c in run) for run in (cells, *crosses))
                label = (str(cells[0][0] + 1), ascii_uppercase[cells[0][1]])
                left = (held - Counter(played)).elements()
                move = (
                    "".join(label if step == ACROSS else label[::-1]),
                    word,
                    score + self.bonus * (len(new) == 7),
                    written(played),
                    written(sorted(left, key=[*self.points, "?"].index)),
                    " ".join(others),
                )
                found.setdefault(frozenset(new.items()), move)  # Those across come first.
        return [*found.values()]
