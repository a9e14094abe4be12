"""A game, in a real browser."""

import re
import time

from playwright.sync_api import expect

from .pages import assert_accessible, begin, button, cell, friends, play, press, says


def in_firefox(page):
    return page.context.browser.browser_type.name == "firefox"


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

    # Firefox reports each failed try to reconnect as an error of the page, so there they wait.
    waiting = [host, friend, watcher] if in_firefox(host) else []
    for page in waiting:
        page.clock.pause_at(time.time() + 60)
    server.kill()
    says(host, "trouble", "offline")
    server.start()
    for page in waiting:
        page.clock.resume()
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
    says(host, "question", "Friend is offline. You can claim the game in ")
    expect(button(host, "Claim")).to_be_disabled()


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
    says(friend, "notice", "cancelled")
    friend.reload()
    says(friend, "notice", "cancelled")
    expect(host.locator("#no-games")).to_be_visible()


def test_a_lost_answer_costs_no_seat_and_a_failed_download_no_page(visit, server):
    id, token = server.create()
    page = visit(f"?game={id}")
    # In the page, since Firefox does not show a request's body to a route.
    page.evaluate("""() => {
      const real = fetch;
      window.fetch = async (...request) => {
        window.fetch = real;
        await real(...request);
        throw new TypeError("the answer is lost");
      };
    }""")
    press(page, "Join the game")
    server.play(id, [token], "1,1")
    play([page], "0,0")
    server.post(id, token, "resign")
    page.route("**/record", lambda route: route.abort(), times=1)
    press(page, "Download")
    says(page, "trouble", "cannot be reached")
    if in_firefox(page):
        return  # it does not tell Playwright of downloads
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
