"""Model-written clues in the show's style. They check calibration and catch regressions.

They were written without the solver, but not by the show's setter, so they measure no accuracy.
"""

import re
from itertools import combinations
from pathlib import Path

import polars as pl
import pytest

from anagramadas import score_clues, solve_clues
from anagramadas.clues.solver.scoring import SURE
from anagramadas.letters.folding import fold
from tests.clues.plain import letters_off

FILE = Path(__file__).with_name("model_written.csv")
CLUES = pl.read_csv(FILE, infer_schema=False).fill_null("")


def sources(clue):
    if not clue["hint"].isdigit():
        return [fold(clue["hint"])]
    words = [fold(word) for word in re.findall(r"\w+", clue["definition"])]
    runs = ("".join(words[start:stop]) for start, stop in combinations(range(len(words) + 1), 2))
    return [run for run in runs if len(run) == int(clue["hint"])]


def test_their_letters_are_right():
    assert CLUES["answer"].n_unique() == CLUES.height >= 200
    for day in CLUES.partition_by("date"):
        *earlier, last = day.rows(named=True)
        answers = [fold(clue["answer"]) for clue in earlier]
        for clue, answer in zip(earlier, answers, strict=True):
            nearest = min(letters_off(answer, source) for source in sources(clue))
            assert nearest == (clue["note"] == "mistyped"), clue
            assert answer not in sources(clue)
        end_letters = "".join(answer[0] + answer[-1] for answer in answers)
        assert sorted(end_letters) == sorted(fold(last["answer"]))


def test_a_fifth_are_rare_and_some_are_in_no_list(default_corpus):
    rates = dict(default_corpus.words()["word", "per_million"].rows())
    answers = CLUES["answer"].str.to_lowercase()
    unlisted = {answer for answer in answers if answer not in rates}
    assert unlisted == set(CLUES.filter(note="unlisted")["answer"])
    assert len(unlisted) >= 8
    rare = [answer for answer in answers if answer in rates and (rates[answer] or 0) < 0.1]
    assert len(rare) >= len(answers) / 5


@pytest.fixture(scope="module")
def solved(default_corpus):
    rows = solve_clues(FILE, blind=True, details=True, corpus=default_corpus).drop_nulls("solution")
    pairs = zip(rows["solution"], rows["answer"], strict=True)
    return rows.with_columns(is_right=pl.Series([fold(one) == fold(other) for one, other in pairs]))


@pytest.mark.parametrize(("low", "high"), [(0, 0.5), (0.5, SURE), (SURE, 1.01)])
def test_solutions_are_right_about_as_often_as_they_claim(solved, low, high):
    band = solved.filter(pl.col("probability").is_between(low, high, closed="left"))
    claimed = band["probability"]
    deviation = (claimed * (1 - claimed)).sum() ** 0.5
    assert band.height > 30
    assert abs(band["is_right"].sum() - claimed.sum()) < 3 * deviation


def test_sure_is_a_threshold_on_the_probability(solved):
    assert ((solved["status"] == "sure") == (solved["probability"] >= SURE)).all()


def test_no_regression(default_corpus):
    total = score_clues(FILE, details=True, corpus=default_corpus).row(-1, named=True)
    assert total["first"] >= 203
    assert total["top_three"] >= 228
    assert total["sure_right"] >= 150
    assert total["sure"] - total["sure_right"] <= 3
