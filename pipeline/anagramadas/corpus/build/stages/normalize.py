"""Stage 2, normalize: spell and fold each form, and give a reason to those that can't be words."""

import polars as pl

from anagramadas.base import limits
from anagramadas.base.messages import N_
from anagramadas.letters import columns
from anagramadas.letters.folding import NOT_A_LETTER
from anagramadas.letters.languages import rules_for
from anagramadas.letters.signatures import MAX_REPEATS, overflows
from anagramadas.lexicon.grades import LOWER_CASE_WORD, REASON, WORD
from anagramadas.tables.formulas import is_formula_error

FOLDED = pl.col("folded")
LENGTH = FOLDED.str.len_chars()
SINGLE_LETTER = N_("a single letter that is no word")
BRACKETED_TILE = r"(?i)\[(ch|ll|rr|qu)\]"


def _overflowing(folded: pl.Series) -> pl.Series:
    """Return the words with too many of a letter. Counting each is slow, and few can need it."""
    long = folded.filter(folded.str.len_chars() > MAX_REPEATS)
    repeats = long.str.len_chars() - long.str.split("").list.n_unique()
    suspects = long.filter(repeats >= MAX_REPEATS)
    return suspects.filter(columns.evaluate(suspects, overflows)) if len(suspects) else suspects


def _reason(folded: pl.Series, language: str) -> pl.Expr:
    one_letter_words = rules_for(language)["single_letters"].split()
    conditions = {
        N_("a spreadsheet's error"): is_formula_error(pl.col("form")),
        N_("no letters"): LENGTH == 0,
        N_("a digit, symbol or foreign script"): FOLDED.str.contains(NOT_A_LETTER),
        SINGLE_LETTER: (LENGTH == 1) & ~WORD.is_in(one_letter_words),
        N_("over 1,000 letters"): LENGTH > limits.QUERY_LETTERS,
        # An expression such as fin de semana may be an entry, but a longer one may not.
        N_("a sentence"): WORD.str.contains(r"\S+(\s+\S+){3}|\s\S+\s\S+\.$|\s\pL{4,}\.$"),
        N_("an affix"): WORD.str.contains(r"^\p{Pd}|\p{Pd}$"),
        N_("a bracket, slash or other mark"): WORD.str.contains(r"[\pP--[\p{Pd}.'’·]]|^`"),
        N_("one letter over 15 times"): columns.is_among(FOLDED, _overflowing(folded)),
    }
    reasons = [pl.when(condition).then(pl.lit(reason)) for reason, condition in conditions.items()]
    return pl.coalesce(reasons)


def normalize(rows: pl.DataFrame, language: str) -> pl.DataFrame:
    """Add `word` and `folded` for each `form`, and a `reason` where it can't be a word."""
    form = pl.col("form")
    # Most forms are plain words in lower case, which need only lose their accents.
    rows = rows.with_columns(word=form, folded=columns.without_accents(form))
    is_plain = form.str.contains(LOWER_CASE_WORD) & (LENGTH > 1)
    if len(overflowing := _overflowing(rows["folded"])):
        is_plain &= ~columns.is_among(FOLDED, overflowing)
    others = rows.select(~is_plain & REASON.is_null()).to_series().arg_true()
    if others.is_empty():
        return rows
    forms = rows["form"].gather(others).str.replace_all(BRACKETED_TILE, "${1}")
    words = columns.spell_column(forms)
    folded = columns.fold_column(words)
    checked = pl.LazyFrame({"form": forms, "word": words, "folded": folded})
    checked = checked.with_columns(reason=_reason(folded, language))
    return columns.patched(rows, others, checked.collect())


def extended(words: pl.DataFrame, more: pl.Series, language: str) -> pl.DataFrame:
    """Add the usable ones of some words that come from no source row, such as a lexicon's."""
    if more.is_empty():
        return words
    new = more.to_frame("word").join(words, on="word", how="anti", maintain_order="left")
    rows = new.select(form="word", reason=pl.lit(None, pl.String))
    usable = normalize(rows, language).filter(REASON.is_null(), WORD.is_first_distinct())
    return pl.concat([words, usable.select("word", "folded")], how="diagonal")
