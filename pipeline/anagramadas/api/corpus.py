"""The corpus."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from anagramadas.api.batch import reporting
from anagramadas.base.cache import parquet_bytes
from anagramadas.base.errors import input_error
from anagramadas.base.files import StandIn, StrPath
from anagramadas.corpus.store import Corpus
from anagramadas.tables.headings import TEXT_HEADINGS
from anagramadas.tables.objects import Frame, as_frame, with_its_index

Sources = StrPath | Frame | Iterable[StrPath | Frame]


@contextmanager
def _frames_as_files(arguments: dict[str, Any], *names: str) -> Iterator[dict[str, Any]]:
    """Yield the arguments with a Parquet file in place of each frame, to be read as any other."""
    numbers = count()

    def as_file(value: object, name: str) -> object:
        frame = as_frame(with_its_index(value), name, TEXT_HEADINGS)
        if frame is None:
            return value
        if not frame.width:
            raise input_error(
                "{argument} has no columns. Give it one of words or text.", argument=name
            )
        path = Path(scratch, str(next(numbers)), "frame.parquet")
        path.parent.mkdir()
        path.write_bytes(parquet_bytes(frame, "lz4"))
        return StandIn(path, name)

    def as_files(value: object, name: str) -> object:
        if isinstance(value, list | tuple):
            return [as_file(each, f"{name}[{place}]") for place, each in enumerate(value)]
        return as_file(value, name)

    with TemporaryDirectory(prefix="anagramadas-frames-") as scratch:
        yield arguments | {name: as_files(arguments[name], name) for name in names}


def build_corpus(
    source: Sources | None = None,
    *,
    corpus: StrPath | None = None,
    language: str | None = None,
    limit: int | None = None,
    source_only: bool = False,
    form_column: str | None = None,
    count_column: str | None = None,
    lexicon: StrPath | Frame | None = None,
    allow: StrPath | Frame | None = None,
    deny: StrPath | Frame | None = None,
    rude: StrPath | Frame | None = None,
    encoding: str | None = None,
) -> Corpus:
    """Build a corpus in the folder `corpus` from lists, tables, running text or the default."""
    from anagramadas.corpus.build import pipeline
    from anagramadas.corpus.build.options import LIST_OPTIONS, BuildOptions

    with _frames_as_files(locals(), "source", *LIST_OPTIONS) as arguments:
        return pipeline.build_corpus(BuildOptions.among(arguments))


def count_words(
    paths: Sources,
    *,
    column: str | None = None,
    work: StrPath | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    encoding: str | None = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `form, count, documents` for the text in files, folders or frames, commonest first."""
    from anagramadas.corpus.counting import job

    with _frames_as_files(locals(), "paths") as arguments, reporting(None, strict) as problems:
        return job.count_words(job.CountOptions.among(arguments), problems.report).counts
