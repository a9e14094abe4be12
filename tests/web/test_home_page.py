"""The home page, in a real browser."""

import re

from playwright.sync_api import expect

from .pages import X_WINS, assert_accessible, begin, cell, play, says


def test_my_games_survive_dead_links_and_failed_requests(visit, server):
    page = visit()
    begin(page, "local", name="Léa 🩷 🫨", opponent_name="<b>Bo</b>")
    play([page], X_WINS)
    begin(page, "hard", "misere")
    invited, _ = server.create(name="Cy")
    page.goto(f"{server.url}?game={invited}")
    says(page, "status", "You are invited")
    page.goto(f"{server.url}?game=nope")
    says(page, "notice", "There is no such game")
    page.route("**/api/summaries*", lambda route: route.abort())
    page.get_by_role("link", name="Go to my games").click()
    rows = ["CyCannot be reached", r"Computer \(hard\)Cannot.*Misere", "Léa 🩷 🫨 and <b>Bo</b>"]
    expect(page.locator("#games li")).to_have_text(list(map(re.compile, rows)))


def test_rules_are_explained_before_and_during_a_game(visit):
    page = visit()
    page.locator("#setup [name=rules]").select_option("")
    page.locator("[name=rows]").fill("1")
    says(page, "chosen-summary", "1\N{MULTIPLICATION SIGN}5, 4 in a row")
    begin(page, "local", "ultimate")
    play([page], "0,1 0,3 0,2 0,6 0,0")
    says(page, "announcer", "X played a9, which wins the top left board and lets O play in any")
    play([page], "4,5")
    says(page, "announcer", "X must play in the middle right board (g6 to i4).")
    says(page, "status", "O played f5, which sends X to the middle right board.")
    named = "i1, empty, in the bottom right board, closed"
    expect(cell(page, "8,8")).to_have_attribute("aria-label", named)
    cell(page, "8,8").click()
    says(page, "trouble", "i1 is outside the middle right board")
    assert_accessible(page)
