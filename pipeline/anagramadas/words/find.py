"""Find words by pattern, letters, lemma, length and frequency."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.messages import any_of, named
from anagramadas.base.notices import warn
from anagramadas.base.validation import Positive, a_string
from anagramadas.corpus.store import Corpus, kept_in_memory
from anagramadas.corpus.words import WordOptions, WordsByLength, commonest_first, words_of
from anagramadas.letters.columns import fold_column, is_among
from anagramadas.letters.folding import ACCENTED, fold, require_letters, spell, stray
from anagramadas.tables.batch import Table

FOUND = pl.Schema({"word": pl.String, "lemma": pl.String, "per_million": pl.Float64})
DETAILED = pl.Schema({**FOUND, "count": pl.Int64()})
ANY_LETTER = "."
ANY_LETTERS = "*"
WILDCARDS = {".": ANY_LETTER, "?": ANY_LETTER, "_": ANY_LETTER, "*": ANY_LETTERS, "…": "..."}
FOLDED = pl.col("folded")


def _pattern(option: str, text: str) -> str:
    """Fold a pattern, but keep its accents. Punctuation is refused: it may be meant as a regex."""
    pattern = ""
    for character in "".join(spell(a_string(option, text)).split()):
        folded = fold(character, keep=ACCENTED)
        if character not in WILDCARDS and (not folded or stray(fold(folded))):
            raise input_error(
                "The pattern {text!r} has {character!r}. Use letters, . "
                "for one letter and * for any number.",
                text=text,
                character=character,
            )
        pattern += WILDCARDS.get(character, folded)
    if not 1 <= len(pattern) <= limits.QUERY_LETTERS:
        raise input_error(
            "The pattern {text!r} must have from 1 to {limit:,} letters and marks, as in c..a.",
            text=text,
            limit=limits.QUERY_LETTERS,
        )
    return re.sub(r"\*+", ANY_LETTERS, pattern)


def _letters(option: str, text: str) -> str:
    require_letters(option, [a_string(option, text)])
    return text


@dataclass(frozen=True, kw_only=True)
class FindOptions(WordOptions):
    pattern: Annotated[str | None, _pattern] = None
    letters: Annotated[str | None, _letters] = None
    lemma: Annotated[str | None, _letters] = None
    top: Positive = None
    accents: bool = False
    details: bool = False

    @property
    def kept_accents(self) -> str:
        return ACCENTED if self.accents else ""

    @property
    def folded_pattern(self) -> str:
        return fold(self.pattern or ANY_LETTERS, keep=ANY_LETTER + ANY_LETTERS + self.kept_accents)

    @property
    def lengths(self) -> range:
        """Return the lengths that a word could have, so that no others are read."""
        fixed = len(self.folded_pattern.replace(ANY_LETTERS, ""))
        longest = limits.QUERY_LETTERS if ANY_LETTERS in self.folded_pattern else fixed
        shortest = max(fixed, self.min_length or 1)
        return range(shortest, min(longest, self.max_length or longest) + 1)


@kept_in_memory
def _readings(corpus: Corpus) -> pl.DataFrame:
    """Return `word, lemma` for every lemma of every word. The corpus holds only a word's first."""
    from anagramadas.lexicon.default import other_lemmas

    first = corpus.words(None, ["word", "lemma"]).drop_nulls()
    return pl.concat([first, other_lemmas(corpus.language)])


def _spelled_like(text: str, spellings: pl.Series) -> pl.Series:
    """Find text among spellings. It is matched without accents only if none is spelled so."""
    exact = spellings.filter(spellings.str.to_lowercase() == text)
    return exact if len(exact) else spellings.filter(fold_column(spellings) == fold(text))


def _forms_of(lemma: str, corpus: Corpus) -> pl.Series:
    """Return a lemma's forms, and point out a form that was given in place of its lemma."""
    readings = _readings(corpus)
    spelled = spell(lemma.strip())
    lemmas = readings["lemma"].unique()
    meant = _spelled_like(spelled, lemmas)
    if meant.is_empty():  # A verb is filed without its -se.
        meant = _spelled_like(re.sub("(?<=[aeií]r)se$", "", spelled), lemmas)
    own_lemmas = readings.filter(word=spelled)["lemma"].unique(maintain_order=True)
    if len(own_lemmas) and spelled not in own_lemmas.str.to_lowercase():
        choices = any_of(named("lemma", own) for own in own_lemmas)
        warn("{lemma!r} is a form of another word. Try {choices}.", lemma=lemma, choices=choices)
    return readings.filter(is_among(pl.col("lemma"), meant))["word"]


def find_words(options: FindOptions) -> Table:
    """Give the playable words that meet every condition, commonest first."""
    corpus = options.opened_corpus
    schema = DETAILED if options.details else FOUND
    columns = (*schema, "folded", "playable")
    words = WordsByLength(corpus, columns, options.audience, load=words_of).of(options.lengths)
    if options.accents:
        words = words.with_columns(folded=fold_column(words["word"], keep=ACCENTED))
    conditions = [FOLDED.str.contains(f"^{options.folded_pattern.replace(ANY_LETTERS, '.*')}$")]
    for letter, count in Counter(fold(options.letters or "", options.kept_accents)).items():
        conditions.append(FOLDED.str.count_matches(letter, literal=True) >= count)
    if options.lemma is not None:
        conditions.append(is_among(pl.col("word"), _forms_of(options.lemma, corpus)))
    if options.min_frequency:
        conditions.append(pl.col("per_million") >= options.min_frequency)
    if not options.all_forms:
        conditions.append(pl.col("playable"))
    found = commonest_first(words.lazy().filter(conditions).select(*schema).collect())
    return Table(schema, [found[: options.top]])
