/* The rules themselves, which travel in the JSON's `scorec` member so that an import loses nothing.

   They are used only while a fingerprint shows that neither they nor the scoring beside them have
   been edited. It guards against accidents, and anyone can make one, so the text is a stranger's
   all the same: it must name no file or template, and must compile alone.

   The member holds `rules`; `leftOut`, what the rest of the JSON lacks; the `fingerprint`;
   `costLimits`, the value of `cost`; and `entries`, the options of entered points. */
#include "compiler/convert/new_recruit/new_recruit.h"

#include "compiler/convert/flatten.h"
#include "compiler/formatter/format.h"
#include "grammar/comments.h"
#include "runtime/base/hash.h"
#include "runtime/base/name.h"
#include "runtime/base/ratio.h"
#include "runtime/grid/escape.h"

#include <inttypes.h>
#include <string.h>

/* ---- The fingerprint. Stored files have one, so what goes into it must not change. ---- */

static void add_ratio(ScText *out, ScRatio x) {
    sc_text_printf(out, " %" PRId64 "/%" PRId64, x.num, x.den);
}

static void add_rules(ScText *out, const ScNrScheme *scheme, ScNrRuleList rules) {
    SC_EACH(const ScNrRule, rule, rules) {
        SC_EACH(const ScNrTest, test, rule->tests) {
            sc_text_printf(out, " %" PRIu32 " %" PRIu32 " %s %s", test->own, test->other,
                           sc_nr_relations[test->relation],
                           test->cost == SC_NONE ? "" : scheme->costs.items[test->cost].type);
            add_ratio(out, test->value);
        }
        SC_EACH(const ScNrAction, action, rule->actions) {
            sc_text_printf(out, " =>%d %d %" PRIu32, action->adds, action->on_opponent,
                           action->point);
            add_ratio(out, action->value);
        }
        sc_text_printf(out, " %d\n", rule->outcome);
    }
    sc_text_add(out, "\n");
}

static void add_keys(ScText *out, ScNrKeyList keys) {
    SC_EACH(const ScNrKey, key, keys)
        sc_text_printf(out, " %" PRIu32 " %d", key->point, key->is_difference);
    sc_text_add(out, "\n");
}

const char *sc_nr_fingerprint(ScArena *arena, const ScNrScheme *scheme, const char *rules) {
    ScText all = {.arena = arena};
    SC_EACH(const ScNrPoint, point, scheme->points) {
        sc_text_printf(&all, "%s\n%s\n%s %d %d %d", point->name, point->label ? point->label : "",
                       sc_nr_kinds[point->kind], point->editable, point->primary, point->kill);
        for (size_t i = 0; i < SC_NR_OPTIONS; i++)
            add_ratio(&all, point->options[i]);
    }
    SC_EACH(const ScNrCost, cost, scheme->costs)
        add_ratio(&all, cost->value);
    add_rules(&all, scheme, scheme->rules);
    add_rules(&all, scheme, scheme->team_rules);
    add_keys(&all, scheme->rank_by);
    add_keys(&all, scheme->pair_by);
    sc_text_add(&all, rules);
    return sc_format(arena, "%016" PRIx64, sc_hash(0, all.bytes, all.length));
}

/* ---- The text ---- */

typedef struct {
    ScText out;
    const ScSource *source;
    uint32_t copied;
} Rewriter;

static void replace(Rewriter *rewriter, ScSpan span, const char *text) {
    sc_text_bytes(&rewriter->out, rewriter->source->text + rewriter->copied,
                  span.start - rewriter->copied);
    sc_text_add(&rewriter->out, text);
    rewriter->copied = span.end;
}

/* An example is right only for the params that it was written for, so with settings it goes. */
static void restate(Rewriter *rewriter, ScStatementList statements, ScSettingList settings,
                    const char *title) {
    ScArena *arena = rewriter->out.arena;
    SC_EACH(ScStatement *const, each, statements) {
        const ScStatement *statement = *each;
        const char *value = NULL;
        SC_EACH(const ScSetting, setting, settings) {
            if (statement->kind == SC_STMT_PARAM &&
                sc_same_name(setting->name, statement->name.text))
                value = setting->value;
        }
        if (value)
            replace(rewriter, statement->value->span, value);
        else if (statement->kind == SC_STMT_EXAMPLE && settings.count > 0)
            replace(rewriter, statement->span, "");
        else if (statement->kind == SC_STMT_TITLE && title)
            replace(rewriter, statement->span,
                    sc_format(arena, "title %s", sc_quoted_line(arena, title)));
        restate(rewriter, statement->body, settings, title);
    }
}

static const ScSource *source_of(ScArena *arena, const char *text) {
    return sc_source_new(arena, "rules", text, strlen(text));
}

static ScStatementList parsed(ScArena *arena, const ScSource *source) {
    return sc_parse(arena, source, &(ScDiagnostics){.arena = arena});
}

/* Rules that compile, with other params or another title, and without their author's notes. */
static const char *restated(ScArena *arena, const char *text, ScSettingList settings,
                            const char *title) {
    const ScSource *source = source_of(arena, sc_without_notes(arena, source_of(arena, text)));
    Rewriter rewriter = {{.arena = arena}, source, 0};
    restate(&rewriter, parsed(arena, source), settings, title);
    sc_text_add(&rewriter.out, source->text + rewriter.copied);
    return sc_formatted(arena, sc_text_string(&rewriter.out));
}

static const char *value_of(ScArena *arena, const ScRulebook *book, const ScSetting *setting) {
    SC_EACH(ScSymbol *const, symbol, book->symbols) {
        const ScTerm *term = (*symbol)->terms[0] ? (*symbol)->terms[0] : (*symbol)->terms[1];
        if ((*symbol)->kind == SC_SYMBOL_PARAM && term &&
            (term->type == SC_TYPE_NUMBER || term->type == SC_TYPE_LIST) &&
            sc_same_name((*symbol)->name.text, setting->name))
            return sc_constant_text(arena, term);
    }
    return setting->value;
}

ScNrOriginal sc_nr_pack(ScArena *arena, const ScCompiled *compiled, const ScNrScheme *as_read,
                        ScStringList left_out) {
    ScSettingList settings = {0};
    SC_EACH(const ScSetting, setting, compiled->settings)
        SC_PUSH(arena, settings,
                (ScSetting){setting->name, value_of(arena, compiled->book, setting), false});
    const char *rules = restated(arena, sc_flatten(arena, compiled), settings, NULL);
    rules = sc_valid_text(arena, rules);
    return (ScNrOriginal){rules, sc_nr_fingerprint(arena, as_read, rules), left_out};
}

static bool names_other_files(ScStatementList statements) {
    bool names = false;
    SC_EACH(ScStatement *const, each, statements) {
        ScStatementKind kind = (*each)->kind;
        names |= kind == SC_STMT_USE || kind == SC_STMT_ENTRANTS || kind == SC_STMT_ADJUSTMENTS;
    }
    return names;
}

const char *sc_nr_distrust(ScArena *arena, const ScNrScheme *scheme) {
    const ScNrOriginal *original = &scheme->original;
    if (!sc_same(original->fingerprint, sc_nr_fingerprint(arena, scheme, original->rules)))
        return "this JSON has been edited since scorec exported it";
    if (strlen(original->rules) > SC_MAX_RULES_BYTES)
        return "the rules in its `scorec` member are too large";
    if (names_other_files(parsed(arena, source_of(arena, original->rules))))
        return "the rules in its `scorec` member name other files";
    if (!sc_compile_text(arena, "rules", original->rules).program)
        return "the rules in its `scorec` member do not compile";
    return NULL;
}

const char *sc_nr_unpack(ScArena *arena, const ScNrScheme *scheme, ScSettingList settings) {
    const char *rules = scheme->original.rules;
    bool has_title = false;
    ScStatementList statements = parsed(arena, source_of(arena, rules));
    SC_EACH(ScStatement *const, statement, statements)
        has_title |= (*statement)->kind == SC_STMT_TITLE;
    if (!has_title && scheme->title && !sc_same(scheme->title, SC_NR_NO_TITLE))
        rules = sc_format(arena, "title \"\"\n%s", rules);
    return restated(arena, rules, settings, scheme->title);
}
