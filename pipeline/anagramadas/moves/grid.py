"""Read a board or a layout as people save it: a grid of text, or a cell for each square.

Frames, notes and the labels of rows and columns are taken off, which leaves rows of squares.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from string import ascii_uppercase

from anagramadas.base.errors import input_error
from anagramadas.base.notices import warn
from anagramadas.racks.parse import BRACKETED
from anagramadas.tables.formulas import FORMULA_ERROR
from anagramadas.tables.read.delimited import WHOLE_LINE
from anagramadas.tables.read.documents import HEAD_ROWS, Document, Row
from anagramadas.tables.read.headers import warn_of_other_sheets

DOT = "."
DOTS = str.maketrans({"·": DOT, "•": DOT, "_": DOT, "…": 3 * DOT})
EMPTY_MARKS = (DOT, "0", "#", "*", "-")
"""What may stand for an empty square. The hyphen is last, since it also draws frames."""
# Labels and notes have such marks too, but not several on each of many lines.
MIN_MARKS_IN_A_ROW = 3
MIN_MARKED_ROWS = 8
ROW_NUMBER = r"\b0?[1-9][0-9]?\b"


LETTERS = [*ascii_uppercase]
NUMBERS = [str(number) for number in range(1, HEAD_ROWS + 1)]
RUNS = (
    LETTERS,
    [*ascii_uppercase.replace("N", "NÑ")],
    NUMBERS,
    ["0", *NUMBERS],
    [number[-1] for number in NUMBERS],
)
MIN_LABELS = 3  # Fewer could be a word.


BAR = re.compile("[|│┃║]")
RULE = re.compile(r"[\s|:+=\-\u2500-\u257f]+")
BLANK_CELL = re.compile(rf"(?<={BAR.pattern})\s*(?={BAR.pattern})")
TWO_WORDS = re.compile(r"[^\W\d]{3},? [^\W\d]|[^\W\d] [^\W\d]{3}")
CELL = re.compile(rf"{BRACKETED}|\d+|\S")
LABEL_MARK = re.compile(r"^(\d+)([:)]|\.\s)")  # As in "8:", "8)" or "8. "
LONGEST_CELL = len("[CH]")


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _view(document: Document) -> str:
    """Choose the first sheet that holds anything, or the delimiter that makes the most cells."""
    if not document.is_text:
        view = document.first_filled_view()
        filled_views = [each for each in document.heads if document.rows(each)]
        warn_of_other_sheets(document, view, filled_views)
        return view
    cell_counts = {
        view: document.heads[view]["cells"].list.len().sum() for view in (WHOLE_LINE, *"\t;,")
    }
    return max(cell_counts, key=lambda view: cell_counts[view])


def _cells(document: Document) -> list[Row]:
    return document.heads[_view(document)].select("line", "cells").rows()


def _marks_empty_squares(mark: str, rows: list[Row]) -> bool:
    """Tell whether the regex `mark` matches several times on many lines, as empty squares do."""
    counts = [len(re.findall(mark, " ".join(cells))) for _, cells in rows]
    return sum(count >= MIN_MARKS_IN_A_ROW for count in counts) >= MIN_MARKED_ROWS


def _with_blank_cells_dotted(rows: list[Row], height: int) -> list[Row]:
    """Put a dot in each blank cell of a table that is drawn with bars, as Markdown's are."""
    dotted = []
    for line, cells in rows:
        text = " ".join(cells)
        has_labels = heads_columns(BAR.sub(" ", text).split())  # Their blank corner is no square.
        dotted.append((line, text if has_labels else BLANK_CELL.sub(DOT, text)))
    table = [(line, text) for line, text in dotted if BAR.search(text) and not RULE.fullmatch(text)]
    # Markdown needs a row of headings, which may be left blank.
    if len(table) > height and not re.search(r"\w", table[0][1]):
        dotted.remove(table[0])
    return [(line, [text]) for line, text in dotted]


def _empty_mark(rows: list[Row]) -> str:
    for mark in EMPTY_MARKS:
        if _marks_empty_squares(re.escape(mark), rows):
            return mark
    # Beside dots, hyphens draw a frame. With no dots, they are the empty squares.
    return DOT if any(DOT in cell for _, cells in rows for cell in cells) else "-"


def _is_note(cells: Sequence[str], hash_is_empty: bool) -> bool:
    first = next(iter(filled(cells)), "")
    has_empty_squares = hash_is_empty and "".join(cells).count("#") > len("##")
    return first.startswith("#") and not has_empty_squares and not re.match(FORMULA_ERROR, first)


def _tidy(rows: list[Row]) -> list[Row]:
    """Return every row but the notes, even the empty ones, with a dot for every empty mark."""
    rows = [
        (line, [unicodedata.normalize("NFC", cell).translate(DOTS).strip() for cell in cells])
        for line, cells in rows
    ]
    hash_is_empty = _empty_mark(rows) == "#"
    rows = [(line, cells) for line, cells in rows if not _is_note(cells, hash_is_empty)]
    # The 0 of row 10 is no empty square.
    marks = re.compile(f"({ROW_NUMBER})|{re.escape(_empty_mark(rows))}")
    return [
        (line, [marks.sub(lambda found: found[1] or DOT, cell) for cell in cells])
        for line, cells in rows
    ]


def are_labels(cells: Sequence[str]) -> bool:
    capitals = [cell.upper() for cell in cells]
    return len(cells) >= MIN_LABELS and any(capitals == run[: len(cells)] for run in RUNS)


def heads_columns(cells: Sequence[str]) -> bool:
    """Tell whether a line holds column labels, even if its numbers have run together."""
    text = "".join(cells).upper()
    return len(text) >= MIN_LABELS and any("".join(run).startswith(text) for run in RUNS)


def split_row_labels(rows: list[Row], name: str) -> tuple[list[str], list[Row]]:
    """Return the rows' labels, if they have any, and the rows without them."""
    labels = [cells[0] for _, cells in rows]
    if not any(label.isdecimal() for label in labels):
        if are_labels(labels):
            return labels, [(line, cells[1:]) for line, cells in rows]
        return [], rows
    bare = []
    first_number = 0 if labels[0] == "0" else 1
    for number, (line, (label, *cells)) in enumerate(rows, first_number):
        if not label or label.lstrip("0") != str(number).lstrip("0"):
            raise input_error(
                "{file}, line {line}: row {number} should start with its number. "
                "Number every row in order from the top, or none, and put # before a note.",
                file=name,
                line=line,
                number=number,
            )
        is_repeated = cells[-1:] == [label]
        bare.append((line, cells[:-1] if is_repeated else cells))
    return labels, bare


def warn_of_other_labels(across: Sequence[str], down: Sequence[str], name: str) -> None:
    """Point out labels by which a move's square would be looked for in the wrong place."""
    is_ours_across = ascii_uppercase.startswith("".join(across).upper())
    is_ours_down = not down or down[0].lstrip("0") == "1"
    if not (is_ours_across and is_ours_down):
        warn(
            "The moves don't use the labels in {file}. Their columns are A to Z from the left, "
            "with no Ñ, and their rows count from 1 at the top.",
            file=name,
        )


def _column(rows: list[Row], place: int) -> list[str]:
    return [cells[place] if place < len(cells) else "" for _, cells in rows]


def _from_column(rows: list[Row], start: int, stop: int | None = None) -> list[Row]:
    return [(line, cells[start:stop]) for line, cells in rows]


def _column_labels(rows: list[Row], width: int) -> tuple[int, int] | None:
    """Find the row and the column of the first column's label."""
    for top, (_, cells) in enumerate(rows):
        for left in range(len(cells) - width + 1):
            is_wider = are_labels(cells[left : left + width + 1]) and left + width < len(cells)
            if are_labels(cells[left : left + width]) and not is_wider:
                return top, left
    return None


def _row_labels(rows: list[Row]) -> tuple[int, int] | None:
    """Find the row and the column of the first row's label, which has nothing to its left."""
    for top, (_, cells) in enumerate(rows):
        if not filled(cells):
            continue
        left = cells.index(filled(cells)[0])
        is_leftmost = not any(filled(row[:left]) for _, row in rows[top:])
        if is_leftmost and are_labels(filled(_column(rows[top:], left))[:MIN_LABELS]):
            return top, left
    return None


def _labelled_rows(rows: list[Row], height: int, name: str) -> tuple[list[str], list[Row]]:
    """Split rows from their labels. Since those place them, empty rows and notes below can go."""
    rows = [(line, cells) for line, cells in rows if filled(cells)]
    extra = [(line, cells) for line, cells in rows[height:] if cells[0].isdecimal()]
    return split_row_labels(rows[:height] + extra, name)


def _board_cells(rows: list[Row], height: int, width: int, name: str) -> list[Row]:
    """Cut away the labels, and whatever they show to be outside the board."""
    across: list[str] = []
    down: list[str] = []
    if corner := _column_labels(rows, width):
        top, left = corner
        across = rows[top][1][left : left + width]
        rows = rows[top + 1 :]
        if left and filled(_column(rows[:height], left - 1)):
            down, rows = _labelled_rows(_from_column(rows, left - 1, left + width), height, name)
        else:
            rows = _from_column(rows, left, left + width)
    elif corner := _row_labels(rows):
        top, left = corner
        down, rows = _labelled_rows(_from_column(rows[top:], left), height, name)
    elif [len(cells) for _, cells in rows] != [width] * height:
        warn("{file} has no labels and no dots, so its cell A1 is taken as square A1.", file=name)
    warn_of_other_labels(across, down, name)
    return rows


def read_sheet(rows: list[Row], height: int, width: int, name: str) -> list[Row]:
    """Return the rows with a dot in each empty square, and with any that overflow the board."""
    last_line = rows[-1][0]
    below: list[Row] = [(last_line + number, []) for number in range(1, height + 1)]
    board = []
    for place, (line, cells) in enumerate([*_board_cells(rows, height, width, name), *below]):
        while cells and not cells[-1]:
            cells.pop()
        if cells or place < height:
            padding = [DOT] * (width - len(cells))
            board.append((line, [cell or DOT for cell in cells] + padding))
    return board


def _split(text: str, long_cells: Collection[str]) -> list[str]:
    """Cut a line into cells. If all its cells are spaced, one of `long_cells` needs no brackets."""
    words = BAR.sub(" ", LABEL_MARK.sub(r"\1 ", text)).split()
    if all(CELL.fullmatch(word) or word.lower() in long_cells for word in words):
        return words
    return CELL.findall(" ".join(words))


def _without_titles(rows: list[Row], texts: dict[int, str], height: int) -> list[Row]:
    """Cut away the text above and below a board. `texts` has each line as it was written."""
    lengths = [len(cells) for _, cells in rows]
    usual_length = max(lengths, key=lengths.count, default=0)
    has_extra_rows = len(rows) > height

    def is_title(line: int, cells: list[str]) -> bool:
        if DOT not in cells and TWO_WORDS.search(texts[line]):
            return True  # Even if it has as many letters as a row
        has_few_dots = cells.count(DOT) < len(cells) / 3
        return has_extra_rows and has_few_dots and len(cells) != usual_length

    places = [place for place, row in enumerate(rows) if not is_title(*row)]
    return rows[places[0] : places[-1] + 1] if places else []


def _dotted_rows(
    rows: list[Row], long_cells: Collection[str], name: str, height: int | None = None
) -> list[Row]:
    """Read a grid in which every square is written. If its height is known, it may have a title."""
    texts = [(line, " ".join(filled(cells))) for line, cells in rows]
    split = [(line, _split(text, long_cells)) for line, text in texts if not RULE.fullmatch(text)]
    split = [(line, cells) for line, cells in split if cells]
    # What is above the columns' labels is a title. They may come again under the last row.
    label_places = [place for place, (_, cells) in enumerate(split) if heads_columns(cells)]
    across = split[label_places[0]][1] if label_places else []
    if label_places and label_places[-1] == len(split) - 1:
        del split[label_places.pop()]
    top = label_places[0] + 1 if label_places else 0
    grid = _without_titles(split[top:], dict(texts), height) if height else split[top:]
    down, bare = split_row_labels(grid, name)
    warn_of_other_labels(across, down, name)
    return bare


def _has_a_cell_a_square(rows: list[Row], document: Document) -> bool:
    """Tell a table of squares from one that holds a whole row of the board in each cell."""
    has_columns = any(len(cells) > 1 for _, cells in rows) or not document.is_text
    cells = filled([cell for _, row in rows for cell in row])
    long_cells = [cell for cell in cells if len(cell) > LONGEST_CELL]  # Some may be a title.
    return bool(rows) and has_columns and 2 * len(long_cells) <= len(cells)


def _has_dots(rows: list[Row]) -> bool:
    return any(set(cell) - {" "} == {DOT} for _, cells in rows for cell in cells)


def read_board(
    document: Document, long_cells: Collection[str], height: int, width: int
) -> list[Row]:
    """Return a board's rows without their labels, with a dot for each empty square.

    `long_cells` are the cells of several characters, in lower case.
    """
    rows = _cells(document)
    if _marks_empty_squares(BLANK_CELL.pattern, rows):
        rows = _with_blank_cells_dotted(rows, height)
    rows = _tidy(rows)
    if _has_a_cell_a_square(rows, document) and not _has_dots(rows):
        return read_sheet(rows, height, width, document.name)
    return _dotted_rows(rows, long_cells, document.name, height)


def read_grid(document: Document, long_cells: Collection[str]) -> list[Row]:
    """Read a grid of unknown size, in which an empty cell may or may not be a square."""
    rows = _tidy(_cells(document))
    for line, cells in rows:
        between_filled = "".join("x" if cell else " " for cell in cells).strip()
        if " " in between_filled:
            raise input_error(
                "{file}, line {line}: some cells are empty. Write a dot in each.",
                file=document.name,
                line=line,
            )
    return _dotted_rows(rows, long_cells, document.name)
