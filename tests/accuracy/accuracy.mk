# The corpus of real measurements and its scorer are not part of the project.
SHARED ?= ../shared
ACCURACY = python3 tests/accuracy/accuracy.py $(PROGRAM) $(SHARED)

.PHONY: accuracy-check laws-check accuracy refit
# Fails if a figure is worse than docs/accuracy.md says.
accuracy-check: $(PROGRAM) laws-check
	@$(ACCURACY) check

# Fails if a prediction for any launch of the corpus breaks one of the model's laws.
LAWS_PROFILES ?= $(wildcard $(SHARED)/corpus/launches/*/*.csv $(SHARED)/corpus/latency-hiding/*.csv)
laws-check: $(BUILD)/tests/model/test_laws
	@$(if $(LAWS_PROFILES),$< $(LAWS_PROFILES),echo "laws-check: skipped, since there is no corpus")

# Rewrites the tables of docs/accuracy.md and docs/internals/accuracy.md. It refits the model some 400 times.
accuracy: $(PROGRAM)
	@$(ACCURACY) write

refit: $(PROGRAM)
	$(PROGRAM) fit $(addprefix $(SHARED)/corpus/,launches sweeps latency-hiding) -o data/fitted/model.ini
