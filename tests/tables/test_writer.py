from pathlib import Path

import openpyxl
import polars as pl
import pytest

from anagramadas import AnagramadasError
from anagramadas.tables.batch import Problems, Table
from anagramadas.tables.read.reader import Reading, read_batch
from anagramadas.tables.write import xlsx
from anagramadas.tables.write.writer import ENDINGS, write_table
from tests.support import write

RISKY = [
    "=1+1",
    "+34 600",
    "-x",
    "@sum(1)",
    "'=already",
    "<b>ñ</b>",
    "-5",
    "http://example.org",
    "007",
]


@pytest.mark.parametrize("ending", ENDINGS)
def test_text_comes_back_as_it_went(ending):
    write_table(Table.of(pl.DataFrame({"query": RISKY, "n": 1})), Path("out" + ending))
    assert (
        pl.concat(read_batch("out" + ending, {"query": ["query"]}, Problems(), Reading()))[
            "query"
        ].to_list()
        == RISKY
    )


def test_no_spreadsheet_sees_a_formula():
    table = pl.DataFrame({"=heading": RISKY})
    write_table(Table.of(table), Path("out.csv"))
    assert [
        line for line in Path("out.csv").read_text("utf-8").splitlines() if line[0] in "=+-@"
    ] == ["-5"]
    write_table(Table.of(table), Path("out.xlsx"))
    assert {cell.data_type for (cell,) in openpyxl.load_workbook("out.xlsx").active} == {"s"}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_failure_leaves_the_old_file_and_no_other(ending, tmp_path):
    def frames():
        yield pl.DataFrame({"a": [1]})
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_table(Table(pl.Schema({"a": pl.Int64}), frames()), write("out" + ending, "old"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "table", [pl.DataFrame({"a": range(1_048_576)}), pl.DataFrame({"a": ["x" * 40_000]})]
)
def test_what_a_spreadsheet_cannot_hold_is_refused(table, tmp_path):
    with pytest.raises(AnagramadasError, match="limit"):
        write_table(Table.of(table), Path("out.xlsx"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("max_rows_in_memory", [0, 9])
def test_text_like_a_workbooks_own_markup_stays_text(monkeypatch, max_rows_in_memory):
    monkeypatch.setattr(xlsx, "MAX_ROWS_IN_MEMORY", max_rows_in_memory)
    write_table(Table.of(pl.DataFrame({"query": ["<r>a & b</r>"]})), Path("out.xlsx"))
    assert openpyxl.load_workbook("out.xlsx").active["A2"].value == "<r>a & b</r>"
