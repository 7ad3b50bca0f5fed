import os
import shutil
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anagramadas import AnagramadasError, build_corpus, find_boards, report_runs, sample_boards
from anagramadas.boggle.runs import find, ranking
from anagramadas.boggle.runs import words as run_words
from tests.support import ROOT, board_words, boggle_points, random_words, write

WORDS = random_words("aeoisrnt", 500, 5)
COUNTS = {word: 10 ** (place % 4) for place, word in enumerate(WORDS)}
RATES = {word: count / sum(COUNTS.values()) * 1e6 for word, count in COUNTS.items()}
RUDE = ["ao", "tes", "nar"]  # The first is too short to be among the run's words.


@pytest.fixture(scope="module")
def rated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rated")
    source = write(folder / "counts.txt", "".join(f"{w}\t{n}\n" for w, n in COUNTS.items()))
    lexicon = write(folder / "valid.txt", "\n".join(WORDS))
    rude = write(folder / "rude.txt", "\n".join(RUDE))
    return build_corpus(source, lexicon=lexicon, rude=rude, corpus=folder / "corpus")


@pytest.fixture(scope="module")
def run(rated, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    return sample_boards(250, folder, corpus=rated, size="3x3", shard_size=90)


@pytest.fixture(scope="module")
def solved(run):
    """Each board with its words, by brute force."""
    boards = run.boards().collect()["board"]
    return [(board, set(board_words(board, WORDS))) for board in boards]


def in_small_batches(monkeypatch):
    monkeypatch.setattr(run_words, "BOARDS_PER_JOIN", 17)
    monkeypatch.setattr(run_words, "BOARDS_PER_BATCH", 23)
    monkeypatch.setattr("anagramadas.shards.tables.ROWS_PER_BATCH", 29)
    monkeypatch.setattr(ranking, "MAX_IN_MEMORY", 20)
    monkeypatch.setattr(find, "MAX_KEPT", 10)


@given(
    data=st.data(),
    least=st.none() | st.integers(0, 4),
    span=st.none() | st.integers(0, 9),
    rate=st.sampled_from([None, 0, 50, 500, 5_000, 10**6]),
    top=st.none() | st.integers(1, 30),
)
def test_against_brute_force(run, solved, monkeypatch, data, least, span, rate, top):
    in_small_batches(monkeypatch)
    some = sorted(data.draw(st.sampled_from(solved))[1])
    wanted = data.draw(st.lists(st.sampled_from(some), max_size=2)) if some else []
    most = None if span is None else (least or 0) + span
    expected = []
    for board_id, (board, words) in enumerate(solved):
        counted = [word for word in words if RATES[word] >= (rate or 0)]
        in_range = (least or 0) <= len(counted) <= (10**6 if most is None else most)
        if words >= set(wanted) and in_range:
            expected.append((board_id, board, len(counted), sum(map(boggle_points, counted))))
    expected.sort(key=lambda row: -row[3])
    options = {"min_words": least, "max_words": most, "min_frequency": rate, "top": top}
    assert find_boards(run, word=wanted, **options).rows() == expected[:top]


@pytest.mark.parametrize("top", [None, 3])
def test_clean_boards_hold_no_rude_word_even_one_that_the_run_lacks(run, rated, top):
    rude = [*RUDE, *find.rude_vocabulary(rated).words["folded"]]
    every = find_boards(run).rows()
    clean = [row for row in every if not board_words(row[1], rude, 1)]
    assert any(list(board_words(row[1], rude, 1)) == ["ao"] for row in every)
    assert find_boards(run, clean=True, top=top, corpus=rated).rows() == clean[:top] != []


def test_temporary_files_are_removed(run, monkeypatch, tmp_path):
    in_small_batches(monkeypatch)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    parts = ranking.best_first(run_words.board_totals(run))
    assert next(parts).height <= 20
    assert list(tmp_path.glob("*/*.parquet"))
    parts.close()
    assert find_boards(run, top=11).height == 11
    assert os.listdir(tmp_path) == []  # noqa: PTH208


def test_a_word_is_folded_and_the_result_prints(cli, default_corpus):
    sample_boards(300, "run", corpus=default_corpus)
    common = ["--min-frequency", 5]
    found = cli("boggle", "find", "run", "--word", "ÉRA,are", "--top", 3, *common)
    assert all({"era", "are"} == set(board_words(b, ["era", "are"])) for b in found.column("board"))
    solved = cli(
        "boggle", "solve", "-i", "-", "--summary", *common, stdin=found.out, corpus=default_corpus
    )
    assert [
        {"board_id": row["board_id"]} | each
        for row, each in zip(found.rows, solved.rows, strict=True)
    ] == found.rows
    printing = ["boggle", "print", "-i", "-", *common, "-o", "p.html"]
    assert cli(*printing, stdin=found.out, corpus=default_corpus).code == 0
    assert f"at least {found.rows[2]['words']}." in Path("p.html").read_text("utf-8")


def test_a_wanted_word_that_does_not_count_is_named(cli, run):
    rare, *_, common = sorted(run.vocabulary().collect()["word"], key=RATES.get)
    result = cli(
        "boggle", "find", run.location, "--word", f"{rare},{common}", "--min-frequency", 500
    )
    assert f"too rare for --min-frequency: {rare}." in result.err


def test_no_board_is_said_so(cli, run):
    result = cli("boggle", "find", run.location, "--min-words", 999)
    assert (result.code, result.out) == (0, "board_id,board,words,score\n")
    assert "None of the run's 250 boards" in result.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--word zzz", "'zzz': it is not among the words"),
        ("--word ae", "no word of under 3 letters. Sample another with --min-length 2"),
        ("--word ,", "--word: "),
        ("--corpus nowhere", "nowhere"),
        ("--word r2", "--word: in 'r2'"),
        ("--min-words 5 --max-words 4", "--min-words 5 is above --max-words 4"),
        ("--top 0", "--top must be at least 1"),
        ("-o RUN/vocabulary.parquet", "is also the input"),
        ("-o RUN/boards/x.parquet", "lies inside the input folder"),
    ],
)
def test_bad_requests(cli, run, flags, cause):
    result = cli("boggle", "find", run.location, *flags.replace("RUN", run.location).split())
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_a_run_with_no_words_answers_what_it_can(cli, run, rated):
    sample_boards(250, "bare", corpus=rated, size="3x3", words=False)
    options = {"min_words": 2, "clean": True, "corpus": rated}
    assert find_boards("bare", **options).equals(find_boards(run, **options))
    for command, flag in [
        ("find", "--word"),
        ("find", "--min-frequency"),
        ("report", "--min-frequency"),
    ]:
        value = WORDS[0] if flag == "--word" else 1
        output = "o.csv" if command == "find" else "o.html"
        result = cli("boggle", command, "bare", flag, value, "-o", output)
        assert result.code == 2
        assert f"made with --no-words, and {flag} needs" in result.err


def test_a_release_1_run_takes_frequencies_from_a_corpus(cli, monkeypatch):
    shutil.copytree(ROOT / "tests/fixtures/v1", "v1")
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", "v1/corpus")
    fresh = sample_boards(60, "fresh", seed=1)
    rate = pl.read_parquet("fresh/frequencies.parquet")["per_million"].median()
    old = cli("boggle", "find", "v1/run", "--min-frequency", rate)
    assert "holds no frequencies" in old.err
    assert old.out == find_boards(fresh, min_frequency=rate).write_csv()
    assert old.out != find_boards(fresh).write_csv()


def test_frequencies_must_exist_and_be_of_the_runs_language(run, corpus_of):
    plain = sample_boards(5, "plain", corpus=corpus_of("zqzqx"))
    with pytest.raises(AnagramadasError, match="has a frequency"):
        find_boards(plain, min_frequency=1)
    english = build_corpus(write("en.txt", "sun"), language="en", corpus="english")
    with pytest.raises(AnagramadasError, match=r"words in 'es', and the corpus in .* in 'en'"):
        find_boards(run, min_frequency=1, corpus=english)


def test_a_report_on_common_words_is_that_of_a_run_of_only_those(run, corpus_of, monkeypatch):
    in_small_batches(monkeypatch)
    common = corpus_of([word for word in WORDS if RATES[word] >= 500])
    expected = report_runs(sample_boards(250, "only", corpus=common, size="3x3"))
    tables = report_runs(run, "page.html", min_frequency=500)
    assert tables.keys() == expected.keys()
    for name, table in tables.items():
        assert table.drop("run").equals(expected[name].drop("run")), name
    page = Path("page.html").read_text("utf-8")
    assert "at least 500 per million" in page
    assert f"<strong>{tables['best_boards']['score'][0]} points" in page


def test_a_report_when_no_word_is_that_common(run):
    tables = report_runs(run, "page.html", min_frequency=10**6)
    assert (tables["words"].height, tables["best_boards"]["score"].max()) == (0, 0)
