#include "runtime/load/shapes/raw.h"

#include "runtime/load/sides/layout.h"

void sc_raw_bind(ScRawSheet *raw) {
    const ScProgram *program = raw->shaping.program;
    ScSheet *trial = sc_copy(raw->arena, raw->sheet, 1, sizeof *trial);
    trial->arena = raw->arena;
    trial->diagnostics = SC_NEW(raw->arena, ScDiagnostics);
    trial->diagnostics->arena = raw->arena;
    trial->headers = raw->headers;
    ScAliases *aliases = SC_NEW(raw->arena, ScAliases);
    *aliases = sc_aliases_of(raw->arena, raw->shaping.request);
    raw->columns = sc_columns_of(trial, aliases);
    if (raw->shaping.kind != SC_FILE_RESULTS)
        return;
    if (sc_is_by_side(program, &raw->columns)) {
        raw->binding = sc_bind_sides(program, &raw->columns);
    } else {
        raw->binding = sc_bind_columns(program, &raw->columns);
        sc_bind_sub_scores(&raw->binding, &raw->columns);
    }
}

ScRawSheet *sc_raw_read(ScArena *arena, ScSheet *sheet, ScShaping shaping, bool is_sample) {
    ScRawSheet *raw = SC_NEW(arena, ScRawSheet);
    *raw = (ScRawSheet){arena, sheet, .shaping = shaping};
    SC_EACH(const char *const, header, sheet->headers)
        SC_PUSH(arena, raw->headers, *header);
    size_t width = raw->headers.count;
    ScCell *cells = SC_NEW_ARRAY(arena, ScCell, width);
    ScCsv csv = sc_sheet_peek(arena, sheet, is_sample);
    for (ScCsvRow row; sc_csv_row(&csv, cells, width, &row);) {
        const ScDiagnostic *fault = sc_sheet_row_fault(arena, sheet, &row);
        size_t count = row.cell_count < width ? row.cell_count : width;
        if (fault)
            sc_report_fault(sheet->diagnostics, fault, sheet->name, sheet->line + row.line);
        else
            SC_PUSH(arena, raw->rows,
                    (ScRawRow){sheet->line + row.line, NULL,
                               sc_copy(arena, cells, count, sizeof *cells), count,
                               row.cell_count > width});
    }
    sc_raw_bind(raw);
    return raw;
}

void sc_raw_set(const ScRawSheet *raw, ScRawRow *row, uint32_t column, ScCell cell) {
    if (column >= row->count)
        row->cells = sc_grow(raw->arena, row->cells, row->count, column + 1, sizeof cell);
    while (row->count <= column)
        row->cells[row->count++] = (ScCell){"", 0};
    row->cells[column] = cell;
}

uint32_t sc_raw_column(ScRawSheet *raw, const char *header) {
    for (uint32_t column = 0; column < raw->headers.count; column++)
        if (sc_same(raw->headers.items[column], header))
            return column;
    SC_PUSH(raw->arena, raw->headers, header);
    return (uint32_t)raw->headers.count - 1;
}

uint32_t sc_raw_find(const ScRawSheet *raw, const char *gists) {
    const ScColumns *columns = &raw->columns;
    for (uint32_t column = 0; column < columns->sheet->headers.count; column++)
        if (*columns->keys[column] && columns->gists[column] &&
            sc_is_among(columns->gists[column], gists))
            return column;
    return SC_NONE;
}

/* The separator stays the same, since it tells what `1.234` means. */
static void write_row(const ScRawSheet *raw, ScText *csv, const ScRawRow *row) {
    size_t count = row->is_long ? raw->headers.count + 1 : row->count;
    for (uint32_t column = 0; column < count; column++) {
        sc_text_repeat(csv, raw->sheet->separator, column > 0);
        sc_transcribe_text(csv, sc_raw_cell(row, column));
    }
    sc_text_add(csv, "\n");
}

/* Rows that share lines are numbered in order, and the header after them. */
static const char *name_for_spots(const ScRawSheet *raw) {
    ScDiagnostics *diagnostics = raw->sheet->diagnostics;
    ScRowOrigin *origins = SC_NEW_ARRAY(diagnostics->arena, ScRowOrigin, raw->rows.count + 1);
    for (size_t i = 0; i < raw->rows.count; i++)
        origins[i] = (ScRowOrigin){raw->rows.items[i].line,
                                   sc_format(diagnostics->arena, "%s", raw->rows.items[i].spot)};
    origins[raw->rows.count].line = raw->sheet->header_line;
    return sc_name_rows(diagnostics, raw->sheet->name, origins, raw->rows.count + 1);
}

ScSheet *sc_raw_write(const ScRawSheet *raw) {
    ScText csv = {.arena = raw->sheet->arena};
    ScRawRow header = {0};
    for (uint32_t column = (uint32_t)raw->headers.count; column-- > 0;)
        sc_raw_set(raw, &header, column, sc_cell_of(raw->headers.items[column]));
    write_row(raw, &csv, &header);
    bool has_spots = raw->rows.count > 0 && raw->rows.items->spot;
    uint32_t line = 1;
    SC_EACH(const ScRawRow, row, raw->rows) {
        sc_text_repeat(&csv, '\n', has_spots ? 0 : row->line - line);
        write_row(raw, &csv, row);
        line = row->line + 1;
    }
    ScSheet model = *raw->sheet;
    model.has_lent_rounds = raw->has_lent_rounds;
    if (has_spots) {
        model.name = name_for_spots(raw);
        model.header_line = (uint32_t)raw->rows.count + 1;
    }
    return sc_sheet_rewritten(&model, csv);
}
