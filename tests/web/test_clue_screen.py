"""Pistas, from start to end."""

from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support import ROOT, write
from tests.web.steps import fits_the_screen, on_both_devices, press, settled

pytestmark = pytest.mark.slow

POST = """1) Plantar cara (anagrama: FAN TARRO)
2) Cambia de mano y tiene una sola cara (el anagrama está en la definición y tiene 6 letras)
3) Siempre se espera su vuelta tras el susto (anagrama: DRAMA LINDO)
4) Dar órdenes o echar al correo"""


def solutions(page):
    return page.locator("#clues .solution")


@on_both_devices
def test_a_day_as_it_is_broadcast(visit):
    page = visit()
    end_letters = page.locator("#end-letters .tile")
    page.fill("#clue-1-definition", "Se paga antes de sentarse")
    page.fill("#clue-1-hint", "andar te")
    expect(solutions(page)).to_have_text(["entrada"])
    expect(solutions(page)).to_be_in_viewport()
    expect(end_letters).to_have_text(["E", "A", "", "", "", ""])
    page.fill("#clue-2-hint", "TENIS MANTEL")
    page.fill("#clue-3-definition", "Al caer, vez tras vez, hace <b>espuma</b>")
    page.fill("#clue-3-hint", "7")
    page.fill("#clue-4-definition", "La hace el avión")
    expect(solutions(page)).to_have_text(["entrada", "sentimental", "cerveza", "escala"])
    expect(end_letters).to_have_text([*"EASLCA"])
    expect(page.locator("#clues mark")).to_have_text("caer, vez")
    expect(page.locator(".marked")).to_contain_text("<b>espuma</b>")
    expect(page.locator("#clues .badge").nth(1)).to_have_text("Segura · 99 %")
    expect(page.locator("#clues .badge").last).to_contain_text("Dudosa")
    assert fits_the_screen(page)

    press(page, "rentada")
    expect(end_letters).to_have_text([*"RASLCA"])
    expect(solutions(page).last).to_have_text("claras")
    page.reload()
    expect(solutions(page).last).to_have_text("claras")
    press(page, "Quitarla")
    expect(solutions(page).last).to_have_text("escala")

    solutions(page).nth(2).click()
    entry = page.get_by_role("dialog", name="cerveza")
    expect(entry).to_contain_text("Lema: cerveza")
    expect(entry).to_contain_text("por millón de palabras")
    links = entry.get_by_role("link").evaluate_all("links => links.map(link => link.href)")
    assert links == ["https://dle.rae.es/cerveza", "https://es.wiktionary.org/wiki/cerveza"]


def test_past_days_are_kept_and_a_post_fills_a_day(visit):
    page = visit()
    press(page, "Probar con un ejemplo")
    page.reload()
    press(page, "Empezar el de hoy")
    page.fill("#clue-1-hint", "ROMA")
    first_half = POST.partition("3)")[0]
    page.fill("#clue-1-definition", f"{POST}\n\n22 de marzo de 2025\n{first_half}")
    expect(solutions(page)).to_have_text(["afrontar", "moneda", "normalidad", "mandar"])
    expect(page.locator("#clue-2-hint")).to_have_value("6")
    press(page, "Mis días")
    expect(page.locator(".saved-item")).to_have_count(4)
    expect(page.locator(".saved-item").filter(has_text="ROMA")).to_have_count(1)
    page.locator(".saved-item").filter(has_text="22 de marzo").click()
    expect(page.locator("#clues legend")).to_have_text(
        ["Pista 1", "Pista 2", "Pista 3", "Última pista"]
    )
    page.fill("#clue-3-definition", "Pista 1: Vino. Pista 2: Pan.")
    expect(page.locator("#clues")).to_contain_text("No se han podido separar")
    expect(page.locator("#clue-3-definition")).to_have_value("Pista 1: Vino. Pista 2: Pan.")
    press(page, "Mis días")
    page.locator(".saved-item").filter(has_text="Sábado, 1 de marzo").click()
    expect(solutions(page).first).to_have_text("entrada")


def test_a_day_may_have_more_or_fewer_clues(visit):
    page = visit()
    page.fill("#clue-1-answer", "cerveza")
    press(page, "Añadir una pista")
    expect(page.locator("#end-letters .tile")).to_have_count(8)
    press(page, "Quitar una pista vacía")
    press(page, "Quitar una pista vacía")
    page.fill("#clue-2-answer", "sala")
    expect(solutions(page).last).to_have_text("casa")


def test_a_bad_hint_gets_a_sentence_beside_it_and_stays(visit):
    page = visit()
    page.fill("#clue-1-hint", "TENIS MANTEL")
    page.fill("#clue-2-hint", "R2D2")
    expect(page.locator("#clue-2-error")).to_contain_text("'2' no es una letra")
    expect(page.locator("#clue-2-hint")).to_have_value("R2D2")
    expect(solutions(page)).to_have_text(["sentimental"])
    page.fill("#clue-2-hint", "")
    expect(page.locator("#clue-2-error")).to_be_empty()


def test_a_slow_answer_never_overwrites_a_newer_one(visit):
    page = visit()
    held = []
    page.route("**/api/clues", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/clues"):
        page.fill("#clue-1-hint", "ANDAR TE")
    page.fill("#clue-1-hint", "TENIS MANTEL")
    expect(solutions(page)).to_have_text(["sentimental"])
    late = held[0].fetch()
    assert late.json()["rows"][0]["solution"] == "entrada"
    held[0].fulfill(response=late)
    page.evaluate("fetch('/static/icon.svg')")  # By now the page has had the late answer.
    assert solutions(page).all_text_contents() == ["sentimental"]


@on_both_devices
def test_a_year_is_dropped_in_read_and_downloaded(visit, cli, default_corpus):
    cli("clues", "generate", "--days", 30, "-o", "days.csv", corpus=default_corpus)
    example = (ROOT / "examples/clues.csv").read_text("utf-8").split("\n", 1)[1]
    sheet = Path("days.csv").read_text("utf-8") + example.replace("2025", "2026")
    page = visit()
    page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "<i>año.csv"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        sheet,
    )
    expect(page.locator("#sheet-title")).to_have_text("<i>año.csv · 132 pistas")
    expect(page.locator(".sheet-day")).to_have_count(24)
    press(page, "Ver más")
    expect(page.locator(".sheet-day")).to_have_count(33)
    page.get_by_label("Solo los días con dudas").check()
    expect(page.locator(".sheet-day")).to_have_count(3)
    expect(page.locator(".sheet-day mark").first).to_have_text("caer, vez")
    assert fits_the_screen(page)

    with page.expect_download() as download:
        press(page, "Descargar para Excel")
    assert download.value.suggested_filename.endswith("año-resueltas.xlsx")
    download.value.save_as("solved.xlsx")
    headings, *rows = openpyxl.load_workbook("solved.xlsx").active.values
    assert (len(rows), rows[-1][headings.index("solución")]) == (132, "mandar")

    page.get_by_role("button", name="Guardar").last.click()
    expect(solutions(page).first).to_have_text("afrontar")


def test_a_day_from_a_sheet_keeps_its_gaps(visit):
    page = visit("pistas/hoja")
    sheet = "número,definición,pista\n1,,ROMA\n3,,SOL\n4,Fin,\n"
    page.set_input_files("#sheet-file", write("pistas.csv", sheet))
    press(page, "Guardar")
    expect(page.locator("#clue-3-hint")).to_have_value("SOL")
    expect(page.locator("#clue-2-hint")).to_have_value("")


def test_a_file_that_is_no_sheet(visit):
    page = visit("pistas/hoja")
    page.set_input_files("#sheet-file", write("notas.pdf", "%PDF-1.4\n"))
    expect(page.locator("#sheet-error")).to_contain_text("notas.pdf está en formato PDF")
    page.set_input_files("#sheet-file", write("enorme.csv", bytes(9 * 2**20)))
    expect(page.locator("#sheet-error")).to_contain_text("enorme.csv supera el límite de 8 MiB")
    press(page, "Probar con un ejemplo")
    settled(page)
    expect(page.locator("#sheet-error")).to_be_empty()
    expect(page.locator(".sheet-day")).to_have_count(3)
