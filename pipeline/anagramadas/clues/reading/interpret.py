"""What each row of a sheet asks: its day, its place in the day, its kind, or why it can't be used."""

import re
from collections import Counter
from collections.abc import Iterator

import polars as pl

from anagramadas import limits
from anagramadas.clues.reading.dates import parse_date
from anagramadas.clues.reading.posts import LEADING_NUMBER, plain_hint, split_hint
from anagramadas.clues.reading.table import Sheet
from anagramadas.errors import quoted
from anagramadas.letters.columns import fold_column, letters_fault
from anagramadas.letters.folding import NOT_A_LETTER

LETTERS, NUMBER, LAST = "letters", "number", "last"
MOST_CLUES_A_DAY = 16
NO_DAY = ""
ROWS = pl.Schema(
    {"day_key": pl.String, "date": pl.String, "number": pl.Int64}
    | {"definition": pl.String, "hint": pl.String, "remark": pl.String}
)
CLUE_NUMBER = re.compile(r"(?i)(?:pista|clue|n[ºo.]*|#)?\s*([0-9]{1,6})(?:[.,]0+)?\s*[).ªºao]*")
KIND = pl.col("kind")


def _rows(sheet: Sheet) -> Iterator[tuple[str, str, int, str, str, str | None]]:
    """Go down the sheet as a reader does: a row with no date or number carries on from the one above."""
    date, stretch, number, ended, dated = "", 0, 0, False, False
    seen, in_stretch = Counter[tuple[str, int]](), set[int]()
    hints = sheet.column("hint").zip_with(sheet.column("hint") != "", sheet.column("other_hint"))
    latest: dict[str, int] = {}
    for date_cell, number_cell, text, hint_cell, answer in zip(
        sheet.column("date"),
        sheet.column("number"),
        sheet.column("definition"),
        hints,
        sheet.column("answer"),
        strict=True,
    ):
        definition, bracketed = split_hint(text) if ")" in text or "]" in text else (text, "")
        hint, remark = plain_hint(hint_cell) or bracketed, None
        given = CLUE_NUMBER.fullmatch(number_cell[:40]) or LEADING_NUMBER.match(text)
        if not (
            given or text or hint or answer or parse_date(date_cell)
        ):  # A note or a total belongs to no day.
            yield NO_DAY, "", 1, "", "", None
            continue
        if number_cell and not given:
            remark = f"the number {quoted(number_cell)} is not understood, so file order is used"
        if date_cell:
            if (parsed := parse_date(date_cell)) is None:
                remark = f"the date {quoted(date_cell)} is not understood, so it is grouped by its text; write 2018-10-06"
            if (key := str(parsed or date_cell)) != date:
                in_stretch = set()
            date, dated = key, True
        elif int(given[1]) in in_stretch if given else ended and (not dated or number >= 4):
            date, stretch, in_stretch, dated = "", stretch + 1, set(), False
        day = date or f"undated {stretch}"
        latest[day] = number = int(given[1]) if given else latest.get(day, 0) + 1
        in_stretch.add(number)
        seen[day, number] += 1
        if seen[day, number] > 1:
            remark = (
                f"{day} already has a clue {number}, so this one is taken as part of another puzzle"
            )
        ended = not re.search(r"\w", hint)
        yield f"{day}/{seen[day, number]}", date, number, definition, hint, remark


def _fault() -> pl.Expr:
    definition, size = pl.col("definition"), pl.col("size")
    characters = definition.str.len_chars()
    return pl.coalesce(
        "fault",
        pl.when(characters > limits.DEFINITION_CHARACTERS)
        .then(
            pl.format(
                "the definition has {} characters and the limit is "
                + f"{limits.DEFINITION_CHARACTERS:,}; shorten it",
                characters,
            )
        )
        .when(KIND == LETTERS)
        .then("in the hint, " + letters_fault(pl.col("letters")))
        .when((KIND == NUMBER) & ~size.is_between(2, limits.QUERY_LETTERS).fill_null(False))
        .then(
            pl.lit(
                f"a number hint must be from 2 to the limit of {limits.QUERY_LETTERS:,} letters; correct it"
            )
        )
        .when((KIND == NUMBER) & (definition == ""))
        .then(pl.lit("a number hint needs the definition that hides the letters; add it"))
        .when((KIND == NUMBER) & definition.str.contains("\ufffd"))
        .then(pl.lit("the definition has a letter that was lost in saving (\ufffd); type it again"))
        .when(pl.col("day_key") == NO_DAY)
        .then(pl.lit("the row holds no clue; add its definition and hint, or remove it"))
        .when(KIND.is_null())
        .then(
            pl.lit(
                "the hint is empty, and only a day's last clue may have none; add it, in a post as (anagrama: X)"
            )
        ),
    )


def interpret(sheet: Sheet, blind: bool) -> pl.DataFrame:
    """Return a row for each of the sheet's, numbered by `row`.

    `letters` is the folded hint, `size` the answer's length, and `known` the folded `answer` to go by.
    """
    clues = (
        pl.DataFrame(list(_rows(sheet)), schema=ROWS, orient="row")
        .hstack(sheet.origins)
        .with_row_index("row")
    )
    answers = sheet.column("answer").zip_with(sheet.column("answer") != "", sheet.corrections)
    clues = clues.with_columns(
        day=pl.col("row").min().over("day_key"),
        letters=fold_column(clues["hint"]),
        answer=answers,
        expected=fold_column(answers),
    )
    letters, number, expected = pl.col("letters"), pl.col("number"), pl.col("expected")
    # Numbers may run on from day to day, so a gap at the start counts as missing clues only near 1.
    earlier = number - pl.when(number.min().over("day") <= 4).then(
        number.min().over("day").clip(None, 1)
    ).otherwise(number.min().over("day"))
    is_last = (letters == "") & (number == number.max().over("day")) & (earlier > 0)
    is_number = pl.col("hint").str.contains(r"^-?[0-9]+$")
    kind = (
        pl.when(is_number)
        .then(pl.lit(NUMBER))
        .when(letters != "")
        .then(pl.lit(LETTERS))
        .when(is_last)
        .then(pl.lit(LAST))
    )
    size = pl.when(is_number).then(pl.col("hint").cast(pl.Int64, strict=False)).when(letters != "")
    unreadable = expected.str.contains(NOT_A_LETTER) | (
        expected.str.len_chars() > limits.QUERY_LETTERS
    )
    clues = clues.with_columns(
        kind=kind,
        size=size.then(letters.str.len_chars()).otherwise(2 * earlier),
        expected=pl.when(~unreadable & (expected != "")).then(expected),
        remark=pl.coalesce(
            "remark",
            pl.when(unreadable).then(pl.lit("the answer is not just letters, so it is ignored")),
        ),
    )
    return clues.with_columns(fault=_fault(), known=pl.lit(None, pl.String) if blind else expected)
