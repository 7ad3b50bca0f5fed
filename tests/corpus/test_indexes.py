"""An open corpus keeps its indexes, within a bound and across threads."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import anagramadas as ag
from anagramadas.base import cache
from anagramadas.corpus.store import BYTES_PER_ENTRY, Corpus, kept_in_memory

POSITION = "/".join(["15"] * 15)
CALLS = {
    "anagrams": partial(ag.find_anagrams, ["aes", "tone"]),
    "pattern": partial(ag.find_words, "a*"),
    "phrases": partial(ag.find_phrases, "aesorn", limit=0),
    "rack": partial(ag.play_racks, "aesorn?"),
    "board": partial(ag.solve_boards, "aeso/rnti/lcda/eosa"),
    "clean board": partial(ag.solve_boards, "aeso/rnti/lcda/eosa", clean=True, min_length=4),
    "position": partial(ag.find_moves, f"{POSITION} AESORN"),
    "other tiles": partial(ag.find_moves, f"{POSITION} AESORN", tiles="scrabble-es"),
    "letters": partial(ag.solve_clues, hint="AES"),
    "number": partial(ag.solve_clues, definition="Se lo da a todos", hint="4"),
}


@pytest.fixture(scope="module")
def cold(corpus):
    """What each call gives on a corpus that keeps nothing."""
    results = {
        name: call(corpus=Corpus(corpus.path, cache_bytes=0)) for name, call in CALLS.items()
    }
    assert all(result.height for result in results.values())
    return results


@pytest.mark.slow
@pytest.mark.parametrize("name", CALLS)
def test_a_second_call_reads_no_words_and_no_index(corpus, cold, monkeypatch, name):
    opened = ag.open_corpus(corpus.path)
    CALLS[name](corpus=opened)
    monkeypatch.delattr(Corpus, "_read")
    monkeypatch.delattr(cache, "crc32")
    assert CALLS[name](corpus=opened).equals(cold[name])


@pytest.mark.parametrize("cache_bytes", [50_000, 2**29])
def test_threads_on_one_corpus_get_what_each_would_alone(corpus, cold, cache_bytes):
    opened = ag.open_corpus(corpus.path, cache_bytes=cache_bytes)
    names = [*CALLS, *reversed(CALLS), *CALLS]
    with ThreadPoolExecutor(6) as pool:
        results = pool.map(lambda name: CALLS[name](corpus=opened).equals(cold[name]), names)
    assert list(results) == [True] * len(names)
    assert 0 < opened._indexes.cache.currsize <= cache_bytes


def test_searches_of_overlapping_lengths_share_their_words(corpus):
    opened = ag.open_corpus(corpus.path)
    ag.find_words("a*", corpus=opened)
    kept = opened._indexes.cache.currsize
    for pattern in ("ae*", "aes*", "a..s"):
        ag.find_words(pattern, corpus=opened)
    assert opened._indexes.cache.currsize == kept


@pytest.mark.parametrize("job", [ag.find_words, ag.find_phrases, ag.play_racks, ag.solve_boards])
def test_a_switch_need_not_be_hashable(corpus, job):
    assert job("aeso", clean=[], all_forms=[], corpus=corpus).equals(job("aeso", corpus=corpus))


def test_the_least_recently_used_index_goes_first(corpus):
    loaded = []

    @kept_in_memory
    def index(_corpus, name, size=1000):
        loaded.append(name)
        return np.zeros(size, np.uint8)

    room_for_two = ag.open_corpus(corpus.path, cache_bytes=2 * (1000 + BYTES_PER_ENTRY))
    for name in "abacab":
        index(room_for_two, name)
    assert "".join(loaded) == "abcb"

    # One that can never fit is given to its caller, and pushes nothing out.
    assert len(index(room_for_two, "!", 10**6)) == 10**6
    index(room_for_two, "a")
    assert "".join(loaded) == "abcb!"


def test_an_index_is_loaded_once_and_holds_up_no_other(corpus):
    loaded, has_begun, may_end = [], threading.Event(), threading.Event()

    @kept_in_memory
    def index(_corpus, name):
        loaded.append(name)
        if name == "slow":
            has_begun.set()
            assert may_end.wait(60)
        return name

    opened = ag.open_corpus(corpus.path)
    with ThreadPoolExecutor(4) as pool:
        slow = [pool.submit(index, opened, "slow") for _ in range(3)]
        assert has_begun.wait(60)
        assert pool.submit(index, opened, "quick").result(60) == "quick"
        may_end.set()
    assert [each.result() for each in slow] == ["slow"] * 3
    assert loaded == ["slow", "quick"]


def test_a_failed_load_is_tried_again(corpus):
    supply = []
    index = kept_in_memory(lambda _corpus: supply.pop())
    opened = ag.open_corpus(corpus.path)
    with pytest.raises(IndexError):
        index(opened)
    supply.append("loaded")
    assert index(opened) == "loaded"


def test_a_pickle_takes_the_bound_and_leaves_the_indexes(corpus):
    opened = ag.open_corpus(corpus.path, cache_bytes=10**7)
    before = pickle.dumps(opened)
    CALLS["board"](corpus=opened)
    assert pickle.dumps(opened) == before
    assert pickle.loads(before)._indexes.cache.maxsize == 10**7


def test_a_bound_that_is_no_size_is_refused(corpus):
    with pytest.raises(ag.AnagramadasError, match="cache_bytes must be at least 0"):
        ag.open_corpus(corpus.path, cache_bytes=-1)
