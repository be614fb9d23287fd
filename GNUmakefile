# The front door: installs what is missing, drives CMake and starts the runners. See `make help`.

BUILD := build
FILE := examples/mandelbrot.js
ARGS :=
CMAKE_FLAGS :=
PREFIX ?= /usr/local

BUILD_PACKAGES := build
OPTIONAL_PACKAGES := optional
TEST_PACKAGES := optional test
TEST_OPTIONS :=
# Where programs are started from: for another CPU, a folder of scripts that emulate them.
PROGRAMS = $(BUILD)
SKIPJACK = $(PROGRAMS)/skipjack
TESTED_SHELL = $(SKIPJACK)
# Marks a failure to install them, so that later builds do not ask for a password again.
NO_OPTIONAL_PACKAGES = $(BUILD)/no-optional-packages
CONFIGURE = cmake -S . -G Ninja --log-level=WARNING
C_FILES = $(shell find . -path ./build -prune -o -path './$(BUILD)' -prune \
    -o \( -name '*.[ch]' -o -name '*.cpp' \) -print)

.PHONY: all run install package test test-packages test-faults test-threads test262 fuzz bench \
    bench-api bench-scaling lint format clean help
.NOTPARALLEL:
.DEFAULT_GOAL := all

include cmake/cross.mk

# The collector scans only the real stack, and the leak checker cannot see into its heap.
export ASAN_OPTIONS ?= detect_stack_use_after_return=0:detect_leaks=0:allocator_may_return_null=1
WITH_SANITIZERS := -DSKIPJACK_SANITIZE=ON -DCMAKE_BUILD_TYPE=Debug '-DCMAKE_C_FLAGS_DEBUG=-O1 -g1'
ifdef SANITIZE
BUILD := build/sanitize
BUILD_PACKAGES += sanitize
CONFIGURE := CC=clang CXX=clang++ $(CONFIGURE) $(WITH_SANITIZERS)
endif

all: ## Build the optimised shell, build/skipjack, and the libraries beside it
	@tools/install-packages $(BUILD_PACKAGES)
	@test -e $(NO_OPTIONAL_PACKAGES) || tools/install-packages $(OPTIONAL_PACKAGES) || { \
	    echo "Going on without them: they add disassembly and line editing." >&2; \
	    mkdir -p $(BUILD) && touch $(NO_OPTIONAL_PACKAGES); }
	@$(CONFIGURE) -B $(BUILD) $(CMAKE_FLAGS) >/dev/null
	@cmake --build $(BUILD) --target skipjack skipjack_shared skipjack_static >&2

run: all ## Run the bundled example, or FILE=x.js
	@$(SKIPJACK) $(ARGS) "$(FILE)"

# The shell leaves the tilde of PREFIX=~/x alone in some modes.
install: all ## Install the shell, the libraries and the headers under PREFIX=DIR
	@cmake --install $(BUILD) --prefix "$(subst ~/,$(HOME)/,$(PREFIX))"

package: all ## Build a Debian package in build/
	@tools/install-packages package
	@cd $(BUILD) && cpack

test: ## Run the unit, API, JavaScript and shell tests
	@tools/install-packages $(BUILD_PACKAGES) runners $(TEST_PACKAGES)
	@$(CONFIGURE) -B $(BUILD) -DSKIPJACK_BUILD_TESTS=ON $(CMAKE_FLAGS) >/dev/null
	@cmake --build $(BUILD)
	@tools/run-tests $(TEST_OPTIONS) --api-tests $(PROGRAMS) \
	    --shell $(TESTED_SHELL) --unit-tests $(PROGRAMS)/skipjack_unit_tests $(ARGS)

test-packages: all ## Test each way of installing and linking, from outside the checkout
	@tools/install-packages optional runners package linking
	@tools/run-package-tests --build $(BUILD) $(ARGS)

test-faults: ## Fail each allocation and each mprotect in turn, under a sample of the tests
	@tools/install-packages $(BUILD_PACKAGES) runners $(TEST_PACKAGES)
	@$(CONFIGURE) -B $(BUILD) -DSKIPJACK_BUILD_TESTS=ON $(CMAKE_FLAGS) >/dev/null
	@cmake --build $(BUILD) --target skipjack_faults
	@for tier in interpreter eager; do tools/run-tests --shell $(BUILD)/skipjack_faults \
	    --tier $$tier --timeout 600 $(or $(ARGS),$$(cat tests/faults/$$tier.txt)) || exit; done

THREADED_TESTS := api/threads api/time_limit api/forked api/sampling api/modules api/debugger api/ffi
test-threads: ## Repeat the tests that use threads, many at once
	@$(MAKE) --no-print-directory test ARGS="$(THREADED_TESTS) --repeat 50 -j 8 $(ARGS)"

fuzz: ## Fuzz each parser for 20 minutes
	@tools/install-packages build runners sanitize
	@CC=clang $(CONFIGURE) -B build/fuzz $(WITH_SANITIZERS) -DSKIPJACK_FUZZ=ON >/dev/null
	@cmake --build build/fuzz --target skipjack_fuzzer
	@tools/run-fuzzers $(ARGS)

ifeq ($(filter test262,$(MAKECMDGOALS))$(TEST262),test262)
$(error Name a test262 checkout: make test262 TEST262=DIR)
endif
test262: all ## Run the conformance suite in TEST262=DIR
	@tools/install-packages runners test262
	@tools/run-test262 $(TEST_OPTIONS) --shell $(SKIPJACK) "$(TEST262)" $(ARGS)

bench: all ## Measure speed, pauses and size beside other engines; JETSTREAM=DIR adds that suite
	@tools/install-packages runners
	@for group in bench memory peers api-peer; do \
	    tools/install-packages $$group || echo "Going on without them." >&2; done
	@tools/run-benchmarks --shell $(SKIPJACK) $(if $(JETSTREAM),--jetstream "$(JETSTREAM)") $(ARGS)

bench-api: all ## Time the C API beside JavaScriptCore's, churn 100,000 contexts, and time stops
	@tools/install-packages api-peer
	@tools/run-api-benchmarks $(BUILD)

bench-scaling: all ## Check that time and memory grow in step with the work
	@tools/install-packages runners memory
	@tools/run-scaling --shell $(SKIPJACK) $(ARGS)

# clang-tidy rejects some of GCC's flags, so it reads a configuration made for Clang.
lint: ## Check includes, formatting and clang-tidy's rules
	@tools/install-packages build optional runners test format lint
	tools/check-includes
	@echo clang-format; clang-format --dry-run --Werror $(C_FILES)
	@CC=clang CXX=clang++ $(CONFIGURE) -B $(BUILD)/lint -DCMAKE_BUILD_TYPE=Debug \
	    -DSKIPJACK_BUILD_TESTS=ON >/dev/null
	@echo clang-tidy; run-clang-tidy -quiet -p $(BUILD)/lint '^(?!.*/lint/generated/).*\.c$$' \
	    >$(BUILD)/lint/log 2>&1 || { sed -e 's/\x1b\[[0-9;]*m//g' -e '/^clang-tidy/d' \
	    -e '/ generated\.$$/d' $(BUILD)/lint/log; false; }

format: ## Format the C sources in place
	@tools/install-packages format
	@clang-format -i $(C_FILES)

clean: ## Remove everything that was built or fetched
	rm -rf $(BUILD)

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' GNUmakefile
	@echo
	@echo "  ARGS=...         options for the shell or the runner, as in ARGS=--help"
	@echo "  ARCH=NAME        build for, and emulate, one of: $(TARGETS)"
	@echo "  TOOLCHAIN=FILE   build with your own CMake toolchain file"
	@echo "  SANITIZE=1       build with AddressSanitizer and UndefinedBehaviorSanitizer"
	@echo "  BUILD=DIR        another build folder"
	@echo "  CMAKE_FLAGS=...  options for CMake, as in -DCMAKE_BUILD_TYPE=Debug"
