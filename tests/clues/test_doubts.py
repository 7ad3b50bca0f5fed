"""What is ranked first, what is called sure, and what is offered beside it."""

import re
from itertools import product
from random import Random

import polars as pl
import pytest

from anagramadas import build_corpus, generate_clues, solve_clues
from anagramadas.letters.folding import fold
from tests.support import random_words, write

DAY = [
    ("Vino de Francia", "piromántico"),
    ("Rediseña la licorería para poder albergar buenos recuerdos", "9"),
    ("Vivir de administrar los remanentes de forma adecuada", "10"),
    ("Trabaja de cara a la galería", ""),
]


@pytest.fixture
def solve(default_corpus):
    def solved(clues, corpus=default_corpus, answers=None, **options):
        table = pl.DataFrame(clues, ["definition", "hint"], orient="row")
        table = table.with_columns(answer=pl.Series(answers)) if answers else table
        return solve_clues(table, corpus=corpus, **options).fill_null("").rows(named=True)

    return solved


def alternatives(row):
    return [re.sub(r" \(.*", "", each) for each in row["alternatives"].split(", ") if each]


def test_an_unused_word_is_not_sure_for_being_the_only_match(solve):
    (row,) = solve([("", "SISTEMA AJA")])
    assert (row["solution"], row["status"]) == ("amasijaste", "doubtful")
    assert row["explanation"].startswith("it is a rare form of a verb; one letter off: masajista")
    assert alternatives(row)[0] == "masajista"


@pytest.mark.parametrize("is_headword", [True, False])
def test_a_word_that_people_use_comes_first_whatever_the_run(solve, default_corpus, is_headword):
    words = default_corpus.words([9]).filter(pl.struct("sig_lo", "sig_hi").is_unique())
    unused = words.filter(
        "playable",
        pl.col("per_million").is_null(),
        (pl.col("word") == pl.col("lemma")) == is_headword,
    )["word"].sample(20, seed=1)
    # The odd run stands beside a word of disorder. The plain one spells hostelero.
    clues = [(f"{word[::-1]} revuelto; qué bien es el otro h", "9") for word in unused]
    assert set(unused) <= {row["solution"] for row in solve(clues, candidates=True)}
    assert not set(unused) & {row["solution"] for row in solve(clues)}


def test_a_remote_verb_form_comes_after_a_headword(solve):
    (row,) = solve([("", "SOLICITAR")])
    assert (row["solution"], row["status"]) == ("licorista", "doubtful")
    assert "hardly ever used" in row["explanation"]
    (row,) = solve([("", "ARMATOSTE")])
    assert [row["solution"], *alternatives(row)] == ["metatarso", "tomateras", "tetáramos"]


def test_only_its_day_can_make_an_unused_word_sure(solve):
    day = [("", "ripio cachondo"), ("", "La muesca"), ("La patrona se alteró", "7"), ("Fin", "")]
    assert solve(day[1:2])[0]["status"] == "doubtful"
    assert solve(day, answers=["", "", "", "hurtos"])[1]["status"] == "sure"


def test_a_corpus_without_rates_has_no_unused_words(solve):
    corpus = build_corpus(write("w.txt", "zufe"), source_only=True, corpus="c", language="es")
    assert solve([("", "FUZE")], corpus)[0]["status"] == "sure"


def test_a_name_has_its_capital(solve):
    (row,) = solve([("", "YOGA")])
    assert (row["solution"], row["explanation"]) == ("Goya", "it is a proper name")
    assert "Madrid" in solve([("", "DIRDAM")])[0]["solution"]


def test_alternatives_are_valid_words_and_names(solve, default_corpus):
    hints = ["ESCALA", "BORRAS", "ROCASS", "PROBLEMA"]
    year = (
        generate_clues(60, seed=2, corpus=default_corpus)["number", "hint"].cast(pl.String).rows()
    )
    rows = solve([*year, *(("", hint) for hint in hints)])
    offered = {word for row in rows for each in alternatives(row) for word in each.split()}
    words = default_corpus.words()
    names = words.filter(reason="name")["word"].str.to_titlecase()
    assert offered <= {*words.filter("valid")["word"], *names}
    assert offered & set(names)
    listed = {row["solution"] for row in solve([("", hint) for hint in hints], candidates=True)}
    assert listed >= {"casa.el", "sbarro", "across", "probelma"}


def test_other_forms_show_when_nothing_else_fits(solve):
    source = write("counts.txt", "de\t90000000\nxzqw\t9\nwqzx\t5\n")
    corpus = build_corpus(source, lexicon=write("w.txt", "de"), corpus="c")
    (row,) = solve([("", "QWXZ")], corpus)
    assert (row["solution"], row["alternatives"]) == ("xzqw", "wqzx")
    assert (row["status"], row["explanation"]) == ("doubtful", "the lexicon lacks this word")


def test_a_last_word_says_what_it_needs(solve):
    last = solve(DAY)[3]
    assert (last["solution"], last["explanation"]) == ("minero", "merino fits nearly as well")
    assert {"merino", "impone (if 2 is preparado)"} <= set(last["alternatives"].split(", "))
    listed = {row["solution"]: row["explanation"] for row in solve(DAY, candidates=True)}
    assert (listed["merino"], listed["impone"]) == ("", "only if 2 is preparado")


@pytest.mark.parametrize("seed", range(3))
def test_last_words_and_their_needs_against_brute_force(solve, seed):
    words = random_words("aeos", 900, 6, seed)
    # With counts, every word is in use, so no clue is left to guesses.
    counts = write("counts.txt", "".join(f"{word}\t9\n" for word in words))
    corpus = build_corpus(counts, lexicon=write("w.txt", "\n".join(words)), corpus="c")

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
    assert (last["solution"], last["status"]) == ("minero", "doubtful")
    assert "it rests on a doubtful answer to 3" in last["explanation"]
    assert missing["status"] == "unsolved"
    assert "it starts with m and ends with e, or the other way round" in missing["explanation"]
    unmarked = [each for each in last["alternatives"].split(", ") if "(" not in each]
    assert unmarked
    for word in unmarked:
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


def test_a_mistyped_hint_still_leads_to_the_last_answer(solve):
    slip, _, _, last = solve(
        [("", "SISTEMA AJA"), ("", ""), ("", ""), ("Fin", "")], answers=["", "sapo", "iris", ""]
    )
    assert slip["status"] == "doubtful"
    assert "if 1 is masajista" in last["explanation"] + last["alternatives"]


def test_a_day_past_the_limit_says_so(solve):
    *earlier, last = solve([("", "TENIS MANTEL")] * 16 + [("Fin", "")])
    assert {row["status"] for row in earlier} == {"sure"}
    assert last["status"] == "unsolved"
    assert last["explanation"].startswith("the day has 17 clues and the limit is 16")
    assert "limit" not in solve([("", "TENIS MANTEL")] * 15 + [("Fin", "")])[-1]["explanation"]
