"""Whatever takes a list of words reads the same text in the same way."""

import openpyxl
import polars as pl
import pytest

from anagramadas import (
    AnagramadasError,
    Text,
    build_corpus,
    check_lexicon,
    collect_messages,
    design_boards,
    find_anagrams,
    find_phrases,
)
from anagramadas.boggle.design.options import DesignOptions
from anagramadas.corpus.build.options import BuildOptions
from anagramadas.corpus.build.user_lists import read_list
from tests.support import write

EIGHT = "casa perro gato año mesa silla niño sol"
FOUR = "casa perro gato año"
LISTS = [
    ("casa, perro, gato, año\nmesa, silla, niño, sol", EIGHT),
    ("casa; perro; gato; año;\r\nmesa; silla; niño; sol", EIGHT),
    ("casa,perro,gato\naño\nmesa,silla,niño,sol\n", EIGHT),
    ('"casa, perro, gato, año"\n"mesa, silla, niño, sol"\n', EIGHT),
    ("Cosas: casa, perro, gato y año.\nOtras: mesa, silla, niño, sol, etc.", EIGHT),
    ("casa, perro, gato, año", FOUR),
    ("casa,perro,gato,año", FOUR),
    ("casa\tperro\tgato\taño", FOUR),
    ('"casa", "perro", «gato», “año”', FOUR),
    ("casa\nperro, gato\naño", FOUR),
    ("- casa\n- perro\n• gato\n* año", FOUR),
    ("-casa\n-perro\n-gato\n-año", FOUR),
    ("\uf0b7\tcasa\n\uf0b7\tperro, gato\n\uf0b7\taño", FOUR),
    ("1.\tcasa, perro\n2.\tgato\n3.\taño", FOUR),
    ("a) casa\nb) perro\nc) gato\nd) año", FOUR),
    ("1. casa, 2. perro, 3. gato, 4. año", FOUR),
    ("Tema 3\n1) casa\n2) perro\n3) gato\n4) año", FOUR),
    ("casa (house)\nperro: animal que ladra\n# nota\ngato;;\naño", FOUR),
    ("casa: house, home\nperro: dog\ngato: felino pequeño, ágil\naño: year", FOUR),
    ("Casa: House\nPerro: mamífero doméstico.\nGato: Cat\nAño: Year", FOUR),
    (
        "Repaso\nCasa: lugar para vivir.\nOso polar: animal del Ártico.\nSol: Estrella del día.",
        "repaso casa oso_polar sol",
    ),
    ("casa, perro...\ngato…\naño, ...", FOUR),
    ("Cosas: casa\nAnimales: perro y gato\nOtras: año", FOUR),
    ("Tema\n•\tcasa\no\tperro\no\tgato\n•\taño", FOUR),
    ("I. casa\nII. perro\nIII. gato\nIV. año", FOUR),
    ("```txt\ncasa    perro\ngato, ta\naño\n```", FOUR),
    ("casa, perro, gato, año\n,,,\nmesa, silla, niño, sol\n,,,", EIGHT),
    ("color,forma,tamaño", "color forma tamaño"),
    (
        "casa, perro, gato\nsol, mar\nforma, color, peso\nluz, pan",
        "casa perro gato sol mar forma color peso luz pan",
    ),
    ("año\tTiempo de una vuelta\nsol\tla estrella del día", "año sol"),
    ("1. casa\n2. oso polar\n3. sol", "casa oso_polar sol"),
    ("palabra,nivel\ncasa,9\nperro,9\ngato,1\naño,3", FOUR),
    ("id;token\n1;casa\n2;perro\n3;gato\n4;año", FOUR),
    ("casa 90\nperro 80\ngato 7\naño 6", FOUR),
    ("casa\tun lugar donde vivir\nsol\tla estrella del día", "casa sol"),
]
TWO_LANGUAGES = "English,Español\nhouse,casa\ndog,perro"
GUESSES = [
    (TWO_LANGUAGES, "'English' or 'Español'"),
    (TWO_LANGUAGES.replace(",", ", "), "'English' or 'Español'"),
    ("Vocabulario\n\n" + TWO_LANGUAGES.replace(",", "\t"), "'English' or 'Español'"),
    ("Word;Español\nhouse;casa", "'Word' or 'Español'"),
    ("english, palabra\ndog, perro\nsun, sol", "'english' or 'palabra'"),
    ("Español;English\nfin de semana;weekend\npor lo tanto;so\nsol;sun", "'Español' or 'English'"),
    ("Animales;Colores;Casa\ngato;rojo;mesa", "'Animales', 'Colores' or 'Casa'"),
    ("Animales;Colores\ngato;rojo\nperro\nvaca\nrana", "'Animales' or 'Colores'"),
    ("Palabra;Palabra\ncasa;sol\nperro;mar", r"column 1 \('casa'…\) or column 2 \('sol'…\)"),
    ("casa,noun\nforma,noun\ncorrer,verb", r"column 2 \('noun'…\)"),
    ("house,casa\ndog,perro", r"column 1 \('house'…\) or column 2 \('casa'…\)"),
    ("English,Español,freq\nhouse,casa,9\ndog,perro,7", "'English' or 'Español'"),
]


@pytest.fixture(params=["source", "input", "allow", "deny", "topic"])
def read(request, corpus_of):
    """Return the words that one of the options takes from a file."""

    def source(path, column):
        options = {"form_column": column, "source_only": True, "corpus": "corpus"}
        return build_corpus(path, **options).words()["word"]

    def batch(path, column):
        text = Text(path.read_bytes(), path.name)
        return check_lexicon(text, column=column, best=True, corpus=corpus_of(EIGHT))["query"]

    readers = {
        "source": source,
        "input": batch,
        "allow": lambda path, column: read_list(path, "es", BuildOptions(form_column=column)),
        "deny": lambda path, column: DesignOptions(deny=path, column=column).denied,
        "topic": lambda path, column: DesignOptions(
            topic=path, column=column
        ).topic_spellings.values(),
    }
    return lambda path, column=None: sorted(map(str.lower, readers[request.param](path, column)))


def listed(words):
    return sorted(word.replace("_", " ") for word in words.split())


def test_the_same_words(read):
    for text, words in LISTS:
        assert (text, read(write("list.txt", text))) == (text, listed(words))


def test_a_list_in_a_sheet_or_under_its_heading(read):
    book = openpyxl.Workbook()
    for cell in ["Palabras", "casa, perro", None, "- gato", "año"]:
        book.active.append([None, cell])
    book.save(write("list.xlsx", ""))
    assert read(write("list.csv", "Palabras\ncasa, perro\n- gato\naño")) == listed(FOUR)
    assert read(write("list.csv", "").with_suffix(".xlsx")) == listed(FOUR)


def test_a_guess_is_asked_for(read):
    for text, columns in GUESSES:
        with pytest.raises(
            AnagramadasError, match=f"list.txt: .*{columns}. Say which with .*column"
        ):
            read(write("list.txt", text))


def test_the_answer_is_taken(read):
    table = write("list.txt", TWO_LANGUAGES)
    assert read(table, "español") == ["casa", "perro"]
    assert read(table, "all") == ["casa", "dog", "english", "español", "house", "perro"]
    assert read(write("list.txt", "house,casa\ndog,perro"), "2") == ["casa", "perro"]


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("casa;;\r\nperro;;\r\ngato;dog;\r\naño;;\r\n", "1"),
        ("Uno;Dos\ncasa\nperro;dog\ngato\naño", "1"),
        ("Uno;Dos\ncasa\nperro;dog\ngato\naño", "Uno"),
        ("Mi lista\n\nUno;Dos\nhouse;casa\ndog;perro\ncat;gato\nyear;año", "2"),
    ],
)
def test_the_answer_means_a_column_that_was_asked_about(read, table, column):
    with pytest.raises(AnagramadasError, match="Say which"):
        read(write("list.txt", table))
    assert read(write("list.txt", table), column) == listed(FOUR)


@pytest.mark.parametrize(("column", "notices"), [("Palabra", 1), ("1", 0)])
def test_a_heading_that_is_repeated_is_named(corpus_of, column, notices):
    table = Text("Palabra;Nivel;Palabra;Nivel\ncasa;1;sol;2", "a.csv")
    with collect_messages(quiet=True) as messages:
        check_lexicon(table, column=column, corpus=corpus_of(EIGHT))
    assert messages.notices == notices * ["a.csv: only column 1 is read, and not column 3."]


@pytest.mark.parametrize("option", ["allow", "deny", "rude"])
def test_a_builds_own_lists(option):
    source = write("source.txt", "".join(f"{word}\t9\n" for word in [*EIGHT.split(), "luz"]))
    given = {option: write("list.txt", LISTS[0][0].replace("sol", "qqq"))}
    corpus = build_corpus(source, corpus="corpus", source_only=option != "allow", **given)
    marks = {"allow": pl.col("playable"), "deny": ~pl.col("playable"), "rude": pl.col("rude")}
    marked = set(
        corpus.words(range(3, 6), ["word", "playable", "rude"]).filter(marks[option])["word"]
    )
    assert marked >= set(EIGHT.split()[:-1])
    assert ("qqq" in marked) == ("luz" in marked) == (option == "allow")


def test_a_column_that_only_a_deny_list_has():
    lists = {"deny": write("deny.csv", TWO_LANGUAGES), "corpus": "corpus"}
    corpus = build_corpus(write("a.txt", "casa\nsol"), form_column="Español", **lists)
    assert corpus.words().filter("playable")["word"].to_list() == ["sol"]


def test_a_sources_column_leaves_a_lists_own_alone():
    source = write("a.csv", "forma,lema\ngatos,gato\nperros,perro")
    deny = write("deny.csv", "palabra,lema\ngato,perro")
    corpus = build_corpus(source, form_column="lema", deny=deny, corpus="corpus")
    assert corpus.words().filter("playable")["word"].to_list() == ["perro"]


def test_a_deny_list_names_the_entries_that_would_deny_nothing():
    deny = write("deny.txt", "el perro\nsol")
    with collect_messages(quiet=True) as messages:
        build_corpus(write("a.txt", "perro"), deny=deny, corpus="corpus")
        DesignOptions(deny=deny)
    assert ["one word: 'el perro'" in notice for notice in messages.notices] == [True, True]


@pytest.mark.parametrize("speakers", [("JUAN", "MARÍA"), ("ana", "luis", "ana")])
def test_a_dialogue_is_no_list_of_its_speakers(speakers):
    lines = "".join(f"{name}: no quiero ir a la casa\n" for name in speakers)
    corpus = build_corpus(write("a.txt", lines), corpus="corpus", source_only=True)
    assert corpus.manifest["kind"] == "running text"


def test_a_frame_is_read_as_its_file_is(corpus_of):
    frame = pl.DataFrame({"id": [1], "token": ["sol"]})
    assert check_lexicon(frame, corpus=corpus_of(EIGHT))["word"].to_list() == ["sol"]
    boards = design_boards(topic=frame, rounds=1, corpus=corpus_of(EIGHT))
    assert boards["planted"].to_list() == ["sol"]


def test_what_is_not_read_is_named(corpus_of):
    with collect_messages(quiet=True) as messages:
        for text in ("Cosas:\ncasa (house)", "palabra,traducción\ncasa,house", "id,word\n1,casa"):
            check_lexicon(Text(text, "a.txt"), corpus=corpus_of(EIGHT))
    assert messages.notices == [
        "a.txt, line 1: 'Cosas:' is not taken as a word.",
        "a.txt, line 2: '(house)' is not taken as a word.",
        "a.txt: only 'palabra' is read, and not 'traducción'.",
    ]


def test_a_source_rejects_what_it_does_not_read():
    build_corpus(write("a.txt", "Cosas:\ncasa (house), r2"), corpus="corpus")
    assert pl.read_parquet("corpus/rejected.parquet")["text"].to_list() == [
        "Cosas:",
        "(house)",
        "r2",
    ]


def test_a_phrase_and_a_tables_cell_keep_their_commas(corpus_of):
    corpus = corpus_of("sol mar solmar")
    assert find_phrases(Text("los, ram"), corpus=corpus)["query"].unique().to_list() == ["los, ram"]
    for table in ("query\nlos, ram", 'word\n"los, ram"', 'id,word\n1,"los, ram"'):
        assert find_anagrams(Text(table), corpus=corpus)["word"].to_list() == ["solmar"]


def test_a_column_of_lessons_is_not_taken_for_the_count():
    table = write("a.csv", "palabra,lección\ncasa,1\nperro,1\ngato,2\nmesa,3")
    options = {"corpus": "corpus", "source_only": True}
    with pytest.raises(AnagramadasError, match=r"count_column='lección'.*count_column='none'"):
        build_corpus(table, **options)
    assert (
        build_corpus(table, count_column="none", **options).words()["count"].to_list() == [None] * 4
    )
    assert build_corpus(table, count_column="lección", **options).words()["count"].sum() == 7
    counts = write("b.csv", "palabra,Davies\ncasa,40\nperro,900")
    assert build_corpus(counts, **options).words()["count"].sum() == 940


@pytest.mark.parametrize("ending", ["parquet", "xlsx", "json", "jsonl"])
def test_a_typed_fraction_is_not_in_the_thousands(ending):
    def words(frequencies):
        frame = pl.DataFrame({"word": ["casa", "sol"], "freq": frequencies})
        method = {"xlsx": "excel", "jsonl": "ndjson"}.get(ending, ending)
        getattr(frame, f"write_{method}")(f"a.{ending}")
        return build_corpus(f"a.{ending}", corpus="corpus", source_only=True).words().sort("word")

    common, rare = words([6.375, 3.0])["per_million"]
    assert common / rare == pytest.approx(2.125)
    assert words(["6.375", "3"])["count"].to_list() == [6375, 3]


def test_any_batch_splits_at_a_column_that_is_mostly_empty(corpus_of):
    table = Text("los;;\nram;a;\nlos;;", "a.csv")
    found = find_phrases(table, column="1", corpus=corpus_of("sol mar"))
    assert set(found["query"]) == {"los", "ram"}
