"""Compiles the hot loops if it can. Without a compiler, the same files run as Python."""

from Cython.Build import cythonize
from setuptools import Extension, setup

HOT = ["prover", "search", "board", "lineboard", "ultimateboard"]

extensions = cythonize(
    [Extension(f"tictactoe.engine.{name}", [f"tictactoe/engine/{name}.py"]) for name in HOT],
    build_dir="build",
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,  # the .pxd files give the C types
        "infer_types": True,
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
    },
)
for extension in extensions:
    extension.optional = True  # set here because cythonize drops it

setup(ext_modules=extensions)
