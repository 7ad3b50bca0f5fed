"""Solved clues as a page, by day, with the source words marked in each definition."""

from pathlib import Path

import polars as pl

from anagramadas.clues.solve import Solved
from anagramadas.clues.sources import TOKEN
from anagramadas.reports.pages import write_page


def _marked(clues: pl.DataFrame) -> pl.DataFrame:
    """Cut each definition into `before`, `marked` and `after`."""
    pieces = (
        pl.col("definition").str.replace_all(TOKEN, "\0${0}\0").str.split("\0")
    )  # Word n is piece 2n + 1.
    start, stop = 2 * pl.col("first") + 1, 2 * pl.col("last") + 2
    return clues.with_columns(
        before=pl.when(start.is_null())
        .then("definition")
        .otherwise(pieces.list.head(start.fill_null(0)).list.join("")),
        marked=pieces.list.slice(start.fill_null(0), (stop - start).fill_null(0)).list.join(""),
        after=pl.when(start.is_null())
        .then(pl.lit(""))
        .otherwise(pieces.list.slice(stop.fill_null(0)).list.join("")),
    )


def write_clue_page(solved: Solved, path: Path) -> None:
    others = solved.sheet.table.drop(solved.sheet.roles.values())
    clues = _marked(solved.clues).to_dicts()
    days: dict[int, list[dict[str, object]]] = {}
    for clue in sorted(
        clues,
        key=lambda clue: (
            not clue["date"][:1].isdigit(),
            clue["date"][:10],
            clue["day"],
            clue["number"],
        ),
    ):
        clue["others"] = [
            (column.name, column[clue["row"]]) for column in others if column[clue["row"]]
        ]
        days.setdefault(clue["day"], []).append(clue)
    counts = solved.clues["status"].value_counts(sort=True).rows()
    write_page("clues.html", path, days=list(days.values()), counts=counts)
