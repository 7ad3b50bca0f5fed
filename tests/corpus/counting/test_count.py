"""The count against benchmarks/yardsticks/plain_count.py, however the text is cut."""

import csv
import tempfile
from collections import Counter
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anagramadas import AnagramadasError, count_words
from anagramadas.base import limits
from anagramadas.corpus.counting import cutting, plan, tally
from anagramadas.tables.read import encoding
from benchmarks.yardsticks import plain_count
from tests.support import random_words, write

# Words of up to, exactly and over the kernel's 8 and 16 bytes; and marks, scripts and separators
BITS = [
    *"a A z Z ñ Ñ é e\u0301 n\u0303 \u0301 ß İ ǅ ж 中 𐐀 ² Ⅳ º casa CASA".split(),
    *"abcdefgh abcdefghijklmno abcdefghijklmnop abcdefghijklmnopq abcdefghijklmnopr".split(),
    *" \n\r\t,.-'_7٣@[`{—«¿\xa0😀",
]
TEXTS = st.lists(st.sampled_from(BITS), max_size=150).map("".join)
START = "*** START OF THE PROJECT GUTENBERG EBOOK UNO ***\n"
END = "\n*** END OF THE PROJECT GUTENBERG EBOOK UNO ***\n"


def plainly(folder):
    """Return the yardstick's counts of a folder, and of each of its files for the documents."""

    def counts(books):
        plain_count.main(str(books), "plain.csv")
        with Path("plain.csv").open(encoding="utf-8", newline="") as file:
            return {row["form"]: int(row["count"]) for row in csv.DictReader(file)}

    documents = Counter()
    for book in folder.glob("*.txt"):
        alone = Path(tempfile.mkdtemp(dir="."))
        write(alone / book.name, book.read_bytes())
        documents.update(counts(alone).keys())
    rows = [(form, count, documents[form]) for form, count in counts(folder).items()]
    return sorted(rows, key=lambda row: (-row[1], row[0]))


def folder_of(texts):
    folder = Path(tempfile.mkdtemp(dir="."))
    for number, content in enumerate(texts):
        write(folder / f"{number}.txt", content)
    return folder


def cut_finely(patch, *, shard, passage, chunk, boilerplate=0):
    patch.setattr(plan, "MAX_SHARD_BYTES", shard)
    patch.setattr(plan, "MIN_SHARD_BYTES", shard)
    patch.setattr(plan, "BYTES_PER_OPENING", 0)
    patch.setattr(cutting, "PASSAGE_BYTES", passage)
    patch.setattr(cutting, "LONGEST_BOILERPLATE", boilerplate)
    patch.setattr(cutting, "REACH", boilerplate + 60)
    patch.setattr(tally, "BUFFER_BYTES", 2 * passage)
    patch.setattr(tally, "MIN_ROWS_TO_MERGE", 3)
    patch.setattr(encoding, "BLOCK_BYTES", chunk)
    patch.setattr(encoding, "PROSE_SAMPLE_BYTES", chunk)


@given(
    st.lists(TEXTS, min_size=1, max_size=4),
    st.integers(20, 600),
    st.integers(1, 200),
    st.integers(1, 90),
)
def test_any_cutting_gives_the_plain_count(texts, shard, passage, chunk):
    folder = folder_of([*texts, "sol"])
    with pytest.MonkeyPatch.context() as patch:
        cut_finely(patch, shard=shard, passage=passage, chunk=chunk)
        assert count_words(folder, encoding="utf-8").rows() == plainly(folder)


@pytest.mark.parametrize("separator", [" ", ",", "—"])
def test_one_line_is_cut_into_shards_between_words(monkeypatch, separator):
    cut_finely(monkeypatch, shard=500, passage=100, chunk=51)
    folder = folder_of([separator.join(random_words("añé中", 900, 9))])
    assert count_words(folder, work="work").rows() == plainly(folder)
    assert len(list(Path("work/shards").iterdir())) > 10


def test_more_words_than_the_kernels_first_table_holds():
    words = random_words("abcdefñ", 40_000, 24)
    folder = folder_of([" ".join(words), " ".join(words[::2]).upper()])
    assert count_words(folder).rows() == plainly(folder)


@given(st.lists(TEXTS, max_size=8))
def test_rows_count_as_files_do(texts):
    texts = [*texts, "sol"]
    pl.DataFrame({"text": texts}).write_parquet("rows.parquet")
    assert count_words("rows.parquet").rows() == plainly(folder_of(texts))


def test_a_mark_cut_from_its_letter_is_not_separated_from_it():
    """The first chunk, which tells the encoding, ends between n and its tilde."""
    filler = "é " + "a" * (encoding.PROSE_SAMPLE_BYTES - 5) + " "
    assert ("ño", 1, 1) in count_words(write("a.txt", filler + "n\u0303o")).rows()


def test_a_soft_hyphen_is_dropped():
    assert count_words(write("a.txt", "ca\xadsa casa")).rows() == [("casa", 2, 1)]


@given(
    st.integers(100, 3_000),
    st.integers(1, 900),
    st.lists(st.integers(1, 200), min_size=1, max_size=3),
)
def test_gutenbergs_boilerplate_is_dropped_however_it_is_cut(shard, passage, lengths):
    books = [
        "header " * 9 + START + "libro " * length + END + "licence " * 20 for length in lengths
    ]
    with pytest.MonkeyPatch.context() as patch:
        cut_finely(patch, shard=shard, passage=passage, chunk=70, boilerplate=300)
        assert count_words(write("all.txt", "".join(books))).rows() == [("libro", sum(lengths), 1)]


def test_a_long_text_after_a_book_is_kept():
    counts = count_words(write("a.txt", START + "libro" + END + "mío " * 20_000))
    assert counts["form"].to_list() == ["mío", "libro"]


def test_don_quijote(data):
    counts = dict(count_words(data / "books").select("form", "count").rows())
    assert (sum(counts.values()), len(counts)) == (381_249, 22_953)
    expected = {"que": 20_628, "quijote": 2_176, "sancho": 2_148, "señor": 1_063, "qué": 849}
    assert counts.items() >= expected.items()


def test_a_cut_file_with_a_fault_counts_for_nothing_and_names_its_line(cli, monkeypatch):
    cut_finely(monkeypatch, shard=200, passage=100, chunk=50)
    write("bad.txt", "año\n".encode() * 500 + b"\xff\n" + b"sol\n" * 200)
    result = cli("corpus", "count", "bad.txt", write("good.txt", "mar"))
    assert result.column("form") == ["mar"]
    assert result.err.count("bad.txt, line 501: the text is not UTF-8") == 1


def test_too_many_distinct_words_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "DISTINCT_FORMS", 2)
    with pytest.raises(AnagramadasError, match="limit of 2"):
        count_words(write("a.txt", "sol mar luz"))
