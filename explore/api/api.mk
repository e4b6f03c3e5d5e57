# make library: the shared library and its pkg-config file. See docs/library.md.
SONAME := libwarpwise.so.$(firstword $(subst ., ,$(VERSION)))
SHARED_LIBRARY := $(BUILD)/$(SONAME)

.PHONY: library
library: $(SHARED_LIBRARY)

$(SHARED_LIBRARY): $(call objects_of,$(wildcard explore/api/*.c)) $(LIBRARY)
	$(LINK) -shared -Wl,-soname,$(SONAME),--no-undefined,--gc-sections,--version-script=explore/api/exports.map \
	    -o $@ $^ $(LDLIBS)
