PYTHON ?= python3
BIN := .venv/bin

.PHONY: run build test lint unit browser bench

run: .venv/installed
	$(BIN)/simplex serve

build: .venv/installed
	$(BIN)/simplex build --out _site

test: lint unit browser

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The rules' tests then run again inside Pyodide, less those that need Hypothesis or icepool.
unit: .venv/installed node_modules/installed
	$(BIN)/pytest -q -n 2 --ignore tests/browser
	node benchmarks/in_pyodide.mjs -m pytest -q --noconftest -p no:cacheprovider -p no:faulthandler --capture=sys \
		--ignore-glob '*_properties.py' --ignore-glob '*_icepool.py' --ignore tests/dice/test_launch.py \
		tests/dice tests/games tests/table

browser: .venv/installed node_modules/installed
	$(BIN)/pytest -q -n 2 tests/browser

bench: .venv/installed node_modules/installed
	$(BIN)/python -m benchmarks.launch
	$(BIN)/python -m benchmarks.taps
	$(BIN)/python -m benchmarks.live_table
	$(BIN)/python -m benchmarks.package
	node benchmarks/in_pyodide.mjs -m benchmarks.features
	for each in odds combat tags; do \
		$(BIN)/python -m benchmarks.$$each && node benchmarks/in_pyodide.mjs -m benchmarks.$$each || exit; \
	done

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

node_modules/installed: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
