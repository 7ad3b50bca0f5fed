"""Text to grids, by a delimiter."""

import csv
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import polars as pl

from anagramadas.tables.read.encoding import Block
from anagramadas.tables.read.grids import NEVER_IN_TEXT, UNCLOSED_QUOTE, Record, grid_of, scan_lines

WHOLE_LINE = ""
SPACES = " "
DELIMITERS = (WHOLE_LINE, "\t", ";", ",", "|", SPACES)
MAX_LINES_PER_RECORD = 200


class _Parsed(NamedTuple):
    cells: list[str]
    fault: str | None = None
    lines_taken: int = 1


def _split_unquoted(block: Block, delimiter: str) -> pl.DataFrame:
    first_line, text = block
    if delimiter == SPACES:
        cells = pl.col("text").str.extract_all(r"\S+")
    else:
        cells = pl.col("text").str.split(delimiter)
    lines = scan_lines(text.encode(), "text").with_row_index("line")
    number = pl.col("line").cast(pl.Int64) + first_line
    return lines.select(number, cells=cells, fault=pl.lit(None, pl.String)).collect()


def _split_outside_quotes(line: str, delimiter: str) -> list[str]:
    """Split a line whose quotes are just text, as in `"Hola" dijo`."""
    cells = [""]
    for index, part in enumerate(line.split('"')):
        is_quoted = index % 2 == 1
        pieces = [f'"{part}"'] if is_quoted else part.split(delimiter)
        cells[-1] += pieces[0]
        cells += pieces[1:]
    return cells


def _parse_record(lines: list[str], start: int, delimiter: str, max_lines: int) -> _Parsed:
    """Read the record that begins at line `start`, by CSV's rules if it keeps to them."""
    line = lines[start]
    if '"' not in line:
        return _Parsed(line.split(delimiter))
    stop = min(start + max_lines, len(lines))
    reader = csv.reader(
        (lines[index] + "\n" for index in range(start, stop)),
        delimiter=delimiter,
        strict=True,
        skipinitialspace=f'{delimiter} "' in line,
    )
    try:
        cells = next(reader)
    except csv.Error:  # The line is read alone, so that it can't swallow the next ones.
        if line.count('"') % 2 == 0:
            return _Parsed(_split_outside_quotes(line, delimiter))
        return _Parsed(line.split(delimiter), UNCLOSED_QUOTE if max_lines > 1 else None)
    return _Parsed(cells, lines_taken=reader.line_num)


def _split_quoted(
    block: Block, following: str, delimiter: str, max_lines: int
) -> tuple[list[Record], int]:
    """Return a block's records, and how many lines of the following text the last one took."""
    first_line, text = block
    lines = text.removesuffix("\n").split("\n")
    own_lines = len(lines)
    lines += following.split("\n", max_lines)[:max_lines]
    records: list[Record] = []
    index = 0
    while index < own_lines:
        parsed = _parse_record(lines, index, delimiter, max_lines)
        records.append((first_line + index, parsed.cells, parsed.fault))
        index += parsed.lines_taken
    return records, index - own_lines


def _without_first_lines(block: Block, count: int) -> Block:
    first_line, text = block
    return first_line + count, "".join(text.split("\n", count)[count:])


def grids(
    blocks: Iterable[Block], delimiter: str, multiline: bool = True
) -> Iterator[pl.DataFrame]:
    """Yield a grid for each block of text. Without `multiline`, no cell holds a line break."""
    max_lines = MAX_LINES_PER_RECORD if multiline and delimiter != WHOLE_LINE else 1
    delimiter = delimiter or NEVER_IN_TEXT
    source = iter(blocks)
    block = next(source, None)
    while block is not None:
        following = next(source, None)
        if '"' not in block[1] or delimiter == SPACES:
            yield _split_unquoted(block, delimiter)
        else:
            following_text = following[1] if following else ""
            records, borrowed = _split_quoted(block, following_text, delimiter, max_lines)
            if following and borrowed:
                following = _without_first_lines(following, borrowed)
            yield grid_of(records)
        block = following


def in_every_view(text: str, multiline: bool) -> dict[str, pl.DataFrame]:
    """Split a short text by each delimiter. One that it lacks leaves its unquoted lines whole."""
    views: dict[str, pl.DataFrame] = {}
    for view in DELIMITERS:
        may_differ = view in text or view == SPACES or '"' in text
        views[view] = next(grids([(1, text)], view, multiline)) if may_differ else views[WHOLE_LINE]
    return views
