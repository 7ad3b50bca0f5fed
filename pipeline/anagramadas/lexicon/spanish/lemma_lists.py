"""Our own lists of lemmas, `everyday.csv` and `school.csv`, and the forms that they give.

A row has a `lemma`, its `class`, and what is `irregular` about it: a noun's plurals, or a verb of
RLA-ES that conjugates as this one does.
"""

from importlib.resources import files

import polars as pl

from anagramadas.letters.columns import is_among
from anagramadas.lexicon import grades
from anagramadas.lexicon.grades import IS_PLAYABLE, LEMMA, WORD, because, graded
from anagramadas.lexicon.spanish import inflection
from anagramadas.lexicon.spanish.evidence import Evidence
from anagramadas.lexicon.spanish.inflection import FORM, STEM

NOUN = "noun"
GENDERED = "gendered"
INVARIABLE = "invariable"
VERB = "verb"
FOREIGN = "foreign"
CLASSES = pl.Enum([NOUN, GENDERED, INVARIABLE, VERB, FOREIGN])
CLASS = pl.col("class")
IRREGULAR = pl.col("irregular")

AFTER_THE_STEM = WORD.str.strip_prefix(STEM)
# The forms of vos: pensá, pensás, pensés, tené. In estar those endings are ordinary ones.
IS_VOSEO = (LEMMA != "estar") & (
    AFTER_THE_STEM.is_in(["á", "ás", "és"]) | (LEMMA.str.ends_with("er") & (AFTER_THE_STEM == "é"))
)
# Many verbs have these forms only in theory, so they count only if in use: latáis, asease, freídas
SELDOM_SAID = "(is|d|se[sn]?|semos|d[oa]s|da)$"


def lemma_list(name: str) -> pl.DataFrame:
    data = (files(__package__) / f"{name}.csv").read_bytes()
    return pl.read_csv(data, comment_prefix="#", schema_overrides={"class": CLASSES})


def _plurals(nouns: pl.DataFrame) -> pl.DataFrame:
    listed = nouns.select("lemma", word=IRREGULAR.str.split(" ")).explode("word").drop_nulls()
    regular = nouns.filter(IRREGULAR.is_null())
    # A loan that ends as no native word does only adds an s: tuits, módems. So does sofá, to which
    # RLA-ES would give the plural of albalá.
    only_adds_s = ~LEMMA.str.contains(inflection.TAKES_A_PLURAL) | LEMMA.str.ends_with("á")
    with_s = regular.filter(only_adds_s).select(word=LEMMA + "s", lemma=LEMMA)
    native = inflection.inflected(regular.filter(~only_adds_s)["lemma"], inflection.PLURAL)
    return pl.concat([listed.select(FORM), with_s, native])


def _noun_forms(lemmas: pl.DataFrame) -> pl.DataFrame:
    """Return `word, lemma` for the rows of every class but verbs and foreign words."""
    lemmas = lemmas.filter(CLASS.is_in([NOUN, GENDERED, INVARIABLE]))
    gendered = lemmas.filter(CLASS == GENDERED)["lemma"]
    return pl.concat(
        [
            lemmas.select(word=LEMMA, lemma=LEMMA),
            _plurals(lemmas.filter(CLASS == NOUN)),
            inflection.inflected(gendered, inflection.FEMININE_AND_PLURAL),
        ]
    )


def everyday_verbs(evidence: Evidence) -> pl.DataFrame:
    """Return `word, lemma` for the forms of the everyday verbs."""
    verbs = lemma_list("everyday").filter(CLASS == VERB)
    models = evidence.rla.filter(inflection.IS_VERB_FORM).select("flags", irregular=LEMMA).unique()
    stems = verbs.join(models, on="irregular", how="left").select(
        stem=LEMMA,
        flags=pl.when(IRREGULAR.is_null())
        .then(pl.lit(inflection.REGULAR_VERB))
        .otherwise(pl.col("flags").str.replace_all(inflection.NOT_CONJUGATING, "")),
    )
    return inflection.plain_forms(stems)


def everyday_nouns(evidence: Evidence) -> pl.DataFrame:
    """Return the readings of the other everyday words."""
    lemmas = lemma_list("everyday")
    singulars = lemmas.filter(CLASS == FOREIGN).select(word=LEMMA, lemma=LEMMA)
    # Foreign plurals follow no rule of ours, so only those in use are taken.
    plurals = singulars.with_columns(WORD + "s").filter(evidence.is_used(WORD))
    foreign = pl.concat([singulars, plurals])
    return pl.concat([graded(_noun_forms(lemmas), because(None)), graded(foreign, grades.FOREIGN)])


def _without_future_subjunctive(verbs: pl.DataFrame) -> pl.DataFrame:
    """Drop the tense that lives on only in laws. It is built on the past: *tuvieron, tuviere*."""
    past = verbs.filter(WORD.str.ends_with("ron"))["word"].str.strip_suffix("on")
    forms = pl.concat(past + ending for ending in ("e", "es", "eis", "en"))
    return verbs.filter(~is_among(WORD, forms), ~WORD.str.contains("[áé]remos$"))


def inflect_school_list(verbs: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Return each `word` of the school vocabulary, given the readings of every verb."""
    lemmas = lemma_list("school")
    infinitives = lemmas.filter(CLASS == VERB)["lemma"]
    conjugated = verbs.filter(is_among(LEMMA, infinitives)).filter(IS_PLAYABLE, ~IS_VOSEO)
    is_odd = WORD.str.contains(SELDOM_SAID) & ~evidence.is_used(WORD)
    ordinary = _without_future_subjunctive(conjugated).filter(~is_odd)["word"]
    words = pl.concat([ordinary, infinitives, _noun_forms(lemmas)["word"]])
    return words.unique().sort().to_frame("word")
