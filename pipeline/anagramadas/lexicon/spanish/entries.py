"""The Spanish lexicon, from three sources that check one another and our own list of lemmas.

`verbs.py` and `nouns.py` give *readings*: rows of `word, lemma, reason`. A word takes its best one.
The patterns and the closed lists are in `letters/rules/es.toml`.
"""

import polars as pl

from anagramadas.letters.columns import is_among, without_accents
from anagramadas.letters.folding import ACCENTED
from anagramadas.letters.languages import Rules
from anagramadas.lexicon import grades
from anagramadas.lexicon.grades import IS_PLAYABLE, IS_VALID, LEMMA, REASON, WORD, because, graded
from anagramadas.lexicon.spanish import pronouns, suffixes
from anagramadas.lexicon.spanish.evidence import Evidence
from anagramadas.lexicon.spanish.lemma_lists import inflect_school_list
from anagramadas.lexicon.spanish.nouns import noun_readings
from anagramadas.lexicon.spanish.verbs import verb_readings

BEST_FIRST = [
    None,
    grades.PRONOUN,
    grades.FOREIGN,
    grades.ABBREVIATION,
    grades.DIMINUTIVE,
    grades.SUPERLATIVE,
    grades.NAME,
    grades.UNCONFIRMED,
    grades.UNKNOWN,
]


def _with_closed_lists(readings: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Let the closed lists settle the shortest words and the abbreviations."""
    listed = rules["two_letters"].split()
    abbreviations = rules["abbreviations"].split()
    is_abbreviation = (WORD.str.len_chars() <= 2) | is_among(LEMMA, abbreviations)
    reason = (
        pl.when(IS_VALID & is_among(WORD, listed))
        .then(because(None))
        .when(IS_VALID & is_abbreviation)
        .then(because(grades.ABBREVIATION))
        .otherwise(REASON)
    )
    readings = graded(readings, reason)
    added = pl.DataFrame({"word": listed, "lemma": listed})
    added = added.join(readings.filter(IS_PLAYABLE), on="word", how="anti")
    return pl.concat([readings, graded(added, None)])


def _lacks_its_accent(readings: pl.DataFrame) -> pl.Expr:
    """Mark the words that are one of these playable ones without its accent: *musica*, *exito*."""
    accented = readings.filter(IS_PLAYABLE, WORD.str.contains(f"[{ACCENTED}]"))
    return is_among(WORD, accented.select(without_accents(WORD)).to_series())


def _without_dropped_accents(nouns: pl.DataFrame) -> pl.DataFrame:
    is_a_slip = (REASON == grades.UNCONFIRMED) & _lacks_its_accent(nouns)
    return graded(nouns, pl.when(is_a_slip).then(because(grades.UNKNOWN)).otherwise(REASON))


def _without_misbuilt(readings: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    return readings.filter(~WORD.str.contains("|".join(rules["misbuilt"])))


def _suffixed(words: pl.Series, bases: pl.DataFrame, readings: pl.DataFrame) -> pl.DataFrame:
    """Read words as diminutives and superlatives, unless they only lack an accent."""
    alike = readings.filter(WORD.str.contains("it[oa]s?$"))
    return suffixes.with_suffixes(words, bases).filter(~_lacks_its_accent(alike))


def _best_readings(readings: pl.DataFrame, evidence: Evidence) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return each word's best reading, and `word, lemma` for its others of the same grade.

    In a tie, a headword is its own lemma: *canto*, *para*.
    """
    grade = REASON.replace_strict(BEST_FIRST, range(len(BEST_FIRST)), return_dtype=pl.UInt8)
    is_own_lemma = WORD == LEMMA
    preferences = [
        grade,
        ~(is_own_lemma & evidence.is_headword(WORD)),
        pl.col("is_usual").is_null(),
        ~is_own_lemma,
        LEMMA,
    ]
    # Most words have one reading, and only the others need ranking.
    readings = readings.lazy().unique().sort("word").collect()
    is_contested = WORD.eq_missing(WORD.shift(1)) | WORD.eq_missing(WORD.shift(-1))
    usual = evidence.simplemma.select("word", "lemma", is_usual=True)
    contested = readings.filter(is_contested).join(usual, on=["word", "lemma"], how="left")
    ranked = contested.sort(preferences).drop("is_usual")
    best = ranked.filter(WORD.is_first_distinct())
    others = ranked.filter(~WORD.is_first_distinct(), IS_VALID)
    as_good = others.join(best, on=["word", "reason"], how="semi", nulls_equal=True)
    entries = readings.filter(~is_contested).merge_sorted(best.sort("word"), "word")
    return entries, as_good.select("word", "lemma").sort("word", "lemma")


def spanish_lexicon(evidence: Evidence, rules: Rules) -> dict[str, pl.DataFrame]:
    """Return the tables that `default.py` stages, by name."""
    verbs, hosts = verb_readings(evidence, rules)
    known_verbs = verbs.filter(IS_PLAYABLE | (REASON == grades.PRONOUN))["word"]
    nouns = noun_readings(evidence, known_verbs, rules)
    bases = suffixes.bases(nouns, evidence)
    suffixed = _suffixed(pl.concat([evidence.used, nouns["word"]]), bases, nouns)
    names = graded(evidence.names, grades.NAME)
    readings = pl.concat([verbs, _without_dropped_accents(nouns), suffixed, names])
    readings = _with_closed_lists(_without_misbuilt(readings, rules), rules)
    entries, other_lemmas = _best_readings(readings, evidence)
    return {
        "entries": entries,
        "hosts": hosts,
        "bases": bases,
        "other_lemmas": other_lemmas,
        "school": inflect_school_list(_without_misbuilt(verbs, rules), evidence),
    }


def derived(
    words: pl.Series, entries: pl.DataFrame, hosts: pl.DataFrame, bases: pl.DataFrame
) -> pl.DataFrame:
    """Grade those of some unlisted words that have -mente, pronouns or another suffix."""
    adverbs = words.to_frame("word").filter(WORD.str.contains("...[aelrz]mente$"))
    adjective = WORD.str.strip_suffix("mente")
    stems = entries.filter(is_among(WORD, adverbs.select(adjective).to_series()), IS_VALID)
    # Of a verb's forms only a participle makes an adverb, but some adjectives end as verbs do.
    is_adjective = ~LEMMA.str.contains(grades.INFINITIVE) | WORD.str.contains("([aií]da|ar|ta)$")
    adverbs = adverbs.filter(is_among(adjective, stems.filter(is_adjective)["word"]))
    readings = [
        graded(adverbs.with_columns(lemma=WORD), grades.UNCONFIRMED),
        graded(pronouns.with_pronouns(words, hosts), grades.PRONOUN),
        _suffixed(words, bases, entries),
    ]
    return pl.concat(readings).filter(WORD.is_first_distinct())
