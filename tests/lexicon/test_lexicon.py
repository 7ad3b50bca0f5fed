from pathlib import Path

import polars as pl
import pytest

from anagramadas import build_corpus
from anagramadas.lexicon import default as lexicon
from benchmarks.lexicon import TANGLET, against_reference, simplemma_as_it_comes

HUNSPELL = Path("/usr/share/hunspell/es_ES.dic")


def tagged(corpus, words, condition):
    return set(corpus.words().filter(pl.col("word").is_in(words.split()), condition)["word"])


def test_playable(default_corpus):
    words = (
        "tan antes jamás ojalá veinticuatro viceversa tocan casas baño solloce "
        "clases eso hizo muestran kilo deshielo"
    )
    assert tagged(default_corpus, words, pl.col("playable")) == set(words.split())


def test_valid_but_not_playable(default_corpus):
    words = "mantenerse hacerlo dándole dímelo hazlo vámonos cuéntame peinaos"
    assert tagged(default_corpus, words, pl.col("valid") & ~pl.col("playable")) == set(
        words.split()
    )


def test_not_playable(default_corpus):
    words = (
        "madrid psoe km cd importacion asi despues haciste solloze "
        "rebozen dexes exponió pelaraba soezes dippee"
    )
    assert not tagged(default_corpus, words, pl.col("playable"))


def test_single_letters(default_corpus):
    assert set(default_corpus.words([1])["word"]) == {"a", "o", "y"}


def test_the_lexicon_is_loaded_once(default_corpus, monkeypatch):
    monkeypatch.delattr(lexicon.mending, "mend")
    assert lexicon.default_lexicon("es").entries.height > 800_000


@pytest.mark.skipif(not TANGLET.exists(), reason="Debian's tanglet-data is not installed")
def test_the_rules_raise_precision_and_lose_no_recall(default_corpus):
    precision, recall = against_reference(default_corpus.words().filter("playable")["word"])
    old_precision, old_recall = against_reference(simplemma_as_it_comes())
    assert precision > old_precision + 0.02
    assert recall >= old_recall


@pytest.mark.parametrize("judge", [TANGLET, HUNSPELL])
def test_debians_dictionaries_as_judges(judge):
    if not judge.exists():
        pytest.skip(f"{judge} is not installed")
    corpus = build_corpus(corpus="corpus", lexicon=judge)
    assert tagged(
        corpus, "ratón año cantábamos raton madrid hacerlo solloze", pl.col("playable")
    ) == {
        "ratón",
        "año",
        "cantábamos",
    }
