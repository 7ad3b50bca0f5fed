"""A board and a path, drawn in text."""

from collections.abc import Sequence
from itertools import pairwise

from anagramadas.boggle.boards import DIRECTIONS, Shape, parse_board

ARROWS = dict(zip(DIRECTIONS, "↖↑↗←→↙↓↘", strict=True))


def cells_of(path: str, shape: Shape) -> list[int]:
    """Read a `path` column's text."""
    labels = shape.labels()
    return [labels.index(label) for label in path.split()]


def draw(shape: Shape, tiles: Sequence[str], path: Sequence[int] = ()) -> str:
    """Draw the tiles. A path's tiles are in capitals and joined by arrows, and its first is in brackets."""
    width = max(map(len, tiles)) + 2
    canvas = [
        [" " * width if column % 2 == 0 else " " for column in range(2 * shape.columns - 1)]
        for _ in range(2 * shape.rows - 1)
    ]
    for cell, tile in enumerate(tiles):
        text = (tile or "·").upper() if cell in path or not path else tile or "·"
        row, column = divmod(cell, shape.columns)
        canvas[2 * row][2 * column] = (f"({text})" if cell in path[:1] else text).center(width)
    for origin, target in pairwise(path):
        (row, column), (to_row, to_column) = (
            divmod(origin, shape.columns),
            divmod(target, shape.columns),
        )
        between = canvas[row + to_row][column + to_column]
        arrow = "╳" if between.strip() else ARROWS[to_row - row, to_column - column]
        canvas[row + to_row][column + to_column] = arrow.center(len(between))
    return "\n".join(("  " + "".join(line)).rstrip() for line in canvas)


def draw_written(board: str, path: str) -> str:
    """Draw a board and a path as they stand in a table."""
    boards = parse_board(board)
    return draw(boards.shape, boards.spelled(0), cells_of(path, boards.shape))
