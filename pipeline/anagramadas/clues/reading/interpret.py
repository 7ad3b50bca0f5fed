"""What each row of a table asks: its kind and its answer's length, or why it can't be used."""

import polars as pl

from anagramadas.base import limits
from anagramadas.clues.messages import ENGLISH, Wording
from anagramadas.clues.reading.answers import answers_of
from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.rows import NO_DAY, USUAL_CLUES_PER_DAY, read_rows
from anagramadas.letters.columns import fold_column, letters_fault
from anagramadas.letters.folding import NOT_A_LETTER
from anagramadas.tables.formulas import FORMULA_ERROR_CAUSE, is_formula_error

LETTERS = "letters"
NUMBER = "number"
LAST = "last"
GIVEN = "given"
KIND = pl.col("kind")
IS_LAST = (KIND == LAST).fill_null(False)
IS_USABLE = pl.col("fault").is_null()


def _earlier_clues() -> pl.Expr:
    """Count the clues before each one in its day, missing ones included."""
    number = pl.col("number")
    lowest = number.min().over("day")
    # Numbers may run on from day to day, so a day is taken to start at 1 only if it starts near it.
    first = pl.when(lowest.is_between(1, USUAL_CLUES_PER_DAY)).then(1).otherwise(lowest)
    return number - first


def _kind() -> pl.Expr:
    closes_its_day = pl.col("number") == pl.col("number").max().over("day")
    earlier = _earlier_clues()
    # Early in a day, an answer that is not as long as a last word is an earlier clue's.
    is_other_length = (pl.col("known").str.len_chars() != 2 * earlier).fill_null(False)
    is_under_way = is_other_length & (earlier < USUAL_CLUES_PER_DAY - 1)
    return (
        pl.when(pl.col("hint").str.contains(r"^-?[0-9]+$"))
        .then(pl.lit(NUMBER))
        .when(pl.col("letters") != "")
        .then(pl.lit(LETTERS))
        .when(closes_its_day & (earlier > 0) & ~is_under_way)
        .then(pl.lit(LAST))
        .when(pl.col("known").is_not_null())
        .then(pl.lit(GIVEN))
    )


def _answer_length() -> pl.Expr:
    return (
        pl.when(KIND == NUMBER)
        .then(pl.col("hint").cast(pl.Int64, strict=False))
        .when(KIND == LETTERS)
        .then(pl.col("letters").str.len_chars())
        .otherwise(2 * _earlier_clues())
    )


def _number_clue_fault(wording: Wording) -> pl.Expr:
    definition = pl.col("definition")
    most = limits.QUERY_LETTERS
    return (
        pl.when(~pl.col("size").is_between(2, most).fill_null(False))
        .then(wording.column("fault.hint_number", limit=wording.number(most)))
        .when(definition == "")
        .then(wording.column("fault.no_definition"))
        .when(is_formula_error(definition))
        .then(wording.column("fault.definition_formula", cause=FORMULA_ERROR_CAUSE))
        .when(definition.str.contains("\ufffd"))
        .then(wording.column("fault.lost_letter"))
    )


def _letters_clue_fault(wording: Wording) -> pl.Expr:
    cause = letters_fault(pl.col("letters"))
    limit = wording.number(limits.QUERY_LETTERS)
    worded = wording.column("fault.hint_letters", cause=cause, limit=limit)
    return pl.when(cause.is_not_null()).then(worded)


def _fault(wording: Wording) -> pl.Expr:
    characters = pl.col("definition").str.len_chars()
    most = limits.DEFINITION_CHARACTERS
    return (
        pl.when(pl.col("fault").is_not_null())
        .then(wording.column("fault.cells", cause=pl.col("fault")))
        .when(characters > most)
        .then(wording.column("fault.long_definition", count=characters, limit=wording.number(most)))
        .when(is_formula_error(pl.col("hint")))
        .then(wording.column("fault.hint_formula", cause=FORMULA_ERROR_CAUSE))
        .when(KIND == LETTERS)
        .then(_letters_clue_fault(wording))
        .when(KIND == NUMBER)
        .then(_number_clue_fault(wording))
        .when(pl.col("day_key") == NO_DAY)
        .then(wording.column("fault.no_clue"))
        .when(KIND.is_null())
        .then(wording.column("fault.no_hint"))
    )


def _with_answers(
    clues: pl.DataFrame, answers: pl.Series, blind: bool, wording: Wording
) -> pl.DataFrame:
    clues = clues.with_columns(answer=answers, expected=fold_column(answers))
    expected = pl.col("expected")
    is_unreadable = (
        expected.str.contains(NOT_A_LETTER)
        | (expected.str.len_chars() > limits.QUERY_LETTERS)
        | is_formula_error(pl.col("answer"))
    )
    ignored = pl.when(is_unreadable).then(wording.column("remark.answer"))
    clues = clues.with_columns(
        expected=pl.when(~is_unreadable & (expected != "")).then(expected),
        remark=pl.coalesce("remark", ignored),
    )
    return clues.with_columns(known=pl.lit(None, pl.String) if blind else expected)


def interpret(table: ClueTable, blind: bool, wording: Wording) -> pl.DataFrame:
    """Return a row for each of the table's, numbered by `row`.

    `day` is the first row of the same puzzle, `letters` the folded hint, and `size` the answer's
    length. `expected` is the user's `answer`, folded, and `known` is the same unless `blind`.
    `fault` is in English, for errors, and `worded_fault` is for the results.
    """
    answers = answers_of(table)
    clues = read_rows(table, answers, wording).hstack(table.origins).with_row_index("row")
    clues = _with_answers(clues, answers, blind, wording).with_columns(
        day=pl.col("row").min().over("day_key"),
        letters=fold_column(clues["hint"]),
    )
    clues = clues.with_columns(kind=_kind())
    if blind:  # A row with nothing but its answer still needs that.
        clues = clues.with_columns(known=pl.when(KIND.is_null()).then("expected"))
        clues = clues.with_columns(kind=_kind())
    clues = clues.with_columns(size=_answer_length())
    return clues.with_columns(fault=_fault(ENGLISH), worded_fault=_fault(wording))
