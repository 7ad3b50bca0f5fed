"""JSON as grids: an object on each line, or one value that holds the whole list."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from typing import Any

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.files import endings
from anagramadas.tables.headings import TEXT_HEADINGS, WORD_HEADINGS
from anagramadas.tables.read.encoding import BYTE_ORDER_MARK, Block
from anagramadas.tables.read.grids import NOT_AN_OBJECT, Record, cell_text, grid_of, grids_of
from anagramadas.tables.read.parquet import HEADER_LINE

LINES_ENDINGS = {".jsonl", ".ndjson"}
# A list of game words may start with [ch], and a text with [1] or {note}.
OPENING = re.compile(r'\ufeff?[\s\[]*([\[{]\s*"|\[\s*\]\s*$|\{\s*\}|\[\s*\[\s*\d+\s*,)')
ARRAY = re.compile(r"\ufeff?\s*\[")
UNQUOTED_FRACTION = re.compile(r"[:,\[]\s*(\d+\.\d+)(?=\s*[,\]}])")
MAX_KEYS_IN_A_ROW = 50


def is_json(opening: str, name: str) -> bool:
    return bool(OPENING.match(opening)) or _is_named_as_lines(opening, name)


def _is_named_as_lines(opening: str, name: str) -> bool:
    """Decide by the file's ending, since the first line may be damaged."""
    return bool(endings(name) & LINES_ENDINGS) and "{" in opening and not ARRAY.match(opening)


def _json_object(text: str) -> dict[str, object] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def is_json_lines(opening: str, name: str) -> bool:
    if _is_named_as_lines(opening, name):
        return True
    first_line, _, rest = opening.removeprefix(BYTE_ORDER_MARK).lstrip().partition("\n")
    first = _json_object(first_line)
    if first is None or rest.strip():
        return first is not None
    has_text = any(isinstance(value, str) for value in first.values())
    return has_text and ".json" not in endings(name)


def floats_in(opening: str) -> list[float]:
    return [float(number) for number in UNQUOTED_FRACTION.findall(opening)]


def _keys(objects: Iterable[dict[str, object] | None]) -> list[str]:
    return list(dict.fromkeys(key for item in objects for key in item or ()))


def _header(keys: Iterable[str]) -> pl.DataFrame:
    return grid_of([(HEADER_LINE, [cell_text(key) for key in keys], None)])


def keys_in(lines: Iterable[str]) -> list[str]:
    return _keys(map(_json_object, lines))


def _line_record(number: int, line: str, keys: list[str]) -> Record:
    item = _json_object(line)
    if item is None:
        return number, [line], NOT_AN_OBJECT
    return number, [cell_text(item.get(key)) for key in keys], None


def line_grid(block: Block, keys: list[str]) -> pl.DataFrame:
    """Return a row of these keys' values for each line that isn't empty."""
    first_line, text = block
    numbered = enumerate(text.split("\n"), first_line)
    return grid_of(_line_record(number, line, keys) for number, line in numbered if line.strip())


def line_grids(blocks: Iterable[Block]) -> Iterator[pl.DataFrame]:
    """Yield the keys seen in the first block, then a row for each object."""
    keys: list[str] | None = None
    for block in blocks:
        if keys is None:
            keys = keys_in(block[1].split("\n"))
            yield _header(keys)
        yield line_grid(block, keys)


def _whole_text(chunks: Iterable[str], name: str) -> str:
    pieces = []
    length = 0
    for chunk in chunks:
        pieces.append(chunk)
        length += len(chunk)
        if length > limits.JSON_CHARACTERS:
            raise input_error(
                "{file} is one JSON value, and is over the limit of 128 MiB for that. "
                "Save it as JSON Lines or CSV.",
                file=name,
            )
    return "".join(pieces).removeprefix(BYTE_ORDER_MARK)


def _parsed(text: str, name: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise input_error(
            "{file}, line {line}, column {column}: this is not JSON ({details}). "
            "Fix it, or get the file again.",
            file=name,
            line=error.lineno,
            column=error.colno,
            details=error.msg,
        ) from None
    except (ValueError, RecursionError):
        raise input_error(
            "{file}: its JSON is nested too deep, or has too long a number. "
            "Fix it, or get the file again.",
            file=name,
        ) from None


def _items(value: Any) -> list[Any]:
    """Find the rows in an array, or in an object: of counts, columns, groups or definitions."""
    if isinstance(value, list):
        return value
    arrays = {key: each for key, each in value.items() if isinstance(each, list)}
    headed = [
        value[key] for key in value if key.lower() in (*WORD_HEADINGS, *TEXT_HEADINGS["text"])
    ]
    if len(value) > MAX_KEYS_IN_A_ROW:  # Then a key such as palabra is just one more word.
        headed = []
    if any(isinstance(each, str) for each in headed):
        return [value]
    if headed and len(arrays) > 1:
        return [dict(zip(arrays, row, strict=True)) for row in zip_longest(*arrays.values())]
    # Words may be grouped under their initial or their length, or wrapped with a title.
    if arrays and len(value) <= MAX_KEYS_IN_A_ROW:
        return list(chain.from_iterable(arrays.values()))
    if all(isinstance(each, dict) for each in value.values()):
        return [{**each, "word": key} for key, each in value.items()]
    if all(isinstance(each, str) for each in value.values()):
        return [{"word": key, "definition": each} for key, each in value.items()]
    return [list(pair) for pair in value.items()]


def _cells(item: Any, keys: list[str]) -> list[str]:
    if isinstance(item, dict):
        return [cell_text(item.get(key)) for key in keys]
    return [cell_text(each) for each in (item if isinstance(item, list) else [item])]


def value_grids(chunks: Iterable[str], name: str) -> tuple[Iterator[pl.DataFrame], bool]:
    """Return one value's items, numbered as lines; and whether a grid of their keys comes first."""
    items = _items(_parsed(_whole_text(chunks, name), name))
    keys = _keys(item for item in items if isinstance(item, dict))
    rows = grids_of((number, _cells(item, keys), None) for number, item in enumerate(items, 1))
    return chain([_header(keys) if keys else grid_of([])], rows), bool(keys)
