"""A false step seldom changes a verdict, so each claim of the search is checked for itself."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from tictactoe import SearchLimitError, custom_rules, parse_position, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.search import alphabeta, patterns
from tictactoe.engine.search.alphabeta import Search
from tictactoe.engine.search.board import FORCED, OPEN, PROVEN, WIN, Board
from tictactoe.engine.search.genericboard import GenericBoard
from tictactoe.engine.search.lookahead import board_for
from tictactoe.engine.search.transpositions import SLOT_BYTES, Table
from tictactoe.engine.search.windowboard import WindowBoard
from tictactoe.rules.grid import DIRECTIONS

from ..helpers import random_game
from .test_solver import open_cells

if not hasattr(Board, "settled"):
    pytest.skip("needs the search's source: compiled code hides its steps", allow_module_level=True)

AT_LEAST, AT_MOST, WHOLE = alphabeta.AT_LEAST, alphabeta.AT_MOST, alphabeta.WHOLE


@cache
def value(position):
    """Minimax over the rules."""
    if position.outcome:
        return position.outcome.value(position.turn)
    best = -1
    for each in sorted(map(position.play, position.legal_moves), key=lambda each: not each.outcome):
        if (best := max(best, -value(each))) == 1:
            break
    return best


@pytest.fixture(autouse=True)
def forget_values():
    yield
    value.cache_clear()


def sign(score):
    return (score > 0) - (score < 0)


def board_of(position, generic=False):
    return (GenericBoard if generic else board_for(position.rules))(position, Random(0))


def quick_win(board):
    score = 0 if board.tension() == FORCED else board.quick_win()
    assert score == 0 or score > PROVEN
    return score


def walk(position, board, choose):
    """The positions of a game and of a side step from each, with the board kept in step."""
    rng = Random(str(position))
    yield position
    while not position.outcome and (move := choose(position, rng)):
        aside = rng.choice(position.legal_moves)
        board.play(board.cells.index(aside))
        yield position.play(aside)
        board.undo(board.cells.index(aside))
        yield position
        board.play(board.cells.index(move))
        yield (position := position.play(move))


def lasting(position, rng):
    moves = rng.sample(position.legal_moves, len(position.legal_moves))
    return next((move for move in moves if not position.play(move).outcome), moves[0])


def room(position):
    if position.rules.block:
        return len(open_cells(position))
    return len(position.rules.cells) - position.played


def late_positions(rules, count):
    """With 5 to 8 cells to play in."""
    rng = Random(rules)
    while count:
        position = start(rules, first=rng.choice("XO"))
        while not position.outcome and room(position) > 5 + count % 4:
            calm = count % 3 and not position.rules.block and tense(position, rng)
            position = position.play(calm or lasting(position, rng))
        if not position.outcome:
            count -= 1
            yield position


def plies(position, score):
    return WIN - abs(score) - position.played


def ends_within(position, mark, most):
    """Whether `mark` can force a win in so many plies."""
    if position.outcome or most <= 0:
        return most >= 0 and bool(position.outcome) and position.outcome.winner == mark
    wins = (ends_within(position.play(move), mark, most - 1) for move in position.legal_moves)
    return any(wins) if position.turn == mark else all(wins)


ENDINGS = {
    "line": ["4x4k3", "5x5k4", "1x12k3", "4x5k3-exact", "2x7k3-exact"],
    "misere": ["4x4k3-misere", "4x4k4-misere"],
    "gravity": ["4x5k4-gravity", "5x4k3-gravity", "2x9k3-gravity"],
    "ultimate": ["ultimate", "ultimate-count"],
    "generic": ["3x4k3", "3x4k3-misere"],
}
KINDS = [(kind, rules) for kind, each in ENDINGS.items() for rules in each]


@pytest.mark.parametrize(("kind", "rules"), KINDS)
def test_what_a_board_says_of_an_ending(kind, rules):
    for root in late_positions(rules, 12):
        board = board_of(root, kind == "generic")
        for position in walk(root, board, lasting):
            check_ending(position, board)
            if kind not in ("ultimate", "generic"):
                assert (board.settled() == 0) == is_dead(position), position
            if kind == "misere":
                ends = {move: position.play(move).outcome for move in position.legal_moves}
                safe = {move for move, end in ends.items() if not (end and end.winner)}
                assert not ends or {board.cells[cell] for cell in board.candidates(True)} == safe


@pytest.mark.parametrize("sizes", [(1, 5), (2, 4), (3, 4)])
def test_what_the_window_board_says_of_random_lines(sizes):
    rng, cells = Random(sizes[0]), list(product(range(2), range(4)))
    for _ in range(12):
        lines = [rng.sample(cells, rng.randint(*sizes)) for _ in range(rng.randint(2, 9))]
        root = start(custom_rules(2, 4, lines)).play(rng.choice(cells))
        board = WindowBoard(root, rng)
        for position in [] if root.outcome else walk(root, board, lasting):
            check_ending(position, board)
            assert (board.settled() == 0) == is_dead(position), position


def test_the_window_board_heeds_a_threat_made_by_a_forced_reply():
    """X's 0 forces 1, and then 2 would win, but O threatens 5."""
    lines = [[(0, col) for col in line] for line in [(0, 1), (0, 2, 3), (0, 2, 4), (1, 5, 6)]]
    position = start(custom_rules(1, 7, lines), first="O").play((0, 6))
    assert value(position) < 1
    check_ending(position, board_of(position))


def test_the_window_board_sees_only_real_wins_by_threats():
    lengths = set()
    for seed in range(4):
        position, rng = start("4x4x4"), Random(seed)
        board = board_of(position)
        for _ in range(16):
            board.play(board.cells.index(move := tense(position, rng)))
            position = position.play(move)
            if board.settled() == OPEN and (score := quick_win(board)) > PROVEN:
                lengths.add(length := plies(position, score))
                assert length > 7 or forces(position, length), position
    assert {3, 5, 7} <= lengths


def test_a_board_that_knows_no_threats_claims_no_win():
    assert quick_win(board_of(start("vanishing"))) == 0


def test_ultimate_sees_an_end_two_plies_off():
    seen = set()
    for position in (p for n in range(60) for p in random_game("ultimate", Random(n))[-9:-1]):
        board, me = board_of(position), position.turn
        score, offered = board.settled(), {board.cells[cell] for cell in board.candidates(True)}
        after = {move: position.play(move) for move in position.legal_moves}
        wins = {move for move in after if ends_within(after[move], me, 0)}
        sound = {move for move in after if not ends_within(after[move], me.other, 1)}
        if wins:
            assert offered == wins and score == WIN - position.played - 1
        elif score != OPEN:
            assert not sound and score == position.played + 2 - WIN
        assert offered and (wins or sound) <= offered <= set(after)
        for move in offered - sound if sound else ():  # it foresees nothing in the move's own board
            end, own = after[move], (move.row // 3, move.col // 3)
            fatal = (reply for reply in end.legal_moves if end.play(reply).outcome)
            assert own in {(row // 3, col // 3) for row, col in fatal} | {
                (move.row % 3, move.col % 3)
            }
        seen.add((plies(position, score) if score != OPEN else None, offered == set(after)))
    assert seen >= {(1, False), (2, True), (None, False), (None, True)}


def test_ultimate_by_count_is_won_by_either_side():
    ends = [random_game("ultimate-count", Random(seed))[-1] for seed in range(60)]
    assert {value(end) for end in ends} == {-1, 0, 1}
    for end in ends:
        assert board_of(end).settled() == value(end) * (WIN - end.played)


def is_dead(position):
    """Whether no window can ever make a line."""
    return not any(
        position.rules.lines(own | window, [window])
        for own, other in [(position.x, position.o), (position.o, position.x)]
        for window in position.rules.windows
        if not window & other
    )


def check_ending(position, board):
    if (score := board.settled()) != OPEN:
        assert sign(score) == value(position), position
        if score:
            winner = position.turn if score > 0 else position.turn.other
            length = plies(position, score)
            assert abs(score) > PROVEN and ends_within(position, winner, length), position
            assert not ends_within(position, winner, min(length - 1, 2)), position
    else:
        assert not position.outcome, position
        assert abs(board.guess()) < PROVEN, position
        assert quick_win(board) < PROVEN or value(position) == 1, position
    if not position.outcome:
        moves = [board.cells[cell] for cell in board.candidates(True)]
        assert moves or (score != OPEN and score <= 0), position
        assert not moves or value(position) == max(-value(position.play(m)) for m in moves)


def winning_cells(position, mark):
    rules, own, other = position.rules, position.marks(mark), position.marks(mark.other)
    gaps = ((window, window & ~own) for window in rules.windows if not window & other)
    return {
        rules.cells_in(gap)[0]
        for window, gap in gaps
        if gap.bit_count() == 1 and rules.lines(own | gap, [window])
    }


def forces(position, most, quiet=0):
    """Whether the mover wins in so many plies, by fours and at most `quiet` other moves."""
    mark = position.turn
    if position.outcome or most < 1 or winning_cells(position, mark):
        return not position.outcome and most >= 1
    for move in winning_cells(position, mark.other) or position.legal_moves:
        after = position.play(move)
        fours = winning_cells(after, mark)
        if (fours or quiet) and not after.outcome and not winning_cells(after, mark.other):
            replies = map(after.play, fours or after.legal_moves)
            if all(forces(each, most - 2, quiet - (not fours)) for each in replies):
                return True
    return False


def tense(position, rng):
    """A move that makes no four, so that threes pile up on both sides."""
    moves = rng.sample(position.legal_moves, len(position.legal_moves))
    return next((m for m in moves if not winning_cells(position.play(m), position.turn)), None)


def check_threats(position, board):
    """Too empty for minimax, so each win is played out, and each move left out is refuted."""
    if (score := board.settled()) != OPEN:
        if score > 0:
            assert forces(position, length := plies(position, score), 1) and length % 2, position
            assert not forces(position, min(length - 2, 3)), position
        return
    if (score := quick_win(board)) > PROVEN:
        assert forces(position, length := plies(position, score)) and length % 2, position
    assert winning_cells(position, position.turn.other) or not forces(position, 3), position
    offered = {board.cells[cell] for cell in board.candidates(True)}
    assert offered <= set(position.legal_moves), position
    for move in set(position.legal_moves) - offered:
        windows = position.rules.windows_through[position.rules.number(move)]
        dead = all(window & position.x and window & position.o for window in windows)
        assert (dead and not board.exact) or forces(position.play(move), 3), (position, move)


@pytest.mark.parametrize("rules", ["5x5k4", "5x6k4-exact", "6x6k5"])
def test_what_the_line_board_says_of_threats(rules):
    for seed in range(2):
        position, rng = start(rules), Random(seed)
        for _ in range(5):
            position = position.play(tense(position, rng))
        board = board_of(position)
        board.guess = lambda: 0
        for each in walk(position, board, tense):
            check_threats(each, board)


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(
    ("rules", "text", "wins"),  # whether threats alone win, which the board should see
    [
        ("4x5k3-exact", "OX-O-/---X-/X----/O-X--", True),
        ("4x5k3-exact", "X-XXO/O--O-/OXO--/XOX--", True),
        ("4x5k3-exact", "-----/O----/----O/-X--X", True),
        ("4x5k3-exact", "--XO-/-----/-----/----X", True),
        ("5x5k4", "-----/-X---/O----/-OX--/-----", True),
        ("5x5k4", "X-X--/O--O-/-X--O/-----/-----", True),
        ("5x5k4", "--X--/-----/-----/-X--O/XO--O", True),
        ("6x6k4-exact", "O----X/---X--/-O---X/X-----/----O-/---O--", True),
        ("6x6k4-exact", "-O--X-/XXOX--/XOOX-O/--XOOX/OO---O/-XXOX-", True),
        ("6x6k4-exact", "O-O--X/X---X-/OO----/-X-O-X/OOX--X/-O--X-", True),
        ("8x8k5", "O--OO--X/O-X-----/--XX-O-X/-X-O-O--/----X-O-/--XX---X/OXXO--O-/--------", True),
        ("4x5k3-exact", "X----/-----/-----/-----", False),
        ("4x5k3-exact", "OXXOX/XOOX-/-O-XO/OX-OX", False),
        ("5x5k4", "-OOX-/--X--/---X-/O----/OXXOX", False),
        ("5x5k4", "-XX-O/X----/-----/-----/O--O-", False),
        ("5x5k4", "--OXX/X--OO/OOXXO/O--XX/-XOX-", False),
    ],
)
def test_what_the_line_board_says_of_rare_threats(rules, text, wins, side):
    position = parse_position(text, rules)
    board = board_of(position)
    if side:  # begin a move earlier
        last = position.marks(position.turn.other).bit_length() - 1
        x, o = (marks & ~(1 << last) for marks in (position.x, position.o))
        board = board_of(position.rules.position(x, o, position.turn.other))
        board.play(last)
    check_threats(position, board)
    assert not wins or board.settled() > PROVEN or quick_win(board) > PROVEN

    def is_double_four(position, move):
        return len(winning_cells(position.play(move), position.turn)) > 1

    passed = position.rules.position(position.x, position.o, position.turn.other)
    dangers = [move for move in passed.legal_moves if is_double_four(passed, move)]
    useful = {m for m in position.legal_moves if winning_cells(position.play(m), position.turn)}
    for move, danger in product(position.legal_moves, dangers):
        stops = move == danger or not is_double_four(position.play(move), danger)
        assert board._defends(*map(position.rules.number, (move, danger))) == stops
        useful |= {move} if stops else set()
    assert not dangers or {board.cells[cell] for cell in board.candidates(True)} <= useful


@pytest.mark.parametrize("rules", ["32x32k5", "5x9k4-exact", "9x8k7", "4x4k4-exact"])
def test_each_line_shape_is_that_of_its_views(rules):
    position = random_game(rules, Random(0))[10]
    k, reach = position.rules.k, (board := board_of(position)).reach
    for move in position.legal_moves[:: len(position.legal_moves) // 3]:
        board.play(position.rules.number(move))
        position = position.play(move)
    assert min(board.tracks) >= 0  # Python would count from the end, but C would not
    marks = {cell: position[cell] for cell in position.rules.cells}
    first = position.turn.other if board.side else position.turn
    for move, (way, (down, right)) in product(position.legal_moves, enumerate(DIRECTIONS)):
        view = [(move.row + at * down, move.col + at * right) for at in range(-reach, reach + 1)]
        views = (
            sum(1 << at for at, cell in enumerate(view) if marks.get(cell, barring) != barring)
            for barring in (first.other, first)
        )
        digits = f"{board.shapes[position.rules.number(move)]:08x}"
        assert int(digits[3 - way] + digits[7 - way], 16) == patterns.shapes(*views, k, reach)


def test_a_line_board_finds_a_threat_whatever_its_hint():
    position = parse_position("-XX--/-----/-OO--/-----/-----", "5x5k4")
    board = board_of(position)
    for hint, (side, cell) in product(range(25), enumerate([3, 13])):
        board.latest[2 * patterns.DOUBLE_FOUR + side] = hint
        assert board._find(side, patterns.DOUBLE_FOUR) == cell


@pytest.mark.parametrize("rules", ["7x7k5", "6x6k4-exact"])
def test_a_line_board_counts_its_threats(rules):
    board = board_of(empty := start(rules))
    for _ in walk(empty, board, lasting):
        for side in 0, 1:
            halves = (f"{shapes >> 16 * side & 0xFFFF:04x}" for shapes in board.shapes)
            free = (sorted(int(digit, 16) for digit in half) for half in halves if half != "7777")
            counts = Counter(patterns.threat(tuple(pattern)) for pattern in free)
            for threat in range(patterns.DOUBLE_THREE, patterns.WINS + 1):
                assert board._have(side, threat) == counts[threat]


@pytest.mark.parametrize(
    ("kind", "rules"),
    [("line", "4x4k4"), ("gravity", "4x4k4-gravity"), ("ultimate",) * 2, ("generic", "ultimate")],
)
@pytest.mark.parametrize("first", "XO")
def test_keys_tell_positions_apart(kind, rules, first):
    def key(position):
        return board_of(position, kind == "generic").key

    seen, empty = {0: "an empty slot"}, start(rules, first=first)
    board = board_of(empty, kind == "generic")
    for position in walk(empty, board, lambda now, rng: now.played < 10 and lasting(now, rng)):
        x, o, turn, state = position.x, position.o, position.turn, position.state
        assert position.outcome or board.key == key(position) < 1 << 64
        like = [(x, o, turn.other, state), (o, x, turn, state), (x, o, turn, None)]
        if state:
            like += [(x, o, turn, state._replace(row=(state.row + 1) % 3))]
        for each in [position, *(empty.rules.position(*fields) for fields in like)]:
            assert each.outcome or seen.setdefault(key(each), each) == each


def test_the_table_gives_back_what_was_stored_and_only_for_its_key():
    table, entries = Table(8), list(product([-WIN, 0, WIN], [0, 1023], [0, 1, WHOLE], [1, 2, 3]))
    for at in range(len(entries)):
        stored = dict(enumerate(entries[at : at + 8], 8))
        for key, entry in stored.items():
            table.store(key, *entry)
        for key, entry in stored.items():
            assert table.find(key) and not table.find(key + 8)
            assert (table.score, table.move, table.depth, table.bounds) == entry
    assert table.slots.itemsize * len(table.slots) == 8 * SLOT_BYTES


def test_a_shared_table_gives_back_no_entry_that_is_half_written():
    twin = (table := Table(8)).shared()
    table.store(9, 5, 0, 0, AT_LEAST)
    assert twin.find(9) and twin.score == 5
    first_word = table.slots[2]
    table.store(9, 6, 0, 0, AT_LEAST)
    table.slots[2] = first_word
    assert not twin.find(9)


def test_a_shortlist_puts_one_move_first_and_keeps_the_rest():
    board = board_of(start("32x32k5"))
    end = board.shortlist(0, board.list_moves(0, True), 1023, 7, 10_000)
    assert board.next_move(0, end) == 1023
    assert sorted(move % 1024 for move in board.moves[:end]) == list(range(1024))


class Maze(Board):
    """A random game, full of transpositions, whose guesses and ranks are noise.

    A position is its key, and `truth` has its score by minimax.
    """

    def __init__(self, rng, size=6):
        """No line of play is followed for more than `size` + 1 plies."""
        Board.__init__(self, start("3x3"), start("3x3").rules.cells[:size], rng)
        self.rng, self.path, self.exits, self.truth = rng, [], {}, {}
        self.spread, self.unlikely = rng.choice([2, 500, 5000]), rng.choice([1, 400, 1500])
        for self.key in range(42, 0, -1):  # seven layers of six
            layer = (self.key - 1) // 6
            if layer == 6 or (layer > 1 and rng.random() < 0.15):
                self.truth[self.key] = rng.choice([-1, 0, 1]) * (WIN - rng.randint(1, 4))
            else:
                cells = rng.sample(range(size), rng.randint(1, 4))
                exits = self.exits[self.key] = {c: 6 * layer + rng.randint(7, 12) for c in cells}
                self.truth[self.key] = max(-self.truth[key] for key in exits.values())

    def play(self, cell):
        self.path.append(self.key)
        self.key = self.exits[self.key][cell]

    def undo(self, cell):
        self.key = self.path.pop()

    def settled(self):
        return OPEN if self.key in self.exits else self.truth[self.key]

    def guess(self):
        return self.rng.randint(-self.spread, self.spread)

    def tension(self):
        return self.rng.randint(0, FORCED)

    def quick_win(self):
        return self.rng.choice([0, max(self.truth[self.key], 0)])

    def is_forcing(self, cell):
        return self.rng.random() < 0.7

    def generate(self, wary):
        for cell in self.exits[self.key]:
            self.offer(cell, -self.rng.randrange(self.unlikely))

    def check(self, score, bounds, sure):
        """A bound holds if no guess is under it, or if it says that the game is won or lost."""
        assert not (sure and 0 < abs(score) <= PROVEN)
        if bounds & AT_LEAST and (sure or score > PROVEN):
            assert self.truth[self.key] >= score
        if bounds & AT_MOST and (sure or score < -PROVEN):
            assert self.truth[self.key] <= score


class CheckedSearch(Search):
    """Checks each score that it returns or stores, and is stopped now and then."""

    def __init__(self, maze):
        Search.__init__(self, maze, Budget(None, progress=self.spend), Table(32))
        self.spent, self.stops, store = 0, False, self.table.store

        def checked_store(key, score, move, depth, bounds):
            assert key == maze.key and move in maze.exits[key] and 0 <= depth <= WHOLE
            maze.check(score, bounds, depth == WHOLE)
            store(key, score, move, depth, bounds)

        self.table.store = checked_store

    def spend(self, nodes):
        self.spent += nodes
        if self.stops and self.board.rng.random() < 0.02:
            raise SearchLimitError

    def _search(self, depth, alpha, beta, ply):
        assert alpha < beta and ply == len(self.board.path) <= self.board.plies
        guesses, score = self.guesses, Search._search(self, depth, alpha, beta, ply)
        bounds = AT_LEAST * (score > alpha) | AT_MOST * (score < beta)
        self.board.check(score, bounds, guesses == self.guesses)
        return score


def test_every_step_of_a_search_in_any_window():
    edges = [-WIN, 2 - WIN, 3 - WIN, -300, -1, 0, 1, 300, WIN - 3, WIN - 2, WIN]
    for rng in map(Random, range(100)):
        search = CheckedSearch(Maze(rng))
        for _ in range(20):
            search.board.key = rng.randint(1, 18)
            depth = rng.randrange(-alphabeta.BEYOND, 6 * alphabeta.PLY)
            search._search(depth, *sorted(rng.sample(edges, 2)), 0)


def test_every_step_gives_an_exact_score_whatever_was_expected():
    for rng in map(Random, range(400)):
        search = CheckedSearch(maze := Maze(rng))
        edge = maze.truth[1] + rng.choice([-1, 1]) * (alphabeta.ASPIRATION + rng.choice([1, 2]))
        search.score, search.move = edge, min(maze.exits[1])
        score = search._aspire(WHOLE - 1)
        maze.check(score, AT_LEAST | AT_MOST, not search.guesses)


def test_every_step_of_a_search_that_is_stopped_and_goes_on():
    for rng in map(Random, range(200)):
        search = CheckedSearch(maze := Maze(rng))
        search.stops = True
        while not search.proven:
            search.deepen()
            assert search.move in maze.exits[1]
        nodes = search.spent
        search.deepen()
        assert search.nodes == nodes
        assert sign(search.score) == sign(maze.truth[1])
        assert sign(search.score) == -sign(maze.truth[maze.exits[1][search.move]])


def test_every_step_of_trying_one_move():
    for rng in map(Random, range(60)):
        search = CheckedSearch(maze := Maze(rng))
        for depth, (cell, key) in product([0, 1, 2, 3, 1000], maze.exits[1].items()):
            score, proven = search.try_move(cell, depth)
            assert sign(score) == -sign(maze.truth[key]) if proven else depth < 1000


def test_every_step_where_lines_of_play_are_cut_short():
    for rng in map(Random, range(12)):
        search = CheckedSearch(maze := Maze(rng, 4))
        search.deepen()
        assert not search.proven or sign(search.score) == sign(maze.truth[1])
        for cell in maze.exits[1]:
            search.try_move(cell, 1000)
