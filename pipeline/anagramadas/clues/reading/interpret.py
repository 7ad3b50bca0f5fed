"""What each row of a table asks: its kind and its answer's length, or why it can't be used."""

import polars as pl

from anagramadas import limits
from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.rows import NO_DAY, USUAL_CLUES_PER_DAY, read_rows
from anagramadas.letters.columns import fold_column, letters_fault
from anagramadas.letters.folding import NOT_A_LETTER
from anagramadas.tables.spreadsheet import FORMULA_ERROR_CAUSE, is_formula_error

LETTERS = "letters"
NUMBER = "number"
LAST = "last"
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
    return (
        pl.when(pl.col("hint").str.contains(r"^-?[0-9]+$"))
        .then(pl.lit(NUMBER))
        .when(pl.col("letters") != "")
        .then(pl.lit(LETTERS))
        .when(closes_its_day & (_earlier_clues() > 0))
        .then(pl.lit(LAST))
    )


def _answer_length() -> pl.Expr:
    return (
        pl.when(KIND == NUMBER)
        .then(pl.col("hint").cast(pl.Int64, strict=False))
        .when(KIND == LETTERS)
        .then(pl.col("letters").str.len_chars())
        .otherwise(2 * _earlier_clues())
    )


def _number_clue_fault() -> pl.Expr:
    definition = pl.col("definition")
    most = limits.QUERY_LETTERS
    return (
        pl.when(~pl.col("size").is_between(2, most).fill_null(False))
        .then(pl.lit(f"a number hint must be from 2 to the limit of {most:,} letters; correct it"))
        .when(definition == "")
        .then(pl.lit("a number hint needs the definition that hides the letters; add it"))
        .when(is_formula_error(definition))
        .then(pl.lit(f"in the definition, {FORMULA_ERROR_CAUSE}"))
        .when(definition.str.contains("\ufffd"))
        .then(pl.lit("the definition has a letter that was lost in saving (\ufffd); type it again"))
    )


def _fault() -> pl.Expr:
    characters = pl.col("definition").str.len_chars()
    most = limits.DEFINITION_CHARACTERS
    too_long = f"the definition has {{}} characters and the limit is {most:,}; shorten it"
    no_hint = (
        "the hint is empty, and only a day's last clue may have none; "
        "add it, in a post as (anagrama: X)"
    )
    return (
        pl.when(characters > most)
        .then(pl.format(too_long, characters))
        .when(is_formula_error(pl.col("hint")))
        .then(pl.lit(f"in the hint, {FORMULA_ERROR_CAUSE}"))
        .when(KIND == LETTERS)
        .then("in the hint, " + letters_fault(pl.col("letters")))
        .when(KIND == NUMBER)
        .then(_number_clue_fault())
        .when(pl.col("day_key") == NO_DAY)
        .then(pl.lit("the row holds no clue; add its definition and hint, or remove it"))
        .when(KIND.is_null())
        .then(pl.lit(no_hint))
    )


def _with_answers(clues: pl.DataFrame, typed: pl.Series, blind: bool) -> pl.DataFrame:
    answers = typed.zip_with(typed != "", clues["correction"])
    clues = clues.with_columns(answer=answers, expected=fold_column(answers))
    expected = pl.col("expected")
    is_unreadable = (
        expected.str.contains(NOT_A_LETTER)
        | (expected.str.len_chars() > limits.QUERY_LETTERS)
        | is_formula_error(pl.col("answer"))
    )
    ignored = pl.when(is_unreadable).then(
        pl.lit("the answer is not just letters, so it is ignored")
    )
    clues = clues.with_columns(
        expected=pl.when(~is_unreadable & (expected != "")).then(expected),
        remark=pl.coalesce("remark", ignored),
    )
    return clues.with_columns(known=pl.lit(None, pl.String) if blind else expected)


def interpret(table: ClueTable, blind: bool) -> pl.DataFrame:
    """Return a row for each of the table's, numbered by `row`.

    `day` is the first row of the same puzzle, `letters` the folded hint, and `size` the answer's
    length. `expected` is the user's `answer`, folded, and `known` is the same unless `blind`.
    """
    clues = read_rows(table).hstack(table.origins).with_row_index("row")
    clues = clues.with_columns(
        day=pl.col("row").min().over("day_key"),
        letters=fold_column(clues["hint"]),
    )
    clues = clues.with_columns(kind=_kind())
    clues = clues.with_columns(size=_answer_length())
    clues = clues.with_columns(fault=pl.coalesce("fault", _fault()))
    return _with_answers(clues, table.column("answer"), blind)
