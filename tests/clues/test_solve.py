import random

import polars as pl
import pytest

from anagramadas import solve_clues
from anagramadas.letters.folding import fold
from tests.support import ROOT, random_words

EXAMPLES = ROOT / "examples" / "clues.csv"
WORDS = "roma amor mora sol los tela late salsa ramo estaos somate rasos sosa mar mesa"
DAY = [("Uno", "MARO"), ("Dos", "OLS"), ("Tres", "ALET"), ("Cuatro", "")]


def solved(corpus, clues, answers=None, numbers=None, **options):
    table = pl.DataFrame(clues, ["definition", "hint"], orient="row")
    extra = {"answer": answers, "number": numbers}
    table = table.with_columns(pl.Series(name, values) for name, values in extra.items() if values)
    return solve_clues(table, corpus=corpus, **options)


def test_the_examples(default_corpus):
    assert " ".join(solve_clues(EXAMPLES, corpus=default_corpus)["solution"]) == (
        "entrada sentimental cerveza escala noticiero teniente refugio torneo "
        "afrontar moneda normalidad mandar"
    )


def test_the_last_word_settles_the_others(corpus_of):
    result = solved(corpus_of("amor mora sol los tela late malsta"), DAY)
    assert result["solution"].to_list()[::2] == ["mora", "tela"]
    assert (result["solution"][3], sorted(result["source"][3])) == ("malsta", sorted("malsta"))
    assert result["kind"].to_list() == ["letters"] * 3 + ["last"]
    assert result["alternatives"][0] == "amor"


def test_a_known_answer_steers_its_day(corpus_of):
    corpus = corpus_of("amor mora sol tela late malsta arlsle")
    assert solved(corpus, DAY, ["Amor", "", "", ""])["solution"].to_list() == [
        "Amor",
        "sol",
        "late",
        "arlsle",
    ]
    assert solved(corpus, DAY, ["", "", "", "salmat"])["solution"].to_list() == [
        "mora",
        "sol",
        "tela",
        "salmat",
    ]
    assert solved(corpus, DAY, ["", "", "", "salmat"], blind=True)["solution"][3] != "salmat"


@pytest.mark.parametrize("row", [0, 3])
def test_an_answer_that_does_not_fit_is_pointed_out(corpus_of, row):
    result = solved(corpus_of(WORDS), DAY, ["pepino" * (n == row) for n in range(4)]).row(
        row, named=True
    )
    assert (result["solution"], result["status"]) == ("pepino", "conflict")
    assert "is not" in result["explanation"]


def test_the_source_is_never_the_solution(corpus_of):
    result = solved(
        corpus_of("roma amor habló hablo"),
        [("", "Roma"), ("En Roma", "4"), ("", "hablo"), ("Roma y amor", "4")],
    )
    assert result["solution"].to_list() == ["amor", "amor", None, None]


def test_runs_against_brute_force(corpus_of):
    chance, words = random.Random(1), random_words("aeñs", 400, 7)
    clues = [
        (chance.choices([*words[::9], "a", "é"], k=8), chance.randint(3, 7)) for _ in range(60)
    ]
    table = [
        ("¿" + "".join(t + chance.choice([" ", ", ", "-", "… "]) for t in tokens), str(n))
        for tokens, n in clues
    ]
    found = solved(corpus_of(words), table, candidates=True)
    for (tokens, size), (definition, _) in zip(clues, table, strict=True):
        runs = {
            run
            for i in range(8)
            for j in range(i, 9)
            if len(run := fold("".join(tokens[i:j]))) == size
        }
        expected = {word for word in words for run in runs if sorted(word) == sorted(run)} - runs
        assert sorted(found.filter(definition=definition)["solution"].drop_nulls()) == sorted(
            expected
        )


def test_an_unsolved_clue_gets_leads_and_the_day_goes_on(corpus_of):
    result = solved(
        corpus_of("amor sol mar mesa tela martes laser tarsos"),
        [("", "SOLMAR"), ("", "MESO"), ("", "ATEL"), ("Fin", "")],
    )
    assert result["status"].to_list() == ["unsolved", "unsolved", "sure", "doubtful"]
    assert result["alternatives"][1].split(", ")[0] == "mesa"
    assert result["solution"][3] == "martes"


def test_a_missing_clue_lists_what_the_last_could_be(corpus_of):
    result = solved(
        corpus_of("amor tela tratar tarsos"), [DAY[0], DAY[2], DAY[3]], numbers=[1, 3, 4]
    )
    assert result.row(2, named=True).items() >= {
        ("solution", None),
        ("alternatives", "tratar"),
        ("status", "unsolved"),
    }


def test_days_of_other_lengths_and_no_dates(corpus_of):
    result = solved(corpus_of("amor tela rata"), [DAY[0], DAY[2], DAY[3]] * 2)
    assert result["solution"].to_list() == ["amor", "tela", "rata"] * 2


def test_many_candidates_stay_bounded(corpus_of):
    corpus = corpus_of(random_words("abcdefgh", 30_000, 6))
    result = solved(corpus, [("ab cd ef gh ba dc fe hg ac eg bd fh", "4")] * 12 + [("Fin", "")])
    assert result["status"].to_list() == ["doubtful"] * 12 + ["unsolved"]


def test_unusable_rows_keep_their_place(corpus_of):
    with pytest.warns(UserWarning, match=r"row [1-4]: "):
        result = solved(
            corpus_of(WORDS),
            [("a", "R2"), ("", "4"), ("x" * 2001, "4"), ("b", "0"), ("c", "OLS")],
            numbers=[1, 2, 3, 4, 5],
        )
    assert result["status"].to_list()[:4] == ["unusable"] * 4
    assert "has 2001 characters and the limit is 2,000" in result["explanation"][2]
    assert result["solution"][4] in ("sol", "los")


def test_generated_days_hold_together(cli, default_corpus):
    made = cli("clues", "generate", "--days", 30, "--seed", 4, corpus=default_corpus)
    assert (
        made.out == cli("clues", "generate", "--days", 30, "--seed", 4, corpus=default_corpus).out
    )
    assert set(
        cli("clues", "solve", "-", stdin=made.out, corpus=default_corpus).column("status")
    ) == {"known"}
    assert len(set(made.column("answer"))) == 120
    assert set(" ".join(made.column("hint")).lower().split()) <= set(
        default_corpus.words().filter("playable")["word"]
    )


def test_score(cli, corpus_of):
    table = "hint,answer\nMARO,AMÓR\nMARO,mora\nOLS,slo\nOLS,\n"
    result = cli("clues", "score", "-", stdin=table, corpus=corpus_of("amor mora sol"))
    assert "Marked sure: 1, of which 0 right." in result.err
    rows = result.rows
    assert list(rows[-1].values()) == ["all", "3", "1", "2", "2", ""]
    assert "mora (line 3: place 2" in rows[0]["misses"]


def test_the_real_broadcasts(cli, data, default_corpus):
    radio = data / "clues" / "radio.csv"
    result = cli("clues", "score", radio, "--details", corpus=default_corpus)
    total = result.rows[-1]
    assert int(total["first"]) >= 39
    assert int(total["sure"]) == int(total["sure_right"]) >= 33
    assert int(total["top_three"]) >= 43
    assert total["listed"] == total["clues"] == "44"
    day = solve_clues(radio, candidates=True, blind=True, corpus=default_corpus).filter(
        date="2018-10-06"
    )
    assert set(day["solution"]) >= {"importación", "relicario", "mantenerse", "minero"}
