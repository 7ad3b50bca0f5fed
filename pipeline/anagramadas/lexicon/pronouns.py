"""Spanish verbs with pronouns attached (hacerlo, dándole, dímelo): too many to list, so told by rule."""

import polars as pl

from anagramadas.letters.folding import ACCENTED, UNACCENTED
from anagramadas.letters.languages import Rules

ANY_PRONOUN = "(?:se|me|te|os|l[aeo]s?)$"
ACUTE = "[áéíóú]"


def _stress_marked(word: pl.Expr) -> pl.Expr:
    """Write the accent on the last syllable but one: `dando` to `dándo`, `cuenta` to `cuénta`."""
    strong = word.str.extract_groups("^(.*)([aeo])([iu]?[^aeiou]*[iuü]?[aeo][ns]?)$").struct
    weak = word.str.extract_groups("^(.*)([iu])([^aeiou]+[iuü]?[aeo][ns]?)$").struct

    def marked(groups: pl.expr.struct.ExprStructNameSpace) -> pl.Expr:
        return groups[0] + groups[1].replace(list(UNACCENTED[:5]), list(ACCENTED[:5])) + groups[2]

    return (
        pl.when(word.str.contains(ACUTE))
        .then(word)
        .otherwise(pl.coalesce(marked(weak), marked(strong)))
    )


def hosts(verbs: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """List the verb forms that take pronouns, as `host` spelled for that many `pronouns`, with `lemma`."""
    word, short = pl.col("word"), rules["short_imperatives"]
    commands = pl.DataFrame({"word": list(short), "lemma": list(short.values())})
    verbs = pl.concat([verbs.join(commands, on="word", how="anti"), commands])
    # Pronouns leave the stress where it was, so it needs an accent once it is three syllables from the end.
    final_stress = word.str.contains("([aeií]r|[aeií]d)$") | word.is_in(list(short))
    stem = pl.col("lemma").str.replace("[aeií]r(se)?$", "")
    tense = word.str.strip_prefix(stem).str.contains(
        "^(ab|ar|as.|ad|er|ir|id|ie|i?í|y?e[rs].|[aei]ste|imo)"
    )
    command = word.str.contains("([ae]n?|mos)$") & ~tense & ~word.str.contains("[áé]")
    earlier_stress = word.str.contains("ndo$") | (command & ~final_stress)
    last_marked = word.str.replace("a([^aeiou]*)$", "á${1}").str.replace("e([^aeiouá]*)$", "é${1}")
    last_marked = last_marked.str.replace("i([^aeiouáé]*)$", "í${1}").str.replace(
        "o([^aeiouáéí]*)$", "ó${1}"
    )
    one, two = pl.lit(1, pl.UInt32), pl.lit(2, pl.UInt32)
    finals, earlier = verbs.filter(final_stress), verbs.filter(earlier_stress)
    earlier = earlier.select("lemma", host=_stress_marked(word)).drop_nulls()
    every = [
        finals.select("lemma", host=word, pronouns=one),
        finals.select("lemma", host=last_marked, pronouns=two),
        earlier.with_columns(pronouns=one),
        earlier.with_columns(pronouns=two),
    ]
    return (
        pl.concat(every)
        .sort("host", "pronouns", "lemma")
        .unique(["host", "pronouns"], keep="first", maintain_order=True)
    )


def with_pronouns(words: pl.Series, known_hosts: pl.DataFrame) -> pl.DataFrame:
    """Return `word` and `lemma` for those words that are a host followed by one or two pronouns."""
    word = pl.col("word")
    ending = words.to_frame("word").lazy().filter(word.str.contains(ANY_PRONOUN)).collect().lazy()
    readings = [
        (1, "(?:se|me|te|nos|l[aeo]s?)$", ""),
        (1, "ros$", "r"),
        (1, "ndoos$", "ndo"),
        (1, "([aeí])os$", "${1}d"),  # amad + os is amaos
        (1, "monos$", "mos"),  # vamos + nos is vámonos
        (2, "(?:se(?:me|te|nos|os)|(?:se|me|te|nos|os)l[aeo]s?)$", ""),
    ]
    split = [
        ending.filter(word.str.contains(pattern)).with_columns(
            host=word.str.replace(pattern, rest).str.replace("([^aeo])íd$", "${1}id"),
            pronouns=pl.lit(count, pl.UInt32),
        )
        for count, pattern, rest in readings
    ]
    found = pl.concat(split).join(known_hosts.lazy(), on=["host", "pronouns"])
    return found.group_by("word").agg(pl.col("lemma").min()).collect()
