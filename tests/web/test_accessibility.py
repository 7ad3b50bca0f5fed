"""Every screen and dialog, empty, filled and in error, passes axe-core and fits the screen."""

import pytest

from tests.support import ROOT
from tests.web.steps import (
    WHILE_IT_COMPILES,
    fits_the_screen,
    on_both_devices,
    press,
    settled,
    type_on_board,
)
from tests.web.test_match_screen import opened, tap_tiles

AXE = ROOT / "node_modules/axe-core/axe.min.js"
LONG_WORD = "supercalifragilístico" * 3


def tour(page):
    """Put the page in each state in turn, and yield its name."""

    def go(screen):
        page.evaluate("screen => { location.hash = screen; }", screen)
        page.wait_for_selector(f'[data-screen="{screen.split("/")[0].split("?")[0]}"]')

    def dialog(opener):
        page.locator(opener).first.click()
        yield opener
        page.keyboard.press("Escape")

    yield "an empty day"
    press(page, "Probar con un ejemplo")
    yield "a day"
    for opener in ("#day-list", "#day-share", "#clues .solution"):
        yield from dialog(opener)
    page.fill("#clue-1-answer", LONG_WORD)
    page.fill("#clue-2-hint", "R2")
    yield "a day with errors"
    go("pistas/hoja")
    yield "no sheet"
    page.click("#sheet-example")
    yield "a sheet"

    go("tablero")
    yield "an empty board"
    page.click("#game-example")
    page.locator(".move").first.click()
    yield "a chosen move"
    press(page, "Pensar más")
    page.wait_for_selector("#think", state="hidden", timeout=WHILE_IT_COMPILES)
    page.locator(".move").first.click()
    yield "a simulated move"
    press(page, "Jugar")
    type_on_board(page, "11D", "z?x")
    yield "a typed word"
    page.select_option("#game-tiles", "scrabble-es")
    page.fill("#rack", "[ch]k?" * 3)
    yield "a board with errors"
    for opener in ("#game-list", "#game-paste"):
        yield from dialog(opener)
    page.click("#game-list")
    page.click("#saved-other")
    yield "the levels"
    press(page, "Empezar")
    page.wait_for_selector("#match-tiles")
    settled(page)
    press(page, "Consejo")
    page.click('[data-square="1A"]')
    page.locator("#match-tiles button").first.click()
    yield "a game against the computer"
    press(page, "Cancelar")
    yield from dialog("#match-exchange")

    for screen in (
        "",
        f"?q=guay {LONG_WORD}",
        "/anagramas?q=roma",
        "/frases?q=mar sol",
        "/atril?q=sol?",
    ):
        go(f"palabras{screen}")
        yield f"palabras{screen}"
    go("boggle")
    yield "no dice"
    press(page, "Probar con un ejemplo")
    page.locator("#boggle-words .chip").first.click()
    yield "a path"
    go("boggle/clase")
    page.click("#class-example")
    yield "a class's sheets"


@pytest.mark.slow
@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run npm ci")
@on_both_devices
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_state(visit, scheme):
    page = visit(color_scheme=scheme)
    page.evaluate(AXE.read_text("utf-8") + ";0")
    faults = []
    for state in tour(page):
        settled(page)
        for fault in page.evaluate("axe.run({ iframes: false })")["violations"]:
            faults += [(state, fault["id"], node["html"][:120]) for node in fault["nodes"]]
        if not fits_the_screen(page):
            faults.append((state, "it scrolls sideways"))
    assert faults == []


@pytest.mark.slow
@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run npm ci")
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_tile_that_is_in_the_word_can_still_be_read(visit, scheme):
    """axe-core judges no lone letter, and the tour's random rack seldom starts with a digraph."""
    page = opened(visit, "[CH]AO", tiles="scrabble-es")
    page.emulate_media(color_scheme=scheme)
    tap_tiles(page, ["CH"])
    settled(page)
    page.evaluate(AXE.read_text("utf-8") + ";0")
    contrast = page.evaluate("axe.run('#match-tiles', { runOnly: 'color-contrast' })")
    assert contrast["violations"] == []
    assert any("CH" in node["html"] for rule in contrast["passes"] for node in rule["nodes"])
