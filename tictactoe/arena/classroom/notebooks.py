"""A Jupyter notebook as plain files: its code, and what its cells write."""

from __future__ import annotations

import ast
import re
import shlex
import warnings
from functools import cache
from typing import Any, NamedTuple

from ...rules.errors import needing_extra

RUN_THEIR_CODE = ("time", "prun", "capture")
BUILT_IN = {"display": "print", "get_ipython": "lambda: None"}
FUTURE = r"(?m)^from __future__ import [\w, ]+"
AUTOMAGIC = r"(\w+)( +(?![-+*/%|&^<>]*=|[(\[,]).*)?"  # a cell of one line may leave out its %
UNREADABLE = SyntaxError, ValueError, RecursionError, MemoryError


class Notebook(NamedTuple):
    code: str
    files: dict[str, str]  # by the names that %%writefile gave them


def read(text: str) -> Notebook:
    """Raises ValueError if it is no notebook."""
    with needing_extra("notebooks"):
        import nbformat
        from IPython.core.inputtransformer2 import TransformerManager
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a student's "\d" is not the teacher's concern
        try:
            document = nbformat.reader.reads(text)
            # If it gives no version, converting it would drop its code.
            cells = (document if "cells" in document else nbformat.convert(document, 4)).cells
            sources = ["".join(cell.source) for cell in cells if cell.cell_type == "code"]
        except Exception:  # nbformat has no one error for a damaged file
            raise ValueError("not a notebook") from None
        magics = _Magics(TransformerManager())
        code = "\n".join(map(magics.python, sources))
    # Any cell may start with an import from __future__, which a file must have at its top.
    opening = re.findall(FUTURE, code)
    opening += [f"{name} = {value}" for name, value in BUILT_IN.items() if f"{name}(" in code]
    return Notebook("\n".join([*opening, re.sub(FUTURE, "", code)]), magics.files)


class _Magics(ast.NodeTransformer):
    """IPython makes each magic a call of get_ipython(). This does without it."""

    def __init__(self, transformer: Any) -> None:
        self.transformer = transformer
        self.files: dict[str, str] = {}

    def python(self, cell: str) -> str:
        if (line := re.fullmatch(AUTOMAGIC, cell.strip())) and line[1] in _line_magics():
            cell = f"%{line[0]}"
        try:
            cell = self.transformer.transform_cell(cell)
            return ast.unparse(self.visit(ast.parse(cell))) if "get_ipython()" in cell else cell
        except UNREADABLE:
            return cell  # it fails when it is run, as it does in Jupyter

    def visit_Expr(self, node: ast.Expr) -> Any:
        if (code := self._meaning(node.value)) is None:
            return self.generic_visit(node)
        return ast.parse(code).body or ast.Pass()

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """As in `move = %time best(board)` and `names = !ls`."""
        if (code := self._meaning(node)) is None:
            return self.generic_visit(node)
        return ast.parse(code.strip() or "[]", mode="eval").body

    def _meaning(self, node: ast.expr) -> str | None:
        """The Python that a magic runs, which for most is none. None if it is no magic."""
        if not (isinstance(node, ast.Call) and ast.unparse(node.func).startswith("get_ipython().")):
            return None
        if not ast.unparse(node.func).endswith("_magic"):
            return ""  # a shell command
        name, line, body = [*map(ast.literal_eval, node.args), ""][:3]
        if name in RUN_THEIR_CODE:
            return self.python(body or (line if name == "time" else ""))
        if name not in ("writefile", "file", "run"):
            return ""
        words = shlex.split(line)
        path = next((word for word in words if not word.startswith("-")), "")
        if name != "run":
            earlier = self.files.get(path, "") if {"-a", "--append"} & set(words) else ""
            self.files[path] = earlier + body
            return ""
        path = path.removesuffix(".py") + ".py"
        return self.files.get(path, f"exec(open({path!r}, 'rb').read())")


@cache
def _line_magics() -> set[str]:
    from IPython.core import alias, magics

    kinds = (getattr(getattr(magics, name), "magics", None) for name in dir(magics))
    names = {name for kind in kinds if isinstance(kind, dict) for name in kind.get("line", ())}
    return names | {"clear", *dict(alias.default_aliases())}
