"""The public surface, which is a promise. Lines may be added here, but never changed."""

import inspect
import json
import re
from contextlib import suppress

import pytest

import tictactoe
from tictactoe import arena, rl
from tictactoe.cli import parser
from tictactoe.cli.parser import COMMANDS, parser_for
from tictactoe.web.api import Api

from .helpers import TESTS, run

NAMES = {
    tictactoe: "Game IllegalMoveError Mark Move NotationError Player Position SearchLimitError "
    "TicTacToe TicTacToeError Verdict analyse computer custom_rules hint parse_move parse_position "
    "picture read_game review solve start",
    arena: "audit match tournament",
    rl: "Batch as_player env exploitability ground_truth symmetries",
}
SIGNATURES = {
    tictactoe.start: "(rules='3x3', *, first='X')",
    tictactoe.parse_position: "(text, rules=None, *, first='X')",
    tictactoe.read_game: "(text, rules=None, *, first='X', cells='rowcol', number=None)",
    tictactoe.custom_rules: "(rows, columns, lines, *, name='custom')",
    tictactoe.solve: "(position, *, seconds=None)",
    tictactoe.analyse: "(position, *, seconds=None)",
    tictactoe.computer: "(level='best', *, seed=None, seconds=1.0)",
    tictactoe.hint: "(position, *, seconds=1.0)",
    tictactoe.review: "(game, *, seconds=1.0)",
    tictactoe.parse_move: "(text, position)",
    tictactoe.Game: "(start='3x3', *, moves=())",
    tictactoe.picture: "(position)",
    tictactoe.TicTacToe: "(x_player='Player X', o_player='Player O', xturn=True)",
    tictactoe.Move: "(row, col)",
    tictactoe.Verdict: "(value, move, plies)",
    arena.audit: "(player, *, rules='3x3', seed=None, timeout=120.0)",
    arena.match: "(a, b, games=100, *, rules='3x3', openings=0, seed=None, seconds=1.0, "
    "timeout=120.0, executor=None)",
    arena.tournament: "(players, games=10, *, rules='3x3', openings=0, seed=None, seconds=1.0, "
    "timeout=120.0, executor=None)",
    rl.Batch: "(size, rules='3x3', seed=None, *, auto_reset=True)",
    rl.Batch.from_positions: "(positions, rules=None, seed=None, *, auto_reset=True)",
    rl.exploitability: "(policy, rules='3x3')",
    rl.symmetries: "(observations, policies, rules='3x3')",
    rl.as_player: "(policy)",
    rl.env: "(rules='3x3', render_mode=None, screen_height=None, *, screen_scaling=None)",
    rl.ground_truth: "(rules='3x3')",
}
FLAGS = {
    "play": "cells first from full-screen games number o o-name resume review rules save seconds "
    "seed timeout x x-name",
    "analyse": "cells first jobs json number rules seconds",
    "review": "cells first jobs json number rules seconds",
    "solve": "cells first jobs json memory number rules seconds",
    "audit": "call cells csv feedback gradescope jobs json rubric rules sandbox seed student"
    " timeout",
    "check": "before csv draw feedback gradescope jobs json marks move rubric sandbox student"
    " timeout win",
    "match": "cells games jobs json openings rules save seconds seed timeout",
    "tournament": "call cells csv games jobs json openings rules sandbox save seconds seed timeout",
    "bot": "level protocol rules seconds seed",
    "serve": "data host no-browser port url",
}
POSITION, OPINION = "rules position turn outcome", "move value plies proven"
JSON = {
    "analyse XX-/OO-/---": f"{POSITION} moves {OPINION} best reason line",
    "solve XXX/OO-/---": f"{POSITION} winner line {OPINION}",
    "review -": f"{POSITION} ended_by moves move mistake better proven comment "
    "turning_point summary",
    "audit examples/bot.py:move": "bot passed never_loses proven games lost findings kind text "
    "position moves student functions share count points out_of groups legal_moves takes_wins "
    "id late",
    "match best best --games 1": "bots games wins draws losses score interval seconds_per_move "
    "forfeits wins_as_x wins_as_o",
    "tournament best easy --jobs 1": "games planned standings name rank elo interval points wins "
    "draws losses wins_as_x wins_as_o forfeits forfeit against not_played",
}


def test_names_and_signatures():
    for module, names in NAMES.items():
        assert module.__all__ == names.split()
        assert all(getattr(module, name) for name in module.__all__)
    for function, expected in SIGNATURES.items():
        parameters = inspect.signature(function).parameters.values()
        bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
        assert str(bare) == expected


def test_commands_and_flags():
    usages = {name: parser_for(name).format_usage() for name in COMMANDS}
    found = {name: set(re.findall(r"--([\w-]+)", usage)) for name, usage in usages.items()}
    assert found == {name: set(flags.split()) for name, flags in FLAGS.items()}


@pytest.mark.parametrize("words", JSON)
def test_json_fields(words):
    fields = set()
    printed = run(*words.split(), "--json", stdin="1,1", cwd=TESTS.parent).stdout
    json.loads(printed, object_hook=fields.update)
    assert fields == set(JSON[words].split())


def test_routes_and_state(server):
    paths = {route.path.removeprefix("/api/games/{id}") for route in Api(None, None).routes()}
    inner = "join moves undo rematch decline hint values review record invitation socket"
    inner += " resign claim cancel"
    assert paths == {"/api/games", "/api/analysis", "", *(f"/{name}" for name in inner.split())}
    state = server.state(server.create()[0])
    fields = f"{POSITION} version moves legal_moves opponent seats score proposal"
    assert set(state) >= set(fields.split())
    assert set(state["seats"]["X"]) == {"player", "name", "free", "online"}


@pytest.mark.parametrize("words", [[], *([name] for name in FLAGS)], ids=str)
def test_help_fits_a_screen_and_shows_an_example(words, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    with suppress(SystemExit):
        parser.run([*words, "--help"])
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80
    assert lines[lines.index("examples:") + 1].startswith("  tictactoe")


@pytest.mark.parametrize(
    "call",
    [
        lambda: tictactoe.Mark("Z"),
        lambda: rl.Batch(1, seed=-1),
        lambda: arena.match("best", "best", openings="even"),
    ],
)
def test_a_bad_value_raises_one_of_our_errors(call):
    with pytest.raises(tictactoe.TicTacToeError):
        call()
