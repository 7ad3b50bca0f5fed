"""A caller gets its own notices and bad rows, in its own language."""

import asyncio
import logging
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pytest

import anagramadas as ag
from anagramadas import AnagramadasError, BadRow, BadRowWarning, Text
from tests.support import write

WORDS = "sol los amor mora tela"
NO_LETTER = {
    "en": "'2' is not a letter; use letters, spaces and punctuation only.",
    "es": "'2' no es una letra; usa solo letras, espacios y signos de puntuación.",
}
EMPTY_BOARD = "/".join(["15"] * 15)


@pytest.fixture
def corpus(corpus_of):
    return corpus_of(WORDS)


def messages_of(job, *arguments, **options):
    with ag.collect_messages(quiet=True) as messages:
        job(*arguments, **options)
    return messages


def test_a_bad_row_comes_in_its_parts(corpus):
    messages = messages_of(ag.find_anagrams, Text("sol\n\nr2\n", "mine.txt"), corpus=corpus)
    assert messages.bad_rows == [
        BadRow(
            message="mine.txt, line 3: 'r2': " + NO_LETTER["en"],
            cause=NO_LETTER["en"],
            file="mine.txt",
            line=3,
            text="r2",
        )
    ]


@pytest.mark.parametrize(
    ("job", "items"),
    [
        (ag.find_anagrams, ["sol", "r2"]),
        (ag.check_lexicon, ["sol", "r2"]),
        (ag.find_phrases, ["sol", "r2"]),
        (ag.play_racks, ["sol", "r2"]),
        (ag.solve_boards, ["so/la", "r2"]),
        (ag.find_moves, [f"{EMPTY_BOARD} SOL", "r2"]),
        (ag.solve_clues, {"hint": ["OLS", "r2"]}),
    ],
)
def test_every_batch_gives_its_bad_rows_each_time_in_each_language(corpus, job, items):
    english = messages_of(job, items, corpus=corpus).bad_rows
    with ag.in_language("es"):
        spanish = messages_of(job, items, corpus=corpus).bad_rows
    assert messages_of(job, items, corpus=corpus).bad_rows == english
    assert [(row.line, row.text) for row in english + spanish] == [(2, "r2")] * 2
    assert english[0].message.startswith("row 2: ")
    assert spanish[0].message.startswith("fila 2: ")
    assert english[0].cause != spanish[0].cause


def test_a_file_that_cannot_be_counted_is_a_bad_row_though_a_worker_finds_it():
    books = [write("a.txt", "sol y mar"), write("b.pdf", "%PDF-1.4")]
    with ag.in_language("es"):
        (row,) = messages_of(ag.count_words, books, workers=2).bad_rows
    assert (Path(row.file).name, row.line) == ("b.pdf", None)
    assert "como texto" in row.cause


def test_a_build_gives_its_bad_rows_and_still_logs_them(caplog):
    Path("books").mkdir()
    write("books/a.txt", "El sol y el mar.")
    write("books/b.pdf", "%PDF-1.4")
    with ag.collect_messages() as messages:
        ag.build_corpus("books", allow=write("mine.txt", "sol\nr2\n"), source_only=True, corpus="c")
    found = [(Path(row.file).name, row.line, row.text) for row in messages.bad_rows]
    assert found == [("b.pdf", None, None), ("mine.txt", 2, "r2")]
    assert {row.message for row in messages.bad_rows} <= set(caplog.messages)


def test_a_resumed_count_gives_its_notices_again_in_the_callers_language():
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("other")):
        sheet.append(["text"])
        sheet.append(["sol y mar"])
    book.save("two.xlsx")
    first, again = (messages_of(ag.count_words, "two.xlsx", work="work").notices for _ in range(2))
    with ag.in_language("es"):
        spanish = messages_of(ag.count_words, "two.xlsx", work="work").notices
    assert first == again != spanish
    assert ["'other'" in notice for notice in first + spanish] == [True, True]


def test_warnings_and_the_logger_still_work_while_collecting(corpus, caplog):
    with ag.collect_messages() as messages, pytest.warns(BadRowWarning) as caught:
        ag.find_anagrams(["so?", "r2"], corpus=corpus)
    assert [str(each.message) for each in caught] == [row.message for row in messages.bad_rows]
    assert caplog.messages == messages.notices != []


def test_a_repeated_bad_row_is_collected_though_python_warns_once(corpus):
    with warnings.catch_warnings(record=True) as shown, ag.collect_messages() as messages:
        warnings.simplefilter("once")
        for _ in range(2):
            ag.find_anagrams(["sol", "r2"], corpus=corpus)
    assert (len(shown), len(messages.bad_rows)) == (1, 2)


def test_quiet_says_nothing_and_ends_with_its_block(corpus, caplog, recwarn):
    caplog.set_level(logging.INFO, "anagramadas")
    messages = messages_of(ag.find_anagrams, ["so?", "r2"], corpus=corpus)
    assert (caplog.messages, recwarn.list) == ([], [])
    ag.find_anagrams(["so?", "r2"], corpus=corpus)
    assert (len(caplog.messages), len(recwarn)) == (1, 1)
    assert (len(messages.notices), len(messages.bad_rows)) == (1, 1)


def test_an_outer_block_gets_what_an_inner_one_does(corpus):
    with ag.collect_messages(quiet=True) as outer:
        ag.find_anagrams(["sol", "a1"], corpus=corpus)
        inner = messages_of(ag.find_anagrams, ["sol", "b2"], corpus=corpus)
    assert [row.text for row in outer.bad_rows] == ["a1", "b2"]
    assert [row.text for row in inner.bad_rows] == ["b2"]


def test_threads_that_call_at_once_get_only_their_own(corpus):
    callers = {"a": "en", "b": "es", "c": "en", "d": "es"}
    together = threading.Barrier(len(callers), timeout=60)

    def call(letter):
        with ag.in_language(callers[letter]), ag.collect_messages(quiet=True) as messages:
            for _ in range(3):
                together.wait()
                ag.find_anagrams([f"{letter}?", f"{letter}2"], corpus=corpus)
            together.wait()
        return messages

    with ThreadPoolExecutor(len(callers)) as pool:
        results = dict(zip(callers, pool.map(call, callers), strict=True))
    for letter, messages in results.items():
        expected = (f"{letter}2", NO_LETTER[callers[letter]])
        assert [(row.text, row.cause) for row in messages.bad_rows] == [expected] * 3
        assert [f"'{letter}?'" in notice for notice in messages.notices] == [True] * 3


def test_tasks_that_take_turns_get_only_their_own(corpus):
    async def call(language):
        with ag.in_language(language), ag.collect_messages(quiet=True) as messages:
            await asyncio.sleep(0)
            await asyncio.to_thread(ag.find_anagrams, ["sol", "r2"], corpus=corpus)
        return [row.cause for row in messages.bad_rows]

    async def both():
        return await asyncio.gather(call("en"), call("es"))

    # On a thread of its own, since the browser's tests leave a loop running in this one.
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, both()).result() == [[NO_LETTER["en"]], [NO_LETTER["es"]]]


@pytest.mark.parametrize(
    ("variable", "language"), [("", "en"), ("es", "es"), ("es_MX.UTF-8", "es"), ("fr", "en")]
)
def test_the_variable_chooses_the_language_and_a_call_overrides_it(
    corpus, monkeypatch, variable, language
):
    def cause():
        return messages_of(ag.find_anagrams, ["sol", "r2"], corpus=corpus).bad_rows[0].cause

    monkeypatch.setenv("ANAGRAMADAS_LANGUAGE", variable)
    for chosen in NO_LETTER:
        with ag.in_language(chosen):
            assert cause() == NO_LETTER[chosen]
    assert cause() == NO_LETTER[language]


@pytest.mark.parametrize("locale", ["ES", "es-MX", "es_ES.UTF-8"])
def test_a_locale_names_its_language(locale):
    with ag.in_language(locale), pytest.raises(AnagramadasError, match="No hay"):
        ag.open_corpus("nowhere")


def test_an_unknown_language_is_refused():
    with pytest.raises(AnagramadasError, match="language must be en or es, not 'fr'"):
        ag.in_language("fr")


def test_spanish_clues_bring_spanish_messages_for_that_call_alone(corpus):
    with pytest.raises(AnagramadasError, match="No hay"):
        ag.solve_clues(hint="OLS", language="es", corpus="nowhere")
    with pytest.raises(AnagramadasError, match="There is no corpus"):
        ag.solve_clues(hint="OLS", corpus="nowhere")


def test_a_text_that_names_a_file_is_not_opened(corpus):
    write("ols", "mora\n")
    assert set(ag.find_anagrams(Text("ols"), corpus=corpus)["word"]) == {"sol", "los"}


@pytest.mark.parametrize(
    ("job", "content"),
    [
        (
            lambda given, **corpus: ag.solve_clues(given, **corpus),
            "definición;pista\nTejido;LATE\n",
        ),
        (lambda given, **corpus: ag.score_clues(given, **corpus), "hint,answer\nLATE,tela\n"),
        (
            lambda given, **corpus: ag.find_moves(board=given, rack="sol", **corpus).drop(
                "position"
            ),
            ("." * 15 + "\n") * 15,
        ),
        (
            lambda given, **corpus: ag.find_moves(f"{EMPTY_BOARD} SOL", layout=given, **corpus),
            ("." * 15 + "\n") * 15,
        ),
        (
            lambda given, **corpus: ag.play_racks("sol", tiles=given, **corpus),
            "tile,count,points\ns,9,1\no,9,2\nl,9,3\n",
        ),
        (
            lambda given, **corpus: ag.design_boards(size="2x2", dice=given, rounds=1, **corpus),
            "m\na\nr\no\n",
        ),
    ],
)
def test_a_text_stands_for_a_file_and_never_for_its_name(corpus, job, content):
    file = write("mine.txt", content)
    expected = job(file, corpus=corpus)
    assert expected.height
    assert job(Text(content), corpus=corpus).equals(expected)
    assert job(Text(content.encode("utf-16")), corpus=corpus).equals(expected)
    with pytest.raises(AnagramadasError, match="pasted"):
        job(Text("mine.txt", "pasted"), corpus=corpus)


@pytest.mark.parametrize(
    ("job", "item"), [(ag.play_racks, "OÑA"), (ag.find_moves, f"{EMPTY_BOARD} OÑA")]
)
def test_a_text_of_bytes_is_read_in_the_given_encoding(corpus_of, job, item):
    found = job(Text(item.encode("cp850")), encoding="cp850", corpus=corpus_of("año"))
    assert found["word"][0].lower() == "año"
