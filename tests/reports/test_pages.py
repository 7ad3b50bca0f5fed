"""The pages, in headless Chromium."""

import re
import shlex
from pathlib import Path

import pytest

from anagramadas import design_boards, open_run, print_boards, sample_boards, solve_boards
from tests.support import random_words, write

pytestmark = pytest.mark.slow


@pytest.fixture
def visit(browser):
    """Open a page offline. It must load nothing else and raise no error."""
    page, events = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: events.append(error))
    page.on(
        "request", lambda request: request.is_navigation_request() or events.append(request.url)
    )

    def go(name):
        page.goto(Path(name).resolve().as_uri())
        return page

    yield go
    page.close()
    assert not events


def test_the_clue_page(cli, corpus_of, visit):
    table = (
        'definition,hint,<i>who</i>\n"<script>x()</script> ¿Se, la ve?",4,<img src=x>\n=1+1,ROMA,\n'
    )
    assert (
        cli(
            "clues", "solve", write("c.csv", table), "-o", "c.html", corpus=corpus_of("sale amor")
        ).code
        == 0
    )
    page = visit("c.html")
    assert page.locator("mark").all_inner_texts() == ["Se, la"]
    assert page.locator(".solution").all_inner_texts() == ["sale", "amor"]
    assert "<script>x()</script> ¿Se, la ve?" in page.inner_text("main")
    assert "<i>who</i>: <img src=x>" in page.inner_text("main")


def test_the_clue_page_in_spanish_on_a_phone(cli, default_corpus, visit):
    table = f"definición,pista\n{'larguísima' * 9},SISTEMA AJA\nRara,R2\nFin,\n"
    arguments = [write("c.csv", table), "--language", "es", "-o", "c.html"]
    assert cli("clues", "solve", *arguments, corpus=default_corpus).code == 0
    page = visit("c.html")
    page.set_viewport_size({"width": 340, "height": 700})
    assert (page.title(), page.get_attribute("html", "lang")) == ("Pistas resueltas", "es")
    assert page.locator(".verdict").all_inner_texts() == ["dudosa", "no válida", "sin resolver"]
    assert "con una letra de más, de menos o cambiada: masajista" in page.inner_text("main")
    for box in page.locator("html, section").all():
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_the_report(cli, corpus_of, visit):
    corpus = corpus_of(random_words("aeoisrnt", 500, 5))
    run = sample_boards(300, "first", corpus=corpus, seed=3)
    sample_boards(300, "<b>", corpus=corpus, dice="en-new", words=False, shard_size=100)
    max(Path("<b>/shards").iterdir()).unlink()
    assert cli("boggle", "report", "first", "<b>", "-o", "r.html").code == 0
    page = visit("r.html")
    assert page.locator("figure > svg").count() == 5
    assert "<b> is unfinished: it has 200 of 300" in page.inner_text(".warning")
    assert f"{run.boards().collect()['score'].mean():.1f}" in page.inner_text("#overview")

    best = page.locator(".best").first
    word = best.locator("option").nth(2).inner_text().split()[0]
    best.locator("select").select_option(index=2)
    assert traced_word(best) == word

    command = shlex.split(page.locator("code").first.inner_text())
    assert cli(*command[1:-1], "again", corpus=corpus).code == 0
    assert open_run("again").boards().collect().equals(run.boards().collect())


@pytest.mark.parametrize(("paper", "height"), [("a4", 842), ("letter", 792)])
def test_printed_puzzles(cli, corpus_of, default_corpus, visit, paper, height):
    cli("boggle", "print", "ñaó/uñn", "-o", "s.html", corpus=corpus_of("año ñao ano oña naó"))
    assert visit("s.html").locator("li span").all_inner_texts() == [
        "ano",
        "año",
        "naó",
        "ñao",
        "oña",
    ]
    boards = ["cosa/rtie/anld/emos", "[qu]e./sol"]
    cli("boggle", "print", *boards, "--paper", paper, "-o", "s.html", corpus=default_corpus)
    page = visit("s.html")
    assert sorted(page.locator("li span").all_inner_texts()) == sorted(
        solve_boards(boards, corpus=default_corpus)["word"]
    )
    boxes = re.findall(rb"/MediaBox \[0 0 [\d.]+ ([\d.]+)\]", page.pdf(prefer_css_page_size=True))
    assert [round(float(box)) for box in boxes] == [height] * 4


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("per_page", "keys", "order"),
    [
        (1, "last", "p p p p p kkkkk"),
        (2, "after", "pp kk pp kk p k"),
        (4, "last", "pppp p kkkkk"),
        (4, "none", "pppp p"),
    ],
)
def test_sheets_for_a_class(cli, default_corpus, visit, paper, per_page, keys, order):
    boards = [
        "so/la",
        "zrar/odau/ñaae/grab",
        "c/a/s/a/s/o/l/a",
        "gaiax/raarx/ttrbx/uirsx/xxxxx",
        "casasola/",
    ]
    flags = ["--per-page", per_page, "--keys", keys, "--paper", paper, "--min-frequency", 1]
    title = "Las palabras del verano en la clase de tercero de primaria, " * 2
    cli("boggle", "print", *boards, *flags, "--title", title, "-o", "s.html", corpus=default_corpus)
    page = visit("s.html")
    kinds = "pages => pages.map(page => [...page.children].map(s => s.className[0]).join(''))"
    assert page.locator(".page").evaluate_all(kinds) == order.split()
    assert page.pdf(prefer_css_page_size=True).count(b"/MediaBox") == len(order.split())

    asked = solve_boards(boards, summary=True, min_frequency=1, corpus=default_corpus)["words"]
    max_lines = {1: 80, 2: 39, 4: 21}[per_page]
    for sheet, words in zip(page.locator(".puzzle").all(), asked, strict=True):
        assert f"There are at least {words}." in sheet.inner_text()
        assert sheet.locator(".name").inner_text() == "Name:"
        assert sheet.locator(".lines span").count() == min(words, max_lines)
        for box in (sheet, sheet.locator(".play")):
            spill = box.evaluate("box => box.scrollHeight - box.clientHeight")
            assert spill <= (1 if box is sheet or per_page == 1 else 30)  # A last line may be cut.
        assert sheet.locator("svg").bounding_box()["height"] > 130  # 35 mm


def test_a_key_accepts_the_rarer_words_in_small_type(cli, default_corpus, visit):
    board = "ranx/xxax/solx/xxxx"
    flags = ["--min-frequency", 50, "--include", "xso", "--language", "es", "-o", "s.html"]
    cli("boggle", "print", board, *flags, corpus=default_corpus)
    page = visit("s.html")
    asked = page.locator("li span").all_inner_texts()
    others = page.inner_text(".others").split(", ")
    assert ({"sol", "xso"} <= set(asked), "rana" in others) == (True, True)
    assert sorted(asked + others) == sorted(
        ["xso", *solve_boards(board, corpus=default_corpus)["word"]]
    )
    assert f"Hay al menos {len(asked)}." in page.inner_text(".puzzle")
    assert "Nombre:" in page.inner_text(".puzzle")


def test_a_sheet_with_one_word_or_none(cli, corpus_of, visit):
    result = cli("boggle", "print", "so/l.", "zz/zz", "-o", "s.html", corpus=corpus_of("sol"))
    assert "Board 2, zz/zz, has no word" in result.err
    page = visit("s.html")
    assert page.locator(".puzzle b").all_inner_texts() == ["There is 1."]
    assert "1 word, 1 point." in page.inner_text(".key")


def test_a_spanish_puzzle_with_a_planted_name(cli, corpus_of, visit):
    cli(
        "boggle",
        "print",
        "so/la",
        "--include",
        "Olsa",
        "--language",
        "es",
        "-o",
        "s.html",
        corpus=corpus_of("sol"),
    )
    page = visit("s.html")
    assert page.locator("li span").all_inner_texts() == ["olsa", "sol"]
    assert "2 palabras, 2 puntos." in page.inner_text(".key")


def test_printing_a_run_needs_no_corpus(cli, corpus_of, visit):
    run = sample_boards(50, "run", corpus=corpus_of(random_words("aeoisrnt", 500, 5)))
    assert cli("boggle", "print", "--run", "run", "--top", 1, "-o", "s.html").code == 0
    assert (
        visit("s.html").locator("li").count()
        == run.boards().collect().sort("score", "board_id", descending=[True, False])["words"][0]
    )


def test_a_runs_key_is_true_or_refused(cli, corpus, monkeypatch):
    run = ["--boards", 20, "--min-length", 5, "-o", "run"]
    assert cli("boggle", "sample", *run, corpus=corpus).code == 0
    command = ["boggle", "print", "--run", "run", "--top", 1, "--min-length", 3, "-o", "key.html"]
    refused = cli(*command)
    assert refused.code == 2
    assert "no word of under 5 letters" in refused.err
    assert cli(*command, corpus=corpus).code == 0
    assert re.search("<span>[a-z]{3}</span>", Path("key.html").read_text("utf-8"))
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", str(corpus.path))
    assert cli(*command, "--min-frequency", 1).code == 0


@pytest.fixture(scope="module")
def topic_boards(default_corpus):
    topic = "perro gato caballo elefante tigre león mono oso vaca capibara quetzal".split()
    return design_boards(topic=topic, count=13, children=True, rounds=9, corpus=default_corpus)


def traced_word(figure):
    """Read the letters under a drawn path."""
    letters = {
        f"{text.get_attribute('x')},{text.get_attribute('y')}": text.text_content()
        for text in figure.locator("text").all()
    }
    points = figure.locator("polyline").get_attribute("points").split()
    return "".join(letters[point] for point in points).lower()


def test_a_topics_sheet_and_key(cli, default_corpus, visit):
    table = 'board,planted\nleon/sord/zzze,"León,Nóel,tigre"\n'
    flags = ["-i", write("b.csv", table), "--children", "-o", "s.html"]
    result = cli("boggle", "print", *flags, corpus=default_corpus)
    assert "b.csv, line 2: tigre can't be traced" in result.err
    page = visit("s.html")
    sheet = page.inner_text(".puzzle")
    assert "2 words of the topic are hidden" in sheet
    assert "León" not in sheet
    assert page.locator("li.planted span").all_inner_texts() == ["León", "Nóel"]
    assert [*map(traced_word, page.locator(".paths svg").all())] == ["leon", "noel"]
    assert "sordez" in solve_boards("leon/sord/zzze", corpus=default_corpus)["word"]
    assert "sordez" not in page.content()
    assert "The board has more words" in page.inner_text(".key")


def test_a_key_says_of_more_words_only_if_there_are(corpus_of):
    print_boards(["so/l.", "lo/a."], "s.html", children=True, corpus=corpus_of("sol ola loa"))
    keys = Path("s.html").read_text("utf-8").split('class="key"')[1:]
    assert ["more words" in key for key in keys] == [False, True]


@pytest.mark.parametrize(("paper", "keys"), [("a4", "after"), ("letter", "last")])
def test_a_topics_keys_fill_their_pages(topic_boards, default_corpus, visit, paper, keys):
    options = {"paper": paper, "keys": keys, "children": True, "corpus": default_corpus}
    print_boards(topic_boards, "s.html", **options)
    page = visit("s.html")
    assert page.locator(".paths svg").count() == 4 * topic_boards.height
    assert page.pdf(prefer_css_page_size=True).count(b"/MediaBox") == page.locator(".page").count()
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 900})  # The paper's width inside its margins
    heights = page.locator(".page").evaluate_all("pages => pages.map(page => page.offsetHeight)")
    assert len(heights) < 1.5 * topic_boards.height
    assert min(heights) > max(heights) / 2
