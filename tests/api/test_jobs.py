"""A function and its command are one job."""

import inspect
import pickle
import shlex
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import anagramadas as ag
from anagramadas import AnagramadasError
from anagramadas.advice.options import MoveOptions
from anagramadas.anagrams.permutations import PermutationOptions
from anagramadas.anagrams.phrases.job import PhraseOptions
from anagramadas.anagrams.single import AnagramOptions
from anagramadas.boggle.design.options import DesignOptions
from anagramadas.boggle.printing.job import PrintOptions
from anagramadas.boggle.runs.find import FindOptions as FindBoardsOptions
from anagramadas.boggle.runs.report import ReportOptions
from anagramadas.boggle.runs.sample import SampleOptions
from anagramadas.boggle.solve import SolveOptions
from anagramadas.clues.generate import GenerateOptions
from anagramadas.clues.solve import ClueOptions
from anagramadas.corpus.build.options import BuildOptions
from anagramadas.corpus.counting.job import CountOptions
from anagramadas.games.play import PlayOptions
from anagramadas.games.training import TrainOptions
from anagramadas.moves.leaves.listing import LeaveOptions
from anagramadas.racks.bag import DrawOptions, OddsOptions
from anagramadas.racks.rack import RackOptions
from anagramadas.words.check import CheckOptions
from anagramadas.words.find import FindOptions
from tests.support import write

WORDS = "sol los sal las ola loa losa sola olas amor mora"
OPTIONS = {
    ag.anagram_classes: AnagramOptions,
    ag.bag_odds: OddsOptions,
    ag.build_corpus: BuildOptions,
    ag.check_lexicon: CheckOptions,
    ag.count_permutations: PermutationOptions,
    ag.count_phrases: PhraseOptions,
    ag.count_words: CountOptions,
    ag.design_boards: DesignOptions,
    ag.draw_racks: DrawOptions,
    ag.find_anagrams: AnagramOptions,
    ag.find_boards: FindBoardsOptions,
    ag.find_moves: MoveOptions,
    ag.find_permutations: PermutationOptions,
    ag.find_phrases: PhraseOptions,
    ag.find_words: FindOptions,
    ag.generate_clues: GenerateOptions,
    ag.play_games: PlayOptions,
    ag.play_racks: RackOptions,
    ag.print_boards: PrintOptions,
    ag.report_runs: ReportOptions,
    ag.sample_boards: SampleOptions,
    ag.score_clues: ClueOptions,
    ag.solve_boards: SolveOptions,
    ag.solve_clues: ClueOptions,
    ag.train_leaves: TrainOptions,
    ag.value_leaves: LeaveOptions,
}


@pytest.fixture(autouse=True)
def _small_corpus(corpus_of, monkeypatch):
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", str(corpus_of(WORDS).path))


@pytest.mark.parametrize("function", OPTIONS, ids=lambda function: function.__name__)
def test_every_argument_reaches_the_job(monkeypatch, function):
    """The commands' tests show that each option then has its effect."""

    class Reached(Exception):
        pass

    def stop(self, **given):
        raise Reached(given)

    arguments = {name: object() for name in inspect.signature(function).parameters}
    monkeypatch.setattr(OPTIONS[function], "__init__", stop)
    with pytest.raises(Reached) as reached:
        function(**arguments)
    options = {field.name for field in fields(OPTIONS[function])}
    assert reached.value.args[0] == {name: arguments[name] for name in options & set(arguments)}
    items = {"texts", "queries", "words", "racks", "boards", "clues", "positions", "board", "rack"}
    not_options = {*items, "column", "keep", "strict", "candidates", "progress", "kept"}
    assert set(arguments) - options <= not_options


@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("anagrams --classes", ag.anagram_classes),
        (
            "bag draw --racks 5 --seed 2 --no-blanks",
            partial(ag.draw_racks, 5, seed=2, no_blanks=True),
        ),
        ("bag odds --length 4 --top 3", partial(ag.bag_odds, 4, top=3)),
        (
            "moves --board grid.txt --rack sol? --top 3",
            partial(ag.find_moves, board="grid.txt", rack="sol?", top=3),
        ),
        ("clues score clues.csv", partial(ag.score_clues, "clues.csv")),
        ("boggle solve so/la --workers 1", partial(ag.solve_boards, "so/la", workers=1)),
        (
            "boggle design --size 2x3 --rounds 1 --plant sol,mar",
            partial(ag.design_boards, size="2x3", rounds=1, plant="sol,mar"),
        ),
        (
            "boggle design --size 2x2 --rounds 1 --deny deny.txt",
            partial(ag.design_boards, size="2x2", rounds=1, deny=Path("deny.txt")),
        ),
    ],
)
def test_a_function_gives_what_its_command_writes(cli, command, call):
    write("clues.csv", "hint,answer\nROMA,mora\n")
    write("deny.txt", "sol\nsal\nola\n")
    write("grid.txt", ("." * 15 + "\n") * 15)
    assert cli(*shlex.split(command), "-o", "out.parquet").code == 0
    assert pl.read_parquet("out.parquet").rows() == call().rows() != []


def test_generated_clues(cli, default_corpus):
    cli("clues", "generate", "--days", 3, "--seed", 5, "-o", "out.parquet", corpus=default_corpus)
    assert ag.generate_clues(3, seed=5, corpus=default_corpus).equals(
        pl.read_parquet("out.parquet")
    )


def test_commas_part_planted_words():
    boards = ag.design_boards(size="2x2", rounds=1, plant="sol,los")  # Too small for "sollos"
    assert ag.check_words(boards, ["sol", "los"])["found"].to_list() == [1, 1]


def test_a_path_denies_its_words_and_a_string_is_a_word():
    write("sol", "amor\n")
    design = partial(ag.design_boards, size="2x2", rounds=1)
    assert "amor" in ag.solve_boards(design(deny="sol", plant="amor"))["word"]
    assert "sol" in ag.solve_boards(design(deny=Path("sol"), plant="sol"))["word"]
    with pytest.raises(AnagramadasError, match=r"fails deny \(it has amor\)"):
        design(deny=Path("sol"), plant="amor")


def test_reports_and_printed_boards(cli):
    run = ag.sample_boards(np.int64(60), "run", seed=np.uint8(1))
    tables = ag.report_runs(run, "api.html")
    cli("boggle", "report", "run", "-o", "cli.html", "--tables", "t", "--table-format", "parquet")
    assert Path("api.html").read_bytes() == Path("cli.html").read_bytes()
    assert sorted(tables) == sorted(path.stem for path in Path("t").iterdir())
    assert tables["summary"].equals(pl.read_parquet("t/summary.parquet"))

    printed = ag.print_boards(output="api.html", run=run, top=2)
    cli("boggle", "print", "--run", "run", "--top", 2, "-o", "cli.html")
    assert Path("api.html").read_bytes() == Path("cli.html").read_bytes()
    assert printed.equals(tables["best_boards"].head(2).select(printed.columns))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ag.sample_boards(10.5, "run"), "boards must be a whole number, not 10.5"),
        (lambda: ag.sample_boards(5, None), "output must be a string or a path, not None"),
        (lambda: ag.sample_boards(5, "run", size="big"), "size must be rows by columns"),
        (lambda: ag.sample_boards(5, "run", dice="none"), "dice='none' is neither a file nor"),
        (lambda: ag.play_racks("casa", top=0), "top must be at least 1, not 0"),
        (lambda: ag.play_racks("casa", top="3"), "top must be a whole number, not '3'"),
        (lambda: ag.play_racks("casa", top=2.5), "top must be a whole number, not 2.5"),
        (lambda: ag.play_racks("casa", tiles=3), "tiles must be a string, a path or a Text, not 3"),
        (lambda: ag.play_racks("casa", pattern="["), "pattern '[': a bracket"),
        (lambda: ag.play_racks("kilo"), "or change tiles."),
        (
            lambda: ag.play_racks("a", min_length=3, max_length=2),
            "min_length=3 is above max_length=2",
        ),
        (lambda: ag.find_moves(rack="sol"), "or both board and rack"),
        (
            lambda: ag.find_moves(board=[["."]], rack="a"),
            "board must be a string, a path or",
        ),
        (lambda: ag.find_moves("casa"), "for a grid, give board and rack"),
        (lambda: ag.find_phrases("sol", include=[1]), "include must be a string or a list"),
        (lambda: ag.find_phrases("sol", exclude="r2"), "exclude: in 'r2', '2' is not a letter"),
        (lambda: ag.find_anagrams("sol", corpus=5), "corpus must be a string or a path, not 5"),
        (lambda: ag.find_anagrams("sol", corpus="none"), "build_corpus(source, corpus='none')"),
        (lambda: ag.open_corpus().words("4"), "lengths must be a list of numbers, not '4'"),
        (lambda: ag.count_permutations(5), "letters must be a string, not 5"),
        (lambda: ag.solve_boards("so/la", engine="x"), "engine must be kernel or joins, not 'x'"),
        (lambda: ag.solve_boards("so/la", workers=0), "workers must be at least 1, not 0"),
        (lambda: ag.solve_boards("so/la", min_frequency=np.nan), "min_frequency must be at least"),
        (lambda: ag.design_boards(count=None), "count must be a whole number, not None"),
        (lambda: ag.design_boards(maximize="fun"), "maximize must be score or words, not 'fun'"),
        (lambda: ag.solve_clues(5), "clues must be a frame, a dict of columns, a file's path"),
        (lambda: ag.solve_clues("c.csv", encoding="rot13"), "encoding must be an encoding"),
        (lambda: ag.build_corpus(language="fr"), "language must be es or en, not 'fr'"),
        (lambda: ag.print_boards("so/la"), "Say where the puzzles go: output='puzzles.html'"),
        (lambda: ag.print_boards(output="p.html"), "Give boards or run"),
        (
            lambda: ag.print_boards(
                "so/la", "c/p.html", corpus=ag.build_corpus(write("w", "sol"), corpus="c")
            ),
            "lies inside the input folder",
        ),
        (lambda: ag.report_runs([]), "There are no runs"),
        (lambda: ag.report_runs(5), "runs must be a run, or its folder or URL, not 5"),
    ],
)
def test_an_error_names_the_argument(call, message):
    with pytest.raises(AnagramadasError) as raised:
        call()
    assert message in str(raised.value)
    assert "--" not in str(raised.value)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("rack casa --top 0", "--top must be at least 1, not 0"),
        ("rack kilo", "or change --tiles."),
        ("rack a --min-length 3 --max-length 2", "--min-length 3 is above --max-length 2"),
        ("boggle sample --boards 0 -o run", "--boards must be at least 1, not 0"),
        ("boggle solve so/la --engine x", "--engine must be kernel or joins, not 'x'"),
        ("boggle print -o p.html", "Give boards, -i or --run"),
    ],
)
def test_an_error_from_a_command_names_the_flag(cli, command, message):
    result = cli(*command.split())
    assert result.code == 2
    assert message in result.err


def test_a_whole_float_serves_as_a_limit():
    with_floats = ag.play_racks("solamr", top=2.0, min_length=3.0, max_length=3.0)
    assert with_floats.equals(ag.play_racks("solamr", top=2, min_length=3, max_length=3))


def test_a_corpus_goes_to_another_process(monkeypatch, tmp_path_factory):
    corpus = ag.build_corpus(write("w.txt", "sol\nmar"), corpus="corpus")
    job = partial(ag.find_anagrams, corpus=ag.open_corpus("corpus"))
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(job, "ram").result()["word"].to_list() == ["mar"]
    assert pickle.loads(pickle.dumps(corpus)).words().equals(corpus.words())


def test_a_pickled_corpus_never_gives_another_corpus_words():
    pickled = pickle.dumps(ag.build_corpus(write("w.txt", "sol"), corpus="corpus"))
    ag.build_corpus(write("w.txt", "mar"), corpus="corpus")
    stale = pickle.loads(pickled)
    with pytest.raises(AnagramadasError, match="was rebuilt after it was opened"):
        stale.words()
