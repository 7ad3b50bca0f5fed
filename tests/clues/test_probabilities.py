"""The probabilities against a plain solver, and each signal that goes into them."""

import re
from random import Random

import polars as pl
import pytest

from anagramadas import build_corpus
from anagramadas.clues.solver import days
from anagramadas.clues.solver.scoring import SURE
from tests.clues.plain import PlainSolver, letters_off
from tests.support import random_words, write


def probabilities(rows):
    return {row["solution"]: row["probability"] for row in rows if row["solution"]}


@pytest.fixture
def ranking(solve):
    """Give one clue's candidates, best first, with their probabilities."""

    def of(definition, hint, **options):
        return probabilities(solve([(definition, hint)], candidates=True, **options))

    return of


@pytest.mark.parametrize("seed", range(3))
def test_days_against_the_plain_solver(solve, counted, monkeypatch, seed):
    monkeypatch.setattr(days, "MIN_CHANCE", 1e-12)
    random = Random(seed)
    # With a w, none is a form of a Spanish word, so the corpus takes them all for headwords.
    words = [word for word in random_words("awpk", 700, 6, seed) if "w" in word]
    corpus = counted({word: 10 ** random.randint(0, 5) for word in words})
    plain = PlainSolver(corpus)

    def a_clue():
        hint = random.choice([word for word in words if len(word) == 5])
        clue = random.choice([("x", hint), (" ".join(random.sample(words[::2], 7)), "5")])
        weights = plain.weights(*clue)
        fits_well = weights and weights[None] < 0.02 * weights.total()
        return clue if fits_well else a_clue()

    for length in (1, 2, 3, 3):
        clues = [a_clue() for _ in range(length)]
        day = [(f"{number}) {text}", hint) for number, (text, hint) in enumerate(clues, 1)]
        rows = solve([*day, (f"{length + 1}) Fin", "")], corpus, candidates=True)
        for number, expected in enumerate(plain.day(clues), 1):
            found = probabilities(row for row in rows if row["definition"][0] == str(number))
            assert found == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("seed", range(2))
def test_near_misses_against_brute_force(solve, counted, seed):
    words = random_words("bcdfgw", 60, 7, seed)
    corpus = counted(dict.fromkeys(words, 1_000))
    random = Random(seed)
    hints = ["".join(random.choices("bcdfgw", k=random.randint(4, 8))) for _ in range(60)]

    def is_one_off(word, hint):
        return letters_off(word, hint) == 1 and word not in hint and hint not in word

    rows = solve([("", hint) for hint in hints], corpus)
    unsolved = [row for row in rows if row["status"] == "unsolved"]
    assert sum(bool(row["alternatives"]) for row in unsolved) > 10
    for row in unsolved:
        expected = {word for word in words if is_one_off(word, row["hint"])}
        found = set(re.findall(r"\w+", row["alternatives"]))
        assert found <= expected
        assert len(found) == min(len(expected), 6)


def test_the_commoner_of_two_headwords_is_first_but_never_sure(ranking, counted):
    corpus = counted({"wabc": 10**7, "wacb": 1, "wxyz": 10, "wxzy": 300})
    assert 0.85 < ranking("", "cbaw", corpus=corpus)["wabc"] < SURE
    assert ranking("", "zyxw", corpus=corpus)["wxzy"] > 0.7


def test_no_two_headwords_are_told_apart_by_frequency_alone(solve, default_corpus):
    headwords = default_corpus.words([8, 9]).filter("valid", word=pl.col("lemma"))
    classes = headwords.unique("folded", keep="first").group_by("sig_lo", "sig_hi").agg("folded")
    shared = classes.filter(pl.col("folded").list.len() > 1)["folded"]
    rows = solve([("", "".join(sorted(words[0]))) for words in shared])
    assert len(rows) > 1_000
    assert {row["status"] for row in rows} == {"doubtful"}


def test_a_headword_is_sure_however_rare_if_nothing_else_fits(solve, default_corpus):
    alone = default_corpus.words([7, 11]).filter(pl.struct("sig_lo", "sig_hi").is_unique())
    unseen = alone.filter("valid", pl.col("per_million").is_null(), word=pl.col("lemma"))
    rows = solve([("", "".join(sorted(word))) for word in unseen["folded"].sample(200, seed=1)])
    assert {row["status"] for row in rows} == {"sure"}


def test_a_rare_last_word_of_usual_letters_is_sure_if_nothing_else_fits(solve, counted):
    day = [("", ""), ("", ""), ("", ""), ("Fin", "")]
    corpus = counted({"roaeso": 1})
    assert solve(day, corpus, ["ra", "so", "eo", ""])[3]["status"] == "sure"


def test_in_a_corpus_without_frequencies_no_word_is_rare(solve):
    corpus = build_corpus(write("w.txt", "amasijaste"), source_only=True, corpus="c", language="es")
    assert solve([("", "SISTEMA AJA")], corpus)[0]["status"] == "sure"


@pytest.mark.parametrize(
    ("hint", "headword", "commoner_form"),
    [
        ("CANARIAS", "sacarina", "sacarían"),
        ("SIMO MA", "mimosa", "momias"),
        ("PAIRES", "repisa", "Persia"),
        ("PAIRES", "repisa", "espiar"),
    ],
)
def test_a_headword_is_ahead_of_a_commoner_form(ranking, hint, headword, commoner_form):
    found = ranking("Es eso", hint)
    assert found[headword] > 2 * found[commoner_form]


def test_a_common_typo_is_no_rival(ranking):
    found = ranking("", "PITEMO")
    assert 0 < found["timepo"] < found["tiempo"] / 200


def test_an_answer_in_no_list_is_likelier_to_have_usual_ends(solve, counted):
    # Odd letters count for more in a last word, which would otherwise put kw far ahead.
    corpus = counted({"ea": 1_000, "kw": 1_000})
    rows = solve([("", "kkwweeaa"), ("Fin", "")], corpus, candidates=True)
    assert probabilities(rows) == pytest.approx({"ea": 0.5, "kw": 0.5}, abs=0.02)


def test_a_form_that_nobody_uses_is_far_behind_a_headword_that_nobody_uses(ranking):
    found = ranking("", "SOLICITAR")
    assert found["licorista"] > 10 * found["criolitas"]


@pytest.mark.parametrize(
    ("hint", "definition", "agreeing", "other"),
    [
        ("MAS RIP", "Son hijas de sus tíos", "primas", "prisma"),
        ("PAIRES", "Mirar sin ser visto", "espiar", "repisa"),
    ],
)
def test_a_definition_agrees_with_its_answer(ranking, hint, definition, agreeing, other):
    assert next(iter(ranking(definition, hint))) == agreeing
    assert next(iter(ranking("Es de cristal", hint))) == other


@pytest.mark.parametrize("definition", ["Mientras dura", "Lugar de paso"])
def test_a_word_may_only_look_like_a_plural_or_an_infinitive(ranking, definition):
    assert ranking(definition, "PAIRES") == ranking("Cosa de poco", "PAIRES")


def test_a_noun_that_ends_like_an_infinitive_is_no_infinitive(ranking):
    found = ranking("Es cosa de la luna", "LAMPREA")
    assert found["pleamar"] > 2 * found["empalar"]


def test_a_noun_filed_under_a_verb_keeps_a_fair_chance(ranking):
    assert ranking("Son de cortar", "CLASE TÍA")["alicates"] > 0.1


def test_an_odd_run_lifts_a_rare_word_over_a_common_one(ranking, counted):
    corpus = counted({"wabc": 10**6, "cbaw": 10**4, "wxyz": 100, "zyxw": 1})
    assert ranking("wabc wxyz", "4", corpus=corpus)["zyxw"] > SURE


def test_a_last_word_makes_a_rare_answer_sure(solve, counted):
    corpus = counted({"wabc": 10**5, "bwca": 1, "ab": 1_000})
    assert solve([("", "cbaw")], corpus)[0]["solution"] == "wabc"
    first, _ = solve([("", "cbaw"), ("Fin", "")], corpus)
    assert (first["solution"], first["status"]) == ("bwca", "sure")


def test_a_last_word_of_odd_letters_tells_more(solve, counted):
    corpus = counted({"awke": 1_000, "waek": 1_000, "ea": 1_000, "kw": 1_000})
    first, last = solve([("", "ekwa"), ("Fin", "")], corpus)
    assert (first["solution"], last["solution"], last["status"]) == ("waek", "kw", "sure")


def test_an_unlikely_word_is_not_sure_for_being_the_only_match(solve):
    (row,) = solve([("", "SISTEMA AJA")])
    assert (row["solution"], row["status"]) == ("amasijaste", "doubtful")
    assert row["explanation"].startswith("it is a rare form of a verb; one letter off: masajista")
    assert row["alternatives"].split(", ")[0] == "masajista"


def test_the_answer_may_be_in_no_list(solve):
    (row,) = solve([("", "ZIGZAGUEABAIS"[::-1])])
    assert (row["solution"], row["alternatives"]) == ("zigzagueabais", "")
    assert row["probability"] < 0.5


def test_the_hint_may_be_mistyped(solve, corpus_of):
    alone = solve([("", "SISTEMA AJA")], corpus_of("amasijaste aspiradora"))
    beside = solve([("", "SISTEMA AJA")], corpus_of("amasijaste aspiradora masajista"))
    assert beside[0]["probability"] < 0.8 * alone[0]["probability"]


def test_a_letter_is_more_often_added_than_replaced_by_a_given_one(solve, counted):
    corpus = counted({"wbcd": 100, "wbcdf": 10_000})
    assert solve([("", "dxcwb")], corpus)[0]["alternatives"] == "wbcd, wbcdf"


@pytest.mark.parametrize(
    ("definition", "hint"),
    [
        ("Una licorería", "8"),
        ("Una licorería", "10"),
        ("Una licorrería", "9"),
        ("Una licorexía", "9"),
    ],
)
def test_a_number_or_its_run_may_be_mistyped(solve, corpus_of, definition, hint):
    (row,) = solve([(definition, hint)], corpus_of("relicario"))
    assert (row["status"], row["alternatives"]) == ("unsolved", "relicario")


def test_accents_do_not_split_a_word_s_probability(ranking):
    found = ranking("", "ripio cachondo")
    assert found["hipocondríaco"] > 0.99
    assert found["hipocondriaco"] == 0
