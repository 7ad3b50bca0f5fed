"""Encodings, through the commands that read text."""

import io
import re
from random import Random

import pytest
from wordfreq import top_n_list

from anagramadas.tables.read import encoding as decoding
from tests.support import ROOT, write

WORDS = ["canción", "camión", "policía"]
LIST = "\n".join(WORDS)


@pytest.fixture
def anagrams(cli, corpus_of):
    corpus = corpus_of([*WORDS, "sol", "año"])
    return lambda file, *flags: cli("anagrams", "-i", file, *flags, corpus=corpus)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("mac-roman", "Mac Roman"), ("cp850", "CP850"), ("cp1252", "Windows-1252")],
)
def test_an_old_encoding_is_named_in_one_line_unless_it_was_given(anagrams, encoding, name):
    file = write("q.txt", LIST, encoding)
    detected = anagrams(file)
    assert detected.column("word") == WORDS
    assert detected.err.splitlines() == [
        f"q.txt is read as {name}. If its accents come out wrong, give --encoding NAME."
    ]
    given = anagrams(file, "--encoding", encoding)
    assert (given.column("word"), given.err) == (WORDS, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("words", [WORDS, ["sol"] * 9])
def test_unicode_and_ascii_get_no_notice(anagrams, encoding, words):
    result = anagrams(write("q.txt", "\n".join(words), encoding))
    assert (result.column("word"), result.err) == (words, "")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("block_bytes", [99, 100, 101, decoding.BLOCK_BYTES])
def test_accents_that_come_late(anagrams, monkeypatch, encoding, block_bytes):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", block_bytes)
    plain_lines = 70_000 if block_bytes > 1_000 else 49
    result = anagrams(write("q.txt", "xyz\n" * plain_lines + "año\n" + LIST, encoding))
    assert result.column("query") == ["año", *WORDS]


@pytest.mark.parametrize("mistaken_for", ["cp1252", "latin-1", "mac-roman"])
def test_text_encoded_twice(anagrams, mistaken_for):
    garbled = (LIST + "\nAÑO").encode().decode(mistaken_for)
    assert anagrams(write("q.txt", garbled)).column("word") == [*WORDS, "año"]


def test_a_wrong_encoding_names_the_line_and_the_fix(anagrams):
    result = anagrams(write("q.txt", "sol\n" + LIST, "cp1252"), "--encoding", "utf-8")
    assert result.code == 2
    assert "q.txt, line 2: the text is not UTF-8" in result.err
    assert "--encoding" in result.err


def test_an_unknown_encoding(anagrams):
    result = anagrams(write("q.txt", LIST), "--encoding", "spanish")
    assert result.code == 2
    assert "--encoding must be an encoding, such as utf-8" in result.err


@pytest.mark.parametrize("block_bytes", [50, decoding.BLOCK_BYTES])
def test_a_byte_that_windows_lacks_spoils_only_its_row(anagrams, monkeypatch, block_bytes):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", block_bytes)
    result = anagrams(write("q.txt", f"{LIST}\n" * 20 + "x\x81y\n", "latin-1"))
    assert result.column("word") == WORDS * 20
    assert "q.txt, line 61" in result.err


@pytest.mark.parametrize("first", ["BMW", "MZ", "OTTO"])
def test_a_list_that_starts_like_a_binary_format(anagrams, first):
    assert anagrams(write("q.txt", f"{first}\n{LIST}")).column("word") == WORDS


def test_such_a_list_in_an_old_encoding_asks_for_it(anagrams):
    file = write("q.txt", f"BMW\n{LIST}", "cp1252")
    assert "line 2: the text is not UTF-8" in anagrams(file).err
    assert anagrams(file, "--encoding", "cp1252").column("word") == WORDS


@pytest.mark.parametrize(
    ("encoding", "padding"), [("cp850", "\x1a"), ("utf-16", "\x1a"), ("utf-8", "\0" * 40)]
)
def test_padding_at_the_end(anagrams, encoding, padding):
    assert anagrams(write("q.txt", LIST + "\r\n" + padding, encoding)).column("word") == WORDS


def test_a_typed_board_in_a_given_encoding(cli):
    typed = "añ\nos\naños\n".encode("cp850")
    assert cli("boggle", "check", "--encoding", "cp850", stdin=typed).out == "1\n"


@pytest.mark.parametrize("undecoded", ["o\udcf1a", "o\udcc3\udcb1a"])
def test_an_argument_that_the_system_could_not_decode(cli, corpus_of, undecoded):
    assert cli("anagrams", undecoded, corpus=corpus_of("año")).column("word") == ["año"]


def decoded(data):
    return "".join(decoding.Decoding("a.txt", None, lambda *_: None).text(io.BytesIO(data)))


@pytest.fixture(scope="module")
def common_words():
    return [word for word in top_n_list("es", 20_000) if re.fullmatch("[a-záéíóúüñ]+", word)]


@pytest.mark.parametrize("size", [1, 3, 7, 60])
@pytest.mark.parametrize(
    "entry", ["{}\n", "¡{}! ", "• “{}”\n", "l’{}\n", "{0}–{0}\n", "de\xa0{}\n"]
)
def test_windows_1252_is_never_misread(common_words, size, entry):
    chance = Random(size)
    for _ in range(20):
        text = "".join(map(entry.format, chance.sample(common_words, size)))
        for typed in (text, text.upper()):
            assert decoded(typed.encode("cp1252")) == typed


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_the_old_encodings_in_a_list_of_a_sheets_size(common_words, encoding):
    chance = Random(0)
    for _ in range(50):
        text = "\n".join(chance.sample(common_words, 100))
        assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["campaña\nalza\npaja", "campaña\xa0alza—paja"])
def test_three_short_words_from_windows(text):
    assert decoded(text.encode("cp1252")) == text


def test_a_spaced_board_from_windows(cli, default_corpus):
    lines = (ROOT / "examples/board.txt").read_text("utf-8").splitlines()
    grid = "\n".join(line for line in lines if not line.startswith("#"))
    assert "Ñ" in grid
    results = [
        cli("moves", "--board", write("b.txt", grid, code), "--rack", "aes", corpus=default_corpus)
        for code in ("utf-8", "cp1252")
    ]
    assert results[0].rows == results[1].rows != []
