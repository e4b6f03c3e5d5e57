# Tests, benchmarks, the format check and the linter.
# Every tests/**/test_*.c is one cmocka program, and every tests/bench/bench_*.c one benchmark.
# A folder with another kind of check adds it as a prerequisite of `check`, `lint` or `bench`.
TEST_SOURCES := $(call find_files,tests,test_*.c)
BENCH_SOURCES := $(call find_files,tests/bench,bench_*.c)
SUPPORT_SOURCES := $(filter-out $(TEST_SOURCES),$(call find_files,tests/support tests/reference,*.c))
SUPPORT := $(BUILD)/libtestsupport.a
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(BENCH_SOURCES))

# `make check ONLY=occupancy` runs the programs whose path holds that text.
chosen = $(if $(ONLY),$(foreach path,$(1),$(if $(findstring $(ONLY),$(path)),$(path))),$(1))

# NVIDIA's optional tools, where `make test` put them.
NVIDIA_TOOLS ?= $(HOME)/.cache/warpwise/nvidia-tools
# The tools and packages of .ci/packages/*.pip, likewise.
PYTHON_TOOLS ?= $(HOME)/.cache/warpwise/python
TEST_ENV = WARPWISE=$(abspath $(PROGRAM)) PYTHON_TOOLS='$(PYTHON_TOOLS)' PATH="$$PATH:$(CUDA_HOME)/bin:$(NVIDIA_TOOLS)/bin"

$(BUILD)/obj/tests/%.o: WARNINGS := -Wall -Wextra -Wno-unused-parameter $(if $(WERROR),-Werror)

$(SUPPORT): $(call objects_of,$(SUPPORT_SOURCES))
	@rm -f $@ && $(AR) rcs $@ $^

$(TEST_PROGRAMS) $(BENCH_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lcmocka $(LDLIBS)

.PHONY: test check unit-tests sanitize bench format format-check lint lint-python
test:
	@NVIDIA_TOOLS='$(NVIDIA_TOOLS)' PYTHON_TOOLS='$(PYTHON_TOOLS)' sh .ci/install test
	@sh tests/tally $(MAKE) -s --no-print-directory --output-sync=target --keep-going -j$$(nproc) check

unit-tests: $(PROGRAM) $(call chosen,$(TEST_PROGRAMS))
	@$(TEST_ENV) sh tests/run-programs $(call chosen,$(TEST_PROGRAMS))

check: unit-tests

# One build serves these tests and the fuzzers. Only what a fuzzer feeds has its coverage counted, and
# only what computes much is optimised. Clang's pointer check refuses NULL + 0, the end of an empty list.
FUZZ_CC ?= clang
SANITIZED_BUILD := $(BUILD)/sanitize
make_sanitized = $(MAKE) --no-print-directory BUILD=$(SANITIZED_BUILD) CC='$(FUZZ_CC)' WERROR= \
    CFLAGS='-gline-tables-only -w' \
    SANITIZE='-fsanitize=address,undefined -fno-sanitize=pointer-overflow -fno-sanitize-recover=all' LDFLAGS=-fuse-ld=lld
$(addprefix $(BUILD)/obj/,model/%.o tests/reference/%.o): SANITIZE_MORE := -O1
$(addprefix $(BUILD)/obj/,data/%.o explore/space/%.o explore/sweep/%.o plots/%.o tests/fuzz/%.o): \
    SANITIZE_MORE := -fsanitize=fuzzer-no-link
$(addprefix $(BUILD)/obj/data/code/,run/%.o mark%.o): \
    SANITIZE_MORE := -O1 -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp

.PHONY: sanitized-program
sanitized-program:
	@+$(make_sanitized) all

# The contests with the simulators would take minutes here, on code that other programs run too.
sanitize: sanitized-program
	@+$(make_sanitized) unit-tests $(if $(ONLY),,TEST_PROGRAMS='$(patsubst %.c,$(SANITIZED_BUILD)/%,\
	    $(filter-out %_against_simulator.c,$(TEST_SOURCES)))')

# One at a time, since they time themselves.
bench: $(PROGRAM) $(call chosen,$(BENCH_PROGRAMS))
	@status=0; for program in $(call chosen,$(BENCH_PROGRAMS)); do \
	    $(TEST_ENV) $$program || status=1; done; exit $$status

FORMATTED := $(sort $(shell find model data explore plots tests -name '*.[ch]' -o -name '*.cu' \
    -o -name '*.cuh' -o -name '*.cpp' -o -name '*.hpp' 2>/dev/null))
LINTED := $(call find_files,model data explore plots tests,*.c)

format:
	@clang-format -i $(FORMATTED)

format-check:
	@clang-format --dry-run --Werror $(FORMATTED)

lint: $(patsubst %.c,$(BUILD)/lint/%.ok,$(call chosen,$(LINTED)))

lint: $(call chosen,lint-python)
lint-python:
	@$(PYTHON_TOOLS)/bin/ruff check --quiet --no-cache

# The analyser's shallow mode is five times as fast. `make lint ANALYSIS=deep` follows calls further.
ANALYSIS ?= shallow
ANALYSER_FLAGS = -Xclang -analyzer-config -Xclang mode=$(ANALYSIS)

$(BUILD)/lint/%.ok: %.c .clang-tidy | $(BUILD)/generated/commands.inc
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(PROJECT_FLAGS) $(CPPFLAGS) $(LINT_FLAGS) $(ANALYSER_FLAGS) \
	    > $@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@
