import re
from collections import Counter
from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anagramadas import AnagramadasError, build_corpus, check_lexicon, find_words
from anagramadas.letters.folding import fold
from tests.support import random_words, write

WORDS = random_words("aásoñ", 600, 6)
LENGTHS = st.none() | st.integers(1, 3)


@given(st.text("aoñs.*", min_size=1, max_size=5), st.text("aoñ", max_size=2), LENGTHS, LENGTHS)
def test_find_agrees_with_trying_every_word(corpus_of, pattern, letters, shortest, extra):
    longest = None if extra is None else 3 + extra
    expected = [
        word
        for word in WORDS
        if fnmatchcase(fold(word), pattern.replace(".", "?"))
        and not Counter(letters) - Counter(fold(word))
        and (shortest or 1) <= len(word) <= (longest or 99)
    ]
    found = find_words(
        pattern,
        letters=letters or None,
        min_length=shortest,
        max_length=longest,
        corpus=corpus_of(WORDS),
    )
    assert sorted(found["word"]) == expected


@given(st.lists(st.text("aásoñ", min_size=2, max_size=4), min_size=1, max_size=6))
def test_check_agrees_with_trying_every_word(corpus_of, queries):
    expected = []
    for query in queries:
        spellings = [word for word in WORDS if fold(word) == fold(query)]
        expected += [(query, word, True) for word in spellings] or [(query, None, False)]
    checked = check_lexicon(queries, corpus=corpus_of(WORDS))
    assert checked["query"].to_list() == [query for query, _, _ in expected]
    assert Counter(checked.select("query", "word", "playable").rows()) == Counter(expected)


def test_a_letter_given_three_times_is_needed_three_times(cli, corpus_of):
    found = cli("words", "find", "--letters", "aaa", corpus=corpus_of("sal casa cabaña pájara"))
    assert sorted(found.column("word")) == ["cabaña", "pájara"]


def test_a_typo_is_shown_only_when_it_is_asked_about(default_corpus):
    checked = check_lexicon(["importación", "Importacion"], corpus=default_corpus)
    assert checked.select("query", "word", "reason").rows() == [
        ("importación", "importación", None),
        ("Importacion", "importación", None),
        ("Importacion", "importacion", "unknown"),
    ]


def test_a_spelling_typed_with_its_accent_comes_first(default_corpus):
    checked = check_lexicon("andé", corpus=default_corpus)
    assert checked.select("word", "playable").rows() == [("andé", False), ("ande", True)]


def test_a_denied_word_says_so():
    corpus = build_corpus(write("w.txt", "sol\nmar"), deny=write("d.txt", "mar"), corpus="c")
    assert check_lexicon(["sol", "mar"], corpus=corpus)["reason"].to_list() == [None, "denied"]


@pytest.mark.parametrize("pattern", ["c..a", "C??Á", "c__a", "c . . a"])
def test_ways_to_write_a_pattern(default_corpus, pattern):
    assert find_words(pattern, top=2, corpus=default_corpus)["word"].to_list() == ["cada", "casa"]


@pytest.mark.parametrize(
    ("conditions", "found"),
    [
        ({"pattern": "*ó"}, "llegó"),
        ({"pattern": "*o\u0301"}, "llegó"),
        ({"pattern": "*o"}, "como llego pingüino"),
        ({"pattern": "lleg."}, "llego llegó"),
        ({"pattern": "*Ü*"}, "pingüino"),
        ({"letters": "ól"}, "llegó"),
    ],
)
def test_accents_may_be_made_to_match(corpus_of, conditions, found):
    # Enough words that the whole column is folded by polars
    corpus = corpus_of(
        [
            "como",
            "llego",
            "llegó",
            "pingüino",
            *("z" * 5 + a + b for a in "bcdfgh" for b in "bcdfgh"),
        ]
    )
    assert sorted(find_words(accents=True, corpus=corpus, **conditions)["word"]) == found.split()


def test_details_add_the_count():
    corpus = build_corpus(write("w.txt", "sol\t9\nmar\t4"), source_only=True, corpus="c")
    found = find_words(details=True, corpus=corpus)
    assert found.columns == ["word", "lemma", "per_million", "count"]
    assert found["count"].to_list() == [9, 4]


def test_the_summary_says_that_an_allowed_word_brings_no_inflections(cli):
    flags = ["--allow", write("allow.txt", "zurrupito"), "--corpus", "c"]
    built = cli("corpus", "build", write("w.txt", "sol"), *flags)
    assert "only the forms listed" in built.out + built.err
    assert check_lexicon(["zurrupito", "zurrupitos"], corpus="c")["playable"].to_list() == [
        True,
        False,
    ]


@pytest.mark.parametrize(("pattern", "named"), [("c[ao]sa", "["), ("^ca", "^"), ("c4sa", "4")])
def test_a_bad_pattern_is_refused_by_its_character(pattern, named):
    with pytest.raises(AnagramadasError) as refused:
        find_words(pattern)
    assert f"has {named!r}" in str(refused.value)


@pytest.mark.parametrize(
    ("lemma", "held", "left_out"),
    [
        ("cantar", "canto cantábamos cantes", "cantante"),
        ("tener", "tengo tuvo tendrá", "mantengo"),
        ("ser", "es son era fue fuimos sé sido", "sida"),
        ("ir", "fue fui fueron fuera fuimos voy ve", "soy"),
        ("haber", "ha he hay hubo", "habe"),
        ("dar", "di diste dé", "distar"),
        ("poder", "puedo pudiese", "poda"),
        ("raton", "ratón ratones", "rato"),
        ("arrepentirse", "arrepiento", "repente"),
    ],
)
def test_the_forms_of_a_lemma(default_corpus, lemma, held, left_out):
    found = set(find_words(lemma=lemma, corpus=default_corpus)["word"])
    assert found >= set(held.split())
    assert left_out not in found


def test_other_conditions_do_not_change_which_lemma_is_meant(default_corpus):
    every_form = set(find_words(lemma="te", corpus=default_corpus)["word"])
    assert set(find_words(lemma="te", min_length=3, corpus=default_corpus)["word"]) <= every_form


@pytest.mark.parametrize(("form", "lemmas"), [("tuvo", ["tener"]), ("sé", ["saber", "ser"])])
def test_a_form_given_as_a_lemma_gets_a_hint(cli, default_corpus, form, lemmas):
    hint = cli("words", "find", "--lemma", form, corpus=default_corpus).err
    assert sorted(re.findall(r"--lemma (\w+)", hint)) == lemmas
