"""Palabras and Boggle, from start to end."""

import pytest
from playwright.sync_api import expect

from tests.web.steps import fits_the_screen, on_both_devices, press, settled

pytestmark = pytest.mark.slow


@on_both_devices
def test_each_way_to_look_for_words(visit):
    page = visit("palabras")
    words = page.locator("#words-results .chip")

    def search(view, text):
        page.get_by_role("link", name=view, exact=True).click()
        expect(page.get_by_role("link", name=view, exact=True)).to_have_attribute(
            "aria-current", "page"
        )
        page.fill("#query", text)
        page.press("#query", "Enter")
        settled(page)
        assert fits_the_screen(page)

    press(page, "dámelo")
    expect(page.locator(".playable")).to_contain_text("No vale Es un verbo con un pronombre pegado")
    search("¿Vale?", "guay, Italia xyzzy")
    expect(page.locator(".playable")).to_contain_text(["Vale Está", "nombre propio", "No está en"])
    search("Anagramas", "piromántic?")
    expect(words.filter(has_text="patronímico")).to_have_count(1)
    search("Frases", "Real Academia")
    expect(page.locator(".phrases li").first).to_have_text("academia real")
    search("Atril", "retina?")
    expect(words.first).to_have_text("tendría? = d46")
    words.first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Lema: tener")
    press(page, "Cerrar")
    search("Patrón", "c..a")
    expect(words.first).to_have_text("cada")
    page.locator("#word-options").evaluate("options => options.open = true")
    page.fill("#pattern-letters", "ñ")
    expect(words.first).to_have_text("caña")
    page.reload()
    expect(page.locator("#query")).to_have_value("c..a")
    search("Patrón", "c(a")
    expect(page.locator("#query-error")).to_contain_text("'('")
    expect(page.locator("#query")).to_have_value("c(a")
    search("Patrón", "zzzz")
    expect(page.locator("#words-count")).to_have_text("No hay ningún resultado.")


def test_a_pasted_list_keeps_its_lines(visit):
    page = visit("palabras")
    page.locator("#query").evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }""",
        "# Tema\r\nAnimales: perro, gato\r\nFrutas:\r\na) pera\r\n",
    )
    expect(page.locator("#words-results h2")).to_have_text(["perro", "gato", "pera"])


def test_trying_again_asks_the_latest_question(visit):
    page = visit("palabras")
    page.route("**/api/words/check", lambda route: route.abort())
    page.fill("#query", "guay")
    expect(page.locator("#query-error")).to_contain_text("El servidor no responde.")
    page.unroute("**/api/words/check")
    # In one step, so that the click comes while the new question is still waiting.
    page.evaluate(
        """() => {
            const query = document.querySelector("#query");
            query.value = "cubata";
            query.dispatchEvent(new Event("input", { bubbles: true }));
            document.querySelector("#query-error button").click();
        }"""
    )
    expect(page.locator(".verdicts h2")).to_have_text("cubata")


def test_english_is_a_choice_that_lasts(visit):
    page = visit("palabras?q=r2", locale="en-US")
    expect(page.locator("#query-error")).to_contain_text("no es una letra")
    press(page, "English")
    expect(page.locator("#query-error")).to_contain_text("is not a letter")
    page.goto(page.url.split("#")[0])
    expect(page.get_by_role("heading", level=1)).to_have_text("Radio clues")
    assert page.get_attribute("html", "lang") == "en"


@on_both_devices
def test_a_boggle_board_typed_and_rolled(visit):
    page = visit("boggle")
    page.fill("#boggle-letters", "cosa rtie anld emo")
    expect(page.locator("#boggle-words")).to_contain_text("cuando el tablero esté completo")
    page.press("#boggle-letters", "Enter")
    expect(page.locator("#boggle-letters-error")).to_contain_text("la fila 4, 3")
    page.fill("#boggle-letters", "cosa rtie anld emoqu")
    expect(page.locator("#dice text").last).to_have_text("Qu")
    page.fill("#boggle-letters", "cosa rtie anld emo")
    press(page, "Qu")
    expect(page.locator("#dice text").last).to_have_text("Qu")
    press(page, "cosa")
    expect(page.locator("#dice polyline")).to_have_attribute("points", "50,50 150,50 250,50 350,50")
    expect(page.locator("#dice")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#boggle-entry")).to_contain_text("Lema: cosa")
    assert fits_the_screen(page)
    every_word = page.locator("#boggle-count").text_content()
    page.locator("#boggle-common").check()
    expect(page.locator("#boggle-count")).not_to_have_text(every_word)

    page.select_option("#boggle-size", "5x5")
    press(page, "Tirar los dados")
    expect(page.locator("#dice rect:not(.vacant)")).to_have_count(25)
    rolled = page.input_value("#boggle-letters")
    page.reload()
    expect(page.locator("#boggle-letters")).to_have_value(rolled)


@on_both_devices
def test_a_classs_sheets(visit):
    page = visit("boggle/clase")
    page.fill("#class-count", "500")
    press(page, "Crear las hojas")
    expect(page.locator("#class-count-error")).to_contain_text("del 1 al 100")
    page.fill("#class-count", "3")
    page.fill("#class-plant", "sol, plaia")
    press(page, "Crear las hojas")
    sheets = page.frame_locator("iframe")
    expect(sheets.locator(".puzzle")).to_have_count(3)
    expect(sheets.locator(".key").filter(has_text="plaia")).to_have_count(3)
    expect(page.locator("#class-doubts")).to_have_text("PLAIA no está en nuestro diccionario.")
    boards = sheets.locator(".puzzle svg").all_text_contents()
    assert fits_the_screen(page)

    page.fill("#class-title", "<i>4.º B")
    page.press("#class-title", "Tab")
    expect(sheets.locator(".puzzle h2").first).to_have_text("<i>4.º B 1")
    page.reload()
    expect(sheets.locator(".puzzle h2").first).to_have_text("<i>4.º B 1")
    assert sheets.locator(".puzzle svg").all_text_contents() == boards
    page.frames[1].evaluate(
        "() => { window.print = () => { parent.document.title = 'printed'; }; }"
    )
    press(page, "Imprimir")
    expect(page).to_have_title("printed")


@on_both_devices
def test_sheets_on_a_pasted_topic(visit):
    page = visit("boggle/clase")
    page.fill("#class-topic", "Animales:\n- perro\n- gato\n- león, oso polar\n- ñu\n- r2")
    page.fill("#class-count", "2")
    press(page, "Crear las hojas")
    expect(page.locator("#class-error")).to_contain_text("Palabras del tema, línea 6")
    page.fill("#class-topic", page.input_value("#class-topic").removesuffix("- r2"))
    page.select_option("#class-topic-words", "2")
    press(page, "Crear las hojas")
    sheets = page.frame_locator("iframe")
    expect(sheets.locator(".topic")).to_have_text(["★ Aquí se esconden 2 palabras del tema."] * 2)
    expect(page.locator("#class-doubts")).to_contain_text(
        "'ñu' se queda fuera: tiene menos de 3 letras."
    )
    planted = sheets.locator("li.planted span").all_inner_texts()
    assert sorted(planted) == ["gato", "león", "oso polar", "perro"]
    expect(page.locator("#class-planted")).to_contain_text("gato, león, oso polar, perro.")
    expect(sheets.locator(".more")).to_have_count(2)
    assert fits_the_screen(page)

    page.reload()
    expect(sheets.locator("li.planted span")).to_have_text(planted)
    expect(page.locator("#class-children")).to_be_checked()

    page.fill("#class-topic", "pera, uva")
    page.locator("#class-topic").blur()
    expect(sheets.locator("li.planted span")).to_have_text(["pera", "uva"] * 2)


def test_a_bookmark_from_before_topics_prints_the_same_set(visit):
    form = "class-count=1&class-size=4x4&class-level=easy&class-plant=sol&class-title=Boggle"
    paper = "class-per-page=2&class-paper=a4&class-keys=last"
    page = visit(f"boggle/clase?{form}&{paper}&boards=sord/lzze/aaaa/aaaa")
    key = page.frame_locator("iframe").locator(".key")
    expect(key).to_contain_text("sordez")
    expect(key.locator("svg")).to_have_attribute("aria-label", "sord/lzze/aaaa/aaaa")
