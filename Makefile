PYTHON ?= python3
BIN := .venv/bin
ENV := .venv/.synced
NODE_TOOLS := node_modules/.package-lock.json
RUN := $(BIN)/anagramadas
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal
OUT := data/processed
CORPUS := $(OUT)/corpus
CREA := $(firstword $(wildcard data/raw/CREA_total.TXT data/raw/CREA_total.txt data/raw/CREA_total.zip))
BOOKS := $(if $(wildcard data/raw/books/*),data/raw/books)
SOURCE := $(or $(CREA),$(BOOKS))
CATALOGUE := pipeline/anagramadas/base/locale/es
LEAVES := pipeline/anagramadas/moves/leaves/values
CODE := $(shell find pipeline -type f ! -path '*/__pycache__/*')
CORPUS_CODE := $(addprefix pipeline/anagramadas/,corpus/% lexicon/% letters/%)

export ANAGRAMADAS_CORPUS := $(CORPUS)
export ANAGRAMADAS_CACHE := $(OUT)/cache

.DEFAULT_GOAL := help
.PHONY: help serve demo corpus clues boggle test test-all lint messages leaves bench clean

help: ## List the targets
	@awk -F':.*## ' '/^[a-z-]+:.*## / {printf "  make %-9s %s\n", $$1, $$2}' Makefile

serve: corpus ## Open the page. FLAGS=--lan lets a phone in
	$(RUN) serve $(FLAGS)

demo: clues boggle ## Build the corpus, solve the example clues and board, sample Boggle boards
	@echo "== The example clues =="
	@$(RUN) clues solve examples/clues.csv
	@echo "== The best moves on the example board =="
	@$(RUN) moves --board examples/board.txt --rack 'acinos?' --top 5
	@echo "== The best of the sampled boards =="
	@$(RUN) boggle solve -i $(OUT)/report/best_boards.csv --summary
	@echo "Open $(OUT)/clues.html and $(OUT)/report.html in a browser."
	@echo "A generated year of clues is solved in $(OUT)/year.xlsx."

corpus: $(CORPUS)/manifest.json ## Build the corpus: from CREA or books/ in data/raw/, else the open default
clues: $(OUT)/clues.csv $(OUT)/clues.html $(OUT)/year.xlsx ## Solve the example clues and a generated year
boggle: $(OUT)/report.html ## Find every word on 100,000 sampled boards, and report on them

# pytest's workers already fill the cores, and polars is quicker on small frames with one thread.
test: $(ENV) ## Run all but the slow tests
	POLARS_MAX_THREADS=1 $(PYTEST) -m "not slow"

test-all: $(ENV) $(NODE_TOOLS) ## Run every test: the install, the cluster, the memory caps and the page in a browser too
	$(PYTEST)

# Ruff sorts an import by whether its module exists, and its cache misses that a module came or went.
lint: $(ENV) $(NODE_TOOLS) ## Run ruff and strict mypy, and Biome and tsc on the page
	$(BIN)/ruff check --no-cache .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

messages: $(ENV) ## Bring the Spanish catalogue up to date with the code, and compile it
	@mkdir -p $(OUT)
	$(BIN)/pybabel -q extract -F pyproject.toml --project anagramadas --no-location --sort-output -o $(OUT)/messages.pot pipeline
	$(BIN)/pybabel -q update -l es -i $(OUT)/messages.pot -o $(CATALOGUE).po --no-wrap --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date
	$(BIN)/pybabel compile -l es -i $(CATALOGUE).po -o $(CATALOGUE).mo --statistics

leaves: $(ENV) ## Train the shipped leave values again. ENGLISH=enable2k.txt names the English words
	@test -f "$(ENGLISH)" || { echo "Name the English word list, as in: make leaves ENGLISH=enable2k.txt" >&2; exit 1; }
	$(RUN) corpus build --corpus $(OUT)/training/es
	$(RUN) corpus build "$(ENGLISH)" --corpus $(OUT)/training/en
	$(RUN) games train --tiles apalabrados --corpus $(OUT)/training/es -o $(LEAVES)/apalabrados.csv
	$(RUN) games train --tiles scrabble-es --corpus $(OUT)/training/es -o $(LEAVES)/scrabble-es.csv
	$(RUN) games train --tiles scrabble-en --corpus $(OUT)/training/en -o $(LEAVES)/scrabble-en.csv

bench: $(ENV) ## Run the benchmarks beside their baselines (see docs/benchmarks.md)
	$(BIN)/python -m benchmarks $(ONLY)

clean: ## Delete everything derived
	rm -rf $(OUT)/*

# The version is checked first, since a .venv made by an old Python would outlive the failure.
$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	  echo "anagramadas needs Python 3.11 or later. Name one, as in: make demo PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

$(ENV): pyproject.toml uv.lock | $(BIN)/uv
	$(BIN)/uv sync --quiet --frozen --inexact --compile-bytecode --python $(BIN)/python
	@touch $@

$(NODE_TOOLS): package.json package-lock.json
	npm ci --silent

# The stamp names the source, so adding or removing CREA rebuilds whatever the file's date. Books go
# by a checksum of their listing and a test of their dates, since make can't take names with spaces.
BOOKS_NAME = books-$(firstword $(shell LC_ALL=C ls -RLs $(BOOKS) | cksum))
SOURCE_STAMP := $(OUT)/source-$(or $(notdir $(CREA)),$(if $(BOOKS),$(BOOKS_NAME)),default).stamp
ifeq ($(SOURCE),data/raw/books)
ifneq ($(shell find -L $(BOOKS) -newer $(SOURCE_STAMP) 2>/dev/null),)
.PHONY: $(SOURCE_STAMP)
endif
endif
$(SOURCE_STAMP):
	@mkdir -p $(OUT) && rm -f $(OUT)/source-*.stamp && touch $@

$(CORPUS)/manifest.json: $(ENV) $(SOURCE_STAMP) $(CREA) $(filter $(CORPUS_CODE),$(CODE))
	$(RUN) corpus build $(SOURCE)

$(OUT)/clues.csv $(OUT)/clues.html: examples/clues.csv $(CORPUS)/manifest.json $(CODE)
	$(RUN) clues solve $< -o $@

$(OUT)/year.csv: $(CORPUS)/manifest.json $(CODE)
	$(RUN) clues generate --days 365 --seed 1 -o $@

$(OUT)/year.xlsx: $(OUT)/year.csv
	$(RUN) clues solve $< --blind -o $@

$(OUT)/boggle/manifest.json: $(CORPUS)/manifest.json $(CODE)
	rm -rf $(@D)
	$(RUN) boggle sample --boards 100000 --seed 1 -o $(@D)

$(OUT)/report.html: $(OUT)/boggle/manifest.json
	$(RUN) boggle report $(<D) -o $@ --tables $(OUT)/report
