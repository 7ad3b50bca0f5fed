"""Lay theme words on an empty board, sharing tiles where they must."""

import random
from collections.abc import Iterator, Sequence

from anagramadas.boggle.boards import Shape
from anagramadas.boggle.dice import Die

MOST_STEPS = 3_000
Planted = dict[int, str]


def could_hold(word: str, shape: Shape, dice: Sequence[Die]) -> bool:
    """Rule out at once a word that is too long for the board, or has a letter that no die has."""
    faces = {face for die in dice for face in die}
    return set(word) <= set("".join(faces)) and len(word) <= shape.cells * max(map(len, faces))


def assign_dice(
    planted: Planted, dice: Sequence[Die], chance: random.Random
) -> dict[int, int] | None:
    """Give each planted cell a die of its own with that face, by augmenting paths. Return each die's cell."""
    cell_of: dict[int, int] = {}
    shuffled = chance.sample(range(len(dice)), len(dice))

    def seat(cell: int, tried: set[int]) -> bool:
        for die in shuffled:
            if die not in tried and planted[cell] in dice[die]:
                tried.add(die)
                if die not in cell_of or seat(cell_of[die], tried):
                    cell_of[die] = cell
                    return True
        return False

    return cell_of if all(seat(cell, set()) for cell in planted) else None


def plant(
    words: Sequence[str], shape: Shape, dice: Sequence[Die], chance: random.Random
) -> tuple[Planted, list[str]]:
    """Return the tiles of a random layout of folded words that the dice can roll, and the words left out of it."""
    faces = sorted({face for die in dice for face in die if face})
    neighbours = [shape.neighbours(cell) for cell in range(shape.cells)]
    ordered = sorted(words, key=len, reverse=True)
    best: tuple[Planted, list[str]] = ({}, list(ordered))
    steps = MOST_STEPS

    def layouts(rest: str, planted: Planted, path: tuple[int, ...]) -> Iterator[Planted]:
        nonlocal steps
        if not rest:
            yield planted
            return
        cells = [
            cell
            for cell in (neighbours[path[-1]] if path else range(shape.cells))
            if cell not in path
        ]
        chance.shuffle(cells)
        for cell in sorted(cells, key=lambda cell: cell not in planted):
            for face in [planted[cell]] if cell in planted else faces:
                if steps > 0 and rest.startswith(face):
                    steps -= 1
                    yield from layouts(rest[len(face) :], {**planted, cell: face}, (*path, cell))

    def place(left: list[str], planted: Planted) -> bool:
        nonlocal best
        if assign_dice(planted, dice, chance) is None:
            return False
        if len(left) < len(best[1]):
            best = planted, left
        return not left or any(place(left[1:], longer) for longer in layouts(left[0], planted, ()))

    place(ordered, {})
    return best
