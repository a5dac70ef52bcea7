PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test test-editors lint bench setup

demo: setup
	@for sample in samples/*.rps; do echo "# $$sample"; $(BIN)/refold learn $$sample || exit 1; echo; done

test: setup
	$(BIN)/pytest

# Needs Neovim 0.11 or later on PATH.
test-editors: setup
	REFOLD=$(abspath $(BIN)/refold) nvim --clean -n --headless -l tests/editors/neovim.lua

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: setup
	@for benchmark in folding analogy examples editor; do $(BIN)/python benchmarks/$$benchmark.py || exit 1; echo; done

# An editable install is not compiled by pip, and compiling at each start would double its time.
setup: $(INSTALLED)
	@$(BIN)/python -m compileall -q engine server

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
