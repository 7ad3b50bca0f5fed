"""Which column of a table is the form, and which are its count, rate and rank."""

import re
from dataclasses import dataclass
from itertools import pairwise

from anagramadas.base.errors import InputError, quoted
from anagramadas.base.validation import named
from anagramadas.corpus.sources.headings import (
    FORM_HEADINGS,
    Role,
    heading_words,
    role_of,
)
from anagramadas.corpus.sources.numbers import are_whole
from anagramadas.tables.headings import heading_key

MIN_RANKS_AFTER_THE_FORM = 10
# The columns that may weigh a form, surest first: a role, and whether its numbers are whole.
WEIGHTS = [
    ({Role.COUNT}, True),
    ({Role.SOME_COUNT}, True),
    ({Role.COUNT, Role.SOME_COUNT, Role.SHARE}, False),
    ({Role.UNKNOWN}, True),
    ({Role.UNKNOWN}, False),
]


@dataclass(frozen=True, kw_only=True)
class Choice:
    """The columns that the user named, by heading or by number."""

    form_column: str | None = None
    count_column: str | None = None
    needs_count: bool = True
    """False for a list of which only the words are wanted"""
    is_one_of_several: bool = False

    def among(self, wanted: str | None, columns: list["Column"]) -> "Column | None":
        """Find a named column. Among several sources, a number is for those with no headings."""
        column = column_named(wanted, columns)
        if column and column.heading and self.is_one_of_several and wanted == str(column.place + 1):
            return None
        return column


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    values: list[str]
    """Those of the first rows"""

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.place + 1}"

    @property
    def is_whole(self) -> bool:
        return are_whole(self.values) and role_of(self.heading) is not Role.SHARE


def column_named(wanted: str | None, columns: list[Column]) -> Column | None:
    if wanted is None:
        return None
    key = heading_key(wanted)
    matches = [
        *(column for column in columns if column.heading == wanted.strip()),
        *(column for column in columns if key and heading_key(column.heading) == key),
        *(column for column in columns if str(column.place + 1) == wanted),
    ]
    return next(iter(matches), None)


def form_column(texts: list[Column], choice: Choice) -> Column:
    usual = (column_named(heading, texts) for heading in FORM_HEADINGS)
    return choice.among(choice.form_column, texts) or next(filter(None, usual), texts[0])


def _numbers_the_rows(column: Column, form: Column, could_be_counts: bool) -> bool:
    numbers = [int(re.sub(r"\D", "", value)[:18]) for value in column.values]
    if not all(before < after for before, after in pairwise(numbers)):
        return False
    is_unbroken = numbers == list(range(1, len(numbers) + 1))
    if column.place > form.place:
        return is_unbroken and len(numbers) >= MIN_RANKS_AFTER_THE_FORM
    # A lone column that rises may be the counts of `uniq -c | sort -n`, but those start above 0.
    return not could_be_counts or numbers[0] == 0 or (is_unbroken and len(numbers) > 3)


def _role(column: Column, form: Column, could_be_counts: bool) -> Role:
    role = role_of(column.heading)
    could_be_either = heading_key(column.heading) == "n" and not could_be_counts
    if role is not Role.UNKNOWN and not could_be_either:
        return role
    are_ordinals = all(value.endswith(".") for value in column.values)
    if are_ordinals or (column.is_whole and _numbers_the_rows(column, form, could_be_counts)):
        return Role.RANK
    return role


def _of_the_form(rivals: list[Column], form: Column) -> list[Column]:
    """Of wordFreq and lemFreq, keep the one whose heading starts as the form's does."""
    start = heading_key(form.heading)[:3]
    own = [each for each in rivals if start in (word[:3] for word in heading_words(each.heading))]
    return own or rivals


def _weight_column(
    roles: list[tuple[Column, Role]], form: Column, choice: Choice, name: str
) -> Column | None:
    """Return the column of counts, or else one of shares. Ask, if there could be two."""
    has_rate = any(role is Role.PER_MILLION for _, role in roles)
    for wanted, is_whole in WEIGHTS:
        rivals = [each for each, role in roles if role in wanted and each.is_whole == is_whole]
        rivals = _of_the_form(rivals, form)
        if not rivals or (has_rate and not is_whole):
            continue
        if len(rivals) > 1 and choice.needs_count:
            first = rivals[0].heading or str(rivals[0].place + 1)
            example = quoted(first) if " " in first else first
            raise InputError(
                f"{name}: the count could be {' or '.join(map(str, rivals))}. "
                f"Say which with {named('count_column')}, by its heading or number, such as "
                f"{example}. If the words are not in {form}, add {named('form_column')}."
            )
        return rivals[0]
    return None


def figure_columns(
    numbers: list[Column], form: Column, choice: Choice, name: str, is_numbered: bool = False
) -> dict[str, Column]:
    """Return the `count` or `share`, the `per_million` and the `rank`, of those that there are.

    `is_numbered` says that the file starts by giving the number of its rows.
    """
    could_be_counts = len(numbers) == 1 and not is_numbered
    roles = [(column, _role(column, form, could_be_counts)) for column in numbers]
    chosen = choice.among(choice.count_column, numbers)
    weight = chosen or _weight_column(roles, form, choice, name)
    figures = {}
    if weight:
        figures["count" if weight.is_whole else "share"] = weight
    could_be_counted = [
        role for _, role in roles if role in (Role.COUNT, Role.SOME_COUNT, Role.UNKNOWN)
    ]
    # The table's own rate and rank may be those of another count than the one chosen.
    if chosen and len(could_be_counted) > 1:
        return figures
    for column, role in roles:
        is_a_bare_fraction = not column.heading and not column.is_whole
        if column is weight:
            continue
        if role is Role.RANK:
            figures.setdefault("rank", column)
        elif role is Role.PER_MILLION or is_a_bare_fraction:
            figures.setdefault("per_million", column)
    # Numbering its rows doesn't make a list a frequency table.
    return figures if figures.keys() - {"rank"} else {}
