"""The `joins` engine: a frontier of paths, joined with neighbours and prefixes one tile a round.

It shares nothing with the trie and the kernels, so each checks the other. A path is text with one
*mark* for each cell, so that the least path is the first in reading order.
"""

import numpy as np
import polars as pl

from anagramadas.boggle.boards import Boards, Shape
from anagramadas.boggle.engine.interface import TOO_BUSY, Detail, Found, empty_summary, pairs_of
from anagramadas.boggle.engine.vocabulary import Vocabulary
from anagramadas.tables.coded import Coded

MATCHES = pl.Schema({"board": pl.Int64, "word_id": pl.Int32, "path": pl.String})
MAX_PATHS = 600_000
BOARDS_PER_BATCH = 2_500
PATH = pl.col("path")


def _marks(shape: Shape) -> list[str]:
    return [chr(ord("0") + cell) for cell in range(shape.cells)]


def cell_table(boards: Boards) -> pl.DataFrame:
    """Return `board, cell, tile, bit, mark` for every cell but the holes."""
    board, cell = np.nonzero(boards.tiles)
    return pl.DataFrame(
        {
            "board": board,
            "cell": cell,
            "tile": pl.Series(boards.faces).gather(boards.tiles[board, cell]),
            "bit": np.uint64(1) << cell.astype(np.uint64),
            "mark": pl.Series(_marks(boards.shape)).gather(cell),
        }
    )


def step_table(cells: pl.DataFrame, shape: Shape) -> pl.DataFrame:
    """Return `cell_table` once for each neighbour `origin` that the cell can be reached from."""
    pairs = [(origin, cell) for origin in range(shape.cells) for cell in shape.neighbours(origin)]
    touching = pl.DataFrame(pairs, {"origin": pl.Int64, "cell": pl.Int64}, orient="row")
    return cells.join(touching, on="cell")


def advance(frontier: pl.DataFrame, steps: pl.DataFrame) -> pl.LazyFrame:
    """Take each path of `board, cell, used, path` to each unused neighbour, adding its `tile`."""
    used = pl.col("used")
    bit = pl.col("bit")
    moved = frontier.lazy().rename({"cell": "origin"}).join(steps.lazy(), on=["board", "origin"])
    return moved.filter(used & bit == 0).with_columns(used=used | bit, path=PATH + pl.col("mark"))


def labelled(path: pl.Expr, shape: Shape) -> pl.Expr:
    """Write a path as users see it."""
    labels = [f"{label} " for label in shape.labels()]
    return path.str.replace_many(_marks(shape), labels).str.strip_chars_end()


def _first_paths(matches: pl.DataFrame) -> pl.DataFrame:
    return matches.group_by("board", "word_id").agg(PATH.min())


def _matches(boards: Boards, vocabulary: Vocabulary) -> pl.DataFrame | None:
    """Return `board, word_id, path`, or None if the frontier grows too big."""
    cells = cell_table(boards)
    steps = step_table(cells, boards.shape)
    longest_tile = max(map(len, boards.faces))
    path_columns = ["board", "cell", "used", "prefix", "path"]
    matches = []
    reached = cells.lazy().with_columns(used="bit", prefix="tile", path="mark")
    for tiles in range(1, boards.shape.cells + 1):
        could_be_spelled = pl.col("length").is_between(tiles, tiles * longest_tile)
        prefixes = vocabulary.prefixes.lazy().filter(could_be_spelled)
        joined = reached.select(path_columns).join(prefixes, on="prefix")
        frontier = joined.collect(engine="streaming")
        if frontier.height > MAX_PATHS:
            return None
        matches.append(_first_paths(frontier.drop_nulls("word_id")))
        if frontier.is_empty():
            break
        longer = advance(frontier.select(path_columns), steps)
        reached = longer.with_columns(prefix=pl.col("prefix") + pl.col("tile"))
    return _first_paths(pl.concat(matches))


def find(boards: Boards, vocabulary: Vocabulary, detail: Detail) -> Found:
    """Find every word on each board. A batch with too many paths is tried again in halves."""
    size = boards.shape.as_much_work_as(BOARDS_PER_BATCH)
    every = range(len(boards))
    batches = [every[start : start + size] for start in every[::size]]
    summary = empty_summary(len(boards))
    parts = [pl.DataFrame(schema=MATCHES)]
    while batches:
        batch = batches.pop()
        matches = _matches(boards[batch.start : batch.stop], vocabulary)
        if matches is not None:
            parts.append(matches.with_columns(pl.col("board") + batch.start))
        elif half := len(batch) // 2:
            batches += [batch[:half], batch[half:]]
        else:
            summary[batch.start, 0] = TOO_BUSY

    words = pl.concat(parts).join(vocabulary.words, on="word_id")
    longest = pl.col("folded").str.len_chars().max()
    totals = words.group_by("board").agg(pl.len(), pl.col("points").sum(), longest)
    summary[totals["board"].to_numpy()] = totals.drop("board").to_numpy()
    pairs = pairs_of(words["board"].to_numpy(), words["word_id"].to_numpy())
    if detail != "paths":
        return Found(summary, pairs)
    paths = words.select(labelled(PATH, boards.shape)).to_series()
    return Found(summary, pairs, Coded.of(paths))
