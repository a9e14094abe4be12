"""The checker of certificates, against a minimax that shares nothing with it or with the prover."""

import os
import random
import shutil
import sys
from functools import cache

import pytest

from tictactoe import TicTacToeError, start
from tools import certify
from tools.check_certificate import Proof, RejectedError, board, check

from .helpers import TESTS, run

SAMPLE = TESTS / "frozen/certificate-1.txt"
CHANGES = int(os.environ.get("CERTIFICATE_CHANGES", 300))  # of single words; 10000 tries them all
TOOLS = TESTS.parent / "tools"


@cache
def written(rules):
    parts = []
    certify.Author(rules, parts.append, megabytes=64).certify()
    return "".join(parts).splitlines()


def accepts(rows):
    try:
        return check(rows)
    except RejectedError:
        return None


@cache
def value(lines, mover, other, free):
    """For the side to move. If both have a line, `other` counts as the first to have made one."""
    for owned, result in (other, -1), (mover, 1):
        if any(line & owned == line for line in lines):
            return result
    best = -1 if free else 0
    for bit in (1 << cell for cell in range(free.bit_length()) if free >> cell & 1):
        if best < 1:
            best = max(best, -value(lines, other, mover | bit, free ^ bit))
    return best


def keeps_goal(rules, must_win, marks, zone, theirs, ours):
    """Whether our move is good enough after theirs, when they own all but the marks and zone."""
    rules, free = start(rules).rules, zone & ~(1 << theirs)
    lines, their_marks = tuple(rules.windows), rules.everywhere & ~marks & ~free
    if not free >> ours & 1 or any(line & their_marks == line for line in lines):
        return False
    return -value(lines, their_marks, marks | 1 << ours, free ^ 1 << ours) >= must_win


def bits(words):
    return sum(1 << int(word) for word in words)


def confirm(rows):
    """Each node has a good move after each of theirs, and the last is the start of the game."""
    (rules, goal), *body = [row.split() for row in rows[1:]]
    for kind, *words in body:
        if kind == "node":
            at = words.index("zone")
            marks, zone, moves = bits(words[2:at]), words[at + 1 :], []
        elif kind == "play":
            moves.append(int(words[0]))
        elif kind == "end":
            for cell in map(int, zone):
                assert any(
                    keeps_goal(rules, goal == "win", marks, bits(zone), cell, m) for m in moves
                )
    assert kind != "play" and marks.bit_count() == (goal == "win")


def line_mutants(rows):
    """With the end cut off, or a line removed or moved up."""
    for at, row in enumerate(rows):
        before, after = rows[:at], rows[at + 1 :]
        yield from (before, before + after, [*before[:-1], row, *before[-1:], *after])


def word_mutants(rows):
    """With a word removed, changed or added."""
    cells = list(map(str, range(board(rows[1].split()[0])[0])))
    for at, words in enumerate(map(str.split, rows)):
        for place, word in enumerate(words):
            others = cells if word.isdigit() else ["pairs", "potential", "forcing", "win", "draw"]
            for new in ["", *(f"{word} {cell}" for cell in cells), *others]:
                if new != word:
                    row = " ".join([*words[:place], new, *words[place + 1 :]])
                    yield [*rows[:at], row, *rows[at + 1 :]]


WIN = """tictactoe certificate 1
3x4k3 win
mirror 0 3 2 1 0 7 6 5 4 11 10 9 8
node 1 marks 5 6 zone 0 1 2 4 7 9 10 11
play 4 forcing
play 7 forcing
end
node 2 marks 6 zone 0 1 2 3 4 5 7 8 9 10 11
play 5 node 1 mirror 0
play 3 forcing 9 1 11 2
play 5 forcing 4 7
end""".splitlines()


@pytest.mark.parametrize("rows", [SAMPLE.read_text().splitlines(), WIN], ids=["draw", "win"])
def test_a_changed_certificate_is_rejected_unless_it_is_still_a_proof(rows):
    proven, words = check(rows), list(word_mutants(rows))
    mutants = [*line_mutants(rows), *random.Random(1).sample(words, min(CHANGES, len(words)))]
    kept = [mutant for mutant in mutants if accepts(mutant)]
    assert 0 < len(kept) < len(mutants) / 3
    for mutant in kept:
        assert check(mutant).split(",")[0] == proven.split(",")[0]
        confirm(mutant)


@pytest.mark.parametrize("kind", ["pairs", "potential", "forcing"])
def test_an_answer_works_after_every_move_that_it_does_not_need(kind):
    chance, proof, accepted = random.Random(1), Proof("3x4k3", kind == "forcing"), 0
    while accepted < 150:
        cells, ours = chance.sample(range(12), chance.randint(8, 11)), chance.randint(1, 4)
        marks, zone = cells[:ours], cells[ours:]
        try:
            proof.begin("random", marks, zone)
        except RejectedError:
            continue
        for length in [2, 3, 4, 5] * 8:
            used = chance.sample(zone, min(length, len(zone)))
            try:
                needs = getattr(proof, f"by_{kind}")(used)
            except RejectedError:
                continue
            accepted += 1
            for cell in (cell for cell in zone if not needs >> cell & 1):
                assert keeps_goal("3x4k3", proof.must_win, bits(marks), bits(zone), cell, used[0])


@pytest.mark.parametrize(
    ("claim", "body", "fault"),
    [
        (
            "3x3k3 win",
            "node 1 marks 4 zone 0 1 2 3 5 6 7 8/play 0 node 1 mirror 0",
            "not been proven",
        ),
        ("3x3k3 win", "node 1 marks 4 zone 0 1 2 3 5 6 7 8/end", "no answer"),
        ("3x3k3 win", "node 1 marks 0 4 5 7 zone/end", "no answer"),
        ("3x3k3 win", "node 1 marks 4 zone 0 1 2 3 5 6 7 8/play 0 pairs 2 5 6 7", "out of place"),
        ("3x3k3 win", "node 1 marks 0 4 5 7 zone 1/play 1 potential", "out of place"),
        ("3x3k3 win", "node 1 marks 0 4 zone 1 2 3 5 6 7 8/play 1 forcing 2 8 3", "end with our"),
        ("3x3k3 win", "node 1 marks 0 2 zone 1 3 4 7/play 1 forcing", "win at once"),
        ("3x3k3 win", "node 1 marks 4 zone 0 1 2 3 4 5 6 7 8", "mark is in the zone"),
        (
            "3x4k3 win",
            "node 1 marks 6 zone 0 1 2 3 4 5 7 9 10 11/play 3 forcing 9 1 11 2",
            "in place of",
        ),
        ("3x3k3 draw", "mirror 0 1 0 2 3 4 5 6 7 8", "lines to lines"),
        ("1x3k4 draw", "mirror 0 1 1 2", "every cell once"),
        ("1x3k4 draw", "mirror 0 0 1 2/mirror 0 2 1 0", "name is taken"),
        (
            "1x3k3 draw",
            "node 1 marks zone 0 1/play 0 pairs/play 1 pairs/end/node 1 marks zone",
            "taken",
        ),
        ("1x4k3 draw", "node 1 marks zone 0 1 2 3/play 3 potential 0 1", "cut short"),
        ("1x4k3 draw", "node 1 marks zone 0 1 2 3/play 3 potential 0", "not below a half"),
        ("1x4k3 draw", "node 1 marks zone 0 1 2 3/play 3 pairs 0 0", "repeated"),
        ("1x4k3 draw", "node 1 marks zone 0 1 2/play 3 pairs 1 2", "outside the zone"),
        ("3x3k3 draw", "node 1 marks -1 zone", "not on the board"),
        ("3x3k1 win", "", "the board must be"),
        ("99x99k5 draw", "", "more than 1024"),
        ("3x3k3 loss", "", "second line"),
    ],
)
def test_forgeries(claim, body, fault):
    with pytest.raises(RejectedError, match=fault):
        check([certify.HEADING, claim, *body.split("/")])


@pytest.mark.parametrize(
    ("rules", "drawn"),
    [("1x2k2", 1), ("2x2k2", 0), ("3x3k3", 1), ("3x4k3", 0), ("4x5k4", 1), ("6x5k4", 0)],
)
def test_what_is_written_proves_the_known_value_and_no_other(rules, drawn):
    heading, _, *body = rows = written(rules)
    assert check(rows).startswith(rules) and ("draw" in check(rows)) == drawn
    assert not accepts([heading, f"{rules} {'win' if drawn else 'draw'}", *body])
    if len(start(rules).legal_moves) <= 9:
        confirm(rows)


def test_where_no_pairing_is_found_the_potential_serves():
    parts = []
    author = certify.Author("3x3k3", parts.append, megabytes=64)
    prover = author.prover

    class Unpaired:
        def __getattr__(self, name):
            return (lambda *_: None) if name == "pairs" else getattr(prover, name)

    author.prover = Unpaired()
    author.certify()
    assert "potential" in (text := "".join(parts)) and "draw" in check(text.splitlines())


@pytest.mark.parametrize("rules", ["3x3k3", "6x5k4", "4x9k4", "8x8k5", "2x7k3", "4x4x4"])
def test_the_checker_finds_the_lines_of_the_rules(rules):
    assert sorted(map(bits, board(rules)[1])) == sorted(start(rules).rules.windows)


@pytest.mark.parametrize("rules", ["connect4", "misere", "ultimate", "renju"])
def test_other_games_are_refused(rules):
    with pytest.raises(TicTacToeError, match="plain k in a row"):
        written(rules)


def test_the_commands(tmp_path):
    alone = [sys.executable, "-I", "-S", shutil.copy(TOOLS / "check_certificate.py", tmp_path)]
    text = run(TOOLS / "certify.py", "3x3", command=[sys.executable]).stdout
    (path := tmp_path / "proof.txt").write_text(text + "\n", newline="\r\n")
    done = run(path, command=alone)
    assert (done.returncode, done.stdout) == (0, f"Proven for {check(written('3x3k3'))}.\n")
    path.write_bytes(text.encode().replace(b"zone 0", b"zone \xff"))
    done = run(path, command=alone)
    assert (done.returncode, done.stdout) == (1, "") and "not on the board" in done.stderr
