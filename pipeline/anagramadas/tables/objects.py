"""A program's data as polars: strings, lists, and polars, pandas or Arrow columns and frames.

pandas is never imported here. If a program has a pandas object, it has imported pandas already.
"""

import math
import sys
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.files import Text
from anagramadas.base.validation import is_several, wrong_value
from anagramadas.tables.headings import Headings, match_headings, place_named
from anagramadas.tables.read.grids import cell_text, text_column


class _ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


Frame = pl.DataFrame | pl.LazyFrame | Mapping[str, Any] | _ArrowStream
"""A polars or pandas frame, an Arrow table, or a dict of columns."""
Items = str | Iterable[str] | pl.Series | Frame | Text
"""One item, a column of items, a frame that has such a column, or a list or table as `Text`."""


def _is_from(library: str, value: object, *classes: str) -> bool:
    module = sys.modules.get(library)
    return module is not None and isinstance(value, tuple(getattr(module, c) for c in classes))


def _is_missing(value: object) -> bool:
    """Tell whether a value is None, NaN, or pandas's NA or NaT."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _as_text(values: Iterable[object]) -> pl.Series:
    texts = [None if _is_missing(value) else cell_text(value) for value in values]
    return pl.Series(texts, dtype=pl.String)


def _column(values: Any) -> pl.Series:
    """Convert a column, keeping its type if it has just one, and else as text."""
    if isinstance(values, pl.Series):
        return values
    if not _is_from("pandas", values, "Series") and not hasattr(values, "to_pylist"):
        values = list(values)
    try:
        return pl.Series(values)
    except (TypeError, ValueError, OverflowError, NotImplementedError, pl.exceptions.PolarsError):
        return _as_text(values)


def _holds_columns(mapping: Mapping[Any, Any], headings: Headings) -> bool:
    """Tell a dict of columns, or of one row, from one whose keys are the items, like a Counter."""
    if any(is_several(value) for value in mapping.values()):
        return True
    keys_of_text = [str(key) for key, value in mapping.items() if isinstance(value, str)]
    return bool(match_headings(keys_of_text, headings))


def _frame_of(named_values: Iterable[tuple[object, Any]], argument: str) -> pl.DataFrame:
    columns: dict[str, pl.Series] = {}
    for heading, values in named_values:
        if str(heading) in columns:
            raise input_error(
                "{argument} has two columns named {heading!r}. Rename one.",
                argument=argument,
                heading=heading,
            )
        if isinstance(values, Mapping):  # pandas's to_dict() keys each column by the index.
            values = values.values()
        columns[str(heading)] = _column(values if is_several(values) else [values])
    if len({len(column) for column in columns.values()}) > 1:
        raise input_error(
            "The columns of {argument} differ in length ({lengths}). Make them equal.",
            argument=argument,
            lengths=", ".join(f"{name}: {len(column)}" for name, column in columns.items()),
        )
    return pl.DataFrame(columns)


def as_frame(value: object, argument: str, headings: Headings) -> pl.DataFrame | None:
    """Return any kind of frame as a polars one, or None if the value is not a frame."""
    foreign: Any = value
    if isinstance(value, pl.DataFrame | pl.LazyFrame):
        frame = value.lazy().collect()
        objects = [column for column in frame if column.dtype == pl.Object]
        return frame.with_columns(_as_text(column).alias(column.name) for column in objects)
    if _is_from("pyarrow", value, "Table", "RecordBatch"):
        return _frame_of(zip(foreign.column_names, foreign.columns, strict=True), argument)
    if _is_from("pandas", value, "DataFrame"):
        return _frame_of(foreign.items(), argument)
    if isinstance(value, Mapping) and _holds_columns(value, headings):
        return _frame_of(value.items(), argument)
    return None


def with_its_index(value: Any) -> Any:
    """Turn a pandas index of words into a column, if all else is numbers, as in `value_counts`."""
    if not _is_from("pandas", value, "Series", "DataFrame"):
        return value
    frame = sys.modules["pandas"].DataFrame(value)
    are_numbers = all(dtype.kind in "iuf" for dtype in frame.dtypes)
    has_words = frame.index.inferred_type in ("string", "categorical")
    return frame.reset_index(allow_duplicates=True) if are_numbers and has_words else value


def _place(
    frame: pl.DataFrame, argument: str, headings: Headings, name: str, chosen: str | None
) -> int:
    if chosen is not None:
        place = place_named(chosen, dict(enumerate(frame.columns)))
    else:
        place = 0 if frame.width == 1 else match_headings(frame.columns, headings).get(name)
    if place is not None:
        return place
    values = {"argument": argument, "name": chosen or name, "columns": frame.columns}
    if name != next(iter(headings)):
        raise input_error("{argument} has no {name} column among {columns}. Rename one.", **values)
    raise input_error(
        "{argument} has no {name} column among {columns}. Choose one with {--column}.", **values
    )


def as_texts(
    items: object, argument: str, headings: Headings, name: str, chosen: str | None = None
) -> pl.Series:
    """Return the items as a text column called `name`: a frame's `chosen` one, or by `headings`."""
    frame = as_frame(items, argument, headings)
    if frame is not None:
        column = frame.to_series(_place(frame, argument, headings, name, chosen))
    elif isinstance(items, str):
        column = _column([items])
    elif is_several(items):
        column = _column(items)
    else:
        raise wrong_value(
            "{option} must be a string, a list of strings or a frame, not {value!r}.",
            argument,
            items,
        )
    if column.dtype.is_nested() or column.dtype == pl.Binary:
        raise input_error(
            "{argument} must hold strings, not {dtype}. Convert them.",
            argument=argument,
            dtype=column.dtype,
        )
    return text_column(column).alias(name)
