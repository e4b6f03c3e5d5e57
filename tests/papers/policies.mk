# The experiments of the BAWS and Zorua papers, published beside modelled, in build/papers/.
.PHONY: papers papers-policies
papers: papers-policies

papers-policies: $(PROGRAM) $(BUILD)/tests/papers/ablate_schedulers
	@mkdir -p $(BUILD)/papers
	@python3 -B tests/papers/policies.py $(PROGRAM) $(BUILD)/papers
	@gnuplot -c tests/papers/policies.gp $(BUILD)/papers
	@$(PROGRAM) plot line --db $(BUILD)/papers/zorua.db --sweep 3 --kernel MST --gpu gpu-fermi \
	    --fix regs=36 -x block --by allocation -o $(BUILD)/papers/zorua-cliffs.svg
	@$(BUILD)/tests/papers/ablate_schedulers > $(BUILD)/papers/baws-ablation.md
	@cat $(BUILD)/papers/baws-ablation.md

$(BUILD)/tests/papers/ablate_schedulers: $(BUILD)/obj/tests/papers/ablate_schedulers.o $(SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LDLIBS)
