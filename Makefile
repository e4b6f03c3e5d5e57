# make builds, and never installs anything. A folder adds its own targets in a *.mk file.
VERSION := 1.1.0
BUILD ?= build
PROGRAM := $(BUILD)/warpwise
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
    -Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wwrite-strings $(if $(WERROR),-Werror)
# The shared library takes the same objects, and drops the functions that it does not call.
FOR_LIBRARY := -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections
# Contraction is off so that a sweep's shards give the same rows on unlike processors.
PROJECT_FLAGS := -std=c17 -D_GNU_SOURCE -DWW_VERSION='"$(VERSION)"' -I. -I$(BUILD)/generated \
    -fopenmp -ffp-contract=off -fno-math-errno $(FOR_LIBRARY) $(SANITIZE)
LDLIBS := -lgsl -lgslcblas -lsqlite3 -lcsv -ljansson -linih -lz -liberty -lm
COMPILE = $(CC) $(PROJECT_FLAGS) $(if $(SANITIZE),$(SANITIZE_MORE)) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) -fopenmp $(SANITIZE) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed

find_files = $(sort $(shell find $(1) -name '$(2)' -not -path 'explore/microbench/*' -not -path 'data/examples/*' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

CLI_SOURCES := $(call find_files,explore/cli,*.c)
LIBRARY_SOURCES := $(filter-out $(CLI_SOURCES),$(call find_files,model data plots explore,*.c))
LIBRARY := $(BUILD)/libwarpwise.a
COMMANDS := $(patsubst cmd_%.c,%,$(filter cmd_%.c,$(notdir $(CLI_SOURCES))))
EMBEDDED := $(sort $(wildcard data/gpus/*.ini data/fitted/*.ini data/store/*.sql plots/templates/*.gp \
    data/suites/*.suite data/suites/*/*.ini data/papers/*/*.ini))

.PHONY: all clean deps FORCE
all: $(PROGRAM)

$(PROGRAM): $(call objects_of,$(CLI_SOURCES)) $(LIBRARY)
	$(LINK) -o $@ $^ $(LDLIBS)

$(LIBRARY): $(call objects_of,$(LIBRARY_SOURCES)) $(BUILD)/generated/embedded.o $(BUILD)/generated/files.txt
	@rm -f $@ && $(AR) rcs $@ $(filter %.o,$^)

$(BUILD)/obj/%.o: %.c Makefile | $(BUILD)/libraries-found
	@mkdir -p $(@D)
	$(COMPILE) $(WARNINGS) -c -o $@ $<

$(BUILD)/libraries-found:
	@CC='$(CC)' sh .ci/name-missing
	@mkdir -p $(@D) && touch $@

# Written only when the text differs, so that adding or removing a file rebuilds what lists it.
write_if_changed = @mkdir -p $(@D); printf '%s\n' $(1) | cmp -s - $@ || printf '%s\n' $(1) > $@

$(BUILD)/generated/files.txt: FORCE
	$(call write_if_changed,$(EMBEDDED) $(LIBRARY_SOURCES))

$(BUILD)/generated/commands.inc: FORCE
	$(call write_if_changed,$(foreach name,$(COMMANDS),'WW_COMMAND($(name))'))

$(call objects_of,$(CLI_SOURCES)): | $(BUILD)/generated/commands.inc

$(BUILD)/generated/embedded.c: $(EMBEDDED) data/io/embed.sh $(BUILD)/generated/files.txt
	@sh data/io/embed.sh $(EMBEDDED) > $@

$(BUILD)/generated/embedded.o: $(BUILD)/generated/embedded.c | $(BUILD)/libraries-found
	$(COMPILE) -c -o $@ $<

deps:
	@sh .ci/install run

clean:
	rm -rf $(BUILD)

include tests/tests.mk
include $(filter-out tests/tests.mk,$(call find_files,data explore plots packaging tests docs .ci,*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
