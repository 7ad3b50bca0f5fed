"""The corpus."""

from collections.abc import Iterable

import polars as pl

from anagramadas.api.batch import reporting
from anagramadas.base.files import StrPath
from anagramadas.corpus.store import Corpus


def build_corpus(
    source: StrPath | Iterable[StrPath] | None = None,
    *,
    corpus: StrPath | None = None,
    language: str | None = None,
    limit: int | None = None,
    source_only: bool = False,
    form_column: str | None = None,
    count_column: str | None = None,
    lexicon: StrPath | None = None,
    allow: StrPath | None = None,
    deny: StrPath | None = None,
    rude: StrPath | None = None,
    encoding: str | None = None,
) -> Corpus:
    """Build a corpus in the folder `corpus` from lists, tables, running text or the default."""
    from anagramadas.corpus.build import pipeline
    from anagramadas.corpus.build.options import BuildOptions

    options = BuildOptions.among(locals())
    return pipeline.build_corpus(options)


def count_words(
    paths: StrPath | Iterable[StrPath],
    *,
    column: str | None = None,
    work: StrPath | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    encoding: str | None = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `form, count, documents` for the text in files, folders and globs, commonest first."""
    from anagramadas.corpus.counting import job

    options = job.CountOptions.among(locals())
    with reporting(None, strict) as problems:
        return job.count_words(options, problems.report).counts
