# `make gallery` redraws docs/figures/ by running the commands of docs/figures.md and study.md as they are shown.
.PHONY: gallery
gallery: $(PROGRAM)
	@rm -rf $(BUILD)/gallery && mkdir -p $(BUILD)/gallery docs/figures
	@ln -s $(CURDIR)/data $(BUILD)/gallery/data
	@sed -n '/^## Gallery/,/^## [^G]/p' docs/figures.md | sed -n '/^```sh/,/^```$$/{/^```/!p}' \
	    > $(BUILD)/gallery/commands.sh
	@sed -n '/^```sh/,/^```$$/{/^```/!p}' docs/study.md >> $(BUILD)/gallery/commands.sh
	@echo 'pdftoppm -png -singlefile -r 150 -x 90 -y 90 -W 1100 -H 880 paper.pdf study' >> $(BUILD)/gallery/commands.sh
	@cd $(BUILD)/gallery && PATH="$(abspath $(BUILD)):$$PATH" sh -e commands.sh > log.txt 2>&1 \
	    || { cat log.txt; exit 1; }
	@rm -f docs/figures/*.png docs/figures/*.svg
	@cp $(BUILD)/gallery/*.png $(BUILD)/gallery/*.svg docs/figures/ && du -sh docs/figures
