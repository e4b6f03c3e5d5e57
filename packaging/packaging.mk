# make install, uninstall, deb and demo: see docs/install.md.
PREFIX ?= /usr/local
LIBRARY_FOLDER ?= lib
INSTALL_ROOT = $(DESTDIR)$(PREFIX)
MAN_PAGE := $(BUILD)/warpwise.1

# These keep their paths under share/, so that the manual's commands run there too.
files_under = $(sort $(shell find $(1) -name build -prune -o -type f ! -name '.*' -print))
INSTALLED_DATA = $(call files_under,data/examples data/papers data/suites explore/microbench)
INSTALLED_DOCS = README.md LICENSE CREDITS.md $(filter-out %.mk,$(call files_under,docs))
install_files = for file in $(1); do install -D -m 644 "$$file" "$(INSTALL_ROOT)/$(2)/$$file" || exit; done

.PHONY: install uninstall deb demo
$(MAN_PAGE): $(PROGRAM) packaging/man-page packaging/help-to-man.awk packaging/warpwise.1.in
	@rm -f $@ # `sudo make install` leaves one that only root can write
	@sh packaging/man-page $(PROGRAM) > $@

install: $(PROGRAM) $(MAN_PAGE) library
	install -D -t "$(INSTALL_ROOT)/bin" $(PROGRAM) explore/sweep/warpwise-slurm
	install -D -m 644 -t "$(INSTALL_ROOT)/$(LIBRARY_FOLDER)" $(SHARED_LIBRARY)
	ln -sf $(SONAME) "$(INSTALL_ROOT)/$(LIBRARY_FOLDER)/libwarpwise.so"
	install -D -m 644 -t "$(INSTALL_ROOT)/include" explore/api/warpwise.h
	sed "s/@VERSION@/$(VERSION)/; s|@UP@|$$(realpath -ms --relative-to=/$(LIBRARY_FOLDER) /)|" packaging/warpwise.pc.in | \
	    install -D -m 644 /dev/stdin "$(INSTALL_ROOT)/$(LIBRARY_FOLDER)/pkgconfig/warpwise.pc"
	install -D -m 644 -t "$(INSTALL_ROOT)/share/man/man1" $(MAN_PAGE)
	ln -sf warpwise.1 "$(INSTALL_ROOT)/share/man/man1/warpwise-slurm.1"
	install -D -m 644 packaging/completion.bash "$(INSTALL_ROOT)/share/bash-completion/completions/warpwise"
	@$(call install_files,$(INSTALLED_DATA),share/warpwise)
	@$(call install_files,$(INSTALLED_DOCS),share/doc/warpwise)
	@echo "The manual is in $(INSTALL_ROOT)/share/doc/warpwise, and the examples are in $(INSTALL_ROOT)/share/warpwise."

# A file that the user added to one of our folders stays, and so does its folder.
uninstall:
	@for file in bin/warpwise bin/warpwise-slurm share/man/man1/warpwise.1 share/man/man1/warpwise-slurm.1 \
	    $(addprefix $(LIBRARY_FOLDER)/,$(SONAME) libwarpwise.so pkgconfig/warpwise.pc) include/warpwise.h \
	    share/bash-completion/completions/warpwise $(addprefix share/warpwise/,$(INSTALLED_DATA)) \
	    $(addprefix share/doc/warpwise/,$(INSTALLED_DOCS)); do rm -f "$(INSTALL_ROOT)/$$file" || exit; done
	@for folder in "$(INSTALL_ROOT)/share/warpwise" "$(INSTALL_ROOT)/share/doc/warpwise"; do \
	    [ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done

deb: $(PROGRAM) $(MAN_PAGE) library
	@rm -rf $(BUILD)/deb
	@$(MAKE) -s --no-print-directory install DESTDIR=$(BUILD)/deb/debian/warpwise PREFIX=/usr \
	    LIBRARY_FOLDER=lib/$$($(CC) -print-multiarch) > /dev/null
	@sh packaging/make-deb $(BUILD) $(VERSION)

demo: deps
	@echo 'Building $(PROGRAM)'
	@$(MAKE) -s --no-print-directory -j$$(nproc) all
	@sh packaging/demo $(PROGRAM) $(BUILD)/demo
