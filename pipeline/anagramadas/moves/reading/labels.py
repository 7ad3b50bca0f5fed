"""The labels that people put on a grid's rows and columns."""

import logging
from collections.abc import Sequence
from string import ascii_uppercase

from anagramadas.errors import InputError
from anagramadas.tables.documents import HEAD_ROWS, Row

log = logging.getLogger(__name__)

LETTERS = [*ascii_uppercase]
NUMBERS = [str(number) for number in range(1, HEAD_ROWS + 1)]
RUNS = (
    LETTERS,
    [*ascii_uppercase.replace("N", "NÑ")],
    NUMBERS,
    ["0", *NUMBERS],
    [number[-1] for number in NUMBERS],
)
FEWEST_LABELS = 3  # Fewer could be a word.


def are_labels(cells: Sequence[str]) -> bool:
    capitals = [cell.upper() for cell in cells]
    return len(cells) >= FEWEST_LABELS and any(capitals == run[: len(cells)] for run in RUNS)


def heads_columns(cells: Sequence[str]) -> bool:
    """Tell a line of labels, even one whose numbers have run together."""
    text = "".join(cells).upper()
    return len(text) >= FEWEST_LABELS and any("".join(run).startswith(text) for run in RUNS)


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
            raise InputError(
                f"{name}, line {line}: row {number} should start with its number. "
                "Number every row in order from the top, or none, and put # before a note."
            )
        is_repeated = cells[-1:] == [label]
        bare.append((line, cells[:-1] if is_repeated else cells))
    return labels, bare


def tell_of_other_labels(across: Sequence[str], down: Sequence[str], name: str) -> None:
    """Point out labels by which a move's square would be looked for in the wrong place."""
    is_ours_across = ascii_uppercase.startswith("".join(across).upper())
    is_ours_down = not down or down[0].lstrip("0") == "1"
    if not (is_ours_across and is_ours_down):
        log.warning(
            "The moves don't go by the labels of %s. Their columns are A to Z from the left, "
            "with no Ñ, and their rows count from 1 at the top.",
            name,
        )
