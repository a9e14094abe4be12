"""The analysis board, in a real browser."""

from playwright.sync_api import expect

from .pages import X_WINS, assert_accessible, button, cell, play, press, says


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
