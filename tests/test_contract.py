"""What holds for every variant in the registry, and that each keeps the promises it declares."""

import pickle
import random
import re
from functools import cache

import numpy as np
import pytest

from tictactoe import IllegalMoveError, analyse, computer, parse_position, rl, solve, start
from tictactoe.arena import match
from tictactoe.coach.hints import hint, summed_up
from tictactoe.coach.review import review
from tictactoe.engine.levels import LEVELS
from tictactoe.game.history import Game
from tictactoe.game.record import read_record
from tictactoe.game.writing import write_record
from tictactoe.notation.picture import draw
from tictactoe.rules.registry import VARIANTS
from tictactoe.rules.variant import Property

from . import reference
from .helpers import CUSTOM

NAMED = [name for variant in VARIANTS for name in variant.games]
SUFFIXES = [variant.suffix for variant in VARIANTS if variant.suffix is not None]
SIZED = [size + suffix for suffix in SUFFIXES for size in ["1x1", "3x3k2", "2x7k3", "5x4k3"]]
label = lambda rules: rules.partition(":")[0]  # noqa: E731
usual = pytest.mark.parametrize(
    "rules", [*NAMED, *(f"5x4k3{each}" for each in SUFFIXES), *CUSTOM], ids=label
)
every = pytest.mark.parametrize("rules", [*NAMED, *SIZED, "32x32k4", "12x3k9", *CUSTOM], ids=label)


@cache
def game_of(rules, seed, first="X"):
    game, rng = Game(start(rules, first=first)), random.Random(seed)
    while not game.result:
        game.play(rng.choice(game.legal_moves))
    return game


def steps(rules, games):
    for seed in range(games):
        game = game_of(rules, seed, "XO"[seed % 2])
        yield from zip(game.positions(), game.moves, game.positions()[1:], strict=False)


@every
@pytest.mark.parametrize("first", "XO")
def test_positions(rules, first):
    rng, positions = random.Random(3), game_of(rules, 3, first).positions()
    assert start(str(positions[0].rules), first=first) == positions[0]
    assert positions[0].rules.summary.endswith(".") and "{" not in positions[0].rules.summary
    for played, position in enumerate(positions):
        assert (position.turn == first) == (played % 2 == 0)
        assert list(position.legal_moves) == sorted(position.legal_moves)
        assert bool(position.legal_moves) == (position.outcome is None)
        for twin in parse_position(str(position), rules), pickle.loads(pickle.dumps(position)):
            assert {twin} == {position}
            assert (twin.legal_moves, twin.outcome) == (position.legal_moves, position.outcome)
        for cell in rng.choices(position.rules.cells, k=5):
            if cell in position.legal_moves:
                assert position[cell] is None and position.play(cell)[cell] == position.turn
            else:
                with pytest.raises(IllegalMoveError):
                    position.play(cell)


def longest_runs(grid, mark):
    """The length of every unbroken row of the mark."""
    held = {(r, c) for r, row in enumerate(grid) for c, each in enumerate(row) if each == mark}
    for r, c in held:
        for dr, dc in (0, 1), (1, 0), (1, 1), (1, -1):
            if (r - dr, c - dc) not in held:
                yield next(n for n in range(99) if (r + n * dr, c + n * dc) not in held)


@usual
def test_declared_properties_hold(rules):
    has, k = start(rules).rules.has, start(rules).rules.k
    for before, move, after in steps(rules, 2 if k == 5 else 20):
        grid, mover = reference.grid_of(before), before.turn
        free, runs = reference.free(grid), list(longest_runs(reference.grid_of(after), mover))
        if has(Property.MARKS_STAY):
            assert reference.grid_of(after) == reference.put(grid, move, mover)
        if has(Property.ANY_FREE_CELL):
            assert list(before.legal_moves) == free
        if has(Property.MARKS_FALL):
            assert list(before.legal_moves) == [(r, c) for r, c in free if (r + 1, c) not in free]
        for promise, ends, winner in [
            (Property.LINE_WINS, max(runs) >= k, mover),
            (Property.LINE_LOSES, max(runs) >= k, mover.other),
            (Property.EXACT_LINE_WINS, k in runs, mover),
        ]:
            if has(promise) and before.rules.flat:
                assert bool(after.outcome) == (ends or len(free) == 1)
                assert (after.outcome and after.outcome.winner) == (winner if ends else None)


@pytest.mark.parametrize("rules", ["3x3", *(f"1x7k2{suffix}" for suffix in SUFFIXES)])
def test_an_extra_mark_hurts_only_where_that_is_not_ruled_out(rules):
    game = start(rules).rules
    hurts = any(
        solve(game.position(*game.place(before, game.number(move)), before.turn)).value
        < solve(before).value
        for before, move, after in steps(rules, 40)
        if not after.outcome
    )
    assert not (hurts and game.has(Property.PLAIN))
    assert hurts or "misere" not in rules  # or this test could not tell


@usual
def test_declared_symmetries_hold(rules):
    game = game_of(rules, 1)
    board = game.start.rules
    for images in board.symmetries[:8] + board.symmetries[8::20]:
        twin = game.start
        for move, position in zip(game.moves, game.positions()[1:], strict=True):
            twin = twin.play(board.cells[images[board.number(move)]])
            assert twin.state == board.mirrored(position.state, images)
            assert len(twin.legal_moves) == len(position.legal_moves)
        assert (twin.outcome and twin.outcome.winner) == game.result.winner


@every
def test_picture_and_record(rules):
    game = game_of(rules, 4)
    for convention in "rowcol", None:
        picture = draw(game.position, game.last, convention=convention)
        assert max(map(len, picture.splitlines())) <= 80
        assert (f"[{game.position[game.last].lower()}]" in picture.lower()) == (rules != "3x3")
        if not game.start.rules.state_key:
            assert parse_position(picture, rules) == game.position
    again = read_record(write_record(game))
    assert (again.position, again.result) == (game.position, game.result)


@usual
def test_pictures_mark_what_the_marks_do_not_show(rules):
    game = game_of(rules, 4)
    end, board = game.position, game.start.rules
    lit = 0 if board.flat or board.block else len(end.outcome.line)
    assert draw(end).count(f"*{end.turn.other}*") == end._repr_svg_().count("h.9v.9") == lit
    layers = [f"Layer {n}" for n in range(1, 5)] if board.layer_width else []
    assert re.findall(r"Layer \d", draw(end) + end._repr_svg_()) == layers * 2
    for position in game.positions()[-40:-1:4] if not (board.falls or board.state_key) else ():
        barred = position.flat().count(None) - len(position.legal_moves)
        assert draw(position).count("!") == position._repr_svg_().count(">!<") == barred
        assert parse_position(draw(position), rules) == position


@every
def test_every_level_plays_and_all_but_random_take_a_win(rules):
    game = game_of(rules, 5)
    positions = game.positions()[:-1]
    for level in LEVELS:
        player = computer(level, seed=0, seconds=0.02)
        for position in [positions[0], positions[len(positions) // 2]]:
            assert player(position) in position.legal_moves
        last = positions[-1]
        if level in ("medium", "hard", "best") and game.result.winner == last.turn:
            move = computer(level, seed=0, seconds=30)(last)
            assert last.play(move).outcome.winner == last.turn, level


@every
def test_solver_and_coach_at_the_end(rules):
    game = game_of(rules, 6)
    position = game.positions()[-2]
    found = hint(position, seconds=0.1)
    assert sorted(each.move for each in found) == list(position.legal_moves)
    assert str(found[0].move) in summed_up(found) and "None" not in summed_up(found)
    [step] = review(Game(position, moves=[game.last]), seconds=0.1).moves
    if game.result.winner == position.turn:
        assert solve(position).value == 1 and not step.mistake
    if len(position.legal_moves) == 1:
        assert analyse(position)[game.last].value == game.result.value(position.turn)


@usual
def test_a_match(rules):
    result = match("random", "random", 4, rules=rules, seed=1, openings=1)
    assert result.games == 4 and not result.forfeits


@every
def test_a_batch_and_an_environment_follow_the_game(rules):
    game = game_of(rules, 7)
    board, batch, env = game.start.rules, rl.Batch(2, rules), rl.env(rules)
    for position, move in zip(game.positions(), game.moves, strict=False):
        seen, grid = env.last()[0], np.array([list(row) for row in reference.grid_of(position)])
        assert (seen["observation"][..., 0] == (grid == str(position.turn))).all()
        assert (seen["observation"] == batch.observations()[1]).all()
        legal = sorted(c if board.falls else r * board.columns + c for r, c in position.legal_moves)
        assert np.flatnonzero(seen["action_mask"]).tolist() == legal
        assert np.flatnonzero(batch.masks()[1]).tolist() == legal
        assert batch.random_actions()[0] in legal and not any(env.terminations.values())
        env.step(action := board.action(move))
        rewards, done = batch.step([action, action])
    assert all(done) and all(env.terminations.values())
    assert rewards[0] == game.result.value(position.turn) == -env.last()[1]
