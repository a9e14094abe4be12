"""What stands around a pasted board: quotes, comment signs, code, prose and labels."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import cycle, islice
from string import ascii_lowercase, digits

from ..rules.errors import NotationError
from ..system.text import quoted

MOST_LINES = 200
# "board = ", "char[][] b = " or "solve(" before a list, but not "move: " before a pair.
CODE = r"^([^,|/[]|\[\d?\]){0,80}([:=] *(?![\[(]\d+(, ?\d+)?[\])]\W*$)|(?=\[\[|\{\{))"
CODE += r"(?=[\[({]|np\.)"
# What makes a line a row even if it has words: a bar, a list, or three cells together.
ROW = r"\||\[\[|^\s*\[.*,|(?<!\S)([-xo._]\s+){2}[-xo._](?!\S)|^\s*[-.]*[xo][-.xo]{2}"
CELL_WORDS = r"\b(none|null|nil|nan|empty|win|loss|draw|array|tensor|dtype=.*)\b"
ROW_LABEL = r"\s*\|?\s*(\d+|[a-nq-w](?![a-nq-w]))(?!\d|,\d+ *\|)(?::|\)|\.(?= .*\|))?"


def is_rule(line: str) -> bool:
    """Only strokes, two of them together, and no lone one between bars, which would be a cell."""
    if not re.fullmatch(r"[-=_+:~|\s]+", line) or re.search(r"\| _+ \|", line):
        return False
    lone = any(field.strip() in ("-", "_") for field in line.split("|"))
    return not lone and bool(re.search(r"--|==|__|~~|[-=] ?\+|\+[-=]|:-|-:", line))


def unquoted(text: str) -> str:
    """Less the signs of a reply or a comment, and quotes around the whole or around each line."""
    text = re.sub(r"(?m)^> ?(?=.*[^\s>])", "", text)
    text = re.sub(r"(?m)^ *(?://|# (?=.*\|)|#(?= *[-+=]{4}))", "", text)
    quotes = "`" if re.search(r"""[\[({]\s*["']""", text) else "`\"'"  # a list needs its own
    for quote in quotes:
        string = rf"{quote}+(?!\s*\n)([^{quote}]{{3,}}?)(?:\\n)?{quote}+"
        text = re.sub(rf"(?m)^ *(?!```[^`]*\n){string} *[+,;]?\r?$", r"\1", text)  # not a fence
    return text


def body(text: str) -> list[str]:
    """The lines of the board, less a title above, a prompt below and any note after an arrow."""
    text = re.sub(r"(?m)^ *[a-z_][\w ]*[:=] *(?=\S+/)| (<-|\u2190).*", "", text)
    if len(lines := text.replace("\\n", "\n").splitlines()) > MOST_LINES:
        raise NotationError(f"a board is text of at most {MOST_LINES} lines")
    rows = _rows(lines)
    if not re.search(r"(?m)^[^#*]", rows) and re.search(r"[-._[]|\| +\|", rows):
        lines = [re.sub(r"^\s*[#*]+ ?", "", line) for line in lines]  # a comment, not empty cells
    lists = [re.sub(CODE, "", line) for line in lines]
    lines = lists if re.match(r"[\[({]|np\.", _rows(lists)) else lines
    lines = list(map(_unboxed, lines))
    prose = [at for at, line in enumerate(lines) if _is_prose(line)]
    board = [at for at, line in enumerate(lines) if line.strip() and at not in prose]
    if not board:
        return [] if prose else lines
    if between := [lines[at] for at in prose if board[0] < at < board[-1]]:
        raise NotationError(f"{quoted(between[0].strip())} stands between the rows: give one board")
    above = max((at + 1 for at in prose if at < board[0]), default=0)
    return lines[above : min((at for at in prose if at > board[-1]), default=len(lines))]


def _unboxed(line: str) -> str:
    """[x][o][ ] is a row of boxes, and a lone [x] is a mark that stands out."""
    if re.fullmatch(r"\s*(\w+\s*)?(\[[^][,]{0,3}\]\s*){3,}", line):
        return re.sub(r"\]\s*\[|[][]", "|", line.rstrip())
    return re.sub(r"[\[(]([xo\u25cf])[\])]", r" \1 ", line)


def _is_prose(line: str) -> bool:
    words = re.findall(r"[^\W\d_]{3,}", re.sub(CELL_WORDS, "", line))
    worded = any(len(re.sub("[xob]", "", word)) > 1 and word.strip("ry") for word in words)
    fence_or_prompt = re.fullmatch(r"(```|~~~).*|[xo]?\s*[>:?]+|[xo]\d?[:?][\d ,]+", line.strip())
    return bool(worded or fence_or_prompt) and not re.search(ROW, line)


def _rows(lines: list[str]) -> str:
    return "\n".join(line.strip() for line in lines if line.strip() and not _is_prose(line))


def unlabelled(lines: list[str]) -> Iterator[tuple[list[str], int | None, bool]]:
    """The lines with and without labels; how many columns were named; whether the rows were."""
    words = [re.findall(r"[^-\s|,;:+=_()\[\]\"]+", line) for line in lines]
    content = [at for at, line in enumerate(lines) if line.strip() and not is_rule(line)]
    heads = [at for at in content[:1] + content[-1:] if _counts(words[at])]
    heads = [at for at in heads if len(words[at]) == len(words[heads[0]])]
    if len(content) > 1 and len(words[content[1]]) > 25 and _counts(words[content[1]]):
        heads = content[1::-1]  # our widest picture puts the tens above the units
    for dropped in [heads, []] if heads else [[]]:
        rows = [line for at, line in enumerate(lines) if at not in dropped]
        for bare in filter(None, [_without_row_labels(rows), rows]):
            yield bare, len(words[dropped[0]]) if dropped else None, bare is not rows


def _counts(labels: list[str]) -> bool:
    """Whether they count up from the start, in numbers or letters."""
    count, skipping_i = len(labels), ascii_lowercase.replace("i", "")
    series = [range(count), range(1, count + 1), *map(cycle, (digits, ascii_lowercase, skipping_i))]
    return count > 1 and any(labels == list(map(str, islice(each, count))) for each in series)


def _without_row_labels(lines: list[str]) -> list[str] | None:
    """A row's label comes first, and may come again at the end."""
    found = [re.match(ROW_LABEL if "|" in line else ROW_LABEL + "[,;\t]?", line) for line in lines]
    labels = [match[1] for match in found if match]
    if not (_counts(labels) or _counts(labels[::-1]) or len(lines) == len(labels) == 1):
        return None
    twice, bare = all(match.string.split()[-1] == match[1] for match in found if match), []
    for line, match in zip(lines, found, strict=True):
        line = line.rstrip().removesuffix(match[1]) if match and twice else line
        bare.append(line[match.end() :].removeprefix(" ") if match else line)
    return bare
