"""The default lexicon: simplemma's dictionary as mended by our rules, staged once."""

import logging
from dataclasses import dataclass
from importlib.resources import files

import polars as pl

from anagramadas.letters.languages import rules_for, rules_text
from anagramadas.lexicon import mending
from anagramadas.lexicon.frequencies import library_versions, open_frequencies
from anagramadas.staging import cache_folder, digest, load_staged, save_staged

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Lexicon:
    """`entries` has `word, lemma, valid, playable`.

    `hosts` lists the verb forms that take pronouns. With it, rules make further words.
    """

    entries: pl.DataFrame
    hosts: pl.DataFrame | None = None

    def derived(self, words: pl.Series) -> pl.DataFrame:
        """Return entries for those of these unlisted words that a rule makes."""
        if self.hosts is None:
            return self.entries.clear()
        return mending.derived(words, self.entries, self.hosts)


def recipe(language: str) -> str:
    """Name everything that the default lexicon is made from, this folder's code included."""
    modules = [file for file in files(__package__).iterdir() if file.name.endswith(".py")]
    code = sorted(module.read_bytes() for module in modules)
    versions = library_versions()
    return digest(versions["simplemma"], versions["wordfreq"], rules_text(language), code)


def _simplemma(language: str) -> pl.DataFrame:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    lemmas = dict(DefaultDictionaryFactory().get_dictionary(language).items())
    return pl.DataFrame({"word": list(lemmas), "lemma": list(lemmas.values())})


def default_lexicon(language: str) -> Lexicon:
    entries_file = cache_folder() / f"lexicon-{language}-{recipe(language)}.staged"
    hosts_file = entries_file.with_suffix(".hosts")
    entries = load_staged(entries_file)
    hosts = load_staged(hosts_file)
    if entries is None or hosts is None:
        log.info("Staging the lexicon (once)")
        frequencies = open_frequencies(language)
        entries, hosts = mending.mend(_simplemma(language), frequencies, rules_for(language))
        if hosts is None:
            hosts = pl.DataFrame({"host": []})
        save_staged(entries_file, entries)
        save_staged(hosts_file, hosts)
    return Lexicon(entries, hosts if hosts.height else None)
