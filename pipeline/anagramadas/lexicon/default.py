"""The default lexicon of each language, staged once."""

import logging
from dataclasses import dataclass
from importlib.resources import files

import polars as pl

from anagramadas.letters.languages import rules_for, rules_text
from anagramadas.lexicon import spanish
from anagramadas.lexicon.english import english_lexicon
from anagramadas.lexicon.evidence import gather_evidence
from anagramadas.lexicon.sources import library_versions
from anagramadas.staging import cache_folder, digest, load_staged, save_staged

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Lexicon:
    """`entries` has `word, lemma, reason`, as `grades.py` defines them.

    `hosts` lists the verb forms that take pronouns. With it, rules make further words.
    """

    entries: pl.DataFrame
    hosts: pl.DataFrame | None = None

    def derived(self, words: pl.Series) -> pl.DataFrame:
        """Return entries for those of these unlisted words that a rule makes."""
        if self.hosts is None or words.is_empty():
            return self.entries.clear()
        return spanish.derived(words, self.entries, self.hosts)


def recipe(language: str) -> str:
    """Name everything that the default lexicon is made from, this folder's code included."""
    modules = [file for file in files(__package__).iterdir() if file.name.endswith(".py")]
    code = sorted(module.read_bytes() for module in modules)
    return digest(library_versions(), rules_text(language), code)


def _made(language: str) -> dict[str, pl.DataFrame]:
    if language == "es":
        return spanish.spanish_lexicon(gather_evidence(), rules_for(language))
    entries = english_lexicon(rules_for(language))
    return {
        "entries": entries,
        "hosts": pl.DataFrame({"host": []}),
        "other_lemmas": entries.select("word", "lemma").clear(),
    }


def _staged_tables(language: str, *names: str) -> list[pl.DataFrame]:
    """Load some of a lexicon's tables. All are made together, so all are staged together."""
    stem = cache_folder() / f"lexicon-{language}-{recipe(language)}"
    loaded = [load_staged(stem.with_suffix(f".{name}")) for name in names]
    if all(table is not None for table in loaded):
        return [table for table in loaded if table is not None]
    log.info("Staging the lexicon (once)")
    made = _made(language)
    for name, table in made.items():
        save_staged(stem.with_suffix(f".{name}"), table)
    return [made[name] for name in names]


def default_lexicon(language: str) -> Lexicon:
    entries, hosts = _staged_tables(language, "entries", "hosts")
    return Lexicon(entries, hosts if hosts.height else None)


def other_lemmas(language: str) -> pl.DataFrame:
    """Return `word, lemma` for the lemmas that a word has beside its entry's: *canto, cantar*."""
    return _staged_tables(language, "other_lemmas")[0]
