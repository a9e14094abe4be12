"""Bytes to text, and other people's text made safe to show."""

from __future__ import annotations

import codecs
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from io import BufferedReader
from itertools import chain, count
from json import detect_encoding

JOINERS = "\u180e\u200c\u200d\U000e0020-\U000e007f"  # with Mongolian's, and the tags of flags
# Unprintable to Python, but part of names: those, and emoji and ideographs newer than it is.
IN_NAMES = f"[{JOINERS}\U0001f000-\U0001fbff\U00020000-\U0003fffd]"
FILLERS = "\u115f\u1160\u3164\uffa0"  # Korean's, which are letters but show nothing
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def harmless(text: str, limit: int = 200) -> str:
    """Cut someone else's text to one line that cannot drive a terminal."""
    return "".join(
        char if char.isprintable() or re.match(IN_NAMES, char) else " " if char.isspace() else "?"
        for char in text[:limit]
    )


def visible(text: str) -> str:
    """Without pasted text's spare spaces and unseen marks, but with those that join its letters."""
    kept = ""
    for char in text:
        if re.match(f"[{JOINERS}]", char):
            shown = not (kept[-1:].isascii() or kept[-1].isspace())
        else:
            shown = unicodedata.category(char) != "Cf" and char not in FILLERS
        if shown:
            kept += char
    return " ".join(kept.split())


def quoted(value: object) -> str:
    """Show a bad value, briefly, inside an error message."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a huge number"
    return harmless(text, 60) + ("..." if len(text) > 60 else "")


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def distinct(names: Iterable[str], key: Callable[[str], str] = str) -> list[str]:
    """The names, with a number after any whose key is already taken."""
    taken: dict[str, str] = {}
    for name in names:
        choices = chain([name], (f"{name} ({number})" for number in count(2)))
        free = next(choice for choice in choices if key(choice) not in taken)
        taken[key(free)] = free
    return list(taken.values())


def decode(data: bytes) -> str:
    """A file's text. Raises ValueError if it is none."""
    try:
        from charset_normalizer import from_bytes
    except ModuleNotFoundError:  # a bare clone
        return data.decode("utf-8-sig")
    found = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"))
    # It files readings with one hash as duplicates, and Latin-1 can hash like its UTF-16 reading.
    readings = [reading for match in found for reading in (match, *match.submatch)]
    # Not best(), which looks for prose, and garbles a short file with one accent in it.
    return min(map(str, readings), key=lambda text: len(re.findall("[^\t-~]", text)))


def read_lines(pipe: BufferedReader, longest: int) -> Iterator[str]:
    """Lines as they arrive. One that reaches `longest` comes at once, and its rest is dropped."""
    decoder = codecs.getincrementaldecoder(detect_encoding(pipe.peek(4)[:4]))("replace")
    # Not a text file's readline, which would sit on a lone CR in case an LF follows.
    line, after_return = "", False
    while chunk := pipe.read1():
        text = decoder.decode(chunk)
        if after_return:
            text = text.removeprefix("\n")
        after_return = text.endswith("\r")
        for part, ending in re.findall("([^\r\n]*)(\r\n?|\n|$)", text):
            if len(line) < longest:
                line = (line + part)[:longest]
                if ending or len(line) == longest:
                    yield line
            if ending:
                line = ""
    if 0 < len(line := line + decoder.decode(b"", final=True)) < longest:
        yield line
