"""Put the input's own columns before a job's results, and give every input row a row."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.tables.headings import distinct_names, place_named

KEPT = "kept"
"""The column of a batch in which a reader passes on the kept ones, as a struct."""


def kept_places(keep: Sequence[str], names: Sequence[str], source: object) -> dict[str, int]:
    """Return the place of each column to keep, by its own heading."""
    places = []
    for wanted in keep:
        place = place_named(wanted, dict(enumerate(names)))
        if place is None:
            raise input_error(
                "{file} has no column {heading!r}. Its columns: {columns}. Check {--keep}.",
                file=source,
                heading=wanted,
                columns=", ".join(name or str(number) for number, name in enumerate(names, 1)),
            )
        places.append(place)
    distinct = distinct_names(names, reserved=())
    return {distinct[place]: place for place in places}


class Inputs:
    """A batch's rows, held from when they are read until their results have passed.

    A job must give its results in the order of their `line`. `column` is the user's name for the
    column of items.
    """

    def __init__(self, column: str | None = None) -> None:
        self._column = column
        self._waiting = pl.DataFrame({"line": []}, {"line": pl.Int64})

    def add(self, rows: pl.DataFrame) -> None:
        self._waiting = pl.concat([self._waiting, rows.drop("fault", strict=False)], how="diagonal")

    def _completed(self, results: pl.DataFrame, due: pl.DataFrame, done: int) -> pl.DataFrame:
        """Add a row for each of the `due` ones that is past line `done` and has no result."""
        items = [name for name in due.columns if name in results.columns and name != "line"]
        unanswered = due.filter(pl.col("line") > done).join(results, on="line", how="anti")
        rows = pl.concat([results, unanswered.select("line", *items)], how="diagonal")
        rows = rows.sort("line", maintain_order=True)
        return rows.with_columns(due[KEPT].gather(due["line"].search_sorted(rows["line"])))

    def _rows(self, schema: pl.Schema, frames: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        numbered = pl.Schema({"line": pl.Int64(), **schema})
        done = -1
        for results in filter(len, frames):
            last = results["line"][-1]
            lines = self._waiting["line"]
            due = self._waiting.head(lines.search_sorted(last, "right"))
            # The last line may have more results in the next frame.
            self._waiting = self._waiting.slice(lines.search_sorted(last, "left"))
            yield self._completed(results.select(*numbered).cast(numbered), due, done)
            done = last
        yield self._completed(numbered.to_frame(), self._waiting, done)

    def beside(
        self, schema: pl.Schema, frames: Iterable[pl.DataFrame]
    ) -> tuple[pl.Schema, Iterator[pl.DataFrame]]:
        """Return a result with the kept columns first. One whose name is taken is numbered."""
        later = self._rows(schema, frames)
        first = next(later)  # Only the rows tell the types of the kept columns.
        kept = first[KEPT].struct.schema
        # The items' own column is in the results already, and only moves to the front.
        items = [name for name in self._waiting.columns if name in schema]
        moved = [name for name in items if name in kept and self._column in (None, name)]
        own = {name: dtype for name, dtype in schema.items() if name not in moved}
        leading = dict(zip(distinct_names(list(kept), reserved=own), kept.values(), strict=True))

        def unpacked(frame: pl.DataFrame) -> pl.DataFrame:
            renamed = map(pl.Series.alias, frame[KEPT].struct.unnest(), leading)
            return pl.DataFrame([*renamed, *frame.select(*own)])

        return pl.Schema(leading | own), map(unpacked, chain([first], later))
