import gzip
import json
import zipfile
from pathlib import Path

import duckdb
import polars as pl
import pyarrow.dataset
import pytest

from anagramadas import AnagramadasError, build_corpus, find_anagrams
from anagramadas.corpus.build.stages import normalize
from tests.support import write

CREA = (
    "     Orden\tFrec.absoluta \t Frec.normalizada \n"
    "     1.\tde\t9,999,518 \t 65545.55 \n"
    "     2.\taño \t1,200\t 7.86\n"
    "     3.\t¢\t900\t 5.00\n"
    "     4.\t1a1a\t800\t 4.00\n"
    "     5.\to'higgins\t31\t 0.20\n"
    "     6.\tnan\t30\t 0.19\n"
    "     7.\tbroken row\n"
    "     8.\tb\t5\t 0.01\n"
)


def build(content, name="source.txt", encoding="utf-8", **options):
    return build_corpus(
        write(name, content, encoding), corpus="corpus", **{"source_only": True, **options}
    )


def column(corpus, name):
    return dict(corpus.words(columns=["word", name]).rows())


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_crea(encoding):
    corpus = build(CREA, encoding=encoding)
    assert corpus.words(
        columns=["word", "folded", "rank", "count", "per_million", "valid"]
    ).rows() == [
        ("de", "de", 1, 9_999_518, 65545.55, True),
        ("año", "año", 2, 1200, 7.86, True),
        ("nan", "nan", 6, 30, 0.19, False),
        ("o'higgins", "ohiggins", 5, 31, 0.2, False),
    ]
    rejected = pl.read_parquet("corpus/rejected.parquet")
    assert rejected["line"].to_list() == [4, 5, 8, 9]
    assert "symbol" in rejected["reason"][0]
    assert "1a1a" in rejected["text"][1]
    assert [corpus.manifest[f"rows_{key}"] for key in ("read", "kept", "rejected")] == [8, 4, 4]


def test_crea_in_a_zip():
    with zipfile.ZipFile("crea.zip", "w") as archive:
        archive.writestr("CREA_total.TXT", CREA.encode("latin-1"))
    assert (
        build_corpus("crea.zip", corpus="a", source_only=True).words().equals(build(CREA).words())
    )


def assert_every_row_is_accounted_for(corpus, table, title_lines):
    """Count the source's rows from its text, and the results from their files."""
    data_lines = [line for line in table.splitlines()[title_lines:] if line.strip()]
    rejected = pl.read_parquet(corpus.path / "rejected.parquet")
    assert len(data_lines) == corpus.words().height + rejected.height
    assert [corpus.manifest[f"rows_{key}"] for key in ("read", "kept", "rejected")] == [
        len(data_lines),
        corpus.words().height,
        rejected.height,
    ]


@pytest.mark.parametrize(
    ("title_lines", "table"),
    [
        (0, "casa\t1200\naño\t34\n"),
        (0, "1200 casa\n34 año\n"),
        (0, "casa,1200.0\naño,34.0\n"),
        (1, 'word,count\ncasa,"1,200"\naño,34\n'),
        (1, "Frecuencia;Palabra\n1.200;casa\n34;año\n"),
        (0, "1.\tcasa\t1 200\n2.\taño\t34\n"),
        (0, "casa\t1000\nCasa\t200\n\naño\t34\n"),
        (
            2,
            "Lista de formas\nForma\tFrecuencia\tFrec. norm.\n"
            '"\t5000\t9.1\ncasa\t1200\t2.5\n"\t40\t1\naño\t34\t0.5\n',
        ),
        (2, "CORPES XXI\nFormas ortográficas, 2024\n,\t9000\t9.9\ncasa\t1200\t2,5\naño\t34\t0,5\n"),
        (0, "casa;1,2E+03\naño;３４\n"),
        (1, "word,count\ncasa,1200\naño,34\nTOTAL,1234\n"),
        (0, "casa\t1200\tnoun\naño\t34\n¢\t2\n€\t1\n"),
        (1, "palabra,longitud,apariciones\ncasa,4,1200\naño,3,34\n"),
        (1, "id,word,count\n1,casa,1200\n2,año,34\n"),
    ],
)
def test_any_table_of_form_and_count(title_lines, table):
    corpus = build(table)
    assert column(corpus, "count") == {"casa": 1200, "año": 34}
    assert_every_row_is_accounted_for(corpus, table, title_lines)


def test_a_row_lost_by_a_stage_shows_in_the_manifest(monkeypatch):
    real = normalize.normalize
    monkeypatch.setattr(normalize, "normalize", lambda *given: real(*given)[1:])
    counts = build(CREA).manifest
    assert counts["rows_read"] == 8 == counts["rows_kept"] + counts["rows_rejected"] + 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16"])
def test_a_word_list_gives_every_word_once(encoding):
    corpus = build(
        "word\r\nAÑO\r\n\r\naño\r\nRatón\r\nnan\r\nna\r\ninf\r\ntrue\r\nnull\r\n", encoding=encoding
    )
    assert column(corpus, "playable") == dict.fromkeys(
        ["word", "año", "ratón", "nan", "na", "inf", "true", "null"], True
    )
    assert column(corpus, "per_million")["año"] > column(corpus, "per_million")["ratón"] > 0


@pytest.mark.parametrize(
    "table",
    [
        "forma\tlema\ncasas\tcasa\nzzz\tz\n",
        "id,palabra\n1,casas\n2,zzz\n",
        "1. casas\n2. zzz\n",
    ],
)
def test_a_table_with_no_counts_is_a_word_list(table):
    assert column(build(table, source_only=False), "valid") == {"casas": True, "zzz": True}


@pytest.mark.parametrize(
    ("table", "ranked", "rejected"),
    [
        ("casa\t\nperro\t50\ngato\t9\n", "perro gato", 1),
        ("casa\t5.712\nperro\t4.95\ngato\t6.1\n", "gato casa perro", 0),
        ("1 sol\n2 mar\n3 luz\n5 pan\n9 sumar\n", "sumar pan luz mar sol", 0),
        ("sol,1\nmar,2\nsumar,30\n", "sumar mar sol", 0),
    ],
)
def test_no_row_vanishes_and_none_is_misranked(table, ranked, rejected):
    corpus = build(table)
    assert_every_row_is_accounted_for(corpus, table, title_lines=0)
    assert (" ".join(corpus.words().sort("rank")["word"]), corpus.manifest["rows_rejected"]) == (
        ranked,
        rejected,
    )


def test_a_frequency_list_gains_the_lexicons_forms():
    assert column(build(CREA, source_only=False), "count").items() >= {
        ("ulmáceas", None),
        ("año", 1200),
    }


def test_limit_keeps_the_most_frequent_rows():
    assert set(column(build("uno\t5\ndos\t50\ntres\t20\n", limit=2), "count")) == {"dos", "tres"}


def test_rules_tag_forms_that_no_list_holds():
    corpus = build("desalinizándoselas\t3\nabigarradamente\t2\ncantabamente\t2\nmesalo\t1\n")
    assert dict(
        corpus.words().select("word", pl.col("valid").cast(int) + pl.col("playable")).rows()
    ) == {
        "desalinizándoselas": 1,
        "abigarradamente": 1,
        "cantabamente": 0,
        "mesalo": 0,
    }


def test_the_users_lists_overrule():
    lists = {
        "lexicon": write("l.txt", "casa\nsacó\nzzz\n"),
        "allow": write("a.txt", "PSOE\n"),
        "deny": write("d.txt", "sacó"),
    }
    corpus = build("casa\t9\nperro\t8\nsacó\t7\n", source_only=False, **lists)
    assert column(corpus, "playable") == {
        "casa": True,
        "perro": False,
        "sacó": False,
        "zzz": True,
        "psoe": True,
    }


def test_a_lexicon_without_accents_gets_them_back():
    corpus = build(
        "ratón\t9\nraton\t2\nmesa\t1\n",
        lexicon=write("words", gzip.compress("RATON\nAÑO\n".encode())),
    )
    assert column(corpus, "valid") == {"ratón": True, "raton": False, "mesa": False}


def test_a_hunspell_dictionary():
    write(
        "t.aff",
        "SET ISO8859-1\nPFX p Y 1\nPFX p 0 re [^r]\nSFX S Y 2\nSFX S 0 s [aeo]\nSFX S ón ones ón\n"
        "SFX V Y 2\nSFX V ar ado/S ar\nSFX V 0 lo r\n",
        "latin-1",
    )
    corpus = build(
        "casa\t1\n",
        source_only=False,
        lexicon=write("t.dic", "3\ncantar/Vp\nratón/Sp\nMadrid\n", "latin-1"),
    )
    words = corpus.words().filter("valid")
    assert set(words.filter("playable")["word"]) >= {
        "cantar",
        "cantados",
        "recantado",
        "recantados",
        "ratón",
        "ratones",
    }
    assert words.height == 10
    assert not column(corpus, "playable")["cantarlo"]


def test_the_same_input_gives_the_same_rows():
    first = build(CREA, source_only=False)
    second = build(CREA, source_only=False)
    assert first.words().equals(second.words())
    assert first.fingerprint == second.fingerprint != build(CREA).fingerprint


def test_other_tools_read_it():
    words = build(CREA).words().sort("word")
    by_arrow = pl.DataFrame(pyarrow.dataset.dataset("corpus/words", partitioning="hive").to_table())
    by_duckdb = duckdb.sql("select * from 'corpus/words/*/*.parquet' order by word").fetchall()
    assert by_arrow.sort("word").rows() == by_duckdb == words.rows()
    assert len(json.loads(Path("corpus/manifest.json").read_text())["sources"][0]["sha256"]) == 64


@pytest.mark.parametrize("content", ["", "123\n456\n"])
def test_a_source_with_no_words_is_refused(content):
    with pytest.raises(AnagramadasError, match=r"source\.txt holds no words"):
        build(content)
    assert not Path("corpus").exists()


@pytest.mark.parametrize(
    ("name", "rows"), [("1000_formas", 1000), ("10000_formas", 10_000), ("CREA_100k", 99_999)]
)
def test_the_real_crea_files(data, name, rows):
    corpus = build_corpus(data / "crea" / f"{name}.TXT", corpus="corpus", source_only=True)
    assert corpus.manifest["rows_read"] == corpus.words()["rank"].max() == rows
    assert corpus.manifest["rows_rejected"] < 40
    text = (data / "crea" / f"{name}.TXT").read_text("latin-1")
    assert_every_row_is_accounted_for(corpus, text, title_lines=1)
    assert column(corpus, "count").items() >= {
        ("de", 9_999_518),
        ("tercera", 13_694),
        ("términos", 13_719),
    }
    if rows == 99_999:
        assert find_anagrams("piromántico", corpus=corpus)["word"].to_list() == [
            "importación",
            "patronímico",
        ]


def test_english_is_detected(enable):
    assert (enable.language, enable.manifest["words"]) == ("en", 173_528)
