PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
VENV_PYTHON := .venv/bin/python

.PHONY: run admin install test lint bench lock

run: install
	@$(VENV_PYTHON) manage.py serve --host $(HOST) --port $(PORT)

admin: install
	@$(VENV_PYTHON) manage.py migrate --verbosity 0
	@$(VENV_PYTHON) manage.py createsuperuser

install: .venv/run.installed

# Playwright's event loop breaks async tests that run after it, so the browser gets its own call.
test: .venv/dev.installed
	$(VENV_PYTHON) -m pytest --ignore tests/browser
	$(VENV_PYTHON) -m pytest tests/browser

lint: .venv/dev.installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	$(VENV_PYTHON) manage.py makemigrations --check --dry-run --settings tests.settings

bench: .venv/dev.installed
	@$(VENV_PYTHON) -m tests.bench $(if $(QUICK),--quick)

# Needs uv.
LOCK := uv pip compile --quiet pyproject.toml --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
lock:
	$(LOCK) --extra cluster --group dev -o requirements/dev.txt
	$(LOCK) --constraint requirements/dev.txt -o requirements/run.txt

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Blackjack needs Python 3.11 or later. Name one with PYTHON=." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt | .venv/bin/pip
	@echo "Installing the locked dependencies into .venv ..."
	@$(VENV_PYTHON) -m pip install --quiet --disable-pip-version-check --require-hashes -r $<
	@touch $@
