"""Run each of a build's sources through parse and normalize, and merge their words."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import StrPath, is_glob, matches_of, sha256
from anagramadas.base.messages import _, translated, using_language
from anagramadas.base.notices import log_progress, warn
from anagramadas.corpus.build import deduplicate
from anagramadas.corpus.build.options import BuildOptions
from anagramadas.corpus.build.rejects import Rejects
from anagramadas.corpus.build.stages import parse
from anagramadas.corpus.build.stages.parse import Source
from anagramadas.corpus.build.user_lists import layouts_of_lists
from anagramadas.corpus.sources.layout import NO_COUNT, Layout
from anagramadas.corpus.sources.running_text import is_frequency_list, is_running_text
from anagramadas.corpus.store import SEVERAL, SPELLER
from anagramadas.lexicon import hunspell
from anagramadas.lexicon.own import own_lexicon
from anagramadas.tables.read.lists.columns import EVERY_CELL

Record = dict[str, Any]
"""A source's entry in the manifest."""


@dataclass(frozen=True, kw_only=True)
class Merged:
    words: pl.DataFrame
    """`word, folded, rank, count, per_million`, and `is_listed` if it is in a plain word list"""
    kind: str
    language: str
    has_frequencies: bool
    records: list[Record]
    rows_read: int
    rows_kept: int


def _require_counts(sources: list[Source]) -> None:
    weighed = [source for source in sources if source.figures]
    for source in weighed:
        if len(weighed) > 1 and "count" not in source.figures:
            other = next(each for each in weighed if each is not source)
            raise input_error(
                "{file} has only rates, so it can't be added to {other}. "
                "Give it a column of counts, or take only its words with {--allow}.",
                file=source.name,
                other=other.name,
            )


def _words_behind(words: pl.DataFrame) -> float:
    """Return how long the text was that these counts are of, which a short list understates."""
    top = words.filter(pl.col("per_million") > 0).top_k(1, by="count")
    return float((top["count"] / top["per_million"] * 1e6).sum())


def _added(one: Merged, other: Merged) -> Merged:
    by_word = pl.concat([one.words, other.words]).group_by("word", maintain_order=True)
    # A plain list has no frequencies, so the other source's rank and rate are kept.
    figures = [
        pl.max("rank"),
        deduplicate.sum_or_null(deduplicate.WIDE_COUNT),
        pl.max("per_million"),
    ]
    words = by_word.agg(pl.first("folded"), *figures, pl.any("is_listed"))
    words = deduplicate.with_narrow_counts(words)
    deduplicate.require_few_enough(words.height, _("The sum of the sources"))
    if one.has_frequencies and other.has_frequencies:
        total = _words_behind(one.words) + _words_behind(other.words)
        words = deduplicate.with_rates_and_ranks(words, ["count"], total)
    return Merged(
        words=words,
        kind=SEVERAL,
        language=max(one, other, key=lambda each: each.words.height).language,
        has_frequencies=one.has_frequencies or other.has_frequencies,
        records=one.records + other.records,
        rows_read=one.rows_read + other.rows_read,
        rows_kept=one.rows_kept + other.rows_kept,
    )


def _file_record(path: StrPath) -> Record:
    digests = [sha256(file) for file in hunspell.files_of(Path(path))]
    return {"name": Path(path).name, "sha256": "+".join(digests)}


def _counted(paths: list[StrPath], options: BuildOptions) -> tuple[Source, Record]:
    from anagramadas.corpus.counting.job import CountOptions, count_words

    name = ", ".join(map(str, paths[:3]))
    if paths[3:]:
        name = _("{files} and {count:,} more", files=name, count=len(paths) - 3)
    log_progress("      {file} is running text, so its words are counted first.", file=name)
    counting = CountOptions(paths=paths, column=options.form_column, encoding=options.encoding)
    first = counting.files[0]
    if is_frequency_list(first.location, options.encoding):
        warn(
            "{file} looks like a frequency list. To add up lists, name the files themselves.",
            file=first.name,
        )
    counted = count_words(counting)
    counts = counted.counts.select("form", "count")
    record = {
        "name": ", ".join(Path(path).name or str(path) for path in paths),
        # The text may be far too long to read twice, and only its counts matter.
        "sha256": hashlib.sha256(counts.write_csv().encode()).hexdigest(),
        "files": len(counting.files),
        "unread": counted.unread,
    }
    return parse.source_of(counts, name=name, kind=parse.RUNNING_TEXT), record


def _each_once(options: BuildOptions) -> list[StrPath]:
    """Return the sources without repeats, expanding a glob of lists as a shell would."""
    paths: dict[str, StrPath] = {}
    for given in options.source:
        matches = matches_of(given) if is_glob(given) else []
        are_lists = matches and not any(is_running_text(each, options.encoding) for each in matches)
        for path in matches if are_lists else [given]:
            if os.path.realpath(path) in paths:
                warn("{file} is named twice, and is read once.", file=path)
            paths[os.path.realpath(path)] = path
    return list(paths.values())


def _sources(options: BuildOptions) -> Iterator[tuple[Source, Record | None]]:
    """Yield each list, and then all the running text as one source."""
    if not options.source:
        yield parse.default_source(options.language or "es"), None
    texts = []
    for path in _each_once(options):
        if is_running_text(path, options.encoding):
            texts.append(path)
            continue
        with parse.open_source(path, options.encoding, options.choice) as source:
            if source is None:
                texts.append(path)
            else:
                yield source, _file_record(path)
    if texts:
        yield _counted(texts, options)


def _is_listed(source: Source, forms: pl.Series, language: str) -> pl.Expr:
    """Mark the words that are valid because this source lists them, except a speller's names.

    A speller has all its `forms` in its first batch.
    """
    if source.kind != SPELLER:
        return pl.lit(not source.figures)
    entries = own_lexicon(forms, language, is_speller=True).entries
    return pl.col("word").is_in(entries.filter(pl.col("reason").is_null())["word"].implode())


def _read(source: Source, record: Record | None, options: BuildOptions, rejects: Rejects) -> Merged:
    rest = iter(source)
    first = next(rest)
    language = options.language or parse.likely_language(first["form"])
    batches: Iterable[pl.DataFrame] = chain([first], rest)
    if options.limit is not None:
        rates_of = None if source.figures else language
        batches = deduplicate.most_frequent(batches, options.limit, rates_of, source.name)
    rejected_before = len(rejects)
    reject = partial(rejects.add, source=source.name, delimiter=source.delimiter)
    words, rows_kept = deduplicate.distinct_words(batches, language, source.name, reject)
    if words.is_empty():
        raise _no_words(source, rejects)
    words = deduplicate.with_rates_and_ranks(words, source.figures, source.weight)
    account = {
        "kind": source.kind,
        "rows_read": source.rows_read,
        "rows_kept": rows_kept,
        "rows_rejected": len(rejects) - rejected_before,
    }
    if source.layout:
        for key, spoken in {"layout": "en", "layout_es": "es"}.items():
            with using_language(spoken):
                account[key] = str(source.layout)
    return Merged(
        words=words.with_columns(is_listed=_is_listed(source, first["form"], language)),
        kind=source.kind,
        language=language,
        has_frequencies=bool(source.figures),
        records=[{"role": "source", **record, **account}] if record else [],
        rows_read=source.rows_read,
        rows_kept=rows_kept,
    )


def _no_words(source: Source, rejects: Rejects) -> InputError:
    if source.name not in rejects.first_of:
        return input_error(
            "{file} holds no words (it is empty). Give a word list, or a table of form and count.",
            file=source.name,
        )
    line, text, reason = rejects.first_of[source.name]
    return input_error(
        "{file} holds no words (line {line}: {text!r}: {reason}). "
        "Give a word list, or a table of form and count.",
        file=source.name,
        line=line,
        text=text,
        reason=translated(reason),
    )


def _require_the_chosen_columns(sources: list[Source], options: BuildOptions) -> None:
    layouts = [source.layout for source in sources if source.layout]
    has_text = any(source.kind == parse.RUNNING_TEXT for source in sources)

    files = ", ".join(source.name for source in sources)

    def is_missing(wanted: str | None, among: Iterable[Layout], *roles: str) -> bool:
        if wanted in (None, EVERY_CELL, NO_COUNT):
            return False
        return not any(each.follows(role, wanted) for each in among for role in roles)

    # A data set's count has looked for the column itself.
    with_the_lists = chain(layouts, layouts_of_lists(options))
    if not has_text and is_missing(options.form_column, with_the_lists, "form"):
        raise input_error(
            "There is no column {column!r} of words in {files}. "
            "Give {--form-column} a heading, or a column's number from 1.",
            column=options.form_column,
            files=files,
        )
    if is_missing(options.count_column, layouts, "count", "share"):
        raise input_error(
            "There is no column {column!r} of numbers in {files}. "
            "Give {--count-column} a heading, or a column's number from 1.",
            column=options.count_column,
            files=files,
        )


def read_sources(options: BuildOptions, rejects: Rejects) -> Merged:
    sources: list[Source] = []

    def each_read() -> Iterator[Merged]:
        for source, record in _sources(options):
            sources.append(source)
            _require_counts(sources)
            yield _read(source, record, options, rejects)

    merged = reduce(_added, each_read())
    _require_the_chosen_columns(sources, options)
    return merged
