"""What each row of a table asks: its kind and its answer's length, or why it can't be used."""

import polars as pl

from anagramadas.base import limits
from anagramadas.base.messages import N_, clause_column, row_message, using_language
from anagramadas.clues.reading.answers import answers_of
from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.rows import NO_DAY, USUAL_CLUES_PER_DAY, read_rows
from anagramadas.letters.columns import fold_column, letters_fault
from anagramadas.letters.folding import NOT_A_LETTER
from anagramadas.tables.formulas import is_formula_error

LETTERS = "letters"
NUMBER = "number"
LAST = "last"
GIVEN = "given"
KIND = pl.col("kind")
IS_LAST = (KIND == LAST).fill_null(False)
IS_USABLE = pl.col("fault").is_null()
MAX_CLUES_PER_DAY = 16
CLUES_IN_DAY = pl.col("size") // 2 + 1
"""For a last clue, whose answer has two letters for each earlier one."""
CLOSES_A_DAY = IS_USABLE & IS_LAST & (CLUES_IN_DAY <= MAX_CLUES_PER_DAY)
# Why a row can't be used
LONG_DEFINITION = N_(
    "The definition has {count} characters and the limit is {limit:,}; shorten it."
)
HINT_FORMULA = N_("In the hint, it is a spreadsheet's error; fix the formula, or clear the cell.")
DEFINITION_FORMULA = N_(
    "In the definition, it is a spreadsheet's error; fix the formula, or clear the cell."
)
BAD_NUMBER = N_("A number hint must be from 2 to the limit of {limit:,} letters; correct it.")
LOST_LETTER = N_("The definition has a letter that was lost in saving (\ufffd); type it again.")
NO_HINT = N_(
    "The hint is empty, and only a day's last clue may have none; add it, in a post as (anagrama: "
    "X)."
)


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


def _number_clue_fault() -> pl.Expr:
    definition = pl.col("definition")
    most = limits.QUERY_LETTERS
    return (
        pl.when(~pl.col("size").is_between(2, most).fill_null(False))
        .then(row_message(BAD_NUMBER, limit=most))
        .when(definition == "")
        .then(row_message("A number hint needs the definition that hides the letters; add it."))
        .when(is_formula_error(definition))
        .then(row_message(DEFINITION_FORMULA))
        .when(definition.str.contains("\ufffd"))
        .then(row_message(LOST_LETTER))
    )


def _fault(table: ClueTable) -> pl.Expr:
    characters = pl.col("definition").str.len_chars()
    not_letters = clause_column(letters_fault(pl.col("letters")))
    return (
        pl.when(pl.col("fault").is_not_null())
        .then(table.reader_fault())
        .when(characters > limits.DEFINITION_CHARACTERS)
        .then(row_message(LONG_DEFINITION, count=characters, limit=limits.DEFINITION_CHARACTERS))
        .when(is_formula_error(pl.col("hint")))
        .then(row_message(HINT_FORMULA))
        .when(KIND == LETTERS)
        .then(row_message("In the hint, {cause}.", cause=not_letters))
        .when(KIND == NUMBER)
        .then(_number_clue_fault())
        .when(pl.col("day_key") == NO_DAY)
        .then(row_message("The row holds no clue; add its definition and hint, or remove it."))
        .when(KIND.is_null())
        .then(row_message(NO_HINT))
    )


def _with_answers(clues: pl.DataFrame, answers: pl.Series, blind: bool) -> pl.DataFrame:
    clues = clues.with_columns(answer=answers, expected=fold_column(answers))
    expected = pl.col("expected")
    is_unreadable = (
        expected.str.contains(NOT_A_LETTER)
        | (expected.str.len_chars() > limits.QUERY_LETTERS)
        | is_formula_error(pl.col("answer"))
    )
    ignored = pl.when(is_unreadable).then(
        row_message("the answer is not just letters, so it is ignored")
    )
    clues = clues.with_columns(
        expected=pl.when(~is_unreadable & (expected != "")).then(expected),
        remark=pl.coalesce("remark", ignored),
    )
    return clues.with_columns(known=pl.lit(None, pl.String) if blind else expected)


def interpret(table: ClueTable, blind: bool, language: str) -> pl.DataFrame:
    """Return a row for each of the table's, numbered by `row`.

    `day` is the first row of the same puzzle, `letters` the folded hint, and `size` the answer's
    length. `expected` is the user's `answer`, folded, and `known` is the same unless `blind`.
    `fault` is for errors. `worded_fault` and `remark` are for the results, in their `language`.
    """
    answers = answers_of(table)
    with using_language(language):
        clues = read_rows(table, answers).hstack(table.origins).with_row_index("row")
        clues = _with_answers(clues, answers, blind)
    clues = clues.with_columns(
        day=pl.col("row").min().over("day_key"), letters=fold_column(clues["hint"])
    )
    clues = clues.with_columns(kind=_kind())
    if blind:  # A row with nothing but its answer still needs that.
        clues = clues.with_columns(known=pl.when(KIND.is_null()).then("expected"))
        clues = clues.with_columns(kind=_kind())
    clues = clues.with_columns(size=_answer_length())
    faults = clues.select(_fault(table)).to_series()
    with using_language(language):
        worded = faults if faults.is_null().all() else clues.select(_fault(table)).to_series()
    return clues.with_columns(fault=faults, worded_fault=clause_column(pl.lit(worded)))
