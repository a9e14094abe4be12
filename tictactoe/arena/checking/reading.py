"""What a game's sentences say: what it asks, and who it says has won."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...notation.symbols import plain

NAMES = ("Ann", "Bob")
# In English, and then in the other languages that homework most often comes in.
WIN = (
    r"\b(wins?|won|winner|victor\w*|congrat\w*|beats?|defeats"
    r"|gan[aoóh]\w*|venc\w+|vit[oó]ria|gagn\w*|vainqueur|victoire|gew[io]nn\w*|sieg\w*"
    r"|vin[ct]\w+|wygr\w+|kazan\w+|menang|pemenang\w*|побед\w+|выигр\w+)\b"
)
LOSS = r"\b(los[et]s?|loose[sr]?|loser|perd\w+|verl(or|ier)\w*|проигр\w+)\b"
DRAW = (
    r"\b(draw|drawn|drew|tie|tied|cat'?s?|stalemate|no ?(one|body)( has| is the)? w[io]n\w*"
    r"|no winners?|neither|empat\w+|[eé]galit[eé]|nul|unentschieden|paregg\w+|remis"
    r"|berabere|ничья)\b"
)
SCORE = r"score\b.*\d|\b(wins?|ties?|draws?|losses)\W*\d|\d (wins|ties|draws|losses)\W+\d"
CRASH = (
    r"Traceback \(most recent|Exception in thread|terminate called|stack smashing|^Node\.js v"
    r"|^(Syntax|Indentation|Tab)Error: "  # Python gives these with no traceback
)
NO_RESULT = r"\W*(the )?((game|match)( is| has)? (over|end(ed|s)?|finished)|end)\W*"
PAUSE = r"(press|hit)\W+(the\W+)?(enter|any|return|a key)"
PLAYER = r"player|p|user|j[ou]gador|joueur|spieler|giocatore|gracz|oyuncu|pemain|игрок"
LABELS = {
    "X": r"(?<!\w)(?<!\w')x(?=s?\b)|(?<=player)x\b",
    # Before some words it is Portuguese for "the".
    "O": r"(?<!\w)(?<!\w')o(?=s?\b)(?! (jog|vencedor|ganhador|comp))|(?<=player)o\b",
    "1": rf"\b({PLAYER})[\W_]{{0,3}}(0?1|one)\b|\b(first|1st) player",
    "2": rf"\b({PLAYER})[\W_]{{0,3}}(0?2|two)\b|\b(second|2nd) player",
    **{name: rf"\b{name.lower()}" for name in NAMES},
}
SOLO_LABELS = {
    "computer": r"\b(comp(uter|utador\w?)?|cpu|pc|a\.?i|(ro)?bot|machine|ordinateur|i)\b",
    "you": r"\b(you|tu|vous|você|voce|du|human|user|player(?!\W*([xo\d]|one|two)\b))\b",
}


def words(lines: list[str]) -> list[str]:
    """The lines that are sentences, in lower case."""
    return [" ".join(line.split()) for line in map(plain, lines) if _is_words(line)]


def _is_words(line: str) -> bool:
    return any(len(re.sub("[xo]", "", word)) > 1 for word in re.findall(r"[^\W\d_]{3,}", line))


def has_picture(lines: list[str]) -> bool:
    return sum(bool(line.strip()) and not words([line]) for line in lines) >= 3


def template(line: str) -> str:
    """A line, less whatever changes from one turn to the next."""
    line = re.sub("|".join(LABELS.values()), "@", " ".join(plain(line).split()))
    return re.sub(r"\d+(\W+\d+)*", "#", line)


def prompt(lines: list[str]) -> str:
    """The template of the last line that can be a question."""
    asking = (line for line in reversed(lines) if re.search(r"[^\W\d_]{2}|[>:?]\s*$", line))
    return template(next(asking, ""))


def labels(text: str) -> set[str]:
    """The players that a text names."""
    patterns = LABELS | SOLO_LABELS
    return {label for label, pattern in patterns.items() if re.search(pattern, plain(text))}


@dataclass
class Vocabulary:
    """One game's words for a result, besides those that any game may use."""

    win: str = ""  # these two as the teacher gives them, with | between alternatives
    draw: str = ""
    wins: set[str] = field(default_factory=set)  # templates that come only after a win
    draws: set[str] = field(default_factory=set)

    def announcements(self, lines: Iterable[str]) -> tuple[list[str], list[str]]:
        """The lines that tell of a win, and of a draw."""
        lines = [line for line in lines if not re.search(SCORE, plain(line))]
        draws = [line for line in lines if re.search(_either(DRAW, self.draw), plain(line))]
        others = [line for line in lines if template(line) not in self.draws and line not in draws]
        wins = [line for line in others if self.says_won(line) or template(line) in self.wins]
        # A game may rightly say that the board is full and that somebody has won.
        return wins, draws or [line for line in lines if template(line) in self.draws and not wins]

    def says_won(self, text: str) -> bool:
        """In words whose meaning is known."""
        return bool(re.search(_either(f"{WIN}|{LOSS}", self.win), plain(text)))


def _either(pattern: str, given: str) -> str:
    phrases = filter(None, map(str.strip, plain(given).split("|")))
    return "|".join([pattern, *map(re.escape, phrases)])
