"""Rules as people say them: "6x5, 4 in a row", "Connect Four", "exact gomoku"."""

from __future__ import annotations

import re

from .registry import VARIANTS

NUMBERS = "one|two|three|four|five|six|seven|eight|nine|ten"
BY = r" ?(?:x|by|\*) ?"
SIZE, SOLID = rf"(\d+){BY}(\d+)", rf"(\d+){BY}(\d+){BY}(\d+)"
K = r"(\d+)\W?in\W?a\W?(?:row|line)|(?<![a-z])k ?=? ?(\d+)|(\d+) to win"
FILLER = r"tic\W?tac\W?toe|noughts (and|&) crosses|\b(board|with|on|a|marks|classic|freestyle)\b"
USUAL_BOARDS = {"": "3x3", "3": "3x3", "5": "15x15"}  # for a k alone


def written(text: str) -> str:
    """The name that the words stand for, or "" if some of them stand for nothing."""
    text = " ".join(text[:200].replace("exactly", "exact").split())
    text = re.sub(rf"({NUMBERS})\b", lambda m: str(NUMBERS.split("|").index(m[0]) + 1), text)
    text = re.sub(r"\b3\W?d(imensional)?\b", "3d", text)
    solids, text = re.findall(SOLID, text), re.sub(SOLID, " ", text)
    sizes, text = re.findall(SIZE, text), re.sub(SIZE, " ", text)
    ks, text = re.findall(K, text), re.sub(K, " ", text)
    words = set(re.findall(r"\w+", re.sub(r"(?<=[a-z])\W(?=\d)", "", re.sub(FILLER, " ", text))))
    words.update(map("x".join, solids))
    if len(sizes) > 1 or len(ks) > 1 or re.match(r"-|[^\w\s,]+$", text):
        return ""
    board, k = "x".join(sizes[0]) if sizes else "", "".join(ks[0]) if ks else ""
    for variant in VARIANTS:
        for name, (rows, columns, usual) in variant.games.items():
            if {variant.aliases.get(word, word) for word in words} == set(name.split("-")):
                usual_board = board in ("", f"{rows}x{columns}", f"{columns}x{rows}")
                if usual_board and k in ("", str(usual)):
                    return name
                if variant.suffix is not None and f"-{name}" != variant.suffix:
                    return f"{board or f'{rows}x{columns}'}k{k or usual}{variant.suffix}"
        if variant.suffix is not None and words == set(variant.suffix.split("-")) - {""}:
            board = board or (USUAL_BOARDS.get(k, "") if k or not words else "")
            return f"{board}k{k}{variant.suffix}" if k else board + variant.suffix
    return ""
