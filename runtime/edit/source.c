#include "runtime/edit/source.h"

#include "runtime/base/name.h"
#include "runtime/edit/paste.h"
#include "runtime/edit/slots.h"
#include "runtime/sheet/numeral.h"

/* What is said of the rows themselves will be said again once they are added. */
static void keep_what_matters(ScEdit *edit, const ScDiagnostics *all, ScDataFiles files) {
    edit->diagnostics->items = all->items;
    if (sc_has_errors(all)) {
        sc_diagnostics_add(edit->diagnostics, all);
        return;
    }
    SC_EACH(ScDiagnostic *const, each, all->list)
        SC_EACH(const ScDataFile, file, files)
            if (sc_same((*each)->file, file->name) && sc_is_among((*each)->code, "row workbook"))
                sc_report_fault(edit->diagnostics, *each, file->name, (*each)->line);
}

/* NULL after an error. */
static const ScResults *load(ScEdit *edit, ScLoadRequest request, ScDataFiles files) {
    ScDataFile file = *files.items;
    ScDiagnostics diagnostics = {.arena = edit->arena};
    if (edit->kind == SC_FILE_ENTRANTS && request.aliases.count == 0)
        request.is_pasted =
            sc_transcribe_paste(edit->arena, &file, sc_edit_headers(edit), edit->diagnostics);
    if (sc_has_errors(edit->diagnostics))
        return NULL;
    request.is_to_be_added = true;
    request.adjustments = (ScDataFile){0};
    if (edit->kind == SC_FILE_ENTRANTS)
        request.results = (ScDataFile){0};
    *sc_file_of(&request, edit->kind) = file;
    for (size_t i = 1; i < files.count; i++)
        SC_PUSH(edit->arena, request.later_results, files.items[i]);
    ScResults *results = sc_load(edit->arena, edit->program, &request, &diagnostics);
    keep_what_matters(edit, &diagnostics, files);
    return results;
}

static const char *plain_number(ScSheet *sheet, const ScSlot *slot, ScCell cell) {
    ScNumberPlace place = slot->numbers;
    place.separator = sheet->separator;
    place.decimals = &sheet->decimals;
    ScRatio number;
    if (!sc_ratio_valid(sc_numeral(cell).grouped) ||
        sc_cell_read_number(sheet->arena, place, cell, &number))
        return sc_strndup(sheet->arena, cell.text, cell.length);
    const char *digits = sc_ratio_exact(sheet->arena, number);
    return sc_ratio_valid(sc_numeral(sc_cell_of(digits)).grouped)
               ? sc_format(sheet->arena, "%s0", digits)
               : digits;
}

/* `1.234` is a thousand in one file and a decimal in another, so it becomes `1234` or `1.2340`. */
static const char *value_of(ScSheet *sheet, const ScSlot *slot, ScCell cell) {
    ScCell halves[2];
    if (!slot->numbers.column)
        return sc_strndup(sheet->arena, cell.text, cell.length);
    if (sc_ratio_valid(sc_cell_number(cell)) || !sc_cell_pair(cell, halves))
        return plain_number(sheet, slot, cell);
    const char *mark = halves[0].text + halves[0].length;
    return sc_format(sheet->arena, "%s%.*s%s", plain_number(sheet, slot, halves[0]),
                     (int)(halves[1].text - mark), mark, plain_number(sheet, slot, halves[1]));
}

static bool has_column(const ScGrid *grid, const char *name) {
    SC_EACH(const ScGridColumn, column, grid->columns)
        if (sc_same_name(column->name, name))
            return true;
    return false;
}

/* One that nothing reads keeps its header, unless that is empty, taken, or was to be ignored. */
static const char *spare_name(const ScSlots *slots, const ScGrid *grid, uint32_t column) {
    const char *header = slots->draft->headers.items[column];
    if (!*header)
        return sc_format(slots->arena, "column %u", column + 1);
    return *slots->columns.keys[column] && !has_column(grid, header)
               ? header
               : sc_format(slots->arena, "%s (column %u)", header, column + 1);
}

typedef struct {
    const ScSlot *slot;
    uint32_t column;
} Taken;
typedef SC_LIST(Taken) TakenList;

static const bool *filled_columns(ScSheet unread) {
    bool *filled = SC_NEW_ARRAY(unread.arena, bool, unread.headers.count);
    for (const ScCell *row; (row = sc_sheet_row(&unread));)
        for (size_t column = 0; column < unread.headers.count; column++)
            filled[column] |= row[column].length > 0;
    return filled;
}

/* Ours come first, as the slots have them. */
static TakenList take_columns(const ScSlots *slots, ScGrid *grid) {
    TakenList taken = {0};
    const bool *filled = filled_columns(*slots->draft->sheet);
    SC_EACH(const ScSlot, slot, slots->list) {
        for (const ScSlotPart *part = slot->parts; part < slot->parts + SC_PARTS; part++) {
            if (part->column == SC_NONE || (!*part->name && !filled[part->column]))
                continue;
            sc_grid_column(grid,
                           slot->is_spare ? spare_name(slots, grid, part->column) : part->name,
                           NULL, false);
            SC_PUSH(slots->arena, taken, (Taken){slot, part->column});
        }
    }
    return taken;
}

static bool take_sheet(ScEdit *edit, const ScLoadRequest *request, ScReadSheet read,
                       ScSourceRows *source) {
    ScSheet *sheet = read.sheet;
    sheet->diagnostics = edit->diagnostics;
    ScDraft draft = {edit->arena, edit->diagnostics, .sheet = sheet, .headers = sheet->headers};
    const ScSlots *slots = sc_slots_of(&draft, edit->program, request, edit->kind, false);
    if (slots->rows == SC_ROW_AN_ENTRANT) {
        SC_SLOTS_ERROR(
            slots, "edit",
            "this is a grid, whose rows are entrants, so they cannot be added as results")
            ->help = "use it as the results, or keep one row a side, with columns such as "
                     "`round,name,place`";
        return false;
    }
    ScGrid rows = {.arena = edit->arena};
    if (read.round)
        sc_grid_column(&rows, "round", NULL, false);
    TakenList taken = take_columns(slots, &rows);
    for (const ScCell *row; (row = sc_sheet_row(sheet));) {
        SC_PUSH(edit->arena, source->lines, (ScFileLine){sheet->name, sheet->line});
        if (read.round)
            sc_grid_count(&rows, read.round);
        SC_EACH(const Taken, each, taken)
            sc_grid_text(&rows, value_of(sheet, each->slot, row[each->column]));
    }
    SC_PUSH(edit->arena, source->sheets, rows);
    return true;
}

bool sc_read_source(ScEdit *edit, ScLoadRequest request, ScDataFiles files, ScSourceRows *source) {
    const ScResults *results = load(edit, request, files);
    if (!results)
        return false;
    *source = (ScSourceRows){0};
    SC_EACH(const ScReadSheet, read, results->last_read)
        if (!take_sheet(edit, &request, *read, source))
            return false;
    if (source->lines.count == 0)
        sc_diagnose(edit->diagnostics, SC_SEVERITY_ERROR, "file", files.items->name, 0,
                    "there is nothing in it to add");
    return !sc_has_errors(edit->diagnostics);
}

/* Each sheet has columns of its own, and is added to what the one before left. */
bool sc_add_source(ScEdit *edit, const ScSourceRows *source) {
    ScEdit step = *edit;
    SC_EACH(const ScGrid, rows, source->sheets) {
        if (!sc_edit_add(&step, rows))
            return false;
        for (size_t i = 0; i < step.lines.count; i++) {
            SC_PUSH(edit->arena, edit->lines, step.lines.items[i]);
            SC_PUSH(edit->arena, edit->texts, step.texts.items[i]);
        }
        step.file.bytes = sc_text_string(&step.bytes);
        step.file.length = step.bytes.length;
    }
    edit->rows = step.rows;
    edit->bytes = step.bytes;
    return true;
}
