#include "runtime/sheet/names.h"

#include "runtime/sheet/cell.h"

static ScDiagnostic *name_fault(ScArena *arena, ScTypedName name) {
    if (!name.shown)
        return sc_fault(arena, "encoding", "a name in this row is not UTF-8 text",
                        "save the file as \"CSV UTF-8\"");
    if (!*name.key)
        return sc_fault(arena, "name", "a name in this row has only invisible characters",
                        "clear the cell");
    if (sc_cell_is_error(sc_cell_of(name.shown)))
        return sc_fault(arena, "name",
                        sc_format(arena, "%s is a spreadsheet's error, not a name",
                                  sc_cell_quoted(arena, sc_cell_of(name.shown))),
                        "mend the formula in that cell, or type the name");
    if (sc_cell_is_reference(sc_cell_of(name.shown)))
        return sc_fault(arena, "name",
                        sc_format(arena, "%s is a formula that was never worked out, not a name",
                                  sc_cell_quoted(arena, sc_cell_of(name.shown))),
                        "open the file in a spreadsheet and save its values, or type the name");
    /* This is all that a cell keeps of those in JSON. */
    if (sc_same(name.shown, "[...]") || sc_same(name.shown, "{...}"))
        return sc_fault(arena, "name", "a name in this row is a list or an object",
                        "write it as one text");
    return NULL;
}

bool sc_sheet_refuse_name(ScSheet *sheet, ScTypedName name, const char *field) {
    ScDiagnostic *fault = name_fault(sheet->arena, name);
    if (!name.shown)
        SC_PUSH(sheet->arena, fault->hints, SC_HINT_ENCODING);
    return sc_sheet_refuse_cell(sheet, field, fault);
}

const char *sc_id_key(ScArena *arena, ScCell cell) {
    const size_t zero = strlen(".0");
    if (cell.length > zero && sc_cell_is_number(cell) &&
        sc_cell_is((ScCell){cell.text + cell.length - zero, zero}, ".0"))
        cell.length -= zero;
    return sc_name_key(arena, cell.text, cell.length);
}
