"""Run every benchmark, or those named: python -m benchmarks [NAME...]"""

import sys
from importlib import import_module

NAMES = ["startup", "rules", "levels", "audit", "solver", "strength", "web", "rl"]

if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        if name not in NAMES:
            sys.exit(f"unknown benchmark {name!r}: try {', '.join(NAMES)}")
        print(f"\n## {name}", flush=True)
        import_module(f"benchmarks.{name}").main()
