"""The lexicon's precision and recall, against the Spanish list in Debian's tanglet-data."""

import gzip
from pathlib import Path

import polars as pl

from anagramadas import open_corpus
from anagramadas.letters.columns import fold_column
from anagramadas.lexicon.mending import LOWER_CASE_WORD
from benchmarks import inputs
from benchmarks.harness import Skip

TANGLET = Path("/usr/share/tanglet/gamedata/es/words")


def _of_3_to_7_letters(words: pl.Series) -> set[str]:
    return {word for word in fold_column(words) if 3 <= len(word) <= 7}


def against_reference(words: pl.Series) -> tuple[float, float]:
    """Return precision and recall."""
    ours = _of_3_to_7_letters(words)
    listed = gzip.decompress(TANGLET.read_bytes()).decode().split()
    reference = _of_3_to_7_letters(pl.Series(listed))
    shared = len(ours & reference)
    return shared / len(ours), shared / len(reference)


def simplemma_as_it_comes() -> pl.Series:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    words = pl.Series(list(DefaultDictionaryFactory().get_dictionary("es")))
    return words.filter(words.str.contains(LOWER_CASE_WORD))


def lexicon() -> None:
    if not TANGLET.exists():
        raise Skip("tanglet-data is not installed")
    playable = open_corpus(inputs.default_corpus()).words().filter("playable")["word"]
    lexicons = {"simplemma as it comes": simplemma_as_it_comes(), "our playable words": playable}
    print("\n| lexicon | precision | recall |\n|---|---|---|")
    for name, words in lexicons.items():
        precision, recall = against_reference(words)
        print(f"| {name} | {precision:.2%} | {recall:.2%} |")
