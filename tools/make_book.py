"""Compute Connect Four's opening book, or whatever the file still lacks of it: make book"""

import sys
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from tictactoe import Position, SearchLimitError, Verdict, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.proof.book import Book, name
from tictactoe.engine.proof.gravity import GravitySolver
from tictactoe.system.files import replace_text

LAYERS = 4, 5, 6  # numbers of marks at which every position is solved, the most needed first
QUICK = 300_000  # nodes: about a tenth of what `best` can search in its second
MEGABYTES = 4096
SAVE_EVERY = 20  # positions


class Author:
    def __init__(self, path: Path, empty: Position, quick: int = QUICK) -> None:
        self.path, self.empty, self.quick, self.added = path, empty, quick, 0
        self.book = Book(path.read_text(encoding="ascii")) if path.exists() else Book()
        self.solver = GravitySolver(empty, Budget(None, MEGABYTES))  # each proof helps the next

    def cover(self, marks: int) -> None:
        """Every position of up to so many marks. The last are solved, and decide those before."""
        layers = [[self.empty]]
        for _ in range(marks):
            layers.append(children(layers[-1]))
        for position in tqdm(layers.pop(), desc=f"{marks} marks", disable=None):
            self._solve(position)
        for position in [position for layer in reversed(layers) for position in layer]:
            if not self.book.get(position):
                self._add(position, self._from_children(position))

    def win(self) -> None:
        """The first player's win against every defence, for as long as it is slow to prove."""
        layer = [self.empty]
        while layer:
            progress = tqdm(layer, desc=f"The win, {layer[0].played} marks", disable=None)
            slow = [each for each in progress if self.book.get(each) or not self._is_quick(each)]
            won = [position.play(self._solve(position).move or ()) for position in slow]
            layer = children(won)

    def save(self) -> None:
        replace_text(self.path, str(self.book))

    def _solve(self, position: Position) -> Verdict:
        if not (verdict := self.book.get(position)):
            self._add(position, verdict := self.solver.verdict(position, distance=False))
        return verdict

    def _from_children(self, position: Position) -> Verdict:
        verdicts = []
        for move in sorted(position.legal_moves, key=lambda move: off_centre(position.play(move))):
            after = position.play(move)
            verdicts.append((Verdict.final(after) or self._solve(after)).before(move))
        return max(verdicts, key=Verdict.rank)._replace(plies=None)

    def _is_quick(self, position: Position) -> bool:
        """For a solver that knows nothing yet. It counts nodes, so any machine would agree."""

        def watch(nodes: int) -> None:
            if solver.nodes > self.quick:
                raise SearchLimitError("slow")

        solver = GravitySolver(position, Budget(None, progress=watch))
        try:
            solver.verdict(position, distance=False)
        except SearchLimitError:
            return False
        return True

    def _add(self, position: Position, verdict: Verdict) -> None:
        self.book.add(position, verdict)
        self.added += 1
        if self.added % SAVE_EVERY == 0:
            self.save()


def children(positions: Iterable[Position]) -> list[Position]:
    """The unfinished positions a move later, less mirror images; the most central first."""
    found: dict[str, Position] = {}
    for position in positions:
        for after in map(position.play, position.legal_moves):
            if not after.outcome:
                found.setdefault(name(after)[0], after)
    return sorted(found.values(), key=off_centre)


def off_centre(position: Position) -> int:
    rules = position.rules
    return sum(abs(2 * cell.col + 1 - rules.columns) for cell in rules.cells if position[cell])


if __name__ == "__main__":
    author = Author(Path(sys.argv[1]), start("connect4"))
    try:
        for marks in LAYERS:
            author.cover(marks)
            author.win()
    finally:
        author.save()
