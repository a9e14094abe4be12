"""`best` against outside opponents, through `match`, at 0.2 s a move on one core each.

Emacs must be on the path. Set GOMOCUP_ENGINE to a command to add another gomoku engine.
"""

import os
import shutil

from .timing import ROOT, run_python


def main() -> None:
    opponents = [("ultimate", f"{ROOT}/benchmarks/openspiel_mcts.py:move")]
    if shutil.which("emacs"):
        opponents.append(("gomoku", f"gomocup:'{ROOT}/benchmarks/pbrain-emacs'"))
    if engine := os.environ.get("GOMOCUP_ENGINE"):
        opponents.append(("gomoku", f"gomocup:{engine}"))
    flags = ["--games=100", "--seconds=0.2", "--openings=2", "--seed=2"]
    for build in "compiled", "pure":
        for rules, bot in opponents:
            words = ["-m", "tictactoe", "match", "best", bot, "--rules", rules, *flags]
            print(f"{rules}, {build}: {run_python(build, *words)}", flush=True)
