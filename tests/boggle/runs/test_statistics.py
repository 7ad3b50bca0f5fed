import math
from collections import Counter
from pathlib import Path
from statistics import mean, stdev

import polars as pl
import pytest

from anagramadas import sample_boards
from anagramadas.boggle.runs import statistics
from anagramadas.boggle.runs import words as run_words
from tests.support import board_words, boggle_points, grid_of, random_words

WORDS = random_words("aeoisrnt", 500, 5)


@pytest.fixture
def run(corpus_of):
    return sample_boards(200, "run", corpus=corpus_of(WORDS), size="3x3", shard_size=70)


def test_against_a_brute_force_count(cli, run, monkeypatch):
    monkeypatch.setattr(run_words, "BOARDS_PER_BATCH", 30)
    assert cli("boggle", "report", "run", "--tables", "t", "--table-format", "parquet").code == 0
    tables = {path.stem: pl.read_parquet(path).drop("run") for path in Path("t").iterdir()}
    boards = run.boards().collect()["board"].to_list()
    found = [list(board_words(board, WORDS)) for board in boards]
    measures = {
        "words": [len(words) for words in found],
        "score": [sum(map(boggle_points, words)) for words in found],
    }
    summary = {row[:2]: row[2:] for row in tables["summary"].rows()}
    for name, values in measures.items():
        margin = 1.96 * stdev(values) / 200**0.5
        assert summary[name, "mean"] == pytest.approx(
            [mean(values), mean(values) - margin, mean(values) + margin], rel=1e-4
        )
        for percent in statistics.PERCENTILES:
            value, low, high = summary[name, f"p{percent}"]
            assert low <= value == sorted(values)[math.ceil(percent * 2) - 1] <= high
        assert dict(tables["distributions"].filter(measure=name).drop("measure").rows()) == Counter(
            values
        )
    assert summary["no_word", "share"][0] == measures["words"].count(0) / 200 > 0

    every = Counter(word for words in found for word in words)
    assert dict(tables["words"].select("word", "chance").rows()) == pytest.approx(
        {w: n / 200 for w, n in every.items()}
    )
    assert tables["words"]["boards"].is_sorted(descending=True)
    assert dict(tables["word_lengths"].select("length", "words").rows()) == Counter(
        map(len, every.elements())
    )
    assert tables["best_boards"]["score"].to_list() == sorted(measures["score"], reverse=True)[:12]
    assert {"[qu]", "u", "a"} <= set(tables["letters"]["tile"])
    for tile, worth in tables["letters"].drop_nulls("worth").select("tile", "worth").rows():
        holds = [tile.strip("[]") in grid_of(board).values() for board in boards]
        sides = [
            [score for score, has in zip(measures["score"], holds, strict=True) if has == side]
            for side in (True, False)
        ]
        assert worth == pytest.approx(mean(sides[0]) - mean(sides[1]))


def test_wilsons_interval():
    assert pl.select(statistics.wilson(pl.lit(10), 100)).row(0) == pytest.approx(
        (0.0552, 0.1744), abs=1e-4
    )


def test_the_smallest_run(cli, corpus_of):
    sample_boards(1, "run", corpus=corpus_of("xyz"), size="1x1")
    assert cli("boggle", "report", "run", "-o", "r.html").code == 0
    assert "100%" in Path("r.html").read_text("utf-8")
