/* A sheet's cells while they are being reshaped, and the layouts that do it. */
#ifndef SC_LOAD_SHAPES_RAW_H
#define SC_LOAD_SHAPES_RAW_H

#include "runtime/load/results/binding.h"
#include "runtime/load/shapes/shapes.h"
#include "runtime/sheet/cell.h"

typedef struct {
    uint32_t line;
    const char *spot; /* where in the line, if that has several rows: "column `Bo`" */
    ScCell *cells;    /* any past `count` are empty */
    size_t count;
    bool is_long; /* it had more cells than the header, which were empty */
} ScRawRow;

typedef SC_LIST(ScRawRow) ScRawRows;

/* A column keeps its number, by which a workbook's doubts know it. So new ones go at the end, and
   one that is not to be read loses its header. */
typedef struct {
    ScArena *arena;
    ScSheet *sheet;
    ScShaping shaping;
    ScStringList headers;
    ScRawRows rows;
    bool has_lent_rounds;
    bool has_names;    /* in place of the ids that its sides had */
    ScColumns columns; /* these two are how the headers would be read as they stand */
    ScBinding binding; /* of results only */
} ScRawSheet;

/* Leaves the sheet unread. A sample is its first chunk. */
ScRawSheet *sc_raw_read(ScArena *arena, ScSheet *sheet, ScShaping shaping, bool is_sample);
/* Brings `columns` and `binding` up to date with the headers. */
void sc_raw_bind(ScRawSheet *raw);
/* A new sheet, whose messages name the lines of the old. */
ScSheet *sc_raw_write(const ScRawSheet *raw);

static inline ScCell sc_raw_cell(const ScRawRow *row, uint32_t column) {
    return column < row->count ? row->cells[column] : (ScCell){"", 0};
}

/* The text is not copied. */
void sc_raw_set(const ScRawSheet *raw, ScRawRow *row, uint32_t column, ScCell cell);
/* The column with exactly this header, which is added if there is none. */
uint32_t sc_raw_column(ScRawSheet *raw, const char *header);
/* The first column whose gist is in a list such as "result score", or SC_NONE. */
uint32_t sc_raw_find(const ScRawSheet *raw, const char *gists);

/* Whether the sheet has a row for each match, with columns for both sides. */
static inline bool sc_raw_has_pairs(const ScRawSheet *raw) {
    return raw->binding.sides[0] != SC_NONE && raw->binding.sides[1] != SC_NONE;
}

static inline const char *sc_raw_key(const ScRawSheet *raw, ScCell cell) {
    return sc_name_key(raw->arena, cell.text, cell.length);
}

static inline const char *sc_raw_quoted(const ScRawSheet *raw, ScCell cell) {
    return sc_cell_quoted(raw->arena, cell);
}

/* Whether the point can only say who won, as a game's 1, ½ or 0 does. */
static inline bool sc_is_bare_result(const ScField *field) {
    return sc_ratio_compare(field->max, sc_whole(1)) <= 0;
}

#define SC_RAW_ERROR(raw, line, ...)                                                               \
    sc_diagnose((raw)->sheet->diagnostics, SC_SEVERITY_ERROR, "layout", (raw)->sheet->name,        \
                (line), __VA_ARGS__)

/* Each of these returns false, having changed nothing, if the sheet does not have its layout. */
bool sc_shape_cross_table(ScRawSheet *raw);
bool sc_shape_twin_columns(ScRawSheet *raw);
bool sc_shape_id_headers(ScRawSheet *raw);
bool sc_shape_ids(ScRawSheet *raw);
bool sc_shape_headings(ScRawSheet *raw);
bool sc_shape_losers_rounds(ScRawSheet *raw);
bool sc_shape_remarks(ScRawSheet *raw);
bool sc_shape_full_names(ScRawSheet *raw);

#endif
