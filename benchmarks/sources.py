"""Counting running text, and building a corpus from a list."""

import sys
from functools import partial
from pathlib import Path

import polars as pl

from anagramadas import open_corpus
from benchmarks import inputs
from benchmarks.harness import Timing, agree, in_turn, ours, report, timed
from benchmarks.inputs import FOLDER
from benchmarks.words import OUR_RESULT, PLAIN, THEIR_RESULT, plain_python

TIMES = 10
LONG_TABLE_ROWS = 7_000_000


def _build(source: Path) -> Timing:
    return ours("corpus", "build", source, "--source-only", "--corpus", FOLDER / "built")


def _rows_built() -> int:
    return open_corpus(FOLDER / "built").words(columns=["length"]).height


def corpus() -> None:
    source = inputs.crea_file()
    built, plain = in_turn(lambda: _build(source), lambda: plain_python("build"), repeats=9)
    agree("rows kept", _rows_built(), inputs.CREA_ROWS)
    job = "`corpus build --source-only`, 737,799 rows"
    report(job, built, plain, PLAIN, at_least=1.5, memory=1536)

    long = _build(inputs.long_table(LONG_TABLE_ROWS))
    agree("rows kept", _rows_built(), LONG_TABLE_ROWS)
    in_line = round(LONG_TABLE_ROWS / inputs.CREA_ROWS, 1)
    report("the same, 7,000,000 rows", long, built, "737,799", at_most=in_line, memory=2048)


def _count(path: Path) -> Timing:
    return ours("corpus", "count", path, "-o", OUR_RESULT)


def _counts_in(path: Path, times: int = 1) -> dict[str, int]:
    table = pl.read_csv(path, schema_overrides={"form": pl.String})
    return dict(table.select("form", pl.col("count") * times).rows())


def count() -> None:
    books = inputs.books()
    yardstick = [sys.executable, inputs.YARDSTICKS / "plain_count.py", books, THEIR_RESULT]
    counted, plain = in_turn(lambda: _count(books), lambda: timed(*yardstick), repeats=5)
    agree("counts", _counts_in(OUR_RESULT), _counts_in(THEIR_RESULT))
    report("`corpus count`, 200 MB in 100 files", counted, plain, "plain_count.py", at_least=6)

    larger = {
        "2 GB in 1,000 files": inputs.many_books(TIMES),
        "2 GB in one file with no line end": inputs.one_line(TIMES),
    }
    for job, path in larger.items():
        timing = _count(path)
        agree("counts", _counts_in(OUR_RESULT), _counts_in(THEIR_RESULT, TIMES))
        report(job, timing, counted, "200 MB", at_most=TIMES, memory=1024)


def data_sets() -> None:
    books = inputs.books()
    single_files = {
        "JSON Lines": inputs.data_set("jsonl"),
        "Parquet": inputs.data_set("parquet"),
        "gzipped text": inputs.gzipped(inputs.one_line(1)),
        "gzipped JSON Lines": inputs.gzipped(inputs.data_set("jsonl")),
    }
    _count(books)
    expected = _counts_in(OUR_RESULT)
    expected_in_long = _counts_in(OUR_RESULT, TIMES)
    timings = {}
    for kind, path in single_files.items():
        plain, timings[kind] = in_turn(partial(_count, books), partial(_count, path))
        agree("counts", _counts_in(OUR_RESULT), expected)
        report(
            f"200 MB of text in one file of {kind}",
            timings[kind],
            plain,
            "100 plain files",
            at_least=0.5,
        )
    for kind, ending in {"JSON Lines": "jsonl", "Parquet": "parquet"}.items():
        long = _count(inputs.data_set(ending, TIMES))
        agree("counts", _counts_in(OUR_RESULT), expected_in_long)
        report(
            f"2 GB in one file of {kind}", long, timings[kind], "200 MB", at_most=TIMES, memory=1024
        )
