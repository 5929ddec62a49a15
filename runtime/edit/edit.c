#include "runtime/edit/edit.h"

#include "runtime/base/name.h"
#include "runtime/base/ratio.h"
#include "runtime/edit/placement.h"
#include "runtime/load/shapes/shapes.h"

#include <string.h>

static bool gives(const ScGrid *given, const char *wanted) {
    const char *name;
    SC_EACH(const ScGridColumn, column, given->columns) {
        sc_row_number(column->name, &name);
        if (sc_same_name(name, wanted))
            return true;
    }
    return false;
}

/* In most layouts, a row's own cells are not all that it says. */
static bool has_plain_rows(const ScEdit *edit, const ScDraft *draft) {
    if (draft->headers.count == 0)
        return true;
    ScSheet trial = *draft->sheet;
    trial.diagnostics = &(ScDiagnostics){.arena = edit->arena};
    ScShaped shaped =
        sc_reshape(&trial, (ScShaping){edit->program, edit->request, .kind = edit->kind});
    if (shaped.is_editable)
        return true;
    ScDiagnostic *error =
        sc_diagnose(edit->diagnostics, SC_SEVERITY_ERROR, "layout", edit->file.name, 0,
                    "cannot %s: it %s", draft->aim, shaped.layout);
    error->help = "change it in a spreadsheet, or go on from a plain copy";
    sc_hint(edit->diagnostics, error,
            (ScHint){"enter", "from", edit->file.name, "with a new file after RULES, to make one"});
    return false;
}

/* The values that are given, which may be NULL, decide the kind of a new file. NULL after an error.
 */
static ScSlots *open_file(ScEdit *edit, const char *aim, const ScGrid *given) {
    ScHeaderClues clues = sc_header_clues(edit->arena, edit->program, edit->request, edit->kind);
    edit->bytes = (ScText){.arena = edit->arena};
    edit->lines.count = edit->texts.count = 0;
    ScDraft *draft = sc_draft_open(edit->arena, edit->file, clues, aim, edit->diagnostics);
    bool by_side = given && gives(given, "name") && !gives(given, "a");
    ScSlots *slots = draft && has_plain_rows(edit, draft)
                         ? sc_slots_of(draft, edit->program, edit->request, edit->kind, by_side)
                         : NULL;
    edit->rows = slots ? slots->rows : SC_ROW_A_MATCH;
    return sc_has_errors(edit->diagnostics) ? NULL : slots;
}

ScStringList sc_edit_headers(ScEdit *edit) {
    ScSlots *slots = open_file(edit, "add rows", NULL);
    if (slots && slots->draft->headers.count == 0)
        sc_place_columns(slots, &(ScGrid){0}, true);
    return slots ? slots->draft->headers : (ScStringList){0};
}

bool sc_edit_list(ScEdit *edit, ScGrid *rows) {
    const ScSlots *slots = open_file(edit, "list its lines", NULL);
    if (slots)
        sc_list_slots(slots, rows);
    return slots != NULL;
}

static void add_row(ScEdit *edit, const ScSlots *slots, size_t row) {
    ScDraft *draft = slots->draft;
    SC_PUSH(edit->arena, edit->lines, draft->next_line);
    const char *text =
        sc_draft_add_row(draft, sc_place_row(slots, row, sc_draft_cells(draft, NULL)));
    SC_PUSH(edit->arena, edit->texts, (ScRowText){NULL, text});
}

static bool add_rows(ScEdit *edit, ScSlots *slots, const ScGrid *rows) {
    if (!slots || !sc_place_columns(slots, rows, true))
        return false;
    for (size_t row = 0; row < sc_grid_rows(rows) && !sc_has_errors(edit->diagnostics); row++)
        add_row(edit, slots, row);
    return sc_draft_save(slots->draft, &edit->bytes);
}

bool sc_edit_add(ScEdit *edit, const ScGrid *rows) {
    ScSlots *slots = open_file(edit, "add rows", rows);
    for (size_t i = 0; slots && edit->takes_any_column && i < rows->columns.count; i++)
        sc_admit_name(slots, rows->columns.items[i].name);
    return add_rows(edit, slots, rows);
}

/* ---- Several rows, each with values of its own ---- */

uint32_t sc_row_number(const char *column, const char **rest) {
    size_t digits = strspn(column, "0123456789");
    bool is_numbered =
        digits > 0 && digits < 6 && *column != '0' && column[digits] == '.' && column[digits + 1];
    *rest = is_numbered ? column + digits + 1 : column;
    return is_numbered ? (uint32_t)sc_ratio_parse(column, digits).num : 0;
}

/* A header such as `1. Runde` is a name as it stands. */
static uint32_t row_meant(const ScSlots *slots, const char *column, const char **rest) {
    *rest = column;
    SC_EACH(const char *const, header, slots->draft->headers)
        if (sc_same_name(*header, column))
            return 0;
    return sc_row_number(column, rest);
}

typedef SC_LIST(ScGrid) Grids;

/* A grid of one row for each, of which there are at least `least`. */
static Grids share_out(const ScSlots *slots, const ScGrid *given, size_t least) {
    Grids rows = {0};
    const char *name;
    SC_EACH(const ScGridColumn, column, given->columns) {
        uint32_t number = row_meant(slots, column->name, &name);
        least = number > least ? number : least;
    }
    while (rows.count < least)
        SC_PUSH(slots->arena, rows, (ScGrid){.arena = slots->arena});
    for (size_t i = 0; i < given->columns.count; i++) {
        uint32_t number = row_meant(slots, given->columns.items[i].name, &name);
        for (size_t row = number ? number - 1 : 0; row < (number ? number : rows.count); row++) {
            sc_grid_column(&rows.items[row], name, NULL, false);
            sc_grid_text(&rows.items[row], given->cells.items[i].text);
        }
    }
    return rows;
}

/* A slip in a number would otherwise add rows with nothing of their own. */
static bool skips_no_row(const ScSlots *slots, const ScGrid *given, size_t known, size_t count) {
    bool *is_given = SC_NEW_ARRAY(slots->arena, bool, count + 1);
    SC_EACH(const ScGridColumn, column, given->columns)
        is_given[row_meant(slots, column->name, &(const char *){NULL})] = true;
    for (size_t row = known + 1; row < count; row++) {
        if (is_given[row])
            continue;
        SC_SLOTS_ERROR(slots, "column", "there are values for row %zu, but none for row %zu", count,
                       row)
            ->help = "number the rows of this edit from 1, whatever their lines";
        return false;
    }
    return true;
}

typedef struct {
    const ScDraftRow *row;
    uint32_t given; /* its position among the lines */
} Target;
typedef SC_LIST(Target) Targets;

static int by_line(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(((const Target *)a)->row->line, ((const Target *)b)->row->line);
}

/* From the top down. */
static bool find_targets(ScSlots *slots, ScIndexList lines, const ScGrid *expected,
                         Targets *targets) {
    Grids held = share_out(slots, expected, lines.count);
    if (held.count > lines.count)
        SC_SLOTS_ERROR(slots, "column",
                       "something is expected of row %zu, but only %zu line%s given", held.count,
                       lines.count, lines.count == 1 ? " is" : "s are");
    for (uint32_t i = 0; i < lines.count && !sc_has_errors(slots->draft->diagnostics); i++) {
        const ScDraftRow *row = sc_draft_row(slots->draft, lines.items[i]);
        if (row && sc_row_holds(slots, row, &held.items[i]))
            SC_PUSH(slots->arena, *targets, (Target){row, i});
    }
    sc_sort(slots->arena, targets->items, targets->count, sizeof(Target), by_line, NULL);
    for (size_t i = 1; i < targets->count; i++)
        if (targets->items[i].row == targets->items[i - 1].row)
            SC_SLOTS_ERROR(slots, "edit", "line %u is given twice",
                           (unsigned)targets->items[i].row->line);
    return !sc_has_errors(slots->draft->diagnostics);
}

static void change_row(ScEdit *edit, ScSlots *slots, Target target, const ScGrid *values) {
    ScDraft *draft = slots->draft;
    ScRowText *text = &edit->texts.items[target.given];
    text->before = sc_draft_row_text(draft, target.row);
    if (!values)
        sc_draft_remove_row(draft, target.row);
    else if (sc_place_columns(slots, values, false))
        text->after = sc_draft_change_row(
            draft, target.row, sc_place_row(slots, 0, sc_draft_cells(draft, target.row)));
}

static const char *aim_of(size_t lines, bool removes) {
    return lines == 0 ? "add rows"
           : removes  ? (lines == 1 ? "remove the row" : "remove the rows")
                      : (lines == 1 ? "change the row" : "change the rows");
}

bool sc_edit_change(ScEdit *edit, ScIndexList lines, const ScGrid *expected, const ScGrid *values) {
    ScSlots *slots = open_file(edit, aim_of(lines.count, !values), values);
    Targets targets = {0};
    if (!slots || !find_targets(slots, lines, expected, &targets))
        return false;
    Grids rows = values ? share_out(slots, values, lines.count + !lines.count) : (Grids){0};
    if (values && !skips_no_row(slots, values, lines.count, rows.count))
        return false;
    /* The draft needs every column before any row is touched. */
    for (size_t i = 0; i < rows.count; i++)
        if (!sc_place_columns(slots, &rows.items[i], i >= lines.count))
            return false;
    SC_EACH(const uint32_t, line, lines) {
        SC_PUSH(edit->arena, edit->lines, *line);
        SC_PUSH(edit->arena, edit->texts, (ScRowText){0});
    }
    SC_EACH(const Target, target, targets)
        change_row(edit, slots, *target, values ? &rows.items[target->given] : NULL);
    for (size_t i = lines.count; i < rows.count && sc_place_columns(slots, &rows.items[i], true);
         i++)
        add_row(edit, slots, 0);
    return sc_draft_save(slots->draft, &edit->bytes);
}
