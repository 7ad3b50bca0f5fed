"""The default lexicon of each language, staged once."""

import inspect
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import polars as pl

from anagramadas.base.cache import cache_folder, digest, load_staged, save_staged
from anagramadas.base.notices import log_progress
from anagramadas.letters.languages import rules_for, rules_text
from anagramadas.lexicon.english import english_lexicon
from anagramadas.lexicon.sources import library_versions
from anagramadas.lexicon.spanish.entries import derived, spanish_lexicon
from anagramadas.lexicon.spanish.evidence import gather_evidence

LEXICON_TABLES = ("entries", "hosts", "bases")


def _sorted_hashes(words: pl.Series) -> tuple[pl.Series, pl.Series]:
    hashes = words.hash()
    rows = hashes.arg_sort()
    return hashes.gather(rows), rows


class WordIndex:
    """Finds the rows of many words in a long column, quicker than a join of strings does.

    It goes by a hash of 64 bits. Among ten million words, two share one once in 400,000 builds.
    """

    def __init__(self, words: pl.Series) -> None:
        self._hashes, self._rows = _sorted_hashes(words)

    def rows_of(self, wanted: pl.Series) -> pl.Series:
        """Return each word's row, or null if the column lacks it."""
        found = pl.repeat(None, len(wanted), dtype=pl.UInt32, eager=True)
        if self._hashes.is_empty() or wanted.is_empty():
            return found
        # Searched for in order, each hash is near the last, and so is in the cache.
        hashes, own_rows = _sorted_hashes(wanted)
        places = self._hashes.search_sorted(hashes).clip(upper_bound=len(self._hashes) - 1)
        is_there = self._hashes.gather(places) == hashes
        return found.scatter(own_rows.filter(is_there), self._rows.gather(places.filter(is_there)))


@dataclass(frozen=True)
class Lexicon:
    """`entries` has `word, lemma, reason`, as `grades.py` defines them.

    `hosts` lists the verb forms that take pronouns, and `bases` the words that take suffixes. With
    them, rules make further words.
    """

    entries: pl.DataFrame
    hosts: pl.DataFrame = field(default_factory=pl.DataFrame)
    bases: pl.DataFrame = field(default_factory=pl.DataFrame)

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self.entries["word"])

    def derived(self, words: pl.Series) -> pl.DataFrame:
        """Return entries for those of these unlisted words that a rule makes."""
        if self.hosts.is_empty() or words.is_empty():
            return self.entries.clear()
        return derived(words, self.entries, self.hosts, self.bases)


@cache
def recipe(language: str) -> str:
    """Return a digest of all that the default lexicon is made from, this folder included."""
    folder = Path(inspect.getfile(Lexicon)).parent
    own = sorted(path.read_bytes() for path in [*folder.rglob("*.py"), *folder.rglob("*.csv")])
    return digest(library_versions(), rules_text(language), own)


def _made(language: str) -> dict[str, pl.DataFrame]:
    if language == "es":
        return spanish_lexicon(gather_evidence(), rules_for(language))
    entries = english_lexicon(rules_for(language))
    return {
        "entries": entries,
        "hosts": pl.DataFrame({"host": []}),
        "bases": pl.DataFrame({"base": []}),
        "other_lemmas": entries.select("word", "lemma").clear(),
    }


def _staged_file(language: str, table: str) -> Path:
    return cache_folder() / f"lexicon-{language}-{recipe(language)}.{table}"


def _stage(language: str) -> dict[str, pl.DataFrame]:
    log_progress("Preparing the lexicon. This is done only once.")
    tables = _made(language)
    for name, table in tables.items():
        save_staged(_staged_file(language, name), table)
    return tables


def staged_lexicon(language: str) -> Lexicon | None:
    """Return the default lexicon if it is staged."""
    tables = [load_staged(_staged_file(language, name)) for name in LEXICON_TABLES]
    loaded = [table for table in tables if table is not None]
    return Lexicon(*loaded) if len(loaded) == len(tables) else None


def default_lexicon(language: str) -> Lexicon:
    if lexicon := staged_lexicon(language):
        return lexicon
    tables = _stage(language)
    return Lexicon(*(tables[name] for name in LEXICON_TABLES))


def _table(language: str, name: str) -> pl.DataFrame:
    table = load_staged(_staged_file(language, name))
    return _stage(language)[name] if table is None else table


def other_lemmas(language: str) -> pl.DataFrame:
    """Return `word, lemma` for the lemmas that a word has beside its entry's: *canto, cantar*."""
    return _table(language, "other_lemmas")


@cache
def school_words() -> pl.Series:
    """Return the Spanish words that a child of eight to twelve knows."""
    return _table("es", "school")["word"]
