import pytest

from tictactoe import NotationError, start
from tictactoe.game.formats import read_game, read_pasted
from tictactoe.game.history import Game, Seat
from tictactoe.game.writing import write_game

from ..helpers import after, refusal, run, typed

GOMOKU = start("gomoku").rules
OPENING = [(7, 7), (6, 8), (8, 6), (7, 8)]
PSQ = "Piskvorky 15x12, 11:11, 1\r\n8,7,150\r\n15,1,0\r\n1,12\r\nAnn\r\npbrain-bob.exe\r\n-1\r\n"
SGF = "(;FF[4]GM[4]SZ[15:12]PB[Ann]PW[B\\]ob]RE[B+Resign];B[hg]C[hi](;W[oa];B[al])(;W[aa]))"


@pytest.mark.parametrize(
    "text",
    [
        "h8 i9 g7 i8",
        "H8I9G7I8",
        "h8_i9_g7_i8",
        "1. h8 i9 2. g7 i8",
        "1.h8,i9\n2) g7-i8",
        "7,7 i9 8,6 i8",
    ],
)
def test_lettered_lists(text):
    assert read_game(text, GOMOKU).moves == OPENING


@pytest.mark.parametrize(
    ("text", "convention"),
    [
        *[(text, "numbers") for text in ["5 1 9 3", "5,1,9,3", "5193", "1. 5 1 2. 9 3", "5-1-9-3"]],
        ("5 7 3 9", "keypad"),
        ("1. b2 a3 2. c1 c3", "letters"),
        ("1. 1,1 0,0\n2. 2,2 0,2", "rowcol"),
    ],
)
def test_lists_in_each_convention(text, convention):
    assert read_game(text, cells=convention).moves == [(1, 1), (0, 0), (2, 2), (0, 2)]


@pytest.mark.parametrize(
    ("text", "convention"),
    [("3 3 4", "rowcol"), ("5,3 4,3 5,4", "rowcol"), ("445", "numbers"), ("d d e", "letters")],
)
def test_lists_of_columns(text, convention):
    assert read_game(text, start("connect4").rules, cells=convention).moves == [
        (5, 3),
        (4, 3),
        (5, 4),
    ]


def test_numbers_that_could_be_columns_or_cells():
    with pytest.raises(NotationError, match="could be columns"):
        read_game("5 3 5 2", start("connect4").rules)


def test_psq_and_sgf_count_from_the_top_left_with_the_column_first():
    psq, sgf = read_game(PSQ), read_game(SGF)
    assert psq.position == after("6,7 0,14 11,0", "12x15k5", "O")
    assert sgf.position == after("6,7 0,14 11,0", "12x15k5")
    assert (psq.name("X"), psq.name("O"), sgf.name("O")) == ("Ann", "pbrain-bob.exe", "B]ob")
    assert str(sgf.result) == "X wins by resignation"
    assert str(read_game(PSQ, start("12x15k5-exact").rules).start.rules) == "12x15k5-exact"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("b2 a1 b2", r"already taken \(move 3, 'b2'\)"),
        ("h8 i9", r"off the 3x3 board \(move 1, 'h8'\).*rules='gomoku'"),
        ("1. 5 1 2. 9 3", r"\(move 1, '5 1'\).*cells='numbers'"),
        ("b2 what a1", r"\(move 2, 'what'\)"),
        (PSQ.replace("15,1,0", "8,7,0"), r"taken \(move 2, '8,7,0'\)"),
        (PSQ.replace("15,1,0", "15,?,0"), r"'15,\?,0' is not x,y,time \(move 2\)"),
        (PSQ.replace("1,12", "1,"), r"move 3"),
        (PSQ.replace("15x12", "15"), "not a header"),
        (SGF.replace("GM[4]", ""), "not gomoku"),
        (SGF.replace("W[oa]", "W[pa]"), r"off the 12x15 board \(move 2, 'W\[pa\]'\)"),
        (SGF.replace("W[oa]", "W[]"), "no passes"),
        (SGF.replace("W[oa]", "B[oa]"), "moves twice"),
        (SGF.replace("FF[4]", "RU[Renju]"), "lack the rule 'renju' on 12x15"),
        (SGF[:-1], "not whole SGF"),
    ],
    ids=range(14),
)
def test_a_bad_move_is_named_with_its_number(text, cause):
    with pytest.raises(NotationError, match=cause):
        read_game(text)


def test_what_is_written():
    game = Game(start("12x15k5"), moves=[(6, 7), (0, 14)]).seated(
        {"X": Seat(name="Zoë"), "O": Seat()}
    )
    lines = ["Piskvorky 15x12, 0:0, 0", "8,7,0", "15,1,0", "Zoë", "Player o", "-1", ""]
    assert write_game(game, "a.PSQ") == "\r\n".join(lines)
    text = write_game(game, "a.sgf")
    assert all(part in text for part in ["GM[4]", "SZ[15:12]", "PB[Zoë]", ";B[hg];W[oa])"])
    begun = Game(after("7,7", "gomoku-exact"), moves=[(6, 8)])
    again = read_game(write_game(begun, "a.sgf"))
    assert (again.start, again.moves) == (begun.start, begun.moves)


@pytest.mark.parametrize("name", ["game.psq", "game.sgf"])
def test_saving_and_resuming(tmp_path, name):
    run("--rules", "gomoku", "--save", name, stdin=typed("h8 i9 undo i9"), cwd=tmp_path)
    run("--resume", name, stdin=typed("g7 i8"), cwd=tmp_path)
    assert read_game((tmp_path / name).read_text()).moves == OPENING
    assert "not connect4" in refusal("--rules", "connect4", "--save", f"2{name}", cwd=tmp_path)


def test_resuming_leaves_another_programs_file_alone(tmp_path):
    (tmp_path / "a.psq").write_bytes(PSQ.encode())
    done = run("--resume", "a.psq", stdin="a1\nb1\n", cwd=tmp_path)
    assert (tmp_path / "a.psq").read_bytes() == PSQ.encode() and "save FILE" in done.stderr


def test_new_starts_again_and_keeps_the_old_game(tmp_path):
    run("--save", "g.txt", stdin=typed("1,1 new 0,0"), cwd=tmp_path)
    saved = [read_game((tmp_path / name).read_text()).moves for name in ("g.txt", "g-2.txt")]
    assert saved == [[(1, 1)], [(0, 0)]]


def psq(lines):
    return "Piskvorky 15x15, 11:11, 0\n" + lines.replace(" ", "\n")


@pytest.mark.parametrize(
    ("text", "rules", "moves"),
    [
        ("4453322", "connect4", "5,3 4,3 5,4 5,2 4,2 5,1 4,1"),
        ("h8i9g7", "gomoku", "7,7 6,8 8,6"),
        ("5,1,9", None, "1,1 0,0 2,2"),
        ("5 1 9 3", None, "1,1 0,0 2,2 0,2"),
        ("1\n2", None, "0,0 0,1"),
        ("(1,1) (0,0)", None, "1,1 0,0"),
        ("1 2\n2 1", None, "1,2 2,1"),
        ("# as in (;B[hh])\n7 8 9 10", "gomoku", "7,8 9,10"),
        ("(;SZ[15];B[hh];W[hi])", "gomoku", "7,7 8,7"),
        ("(;GM[1]SZ[19];B[hh];W[hi])", "19x19", "7,7 8,7"),
        ("From a site:\n(;GM[4]5A[]SZ[15];B[hh];W[hi];)", None, "7,7 8,7"),
        ("(;GM[4]SZ[15];QPR[hh,hg,jf];QSLW[ig];B[gg];W[ii])", None, "7,7 6,7 5,9 6,8 6,6 8,8"),
    ],
)
def test_games_as_they_are_posted(text, rules, moves):
    assert " ".join(map(str, read_game(text, rules).moves)) == moves


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("X2O\n4X6\n789", "X-O/-X-/---"),
        ("1,2,0\n0,1,0\n0,0,0", "XO-/-X-/---"),
        ("1 1 0 2\n2 2 1 0\n0 1 2 0\n1 2 0 0", "XX-O/OOX-/-XO-/XO--"),
        ("###\n#X#\n###", "---/-X-/---"),
        ("TicTacToe\nX--\n---\n---", "X--/---/---"),
        ("(;GM[4]SZ[5];AB[aa:ab]AW[ee])", "X----/X----/-----/-----/----O"),
    ],
)
def test_boards_are_games_with_no_moves(text, board):
    game = read_game(text)
    assert (str(game.position), game.moves) == (board, [])


SIX = "1,1,0 1,3,0 2,1,0 2,3,0 3,1,0 3,3,0 5,1,0 4,3,0 6,1,0 15,15,0 4,1,0"
BEFORE_SIX = "1,1,0 1,3,0 2,1,0 2,3,0 3,1,0 3,3,0 5,1,0 15,13,0 6,1,0 4,3,0 15,15,0 5,3,0"
NAMES = " A.zip B.zip -1 "


@pytest.mark.parametrize(
    ("text", "rules", "moves", "result"),
    [
        (psq(f"{SIX} 5,3,0{NAMES}2,Standard"), "gomoku-exact", 12, "O wins"),
        (psq(f"{SIX}{NAMES}2,Fastgame"), "gomoku", 11, "X wins"),
        (psq(f"{BEFORE_SIX}{NAMES}2,Renju"), "renju", 12, "O wins"),
        (psq(f"{SIX}{NAMES}1,Renju2"), "renju", 10, "O wins by forfeit"),
        (psq(f"8,8,0 9,9,0 8,8,0{NAMES}2,Freestyle"), "gomoku", 2, "O wins by forfeit"),
        (psq(f"8,8,0{NAMES}2,Freestyle15"), "gomoku", 1, "X wins by forfeit"),
        (psq(f"8,8,0{NAMES}0,Standard1"), "gomoku-exact", 1, "a draw by decision"),
        ("(;GM[4]SZ[15]RE[B+T];B[hh];W[hi])", "gomoku", 2, "X wins on time"),
        ("(;GM[4]RU[4]RE[W+Forfeit];B[hh];W[hi])", "renju", 2, "O wins by forfeit"),
        ("(;GM[4]RU[1]RE[Draw];B[hh])", "gomoku-exact", 1, "a draw by decision"),
        (
            "(;5A[]RE[白胜]SZ[15];B[hh])".encode("gbk").decode("cp1252"),
            "renju",
            1,
            "O wins by decision",
        ),
    ],
    ids=range(11),
)
def test_a_files_rule_and_result_are_read_and_saved(text, rules, moves, result):
    game = read_game(text)
    for each in game, read_game(write_game(game, "a.sgf")), read_game(write_game(game, "a.txt")):
        assert (str(each.start.rules), len(each.moves), str(each.result)) == (rules, moves, result)


@pytest.mark.parametrize(
    "text",
    [
        psq(f"6,8,0 1,1,0 7,8,0 3,1,0 8,6,0 5,1,0 8,7,0 7,1,0 8,8,0{NAMES}1,Renju"),
        "(;GM[4]RU[Renju];B[fh];W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[ga];B[hh])",
    ],
    ids=["psq", "sgf"],
)
def test_a_file_may_end_on_a_forbidden_move(text):
    game = read_game(text)
    assert (len(game.moves), str(game.result)) == (8, "O wins by forfeit")
    assert "7,7 is forbidden to X: it makes two open threes (move 9" in str(game.remarks[-1])


@pytest.mark.parametrize(
    ("text", "options", "remark"),
    [
        (psq(f"8,8,0{NAMES}2,Renju"), {"rules": "gomoku"}, "is renju, but it is read as gomoku"),
        (psq(f"8,8,0{NAMES}2,Caro"), {"rules": "gomoku"}, "'caro', but"),
        (psq(f"8,8,0 8,8,0{NAMES}1,Renju"), {}, "O forfeits: 7,7 is already taken"),
        (psq(f"{SIX}{NAMES}0,Freestyle"), {}, "by its moves it is 'X wins'"),
        (psq("8,8,0 oops"), {}, "'oops'"),
        (psq("8,8,0"), {"first": "O"}, "X started"),
        (SGF, {}, "variations"),
        (SGF + "(;GM[4])", {}, "game 1 of 2"),
        ("(;GM[4]RE[won])", {}, "'won' was not understood"),
        ("(;SZ[15];B[hh])", {}, "lacks GM[4]"),
        (".......\n" * 4 + "..OOO..\n..XXX..", {}, "rules='connect4'"),
        ("5,1,9", {}, "from 1"),
        ("4", {"rules": "connect4"}, "from 0"),
    ],
    ids=range(13),
)
def test_nothing_is_assumed_in_silence(text, options, remark):
    assert remark in " ".join(read_game(text, **options).remarks)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("4453322", {}, "fits rules='connect4'$"),
        ("h8 i9", {"rules": "3x3"}, r"'h8'\)$"),
        ("1,1\n0,0\n1,1", {}, "line 3: 1,1 is already taken"),
        ("Moves\n7,7", {}, "line 1: 'Moves' is not a move"),
        ("\n", {}, "empty"),
        ("..../..../..../....", {"rules": "3x3"}, "4x4"),
        ("1,1,1\n1,0,0\n0,0,0", {}, "counts"),
        (psq("8,8,0 7.7,0"), {}, r"'7.7,0' is not x,y,time \(move 2\)"),
        (psq(f"8,8,0 l0,7,0{NAMES}"), {}, "'l0,7,0' is not"),
        (psq("8,8,0 8,8,0"), {}, "already taken"),
        (psq(f"8,8,0{NAMES}1,Caro"), {}, "lack the rule 'caro'"),
        (psq("8,8,0"), {"number": 2}, "no game 2"),
        ("(;GM[4];B[hh];w[ig];b[aa];W[cc])", {}, r"\[ig\].*node 3"),
        ("(;GM[4];B[hh];W[ig]);B[aa];W[bb])", {}, r"'B\[aa\]' lies outside"),
        ("(;GM[4];B[hh]W[ig]B[aa])", {}, r"B\[hh\]\[aa\]"),
        ("(;GM[4];OPEN[hh,ii];B[aa])", {}, "OPEN"),
        ("(;GM[4]AB[zz])", {}, "off the 15x15 board"),
        (SGF, {"number": 2}, "no game 2"),
        (SGF, {"number": 0}, "from 1"),
        ("1,1", {"cells": "chess"}, "not 'chess'"),
        ("1,1" + " " * 100_000, {}, "at most 100,000"),
        (None, {}, "is text"),
    ],
    ids=range(22),
)
def test_refusals(text, options, cause):
    with pytest.raises(NotationError, match=cause):
        read_game(text, **options)


def test_a_file_with_no_rule_says_what_was_assumed():
    six = "1,1 1,3 2,1 2,3 3,1 3,3 5,1 4,3 6,1 15,15 4,1"
    text = "\n".join(["Piskvorky 15x15, 11:11, 0", *six.split(), ""])
    assert read_game(text).remarks == [
        "the file names no rule that we know, so it is read as gomoku"
    ]
    assert read_game(text, "gomoku").remarks == []
    with pytest.raises(NotationError, match="rules='gomoku-exact'"):
        read_game(text + "5,3")


def test_the_rules_on_the_page_vouch_for_an_sgf_of_their_size():
    text = "(;SZ[19];B[hh];W[hi])"
    assert read_pasted(text, start("19x19").rules, None).moves == [(7, 7), (8, 7)]
    with pytest.raises(NotationError, match="not gomoku"):
        read_pasted(text, start("gomoku").rules, None)
