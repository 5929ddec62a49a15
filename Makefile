# make           build/scorec, build/libscorec.{a,so} (the engine) and build/libscore.{a,so}
# make deps      install what building and testing need
# make demo      show the standings of a sample event
# make test      run the tests (ONLY=word picks some)
# make install   install under PREFIX (and DESTDIR); also `uninstall`, and `dist` for a tarball
# make vscode    package the VS Code extension as build/score.vsix
# make web       build the app as build/web, after `make web-deps`; `make npm` packs it
# make bench     measure speed beside other programs
# make docs      rewrite the opcode table in docs/bytecode.md
# make lint      check the style and run the static analysers; `make lint-deps` installs them
# make sanitize  run the tests under ASan and UBSan
# make fuzz      run each fuzzer for FUZZ_SECONDS

BUILD ?= build
CFLAGS ?= -g
PKG_CONFIG ?= pkg-config
PACKAGES = libutf8proc jansson libzip expat z3

OBJCOPY ?= objcopy
VERSION := $(shell sed -n 's/^.define SC_VERSION "\(.*\)"/\1/p' runtime/score.h)
MAJOR = $(firstword $(subst ., ,$(VERSION)))

GEN = $(BUILD)/gen
OBJ = $(BUILD)/obj
OPTIMISE = -O2
WARNINGS = -Wall -Wextra
THREADS = $(if $(filter -DSC_NO_THREADS,$(CPPFLAGS)),,-pthread)
# Expanded only in recipes, so that pkg-config runs after `deps` has installed it.
PACKAGE_FLAGS = -D_XOPEN_SOURCE=700 $(THREADS) $(shell $(PKG_CONFIG) --cflags $(PACKAGES))
PACKAGE_LIBS = $(shell $(PKG_CONFIG) --libs $(PACKAGES)) $(THREADS) -lm
# Without contraction, floating-point results are the same on every processor.
C_OPTIONS = -std=c11 -ffp-contract=off -fPIC -fvisibility=hidden $(WARNINGS) \
            -I. -I$(GEN) -iquote runtime $(PACKAGE_FLAGS) $(CPPFLAGS)
COMPILE = $(CC) $(C_OPTIONS) $(OPTIMISE) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^
# In `make -j deps test`, nothing starts until the tools are there.
DEPS = $(filter deps lint-deps web-deps,$(MAKECMDGOALS))

under = $(sort $(wildcard $(foreach depth,/ /*/ /*/*/,$(addsuffix $(depth)$2,$1))))
objects = $(patsubst %,$(OBJ)/%.o,$(basename $1))

SOURCES := $(filter-out compiler/web/%,\
               $(foreach kind,*.c *.re *.y,$(call under,runtime grammar compiler,$(kind))))
MAIN = $(OBJ)/compiler/cli/main.o
OBJECTS = $(filter-out $(MAIN),$(call objects,$(SOURCES))) $(OBJ)/stdlib.o $(OBJ)/report_style.o
# What a game links: no reader of files, and so no library but the C one and utf8proc.
LIBRARY_FOLDERS = base program vm model rank play api
LIBRARY_OBJECTS = $(filter $(foreach folder,$(LIBRARY_FOLDERS),$(OBJ)/runtime/$(folder)/%),$(OBJECTS))
# libscore carries utf8proc inside it. Where there is no archive to take it from, it links to it.
UTF8PROC_ARCHIVE ?= $(wildcard $(shell $(PKG_CONFIG) --variable=libdir libutf8proc)/libutf8proc.a)
LIBRARY_PACKAGES = $(if $(UTF8PROC_ARCHIVE),,libutf8proc)
ENGINE_OBJECTS = $(filter-out $(OBJ)/compiler/cli/% $(OBJ)/compiler/editor/%,$(OBJECTS))
LIBRARIES = libscore libscorec
GENERATED_HEADERS = $(patsubst %.y,$(GEN)/%.h,$(filter %.y,$(SOURCES)))
INTERNAL = $(BUILD)/internal.a

.PHONY: all deps demo docs clean
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:

all: $(BUILD)/scorec $(LIBRARIES:%=$(BUILD)/%.a) $(LIBRARIES:%=$(BUILD)/%.so)

deps:
	@CC='$(CC)' MAKE_VERSION='$(MAKE_VERSION)' sh .make/deps.sh build

demo: $(BUILD)/scorec
	$(BUILD)/scorec run samples/club_night/rules.score samples/club_night/results.csv

docs: $(BUILD)/opcode_table
	sh .make/docs.sh $< docs/bytecode.md >$(BUILD)/bytecode.md
	cp $(BUILD)/bytecode.md docs/bytecode.md

test-programs: $(BUILD)/opcode_table
$(BUILD)/opcode_table: $(OBJ)/tests/tools/opcode_table.o $(INTERNAL)
	$(LINK) $(PACKAGE_LIBS) $(LDLIBS)

clean:
	rm -rf $(BUILD)

$(BUILD)/scorec: $(MAIN) $(INTERNAL)
	$(LINK) $(PACKAGE_LIBS) $(LDLIBS)

$(OBJ)/libscore.o: $(LIBRARY_OBJECTS)
$(OBJ)/libscore.o: private CARRIED = $(UTF8PROC_ARCHIVE)
$(BUILD)/libscore.so: private NEEDED = $(foreach name,$(LIBRARY_PACKAGES),$(shell $(PKG_CONFIG) --libs $(name)))
$(OBJ)/libscorec.o: $(ENGINE_OBJECTS)
$(BUILD)/libscorec.so: private NEEDED = $(PACKAGE_LIBS)

$(LIBRARIES:%=$(BUILD)/%.so): $(BUILD)/%.so: $(OBJ)/%.o
	$(LINK) -shared -Wl,-soname,$(@F).$(MAJOR) $(NEEDED)
	@ln -sf $(@F) $@.$(MAJOR)

# One object, so that what a public header does not declare cannot clash with a program's names.
# With its symbols local, an archive that was compiled for programs also fits a shared object.
$(LIBRARIES:%=$(OBJ)/%.o):
	$(LD) -r -o $@ $^ $(CARRIED)
	$(OBJCOPY) --localize-hidden --wildcard --localize-symbol='utf8proc_*' $@

$(LIBRARIES:%=$(BUILD)/%.a): $(BUILD)/%.a: $(OBJ)/%.o
$(INTERNAL): $(OBJECTS)
$(LIBRARIES:%=$(BUILD)/%.a) $(INTERNAL):
	@rm -f $@
	@$(AR) rcs $@ $^

$(LIBRARY_OBJECTS): private PACKAGE_FLAGS = $(shell $(PKG_CONFIG) --cflags libutf8proc)
$(OBJ)/runtime/%.o: private OPTIMISE = -O3
# Lemon's template passes every hook arguments that a grammar need not use.
$(OBJ)/grammar/parser.o: private WARNINGS += -Wno-unused-parameter -Wno-unused-variable
# It also prints a trace, unless told not to.
$(OBJ)/grammar/parser.o: private PACKAGE_FLAGS += -DNDEBUG

$(OBJ)/%.o: %.c | $(DEPS) $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(COMPILE)

$(OBJ)/%.o: $(GEN)/%.c | $(DEPS) $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(COMPILE)

# The source tarball carries these generated files, so that it builds without re2c or Lemon.
$(GEN)/%: .generated/%
	@mkdir -p $(@D)
	cp $< $@

ifeq ($(wildcard .generated),)
$(GEN)/%.c: %.re | $(DEPS)
	@mkdir -p $(@D)
	re2c -W -Werror -8 --input-encoding utf8 -o $@ $<

# Lemon leaves an unchanged header alone, which would look out of date for ever.
$(GEN)/%.c $(GEN)/%.h: %.y | $(DEPS)
	@mkdir -p $(@D)
	lemon -c -d$(@D) $<
	@touch $(GEN)/$*.h
endif

# The folder is a prerequisite so that removing a file is noticed.
$(GEN)/stdlib.c: .make/embed.sh $(wildcard stdlib/. stdlib/*.score)
	@mkdir -p $(@D)
	sh $< compiler/resolve/stdlib.h sc_stdlib $(sort $(filter %.score,$^)) >$@

$(GEN)/report_style.c: .make/embed.sh $(patsubst %,runtime/show/page/%.css,theme style names handouts)
	@mkdir -p $(@D)
	sh $< runtime/show/page/html.h sc_report_style $(filter %.css,$^) >$@

include tests/tests.mk tests/fuzz/fuzz.mk .make/lint.mk .make/editors.mk .make/install.mk
include .make/web.mk
-include tests/bench/bench.mk
-include $(call under,$(OBJ) $(OBJ)/*,*.d)
