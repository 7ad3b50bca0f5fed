import gzip
import json
import tempfile
from collections import Counter
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from anagramadas import AnagramadasError, build_corpus, find_anagrams, open_corpus
from anagramadas.base import limits
from anagramadas.corpus.build import deduplicate, rejects
from anagramadas.tables.read import encoding
from tests.support import write

TEN = "de la que el en los se del las un"
PROSE = "En un lugar de la Mancha, de cuyo nombre\nno quiero acordarme, no ha mucho tiempo.\n"


def build(*contents, name="source.txt", **options):
    paths = [write(f"{number}-{name}", content) for number, content in enumerate(contents)]
    corpus = build_corpus(paths, corpus="corpus", **{"source_only": True, **options})
    manifest = corpus.manifest
    assert manifest["rows_read"] == manifest["rows_kept"] + rejected().height
    return corpus


def rejected():
    return pl.read_parquet("corpus/rejected.parquet")


def column(corpus, name):
    return dict(corpus.words(columns=["word", name]).rows())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('["casa","niño","perro"]', "casa niño perro"),
        ('[\n  "palabra",\n  "ni\\u00f1o"\n]\n', "palabra niño"),
        ('{"words": ["casa", "sol"]}', "casa sol"),
        ("casa\n1ico\nca2e\npe3o\n", "casa chico calle perro"),
        ("CASA\n1U3O\n2AVE\n", "casa churro llave"),
        ("ca[ll]e\n[ch]ico\nPE[RR]O\n", "calle chico perro"),
        ('{"a": ["agua", "aire"], "b": ["bota", "barco"]}', "agua aire bota barco"),
        ('{\n"language": "es", "words": ["casa", "sol"]}', "casa sol"),
        ('{\n"casa": "edificio", "sol": "estrella"}', "casa sol"),
        ("casa\nbanco1\nbanco2\nsol\n", "casa sol"),
        ("x^\ncasa\nVerde viento.\nsol\n", "casa sol"),
        ("".join(f"{word},{rank}\n" for rank, word in enumerate(TEN.split(), 1)), TEN),
        ("word,score\ncasa,6\nsol,3\n", "casa sol"),
        ("casa\nmp3\nh2o\n1a\n", "casa"),
        (
            "casa\nmesa\nniño niña\nsol\nperro 1\nperro 2\nluna\n",
            "casa mesa niño niña sol perro luna",
        ),
        ("perro 1\nperro 2\nleón, leona\nsol\n", "perro león leona sol"),
        ("2\n0 CASA\n1 NIÑO\n", "casa niño"),
        ("2\n1 CASA\n2 NIÑO\n", "casa niño"),
        ("tri-\n-ista\ncasa\n", "casa"),
        ("casa\ngato/s\n(sol)\n[mar]\nesto es una frase\n#nota\nluz\nsal\n", "casa luz sal"),
        ("AA rough lava [n -S]\nAB a muscle of the belly [n -S]\n", "aa ab"),
        ("casa, un lugar donde se vive\nsol, la estrella del día\n", "casa sol"),
        ("word,example\ncasa,La casa es muy grande\nsol,El sol sale cada día\n", "casa sol"),
    ],
)
def test_word_lists(content, words):
    corpus = build(content)
    assert corpus.manifest["kind"] == "word list"
    assert column(corpus, "valid") == dict.fromkeys(words.split(), True)


def test_every_line_of_a_list_is_kept_or_rejected_with_its_reason():
    corpus = build("# mine\ncasa\nniño niña\nperro 1\nperro 2\ntri-\ny/o\nno es una palabra\nsol\n")
    assert corpus.manifest["rows_read"] == 9
    assert rejected().rows() == [
        (1, "# mine", "a comment"),
        (5, "perro 2", "repeats an earlier row"),
        (6, "tri-", "an affix"),
        (7, "y/o", "a bracket, slash or other mark"),
        (8, "no es una palabra", "a sentence"),
    ]


def test_no_word_vanishes_above_a_table():
    build("casa\nmesa\nsol\t5\nluna\t3\nmar\t2\n")
    assert rejected()["text"].to_list() == ["casa", "mesa"]


def test_a_games_list_serves_as_the_lexicon():
    lexicon = write("game.txt", "2\r\n0 CA2E\r\n1 RATON\r\n")
    corpus = build("calle\t9\nratón\t5\nsol\t3\n", lexicon=lexicon)
    assert column(corpus, "playable") == {"calle": True, "ratón": True, "sol": False}


@pytest.mark.parametrize(
    "content",
    [
        '{"casa": 900, "casas": 100}',
        '{\n "casa": 900,\n "casas": 100\n}',
        '[["casa", 900], ["casas", 100]]',
        '[{"id": 7, "word": "casa", "freq": 900}, {"id": 3, "word": "casas", "freq": 100}]',
        '[[1, "casa", 900], [2, "casas", 100]]',
        "casa | 900 | lugar donde se vive\ncasas | 100 | más de un lugar así\n",
        '"casa",900,"lugar donde se vive"\n"casas",100,"más de un lugar así"\n',
        '{"casa": {"count": 900}, "casas": {"count": 100}}',
        "casa: 900\ncasas: 100\n",
        '{"word": ["casa", "casas"], "count": [900, 100]}',
        "lemID\tlemFreq\tlemma\twordFreq\tword\t%form\n5\t1000\tcasa\t900\tcasa\t0.9\n"
        "5\t1000\tcasa\t100\tcasas\t0.1\n",
        "rank\tword\tfreq\t#texts\t%caps\n1\tcasa\t900\t800\t0.04\n2\tcasas\t100\t90\t0.02\n",
        "word_id,palabra,docs,veces\n70,casa,3,900\n12,casas,9,100\n",
        "Word,FREQcount,CDcount,Lg10WF\ncasa,900,80,2.95\ncasas,100,9,2.01\n",
        "n,word,freq\n1,casa,900\n2,casas,100\n",
        "Word,Freq. count,,Word,Freq. count\ncasa,900,,casas,100\n",
    ],
)
def test_the_count_is_found_and_the_rates_follow_from_it(content):
    assert build(content).words(columns=["word", "rank", "count", "per_million"]).rows() == [
        ("casa", 1, 900, 900_000),
        ("casas", 2, 100, 100_000),
    ]


def test_a_table_in_blocks():
    corpus = build(
        "Word,Freq. count,,Word,Freq. count\nárbol,30,,perro,50\ncasa,90,,zapato,10\nluz,5,,,\n"
    )
    assert column(corpus, "count") == {"árbol": 30, "perro": 50, "casa": 90, "zapato": 10, "luz": 5}
    assert corpus.manifest["rows_read"] == 5


def test_the_build_names_the_columns_that_it_took(cli):
    write("a.csv", "id,palabra,veces\n7,casa,9\n")
    result = cli("corpus", "build", "a.csv", "--source-only", "--corpus", "corpus")
    assert "form in 'palabra', count in 'veces'" in result.err


@pytest.mark.parametrize(
    ("header", "rivals", "chosen"),
    [
        ("word,freq_oral,freq_escrita\n", "'freq_oral' or 'freq_escrita'", "freq_escrita"),
        ("word,oral,escrita\n", "'oral' or 'escrita'", "Escrita"),
        ("", "column 2 or column 3", "3"),
    ],
)
def test_of_two_counts_it_asks_which(header, rivals, chosen):
    table = header + "casa,90,7\nsol,40,80\n"
    with pytest.raises(AnagramadasError, match=f"could be {rivals}.*count_column.*form_column"):
        build(table)
    assert column(build(table, count_column=chosen), "count") == {"casa": 7, "sol": 80}


@pytest.mark.parametrize("table", ["uno,dos,n\ncasas,casa,9\n", "uno,dos\ncasas,casa\n"])
def test_the_form_column(table):
    assert list(column(build(table, form_column="dos"), "count")) == ["casa"]


@pytest.mark.parametrize("option", ["form_column", "count_column"])
def test_a_column_that_no_source_has_is_refused(option):
    with pytest.raises(AnagramadasError, match=f"no column 'nada'.*{option}"):
        build("word,count\ncasa,9\n", **{option: "nada"})


def test_a_hunspell_dictionary_as_the_source():
    write("t.dic", "3\ngato/s\nzzzo/s\nMadrid\n")
    with pytest.raises(AnagramadasError, match=r"needs t\.aff"):
        build_corpus("t.dic", corpus="corpus")
    write("t.aff", "SET UTF-8\nSFX s Y 1\nSFX s 0 s .\n")
    assert column(build_corpus("t.dic", corpus="corpus"), "playable") == {
        **dict.fromkeys(["gato", "gatos", "zzzo", "zzzos"], True),
        "madrid": False,
    }


@pytest.mark.parametrize(("source", "lexicon"), [("xqz\t9\n", None), ("casa\t9\n", "sol")])
def test_no_valid_word_is_refused_and_the_last_corpus_stays(source, lexicon):
    build("mar")
    with pytest.raises(AnagramadasError, match=r"No word of 0-source\.txt is valid"):
        build(source, lexicon=lexicon and write("lexicon.txt", lexicon))
    assert open_corpus("corpus").words()["word"].to_list() == ["mar"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", PROSE),
        ("a.txt", PROSE.replace("\n", " ")),
        ("a.txt", "De la Mancha,\nde cuyo nombre\nno quiero;\nno ha.\n"),
        ("a.txt", "".join(f"{n}\t{line}\n" for n, line in enumerate(PROSE.splitlines(), 1))),
        ("a.gz", gzip.compress(PROSE.encode(), mtime=0)),
        ("a.html", f"<p>{PROSE}</p>"),
        (
            "a.jsonl",
            "".join(json.dumps({"id": 1, "body": line}) + "\n" for line in PROSE.splitlines()),
        ),
    ],
)
def test_running_text_is_counted_first(cli, name, content):
    result = cli("corpus", "build", write(name, content), "--source-only", "--corpus", "corpus")
    assert "running text, so its words are counted first" in result.err
    assert column(open_corpus("corpus"), "count").items() >= {("de", 2), ("no", 2), ("mancha", 1)}


def test_don_quijote(data):
    corpus = build_corpus(data / "books" / "quijote.txt", corpus="corpus", source_only=True)
    assert corpus.manifest["rows_read"] == 22_953
    assert column(corpus, "count")["sancho"] == 2_148
    assert not column(corpus, "valid")["sanchica"]


def test_several_sources_add_up(cli):
    Path("books").mkdir()
    write("books/a.txt", "casa casa luz")
    sources = [write("a.csv", "casa,4\nsol,2\nr2,1\n"), write("b.txt", "sol\nzzz\n"), "books"]
    result = cli("corpus", "build", *sources, "--source-only", "--corpus", "corpus")
    corpus = open_corpus("corpus")
    words = corpus.words(columns=["word", "rank", "count", "per_million", "valid"])
    assert words.with_columns(pl.col("per_million").round()).sort("word").rows() == [
        ("casa", 1, 6, 600_000, True),
        ("luz", 3, 1, 100_000, True),
        ("sol", 2, 2, 200_000, True),
        ("zzz", None, None, None, True),
    ]
    accounts = [
        (each["name"], each["rows_read"], each["rows_kept"], each["rows_rejected"])
        for each in corpus.manifest["sources"]
    ]
    assert accounts == [("a.csv", 3, 2, 1), ("b.txt", 2, 2, 0), ("books", 2, 2, 0)]
    assert "3 rows read, 2 kept, 1 rejected" in result.err
    assert rejected().select("source", "line").rows() == [("a.csv", 3)]


def test_a_limit_gives_a_lists_words_no_rate():
    corpus = build("casa,1\nde,1\n", "de\nla\n", limit=9)
    assert column(corpus, "per_million") == {"casa": 500_000, "de": 500_000, "la": None}


def test_among_several_sources_a_number_is_for_those_with_no_headings():
    corpus = build("casa,1,30\n", "word,count,documents\ncasa,500,2\n", count_column="3")
    assert column(corpus, "count") == {"casa": 530}


def test_a_deny_list_may_be_mostly_sentences():
    deny = write("deny.txt", "perro\nde vez en cuando\na pesar de todo\n")
    assert column(build("perro\nsol\n", deny=deny), "valid") == {"perro": False, "sol": True}


def test_a_few_small_counts_are_not_ranks():
    assert column(build("de,4\nla,3\nel,2\nen,1\n"), "count")["de"] == 4


def test_a_rising_id_is_not_the_count():
    assert column(build("1\t!\t53\n101\tde\t90\n102\tla\t70\n"), "count") == {"de": 90, "la": 70}


def test_a_glob_of_lists_is_read_as_lists_each_once_and_a_folder_of_them_is_warned_of(cli):
    Path("lists").mkdir()
    write("lists/a.txt", "de 90\nla 70\n")
    write("lists/b.txt", "de 9\nsol 3\n")
    options = ["--source-only", "--corpus", "corpus"]
    assert "named twice" in cli("corpus", "build", "lists/*.txt", "lists/a.txt", *options).err
    assert column(open_corpus("corpus"), "count") == {"de": 99, "la": 70, "sol": 3}
    assert "looks like a frequency list" in cli("corpus", "build", "lists", *options).err


def test_a_sheet_that_is_left_out_is_named(cli):
    with xlsxwriter.Workbook("two.xlsx") as book:
        for sheet, word in (("A-M", "casa"), ("N-Z", "perro")):
            pl.DataFrame({"palabra": [word], "frecuencia": [9]}).write_excel(book, sheet)
    result = cli("corpus", "build", "two.xlsx", "--source-only", "--corpus", "corpus")
    assert "only sheet 'A-M' is read, not 'N-Z'" in result.err


def test_rates_cannot_be_added_to_counts_but_take_a_list():
    rates = "word,per million\ncasa,2.5\n"
    with pytest.raises(AnagramadasError, match=r"1-source\.txt has only rates"):
        build("casa\t9\n", rates)
    assert column(build(rates, "sol"), "per_million") == {"casa": 2.5, "sol": None}


@pytest.mark.slow
@given(
    st.lists(st.tuples(st.text("aAáñ7", min_size=2, max_size=3), st.integers(1, 99)), max_size=30),
    st.integers(20, 60),
    st.none() | st.integers(1, 20),
)
def test_batches_give_what_one_pass_does(rows, block_bytes, limit):
    rows = [("casa", 100), *[(form, count) for form, count in rows if not form.isdigit()]]
    commonest = sorted(rows, key=lambda row: -row[1])[:limit]
    expected = Counter()
    for form, count in commonest:
        if form.isalpha():
            expected[form.lower()] += count
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tempfile.mkdtemp(dir="."))
        patch.setattr(encoding, "BLOCK_BYTES", block_bytes)
        patch.setattr(deduplicate, "MIN_ROWS_TO_MERGE", 3)
        patch.setattr(rejects, "MAX_ROWS_HELD", 2)
        table = "word,count\n" + "".join(f"{form},{count}\n" for form, count in rows)
        corpus = build(table, limit=limit, encoding="utf-8", language="es")
        assert column(corpus, "count") == expected
        assert rejected()["line"].n_unique() == len(rows) - len(expected)


def test_too_many_forms_are_refused_before_the_end_is_read(monkeypatch):
    monkeypatch.setattr(limits, "DISTINCT_FORMS", 20)
    monkeypatch.setattr(encoding, "BLOCK_BYTES", 40)
    monkeypatch.setattr(deduplicate, "MIN_ROWS_TO_MERGE", 5)
    forms = "".join(f"{a}{b}{c}\n" for a in "bcdfg" for b in "aeiou" for c in "lmnrstxyz")
    with pytest.raises(AnagramadasError, match="more distinct forms than the limit of 20"):
        build(forms + "\0binary")


def test_any_command_reads_a_json_array(cli, corpus_of):
    corpus = corpus_of("sol amor")
    result = cli("anagrams", "-i", write("a.json", '["los", "mora"]'), corpus=corpus)
    assert result.column("word") == find_anagrams(["los", "mora"], corpus=corpus)["word"].to_list()
    assert result.column("word") == ["sol", "amor"]


@pytest.mark.parametrize("sources", [["casa,{0}\n"] * 2, ["casa,{0}\nCasa,{0}\n"]])
def test_counts_that_add_up_past_64_bits_are_refused(sources):
    assert column(build(*(each.format(2**61) for each in sources)), "count") == {"casa": 2**62}
    with pytest.raises(AnagramadasError, match="counts of 'casa' add up past"):
        build(*(each.format(2**62) for each in sources))
