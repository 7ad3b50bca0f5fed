"""What a user does on the page, and what they see."""

import pytest
from playwright.sync_api import expect

WHILE_IT_COMPILES = 120_000  # In milliseconds
on_both_devices = pytest.mark.parametrize("device", ["phone", "desktop"])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def type_on_board(page, name, text):
    """Tap a square, and type as a phone's keyboard does: with no key events."""
    square(page, name).click()
    page.keyboard.insert_text(text)


def tiles(page, style=""):
    """Map the squares of some class to their tiles. A blank is in lower case."""
    # In one call, since the board may be drawn again between two.
    shown = page.evaluate(
        """selector => [...document.querySelectorAll(selector)].map(tile => [
            tile.parentNode.dataset.square,
            tile.matches(".blank") ? tile.textContent.toLowerCase() : tile.textContent,
        ])""",
        f"#board td{style} .tile",
    )
    return dict(shown)


def letters(page, style=""):
    return "".join(tiles(page, style).values())


def scores(page):
    return [int(page.input_value(f"#score-{player}")) for player in ("mine", "rival")]


def settled(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)


def fits_the_screen(page):
    width = page.viewport_size["width"]
    return page.evaluate("document.documentElement.scrollWidth") <= width


def stored(page):
    return page.evaluate("({...localStorage})")
