"""Results can be joined back to the rows that they came from."""

import datetime
import warnings
from random import Random

import openpyxl
import polars as pl
import pytest

import anagramadas as ag
from anagramadas import AnagramadasError, BadRowWarning
from anagramadas.tables.batch import Batch, Problems
from anagramadas.tables.kept import Inputs
from tests.support import write

WORDS = "amor mora roma sol los papa papá"
EMPTY_BOARD = "/".join(["15"] * 15)
# Each job's command, and items of which the second has no result and the third is bad
JOBS = {
    ag.check_lexicon: ("words check", ["papa", "zzz", "r2", "sol"], {}),
    ag.find_anagrams: ("anagrams", ["ramo", "zzz", "r2", "sol"], {}),
    ag.find_phrases: ("phrases", ["solramo", "zzz", "r2", "sol"], {}),
    ag.count_phrases: ("phrases --count", ["solramo", "zzz", "r2", "sol"], {}),
    ag.play_racks: ("rack --top 1", ["ramo", "zzz", "r2", "sol"], {"top": 1}),
    ag.solve_boards: ("boggle solve", ["am/or", "zz/zz", "r2", "sol/zzz"], {}),
    ag.value_leaves: ("games leaves", ["ers", "z", "r2", "a"], {}),
    ag.find_moves: ("moves", [f"{EMPTY_BOARD} {rack}" for rack in ("RAMO", "Z", "2", "SOL")], {}),
}
IDS = [40, 30, 20, 10]


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.__name__)
def test_every_row_keeps_its_id(cli, corpus_of, job):
    command, items, options = JOBS[job]
    options = {**options, "corpus": corpus_of(WORDS)}
    frame = pl.DataFrame({"other": "x", "item": items, "id": IDS})
    with ag.collect_messages(quiet=True):
        kept = job(frame, column="item", keep="id", **options)
        for key, item in zip(IDS, items, strict=True):
            own, alone = kept.filter(id=key).drop("id"), job([item], **options)
            assert own.rows() == (alone.rows() or [(item, *[None] * (own.width - 1))])
    assert kept["id"].unique(maintain_order=True).to_list() == IDS
    assert kept.columns[0] == "id"

    frame.write_parquet("in.parquet")
    flags = ["-i", "in.parquet", "--column", "item", "--keep", "id", "-o", "out.parquet"]
    assert cli(*command.split(), *flags, corpus=corpus_of(WORDS)).code == 0
    assert pl.read_parquet("out.parquet").equals(kept)


def test_boards_and_words(cli):
    frame = pl.DataFrame({"id": [7, 8], "mine": ["so/la", "r2"], "word": "sal"})
    with ag.collect_messages(quiet=True):
        checked = ag.check_words(frame, column="mine", keep="id")
    assert checked.select("id", "found").rows() == [(7, 1), (8, None)]
    table = write("a.csv", frame.write_csv())
    result = cli("boggle", "check", "-i", table, "--column", "mine", "--keep", "id")
    assert result.out == "id,board,word,found\n7,so/la,sal,1\n8,r2,sal,\n"


@pytest.mark.parametrize("seed", range(20))
def test_results_may_be_cut_into_frames_anywhere(seed):
    chance = Random(seed)
    results_of = {line: chance.choice([0, 0, 1, 3]) for line in range(1, 13)}
    rows = pl.DataFrame({"line": list(results_of), "query": "x"})
    rows = rows.with_columns(kept=pl.struct(id=-pl.col("line")))
    batch = Batch(rows.iter_slices(chance.randint(1, 6)), Problems(), Inputs())
    schema = pl.Schema({"n": pl.Int64})

    def job():
        for frame in batch:
            found = [(line, n) for line in frame["line"] for n in range(results_of[line])]
            table = pl.DataFrame(found, {"line": pl.Int64, **schema}, orient="row")
            yield from table.iter_slices(chance.randint(1, 4))

    expected = [(-line, n) for line, count in results_of.items() for n in range(count) or [None]]
    assert batch.results(schema, job()).collect().rows() == expected


def test_the_best_spelling_of_each_row(corpus_of):
    words = ["papa", "papá", None, "zzz", "r2", "papa"]
    with ag.collect_messages(quiet=True):
        best = ag.check_lexicon(words, best=True, corpus=corpus_of(WORDS))
        every = ag.check_lexicon(words, corpus=corpus_of(WORDS))
    assert best["query"].to_list() == words
    assert best["valid"].to_list() == [True, True, None, False, None, True]
    assert best.row(0) == every.row(0)
    assert best["word"][1] == "papá"


def test_the_best_rows_keep_a_files_order(cli, corpus_of):
    def queries(path):
        return cli("words", "check", "--best", "-i", path, corpus=corpus_of(WORDS)).column("query")

    assert queries(write("a.txt", "sol, r2, mar, r2, sol")) == ["sol", "r2", "mar", "r2", "sol"]
    pl.DataFrame({"word": ["sol", None, "", "mar"]}).write_parquet("a.parquet")
    assert queries("a.parquet") == ["sol", "", "", "mar"]


def test_columns_with_one_name_or_an_unknown_one(corpus_of):
    table = ag.Text("id,id,nombre\n1,2,sol\n3,4,los")
    checked = ag.check_lexicon(table, keep=[1, 2], corpus=corpus_of(WORDS))
    assert checked.select("id", "id_2", "word").rows() == [("1", "2", "sol"), ("3", "4", "los")]


def test_a_kept_name_that_a_result_has_is_numbered(corpus_of):
    frame = pl.DataFrame({"word": ["w"], "query": ["los"], "line": [9], "^.*$": ["any"]})
    found = ag.find_anagrams(frame, keep=frame.columns, corpus=corpus_of(WORDS))
    assert found.columns == ["word_2", "query", "line", "^.*$", "word", "valid", "per_million"]
    assert found.row(0)[:4] == ("w", "los", 9, "any")


def test_kept_text_stays_as_it_is_and_a_sheets_numbers_stay_numbers(cli, corpus_of):
    table = write("a.csv", "id;nota;palabra\n007;=1+1;sol\n008;;\n")
    flags = ["words", "check", "--keep", "id", "--keep", "2"]
    result = cli(*flags, "-i", table, corpus=corpus_of(WORDS))
    assert [list(row.values())[:3] for row in result.rows] == [
        ["007", "'=1+1", "sol"],
        ["008", "", ""],
    ]
    book = openpyxl.Workbook()
    for row in [["id", "nota", "palabra"], [7, "08", "sol"]]:
        book.active.append(row)
    book.save("a.xlsx")
    cli(*flags, "-i", "a.xlsx", "-o", "out.xlsx", corpus=corpus_of(WORDS))
    assert [cell.value for cell in openpyxl.load_workbook("out.xlsx").active[2]][:2] == [7, "08"]


@pytest.mark.parametrize("ending", ["csv", "jsonl", "xlsx", "parquet"])
def test_parquets_types_can_be_written_in_any_format(cli, corpus_of, ending):
    when = datetime.datetime(2026, 1, 2, tzinfo=datetime.UTC)
    frame = pl.DataFrame({"word": ["sol"], "when": when, "kind": "=a", "many": [[1]]})
    frame.cast({"kind": pl.Categorical}).write_parquet("a.parquet")
    command = ["anagrams", "-i", "a.parquet", "-o", f"out.{ending}", "--keep", "when", "--keep"]
    assert cli(*command, "kind", corpus=corpus_of(WORDS)).code == 0
    assert "'many' holds List" in cli(*command, "many", corpus=corpus_of(WORDS)).err


def test_a_table_with_no_rows_has_the_kept_columns(cli, corpus_of):
    result = cli("rack", "-i", write("a.csv", "id,rack\n"), "--keep", "id", corpus=corpus_of(WORDS))
    assert result.out == "id,rack,word,score,blanks,leave\n"
    openpyxl.Workbook().save("a.xlsx")
    result = cli("rack", "-i", "a.xlsx", "--keep", "1", corpus=corpus_of(WORDS))
    assert (result.code, result.err) == (0, "a.xlsx holds no items.\n")


@pytest.mark.parametrize(
    ("items", "options", "message"),
    [
        (["sol"], {"keep": "id"}, "keep is for a table's columns"),
        ("sol", {"keep": "id"}, "keep is for a table's columns"),
        ({"word": ["sol"]}, {"keep": "id"}, "has no column 'id'. Its columns: word. Check keep"),
        (ag.Text("sol\nmar"), {"keep": "id"}, "has no column 'id'"),
        ({"word": ["sol"]}, {"column": "token"}, r"no token column among \['word'\]"),
        (
            ag.Text("a,b\nc,d"),
            {"column": "token"},
            "no column headed 'token'; its first row is 'a, b'",
        ),
    ],
)
def test_refusals(corpus_of, items, options, message):
    with pytest.raises(AnagramadasError, match=message):
        ag.find_anagrams(items, corpus=corpus_of(WORDS), **options)


def test_many_bad_rows_give_a_few_warnings_and_a_whole_frame(corpus_of):
    items = ["sol", *(f"r{number}" for number in range(3_000))]
    with pytest.warns(BadRowWarning) as warned, ag.collect_messages() as messages:
        ag.find_anagrams(items, corpus=corpus_of(WORDS))
    assert len(warned) == 5
    assert "3,000 rows" in str(warned[-1].message)
    assert {each.filename for each in warned} == {__file__}
    assert messages.bad_rows_frame().select("line", "text").rows() == [*enumerate(items, 1)][1:]


def test_a_second_call_warns_again(corpus_of):
    corpus = corpus_of(WORDS)
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("default")
        for _ in range(2):
            ag.find_anagrams(["sol", "r2"], corpus=corpus)
    assert len(warned) == 2
