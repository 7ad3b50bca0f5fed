"""Text to rows of cells."""

import csv
from collections.abc import Iterable, Iterator
from itertools import islice

import polars as pl

WHOLE_LINE, SPACES = "", " "
DELIMITERS = (WHOLE_LINE, "\t", ";", ",", "|", SPACES)
GRID = pl.Schema({"line": pl.Int64(), "cells": pl.List(pl.String), "fault": pl.String()})
MOST_LINES_A_RECORD = 200
UNCLOSED = 'a quote (") is never closed; close it or remove it'
_JOINT = "\0"  # Never in text: the decoder refuses it.

Record = tuple[int, list[str], str | None]


def grid_of(records: Iterable[Record]) -> pl.DataFrame:
    """Make a grid frame of (line, cells, fault) records."""
    rows = [(line, _JOINT.join(cells), fault) for line, cells, fault in records]
    frame = pl.DataFrame(rows, schema={**GRID, "cells": pl.String}, orient="row")
    return frame.with_columns(pl.col("cells").str.split(_JOINT))


def _split(first_line: int, text: str, delimiter: str) -> pl.DataFrame:
    line = pl.col("text")
    cells = (
        line.str.extract_all(r"\S+") if delimiter == SPACES else line.str.split(delimiter or _JOINT)
    )
    lines = pl.scan_lines(text.encode(), name="text").with_row_index("line")
    number = pl.col("line").cast(pl.Int64) + first_line
    return lines.select(number, cells=cells, fault=pl.lit(None, pl.String)).collect()


def _quoted_record(
    lines: list[str], start: int, delimiter: str, most_lines: int
) -> tuple[list[str], str | None, int]:
    """Read the record at `start` by CSV's rules. Return its cells, its fault and how many lines it took."""
    window = (lines[index] + "\n" for index in range(start, min(start + most_lines, len(lines))))
    reader = csv.reader(
        window, delimiter=delimiter, strict=True, skipinitialspace=f'{delimiter} "' in lines[start]
    )
    try:
        return next(reader), None, reader.line_num
    except csv.Error:
        # Quotes that are just text, as in `"Hola" dijo`. One bad line must not swallow the next ones.
        line = lines[start]
    if line.count('"') % 2:
        return line.split(delimiter), UNCLOSED if most_lines > 1 else None, 1
    cells = [""]
    for index, part in enumerate(line.split('"')):
        pieces = [f'"{part}"'] if index % 2 else part.split(delimiter)
        cells[-1] += pieces[0]
        cells += pieces[1:]
    return cells, None, 1


def grids(
    blocks: Iterable[tuple[int, str]], delimiter: str, multiline: bool = True
) -> Iterator[pl.DataFrame]:
    """Yield a grid frame for each block of text. Without `multiline`, no cell holds a line break."""
    most_lines = MOST_LINES_A_RECORD if multiline and delimiter != WHOLE_LINE else 1
    source = iter(blocks)
    block = next(source, None)
    while block is not None:
        (first_line, text), block = block, next(source, None)
        if '"' not in text or delimiter == SPACES:
            yield _split(first_line, text, delimiter)
            continue
        lines = text.removesuffix("\n").split("\n")
        end, index, records = len(lines), 0, []
        if block is not None:  # A record may run on into the next block.
            lines += islice(block[1].split("\n", most_lines), most_lines)
        while index < end:
            if '"' in lines[index]:
                cells, fault, taken = _quoted_record(lines, index, delimiter or _JOINT, most_lines)
            else:
                cells, fault, taken = lines[index].split(delimiter or _JOINT), None, 1
            records.append((first_line + index, cells, fault))
            index += taken
        if block is not None and index > end:
            block = first_line + index, "".join(block[1].split("\n", index - end)[index - end :])
        yield grid_of(records)
