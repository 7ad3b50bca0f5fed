"""Every word on given boards."""

from collections.abc import Iterable, Iterator

import polars as pl

from anagramadas.boggle.boards import Boards, parse_boards
from anagramadas.boggle.engine.choice import engine_named
from anagramadas.boggle.engine.result import TOO_BUSY, TOO_BUSY_CAUSE, unpack
from anagramadas.boggle.engine.trie import Vocabulary
from anagramadas.shards.threads import in_order
from anagramadas.tables.problems import Problems

WORDS = pl.Schema({"board": pl.String, "word": pl.String, "points": pl.Int32, "path": pl.String})
SUMMARY = pl.Schema({"board": pl.String, "words": pl.Int32, "score": pl.Int32})
# Characters of board text in a piece of work, which bounds the memory that its words take.
PIECE = {"summary": 400_000, "paths": 20_000}

Piece = list[tuple[pl.DataFrame, Boards]]


def _pieces(batches: Iterable[pl.DataFrame], size: int, problems: Problems) -> Iterator[Piece]:
    for rows in batches:
        load = pl.col("board").str.len_chars().fill_null(0).cast(pl.Int64).clip(16, 80) ** 2 // 16
        for piece in rows.with_columns(piece=load.cum_sum() // size).partition_by(
            "piece", include_key=False
        ):
            if parsed := list(parse_boards(piece, problems)):
                yield parsed


def solve(
    batches: Iterable[pl.DataFrame],
    vocabulary: Vocabulary,
    problems: Problems,
    summary: bool = False,
    engine: str = "kernel",
    workers: int | None = None,
) -> Iterator[pl.DataFrame]:
    """Yield the words of each `board`, most points first and then the commonest; or one row a board."""
    find = engine_named(engine)

    def work(piece: Piece) -> tuple[pl.DataFrame, pl.DataFrame]:
        totals, words = [], []
        for rows, boards in piece:
            found = find(boards, vocabulary, "summary" if summary else "paths")
            totals.append(rows.with_columns(words=found.summary[:, 0], score=found.summary[:, 1]))
            if found.paths is not None:
                which, word_ids = unpack(found.pairs)
                words.append(
                    rows[which].hstack(vocabulary.words[word_ids]).with_columns(path=found.paths)
                )
        by_board = pl.concat(totals).sort("line")
        if summary:
            return by_board, by_board.filter(pl.col("words") != TOO_BUSY)
        order = ["line", "points", "per_million", "word_id"]
        return by_board, pl.concat(words).sort(
            order, descending=[False, True, True, False], nulls_last=True
        )

    for totals, result in in_order(
        work, _pieces(batches, PIECE["summary" if summary else "paths"], problems), workers
    ):
        problems.sift(
            totals, "board", pl.when(pl.col("words") == TOO_BUSY).then(pl.lit(TOO_BUSY_CAUSE))
        )
        yield result.select(*(SUMMARY if summary else WORDS))
