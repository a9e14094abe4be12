"""The home page, in a real browser."""

import json
import re

from playwright.sync_api import expect

from ..helpers import TESTS
from .pages import (
    PHONE,
    X_WINS,
    assert_accessible,
    begin,
    button,
    cell,
    enter,
    play,
    press,
    retype,
    says,
)

STATES = "**/api/games/*"


def row(page, id):
    return page.locator(f'#games li:has([href="?game={id}"])')


def follow(page, name):
    enter(page.get_by_role("link", name=name, exact=True))


def store(page, items):
    page.evaluate("items => { localStorage.clear(); Object.assign(localStorage, items) }", items)
    page.reload()


def stored(page):
    return {key: json.loads(text) for key, text in page.evaluate("({...localStorage})").items()}


def come_back(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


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
    page.route(STATES, lambda route: route.abort())
    page.get_by_role("link", name="Go to my games").click()
    rows = ["CyCannot be reached", r"Computer \(hard\)Cannot.*Misere", "Léa 🩷 🫨 and <b>Bo</b>"]
    expect(page.locator("#games li")).to_have_text(list(map(re.compile, rows)))


def test_my_games_stay_current_and_only_the_user_removes_one(visit, server):
    page = visit()
    page.clock.install()
    id = begin(page, "friend")
    tokens = stored(page)[f"seat {id}"]["token"], server.join(id)
    follow(page, "My games")
    expect(row(page, id)).to_contain_text("Your turn")
    expect(page).to_have_title(re.compile("waiting for you"))
    today = page.evaluate("new Date().toLocaleString(undefined, {day: 'numeric', month: 'short'})")
    expect(row(page, id)).to_contain_text(today)

    # The game ends while a proxy answers for the server.
    page.route(STATES, lambda route: route.fulfill(status=404, body="Not Found"))
    server.play(id, tokens, X_WINS)
    come_back(page)
    expect(row(page, id)).to_contain_text("Cannot be reached")
    expect(row(page, id)).not_to_contain_text("turn")
    expect(page).to_have_title("Tic-tac-toe")
    page.unroute(STATES)
    page.clock.fast_forward(5000)
    expect(row(page, id)).to_contain_text(re.compile("You win.*Score 1\N{EN DASH}0"))
    expect(row(page, id).locator(".mark")).to_have_class([f"mark {mark}" for mark in "XOOXX"])

    # Another tab starts a game, which is then removed from the server.
    tab = page.context.new_page()
    tab.goto(server.url)
    second = begin(tab, "friend")
    token = stored(tab)[f"seat {second}"]["token"]
    tab.close()
    page.bring_to_front()
    expect(row(page, second)).to_contain_text("An open invitation")
    server.post(second, token, "cancel").raise_for_status()
    come_back(page)
    expect(row(page, second)).to_contain_text("No longer on the server")
    assert stored(page)[f"seat {second}"]["token"] == token

    # It takes a second, different button to remove a seat.
    enter(row(page, id).get_by_role("button"))
    expect(button(page, "Keep it")).to_be_focused()
    press(page, "Keep it")
    expect(page.locator("#removal")).to_be_hidden()
    enter(row(page, second).get_by_role("button"))
    press(page, "Remove it")
    expect(page.locator("#games li")).to_have_count(1)
    seats = {key: seat["token"] for key, seat in stored(page).items() if key.startswith("seat ")}
    assert seats == {f"seat {id}": tokens[0]}
    enter(row(page, id).get_by_role("button"))
    page.evaluate("history.back()")
    says(page, "status", "You win")
    expect(page.locator(":modal")).to_have_count(0)


def test_a_long_list_leaves_start_in_view(visit):
    page = visit(**PHONE)
    store(page, {f"seat {number}": '{"token": "t", "marks": ["X"]}' for number in range(25)})
    expect(page.get_by_text("No longer on the server")).to_have_count(25)
    page.locator("[name=opponent]").select_option("local")
    page.locator("#setup [name=rules]").select_option("")
    page.evaluate("scrollTo(0, 0)")
    expect(button(page, "Start")).to_be_in_viewport(ratio=1)
    follow(page, "My games")
    expect(page.locator("#games li").first).to_be_in_viewport()
    assert_accessible(page)


def test_what_each_release_stored_still_opens(visit, server):
    page = visit()
    for name in "1-early", "1", "2":
        items = json.loads((TESTS / f"frozen/browser-{name}.json").read_text("utf-8"))
        key = next(key for key in items if key.startswith("seat "))
        id, host = server.create()
        server.http.post(f"games/{id}/join", json={"token": json.loads(items[key])["token"]})
        items[f"seat {id}"] = items.pop(key).replace('["X"]', '["O"]')
        server.play(id, [host], "0,0")
        store(page, items)
        expect(row(page, id)).to_contain_text("Your turn")
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        expect(page.locator("#setup [name=name]")).to_have_value("Léa")
        if "setup" in items:
            says(page, "chosen-summary", "5\N{MULTIPLICATION SIGN}4 gravity, 3 in a row")
        enter(row(page, id).get_by_role("link"))
        play([page], "1,1")
        follow(page, "New game")
        expect(row(page, id).locator(".mark")).to_have_count(2)
        assert stored(page)[f"seat {id}"]["format"] == 2


def test_the_form_gives_another_board_and_a_clock_and_a_dead_address_leads_to_it(visit, server):
    page = visit("no/such/page/")
    expect(page.locator("main")).to_have_css("border-top-style", "solid")
    page.get_by_role("link", name="New game").click()
    board = {"rows": "4", "columns": "7", "k": "3", "kind": "-misere"}
    state = server.state(begin(page, "local", "", **board, minutes="3", increment="7"))
    assert state["rules"] == "4x7k3-misere"
    assert (state["clock"]["minutes"], state["clock"]["increment"]) == (3, 7)
    follow(page, "New game")
    retype(page.locator("[name=k]"), "8")
    says(page, "chosen-summary", "In a row: give a whole number from 1 to 7.")
    state = server.state(begin(page, "easy"))  # with the clock and the 8 out of sight
    assert (state["rules"], state["clock"]) == ("3x3", None)


def test_tall_accents_are_not_cut_off(visit, server):
    page = visit(f"?game={server.create(name='ẤỄ Ǻ')[0]}")
    says(page, "seat-X", "ẤỄ Ǻ")
    room_above = """name => {
        const pen = new OffscreenCanvas(1, 1).getContext("2d");
        const { fontSize, fontFamily } = getComputedStyle(name);
        pen.font = `${fontSize} ${fontFamily}`;
        const { actualBoundingBoxAscent, fontBoundingBoxAscent } = pen.measureText(name.innerText);
        const text = new Range();
        text.selectNodeContents(name);
        const baseline = text.getBoundingClientRect().top + fontBoundingBoxAscent;
        return baseline - actualBoundingBoxAscent - name.getBoundingClientRect().top;
    }"""
    assert page.locator("#seat-X bdi").evaluate(room_above) >= 0


def test_rules_are_explained_before_and_during_a_game(visit):
    page = visit()
    page.locator("#setup [name=rules]").select_option("")
    retype(page.locator("[name=rows]"), "1")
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
