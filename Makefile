PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
PEERS := $(CURDIR)/.tools/peers
NEWEST := $(CURDIR)/.tools/newest
EXTENSION := vscode-extension
NPM := npm --prefix $(EXTENSION) --silent
MODULES := $(EXTENSION)/node_modules/.package-lock.json

.PHONY: demo test test-newest test-editors vsix screenshots lint bench counts setup

demo: setup
	@for sample in samples/*.rps; do echo "# $$sample"; $(BIN)/refold learn $$sample || exit 1; echo; done
	$(BIN)/refold learn samples/python/stubs.py
	$(BIN)/refold learn samples/planning/clearblock/domain.pddl samples/planning/clearblock/clearblock-*.pddl
	$(BIN)/refold prove samples/proofs/bow_tie.rules

test: setup
	$(BIN)/pytest

# On the newest Python of conda-forge. Needs micromamba. Delete .tools/newest to get a later one.
test-newest: $(NEWEST)/.installed
	$(NEWEST)/bin/python --version
	$(NEWEST)/bin/pytest -q -p no:cacheprovider

# Needs Neovim 0.11 or later, code-server and chromium on PATH.
test-editors: vsix
	PATH="$(abspath $(BIN)):$$PATH" nvim --clean -n --headless -l tests/editors/neovim.lua
	$(NPM) run check
	$(NPM) test

# dist/refold.vsix, with the server's wheel inside. Needs Node.js 20 or later.
vsix: setup $(MODULES)
	rm -rf $(EXTENSION)/dist
	mkdir -p dist
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir $(EXTENSION)/dist .
	cp LICENSE $(EXTENSION)/dist
	$(NPM) run package

# The pictures in docs/images, from the real editor.
screenshots: vsix
	$(NPM) run screenshots

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: setup $(PEERS)/.installed
	@for benchmark in features folding analogy examples planning proving; do $(BIN)/python benchmarks/$$benchmark.py || exit 1; echo; done
	$(BIN)/python benchmarks/likeness.py speed --pylint $(PEERS)/bin/pylint
	$(BIN)/python benchmarks/pddl_reading.py $(PEERS)/bin/python
	$(BIN)/python benchmarks/planning_lama.py --python $(PEERS)/bin/python

# The counts of operations and words that the search ships with. See docs/words.md.
counts: setup
	$(BIN)/python scripts/count_code.py

# An editable install is not compiled by pip, and compiling at each start would double its time.
setup: $(INSTALLED)
	@$(BIN)/python -m compileall -q engine server

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

$(NEWEST)/.installed: pyproject.toml
	rm -rf $(NEWEST)
	micromamba create --quiet --yes --prefix $(NEWEST) --channel conda-forge python pip
	$(NEWEST)/bin/pip install --quiet --editable '.[dev]'
	touch $@

$(MODULES): $(EXTENSION)/package-lock.json
	$(NPM) ci

$(PEERS)/.installed:
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet pylint pyperplan up-fast-downward
	touch $@
