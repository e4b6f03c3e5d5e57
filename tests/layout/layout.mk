.PHONY: layout-tests
layout-tests:
	@python3 -B tests/layout/test_layout.py

check: $(call chosen,layout-tests)
