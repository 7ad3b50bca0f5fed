"""Tell from a file's first rows whether it is a list or a table, and where its data lies.

A row's *shape* has a character for each cell: n for a number, t for text and a dot if it is empty.
CREA's rows have the shape `ntnn`.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode

from anagramadas.corpus.sources.columns import (
    Choice,
    Column,
    column_named,
    figure_columns,
    form_column,
)
from anagramadas.corpus.sources.headings import FORM_HEADINGS, is_form_heading, known_headings
from anagramadas.corpus.sources.numbers import NUMBER
from anagramadas.corpus.sources.word_lists import is_glossary
from anagramadas.tables.headings import heading_key
from anagramadas.tables.read.delimited import SPACES, WHOLE_LINE
from anagramadas.tables.read.documents import Document, Row
from anagramadas.tables.read.headers import find_header, warn_of_other_sheets

WORD_LIST = "word list"
CREA_LIST = "CREA list"
FREQUENCY_TABLE = "frequency table"
MAX_ROWS_ABOVE_DATA = 4


@dataclass(frozen=True, kw_only=True)
class Layout:
    view: str
    first_line: int
    columns: dict[str, Column]
    """The `form`, and any `rank`, `count`, `per_million` or `share`"""
    width: int = 0
    blocks: int = 1
    """How many tables of this width stand side by side"""

    def __str__(self) -> str:
        text = f"a {self.kind}, from line {max(self.first_line, 1)}"
        if self.width <= 1:
            return text
        roles = [f"{role} in {column}" for role, column in self.columns.items()]
        if not self.figures and not self.columns["form"].heading:
            return f"{text}, with only {self.columns['form']} of {self.width}"
        repeats = f", in each of {self.blocks} blocks" if self.blocks > 1 else ""
        return f"{text}, with {', '.join(roles)}{repeats}"

    @property
    def figures(self) -> list[str]:
        """Return the roles of the columns of numbers."""
        return [role for role in self.columns if role != "form"]

    @property
    def kind(self) -> str:
        if not self.figures:
            return WORD_LIST
        is_ranked_first = "rank" in self.columns and self.columns["rank"].place == 0
        is_like_crea = len(self.figures) == 3 and self.width == 4 and is_ranked_first
        return CREA_LIST if is_like_crea else FREQUENCY_TABLE

    def follows(self, role: str, wanted: str | None) -> bool:
        """Tell whether the column of this role is the one that the user named."""
        taken = self.columns.get(role)
        return taken is not None and column_named(wanted, [taken]) is not None


def _cell_shape(cell: str) -> str:
    if not cell:
        return "."
    return "n" if re.match(NUMBER, cell[:40]) else "t"


def _shape(cells: list[str]) -> str:
    return "".join(map(_cell_shape, cells[:50])).rstrip(".")


def _is_one_word(cells: list[str]) -> bool:
    return _shape(cells).replace(".", "") == "t" and " " not in "".join(cells)


def _is_data(cells: list[str], shape: str, view: str) -> bool:
    """Tell a junk or incomplete row of a table of this shape from a title or a header."""
    own_shape = _shape(cells)
    if _is_one_word(cells):
        return not known_headings(cells) and not "".join(cells).startswith(("#", "sep="))
    if view == SPACES and len(own_shape) != len(shape):
        return False
    last_figure = shape.rindex("n")
    return own_shape[last_figure : last_figure + 1] == "n"


def _usual_shape(shapes: list[str]) -> str | None:
    """Return the commonest shape with text and a number, if about half the rows have both."""
    fitting = [shape for shape in shapes if "n" in shape and "t" in shape]
    if not fitting or len(fitting) < (len(shapes) - MAX_ROWS_ABOVE_DATA) / 2:
        return None
    return mode(reversed(fitting))  # In a tie the later wins, as titles come first.


def _blocks(rows: list[Row]) -> tuple[int, int] | None:
    """Return the width and number of tables that stand side by side under the same headings."""
    for _, cells in rows[: MAX_ROWS_ABOVE_DATA + 1]:
        # pandas numbers a repeated heading: Word.1
        keys = [heading_key(re.sub(r"\.\d+$", "", cell)) for cell in cells[:200]]
        forms = [key for key in keys if key in FORM_HEADINGS]
        places = [place for place, key in enumerate(keys) if key in forms[:1]]
        if len(places) < 2:
            continue
        width = places[1] - places[0]
        known = [key for key in keys[:width] if known_headings([key])]
        if len(known) > 1 and all(keys.count(key) == len(places) for key in known):
            return width, len(places)
    return None


@dataclass(frozen=True, kw_only=True)
class _Table:
    """Rows of which most have one shape, with text and a number. The data is from `start` on."""

    view: str
    rows: list[Row]
    shape: str
    start: int

    @cached_property
    def fitting(self) -> list[list[str]]:
        return [cells for _, cells in self.rows if _shape(cells) == self.shape]

    @property
    def merit(self) -> float:
        # Almost any line splits on spaces, so that counts for less.
        return len(self.fitting) / 2 if self.view == SPACES else len(self.fitting)

    @cached_property
    def header(self) -> Row | None:
        """Return the row above the data, if it is as wide, or nearly and has known headings."""
        if self.start == 0:
            return None
        line, cells = self.rows[self.start - 1]
        missing = len(self.shape) - len(_shape(cells))
        return (
            (line, cells) if missing == 0 or (missing < 2 and known_headings(cells) > 1) else None
        )

    @property
    def headings(self) -> list[str]:
        if self.header is None:
            return [""] * len(self.shape)
        cells = self.header[1][: len(_shape(self.header[1]))]
        # R leaves out the first heading, and CREA the form's.
        if len(cells) < len(self.shape):
            cells.insert(0 if any(map(is_form_heading, cells)) else self.shape.index("t"), "")
        return cells

    def columns(self, kind: str) -> list[Column]:
        headings = self.headings
        fitting = self.fitting
        places = [place for place, own_kind in enumerate(self.shape) if own_kind == kind]
        return [Column(place, headings[place], [row[place] for row in fitting]) for place in places]

    def is_plausible(self) -> bool:
        """Tell a table from a list in which some words happen to have a number: `perro 2`."""
        data = self.rows[self.start :]
        if 2 * len(self.fitting) < len(data):
            return False
        if known_headings(self.headings):
            return True
        if self.start > 2 * len(self.fitting) + 1:
            return False
        are_small = all(len(value) == 1 for each in self.columns("n") for value in each.values)
        has_bare_words = any(_is_one_word(cells) for _, cells in self.rows)
        is_word_first = self.shape.startswith("t")
        return not (self.view == SPACES and is_word_first and are_small and has_bare_words)

    def layout(self, choice: Choice, name: str) -> Layout:
        form = form_column(self.columns("t"), choice)
        is_numbered = self.start == 1 and _shape(self.rows[0][1]) == "n"
        figures = figure_columns(self.columns("n"), form, choice, name, is_numbered)
        return Layout(
            view=self.view,
            first_line=self.rows[self.start][0],
            columns={"form": form, **figures},
            width=len(self.headings),
        )


def _start(rows: list[Row], shapes: list[str], shape: str, view: str) -> int:
    """Return the first row of data. Only titles and headings lie above, so no word vanishes."""
    for index in reversed(range(shapes.index(shape))):
        if "n" not in shapes[index] and known_headings(rows[index][1]) > 1:
            return index + 1  # Under a header, every row is data, whatever it looks like.
    return next(index for index, (_, cells) in enumerate(rows) if _is_data(cells, shape, view))


def _as_table(view: str, rows: list[Row]) -> _Table | None:
    if blocks := _blocks(rows):
        rows = [(line, cells[: blocks[0]]) for line, cells in rows]
    shapes = [_shape(cells) for _, cells in rows]
    shape = _usual_shape(shapes)
    if shape is None or (view == SPACES and shape.count("t") > 1):
        return None
    table = _Table(view=view, rows=rows, shape=shape, start=_start(rows, shapes, shape, view))
    return table if table.is_plausible() else None


def _as_word_list(document: Document, choice: Choice) -> Layout:
    header = None
    # The user has said that there is a header, so even a list may have it.
    if choice.form_column and not choice.form_column.isdecimal():
        as_table = replace(document, kind="delimited") if document.is_text else document
        header = find_header(as_table, {"form": [heading_key(choice.form_column)]})
    header = header or find_header(document, {"form": FORM_HEADINGS})
    # In a plain list, a first line that says `word` is a word.
    if header and (document.kind != "list" or header.view != WHOLE_LINE or choice.form_column):
        columns = [Column(place, name, []) for place, name in enumerate(header.names)]
        form = choice.among(choice.form_column, columns) or columns[header.places["form"]]
        width = len(header.names)
        return Layout(
            view=header.view, first_line=header.line + 1, columns={"form": form}, width=width
        )
    if not document.is_text:
        view = document.first_filled_view()
    elif document.usual_width("\t") <= 1 and is_glossary(document.first_lines()):
        view = SPACES
    else:
        view = next((view for view in "\t;," if document.usual_width(view) > 1), WHOLE_LINE)
    width = document.usual_width(view)
    margin = document.left_margin(view)
    columns = [Column(place, "", []) for place in range(margin, margin + max(1, width))]
    return Layout(
        view=view, first_line=1, columns={"form": form_column(columns, choice)}, width=width
    )


def detect(document: Document, choice: Choice) -> Layout:
    """Take a file as a table if most of its first rows are one, and else as a list."""
    tried = [_as_table(view, document.rows(view)) for view in document.heads]
    tables = [table for table in tried if table is not None]
    if not tables:
        return _as_word_list(document, choice)
    best = max(tables, key=lambda table: table.merit)
    if not document.is_text:
        warn_of_other_sheets(document, best.view, [table.view for table in tables])
    layout = best.layout(choice, document.name)
    if blocks := _blocks(document.rows(best.view)):
        return replace(layout, width=blocks[0], blocks=blocks[1])
    return layout
