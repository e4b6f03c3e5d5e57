# Fits model/question/policy_fitted.def to the simulator again. It takes a few minutes.
.PHONY: fit-policies
fit-policies: $(BUILD)/tests/model/policy/fit_policies
	$<

$(BUILD)/tests/model/policy/fit_policies: $(BUILD)/obj/tests/model/policy/fit_policies.o $(SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LDLIBS)
