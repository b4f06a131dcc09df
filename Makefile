# Needs only make and Python 3.11 or later. To choose the Python: make test PYTHON=python3.13

PYTHON ?= $(shell for python in python3 python python3.15 python3.14 python3.13 python3.12 python3.11; \
	do $$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
DEV := .venv/$(SCRIPTS)
DEMO := .venv-demo/$(SCRIPTS)
# More arguments for pytest, as in: make test ARGS="tests/test_traces.py --snapshot-update"
ARGS ?=

.PHONY: help demo test lint types layers scripts build/types bench installed pins clean

help:
	@echo "make demo       watch bots play a game"
	@echo "make test       run the tests"
	@echo "make lint       check the Python and the games for faults and layout"
	@echo "make types      check the source with mypy --strict"
	@echo "make layers     check which parts import which"
	@echo "make scripts    check the page's scripts and styles (needs npm; ARGS=--write lays them out)"
	@echo "make bench      measure speed beside OpenSpiel"
	@echo "make installed  check that a wheel works outside the checkout"
	@echo "make pins       write constraints.txt again with the newest versions"
	@echo "make clean      remove the virtual environments and build products"

demo: .venv-demo/ready
	$(DEMO)/nightdsl run games/midsummer.ngl

test: .venv/ready
	$(DEV)/python -m pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal $(ARGS)

lint: .venv/ready layers
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/nightdsl fmt --check games
	$(DEV)/nightdsl check games

types: .venv/ready build/types
	MYPYPATH=build/types $(DEV)/python -m mypy --strict -p nightdsl

layers: .venv/ready build/types
	PYTHONPATH=build/types $(DEV)/lint-imports --no-cache --no-logo

# Neither tool reads the package-dir mapping in pyproject.toml, so they are shown the installed layout.
build/types:
	rm -rf $@
	mkdir -p $@/nightdsl
	cd $@/nightdsl && for part in cli games grammar interpreter; \
		do ln -s ../../../$$part .; done && ln -s ../../../interpreter/public/*.py .

CHECKED_SCRIPTS = $(shell grep -rl '^// @ts-check' cli/web/scripts) cli/web/scripts/types.d.ts
NODE := build/js/node_modules/.bin

scripts: build/js/ready
	@$(NODE)/eslint --config cli/web/eslint.config.mjs $(filter %.js,$(CHECKED_SCRIPTS))
	$(NODE)/tsc --project cli/web
	$(NODE)/stylelint --config cli/web/stylelint.json --config-basedir build/js cli/web/*styles/*.css
	@$(NODE)/prettier --print-width 100 $(or $(ARGS),--check) $(CHECKED_SCRIPTS) cli/web/*styles

# Preact is here for its types. The page carries cli/web/vendor/preact.js, of the same version.
build/js/ready: Makefile
	npm install --silent --no-package-lock --prefix build/js eslint@9 @eslint/js@9 globals@16 \
		typescript@5 preact@10.29.8 prettier@3.6.2 stylelint@16 stylelint-config-recommended@16
	touch $@

bench: .venv/ready
	$(DEV)/python tests/benchmarks/bench.py $(ARGS)

# Run from an empty folder, so that nothing is found only because it lies in the checkout.
installed:
	rm -rf build/lib build/empty
	$(call environment,build/installed,-c constraints.txt .)
	mkdir build/empty
	cd build/empty && PATH="$$PWD/../installed/$(SCRIPTS):$$PATH" && nightdsl list > list.txt \
		&& nightdsl run midsummer --record a.record > run.txt && nightdsl replay a.record > a.txt \
		&& nightdsl new mine && nightdsl test mine.ngl

# Later Pythons take the newest versions, since these have no wheels for them.
pins:
	$(call environment,build/pins,-e '.[dev]')
	build/pins/$(SCRIPTS)/python -m pip freeze --exclude-editable > build/pins/frozen.txt
	{ echo '# The versions that the Makefile installs. Written by `make pins`.'; \
		sed 's/$$/; python_version < "3.15"/' build/pins/frozen.txt; } > constraints.txt

clean:
	rm -rf .venv .venv-demo build dist *.egg-info .hypothesis .mypy_cache .pytest_cache .ruff_cache

# The demo has its own environment, so that a first look does not wait for the test tools.
.venv-demo/ready: pyproject.toml constraints.txt
	$(call environment,.venv-demo,-c constraints.txt -e .)
	$(DEMO)/python -m compileall -q cli grammar interpreter
	touch $@

.venv/ready: pyproject.toml constraints.txt
	$(call environment,.venv,-c constraints.txt -e '.[dev]')
	$(DEV)/python -m compileall -q cli grammar interpreter
	touch $@

define environment
	$(if $(PYTHON),,$(error nightdsl needs Python 3.11 or later. Name yours with PYTHON=path))
	$(PYTHON) -m venv --clear $(1)
	$(1)/$(SCRIPTS)/python -m pip install --quiet --disable-pip-version-check $(2)
endef
