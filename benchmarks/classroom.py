"""A class of 200 through `audit` and `check`: python -m benchmarks.classroom [STUDENTS]"""

import csv
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from zipfile import ZipFile

from .timing import ROOT

PROJECT = (ROOT / "tests/bots/project.py").read_text()
# Many students prune but cache nothing, which takes far longer than the audit's own work.
PRUNING = """
def _search(board, low, high):
    if terminal(board):
        return utility(board), None
    sign, best = 1 if player(board) == "X" else -1, None
    for move in sorted(actions(board)):
        value = _search(result(board, move), low, high)[0]
        if best is None or sign * value > sign * best[0]:
            best = value, move
        low, high = (max(low, value), high) if sign > 0 else (low, min(high, value))
        if low >= high:
            break
    return best
def minimax(board):
    return _search(board, -2, 2)[1]
"""
LINES = "0,1,2, 3,4,5, 6,7,8, 0,3,6, 1,4,7, 2,5,8, 0,4,8, 2,4,6"
PYTHON = """
import random
b, lines = ["-"] * 9, [LINES]
def show():
    for r in 0, 3, 6: print(" | ".join(b[r:r + 3]))
for n in range(9):
    show()
    mark = "XO"[n % 2]
    if COMPUTER and mark == "O":
        s = 1 + random.choice([i for i in range(9) if b[i] == "-"])
    else:
        while (s := input("Move (1-9): ")) not in list("123456789") or b[int(s) - 1] != "-":
            print("Invalid")
    b[int(s) - 1] = mark
    if any(all(b[i] == mark for i in lines[at:at + 3]) for at in range(0, 24, 3)):
        show(); print(mark, "wins"); break
else:
    show(); print("Draw")
"""
C = r"""
#include <stdio.h>
char b[] = "---------", s[999];
int L[] = {LINES};
void show() { for (int r = 0; r < 9; r += 3) printf("%c | %c | %c\n", b[r], b[r+1], b[r+2]); }
int main() {
  for (int n = 0; n < 9; n++) {
    char m = "XO"[n % 2];
    for (show(); ; puts("Invalid")) {
      printf("Move (1-9): ");
      if (!fgets(s, 999, stdin)) return 0;
      if (s[0] >= '1' && s[0] <= '9' && s[1] == '\n' && b[s[0] - '1'] == '-') break;
    }
    b[s[0] - '1'] = m;
    for (int i = 0; i < 24; i += 3)
      if (b[L[i]] == m && b[L[i+1]] == m && b[L[i+2]] == m) {
        show(); printf("%c wins\n", m); return 0;
      }
  }
  show(); puts("Draw");
}
"""
JAVA = """
public class TicTacToe {
  static char[] b = "---------".toCharArray();
  static int[] L = {LINES};
  static void show() {
    for (int r = 0; r < 9; r += 3) System.out.println(b[r] + " | " + b[r+1] + " | " + b[r+2]);
  }
  public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    for (int n = 0; n < 9; n++) {
      char m = "XO".charAt(n % 2);
      String s;
      for (show(); ; System.out.println("Invalid")) {
        System.out.print("Move (1-9): ");
        if ((s = in.nextLine()).matches("[1-9]") && b[s.charAt(0) - '1'] == '-') break;
      }
      b[s.charAt(0) - '1'] = m;
      for (int i = 0; i < 24; i += 3)
        if (b[L[i]] == m && b[L[i+1]] == m && b[L[i+2]] == m) {
          show(); System.out.println(m + " wins"); return;
        }
    }
    show(); System.out.println("Draw");
  }
}
"""


def bot(number: int, rng: Random) -> tuple[str, str]:
    """CS50 projects. Half prune and half cache; of ten, two miss a line and one does not load."""
    code = PROJECT + (PRUNING if number % 2 else "")
    fault = rng.choices(['"258", ', "import cache", "none"], [2, 1, 7])[0]
    return "tictactoe.py", code.replace(fault, "")


def game(number: int, rng: Random) -> tuple[str, str]:
    """Of ten, seven are in Python (three against the computer), two in Java and one in C."""
    python = PYTHON.replace("COMPUTER", str(number % 10 in (1, 4, 7)))
    others = {2: ("TicTacToe.java", JAVA), 5: ("tictactoe.c", C), 8: ("TicTacToe.java", JAVA)}
    name, code = others.get(number % 10, ("tictactoe.py", python))
    lines = LINES.replace("2,5,8", "0,1,2") if rng.random() < 0.2 else LINES
    return name, code.replace("LINES", lines)


def measure(command: str, make: Callable[[int, Random], tuple[str, str]], students: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        download, table, rng = Path(folder, "submissions.zip"), Path(folder, "marks.csv"), Random(1)
        with ZipFile(download, "w") as archive:
            for number in range(students):
                name, code = make(number, rng)
                archive.writestr(f"student{number}_{1000 + number}_{5000 + number}_{name}", code)
        words = [sys.executable, "-m", "tictactoe", command, str(download), "--csv", str(table)]
        for flags in [], ["--sandbox"]:
            table.unlink(missing_ok=True)
            began = time.perf_counter()
            done = subprocess.run([*words, *flags], capture_output=True, text=True)
            taken = time.perf_counter() - began
            if not table.exists():
                sys.exit(done.stderr)
            rows = csv.DictReader(table.read_text("utf-8-sig").splitlines())
            passed = Counter(row["passed"] for row in rows)
            assert passed.total() == students
            verdicts = f"{passed['True']} pass, {passed['False']} fail, {passed['']} neither"
            print(f"{' '.join([command, *flags])}, {students} students: {taken:.0f} s; {verdicts}")


def main(students: int = 200) -> None:
    measure("audit", bot, students)
    measure("check", game, students)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
