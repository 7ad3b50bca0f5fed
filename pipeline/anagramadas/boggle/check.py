"""Is this word on this board? Any letters count, so no corpus is needed."""

from collections.abc import Iterator

import polars as pl

from anagramadas.base.messages import row_message
from anagramadas.boggle.boards import BOARD_HEADINGS, Boards, parse_boards
from anagramadas.boggle.engine.joins import advance, cell_table, labelled, step_table
from anagramadas.boggle.engine.one_word import TooHard, find_path
from anagramadas.letters.columns import fold_column, letters_fault
from anagramadas.tables.batch import Batch, Problems, Table
from anagramadas.tables.headings import WORD_HEADINGS

CHECKED = pl.Schema({"board": pl.String, "word": pl.String, "found": pl.Int32})
CHECKED_WITH_PATH = pl.Schema({**CHECKED, "path": pl.String()})
CHECK_HEADINGS = {**BOARD_HEADINGS, "word": WORD_HEADINGS}
ROWS_PER_BATCH = 5_000
MAX_PATHS_PER_ROW = 64
REST = pl.col("rest")
TILE = pl.col("tile")


def _paths_by_joins(boards: Boards, words: pl.Series) -> tuple[pl.Series, list[int]]:
    """Follow each board's word a tile at a time. Return the paths, and the rows with too many."""
    cells = cell_table(boards)
    cells = cells.with_columns(rest=words.gather(cells["board"]))
    cells = cells.filter(REST.str.contains(TILE, literal=True))
    steps = step_table(cells.drop("rest"), boards.shape)
    paths = pl.repeat(None, len(boards), dtype=pl.String, eager=True)
    crowded = []
    is_crowded = pl.len().over("board") > MAX_PATHS_PER_ROW
    reached = cells.lazy().with_columns(used="bit", path="mark")
    while True:
        on_track = reached.filter(REST.str.starts_with(TILE))
        rest = REST.str.strip_prefix(TILE)
        frontier = on_track.select("board", "cell", "used", "path", rest).collect()
        first_path = labelled(pl.col("path").min(), boards.shape)
        finished = frontier.filter(REST == "").group_by("board").agg(first_path)
        paths.scatter(finished["board"], finished["path"])
        frontier = frontier.join(finished, on="board", how="anti")
        crowded += frontier.filter(is_crowded)["board"].unique().to_list()
        frontier = frontier.filter(~is_crowded)
        if frontier.is_empty():
            return paths, crowded
        reached = advance(frontier, steps)


def _checked(rows: pl.DataFrame, boards: Boards, problems: Problems) -> pl.DataFrame:
    paths, crowded = _paths_by_joins(boards, rows["letters"])
    labels = boards.shape.labels()
    too_hard = []
    for row in crowded:
        try:
            cells = find_path(boards.shape, boards.spelled(row), rows["letters"][row])
        except TooHard:
            too_hard.append(row)
            continue
        if cells:
            paths[row] = " ".join(labels[cell] for cell in cells)
    rows = rows.with_columns(path=paths, found=paths.is_not_null())
    is_too_hard = pl.int_range(pl.len()).is_in(too_hard)
    cause = row_message(
        "The search is too long, as this board has too many paths that nearly spell it; "
        "use a shorter word or fewer repeats."
    )
    return problems.sift(rows, "word", pl.when(is_too_hard).then(cause))


def _stream(batch: Batch) -> Iterator[pl.DataFrame]:
    problems = batch.problems
    for frame in batch:
        for rows in frame.iter_slices(ROWS_PER_BATCH):
            rows = rows.with_columns(letters=fold_column(rows["word"]))
            rows = problems.sift(rows, "word", letters_fault(pl.col("letters")))
            by_shape = parse_boards(rows, problems)
            if parts := [_checked(group, boards, problems) for group, boards in by_shape]:
                yield pl.concat(parts).sort("line")


def check_words(pairs: Batch, *, path: bool) -> Table:
    """Give `found` (1 or 0) for each row of `board` and `word`."""
    return pairs.results(CHECKED_WITH_PATH if path else CHECKED, _stream(pairs))
