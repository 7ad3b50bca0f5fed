"""Tell what kind of source a file is, and which of its columns is which, from its first rows."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

from anagramadas.tables.delimited import SPACES, WHOLE_LINE
from anagramadas.tables.documents import Document
from anagramadas.tables.reader import (
    WORD_HEADINGS,
    find_header,
    left_margin,
    match_headings,
    usual_width,
)

GROUP_MARK = "[,.' \xa0\u202f’]"
GROUPED = rf"^[1-9]\d{{0,2}}({GROUP_MARK}\d{{3}})+$"
EXPONENT = r"^\d+([.,]\d+)?[eE]\+?\d\d?$"
COUNT = rf"{GROUPED}|{EXPONENT}|^\d+([.,]0{{1,2}})?$"
NUMBER = rf"^\d+({GROUP_MARK}\d+)*\.?([eE][+-]?\d+)?$"
FRACTION = r"^0[.,]\d*[1-9]|[.,]([1-9]|\d[1-9]|[1-9]0|\d{4,})$"
NOT_FREQUENCIES = ("length", "points")
HEADINGS = {
    "form": (
        *WORD_HEADINGS,
        "formaortografica",
        "token",
        "term",
        "termino",
        "text",
        "texto",
        "elemento",
    ),
    "rank": ("rank", "orden", "rango", "posicion", "id", "index", "no", "number"),
    "per_million": (
        "permillion",
        "pormillon",
        "frecnormalizada",
        "frecuencianormalizada",
        "frecnorm",
        "fpm",
    ),
    "count": tuple(
        "count frecabsoluta frecuenciaabsoluta frecuencia frequency freq frec apariciones ocurrencias occurrences "
        "veces total n".split()
    ),
    "length": ("length", "longitud", "letters", "letras"),
    "points": ("points", "puntos", "syllables", "silabas"),
}
Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Layout:
    """`places` holds the cell of `form`, and of `rank`, `count`, `per_million` or `share` where there is one."""

    view: str
    first_line: int
    places: dict[str, int]
    width: int = 0

    def __str__(self) -> str:
        roles = ", ".join(f"{role} in column {place + 1}" for role, place in self.places.items())
        return f"a {self.kind}, from line {max(self.first_line, 1)}" + (
            f", with {roles}" if self.width > 1 else ""
        )

    @property
    def kind(self) -> str:
        if len(self.places) == 1:
            return "word list"
        return (
            "CREA list"
            if len(self.places) == 4 and self.places.get("rank") == 0
            else "frequency table"
        )


def _shape(cells: list[str]) -> str:
    """Describe a row as n for a number, t for text and a dot for an empty cell."""
    return "".join(
        "n" if re.match(NUMBER, cell[:40]) else "t" if cell else "." for cell in cells[:50]
    ).rstrip(".")


def _numeric_places(
    columns: dict[int, list[str]], named: dict[str, int], form: int
) -> dict[str, int]:
    """Give roles to the columns of numbers: by heading where there is one, and else by their values."""
    places = {role: place for role, place in named.items() if place in columns and role != "form"}
    for place, values in columns.items():
        # 5.712 is thousands, unless a 4.95 elsewhere in the column shows the mark to be a decimal one.
        whole = not any(
            re.search(FRACTION, value) and not re.match(EXPONENT, value) for value in values
        )
        if places.get("count") == place and not whole:
            places["share"] = places.pop("count")
        if place in places.values():
            continue
        digits = [int(re.sub(r"\D", "", value)[:18]) for value in values]
        if len(columns) > 1:
            numbers_rows = all(0 < b - a < 10 for a, b in pairwise(digits))
        else:  # A lone column that rises may be the counts of `uniq -c | sort -n`.
            numbers_rows = len(digits) > 3 and digits == list(range(1, len(digits) + 1))
        if all(value.endswith(".") for value in values) or (
            whole and numbers_rows and place < form
        ):
            places.setdefault("rank", place)
        elif "count" not in places and "share" not in places:
            places["count" if whole else "share"] = place
        elif not whole:
            places.setdefault("per_million", place)
    figures = {role: place for role, place in places.items() if role not in NOT_FREQUENCIES}
    return (
        figures if figures.keys() - {"rank"} else {}
    )  # Numbering its rows doesn't make a list a frequency table.


def _is_data(cells: list[str], shape: str) -> bool:
    """Tell a junk or incomplete row of a table of this shape from a title or a header."""
    own, last = _shape(cells), shape.rindex("n")
    lacks_figures = (
        len(cells) > last and own.count("t") == 1 and " " not in "".join(cells) and "n" not in own
    )
    return own[last : last + 1] == "n" or (lacks_figures and not match_headings(cells, HEADINGS))


def _frequency_layout(view: str, rows: Rows) -> tuple[int, Layout] | None:
    """Read the rows as a table of a form and numbers. Return how many fit, and the layout."""
    shapes = [_shape(cells) for _, cells in rows]
    fitting = [shape for shape in shapes if "n" in shape and "t" in shape]
    if not fitting or len(fitting) < (len(rows) - 4) / 2:
        return None
    shape = mode(reversed(fitting))
    start = shapes.index(shape)
    while (
        start
        and _is_data(rows[start - 1][1], shape)
        and (view != SPACES or len(shapes[start - 1]) == len(shape))
    ):
        start -= 1
    above = [cells for _, cells in rows[:start]]
    named = (
        match_headings(above[-1], HEADINGS)
        if above and len(_shape(above[-1])) == len(shape)
        else {}
    )
    if shapes.count(shape) * 2 < len(rows) - start or (
        start > 2 * shapes.count(shape) + 1 and not named
    ):
        return None
    if view == SPACES and shape.count("t") > 1:
        return None
    if (
        not named
        and start
        and all(re.fullmatch(r"\S+", " ".join(cells).strip()) for cells in above)
        and view == SPACES
    ):
        return None
    form = (
        named["form"] if "form" in named and shape[named["form"] :][:1] == "t" else shape.index("t")
    )
    clean = [cells for (_, cells), other in zip(rows, shapes, strict=True) if other == shape]
    columns = {
        place: [cells[place] for cells in clean] for place, kind in enumerate(shape) if kind == "n"
    }
    places = _numeric_places(columns, named, form)
    # Under a header, every row is data, whatever it looks like.
    headers = [
        index for index, cells in enumerate(above) if len(match_headings(cells, HEADINGS)) > 1
    ]
    first_line = rows[headers[-1]][0] + 1 if headers else rows[start][0]
    width = max(len(_shape(cells)) for cells in [*clean, *(above[index] for index in headers)])
    return len(clean), Layout(view, first_line, {"form": form, **places}, width)


def detect(document: Document) -> Layout:
    """Take a file as a frequency table if most of its first rows are one, and else as a word list."""
    found = [
        layout
        for view in document.heads
        if (layout := _frequency_layout(view, document.rows(view)))
    ]
    if found:
        return max(found, key=lambda pair: pair[0] * (0.5 if pair[1].view == SPACES else 1))[1]
    header = find_header(document, {"form": HEADINGS["form"]})
    if header and (document.kind != "list" or header.view != WHOLE_LINE):
        return Layout(header.view, header.line + 1, header.places)
    view = next(
        (view for view in document.heads if document.rows(view)), next(iter(document.heads))
    )
    if document.is_text:
        view = next((view for view in "\t;," if usual_width(document, view) > 1), WHOLE_LINE)
    return Layout(view, 1, {"form": left_margin(document, view)}, usual_width(document, view))
