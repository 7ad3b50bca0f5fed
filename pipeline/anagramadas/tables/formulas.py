"""What spreadsheets do to text: run it as a formula, or put an error in its place."""

import polars as pl

from anagramadas.base.messages import row_message

# Apostrophes already there count too, so that guarding can always be undone.
FORMULA = r"'*[=+\-@\t\r]"
PLAIN_NUMBER = r"^-?\d+([.,]\d+)?$"
# As English and Spanish spreadsheets write them: #N/A, #N/D, #VALUE!, #¿NOMBRE?, Err:502.
FORMULA_ERROR = r"^\s*(#N/[AD]|#[¡¿]?[A-ZÁÉÍÓÚ/0 ]{3,20}[!?]|Err:\d{3})\s*$"


def is_formula_error(text: pl.Expr) -> pl.Expr:
    """Mark the cells that hold a formula's error, such as #N/A, which would fold to a word."""
    return text.str.contains(FORMULA_ERROR)


def formula_fault(text: pl.Expr) -> pl.Expr:
    """Say that a cell holds a failed formula, or give null."""
    cause = row_message("It is a spreadsheet's error; fix the formula, or clear the cell.")
    return pl.when(is_formula_error(text)).then(cause)


def guard(text: pl.Expr) -> pl.Expr:
    """Put an apostrophe before CSV text that a spreadsheet would run as a formula."""
    is_risky = text.str.contains("^" + FORMULA) & ~text.str.contains(PLAIN_NUMBER)
    return pl.when(is_risky).then("'" + text).otherwise(text)


def unguard(text: pl.Expr) -> pl.Expr:
    """Undo `guard`."""
    return pl.when(text.str.contains("^'" + FORMULA)).then(text.str.slice(1)).otherwise(text)


def guarded(frame: pl.DataFrame) -> pl.DataFrame:
    """Guard a frame's headings and text. Empty text becomes null, which CSV leaves unquoted."""
    headings = pl.DataFrame({"name": frame.columns}).select(guard(pl.col("name")))
    # A user's heading may look like a regex to polars, so the columns go by number meanwhile.
    safe = frame.rename({name: str(place) for place, name in enumerate(frame.columns)})
    # Every risky start sorts before the letters, so one quick pass clears most columns.
    may_be_risky = safe.lazy().select(pl.col(pl.String).min() < "A").collect()
    texts = [pl.col(column.name) for column in may_be_risky if column.item()]
    safe = safe.with_columns(pl.when(text != "").then(guard(text)).name.keep() for text in texts)
    safe.columns = headings.to_series().to_list()
    return safe
