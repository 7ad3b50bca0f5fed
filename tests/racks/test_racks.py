import random
import re
from collections import Counter
from functools import cache
from itertools import combinations
from math import comb

import pytest

from anagramadas import AnagramadasError, Text, play_racks
from anagramadas.racks import matching
from anagramadas.racks.tiles import TILE_SETS, tiles_for
from tests.support import random_words, tiles_of, write

WORDS = "casa año amor mesa atajada calle ocho chocho hablo habló asa casas kilo caro cara ara"


def scores(corpus, rack, **options):
    return play_racks(rack, corpus=corpus, **options).select("word", "score").rows()


@pytest.mark.parametrize(
    ("rack", "tiles", "word", "score"),
    [
        ("aasc", None, "casa", [6]),
        ("cas?", None, "casa", [5]),
        ("a?o", None, "año", [2]),
        ("amo?", None, "amor", [5]),
        ("amo?", None, "mesa", []),
        ("atajada", None, "atajada", [55]),
        ("atajada", "scrabble-es", "atajada", [65]),
        ("ca[ll]e", "scrabble-es", "calle", [13]),
        ("calle", None, "calle", [7]),
        ("calle", "scrabble-es", "calle", []),
        ("[ch]ooch", "scrabble-es", "ocho", [7]),
        ("[ch]ooch", "scrabble-es", "chocho", []),
        ("ca?e", "scrabble-es", "calle", [5]),
        ("ilo?", "scrabble-es", "kilo", []),
        ("CÁSA", None, "casa", [6]),
    ],
)
def test_cases(corpus_of, rack, tiles, word, score):
    assert [
        points for found, points in scores(corpus_of(WORDS), rack, tiles=tiles) if found == word
    ] == score


def test_one_tile_plays_nothing_and_accents_make_no_second_word(corpus_of):
    assert scores(corpus_of(WORDS), "[ch]", tiles="scrabble-es") == []
    assert len(scores(corpus_of(WORDS), "hablo")) == 1


@cache
def fitting(words, pattern):
    """List the words that fit a pattern, with their tiles and those needed from a rack."""
    board = Counter(tile for tile in tiles_of(pattern) if tile not in ".*")
    marks = {".": r"\w+ ", "*": r"(\w+ )*"}
    shape = re.compile("".join(marks.get(tile, tile + " ") for tile in tiles_of(pattern)))
    spellings = {word: re.findall("ch|ll|rr|.", word) for word in words}
    return [
        (word, Counter(spelled), Counter(spelled) - board)
        for word, spelled in spellings.items()
        if shape.fullmatch(" ".join(spelled) + " ")
    ]


def brute_force(rack, words, tiles, pattern):
    points, held = dict(zip(tiles.faces, tiles.points, strict=True)), Counter(tiles_of(rack))
    for word, spelled, needed in fitting(tuple(words), pattern):
        if needed.total() > held.total():
            continue
        blanks = needed - held
        if needed and blanks.total() <= held["?"]:
            score = sum(points[tile] for tile in (spelled - blanks).elements())
            score += 50 * (needed.total() == 7)
            yield word, score, blanks, held - needed - Counter("?" * blanks.total())


@pytest.mark.parametrize("pattern", ["*", "*a*", ".[ll]*", "*añ.", "...."])
@pytest.mark.parametrize(
    ("top", "few_racks"), [(None, 0), (1, 0), (3, 0), (12, 0), (None, 999), (2, 999)]
)
def test_against_brute_force(corpus_of, monkeypatch, pattern, top, few_racks):
    monkeypatch.setattr(matching, "FEW_RACKS", few_racks)
    chance, tiles = random.Random(f"{pattern}{top}"), tiles_for("scrabble-es", "es")
    corpus = corpus_of(random_words("aachllrñz", 700, 9))
    words = (
        corpus.words()
        .sort("per_million", descending=True, nulls_last=True, maintain_order=True)["word"]
        .to_list()
    )
    bag = [*"aachlrñze", "[ch]", "[ll]", "[rr]"]
    racks = [
        "".join(chance.choices(bag, k=chance.randint(n % 4 == 0, 8))) + "?" * (n % 4)
        for n in range(40)
    ]
    found = play_racks(racks, tiles="scrabble-es", pattern=pattern, top=top, corpus=corpus).rows()
    expected = [
        (rack, *play)
        for rack in racks
        for play in sorted(brute_force(rack, words, tiles, pattern), key=lambda play: -play[1])[
            :top
        ]
    ]
    assert (
        [(*row[:3], Counter(tiles_of(row[3])), Counter(tiles_of(row[4]))) for row in found]
        == expected
        != []
    )


def test_lengths_and_hooks(corpus_of):
    plays = play_racks("casar", hooks=True, min_length=3, max_length=3, corpus=corpus_of(WORDS))
    assert set(plays.select("word", "front_hooks", "back_hooks").rows()) == {
        ("asa", "c", ""),
        ("ara", "c", ""),
    }
    assert play_racks("casa", hooks=True, top=1, corpus=corpus_of(WORDS)).row(0)[-2:] == ("", "s")


def test_only_playable_words_unless_all_forms(default_corpus):
    assert "madrid" not in dict(scores(default_corpus, "madrid"))
    assert "madrid" in dict(scores(default_corpus, "madrid", all_forms=True))


@pytest.mark.parametrize(
    ("rack", "cause"),
    [
        ("kilo", "the tile 'k' is not in apalabrados"),
        ("ca[ll]e", "'[ll]'"),
        ("a????", "4 blanks"),
        ("ca[sa", "bracket"),
        ("a" * 16, "limit is 15"),
        ("ca5a", "the tile '5' is not in"),
    ],
)
def test_a_bad_rack_is_named(cli, corpus_of, rack, cause):
    alone = cli("rack", rack, corpus=corpus_of(WORDS))
    assert (alone.code, alone.out) == (2, "")
    assert cause in alone.err
    batch = cli("rack", "-i", "-", "--top", 1, stdin=f"{rack}\nroma\n", corpus=corpus_of(WORDS))
    assert (batch.code, batch.column("word")) == (0, ["amor"])
    assert batch.err.startswith(f"standard input, line 1: '{rack}': ")
    assert cause in batch.err


def test_the_built_in_sets():
    sets = [tiles_for(name, "es") for name in TILE_SETS.names]
    assert {s.name: (sum(s.counts) + s.blanks, s.blanks, s.bonus) for s in sets} == {
        "apalabrados": (97, 2, 40),
        "scrabble-es": (100, 2, 50),
        "scrabble-en": (100, 2, 50),
    }


def test_a_users_set_and_exact_odds(cli, corpus_of):
    tiles = write(
        "mine.csv", "Ficha;Cantidad;Puntos\nA;3;1\nC;2;5\nS;2;2\nR;1;1\n?;2;0\nbonus;;30\n"
    )
    assert scores(corpus_of(WORDS), "casa", tiles=tiles, top=1) == [("casa", 9)]
    rows = cli("bag", "odds", "--length", 4, "--tiles", tiles, corpus=corpus_of(WORDS)).rows
    for row in rows:
        ways = sum(
            (Counter(row["word"]) - Counter(draw)).total() == draw.count("?")
            for draw in combinations("aaaccssr??", 4)
        )
        assert (int(row["ways"]), float(row["chance"])) == (ways, pytest.approx(ways / comb(10, 4)))
    assert [row["word"] for row in rows] == ["casa", "cara"]
    assert (
        "mine.csv, line 2: the count is 'x'"
        in cli("bag", "draw", "--tiles", write("mine.csv", "tile,count,points\na,x,1\n")).err
    )


def test_drawing_racks(cli):
    racks = cli("bag", "draw", "--racks", 5000, "--seed", 3).column("rack")
    assert cli("bag", "draw", "--racks", 9, "--seed", 3).column("rack") == racks[:9]
    assert max(rack.count("?") for rack in racks) == 2
    assert "".join(racks).count("a") / 35_000 == pytest.approx(12 / 97, abs=0.006)


@pytest.mark.parametrize(
    ("rack", "tiles", "is_told"),
    [
        ("CH U RR O", "scrabble-es", True),
        ("chaleco", "scrabble-es", True),
        ("[ch]aleco", "scrabble-es", False),
        ("chaleco", "apalabrados", False),
    ],
)
def test_a_digraph_typed_as_letters_gets_a_notice(cli, corpus_of, rack, tiles, is_told):
    result = cli("rack", rack, "--tiles", tiles, corpus=corpus_of("chaleco churro"))
    assert result.code == 0
    assert ("is typed [ch]" in result.err) == is_told


@pytest.mark.parametrize(("delimiter", "more"), [(",", ""), (" ", " 0 0")])
def test_the_engines_tile_files(corpus_of, delimiter, more):
    rows = [
        "# Mine",
        "? ? 2 0 0",
        "A a 9 1 1",
        "C c 2 3 0",
        "N n 5 1 0",
        "S s 4 1 0",
        "[LL] [ll] 1 8 0",
    ]
    tiles = write("tiles.csv", "".join(row.replace(" ", delimiter) + more + "\n" for row in rows))
    corpus = corpus_of("casa calla sacasas")
    plays = play_racks(["casa", "ca[ll]a", "sacasas"], tiles=tiles, top=1, corpus=corpus)
    assert plays["score"].to_list() == [6, 13, 59]


def test_a_bad_number_in_an_engines_file_is_named(corpus_of):
    tiles = write("tiles.csv", "?,?,two,0,0\nA,a,9,1,1\n")
    with pytest.raises(AnagramadasError, match="line 1: the count is 'two'"):
        play_racks("aa", tiles=tiles, corpus=corpus_of("casa"))


def test_headings_win_over_the_engines_order(corpus_of):
    tiles = write("tiles.csv", "tile,lower,points,count\nA,a,1,9\nC,c,3,2\nS,s,1,4\n")
    assert play_racks("casa", tiles=tiles, corpus=corpus_of("casa"))["score"].to_list() == [6]


@pytest.mark.parametrize("line_end", ["\n", ".0\r\n"])
def test_macondos_tile_file(corpus_of, line_end):
    tiles = Text("?,2,0,0\nA,12,1,1\nCH,1,5,0\nN,5,1,0\nO,9,1,1\n".replace("\n", line_end))
    plays = play_racks("[ch]oan", tiles=tiles, corpus=corpus_of("ancho"))
    assert plays.select("word", "score").rows() == [("ancho", 8)]
