"""Any kind of frame or column gives what a polars one does."""

import io
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import anagramadas as ag
from anagramadas import AnagramadasError, BadRowWarning

WORDS = "amor mora roma tela sol nan na none"
FRAMES = {
    "pandas": pd.DataFrame,
    "pandas of objects": lambda columns: pd.DataFrame(columns, dtype=object),
    "pandas with an index": lambda columns: pd.DataFrame(columns, index=[7]),
    "dict": dict,
    "dict from pandas": lambda columns: pd.DataFrame(columns).to_dict(),
    "dict of one row": lambda columns: {name: cells[0] for name, cells in columns.items()},
    "arrow table": pa.table,
    "arrow batch": pa.record_batch,
    "lazy": pl.LazyFrame,
}
COLUMNS = {
    "pandas": pd.Series,
    "pandas of objects": lambda cells: pd.Series(cells, dtype=object),
    "pandas strings": lambda cells: pd.Series(cells, dtype="string"),
    "pandas categories": lambda cells: pd.Series(cells, dtype="category"),
    "pandas index": pd.Index,
    "list from pandas": lambda cells: pd.Series(cells).tolist(),
    "list with NA": lambda cells: pd.Series(cells, dtype="string").tolist(),
    "numpy": lambda cells: pd.Series(cells).to_numpy(),
    "arrow": pa.array,
    "chunked arrow": lambda cells: pa.chunked_array([cells]),
    "generator": iter,
}


@pytest.mark.parametrize("kind", FRAMES)
@pytest.mark.parametrize(
    ("job", "columns"),
    [
        (ag.find_anagrams, {"palabra": ["mora"]}),
        (ag.find_anagrams, {"id": [1], "palabra": ["mora"]}),
        (ag.find_phrases, {"frase": ["solmora"]}),
        (ag.play_racks, {"atril": ["mora"], "turno": [3]}),
        (ag.solve_boards, {"tablero": ["mo/ra"]}),
        (ag.solve_clues, {"definición": ["Ya late"], "pista": [4]}),
        (ag.score_clues, {"pista": ["LATE"], "respuesta": ["tela"]}),
    ],
)
def test_frames(corpus_of, kind, job, columns):
    expected = job(pl.DataFrame(columns), corpus=corpus_of(WORDS))
    assert expected.height
    assert job(FRAMES[kind](columns), corpus=corpus_of(WORDS)).equals(expected)


@pytest.mark.parametrize("kind", FRAMES)
def test_a_frame_of_boards_and_words(kind):
    pairs = FRAMES[kind]({"palabra": ["sal"], "tablero": ["so/la"]})
    assert ag.check_words(pairs).rows() == [("so/la", "sal", 1, "r1c1 r2c2 r2c1")]


@pytest.mark.parametrize("kind", COLUMNS)
def test_a_missing_value_is_a_bad_row(corpus_of, kind):
    with pytest.warns(BadRowWarning, match="row 2: '': it has no letters"):
        found = ag.find_anagrams(COLUMNS[kind](["late", None]), corpus=corpus_of(WORDS))
    assert found["word"].to_list() == ["tela"]


@pytest.mark.parametrize("empty", [pd.Series([np.nan]), [np.nan], pl.Series([np.nan]), [pd.NaT]])
def test_a_column_of_only_missing_values(corpus_of, caplog, empty):
    with pytest.warns(BadRowWarning, match="row 1: '': it has no letters"):
        assert ag.find_anagrams(empty, corpus=corpus_of(WORDS)).is_empty()
    assert caplog.messages[-1].startswith("Nothing was usable")


def test_clues_as_pandas_reads_them(corpus_of):
    text = "fecha,definición,pista\n2018-10-06,Ya late,4\n2018-10-06,Ciega,OLS\n2018-10-06,Fin,\n"
    clues = pd.read_csv(io.StringIO(text), parse_dates=["fecha"])
    clues["pista"] = [4, "OLS", np.nan]  # As a workbook's mixed column comes
    solved = ag.solve_clues(clues, corpus=corpus_of("tela sol lats"))
    assert solved["solution"].to_list() == ["tela", "sol", "lats"]
    assert solved["fecha"].dtype == pl.Datetime


@pytest.mark.parametrize("words", [Counter(["late"]), dict.fromkeys(["late"]), {"late": "a verb"}])
def test_a_dict_keyed_by_the_items(corpus_of, words):
    assert ag.find_anagrams(words, corpus=corpus_of(WORDS))["word"].to_list() == ["tela"]


@pytest.mark.parametrize(
    ("items", "message"),
    [
        (5, "queries must be a string, a list of strings or a frame, not 5"),
        ([["mora"]], "queries must hold strings"),
        (b"mora", "queries must be a string"),
        ({"a": ["x"], "b": ["y"]}, r"queries has no query column among \['a', 'b'\]"),
        ({"query": ["x"], "n": [1, 2]}, "query: 1, n: 2"),
        (pd.DataFrame([["x", "y"]], columns=["query"] * 2), "two columns named 'query'"),
    ],
)
def test_what_is_no_batch_is_refused(corpus_of, items, message):
    with pytest.raises(AnagramadasError, match=message):
        ag.find_anagrams(items, corpus=corpus_of(WORDS))


@pytest.mark.parametrize(
    ("job", "items"),
    [
        (ag.find_anagrams, ["r2"]),
        (ag.find_phrases, ["r2"]),
        (ag.count_phrases, ["r2"]),
        (ag.play_racks, ["r2"]),
        (ag.solve_boards, ["r2"]),
        (ag.solve_clues, {"hint": ["r2"]}),
        (ag.score_clues, {"hint": ["r2"], "answer": ["sol"]}),
        (lambda boards, **options: ag.print_boards(boards, "p.html", **options), ["r2", "so/la"]),
        (lambda boards, corpus, **options: ag.check_words(boards, "sol", **options), ["r2"]),
    ],
)
def test_strict_turns_a_warning_into_an_error(corpus_of, job, items):
    with pytest.warns(BadRowWarning, match="row 1: 'r2'") as caught:
        job(items, corpus=corpus_of(WORDS))
    assert caught[0].filename == __file__
    with pytest.raises(AnagramadasError, match="row 1: 'r2'"):
        job(items, corpus=corpus_of(WORDS), strict=True)


@pytest.mark.parametrize(
    "job",
    [
        lambda n, corpus: ag.find_words(top=n, corpus=corpus),
        lambda n, corpus: ag.bag_odds(4, top=n, corpus=corpus),
        lambda n, corpus: ag.play_racks("mora", top=n, corpus=corpus),
        lambda n, corpus: ag.find_phrases("mora", limit=n, corpus=corpus),
        lambda n, corpus: ag.draw_racks(n),
    ],
)
def test_every_job_takes_a_whole_float_and_refuses_a_fraction(corpus_of, job):
    assert job(3.0, corpus_of(WORDS)).equals(job(3, corpus_of(WORDS)))
    assert job(3.0, corpus_of(WORDS)).height == 3
    with pytest.raises(AnagramadasError, match=r"must be a whole number, not 2\.5"):
        job(2.5, corpus_of(WORDS))
