"""The readings of Spanish verbs. Only RLA-ES is trusted to conjugate.

simplemma builds many forms by putting an ending on a stem, blind to spelling and irregularity
(*solloze*, *colgas*). Those are dropped, and its -ar verbs are conjugated by RLA-ES's rules.
"""

import polars as pl

from anagramadas.letters.columns import is_among
from anagramadas.letters.languages import Rules
from anagramadas.lexicon import grades
from anagramadas.lexicon.grades import IS_VALID, LEMMA, WORD, because, graded
from anagramadas.lexicon.hunspell import FLAGS
from anagramadas.lexicon.spanish import inflection, pronouns
from anagramadas.lexicon.spanish.evidence import Evidence
from anagramadas.lexicon.spanish.inflection import FORM, STEM
from anagramadas.lexicon.spanish.lemma_lists import everyday_verbs

# What follows a stem that has the stress, and so may change: piens-o, piens-es.
AFTER_A_STRESSED_STEM = "(o|[ae][sn]?)$"
DIPHTHONG = "[iü]e|(^|[^gq])ue"  # The u of gelifique is only spelling.
# Even in an irregular verb, one form gives others: an ending, and those that can take its place.
IMPLIED_ENDINGS = {
    "r": "d",
    "steis": "ste",
    "ron": "ra ras rais ran se ses seis sen re res reis ren",
}


def _listed_forms(evidence: Evidence) -> pl.DataFrame:
    """Return the forms that RLA-ES lists one by one (*hubo*, *vaya*), with simplemma's lemmas."""
    is_rla_verb = is_among(LEMMA, evidence.rla_lemmas)
    known = evidence.simplemma_verbs.filter(is_rla_verb, WORD != LEMMA)
    return known.join(evidence.rla_entries, on="word", how="semi")


def _suppletive_forms(rules: Rules) -> pl.DataFrame:
    suppletive = rules["suppletive"]
    forms = [
        (word, lemma)
        for lemma, own in suppletive["verbs"].items()
        for word in (*own.split(), *suppletive["both"].split())
    ]
    return pl.DataFrame(forms, schema=FORM, orient="row")


def _implied_forms(forms: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Fill gaps in RLA-ES's verbs with words that a source has: *pudieron* gives *pudiese*."""
    made = []
    for ending, others in IMPLIED_ENDINGS.items():
        stems = forms.filter(WORD.str.ends_with(ending)).with_columns(WORD.str.strip_suffix(ending))
        made += [stems.with_columns(WORD + other) for other in others.split()]
    lacking = pl.concat(made).join(forms, on=FORM, how="anti")
    return lacking.join(evidence.simplemma, on="word", how="semi")


def _regular_alternatives(rules: Rules) -> pl.DataFrame:
    """Conjugate verbs that may also be regular: if in -ir, only in the future and conditional."""
    regular = inflection.inflected(
        pl.Series(rules["also_regular"].split()), inflection.REGULAR_VERB
    )
    return regular.filter(LEMMA.str.ends_with("ar") | WORD.str.starts_with(LEMMA))


def _regular_verbs(evidence: Evidence, listed: pl.DataFrame) -> pl.DataFrame:
    """Return simplemma's forms of the -ar verbs that RLA-ES lacks, or conjugates only in part."""
    has_every_flag = pl.all_horizontal(FLAGS.str.contains(flag) for flag in inflection.REGULAR_VERB)
    settled = evidence.rla.filter(has_every_flag | FLAGS.str.contains("[IX]"), WORD == LEMMA)
    is_settled = is_among(LEMMA, settled["lemma"]) | is_among(LEMMA, listed["lemma"])
    return evidence.simplemma_verbs.filter(LEMMA.str.ends_with("ar"), ~is_settled)


def _conjugated(verbs: pl.DataFrame) -> pl.DataFrame:
    """Conjugate regularly, but where simplemma gives the stem a diphthong, take its forms."""
    regular = inflection.inflected(verbs["lemma"], inflection.REGULAR_VERB)
    changed = verbs.join(regular, on=FORM, how="anti").filter(
        WORD.str.count_matches(DIPHTHONG) > LEMMA.str.count_matches(DIPHTHONG),
        WORD.str.contains(AFTER_A_STRESSED_STEM),
        ~WORD.str.starts_with(STEM),
    )
    has_stressed_stem = WORD.str.strip_prefix(STEM).str.contains("^" + AFTER_A_STRESSED_STEM)
    is_replaced = has_stressed_stem & is_among(LEMMA, changed["lemma"])
    return pl.concat([regular.filter(~is_replaced), changed])


def _prefixed_forms(evidence: Evidence, rules: Rules) -> pl.DataFrame:
    """Find simplemma's forms that are a prefix on a form of RLA-ES's: *teledirijo*."""
    prefix = f"^({'|'.join(rules['verb_prefixes'].split())})"
    prefixed = evidence.simplemma_verbs.filter(
        LEMMA.str.contains(prefix), ~is_among(LEMMA, evidence.conjugated_verbs)
    )
    bases = [WORD.str.replace(prefix, ""), LEMMA.str.replace(prefix, "")]
    return prefixed.join(evidence.rla, left_on=bases, right_on=FORM, how="semi")


def _unrefuted_forms(evidence: Evidence, regular_verbs: pl.Series) -> pl.DataFrame:
    """Return simplemma's forms, less the bare stem and ending of any verb that we can conjugate."""
    can_conjugate = is_among(LEMMA, pl.concat([evidence.conjugated_verbs, regular_verbs.unique()]))
    return evidence.simplemma_verbs.filter(~(can_conjugate & WORD.str.starts_with(STEM)))


def _other_readings(evidence: Evidence, listed: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Grade the forms that only simplemma has."""
    regular_verbs = _regular_verbs(evidence, listed)
    # RLA-ES lists an obsolete verb with no flags.
    is_obsolete = is_among(LEMMA, evidence.rla_entries["word"])
    reason = (
        pl.when(is_obsolete).then(because(grades.UNKNOWN)).otherwise(because(grades.UNCONFIRMED))
    )
    # New verbs all end in -ar, so any other that RLA-ES lacks is obsolete or misspelt.
    doubtful = _unrefuted_forms(evidence, regular_verbs["lemma"])
    return pl.concat(
        [
            graded(_conjugated(regular_verbs), reason),
            graded(_prefixed_forms(evidence, rules), grades.UNCONFIRMED),
            graded(_regular_alternatives(rules), grades.UNCONFIRMED),
            graded(doubtful, grades.UNKNOWN),
        ]
    )


def _voseo_forms(evidence: Evidence, readings: pl.DataFrame) -> pl.DataFrame:
    """Find simplemma's forms such as *volvás*, which is *volváis* without its i."""
    with_vosotros = readings.filter(WORD.str.contains("[áé]is$"))
    with_vos = with_vosotros.with_columns(WORD.str.replace("is$", "s"))
    return graded(
        with_vos.join(evidence.simplemma_verbs, on=FORM, how="semi"),
        grades.at_best(grades.UNCONFIRMED),
    )


def verb_readings(evidence: Evidence, rules: Rules) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the verbs' readings, and the forms among them that take pronouns."""
    suppletive = _suppletive_forms(rules)
    listed = pl.concat(
        [_listed_forms(evidence).join(suppletive, on="lemma", how="anti"), suppletive]
    )
    by_flags = evidence.rla.filter(inflection.IS_VERB_FORM, ~inflection.HAS_PRONOUN).select(FORM)
    by_flags = by_flags.join(suppletive, on="lemma", how="anti")
    implied = _implied_forms(pl.concat([by_flags, listed]), evidence)
    by_rule = graded(pl.concat([by_flags, implied, everyday_verbs(evidence)]), None)
    others = _other_readings(evidence, listed, rules)
    plain = pl.concat([by_rule, graded(listed, None), others])
    infinitives = plain.select("lemma", "reason").unique().with_columns(word=LEMMA)
    valid_forms = pl.concat(part.filter(IS_VALID).select(FORM) for part in (plain, infinitives))
    hosts = pronouns.hosts(valid_forms, evidence.used, rules)

    met = pl.concat([evidence.simplemma_verbs["word"], evidence.rla_entries["word"], evidence.used])
    attached = pronouns.with_pronouns(met, hosts)
    readings = [
        by_rule,
        graded(listed.join(attached, on=FORM, how="anti"), None),
        graded(evidence.rla.filter(inflection.HAS_PRONOUN), grades.PRONOUN),
        graded(attached, grades.PRONOUN),
        graded(infinitives.with_columns(WORD + "se"), grades.at_best(grades.PRONOUN)),
        _voseo_forms(evidence, plain),
        others,
    ]
    return pl.concat(readings), hosts
