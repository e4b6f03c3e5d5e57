# The Warp-Consolidation paper's experiment, published beside modelled, in build/papers/execution*.
.PHONY: papers papers-execution
papers: papers-execution

papers-execution: $(PROGRAM)
	@mkdir -p $(BUILD)/papers
	@python3 -B tests/papers/execution.py $(PROGRAM) $(BUILD)/papers
	@for variant in aggregate shuffle delegate throttle; do \
	    $(PROGRAM) plot scatter --csv $(BUILD)/papers/execution.csv --fix variant=$$variant -x published -y modelled \
	        --by gpu --log --title Warp-Consolidation --label 'x=Published speedup' --label 'y=Modelled speedup' \
	        -o $(BUILD)/papers/execution-$$variant.svg || exit; done
