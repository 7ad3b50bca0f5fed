import bz2
import gzip
import json
import logging
import os
from pathlib import Path

import polars as pl
import pytest

from anagramadas import AnagramadasError, BadRowWarning, build_corpus, count_words
from anagramadas.corpus.counting import markup
from anagramadas.tables.read import encoding
from tests.support import write, zipped

TEXT = "El niño comió; el «niño» soñó."
COUNTS = [("el", 2, 1), ("niño", 2, 1), ("comió", 1, 1), ("soñó", 1, 1)]
PAGE = (
    "<!DOCTYPE html><html><head><title>no</title><style>p {color: red}</style></head><body>"
    "<p><span>E</span>l ni&ntilde;o</p><p>comió<br>el<!-- no --></p><script>var no;</script>"
    "<table><tr><td>ni&#241;o</td><td>so<i>ñó</i></td></tr></table></body></html>"
)
XHTML = (
    '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "xhtml11.dtd">'
    '<html xmlns="http://www.w3.org/1999/xhtml"><script/><body><p hidden="">no</p>{}</body></html>'
)
LOCK = '<encryption><CipherReference URI="{}"/></encryption>'
ROWS = [{"id": 1, "title": "no", "text": "El niño"}, {"id": 2, "title": "no", "text": "el mar, EL"}]
ROW_COUNTS = [("el", 3, 2), ("mar", 1, 1), ("niño", 1, 1)]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


def epub(**more):
    chapter = '<?xml version="1.0"?><html><head><title/></head><body><p>{}</p></body></html>'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<c xmlns="x"><rootfile full-path="a/b.opf"/></c>',
            "a/b.opf": '<package xmlns="y"><item id="1" href="uno%201.xhtml"/>'
            '<item id="2" href="../2.html"/>'
            '<item id="3" href="nav.xhtml"/><itemref idref="1"/><itemref idref="2"/></package>',
            "a/uno 1.xhtml": chapter.format("El niño comió"),
            "2.html": chapter.format("el niño soñó"),
            "a/nav.xhtml": chapter.format("índice"),
            **more,
        }
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *(("a.txt", TEXT.encode(code)) for code in ("utf-8-sig", "cp1252", "utf-16", "utf-32")),
        ("twice.txt", TEXT.encode().decode("cp1252").encode()),
        ("a.txt.gz", gzip.compress(TEXT.encode())),
        ("a.zip", zipped({"a.txt": TEXT, "__MACOSX/._a.txt": b"\0\1"})),
        ("a.html", PAGE.encode()),
        ("page", PAGE.encode("cp1252")),
        ("a.html.gz", gzip.compress(PAGE.encode())),
        ("a.epub", epub()),
        ("fonts.epub", epub(**{"META-INF/encryption.xml": LOCK.format("a/font.otf")})),
        ("entity.epub", epub(**{"2.html": XHTML.format("el ni&ntilde;o&nbsp;<![CDATA[soñó]]>")})),
        ("loose.epub", epub(**{"2.html": "<p>el niño<br>soñó & </b>"})),
        ("utf-16.epub", epub(**{"2.html": XHTML.format("el niño soñó").encode("utf-16")})),
        ("books.zip", zipped({"a.epub": epub()})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_document_in_any_form(name, content):
    assert count_words(write(name, content), strict=True).rows() == COUNTS


@pytest.mark.parametrize(
    "make",
    [
        lambda: write("a.jsonl", LINES),
        lambda: write("a.jsonl.gz", gzip.compress(LINES.encode())),
        lambda: write("a.json", json.dumps(ROWS, indent=2)),
        lambda: write("a.jsonl", json.dumps(ROWS)),
        lambda: write("a.csv", pl.DataFrame(ROWS).write_csv()),
        lambda: pl.DataFrame(ROWS).write_parquet("a.parquet") or "a.parquet",
        lambda: write("a.zip", zipped({f"{row['id']}.txt": row["text"] for row in ROWS})),
    ],
)
def test_a_row_or_a_member_is_a_document(make):
    assert count_words(make(), strict=True).rows() == ROW_COUNTS


def test_a_damaged_first_line_and_rows_with_no_text_are_told(cli):
    result = cli("corpus", "count", write("a.jsonl", "oops\n" + LINES + '{"body": "no"}\n'))
    assert result.column("form") == ["el", "mar", "niño"]
    assert "a.jsonl, line 1: " in result.err
    assert "empty in 1 of its 4 rows" in result.err


def test_text_that_starts_as_zlib_does():
    assert count_words(write("a.txt", "xک hola"))["form"].to_list() == ["hola", "xک"]


def test_a_long_page_passes_from_parser_to_parser(monkeypatch):
    monkeypatch.setattr(markup, "BYTES_PER_PARSER", 20)
    monkeypatch.setattr(encoding, "PROSE_SAMPLE_BYTES", 50)
    monkeypatch.setattr(encoding, "BLOCK_BYTES", 37)
    page = "<p>a<b>ñ</b>o</p><script>'<p>no</p>'</script><div>sol</div>" * 50
    counts = count_words(write("a.html", page), encoding="utf-8")
    assert counts.rows() == [("año", 50, 1), ("sol", 50, 1)]


def test_the_column_of_text(cli):
    write("a.jsonl", LINES.replace("text", "prosa"))
    assert "choose a column with --column" in cli("corpus", "count", "a.jsonl").err
    assert count_words("a.jsonl", column="prosa").rows() == ROW_COUNTS
    write("a.tsv", "".join(f"{n}\tspa\t{row['text']}\n" for n, row in enumerate(ROWS, 2)))
    assert count_words("a.tsv", column="3").rows() == ROW_COUNTS


def test_a_text_may_be_a_list_of_paragraphs():
    counts = count_words(write("a.jsonl", json.dumps({"text": ["uno", "dos\ntres"]})))
    assert counts["form"].to_list() == ["dos", "tres", "uno"]


def test_folders_and_globs_give_each_file_once():
    Path("books/old/.git").mkdir(parents=True)
    for name in ("a.txt", "b[1].txt", "old/c.txt", "old/.git/d.txt", ".hidden"):
        write(f"books/{name}", "sol")
    Path("books/old/loop").symlink_to("..")
    assert count_words(["books", "books/*.txt", "books/b[1].txt"]).rows() == [("sol", 3, 3)]
    assert count_words("books/*/c*").rows() == [("sol", 1, 1)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cover.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0\1" * 9, "cover.jpg, line 1"),
        ("a.xml", '<?xml version="1.0"?><a><![CDATA[sol]]></a>', "a.xml is XML, but not HTML"),
        *(("a.bz2", bz2.compress(b"sol", level), "a.bz2 is packed with bzip2") for level in (5, 9)),
        (
            "name.zip",
            zipped({"ñ.txt": "sol"}).replace("ñ".encode(), b"\xf1o"),
            "name.zip is damaged",
        ),
        ("a.srt", "00:00:01,000 --> 00:00:02,000 sol", "a.srt has no subtitle with any text"),
        ("a.srt", "no times here", "a.srt can't be read as subtitles"),
        ("a.docx", zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word document"),
        ("a.pdf", b"%PDF-1.4 sol", "a.pdf is in PDF format"),
        ("cut.gz", gzip.compress(os.urandom(90_000).hex().encode())[:-99], "cut.gz is damaged"),
        ("cut.zip", zipped({"a.txt": TEXT})[:-9], "cut.zip is damaged"),
        ("a.epub", epub(**{"a/b.opf": "<package"}), "a.epub is not a readable EPUB"),
        (
            "a.epub",
            epub(**{"META-INF/encryption.xml": LOCK.format("2.html")}),
            "a.epub is locked by DRM",
        ),
        ("a.parquet", b"PAR1 sol", "a.parquet is not a readable Parquet file"),
        ("a.json", '["sol", "ma', "a.json, line 1, column 9"),
        ("gone.txt", None, "gone.txt can't be read: No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_and_the_rest_go_on(cli, name, content, cause):
    if content is not None:
        write(name, content)
    command = ["corpus", "count", name, write("good.txt", "mar")]
    result = cli(*command)
    assert (result.code, result.column("form")) == (0, ["mar"])
    assert cause in result.err
    assert result.err.endswith("1 file could not be read.\n")
    assert cli(*command, "--strict").code == 2


def test_a_bad_row_or_member_is_named_and_the_rest_go_on():
    write("a.jsonl", LINES + "{broken\n")
    write("b.zip", zipped({"x.pdf": "%PDF-1.4", "y.txt": "luz"}))
    with pytest.warns(BadRowWarning) as warned:
        assert count_words(["a.jsonl", "b.zip"])["form"].to_list() == ["el", "luz", "mar", "niño"]
    assert [str(each.message)[:15] for each in warned] == ["a.jsonl, line 3", "b.zip/x.pdf is "]
    with pytest.raises(AnagramadasError, match="line 3"):
        count_words("a.jsonl", strict=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("none/*.txt", "no file in or matching none/*.txt"),
        ("books/empty.txt", "No word could be read"),
        ("-", "names no file"),
        ("books -o books/counts.csv", "inside the input folder"),
        ("books --work books/work", "inside the input folder"),
        ("books/a.txt --work books", "is not the work of a count"),
        ("books --scheduler tcp://127.0.0.1:1", "--scheduler needs --work"),
    ],
)
def test_refusals(cli, arguments, message):
    Path("books").mkdir()
    write("books/a.txt", "sol")
    write("books/empty.txt", "")
    result = cli("corpus", "count", *arguments.split())
    assert result.code == 2
    assert message in result.err
    assert sorted(os.listdir("books")) == ["a.txt", "empty.txt"]  # noqa: PTH208


@pytest.mark.parametrize("ending", ["csv", "tsv", "jsonl", "parquet", "xlsx"])
def test_a_build_takes_the_result_as_it_takes_the_text(cli, ending):
    write("a.txt", TEXT + " Form, count, total, word.")
    cli("corpus", "count", "a.txt", "-o", f"counts.{ending}")
    from_counts = build_corpus(f"counts.{ending}", corpus="one", source_only=True)
    from_text = build_corpus("a.txt", corpus="two", source_only=True)
    assert from_counts.words().equals(from_text.words())
    assert from_text.words().height == 8


def counted(path):
    return " ".join(
        f"{form} " * count for form, count, _ in count_words(path, strict=True).rows()
    ).split()


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("accented_name pct_root rights_open cdata fallback", "comió el niño"),
        ("frag nfd", "gato perro"),
        ("svg comment_first", "el niño"),
        ("tags", "hola niño"),
        ("hidden", "uno"),
        ("zwj", "canción canción canción"),
        ("lig", "final final flor flor"),
    ],
)
def test_files_that_once_went_wrong(data, names, words):
    for name in names.split():
        (path,) = (data / "faults").glob(f"{name}*")
        assert (name, counted(path)) == (name, words.split())


@pytest.mark.parametrize(
    ("name", "cause"), [("lcp.epub", "DRM"), ("lzmabad.zip", "damaged"), ("badname.zip", "damaged")]
)
def test_files_that_once_stopped_a_count_or_a_build(cli, data, name, cause):
    result = cli("corpus", "count", data / "faults" / name, write("good.txt", "mar"))
    assert (result.code, result.column("form")) == (0, ["mar"])
    assert cause in result.err
    alone = cli("corpus", "build", data / "faults" / name, "--corpus", "corpus")
    assert (alone.code, cause in alone.err) == (2, True)


WEBVTT = """WEBVTT - título
Kind: captions

STYLE
::cue { color: red }

primera
00:01.000 --> 00:02.000 align:start
<v Juana><c.yellow>Hola</c>&nbsp;<00:01.500>

NOTE una nota
de dos líneas

segunda
00:03.000 --> 00:04.000
[música] <ruby>niño<rt>lectura</rt></ruby>

NOTE fin"""
ASS = r"""[Script Info]
Title: título
ScriptType: v4.00+

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,nota
Dialogue: 0,0:00:01.00,0:00:02.00,Default,Juana,0,0,0,,{\an8\i1}Hola,\Nniño
Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\p1}m 0 0 l 9 0
"""
SRT = "1\r\n00:00:01,000 --> 00:00:02,000\r\n- <i>Hola</i>\r\n(RISAS)\r\n\r\n"
SRT += "2\r\n0:00:03 --> 0:00:04\r\nniño"


@pytest.mark.parametrize("subtitles", [WEBVTT, ASS, SRT], ids=["vtt", "ass", "srt"])
@pytest.mark.parametrize("code", ["utf-8-sig", "cp1252", "utf-16"])
def test_subtitles_give_what_is_spoken(subtitles, code):
    assert counted(write("film", subtitles, code)) == ["hola", "niño"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "00:00:01.000 --> 00:00:02.000 a b"),
        ("a.srt.txt", "a b"),
        ("a.md", "<!-- -->a <b"),
    ],
)
def test_plain_text_that_is_a_little_like_other_kinds(name, text):
    assert counted(write(name, text)) == ["a", "b"]


def test_only_a_rolling_captions_repeats_are_dropped():
    cues = [" \nhola<00:00:00.500><c> niño</c>", "hola niño\n ", "hola niño\nhola"]
    rolling = "WEBVTT" + "".join(f"\n\n00:00:01.000 --> 00:00:02.000\n{cue}" for cue in cues)
    assert count_words(write("a.vtt", rolling))["count"].to_list() == [2, 1]
    spoken_again = rolling.replace("<00:00:00.500>", "")
    assert count_words(write("a.vtt", spoken_again))["count"].to_list() == [4, 3]


def test_subtitles_leave_the_programs_logging_alone(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    count_words(write("a.ass", ASS))
    assert logging.root.handlers == []


def test_subtitles_as_a_source():
    corpus = build_corpus(write("a.srt", SRT), corpus="corpus", source_only=True)
    assert corpus.words(columns=["word", "count"]).rows() == [("hola", 1), ("niño", 1)]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('<p>u<span style="color:red; DISPLAY : none">x<b>y</b></span>no</p>', "uno"),
        ("<body hidden><ul><li hidden>x<li>uno</ul><embed hidden>dos", "dos uno"),
        ("<video><source src=a>x</video><svg><title>x</title><text>uno</text></svg>", "uno"),
        ('<meta charset="ISO-8859-15"><p>œuvre'.encode("iso8859-15"), "œuvre"),
        *(
            (f'<meta charset="{wrong}"><p>campaña'.encode("cp1252"), "campaña")
            for wrong in ("utf-8", "us-ascii", "bogus", "")
        ),
        ('<meta charset="iso-8859-1"><p>Ángel'.encode(), "ángel"),
    ],
)
def test_a_page_gives_what_a_reader_sees(content, words):
    assert counted(write("a.html", content)) == words.split()


def test_a_stray_byte_costs_no_letter():
    text = "Ángel, ÍNDICE; sí él".encode() + b" \xa9 fin"
    assert counted(write("a.txt", text)) == ["fin", "sí", "ángel", "él", "índice"]


def test_invisible_marks_and_ligatures():
    text = "can\u200dción can\u2060ci\u200eón ﬁn sol\u200bmar"
    assert counted(write("a.txt", text)) == ["canción", "canción", "fin", "mar", "sol"]
