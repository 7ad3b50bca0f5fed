"""The readings of Spanish words other than verbs, by source. For short, all are called nouns."""

import polars as pl

from anagramadas.letters.columns import is_among, without_accents
from anagramadas.letters.languages import Rules
from anagramadas.lexicon import grades
from anagramadas.lexicon.grades import IS_PLAYABLE, LEMMA, WORD, because, graded
from anagramadas.lexicon.hunspell import FLAGS
from anagramadas.lexicon.spanish import inflection
from anagramadas.lexicon.spanish.evidence import Evidence
from anagramadas.lexicon.spanish.lemma_lists import everyday_nouns

# Among short words, a source's mistakes outnumber its rare words, so they need more evidence.
SHORT = 4
LONGEST_ABBREVIATION = 6
SHORTEST_LONE_HEADWORD = 6
ROMAN_NUMERAL = "^m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})$"
LENGTH = WORD.str.len_chars()
IS_REFLEXIVE_VERB = WORD.str.contains("[aeií]rse$")
IS_ADVERB = WORD.str.ends_with("mente")
PLAYABLE = because(None)


def _matches(text: pl.Expr, patterns: list[str]) -> pl.Expr:
    return text.str.contains("|".join(patterns))


def _rla_inflected(evidence: Evidence, rules: Rules) -> pl.DataFrame:
    """Grade the forms of RLA-ES's entries that have flags."""
    nouns = evidence.rla.filter(FLAGS != "", ~inflection.IS_VERB_FORM, ~inflection.HAS_PRONOUN)
    is_headword = evidence.is_headword(LEMMA)
    # Use doesn't confirm a short word, since any few letters occur in some text.
    is_used = evidence.is_used(WORD).any().over("lemma") & (LEMMA.str.len_chars() > SHORT)
    reason = (
        pl.when(~is_headword & _matches(LEMMA, rules["unpronounceable"]))
        .then(because(grades.ABBREVIATION))
        .when(is_headword | evidence.is_simplemma_noun(LEMMA) | is_used)
        .then(PLAYABLE)
        .otherwise(because(grades.UNCONFIRMED))
    )
    return graded(nouns, reason)


def _rla_uninflected(evidence: Evidence, verbs: pl.Series, rules: Rules) -> pl.DataFrame:
    """Grade RLA-ES's entries with no flags: adverbs, loans, abbreviations with no dot, and more."""
    filed = evidence.simplemma_nouns.select("word", filed_under="lemma")
    # Some of these entries are forms of verbs, unless they are headwords too, as para is.
    entries = evidence.rla_entries.filter(~is_among(WORD, verbs) | evidence.is_headword(WORD))
    entries = entries.join(filed, on="word", how="left")
    # simplemma files an abbreviation under its full word, which is longer.
    is_in_simplemma = (pl.col("filed_under").str.len_chars() <= LENGTH).fill_null(False)
    ends_as_words_do = WORD.str.contains("[aeiouáéíóú]s?$")
    reason = (
        pl.when(IS_REFLEXIVE_VERB)
        .then(because(grades.PRONOUN))
        .when(evidence.is_headword(WORD) | evidence.is_headword(without_accents(WORD)))
        .then(PLAYABLE)
        .when(LENGTH > LONGEST_ABBREVIATION)
        .then(PLAYABLE)
        .when(_matches(WORD, rules["unpronounceable"]))
        .then(because(grades.ABBREVIATION))
        .when(is_in_simplemma)
        .then(PLAYABLE)
        .when(ends_as_words_do)
        .then(because(grades.UNCONFIRMED))
        .otherwise(because(grades.ABBREVIATION))
    )
    lemma = pl.when(is_in_simplemma).then("filed_under").otherwise(WORD)
    return graded(entries.with_columns(lemma=lemma), reason)


def _headwords(evidence: Evidence, rules: Rules) -> pl.DataFrame:
    """Grade the headwords that RLA-ES lacks. None is conjugated, as many verbs are obsolete."""
    words = evidence.headwords.to_frame("word").filter(WORD.str.contains(grades.LOWER_CASE_WORD))
    words = words.join(evidence.rla, on="word", how="anti").with_columns(lemma=WORD)
    is_suspect = (
        evidence.is_name(WORD)
        | evidence.is_english(WORD)
        | _matches(WORD, rules["unpronounceable"])
    )
    in_simplemma = words.join(evidence.simplemma, on="word", how="semi")["word"]
    is_in_simplemma = is_among(WORD, in_simplemma)
    could_stand_alone = (LENGTH >= SHORTEST_LONE_HEADWORD) & ~_matches(
        WORD, rules["often_obsolete"]
    )
    reason = (
        pl.when(IS_REFLEXIVE_VERB)
        .then(because(grades.PRONOUN))
        .when(is_in_simplemma & (LENGTH > SHORT))
        .then(PLAYABLE)
        .when((is_in_simplemma | could_stand_alone) & ~is_suspect)
        .then(PLAYABLE)
        .otherwise(because(grades.UNCONFIRMED))
    )
    singulars = graded(words, reason)
    # The list doesn't say which are nouns, so a plural is playable only if simplemma has it too.
    nouns = singulars.filter(IS_PLAYABLE, ~IS_ADVERB, ~WORD.str.contains(grades.INFINITIVE))
    return pl.concat(
        [
            singulars,
            graded(inflection.inflected(nouns["word"], inflection.PLURAL), grades.UNCONFIRMED),
        ]
    )


def _simplemma(evidence: Evidence, playable: pl.Series, rules: Rules) -> pl.DataFrame:
    """Grade simplemma's forms. A regular one of a `playable` lemma has two sources."""
    is_foreign = _matches(LEMMA, rules["foreign"]) & ~evidence.is_used(LEMMA)
    listed = evidence.simplemma_nouns.filter(~is_foreign)
    regular = inflection.inflected(listed["lemma"], inflection.FEMININE_AND_PLURAL).with_columns(
        is_regular=True
    )
    listed = listed.join(regular, on=["word", "lemma"], how="left")
    is_regular = pl.col("is_regular").fill_null(False)
    has_playable_lemma = is_among(LEMMA, playable)
    # RLA-ES gives its own entries every feminine that they have.
    is_unlisted_feminine = is_among(LEMMA, evidence.rla_lemmas) & ~LEMMA.str.ends_with("a")
    is_unlisted_feminine &= WORD.str.contains("as?$")
    reason = (
        pl.when(WORD.str.contains(ROMAN_NUMERAL))
        .then(because(grades.ABBREVIATION))
        .when(~has_playable_lemma & evidence.is_english(LEMMA))
        .then(because(grades.UNKNOWN))
        .when(_matches(LEMMA, rules["unpronounceable"]))
        .then(because(grades.ABBREVIATION))
        .when(has_playable_lemma & is_regular & ~is_unlisted_feminine & (LENGTH > SHORT))
        .then(PLAYABLE)
        .when(is_regular | (has_playable_lemma & evidence.is_used(WORD)))
        .then(because(grades.UNCONFIRMED))
        .otherwise(because(grades.UNKNOWN))
    )
    forms = graded(listed, reason)
    lack_a_plural = forms.filter(pl.len().over("lemma") == 1, WORD == LEMMA, LENGTH >= SHORT)
    plurals = inflection.inflected(
        lack_a_plural.filter(~IS_ADVERB)["word"], inflection.PLURAL
    ).filter(WORD != LEMMA)
    plurals = plurals.join(lack_a_plural.drop("word"), on="lemma")
    return pl.concat([forms, graded(plurals, grades.at_best(grades.UNCONFIRMED))])


def noun_readings(evidence: Evidence, verbs: pl.Series, rules: Rules) -> pl.DataFrame:
    """Return the readings of all but verbs. `verbs` has the forms already read as verbs."""
    confirmed = pl.concat(
        [
            _rla_inflected(evidence, rules),
            _rla_uninflected(evidence, verbs, rules),
            _headwords(evidence, rules),
            everyday_nouns(evidence),
        ]
    )
    playable = confirmed.filter(IS_PLAYABLE)["word"]
    return pl.concat([confirmed, _simplemma(evidence, playable, rules)])
