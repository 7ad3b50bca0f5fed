"""What the browser keeps: it lasts, it travels, and nothing overwrites it."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, page_server, write
from tests.web.steps import letters, press, stored, type_on_board

pytestmark = pytest.mark.slow

FIRST_FORMAT = json.loads((ROOT / "tests/fixtures/page_1.json").read_text("utf-8"))


def items(page):
    return {key: value for key, value in stored(page).items() if "/open/" not in key}


def link_from(page):
    press(page, "Compartir")
    return page.input_value("#share-link")


def test_work_outlasts_a_server_that_stops_and_starts(visit, corpus_of):
    flags = ["--corpus", corpus_of("amor sol los").path]
    with page_server(*flags) as (address, _):
        page = visit(at=address)
    page.fill("#clue-2-hint", "ROMA")
    expect(page.locator("#clue-2-error")).to_contain_text("El servidor no responde.")
    page.get_by_role("link", name="Tablero").click()
    type_on_board(page, "8H", "sol")
    expect(page.locator("#board-input-error")).to_contain_text("El servidor no responde.")
    page.get_by_role("link", name="Pistas").click()
    with page_server(*flags, "--port", address.strip("/").rpartition(":")[2]):
        expect(page.locator("#clues .solution")).to_have_text("amor")  # It tries again by itself.
        page.reload()
        expect(page.locator("#clue-2-hint")).to_have_value("ROMA")
        page.get_by_role("link", name="Tablero").click()
        expect(page.get_by_role("button", name="Es mía +3")).to_be_visible()


@pytest.mark.parametrize(("screen", "field"), [("pistas", "#clue-1-hint"), ("tablero", "#rack")])
def test_a_link_adds_to_another_device(visit, screen, field):
    first, second = visit(screen), visit(screen)
    first.fill(field, "AÑO")
    second.fill(field, "SOL")
    own = items(second)
    link = link_from(first)
    for _ in range(2):
        second.goto(link)
        expect(second).to_have_url(link.split("?")[0])
    expect(second.locator(field)).to_have_value("AÑO")
    second.goto(link[:-9])
    expect(second.locator("#toast")).to_contain_text("El enlace está cortado")
    assert len(items(second)) == 2
    assert own.items() <= items(second).items()


def test_the_first_format_opens_whole_from_storage_and_from_a_copy(visit):
    page = visit()
    page.evaluate("items => Object.assign(localStorage, items)", FIRST_FORMAT["storage"])
    page.reload()
    expect(page.locator("#clues .solution").last).to_have_text("claras")
    page.get_by_role("link", name="Tablero").click()
    expect(page.locator("#game-name")).to_have_text("Con Ana")
    assert (letters(page), letters(page, ".typed")) == ("CHUrrOS", "S")
    press(page, "Rehacer")
    expect(page.locator("#turns li")).to_have_count(2)

    other = visit()
    press(other, "Mis días")
    other.set_input_files("#import-file", write("copy.json", json.dumps(FIRST_FORMAT["export"])))
    expect(other.locator("#saved-status")).to_contain_text("Días nuevos: 1. Partidas nuevas: 1.")
    wanted = [
        each["content"] for kind in ("days", "games") for each in FIRST_FORMAT["export"][kind]
    ]
    assert [json.loads(item)["content"] for _, item in sorted(items(other).items())] == wanted


def test_export_and_import_add_and_never_replace(visit):
    page = visit()
    page.fill("#clue-1-hint", "ROMA")
    press(page, "Mis días")
    with page.expect_download() as download:
        press(page, "Exportar")
    copy = json.loads(download.value.path().read_text("utf-8"))
    assert (copy["version"], len(copy["days"]), copy["games"]) == (1, 1, [])

    def take(content):
        page.set_input_files("#import-file", write("copy.json", json.dumps(content)))

    take(copy)
    expect(page.locator("#saved-status")).to_contain_text("Días nuevos: 0")
    copy["days"][0]["content"]["clues"][0]["hint"] = "SOL"
    before = stored(page)
    for bad, sentence in [
        ([1], "no es una copia"),
        (copy | {"version": 2}, "versión posterior"),
        (copy | {"games": [{"version": 1, "content": {}}]}, "está dañado"),
    ]:
        take(bad)
        expect(page.locator("#import-error")).to_contain_text(sentence)
    assert stored(page) == before
    take(copy)
    expect(page.locator(".saved-item")).to_have_count(2)
    assert sorted(page.locator(".saved-item .quiet").all_text_contents()) == ["ROMA", "SOL"]


def test_a_deletion_can_be_undone(visit):
    page = visit()
    page.fill("#clue-1-hint", "ROMA")
    press(page, "Mis días")
    page.get_by_role("button", name="Borrar").click()
    assert items(page) == {}
    press(page, "Deshacer")
    expect(page.locator(".saved-item")).to_contain_text("ROMA")


def test_damaged_and_later_items_are_left_alone(visit):
    page = visit()
    odd = {"anagramadas/days/a": "{", "anagramadas/days/b": '{"version": 2, "content": 7}'}
    page.evaluate(
        "items => Object.assign(localStorage, items)", odd | {"anagramadas/open/days": "b"}
    )
    page.reload()
    page.fill("#clue-1-hint", "ROMA")
    assert len(items(page)) == 3
    assert odd.items() <= items(page).items()


def test_two_tabs_share_a_day(visit):
    page = visit()
    page.fill("#clue-1-hint", "ROMA")
    tab = page.context.new_page()
    tab.goto(page.url)
    press(page, "Mis días")
    tab.fill("#clue-2-hint", "SOL")
    expect(page.locator("#clue-2-hint")).to_have_value("SOL")
    page.click(".saved-item")  # It was listed before the other tab typed.
    page.fill("#clue-3-hint", "MAR")
    (day,) = map(json.loads, items(page).values())
    assert [clue["hint"] for clue in day["content"]["clues"]] == ["ROMA", "SOL", "MAR", ""]


def test_a_full_storage_is_reported_and_the_work_can_still_be_exported(visit):
    page = visit()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.fill("#clue-1-hint", "TENIS MANTEL")
    expect(page.locator("#storage-error")).to_contain_text("no puede guardar tus cambios")
    expect(page.locator("#clues .solution")).to_have_text("sentimental")
    press(page, "Mis días")
    with page.expect_download() as download:
        press(page, "Exportar")
    assert "TENIS MANTEL" in download.value.path().read_text("utf-8")
