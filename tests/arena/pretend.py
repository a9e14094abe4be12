"""Console games with no process and no terminal, which would take ten times as long."""

import random
import sys
from functools import cache, partial

import pytest

from tictactoe.arena.checking.check import check
from tictactoe.arena.checking.hints import Hints
from tictactoe.system.terminal import EXITED, WAITING, Reply

from ..bots.console_game import game

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


class Pretend:
    left_children = False

    def __init__(self, running):
        self.game = running

    def type(self, line):
        try:
            return Reply(self.game.send(line).splitlines(), WAITING)
        except StopIteration as end:
            return Reply((end.value or "").splitlines(), EXITED)
        except (ValueError, IndexError):
            return Reply(["Traceback (most recent call last):"], EXITED, 1)

    def read(self):
        return self.type(None)

    def close(self):
        pass


def launch(options, seed):
    return Pretend(game(set(options.split()), random.Random(seed)))


@cache
def checked(options, thorough=False, **hints):
    return check("game", partial(launch, options), Hints(**hints), thorough)
