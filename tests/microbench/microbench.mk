# The CUDA suite, which has a Makefile of its own, and its checks.
SUITE := $(MAKE) --no-print-directory -C explore/microbench
MOCK := $(abspath tests/microbench/mock)

.PHONY: microbench microbench-check microbench-emulated microbench-tests
microbench:
	@+$(SUITE) BUILD=$(abspath $(BUILD))/microbench

# The same sources against an emulator of CUDA: it needs neither nvcc nor a GPU. Its fibres switch
# stacks with longjmp, which the fortified C library refuses.
EMULATED := $(abspath $(BUILD))/microbench-emulated
EMULATOR_OBJECTS := $(patsubst $(MOCK)/%.cpp,$(EMULATED)/%.o,$(wildcard $(MOCK)/*.cpp))
EMULATOR_FLAGS := -std=c++17 -I$(MOCK) -I$(abspath explore/microbench) -U_FORTIFY_SOURCE \
    -fno-strict-aliasing -fno-math-errno -Wall -Wextra -Wshadow -Wconversion -Wno-unknown-pragmas \
    $(if $(WERROR),-Werror)

$(EMULATED)/%.o: $(MOCK)/%.cpp $(MOCK)/cuda_runtime.h $(wildcard explore/microbench/*/*.hpp)
	@mkdir -p $(@D)
	$(CXX) $(EMULATOR_FLAGS) -O2 -c -o $@ $<

microbench-emulated: $(EMULATOR_OBJECTS)
	@+$(SUITE) BUILD=$(EMULATED) ARCHS=emulated LINK='$(CXX)' EXTRA_OBJECTS='$^' \
	    EXTRA_HEADERS=$(MOCK)/cuda_runtime.h COMPILE_HOST='$(CXX) $(EMULATOR_FLAGS) -O1' \
	    COMPILE_KERNEL='$(CXX) $(EMULATOR_FLAGS) -O2 -x c++'

# The disassembly against what the kernels declare. With CHECKED_ARCHS=all, that of every architecture.
CHECKED_ARCHS ?= 75 90
microbench-check: microbench-emulated $(PROGRAM)
	@+$(SUITE) BUILD=$(abspath $(BUILD))/microbench-checked PLAIN_BUILD=$(EMULATED) \
	    $(if $(filter all,$(CHECKED_ARCHS)),,ARCHS='$(CHECKED_ARCHS)')
	@$(TEST_ENV) python3 tests/microbench/check_disassembly.py $(BUILD)/microbench-checked/microbench $(PROGRAM)

# The errors on the runs in data/measurements: `make measurements` records them.
.PHONY: measurements measurements-check
accuracy-check: measurements-check
measurements-check: $(PROGRAM)
	@python3 tests/microbench/measurements.py $(PROGRAM) check
measurements: $(PROGRAM)
	@python3 tests/microbench/measurements.py $(PROGRAM) write

microbench-tests: microbench-emulated $(PROGRAM)
	@$(TEST_ENV) MICROBENCH=$(EMULATED)/microbench python3 -B tests/microbench/test_suite.py

check: $(call chosen,microbench-tests)

# The linter sees the kernels as the emulator's compiler does.
SUITE_LINTED := $(wildcard explore/microbench/*/*.cpp explore/microbench/*/*.cu tests/microbench/mock/*.cpp)
lint: $(patsubst %,$(BUILD)/lint/%.passed,$(call chosen,$(SUITE_LINTED)))

$(BUILD)/lint/%.passed: % tests/microbench/clang-tidy.yaml .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet --config-file=tests/microbench/clang-tidy.yaml $< -- -x c++ -std=c++17 \
	    -I$(MOCK) -Iexplore/microbench $(ANALYSER_FLAGS) > $@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@
