"""The lexicon's precision and recall on words of 3 to 7 letters, against the Spanish list in Debian's tanglet-data."""

import gzip
from pathlib import Path

import polars as pl

from anagramadas import open_corpus
from anagramadas.letters.columns import fold_column
from anagramadas.lexicon.mending import LOWER_CASE_WORD
from benchmarks import inputs
from benchmarks.harness import Skip

TANGLET = Path("/usr/share/tanglet/gamedata/es/words")


def _short(words):
    return {word for word in fold_column(words) if 3 <= len(word) <= 7}


def against_reference(words):
    ours, reference = (
        _short(words),
        _short(pl.Series(gzip.decompress(TANGLET.read_bytes()).decode().split())),
    )
    return len(ours & reference) / len(ours), len(ours & reference) / len(reference)


def simplemma_as_it_comes():
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    words = pl.Series(list(DefaultDictionaryFactory().get_dictionary("es")))
    return words.filter(words.str.contains(LOWER_CASE_WORD))


def lexicon():
    if not TANGLET.exists():
        raise Skip("tanglet-data is not installed")
    playable = open_corpus(inputs.default_corpus()).words().filter("playable")["word"]
    print("\n| lexicon | precision | recall |\n|---|---|---|")
    for name, words in (
        ("simplemma as it comes", simplemma_as_it_comes()),
        ("our playable words", playable),
    ):
        print("| {} | {:.2%} | {:.2%} |".format(name, *against_reference(words)))
