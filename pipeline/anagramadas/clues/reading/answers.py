"""The answers that a table gives, less the placeholders that stand for none."""

import re

import polars as pl

from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.hints import definition_and_hint
from anagramadas.letters.columns import fold_column
from anagramadas.letters.folding import fold

# Folded, so marks such as ? and - are the empty one. Model-written.
NO_ANSWER = ["", *"x xx xxx na nd nose nolose niidea pdte pte pend pending unsolved tbd".split()]
NO_ANSWER += "sinresolver sinrespuesta sinsolucion porresolver".split()
ALSO_A_WORD = "pendiente"


def _could_spell(word: str, definition: str, hint: str) -> bool:
    """Tell whether a word is an anagram of a clue's letters, or of a run that it counts."""
    definition, hint = definition_and_hint(definition, hint)
    sources = [fold(hint)]
    if hint == str(len(word)):
        words = [fold(each) for each in re.findall(r"\w+", definition)]
        starts = range(len(words))
        sources = ["".join(words[at : at + more + 1]) for at in starts for more in range(len(word))]
    return any(sorted(source) == sorted(word) for source in sources)


def _without_placeholders(answers: pl.Series, table: ClueTable) -> pl.Series:
    if (answers == "").all():
        return answers
    folded = fold_column(answers)
    suspects = (folded == ALSO_A_WORD).arg_true()
    rows = table.rows(suspects)
    clues = zip(rows.column("definition"), rows.column("hint"), strict=True)
    is_the_word = pl.Series([_could_spell(ALSO_A_WORD, *clue) for clue in clues], dtype=pl.Boolean)
    lacking = pl.concat([folded.is_in(NO_ANSWER).arg_true(), suspects.filter(~is_the_word)])
    return answers.clone().scatter(lacking.sort(), "")


def answers_of(table: ClueTable) -> pl.Series:
    """Return each row's answer, or else the solution typed over ours, or else empty text."""
    answers = table.column("answer")
    if not table.may_have_placeholders:
        return answers
    answers = _without_placeholders(answers, table)
    corrections = _without_placeholders(table.origins["correction"], table)
    return answers.zip_with(answers != "", corrections)
