"""Our own output, edited and fed back in, in either language."""

import polars as pl

from anagramadas.base.messages import LANGUAGES
from anagramadas.clues.wording import HEADING_WORDS, KIND_WORDS, STATUS_WORDS, words_in
from anagramadas.letters.columns import fold_column, sorted_letters
from anagramadas.letters.folding import fold
from anagramadas.tables.headings import heading_key
from anagramadas.tables.read.grids import text_column

RESULTS = ("kind", "solution", "source", "alternatives", "status", "explanation")
MARKS_OF_OUR_OUTPUT = {"solution", "alternatives", "status"}
STATUSES = {
    fold(word): status
    for language in LANGUAGES
    for status, word in words_in(language, STATUS_WORDS).items()
}


def _holds_our_words(columns: dict[str, pl.Series], language: str) -> bool:
    """Tell our Spanish results from a listener's own columns, which may well be headed alike."""

    def has_a_word_of_ours(name: str, words: str) -> bool:
        cells = fold_column(text_column(columns[name]).fill_null(""))
        return (
            cells.is_empty() or cells.is_in([*map(fold, words_in(language, words).values())]).any()
        )

    has_our_kinds = "kind" in columns and has_a_word_of_ours("kind", KIND_WORDS)
    return has_a_word_of_ours("status", STATUS_WORDS) and (
        has_our_kinds or "explanation" in columns
    )


def places_of_results(columns: list[pl.Series]) -> dict[str, int]:
    """Find our own columns, if there are any. Of two alike, ours is the later."""
    places = {heading_key(column.name): place for place, column in enumerate(columns)}
    for language in LANGUAGES:
        keys = {name: heading_key(word) for name, word in words_in(language, HEADING_WORDS).items()}
        ours = {name: places[keys[name]] for name in RESULTS if keys[name] in places}
        if not ours.keys() >= MARKS_OF_OUR_OUTPUT:
            continue
        # We don't always write a probability, so one that comes before ours is the user's.
        if places.get(keys["probability"], 0) > ours["status"]:
            ours["probability"] = places[keys["probability"]]
        found = {name: columns[place] for name, place in ours.items()}
        if language == "en" or _holds_our_words(found, language):
            return ours
    return {}


def read_results(columns: list[pl.Series], places: dict[str, int]) -> pl.DataFrame:
    """Return our columns as text, with the English headings and statuses."""
    results = pl.DataFrame({name: text_column(columns[at]) for name, at in places.items()})
    results = results.select(pl.all().fill_null("").str.strip_chars())
    return results.with_columns(status=fold_column(results["status"]).replace(STATUSES))


def _with_candidates() -> pl.Expr:
    """Add to a clue's alternatives the words of the `candidate` rows below it."""
    is_candidate = pl.col("status") == "candidate"
    words = pl.when(is_candidate).then("solution").otherwise("alternatives")
    return words.str.join(", ").over((~is_candidate).cum_sum())


def corrections(results: pl.DataFrame, has_answers: bool) -> pl.DataFrame:
    """Return each `correction` that the user typed over our solution, or else what `seems_ours`."""
    # An alternative may be copied with the note of what it needs.
    note = r" \([^()]*\)"
    solution = pl.col("solution").str.replace(note, "").str.strip_chars()
    status = pl.col("status")
    # Ours is not among its own alternatives, and has its source's letters.
    alternatives = _with_candidates().str.replace_all(note, "").str.to_lowercase()
    was_changed = alternatives.str.split(", ").list.contains(solution.str.to_lowercase())
    if "source" in results:
        letters = sorted_letters(pl.lit(fold_column(results["solution"])))
        source_letters = sorted_letters(pl.lit(fold_column(results["source"])))
        was_changed |= (letters != source_letters) & (source_letters != "")
    # A known solution is a copy of the answer column, if there is one, and goes if that is cleared.
    is_a_copy = status.is_in(["known", "conflict"]) & has_answers
    was_solved = status.is_in(["sure", "doubtful"])
    is_theirs = pl.when(was_solved).then(was_changed).otherwise(~is_a_copy)
    source_if_any = pl.selectors.by_name("source", require_all=False)
    shown = pl.concat_str(alternatives, source_if_any, separator=",")
    return results.select(
        correction=pl.when(is_theirs).then(solution).otherwise(pl.lit("")),
        seems_ours=pl.when(was_solved & ~was_changed).then(pl.struct(solution, shown=shown)),
    )
