# The register and thread paper's experiment, and every paper's ablations, in build/papers/.
.PHONY: papers papers-registers papers-ablations
papers: papers-registers papers-ablations

papers-registers: $(PROGRAM)
	@mkdir -p $(BUILD)/papers
	@python3 -B tests/papers/registers.py $(PROGRAM) $(BUILD)/papers
	@$(PROGRAM) plot bars --csv $(BUILD)/papers/registers.csv --fix suite=rodinia -x kernel -y regs,block,joint \
	    --title 'Registers and threads, alone and together' --label 'y=Modelled speedup' --size page \
	    -o $(BUILD)/papers/registers.svg

papers-ablations: $(PROGRAM)
	@mkdir -p $(BUILD)/papers
	@python3 -B tests/papers/ablations.py $(PROGRAM) $(BUILD)/papers
