"""Check a proof that a game of k in a row is won or drawn: python check_certificate.py FILE

This file stands alone, and searches nothing. docs/certificates.md has the format and the argument.

"We" are the side whose strategy is given. Our goal is to win, or in a draw just not to lose. A node
has `marks` and a `zone`, and claims: with them to move, we reach our goal in every position where
we own all the marks and they own no cell of the zone. Each of its answers is a way to go on, which
works unless their move was one of the cells that it *needs*. No cell may be needed by them all.

Cells are numbered row by row from 0. A set of cells is an integer, with a bit for each.
"""

import re
import sys
from collections.abc import Iterable
from itertools import product

HEADING = "tictactoe certificate 1"
MOST_CELLS = 1024


class RejectedError(Exception):
    pass


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise RejectedError(otherwise)


def as_set(cells: list[int]) -> int:
    require(len(set(cells)) == len(cells), "a cell is repeated")
    return sum([1 << cell for cell in cells])


def board(name: str) -> tuple[int, list[list[int]]]:
    """The number of cells, and every straight run of k of them."""
    if flat := re.fullmatch(r"([1-9][0-9]?)x([1-9][0-9]?)k([2-9]|[1-9][0-9])", name):
        *sides, k = map(int, flat.groups())
    else:
        require(name == "4x4x4", "the board must be like 6x5k4, with k from 2, or be 4x4x4")
        sides, k = [4, 4, 4], 4
    numbers = {point: number for number, point in enumerate(product(*map(range, sides)))}
    require(len(numbers) <= MOST_CELLS, f"the board has more than {MOST_CELLS} cells")
    lines = []
    for start, step in product(numbers, product((-1, 0, 1), repeat=len(sides))):
        run = [tuple(at + n * by for at, by in zip(start, step, strict=True)) for n in range(k)]
        if run[0] < run[-1] and run[-1] in numbers:  # and so not each line backwards too
            lines.append([numbers[point] for point in run])
    return len(numbers), lines


class Proof:
    def __init__(self, name: str, must_win: bool) -> None:
        self.size, self.runs = board(name)
        self.lines = [as_set(run) for run in self.runs]
        self.numbers = {str(cell): cell for cell in range(self.size)}
        self.must_win = must_win
        # Both by name. A node enters only once it is proven, so none can rest on itself.
        self.mirrors: dict[str, list[int]] = {}
        self.proven: dict[str, tuple[list[int], list[int]]] = {}
        self.node: tuple[str, list[int], list[int]] | None = None  # the one being read

    def cells(self, words: list[str]) -> list[int]:
        require(self.numbers.keys() >= set(words), "a cell is not on the board")
        return [self.numbers[word] for word in words]

    def read(self, words: list[str]) -> None:
        match words:
            case []:
                pass
            case ["mirror", name, *images] if not self.node:
                self.mirror(name, self.cells(images))
            case ["node", name, "marks", *rest] if not self.node and "zone" in rest:
                at = rest.index("zone")
                self.begin(name, self.cells(rest[:at]), self.cells(rest[at + 1 :]))
            case ["play", move, "node", name, "mirror", mirror] if self.node:
                self.answer(self.by_node(self.cells([move]), name, mirror))
            case ["play", move, "pairs", *cells] if self.node and not self.must_win:
                self.answer(self.by_pairs(self.cells([move, *cells])))
            case ["play", move, "potential", *cells] if self.node and not self.must_win:
                self.answer(self.by_potential(self.cells([move, *cells])))
            case ["play", move, "forcing", *cells] if self.node:
                self.answer(self.by_forcing(self.cells([move, *cells])))
            case ["end"] if self.node:
                require(not self.unanswered, "some move of theirs has no answer")
                name, marks, zone = self.node
                self.proven[name], self.node = (marks, zone), None
            case _:
                raise RejectedError("this line is malformed or out of place")

    def mirror(self, name: str, images: list[int]) -> None:
        require(name not in self.mirrors, "the mirror's name is taken")
        require(sorted(images) == list(range(self.size)), "a mirror must list every cell once")
        mirrored = {as_set([images[cell] for cell in run]) for run in self.runs}
        require(mirrored == set(self.lines), "the mirror does not take lines to lines")
        self.mirrors[name] = images

    def begin(self, name: str, marks: list[int], zone: list[int]) -> None:
        require(name not in self.proven, "the node's name is taken")
        self.node, self.marks, self.zone = (name, marks, zone), as_set(marks), as_set(zone)
        require(not self.marks & self.zone, "a mark is in the zone")
        # Of each line that our marks do not block, the cells that they are known to lack.
        self.gaps = [line & self.zone for line in self.lines if not line & self.marks]
        require(all(gap.bit_count() >= 2 for gap in self.gaps), "they may win at once")
        self.unanswered = (1 << self.size) - 1

    def answer(self, needs: int) -> None:
        require(not needs & ~self.zone, "the answer needs a cell outside the zone")
        self.unanswered &= needs

    # Each kind of answer is given our move first, and returns the cells that it needs.

    def by_node(self, move: list[int], name: str, mirror: str) -> int:
        """Our move reaches the mirror image of an earlier node."""
        require(name in self.proven, "that node has not been proven")
        require(mirror in self.mirrors, "that mirror has not been given")
        images = self.mirrors[mirror]
        marks, zone = (as_set([images[cell] for cell in cells]) for cells in self.proven[name])
        require(not marks & ~(self.marks | as_set(move)), "that node has a mark that we lack")
        return as_set(move) | zone

    def by_pairs(self, cells: list[int]) -> int:
        """Each line still open to them holds a pair. If they take one cell, we take the other."""
        require(len(cells) % 2 == 1, "a cell has no partner")
        gaps = [gap for gap in self.gaps if not gap & 1 << cells[0]]
        for one, other in zip(cells[1::2], cells[2::2], strict=True):
            pair = 1 << one | 1 << other
            gaps = [gap for gap in gaps if gap & pair != pair]
        require(not gaps, "a line has no pair")
        return as_set(cells)

    def by_potential(self, cells: list[int]) -> int:
        """Erdős and Selfridge: they fill no line if the sum of 2 ** -(cells lacked) is below ½."""
        move, needs, one = 1 << cells[0], as_set(cells), 1 << self.size
        potential = sum(one >> (gap & needs).bit_count() for gap in self.gaps if not gap & move)
        require(2 * potential < one, "the potential is not below a half")
        return needs

    def by_forcing(self, cells: list[int]) -> int:
        """Our moves and their blocks, by turns. Ours threaten a line, and the last makes one."""
        require(len(cells) % 2 == 1, "a forcing line must end with our move")
        needs, marks, gaps = as_set(cells), self.marks, self.gaps
        for move, block in zip(cells[:-1:2], cells[1::2], strict=True):
            marks |= 1 << move
            require(self.has_line(marks | 1 << block), "a block is not forced")
            gaps = [gap for gap in gaps if not gap & marks]
            for gap in gaps:
                require(gap.bit_count() >= 2, "they may win in place of a block")
                if gap.bit_count() == 2:  # they could, had their first move been one of these
                    needs |= gap
            gaps = [gap & ~(1 << block) for gap in gaps]
        require(self.has_line(marks | 1 << cells[-1]), "the forcing line does not win")
        return needs

    def has_line(self, marks: int) -> bool:
        return any(line & marks == line for line in self.lines)

    def conclusion(self) -> str:
        require(self.proven and not self.node, "the certificate is cut short")
        marks, _ = list(self.proven.values())[-1]
        if self.must_win:
            require(len(marks) == 1, "the last node must have one mark, the first move")
            return f"the first player can force a win, starting on cell {marks[0]}"
        require(not marks, "the last node must have no marks")
        return "each player can keep the other from winning, so it is a draw"


def check(text: Iterable[str]) -> str:
    """What the certificate proves. It raises RejectedError at the first fault."""
    rows = iter(text)
    require(next(rows, "").strip() == HEADING, f'the first line must be "{HEADING}"')
    claim = next(rows, "").split()
    require(claim[1:] in (["win"], ["draw"]), 'the second line must be like "3x3k3 draw"')
    proof = Proof(claim[0], claim[1] == "win")
    for number, row in enumerate(rows, 3):
        try:
            proof.read(row.split())
        except RejectedError as error:
            raise RejectedError(f"line {number}: {error}") from None
    return f"{claim[0]} ({proof.size} cells, {len(proof.lines)} lines): {proof.conclusion()}"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: check_certificate.py FILE")
    try:
        with open(sys.argv[1], encoding="ascii", errors="replace") as file:
            print(f"Proven for {check(file)}.")
    except (RejectedError, OSError) as error:
        sys.exit(f"Not proven: {error}")
