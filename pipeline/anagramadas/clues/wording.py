"""The headings, kinds and statuses of results in each language.

Edited results are read back by these words, so a translation of them must never change.
"""

from anagramadas.base.messages import N_, _, current_language, grouped, using_language

# Each list is one message, since a word such as `number` is translated by what it labels.
HEADING_WORDS = N_(
    "date, number, definition, hint, answer, kind, solution, source, alternatives, status, "
    "explanation, probability"
)
KIND_WORDS = N_("letters, number, last, given")
STATUS_WORDS = N_("sure, doubtful, unsolved, known, conflict, unusable, candidate")
PLURAL_STATUS_WORDS = N_("sure, doubtful, unsolved, known, conflict, unusable")


def words_in(language: str, words: str) -> dict[str, str]:
    """Map each word of one of these lists to its translation."""
    with using_language(language):
        return dict(zip(words.split(", "), _(words).split(", "), strict=True))


def counted_status(count: int, status: str) -> str:
    """Write a number of clues with their status, as in `3 doubtful`."""
    words = STATUS_WORDS if count == 1 else PLURAL_STATUS_WORDS
    return f"{grouped(count)} {words_in(current_language(), words)[status]}"
