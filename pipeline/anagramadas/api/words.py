"""Looking words up."""

import polars as pl

from anagramadas.api.batch import batch_of
from anagramadas.corpus.open import AnyCorpus, CorpusOptions
from anagramadas.tables.headings import QUERY_HEADINGS
from anagramadas.tables.objects import Items
from anagramadas.words import check, find


def check_lexicon(words: Items, *, corpus: AnyCorpus = None, strict: bool = False) -> pl.DataFrame:
    """Return `query, word, valid, playable, reason, lemma, per_million` for each spelling."""
    options = CorpusOptions(corpus=corpus)
    with batch_of(words, "words", QUERY_HEADINGS, strict) as batch:
        return check.check_lexicon(batch, options).collect()


def find_words(
    pattern: str | None = None,
    *,
    letters: str | None = None,
    lemma: str | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    min_frequency: float | None = None,
    top: int | None = None,
    all_forms: bool = False,
    clean: bool = False,
    corpus: AnyCorpus = None,
) -> pl.DataFrame:
    """Return `word, lemma, per_million` for the playable words that fit, commonest first."""
    options = find.FindOptions.among(locals())
    return find.find_words(options).collect()
