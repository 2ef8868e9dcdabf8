# Needs only Python 3.11 to 3.14. Without uv on PATH, it is installed into .tools/.
PYTHON ?= python3
UV := $(shell uv --version >/dev/null 2>&1 && echo uv || echo .tools/bin/uv)
TOOLS := $(filter .tools/%,$(UV))
# The sign-in tests start a provider from npm. Without Node.js, they skip.
PROVIDER := $(if $(shell command -v npm),node_modules)
RUN := $(UV) run --locked
# More workers than cores, as most slow tests are waiting for a real timer.
# Each takes a whole file, so what its tests share is made once. tests/conftest.py sets the order.
PYTEST := pytest -n 3 --dist loadfile --no-loadscope-reorder
# The tests start many processes, and each takes three times as long with no bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo serve test test-big lint tools zip

demo: $(TOOLS)
	$(RUN) --no-dev oyclass serve --demo $(ARGS)

serve: $(TOOLS)
	$(RUN) --no-dev oyclass serve $(ARGS)

test: $(TOOLS) $(PROVIDER)
	$(RUN) $(PYTEST) $(ARGS)

# Every test that uses the database, on a PostgreSQL and a Redis that last as long as the run.
test-big: $(TOOLS) $(PROVIDER)
	$(RUN) python -m tests.support.services $(PYTEST) -m database $(ARGS)

# This one also needs Node.js.
lint: $(TOOLS) node_modules
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) python -m django makemigrations --check --dry-run --settings tests.settings
	npx tsc
	npx biome ci --error-on-warnings
	npx eslint static/js
	node tests/tools/safari.js

# The folder that a teacher unzips and double-clicks, in dist/.
zip:
	$(PYTHON) deploy/laptop/pack.py

tools: $(TOOLS)
	$(UV) sync --locked

node_modules: package-lock.json
	npm ci
	touch $@

# Debian's Python may lack venv, and pip alone will do.
.tools/bin/uv:
	$(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv \
		|| { rm -rf .tools && $(PYTHON) -m pip install --quiet --target .tools uv; }
