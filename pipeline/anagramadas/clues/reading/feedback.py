"""Our own output, edited and fed back in, in either language."""

import polars as pl

from anagramadas.clues.messages import ENGLISH, EVERY_WORDING
from anagramadas.letters.columns import fold_column, sorted_letters
from anagramadas.tables.grids import text_column
from anagramadas.tables.headers import heading_key

RESULTS = ("kind", "solution", "source", "alternatives", "status", "explanation")
MARKS_OF_OUR_OUTPUT = {"solution", "alternatives", "status"}
STATUSES = {
    word: status for wording in EVERY_WORDING for status, word in wording.section("status").items()
}


def places_of_results(columns: list[pl.Series]) -> dict[str, int]:
    """Find our own columns, if there are any. Of two alike, ours is the later."""
    places = {heading_key(column.name): place for place, column in enumerate(columns)}
    for wording in EVERY_WORDING:
        headings = {name: heading_key(wording.text(f"heading.{name}")) for name in RESULTS}
        ours = {name: places[key] for name, key in headings.items() if key in places}
        if not ours.keys() >= MARKS_OF_OUR_OUTPUT:
            continue
        # A listener's own sheet may well have the Spanish headings, but not our statuses.
        statuses = text_column(columns[ours["status"]])
        if wording == ENGLISH or statuses.is_empty() or statuses.is_in([*STATUSES]).any():
            return ours
    return {}


def read_results(columns: list[pl.Series], places: dict[str, int]) -> pl.DataFrame:
    """Return our columns as text, with the English headings and statuses."""
    results = pl.DataFrame({name: text_column(columns[at]) for name, at in places.items()})
    return results.fill_null("").with_columns(pl.col("status").replace(STATUSES))


def corrections(results: pl.DataFrame, has_answers: bool) -> pl.Series:
    """Return the solutions that the user typed over ours."""
    # An alternative may be copied with the note of what it needs.
    note = r" \([^()]*\)"
    solution = pl.col("solution").str.replace(note, "").str.strip_chars()
    status = pl.col("status")
    # Ours is not among its own alternatives, and has its source's letters.
    alternatives = (
        pl.col("alternatives").str.replace_all(note, "").str.to_lowercase().str.split(", ")
    )
    was_changed = alternatives.list.contains(solution.str.to_lowercase())
    if "source" in results:
        letters = sorted_letters(pl.lit(fold_column(results["solution"])))
        source_letters = sorted_letters(pl.lit(fold_column(results["source"])))
        was_changed |= (letters != source_letters) & (source_letters != "")
    # A known solution is a copy of the answer column, if there is one, and goes if that is cleared.
    is_a_copy = status.is_in(["known", "conflict"]) & has_answers
    is_theirs = pl.when(status.is_in(["sure", "doubtful"])).then(was_changed).otherwise(~is_a_copy)
    return results.select(pl.when(is_theirs).then(solution).otherwise(pl.lit(""))).to_series()
