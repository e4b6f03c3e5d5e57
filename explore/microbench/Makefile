# The microbenchmark suite. It needs nvcc and make, and builds with or without a GPU.
#   make             for every architecture below that this nvcc knows
#   make ARCHS=90    for one, which is quicker
NVCC ?= nvcc
BUILD ?= build
WANTED_ARCHS := 75 80 86 89 90 100 110 120
ARCHS ?= $(filter $(patsubst compute_%,%,$(shell $(NVCC) --list-gpu-arch 2>/dev/null)),$(WANTED_ARCHS))

# FILE-capN is kernels/FILE.cu with -maxrregcount=N.
KERNELS := $(basename $(notdir $(wildcard kernels/*.cu))) \
    $(addprefix spills-cap,32 48 64 96) $(addprefix applications-cap,24 32 48)
# Of the host's code, only gpu.cpp knows CUDA. The tests build the rest once, in a folder of theirs.
PLAIN_BUILD ?= $(BUILD)
PLAIN_SOURCES := $(filter-out driver/gpu.cpp,$(wildcard driver/*.cpp families/*.cpp))
OBJECTS := $(KERNELS:%=$(BUILD)/kernels/%.o) $(BUILD)/driver/gpu.o \
    $(PLAIN_SOURCES:%.cpp=$(PLAIN_BUILD)/%.o)
file_of = kernels/$(word 1,$(subst -cap, ,$(1))).cu
cap_of = $(word 2,$(subst -cap, ,$(1)))

# The tests set these three to build for their emulator. Flushing denormals makes an inverse root
# or an exponential one instruction, as declared.
COMPILE_KERNEL ?= $(NVCC) -ftz=true $(if $(WERROR),-Werror all-warnings) $(TARGETS) \
    $(addprefix -maxrregcount=,$(call cap_of,$*))
COMPILE_HOST ?= $(NVCC) -O2 -Xcompiler -Wall,-Wextra,-Wshadow$(if $(WERROR),$(comma)-Werror)
LINK ?= $(NVCC) $(TARGETS)
comma := ,
TARGETS = $(foreach arch,$(ARCHS),-gencode arch=compute_$(arch),code=sm_$(arch))

.PHONY: all clean FORCE
.DELETE_ON_ERROR:
.SECONDEXPANSION:
all: $(BUILD)/microbench

# GCC 8, the compiler of RHEL 8, keeps std::filesystem in a library of its own.
$(BUILD)/microbench: $(OBJECTS) $(EXTRA_OBJECTS)
	$(LINK) -o $@ $^ -lstdc++fs

$(BUILD)/kernels/%.o: $$(call file_of,$$*) $(wildcard kernels/*.cuh kernels/*.hpp) $(BUILD)/archs $(EXTRA_HEADERS)
	@mkdir -p $(@D)
	$(COMPILE_KERNEL) -std=c++17 -I. $(addprefix -DCAP=,$(call cap_of,$*)) -c -o $@ $<

$(BUILD)/%.o: %.cpp $(wildcard */*.hpp) $(EXTRA_HEADERS) | $(BUILD)/archs
	@mkdir -p $(@D)
	$(COMPILE_HOST) -std=c++17 -I. -c -o $@ $<

# Written only when the list differs, so that another list builds the kernels again.
$(BUILD)/archs: FORCE
	@test -n '$(ARCHS)' || { echo "$(NVCC) was not found: put the CUDA toolkit's bin folder on PATH, or set NVCC" >&2; exit 1; }
	@mkdir -p $(@D); echo '$(ARCHS)' | cmp -s - $@ || echo '$(ARCHS)' > $@

clean:
	rm -rf $(BUILD)
