"""Loaded before a Python game: its chance follows from the seed, and its pauses take no time."""

import os
import random
import time

chance = random.Random(int(os.environ["TICTACTOE_SEED"]))
plain_seed = random.Random.seed


def seed(generator: random.Random, a: object = None, version: int = 2) -> None:
    """A small number is the student's own choice. Anything else stands for the clock."""
    unknown = not (isinstance(a, int) and abs(a) < 10**6)
    plain_seed(generator, chance.getrandbits(64) if unknown else a)  # type: ignore[arg-type]


random.Random.seed = seed  # type: ignore[method-assign, assignment]
vars(random)["seed"] = vars(random)["_inst"].seed
vars(random)["_urandom"] = chance.randbytes  # it is under secrets, and NumPy's generators
random.seed()
time.sleep = lambda seconds: None
