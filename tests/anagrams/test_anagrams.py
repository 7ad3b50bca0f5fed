import itertools
from string import ascii_lowercase

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anagramadas import (
    AnagramadasError,
    BadRowWarning,
    count_permutations,
    find_anagrams,
    find_permutations,
)
from anagramadas.anagrams import permutations
from tests.support import random_words, write

WORDS = "año ano ratón hablo habló saca casas ab b ola loa al"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        *[(spelling, {"año"}) for spelling in ("oña", "an\u0303o", "AÑO", " a ñ o ")],
        ("trona", {"ratón"}),
        ("bloha", {"hablo", "habló"}),
        ("casa", {"saca"}),
        ("a" * 16, set()),
        ("a" * 17, set()),
    ],
)
def test_cases(corpus_of, query, words):
    assert set(find_anagrams(query, corpus=corpus_of(WORDS))["word"]) == words


@given(st.lists(st.text("apqñ", min_size=1, max_size=6), max_size=20))
def test_against_sorted_letters(corpus_of, queries):
    words = random_words("apqñ", 300, 6)
    found = find_anagrams(queries, corpus=corpus_of(words))
    assert found["query"].to_list() == [
        query for query in queries for word in words if sorted(word) == sorted(query)
    ]
    assert set(found.select("query", "word").rows()) == {
        (q, w) for q in queries for w in words if sorted(w) == sorted(q)
    }


def test_valid_and_common_words_come_first(default_corpus):
    found = find_anagrams("piromántico", corpus=default_corpus)
    assert found["word"].to_list()[:2] == ["importación", "patronímico"]
    assert found.row(-1)[1:3] == ("importacion", False)


def test_classes(cli, corpus_of):
    rows = cli("anagrams", "--classes", corpus=corpus_of(WORDS)).rows
    assert {(row["query"], row["word"]) for row in rows} == {
        ("abhlo", "hablo"),
        ("abhlo", "habló"),
        ("alo", "ola"),
        ("alo", "loa"),
    }


def test_a_bad_row_stops_nothing(cli, corpus_of):
    write("q.txt", f"casa\n\nr2d2\n...\n{'a' * 1001}\noña\n")
    result = cli("anagrams", "-i", "q.txt", corpus=corpus_of(WORDS))
    assert (result.code, result.column("word")) == (0, ["saca", "año"])
    assert [line[:13] for line in result.err.splitlines()[:3]] == [
        "q.txt, line 3",
        "q.txt, line 4",
        "q.txt, line 5",
    ]
    strict = cli("anagrams", "-i", "q.txt", "--strict", corpus=corpus_of(WORDS))
    assert (strict.code, strict.err.splitlines()[-1]) == (2, "Error: 3 rows could not be used.")


def test_bad_rows_in_the_api(corpus_of):
    with pytest.warns(BadRowWarning, match="row 2: '': it has no letters") as caught:
        assert (
            find_anagrams(
                pl.DataFrame({"n": [1, 2], "query": ["casa", None]}), corpus=corpus_of(WORDS)
            ).height
            == 1
        )
    assert caught[0].filename == __file__
    with pytest.raises(AnagramadasError, match="'2' is not a letter"):
        find_anagrams("r2d2", corpus=corpus_of(WORDS))


def test_permutation_cases(cli, corpus_of):
    assert cli("permutations", "ola").column("word") == ["ola", "oal", "loa", "lao", "aol", "alo"]
    assert [cli("permutations", letters, "--count").out for letters in ("atajada", "abcdefg")] == [
        "210\n",
        "5040\n",
    ]
    assert set(cli("permutations", "ola", "--words", corpus=corpus_of(WORDS)).column("word")) == {
        "ola",
        "loa",
    }
    assert (
        cli(
            "permutations", "ola", "--words", "--min-length", 2, "--count", corpus=corpus_of(WORDS)
        ).out
        == "3\n"
    )


@given(st.text("abñz", min_size=1, max_size=6), st.integers(1, 6))
def test_permutations_against_itertools(corpus_of, letters, shortest):
    shortest, words = min(shortest, len(letters)), random_words("abñz", 200, 6)
    expected = {
        "".join(p)
        for n in range(shortest, len(letters) + 1)
        for p in itertools.permutations(letters, n)
    }
    assert sorted(find_permutations(letters, min_length=shortest)["word"]) == sorted(expected)
    assert count_permutations(letters, min_length=shortest) == len(expected)
    found = find_permutations(letters, words=True, min_length=shortest, corpus=corpus_of(words))
    assert set(found["word"]) == expected & set(words)


def test_permutations_stream():
    def table(letters):
        return permutations.find_permutations(permutations.PermutationOptions(letters=letters))

    assert next(iter(table(ascii_lowercase)))["word"][0] == ascii_lowercase
    assert table("abcdefghi").collect()["word"].n_unique() == 362_880
