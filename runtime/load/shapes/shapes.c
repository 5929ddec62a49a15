#include "runtime/load/shapes/shapes.h"

#include "runtime/load/shapes/raw.h"

/* In order, since each may uncover the next. */
static const struct {
    ScFileKind kind;
    bool (*apply)(ScRawSheet *raw);
    const char *description;
    bool is_editable;
} LAYOUTS[] = {
    {SC_FILE_RESULTS, sc_shape_cross_table, "is a cross table", false},
    {SC_FILE_RESULTS, sc_shape_id_headers, "has columns of ids for the sides", false},
    {SC_FILE_RESULTS, sc_shape_twin_columns, "has the same header for both sides", false},
    {SC_FILE_RESULTS, sc_shape_ids, "gives the sides by their ids", true},
    {SC_FILE_RESULTS, sc_shape_headings, "has headings among its rows", false},
    {SC_FILE_RESULTS, sc_shape_losers_rounds, "has rounds below zero", false},
    {SC_FILE_RESULTS, sc_shape_remarks, "has remarks among its scores", true},
    {SC_FILE_ENTRANTS, sc_shape_full_names, "has first and last names apart", false},
    {SC_FILE_ADJUSTMENTS, sc_shape_full_names, "has first and last names apart", false},
};

static ScShaped apply_layouts(ScRawSheet *raw) {
    ScShaped shaped = {.is_editable = true};
    for (size_t i = 0; i < SC_COUNT(LAYOUTS); i++) {
        if (LAYOUTS[i].kind != raw->shaping.kind || !LAYOUTS[i].apply(raw))
            continue;
        if (shaped.is_editable)
            shaped.layout = LAYOUTS[i].description;
        shaped.is_editable &= LAYOUTS[i].is_editable;
        shaped.is_cross_table |= LAYOUTS[i].apply == sc_shape_cross_table;
        sc_raw_bind(raw);
    }
    return shaped;
}

static bool has_layout(const ScSheet *sheet, ScShaping shaping) {
    ScArena *scratch = sc_arena_child(sheet->arena);
    ScDiagnostics unheard = {.arena = scratch};
    ScSheet sample = *sheet;
    sample.diagnostics = &unheard;
    bool has_one = apply_layouts(sc_raw_read(scratch, &sample, shaping, true)).layout != NULL;
    sc_arena_free(scratch);
    return has_one;
}

ScShaped sc_reshape(ScSheet *sheet, ScShaping shaping) {
    if (!has_layout(sheet, shaping))
        return (ScShaped){sheet, .is_editable = true};
    ScArena *scratch = sc_arena_child(sheet->arena);
    ScRawSheet *raw = sc_raw_read(scratch, sheet, shaping, false);
    ScShaped shaped = apply_layouts(raw);
    shaped.sheet = sc_raw_write(raw);
    sc_arena_free(scratch);
    return shaped;
}
