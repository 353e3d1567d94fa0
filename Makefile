PYTHON ?= python3
# Shells and conda export a HOST of their own, so only `make run HOST=...` may set this.
HOST := 127.0.0.1
PORT ?= 8000
KILLS ?= 50
# Many tests wait on a server or a clock, so three keep two cores busy.
WORKERS ?= 3
PART := sqlite
VENV_PYTHON := .venv/bin/python
PYTEST := $(VENV_PYTHON) -m pytest --numprocesses $(WORKERS) --dist worksteal

.PHONY: run admin install install-cluster test test-cluster test-install faults lint questions bench soak lock

run: install
	@exec $(VENV_PYTHON) manage.py serve --host $(HOST) --port $(PORT)

admin: install
	@$(VENV_PYTHON) manage.py createsuperuser

install: .venv/run.installed .venv/simulator.installed $(if $(DATABASE_URL)$(REDIS_URL),.venv/cluster.installed)

install-cluster: .venv/cluster.installed

# Playwright's event loop breaks async tests that run after it, so the browser gets its own call.
test: .venv/dev.installed
	$(PYTEST) --part $(PART) --ignore tests/browser
	$(PYTEST) --part $(PART) tests/browser

# The tests that need PostgreSQL, and again all that use a database, on servers of its own.
test-cluster: .venv/dev.installed
	$(VENV_PYTHON) -m tests.programs $(MAKE) --no-print-directory test PART=cluster

# Installs a wheel and the last commit, each with its dependencies, so it needs a package index.
test-install: .venv/dev.installed
	$(PYTEST) tests/hosting/installing.py

faults: .venv/dev.installed
	TEST_KILLS=$(KILLS) $(VENV_PYTHON) -m pytest -s tests/faults

# Biome needs Node. biome.json leaves out the scripts and styles that are older than this check.
lint: .venv/dev.installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	npx --yes @biomejs/biome@2.6.11 ci --error-on-warnings
	$(VENV_PYTHON) manage.py makemigrations --check --dry-run --settings tests.settings

questions: .venv/dev.installed
	$(VENV_PYTHON) -m tables.coach.rated.making

bench: .venv/dev.installed
	@FREEBJ="$(FREEBJ)" $(VENV_PYTHON) -m tests.bench $(if $(QUICK),--quick)

soak: .venv/dev.installed
	@$(VENV_PYTHON) -m tests.bench.soak

LOCK := .venv/bin/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
AS_DEV := --constraint requirements/dev.txt
WITHOUT_NUMBA := --no-emit-package numba --no-emit-package llvmlite
lock: .venv/dev.installed
	$(LOCK) pyproject.toml --all-extras --group dev -o requirements/dev.txt
	$(LOCK) pyproject.toml $(AS_DEV) $(WITHOUT_NUMBA) -o requirements/run.txt
	$(LOCK) pyproject.toml $(AS_DEV) $(WITHOUT_NUMBA) --extra cluster -o requirements/cluster.txt
	echo numba | $(LOCK) - $(AS_DEV) --no-emit-package numpy -o requirements/simulator.txt

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Blackjack needs Python 3.11 or later. Name one with PYTHON=." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

PIP_INSTALL := $(VENV_PYTHON) -m pip install --quiet --disable-pip-version-check --require-hashes

# Where autobahn has no wheel, this setting builds it with no compiler.
.venv/%.installed: requirements/%.txt | .venv/bin/pip
	@echo "Installing the locked dependencies into .venv ..."
	@AUTOBAHN_USE_NVX=0 $(PIP_INSTALL) -r $<
	@touch $@

.venv/simulator.installed: requirements/simulator.txt | .venv/run.installed
	@$(PIP_INSTALL) --only-binary :all: --no-deps -r $< || \
		echo "Without numba, the site runs but its simulator does not. To try again, delete $@."
	@touch $@
