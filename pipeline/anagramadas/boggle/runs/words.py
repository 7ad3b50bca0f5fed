"""A run's words as jobs need them: folded, and with how common they are."""

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.notices import inform, warn
from anagramadas.boggle.runs.manifest import FREQUENCIES_FILE
from anagramadas.boggle.runs.store import Run, require_words, word_table
from anagramadas.corpus.open import AnyCorpus, open_corpus
from anagramadas.corpus.store import Corpus
from anagramadas.corpus.words import game_words
from anagramadas.letters.columns import fold_column


def named_corpus(corpus: AnyCorpus) -> Corpus | None:
    """Open a corpus only if one is named, since a run seldom needs any."""
    return None if corpus is None else open_corpus(corpus)


def corpus_for(run: Run, corpus: AnyCorpus) -> Corpus:
    """Open a corpus to judge a run's words by."""
    opened = open_corpus(corpus)
    language = run.manifest["corpus"]["language"]
    if opened.language != language:
        raise input_error(
            "The run in {folder} has words in '{language}', and the corpus in {corpus} in "
            "'{other}'. Give the run's corpus with {--corpus}.",
            folder=run.location,
            language=language,
            corpus=opened.path,
            other=opened.language,
        )
    return opened


def with_folded(vocabulary: pl.DataFrame) -> pl.DataFrame:
    """Add `folded`, and a null `per_million`, to a run's `word_id, word, points`."""
    folded = fold_column(vocabulary["word"])
    return vocabulary.with_columns(folded=folded, per_million=pl.lit(None, pl.Float64))


def run_words(run: Run) -> pl.DataFrame:
    return with_folded(run.vocabulary().collect())


def _rates(run: Run, words: pl.DataFrame, corpus: AnyCorpus) -> pl.Series:
    """Return each word's `per_million`: the run's own, unless a corpus is named or it has none."""
    if corpus is None and FREQUENCIES_FILE in run.manifest.get("files", {}):
        return word_table(run, FREQUENCIES_FILE)["per_million"]
    opened = corpus_for(run, corpus)
    if corpus is None:
        inform(
            "{folder} holds no frequencies, so they are those of {corpus}.",
            folder=run.location,
            corpus=opened.path,
        )
    rated = game_words(opened, None, run.manifest["settings"]["all_forms"])
    joined = words.select("folded").join(rated, on="folded", how="left", maintain_order="left")
    return joined["per_million"]


def rated_words(run: Run, corpus: AnyCorpus) -> pl.DataFrame:
    """Return `run_words` with their `per_million`."""
    words = run_words(run)
    rates = _rates(run, words, corpus)
    if rates.null_count() == len(rates):
        raise input_error(
            "No word of the run in {folder} has a frequency. "
            "Leave out {--min-frequency}, or give a {--corpus} that has some.",
            folder=run.location,
        )
    return words.with_columns(rates)


def common_words(run: Run, min_frequency: float | None, corpus: AnyCorpus) -> pl.DataFrame | None:
    """Return the words that are used this often per million, or None if all words count."""
    if not min_frequency:
        return None
    require_words(run, "min_frequency")
    common = rated_words(run, corpus).filter(pl.col("per_million") >= min_frequency)
    if common.is_empty():
        warn("No word of {folder} is that common. Lower {--min-frequency}.", folder=run.location)
    return common
