# The engine as WebAssembly, the app and the npm package. See docs/installing.md.
# Checkouts can share their tools by WEB_TOOLS, and their objects by EM_COMPILER_WRAPPER=ccache.

WEB = compiler/web
WEB_TOOLS ?= $(BUILD)/web-tools
WASM = $(BUILD)/wasm
NODE_MODULES = $(WEB)/node_modules/.package-lock.json
NODE_BIN = $(WEB)/node_modules/.bin

EMCC = $(WEB_TOOLS)/run emcc -O2 -msimd128 -sSUPPORT_LONGJMP=wasm
WASM_DEFINES = -D_XOPEN_SOURCE=700 -DSC_NO_THREADS
WASM_COMPILE = $(EMCC) -std=c11 -ffp-contract=off $(WARNINGS) -I. -I$(GEN) -iquote runtime \
               -isystem $(WEB_TOOLS)/prefix/include $(WASM_DEFINES) $(WASM_CFLAGS) \
               -MMD -MP -c -o $@ $<
# No JavaScript is generated: engine/program.ts supplies what is left undefined, such as Z3.
WASM_LINK = $(EMCC) --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB \
            -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -Wno-version-check \
            -sEXPORTED_FUNCTIONS=_malloc,_free,$(EXPORTS) -o $@ $^ \
            $(patsubst %,$(WEB_TOOLS)/prefix/lib/lib%.a,utf8proc jansson zip z expat)

WASM_OBJECTS = $(patsubst $(OBJ)/%,$(WASM)/%,$(MAIN) $(OBJECTS))

.PHONY: web-deps web npm lint-web test-web test-npm bench-web

web-deps: $(filter deps lint-deps,$(MAKECMDGOALS))
	@CC='$(CC)' sh .make/deps.sh build
	@sh .make/deps.sh web
	@sh .make/web-deps.sh $(WEB_TOOLS)
	@$(MAKE) -s $(NODE_MODULES)

$(NODE_MODULES): $(WEB)/package-lock.json
	cd $(WEB) && npm ci --no-audit --no-fund --loglevel=error

$(WEB_TOOLS)/prefix/licences/musl: | $(DEPS)
	@test -f $@ || { echo 'Run `make web-deps` first.' >&2; exit 1; }
WASM_READY = $(GENERATED_HEADERS) $(WEB_TOOLS)/prefix/licences/musl

$(WASM)/grammar/parser.o: private WARNINGS += -Wno-unused-parameter -Wno-unused-variable
$(WASM)/grammar/parser.o: private WASM_DEFINES += -DNDEBUG

$(WASM)/%.o: %.c | $(WASM_READY)
	@mkdir -p $(@D)
	$(WASM_COMPILE)

$(WASM)/%.o: $(GEN)/%.c | $(WASM_READY)
	@mkdir -p $(@D)
	$(WASM_COMPILE)

# A browser takes seconds to optimise a large lexer that is written with gotos, so these are written
# as loops. Their actions must then hold no `break` or `continue`.
$(WASM)/grammar/lexer.o $(WASM)/compiler/convert/table/scan.o: $(WASM)/%.o: $(WASM)/%.c | $(WASM_READY)
	$(WASM_COMPILE)

$(WASM)/%.c: %.re | $(DEPS)
	@mkdir -p $(@D)
	re2c -W -Werror -8 --input-encoding utf8 --loop-switch -o $@ $<

$(WASM)/engine.wasm: private EXPORTS = _sc_answer_json,_sc_editor_new,_sc_editor_turn,_sc_editor_free
$(WASM)/engine.wasm: $(filter-out $(WASM)/compiler/cli/%,$(WASM_OBJECTS)) $(WASM)/$(WEB)/wasm/editor.o
	$(WASM_LINK)

$(WASM)/compiler/cli/main.o: private WASM_DEFINES += -Dmain=sc_main
$(WASM)/command.wasm: private EXPORTS = _sc_main,_sc_set_errno
$(WASM)/command.wasm: $(WASM_OBJECTS) $(WASM)/$(WEB)/wasm/posix.o
	$(WASM_LINK)

# Runs one of tools/, which Node 20 cannot do as it is.
web_tool = $(NODE_BIN)/esbuild $(WEB)/tools/$1.ts --bundle --platform=node --format=esm \
               --packages=external --log-level=warning --outfile=$(WASM)/$1.mjs && cd $(WEB) && \
           node --input-type=module - <$(abspath $(WASM))/$1.mjs $(abspath $(BUILD) $(WEB_TOOLS)) $(VERSION)

$(WASM)/z3.wasm: $(WEB)/engine/z3.ts $(WEB)/package-lock.json | $(WASM_READY)
	@mkdir -p $(@D)
	@$(call web_tool,z3)

$(WASM)/%.gz: $(WASM)/%
	gzip -nc $< >$@

web: $(WASM)/engine.wasm.gz $(WASM)/z3.wasm.gz
	@$(call web_tool,app)

npm: web $(WASM)/command.wasm
	@$(call web_tool,package)
	cd $(BUILD)/npm && npm pack --loglevel=warn --pack-destination ..

WEB_CODE = $(WEB) tests/web tests/npm $(wildcard tests/bench/*.js)
lint-web: | $(DEPS)
	@$(NODE_BIN)/tsc -p $(WEB)
	@$(NODE_BIN)/eslint -c $(WEB)/eslint.config.mjs --max-warnings 0 $(WEB_CODE)
	@$(NODE_BIN)/prettier --config $(WEB)/.prettierrc --log-level warn --check $(WEB_CODE)

NODE_TEST = SCOREC=$(abspath $(BUILD))/scorec SCOREC_WEB=$(abspath $(BUILD))/web \
            SCOREC_PACKAGE=$(abspath $(BUILD))/$(DIST).tgz NODE_PATH=$(abspath $(WEB))/node_modules \
            node --test --test-concurrency=1 --test-reporter=spec
node_tests = $(or $(wildcard tests/$1/*$(ONLY)*.test.js),$(error no test has `$(ONLY)` in its name))

test-web: web $(BUILD)/scorec
	@$(NODE_TEST) $(call node_tests,web)

test-npm: npm $(BUILD)/scorec
	@$(NODE_TEST) $(call node_tests,npm)

bench-web: web $(BUILD)/scorec
	@$(NODE_TEST) tests/bench/app.js

-include $(call under,$(WASM) $(WASM)/*,*.d)
