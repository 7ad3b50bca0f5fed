"""Boggle for a person at a terminal: a board that is typed in, and results with a drawing."""

import sys
from collections.abc import Sequence
from itertools import pairwise

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.messages import N_, _
from anagramadas.boggle.boards import DIRECTIONS, Shape, parse_board
from anagramadas.tables.batch import Batch, Problems, Table
from anagramadas.tables.read.archives import display_name
from anagramadas.tables.read.encoding import Decoding, text_blocks
from anagramadas.tables.write.terminal import show

ARROWS = dict(zip(DIRECTIONS, "↖↑↗←→↙↓↘", strict=True))
CROSSING = "╳"

TYPED_SIDE = 5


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


def _prompted_lines() -> list[str]:
    """Read until Ctrl-D, or until there are five rows of five and a word."""
    prompt = _("Type five rows and a word, one a line. For another size, end with Ctrl-D.")
    print(prompt, file=sys.stderr)
    lines = []
    for line in sys.stdin:
        if line.strip():
            lines.append(line)
        if len(lines) > TYPED_SIDE and len("".join(lines[0].split())) == TYPED_SIDE:
            break
    return lines


def _piped_lines(encoding: str | None) -> list[str]:
    name = display_name("-")
    _line, text = next(text_blocks(Decoding(name, encoding).text(sys.stdin.buffer), name), (1, ""))
    return [line for line in text.split("\n") if line.strip()]


def _read_pair(encoding: str | None) -> Batch:
    """Read a board's rows and then a word from standard input, a line each or all on one."""
    lines = _prompted_lines() if sys.stdin.isatty() else _piped_lines(encoding)
    if len(lines) == 1:
        lines = lines[0].split()
    if len(lines) < 2:
        raise input_error(
            "Standard input needs the board's rows, one a line, and then the word. See --help."
        )
    *rows, word = (line.strip() for line in lines)
    pair = pl.DataFrame({"board": "/".join(rows), "word": word})
    return Batch.of(pair, Problems(file=display_name("-")))


def one_pair(board: str | None, word: str | None, encoding: str | None) -> Batch:
    """Return a board and a word as a batch. With no board, both come from standard input."""
    if board is None:
        return _read_pair(encoding)
    if word is None:
        raise input_error("Give the word after the board, or both on standard input. See --help.")
    return Batch.of(pl.DataFrame({"board": board, "word": word}))


def show_check(checked: Table) -> None:
    """Print one check as 1 or 0, and draw its path if it has one."""
    row = checked.collect().row(0, named=True)
    print(row["found"])
    if path := row.get("path"):
        print(f"{path}\n\n{draw_written(row['board'], path)}")


def show_words(solved: Table) -> None:
    """Print each board's words, and draw the path of its best one."""
    every = solved.collect().unique(maintain_order=True)
    if every.is_empty():
        show([every.drop("board")])
    for words in every.partition_by("board"):
        show([words.drop("board")])
        board, best_word, _points, path = words.row(0)
        print(f"\n{draw_written(board, path)}\n")
        totals = {"words": words.height, "points": words["points"].sum()}
        line = N_("{board}: {words:,} words, {points:,} points. The path shown is {word}.")
        print(_(line, board=board, word=best_word, **totals), end="\n\n")
