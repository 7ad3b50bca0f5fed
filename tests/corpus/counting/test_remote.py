"""Files on a web server and in an S3 mock, both our own and on loopback."""

import gzip
import sys
from pathlib import Path

import polars as pl
import pytest

from anagramadas import AnagramadasError, BadRowWarning, build_corpus, count_words
from anagramadas.corpus.counting import plan
from tests.support import free_port, serving, write, zipped

pytestmark = pytest.mark.slow

TEXT = "el niño comió " * 3_000
FILES = {
    "a.txt": TEXT.encode(),
    "b [1605].txt": TEXT.encode("cp1252"),
    "canción.txt.gz": gzip.compress(TEXT.encode()),
    "d.zip": zipped({"a.txt": TEXT}),
    "page.html": f'<a href="a.txt"></a><a href="page.html/a.txt"></a><p>{TEXT}'.encode(),
}


def counts(files):
    return [(word, 3_000 * files, files) for word in ("comió", "el", "niño")]


@pytest.fixture(autouse=True)
def books(monkeypatch):
    monkeypatch.setattr(plan, "MIN_SHARD_BYTES", 5_000)  # So that a file is long enough to cut
    monkeypatch.setattr(plan, "BYTES_PER_OPENING", 0)
    Path("books").mkdir()
    for name, content in FILES.items():
        write(f"books/{name}", content)
    pl.DataFrame({"text": [TEXT]}).write_parquet("books/e.parquet")
    return sorted(Path("books").iterdir())


@pytest.fixture
def site():
    """Python's own server, which can't send part of a file."""
    port = free_port()
    with serving([sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)], port):
        yield f"http://127.0.0.1:{port}/books"


def test_files_on_the_web(site, books):
    for name in [*(book.name for book in books), "a.txt?key=1", "b%20%5B1605%5D.txt"]:
        assert (name, count_words(f"{site}/{name}", strict=True).rows()) == (name, counts(1))
    assert count_words(f"{site}/", strict=True).rows() == counts(6)
    assert count_words(f"{site}/*.txt", strict=True).rows() == counts(2)
    corpus = build_corpus(f"{site}/a.txt", corpus="corpus", source_only=True)
    assert corpus.words()["count"].to_list() == [3_000] * 3


def test_an_index_that_sorts_itself_and_a_page_that_is_no_index(site):
    write("books/index.html", '<a href="?C=N;O=D">nombre</a><a href="a.txt">libro</a>')
    assert count_words(f"{site}/", strict=True).rows() == counts(1)
    write("books/index.html", "<html><p>sol</p>")
    assert count_words(f"{site}/", strict=True).rows() == [("sol", 1, 1)]
    with pytest.raises(AnagramadasError, match="404"):
        count_words(f"{site}/gone.txt")


def test_a_changed_file_on_the_web_is_counted_again(site):
    count_words(f"{site}/a.txt", work="work")
    write("books/a.txt", "sol")
    assert count_words(f"{site}/a.txt", work="work").rows() == [("sol", 1, 1)]


def test_an_address_that_fails_stops_no_count(site):
    for gone in (f"{site}/gone.txt", f"http://127.0.0.1:{free_port()}/a.txt"):
        with pytest.warns(BadRowWarning, match=gone):
            assert count_words([gone, "books/a.txt"]).rows() == counts(1)
        with pytest.raises(AnagramadasError, match=gone):
            count_words(gone)


def test_files_in_s3(bucket, books):
    import boto3

    for book in [*books, write("cut.zip", FILES["d.zip"][:-9])]:
        boto3.client("s3").put_object(Bucket="runs", Key=str(book), Body=book.read_bytes())
    for book in books:
        assert (book, count_words(f"{bucket}/{book}", strict=True).rows()) == (book, counts(1))
    assert count_words(f"{bucket}/books/*.txt", strict=True).rows() == counts(2)
    with pytest.warns(BadRowWarning) as warned:
        paths = [f"{bucket}/{name}" for name in ("books", "cut.zip", "gone.txt")]
        assert count_words(paths).rows() == counts(6)
    assert "cut.zip is damaged" in str(warned[0].message)
    assert "gone.txt can't be read" in str(warned[1].message)
