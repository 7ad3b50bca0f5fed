"""The lexicon, which says what is a word: the default one, staged once, or the user's own."""

import logging
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from importlib.resources import files

import polars as pl

from anagramadas.letters.columns import fold_column, spell_column
from anagramadas.letters.languages import rules_for, rules_text
from anagramadas.lexicon import mending
from anagramadas.staging import cache_folder, digest, load_staged, save_staged, staged

log = logging.getLogger(__name__)

WORD = pl.col("word")
LIBRARIES = ("polars", "simplemma", "wordfreq", "unidecode")
LONG_LIST = 1_000


@dataclass(frozen=True)
class Lexicon:
    """`entries` has `word, lemma, valid, playable`. With `hosts`, rules make further words from them."""

    entries: pl.DataFrame
    hosts: pl.DataFrame | None = None


@cache
def library_versions() -> dict[str, str]:
    return {name: version(name) for name in LIBRARIES}


def recipe(language: str) -> str:
    """Name everything that the default lexicon is made from."""
    code = [
        (files("anagramadas.lexicon") / name).read_bytes() for name in ("mending.py", "pronouns.py")
    ]
    return digest(
        library_versions()["simplemma"], library_versions()["wordfreq"], rules_text(language), code
    )


def open_frequencies(language: str) -> pl.DataFrame:
    """Return wordfreq's large list as `word, rank, per_million`, commonest first."""

    def load() -> pl.DataFrame:
        import wordfreq

        shares = wordfreq.get_frequency_dict(language, wordlist="large")
        table = pl.DataFrame({"word": list(shares), "share": list(shares.values())})
        table = table.sort("share", "word", descending=[True, False])
        return table.select(
            "word", rank=pl.int_range(1, pl.len() + 1), per_million=pl.col("share") * 1e6
        )

    return staged(
        cache_folder() / f"wordfreq-{language}-{library_versions()['wordfreq']}.staged", load
    )


def default_lexicon(language: str) -> Lexicon:
    """Return simplemma's dictionary as mended by our rules."""
    stem = cache_folder() / f"lexicon-{language}-{recipe(language)}"
    entries, hosts = (
        load_staged(stem.with_suffix(".staged")),
        load_staged(stem.with_suffix(".hosts")),
    )
    if entries is None or hosts is None:
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory

        log.info("Staging the lexicon (once)")
        lemmas = dict(DefaultDictionaryFactory().get_dictionary(language).items())
        dictionary = pl.DataFrame({"word": list(lemmas), "lemma": list(lemmas.values())})
        del lemmas
        entries, hosts = mending.mend(dictionary, open_frequencies(language), rules_for(language))
        save_staged(stem.with_suffix(".staged"), entries)
        save_staged(
            stem.with_suffix(".hosts"),
            hosts := pl.DataFrame({"host": []}) if hosts is None else hosts,
        )
    return Lexicon(entries, hosts if hosts.height else None)


def _restore_accents(words: pl.DataFrame, known: pl.DataFrame, language: str) -> pl.DataFrame:
    """Give each word of a list without accents its known spellings, or else its commonest one."""
    valid = known.filter("valid").select("word")
    used = (
        open_frequencies(language).select("word").filter(WORD.str.contains(mending.LOWER_CASE_WORD))
    )
    valid, used = (table.with_columns(folded=fold_column(table["word"])) for table in (valid, used))
    used = used.join(valid, on="folded", how="anti", maintain_order="left").unique(
        "folded", keep="first"
    )
    spellings = pl.concat([valid, used]).rename({"word": "spelled"})
    restored = words.join(spellings, left_on="word", right_on="folded", how="left")
    return restored.select(word=pl.coalesce("spelled", "word")).unique()


def users_lexicon(listed: pl.Series, language: str, is_speller: bool) -> Lexicon:
    """Make a lexicon of the user's words. The default one lends only lemmas and accents.

    A game list is taken at its word. A speller's dictionary also holds names, abbreviations and
    verbs with pronouns, which are told apart as in the default lexicon.
    """
    default = default_lexicon(language)
    if is_speller:
        listed = listed.filter(listed == listed.str.to_lowercase())
    words = spell_column(listed).unique().to_frame("word")
    in_capitals = (listed == listed.str.to_uppercase()).all()
    if (words.height >= LONG_LIST or in_capitals) and not words["word"].str.contains(
        "[áéíóúü]"
    ).any():
        words = _restore_accents(words, default.entries, language)
    known = default.entries.filter("valid")
    if default.hosts is not None:
        unknown = words.join(known, on="word", how="anti")["word"]
        known = pl.concat([known, mending.derived(unknown, known, default.hosts)])
    playable = (WORD.str.len_chars() > 1) & ~WORD.str.contains(r"\PL")
    if is_speller:
        playable &= pl.col("playable").fill_null(WORD.str.contains("[aeiouáéíóúy]"))
    tagged = words.join(known, on="word", how="left").select(
        "word", "lemma", valid=True, playable=playable
    )
    return Lexicon(tagged.sort("word"))
