# Every tests/fuzz/fuzz_NAME.c is a libFuzzer target, built with clang under ASan and UBSan.
#   make fuzz [ONLY=text] [SECONDS=600]   with -j, several at once, keeping what it learns in build/sanitize/
#   make fuzz-quick                       a short run with a fixed seed, for CI
# A target starts from the files in tests/fuzz/seeds/NAME/ and in FUZZ_SEEDS_NAME, and uses
# tests/fuzz/NAME.dict if there is one.
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(call chosen,$(wildcard tests/fuzz/fuzz_*.c)))
SECONDS := 600

FUZZ_SEEDS_gpu_file := $(wildcard data/gpus/*.ini)
FUZZ_SEEDS_tuner_file := data/examples/tuning/transpose.json
FUZZ_SEEDS_profile_ini := data/examples/stencil.ini data/examples/scan.ini
FUZZ_SEEDS_profile_text := data/examples/scan-details.txt

$(BUILD)/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)

.PHONY: fuzz fuzz-quick fuzz-programs
fuzz-programs: sanitized-program
	@+$(make_sanitized) $(addprefix $(SANITIZED_BUILD)/fuzz_,$(FUZZ_NAMES))

run_fuzzer = @sh tests/fuzz/run $(SANITIZED_BUILD) $* $(1) '$(2)' $(FUZZ_SEEDS_$*) $(wildcard tests/fuzz/seeds/$*/*)

fuzz: $(addprefix fuzz-long-,$(FUZZ_NAMES))
fuzz-long-%: fuzz-programs
	$(call run_fuzzer,corpus,-max_total_time=$(SECONDS))

fuzz-quick: $(addprefix fuzz-short-,$(FUZZ_NAMES))
fuzz-short-%: fuzz-programs
	@rm -rf $(SANITIZED_BUILD)/quick/$*
	$(call run_fuzzer,quick,-seed=1 -runs=10000 -max_total_time=5)
