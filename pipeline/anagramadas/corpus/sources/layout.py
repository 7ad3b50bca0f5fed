"""A source's layout: a list or a table, and which columns hold the form and the figures."""

import re
from dataclasses import dataclass
from itertools import pairwise

from anagramadas.base.errors import InputError, input_error
from anagramadas.base.messages import N_, _, any_of, for_caller, named, ngettext, quoted, translated
from anagramadas.corpus.sources.word_lists import is_glossary
from anagramadas.corpus.store import WORD_LIST
from anagramadas.tables.headings import FORM_HEADINGS, Role, heading_key, heading_words, role_of
from anagramadas.tables.read import headers
from anagramadas.tables.read.delimited import SPACES
from anagramadas.tables.read.documents import Document
from anagramadas.tables.read.headers import Header
from anagramadas.tables.read.lists.columns import (
    EVERY_CELL,
    Choice,
    Column,
    column_named,
    find_words,
    is_a_numbered_list,
    word_column,
)
from anagramadas.tables.read.lists.entries import PlainList
from anagramadas.tables.read.numbers import are_whole

HEADINGS = {"form": FORM_HEADINGS}
NO_COUNT = "none"
"""The count column's name that asks for the words alone."""
MIN_RANKS_AFTER_THE_FORM = 10
MIN_TOP_COUNT = 100
# The columns that may give a frequency, best first: a role, and whether its numbers are whole.
WEIGHTS = [
    ({Role.COUNT}, True),
    ({Role.SOME_COUNT}, True),
    ({Role.COUNT, Role.SOME_COUNT, Role.SHARE}, False),
    ({Role.UNKNOWN}, True),
    ({Role.UNKNOWN}, False),
]

CREA_LIST = N_("CREA list")
FREQUENCY_TABLE = N_("frequency table")
ROLES = {
    "form": N_("form in {column}"),
    "count": N_("count in {column}"),
    "share": N_("share in {column}"),
    "rank": N_("rank in {column}"),
    "per_million": N_("per_million in {column}"),
}


@dataclass(frozen=True, kw_only=True)
class SourceChoice(Choice):
    """The columns that the user named, by heading or by number."""

    option: str = "form_column"
    count_column: str | None = None
    needs_count: bool = True
    """False for a list of which only the words are wanted"""


def _is_whole(column: Column) -> bool:
    is_a_share = column.has_fractions or role_of(column.heading) is Role.SHARE
    return are_whole(column.values) and not is_a_share


def _digits(column: Column) -> list[int]:
    return [int(re.sub(r"\D", "", value)[:18]) for value in column.values]


def _numbers_the_rows(column: Column, form: Column, could_be_counts: bool) -> bool:
    numbers = _digits(column)
    if not all(before < after for before, after in pairwise(numbers)):
        return False
    is_unbroken = numbers == list(range(1, len(numbers) + 1))
    if column.place > form.place:
        return is_unbroken and len(numbers) >= MIN_RANKS_AFTER_THE_FORM
    # A lone column that rises may be the counts of `uniq -c | sort -n`, but those start above 0.
    return not could_be_counts or numbers[0] == 0 or (is_unbroken and len(numbers) > 3)


def _role(column: Column, form: Column, could_be_counts: bool) -> Role:
    key = heading_key(column.heading)
    # `len` may be a word's length, or a count from polars's `group_by`. Only counts are large.
    if key == "len" and _passes_for_counts(column):
        return Role.COUNT
    role = role_of(column.heading)
    could_be_either = key == "n" and not could_be_counts
    if role is not Role.UNKNOWN and not could_be_either:
        return role
    are_ordinals = all(value.endswith(".") for value in column.values)
    if are_ordinals or (_is_whole(column) and _numbers_the_rows(column, form, could_be_counts)):
        return Role.RANK
    return role


def _of_the_form(rivals: list[Column], form: Column) -> list[Column]:
    """Of wordFreq and lemFreq, keep the one whose heading starts as the form's does."""
    start = heading_key(form.heading)[:3]
    own = [each for each in rivals if start in (word[:3] for word in heading_words(each.heading))]
    return own or rivals


def _as_typed(column: Column) -> str:
    name = column.heading or str(column.place + 1)
    return quoted(name) if " " in name else name


def _passes_for_counts(column: Column) -> bool:
    """Tell counts under an unknown heading from lessons or levels: they are large, and spread."""
    numbers = _digits(column)
    are_spread = max(numbers) >= max(MIN_TOP_COUNT, 10 * min(numbers))
    return not column.heading or (are_spread and _is_whole(column))


def _is_it_the_count(column: Column, name: str) -> InputError:
    heading = for_caller(command=_as_typed(column), python=column.heading)
    return input_error(
        "{file}: {column} may or may not be how often each word is used. "
        "If it is, give {chosen}; and if not, {none}.",
        file=name,
        column=column,
        chosen=named("count_column", heading),
        none=named("count_column", NO_COUNT),
    )


def _weight_column(
    roles: list[tuple[Column, Role]], form: Column, choice: SourceChoice, name: str
) -> Column | None:
    """Return the column of counts, or else one of shares. Ask, if there could be two."""
    has_rate = any(role is Role.PER_MILLION for _, role in roles)
    for wanted, is_whole in WEIGHTS:
        rivals = [each for each, role in roles if role in wanted and _is_whole(each) == is_whole]
        rivals = _of_the_form(rivals, form)
        if not rivals or (has_rate and not is_whole):
            continue
        if len(rivals) > 1 and choice.needs_count:
            raise input_error(
                "{file}: the count could be {columns}. Say which with {--count-column}, by its "
                "heading or number, such as {example}. "
                "If the words are not in {form}, add {--form-column}.",
                file=name,
                columns=any_of(rivals),
                example=_as_typed(rivals[0]),
                form=form,
            )
        if Role.UNKNOWN in wanted and choice.needs_count and not _passes_for_counts(rivals[0]):
            raise _is_it_the_count(rivals[0], name)
        return rivals[0]
    return None


def figure_columns(
    numbers: list[Column], form: Column, choice: SourceChoice, name: str, is_numbered: bool = False
) -> dict[str, Column]:
    """Return the `count` or `share`, the `per_million` and the `rank`, of those that there are.

    `is_numbered` says that the file starts by giving the number of its rows.
    """
    if choice.count_column == NO_COUNT:
        return {}
    could_be_counts = len(numbers) == 1 and not is_numbered
    roles = [(column, _role(column, form, could_be_counts)) for column in numbers]
    chosen = choice.among(choice.count_column, numbers)
    weight = chosen or _weight_column(roles, form, choice, name)
    figures = {}
    if weight:
        figures["count" if _is_whole(weight) else "share"] = weight
    could_be_counted = [
        role for _, role in roles if role in (Role.COUNT, Role.SOME_COUNT, Role.UNKNOWN)
    ]
    # The table's own rate and rank may be those of another count than the one chosen.
    if chosen and len(could_be_counted) > 1:
        return figures
    for column, role in roles:
        is_a_bare_fraction = not column.heading and not _is_whole(column)
        if column is weight:
            continue
        if role is Role.RANK:
            figures.setdefault("rank", column)
        elif role is Role.PER_MILLION or is_a_bare_fraction:
            figures.setdefault("per_million", column)
    # Numbering its rows doesn't make a list a frequency table.
    return figures if figures.keys() - {"rank"} else {}


@dataclass(frozen=True, kw_only=True)
class Layout:
    view: str
    first_line: int
    columns: dict[str, Column]
    """The `form`, and any `rank`, `count`, `per_million` or `share`"""
    width: int = 0
    blocks: int = 1
    """How many tables of this width stand side by side"""
    plain: PlainList | None = None
    """How to cut the lines, if they have no columns"""

    def __str__(self) -> str:
        """Describe the layout, as `frequency table, from line 2, with form in 'palabra', …`."""
        values = {"kind": translated(self.kind), "line": max(self.first_line, 1)}
        form = self.columns["form"]
        if self.width <= 1:
            return _("a {kind}, from line {line}", **values)
        if not self.figures and not form.heading:
            return _(
                "a {kind}, from line {line}, with only {column} of {width}",
                column=form,
                width=self.width,
                **values,
            )
        roles = [_(ROLES[role], column=column) for role, column in self.columns.items()]
        return ngettext(
            "a {kind}, from line {line}, with {roles}",
            "a {kind}, from line {line}, with {roles}, in each of {count} blocks",
            self.blocks,
            roles=", ".join(roles),
            **values,
        )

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


def _as_table(table: headers.NumericTable, choice: SourceChoice, document: Document) -> Layout:
    name = document.name
    fractions = {str(each) for each in document.floats(table.view) if not each.is_integer()}

    def column(place: int) -> Column:
        values = [row[place] for row in table.fitting]
        has_fractions = not fractions.isdisjoint(values)
        return Column(place, table.headings[place], values, has_fractions)

    def columns(wanted: str) -> list[Column]:
        return [column(place) for place, kind in enumerate(table.shape) if kind == wanted]

    form = word_column(columns("t"), HEADINGS, choice, name)
    is_numbered = table.start == 1 and headers.shape_of(table.rows[0][1]) == "n"
    figures = figure_columns(columns("n"), form, choice, name, is_numbered)
    width, blocks = table.blocks or (len(table.headings), 1)
    return Layout(
        view=table.view,
        first_line=table.rows[table.start][0],
        columns={"form": form, **figures},
        width=width,
        blocks=blocks,
    )


def _as_word_list(document: Document, choice: SourceChoice) -> Layout:
    first_column = {"form": Column(0, "", [])}
    lines = document.first_lines() if document.is_text else []
    if is_glossary(lines) and not choice.column:
        view = headers.first_view_with_columns(document, "\t" + SPACES)
        width = document.usual_width(view)
        return Layout(view=view, first_line=1, columns=first_column, width=width)

    found = find_words(document, HEADINGS, choice)
    if isinstance(found, Header):
        place = found.places["form"]
        columns = {"form": Column(place, found.names[place], [])}
        width = len(found.names)
        return Layout(view=found.view, first_line=found.line + 1, columns=columns, width=width)
    if document.kind == "list" and lines[:1] == ["word"]:  # An English lexicon must not lose it.
        found = PlainList.of(document, found.view)
    return Layout(view=found.view, first_line=found.line + 1, columns=first_column, plain=found)


def detect(document: Document, choice: SourceChoice) -> Layout:
    """Take a file as a table of figures if most of its first rows are one, and else as a list."""
    if choice.column != EVERY_CELL and (table := headers.find_numeric_table(document)):
        layout = _as_table(table, choice, document)
        if layout.figures or not is_a_numbered_list(table):
            return layout
    return _as_word_list(document, choice)
