"""Is this word on this board? Any letters count, so no corpus is needed."""

from collections.abc import Iterable, Iterator

import polars as pl

from anagramadas.boggle.boards import BOARD_HEADINGS, Boards, parse_boards
from anagramadas.boggle.engine.joins import advance, cell_table, labelled, step_table
from anagramadas.boggle.engine.one_word import TooHard, find_path
from anagramadas.letters.columns import fold_column, letters_fault
from anagramadas.tables.problems import Problems
from anagramadas.tables.reader import WORD_HEADINGS

CHECKED = pl.Schema({"board": pl.String, "word": pl.String, "found": pl.Int32})
CHECKED_WITH_PATH = pl.Schema({**CHECKED, "path": pl.String()})
CHECK_HEADINGS = {**BOARD_HEADINGS, "word": WORD_HEADINGS}
BATCH = 5_000
MOST_PATHS_A_ROW = 64


def _joined_paths(boards: Boards, words: pl.Series) -> tuple[pl.Series, list[int]]:
    """Follow each board's word by joins. Return the paths found, and the rows left out for having too many."""
    cells, rest, tile = cell_table(boards), pl.col("rest"), pl.col("tile")
    cells = cells.with_columns(rest=words.gather(cells["board"])).filter(
        rest.str.contains(tile, literal=True)
    )
    steps, reached = (
        step_table(cells.drop("rest"), boards.shape),
        cells.lazy().with_columns(used="bit", path="mark"),
    )
    paths, crowded = pl.repeat(None, len(boards), dtype=pl.String, eager=True), list[int]()
    while True:
        spelling = reached.filter(rest.str.starts_with(tile))
        frontier = spelling.select(
            "board", "cell", "used", "path", rest.str.strip_prefix(tile)
        ).collect()
        ends = (
            frontier.filter(rest == "")
            .group_by("board")
            .agg(labelled(pl.col("path").min(), boards.shape))
        )
        paths.scatter(ends["board"], ends["path"])
        is_crowded = pl.len().over("board") > MOST_PATHS_A_ROW
        frontier = frontier.join(ends, on="board", how="anti")
        crowded += frontier.filter(is_crowded)["board"].unique().to_list()
        if (frontier := frontier.filter(~is_crowded)).is_empty():
            return paths, crowded
        reached = advance(frontier, steps)


def _checked(rows: pl.DataFrame, boards: Boards, problems: Problems) -> pl.DataFrame:
    paths, crowded = _joined_paths(boards, rows["letters"])
    labels, too_hard = boards.shape.labels(), []
    for row in crowded:
        try:
            if cells := find_path(boards.shape, boards.spelled(row), rows["letters"][row]):
                paths[row] = " ".join(labels[cell] for cell in cells)
        except TooHard:
            too_hard.append(row)
    cause = pl.lit(
        "it has too many near-paths on this board to settle; use a shorter word or fewer repeats"
    )
    rows = rows.with_columns(path=paths, found=paths.is_not_null().cast(pl.Int32))
    return problems.sift(rows, "word", pl.when(pl.int_range(pl.len()).is_in(too_hard)).then(cause))


def check(batches: Iterable[pl.DataFrame], problems: Problems) -> Iterator[pl.DataFrame]:
    """Yield `found` (1 or 0) and a `path` for each row of `board` and `word`."""
    for batch in batches:
        for rows in batch.iter_slices(BATCH):
            rows = rows.with_columns(letters=fold_column(rows["word"]))
            rows = problems.sift(rows, "word", letters_fault(pl.col("letters")))
            if parts := [
                _checked(group, boards, problems) for group, boards in parse_boards(rows, problems)
            ]:
                yield pl.concat(parts).sort("line").select(*CHECKED_WITH_PATH)
