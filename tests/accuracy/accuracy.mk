# The corpus of real measurements and its scorer are not part of the project.
SHARED ?= ../shared
ACCURACY = python3 tests/accuracy/accuracy.py $(PROGRAM) $(SHARED)

.PHONY: accuracy-check accuracy refit
# Fails if a figure is worse than docs/accuracy.md says.
accuracy-check: $(PROGRAM)
	@$(ACCURACY) check

# Rewrites the tables of docs/accuracy.md and docs/internals/accuracy.md. It refits the model some 400 times.
accuracy: $(PROGRAM)
	@$(ACCURACY) write

refit: $(PROGRAM)
	$(PROGRAM) fit $(addprefix $(SHARED)/corpus/,launches sweeps latency-hiding) -o data/fitted/model.ini
