# The front door: installs the dependencies from conda-forge, then drives CMake.

ENV_DIR ?= $(CURDIR)/.env
DATA ?= config/demo
# Each folder gets a catalog of its own, so that the demo does not turn up in yours.
STATE ?= .dovetail$(if $(filter config/demo,$(DATA)),,-$(firstword $(shell realpath "$(DATA)" | cksum)))
PREFIX ?= $(HOME)/.local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

TOOLS := $(ENV_DIR)/build
# Under root the test servers run as nobody, who cannot enter root's home.
TEST_ENV_DIR := $(if $(filter 0,$(shell id -u)),/var/cache/dovetail,$(ENV_DIR))
PEERS := $(TEST_ENV_DIR)/peers
ENGINES := $(TEST_ENV_DIR)/engines
EXCHANGE := $(TEST_ENV_DIR)/exchange
CONDA := $(firstword $(shell for c in micromamba mamba conda; do command -v $$c || :; done) $(MAMBA_EXE) $(CONDA_EXE))
WITH_TOOLS := PATH="$(TOOLS)/bin:$$PATH" CCACHE_BASEDIR="$(CURDIR)" CCACHE_NOHASHDIR=1
# mold cannot read the script by which GCC 16 links libatomic, and we need none.
CONFIGURE := $(WITH_TOOLS) cmake -S . -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$(TOOLS)" -DCMAKE_LINKER_TYPE=MOLD \
  -DCMAKE_EXE_LINKER_FLAGS=-fno-link-libatomic \
  -DCMAKE_CXX_COMPILER="$(TOOLS)/bin/g++" -DCMAKE_CXX_COMPILER_LAUNCHER="$(TOOLS)/bin/ccache"
comma := ,

.PHONY: build run install package soak fuzz lint format clean
.PHONY: test test-programs test-engines test-scripts test-servers test-exchange test-sanitized

build: build/build.ninja
	@$(WITH_TOOLS) cmake --build build -j $(JOBS) --target dovetail

run: build
	build/bin/dovetail serve "$(DATA)" --state "$(STATE)" $(if $(CONFIG),--config "$(CONFIG)")

install: build
	"$(TOOLS)/bin/python" config/install.py build/bin/dovetail "$(DESTDIR)$(PREFIX)"

package: build
	@name=$$(build/bin/dovetail --version | tr ' ' -)-linux-$$(uname -m) && rm -rf build/package && \
	  "$(TOOLS)/bin/python" config/install.py build/bin/dovetail build/package/$$name && \
	  tar -C build/package --owner=0 --group=0 -czf build/$$name.tar.gz $$name && echo build/$$name.tar.gz

test-programs: build/build.ninja
	@$(WITH_TOOLS) cmake --build build -j $(JOBS)

test: test-programs $(PEERS)/.installed
	@for program in build/bin/test_*; do echo $$program; $$program || exit 1; done
	"$(PEERS)/bin/python" -m pytest -q -rs -n 3 -m "not engine" tests/e2e tests/databases
	$(WITH_TOOLS) npm --prefix daemon/web run -s test

# Both halves spend much of their time waiting for servers.
test-engines:
	@$(MAKE) --no-print-directory --jobs=2 --output-sync test-scripts test-servers

test-scripts: build $(ENGINES)/.installed
	"$(ENGINES)/bin/python" -m pytest -q -rs tests/engines

test-servers: build $(ENGINES)/.installed
	"$(ENGINES)/bin/python" -m pytest -q -rs -m engine tests/databases

test-exchange: build $(EXCHANGE)/.installed tests/exchange/node_modules/.package-lock.json
	$(WITH_TOOLS) "$(EXCHANGE)/bin/python" -m pytest -q -rs tests/exchange

SANITIZE ?= address,undefined
SANITIZED := build/$(firstword $(subst $(comma), ,$(SANITIZE)))

test-sanitized: $(TOOLS)/.installed $(PEERS)/.installed
	@$(CONFIGURE) -B $(SANITIZED) -DCMAKE_CXX_FLAGS="-O1 -g1 -fsanitize=$(SANITIZE) -fno-sanitize-recover=all"
	@$(WITH_TOOLS) cmake --build $(SANITIZED) -j $(JOBS)
	tests/sanitized.sh $(SANITIZED) "$(PEERS)/bin/python"

soak: build $(PEERS)/.installed
	"$(PEERS)/bin/python" tests/bench/soak.py build/bin/dovetail $(BENCH)

bench: bench-speed

bench-databases: build $(ENGINES)/.installed
	"$(ENGINES)/bin/python" tests/bench/databases.py build/bin/dovetail $(BENCH)

bench-%: build $(PEERS)/.installed
	"$(PEERS)/bin/python" tests/bench/$*.py build/bin/dovetail $(BENCH)

FUZZ ?= $(basename $(notdir $(wildcard tests/fuzz/*.cpp)))
FUZZ_SECONDS ?= 300

fuzz: $(TOOLS)/.installed
	@$(WITH_TOOLS) cmake -S . -B build/fuzz -G Ninja --log-level=WARNING -DDOVETAIL_FUZZ=ON \
	  -DCMAKE_PREFIX_PATH="$(TOOLS)" -DCMAKE_CXX_COMPILER="$(TOOLS)/bin/clang++-22" -DCMAKE_LINKER_TYPE=MOLD \
	  -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
	@$(WITH_TOOLS) cmake --build build/fuzz -j $(JOBS) --target fuzzers
	@for name in $(FUZZ); do mkdir -p build/fuzz/found/$$name && build/fuzz/bin/fuzz_$$name -max_total_time=$(FUZZ_SECONDS) \
	  -timeout=20 -max_len=8192 -artifact_prefix=build/fuzz/ build/fuzz/found/$$name tests/fuzz/seeds/$$name || exit 1; done

lint: test-programs $(PEERS)/.installed
	ENV_DIR="$(ENV_DIR)" .ci/lint

format: $(TOOLS)/.installed $(PEERS)/.installed
	@"$(TOOLS)/bin/clang-format" -i $(wildcard $(shell git ls-files -co --exclude-standard '*.cpp' '*.h'))
	"$(PEERS)/bin/ruff" format -q .
	$(WITH_TOOLS) npm --prefix daemon/web run -s format

clean:
	rm -rf build

build/build.ninja: $(TOOLS)/.installed
	@$(CONFIGURE) -B build -DCMAKE_BUILD_TYPE=Release
	@touch $@

# An environment is installed again only when the text of its file has changed.
define install
	@test -n "$(CONDA)" || { echo 'Dovetail needs micromamba, mamba or conda; get one with: "$${SHELL}" <(curl -L micro.mamba.pm/install.sh)' >&2; exit 1; }
	@cmp -s $< $@ || { rm -rf "$(@D)" && "$(CONDA)" env create -q -y -p "$(@D)" -f $<; }
	@cp $< $@
endef

$(TOOLS)/.installed: config/environment.yml
	$(install)

$(PEERS)/.installed: config/environment-peers.yml
	$(install)

$(ENGINES)/.installed: config/environment-engines.yml
	$(install)

$(EXCHANGE)/.installed: config/environment-exchange.yml
	$(install)

tests/exchange/node_modules/.package-lock.json: tests/exchange/package-lock.json $(TOOLS)/.installed
	$(WITH_TOOLS) npm --prefix tests/exchange ci --loglevel=error --ignore-scripts --no-audit --no-fund
