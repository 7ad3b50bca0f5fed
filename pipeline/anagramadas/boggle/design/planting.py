"""Lay theme words on an empty board, sharing tiles where they must."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from anagramadas.boggle.boards import Shape
from anagramadas.boggle.dice import Die

MAX_STEPS = 3_000
MAX_FAILURES = 6

Faces = dict[int, str]
"""The face planted in each cell."""


class Layout(NamedTuple):
    faces: Faces
    left_out: tuple[str, ...]


def could_hold(word: str, shape: Shape, dice: Sequence[Die]) -> bool:
    """Rule out at once a word that is too long for the board, or has a letter that no die has."""
    faces = {face for die in dice for face in die}
    has_letters = set(word) <= set("".join(faces))
    return has_letters and len(word) <= shape.cells * max(map(len, faces))


def assign_dice(faces: Faces, dice: Sequence[Die], random: Random) -> dict[int, int] | None:
    """Give each planted cell a die of its own with that face, or return None if none can.

    It is a bipartite matching, by augmenting paths.
    """
    cell_of: dict[int, int] = {}
    shuffled = random.sample(range(len(dice)), len(dice))

    def seat(cell: int, tried: set[int]) -> bool:
        for die in shuffled:
            if die not in tried and faces[cell] in dice[die]:
                tried.add(die)
                if die not in cell_of or seat(cell_of[die], tried):
                    cell_of[die] = cell
                    return True
        return False

    if not all(seat(cell, set()) for cell in faces):
        return None
    return {cell: die for die, cell in cell_of.items()}


class _Planter:
    """A backtracking search in random order, which keeps the layout with the most words."""

    def __init__(
        self, words: Sequence[str], shape: Shape, dice: Sequence[Die], random: Random
    ) -> None:
        self.best = Layout({}, left_out=tuple(sorted(words, key=len, reverse=True)))
        self.shape = shape
        self.dice = dice
        self.random = random
        self.all_faces = sorted({face for die in dice for face in die if face})
        self.neighbours = [shape.neighbours(cell) for cell in range(shape.cells)]
        self.steps_left = MAX_STEPS

    def _ways_to_lay(self, rest: str, faces: Faces, path: tuple[int, ...]) -> Iterator[Faces]:
        if not rest:
            yield faces
            return
        reachable = self.neighbours[path[-1]] if path else range(self.shape.cells)
        cells = [cell for cell in reachable if cell not in path]
        self.random.shuffle(cells)
        cells.sort(key=lambda cell: cell not in faces)  # Sharing a tile leaves more room.
        for cell in cells:
            for face in [faces[cell]] if cell in faces else self.all_faces:
                if self.steps_left > 0 and rest.startswith(face):
                    self.steps_left -= 1
                    longer = {**faces, cell: face}
                    yield from self._ways_to_lay(rest[len(face) :], longer, (*path, cell))

    def _lay_the_rest(self, layout: Layout) -> bool:
        if assign_dice(layout.faces, self.dice, self.random) is None:
            return False
        if len(layout.left_out) < len(self.best.left_out):
            self.best = layout
        if not layout.left_out:
            return True
        ways = self._ways_to_lay(layout.left_out[0], layout.faces, path=())
        return any(self._lay_the_rest(Layout(faces, layout.left_out[1:])) for faces in ways)

    def plant(self) -> Layout:
        self._lay_the_rest(self.best)
        return self.best


def best_layouts(
    words: Sequence[str], shape: Shape, dice: Sequence[Die], count: int, random: Random
) -> list[Layout]:
    """Try for `count` random layouts of folded words, and return those that leave out fewest."""
    layouts: list[Layout] = []
    failures = 0
    while len(layouts) < count and failures < MAX_FAILURES:
        layouts.append(_Planter(words, shape, dice, random).plant())
        failures += bool(layouts[-1].left_out)
    fewest = min(len(layout.left_out) for layout in layouts)
    return [layout for layout in layouts if len(layout.left_out) == fewest]
