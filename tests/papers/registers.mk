# The register and thread paper's experiment, and every paper's ablations, in build/papers/.
.PHONY: papers papers-registers papers-ablations
papers: papers-registers papers-ablations

papers-registers papers-ablations: papers-%: $(PROGRAM)
	@mkdir -p $(BUILD)/papers
	@python3 -B tests/papers/$*.py $(PROGRAM) $(BUILD)/papers
