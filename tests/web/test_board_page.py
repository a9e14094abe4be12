"""The board, in a real browser."""

import re

from playwright.sync_api import expect

from .games import ENDINGS
from .pages import PHONE, begin, cell, play, press, says


def test_big_boards_on_a_phone(visit, server):
    page = visit(**PHONE)
    begin(page, "local", "gomoku")
    board = page.locator("#board").bounding_box()
    assert (
        board["x"] + board["width"] <= page.evaluate("document.documentElement.scrollWidth") == 320
    )
    cell(page, "7,7").tap()
    expect(cell(page, "7,7", "empty")).to_have_class(re.compile("aimed"))
    says(page, "status", "Tap h8 again to play it")
    cell(page, "7,7").tap()
    expect(cell(page, "7,7", "X")).to_be_visible()
    press(page, "Values")
    expect(page.locator(".cell .letter")).to_have_count(3)
    says(page, "coach", "The letters mark the best moves.")
    id, token = server.create(rules="32x32", opponent="local")
    page.goto(f"{server.url}?game={id}")
    server.play(id, [token], "31,31")
    expect(cell(page, "31,31", "X")).to_be_in_viewport()


def test_gravity_and_vanishing(visit):
    page = visit()
    begin(page, "local", "connect4")
    cell(page, "0,2", "empty, drops to c1").click()
    expect(page.locator("#frame .columns")).to_have_text("abcdefg")
    says(page, "announcer", "X played column c.")
    expect(cell(page, "5,2", "X")).to_be_visible()
    play([page], "5,3 4,2 4,3 3,2 3,3 2,2")
    says(page, "status", "Player X wins: 4 in a row")
    begin(page, "local", "vanishing")
    play([page], "0,0 0,1 0,2 1,0 1,1 1,2")
    expect(cell(page, "0,0", "X, vanishes next").locator(".mark")).to_have_css("opacity", "0.35")
    says(page, "status", "The x at 0,0 vanishes with this move.")
    expect(cell(page, "1,2")).to_have_attribute("aria-label", "Row 1, column 2, O")
    play([page], ENDINGS["vanishing"][0].split(" ", 6)[6])
    says(page, "status", "the same position came up three times")
