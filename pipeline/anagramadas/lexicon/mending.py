"""Mend simplemma's dictionary into a lexicon: drop what it made up, and add what it lacks.

Frames here have `word` and `lemma`. The patterns and word lists are in `letters/rules/`.
"""

import polars as pl

from anagramadas.letters.languages import Rules
from anagramadas.lexicon import pronouns

WORD, LEMMA, USE = pl.col("word"), pl.col("lemma"), pl.col("per_million")
LOWER_CASE_WORD = "^[a-záéíóúüñ]+$"
INFINITIVE = "[aeií]r(se)?$"
FEWEST_VERB_FORMS = 8
# A rule may hit a word that is right under another lemma (costa, from costar). Use this common clears it.
SAFE_PER_MILLION = 0.5


def _is_verb() -> pl.Expr:
    return LEMMA.str.contains(INFINITIVE) & (pl.len().over("lemma") >= FEWEST_VERB_FORMS)


def _misbuilt(rules: Rules) -> pl.Expr:
    """Tell verb forms that break a spelling rule, ignore a strong preterite, or treat `pelar` as pelarse's stem."""
    pairs = [*rules["misspelt"], *([lemma, stem + rules["weak_preterite"]] for lemma, stem in rules["strong"])]
    broken = [LEMMA.str.contains(f"{lemma}$") & WORD.str.contains(f"{form}$") for lemma, form in pairs]
    infinitive = LEMMA.str.strip_suffix("se")
    after_infinitive = "^(|se|é|ás?|án|emos|éis|ía(s|n|mos|is)?|[ae](s|n|is)?|on|(me|te|nos|os|se)?(l[aeo]s?)?)$"
    doubled = LEMMA.str.contains("[aeií]rse$") & WORD.str.starts_with(infinitive)
    return pl.any_horizontal(*broken, doubled & ~WORD.str.strip_prefix(infinitive).str.contains(after_infinitive))


def _regularized(verbs: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Find regular forms that stand beside the irregular form that is right."""
    rewritten = [
        verbs.lazy().filter(WORD.str.contains(pattern)).with_columns(right=WORD.str.replace(pattern, replacement))
        for pattern, replacement in rules["regularized"]
    ]
    both = pl.concat(rewritten).join(verbs.lazy(), left_on=["right", "lemma"], right_on=["word", "lemma"])
    return both.filter(pl.col("per_million_right") > USE).select(verbs.columns).collect()


def _archaic(verbs: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Find the forms of verbs that are unused old spellings of common ones: dexar, fablar, baylar."""
    uses = verbs.group_by("lemma").agg(USE.median().alias("typical"), (USE > 0).sum().alias("seen"))
    old = pl.concat(uses.with_columns(modern=LEMMA.str.replace(a, b)) for a, b in rules["archaic"])
    old = old.join(uses, left_on="modern", right_on="lemma").filter(pl.col("seen_right") >= 10 + 4 * pl.col("seen"))
    return verbs.join(old, on="lemma", how="semi")


def _conjugated(verbs: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Conjugate the -ar verbs. Stressed stems are left to the dictionary wherever they might change."""
    table = rules["conjugation"]
    lemmas = verbs.filter(LEMMA.str.contains("..[^aeiou]ar(se)?$|[aeiou].*[eu]ar(se)?$")).select(LEMMA.unique())
    stem = LEMMA.str.replace("ar(se)?$", "")
    lemmas = lemmas.filter(~LEMMA.str.contains(table["irregular"])).with_columns(stem=stem)
    soft = pl.coalesce(
        *(pl.when(stem.str.ends_with(a)).then(stem.str.strip_suffix(a) + b) for a, b in table["before_e"]), stem
    )
    endings = pl.DataFrame({"ending": (table["stressed"] + " " + table["unstressed"]).split()})
    forms = lemmas.with_columns(soft=soft).join(endings, how="cross")
    steady = pl.col("stem").str.contains("(^|[^aeou])[aiu][^aeiou]+$|[aeiou].*e$")
    ending = pl.col("ending")
    forms = forms.filter(steady | ~ending.is_in(table["stressed"].split()))
    return forms.select(word=pl.when(ending.str.contains("^[eé]")).then("soft").otherwise("stem") + ending, lemma=LEMMA)


def _plurals(others: pl.DataFrame) -> pl.DataFrame:
    """Give a plural to each noun or adjective that the dictionary has only in the singular."""
    alone = others.filter((WORD == LEMMA) & (pl.len().over("lemma") == 1) & (USE < 1) & (WORD.str.len_chars() > 3))
    plural = (
        pl.when(WORD.str.contains("[aeoé]$") & ~WORD.str.ends_with("mente"))
        .then(WORD + "s")
        .when(WORD.str.contains("[aeo][lrd]$") & ~WORD.str.contains(INFINITIVE))
        .then(WORD + "es")
        .when(WORD.str.ends_with("ón"))
        .then(WORD.str.strip_suffix("ón") + "ones")
    )
    return alone.select(word=plural, lemma=LEMMA).drop_nulls()


def _mend_spanish(forms: pl.DataFrame, rules: Rules) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the mended forms with `attached` (a pronoun), and the forms that can take pronouns."""
    forms = forms.with_columns(verb=_is_verb())
    foreign = LEMMA.str.contains("|".join(rules["foreign"]))
    forms = forms.filter(~foreign | (USE.max().over("lemma") >= rules["common_per_million"]))
    verbs, others = forms.filter("verb"), forms.filter(~pl.col("verb") & ~_misbuilt(rules))
    archaic = _archaic(verbs, rules)
    wrong = pl.concat([verbs.filter(_misbuilt(rules)), _regularized(verbs, rules), archaic])
    verbs = verbs.join(wrong.filter((USE < SAFE_PER_MILLION) & (WORD != LEMMA)), on="word", how="anti")
    verbs = verbs.join(archaic.filter(WORD == LEMMA), on="word", how="anti")
    regular = _conjugated(verbs.join(archaic, on="lemma", how="anti"), rules).sort("word", "lemma")
    participles = verbs.filter(WORD.str.contains("[ií]do$") & (WORD.str.head(-3) == LEMMA.str.head(-2)))
    agreeing = [participles.select(WORD.str.strip_suffix("o") + ending, LEMMA) for ending in ("a", "os", "as")]
    verbs = pl.concat([verbs.select("word", "lemma"), regular, *agreeing])
    # The commonest forms are filed under a noun (cuenta, toma), so they are found from their plurals.
    commands = verbs.filter(WORD.str.contains("[ae]n$")).select(WORD.str.strip_suffix("n"), LEMMA)
    hosts = pronouns.hosts(pl.concat([verbs, commands, verbs.select(word=LEMMA, lemma=LEMMA).unique()]), rules)

    verbs = verbs.unique("word", keep="first", maintain_order=True)
    attached = pronouns.with_pronouns(verbs["word"], hosts).join(verbs, on="word", suffix="_filed")
    same_verb = LEMMA.str.strip_suffix("se") == pl.col("lemma_filed").str.strip_suffix("se")
    attached = attached.filter(same_verb).join(regular, on="word", how="anti")  # vete is also from vetar
    verbs = verbs.with_columns(attached=WORD.is_in(attached["word"].implode()))
    reflexive = verbs.select(LEMMA.unique().sort()).select(word=LEMMA.str.strip_suffix("se") + "se", lemma=LEMMA)
    is_reflexive = WORD.str.contains("[aeií]rse$") & (WORD == LEMMA)
    parts = [
        others.select("word", "lemma", attached=is_reflexive),
        verbs,
        reflexive.with_columns(attached=True),
        _plurals(others).with_columns(attached=False),
    ]
    return pl.concat(parts).unique("word", keep="first", maintain_order=True), hosts


def derived(words: pl.Series, lexicon: pl.DataFrame, hosts: pl.DataFrame) -> pl.DataFrame:
    """Tag those words missing from a Spanish lexicon that a rule makes from its forms."""
    adverbs = words.to_frame("word").filter(WORD.str.contains("...([aelrz])mente$"))
    # An adverb is made from an adjective's feminine or only form, never from a verb.
    base = WORD.str.strip_suffix("mente")
    bases = lexicon.filter(WORD.is_in(adverbs.select(base).to_series().implode()) & pl.col("playable"))
    bases = bases.filter(~LEMMA.str.contains("[aeií]r(se)?$") | WORD.str.contains("([aií]da|[^aei]ar|[lbr]ar|ta)$"))
    adverbs = adverbs.filter(base.is_in(bases["word"].implode())).with_columns(lemma=WORD, valid=True, playable=True)
    verbs = pronouns.with_pronouns(words, hosts).with_columns(valid=True, playable=False)
    return pl.concat([adverbs, verbs.join(adverbs, on="word", how="anti")])


def mend(dictionary: pl.DataFrame, frequencies: pl.DataFrame, rules: Rules) -> tuple[pl.DataFrame, pl.DataFrame | None]:
    """Return the lexicon (`word, lemma, valid, playable`) and, for Spanish, the forms that take pronouns.

    Proper names stay in it as not valid, with their capital in `lemma`.
    """
    dictionary = dictionary.sort("word")
    is_name = LEMMA.str.to_lowercase() != LEMMA
    names = dictionary.filter(is_name).with_columns(WORD.str.to_lowercase(), valid=False, playable=False)
    forms = dictionary.filter(WORD.str.contains(LOWER_CASE_WORD) & ~is_name & ~WORD.is_in(rules["mistakes"].split()))
    forms = forms.join(frequencies.select("word", "per_million"), on="word", how="left", maintain_order="left")
    forms, hosts = forms.with_columns(USE.fill_null(0.0)), None
    if "conjugation" in rules:
        forms, hosts = _mend_spanish(forms, rules)
    else:
        forms = forms.select("word", "lemma", attached=False)
    additions = rules["additions"].split()
    added = pl.DataFrame({"word": additions, "lemma": additions}).with_columns(attached=False)
    forms = pl.concat([forms, added]).filter(~WORD.is_in(rules["mistakes"].split()))
    abbreviation = WORD.is_in(rules["abbreviations"].split()) | ~WORD.str.contains("[aeiouáéíóúy]")
    playable = WORD.is_in(additions) | (~abbreviation & ~pl.col("attached"))
    lexicon = forms.select("word", "lemma", valid=True, playable=playable & (WORD.str.len_chars() > 1))
    if hosts is not None:
        unknown = frequencies.join(lexicon, on="word", how="anti").join(names, on="word", how="anti")["word"]
        lexicon = pl.concat([lexicon, derived(unknown, lexicon, hosts)])
    return pl.concat([lexicon, names]).unique("word", keep="first", maintain_order=True).sort("word"), hosts
