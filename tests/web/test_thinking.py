"""Pensar más: on the page, and the stream behind it."""

import re

import pytest
from playwright.sync_api import expect

from anagramadas import find_moves
from tests.games.positions import ENDGAME, HARD_ENDGAME, RISKY
from tests.web.steps import (
    WHILE_IT_COMPILES,
    fits_the_screen,
    on_both_devices,
    press,
    scores,
    settled,
)
from tests.web.test_board_screen import paste

pytestmark = pytest.mark.slow


def thinking_about(visit, position):
    page = visit("tablero")
    paste(page, position)
    expect(page.locator(".move").first).to_be_visible()
    press(page, "Pensar más")
    return page


def conclusion(page, pattern):
    advice = page.locator("#moves-advice")
    expect(advice).to_contain_text(re.compile(pattern), timeout=WHILE_IT_COMPILES)
    return advice


@on_both_devices
def test_an_endgame_is_solved_and_its_best_move_can_be_played(visit, default_corpus):
    best = find_moves(ENDGAME, rank="endgame", corpus=default_corpus).row(0, named=True)
    page = thinking_about(visit, ENDGAME)
    mine, theirs = scores(page)
    margin = mine - theirs + best["value"]
    advice = conclusion(page, f"Lo mejor es {best['word'].upper()}.*: ganas por {margin} o más")
    expect(advice).to_contain_text("ROJAL, puede perder la partida")
    expect(advice.locator("p").first).to_be_in_viewport()
    expect(advice.locator("li")).to_have_count(len(best["line"].split(", ")) + 1)
    expect(advice.locator("li").last).to_have_text("RivalFichas sobrantes+10")
    expect(page.locator("#think")).to_be_hidden()
    assert fits_the_screen(page)

    expect(page.locator(".move").first).to_contain_text(f"Ganas por {margin}")
    page.locator(".move").first.click()
    press(page, "Jugar")
    assert scores(page) == [mine + best["score"], theirs]


def test_a_forfeit_has_no_margin_and_a_second_move_of_mine_is_pointed_out(visit, default_corpus):
    page = visit("tablero")
    paste(page, ENDGAME)
    page.locator(".move", has_text="ROJAL").click()
    press(page, "Jugar")
    expect(page.locator(".move")).to_have_count(1)
    expect(page.locator("#rack-hint")).to_be_empty()
    press(page, "Pensar más")
    conclusion(page, "el rival ha pasado")

    board = find_moves(ENDGAME, play="M11 ROJAL", corpus=default_corpus)["next"].item()
    paste(page, f"{board} Q/ 558/466")
    press(page, "Pensar más")
    conclusion(page, "pierdes por pases")
    expect(page.locator(".move").first).to_contain_text("Pierdes por pases")


def test_a_simulation_gives_chances_from_the_scores(visit):
    page = thinking_about(visit, f"{RISKY}/ 400/100")
    conclusion(page, r"un 9[0-9]\s% de probabilidades")
    page.locator(".move").first.click()
    expect(page.locator(".move-details")).to_contain_text("de ventaja")

    page.fill("#score-mine", "0")
    expect(page.locator("#moves")).not_to_contain_text("de ganar")
    expect(page.locator("#think")).to_have_text("Pensar más")


def test_progress_is_shown_and_stopping_keeps_the_best_so_far(visit):
    page = thinking_about(visit, HARD_ENDGAME)
    expect(page.locator("#think-progress[value]")).to_be_visible(timeout=WHILE_IT_COMPILES)
    expect(page.locator("#think-status")).to_contain_text("Lo mejor por ahora")
    press(page, "Parar")
    conclusion(page, "no está resuelto del todo")
    expect(page.locator("#think")).to_have_text("Pensar más")
    expect(page.locator("#think-progress")).to_be_hidden()
    settled(page)


def test_another_rack_drops_the_thinking_and_half_a_rack_is_offered_none(visit):
    page = thinking_about(visit, HARD_ENDGAME)
    expect(page.locator("#think")).to_have_text("Parar")
    page.fill("#rack", "a")
    expect(page.locator("#think")).to_be_hidden()
    settled(page)
    expect(page.locator("#moves-advice")).to_contain_text("por puntos")
