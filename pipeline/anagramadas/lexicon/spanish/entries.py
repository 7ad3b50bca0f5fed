"""The Spanish lexicon, from three sources that check one another.

`verbs.py` and `nouns.py` give *readings*: rows of `word, lemma, reason`. A word takes its best one.
The patterns and the closed lists are in `letters/rules/es.toml`.
"""

import polars as pl

from anagramadas.letters.columns import is_among, without_accents
from anagramadas.letters.folding import ACCENTED
from anagramadas.letters.languages import Rules
from anagramadas.lexicon import grades
from anagramadas.lexicon.grades import IS_PLAYABLE, IS_VALID, LEMMA, REASON, WORD, because, graded
from anagramadas.lexicon.spanish import pronouns
from anagramadas.lexicon.spanish.evidence import Evidence
from anagramadas.lexicon.spanish.nouns import noun_readings
from anagramadas.lexicon.spanish.verbs import verb_readings

BEST_FIRST = [
    None,
    grades.PRONOUN,
    grades.ABBREVIATION,
    grades.NAME,
    grades.UNCONFIRMED,
    grades.UNKNOWN,
]


def _with_closed_lists(readings: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Let the closed lists settle the shortest words and the abbreviations."""
    listed = [*rules["two_letters"].split(), *rules["additions"].split()]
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


def _without_dropped_accents(nouns: pl.DataFrame) -> pl.DataFrame:
    """Reject an unconfirmed word that is a playable one without its accent: *musica*, *asi*."""
    accented = nouns.filter(IS_PLAYABLE, WORD.str.contains(f"[{ACCENTED}]"))
    stripped = accented.select(without_accents(WORD)).to_series()
    is_a_slip = (REASON == grades.UNCONFIRMED) & is_among(WORD, stripped)
    return graded(nouns, pl.when(is_a_slip).then(because(grades.UNKNOWN)).otherwise(REASON))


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
    readings = pl.concat(
        [verbs, _without_dropped_accents(nouns), graded(evidence.names, grades.NAME)]
    )
    entries, other_lemmas = _best_readings(_with_closed_lists(readings, rules), evidence)
    return {"entries": entries, "hosts": hosts, "other_lemmas": other_lemmas}


def derived(words: pl.Series, entries: pl.DataFrame, hosts: pl.DataFrame) -> pl.DataFrame:
    """Grade those of some unlisted words that are adverbs in -mente, or verbs with pronouns."""
    adverbs = words.to_frame("word").filter(WORD.str.contains("...[aelrz]mente$"))
    adjective = WORD.str.strip_suffix("mente")
    bases = entries.filter(is_among(WORD, adverbs.select(adjective).to_series()), IS_VALID)
    # Of a verb's forms only a participle makes an adverb, but some adjectives end as verbs do.
    is_adjective = ~LEMMA.str.contains(grades.INFINITIVE) | WORD.str.contains("([aií]da|ar|ta)$")
    adverbs = adverbs.filter(is_among(adjective, bases.filter(is_adjective)["word"]))
    attached = pronouns.with_pronouns(words, hosts).join(adverbs, on="word", how="anti")
    own_lemmas = adverbs.with_columns(lemma=WORD)
    return pl.concat([graded(own_lemmas, grades.UNCONFIRMED), graded(attached, grades.PRONOUN)])
