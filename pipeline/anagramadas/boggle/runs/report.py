"""The report on one Boggle run, or on several side by side."""

import shlex
from collections.abc import Sequence
from pathlib import Path, PurePath

import polars as pl

from anagramadas.boggle.dice import BUILT_IN
from anagramadas.boggle.puzzles import puzzles, vocabulary_of_run
from anagramadas.boggle.runs.statistics import Statistics
from anagramadas.boggle.runs.store import Run
from anagramadas.reports import charts
from anagramadas.reports.pages import write_page
from anagramadas.tables.problems import fatal, numbered

LISTED_WORDS, DRAWN_BOARDS = 20, 6


def names_of(runs: Sequence[Run]) -> list[str]:
    """Name runs by their folders, numbering them if two share a name."""
    names = [PurePath(run.location).name for run in runs]
    return (
        names
        if len(set(names)) == len(names)
        else [f"{name} ({n})" for n, name in enumerate(names, 1)]
    )


def combined_tables(gathered: Sequence[Statistics]) -> dict[str, pl.DataFrame]:
    """Return each table with the rows of all runs, told apart by a `run` column."""
    parts: dict[str, list[pl.DataFrame]] = {}
    for name, one in zip(names_of([one.run for one in gathered]), gathered, strict=True):
        for title, table in one.tables.items():
            parts.setdefault(title, []).append(
                table.with_columns(run=pl.lit(name)).select("run", *table.columns)
            )
    return {title: pl.concat(tables) for title, tables in parts.items()}


def _command(run: Run) -> str:
    settings, dice = run.manifest["settings"], run.manifest["dice_name"]
    words = [
        "--boards",
        run.manifest["boards"],
        "--size",
        settings["size"],
        "--seed",
        settings["seed"],
    ]
    # The language's own set is repeated to fill a large board, which happens only when it is left unnamed.
    if dice not in BUILT_IN or len(settings["dice"]) <= 25:
        words += ["--dice", dice]
    words += ["--min-length", settings["min_length"], *["--all-forms"] * settings["all_forms"]]
    words += [*["--no-words"] * (not settings["words"]), "-o", PurePath(run.location).name]
    return "anagramadas boggle sample " + shlex.join(map(str, words))


def _view(one: Statistics, name: str, place: int) -> dict[str, object]:
    best = one.tables["best_boards"].head(DRAWN_BOARDS)
    drawn = puzzles([numbered(board=best["board"].to_list())], vocabulary_of_run(one.run), fatal())
    listed = {
        key: one.tables[key].head(LISTED_WORDS).to_dicts()
        for key in ("words", "long_words")
        if key in one.tables
    }
    return {
        "name": name,
        "colour": charts.colour(place),
        "run": one.run,
        "command": _command(one.run),
        "summary": {
            (row["measure"], row["statistic"]): row for row in one.tables["summary"].to_dicts()
        },
        "listed": listed,
        "best": list(zip(best["board_id"], drawn, strict=True)),
    }


def write_report(gathered: Sequence[Statistics], path: Path) -> None:
    names = names_of([one.run for one in gathered])

    def of_measure(measure: str) -> list[pl.DataFrame]:
        return [one.tables["distributions"].filter(measure=measure) for one in gathered]

    longest = [
        table.with_columns(share=100 * pl.col("boards") / pl.sum("boards"))
        for table in of_measure("longest")
    ]
    lengths = [one.tables.get("word_lengths") for one in gathered]
    has_lengths = any(table is not None for table in lengths)
    drawn = {
        "words": charts.distribution(of_measure("words"), "words on a board"),
        "score": charts.distribution(of_measure("score"), "score of a board"),
        "longest": charts.bars(
            longest, "value", "share", "letters in a board's longest word", "% of boards"
        ),
        "lengths": has_lengths
        and charts.bars(lengths, "length", "per_board", "letters in a word", "words a board"),
        "letters": charts.bars(
            [one.tables["letters"] for one in gathered], "tile", "worth", "", "points a board", 11.4
        ),
    }
    views = [
        _view(one, name, place)
        for place, (name, one) in enumerate(zip(names, gathered, strict=True))
    ]
    write_page("report.html", path, runs=views, charts=drawn)
