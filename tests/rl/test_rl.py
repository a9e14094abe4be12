import csv
import random
import sys

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.classic import connect_four_v3, tictactoe_v3
from pettingzoo.test import api_test, seed_test

from examples import self_play
from tictactoe import IllegalMoveError, TicTacToeError, parse_position, rl, start

from .. import reference
from ..helpers import run

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize(
    "rules", ["3x3", "misere", "3x5k3", "gomoku", "ultimate", "connect4", "vanishing"]
)
def test_the_libraries_own_checks(rules):
    api_test(rl.env(rules), num_cycles=200)
    seed_test(lambda: rl.env(rules), num_cycles=50)
    check_env(gymnasium.make("TicTacToe-v0", rules=rules, side="random").unwrapped)


@pytest.mark.parametrize(("rules", "peer"), [("3x3", tictactoe_v3), ("connect4", connect_four_v3)])
def test_it_stands_in_for_pettingzoos_own(rules, peer):
    rng, envs = random.Random(0), [rl.env(rules), peer.env()]
    for _ in range(100):
        for env in envs:
            env.reset()
        while envs[1].agents:
            ours, theirs = (
                [
                    env.agent_selection,
                    env.agents,
                    env.rewards,
                    env.last(),
                    *map(env.observe, env.agents),
                ]
                for env in envs
            )
            np.testing.assert_equal(ours, theirs)
            observation, _, over, *_ = envs[1].last()
            mask = observation["action_mask"]
            choices = range(len(mask)) if rng.random() < 0.1 else mask.nonzero()[0]
            action = None if over else int(rng.choice(choices))
            for env in envs:
                env.step(action)
        assert envs[0].agents == []


@pytest.mark.parametrize("scaling", [1, 9, 13])
def test_screen_scaling_gives_the_size_of_pettingzoos_picture(scaling):
    options = {"render_mode": "rgb_array", "screen_scaling": scaling}
    (theirs := connect_four_v3.env(**options)).reset()
    assert rl.env("connect4", **options).render().shape == theirs.render().shape


@pytest.mark.skipif(not hasattr(pettingzoo, "make"), reason="needs a PettingZoo with a registry")
def test_pettingzoo_makes_it_by_name():
    env = pettingzoo.make("aec", "TicTacToe-v0", rules="4x5k3")
    assert env.last()[0]["observation"].shape == (4, 5, 2)


def test_a_pettingzoo_with_no_registry_will_do():
    code = "import pettingzoo; vars(pettingzoo).pop('register', 0); import tictactoe.rl"
    assert run("-c", code, command=[sys.executable]).returncode == 0


def test_action_observation_and_pictures_share_their_axes(capsys):
    envs = [rl.env("2x3k2", mode) for mode in ("ansi", "rgb_array", "human")]
    for env in envs:
        env.step(0)
        env.reset()
        env.step(2)
    assert np.argwhere(envs[0].observe("player_1")["observation"]).tolist() == [[0, 2, 0]]
    assert "| 0,0 | 0,1 |  x  |" in envs[0].render() in capsys.readouterr().out
    image = envs[1].render()
    rows, columns = np.nonzero(image[..., 1] < 100)
    assert rows.max() < image.shape[0] / 2 and columns.min() > image.shape[1] * 2 / 3


@pytest.mark.parametrize("say", [tuple, "I play {}.".format], ids=["pair", "text"])
def test_gymnasium_rewards_and_masks(say):
    env = gymnasium.make("TicTacToe-v0", opponent=lambda p: say(p.legal_moves[0]), side="O")
    observation, info = env.reset()
    assert observation[0, 0].tolist() == [0, 1] and info["action_mask"].tolist() == [0] + [1] * 8
    assert env.unwrapped.action_masks().tolist() == [False] + [True] * 8
    assert [env.step(action)[1:3] for action in (4, 2, 6)] == [(0, False), (0, False), (1, True)]
    env.reset()
    assert env.step(0)[1:3] == (-1, True)


@pytest.mark.parametrize(
    "rules",
    [
        "3x3",
        "misere",
        "1x1",
        "3x4k3",
        "4x4k3-misere",
        "2x32k7",
        "32x2k1",
        "9x9k5",
        "6x6k3-exact",
        "ultimate",
        "ultimate-count",
    ],
)
def test_batches_move_for_move(rules):
    batch, positions, endings = rl.Batch(12, rules, seed=0), [start(rules)] * 12, 0
    for _ in range(200):
        for game, (seen, legal) in enumerate(zip(batch.observations(), batch.masks(), strict=True)):
            position = positions[game]
            grid = np.array([list(row) for row in reference.grid_of(position)])
            assert (seen[..., 0] == (grid == str(position.turn))).all()
            assert (seen[..., 1] == (grid == str(position.turn.other))).all()
            assert np.argwhere(legal.reshape(grid.shape)).tolist() == list(
                map(list, position.legal_moves)
            )
        assert batch.turns().tolist() == [position.turn == "O" for position in positions]
        actions = batch.random_actions()
        for game, (reward, done) in enumerate(zip(*batch.step(actions), strict=True)):
            before = positions[game]
            after = before.play(divmod(actions[game], before.rules.columns))
            assert done == bool(after.outcome)
            assert reward == (after.outcome.value(before.turn) if done else 0)
            positions[game], endings = start(rules) if done else after, endings + done
    assert endings >= 12


def test_the_exact_odds_of_random_play():
    batch = rl.Batch(400_000, seed=1)
    results = np.full(batch.size, 9)
    for ply in range(9):
        rewards, done = batch.step(batch.random_actions())
        results = np.where(done & (results == 9), rewards * (-1) ** ply, results)
    shares = [(results == result).mean() for result in (1, -1, 0)]
    assert shares == pytest.approx([737 / 1260, 121 / 420, 8 / 63], abs=0.003)


@pytest.mark.parametrize("rules", ["4x4", "ultimate"])
def test_random_actions_are_even(rules):
    batch, single = rl.Batch(40_000, rules, seed=2), rl.Batch(1, rules, seed=3)
    for _ in range(6 if rules == "4x4" else 45):
        single.step(action := single.random_actions())
        batch.step(action.repeat(batch.size))
        legal = single.masks()[0]
        shares = np.bincount(batch.random_actions(), minlength=len(legal)) / batch.size
        assert shares == pytest.approx(legal / legal.sum(), abs=0.012)


@pytest.mark.parametrize("rules", ["3x3", "4x4", "ultimate"])
@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([1, 0], "game 1: action 0 is not legal"),
        ([1, -1], "game 1: action -1"),
        (np.array([1, 99], np.uint64), "game 1: action 99"),
        ([1, 1.5], "game 1: .*integer"),
        ([True, True], "game 0: .*integer"),
        ([1, [1]], "game 1: .*integer"),
        ([[1, 1]], "shape"),
    ],
)
def test_a_bad_step_changes_nothing(rules, actions, message):
    batch = rl.Batch(2, rules)
    batch.step([0, 0])
    before = batch.observations()
    with pytest.raises(IllegalMoveError, match=message):
        batch.step(actions)
    assert (batch.observations() == before).all()


def test_ground_truth(tmp_path):
    rl.ground_truth().to_csv(tmp_path / "truth.csv")
    rows = list(csv.DictReader((tmp_path / "truth.csv").read_text().splitlines()))
    assert len(rows) == 5478
    for row in rows:
        position = parse_position(row["position"])
        grid, turn = reference.grid_of(position), position.turn
        value = reference.minimax(grid, turn)[0]
        after = {3 * r + c: reference.put(grid, (r, c), turn) for r, c in position.legal_moves}
        best = [str(a) for a in after if reference.minimax(after[a], turn.other)[0] == -value]
        assert (int(row["value"]), row["best_actions"].split()) == (value, best)
    with pytest.raises(TicTacToeError, match="limit is 12"):
        rl.ground_truth("4x4")


def test_a_policy_gets_the_same_kind_of_mask_as_a_batch_gives():
    assert rl.as_player(lambda _, mask: np.arange(9)[mask][-1])(start()) == (2, 2)


def test_the_example_learns_never_to_lose(tmp_path, capsys):
    self_play.main(str(tmp_path / "plot.png"))
    assert "PASSED policy: never loses" in capsys.readouterr().out
    assert (tmp_path / "plot.png").stat().st_size


def test_vanishing_observations_tell_the_order_of_the_marks():
    env = rl.env("vanishing")
    for action in 0, 1, 2, 4, 3, 6, 7:
        env.step(action)
    planes = env.observe("player_2")["observation"].reshape(9, 6).T
    cells = [np.flatnonzero(plane).tolist() for plane in planes]
    assert cells == [[1, 4, 6], [2, 3, 7], [6], [7], [4], [3]]


def test_ground_truth_by_column():
    truth = rl.ground_truth("3x4k3-gravity")
    at = truth.positions.index("----/OO--/XX--")
    assert truth.values[at] == 1 and truth.best[at, 2] and truth.masks[at].tolist() == [True] * 4
