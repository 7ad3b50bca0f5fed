"""The `joins` engine: a frontier of paths, joined with neighbours and prefixes one tile a round.

It shares nothing with the trie and the kernels, so each checks the other.
"""

import numpy as np
import polars as pl

from anagramadas.boggle.boards import Boards, Shape
from anagramadas.boggle.engine.result import TOO_BUSY, Detail, Found
from anagramadas.boggle.engine.trie import Vocabulary

MOST_PATHS = 600_000
CELLS_A_BATCH = 40_000
FIRST_MARK = ord("0")
"""A path is text with one character a cell, so that the least path is the first in reading order."""


def cell_table(boards: Boards) -> pl.DataFrame:
    """Return `board, cell, tile, bit, mark` for every cell but the holes."""
    board, cell = np.nonzero(boards.tiles)
    marks = pl.Series([chr(FIRST_MARK + cell) for cell in range(boards.shape.cells)])
    tile = pl.Series(boards.faces).gather(boards.tiles[board, cell])
    bit = np.uint64(1) << cell.astype(np.uint64)
    return pl.DataFrame(
        {"board": board, "cell": cell, "tile": tile, "bit": bit, "mark": marks.gather(cell)}
    )


def step_table(cells: pl.DataFrame, shape: Shape) -> pl.DataFrame:
    """Return `cell_table` once for each neighbour `origin` that the cell can be reached from."""
    pairs = [(origin, cell) for origin in range(shape.cells) for cell in shape.neighbours(origin)]
    return cells.join(
        pl.DataFrame(pairs, {"origin": pl.Int64, "cell": pl.Int64}, orient="row"), on="cell"
    )


def advance(frontier: pl.DataFrame, steps: pl.DataFrame) -> pl.LazyFrame:
    """Take each path of `board, cell, used, path` to each unused neighbour, whose `tile` is added."""
    moved = frontier.lazy().rename({"cell": "origin"}).join(steps.lazy(), on=["board", "origin"])
    free = moved.filter(pl.col("used") & pl.col("bit") == 0)
    return free.with_columns(
        used=pl.col("used") | pl.col("bit"), path=pl.col("path") + pl.col("mark")
    )


def labelled(path: pl.Expr, shape: Shape) -> pl.Expr:
    """Write a path as users see it."""
    marks = [chr(FIRST_MARK + cell) for cell in range(shape.cells)]
    return path.str.replace_many(
        marks, [f"{label} " for label in shape.labels()]
    ).str.strip_chars_end()


def _matches(boards: Boards, vocabulary: Vocabulary) -> pl.DataFrame | None:
    """Return `board, word_id, path`, or None if the frontier grows too big."""
    cells = cell_table(boards)
    steps, prefix = step_table(cells, boards.shape), pl.col("prefix")
    reached = cells.lazy().select("board", "cell", used="bit", prefix="tile", path="mark")
    matches, longest_tile = [], max(map(len, boards.faces))
    for tiles in range(1, boards.shape.cells + 1):
        prefixes = vocabulary.prefixes.lazy().filter(
            pl.col("length").is_between(tiles, tiles * longest_tile)
        )
        frontier = reached.join(prefixes, on="prefix").collect(engine="streaming")
        matches.append(
            frontier.drop_nulls("word_id").group_by("board", "word_id").agg(pl.col("path").min())
        )
        frontier = frontier.select("board", "cell", "used", "prefix", "path")
        if frontier.height > MOST_PATHS:
            return None
        if frontier.is_empty():
            break
        reached = advance(frontier, steps).select(
            "board", "cell", "used", "path", prefix=prefix + pl.col("tile")
        )
    return pl.concat(matches).group_by("board", "word_id").agg(pl.col("path").min())


def find(boards: Boards, vocabulary: Vocabulary, detail: Detail) -> Found:
    """Find every word on each board."""
    size = max(1, CELLS_A_BATCH * 16 // max(boards.shape.cells, 16) ** 2)
    pending = [(start, min(start + size, len(boards))) for start in range(0, len(boards), size)]
    parts = [pl.DataFrame(schema={"board": pl.Int64, "word_id": pl.Int32, "path": pl.String})]
    summary = np.zeros((len(boards), 3), np.int32)
    while pending:
        start, stop = pending.pop()
        if (matches := _matches(boards[start:stop], vocabulary)) is not None:
            parts.append(matches.with_columns(pl.col("board") + start))
        elif stop - start > 1:
            pending += [(start, (start + stop) // 2), ((start + stop) // 2, stop)]
        else:
            summary[start, 0] = TOO_BUSY
    matches = pl.concat(parts).join(vocabulary.words, on="word_id")
    totals = matches.group_by("board").agg(
        pl.len(), pl.col("points").sum(), pl.col("folded").str.len_chars().max()
    )
    summary[totals["board"].to_numpy()] = totals.drop("board").to_numpy()
    pairs = (matches["board"] * 2**32 + matches["word_id"]).to_numpy().astype(np.uint64)
    paths = (
        matches.select(labelled(pl.col("path"), boards.shape)).to_series()
        if detail == "paths"
        else None
    )
    return Found(summary, pairs, paths)
