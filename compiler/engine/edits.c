#include "compiler/engine/edits.h"

bool sc_job_open_others(ScJob *job, ScCompetition *competition, ScEdit *edit) {
    for (ScFileKind kind = SC_FILE_RESULTS; kind <= SC_FILE_ADJUSTMENTS; kind++)
        if (kind != edit->kind && !sc_job_open_data(job, competition, kind,
                                                    kind == SC_FILE_RESULTS ? SC_OPEN_RESULTS : 0))
            return false;
    if (competition->request.results.length == 0)
        competition->request.results.bytes = NULL;
    edit->file = *sc_file_of(&competition->request, edit->kind);
    return true;
}

/* ---- Judging ---- */

/* Opening stops at the first of these steps that has an error. */
typedef enum { AT_ENTRANTS, AT_RESULTS, AT_ADJUSTMENTS, AT_EVENT, AT_END } Step;

typedef struct {
    ScDiagnostics *diagnostics;
    Step stopped;
    const char *row_error; /* the first message about the edited row, or NULL */
} Trial;

static size_t errors_of(const Trial *trial) {
    return trial->diagnostics->counts[SC_SEVERITY_ERROR];
}

static Step step_of(const ScCompetition *competition, const ScDiagnostic *error) {
    return competition->results                                          ? AT_EVENT
           : sc_same(error->file, competition->request.entrants.name)    ? AT_ENTRANTS
           : sc_same(error->file, competition->request.adjustments.name) ? AT_ADJUSTMENTS
                                                                         : AT_RESULTS;
}

/* Which of the edited rows it is about, or SC_NONE. */
static uint32_t row_of(const ScEdit *edit, const ScDiagnostic *diagnostic) {
    for (uint32_t row = 0; row < edit->lines.count; row++)
        if (diagnostic->line == edit->lines.items[row])
            return sc_same(diagnostic->file, edit->file.name) ? row : SC_NONE;
    return SC_NONE;
}

void sc_number_fields(const ScEdit *edit, ScDiagnostics *diagnostics) {
    SC_EACH(ScDiagnostic *const, each, diagnostics->list) {
        uint32_t row = edit->lines.count > 1 && (*each)->field ? row_of(edit, *each) : SC_NONE;
        if (row != SC_NONE)
            (*each)->field = sc_format(edit->arena, "%u.%s", (unsigned)row + 1, (*each)->field);
    }
}

/* Opens a copy of the competition, with the edited file as it will be or as it was. */
static Trial open_with(ScCompetition competition, const ScEdit *edit, bool is_after) {
    ScDataFile edited = {edit->file.name, sc_text_string(&edit->bytes), edit->bytes.length,
                         edit->file.encoding};
    Trial trial = {SC_NEW(edit->arena, ScDiagnostics), AT_END, NULL};
    trial.diagnostics->arena = edit->arena;
    competition.diagnostics = trial.diagnostics;
    *sc_file_of(&competition.request, edit->kind) = is_after ? edited : edit->file;
    sc_competition_open(&competition);
    SC_EACH(ScDiagnostic *const, each, trial.diagnostics->list) {
        const ScDiagnostic *error = *each;
        if (error->severity != SC_SEVERITY_ERROR)
            continue;
        trial.stopped = step_of(&competition, error);
        uint32_t row = trial.row_error ? SC_NONE : row_of(edit, error);
        if (row != SC_NONE &&
            (is_after ? edit->texts.items[row].after : edit->texts.items[row].before))
            trial.row_error = error->message;
    }
    return trial;
}

/* Mending a row can bring to light the errors that it hid, in its own step or a later one. */
static bool is_worse(const Trial *before, const Trial *after) {
    if (after->stopped != before->stopped)
        return after->stopped < before->stopped;
    return !before->row_error && (after->row_error || errors_of(after) > errors_of(before));
}

/* What is still wrong stops other jobs, but not this one. */
static void warn_of_errors(ScJob *job, ScDiagnostics *diagnostics) {
    size_t *counts = diagnostics->counts, errors = counts[SC_SEVERITY_ERROR];
    SC_EACH(ScDiagnostic *const, each, diagnostics->list)
        if ((*each)->severity == SC_SEVERITY_ERROR)
            (*each)->severity = SC_SEVERITY_WARNING;
    counts[SC_SEVERITY_WARNING] += errors;
    counts[SC_SEVERITY_ERROR] = 0;
    sc_diagnose(diagnostics, SC_SEVERITY_NOTE, "unmended", NULL, 0,
                "%zu error%s to be mended before there are standings", errors,
                errors == 1 ? " is still" : "s are still");
    sc_job_tell(job, diagnostics);
}

/* Rows that are refused are in no file but their source, so what is said of them goes there. */
static void point_at_source(ScJob *job, ScDiagnostics *diagnostics, const ScEdit *edit,
                            const ScSourceRows *source) {
    SC_EACH(ScDiagnostic *, each, diagnostics->list) {
        uint32_t row = row_of(edit, *each);
        if (row == SC_NONE)
            continue;
        ScDiagnostics moved = {.arena = job->arena, .items = edit->diagnostics->items};
        (*each)->message = sc_format(job->arena, "in %s, %s", edit->file.name, (*each)->message);
        sc_report_fault(&moved, *each, source->lines.items[row].file,
                        source->lines.items[row].line);
        *each = moved.list.items[0];
    }
}

ScDiagnostics *sc_try_edit(const ScCompetition *competition, const ScEdit *edit) {
    return open_with(*competition, edit, true).diagnostics;
}

bool sc_job_judge(ScJob *job, const ScCompetition *competition, const ScEdit *edit,
                  const ScSourceRows *source) {
    Trial after = open_with(*competition, edit, true);
    if (!source)
        sc_number_fields(edit, after.diagnostics);
    if (errors_of(&after) == 0)
        return sc_job_tell(job, after.diagnostics);
    Trial before = open_with(*competition, edit, false);
    bool spoils_row =
        after.row_error && after.stopped < AT_EVENT && !sc_same(after.row_error, before.row_error);
    bool may_stay = !spoils_row && !sc_option(job, "strict");
    if (may_stay && (sc_option(job, "force") || !is_worse(&before, &after))) {
        warn_of_errors(job, after.diagnostics);
        return true;
    }
    if (source)
        point_at_source(job, after.diagnostics, edit, source);
    sc_job_tell(job, after.diagnostics);
    ScDiagnostic *refusal = sc_job_fail(job, "edit", edit->file.name,
                                        "the edit would lead to that, so nothing is changed");
    refusal->severity = SC_SEVERITY_NOTE;
    if (may_stay)
        sc_job_hint(
            job, refusal,
            (ScHint){NULL, "force", NULL, "to make it anyway, and mend the rest afterwards"});
    return false;
}

/* ---- What was done ---- */

static const char *summary_of_one(const ScEdit *edit) {
    ScArena *arena = edit->arena;
    ScRowText text = edit->texts.items[0];
    const char *row =
        sc_format(arena, "line %u of %s", (unsigned)edit->lines.items[0], edit->file.name);
    if (!text.before || !text.after)
        return sc_format(arena, "%s %s: `%s`.", text.after ? "Added" : "Removed", row,
                         text.after ? text.after : text.before);
    if (sc_same(text.before, text.after))
        return sc_format(arena, "Nothing to change on %s: `%s`.", row, text.before);
    return sc_format(arena, "Changed %s from `%s` to `%s`.", row, text.before, text.after);
}

const char *sc_edit_summary(const ScEdit *edit) {
    enum { MOST_QUOTED = 8 };
    if (edit->texts.count == 1)
        return summary_of_one(edit);
    ScArena *arena = edit->arena;
    ScStringList rows = {0};
    size_t added = 0;
    SC_EACH(const ScRowText, text, edit->texts) {
        added += !text->before;
        if (!sc_same(text->before, text->after))
            SC_PUSH(arena, rows, text->after ? text->after : text->before);
    }
    if (rows.count == 0)
        return sc_format(arena, "Nothing to change in %s.", edit->file.name);
    const char *verb = !edit->texts.items->after ? "Removed"
                       : added == rows.count     ? "Added"
                       : added > 0               ? "Changed or added"
                                                 : "Changed";
    return sc_format(
        arena, "%s %zu row%s %s %s%s.", verb, rows.count, sc_plural(rows.count),
        added == rows.count ? "to" : "of", edit->file.name,
        rows.count > MOST_QUOTED ? "" : sc_format(arena, ": `%s`", sc_join(arena, rows, "`, `")));
}
