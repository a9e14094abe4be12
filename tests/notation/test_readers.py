"""Any input gives a result or one of our own errors. `make fuzz` searches harder."""

import re
from io import BytesIO
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictactoe import TicTacToeError, parse_position, start
from tictactoe.arena.bots import codingame, gomocup, gomocup_brain
from tictactoe.game.files import read_text
from tictactoe.game.history import Game
from tictactoe.game.record import read_record
from tictactoe.game.writing import write_record
from tictactoe.notation.moves import parse_pair
from tictactoe.notation.picture import draw

from ..helpers import TESTS, after

ODD = [
    "\ufeff",
    "\0",
    "\r",
    "\n",
    "\t",
    " ",
    "\x1b",
    "\ud800",
    "\u00b2",
    "\u0663",
    "\u2028",
    "9" * 5000,
]
PIECES = st.sampled_from([*ODD, *"xXoO-._/|,;:=[]()#0123k", ":first=O", ":board=1,1"]) | st.text(
    max_size=2
)


@st.composite
def damaged(draw, *samples):
    """A good sample with a few stretches replaced, or plain noise."""
    text = draw(st.sampled_from([*samples, ""]))
    for _ in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(text)))
        noise = "".join(draw(st.lists(PIECES, max_size=4)))
        text = text[:at] + noise + text[at + draw(st.integers(0, 3)) :]
    return text


def result(read, *arguments):
    """What the reader gives, or None if it refuses in one harmless line."""
    try:
        return read(*arguments)
    except TicTacToeError as error:
        assert str(error).replace("\u200c", "").replace("\u200d", "").isprintable()
        assert 0 < len(str(error)) < 300
        return None


@given(damaged("1,2", "(10, 2)"))
def test_moves(text):
    if move := result(parse_pair, text):
        assert parse_pair(str(move)) == move


@given(damaged("3x3", "6x5k4-misere", "ultimate-count", "gomoku"))
def test_rules(text):
    if position := result(start, text):
        assert start(str(position.rules)) == position


BOARDS = [after("1,1 0,0"), after("1,1", "3x12k3"), after("4,4 3,3", "ultimate")]


@given(
    damaged(*map(str, BOARDS), *map(draw, BOARDS), "X,O,\n,X,\n,,", "XO\n X\n\n"),
    st.sampled_from([None, "3x3", "1x1", "ultimate"]),
)
def test_boards(text, rules):
    if position := result(parse_position, text, rules):
        assert parse_position(str(position), position.rules) == position


RECORD = (TESTS / "frozen/record-1.txt").read_text("utf-8")


@given(damaged(RECORD, "1,1 0,0 2,2"))
def test_records(text):
    if game := result(read_record, text):
        again = read_record(write_record(game))
        assert (again.position, again.moves, again.notes) == (game.position, game.moves, game.notes)


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
NAMES = ["Ann", "José", "Zoë", "Müller", "François", "Søren Ærø", "Íñigo", "Œuvre €5", "É", "Šárka"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_files_come_back_the_same(encoding):
    names = NAMES if encoding == "cp1252" else [*NAMES, "Łukasz", "Дмитрий", "李明", "Ann 🙂"]
    shapes = ["x: {}\n", "x: {}\r\no: Renée\r\n1,1 0,0\r\n", "# {}\n1,1 0,0 2,2", RECORD + "# {}"]
    for text in ["", "1,1", "XO-/-X-/---\n", *(s.format(name) for s in shapes for name in names)]:
        assert read_text(BytesIO(text.encode(encoding))) == text
        assert read_text(BytesIO(("\ufeff" + text).encode("utf-16-be"))) == text


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf"]), st.binary())
def test_any_file_is_refused_or_read_without_loss(mark, data):
    if (text := result(read_text, BytesIO(mark + data))) is not None:
        written = [(bom + text).encode(e, "replace") for e in ENCODINGS for bom in ("", "\ufeff")]
        assert mark + data in written


def first_free_cell():
    """A player whose moves can be foretold."""

    def player(position):
        return position.legal_moves[0]

    player.level, player.seconds, player.megabytes = "easy", 1, 512
    return player


SESSION = "START 3\nINFO timeout_turn 9\nTURN 0,0\nTAKEBACK 1,0\nBOARD\n0,0,1\n1,0,2\nDONE\nBEGIN"


@given(damaged(SESSION))
def test_gomocup_commands(text):
    """Whatever came first, a new game is then played properly."""
    lines = [line for line in text.splitlines() if line.upper().split()[:1] != ["END"]]
    lines += ["DONE", "INFO rule 0", *SESSION.splitlines()]
    replies = list(gomocup_brain.serve(first_free_cell(), None, iter(lines)))
    assert replies[-5:] == ["OK", "1,0", "OK", "2,0", "0,0"]
    for reply in replies:
        assert re.fullmatch(r"OK|\d+,\d+|(ERROR|UNKNOWN) .+", reply)


TURN = "0 0\n8\n0 1\n0 2\n1 0\n1 1\n1 2\n2 0\n2 1\n2 2\n"
NEXT_TURN = "0 2\n6\n1 0\n1 1\n1 2\n2 0\n2 1\n2 2\n"


def codingame_replies(text):
    return result(list, codingame.serve(first_free_cell(), None, iter(text.splitlines())))


def test_codingame_turns():
    assert codingame_replies(TURN + NEXT_TURN) == ["0 1", "1 0"]
    for wrong in [TURN.replace("2 2", "0 0"), TURN.replace("8", "7"), TURN[:-4], TURN + TURN]:
        assert codingame_replies(wrong) is None


@given(damaged(TURN))
def test_damaged_codingame_turns(text):
    assert codingame_replies(text) in (None, ["0 1"] if text else [])


def bots_move(text, is_gomocup):
    bot = (gomocup.GomocupBot if is_gomocup else codingame.CodinGameBot)("", 1, None, 1)
    lines = ["OK"] * is_gomocup + [text, "0,0"]
    nothing = dict.fromkeys(["send", "close", "stop_clock"], lambda *_: None)
    bot._start = lambda: SimpleNamespace(receive=iter(lines).__next__, **nothing)
    return result(bot.move, Game(start()))


@pytest.mark.parametrize(
    ("text", "as_gomocup", "as_codingame"),
    [
        ("1,2", (2, 1), None),
        ("1 2 hello", None, (1, 2)),
        ("MESSAGE 1,2", (0, 0), None),
        ("3,0", None, None),
        ("-1 0", None, None),
    ],
)
def test_bots_answers(text, as_gomocup, as_codingame):
    assert (bots_move(text, True), bots_move(text, False)) == (as_gomocup, as_codingame)


@given(damaged("1,2", "1 2 hello"), st.booleans())
def test_bots_damaged_answers(text, is_gomocup):
    if move := bots_move(text, is_gomocup):
        said = [int(number) for number in re.findall(r"\d+", text.replace("_", ""))[:2]]
        assert move in start().legal_moves and list(move) == (said[::-1] if is_gomocup else said)
