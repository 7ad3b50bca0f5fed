import polars as pl
import pytest

import anagramadas as ag
from anagramadas.letters.folding import fold
from anagramadas.letters.languages import rules_for
from tests.support import board_words, write

RUDE = {"verga", "follan", "cagada", "putas", "jodiéramos", "cabrona", "pijas", "singando"}
RUDE |= {"porno", "orgasmo", "orgasmos", "coito", "putita"}
INNOCENT = {"queso", "perro", "verano", "disputa", "cálculo"}


def test_rude_words_are_marked_in_every_inflection(default_corpus):
    marked = set(default_corpus.words(None, ["word", "rude"]).filter("rude")["word"])
    assert marked >= RUDE | {"joderte"}
    assert not marked & INNOCENT


@pytest.mark.parametrize(
    "word", ["verga", "follan", "cagada", "putas", "coito", "queso", "disputa"]
)
def test_clean_leaves_them_out_of_every_list(default_corpus, word):
    def lists(**options):
        yield ag.find_words(word, **options)["word"]
        yield ag.play_racks(word, **options)["word"]
        yield ag.find_phrases(word, max_words=1, **options)["phrase"]
        yield ag.solve_boards(f"{word}/", **options)["word"]

    for plain, clean in zip(
        lists(corpus=default_corpus), lists(corpus=default_corpus, clean=True), strict=True
    ):
        assert word in plain
        assert (word in clean) == (word in INNOCENT)


def test_an_indelicate_word_is_left_out_of_lists_but_may_lie_on_a_board(default_corpus):
    options = {"corpus": default_corpus, "clean": True}
    board = ag.design_boards(plant="verano,elefante", rounds=1, min_words=1, **options)["board"]
    words = set(ag.solve_boards(board, **options)["word"])
    assert words & {"verano", "elefante", "ano", "lefa"} == {"verano", "elefante"}


def test_an_older_corpus_goes_by_todays_list(monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setitem(rules_for("es"), "rude", "lefa")
        corpus = ag.build_corpus(
            write("words.txt", "coito\nlefa\nsol"), corpus="corpus", language="es"
        )
    assert corpus.words().filter("rude")["word"].to_list() == ["lefa"]
    boards = ag.design_boards(topic=["elefante"], clean=True, corpus=corpus)
    assert boards["planted"].to_list() == ["elefante"]
    assert ag.find_words(clean=True, corpus=corpus)["word"].to_list() == ["sol"]
    assert ag.solve_boards("coi/.ot", clean=True, corpus=corpus).is_empty()


def test_users_add_lemmas_and_get_their_inflections():
    source = write("words.txt", "tonto\ntontos\nchinchar\nchinchaban\nsol")
    rude = write("rude.txt", "Tonto\nchinchar")
    corpus = ag.build_corpus(source, rude=rude, corpus="corpus", language="es")
    assert ag.find_words(clean=True, corpus=corpus)["word"].to_list() == ["sol"]


def test_a_lemma_may_be_typed_without_its_accent():
    source = write("words.txt", "imbécil\nimbéciles\nsol")
    corpus = ag.build_corpus(source, rude=write("rude.txt", "imbecil"), corpus="corpus")
    assert ag.find_words(clean=True, corpus=corpus)["word"].to_list() == ["sol"]


def test_a_list_with_no_accents_is_cleaned_too(corpus_of):
    corpus = corpus_of("cabron maricon jodio cojon sol")
    assert ag.find_words(clean=True, corpus=corpus)["word"].to_list() == ["sol"]


def test_no_rude_word_can_be_traced_on_a_clean_board(corpus_of):
    """The corpus lacks the rude words, and its own words are made of their letters."""
    corpus = corpus_of("tapu tupa apu uta pat tap")

    def traced(**options):
        boards = ag.design_boards(size="2x3", count=5, rounds=2, corpus=corpus, **options)
        return [word for board in boards["board"] for word in board_words(board, ["puta", "puto"])]

    assert traced()
    assert not traced(clean=True)


def test_print_warns_of_a_board_that_holds_one(cli, default_corpus):
    command = ["boggle", "print", "so/l.", "ver/.ag", "--clean", "-o", "page.html"]
    result = cli(*command, corpus=default_corpus)
    assert result.code == 0
    assert "Board 2, ver/.ag, holds verga" in result.err
    assert "Board 1" not in result.err


def test_generated_clues_are_never_rude(default_corpus):
    rude = default_corpus.words(None, ["word", "rude"]).filter("rude")["word"]
    rude_letters = {"".join(sorted(fold(word))) for word in rude}

    def anagrams_of_rude_words(clues):
        return {word for word in clues["answer"] if "".join(sorted(fold(word))) in rude_letters}

    clues = ag.generate_clues(300, corpus=default_corpus)
    hint_words = clues["hint"].str.to_lowercase().str.split(" ").explode()
    assert not set(pl.concat([clues["answer"], hint_words])) & {*rude, "ano", "anos"}
    assert anagrams_of_rude_words(clues)
    assert not anagrams_of_rude_words(ag.generate_clues(300, clean=True, corpus=default_corpus))
