"""What is offered beside a solution, and how a doubt is explained."""

import re
from itertools import product
from random import Random

import polars as pl
import pytest

from anagramadas import build_corpus, solve_clues
from anagramadas.letters.folding import fold
from tests.support import ROOT, random_words, write

DAY = [
    ("Vino de Francia", "piromántico"),
    ("Rediseña la licorería para poder albergar buenos recuerdos", "9"),
    ("Vivir de administrar los remanentes de forma adecuada", "10"),
    ("Trabaja de cara a la galería", ""),
]


def alternatives(row):
    return [re.sub(r" \(.*", "", each) for each in row["alternatives"].split(", ") if each]


@pytest.mark.parametrize(
    ("hint", "solution", "explanation"),
    [
        ("YOGA", "Goya", "it is a proper name"),
        ("MIRENO", "minero", "merino fits too"),
        ("SAECAMLU", "ulmáceas", "the answer may be in no list"),
    ],
)
def test_a_doubt_is_explained(solve, hint, solution, explanation):
    (row,) = solve([("", hint)])
    assert (row["solution"], row["status"]) == (solution, "doubtful")
    assert row["explanation"].split("; ")[0] == explanation


@pytest.fixture(scope="module")
def year(default_corpus):
    """Give some solved days, each clue with all its candidates."""
    file = ROOT / "tests/clues/model_written.csv"
    options = {"blind": True, "details": True, "corpus": default_corpus}
    candidates = (
        solve_clues(file, candidates=True, **options)
        .group_by("answer")
        .agg(words="solution", probabilities="probability")
    )
    return solve_clues(file, **options).join(candidates, on="answer").fill_null("").rows(named=True)


def test_alternatives_go_by_probability_and_show_a_word_once(year):
    for row in year:
        shown = [row["solution"], *alternatives(row)]
        assert len(set(map(fold, shown))) == len(shown)
        matches = [word for word in shown if word in row["words"]]
        assert matches == [word for word in row["words"] if word in shown]
        if row["solution"]:
            assert row["probabilities"] == sorted(row["probabilities"], reverse=True)
            assert row["probabilities"][0] == row["probability"]
            assert sum(row["probabilities"]) < 1.01


def test_only_the_first_few_last_words_have_their_condition(year):
    assert max(row["alternatives"].count("(if ") for row in year) == 3


def test_unlikely_last_words_are_not_offered_without_their_condition(solve):
    day = [("", "ripio cachondo"), ("", "La muesca"), ("La patrona se alteró", "7"), ("Fin", "")]
    assert len(alternatives(solve(day)[3])) < 10
    assert sum(row["kind"] == "last" for row in solve(day, candidates=True)) > 20


def test_its_day_can_make_an_unused_plural_sure(solve):
    day = [("", "ripio cachondo"), ("", "La muesca"), ("La patrona se alteró", "7"), ("Fin", "")]
    assert solve(day[1:2])[0]["status"] == "doubtful"
    assert solve(day, answers=["", "", "", "hurtos"])[1]["status"] == "sure"


def test_alternatives_stop_where_they_are_negligible(solve):
    (row,) = solve([("", "ARMATOSTE")])
    assert [row["solution"], *alternatives(row)] == ["metatarso", "tomateras"]
    assert solve([("", "ARMATOSTE")], candidates=True)[-1]["solution"] == "tetáramos"


def test_a_word_that_only_its_day_rules_out_is_still_offered(solve):
    first, *_ = solve(DAY, answers=["", "", "", "minero"])
    assert first["probability"] > 0.999
    assert first["alternatives"] == "patronímico"


def test_alternatives_hold_no_junk(solve, year, default_corpus):
    offered = {word.lower() for row in year for word in alternatives(row)}
    is_real = pl.col("valid") | (pl.col("reason") == "name") | (pl.col("per_million") >= 1)
    assert offered <= set(default_corpus.words().filter(is_real)["word"])
    hints = ["ESCALA", "BORRAS", "ROCASS", "PROBLEMA"]
    listed = {row["solution"] for row in solve([("", hint) for hint in hints], candidates=True)}
    assert listed >= {"casa.el", "sbarro", "across", "probelma"}


def test_names_are_offered_with_their_capital(solve, default_corpus):
    day = solve_clues(after="idealista,seleccionador,performance", corpus=default_corpus)
    assert "Persia" in day["alternatives"][3].split(", ")
    assert "Omar" in alternatives(solve([("", "ROMA")])[0])
    assert "Madrid" in solve([("", "DIRDAM")])[0]["solution"]


def test_a_known_answer_is_certain_and_keeps_its_alternatives(solve):
    rows = solve(DAY, answers=["patronímico", "", "", "pepino"], candidates=True)
    for definition, _ in (DAY[0], DAY[3]):
        own, *others = [row for row in rows if row["definition"] == definition]
        assert own["probability"] == 1
        assert {row["probability"] for row in others} == {0}
    assert solve(DAY, answers=["patronímico", "", "", ""])[0]["alternatives"] == "importación"


def test_other_forms_show_when_nothing_else_fits(solve):
    source = write("counts.txt", "de\t90000000\nxzqw\t9\nwqzx\t5\n")
    corpus = build_corpus(source, lexicon=write("w.txt", "de"), corpus="c")
    (row,) = solve([("", "QWXZ")], corpus)
    assert (row["solution"], row["alternatives"]) == ("xzqw", "wqzx")
    assert (row["status"], row["explanation"]) == ("doubtful", "the lexicon lacks this word")


def test_a_last_word_says_what_it_needs(solve):
    last = solve(DAY)[3]
    assert (last["solution"], last["explanation"]) == ("minero", "merino fits too")
    assert {"merino", "impone (if 2 is preparado)"} <= set(last["alternatives"].split(", "))
    listed = {row["solution"]: row["explanation"] for row in solve(DAY, candidates=True)}
    assert (listed["merino"], listed["impone"]) == ("", "only if 2 is preparado")


@pytest.mark.parametrize("seed", range(3))
def test_last_words_and_their_needs_against_brute_force(solve, counted, seed):
    words = random_words("aeos", 900, 6, seed)
    # Every word is common, so no clue is left to guesses.
    corpus = counted(dict.fromkeys(words, 1_000))

    def anagrams(hint):
        return [word for word in words if sorted(word) == sorted(hint) and word != hint]

    hints = Random(seed).sample([word for word in words if len(word) == 4 and anagrams(word)], 3)

    def end_letters(answers):
        return sorted("".join(word[0] + word[-1] for word in answers))

    possible = [end_letters(answers) for answers in product(*map(anagrams, hints))]
    day = [*(("", hint) for hint in hints), ("Fin", "")]
    shown = [row["solution"] for row in solve(day, corpus)[:3]]
    last = [row for row in solve(day, corpus, candidates=True) if row["kind"] == "last"]
    assert {row["solution"] for row in last} == {w for w in words if sorted(w) in possible}
    for row in last:
        answers = dict(enumerate(shown, 1))
        answers |= {int(n): word for n, word in re.findall(r"(\d) is (\w+)", row["explanation"])}
        assert end_letters(answers.values()) == sorted(row["solution"])


@pytest.mark.parametrize("third", [("", "MEZQUILTUPE"), ("Con mezqui ltupe xx", "11")])
def test_an_answer_in_no_list_still_gives_its_end_letters(solve, third):
    _, _, missing, last = solve([*DAY[:2], third, DAY[3]])
    assert (last["solution"], last["status"]) == ("pintor", "doubtful")
    assert "it rests on a doubtful answer to 3" in last["explanation"]
    assert missing["status"] == "unsolved"
    assert "it starts with p and ends with t, or the other way round" in missing["explanation"]
    rows = solve([*DAY[:2], third, DAY[3]], candidates=True)
    unconditional = [
        row["solution"] for row in rows if row["kind"] == "last" and not row["explanation"]
    ]
    assert "minero" in unconditional
    for word in unconditional:
        added = fold(word)
        for letter in "inro":
            added = added.replace(letter, "", 1)
        assert len(added) == 2
        assert set(added) <= set("mezquiltupexx")


def test_a_known_last_answer_gives_the_missing_end_letters(solve):
    day = [*DAY[:2], ("", "MEZQUILTUPE"), DAY[3]]
    _, _, missing, last = solve(day, answers=["", "", "", "trineo"])
    assert last["status"] == "known"
    assert "starts with t and ends with e" in missing["explanation"]


def test_letters_guessed_in_vain_are_not_shown(solve):
    day = [("", "QQWWKK"), ("", "XXZZJJ"), ("", "TENIS MANTEL"), ("Fin", "")]
    last = solve(day)[3]
    assert (last["status"], last["source"]) == ("unsolved", "sl")
    assert all({"s", "l"} <= set(word) for word in alternatives(last)[:5] or [""])
    given = solve(day, answers=["", "", "", "escala"])[3]
    assert (given["status"], given["source"]) == ("known", "sl")


def test_a_last_answer_that_does_not_fit_puts_its_day_in_doubt(solve):
    day = [("", "FAN TARO"), ("", ""), ("", ""), ("Fin", "")]
    assert solve(day, answers=["", "moneda", "dominarán", ""])[0]["status"] == "sure"
    slip, _, _, last = solve(day, answers=["", "moneda", "dominarán", "mandar"])
    assert (slip["status"], last["status"]) == ("doubtful", "conflict")
    assert "the last answer does not fit this day" in slip["explanation"]
    assert "afrontar" in alternatives(slip)


def test_the_users_last_answer_may_be_the_one_that_is_mistyped(solve):
    *earlier, last = solve(DAY, answers=["", "", "", "minera"])
    assert last["status"] == "conflict"
    assert min(row["probability"] for row in earlier) > 0.5


def test_a_given_last_answer_finds_a_very_unlikely_choice(solve, counted):
    corpus = counted({"wabc": 10**5, "awcb": 1})
    *earlier, last = solve([("", "cbaw")] * 5 + [("Fin", "")], corpus, [""] * 5 + ["ab" * 5])
    assert [row["solution"] for row in earlier] == ["awcb"] * 5
    assert last["status"] == "known"


def test_no_last_word_is_guessed_from_three_answers_in_no_list(solve):
    unlisted = [("", "MMMAAAOOO"), ("", "RRREEEIII"), ("", "NNNOOOSSS")]
    assert solve([*unlisted[:2], ("", "CISNE INDIO"), ("Fin", "")])[3]["status"] == "doubtful"
    assert solve([*unlisted, ("Fin", "")])[3]["status"] == "unsolved"


def test_a_day_too_doubtful_to_search_still_offers_what_its_solutions_spell(solve):
    last = solve([("", "AEFIIOPRRSZ"), ("", "AABCEIMNPR"), ("", "AAEEPSSUZÑ"), ("Fin", "")])[3]
    assert (last["status"], last["source"]) == ("unsolved", "peinas")
    assert alternatives(last)[0] == "espina"
    assert last["explanation"].startswith("it rests on a doubtful answer to 1")


def test_short_and_long_days_are_solved_together_as_apart(solve):
    short = [("", "MARO"), ("", "ALET"), ("Fin", "")]
    together = solve([*short, *DAY, *short])
    assert together == [*solve(short), *solve(DAY), *solve(short)]
    assert together[2]["solution"]


def test_a_mistyped_hint_still_leads_to_the_last_answer(solve):
    day = [("", "SISTEMA AJA"), ("", ""), ("", ""), ("Fin", "")]
    slip, _, _, last = solve(day, answers=["", "barco", "tenor", ""])
    assert (slip["solution"], slip["status"]) == ("amasijaste", "doubtful")
    assert last["explanation"].startswith("only if 1 is masajista")


def test_a_last_clue_with_no_word_gets_those_one_letter_off(solve, corpus_of):
    day = [("", ""), ("", ""), ("Fin", "")]
    last = solve(day, corpus_of("rata sol"), answers=["amor", "tute", ""])[2]
    assert (last["status"], last["source"], last["alternatives"]) == ("unsolved", "arte", "rata")
    assert last["explanation"] == "no word in the corpus has these letters; one letter off: rata"


def test_a_day_past_the_limit_says_so(solve):
    *earlier, last = solve([("", "TENIS MANTEL")] * 16 + [("Fin", "")])
    assert {row["status"] for row in earlier} == {"sure"}
    assert last["status"] == "unsolved"
    assert last["explanation"].startswith("the day has 17 clues and the limit is 16")
    assert "limit" not in solve([("", "TENIS MANTEL")] * 15 + [("Fin", "")])[-1]["explanation"]
