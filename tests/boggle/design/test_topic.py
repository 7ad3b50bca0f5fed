"""Sets of boards on a topic, and the lists that they are made from."""

from collections import Counter

import openpyxl
import pytest

from anagramadas import AnagramadasError, Text, collect_messages, design_boards, solve_boards
from anagramadas.boggle.design.options import DesignOptions
from anagramadas.lexicon.rude import rude_words
from tests.support import ROOT, board_words

ANIMALS_FILE = ROOT / "examples" / "animals.txt"
ANIMALS = ANIMALS_FILE.read_text("utf-8").split()


def read_topic(topic, column=None):
    return list(DesignOptions(topic=topic, column=column).topic_spellings.values())


def hands(boards):
    return [planted.split(",") for planted in boards["planted"]]


@pytest.fixture
def design(corpus):
    """Return each board's planted words, and the notices."""

    def run(topic, **options):
        with collect_messages(quiet=True) as messages:
            boards = design_boards(topic=topic, corpus=corpus, **{"rounds": 50, **options})
        return hands(boards), " ".join(messages.notices)

    return run


def test_a_classs_set(default_corpus):
    options = {"children": True, "corpus": default_corpus}
    boards = design_boards(topic=ANIMALS_FILE, count=25, rounds=10, no_dead_tiles=True, **options)
    assert boards.columns == ["board", "words", "score", "planted"]
    assert boards.drop("planted").equals(solve_boards(boards["board"], summary=True, **options))
    rude = rude_words("es").forms.to_list()
    for board, hand in zip(boards["board"], hands(boards), strict=True):
        assert list(board_words(board, ANIMALS)) == hand
        assert len(hand) == 4
        assert not board_words(board, rude)
    assert boards["planted"].n_unique() == 25
    uses = Counter(word for hand in hands(boards) for word in hand)
    assert {uses[word] for word in ANIMALS} <= {4, 5, 6}


def test_accents_are_put_back_and_a_name_keeps_its_capital(default_corpus):
    topic = ["ARBOL", "papa", "Roma"]
    boards = design_boards(topic=topic, corpus=default_corpus)
    assert hands(boards) == [["árbol", "papa", "Roma"]]


def test_a_seed_gives_one_set(corpus):
    def boards(seed):
        return design_boards(topic=ANIMALS, count=3, rounds=5, seed=seed, corpus=corpus)

    assert boards(1).equals(boards(1))
    assert not boards(1).equals(boards(2))


def test_a_short_list_is_repeated_on_boards_that_differ(corpus):
    boards = design_boards(topic=["sol", "mar", "pez"], topic_words=2, count=6, corpus=corpus)
    assert boards["board"].n_unique() == 6
    assert Counter(boards["planted"]) == {"sol,mar": 2, "sol,pez": 2, "mar,pez": 2}


def test_a_word_inside_another_is_planted_with_it(design):
    planted, _ = design(["camaleón", "león"], topic_words=1, count=1)
    assert planted == [["camaleón", "león"]]


def test_plant_goes_on_every_board_too(corpus):
    boards = design_boards(
        topic=["sol", "mar"], topic_words=1, plant="zeta", count=2, corpus=corpus
    )
    assert sorted(boards["planted"]) == ["mar", "sol"]
    assert all(board_words(board, ["zeta"]) for board in boards["board"])


@pytest.mark.parametrize(
    ("word", "options", "cause"),
    [
        ("ñu", {}, "it has fewer than 3 letters"),
        ("hipopótamo", {"size": "3x3"}, "it is too long for a 3x3 board"),
        ("kiwi", {"dice": "es-4x4"}, "these dice can't spell it"),
        ("arroz", {"clean": True}, "any board with it has a rude word too, zorra"),
        ("zorra", {"clean": True}, "it is a rude word"),
        ("lobo", {"deny": "bol"}, "any board with it has bol too, which is in deny"),
    ],
)
def test_a_word_that_cannot_fit_is_named(design, word, options, cause):
    planted, notices = design([word, "mar"], **options)
    assert planted == [["mar"]]
    assert f"{word!r} is left out: {cause}" in notices


def test_a_long_word_has_fewer_companions_unless_a_number_is_asked_for(design):
    topic = ["chimpancé", "sol", "los", "oso", "osa"]
    planted, notices = design(topic, size="3x3", count=3)
    assert ["chimpancé"] in planted
    assert not notices
    planted, notices = design(
        ["chimpancé", "sol", "mar", "pez"], size="3x3", topic_words=2, count=3
    )
    assert {len(hand) for hand in planted} == {2}
    assert "No board was found for these words: chimpancé." in notices


def test_words_left_over_are_named(design):
    (hand,), notices = design(["sol", "mar", "pez"], topic_words=2)
    (left,) = {"sol", "mar", "pez"} - set(hand)
    assert notices == f"More boards are needed to use these words too: {left}."


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"topic": []}, "topic has 0 words"),
        ({"topic": ["r2"]}, "'2' is not a letter"),
        ({"topic": Text("sol\nr2d2\n", "a.txt")}, "a.txt, line 2: 'r2d2'"),
        ({"topic": Text("animal;ruido\nperro;guau", "a.csv")}, "a.csv: no column.*with column"),
        ({"topic": "gone.txt"}, "gone.txt"),
        ({"topic": ["sol"], "topic_words": 2}, "too few words"),
        ({"topic": ["ñu"]}, "'ñu' is left out: it has fewer than 3 letters. The topic has too"),
        ({"topic": ["sol", "mar"], "topic_words": 2, "size": "2x2"}, "No 2 of the topic's words"),
        ({"topic": ["sol"], "min_words": 10**6, "rounds": 1}, "fails min_words"),
        ({"topic": ["sol"], "plant": "arroz", "clean": True}, "plant can't have 'arroz'"),
        ({"plant": "ab" * 600, "rounds": 1}, "too few cells"),
        ({"topic_words": 2}, "topic_words needs a list"),
        ({"plant": "animales.txt"}, "give the list to topic"),
    ],
)
def test_refusals(corpus, options, cause):
    with pytest.raises(AnagramadasError, match=cause):
        design_boards(corpus=corpus, **options)


@pytest.mark.parametrize(
    "text",
    [
        "perro\nleón\noso polar\n",
        "perro, león,\r\noso polar.",
        "perro;león;oso polar",
        "Animales:\n- perro\n• león\n* oso polar",
        "Animales: perro, león, oso polar",
        "1. perro\n2) león\n\n3\toso polar",
        '# 3.º B\n"perro"\n«león»\noso polar',
        "a) el perro (dog)\nb) El león y oso polar",
        "Tema 3. Los animales\n1º perro\n✓ león\n🐻 oso polar",
        "1. perro 2. león - oso polar, etc.",
        "perro/león/oso polar",
        "palabra, nivel\nperro, 1\nleón, 1\noso polar, 2",
        "nivel,palabra\n1,perro\n1,león\n2,oso polar",
    ],
)
def test_a_list_as_a_teacher_types_it(text):
    assert read_topic(Text(text)) == ["perro", "león", "oso polar"]


def test_a_word_that_could_be_a_heading_is_a_word_in_a_list():
    text = "color, forma, tamaño\npeso, altura\nmasa"
    assert read_topic(Text(text)) == "color forma tamaño peso altura masa".split()


def test_what_is_guessed_is_said():
    with collect_messages(quiet=True) as messages:
        read_topic(Text("sol\nperro: ladra\ngato vaca", "a.txt"))
    title, phrase = messages.notices
    assert title == "a.txt, line 2: 'ladra' is not taken as a word."
    assert "taken as one word: 'gato vaca'" in phrase


def test_a_tables_other_columns_are_not_dropped_in_silence():
    with collect_messages(quiet=True) as messages:
        assert read_topic(Text("color,forma\npeso,altura", "a.csv")) == ["altura"]
    assert messages.notices == ["a.csv: only 'forma' is read, and not 'color'."]


def test_a_last_accent_survives_however_it_is_stored():
    assert read_topic(Text("papa\u0301\nmamá")) == ["papá", "mamá"]


def test_a_list_on_one_line_may_have_only_spaces():
    assert read_topic(Text("perro león  oso")) == ["perro", "león", "oso"]


def test_every_cell_of_a_sheet_can_be_read():
    book = openpyxl.Workbook()
    book.active.append([1, "perro", "gato"])
    book.active.append([2, "león"])
    book.save("animals.xlsx")
    assert read_topic("animals.xlsx", "all") == ["perro", "gato", "león"]
