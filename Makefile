PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
KILLS ?= 50
VENV_PYTHON := .venv/bin/python

.PHONY: run admin install install-cluster test test-cluster test-install faults lint bench lock

run: install
	@exec $(VENV_PYTHON) manage.py serve --host $(HOST) --port $(PORT)

admin: install
	@$(VENV_PYTHON) manage.py createsuperuser

install: .venv/run.installed $(if $(DATABASE_URL)$(REDIS_URL),.venv/cluster.installed)

install-cluster: .venv/cluster.installed

# Playwright's event loop breaks async tests that run after it, so the browser gets its own call.
test: .venv/dev.installed
	$(VENV_PYTHON) -m pytest --ignore tests/browser $(addprefix --ignore ,$(LEAVE_OUT))
	$(VENV_PYTHON) -m pytest tests/browser

# The suite again, on PostgreSQL and Redis servers of its own. It leaves out the tests that use no
# database, and those that try both anyway.
test-cluster: .venv/dev.installed
	$(VENV_PYTHON) -m tests.programs $(MAKE) --no-print-directory test \
		LEAVE_OUT="tests/engine tests/terminal tests/hosting tests/faults"

# Installs a wheel and the last commit, each with its dependencies, so it needs a package index.
test-install: .venv/dev.installed
	$(VENV_PYTHON) -m pytest tests/hosting/installing.py

faults: .venv/dev.installed
	TEST_KILLS=$(KILLS) $(VENV_PYTHON) -m pytest -s tests/faults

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
	$(LOCK) --constraint requirements/dev.txt --extra cluster -o requirements/cluster.txt

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Blackjack needs Python 3.11 or later. Name one with PYTHON=." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt | .venv/bin/pip
	@echo "Installing the locked dependencies into .venv ..."
	@$(VENV_PYTHON) -m pip install --quiet --disable-pip-version-check --require-hashes -r $<
	@touch $@
