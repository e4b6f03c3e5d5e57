# Real builds, and the estimate that stands in for them: see docs/internals/source.md.
#   make spill-ladders   builds the example kernels at every eighth cap (needs nvcc and nvdisasm)
#   make spill-fit       fits model/question/spills.def to those ladders, and reports its error
#   make pruning-loss    searches each example with a build at every cap, against the pruned search
EXAMPLE_KERNELS := $(wildcard data/examples/kernels/*.cu)
SPILL_LADDERS := data/examples/kernels/ladders.json

$(BUILD)/tests/data/code/%_spills: $(BUILD)/obj/tests/data/code/%_spills.o $(SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LDLIBS)

.PHONY: spill-ladders spill-fit pruning-loss
spill-ladders: $(BUILD)/tests/data/code/collect_spills
	@$(TEST_ENV) $< $(SPILL_LADDERS) $(EXAMPLE_KERNELS)

spill-fit: $(BUILD)/tests/data/code/fit_spills
	@$< $(SPILL_LADDERS) model/question/spills.def

pruning-loss: $(PROGRAM)
	@$(TEST_ENV) python3 tests/data/code/pruning_loss.py $(PROGRAM) $(EXAMPLE_KERNELS)
