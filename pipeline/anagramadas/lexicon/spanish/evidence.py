"""What each Spanish source says, as tables to test words against."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from anagramadas.letters.columns import is_among
from anagramadas.lexicon import sources
from anagramadas.lexicon.grades import INFINITIVE, IS_NAME, LEMMA, LOWER_CASE_WORD, WORD
from anagramadas.lexicon.hunspell import FLAGS
from anagramadas.lexicon.spanish.inflection import IS_VERB_FORM, expanded

MIN_VERB_FORMS = 8
COMMON_PER_MILLION = 0.5
IS_PLAIN = WORD.str.contains(LOWER_CASE_WORD) & LEMMA.str.contains(LOWER_CASE_WORD)


@dataclass(frozen=True, kw_only=True)
class Evidence:
    rla: pl.DataFrame
    """RLA-ES's forms in lower case: `word, lemma, flags, suffix`."""
    headwords: pl.Series
    simplemma: pl.DataFrame
    """Its forms in lower case: `word, lemma, is_verb`. A verb's lemma has no -se."""
    names: pl.DataFrame
    """`word` in lower case, and `lemma` with its capitals."""
    used: pl.Series
    """The words that wordfreq has met in Spanish."""
    common: pl.Series
    """Those of them that most speakers know, commonest first."""
    english: pl.Series
    """The used words that are commoner in English."""

    def is_headword(self, text: pl.Expr) -> pl.Expr:
        return is_among(text, self.headwords)

    def is_used(self, text: pl.Expr) -> pl.Expr:
        return is_among(text, self.used)

    def is_english(self, text: pl.Expr) -> pl.Expr:
        return is_among(text, self.english)

    def is_name(self, text: pl.Expr) -> pl.Expr:
        return is_among(text, self.names["word"])

    def is_simplemma_noun(self, text: pl.Expr) -> pl.Expr:
        """Mark the forms to which simplemma gives a lemma that is not a verb."""
        return is_among(text, self.simplemma_nouns["word"])

    @cached_property
    def simplemma_nouns(self) -> pl.DataFrame:
        return self.simplemma.filter(~pl.col("is_verb")).select("word", "lemma")

    @cached_property
    def simplemma_verbs(self) -> pl.DataFrame:
        return self.simplemma.filter("is_verb").select("word", "lemma")

    @cached_property
    def rla_lemmas(self) -> pl.Series:
        return self.rla.filter(WORD == LEMMA)["word"]

    @cached_property
    def conjugated_verbs(self) -> pl.Series:
        """Return the verbs that RLA-ES conjugates by its flags."""
        return self.rla.filter(IS_VERB_FORM)["lemma"].unique()

    @cached_property
    def rla_entries(self) -> pl.DataFrame:
        """Return the entries that RLA-ES lists with no flags, and so with no forms."""
        return self.rla.filter(FLAGS == "").select("word", "lemma")


def _names(rla: pl.DataFrame, simplemma: pl.DataFrame) -> pl.DataFrame:
    both = pl.concat([rla.select("word", "lemma"), simplemma])
    capitalized = both.filter(IS_NAME)
    # Of Unesco and UNESCO, the later in order has fewer capitals.
    return capitalized.group_by(WORD.str.to_lowercase()).agg(LEMMA.max())


def _with_verbs_marked(simplemma: pl.DataFrame) -> pl.DataFrame:
    """Tell verbs from nouns such as *lugar* by their number of forms."""
    infinitive = LEMMA.str.replace("([aeií]r)se$", "${1}")
    is_verb = LEMMA.str.contains(INFINITIVE) & (pl.len().over(infinitive) >= MIN_VERB_FORMS)
    is_verb |= LEMMA.str.contains("...[aeií]rse$")
    return simplemma.with_columns(is_verb=is_verb).with_columns(
        lemma=pl.when("is_verb").then(infinitive).otherwise(LEMMA)
    )


def gather_evidence() -> Evidence:
    simplemma = sources.simplemma_dictionary("es")
    rla = expanded(sources.rla_stems())
    spanish = sources.open_frequencies("es")
    both = spanish.join(sources.open_frequencies("en"), on="word", suffix="_in_english")
    return Evidence(
        rla=rla.filter(IS_PLAIN),
        headwords=sources.headwords(),
        simplemma=_with_verbs_marked(simplemma.filter(IS_PLAIN)),
        names=_names(rla, simplemma),
        used=spanish["word"],
        common=spanish.filter(pl.col("per_million") >= COMMON_PER_MILLION)["word"],
        english=both.filter(pl.col("per_million_in_english") > pl.col("per_million"))["word"],
    )
