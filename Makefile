PYTHON ?= python3
BIN = .venv/bin

.PHONY: install run test lint lock

install: .venv/dev.stamp

run: .venv/run.stamp
	$(BIN)/python manage.py serve

test: install
	$(BIN)/pytest
	TEST_DATABASE=postgresql $(BIN)/pytest

lock:
	uv pip compile -q pyproject.toml --universal --python-version 3.11 --generate-hashes \
		--custom-compile-command "make lock" -o requirements/run.txt
	uv pip compile -q pyproject.toml --group dev -c requirements/run.txt --universal \
		--python-version 3.11 --generate-hashes --custom-compile-command "make lock" \
		-o requirements/dev.txt

.venv/%.stamp: requirements/%.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --require-hashes -r $<
	touch $@
