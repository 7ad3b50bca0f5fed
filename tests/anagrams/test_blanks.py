from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anagramadas import AnagramadasError, find_anagrams
from anagramadas.letters.folding import fold
from tests.support import random_words

WORDS = random_words("aásñz", 500, 6)


@given(st.lists(st.text("asñz", min_size=1, max_size=4), min_size=1, max_size=3), st.integers(0, 3))
def test_blanks_agree_with_trying_every_word(corpus_of, queries, blanks):
    expected = [
        (query, word, sorted((Counter(fold(word)) - Counter(query)).elements()))
        for query in queries
        for word in WORDS
        if len(word) == len(query) + blanks and not Counter(query) - Counter(fold(word))
    ]
    found = find_anagrams(queries, blanks=blanks, corpus=corpus_of(WORDS)).drop_nulls("word")
    rows = found.select("query", "word", "blanks").rows()
    assert sorted((query, word, sorted(added)) for query, word, added in rows) == sorted(expected)


def test_the_commonest_come_first(cli, default_corpus):
    words = cli("anagrams", "cas", "--blanks", 1, corpus=default_corpus).column("word")
    assert words[:4] == ["casa", "caso", "casi", "cosa"]


def test_three_blanks_at_most():
    with pytest.raises(AnagramadasError, match=r"blanks .* 3"):
        find_anagrams("cas", blanks=4)


@pytest.mark.parametrize(
    ("query", "word", "is_told"), [("cas?", "cas", True), ("¿Qué?", "qué", False)]
)
def test_a_question_mark_stays_punctuation(cli, default_corpus, query, word, is_told):
    result = cli("anagrams", query, corpus=default_corpus)
    assert word in result.column("word")
    assert ("--blanks" in result.err) == is_told
