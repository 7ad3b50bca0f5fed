"""The report's page: one Boggle run, or several side by side."""

import shlex
from collections.abc import Mapping
from pathlib import Path, PurePath

import polars as pl

from anagramadas.boggle.dice import DICE_SETS
from anagramadas.boggle.engine.vocabulary import vocabulary_of
from anagramadas.boggle.puzzles import make_puzzles
from anagramadas.boggle.runs.statistics import Statistics
from anagramadas.boggle.runs.store import Run
from anagramadas.reports import charts
from anagramadas.reports.pages import write_page
from anagramadas.tables.batch import Batch

LISTED_WORDS = 20
DRAWN_BOARDS = 6
LARGEST_BUILT_IN_SET = 25


def _command(run: Run) -> str:
    """Return the command that makes the same run."""
    settings = run.manifest["settings"]
    dice = run.manifest["dice_name"]
    words = ["anagramadas", "boggle", "sample", "--boards", run.manifest["boards"]]
    words += ["--size", settings["size"], "--seed", settings["seed"]]
    # The language's own set is repeated to fill a large board, but only when it is left unnamed.
    was_repeated = dice in DICE_SETS.names and len(settings["dice"]) > LARGEST_BUILT_IN_SET
    if not was_repeated:
        words += ["--dice", dice]
    words += ["--min-length", settings["min_length"]]
    if settings["all_forms"]:
        words.append("--all-forms")
    if not settings["words"]:
        words.append("--no-words")
    words += ["-o", PurePath(run.location).name]
    return shlex.join(map(str, words))


def _run_values(name: str, figures: Statistics, colour: str) -> dict[str, object]:
    """Return what the template shows of one run."""
    tables = figures.tables
    best = tables["best_boards"].head(DRAWN_BOARDS)
    puzzles = make_puzzles(Batch.of(best.select("board")), vocabulary_of(figures.words))
    summary = tables["summary"].to_dicts()
    word_tables = ["words", "long_words"] if figures.run.has_words else []
    return {
        "name": name,
        "colour": colour,
        "run": figures.run,
        "command": _command(figures.run),
        "summary": {(row["measure"], row["statistic"]): row for row in summary},
        "listed": {title: tables[title].head(LISTED_WORDS).to_dicts() for title in word_tables},
        "best": list(zip(best["board_id"], puzzles, strict=True)),
    }


def _charts(runs: list[Statistics]) -> dict[str, str | None]:
    def distributions(measure: str) -> list[pl.DataFrame]:
        return [each.tables["distributions"].filter(measure=measure) for each in runs]

    percent = 100 * pl.col("boards") / pl.sum("boards")
    drawn: dict[str, str | None] = {
        "words": charts.distribution(distributions("words"), "words on a board"),
        "score": charts.distribution(distributions("score"), "score of a board"),
        "longest": charts.bars(
            [table.with_columns(percent=percent) for table in distributions("longest")],
            x="value",
            y="percent",
            x_label="letters in a board's longest word",
            y_label="% of boards",
        ),
        "letters": charts.bars(
            [each.tables["letters"] for each in runs],
            x="tile",
            y="worth",
            x_label="",
            y_label="points a board",
            width=charts.FULL_PAGE,
        ),
        "lengths": None,
    }
    if any(each.run.has_words for each in runs):
        drawn["lengths"] = charts.bars(
            [each.tables.get("word_lengths") for each in runs],
            x="length",
            y="per_board",
            x_label="letters in a word",
            y_label="words a board",
        )
    return drawn


def write_report_page(
    by_name: Mapping[str, Statistics], path: Path, min_frequency: float | None
) -> None:
    runs = [
        _run_values(name, figures, charts.colour(place))
        for place, (name, figures) in enumerate(by_name.items())
    ]
    drawn = _charts(list(by_name.values()))
    write_page("report.html", path, runs=runs, charts=drawn, min_frequency=min_frequency)
