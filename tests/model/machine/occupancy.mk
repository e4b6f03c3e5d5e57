# The oracle for NVIDIA occupancy is a header of the CUDA toolkit. Without it, that test is skipped.
CUDA_HOME ?= /usr/local/cuda
OCCUPANCY_ORACLE = $(addprefix -idirafter ,$(CUDA_HOME)/include $(wildcard $(NVIDIA_TOOLS)/targets/*/include))

$(BUILD)/obj/tests/model/machine/test_occupancy_cuda.o $(BUILD)/lint/tests/model/machine/test_occupancy_cuda.ok: \
    CPPFLAGS += $(OCCUPANCY_ORACLE)
