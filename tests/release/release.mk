.PHONY: release-install-tests release-promises-tests release-tally-tests freeze-release
# The clone is built unoptimised, which takes a third of the time.
release-install-tests:
	@CC='$(CC)' PYTHON_TOOLS='$(PYTHON_TOOLS)' CFLAGS=-O0 python3 -B tests/release/test_install.py

check: $(call chosen,release-install-tests)

release-promises-tests: $(PROGRAM)
	@$(TEST_ENV) python3 -B tests/release/test_promises.py

check: $(call chosen,release-promises-tests)

# Once for each release, before it goes out: see docs/internals/releasing.md.
freeze-release: $(PROGRAM) microbench-emulated
	@$(TEST_ENV) python3 -B tests/release/freeze.py $(VERSION) $(abspath $(BUILD))/microbench-emulated/microbench

release-tally-tests:
	@python3 -B tests/release/test_tally.py

check: $(call chosen,release-tally-tests)
