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


def _made(language: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    if language == "es":
        return spanish.spanish_lexicon(gather_evidence(), rules_for(language))
    return english_lexicon(rules_for(language)), pl.DataFrame({"host": []})


def default_lexicon(language: str) -> Lexicon:
    entries_file = cache_folder() / f"lexicon-{language}-{recipe(language)}.staged"
    hosts_file = entries_file.with_suffix(".hosts")
    entries = load_staged(entries_file)
    hosts = load_staged(hosts_file)
    if entries is None or hosts is None:
        log.info("Staging the lexicon (once)")
        entries, hosts = _made(language)
        save_staged(entries_file, entries)
        save_staged(hosts_file, hosts)
    return Lexicon(entries, hosts if hosts.height else None)
