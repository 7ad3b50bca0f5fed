"""Sheets of any size, in bounded batches."""

import datetime
import os
from random import Random

import polars as pl
import pytest

from anagramadas import generate_clues, score_clues, solve_clues
from anagramadas.clues.solver import days, pipeline
from benchmarks.harness import ours


@pytest.fixture(scope="module")
def prose(default_corpus):
    words = default_corpus.words(range(2, 8)).filter(pl.col("per_million") > 20)["word"].to_list()
    random = Random(0)
    return lambda length: " ".join(random.choices(words, k=length // 3))[:length]


@pytest.mark.slow
def test_batches_change_no_result(default_corpus, prose, monkeypatch):
    random = Random(1)
    rows = generate_clues(16, seed=3, corpus=default_corpus).rows(named=True)
    for row in rows:
        letters = row["hint"].replace(" ", "")
        if letters and random.random() < 0.4:
            row |= {
                "definition": f"{prose(30)} {row['hint']} {prose(30)}",
                "hint": str(len(letters)),
            }
        elif letters and random.random() < 0.3:
            row["hint"] += "Z"
        row["answer"] *= random.random() < 0.2
    too_long = [{**row, "date": "2040-01-01", "number": n} for n, row in enumerate(rows[:40], 1)]
    too_long[-1]["answer"] = "pepino"
    table = pl.DataFrame(
        random.sample(rows, 60) + [row for row in too_long[:-1] if row["hint"]] + too_long[-1:]
    )

    def results():
        jobs = [{}, {"candidates": True, "details": True}]
        solved = [solve_clues(table, corpus=default_corpus, **job) for job in jobs]
        return [*solved, score_clues(table, details=True, corpus=default_corpus)]

    whole = results()
    monkeypatch.setattr(pipeline, "ROWS_PER_BATCH", 700)
    monkeypatch.setattr(days, "CHOICES_AT_ONCE", 100)
    for in_batches, at_once in zip(results(), whole, strict=True):
        assert in_batches.equals(at_once)
    assert whole[0].select(table.columns).equals(table)


def test_tied_guesses_break_the_same_way_on_every_day(default_corpus):
    day = {"definition": ["x"] * 4, "hint": ["MEZQUILTUPE", "CISNE INDIO", "PELUQUIMTAZ", ""]}
    once = solve_clues(day, candidates=True, corpus=default_corpus)
    repeated = solve_clues(
        pl.concat([pl.DataFrame(day)] * 30), candidates=True, corpus=default_corpus
    )
    assert repeated.equals(pl.concat([once] * 30))


def long_days(prose):
    first = datetime.date(2000, 1, 1)
    return [
        (str(first + datetime.timedelta(day)), prose(90), "6" * (number < 16))
        for day in range(400)
        for number in range(1, 17)
    ]


def long_definitions(prose):
    return [("", prose(1_990), "6")] * 5_000


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "wait4"), reason="needs a child's peak memory")
@pytest.mark.parametrize("make", [long_days, long_definitions])
def test_a_heavy_sheet_takes_under_a_gibibyte(default_corpus, prose, make):
    rows = make(prose)
    pl.DataFrame(rows, ["date", "definition", "hint"], orient="row").write_csv("c.csv")
    run = ours("clues", "solve", "c.csv", "-o", "out.parquet", "--corpus", default_corpus.path)
    assert run.mebibytes < 1024
    solutions = pl.read_parquet("out.parquet")["solution"]
    assert len(solutions) == len(rows)
    assert solutions.count() > 0.9 * len(rows)
