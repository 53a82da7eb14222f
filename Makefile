PYTHON ?= python3
MARKS ?= not slow and not install
BIN := .venv/bin
INSTALLED := .venv/.installed
# Playing needs no development tools, and psycopg only if a setting may name PostgreSQL.
EXTRAS := $(if $(DATABASE_URL)$(TREKANT_SETTINGS_FILE),[postgres])
PLAYABLE := .venv/.playable$(if $(EXTRAS),-postgres)
# Only `make lint` needs Node.
NODE_BIN := node_modules/.bin
NODE_TOOLS := node_modules/.installed

.PHONY: run dev test lint setup

run: $(or $(wildcard $(INSTALLED)),$(PLAYABLE))
	$(BIN)/trekant serve $(if $(BIND),--bind $(BIND))

dev: $(INSTALLED)
	TREKANT_DEBUG=1 $(BIN)/trekant migrate --verbosity 0
	TREKANT_DEBUG=1 $(BIN)/python manage.py runserver $(BIND)

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m "$(MARKS)" $(ARGS)

# mypy loads the settings, which would otherwise create the real data directory.
lint: $(INSTALLED) $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	TREKANT_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint --quiet
	$(NODE_BIN)/biome check --error-on-warnings
	$(NODE_BIN)/tsc
	$(NODE_BIN)/tsc --project tsconfig.worker.json

setup: $(INSTALLED)

$(INSTALLED): EXTRAS := [dev,postgres]
$(INSTALLED) $(PLAYABLE): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.$(EXTRAS)'
	touch $@

$(NODE_TOOLS): package.json package-lock.json
	@{ command -v npm && node -e 'process.exit(+(parseInt(process.versions.node) < 18))'; } >/dev/null 2>&1 \
		|| { echo "Linting needs Node 18 or newer, and npm. On Debian: apt install nodejs npm" >&2; exit 1; }
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
