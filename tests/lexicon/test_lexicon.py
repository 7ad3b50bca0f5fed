from pathlib import Path

import polars as pl
import pytest

from anagramadas import AnagramadasError, build_corpus, check_lexicon
from anagramadas.lexicon import default as lexicon
from anagramadas.lexicon import sources
from anagramadas.lexicon.default import staged_lexicon
from benchmarks.lexicon import TANGLET, TARGETS, quality

HUNSPELL = Path("/usr/share/hunspell/es_ES.dic")


def tagged(corpus, words, condition):
    return set(corpus.words().filter(pl.col("word").is_in(words.split()), condition)["word"])


@pytest.mark.parametrize(
    "words",
    [
        "tan antes jamás ojalá veinticuatro viceversa tocan casas baño solloce",
        "clases eso hizo muestran kilo deshielo",
        "guay friki birra cubata botellón chévere reojo sabiendas cuclillas santiamén",
        "rapidísimo bellísima proactivo sic ex ad xi dron",
        "freíd desoíd adquiriereis boli finde",
    ],
)
def test_playable(default_corpus, words):
    assert tagged(default_corpus, words, pl.col("playable")) == set(words.split())


@pytest.mark.parametrize(
    ("reason", "valid", "words"),
    [
        ("pronoun", True, "mantenerse hacerlo dándole dímelo hazlo vámonos peinaos tostándose"),
        ("abbreviation", True, "km sra avda"),
        ("unconfirmed", True, "capitoste cimenten predeciréis gelifica"),
        ("name", False, "italia madrid"),
        ("unknown", False, "importacion asi despues bolví"),
    ],
)
def test_reasons(default_corpus, reason, valid, words):
    is_graded = (pl.col("reason") == reason) & (pl.col("valid") == valid) & ~pl.col("playable")
    checked = check_lexicon(words.split(), corpus=default_corpus)
    assert checked.filter(is_graded, word=pl.col("query"))["word"].to_list() == words.split()


def test_the_grades_agree(default_corpus):
    words = default_corpus.words(None, ["valid", "playable", "reason"])
    assert words["playable"].equals(words["reason"].is_null())
    assert words.filter("playable")["valid"].all()


def test_a_name_keeps_its_capital(default_corpus):
    assert check_lexicon("italia", corpus=default_corpus)["lemma"].to_list() == ["Italia"]


def test_not_playable(default_corpus):
    words = (
        "psoe cd haciste solloze rebozen dexes exponió pelaraba soezes dippee "
        "telf prof aprox city eagle spring helen xiii ny nys correres lásers"
    )
    assert not tagged(default_corpus, words, pl.col("playable"))


def test_not_valid(default_corpus):
    words = "bolví exid pediera habe mimirá fluc ierro colgas sían semos predecido"
    assert not tagged(default_corpus, words, pl.col("valid"))


def test_a_rack_shows_the_right_spelling(cli, default_corpus):
    assert cli("rack", "colgas", "--min-length", 6, corpus=default_corpus).column("word") == [
        "colgás"
    ]


def test_another_edition_of_rla_es_is_refused(monkeypatch):
    monkeypatch.setitem(sources.RLA_SHA256, "es.dic", "0")
    with pytest.raises(AnagramadasError, match=r"es\.dic .* --force-reinstall"):
        sources.rla_stems()


def test_single_letters(default_corpus):
    assert set(default_corpus.words([1])["word"]) == {"a", "o", "y"}


def test_the_lexicon_is_loaded_once(default_corpus, monkeypatch):
    monkeypatch.delattr(lexicon, "spanish_lexicon")
    monkeypatch.setattr(lexicon, "staged_lexicon", staged_lexicon)  # Undo conftest's memoizing.
    assert lexicon.default_lexicon("es").entries.height > 800_000


@pytest.mark.skipif(not TANGLET.exists(), reason="Debian's tanglet-data is not installed")
def test_the_quality_meets_its_targets(default_corpus, tmp_path):
    measured = quality(default_corpus, tmp_path / "run")
    assert {name: share for name, share in measured.items() if share < TARGETS[name]} == {}


@pytest.mark.slow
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
