"""Run every benchmark, or those named: python -m benchmarks [NAME...]"""

import subprocess
import sys
import tempfile

from .timing import ROOT

NAMES = [
    "startup",
    "rules",
    "renju",
    "levels",
    "audit",
    "classroom",
    "solver",
    "certificates",
    "connect4",
    "strength",
    "review",
    "web",
    "rl",
]

if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        if name not in NAMES:
            sys.exit(f"unknown benchmark {name!r}: try {', '.join(NAMES)}")
        print(f"\n## {name}", flush=True)
        # A process each: some pin themselves to a core, or switch off the collector.
        code = f"from benchmarks.{name} import main; main()"
        if name in ("levels", "rl", "review"):  # the checkout would hide the compiled build
            code = f"import sys; sys.path.append({str(ROOT)!r}); {code}"
            subprocess.run([sys.executable, "-c", code], check=True, cwd=tempfile.gettempdir())
        else:
            subprocess.run([sys.executable, "-c", code], check=True)
