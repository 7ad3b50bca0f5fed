"""Sum up one run or several, as tables and as a page."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from typing import Annotated, Any

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.files import refuse_overwrite
from anagramadas.base.validation import Frequency, OptionalPath, Options, is_several, one_of
from anagramadas.boggle.dice import DICE_SETS
from anagramadas.boggle.engine.vocabulary import vocabulary_of
from anagramadas.boggle.printing.puzzles import KeyWords, make_puzzles
from anagramadas.boggle.runs.statistics import Statistics, statistics
from anagramadas.boggle.runs.store import AnyRun, Run, as_run, stored_paths, warn_if_unfinished
from anagramadas.boggle.runs.words import common_words, named_corpus
from anagramadas.corpus.open import AnyCorpus
from anagramadas.reports.pages import PAGE_ENDINGS, rendered, write_page
from anagramadas.tables.batch import Batch, Table
from anagramadas.tables.write.writer import check_ending, write_table

LISTED_WORDS = 20
DRAWN_BOARDS = 6
LARGEST_BUILT_IN_SET = 25
TABLE_FORMATS = ("csv", "parquet")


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
    puzzles = make_puzzles(Batch.of(best.select("board")), KeyWords(vocabulary_of(figures.words)))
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
    from anagramadas.reports import charts  # matplotlib loads slowly.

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


def _write_page(by_name: Mapping[str, Statistics], path: Path, min_frequency: float | None) -> None:
    from anagramadas.reports.charts import colour

    runs = [
        _run_values(name, figures, colour(place))
        for place, (name, figures) in enumerate(by_name.items())
    ]
    drawn = _charts(list(by_name.values()))
    page = rendered("report.html", "en", runs=runs, charts=drawn, min_frequency=min_frequency)
    write_page(page, path)


@dataclass(frozen=True, kw_only=True)
class ReportOptions(Options):
    runs: AnyRun | Iterable[AnyRun]
    output: OptionalPath = None
    tables: OptionalPath = None
    table_format: Annotated[str, one_of(TABLE_FORMATS)] = "csv"
    min_frequency: Frequency = None
    corpus: AnyCorpus = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.output is not None:
            check_ending(Path(self.output), PAGE_ENDINGS)
        if not self.opened_runs:
            raise input_error("There are no runs to report on. Give at least one.")
        for run in self.opened_runs:
            refuse_overwrite(self.tables, stored_paths(run))

    @cached_property
    def opened_runs(self) -> list[Run]:
        runs: Any = self.runs if is_several(self.runs) else [self.runs]
        return [as_run("runs", run) for run in runs]


def _names(runs: list[Run]) -> list[str]:
    """Name runs by their folders, numbering them if two share a name."""
    names = [PurePath(run.location).name for run in runs]
    if len(set(names)) == len(names):
        return names
    return [f"{name} ({number})" for number, name in enumerate(names, 1)]


def _combined(by_name: Mapping[str, Statistics]) -> dict[str, pl.DataFrame]:
    parts: dict[str, list[pl.DataFrame]] = {}
    for name, figures in by_name.items():
        for title, table in figures.tables.items():
            labelled = table.with_columns(run=pl.lit(name)).select("run", *table.columns)
            parts.setdefault(title, []).append(labelled)
    return {title: pl.concat(tables) for title, tables in parts.items()}


def report_runs(options: ReportOptions) -> dict[str, pl.DataFrame]:
    """Write the page and the tables that are asked for. Return each table, with a `run` column."""
    runs = options.opened_runs
    corpus = named_corpus(options.corpus)
    counted = [common_words(run, options.min_frequency, corpus) for run in runs]
    by_name = dict(zip(_names(runs), map(statistics, runs, counted), strict=True))
    for run in runs:
        warn_if_unfinished(run)
    tables = _combined(by_name)
    if options.tables is not None:
        for title, table in tables.items():
            write_table(Table.of(table), Path(options.tables, f"{title}.{options.table_format}"))
    if options.output is not None:
        _write_page(by_name, Path(options.output), options.min_frequency)
    return tables
