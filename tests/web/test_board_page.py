"""The board, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from .games import ENDINGS
from .pages import PHONE, assert_accessible, begin, cell, play, press, says

NOTE_MOTION = "() => { window.moved = []; onanimationstart = (e) => moved.push(e.animationName) }"


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(target):
    if target.page.context.browser.browser_type.name == "chromium":
        return target.tap()
    # Playwright's tap sends Firefox nothing.
    target.dispatch_event("pointerdown", {"pointerType": "touch"})
    return target.dispatch_event("click", {"detail": 1})


def test_big_boards_on_a_phone(visit, server):
    page = visit(**PHONE)
    begin(page, "local", "gomoku")
    board = page.locator("#board").bounding_box()
    assert (
        board["x"] + board["width"] <= page.evaluate("document.documentElement.scrollWidth") <= 320
    )
    tap(cell(page, "7,7"))
    expect(cell(page, "7,7", "empty")).to_have_class(re.compile("aimed"))
    says(page, "status", "Tap h8 again to play it")
    tap(cell(page, "7,7"))
    expect(cell(page, "7,7", "X")).to_be_visible()
    press(page, "Values")
    expect(page.locator(".cell .letter")).to_have_count(3)
    says(page, "coach", "The letters mark the best moves.")
    id, token = server.create(rules="32x32", opponent="local")
    page.goto(f"{server.url}?game={id}")
    server.play(id, [token], "31,31")
    expect(cell(page, "31,31", "X")).to_be_in_viewport()


def test_layers_and_forbidden_cells_on_a_phone(visit, server):
    page = visit(**PHONE)
    begin(page, "local", "4x4x4")
    play([page], "0,0 0,1 1,5 0,2 2,10 3,3 3,15")
    says(page, "status", "wins: a line across the layers")
    expect(page.locator(".cell.lit")).to_have_count(4)
    expect(cell(page, "1,5")).to_have_accessible_name("f3 (layer 2, column 2), X, in the line")
    (x, y), (right, level), (left, below) = (centre(cell(page, f"0,{col}")) for col in (0, 4, 8))
    assert (left, level) == (x, y) and min(right - x, below - y) > 4.5 * 32
    expect(cell(page, "3,15")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    page.goto(server.url)
    expect(page.locator("#games .picture .ground")).to_have_count(4)
    id, _ = server.create(rules="renju", opponent="local", **{"from": "h8a15i8c15g7e15g6g15"})
    page.goto(f"{server.url}?game={id}")
    expect(cell(page, "7,6", "empty, forbidden")).to_have_text("!")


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


def test_discs_drop_stones_sit_on_crossings_and_sides_differ_without_colour(visit, browser):
    page, emulates = visit(), browser.browser_type.name == "chromium"
    begin(page, "local", "connect4")
    page.evaluate(NOTE_MOTION)
    play([page], "5,0 5,1")
    for move, mark, strokes in ("5,0", "X", "path"), ("5,1", "O", "circle"):
        expect(cell(page, move, mark).locator(f".discs {strokes}").first).to_be_visible()
    solid = "rack => [5.5, 5].map((y) => rack.isPointInFill(new DOMPoint(0.5, y)))"
    assert page.locator(".rack").evaluate(solid) == [False, True]
    assert page.evaluate("moved") == []
    if emulates:
        page.emulate_media(reduced_motion="no-preference")
        play([page], "5,2")
        page.wait_for_function("() => moved.includes('drop')")
        page.emulate_media(reduced_motion="reduce")
    begin(page, "local", "renju")
    play([page], "3,3 7,7 0,0")
    crossing = centre(page.locator(".star").first)
    assert centre(cell(page, "3,3").locator(".piece")) == pytest.approx(crossing, abs=1)
    letters = page.locator("#board .mark").filter(visible=True)
    expect(letters).to_have_count(1)  # on the last stone
    if emulates:
        page.emulate_media(forced_colors="active")
        expect(letters).to_have_count(3)
        expect(cell(page, "7,7").locator(".piece")).not_to_have_css("background-image", "none")


def test_a_hint_is_scrolled_to_and_a_finished_game_has_no_closed_cells(visit, server):
    page = visit(**PHONE)
    id = begin(page, "local", "", rows="32", columns="32", k="3")
    token = page.evaluate(f"JSON.parse(localStorage['seat {id}']).token")
    server.play(id, [token], "31,31 0,0 31,30 0,5")
    expect(cell(page, "0,5", "O")).to_be_visible()
    expect(cell(page, "31,29")).not_to_be_in_viewport()
    press(page, "Hint")
    expect(cell(page, "31,29")).to_have_class(re.compile("hinted"))
    page.evaluate("scrollTo(0, 0)")
    expect(cell(page, "31,29")).to_be_in_viewport()

    id, token = server.create(rules="ultimate", opponent="local")
    server.play(id, [token], "4,4")
    page.goto(f"{server.url}?game={id}")
    expect(page.locator("[role=gridcell][aria-label$=closed]")).to_have_count(72)
    server.post(id, token, "resign").raise_for_status()
    expect(page.locator("[role=gridcell][aria-label$=' board']")).to_have_count(81)
