# `make run` and `make test` set everything up first, in .venv.
PYTHON ?= python3
TEST_JOBS ?= 4 # more than a small machine's cores, because many tests only wait
BIN := .venv/bin
INSTALL := sudo apt-get install build-essential python3-dev python3-venv
BUILD_INPUTS := pyproject.toml setup.py solver/checker.py solver/checker.pxd
BUILD_INPUTS += $(shell find solver/kernel -name '*.py' -o -name '*.pxd' -o -name '*.h')

.PHONY: build run test lint sanitize lowest wheel clang arm windows clean

# An editable install has no bytecode, and compiling at each start would double the time of a short solve.
build: .venv/built
	@$(BIN)/python -m compileall -q cli solver workers

run: build
	$(BIN)/fcq submit boards/*.txt
	$(BIN)/fcq results

test: build
	$(BIN)/pytest --numprocesses $(TEST_JOBS) --dist worksteal

lint: .venv/dev-tools build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Tests on the plain kernel, built with the address and undefined-behaviour sanitizers and a check of each
# position. SANITIZED_TESTS=tests/solver is a longer run, and SANITIZED_ONLY is for pytest's -k.
SANITIZED_TESTS ?= $(addprefix tests/solver/kernel/test_,$(addsuffix .py,steps keys layers counting referee))
SANITIZED_TESTS += tests/solver/kernel/test_short.py::test_digs_alone_find_as_short_a_win_as_a_beam_that_keeps_everything
SANITIZED_TESTS += tests/solver/kernel/test_piles.py::test_every_way_to_ask_for_a_win_gives_one_and_its_positions_read_back
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
sanitize: .venv/dev-tools
	FCQ_PLAIN_KERNEL=1 CFLAGS='$(SANITIZERS) -fwrapv' FCQ_CFLAGS='-O1 -DFCQ_CHECKS_POSITIONS=1' \
		$(BIN)/python setup.py --quiet build --build-base build/sanitized --build-lib build/sanitized/lib
	LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 FCQ_PLAIN_KERNEL=1 \
		PYTHONPATH=build/sanitized/lib $(BIN)/pytest --capture=sys --numprocesses 2 -k '$(SANITIZED_ONLY)' $(SANITIZED_TESTS)

# The tests on a copy of the project, with the lowest version of each dependency that pyproject.toml allows.
LOWEST := build/lowest
lowest: $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	rm -rf $(LOWEST) && mkdir -p $(LOWEST) && git ls-files -z | xargs -0 tar -c | tar -x -C $(LOWEST)
	$(PYTHON) -m venv $(LOWEST)/.venv
	cd $(LOWEST) && $(BIN)/python -c 'import tomllib; \
		print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"], sep="\n")' > build-requires.txt
	cd $(LOWEST) && ../../$(BIN)/uv pip install --resolution lowest-direct \
		-r build-requires.txt -r pyproject.toml --extra test
	cd $(LOWEST) && $(BIN)/pip install --quiet --no-build-isolation --no-deps --editable .
	cd $(LOWEST) && $(BIN)/pytest --numprocesses $(TEST_JOBS) --dist worksteal

# Each builds in build/systems and tries the result. See CONTRIBUTING.md.
wheel clang arm windows: build
	PYTHON=$(PYTHON) tests/systems/run.sh $@

clean:
	rm -rf .venv build dist *.egg-info $$(find solver -name avx2 -o -name '*.so')

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "fcq needs Python 3.11 or later. Name one like this: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null \
		|| { echo "fcq needs Python's venv module. On Debian or Ubuntu: $(INSTALL)"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/built: $(BUILD_INPUTS) | $(BIN)/pip
	@command -v $(firstword $(CC)) >/dev/null \
		|| { echo "fcq needs a C compiler. On Debian or Ubuntu: $(INSTALL)"; exit 1; }
	@test -f "$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" \
		|| { echo "fcq needs Python's headers. On Debian or Ubuntu: $(INSTALL)"; exit 1; }
	@echo "Installing fcq and compiling its search; this takes about a minute."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$(EXTRAS)]'
	@touch $@ $(if $(filter dev,$(EXTRAS)),.venv/dev-tools)

# The linters are large, so only `make lint` installs them.
EXTRAS := test
.venv/dev-tools: pyproject.toml
	$(MAKE) --no-print-directory --what-if=pyproject.toml build EXTRAS=dev
