# The README and the manual are tested, and their reports and figures are generated.
.PHONY: docs-tests docs-refresh docs-speed
docs-tests: $(PROGRAM) library
	@$(TEST_ENV) python3 -B tests/docs/test_docs.py

check: $(call chosen,docs-tests)

# After a change to the model, a report or docs/accuracy.md.
docs-refresh: $(PROGRAM) library gallery
	@$(TEST_ENV) python3 -B tests/docs/refresh.py

# On a quiet machine.
docs-speed: $(PROGRAM) $(BUILD)/tests/bench/bench_model $(BUILD)/tests/bench/bench_predict | gallery
	@$(TEST_ENV) python3 -B tests/docs/refresh.py $(filter-out $(PROGRAM),$^)
