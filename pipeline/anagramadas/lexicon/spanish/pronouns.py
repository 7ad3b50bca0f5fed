"""Spanish verbs with pronouns attached (hacerlo, dándole, dímelo), recognised by rule.

They are too many to list. A *host* is a verb form as it is spelled before one or two pronouns.
Pronouns leave the stress where it was, so a host gains an accent once its stress is three
syllables from the end.
"""

import polars as pl

from anagramadas.letters.columns import is_among
from anagramadas.letters.languages import Rules
from anagramadas.lexicon.grades import INFINITIVE, WORD

ACUTE = {"a": "á", "e": "é", "i": "í", "o": "ó", "u": "ú"}
ANY_PRONOUN = "(?:se|me|te|os|l[aeo]s?)$"
# What follows the stem in tenses that end as commands do: cantaba, cantara, comía.
OTHER_TENSES = "^(ab|ar|as.|ad|er|ir|id|ie|i?í|y?e[rs].|[aei]ste|imo)"
# Older prose puts pronouns on past tenses too: díjole, llamábase, diéronle. It keeps the accent of
# preguntóle, without which names such as Manolo would pass for verbs.
NARRATIVE = "(ó|aban?|ían?|ron|(dij|duj|traj|hiz|pus|quis|uv|vin|pud|sup)o)$"
# Each way to take pronouns off a word: how many, their pattern, and what the host ends in instead.
READINGS = [
    (1, "(?:se|me|te|nos|l[aeo]s?)$", ""),
    (1, "ros$", "r"),
    (1, "ndoos$", "ndo"),
    (1, "([aeí])os$", "${1}d"),  # amad + os is amaos
    (1, "monos$", "mos"),  # vamos + nos is vámonos
    (2, "(?:se(?:me|te|nos|os)|(?:se|me|te|nos|os)l[aeo]s?)$", ""),
]


def _accent_second_group(word: pl.Expr, pattern: str) -> pl.Expr:
    groups = word.str.extract_groups(pattern).struct
    return groups[0] + groups[1].replace(ACUTE) + groups[2]


def _accent_last_but_one(word: pl.Expr) -> pl.Expr:
    """Write the accent on the last syllable but one: `dando` to `dándo`."""
    on_weak_vowel = _accent_second_group(word, "^(.*)([iu])([^aeiou]+[iuü]?[aeo][ns]?)$")
    on_strong_vowel = _accent_second_group(word, "^(.*)([aeo])([iu]?[^aeiou]*[iuü]?[aeo][ns]?)$")
    return (
        pl.when(word.str.contains("[áéíóú]"))
        .then(word)
        .otherwise(pl.coalesce(on_weak_vowel, on_strong_vowel))
    )


def _accent_last(word: pl.Expr) -> pl.Expr:
    """Write the accent on the last vowel: `dar` to `dár`."""
    return (
        word.str.replace("a([^aeiou]*)$", "á${1}")
        .str.replace("e([^aeiouá]*)$", "é${1}")
        .str.replace("i([^aeiouáé]*)$", "í${1}")
        .str.replace("o([^aeiouáéí]*)$", "ó${1}")
    )


def _is_command() -> pl.Expr:
    stem = pl.col("lemma").str.replace(INFINITIVE, "")
    is_other_tense = WORD.str.strip_prefix(stem).str.contains(OTHER_TENSES)
    return WORD.str.contains("([ae]n?|mos)$") & ~is_other_tense & ~WORD.str.contains("[áé]")


def _as_hosts(verbs: pl.DataFrame, spelling: pl.Expr, pronouns: int) -> pl.DataFrame:
    return verbs.select("lemma", host=spelling, pronouns=pl.lit(pronouns, pl.UInt32)).drop_nulls()


def hosts(verbs: pl.DataFrame, in_use: pl.Series, rules: Rules) -> pl.DataFrame:
    """Return `lemma, host, pronouns` for the verb forms that take that many pronouns."""
    short = rules["short_imperatives"]
    commands = pl.DataFrame({"word": list(short), "lemma": list(short.values())})
    verbs = pl.concat([verbs.join(commands, on="word", how="anti"), commands])
    ends_stressed = WORD.str.contains("[aeií][rd]$") | WORD.is_in(list(short))
    last_stressed = verbs.filter(ends_stressed)
    is_narrative = WORD.str.contains(NARRATIVE) & is_among(WORD, in_use)
    is_host = WORD.str.ends_with("ndo") | _is_command() | is_narrative
    earlier_stressed = verbs.filter(is_host, ~ends_stressed)
    accented = earlier_stressed.with_columns(word=_accent_last_but_one(WORD))
    every = [
        _as_hosts(last_stressed, WORD, pronouns=1),
        _as_hosts(last_stressed, _accent_last(WORD), pronouns=2),
        _as_hosts(accented, WORD, pronouns=1),
        _as_hosts(accented, WORD, pronouns=2),
    ]
    in_order = pl.concat(every).sort("host", "pronouns", "lemma")
    return in_order.unique(["host", "pronouns"], keep="first", maintain_order=True)


def with_pronouns(words: pl.Series, known_hosts: pl.DataFrame) -> pl.DataFrame:
    """Return `word` and `lemma` for those words that are a host and one or two pronouns."""
    possible = words.to_frame("word").lazy().filter(WORD.str.contains(ANY_PRONOUN)).collect()
    splits = []
    for count, pattern, ending in READINGS:
        # The accent of partíos is not the host's: partid.
        host = WORD.str.replace(pattern, ending).str.replace("([^aeo])íd$", "${1}id")
        matching = possible.lazy().filter(WORD.str.contains(pattern))
        splits.append(matching.with_columns(host=host, pronouns=pl.lit(count, pl.UInt32)))
    found = pl.concat(splits).join(known_hosts.lazy(), on=["host", "pronouns"])
    return found.group_by("word").agg(pl.col("lemma").min()).collect()
