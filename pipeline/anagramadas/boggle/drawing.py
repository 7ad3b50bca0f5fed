"""A board and a path, drawn in text."""

from collections.abc import Sequence
from itertools import pairwise

from anagramadas.boggle.boards import DIRECTIONS, Shape
from anagramadas.boggle.parse import parse_board

ARROWS = dict(zip(DIRECTIONS, "↖↑↗←→↙↓↘", strict=True))
CROSSING = "╳"


def _tile_text(tile: str, cell: int, path: Sequence[int]) -> str:
    text = tile or "·"
    if cell in path or not path:
        text = text.upper()
    return f"({text})" if cell in path[:1] else text


def draw(shape: Shape, tiles: Sequence[str], path: Sequence[int] = ()) -> str:
    """Draw the tiles. A path's are in capitals and joined by arrows, with its first in brackets."""
    # Tiles are at even rows and columns of the canvas, and arrows between them.
    tile_width = max(map(len, tiles)) + 2
    widths = [1 if column % 2 else tile_width for column in range(2 * shape.columns - 1)]
    canvas = [[""] * len(widths) for _ in range(2 * shape.rows - 1)]
    for cell, tile in enumerate(tiles):
        row, column = divmod(cell, shape.columns)
        canvas[2 * row][2 * column] = _tile_text(tile, cell, path)
    for origin, target in pairwise(path):
        from_row, from_column = divmod(origin, shape.columns)
        to_row, to_column = divmod(target, shape.columns)
        arrow = ARROWS[to_row - from_row, to_column - from_column]
        line = canvas[from_row + to_row]
        between = from_column + to_column
        line[between] = CROSSING if line[between] else arrow
    lines = ["".join(map(str.center, line, widths)) for line in canvas]
    return "\n".join(f"  {line}".rstrip() for line in lines)


def draw_written(board: str, path: str) -> str:
    """Draw a board and a path as they stand in a table."""
    boards = parse_board(board)
    return draw(boards.shape, boards.spelled(0), boards.shape.cells_of(path))
