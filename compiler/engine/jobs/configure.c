/* Changes a rule file's settings in place. Each change is a splice of its text, so every other byte
   stays, and the new text is compiled before it is given out.

   An example is written for its file's params. One that a new value would break is given the old
   value, so it goes on testing what it did. */
#include "compiler/engine/inputs.h"

#include "compiler/check/check.h"
#include "compiler/codegen/guards.h"
#include "compiler/engine/settings.h"
#include "compiler/formatter/format.h"
#include "runtime/base/date.h"
#include "runtime/base/ratio.h"
#include "runtime/edit/draft.h"
#include "runtime/program/bytecode.h"

#include <string.h>

typedef struct {
    ScJob *job;
    ScArena *arena;
    ScDataFile file;
    ScOriginal original;
    ScCompiled before;
    const ScRuleFile *main; /* as it was */
    SC_LIST(ScSplice) splices;
    const char *option; /* the last that changes what the rules do, or NULL */
} Revision;

/* ---- Splices ---- */

static void replace(Revision *revision, ScSpan span, const char *text) {
    SC_PUSH(revision->arena, revision->splices, (ScSplice){span.start, span.end, text});
}

static ScSpan last_line_of(ScSpan span) {
    span.start = span.end;
    return sc_source_line(span.source, sc_span_position(span).line);
}

/* Below a statement, or above the first if that is NULL. */
static void add_line(Revision *revision, const ScStatement *above, const char *line) {
    const ScSource *source = revision->main->source;
    const char *end = sc_line_end(source->text) ? sc_line_end(source->text) : "\n";
    ScStatementList all = revision->main->statements;
    uint32_t at = above ? last_line_of(above->span).end : all.count ? all.items[0]->span.start : 0;
    replace(revision, (ScSpan){source, at, at},
            sc_format(revision->arena, "%s%s", above ? end : line, above ? line : end));
}

static void remove_lines(Revision *revision, const ScStatement *statement) {
    ScSpan span = sc_span_join(statement->span, last_line_of(statement->span));
    const char *end = sc_line_end(span.source->text + span.end);
    span.end += end ? (uint32_t)strlen(end) : 0;
    replace(revision, span, "");
}

static int by_place(const void *a, const void *b, const void *context) {
    (void)context;
    const ScSplice *one = a, *other = b;
    return SC_ORDER(one->start + one->end, other->start + other->end);
}

static const char *spliced(const Revision *revision) {
    const ScSource *source = revision->main->source;
    ScText out = {.arena = revision->arena};
    size_t at = 0;
    sc_sort(revision->arena, revision->splices.items, revision->splices.count, sizeof(ScSplice),
            by_place, NULL);
    SC_EACH(const ScSplice, splice, revision->splices) {
        sc_text_bytes(&out, source->text + at, splice->start - at);
        sc_text_add(&out, splice->text);
        at = splice->end;
    }
    sc_text_bytes(&out, source->text + at, source->length - at);
    return sc_text_string(&out);
}

/* ---- The title, the seed, the start and the files ---- */

static const struct {
    const char *option, *keyword;
    ScStatementKind kind;
} HEADINGS[] = {{"title", "title", SC_STMT_TITLE},
                {"entrants", "entrants", SC_STMT_ENTRANTS},
                {"adjust", "adjustments", SC_STMT_ADJUSTMENTS},
                {"seed", "seed", SC_STMT_SEED},
                {"start", "start", SC_STMT_START}};

/* The last of the lines that open the file with `use` and such settings, and that is to stay. */
static const ScStatement *end_of_heading(const Revision *revision, bool with_params) {
    const ScStatement *last = NULL;
    SC_EACH(ScStatement *const, each, revision->main->statements) {
        ScStatementKind kind = (*each)->kind;
        bool belongs = kind == SC_STMT_USE || (kind == SC_STMT_PARAM && with_params), stays = true;
        for (size_t i = 0; i < SC_COUNT(HEADINGS); i++) {
            if (kind != HEADINGS[i].kind)
                continue;
            belongs = true;
            stays = !sc_same(sc_option(revision->job, HEADINGS[i].option), "");
        }
        if (!belongs)
            break;
        last = stays ? *each : last;
    }
    return last;
}

static void set_heading(Revision *revision, size_t index, const char *value) {
    ScStatementKind kind = HEADINGS[index].kind;
    const char *written = kind == SC_STMT_SEED ? value : sc_quoted_line(revision->arena, value);
    const ScStatement *own = NULL;
    SC_EACH(ScStatement *const, each, revision->main->statements)
        own = !own && (*each)->kind == kind ? *each : own;
    if (own && *value)
        replace(revision, own->value ? own->value->span : own->text.span, written);
    else if (own)
        remove_lines(revision, own);
    else if (*value)
        add_line(revision, end_of_heading(revision, false),
                 sc_format(revision->arena, "%s %s", HEADINGS[index].keyword, written));
}

static bool set_headings(Revision *revision) {
    ScJob *job = revision->job;
    const char *start = sc_option(job, "start");
    const char *fault = start && *start ? sc_date_parse(start, &(int64_t){0}) : NULL;
    int64_t seed = 0;
    if (fault)
        return sc_job_misuse(job, "start", "the start is `%s`: %s", start, fault);
    if (!sc_option_number(job, "seed", 0, INT64_MAX, &seed))
        return false;
    for (size_t i = 0; i < SC_COUNT(HEADINGS); i++) {
        const char *value = sc_option(job, HEADINGS[i].option);
        if (value)
            set_heading(revision, i,
                        HEADINGS[i].kind == SC_STMT_SEED ? sc_whole_text(job->arena, seed) : value);
    }
    return true;
}

/* ---- Params ---- */

static const ScSetting *setting_for(ScSettingList settings, const char *name) {
    const ScSetting *last = NULL;
    SC_EACH(const ScSetting, setting, settings)
        last = sc_same_name(setting->name, name) ? setting : last;
    return last;
}

/* A fault that the new values cause elsewhere in the rules is theirs, unless it was there. */
static bool refuse_errors(Revision *revision, ScDiagnostics *errors) {
    ScJob *job = revision->job;
    const ScDiagnostic *first = NULL;
    SC_EACH(ScDiagnostic *const, each, errors->list)
        first = !first && (*each)->severity == SC_SEVERITY_ERROR ? *each : first;
    if (!first || first->option || !revision->before.program)
        return sc_job_tell(job, errors);
    ScDiagnostic *refusal =
        sc_job_fail(job, first->code, NULL, "the rules do not allow that: %s", first->message);
    refusal->help = first->help;
    refusal->option = revision->option;
    return false;
}

static void set_param(Revision *revision, const ScRulebook *book, const ScSymbol *param,
                      const char *typed) {
    ScArena *arena = revision->arena;
    const char *value = sc_span_text(arena, (ScSpan){sc_source_new(arena, "", typed, strlen(typed)),
                                                     0, (uint32_t)strlen(typed)});
    if (param->terms[0]->type == SC_TYPE_LIST)
        value = sc_constant_text(arena, param->terms[0]);
    if (sc_file_index(book->files, param->statement->span) == 0)
        replace(revision, param->statement->value->span, value);
    else
        add_line(revision, end_of_heading(revision, true), sc_restated(arena, book, param, value));
}

static bool set_params(Revision *revision, ScSettingList settings) {
    if (settings.count == 0)
        return true;
    revision->option = "set";
    ScCompiled compiled = sc_compile(revision->arena, &revision->original, settings);
    if (!compiled.program)
        return refuse_errors(revision, compiled.diagnostics);
    SC_EACH(ScSymbol *const, symbol, compiled.book->symbols) {
        const ScSetting *setting = setting_for(settings, (*symbol)->name.text);
        if (setting && (*symbol)->kind == SC_SYMBOL_PARAM)
            set_param(revision, compiled.book, *symbol, setting->value);
    }
    return true;
}

/* ---- What a bye and a forfeit are worth ---- */

/* A line that was added before has its last figure changed. A new one must follow every rule. */
static void set_last_rule(Revision *revision, const char *opening, const char *figure) {
    const ScStatement *last = NULL;
    SC_EACH(ScStatement *const, each, revision->main->statements) {
        const ScStatement *rule = *each;
        const ScExpr *value = rule->kind == SC_STMT_RULE ? SC_LAST(rule->actions).value : NULL;
        ScSpan start = {rule->span.source, rule->span.start, value ? value->span.start - 1 : 0};
        if (value && sc_same(sc_span_text(revision->arena, start), opening)) {
            replace(revision, value->span, figure);
            return;
        }
        if (rule->kind == SC_STMT_RULE || rule->kind == SC_STMT_ELSE || rule->kind == SC_STMT_USE)
            last = rule;
    }
    add_line(revision, last ? last : SC_LAST(revision->main->statements),
             sc_format(revision->arena, "%s %s", opening, figure));
}

/* Up to its figure. Among many sides a forfeit gives the others nothing, so it is its own that is
 * set. */
static const char *pricing_rule(ScArena *arena, const ScLevel *level, const char *point,
                                bool is_bye) {
    if (is_bye)
        return sc_format(arena, "when bye and not forfeit => %s =", point);
    if (sc_has_places(level))
        return sc_format(
            arena, "when forfeit%s => %s =", level->sides.is_everyone ? " or absent" : "", point);
    return sc_format(arena, "when forfeit => %s = 0, opp.%s =", point, point);
}

static bool set_price(Revision *revision, const char *option) {
    ScJob *job = revision->job;
    const char *typed = sc_option(job, option);
    if (!typed)
        return true;
    if (!revision->before.program)
        return sc_job_tell(job, revision->before.diagnostics);
    ScRatio price = sc_ratio_parse(typed, strlen(typed));
    if (!sc_ratio_valid(price) || sc_two_readings(job->arena, typed))
        return sc_job_misuse(job, option, "`%s` takes a plain number, not `%s`", option, typed);
    bool is_bye = sc_same(option, "bye");
    ScStake stake = sc_find_stake(&revision->before.book->games);
    const ScLevel *level = &revision->before.program->games;
    if (stake.field == SC_NONE ||
        (sc_has_places(level) ? stake.field == level->sides.place : stake.lowest && !is_bye)) {
        sc_job_fail(job, "unpriced", NULL, "in these rules, a %s needs a rule of your own", option)
            ->option = option;
        return false;
    }
    const ScField *point = &level->fields.items[stake.field];
    if (sc_ratio_compare(price, point->min) < 0 || sc_ratio_compare(price, point->max) > 0)
        return sc_job_misuse(job, option, "`%s` cannot be %s in these rules", point->name, typed);
    revision->option = option;
    set_last_rule(revision, pricing_rule(job->arena, level, point->name, is_bye),
                  sc_ratio_exact(job->arena, price));
    return true;
}

/* ---- Examples ---- */

static ScCompiled compile_tested(ScArena *arena, ScOriginal original, const char *text) {
    original.main.text = text;
    original.main.length = strlen(text);
    ScCompiled compiled = sc_compile(arena, &original, (ScSettingList){0});
    if (compiled.program)
        sc_run_examples(arena, &compiled);
    return compiled;
}

static bool fails(const ScCompiled *compiled, const ScExample *example) {
    ScSpan line = example->statement->span;
    SC_EACH(ScDiagnostic *const, each, compiled->diagnostics->list) {
        ScSpan span = (*each)->span;
        if (span.source == line.source && span.start >= line.start && span.start < line.end)
            return true;
    }
    return false;
}

static void keep_old_values(Revision *revision, const ScExample *example, ScSettingList settings) {
    ScStringList items = {0};
    SC_EACH(const ScParam, param, revision->before.program->params)
        if (setting_for(settings, param->name) && !setting_for(example->settings, param->name))
            SC_PUSH(revision->arena, items,
                    sc_format(revision->arena, " %s %s", param->name, param->value));
    ScSpan place = example->statement->keyword;
    place.start = place.end;
    if (items.count > 0)
        replace(revision, place,
                sc_format(revision->arena, "%s%s", sc_join(revision->arena, items, ","),
                          example->statement->inputs.count > 0 ? "," : ""));
}

/* Returns how many it has given the old values. */
static size_t keep_examples(Revision *revision, const ScCompiled *after, ScSettingList settings) {
    const ScCompiled *before = &revision->before;
    const ScLevelRules *old[] = {&before->book->games, &before->book->teams},
                       *new[] = {&after->book->games, &after->book->teams};
    size_t first = revision->splices.count;
    for (size_t level = 0; level < 2; level++)
        for (size_t i = 0; i < old[level]->examples.count; i++)
            if (fails(after, &new[level]->examples.items[i]) &&
                !fails(before, &old[level]->examples.items[i]))
                keep_old_values(revision, &old[level]->examples.items[i], settings);
    return revision->splices.count - first;
}

static size_t errors_in(const ScCompiled *compiled) {
    return compiled->diagnostics->counts[SC_SEVERITY_ERROR];
}

/* The new text, or NULL after a refusal. Rules that had errors may keep them. */
static const char *revised(Revision *revision, ScSettingList settings) {
    ScJob *job = revision->job;
    const ScCompiled *before = &revision->before;
    const char *text = spliced(revision);
    ScCompiled after = compile_tested(job->arena, revision->original, text);
    size_t kept = before->program && after.program ? keep_examples(revision, &after, settings) : 0;
    if (kept > 0) {
        text = spliced(revision);
        after = compile_tested(job->arena, revision->original, text);
    }
    if (before->program && (!after.program || errors_in(&after) > errors_in(before))) {
        refuse_errors(revision, after.diagnostics);
        return NULL;
    }
    job->summary = sc_format(job->arena, "Changed %s.", revision->file.name);
    if (kept > 0)
        job->summary = sc_format(
            job->arena, "%s %zu example%s held only for the old value, and now state%s it.",
            job->summary, kept, sc_plural(kept), kept == 1 ? "s" : "");
    return text;
}

/* ---- The file ---- */

static bool open_rules(Revision *revision) {
    ScJob *job = revision->job;
    const char *name = sc_operand(job, 0);
    ScOpened file =
        sc_host_open(job->arena, job->host, name, SC_OPEN_TO_REPLACE, SC_MAX_RULES_BYTES);
    const char *failure = file.failure ? file.failure
                          : sc_is_bytecode(file.bytes, file.size)
                              ? "it is bytecode; change the rule file that it came from"
                              : sc_document_of(job->arena, name, file, &revision->original.main);
    if (failure) {
        sc_job_fail(job, "file", sc_shown_name(name), "%s", failure);
        return false;
    }
    const ScDocument *main = &revision->original.main;
    ScDiagnostics syntax = {.arena = job->arena};
    sc_parse(job->arena, sc_source_new(job->arena, main->path, main->text, main->length), &syntax);
    if (sc_has_errors(&syntax))
        return sc_job_tell(job, &syntax);
    revision->file = (ScDataFile){name, file.bytes, .length = file.size};
    revision->before = compile_tested(job->arena, revision->original, main->text);
    revision->main = revision->before.book->files->list.items[0];
    return true;
}

/* In the encoding, and with the mark, that the file came with. */
static void save(const Revision *revision, const char *text) {
    const ScDataFile *file = &revision->file;
    ScEncoding encoding = sc_encoding_of(file->bytes, file->length);
    ScText bytes = {.arena = revision->arena};
    sc_text_bytes(&bytes, file->bytes, encoding.mark);
    if (sc_encode(&bytes, text, strlen(text), encoding))
        sc_job_change(revision->job, SC_CHANGE_REPLACE, file->name, &bytes);
    else
        sc_job_fail(revision->job, "encoding", file->name,
                    "the file is saved as %s, which cannot hold that", encoding.name)
            ->help = "save it as UTF-8";
}

void sc_job_configure(ScJob *job) {
    Revision revision = {job, job->arena, .original.host = job->host};
    ScSettingList settings = {0};
    if (job->request->option_count == 0) {
        sc_job_misuse(job, NULL, "say what to change, such as a param or the title");
        return;
    }
    if (!sc_job_settings(job, &settings) || !open_rules(&revision) || !set_headings(&revision) ||
        !set_params(&revision, settings) || !set_price(&revision, "bye") ||
        !set_price(&revision, "forfeit"))
        return;
    const char *text = revised(&revision, settings);
    if (text)
        save(&revision, text);
}
