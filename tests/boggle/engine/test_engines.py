import random
import re

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anagramadas import AnagramadasError, solve_boards
from anagramadas.boggle import solve
from anagramadas.boggle.boards import parse_board
from anagramadas.boggle.engine import joins, kernel
from anagramadas.boggle.engine.vocabulary import VocabularyOptions
from tests.support import board_words, boggle_points, random_words, write

ENGINES = ["kernel", "joins"]
WORDS = random_words("aañquz", 900, 7)
TILES = [*"aaañquzb.", "[qu]", "[aña]"]
UNRIVALLED_TILES = [*"aaaub.", "[qu]", "[ñaz]", "[zz]"]  # No two begin alike.


@st.composite
def boards(draw, tiles=TILES):
    rows, columns = draw(
        st.sampled_from(
            [
                (1, 1),
                (1, 7),
                (7, 1),
                (2, 2),
                (3, 4),
                (4, 4),
                (5, 5),
                (4, 8),
                (3, 11),
                (8, 8),
                (1, 64),
            ]
        )
    )
    chance = random.Random(draw(st.integers(0, 999)))
    return "".join("".join(chance.choices(tiles, k=columns)) + "/" for _ in range(rows))


@pytest.mark.parametrize("engine", ENGINES)
@given(st.lists(boards(), min_size=1, max_size=3, unique=True), st.integers(1, 4))
def test_against_brute_force(corpus_of, engine, texts, shortest):
    options = {"corpus": corpus_of(WORDS), "engine": engine, "min_length": shortest}
    expected = {text: board_words(text, WORDS, shortest) for text in texts}
    rows = [
        (text, word, boggle_points(word), path)
        for text in texts
        for word, path in expected[text].items()
    ]
    assert sorted(solve_boards(texts, **options).rows()) == sorted(rows)
    totals = [
        (text, len(expected[text]), sum(map(boggle_points, expected[text]))) for text in texts
    ]
    assert solve_boards(texts, summary=True, **options).rows() == totals


@given(st.lists(boards(UNRIVALLED_TILES), min_size=1, max_size=3, unique=True))
def test_paths_from_the_fast_kernel_alone(corpus_of, monkeypatch, texts):
    monkeypatch.setattr(kernel, "_depth_first", None)
    monkeypatch.setattr(kernel, "PAIRS_PER_CELL", 0)
    expected = [(text, *found) for text in texts for found in board_words(text, WORDS).items()]
    solved = solve_boards(texts, corpus=corpus_of(WORDS))
    assert sorted(solved.drop("points").rows()) == sorted(expected)


def test_the_first_path_is_not_the_shortest(corpus_of):
    solved = solve_boards(["ch/[ch]e", "[ch]h/ce"], corpus=corpus_of("che"))
    assert solved["path"].to_list() == ["r1c1 r1c2 r2c2", "r1c1 r2c2"]


def test_words_come_best_first_whatever_the_shapes(cli, default_corpus):
    texts = ["cosa/rtie/anld/emos", "so/le", "pace/resn/nata/seri", "zz/zz"]
    for some in (texts, texts[::2], texts[3:]):
        assert cli("boggle", "solve", *some, "-o", "w.parquet", corpus=default_corpus).code == 0
        solved = pl.read_parquet("w.parquet")
        assert solved.equals(solve_boards(some, corpus=default_corpus, engine="joins"))
        assert solved.schema == solve.WORDS
        found = default_corpus.words(None, ["word", "per_million"]).join(solved, on="word")
        rates = dict(found.select("word", "per_million").rows())
        keys = [
            (some.index(board), -points, -(rates[word] or 0))
            for board, word, points, _ in solved.rows()
        ]
        assert keys == sorted(keys)


@given(boards())
def test_the_engines_agree_on_word_ids_and_the_longest(corpus_of, monkeypatch, text):
    monkeypatch.setattr(kernel, "PAIRS_PER_CELL", 0)  # So that every buffer has to grow
    vocabulary = VocabularyOptions(corpus=corpus_of(WORDS)).open_vocabulary()
    fast, plain = (
        engine.find(parse_board(text), vocabulary, "words") for engine in (kernel, joins)
    )
    assert sorted(fast.pairs) == sorted(plain.pairs)
    assert fast.summary.tolist() == plain.summary.tolist()


@pytest.mark.parametrize("engine", ENGINES)
def test_the_published_best_boards(enable, engine):
    best = ["streaedlp", "pers/late/sind", "perslatgsineters", "ligdrmanesietildsracsepes"]
    assert solve_boards(best, summary=True, corpus=enable, engine=engine)["score"].to_list() == [
        545,
        1651,
        3625,
        10406,
    ]
    assert solve_boards(best[3], corpus=enable, engine=engine)["points"].sum() == 10406


@pytest.mark.parametrize("engine", ENGINES)
def test_cases(corpus_of, engine):
    options = {"corpus": corpus_of("queso sol se hablo habló"), "engine": engine}
    assert solve_boards("[qu]e/so", **options).rows() == [
        ("[qu]e/so", "queso", 2, "r1c1 r1c2 r2c1 r2c2")
    ]
    assert solve_boards(["SÓ LE", "hab/.ol"], summary=True, **options).rows() == [
        ("SÓ LE", 1, 1),
        ("hab/.ol", 1, 2),
    ]


def test_a_board_of_one_letter(corpus_of):
    corpus = corpus_of(["a" * n for n in range(3, 16)])
    for board in ("a" * 25, "a" * 64):
        assert (
            solve_boards(board, corpus=corpus).height
            == solve_boards(board, summary=True, corpus=corpus)["words"][0]
            == 13
        )
    pairs = kernel.find(
        parse_board("a" * 25)[[0, 0]], VocabularyOptions(corpus=corpus).open_vocabulary(), "words"
    ).pairs
    assert sorted(pairs) == [board << 32 | word for board in (0, 1) for word in range(13)]
    with pytest.raises(AnagramadasError, match="too many paths"):
        solve_boards("a" * 25, corpus=corpus, engine="joins")


def test_a_hopeless_board_is_refused_and_the_rest_go_on(cli, corpus_of):
    hopeless = "b.aaaaaa/..aaaaaa/" + "aaaaaaaa/" * 6
    result = cli(
        "boggle",
        "solve",
        "-i",
        write("b.txt", f"{hopeless}\nso/l.\n"),
        "--summary",
        corpus=corpus_of(["a" * 15 + "b", "sol"]),
    )
    assert result.column("words") == ["1"]
    assert re.match(r"b\.txt, line 1: .*: it has too many paths to search", result.err)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("abc/de", "rows differ"),
        ("abcde", "no square"),
        ("a[b/cd", "bracket"),
        ("a?/cd", "'?' is not a tile"),
        ("a1/cd", "'1' is not a tile"),
        ("a" * 81, "limit is 64"),
        ("//", "no tiles"),
    ],
)
def test_bad_boards(cli, corpus_of, board, cause):
    result = cli("boggle", "solve", board, corpus=corpus_of("sol"))
    assert result.code == 2
    assert cause in result.err


def test_a_damaged_staged_trie_is_made_again(corpus_of):
    corpus = corpus_of("sol los")
    solve_boards("so/l.", corpus=corpus)
    for path in (corpus.path / "staged").iterdir():
        path.write_bytes(path.read_bytes()[::-1])
    assert solve_boards("so/l.", corpus=corpus).height == 2


def test_a_terminal_gets_a_drawing(cli, corpus_of):
    assert "(S)→ O" in cli("boggle", "solve", "so/l.", corpus=corpus_of("sol"), terminal=True).out
