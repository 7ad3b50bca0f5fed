"""What dictionaries and games' lists do to an entry: codes for digraphs, senses and definitions."""

import re

import polars as pl

from anagramadas.base.messages import N_
from anagramadas.letters.columns import patched, without_accents
from anagramadas.tables.read.grids import PADDING
from anagramadas.tables.read.lists.entries import IS_A_COMMENT, is_comment

FORM = pl.col("form")
DIGRAPH_DIGITS = {"1": "ch", "2": "ll", "3": "rr"}
VOWELS = "aeiouáéíóúü"
# A digit where no digraph could stand, as in mp3, h2o and banco1
STRAY_DIGIT = rf"(?i)[04-9]|(^|[^{VOWELS}])3|[^{VOWELS}nrs]2|[123]([^{VOWELS}]|$)"
SHORTEST_CODED_WORD = 4
SENSE_NUMBER = r"( \d|[¹²³⁴⁵⁶⁷⁸⁹])$"
PAIR = r"^(\pL+),? (\pL+)$"
GLOSSARY_ENTRY = re.compile(r"([A-ZÑ]{2,}) .*[a-z\[]")


def is_glossary(lines: list[str]) -> bool:
    """Tell whether this is a game's list of words in capitals, each followed by its definition."""
    entries = sum(bool(GLOSSARY_ENTRY.match(line)) for line in lines)
    return entries > 1 and entries >= 0.9 * (len(lines) - 1)


def _with_digraphs(forms: pl.Series) -> pl.Series:
    """Spell out 1, 2 and 3, if most of the words with digits use them as the games' lists do."""
    with_digits = forms.filter(forms.str.contains(r"^\w*(\d\pL|\pL\d)\w*$"))
    long_enough = with_digits.filter(with_digits.str.len_chars() >= SHORTEST_CODED_WORD)
    if 2 * long_enough.str.contains(STRAY_DIGIT).sum() >= len(long_enough):
        return forms
    could_be_coded = forms.str.contains(r"^[\pL123]*\pL[\pL123]*$")
    spelled = forms.str.replace_many(DIGRAPH_DIGITS)
    in_capitals = spelled.str.to_uppercase().zip_with(forms == forms.str.to_uppercase(), spelled)
    return in_capitals.zip_with(could_be_coded, forms)


def _entries(forms: pl.Series) -> pl.DataFrame:
    """Return `form, feminine, reason` for lines that hold more than letters."""
    # Spreadsheets save unused columns as trailing delimiters.
    trimmed = forms.str.strip_chars_end(",;" + PADDING).str.replace(SENSE_NUMBER, "")
    first, second = (FORM.str.extract(PAIR, group) for group in (1, 2))
    stem = without_accents(first.str.to_lowercase()).str.replace("[oe]$", "")
    is_pair = (without_accents(second.str.to_lowercase()) == stem + "a").fill_null(False)
    is_several = FORM.str.contains(r"[\t,;]\s*\pL") & ~is_pair
    return (
        _with_digraphs(trimmed)
        .to_frame("form")
        .select(
            form=pl.when(is_pair).then(first).otherwise(FORM),
            feminine=pl.when(is_pair).then(second),
            reason=pl.when(is_several).then(pl.lit(N_("several words on one line"))),
        )
    )


def read_entries(rows: pl.DataFrame) -> pl.DataFrame:
    """Tidy each `form`, and give a `reason` to a line with none. `niño niña` adds a `feminine`."""
    reason = pl.coalesce(pl.col("^reason$"), pl.when(is_comment(FORM)).then(pl.lit(IS_A_COMMENT)))
    rows = rows.with_columns(reason=reason)
    odd = (rows["form"].str.contains(r"\PL") & rows["reason"].is_null()).arg_true()
    if odd.is_empty():
        return rows
    rows = rows.with_columns(feminine=pl.lit(None, pl.String))
    return patched(rows, odd, _entries(rows["form"].gather(odd)))
