"""Tablero's advice, and a game against the computer."""

import json
import re

import pytest
from playwright.sync_api import expect

from anagramadas import find_moves
from tests.support import ROOT
from tests.web.steps import (
    fits_the_screen,
    letters,
    press,
    scores,
    settled,
    square,
    stored,
    tiles,
    type_on_board,
)

pytestmark = pytest.mark.slow
EMPTY = "/".join(["15"] * 15)
OS = "15/15/15/15/15/15/15/7OS6/15/15/15/15/15/15/15"
# Games that the page stored. They are never regenerated.
STORED = json.loads((ROOT / "tests/fixtures/page_1_computer.json").read_text("utf-8"))


def my_tiles(page):
    return page.locator("#match-tiles .tile").all_text_contents()


def tap_tiles(page, tiles):
    for tile in tiles:
        page.locator("#match-tiles").get_by_role(
            "button", name=tile, exact=True, pressed=False
        ).first.click()


def opened(visit, rack, board=EMPTY, tiles="apalabrados", **match):
    """Open a game against the computer in which it is my turn."""
    usual = {"rack": "AEILNRT", "mover": 0, "scoreless": 0, "passes": 0, "ending": None}
    turn = {"board": board, "rack": rack, "scores": [0, 0], "match": usual | match}
    game = {"name": "x", "tiles": tiles, "turns": [turn], "at": 0, "draft": None}
    saved = {"version": 1, "id": "x", "updated": 0}
    saved["content"] = game | {"computer": {"level": "hard", "seed": 5}}
    page = visit("tablero")
    items = {"anagramadas/games/x": json.dumps(saved), "anagramadas/open/games": "x"}
    page.evaluate("items => Object.assign(localStorage, items) && 0", items)
    page.reload()
    return page


def wait_for_my_turn(page, turns):
    expect(page.locator("#turns li")).to_have_count(turns)
    settled(page)


def test_moves_are_by_equity_unless_by_points_is_on(visit, default_corpus):
    options = {"board": ROOT / "examples/board.txt", "rack": "AEIRSVU", "corpus": default_corpus}
    best, highest = (
        find_moves(rank=rank, **options).row(0, named=True) for rank in ("equity", "score")
    )
    assert best["score"] < highest["score"]
    page = visit("tablero")
    page.click("#game-example")
    page.fill("#rack", "aeirsvu")
    first = page.locator(".move").first
    expect(page.locator("#moves-advice")).to_contain_text(
        f"{highest['word']} da más puntos ({highest['score']})"
    )
    expect(first.locator(".move-word")).to_have_text(best["word"].upper())
    points = round(best["leave_value"])
    expect(first).to_contain_text(f"+{points} por quedarte {'·'.join(best['leave'])}")
    first.click()
    expect(page.locator(".move-details")).to_contain_text(f"vale unos {points} puntos más")

    page.get_by_role("switch", name="Por puntos").check()
    expect(first.locator(".move-score")).to_have_text(str(highest["score"]))
    expect(page.locator("#moves-advice p, .move-leave")).to_have_count(0)


def test_a_bad_rack_is_told_to_exchange(visit):
    page = visit("tablero")
    page.click("#game-example")
    page.fill("#rack", "aghqtvy")
    expect(page.locator("#moves-advice")).to_contain_text("Es el momento de cambiar G·H·Q·T·V·Y.")
    expect(page.locator(".move", has_text="Cambiar")).to_have_count(1)
    before = letters(page)
    page.locator(".move").first.click()
    page.locator(".move-details").get_by_role("button", name="Cambiar").click()
    assert (letters(page), page.input_value("#rack"), scores(page)) == (before, "A", [41, 37])
    expect(page.locator("#turns li")).to_have_text(["YoCambio de 6 fichas+0"])
    expect(page.locator("#moves-advice")).to_contain_text("Van por puntos hasta que")


def test_advice_among_common_words_says_so_and_still_exchanges(visit):
    page = visit("tablero")
    page.get_by_role("switch", name="Solo corrientes").check()
    page.fill("#rack", "qvgghjx")
    expect(page.locator("#moves-advice")).to_contain_text(
        "Aquí solo cuentan las palabras corrientes. No tienes ninguna palabra. Cambia"
    )
    page.fill("#rack", "ceegils")
    expect(page.locator(".move")).to_have_count(8)
    assert len(set(page.locator(".move-word").all_text_contents())) == 8


def test_a_game_to_its_end_by_following_the_advice(visit):
    page = visit("tablero")
    page.evaluate("() => { crypto.getRandomValues = (numbers) => numbers; }")  # The seed is 0.
    press(page, "Jugar contra el ordenador")
    page.get_by_role("radio", name="Medio").check()
    press(page, "Empezar")
    expect(page.locator("#game-level")).to_contain_text("Medio · ")
    result = page.locator("#match-status h2")
    settled(page)
    while not result.count():
        expect(page.locator("#moves-card")).to_be_hidden()
        made = page.locator("#turns li").count()
        press(page, "Consejo")
        settled(page)
        page.locator(".move").first.click()
        page.locator(".move-details .primary").click()
        expect(page.locator("#turns li")).not_to_have_count(made)
        settled(page)
    assert [*map(int, re.findall(r"-?\d+", result.text_content()))] in (
        scores(page),
        scores(page)[:1],
    )
    rows = page.locator("#turns li", has_text="Yo").locator("> b").all_text_contents()
    assert sum(int(points.replace("−", "-")) for points in rows) == scores(page)[0]
    assert len(letters(page)) > 80
    square(page, "1A").click()
    expect(page.locator("#editor")).to_be_hidden()
    assert fits_the_screen(page)
    press(page, "Jugar otra")
    expect(page.get_by_role("radio", name="Medio")).to_be_checked()


def test_tapping_tiles_plays_a_word_and_the_computer_answers(visit):
    page = opened(visit, "ACOSQ?Z")
    square(page, "8G").click()
    place_of_the_rack = page.locator("#match-tiles").bounding_box()
    for tile in "COSA":
        tap_tiles(page, tile)
        settled(page)
        assert page.locator("#match-tiles").bounding_box() == place_of_the_rack
    expect(page.locator("#match-tiles [aria-pressed=true]")).to_have_count(4)
    page.get_by_role("button", name="Jugar +6").click()
    wait_for_my_turn(page, 2)
    expect(page.locator("#match-status")).to_contain_text("El ordenador juega")
    after = tiles(page), my_tiles(page), scores(page)
    assert {"Q", "Z", "?"} <= set(after[1])
    assert (len(after[1]), after[2][0]) == (7, 6)

    page.reload()
    assert (tiles(page), my_tiles(page), scores(page)) == after
    press(page, "Deshacer")
    assert (tiles(page), "".join(my_tiles(page)), scores(page)) == ({}, "ACOSQ?Z", [0, 0])
    # The same move draws the same tiles.
    square(page, "8G").click()
    page.fill("#board-input", "cosa")
    page.get_by_role("button", name="Jugar +6").click()
    wait_for_my_turn(page, 2)
    assert (tiles(page), my_tiles(page), scores(page)) == after


def test_taps_place_move_turn_and_take_back_tiles(visit):
    page = opened(visit, "ACOSQ?Z", board=OS)
    tap_tiles(page, "C")
    square(page, "8G").click()
    square(page, "8J").click()  # Where the next tile goes
    tap_tiles(page, ["A", "Comodín"])
    page.locator("#blank").get_by_role("button", name="S", exact=True).click()
    assert letters(page) == "COSAs"
    press(page, "Horizontal")
    assert tiles(page, ".typed") == {"8G": "C", "9G": "A", "10G": "s"}
    square(page, "2B").click()
    square(page, "3B").click()
    assert tiles(page, ".typed") == {"2B": "C", "3B": "s"}
    press(page, "Comodín")
    square(page, "2C").click()
    tap_tiles(page, "O")
    assert tiles(page, ".typed") == {"2B": "C", "2C": "O"}


def test_two_tapped_tiles_are_not_a_digraph(visit):
    page = opened(visit, "CAORR?[RR]", board=OS, tiles="scrabble-es")
    square(page, "9H").click()
    tap_tiles(page, "RR")
    assert letters(page, ".typed") == "RR"
    assert len(tiles(page, ".typed")) == 2
    expect(page.locator("#board-input-error")).to_contain_text("Dos fichas no pueden hacer de RR")


@pytest.mark.parametrize("device", ["desktop"])
def test_only_a_legal_move_changes_the_board(visit):
    page = opened(visit, "ACOSQLZ", board=OS)
    for name, text, why in [
        ("8G", "zos", "ZOS no vale"),
        ("8G", "mosto", "En el atril falta"),
        ("1A", "cosa", "No toca ninguna ficha"),
        ("8H", "la", "no puede cambiar fichas"),
    ]:
        type_on_board(page, name, text)
        expect(page.locator("#draft")).to_contain_text(why)
        expect(page.locator("#draft .primary")).to_have_count(0)
        press(page, "Cancelar")
    square(page, "8H").click()
    press(page, "Borrar")
    assert letters(page) == "OS"
    expect(page.locator("#score-mine")).not_to_be_editable()
    expect(page.locator("#rack, #game-paste, #game-tiles").filter(visible=True)).to_have_count(0)


def test_exchanging_and_passing(visit):
    page = opened(visit, "JÑQXZAE")
    press(page, "Cambiar")
    press(page, "Cambiarlas")
    expect(page.locator("#exchange-error")).to_contain_text("Toca las fichas")
    for tile in "QÑ":
        page.locator("#exchange").get_by_role("button", name=tile, exact=True).click()
    press(page, "Cambiarlas")
    wait_for_my_turn(page, 2)
    rack = my_tiles(page)
    assert set("JXZAE") <= set(rack)
    assert set("QÑ").isdisjoint(rack)
    press(page, "Barajar")
    press(page, "Pasar")
    wait_for_my_turn(page, 4)
    assert sorted(my_tiles(page)) == sorted(rack)
    expect(page.locator("#turns li", has_text="Yo")).to_have_text(
        ["YoPase+0", "YoCambio de 2 fichas+0"]
    )


def test_a_pass_that_would_lose_is_pointed_out(visit):
    page = opened(visit, "JÑQXZAE", passes=2, scoreless=2)
    expect(page.locator("#match-status")).to_contain_text("Si vuelves a pasar, pierdes")
    press(page, "Pasar")
    expect(page.locator("#match-status")).to_contain_text("Gana el ordenador")


def test_a_pass_that_failed_is_dropped_when_a_word_is_begun(visit):
    page = opened(visit, "JÑQXZAE")
    page.route("**/api/games/turn", lambda route: route.abort())
    press(page, "Pasar")
    expect(page.locator("#match-error")).to_contain_text("El servidor no responde")
    tap_tiles(page, "A")
    expect(page.locator("#match-error")).to_be_empty()


def test_the_computer_moves_once_the_server_is_back_and_only_in_its_own_game(visit):
    page = opened(visit, "JÑQXZAE")
    press(page, "Pasar")
    expect(page.locator("#turns li")).to_have_count(1)
    page.route("**/api/games/turn", lambda route: route.abort())
    expect(page.locator("#match-error")).to_contain_text("El servidor no responde")
    page.unroute("**/api/games/turn")
    page.click("#game-list")
    press(page, "Nueva partida")
    settled(page)
    assert (letters(page), len(stored(page))) == ("", 2)
    page.click("#game-list")
    page.locator(".saved-item").click()
    wait_for_my_turn(page, 2)


def test_stored_games_against_the_computer_open_and_go_on(visit):
    page = visit("tablero")
    page.evaluate("items => Object.assign(localStorage, items) && 0", STORED)
    page.reload()
    expect(page.locator("#game-level")).to_contain_text("Difícil · ")
    made = page.locator("#turns li").count()
    expect(page.locator("#turns")).to_contain_text("Cambio de 1 ficha")
    assert stored(page) == STORED
    press(page, "Pasar")
    wait_for_my_turn(page, made + 2)
