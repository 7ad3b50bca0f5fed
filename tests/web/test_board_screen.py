"""Tablero, from start to end."""

import pytest
from playwright.sync_api import expect

from anagramadas import find_moves
from tests.support import ROOT
from tests.web.steps import (
    fits_the_screen,
    letters,
    on_both_devices,
    press,
    scores,
    settled,
    square,
    tiles,
    type_on_board,
)

pytestmark = pytest.mark.slow


def paste(page, text):
    press(page, "Pegar")
    page.fill("#paste-text", text)
    press(page, "Ponerlo en el tablero")


@on_both_devices
def test_a_game_from_its_first_word(visit):
    page = visit("tablero")
    type_on_board(page, "8F", "juégo")
    page.get_by_role("button", name="Es del rival +13").click()
    assert (letters(page), scores(page)) == ("JUEGO", [0, 13])

    page.fill("#rack", "sueñ?ta")
    expect(page.locator("#unseen-total")).to_have_text("85 fichas · 78 en la bolsa")
    best = page.locator(".move").first
    best.click()
    shown = tiles(page, ".preview")
    points = int(best.locator(".move-score").text_content())
    expect(page.locator(".move-details")).to_contain_text("Lema:")
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    assert fits_the_screen(page)
    press(page, "Jugar")
    assert (tiles(page, ".latest"), scores(page)) == (shown, [points, 13])
    assert len(page.input_value("#rack")) == 7 - len(shown)

    press(page, "Deshacer")
    assert (letters(page), page.input_value("#rack"), scores(page)) == ("JUEGO", "SUEÑ?TA", [0, 13])
    press(page, "Rehacer")
    assert tiles(page, ".latest") == shown
    press(page, "Deshacer")

    # A word of my own, downwards through the E. The rack has no O, so that is its blank.
    square(page, "6H").click()
    type_on_board(page, "6H", "SUEÑO")
    page.get_by_role("button", name="Es mía +11").click()
    page.reload()
    assert tiles(page, ".latest") == {"6H": "S", "7H": "U", "9H": "Ñ", "10H": "o"}
    assert (page.input_value("#rack"), scores(page)) == ("AET", [11, 13])
    expect(page.locator("#turns li")).to_have_text(["YoSUEÑO+11", "RivalJUEGO+13"])


@pytest.mark.parametrize(("width", "height"), [(600, 900), (768, 1024), (740, 360)])
def test_a_chosen_move_is_in_view_on_a_tablet_or_a_turned_phone(visit, width, height):
    page = visit("tablero", viewport={"width": width, "height": height})
    page.click("#game-example")
    page.locator(".move").nth(5).click()
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    assert fits_the_screen(page)


def test_each_listed_move_goes_where_the_library_puts_it(visit, default_corpus):
    position = "15/15/15/15/15/15/15/5CA[ll]E6/15/15/15/15/15/15/15 [CH]A?OR"
    page = visit("tablero")
    page.select_option("#game-tiles", "scrabble-es")
    paste(page, position)
    expect(page.locator(".move")).to_have_count(8)
    before = tiles(page)
    options = {"tiles": "scrabble-es", "corpus": default_corpus}
    listed = find_moves(position, **options).rows(named=True)
    for place in range(4):
        move = page.locator(".move").nth(place)
        move.click()
        word, name = (move.locator(part).text_content() for part in (".move-word", ".move-square"))
        row = next(row for row in listed if (row["word"].upper(), row["square"]) == (word, name))
        shown = tiles(page)
        paste(page, find_moves(position, play=f"{name} {row['word']}", **options)["next"].item())
        expect(page.locator("#paste")).to_be_hidden()
        assert tiles(page) == shown != before
        press(page, "Deshacer")
        settled(page)


def test_blanks_digraphs_and_erasing(visit):
    page = visit("tablero")
    page.select_option("#game-tiles", "scrabble-es")
    type_on_board(page, "8G", "chu?rro")
    assert tiles(page) == {"8G": "CH", "8H": "U", "8I": "rr", "8J": "O"}
    press(page, "O es comodín")
    square(page, "8I").click()
    assert letters(page) == "CHURRo"
    press(page, "Horizontal")
    assert [*tiles(page)] == ["8G", "9G", "10G", "11G"]
    press(page, "Vertical")
    square(page, "8J").click()  # A typed tile is a blank no more.
    square(page, "1A").click()  # The word stays, for no points.
    assert (letters(page), scores(page)) == ("CHURRO", [0, 0])
    square(page, "8J").click()
    press(page, "O es comodín")
    assert letters(page) == "CHURRo"
    press(page, "Borrar")
    press(page, "Borrar")
    assert letters(page) == "CHU"
    press(page, "Añadir la ficha LL")
    press(page, "Añadir un comodín")
    expect(page.locator("#rack-tiles .tile:not(.vacant)")).to_have_text(["LL", "?"])
    page.fill("#rack", "llave")
    expect(page.locator("#rack-notice")).to_contain_text("LL cuenta como dos fichas")


def test_a_word_of_blanks_alone_scores_nothing(visit):
    page = visit("tablero")
    type_on_board(page, "8H", "?s?i")
    page.get_by_role("button", name="Es del rival +0").click()
    assert letters(page) == "si"


def test_a_keyboard_that_composes_its_words(visit):
    page = visit("tablero")
    square(page, "8H").click()
    keyboard = page.context.new_cdp_session(page)
    for text in ("c", "ca", "cas", "ca", "cañ", "caña"):
        end = {"selectionStart": len(text), "selectionEnd": len(text)}
        keyboard.send("Input.imeSetComposition", {"text": text, **end})
        assert letters(page) == text.upper()
    page.keyboard.insert_text("caña ")
    expect(page.locator("#draft")).to_contain_text("CAÑA")


def test_slips_are_pointed_out_and_what_was_typed_stays(visit):
    page = visit("tablero")
    type_on_board(page, "8H", "kilo")
    expect(page.locator("#board-input-error")).to_have_text(
        "En Apalabrados no hay ficha K. Bórrala."
    )
    square(page, "1A").click()
    assert letters(page, ".typed") == "KILO"
    press(page, "Cancelar")
    type_on_board(page, "8M", "casa")
    expect(page.locator("#board-input-error")).to_contain_text("se sale del tablero")
    press(page, "Cancelar")

    type_on_board(page, "8G", "zvino")
    expect(page.locator("#draft")).to_contain_text("ZVINO no vale")
    page.fill("#rack", "kas")
    expect(page.locator("#rack-error")).to_contain_text("no hay ficha K")
    expect(page.locator("#board-notices")).to_contain_text("ZVINO, en 8G, no es jugable")
    assert (letters(page, ".doubtful"), page.input_value("#rack")) == ("ZVINO", "kas")

    press(page, "Deshacer")
    assert (letters(page), page.input_value("#rack")) == ("", "")
    press(page, "Rehacer")

    page.fill("#rack", "as")
    type_on_board(page, "9K", "la")
    expect(page.locator("#draft")).to_contain_text("En el atril falta L")
    expect(page.get_by_role("button", name="Es mía")).to_be_disabled()


def test_pasting_common_words_and_several_games(visit):
    page = visit("tablero")
    grid = (ROOT / "examples/board.txt").read_text("utf-8")
    paste(page, grid.replace("J U", "J"))
    expect(page.locator("#paste-text-error")).to_contain_text("línea 10")
    page.fill("#paste-text", grid)
    press(page, "Ponerlo en el tablero")
    expect(square(page, "8F")).to_have_text("J")
    page.fill("#rack", "acinos?")
    expect(page.locator(".move-word").first).to_have_text("OSIÁNICA")
    page.locator("#moves-common").check()
    expect(page.locator(".move-word").first).to_have_text("SANCIÓN")
    page.fill("#score-mine", "120")

    page.click("#game-list")
    page.fill("#saved-name", "Con <Ana>")
    press(page, "Nueva partida")
    assert (letters(page), scores(page)) == ("", [0, 0])
    paste(page, "15/15/15/15/15/15/15/7SOL5/15/15/15/15/15/15/15 AB/ 3/4 0")
    expect(page.locator("#rack")).to_have_value("AB")
    assert (letters(page), scores(page)) == ("SOL", [3, 4])
    page.click("#game-list")
    page.get_by_role("button", name="Con <Ana> Apalabrados").click()
    assert (len(tiles(page)), scores(page)) == (20, [120, 0])


def test_a_turn_by_keyboard_alone(visit):
    page = visit("tablero", is_mobile=False, has_touch=False)

    def tab_to(selector):
        for _ in range(30):
            if page.locator(f"{selector}:focus").count():
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    tab_to("#board-input")
    for key in ("ArrowUp", "Space", *"solx", "Backspace", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Es del rival +3")).to_be_focused()
    page.keyboard.press("Enter")
    assert tiles(page) == {"7H": "S", "8H": "O", "9H": "L"}
    tab_to("#rack")
    page.keyboard.type("as")
    settled(page)
    tab_to(".move")
    page.keyboard.press("Enter")
    tab_to(".move-details .primary")
    page.keyboard.press("Enter")
    assert len(tiles(page)) == 5
