"""Write a proof of an empty board's value: python tools/certify.py RULES > FILE

docs/certificates.md has the format, and its words are used here. The prover only suggests moves,
pairs and threats. The zones are worked out afresh, from what each answer needs.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from tictactoe import Mark, TicTacToeError, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.proof.inarow import InARowSolver, suits
from tictactoe.engine.proof.zones.ordering import new_claims
from tictactoe.rules.grid import image, ones

HEADING = "tictactoe certificate 1"
MEGABYTES = 2048  # for the prover's table, so that it need not search anything twice


class State(NamedTuple):
    """A position, in the prover's numbering of cells and lines."""

    marks: int
    free: int
    our_lines: int  # those that we can still fill
    their_lines: int
    images: list[int]  # in each mirror: our marks, and in the lower bits theirs


class Author:
    def __init__(
        self, name: str, write: Callable[[str], object], megabytes: int = MEGABYTES
    ) -> None:
        empty = start(name)
        rules, self.write = empty.rules, write
        self.name = f"{rules.rows}x{rules.columns}k{rules.k}" if rules.flat else str(rules)
        if not suits(rules) or rules.k < 2 or not (rules.flat or self.name == "4x4x4"):
            raise TicTacToeError("certificates are for plain k in a row, with k from 2, and 4x4x4")
        solver = InARowSolver(empty, Budget(None, megabytes))
        layout, self.prover, self.claims = solver.layout, solver.provers[0], new_claims()
        self.lines, self.through, self.size = layout.windows, layout.through, len(layout.cells)
        self.numbers = [rules.number(cell) for cell in layout.cells]
        self.words = list(map(str, self.numbers))
        self.mirrors = [
            [self.numbers.index(images[number]) for number in self.numbers]
            for images in rules.symmetries
        ]
        self.inverses = [sorted(mirror, key=mirror.__getitem__) for mirror in self.mirrors]
        self.theirs = [[1 << mirror[cell] for mirror in self.mirrors] for cell in range(self.size)]
        self.ours = [[bit << self.size for bit in bits] for bits in self.theirs]
        self.empty = State(0, *layout.state(empty, Mark.X), [0] * len(self.mirrors))
        # Both tables hold a position as the least of its images.
        self.moves: dict[int, int] = {}
        self.nodes: dict[int, list[tuple[int, int, int]]] = defaultdict(list)  # by our marks
        self.count = 0
        self.mirror_names: dict[tuple[int, ...], int] = {}

    def certify(self) -> None:
        _, free, ours, theirs, _ = self.empty
        self.must_win = self.prover.attacker_wins(free, ours, theirs, True, self.claims)
        self.write(f"{HEADING}\n{self.name} {'win' if self.must_win else 'draw'}\n")
        self.prove(self.we_play(self.empty, self.prover.move) if self.must_win else self.empty)

    def we_play(self, state: State, cell: int) -> State:
        marks, free, ours, theirs, images = state
        images = list(map(or_, images, self.ours[cell]))
        return State(
            marks | 1 << cell, free ^ 1 << cell, ours, theirs & ~self.through[cell], images
        )

    def they_play(self, state: State, cell: int) -> State:
        marks, free, ours, theirs, images = state
        images = list(map(or_, images, self.theirs[cell]))
        return State(marks, free ^ 1 << cell, ours & ~self.through[cell], theirs, images)

    def prove(self, state: State) -> int:
        """Write a node for a position with them to move, after those it rests on. Give its zone."""
        answers, zone, unanswered = [], 0, state.free
        for cell in self.threats(state.our_lines, state.free)[:2]:
            answers.append(self.spell(cell, "forcing", []))
            zone |= 1 << cell
            unanswered &= 1 << cell
        while unanswered:
            cell = self.prover.first_attack(state.free, state.their_lines, unanswered)
            answer, needs = self.answer(self.they_play(state, cell), cell)
            answers.append(answer)
            zone |= needs
            unanswered &= needs
        # To win, we must mind their threats on nearly every line, so a smaller zone saves little.
        zone = state.free if self.must_win else self.guarded(zone, state.their_lines, state.free)
        self.count += 1
        heading = f"node {self.count} marks{self.listed(state.marks)} zone{self.listed(zone)}"
        self.write("\n".join([heading, *answers, "end\n"]))
        return zone

    def answer(self, state: State, their_move: int) -> tuple[str, int]:
        """What we do after their move, and the cells that it needs."""
        if (move := self.prover.first_threat(state.free, state.our_lines, state.their_lines)) >= 0:
            return self.forcing(state, move, their_move)
        move = self.choose(state)
        free, theirs = state.free ^ 1 << move, state.their_lines & ~self.through[move]
        if not self.must_win:
            if (pairs := self.prover.pairs(free, theirs)) is not None:
                return self.spell(move, "pairs", pairs), sum([1 << at for at in [move, *pairs]])
            gaps = self.gaps(theirs, free)
            if sum([0.5 ** gap.bit_count() for gap in gaps]) < 0.5:
                cells = reduce(or_, gaps, 0)
                return self.spell(move, "potential", ones(cells)), cells | 1 << move
        name, mirror, zone = self.node(self.we_play(state, move))
        return f"play {self.words[move]} node {name} mirror {mirror}", zone | 1 << move

    def choose(self, state: State) -> int:
        """The prover's move, and the same one in every mirror image, so that they share a node."""
        _, free, ours, theirs, images = state
        mirror = images.index(least := min(images))
        if least not in self.moves:
            sides = (ours, theirs) if self.must_win else (theirs, ours)
            if self.prover.attacker_wins(free, *sides, self.must_win, self.claims) != self.must_win:
                where = f"we own{self.listed(state.marks)}, and free are{self.listed(free)}"
                raise TicTacToeError(f"the prover contradicts itself where {where}")
            move = self.prover.move if self.prover.move >= 0 else next(ones(free))
            self.moves[least] = self.mirrors[mirror][move]
        return self.inverses[mirror][self.moves[least]]

    def node(self, state: State) -> tuple[int, int, int]:
        """A node that covers the position, the mirror that brings it here, and its zone here."""
        mirror = state.images.index(least := min(state.images))
        alike = self.nodes[least >> self.size]
        for zone, name, its_mirror in alike:
            if not zone & least:
                back = self.inverses[mirror]
                way = [back[cell] for cell in self.mirrors[its_mirror]]
                return name, self.mirror_name(way), image(zone, back)
        zone = self.prove(state)
        alike.append((image(zone, self.mirrors[mirror]), self.count, mirror))
        return self.count, self.mirror_name(range(self.size)), zone

    def mirror_name(self, images: Iterable[int]) -> int:
        if (key := tuple(images)) not in self.mirror_names:
            name = self.mirror_names[key] = len(self.mirror_names)
            by_number = sorted(zip(self.numbers, key, strict=True))
            self.write(f"mirror {name} {' '.join(self.words[to] for _, to in by_number)}\n")
        return self.mirror_names[key]

    def forcing(self, state: State, move: int, their_move: int) -> tuple[str, int]:
        _, free, ours, theirs, _ = state
        cells, turns = [], []
        while True:
            free, theirs = free ^ 1 << move, theirs & ~self.through[move]
            turns.append((theirs, free))
            block, *others = self.threats(ours & self.through[move], free)
            cells += [move, block, *others[:1]]
            if others:
                break
            free, ours = free ^ 1 << block, ours & ~self.through[block]
            move = self.prover.first_threat(free, ours, theirs)
        needs = sum(1 << cell for cell in cells)
        for theirs, free in reversed(turns):
            if self.must_win:
                gaps = self.gaps(theirs, free | 1 << their_move)
                needs |= reduce(or_, [gap for gap in gaps if gap.bit_count() == 2], 0)
            else:
                needs = self.guarded(needs, theirs, free)
        return self.spell(cells[0], "forcing", cells[1:]), needs

    def gaps(self, lines: int, free: int) -> list[int]:
        return [self.lines[line] & free for line in ones(lines)]

    def threats(self, lines: int, free: int) -> list[int]:
        gaps = self.gaps(lines, free)
        return sorted({gap.bit_length() - 1 for gap in gaps if gap.bit_count() == 1})

    def guarded(self, zone: int, lines: int, free: int) -> int:
        """The zone, widened to hold two free cells of each of the lines."""
        for gap in self.gaps(lines, free):
            while (gap & zone).bit_count() < 2 and (outside := gap & ~zone):
                zone |= outside & -outside
        return zone

    def spell(self, move: int, kind: str, cells: Iterable[int]) -> str:
        return " ".join(["play", self.words[move], kind, *[self.words[cell] for cell in cells]])

    def listed(self, cells: int) -> str:
        return "".join([f" {number}" for number in sorted(self.numbers[c] for c in ones(cells))])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: certify.py RULES > FILE")
    try:
        Author(sys.argv[1], sys.stdout.write).certify()
    except TicTacToeError as error:
        sys.exit(f"No certificate: {error}")
