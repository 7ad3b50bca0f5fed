from math import log10

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anagramadas import AnagramadasError, count_phrases, find_phrases
from anagramadas.anagrams.phrases import counting, job, pool, search
from anagramadas.letters.folding import fold
from tests.support import all_phrases, write

WORDS = (
    "a y o al la le el él se es sé sal las ala ola loa sol los eso ese "
    "losa sola sale lesa aleo asa ya yo soy ley oso"
)
texts = st.text("aaelosy", min_size=1, max_size=9)


def as_sets(found):
    return sorted(tuple(sorted(phrase.split())) for phrase in found["phrase"])


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(search, "TESTS_PER_BLOCK", 7)
    monkeypatch.setattr(search, "STATES_PER_BLOCK", 5)
    monkeypatch.setattr(pool, "PHRASES_PER_BATCH", 3)


@given(texts, st.sampled_from([None, 1, 2, 3]))
def test_against_brute_force(corpus_of, small_blocks, text, most):
    expected = sorted(all_phrases(text, sorted(WORDS.split()), most or 99))
    assert as_sets(find_phrases(text, limit=0, max_words=most, corpus=corpus_of(WORDS))) == expected
    assert (
        as_sets(find_phrases(text, limit=10_000, max_words=most, corpus=corpus_of(WORDS)))
        == expected
    )
    assert count_phrases(text, max_words=most, corpus=corpus_of(WORDS))["count"].item() == len(
        expected
    )


@given(texts, st.integers(2, 5), st.sampled_from([np.float64, np.uint64]))
def test_the_table_of_counts_against_brute_force(corpus_of, text, most, dtype):
    fitting = pool.pool_for(text, job.usable_words(job.PhraseOptions(corpus=corpus_of(WORDS))))
    assert counting.count_by_table(fitting, most + 1, dtype) == len(
        all_phrases(text, WORDS.split(), most)
    )
    assert counting.count_by_table(fitting, 1, dtype) == len(all_phrases(text, WORDS.split(), 99))


@given(texts, st.integers(1, 12))
def test_the_best_are_the_fewest_and_commonest(corpus_of, text, limit):
    uses = dict(corpus_of(WORDS).words(columns=["word", "per_million"]).rows())

    def merit(words):
        return len(words), round(-sum(log10(uses[word] or 0.001) for word in words), 4)

    found = [
        merit(phrase.split())
        for phrase in find_phrases(text, limit=limit, corpus=corpus_of(WORDS))["phrase"]
    ]
    assert found == sorted(map(merit, all_phrases(text, WORDS.split(), 99)))[:limit]


def test_options(corpus_of):
    corpus, text = corpus_of(WORDS), "solesala"
    every = all_phrases(text, sorted(WORDS.split()), 99)
    uses = dict(corpus.words(columns=["word", "per_million"]).rows())
    for options, wanted in [
        ({"include": "SOL", "max_words": 3}, lambda words: "sol" in words and len(words) <= 3),
        ({"exclude": ["el", "sal"]}, lambda words: not {"el", "sal"} & set(map(fold, words))),
        (
            {"min_length": 2, "max_length": 3},
            lambda words: all(2 <= len(word) <= 3 for word in words),
        ),
        ({"min_frequency": 100}, lambda words: all((uses[word] or 0) >= 100 for word in words)),
    ]:
        assert (
            as_sets(find_phrases(text, limit=0, corpus=corpus, **options))
            == sorted(filter(wanted, every))
            != []
        )
    assert find_phrases("sol", include="los", corpus=corpus)["phrase"].to_list() == ["los"]


def test_a_text_too_varied_for_one_key_and_a_letter_past_fifteen(corpus_of):
    words = ["abcdefghijklm", "nñopqrstuvwxyz", "aaaaaa"]
    assert as_sets(find_phrases("".join(words[:2]) * 2, corpus=corpus_of(words))) == [
        tuple(sorted(words[:2] * 2))
    ]
    assert as_sets(find_phrases("a" * 18, corpus=corpus_of(words))) == [("aaaaaa",) * 3]


@pytest.mark.parametrize(
    ("text", "count"), [("corpus pipeline", 11_043), ("radio listeners club", 637_345)]
)
def test_the_published_counts(cli, enable, text, count):
    assert cli("phrases", text, "--max-words", 3, "--count", corpus=enable).out == f"{count}\n"
    assert find_phrases(text, max_words=3, limit=0, corpus=enable)["phrase"].n_unique() == count


def test_a_cut_list_says_so(cli, corpus_of):
    assert (
        "cut at the best 2. --limit 0"
        in cli("phrases", "solesala", "--limit", 2, corpus=corpus_of(WORDS)).err
    )
    assert cli("phrases", "sol", "--limit", 2, corpus=corpus_of(WORDS)).err == ""


def test_a_batch_goes_on(cli, corpus_of):
    result = cli(
        "phrases",
        "-i",
        write("q.txt", f"{'a' * 61}\nzzz\nsol\n"),
        "--count",
        corpus=corpus_of(WORDS),
    )
    assert [tuple(row.values()) for row in result.rows] == [("zzz", "0"), ("sol", "2")]
    assert result.err.startswith("q.txt, line 1: ")
    assert "it has 61 letters and the limit is 60" in result.err


def test_a_search_too_big_names_the_options(default_corpus):
    with pytest.raises(AnagramadasError, match=r"too big.*with max_words"):
        count_phrases(
            "en un lugar de la mancha de cuyo nombre no quiero acordarme", corpus=default_corpus
        )
