#include "compiler/engine/job.h"

#include "compiler/resolve/finder.h"
#include "runtime/base/path.h"
#include "runtime/base/ratio.h"

#include <string.h>

static const ScOptionInfo options[] = {
#define OPTION(name, value_name, help) {name, value_name, help, NULL},
#define OPTION_OF(name, value_name, help, job) {name, value_name, help, job},
#include "compiler/engine/options.def"
#undef OPTION
#undef OPTION_OF
};

const ScOptionInfo *sc_option_at(size_t index) {
    return index < SC_COUNT(options) ? &options[index] : NULL;
}

const ScOptionInfo *sc_option_named(const char *job, const char *name) {
    for (size_t i = SC_COUNT(options); i-- > 0;)
        if (sc_same(options[i].name, name) && (!options[i].job || sc_same(options[i].job, job)))
            return &options[i];
    return NULL;
}

const char *sc_request_option(const ScRequest *request, const char *name) {
    for (size_t i = request->option_count; i-- > 0;)
        if (sc_same(request->options[i].name, name))
            return request->options[i].value ? request->options[i].value : "";
    return NULL;
}

static ScDiagnostic *add(ScJob *job, ScDiagnostic diagnostic) {
    ScDiagnostic *added = sc_copy(job->arena, &diagnostic, 1, sizeof diagnostic);
    SC_PUSH(job->arena, job->diagnostics, added);
    return added;
}

ScDiagnostic *sc_job_fail(ScJob *job, const char *code, const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = sc_vformat(job->arena, format, arguments);
    va_end(arguments);
    job->status = SC_JOB_FAILED;
    return add(job, (ScDiagnostic){SC_SEVERITY_ERROR, code, message, .file = file});
}

bool sc_job_misuse(ScJob *job, const char *option, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = sc_vformat(job->arena, format, arguments);
    va_end(arguments);
    job->status = SC_JOB_MISUSED;
    add(job, (ScDiagnostic){SC_SEVERITY_ERROR, "request", message, .option = option});
    return false;
}

void sc_job_hint(ScJob *job, ScDiagnostic *diagnostic, ScHint hint) {
    SC_PUSH(job->arena, diagnostic->hints, hint);
}

bool sc_job_tell(ScJob *job, ScDiagnostics *diagnostics) {
    size_t listed[SC_SEVERITIES] = {0};
    sc_diagnostics_sort(diagnostics);
    SC_EACH(ScDiagnostic *const, diagnostic, diagnostics->list) {
        SC_PUSH(job->arena, job->diagnostics, *diagnostic);
        listed[(*diagnostic)->severity]++;
    }
    for (ScSeverity severity = SC_SEVERITY_ERROR; severity < SC_SEVERITIES; severity++) {
        size_t more = diagnostics->counts[severity] - listed[severity];
        if (more > 0)
            add(job,
                (ScDiagnostic){SC_SEVERITY_NOTE, "more",
                               .message = sc_format(job->arena, "and %zu more %s%s", more,
                                                    sc_severity_word(severity), sc_plural(more))});
    }
    bool is_sound = !sc_has_errors(diagnostics);
    if (!is_sound)
        job->status = SC_JOB_FAILED;
    *diagnostics = (ScDiagnostics){.arena = diagnostics->arena, .items = diagnostics->items};
    return is_sound;
}

bool sc_option_number(ScJob *job, const char *name, int64_t least, int64_t most, int64_t *value) {
    const char *text = sc_option(job, name);
    if (!text)
        return true;
    ScRatio number = sc_ratio_parse(text, strlen(text));
    if (number.den != 1 || number.num < least || number.num > most)
        return sc_job_misuse(job, name, "`%s` takes a whole number from %lld to %lld, not `%s`",
                             name, (long long)least, (long long)most, text);
    *value = number.num;
    return true;
}

ScStringList sc_option_values(const ScJob *job, const char *name) {
    ScStringList values = {0};
    for (size_t i = 0; i < job->request->option_count; i++)
        if (sc_same(job->request->options[i].name, name))
            SC_PUSH(job->arena, values, job->request->options[i].value);
    return values;
}

static bool read_pairs(ScJob *job, const char *name, bool may_be_empty, ScOptionList *pairs) {
    *pairs = (ScOptionList){0};
    for (size_t i = 0; i < job->request->option_count; i++) {
        const ScOption *option = &job->request->options[i];
        if (!sc_same(option->name, name))
            continue;
        const char *equals = strchr(option->value, '=');
        if (!equals || equals == option->value || !(equals[1] || may_be_empty))
            return sc_job_misuse(job, name, "`%s` takes %s, not `%s`", name,
                                 sc_option_named(job->info->name, name)->value_name, option->value);
        size_t length = (size_t)(equals - option->value);
        while (length > 1 && option->value[length - 1] == ' ')
            length--;
        SC_PUSH(job->arena, *pairs,
                (ScOption){sc_strndup(job->arena, option->value, length), equals + 1});
    }
    return true;
}

bool sc_option_pairs(ScJob *job, const char *name, ScOptionList *pairs) {
    return read_pairs(job, name, false, pairs);
}

bool sc_option_row(ScJob *job, const char *name, ScGrid *row) {
    ScOptionList pairs;
    *row = (ScGrid){.arena = job->arena};
    if (!read_pairs(job, name, true, &pairs))
        return false;
    SC_EACH(const ScOption, pair, pairs)
        sc_grid_column(row, pair->name, NULL, false);
    SC_EACH(const ScOption, pair, pairs) {
        const char *value = pair->value + strspn(pair->value, " ");
        size_t length = strlen(value);
        while (length > 0 && value[length - 1] == ' ')
            length--;
        sc_grid_text(row, sc_strndup(job->arena, value, length));
    }
    return true;
}

bool sc_job_wants_text_or_json(ScJob *job) {
    return job->format == SC_OUTPUT_TABLE || job->format == SC_OUTPUT_JSON ||
           sc_job_misuse(job, "format", "`%s` writes text, or JSON if `format` is `json`",
                         job->info->name);
}

const char *sc_shown_name(const char *name) {
    return sc_same(name, "-") ? "<stdin>" : name;
}

bool sc_job_open(ScJob *job, const char *name, unsigned purpose, size_t limit, ScDataFile *file) {
    ScOpened opened = sc_host_open(job->arena, job->host, name, purpose, limit);
    *file = (ScDataFile){sc_shown_name(name), opened.failure ? NULL : opened.bytes, opened.size,
                         sc_option(job, "encoding")};
    if (!opened.failure || (opened.is_missing && purpose & (SC_OPEN_RESULTS | SC_OPEN_TO_APPEND)))
        return true;
    sc_job_fail(job, "file", file->name, "%s", opened.failure);
    return false;
}

void sc_job_show(ScJob *job, const ScGrid *grid) {
    sc_text_add(&job->text, job->tables.count > 0 ? "\n" : "");
    SC_PUSH(job->arena, job->tables, sc_copy(job->arena, grid, 1, sizeof *grid));
    sc_grid_write(&job->text, grid, job->format, job->request->colour);
}

void sc_job_change(ScJob *job, ScChangeKind kind, const char *name, const ScText *bytes) {
    SC_PUSH(job->arena, job->changes,
            (ScChange){kind, {name, sc_text_string(bytes), bytes->length}, 0});
}

static const char *output_of(const ScJob *job) {
    const char *name = sc_option(job, "output");
    return sc_same(name, "-") ? NULL : name;
}

void sc_job_deliver(ScJob *job, ScChangeKind kind, const ScText *bytes) {
    if (output_of(job))
        sc_job_change(job, kind, output_of(job), bytes);
    else
        job->text = *bytes;
}

bool sc_job_check_output_name(ScJob *job, const char *what, const char *ending) {
    const char *name = output_of(job);
    return !name || !sc_path_ends(name, "score log " SC_SHEET_ENDINGS) ||
           sc_job_misuse(job, "output", "%s is not a name for %s; end it in .%s", name, what,
                         ending);
}
