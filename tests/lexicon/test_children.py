"""--children, in every job that has it."""

import polars as pl
import pytest

import anagramadas as ag
from anagramadas.lexicon.default import school_words
from tests.support import write


@pytest.fixture(scope="module")
def school(default_corpus):
    return set(school_words())


@pytest.mark.parametrize(
    ("word", "is_known"), [("perros", True), ("comió", True), ("sordez", False), ("zorra", False)]
)
def test_every_list_keeps_to_school_words(default_corpus, school, word, is_known):
    options = {"corpus": default_corpus, "children": True}
    lists = [
        ag.find_words(word, **options)["word"],
        ag.play_racks(word, **options)["word"],
        ag.find_phrases(word, max_words=1, **options)["phrase"],
        ag.solve_boards(f"{word}/", **options)["word"],
    ]
    for found in lists:
        assert (word in found) == is_known
        assert set(found) <= school


def test_only_the_spelling_that_children_know_is_kept(default_corpus):
    assert ag.find_words("mas", children=True, corpus=default_corpus)["word"].to_list() == ["más"]


def test_a_list_with_no_accents_has_school_words_too(corpus_of):
    corpus = corpus_of("arbol raton sordez")
    assert sorted(ag.find_words(children=True, corpus=corpus)["word"]) == ["arbol", "raton"]


def test_an_english_corpus_has_no_school_vocabulary():
    corpus = ag.build_corpus(write("en.txt", "dog\ncat"), language="en", corpus="corpus")
    with pytest.raises(ag.AnagramadasError, match=r"is Spanish.*Use clean in place of children"):
        ag.find_words(children=True, corpus=corpus)


def test_a_runs_boards_are_counted_as_solve_counts_them(default_corpus):
    run = ag.sample_boards(60, "run", corpus=default_corpus)
    options = {"corpus": default_corpus, "children": True}
    found = ag.find_boards(run, **options)
    assert found.drop("board_id").equals(ag.solve_boards(found["board"], summary=True, **options))
    clean = ag.find_boards(run, clean=True, corpus=default_corpus)
    assert set(found["board"]) == set(clean["board"])
    assert found.height < 60


def test_designed_boards_count_school_words(default_corpus):
    options = {"corpus": default_corpus, "children": True}
    boards = ag.design_boards(count=3, min_words=30, max_words=35, rounds=2, **options)
    assert boards.equals(ag.solve_boards(boards["board"], summary=True, **options))


def test_generated_clues_are_of_school_words(default_corpus, school):
    clues = ag.generate_clues(20, children=True, corpus=default_corpus)
    hint_words = clues["hint"].str.to_lowercase().str.split(" ").explode()
    assert set(pl.concat([clues["answer"], hint_words])) - {""} <= school
