"""A table of clues, with the role of each column recognised."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.messages import quoted
from anagramadas.clues.reading.feedback import RESULTS, corrections, places_of_results, read_results
from anagramadas.clues.reading.hints import BRACKETED_HINT
from anagramadas.clues.reading.posts import PostedClue, parse_posts
from anagramadas.clues.wording import HEADING_WORDS, words_in
from anagramadas.tables.headings import distinct_names, heading_key, match_headings
from anagramadas.tables.read.grids import PADDING, TypedCells, text_column, with_types

HEADINGS = {
    "date": "date fecha dia day emision fechadeemision fechadelprograma".split(),
    "number": "number numero num no n nro orden nodepista numerodepista cluenumber".split(),
    "definition": "definition definicion definiciones clue enunciado pregunta".split(),
    "hint": "hint anagrama anagram pistaanagrama anagramapista pista pistas letras letters".split(),
    "other_hint": "pista letras letters".split(),
    "answer": [
        *"answer respuesta solucion respuestas soluciones solution".split(),
        *"solution2 solucion2".split(),  # As our output renames them
    ],
}
POST_COLUMNS = ("date", "number", "definition", "hint")
MAYBE_A_CLUE_NUMBER = r"(?m)\d[ºª.]?\s?\)|^\s*\d"


@dataclass(frozen=True, kw_only=True)
class ClueTable:
    """`cells` is the user's columns, and `roles` names those that we read.

    `origins` has each row's `line` and `fault`, and the `correction` that the user may have typed
    over our solution in an earlier output. `typed` has a workbook's dates and numbers by column,
    and `our_headings` names the columns that the user did not head.
    """

    cells: pl.DataFrame
    roles: dict[str, str]
    origins: pl.DataFrame
    typed: dict[str, TypedCells] = field(default_factory=dict)
    our_headings: frozenset[str] = frozenset()
    may_have_placeholders: bool = True
    reader_fault: Callable[[], pl.Expr] = field(default=lambda: pl.col("fault"))
    """Words the codes in `fault`, in the language of the moment."""

    @cached_property
    def _texts(self) -> pl.DataFrame:
        texts = {role: text_column(self.cells[name]) for role, name in self.roles.items()}
        return pl.DataFrame(texts).select(pl.all().fill_null("").str.strip_chars(PADDING))

    def column(self, role: str) -> pl.Series:
        """Return a role's cells as text, which is empty if no column has the role."""
        if role not in self.roles:
            return pl.Series([""]).new_from_index(0, self.cells.height)
        return self._texts[role]

    def rows(self, which: pl.Series | list[int]) -> "ClueTable":
        return replace(self, cells=self.cells[which], origins=self.origins[which])

    def for_output(self, language: str, typed: bool, reserved: Collection[str]) -> pl.DataFrame:
        """Return the cells under headings that are not `reserved`, with our own in the language."""
        headings = words_in(language, HEADING_WORDS)
        names = [
            headings.get(name, name) if name in self.our_headings else name
            for name in self.cells.columns
        ]
        columns = self.cells.get_columns()
        if typed:
            lines = self.origins["line"]
            columns = [with_types(each, lines, self.typed.get(each.name, {})) for each in columns]
        names = distinct_names(names, reserved)
        return pl.DataFrame(dict(zip(names, columns, strict=True)))


def _with_feedback(table: ClueTable, results: pl.DataFrame) -> ClueTable:
    typed_over = corrections(results, has_answers="answer" in table.roles)
    table = replace(table, origins=table.origins.with_columns(typed_over))
    # The other rows of a list of candidates only repeat a clue.
    return table.rows((results["status"] != "candidate").arg_true())


def _with_other_hint_settled(table: ClueTable) -> ClueTable:
    """Beside a hint column, `pista` or `letras` may be more hints, the definition or the number."""
    other = table.column("other_hint")
    is_beside_a_hint = (other != "") & (table.column("hint") != "")
    if not is_beside_a_hint.any():
        return table
    roles = dict(table.roles)
    heading = roles.pop("other_hint")
    if heading_key(heading) == "pista":
        are_numbers = not other.filter(other != "").cast(pl.Float64, strict=False).has_nulls()
        roles.setdefault("number" if are_numbers else "definition", heading)
    return replace(table, roles=roles)


def _cells_for_post(role: str, cell: str, clues: list[PostedClue]) -> list[str]:
    """Return a column's cell for each clue of a post, given its cell in the post's row."""
    if role == "answer":
        answers = [answer.strip() for answer in cell.replace("\n", ",").split(",")]
        if len(answers) == len(clues):
            return answers
        return [""] * (len(clues) - 1) + [cell]  # Otherwise it is taken as the last clue's.
    if role == "date" and cell:
        return [cell] * len(clues)
    return [str(getattr(clue, role)) for clue in clues]


def _posts_by_row(definitions: pl.Series) -> dict[int, list[PostedClue]]:
    suspects = (definitions.str.count_matches(MAYBE_A_CLUE_NUMBER) > 1).arg_true()
    posts = {row: parse_posts(definitions[row]) for row in suspects}
    return {row: clues for row, clues in posts.items() if len(clues) > 1}


def _with_posts_split(table: ClueTable) -> ClueTable:
    """Turn each row whose definition holds a whole post into a row for each of its clues."""
    posts = _posts_by_row(table.column("definition"))
    if not posts:
        return table
    repeated = []
    for row in range(table.cells.height):
        repeated += [row] * (len(posts[row]) if row in posts else 1)
    split = table.rows(repeated)
    cells = split.cells
    roles = dict(table.roles)
    for role in [*POST_COLUMNS, "answer"] if "answer" in roles else POST_COLUMNS:
        column: list[str] = []
        for row, cell in enumerate(table.column(role)):
            column += _cells_for_post(role, cell, posts[row]) if row in posts else [cell]
        if role not in roles:
            roles[role] = distinct_names([*cells.columns, role], RESULTS)[-1]
        cells = cells.with_columns(pl.Series(roles[role], column))
    added = frozenset(cells.columns) - set(table.cells.columns)
    return replace(split, cells=cells, roles=roles, our_headings=table.our_headings | added)


def _require_hints_and_definitions(table: ClueTable, place: str) -> None:
    has_hints_in_definitions = map(BRACKETED_HINT.search, table.column("definition"))
    has_answers = (table.column("answer") != "").any()
    if "hint" not in table.roles and not has_answers and not any(has_hints_in_definitions):
        headings = quoted(", ".join(table.cells.columns), 120)
        raise input_error(
            "{place}: there is no hint column among {headings}. Name one hint, pista or anagrama.",
            place=place,
            headings=headings,
        )
    if "definition" not in table.roles and table.column("hint").str.contains(r"^\d").any():
        raise input_error(
            "{place}: there is no definition column, which a number hint needs. "
            "Name one definition.",
            place=place,
        )


def recognise(
    columns: list[pl.Series], origins: pl.DataFrame, place: str, typed: Sequence[TypedCells] = ()
) -> ClueTable:
    """Give roles to columns by their names. `origins` has each row's `line` and `fault`."""
    ours = places_of_results(columns)
    theirs = [at for at in range(len(columns)) if at not in ours.values()]
    headings = [columns[at].name for at in theirs]
    names = distinct_names(headings, RESULTS)
    places = dict(zip(names, theirs, strict=True))
    table = ClueTable(
        cells=pl.DataFrame({name: columns[at] for name, at in places.items()}),
        roles={role: names[at] for role, at in match_headings(headings, HEADINGS).items()},
        origins=origins.with_columns(correction=pl.lit("")),
        typed={name: typed[at] for name, at in places.items()} if typed else {},
    )
    if ours and theirs:
        table = _with_feedback(table, read_results(columns, ours))
    table = _with_posts_split(_with_other_hint_settled(table))
    _require_hints_and_definitions(table, place)
    return table
