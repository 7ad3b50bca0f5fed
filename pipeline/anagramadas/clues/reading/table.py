"""A listener's file as a table of text, with its columns recognised."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from anagramadas.clues.reading.posts import BRACKETED_HINT, Posted, parse_posts
from anagramadas.errors import InputError, quoted
from anagramadas.files import StrPath
from anagramadas.letters.columns import fold_column
from anagramadas.tables.documents import Document, cell_lines, open_document
from anagramadas.tables.reader import Header, body, cell, find_header, heading_key, match_headings
from anagramadas.tables.structured import text_columns

HEADINGS = {
    "date": ("date", "fecha", "dia", "day", "emision", "fechadeemision", "fechadelprograma"),
    "number": (
        "number",
        "numero",
        "num",
        "no",
        "n",
        "nro",
        "orden",
        "nodepista",
        "numerodepista",
        "cluenumber",
    ),
    "definition": ("definition", "definicion", "definiciones", "clue", "enunciado", "pregunta"),
    "hint": (
        "hint",
        "anagrama",
        "anagram",
        "pistaanagrama",
        "anagramapista",
        "pista",
        "pistas",
        "letras",
        "letters",
    ),
    "other_hint": ("pista", "letras", "letters"),
    "answer": (
        "answer",
        "respuesta",
        "solucion",
        "respuestas",
        "soluciones",
        "solution",
        "solution2",
    ),
}
RESULTS = ("kind", "solution", "source", "alternatives", "status", "explanation")
POST_COLUMNS = ("date", "number", "definition", "hint")


@dataclass(frozen=True)
class Sheet:
    """`table` is the user's columns, and `roles` names those that we read. `origins` has `line` and `fault`.

    `corrections` holds the solutions that the user typed over ours in an earlier output.
    """

    table: pl.DataFrame
    roles: dict[str, str]
    origins: pl.DataFrame
    corrections: pl.Series

    def column(self, role: str) -> pl.Series:
        if role not in self.roles:
            return pl.repeat("", self.table.height, eager=True)
        return (
            text_columns(self.table[self.roles[role]].to_frame(role))[role]
            .fill_null("")
            .str.strip_chars(" \t\n\xa0\u200b")
        )


def _distinct(names: Sequence[str]) -> list[str]:
    """Name the unnamed columns, and number those whose name is taken by another or by a result."""
    taken, distinct = set(RESULTS), []
    for place, name in enumerate(names, 1):
        chosen, copy = name or f"column_{place}", 1
        while chosen in taken:
            chosen = f"{name or 'column'}_{(copy := copy + 1)}"
        taken.add(chosen)
        distinct.append(chosen)
    return distinct


def _corrections(results: pl.DataFrame, has_answers: bool) -> pl.Series:
    """Tell solutions typed over ours: ours has its source's letters, and is not among its alternatives."""
    solution, status = pl.col("solution").str.strip_chars(), pl.col("status")
    typed = (
        pl.col("alternatives")
        .str.to_lowercase()
        .str.split(", ")
        .list.contains(solution.str.to_lowercase())
    )
    if "source" in results:
        ours, source = (
            fold_column(results[name]).str.split("").list.sort().list.join("")
            for name in ("solution", "source")
        )
        typed |= pl.lit((ours != source) & (source != ""))
    # A known solution is a copy of the answer column, if there is one, and goes when that is cleared.
    was_given = status.is_in(["known", "conflict"])
    is_theirs = (
        pl.when(status.is_in(["sure", "doubtful"]))
        .then(typed)
        .otherwise(~(was_given & has_answers))
    )
    return results.select(pl.when(is_theirs).then(solution).otherwise(pl.lit(""))).to_series()


def _settle_other_hint(sheet: Sheet) -> None:
    """Beside a hint column, `pista` or `letras` may be the definition, the number, more hints, or none of ours."""
    other, heading = sheet.column("other_hint"), sheet.roles.pop("other_hint")
    numbers = other.filter(other != "").cast(pl.Float64, strict=False)
    if not ((other != "") & (sheet.column("hint") != "")).any():
        sheet.roles["other_hint"] = heading
    elif heading_key(heading) == "pista":
        sheet.roles.setdefault("definition" if numbers.has_nulls() else "number", heading)


def _with_posts_split(sheet: Sheet) -> Sheet:
    """Turn each row whose definition cell holds a whole post into a row for each of its clues."""
    texts = sheet.column("definition")
    posts = {
        row: parse_posts(texts[row])
        for row in texts.str.count_matches(r"(?m)\d[ºª.]?\s?\)|^\s*\d").gt(1).arg_true()
    }
    posts = {row: clues for row, clues in posts.items() if len(clues) > 1}
    if not posts:
        return sheet
    split: list[tuple[int, Posted | None]] = [
        (row, clue) for row in range(len(texts)) for clue in posts.get(row, [None])
    ]
    rows, roles = [row for row, _ in split], dict(sheet.roles)
    table = sheet.table[rows]
    for role in (*POST_COLUMNS, *(["answer"] if "answer" in roles else [])):
        cells = sheet.column(role).gather(rows).to_list()
        for place, (row, clue) in enumerate(split):
            if (
                clue and role == "answer"
            ):  # One answer for each clue, or else there is no telling whose they are.
                answers = [answer.strip() for answer in cells[place].replace("\n", ",").split(",")]
                whose = posts[row].index(clue)
                cells[place] = (
                    answers[whose]
                    if len(answers) == len(posts[row])
                    else cells[place] * (clue is posts[row][-1])
                )
            elif clue and not (role == "date" and cells[place]):
                cells[place] = str(getattr(clue, role))
        table = table.with_columns(
            pl.Series(roles.setdefault(role, _distinct([*table.columns, role])[-1]), cells)
        )
    return Sheet(table, roles, sheet.origins[rows], sheet.corrections.gather(rows))


def _recognised(
    names: list[str], columns: list[pl.Series], origins: pl.DataFrame, place: str
) -> Sheet:
    keys = [heading_key(name) for name in names]
    is_fed_back = {"solution", "alternatives", "status"} <= set(keys)
    ours = {
        key: len(keys) - 1 - keys[::-1].index(key) for key in RESULTS if key in keys and is_fed_back
    }
    theirs = [at for at in range(len(names)) if at not in ours.values()]
    places = match_headings([names[at] for at in theirs], HEADINGS)
    names = _distinct([names[at] for at in theirs])
    table = pl.DataFrame([columns[at].alias(name) for name, at in zip(names, theirs, strict=True)])
    roles = {role: names[at] for role, at in places.items()}
    sheet = Sheet(table, roles, origins, pl.repeat("", origins.height, eager=True))
    if is_fed_back and theirs:
        results = text_columns(
            pl.DataFrame({key: columns[at] for key, at in ours.items()})
        ).fill_null("")
        clues = (
            results["status"] != "candidate"
        )  # The other rows of --candidates only repeat a clue.
        corrections = _corrections(results, "answer" in roles)
        sheet = Sheet(table.filter(clues), roles, origins.filter(clues), corrections.filter(clues))
    if "other_hint" in roles:
        _settle_other_hint(sheet)
    sheet = _with_posts_split(sheet)
    if "hint" not in sheet.roles and not any(
        map(BRACKETED_HINT.search, sheet.column("definition"))
    ):
        raise InputError(
            f"{place}: there is no hint column among {quoted(', '.join(names), 120)}. Head one hint, pista or anagrama."
        )
    if "definition" not in sheet.roles and sheet.column("hint").str.contains(r"^\d").any():
        raise InputError(
            f"{place}: there is no definition column, which a number hint needs. Head one definition."
        )
    return sheet


def sheet_of(frame: pl.DataFrame, place: str = "The table") -> Sheet:
    """Recognise the columns of a frame. Its rows are numbered from 1."""
    origins = pl.select(line=pl.int_range(1, frame.height + 1), fault=pl.lit(None, pl.String)).head(
        frame.height
    )
    return _recognised(frame.columns, frame.get_columns(), origins, place)


def _table(document: Document, header: Header) -> Sheet:
    grid = pl.concat(body(document, header))
    filled = pl.col("cells").list.eval(
        pl.int_range(1, pl.len() + 1) * (pl.element().str.strip_chars() != "")
    )
    width = max(grid.select(filled.list.max().max()).item() or 0, len(header.names))
    columns = [cell(at, document.is_text).alias(str(at)) for at in range(width)]
    names, cells = (
        pl.DataFrame({"cells": [header.names]}).select(columns).row(0),
        grid.select(columns),
    )
    kept = [
        (name, column)
        for name, column in zip(names, cells, strict=True)
        if name or (column != "").any()
    ]
    place = f"{document.name}, line {max(header.line, 1)}"
    return _recognised(
        [name for name, _ in kept],
        [column for _, column in kept],
        grid.select("line", "fault"),
        place,
    )


def sheet_of_clue(definition: str, hint: str) -> Sheet:
    """Make a sheet of one clue, or of a whole post given as the definition."""
    return sheet_of(pl.DataFrame({"definition": [definition], "hint": [hint]}))


def sheet_of_posts(text: str) -> Sheet | None:
    """Read pasted posts, if there are any in the text."""
    if not (clues := parse_posts(text)):
        return None
    sheet = sheet_of(
        pl.DataFrame({role: [str(getattr(clue, role)) for clue in clues] for role in POST_COLUMNS})
    )
    origins = sheet.origins.with_columns(line=pl.Series([clue.line + 1 for clue in clues]))
    return Sheet(sheet.table, sheet.roles, origins, sheet.corrections)


def read_sheet(path: StrPath, sheet_name: str | None = None) -> Sheet:
    """Read a table of clues, or the show's posts pasted as text."""
    with open_document(path) as document:
        header = find_header(document, HEADINGS, sheet_name)
        if header and (len(header.places) > 1 or header.places.keys() & {"definition", "hint"}):
            return _table(document, header)
        lines = dict(cell_lines(document))
    if posts := sheet_of_posts(
        "\n".join(lines.get(line, "") for line in range(1, max(lines, default=0) + 1))
    ):
        return posts
    line, text = next(((line, text) for line, text in lines.items() if text.strip()), (1, ""))
    raise InputError(
        f"{document.name}, line {line}: there are no definition and hint columns, and no post with "
        "clues numbered 1) and hints as (anagrama: LETRAS): "
        f"{'it starts ' + quoted(text) if text else 'the file is empty'}. "
        "Add a header such as date,number,definition,hint or fecha,número,definición,pista."
    )
