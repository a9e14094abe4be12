"""The analysis board, in a real browser."""

import json
import re

from playwright.sync_api import expect

from ..helpers import TESTS
from .pages import PHONE, X_WINS, assert_accessible, button, cell, play, press, says

ANALYSIS = "**/api/analysis"
FLOATING = ".......\n" * 4 + "...X...\n......."
# In the page, since Firefox does not show a request's body to a route.
ESTIMATES = """{
  const real = fetch;
  window.fetch = async (path, options) => {
    const { think, longer } = JSON.parse(options.body ?? "{}");
    if (!think) return real(path, options);
    const guesses = [0, 0.25].map((value, col) => ({ move: [0, col], value, label: "~even" }));
    const moves = longer ? [{ move: [0, 0], value: 0, proven: true, label: "draw" }] : guesses;
    return Response.json({ moves, best: [{ ...moves[0], text: "" }], longer: 8 });
  };
}"""


def marks(page, expected):
    """The board of 3x3, as "XO-/---/---"."""
    classes = [
        re.compile("^(?!.*[XO])" if mark == "-" else mark) for mark in expected.replace("/", "")
    ]
    expect(page.locator("[role=gridcell]")).to_have_class(classes)


def paste(page, text, rules=""):
    page.locator("#loader select").select_option(rules)
    page.locator("#loader textarea").fill(text)
    press(page, "Open")


def heights(page):
    """Of the graph's points: 8 where X wins, 40 for a draw, and 72 where O wins."""
    return [round(float(y)) for y in re.findall(r" (.*?)h0", page.get_attribute(".leads", "d"))]


def test_a_review_teaches_and_outlives_a_reload(visit, server):
    id, token = server.create(opponent="local", name="Ann", opponent_name="Bo")
    server.play(id, [token], X_WINS)
    page = visit(f"?game={id}", color_scheme="dark")
    button(page, "Review").dblclick()
    says(page, "status", "Move 2: the turning point")
    says(page, "coach", "Bo threw away a draw by playing 0,1")
    assert page.locator("#coach").inner_text().count("Better was") == 1
    expect(page.locator("#graph circle")).to_be_visible()
    assert_accessible(page)
    assert heights(page) == [40, 40, 8, 8, 8, 8]
    press(page, "Show how X wins")
    says(page, "status", "Line 2 (X's win). After move 3")
    press(page, "Last position")
    says(page, "status", "After move 7. X wins")
    press(page, "Main line")
    marks(page, "XOO/-X-/--X")
    page.locator("#graph rect").nth(2).click()
    says(page, "status", "the turning point")
    cell(page, "1,1").press("Enter")
    marks(page, "X--/-O-/---")
    expect(cell(page, "2,2")).to_contain_text("draw")
    assert heights(page) == [40, 40, 40]

    page.reload()
    says(page, "status", "Line 3. After move 2")
    press(page, "Main line")
    says(page, "status", "Main line. After move 5")
    page.get_by_role("link", name="Back to the game").press("Enter")
    expect(button(page, "Review")).to_be_visible()
    assert page.url.endswith(f"?game={id}")
    page.go_back()
    expect(page.locator("#lines button")).to_have_count(3)
    assert heights(page) == [40, 40, 8, 8, 8, 8]
    press(page, "Retry move 2")
    expect(page).to_have_url(re.compile("game="))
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
    page.get_by_label("Number").press("ArrowUp")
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
    expect(page.locator("#lines button")).to_have_text(["Main line", "Line 2: O 1,1 at move 2"])
    link = page.url.removeprefix(server.url)
    button(page, "Back").focus()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    says(page, "status", "The start")
    page.reload()
    press(page, "Last position")
    marks(page, "X--/-O-/---")
    page.locator("#loader textarea").fill(" X | O | 3\n 4 | X | 6\n 7 | 8 | 9")
    press(page, "Open")
    says(page, "coach", "Line: O 2,2")
    says(page, "remarks", "Read as a board")
    page.go_back()
    expect(page.locator("#lines button")).to_have_count(2)
    page.go_forward()
    marks(page, "XO-/-X-/---")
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
    page.goto(server.url + link)
    marks(page, "X--/-O-/---")


def test_the_status_the_board_and_a_click_agree_when_the_network_fails(visit):
    page = visit("?rules=3x3&from=---/---/---&moves=0,0 0,1 1,1 0,2")
    says(page, "coach", "Best is")
    held = []
    page.route(ANALYSIS, lambda route: held.append(route))
    for _ in range(2):
        with page.expect_request(ANALYSIS):
            press(page, "Back")
    says(page, "status", "After move 4")
    while len(held) < 2:
        page.wait_for_timeout(10)
    held[1].abort()
    says(page, "trouble", "cannot be reached")
    with page.expect_response(ANALYSIS):
        held[0].continue_()  # an answer that was overtaken
    page.unroute(ANALYSIS)
    says(page, "status", "After move 4")
    marks(page, "XOO/-X-/---")
    play([page], "2,0")
    says(page, "status", "After move 5")
    marks(page, "XOO/-X-/X--")


def test_a_refusal_keeps_the_work_and_the_picker_follows_the_rules(visit, tmp_path):
    page = visit("?rules=3x3&from=---/---/---&moves=0,0")
    says(page, "status", "After move 1")
    (file := tmp_path / "game.txt").touch()
    page.locator("#file").set_input_files(file)
    says(page, "trouble", "file is empty")
    paste(page, " ")
    says(page, "trouble", "text is empty")
    paste(page, FLOATING, "connect4")
    says(page, "trouble", "does not fit Connect 4")
    marks(page, "X--/---/---")
    expect(page.locator("#loader textarea")).to_have_value(FLOATING)
    expect(page.locator("#file")).to_have_value("")
    file.write_text("44")
    page.locator("#file").set_input_files(file)
    expect(cell(page, "4,3", "O")).to_be_visible()
    paste(page, "(;GM[4]RU[renju];B[hh])", "gomoku")
    says(page, "rules-title", "Renju")
    paste(page, "(;GM[4];B[hh])")
    says(page, "rules-title", "Gomoku")
    page.locator("#loader select").select_option("custom")
    page.locator("#loader [name=custom]").fill("4x5k3")
    press(page, "Empty board")
    expect(page.get_by_role("gridcell")).to_have_count(20)


def test_on_a_phone_the_words_and_the_steps_are_in_view_and_retry_is_mine(visit, server):
    page = visit("?rules=3x3", **PHONE)
    # I throw away the draw, and then the computer loses the game.
    paste(page, "tictactoe record 1\nx: easy\nmoves: 0,0 0,1 0,2 1,1 1,0 2,1")
    says(page, "status", "O wins")
    press(page, "Review this game")
    says(page, "status", "Move 5: the turning point")
    page.evaluate("scrollTo(0, 0)")
    board, words, steps = (
        page.locator(each).bounding_box() for each in ("#scroller", "#coach p >> nth=0", "#steps")
    )
    assert 0 <= words["y"] - board["y"] - board["height"] < 20
    assert words["y"] + words["height"] <= steps["y"] < 641 - steps["height"]
    expect(button(page, "Retry this move")).to_be_hidden()
    press(page, "Next")
    says(page, "status", "After move 6")
    assert page.locator("#steps").bounding_box() == steps
    press(page, "Retry move 2")
    expect(page).to_have_url(re.compile("game="))
    state = server.state(page.url.split("=")[1])
    assert (state["position"], state["seats"]["O"]["player"]) == ("X--/---/---", "human")


def test_thinking_longer_replaces_an_estimate_and_colour_adds_nothing_to_words(visit):
    page = visit()
    page.add_init_script(ESTIMATES)
    page.goto(page.url + "?rules=4x4")
    expect(page.locator(".cell span")).to_have_text(["~even"] * 2)
    colours = "all => all.map((each) => getComputedStyle(each).color)"
    assert len(set(page.locator(".cell span").evaluate_all(colours))) == 1
    press(page, "Think longer (up to 8 s)")
    expect(page.locator(".cell span")).to_have_text(["draw"])
    expect(page.locator("#longer")).to_be_disabled()


def test_kept_work_opens_whole_and_an_unknown_version_leaves_the_address(visit):
    kept = json.loads((TESTS / "frozen" / "analysis-history-1.json").read_text())
    page = visit("?rules=3x3")
    says(page, "coach", "Best is")
    for version, lines in (1, 2), (2, 0):
        page.evaluate("kept => history.replaceState(kept, '')", kept | {"version": version})
        page.reload()
        says(page, "coach", "Best is")
        marks(page, "X--/-O-/---")
        expect(page.locator("#lines button")).to_have_count(lines)
        expect(page.locator("#graph")).to_be_visible(visible=bool(lines))
