#include "compiler/engine/trial.h"

#include "compiler/check/cells.h"
#include "runtime/base/name.h"
#include "runtime/base/ratio.h"
#include "runtime/edit/edit.h"
#include "runtime/model/admit.h"
#include "runtime/sheet/cell.h"

#include <string.h>

bool sc_has_cell(const ScGrid *row, const char *column) {
    SC_EACH(const ScGridColumn, given, row->columns)
        if (sc_same_name(given->name, column))
            return true;
    return false;
}

static void add_cell(ScGrid *row, const char *column, const char *value) {
    sc_grid_column(row, column, NULL, false);
    sc_grid_text(row, value);
}

void sc_add_unless_given(ScGrid *row, const char *column, const char *value) {
    if (!sc_has_cell(row, column))
        add_cell(row, column, value);
}

size_t sc_sides_given(const ScGrid *row) {
    size_t most = 0;
    SC_EACH(const ScGridColumn, column, row->columns) {
        size_t side = sc_row_number(column->name, &(const char *){NULL});
        most = side > most ? side : most;
    }
    return most;
}

typedef struct {
    const char *name;
    bool is_absent;
    uint32_t row; /* from 1, unless it is absent */
} Side;

typedef struct {
    ScJob *job;
    ScEdit edit;
    SC_LIST(Side) sides; /* none under rules for two */
} Trial;

/* Whether the cell is one of the two that say who a side is, and not what it did. */
static bool introduces_side(Trial *trial, const char *column, const char *value) {
    const char *rest;
    uint32_t number = sc_row_number(column, &rest);
    Side *side = number ? &trial->sides.items[number - 1] : NULL;
    if (side && sc_same_name(rest, "name")) {
        side->name = *value ? value : side->name;
        return true;
    }
    return side && sc_same_name(rest, "absent") && trial->edit.program->games.sides.is_everyone &&
           (!*value || sc_cell_flag(sc_cell_of(value), &side->is_absent));
}

/* The cells again, with a name for each row, and none for a side that is absent. */
static bool lay_rows(Trial *trial, const ScGrid *given, ScGrid *cells) {
    ScArena *arena = cells->arena;
    bool *is_done = SC_NEW_ARRAY(arena, bool, given->columns.count);
    for (size_t i = 0; i < given->columns.count; i++)
        is_done[i] =
            introduces_side(trial, given->columns.items[i].name, given->cells.items[i].text);
    uint32_t rows = 0;
    SC_EACH(Side, side, trial->sides)
        if (!side->is_absent)
            add_cell(cells, sc_format(arena, "%u.name", (unsigned)(side->row = ++rows)),
                     side->name);
    for (size_t i = 0; i < given->columns.count; i++) {
        const char *name, *value = given->cells.items[i].text;
        uint32_t number = sc_row_number(given->columns.items[i].name, &name);
        const Side *side = number ? &trial->sides.items[number - 1] : NULL;
        if (!is_done[i] && side && side->is_absent && *value)
            return sc_job_misuse(trial->job, "cell", "side %u is absent, so it has no `%s`",
                                 (unsigned)number, name);
        if (!is_done[i] && !(side && side->is_absent))
            add_cell(cells, side ? sc_format(arena, "%u.%s", (unsigned)side->row, name) : name,
                     value);
    }
    return rows > 0 ||
           sc_job_misuse(trial->job, "cell", "every side is absent, so there is no match");
}

/* Those who are absent need a seat in the table, which a fixture of their own gives them. */
static bool add_absent(Trial *trial, const ScGrid *cells) {
    ScGrid later = {.arena = cells->arena};
    const char *round = NULL;
    for (size_t i = 0; i < cells->columns.count; i++)
        round = sc_same_name(cells->columns.items[i].name, "round") ? cells->cells.items[i].text
                                                                    : round;
    sc_grid_column(&later, "name", NULL, false);
    sc_grid_column(&later, "match", NULL, false);
    sc_grid_column(&later, "round", NULL, false);
    SC_EACH(const Side, side, trial->sides) {
        if (!side->is_absent)
            continue;
        sc_grid_text(&later, side->name);
        sc_grid_text(&later, "still to come");
        sc_grid_text(&later, round);
    }
    ScEdit *edit = &trial->edit;
    edit->file = (ScDataFile){edit->file.name, edit->bytes.bytes, .length = edit->bytes.length};
    return sc_grid_rows(&later) == 0 || sc_edit_add(edit, &later);
}

static bool write_sides(Trial *trial, const ScGrid *given) {
    ScArena *arena = trial->job->arena;
    const ScSidesPlan *plan = &trial->edit.program->games.sides;
    size_t count = sc_sides_given(given) ? sc_sides_given(given) : plan->least;
    if (count > plan->most) {
        sc_diagnose(trial->edit.diagnostics, SC_SEVERITY_ERROR, "result", NULL, 0, "%s",
                    sc_wrong_sides(arena, plan, count));
        return false;
    }
    while (trial->sides.count < count) {
        Side side = {.name = sc_name_of_side(arena, trial->sides.count)};
        SC_PUSH(arena, trial->sides, side);
    }
    ScGrid cells = {.arena = arena};
    if (!sc_has_cell(given, "match")) /* or else the file would be round 1 */
        add_cell(&cells, "match", "on trial");
    return lay_rows(trial, given, &cells) &&
           sc_edit_change(&trial->edit, (ScIndexList){0}, &(ScGrid){0}, &cells) &&
           add_absent(trial, &cells);
}

static bool write_pair(Trial *trial, ScGrid *row) {
    sc_add_unless_given(row, "a", "A");
    sc_add_unless_given(row, "b", "B");
    return sc_edit_add(&trial->edit, row);
}

/* NULL unless the line is a side's row. */
static const Side *side_on(const Trial *trial, uint32_t line) {
    SC_EACH(const Side, side, trial->sides)
        if (!side->is_absent && side->row + 1 == line)
            return side;
    return NULL;
}

static const char *without_line(const Trial *trial, const char *message) {
    static const char word[] = "line ";
    const char *at = strstr(message, word), *number = at ? at + strlen(word) : "";
    size_t digits = strspn(number, "0123456789");
    const Side *side =
        digits > 0 ? side_on(trial, (uint32_t)sc_ratio_parse(number, digits).num) : NULL;
    return side ? sc_format(trial->job->arena, "%.*sthe row of %s%s", (int)(at - message), message,
                            side->name, number + digits)
                : message;
}

/* The file is none that the user knows, so a side's name stands for its line. */
static void move_to_scorecard(const Trial *trial, ScDiagnostic *diagnostic) {
    ScArena *arena = trial->job->arena;
    const Side *side = diagnostic->field ? side_on(trial, diagnostic->line) : NULL;
    diagnostic->message = without_line(trial, diagnostic->message);
    if (side)
        diagnostic->field =
            sc_format(arena, "%zu.%s", (size_t)(side - trial->sides.items) + 1, diagnostic->field);
    if (side && *diagnostic->message == '`')
        diagnostic->message = sc_format(arena, "for %s, %s", side->name, diagnostic->message);
    diagnostic->file = NULL;
    diagnostic->line = 0;
    diagnostic->option = sc_option(trial->job, "example") ? "example" : "cell";
    if (!sc_same(diagnostic->code, "unpriced"))
        diagnostic->hints.count = 0; /* they are for a file */
}

const ScResults *sc_job_score_trial(ScJob *job, const ScProgram *program, ScGrid *row) {
    ScDiagnostics *diagnostics = SC_NEW(job->arena, ScDiagnostics);
    ScLoadRequest request = {.results.name = "the scorecard",
                             .through = SC_NONE,
                             .keep = SC_KEEP_ENTRIES,
                             .is_trial = true,
                             .threads = 1};
    Trial trial = {job, .edit = {job->arena, diagnostics, program, &request, SC_FILE_RESULTS,
                                 .file = request.results}};
    const ScResults *results = NULL;
    diagnostics->arena = job->arena;
    if (sc_has_places(&program->games) ? write_sides(&trial, row) : write_pair(&trial, row)) {
        request.results.bytes = trial.edit.bytes.bytes;
        request.results.length = trial.edit.bytes.length;
        results = sc_load(job->arena, program, &request, diagnostics);
    }
    SC_EACH(ScDiagnostic *const, each, diagnostics->list)
        move_to_scorecard(&trial, *each);
    return sc_job_tell(job, diagnostics) ? results : NULL;
}
