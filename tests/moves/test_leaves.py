"""Leave values: their files, `games leaves`, and `moves --rank equity` as a command."""

import gzip
import re
from collections import Counter
from itertools import combinations_with_replacement

import polars as pl
import pytest

from anagramadas import Text, find_moves, value_leaves
from anagramadas.moves.leaves.files import SHIPPED
from anagramadas.racks.tiles import TILE_SETS
from tests.games.plain import by_weights
from tests.moves.plain import written
from tests.support import ROOT, cases_in, tiles_of, write

EMPTY = "/".join(["15"] * 15)
TILES = Text("tile,count,points\na,7,1\nch,1,5\ne,2,1\nñ,2,8\nz,0,10\n?,2,0")
WEIGHTS = {"A": 1.5, "AAA": -4, "[CH]": 2, "E": 0, "Ñ": -3, "?": 20, "Ñ?": 0.25, "A[CH]": 7}
WEIGHTS |= {"vowels=2 consonants=1 blanks=1": 100}


def values(text, *leaves, **options):
    return value_leaves(leaves, leaves=text, **{"tiles": "scrabble-es"} | options)[
        "value"
    ].to_list()


def test_all_leaves_are_listed_with_the_sum_of_their_weights():
    weights = Text("feature,weight\n" + "\n".join(f"{name},{n}" for name, n in WEIGHTS.items()))
    in_set = Counter({"?": 2, "A": 7, "CH": 1, "E": 2, "Ñ": 2})
    every = [each for n in range(1, 7) for each in combinations_with_replacement(in_set, n)]
    plain = [
        (written(each), by_weights(WEIGHTS, each)) for each in every if Counter(each) <= in_set
    ]
    assert value_leaves(all=True, leaves=weights, tiles=TILES).rows() == plain
    assert value_leaves(leaves=weights, tiles=TILES).rows() == plain[: len(in_set)]
    backwards = [written(tiles_of(leave)[::-1]).lower() for leave, _ in plain]
    assert values(weights, *backwards, tiles=TILES) == [value for _, value in plain]


def test_a_table_that_we_write_reads_back_whole(cli, caplog):
    write("tiles.csv", TILES.content)
    write("weights.csv", "feature,weight\n" + "\n".join(f"{k},{n}" for k, n in WEIGHTS.items()))
    listing = "games leaves --all --tiles tiles.csv --leaves".split()
    assert cli(*listing, "weights.csv", "-o", "table.csv").code == 0
    again = cli(*listing, "table.csv")
    assert (again.out, again.err) == (cli(*listing, "weights.csv").out, "")


def test_the_engines_english_table_has_our_leaves_in_our_order(data):
    path = data / "moves/leaves-en.csv.gz"
    theirs = pl.read_csv(path, has_header=False, new_columns=["leave", "value"])
    assert value_leaves(all=True, leaves=path, tiles="scrabble-en").equals(theirs)


@pytest.mark.parametrize("name", TILE_SETS.names)
def test_each_built_in_set_has_weights_that_say_how_they_were_made(name, caplog):
    assert f"games train --tiles {name} " in (SHIPPED / f"{name}.csv").read_text("utf-8")
    singles = dict(value_leaves(tiles=name).rows())
    assert (min(singles, key=singles.get), max(singles, key=singles.get)) == ("Q", "?")
    assert caplog.messages == []


@pytest.mark.parametrize(
    "content",
    [
        "Ñ,-1.5\nA?,20\n",
        "leave,value\r\nÑ,-1.5\r\n?A,2E1\r\n\r\n",
        "\ufeffresto;valor\nñ;-1,5\n?a;+20\n",
        "Ñ\t−1,5\nA?\t20\n?A\t20.0\n".encode("utf-16"),
        '# From a friend\n"Ñ","-1,5"\n"A?","20"\n',
        gzip.compress("Ñ,-1.5\nA?,20\n".encode(), mtime=0),
        "Feature;Weight\n# A note\nñ;-1,5\n? a;20\n",
    ],
)
def test_files_as_people_save_them(content):
    assert values(write("leaves.csv", content), "ñ", "a?", "b") == [-1.5, 20, 0]


@pytest.mark.parametrize(
    ("content", "message"),
    cases_in(r"""
        A,1\nB,much                 => line 2: 'B': its value is 'much'; write a number
        A,1\nB,\nC,3                => line 2: 'B': its value is ''
        A,1\nB,nan                  => line 2: 'B': its value is 'nan'
        A,1\nB,1e99                 => line 2: 'B': its value is '1e99'
        A,1\nB,2\nC,1,5             => line 3: 'C': it has more cells
        A,1\nAK,2                   => line 2: 'AK': the tile 'k' is not in scrabble-es
        A,1\nABCDEFG,2              => line 2: 'ABCDEFG': it has 7 tiles and the limit is 6
        A,1\n,2\nB,3                => line 2: '': it has no tiles
        AB,1\nC,2\nBA,3             => line 3: 'BA': it is on line 1 too, with another value
        feature,weight\nA,1\nERS,2  => line 3: 'ERS': it is not a feature of scrabble-es
        feature,weight\nAB,1\nba,2  => line 3: 'ba': it is on line 2 too
        feature,weight\nA,one       => line 2: 'A': its value is 'one'
        A,1\nvowels=1 blanks=0,2    => line 2: 'vowels=1 blanks=0': it is a feature; above weights
        leave,value                 => holds no leave values
        \n                          => holds no leave values
        sol\nluna                   => line 1: no column is headed leave and value
    """),
)
def test_a_bad_file_is_an_error_with_its_line(cli, corpus, content, message):
    write("leaves.csv", content.replace(r"\n", "\n"))
    flags = "--rank equity --leaves leaves.csv --tiles scrabble-es".split()
    result = cli("moves", f"{EMPTY} SOL", *flags, corpus=corpus)
    assert (result.code, result.out) == (2, "")
    assert re.search(f"leaves.csv,? {re.escape(message)}", result.err)


def test_what_a_file_lacks_is_pointed_out(caplog):
    assert values(Text("A,1\nZZ,5", "mine"), "e", tiles=TILES) == [0]
    assert re.search(r"mine lacks (\d+) of the (?!\1)\d+ leaves", caplog.text)
    values(SHIPPED / "apalabrados.csv", "a")
    assert "has no weight for [CH] [LL] [RR]. Check that it was made for scrabble-es" in caplog.text


def test_a_bad_leave_is_a_bad_row(cli):
    result = cli(*"games leaves --tiles scrabble-es ch abcdefg k zz".split())
    assert (result.code, result.column("leave")) == (0, ["ch"])
    assert "The one tile is typed [ch]" in result.err
    assert "3 rows could not be used" in result.err


@pytest.mark.parametrize(
    ("flags", "message"),
    cases_in("""
        --rank luck                       => --rank must be score, equity, simulation or endgame
        --rank equity --summary           => --summary counts scores alone
        --leaves own.csv                  => --leaves is for --rank equity
        --rank equity --tiles own.csv     => Make some with `anagramadas games train`
        --rank equity --leaves gone.csv   => gone.csv
    """),
)
def test_options_that_do_not_go_together(cli, corpus, flags, message):
    write("own.csv", TILES.content)
    result = cli("moves", f"{EMPTY} A", *flags.split(), corpus=corpus)
    assert result.code == 2
    assert message in result.err


def test_a_terminal_is_told_to_exchange(cli, default_corpus):
    board = ["--board", ROOT / "examples/board.txt", "--rack", "dghqtvy", "--rank", "equity"]
    assert (
        "Best: exchange DGHQTVY." in cli("moves", *board, corpus=default_corpus, terminal=True).out
    )


def test_a_terminal_is_not_told_to_pass_for_want_of_a_common_word(cli, corpus_of):
    write("tiles.csv", "tile,count,points\nx,3,1\ni,3,1")
    flags = ["--tiles", "tiles.csv", "--leaves", write("none.csv", "X,0"), "--rank", "equity"]

    def verdict(rack, *more):
        return cli(
            "moves", f"{EMPTY} {rack}", *flags, *more, corpus=corpus_of("xixi"), terminal=True
        ).out

    assert "There is no move, so pass." in verdict("XXX")
    assert "Lower --min-frequency" in verdict("XXII", "--min-frequency", 1000)


def test_a_word_goes_before_an_exchange_of_the_same_equity(corpus_of):
    tiles = Text("tile,count,points\ns,9,0\no,9,0\nl,9,0")
    options = {"tiles": tiles, "layout": "scrabble", "corpus": corpus_of("sol")}
    moves = find_moves(f"{EMPTY} SOL", rank="equity", leaves=Text("S,0"), **options)
    assert moves["square"].to_list() == ["8F", "8G", "8H", *["exchange"] * 7]
