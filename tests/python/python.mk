# The package's tests run from the checkout, on the library as built.
PYTHON_ENV = $(TEST_ENV) PYTHONPATH=packaging/python LD_LIBRARY_PATH=$(abspath $(BUILD)) PYTHONDONTWRITEBYTECODE=1
PYTHON_TESTS := $(patsubst tests/python/test_%.py,python-%-tests,$(wildcard tests/python/test_*.py))

.PHONY: $(PYTHON_TESTS) python-bench lint-types
$(PYTHON_TESTS): python-%-tests: $(PROGRAM) library
	@$(PYTHON_ENV) $(PYTHON_TOOLS)/bin/python tests/python/test_$*.py

check: $(call chosen,$(PYTHON_TESTS))

python-bench: library
	@$(PYTHON_ENV) CC='$(CC)' python3 tests/python/bench_batch.py

bench: $(call chosen,python-bench)

lint-types:
	@cd packaging/python && $(PYTHON_TOOLS)/bin/mypy --no-error-summary --cache-dir $(abspath $(BUILD))/mypy warpwise

lint: $(call chosen,lint-types)
