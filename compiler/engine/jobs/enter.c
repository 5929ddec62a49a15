/* The jobs that spare a front end from reading and writing CSV: `rows` and `enter`. */
#include "compiler/engine/edits.h"

#include "runtime/base/ratio.h"
#include "runtime/show/scored.h"

#include <string.h>

enum { LARGEST_SOURCE = 64 << 20 };

/* Starts an edit of the file that the option `in` names, which may be missing. */
static bool prepare(ScJob *job, unsigned purpose, ScCompetition *competition, ScEdit *edit) {
    const char *in = sc_option(job, "in");
    ScFileKind kind = sc_same(in, "entrants")      ? SC_FILE_ENTRANTS
                      : sc_same(in, "adjustments") ? SC_FILE_ADJUSTMENTS
                                                   : SC_FILE_RESULTS;
    if (in && kind == SC_FILE_RESULTS && !sc_same(in, "results")) {
        sc_job_misuse(job, "in", "`in` is results, entrants or adjustments, not `%s`", in);
        return false;
    }
    const ScProgram *program = sc_job_program(job, SC_RULES_TO_SCORE);
    if (!program || !sc_job_begin(job, program, competition) ||
        !sc_job_open_data(job, competition, kind, purpose | SC_OPEN_RESULTS))
        return false;
    ScLoadRequest *request = &competition->request;
    *edit = (ScEdit){job->arena, competition->diagnostics,          program, request,
                     kind,       .file = *sc_file_of(request, kind)};
    if (!edit->file.name)
        sc_job_hint(job, sc_job_fail(job, "file", NULL, "the rules name no file of %s", in),
                    (ScHint){NULL, kind == SC_FILE_ENTRANTS ? "entrants" : "adjust", "FILE",
                             "to name one"});
    return edit->file.name != NULL;
}

/* Whatever keeps the event from opening is told, but the rows are listed all the same. */
static void show_scored(ScJob *job, ScCompetition *competition, ScEdit *edit, const ScGrid *typed) {
    ScGrid rows = {.arena = job->arena};
    competition->request.keep = SC_KEEP_ENTRIES;
    bool is_open =
        sc_job_open_others(job, competition, edit) && sc_job_open_competition(job, competition);
    job->status = SC_JOB_DONE;
    if (edit->rows == SC_ROW_AN_ENTRANT)
        sc_diagnose(edit->diagnostics, SC_SEVERITY_NOTE, "grid", edit->file.name, 0,
                    "this is a grid, whose rows are entrants, so no row has a score of its own");
    if (is_open && competition->results->layout)
        sc_diagnose(edit->diagnostics, SC_SEVERITY_NOTE, "layout", edit->file.name, 0,
                    "it %s, and is listed as it is typed", competition->results->layout);
    sc_job_tell(job, edit->diagnostics);
    sc_scored_grid(&rows, typed, edit->rows, is_open ? competition : NULL);
    sc_job_show(job, &rows);
}

void sc_job_rows(ScJob *job) {
    ScCompetition competition;
    ScEdit edit;
    ScGrid rows = {.arena = job->arena};
    if (!prepare(job, 0, &competition, &edit))
        return;
    if (sc_option(job, "scored") && edit.kind != SC_FILE_RESULTS) {
        sc_job_misuse(job, "scored", "`scored` is for the results alone");
        return;
    }
    sc_edit_list(&edit, &rows);
    if (!sc_job_tell(job, edit.diagnostics))
        return;
    if (sc_option(job, "scored"))
        show_scored(job, &competition, &edit, &rows);
    else
        sc_job_show(job, &rows);
}

/* ---- enter ---- */

typedef struct {
    ScIndexList lines; /* none for new rows */
    bool removes;
    ScGrid values, expected;
} Order;

static bool read_lines(ScJob *job, ScIndexList *lines) {
    const char *line;
    while ((line = sc_operand(job, 2 + lines->count))) {
        ScRatio number = sc_ratio_parse(line, strlen(line));
        if (number.den != 1 || number.num < 1 || number.num > INT32_MAX)
            return sc_job_misuse(job, NULL, "LINE is the number of a row's line, not `%s`", line);
        SC_PUSH(job->arena, *lines, (uint32_t)number.num);
    }
    return true;
}

static bool read_order(ScJob *job, Order *order) {
    const char *line = sc_operand(job, 2);
    *order = (Order){.removes = sc_option(job, "remove")};
    if (!read_lines(job, &order->lines) || !sc_option_row(job, "cell", &order->values) ||
        !sc_option_row(job, "expect", &order->expected))
        return false;
    if (sc_option(job, "from") && (line || sc_option(job, "cell")))
        return sc_job_misuse(job, "from", "`from` adds whole rows, so it takes no LINE or `cell`");
    const char *needs_line = order->removes ? "remove" : sc_option(job, "expect") ? "expect" : NULL;
    if (needs_line && !line)
        return sc_job_misuse(job, needs_line, "`%s` needs the LINE of a row", needs_line);
    if (order->removes && sc_option(job, "cell"))
        return sc_job_misuse(job, "cell", "a row that is removed takes no `cell`");
    bool says_something = order->removes || sc_option(job, "from");
    SC_EACH(const ScGridCell, cell, order->values.cells)
        says_something |= line || *cell->text;
    return says_something ||
           sc_job_misuse(job, "cell", "say what to enter, with `cell` COLUMN=VALUE");
}

/* The options `column` and `sheet` are for the source alone, as what is written has our own
 * headers. */
static void add_from(ScJob *job, ScCompetition *competition, ScEdit *edit, ScDataFiles files) {
    ScLoadRequest request = competition->request;
    competition->request.aliases.count = competition->request.sheets.count = 0;
    edit->takes_any_column = true;
    ScSourceRows source;
    if (sc_read_source(edit, request, files, &source))
        sc_add_source(edit, &source);
    if (!sc_job_tell(job, edit->diagnostics) || !sc_job_judge(job, competition, edit, &source))
        return;
    sc_job_change(job, SC_CHANGE_REPLACE, edit->file.name, &edit->bytes);
    job->summary = sc_format(job->arena, "Added %zu row%s to %s.", source.lines.count,
                             sc_plural(source.lines.count), edit->file.name);
}

static bool open_sources(ScJob *job, ScDataFiles *files) {
    ScStringList names = sc_option_values(job, "from");
    if (names.count > 1 && sc_option(job, "in") && !sc_same(sc_option(job, "in"), "results"))
        return sc_job_misuse(job, "from", "only results may come `from` several files");
    SC_EACH(const char *const, name, names) {
        for (const char *const *earlier = names.items; earlier < name; earlier++)
            if (sc_same(*earlier, *name))
                return sc_job_misuse(job, "from", "`%s` is given twice, and would count twice",
                                     *name);
        ScDataFile file;
        if (!sc_job_open(job, *name, 0, LARGEST_SOURCE, &file))
            return false;
        SC_PUSH(job->arena, *files, file);
    }
    return true;
}

void sc_job_enter(ScJob *job) {
    Order order = {0};
    ScCompetition competition;
    ScEdit edit;
    ScDataFiles sources = {0};
    /* The source is opened first, so that a host does not take it for a missing file's misspelling.
     */
    if (!read_order(job, &order) || !open_sources(job, &sources) ||
        !prepare(job, SC_OPEN_TO_REPLACE, &competition, &edit) ||
        !sc_job_open_others(job, &competition, &edit))
        return;
    if (sources.count > 0) {
        add_from(job, &competition, &edit, sources);
        return;
    }
    sc_edit_change(&edit, order.lines, &order.expected, order.removes ? NULL : &order.values);
    if (!sc_job_tell(job, edit.diagnostics) || !sc_job_judge(job, &competition, &edit, NULL))
        return;
    sc_job_change(job, SC_CHANGE_REPLACE, edit.file.name, &edit.bytes);
    job->summary = sc_edit_summary(&edit);
}
