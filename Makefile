PYTHON ?= python3
FUZZ_SECONDS ?= 120
BIN = .venv/bin
BIOME = npx --yes @biomejs/biome@2.6.11

.PHONY: test test-firefox lint format-js bench fuzz mutants weights ultimate-weights book windows versions

test: .venv/test
	$(BIN)/python -m pytest -qra -n auto --maxprocesses 4

test-firefox: .venv/test
	TEST_BROWSER=firefox $(BIN)/python -m pytest -qra -n 2 tests/web/test_*_page.py

lint: .venv/test .venv/lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIOME) ci --error-on-warnings

format-js:
	$(BIOME) check --write

fuzz: .venv/fuzz
	$(BIN)/python -m tools.fuzz $(FUZZ_SECONDS)

mutants: .venv/mutants
	$(BIN)/python -m tools.mutate $(ONLY)

bench: .venv/bench
	$(BIN)/python -m pip install -q .
	$(BIN)/python -m benchmarks $(ONLY)

# As scripts, these three import the installed package, whose search is compiled.
weights: .venv/weights
	$(BIN)/python -m pip install -q .
	$(BIN)/python tools/fit_weights.py tictactoe/engine/search

ultimate-weights: .venv/weights
	$(BIN)/python -m pip install -q .
	$(BIN)/python tools/fit_ultimate.py tictactoe/engine/search

book: .venv/test
	$(BIN)/python -m pip install -q .
	$(BIN)/python tools/make_book.py tictactoe/engine/proof/book.txt

windows:
	tools/windows

versions:
	tools/versions lowest
	tools/versions newest

# .venv/NAME records that the extra NAME is installed. Compiling is left to those that need it.
.venv/%: pyproject.toml
	test -d $(BIN) || $(PYTHON) -m venv .venv
	CC=false $(BIN)/python -m pip install -q ".[$*]"
	touch $@
