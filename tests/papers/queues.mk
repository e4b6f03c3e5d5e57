# The command-queue paper's experiment, published beside modelled, in build/papers/queues*.
.PHONY: papers papers-queues
papers: papers-queues

draw_queues = for workload in nw lud cholesky; do \
    $(PROGRAM) plot bars --csv $(BUILD)/papers/queues.csv --fix workload=$$workload -x granularity,policy \
        -y published_$(1),modelled_$(1) --label published_$(1)=published --label modelled_$(1)=modelled $(3) \
        --label 'y=$(2)' --title 'Oversubscribed command queues, with assumed task times' --size page \
        -o $(BUILD)/papers/queues-$$workload-$(1).svg || exit; done

papers-queues: $(PROGRAM)
	@mkdir -p $(BUILD)/papers
	@python3 tests/papers/queues.py $(PROGRAM) $(BUILD)/papers
	@$(call draw_queues,idle,Idle time (%),--linear)
	@$(call draw_queues,speedup,Speedup over coarse rr-tout,--log)
