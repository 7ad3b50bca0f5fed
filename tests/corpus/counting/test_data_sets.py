"""JSON Lines, Parquet and frames, whose rows are counted many at a time and on several cores."""

import gzip
import json
import re
from collections import Counter
from random import Random

import pandas as pd
import polars as pl
import pytest

from anagramadas import AnagramadasError, BadRowWarning, build_corpus, collect_messages, count_words
from anagramadas.corpus.counting import tally
from anagramadas.tables.read import encoding, parquet
from tests.support import write

FRAME = pl.DataFrame({"id": [1, 2], "body": ["El niño come pan y sal.", "El mar es muy azul."]})


def plainly_counted(texts):
    words = [re.findall(r"[^\W\d_]+", (text or "").lower()) for text in texts]
    counts = Counter(word for own in words for word in own)
    return {(word, count, sum(word in own for own in words)) for word, count in counts.items()}


@pytest.mark.parametrize("seed", range(6))
def test_rows_are_counted_as_plain_python_counts_them(monkeypatch, seed):
    chance = Random(seed)
    monkeypatch.setattr(tally, "BUFFER_BYTES", 300)
    monkeypatch.setattr(tally, "SMALL_DATA_SET_BYTES", chance.choice([100, 10**6]))
    monkeypatch.setattr(encoding, "PROSE_SAMPLE_BYTES", 150)
    monkeypatch.setattr(encoding, "BLOCK_BYTES", chance.randint(40, 400))
    monkeypatch.setattr(parquet, "BYTES_PER_GRID", 200)
    texts = [
        "".join(chance.choices('aañÉ  \n"', k=chance.randint(0, 30))) or None for _ in range(50)
    ]
    lines = [json.dumps({"n": [1], "text": text}, ensure_ascii=seed < 3) for text in texts]
    lines.insert(20, "")
    lines.insert(40, "{broken")
    pl.DataFrame({"text": texts}).write_parquet("a.parquet", row_group_size=7)
    packed = write("a.gz", gzip.compress("\r\n".join(lines).encode()))
    for path in (write("a.jsonl", "\n".join(lines), "utf-8-sig"), packed, "a.parquet"):
        with collect_messages(quiet=True) as messages:
            assert set(count_words(path, workers=1 + seed % 3).rows()) == plainly_counted(texts)
        assert [row.line for row in messages.bad_rows] == ([] if path == "a.parquet" else [41])


def test_a_data_set_that_is_cut_short_adds_nothing(monkeypatch):
    monkeypatch.setattr(encoding, "PROSE_SAMPLE_BYTES", 150)
    monkeypatch.setattr(encoding, "BLOCK_BYTES", 150)
    lines = "".join(json.dumps({"text": f"sol {number}"}) + "\n" for number in range(9_000))
    paths = [write("a.jsonl.gz", gzip.compress(lines.encode())[:-20]), write("b.txt", "mar")]
    with pytest.warns(BadRowWarning, match="cut short"):
        assert count_words(paths).rows() == [("mar", 1, 1)]


def test_a_spreadsheets_error_is_named_by_its_line():
    path = write("a.jsonl", '{"text": "sol"}\n\n{"text": "#N/A"}\n')
    with pytest.warns(BadRowWarning, match="line 3"):
        assert count_words(path).rows() == [("sol", 1, 1)]


def test_a_books_licence_is_dropped_from_a_row():
    book = "no *** START OF THE PROJECT GUTENBERG EBOOK X *** sol"
    assert count_words({"text": [book, "sol"]}).rows() == [("sol", 2, 2)]


def test_a_command_shows_the_first_bad_rows_and_a_program_gets_all(cli):
    path = write("a.jsonl", '{"text": "sol"}\n' + "oops\n" * 3_000)
    lines = cli("corpus", "count", path).err.splitlines()
    assert sum(line.startswith("a.jsonl, line") for line in lines) == 20
    assert "a.jsonl: in all, 3,000 rows could not be used." in lines
    with pytest.warns(BadRowWarning) as warned, collect_messages() as messages:
        count_words(path)
    assert (len(warned), messages.bad_rows_frame().height) == (5, 3_000)


@pytest.mark.parametrize("kind", [pl.DataFrame, pl.LazyFrame, pd.DataFrame, dict])
def test_a_frame_is_counted_as_its_file_is(kind):
    FRAME.write_csv("a.csv")
    frame = kind(FRAME.to_dict(as_series=False))
    assert count_words(frame).equals(count_words("a.csv"))
    assert count_words([frame, "a.csv"]).row(0) == ("el", 4, 4)


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        pl.DataFrame({"form": ["casa", "sol", "r2"], "count": [9, 4, 1]}),
        pl.DataFrame({"palabra": ["casa", "zzz"]}),
    ],
)
def test_a_corpus_from_a_frame_is_that_of_its_file(frame):
    frame.write_csv("a.csv")
    deny = pl.DataFrame({"word": ["sol"]})
    from_frame = build_corpus(frame, corpus="one", deny=deny, source_only=True)
    from_file = build_corpus("a.csv", corpus="two", deny=write("d.txt", "sol"), source_only=True)
    assert from_frame.words().equals(from_file.words())


def test_messages_name_a_frame_by_its_argument():
    two = pl.DataFrame({"en": ["house"], "es": ["casa"]})
    with pytest.raises(AnagramadasError, match=r"^source: no column .* 'en' or 'es'"):
        build_corpus(two, corpus="corpus")
    with pytest.raises(AnagramadasError, match=r"^paths, line 1: no column is headed text.*column"):
        count_words(two, strict=True)
    assert count_words(two, column="es").rows() == [("casa", 1, 1)]


def test_counts_as_polars_and_pandas_give_them():
    tokens = ["casa"] * 200 + ["sol"] * 3
    by_pandas = pd.Series(tokens).value_counts()
    by_polars = pl.DataFrame({"word": tokens}).group_by("word").len()
    for counts in (by_polars, by_pandas, by_pandas.to_frame()):
        corpus = build_corpus(counts, corpus="corpus", source_only=True)
        assert dict(corpus.words(columns=["word", "count"]).rows()) == {"casa": 200, "sol": 3}
    lengths = pl.DataFrame({"word": ["casa", "sol"], "len": [4, 3]})
    assert build_corpus(lengths, corpus="corpus").manifest["kind"] == "word list"


@pytest.mark.parametrize("nested", [{"es": "no"}, [{"role": "no"}]])
@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_an_objects_keys_are_not_counted(name, nested):
    rows = [{"text": "{sol}"}, {"text": nested}]
    text = json.dumps(rows) if name == "a.json" else "\n".join(map(json.dumps, rows))
    with pytest.warns(BadRowWarning, match="line 2.*holds an object"):
        assert count_words(write(name, text))["form"].to_list() == ["sol"]


def test_a_nested_column_is_not_called_empty():
    chat = pl.DataFrame({"text": [[{"role": "user", "content": "hola"}]]})
    with pytest.warns(BadRowWarning, match="'text' holds List.*not text"):
        assert count_words([chat, write("a.txt", "sol")])["form"].to_list() == ["sol"]
