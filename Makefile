PYTHON ?= python3
BIN = .venv/bin

.PHONY: install run test lint bench drill lock

install: .venv/dev.stamp

run: .venv/run.stamp
	@exec $(BIN)/python manage.py serve $(ARGS)

# The second run repeats the database tests on PostgreSQL. Each run lists what it skipped, and why.
test: install .venv/npm.stamp
	$(BIN)/pytest
	TEST_DATABASE=postgresql $(BIN)/pytest

lint: export MANX_DATA_DIR = build/lint
lint: install .venv/npm.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	$(BIN)/python manage.py spectacular --validate --fail-on-warn --file build/lint/schema.yml
	npm run --silent check

bench: install .venv/npm.stamp
	$(BIN)/python -m benchmarks $(ARGS)

drill: install
	$(BIN)/python -m tests.faults $(ARGS)

lock:
	uv pip compile -q pyproject.toml --universal --python-version 3.11 --generate-hashes \
		--custom-compile-command "make lock" -o requirements/run.txt
	uv pip compile -q pyproject.toml --group dev -c requirements/run.txt --universal \
		--python-version 3.11 --generate-hashes --custom-compile-command "make lock" \
		-o requirements/dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or \
		sys.exit("Manx needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/%.stamp: requirements/%.txt | $(BIN)/pip
	@echo "Installing $< into .venv"
	@$(BIN)/pip install --quiet --disable-pip-version-check --require-hashes -r $<
	@touch $@

.venv/npm.stamp: $(wildcard package-lock.json benchmarks/*/package-lock.json) | $(BIN)/pip
ifeq ($(shell command -v npm),)
	@echo "Skipped the npm packages, and so whatever needs them: npm is not installed."
else
	for folder in $(^D); do npm ci --silent --no-audit --prefix $$folder || exit; done
	@touch $@
endif
