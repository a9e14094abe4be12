"""Answering the questions that a game asks before its first move."""

from __future__ import annotations

import re

from .reading import NAMES, PAUSE, words

MOVE = (
    r"\b(move|position|rows?|col\w*|cell|square|spot|slot|box|where|coord\w*|location|turn)\b|1\W+9"
)
NOT_A_MOVE = r"\by\W+n\b|yes\W+no|\b(first|name|press|again|size|how many|number of)\b"
OPTION = r"""(?:^|[\s\[("'])(\w)["']?\s*(?:[-.):\]=>]+|(?<=^\d),|,?\s*(?:for|to|para|pour)\b)\s*"""
OPTION += r"(\w.*?)(?=,|$|\s\W?\d\W)"
PERSON = r"(human|player|man|user|j[ou]gador|joueur|spieler)"
# A menu's entries, from the most wanted down.
WANTED = [
    rf"two|2\W*{PERSON}|multi|friend|pvp|{PERSON}\W*(1\W*)?(vs?|versus|x|contr[ae])\W*{PERSON}",
    r"another|other player|with (a )?(human|player)|^(vs\W*)?(human|player)$",
    "hard|impossible|unbeatable|expert",
    r"start|new game|play\b|\bx\b|yes",
]
GUESSES = ["1", "y", "X", "", "2", "x", "s", "3", "yes", "start", "play", "start user user"]


def menu(lines: list[str]) -> list[tuple[str, str]]:
    """Each entry's key and words."""
    text = "\n".join(" ".join(line.lower().split()) for line in lines[-14:])
    return [each for each in re.findall(OPTION, text, re.MULTILINE) if words([each[1]])]


def asked(lines: list[str]) -> set[str]:
    """What tells one question from another: two menus may end in the same prompt."""
    return {*words(lines)[-1:], *(text for _, text in menu(lines))}


def likely_answers(lines: list[str], given: tuple[str, ...]) -> list[str]:
    """The best first; none if it asks for a move, or if the question is not understood."""
    said = words(lines)
    if not said:
        return []
    question, recent = said[-1], "\n".join(said[-8:])
    name = NAMES[NAMES[0] in given]
    if re.search(
        r"\b(names?|nickname|nome?|nombre d[eu]l? j(?!oueur)|pseudo|pr[eé]nom)\b", question
    ):
        return [name]
    last_sentence = re.split(r"[.!] (?=\w{3})", question)[-1]
    if re.search(MOVE, question) and not re.search(NOT_A_MOVE, last_sentence):
        return []
    if re.search(PAUSE, question):
        return [""]
    if re.search(r"\by\W+(or\W+)?n\b|\byes\W+(or\W+)?no\b|\bready\b", question):
        reply = "no" if re.search("instruction|rules|help|computer|load", question) else "yes"
        return [reply, reply[0]] if reply in question else [reply[0], reply[0].upper(), reply]
    options = menu(lines)
    for wanted in WANTED if len(options) > 1 else ():
        if found := [key for key, text in options if re.search(wanted, text)]:
            return list(dict.fromkeys([found[0], found[0].upper()]))
    if re.search(
        r"\bx\W+(o\w*\W+)?[o0]\b|\b[o0]\W+(o\w*\W+)?x\b|s[iy]mbol|marker|sign\b", question
    ):
        return ["O", "o"] if "X" in given or "x" in given else ["X", "x"]
    if re.search(rf"(how many|number of|nombre de|quantos) (human )?{PERSON}", question):
        return ["2"]
    if re.search(
        "size|dimension|taille|taman|tamañ|number of (rows|col)|how many (rows|col)", question
    ):
        return ["3"]
    if re.search(r"\b(first|starts?|rounds|games|difficulty|level|mode)\b", question):
        return ["1", "y", NAMES[0], "X", "hard"]
    if offer := re.search(r"\b(play|start|begin)\b.* (enter|press|type) \W?(\w)\b", recent):
        return [offer[3]]
    if re.search(r"^(enter )?player\W*(1|2|one|two)\W*$", question) and "name" in recent:
        return [name]
    return [key for key, _ in options] if 1 < len(options) < 7 else []
