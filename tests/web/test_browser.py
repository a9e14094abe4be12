"""The page in real Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from .games import ENDINGS
from .pages import PHONE, assert_accessible, begin, button, cell, friends, play, press, says

NAMES = ["chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the path")
X_WINS = "0,0 0,1 1,1 0,2 2,2"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, server):
    """Opens a page in a browser of its own, and checks that it stays on our server and sound."""
    problems, contexts = [], []

    def open_page(address="", **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        ours = server.url, "data:", "blob:"
        page.on("request", lambda each: each.url.startswith(ours) or problems.append(each))
        page.goto(server.url + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


def test_a_game_by_keyboard(visit):
    page = visit()
    assert_accessible(page)
    begin(page, "best", mark="O", first="O")
    expect(cell(page, "0,0")).to_be_focused()
    for key in "Tab", "ArrowDown", "End", "Home", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(cell(page, "1,1", "O")).to_be_focused()
    says(page, "announcer", "X played row")
    press(page, "Hint")
    says(page, "coach", "Try ")
    press(page, "Undo")
    says(page, "announcer", "Taken back. Your turn.")
    press(page, "Values")
    expect(cell(page, "1,1", "empty, draw")).to_have_text("draw")
    says(page, "coach", "Best is")
    press(page, "Hint")
    expect(page.locator("#coach p")).to_have_text([re.compile("^Try"), re.compile("^Each cell")])
    assert_accessible(page)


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
    page.route("**/api/games/*", lambda route: route.abort())
    page.get_by_role("link", name="Go to my games").click()
    rows = ["Cy3.*invited", r"Computer \(hard\)Misere.*Your turn", "Léa 🩷 🫨 and <b>Bo</b>.*wins"]
    expect(page.locator("#games li")).to_have_text(list(map(re.compile, rows)))


def test_two_browsers_in_one_game(visit, server):
    host, friend, id = friends(visit)
    says(friend, "announcer", "Ann to move.")
    watcher = visit(f"?game={id}")
    says(watcher, "status", "watching")
    play([host], "1,1")
    host.reload()
    friend.reload()
    play([friend], "0,0")
    assert server.state(id)["position"] == "O--/-X-/---"
    press(friend, "Undo")
    press(host, "Decline")
    says(friend, "question", "Ann declined the undo.")

    server.kill()
    says(host, "trouble", "offline")
    server.start()
    for page in host, friend:
        expect(page.locator("#trouble")).to_be_empty()
    press(friend, "Resign")
    press(friend, "Yes, resign")
    says(host, "status", "You win: O resigned")
    press(host, "Rematch")
    friend.reload()
    press(friend, "Agree")
    says(friend, "status", "Your turn")
    expect(friend.locator("#seat-X strong")).to_have_text("1")
    friend.close()
    says(host, "question", "Friend is offline. After 2 minutes you can claim")
    press(host, "Claim")
    says(host, "trouble", "You can claim it in")


def test_an_invitation_shows_its_rules_and_can_be_cancelled(visit):
    host = visit()
    id = begin(host, "friend", "misere")
    friend = visit(f"?game={id}")
    says(
        friend,
        "rules",
        "Misere, 3\u00d73. Take turns to mark a free cell. Whoever makes 3 in a row loses",
    )
    assert_accessible(host)
    press(host, "Cancel")
    says(friend, "notice", "no longer here")
    expect(host.locator("#no-games")).to_be_visible()


def test_a_lost_answer_costs_no_seat_and_a_failed_download_no_page(visit, server):
    id, token = server.create()
    page = visit(f"?game={id}")
    page.route("**/join", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Join the game")
    server.play(id, [token], "1,1")
    play([page], "0,0")
    server.post(id, token, "resign")
    page.route("**/record", lambda route: route.abort(), times=1)
    press(page, "Download")
    says(page, "trouble", "cannot be reached")
    with page.expect_download() as download:
        press(page, "Download")
    assert "O wins by resignation" in download.value.path().read_text()


def test_silence_is_noticed(visit, server):
    id, _ = server.create()
    page = visit()
    page.clock.install()
    page.route("**/api/games/*", lambda route: None, times=1)
    page.route_web_socket("**/socket", lambda socket: None)
    page.goto(f"{server.url}?game={id}")
    says(page, "notice", "Loading")
    page.clock.run_for(9000)
    says(page, "notice", "cannot be reached")
    press(page, "Try again")
    says(page, "status", "invited")
    page.clock.run_for(10_100)
    says(page, "trouble", "offline")


def test_nothing_moves_and_a_double_click_acts_once(visit, server):
    host, friend, id = friends(visit, viewport={"width": 360, "height": 700})
    places = lambda: [host.locator(each).bounding_box() for each in ("#board", "#undo")]  # noqa: E731
    before = places()
    cell(host, "1,1").dblclick()
    play([friend], "0,0")
    press(friend, "Undo")
    expect(button(host, "Agree")).to_be_visible()
    assert places() == before
    button(host, "Agree").dblclick(delay=80)
    says(friend, "status", "Your turn")
    assert server.state(id)["moves"] == [[1, 1]] and not server.state(id)["proposal"]
    expect(host.locator("#trouble")).to_be_empty()


def test_rules_are_explained_before_and_during_a_game(visit):
    page = visit()
    page.locator("#setup [name=rules]").select_option("")
    page.locator("[name=custom]").fill("1x9")
    says(page, "chosen-summary", "1 in a row")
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


def test_a_review_opens_at_the_turning_point_and_retry_keeps_the_sides(visit, server):
    id, token = server.create(opponent="local", name="Ann", opponent_name="Bo")
    server.play(id, [token], X_WINS)
    page = visit(f"?game={id}", color_scheme="dark")
    button(page, "Review").dblclick()
    says(page, "status", "Move 2: the turning point")
    says(page, "coach", "Bo threw away a draw by playing 0,1")
    assert page.locator("#coach").inner_text().count("Better was") == 1
    expect(page.locator("#graph circle")).to_be_visible()
    assert_accessible(page)
    with page.expect_websocket():
        press(page, "Retry this move")
    state = server.state(page.url.split("=")[1])
    assert state["position"] == "X--/---/---"
    assert [state["seats"][mark]["name"] for mark in "XO"] == ["Ann", "Bo"]


def test_a_game_is_chosen_from_an_sgf_of_several(visit):
    page = visit("?rules=gomoku")
    expect(page.locator("#loader")).to_be_visible()
    expect(page.locator("#chooser")).to_be_hidden()
    page.locator("#loader textarea").fill("(;GM[4];B[aa])(;GM[4]RU[renju]RE[0];B[hh])")
    press(page, "Open")
    says(page, "remarks", "game 1 of 2")
    page.get_by_label("Number").fill("2")
    press(page, "Open that game")
    expect(cell(page, "7,7", "X")).to_be_visible()
    says(page, "remarks", "renju, not gomoku")
    assert_accessible(page)


def test_the_analysis_board(visit, server, tmp_path):
    page = visit("?rules=3x3")
    play([page], "0,0 0,1")
    expect(cell(page, "1,1")).to_have_text("win 5")
    press(page, "Back")
    says(page, "status", "After move 1")
    expect(page.locator("#announcer")).to_have_text("After move 1. O to move.")
    play([page], "1,1")
    expect(page.locator("#lines button")).to_have_text(["Main line", "Move 2: 1,1"])
    says(visit(page.url.removeprefix(server.url)), "status", "After move 2. X to move")
    button(page, "Back").focus()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    says(page, "status", "The start")
    page.locator("#loader textarea").fill(" X | O | 3\n 4 | X | 6\n 7 | 8 | 9")
    press(page, "Open")
    says(page, "coach", "Line: O 2,2")
    (tmp_path / "a.psq").write_text("Piskvorky 15x15, 0:0, 0\n8,8,0\n", "utf-16")
    page.locator("#file").set_input_files(tmp_path / "a.psq")
    expect(cell(page, "7,7", "X")).to_be_visible()
    page.locator("#loader textarea").fill(
        "tictactoe record 1\nrules: 3x3\nresult: O wins on time\nmoves: 1,1 0,0"
    )
    press(page, "Open")
    expect(cell(page, "1,1", "X")).to_be_visible()
    page.locator("[data-do=reviewLine]").press("Enter")
    expect(page.locator("main")).to_contain_text("X lost on time in a position that was not")
