from collections import Counter

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anagramadas.letters.columns import FEW_TEXTS, alphabetical, fold_column
from anagramadas.letters.folding import ALPHABET, fold, stray
from anagramadas.letters.signatures import (
    count_at,
    fits_in,
    signature,
    signatures_of_length,
    signed_length,
)
from anagramadas.lexicon.default import WordIndex

words = st.text(ALPHABET, min_size=1, max_size=15)


def signed(*texts):
    return pl.DataFrame({"text": texts}).select(signature(pl.col("text")))


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        *[
            (spelling, "año")
            for spelling in ("an\u0303o", "AÑO", " a ñ o ", "AN\u0303O", "a\u00adñ\u200bo")
        ],
        ("¿Qué?", "que"),
        ("pingüino", "pinguino"),
        ("barça", "barca"),
        ("o'higgins", "ohiggins"),
        ("o´higgins", "ohiggins"),
        ("Straße", "strasse"),
        ("Søren", "soren"),
        ("são", "sao"),
    ],
)
def test_folding(text, folded):
    assert fold(text) == folded
    assert fold_column(pl.Series([text])).item() == folded


@pytest.mark.parametrize("text", ["¢", "€", "º", "1a1a", "дом"])
def test_symbols_never_become_letters(text):
    assert stray(fold(text)) == text[0]


@given(
    st.lists(st.text(st.characters(codec="utf-8", max_codepoint=0x2FFF), max_size=12), max_size=30)
)
def test_columns_fold_as_single_texts_do(texts):
    expected = [*map(fold, texts), None]
    for times in (1, FEW_TEXTS + 1):
        column = pl.Series([*texts, None] * times, dtype=pl.String)
        assert fold_column(column).to_list() == expected * times


@given(words)
def test_a_signature_is_the_histogram(word):
    counts = signed(word).select(
        *(count_at(n).alias(c) for n, c in enumerate(ALPHABET)), length=signed_length()
    )
    assert counts.row(0) == (*(word.count(letter) for letter in ALPHABET), len(word))


@given(words, words)
def test_signatures_add(first, second):
    a, b, both = signed(first, second, first + second).rows()
    assert both == tuple((x + y) % 2**64 for x, y in zip(a, b, strict=True))


@given(st.text("abpqñ", min_size=1, max_size=8), st.text("abpqñ", max_size=90))
def test_fits_in_is_multiset_inclusion(word, letters):
    assert signed(word).select(fits_in(letters)).item() == (not Counter(word) - Counter(letters))


@pytest.mark.parametrize("letter", ALPHABET)
def test_a_carry_matches_no_word(letter):
    carried = set(signed(*(letter * n for n in (16, 17, 32, 256, 1000))).rows())
    possible = [a + letter * n + b for a in ALPHABET for n in range(15) for b in ("", "e", "z")]
    assert carried.isdisjoint(
        signed(*(word for word in possible if word.count(letter) < 16)).rows()
    )


def test_enye_sorts_after_n():
    assert pl.DataFrame({"w": ["oca", "ñu", "nzz"]}).sort(alphabetical(pl.col("w")))[
        "w"
    ].to_list() == [
        "nzz",
        "ñu",
        "oca",
    ]


@given(
    st.integers(1, 15).flatmap(
        lambda n: st.lists(st.text("abpqzñ", min_size=n, max_size=n), min_size=1)
    )
)
def test_words_of_one_length_are_signed_as_any_are(words):
    folded = pl.Series("folded", words)
    expected = folded.to_frame().select(signature(pl.col("folded")))
    assert pl.DataFrame(signatures_of_length(folded, len(words[0]))).equals(expected)


@given(st.lists(st.text("añ", max_size=4), unique=True), st.lists(st.text("añ", max_size=4)))
def test_an_index_finds_each_words_row(words, wanted):
    rows = WordIndex(pl.Series(words, dtype=pl.String)).rows_of(pl.Series(wanted, dtype=pl.String))
    assert rows.to_list() == [words.index(word) if word in words else None for word in wanted]
