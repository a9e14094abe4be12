"""A game in a real browser, when things cross, lag, double or run out."""

import json
import re

import pytest
from playwright.sync_api import expect

from .pages import X_WINS, assert_accessible, begin, button, cell, enter, play, press, says

LONG_NAME = "W" * 40
# What a screen reader is told: each new text of a live region that is part of the page.
LISTEN = """() => {
  window.heard = [];
  for (const region of document.querySelectorAll("[role=status], [role=alert]"))
    new MutationObserver(() => region.checkVisibility() && heard.push(region.textContent))
      .observe(region, { childList: true, subtree: true });
}"""


class Match:
    """The page plays O. Ann plays X through the API, and so is always offline."""

    def __init__(self, server, page, name="Ann", **settings):
        self.server, self.page = server, page
        self.id, self.token = server.create(name=name, **settings)
        page.goto(f"{server.url}?game={self.id}")

    def join(self):
        press(self.page, "Join the game")
        expect(button(self.page, "Resign")).to_be_enabled()
        return self

    def ann(self, what, **body):
        self.server.post(self.id, self.token, what, **body).raise_for_status()

    def ann_plays(self, move):
        self.server.play(self.id, [self.token], move)
        expect(cell(self.page, move, "X")).to_be_visible()

    def crossing(self, route, deed, *hers, **body):
        """What Ann does reaches the server while the page's own request is on its way."""
        held = hold(self.page, route)
        deed()
        request = held()
        self.ann(*hers, **body)
        with self.page.expect_response(f"**/{route}"):
            request.continue_()

    def __getitem__(self, field):
        return self.server.state(self.id)[field]


def until(page, found):
    """For what `expect` cannot wait for. Playwright calls our handlers only while it waits."""
    for _ in range(1000):
        if result := found():
            return result
        page.wait_for_timeout(10)
    pytest.fail("it never happened")


def hold(page, route):
    """Stops the next such request. Returns a function that waits for it."""
    held = []
    page.route(f"**/{route}", lambda each: held.append(each), times=1)
    return lambda: until(page, lambda: held)[0]


def hears(page, text, times):
    until(page, lambda: sum(text in each for each in page.evaluate("heard")) == times)


def test_the_link_that_is_copied_can_be_pasted(visit, server, browser):
    page = visit()
    if browser.browser_type.name == "chromium":  # its headless shell allows nothing unasked
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    link = f"{server.url}?game={begin(page, 'friend')}"

    def pasted():
        page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
        page.keyboard.press("ControlOrMeta+v")
        return page.locator("body > textarea").last

    press(page, "Copy the link")
    says(page, "trouble", "Copied")
    expect(pasted()).to_have_value(link)

    link = f"{server.url}?game={begin(page, 'friend')}"
    page.evaluate("delete Navigator.prototype.clipboard")  # as on plain HTTP
    press(page, "Copy the link")
    says(page, "trouble", "selected")
    page.keyboard.press("ControlOrMeta+c")
    expect(pasted()).to_have_value(link)

    page.evaluate("""() => {
      window.matchMedia = () => ({ matches: true });
      navigator.share = async ({ url }) => { window.shared = url; };
    }""")
    enter(page.locator("#send"))
    expect(button(page, "Share the link")).to_be_visible()
    assert page.evaluate("shared") == link


def test_the_resign_dialog_belongs_to_one_moment(visit, server):
    page = visit()
    match, dialog = Match(server, page).join(), page.get_by_role("alertdialog")
    press(page, "Resign")
    expect(dialog).to_have_accessible_name("Give up this game as O?")
    expect(button(page, "Keep playing")).to_be_focused()
    page.keyboard.press("Tab")
    expect(button(page, "Yes, resign")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(page, "Resign")).to_be_focused()

    press(page, "Resign")
    match.ann_plays("1,1")
    expect(dialog).to_be_hidden()
    says(page, "question", "you have not resigned")

    press(page, "Resign")
    match.ann("undo")
    expect(dialog).to_contain_text("Ann asks to take back a move")
    assert_accessible(page)
    press(page, "Keep playing")
    press(page, "Agree")
    expect(cell(page, "1,1", "empty")).to_be_visible()

    press(page, "Resign")
    match.crossing("resign", lambda: press(page, "Yes, resign"), "moves", row=0, col=0)
    says(page, "status", "Ann wins: O resigned")
    match.ann("undo")
    says(page, "question", "take back the resignation")
    match.ann("decline")

    id = begin(page, "local", name="Ann", opponent_name="Bob")
    play([page], "1,1")
    press(page, "Resign")
    expect(dialog).to_have_accessible_name("Bob, give up this game as O?")
    press(page, "Yes, resign")
    says(page, "status", "Ann wins")
    press(page, "Undo")
    expect(button(page, "Resign")).to_be_visible()
    assert server.state(id)["moves"] == [[1, 1]]
    play([page], "0,0 0,1 1,0 0,2 2,0")
    says(page, "status", "Bob wins")
    expect(page.locator(".seat strong")).to_have_text(["1", "0"])
    for told in "terms", "announcer":
        says(page, told, "first ended in a win for X. The score keeps that result")

    press(page, "Rematch")
    expect(cell(page, "1,1", "empty")).to_be_visible()
    press(page, "Resign")
    expect(dialog).to_be_visible()
    page.evaluate("history.back()")
    press(page, "Start")  # which a dialog left open would make inert
    expect(page).to_have_url(re.compile("game="))
    expect(dialog).to_be_hidden()


def test_requests_that_cross_are_told_and_stay_what_they_were(visit, server):
    page = visit()
    match = Match(server, page).join()
    match.ann_plays("1,1")
    expect(page).to_have_title(re.compile("^Your turn"))
    play([page], "0,0")
    expect(page).to_have_title("Tic-tac-toe")
    match.ann("undo")
    expect(page).to_have_title(re.compile("^Ann asks to take back two moves"))

    match.crossing("undo", lambda: press(page, "Agree"), "decline")
    says(page, "trouble", "withdrawn")
    says(page, "question", "Ann withdrew the request")
    assert not match["question"]

    match.crossing("undo", lambda: press(page, "Undo"), "undo")
    says(page, "trouble", "asked first")
    assert len(match["moves"]) == 2
    press(page, "Decline")
    expect(button(page, "Undo")).to_be_enabled()

    press(page, "Undo")
    expect(button(page, "Withdraw")).to_be_visible()
    page.goto(server.url)
    match.ann("decline")
    page.goto(f"{server.url}?game={match.id}")
    says(page, "question", "Ann declined the undo. Ann is offline. You can claim the game in")
    says(page, "announcer", "Ann declined the undo")

    match.crossing("undo", lambda: press(page, "Undo"), "moves", row=2, col=2)
    says(page, "trouble", "did nothing")
    assert not match["question"]
    match.crossing("moves", lambda: enter(cell(page, "0,1")), "resign")
    says(page, "question", "before your move arrived")
    expect(cell(page, "0,1", "empty")).to_be_visible()


def test_a_move_shows_at_once_and_is_taken_back_if_it_is_lost(visit, server):
    page = visit()
    id = begin(page, "local")
    for fate in lambda route: route.abort(), lambda route: route.fulfill(status=502):
        held = hold(page, "moves")
        enter(cell(page, "1,1"))
        expect(cell(page, "1,1", "X").locator("svg")).to_be_visible()
        fate(held())
        says(page, "trouble", "Your move is taken back")
        expect(cell(page, "1,1", "empty").locator("svg")).to_have_count(0)

    held = hold(page, "moves")  # it arrives, but its answer does not come
    enter(cell(page, "1,1"))
    route = held()
    server.http.post(route.request.url, json={"row": 1, "col": 1, "version": 0}, headers={
        "Authorization": route.request.headers["authorization"]
    })  # fmt: skip
    play([page], "0,0")
    route.abort()
    play([page], "0,1")
    expect(page.locator("#trouble")).to_be_empty()
    assert server.state(id)["position"] == "OX-/-X-/---"


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_held_or_doubled_key_acts_once(visit, server, key):
    page = visit()
    # The test keeps the events' time, so that a slow machine's two presses are still a pair.
    page.evaluate("""() => {
      const stamp = (event) => Object.defineProperty(event, "timeStamp", { value: moment });
      addEventListener("keydown", stamp, { capture: true });
      window.moment = 0;
    }""")
    id = begin(page, "local", "connect4")
    moves = []
    page.on("request", lambda each: each.method == "POST" and moves.append(each))

    cell(page, "0,0").press("Shift")
    page.keyboard.press(key)
    says(page, "status", "O to move")
    page.keyboard.press(key)
    page.evaluate("moment = 1000")
    page.keyboard.down(key)
    if key == "Enter":
        says(page, "status", "X to move")
    page.evaluate("moment = 2000")
    page.keyboard.down(key)
    page.keyboard.up(key)
    says(page, "status", "X to move")

    button(page, "Resign").press(key)
    page.keyboard.press(key)
    expect(button(page, "Keep playing")).to_be_focused()
    press(page, "Yes, resign")
    says(page, "status", "resigned")
    button(page, "Rematch").press(key)
    expect(page.locator("[role=gridcell]:focus")).to_have_attribute("data-playable", "true")
    page.keyboard.press(key)
    page.keyboard.press("ArrowRight")
    page.keyboard.press(key)
    says(page, "status", "X to move")
    assert [each.url.split("/")[-1] for each in moves] == [
        "moves", "moves", "resign", "rematch", "moves"
    ]  # fmt: skip
    assert server.state(id)["moves"] == [[5, 1]]


def test_what_a_screen_reader_hears(visit):
    page = visit()
    begin(page, "local")
    play([page], X_WINS[:-4])
    page.evaluate(LISTEN)
    expect(page.locator("#coach")).to_have_css("display", "grid")
    for times in 1, 2:
        press(page, "Hint")
        hears(page, "2,2", times)
    begin(page, "random", "ultimate")
    for _ in range(2):
        play([page], page.locator("[data-playable=true]").first.get_attribute("data-cell"))
        says(page, "status", "Your turn")
    hears(page, "O must play", 0)
    hears(page, "Your turn. X m", 3)
    for times in 1, 2:
        press(page, "Undo")
        hears(page, "Taken back", times)


def test_words_are_in_the_first_view_and_nothing_jumps(visit, server):
    page = visit(viewport={"width": 320, "height": 640})
    begin(page, "local")
    before = page.locator("#hint").bounding_box()
    press(page, "Hint")
    says(page, "coach", "Try")
    board, words = (page.locator(each).bounding_box() for each in ("#board", "#coach"))
    assert 0 <= words["y"] - board["y"] - board["height"] < 20
    assert words["y"] + words["height"] <= before["y"]
    assert page.locator("#hint").bounding_box() == before

    match = Match(server, page, LONG_NAME).join()
    match.ann_plays("1,1")
    match.ann("undo")
    says(page, "question", "asks to take back a move")
    for width, height in (320, 640), (667, 375), (844, 390):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        expect(page.locator("#question")).to_be_in_viewport(ratio=0.99)
        button(page, "Agree").click(trial=True)


def test_the_clocks_and_the_wait_for_a_claim_count_down(visit, server):
    page = visit()
    match = Match(server, page, clock={"minutes": 3, "increment": 2})
    clocks = page.locator(".seat").get_by_role("timer")
    says(page, "terms", "3 minutes, plus 2 seconds a move")
    expect(clocks).to_have_text(["3:00", "3:00"])
    match.join().ann_plays("1,1")
    play([page], "0,0")
    expect(page.locator("#clock-X")).to_have_class("running")

    # From here the test is both the socket and the time.
    state, sockets = server.state(match.id), []
    page.clock.install(time=0)
    page.clock.pause_at(600)
    page.route_web_socket("**/socket", lambda each: each.on_message(lambda _: sockets.append(each)))
    page.reload()
    says(page, "status", "Ann to move")
    until(page, lambda: sockets)

    def tell(**changes):
        state["version"] += 1
        sockets[-1].send(json.dumps(state | changes))

    tell(clock=state["clock"] | {"X": 11, "O": 61})
    expect(clocks).to_have_text(["0:11", "1:01"])
    page.evaluate(LISTEN)
    page.clock.run_for(1550)
    expect(clocks).to_have_text([re.compile(r"^0:09\.[56]$"), "1:01"])
    expect(page.locator(".low")).to_have_id("clock-X")
    assert page.evaluate("heard") == []

    tell(clock=None, claim_in=2)
    says(page, "question", "You can claim the game in 0:02")
    expect(button(page, "Claim")).to_be_disabled()
    page.clock.run_for(2100)
    with page.expect_request("**/claim"):
        press(page, "Claim")
