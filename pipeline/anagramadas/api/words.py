"""Looking words up, and their anagrams, permutations and phrases."""

import polars as pl

from anagramadas.anagrams import permutations, single
from anagramadas.anagrams.phrases import job as phrases
from anagramadas.api.batch import batch_of
from anagramadas.base.errors import input_error
from anagramadas.base.validation import Words
from anagramadas.corpus.open import AnyCorpus
from anagramadas.tables.headings import QUERY_HEADINGS
from anagramadas.tables.objects import Items
from anagramadas.tables.read.reader import Reading
from anagramadas.words import check, find

MAX_ROWS_IN_MEMORY = 50_000_000


def check_lexicon(
    words: Items,
    *,
    best: bool = False,
    column: str | None = None,
    keep: Words = (),
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `query, word, valid, playable, reason, lemma, per_million` for each spelling.

    With `best`, there is one row for each of the `words`, in their order.
    """
    options = check.CheckOptions(corpus=corpus, best=best)
    reading = Reading.among(locals())
    with batch_of(words, "words", QUERY_HEADINGS, reading, is_word_list=True) as batch:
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
    accents: bool = False,
    details: bool = False,
    all_forms: bool = False,
    clean: bool = False,
    children: bool = False,
    corpus: AnyCorpus = None,
) -> pl.DataFrame:
    """Return `word, lemma, per_million` for the playable words that fit, commonest first.

    `details` adds `count`.
    """
    options = find.FindOptions.among(locals())
    return find.find_words(options).collect()


def find_anagrams(
    queries: Items,
    *,
    blanks: int | None = None,
    column: str | None = None,
    keep: Words = (),
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `query, word, valid, per_million` for the words with exactly each query's letters."""
    options = single.AnagramOptions(blanks=blanks, corpus=corpus)
    reading = Reading.among(locals())
    with batch_of(queries, "queries", QUERY_HEADINGS, reading, is_word_list=True) as batch:
        return single.find_anagrams(batch, options).collect()


def anagram_classes(*, corpus: AnyCorpus = None) -> pl.DataFrame:
    """Return every set of words that share their letters, in the columns of `find_anagrams`."""
    return single.anagram_classes(single.AnagramOptions(corpus=corpus)).collect()


def count_permutations(
    letters: str, *, words: bool = False, min_length: int | None = None, corpus: AnyCorpus = None
) -> int:
    """Count the rows that `find_permutations` would give, however many they are."""
    options = permutations.PermutationOptions.among(locals())
    return permutations.count_permutations(options)


def find_permutations(
    letters: str, *, words: bool = False, min_length: int | None = None, corpus: AnyCorpus = None
) -> pl.DataFrame:
    """Return `word` for each distinct order of the letters; with `words`, those in the corpus."""
    options = permutations.PermutationOptions.among(locals())
    if not words and permutations.count_permutations(options) > MAX_ROWS_IN_MEMORY:
        raise input_error(
            "letters has over {limit:,} permutations, too many for one frame. "
            "The command streams them.",
            limit=MAX_ROWS_IN_MEMORY,
        )
    return permutations.find_permutations(options).collect()


def find_phrases(
    texts: Items,
    *,
    limit: int = 100,
    max_words: int | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    min_frequency: float | None = None,
    include: Words = (),
    exclude: Words = (),
    clean: bool = False,
    children: bool = False,
    all_forms: bool = False,
    column: str | None = None,
    keep: Words = (),
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `query, phrase` for each text's best multi-word anagrams. A limit of 0 gives all."""
    options = phrases.PhraseOptions.among(locals())
    with batch_of(texts, "texts", QUERY_HEADINGS, Reading.among(locals())) as batch:
        return phrases.find_phrases(batch, options).collect()


def count_phrases(
    texts: Items,
    *,
    max_words: int | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    min_frequency: float | None = None,
    include: Words = (),
    exclude: Words = (),
    clean: bool = False,
    children: bool = False,
    all_forms: bool = False,
    column: str | None = None,
    keep: Words = (),
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `query, count`: how many phrases `find_phrases` would give each text with no limit."""
    options = phrases.PhraseOptions.among(locals())
    with batch_of(texts, "texts", QUERY_HEADINGS, Reading.among(locals())) as batch:
        return phrases.count_phrases(batch, options).collect()
