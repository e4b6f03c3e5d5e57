# The experiments of the BAWS and Zorua papers, published beside modelled, in build/papers/.
.PHONY: papers papers-policies
papers: papers-policies

draw_zorua = $(PROGRAM) plot bars --csv $(BUILD)/papers/zorua.csv -x application --title Zorua --size page --linear \
    -y published_block_$(1),block_$(1),published_zorua_$(1),zorua_$(1) --label 'y=$(2) (%)' \
    $(foreach policy,block zorua,--label 'published_$(policy)_$(1)=$(policy), published' \
        --label '$(policy)_$(1)=$(policy), modelled') -o $(BUILD)/papers/zorua-$(1).svg

papers-policies: $(PROGRAM) $(BUILD)/tests/papers/ablate_schedulers
	@mkdir -p $(BUILD)/papers
	@python3 -B tests/papers/policies.py $(PROGRAM) $(BUILD)/papers
	@$(PROGRAM) plot bars --csv $(BUILD)/papers/baws.csv -x over -y published,modelled --values \
	    --title 'Barrier-aware scheduling on a GTX 480' --label 'x=Scheduler that baws replaces' \
	    --label 'y=Mean gain (%)' -o $(BUILD)/papers/baws.svg
	@$(call draw_zorua,range,Performance range)
	@$(call draw_zorua,loss,Worst porting loss)
	@$(PROGRAM) plot line --db $(BUILD)/papers/zorua.db --sweep 3 --kernel MST --gpu gpu-fermi \
	    --fix regs=36 -x block --by allocation -o $(BUILD)/papers/zorua-cliffs.svg
	@$(BUILD)/tests/papers/ablate_schedulers > $(BUILD)/papers/baws-ablation.md
	@cat $(BUILD)/papers/baws-ablation.md

$(BUILD)/tests/papers/ablate_schedulers: $(BUILD)/obj/tests/papers/ablate_schedulers.o $(SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LDLIBS)
