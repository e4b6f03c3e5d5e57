# Accel-Sim's gains of gto and two-level, published beside modelled, in build/papers/.
.PHONY: papers papers-two-level
papers: papers-two-level

papers-two-level: $(PROGRAM)
	@mkdir -p $(BUILD)/papers
	@python3 -B tests/papers/two_level.py $(PROGRAM) $(BUILD)/papers
