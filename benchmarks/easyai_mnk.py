"""A fair m,n,k game for easyAI: bitboards, last-move win check, unmake, int TT key,
centre-first move order. No symmetry and no threat pruning (easyAI offers neither)."""

from easyAI import TwoPlayerGame


class MNK(TwoPlayerGame):  # type: ignore[misc]
    def __init__(self, cols: int, rows: int, k: int) -> None:
        self.players, self.current_player = None, 1
        self.size = cols * rows
        self.bits = [0, 0, 0]
        self.won = False
        self.full = (1 << self.size) - 1
        self.lines: list[list[int]] = [[] for _ in range(self.size)]
        for r in range(rows):
            for c in range(cols):
                for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1)):
                    if 0 <= r + dr * (k - 1) < rows and 0 <= c + dc * (k - 1) < cols:
                        cells = [(r + dr * i) * cols + c + dc * i for i in range(k)]
                        for cell in cells:
                            self.lines[cell].append(sum(1 << x for x in cells))
        order = sorted(range(self.size), key=lambda i: -len(self.lines[i]))
        self.order = [(i, 1 << i) for i in order]

    def possible_moves(self) -> list[int]:
        taken = self.bits[1] | self.bits[2]
        return [i for i, bit in self.order if not taken & bit]

    def make_move(self, move: int) -> None:
        mine = self.bits[self.current_player] = self.bits[self.current_player] | 1 << move
        for line in self.lines[move]:
            if mine & line == line:
                self.won = True
                return

    def unmake_move(self, move: int) -> None:
        self.bits[self.current_player] ^= 1 << move
        self.won = False

    def is_over(self) -> bool:
        return self.won or self.bits[1] | self.bits[2] == self.full

    def scoring(self) -> int:
        return -100 if self.won else 0

    def ttentry(self) -> int:
        return self.bits[1] << self.size | self.bits[2]
