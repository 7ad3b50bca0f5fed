"""Tell what kind of source a file is, and which of its columns is which, from its first rows.

A row's *shape* has a character for each cell: n for a number, t for text and a dot if it is empty.
CREA's rows have the shape `ntnn`.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from anagramadas.tables.delimited import SPACES, WHOLE_LINE
from anagramadas.tables.documents import Document, Row
from anagramadas.tables.headers import WORD_HEADINGS, find_header, match_headings

WORD_LIST = "word list"
CREA_LIST = "CREA list"
FREQUENCY_TABLE = "frequency table"

GROUP_MARK = "[,.' \xa0\u202f’]"
GROUPED = rf"^[1-9]\d{{0,2}}({GROUP_MARK}\d{{3}})+$"
EXPONENT = r"^\d+([.,]\d+)?[eE]\+?\d\d?$"
COUNT = rf"{GROUPED}|{EXPONENT}|^\d+([.,]0{{1,2}})?$"
NUMBER = rf"^\d+({GROUP_MARK}\d+)*\.?([eE][+-]?\d+)?$"
# A number whose last mark can't be one between thousands: 0,5 or 4.95, but not 5.712.
FRACTION = r"^0[.,]\d*[1-9]|[.,]([1-9]|\d[1-9]|[1-9]0|\d{4,})$"

HEADINGS = {
    "form": (*WORD_HEADINGS, *"formaortografica token term termino text texto elemento".split()),
    "rank": "rank orden rango posicion id index no number".split(),
    "per_million": (
        *("permillion", "pormillon", "frecnormalizada", "frecuencianormalizada"),
        *("frecnorm", "fpm"),
    ),
    "count": (
        *"count frecabsoluta frecuenciaabsoluta frecuencia frequency freq frec".split(),
        *"apariciones ocurrencias occurrences veces total n".split(),
    ),
    "length": ("length", "longitud", "letters", "letras"),
    "points": ("points", "puntos", "syllables", "silabas"),
}
NOT_FREQUENCIES = ("length", "points")
MOST_ROWS_ABOVE_DATA = 4


@dataclass(frozen=True)
class Layout:
    """`places` holds the cell of `form`, and of any `rank`, `count`, `per_million` or `share`."""

    view: str
    first_line: int
    places: dict[str, int]
    width: int = 0

    def __str__(self) -> str:
        text = f"a {self.kind}, from line {max(self.first_line, 1)}"
        if self.width <= 1:
            return text
        roles = [f"{role} in column {place + 1}" for role, place in self.places.items()]
        return f"{text}, with {', '.join(roles)}"

    @property
    def figures(self) -> list[str]:
        """Return the roles of the columns of numbers."""
        return [role for role in self.places if role != "form"]

    @property
    def kind(self) -> str:
        if not self.figures:
            return WORD_LIST
        if len(self.figures) == 3 and self.places.get("rank") == 0:
            return CREA_LIST
        return FREQUENCY_TABLE


class _Reading(NamedTuple):
    layout: Layout
    fitting_rows: int

    @property
    def merit(self) -> float:
        # Almost any line splits on spaces, so that counts for less.
        return self.fitting_rows / 2 if self.layout.view == SPACES else self.fitting_rows


def _cell_shape(cell: str) -> str:
    if not cell:
        return "."
    return "n" if re.match(NUMBER, cell[:40]) else "t"


def _shape(cells: list[str]) -> str:
    return "".join(map(_cell_shape, cells[:50])).rstrip(".")


def _are_whole(values: list[str]) -> bool:
    """Take 5.712 for thousands, unless a 4.95 in the column shows the mark to be a decimal one."""
    return not any(re.search(FRACTION, value) and not re.match(EXPONENT, value) for value in values)


def _number_the_rows(values: list[str], is_only_column: bool) -> bool:
    numbers = [int(re.sub(r"\D", "", value)[:18]) for value in values]
    if is_only_column:  # A lone column that rises may be the counts of `uniq -c | sort -n`.
        return len(numbers) > 3 and numbers == list(range(1, len(numbers) + 1))
    return all(0 < after - before < 10 for before, after in pairwise(numbers))


def _figure_places(
    columns: dict[int, list[str]], headed: dict[str, int], form_place: int
) -> dict[str, int]:
    """Give roles to the columns of numbers: by heading where there is one, and else by values."""
    places = {role: place for role, place in headed.items() if place in columns and role != "form"}
    for place, values in columns.items():
        are_whole = _are_whole(values)
        if places.get("count") == place and not are_whole:
            places["share"] = places.pop("count")
        if place in places.values():
            continue
        are_ordinals = all(value.endswith(".") for value in values)
        could_be_rank = are_whole and place < form_place
        if are_ordinals or (could_be_rank and _number_the_rows(values, len(columns) == 1)):
            places.setdefault("rank", place)
        elif "count" not in places and "share" not in places:
            places["count" if are_whole else "share"] = place
        elif not are_whole:
            places.setdefault("per_million", place)
    figures = {role: place for role, place in places.items() if role not in NOT_FREQUENCIES}
    # Numbering its rows doesn't make a list a frequency table.
    return figures if figures.keys() - {"rank"} else {}


def _is_data(cells: list[str], shape: str, view: str) -> bool:
    """Tell a junk or incomplete row of a table of this shape from a title or a header."""
    own_shape = _shape(cells)
    if view == SPACES and len(own_shape) != len(shape):
        return False
    last_figure = shape.rindex("n")
    if own_shape[last_figure : last_figure + 1] == "n":
        return True
    is_one_word = own_shape.replace(".", "") == "t" and " " not in "".join(cells)
    return is_one_word and len(cells) > last_figure and not match_headings(cells, HEADINGS)


def _usual_shape(shapes: list[str]) -> str | None:
    """Return the commonest shape with text and a number, if about half the rows have both."""
    fitting = [shape for shape in shapes if "n" in shape and "t" in shape]
    if not fitting or len(fitting) < (len(shapes) - MOST_ROWS_ABOVE_DATA) / 2:
        return None
    return mode(reversed(fitting))  # In a tie the later wins, as titles come first.


def _is_implausible(view: str, fitting: int, rows: list[Row], start: int) -> bool:
    """Tell rows with no header that only happen to have some numbers, such as `perro 2`."""
    if start > 2 * fitting + 1:
        return True
    are_words_above = all(len(cells) == 1 for _, cells in rows[:start])
    return view == SPACES and start > 0 and are_words_above


def _as_frequency_table(view: str, rows: list[Row]) -> _Reading | None:
    """Read the rows as a table of a form and numbers, if they are one."""
    shapes = [_shape(cells) for _, cells in rows]
    shape = _usual_shape(shapes)
    if shape is None or (view == SPACES and shape.count("t") > 1):
        return None
    fitting = [cells for (_, cells), own in zip(rows, shapes, strict=True) if own == shape]
    start = shapes.index(shape)
    while start and _is_data(rows[start - 1][1], shape, view):
        start -= 1
    if 2 * len(fitting) < len(rows) - start:
        return None
    has_header = start > 0 and len(shapes[start - 1]) == len(shape)
    headed = match_headings(rows[start - 1][1], HEADINGS) if has_header else {}
    if not headed and _is_implausible(view, len(fitting), rows, start):
        return None

    text_places = [place for place, kind in enumerate(shape) if kind == "t"]
    number_places = [place for place, kind in enumerate(shape) if kind == "n"]
    form_place = headed["form"] if headed.get("form") in text_places else text_places[0]
    columns = {place: [cells[place] for cells in fitting] for place in number_places}
    places = {"form": form_place, **_figure_places(columns, headed, form_place)}

    # Under a header, every row is data, whatever it looks like.
    headers = [row for row in rows[:start] if len(match_headings(row[1], HEADINGS)) > 1]
    first_line = headers[-1][0] + 1 if headers else rows[start][0]
    width = max([len(shape), *(len(_shape(cells)) for _, cells in headers)])
    return _Reading(Layout(view, first_line, places, width), len(fitting))


def _as_word_list(document: Document) -> Layout:
    header = find_header(document, {"form": HEADINGS["form"]})
    # In a plain list, a first line that says `word` is a word.
    if header and (document.kind != "list" or header.view != WHOLE_LINE):
        return Layout(header.view, header.line + 1, header.places)
    if document.is_text:
        view = next((view for view in "\t;," if document.usual_width(view) > 1), WHOLE_LINE)
    else:
        view = document.first_filled_view()
    return Layout(view, 1, {"form": document.left_margin(view)}, document.usual_width(view))


def detect(document: Document) -> Layout:
    """Take a file as a frequency table if most of its first rows are one, and else as a list."""
    tried = [_as_frequency_table(view, document.rows(view)) for view in document.heads]
    readings = [reading for reading in tried if reading is not None]
    if not readings:
        return _as_word_list(document)
    return max(readings, key=lambda reading: reading.merit).layout
