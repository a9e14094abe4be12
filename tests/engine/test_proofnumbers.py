"""Proof-number search, against plain minimax over the rules."""

import random

import pytest

from tictactoe import Mark, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.solver import open_study

from ..coach.test_budgets import open_cells
from ..coach.test_review import value
from ..helpers import after, random_game


@pytest.mark.parametrize("rules", ["ultimate", "ultimate-count"])
def test_endings_with_one_small_table_for_every_question(rules):
    rng, values = random.Random(1), []
    study = open_study(start(rules), budget := Budget(0))
    study.outright(random_game(rules, rng)[-2], Mark.X)  # which makes the smallest table
    budget.restart(None)
    for _ in range(12):
        for position in random_game(rules, rng)[:-1]:
            if open_cells(position) <= 9:
                verdict = study.outright(position, rng.choice(list(Mark)))
                assert verdict.value == value(position) == -value(position.play(verdict.move))
                values.append(verdict.value)
    assert set(values) == {1, 0, -1} and len(values) > 30


def test_no_answer_without_the_time_or_the_method(node_clock):
    for position in after("4,4", "ultimate"), after("7,7", "gomoku"):
        assert open_study(position, Budget(50)).outright(position, Mark.X) is None
