"""Sum up runs as tables, and as a page."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from typing import Annotated, Any

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.files import refuse_overwrite
from anagramadas.base.validation import Frequency, OptionalPath, Options, is_several, one_of
from anagramadas.boggle.runs.statistics import Statistics, statistics
from anagramadas.boggle.runs.store import AnyRun, Run, as_run, stored_paths, warn_if_unfinished
from anagramadas.boggle.runs.words import common_words, named_corpus
from anagramadas.corpus.open import AnyCorpus
from anagramadas.reports.pages import PAGE_ENDINGS
from anagramadas.tables.batch import Table
from anagramadas.tables.write.writer import check_ending, write_table

TABLE_FORMATS = ("csv", "parquet")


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
        from anagramadas.boggle.runs.page import write_report_page  # matplotlib loads slowly.

        write_report_page(by_name, Path(options.output), options.min_frequency)
    return tables
