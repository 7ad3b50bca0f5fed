"""Boggle for a person at a terminal: a board that is typed in, and results with a drawing."""

import sys

import polars as pl

from anagramadas.boggle.drawing import draw_written
from anagramadas.errors import InputError
from anagramadas.tables.batch import Batch, Table
from anagramadas.tables.problems import fatal
from anagramadas.tables.terminal import show
from anagramadas.tables.text import Decoding, require_encoding, text_blocks

TYPED_SIDE = 5


def _prompted_lines() -> list[str]:
    """Read until Ctrl-D, or until there are five rows of five and a word."""
    prompt = "Type five rows and a word, one a line. For another size, end with Ctrl-D."
    print(prompt, file=sys.stderr)
    lines = []
    for line in sys.stdin:
        if line.strip():
            lines.append(line)
        if len(lines) > TYPED_SIDE and len("".join(lines[0].split())) == TYPED_SIDE:
            break
    return lines


def _piped_lines(encoding: str | None) -> list[str]:
    name = "standard input"
    _, text = next(text_blocks(Decoding(name, encoding).text(sys.stdin.buffer), name), (1, ""))
    return [line for line in text.split("\n") if line.strip()]


def _read_pair(encoding: str | None) -> Batch:
    """Read a board's rows and then a word from standard input, a line each or all on one."""
    require_encoding(encoding)
    lines = _prompted_lines() if sys.stdin.isatty() else _piped_lines(encoding)
    if len(lines) == 1:
        lines = lines[0].split()
    if len(lines) < 2:
        raise InputError(
            "standard input needs the board's rows, one a line, and then the word. See --help."
        )
    *rows, word = (line.strip() for line in lines)
    pair = pl.DataFrame({"board": "/".join(rows), "word": word})
    return Batch.of(pair, fatal("standard input, board from line"))


def one_pair(board: str | None, word: str | None, encoding: str | None) -> Batch:
    """Return a board and a word as a batch. With no board, both come from standard input."""
    if board is None:
        return _read_pair(encoding)
    if word is None:
        raise InputError("Give the word after the board, or both on standard input. See --help.")
    return Batch.of(pl.DataFrame({"board": board, "word": word}))


def show_check(checked: Table) -> None:
    """Print one check as 1 or 0, and draw its path if it has one."""
    row = checked.collect().row(0, named=True)
    print(row["found"])
    if path := row.get("path"):
        print(f"{path}\n\n{draw_written(row['board'], path)}")


def show_words(solved: Table) -> None:
    """Print each board's words, and draw the path of its best one."""
    every = solved.collect().unique(maintain_order=True)
    if every.is_empty():
        show([every.drop("board")])
    for words in every.partition_by("board"):
        show([words.drop("board")])
        board, best_word, _, path = words.row(0)
        totals = f"{words.height:,} words, {words['points'].sum():,} points"
        print(f"\n{draw_written(board, path)}\n")
        print(f"{board}: {totals}. The path shown is {best_word}.\n")
