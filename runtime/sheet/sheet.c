#include "runtime/sheet/sheet.h"

#include "runtime/sheet/encoding.h"
#include "runtime/sheet/json/rows.h"
#include "runtime/sheet/json/table.h"
#include "runtime/sheet/transcript.h"

#include <assert.h>
#include <string.h>

/* A row that was a JSON object has already kept to the limit on those. */
static size_t longest_row(const ScSheet *sheet) {
    return sheet->is_json ? 2 * SC_LARGEST_OBJECT : SC_LONGEST_ROW;
}

/* Not zeroed, so that a small file touches little of it. */
ScChunk sc_chunk_new(ScArena *arena, const ScSheet *sheet) {
    char *bytes = sc_grow(arena, NULL, 0, longest_row(sheet) + SC_CELL_PADDING, 1);
    return (ScChunk){.bytes = bytes, .csv = {.at = bytes, .end = bytes}};
}

/* Copies the next rows, and returns the length of those that are whole: 0 if the first is too long.
   The cut is looked for in the copy, so that the text is fetched from memory only once. */
static size_t copy_rows(const ScSheet *sheet, char *bytes) {
    size_t left = (size_t)(sheet->end - sheet->next), length = 0;
    for (size_t most = SC_CHUNK_BYTES; length == 0 && most <= longest_row(sheet); most *= 2) {
        memcpy(bytes, sheet->next, left < most ? left : most);
        length = left <= most ? left : sc_csv_whole_rows(bytes, most, sheet->separator);
    }
    return length;
}

bool sc_sheet_chunk(ScSheet *sheet, ScChunk *chunk) {
    static const ScDiagnostic too_long = {
        .code = "limit", .message = "this row is over 1 MiB long; a quote may have been left open"};
    if (sheet->next == sheet->end)
        return false;
    size_t length = copy_rows(sheet, chunk->bytes);
    assert(length <= longest_row(sheet));
    memset(chunk->bytes + length, 0, SC_CELL_PADDING);
    chunk->csv = (ScCsv){chunk->bytes, chunk->bytes + length, sheet->separator, 0};
    chunk->failure = length == 0 ? &too_long : NULL;
    sheet->next = chunk->failure ? sheet->end : sheet->next + length;
    return true;
}

ScDiagnostic *sc_sheet_row_fault(ScArena *arena, const ScSheet *sheet, const ScCsvRow *row) {
    if (row->fault == SC_CSV_UNCLOSED_QUOTE)
        return sc_fault(arena, "row", "a quote opens in this row and is never closed",
                        "end the cell with `\"`; inside quotes, write a quote as `\"\"`");
    if (row->fault == SC_CSV_TEXT_AFTER_QUOTE)
        return sc_fault(arena, "row", "a cell in this row goes on after its closing quote",
                        "put the whole cell in quotes; inside them, write a quote as `\"\"`");
    if (row->fault == SC_CSV_ROWS_IN_QUOTES)
        return sc_fault(arena, "row",
                        "a quote opens in this row and closes lines later, with rows in between",
                        "remove the stray quotes; if it is all one cell, put it on one line");
    if (row->width > sheet->headers.count)
        return sc_fault(arena, "row", "this row has more cells than the header",
                        "put quotes around a cell that holds the separator, as in \"Lee, Ann\"");
    return NULL;
}

bool sc_sheet_refuse(ScSheet *sheet, const ScDiagnostic *fault) {
    if (fault)
        sc_report_fault(sheet->diagnostics, fault, sheet->name, sheet->line);
    return fault != NULL;
}

void sc_sheet_refuse_title(ScSheet *sheet, const ScTitleRow *row, ScSeverity kind,
                           const char *what) {
    sc_diagnose(sheet->diagnostics, kind, "row", sheet->name, row->line,
                "this looks like %s, but is above the header on line %u, where nothing is read",
                what, sheet->header_line)
        ->help = "move it below the header; if it is a title, put it all in one cell";
}

static bool next_row(ScSheet *sheet, ScCell *cells, size_t count, ScCsvRow *row) {
    ScChunk *chunk = &sheet->chunk;
    while (!sc_csv_row(&chunk->csv, cells, count, row)) {
        sheet->line = sheet->chunk_line += chunk->csv.lines;
        chunk->csv.lines = 0;
        if (!sc_sheet_chunk(sheet, chunk) || sc_sheet_refuse(sheet, chunk->failure))
            return false;
    }
    sheet->line = sheet->chunk_line + row->line;
    return true;
}

const ScCell *sc_sheet_row(ScSheet *sheet) {
    ScCsvRow row;
    while (next_row(sheet, sheet->cells, sheet->headers.count, &row))
        if (!sc_sheet_refuse(sheet, sc_sheet_row_fault(sheet->arena, sheet, &row)))
            return sheet->cells;
    return NULL;
}

/* Leaves the sheet as if nothing after the header had been read. */
static void rewind_to_rows(ScSheet *sheet) {
    ScCsv *csv = &sheet->chunk.csv;
    if (csv->at < csv->end)
        sheet->next -= csv->end - csv->at;
    sheet->line = sheet->chunk_line += csv->lines;
    *csv = (ScCsv){.at = csv->end, .end = csv->end};
}

static void keep_title_row(ScSheet *sheet) {
    ScTitleRow kept = {sheet->line, SC_NEW_ARRAY(sheet->arena, ScCell, SC_MOST_COLUMNS)};
    for (size_t column = 0; column < SC_MOST_COLUMNS; column++) {
        ScCell cell = sheet->cells[column];
        kept.cells[column] = (ScCell){"", 0};
        if (cell.length == 0)
            continue;
        char *copy = sc_alloc(sheet->arena, cell.length + SC_CELL_PADDING, 1);
        kept.cells[column] = (ScCell){memcpy(copy, cell.text, cell.length), cell.length};
    }
    SC_PUSH(sheet->arena, sheet->title, kept);
}

static bool pass_title(ScSheet *sheet, ScHeaderClues clues, ScCsvRow *header) {
    if (sheet->header_line > 0)
        return next_row(sheet, sheet->cells, SC_MOST_COLUMNS, header);
    size_t length = sc_sheet_is_small(sheet) ? (size_t)(sheet->end - sheet->next) : SC_CHUNK_BYTES;
    ScHeaderPlace place = sc_find_header(sheet->arena, sheet->next, length, clues);
    sheet->separator = place.separator;
    while (next_row(sheet, sheet->cells, SC_MOST_COLUMNS, header)) {
        if (sheet->line > place.line)
            return true;
        keep_title_row(sheet);
    }
    return false;
}

static bool read_header(ScSheet *sheet, ScHeaderClues clues) {
    ScCsvRow row;
    if (!pass_title(sheet, clues, &row)) {
        if (!sheet->chunk.failure)
            sc_diagnose(sheet->diagnostics, SC_SEVERITY_ERROR, "file", sheet->name, 1,
                        "the file is empty")
                ->help = "its first line must name the columns";
        return false;
    }
    if (row.width > SC_MOST_COLUMNS) {
        SC_SHEET_ERROR(sheet, "limit", "there are %zu columns, and the limit is %d", row.width,
                       SC_MOST_COLUMNS);
        return false;
    }
    for (const ScCell *cell = sheet->cells; cell < sheet->cells + row.width; cell++)
        SC_PUSH(sheet->arena, sheet->headers, sc_strndup(sheet->arena, cell->text, cell->length));
    if (sc_sheet_refuse(sheet, sc_sheet_row_fault(sheet->arena, sheet, &row)))
        return false;
    /* Columns without a name may hold notes. */
    while (sheet->headers.count < row.cell_count && sheet->headers.count < SC_MOST_COLUMNS)
        SC_PUSH(sheet->arena, sheet->headers, "");
    if (sheet->header_line == 0)
        sheet->header_line = sheet->line;
    rewind_to_rows(sheet);
    return true;
}

static ScSheet *new_sheet(ScArena *arena, const char *name, ScDiagnostics *diagnostics) {
    ScSheet *sheet = SC_NEW(arena, ScSheet);
    *sheet = (ScSheet){.arena = arena,
                       .diagnostics = diagnostics,
                       .name = name,
                       .file = name,
                       .chunk_line = 1,
                       .cells = SC_NEW_ARRAY(arena, ScCell, SC_MOST_COLUMNS)};
    return sheet;
}

static ScCell whole_of(ScText text) {
    return (ScCell){sc_text_string(&text), text.length};
}

static ScSheet *open_csv(ScSheet *sheet, ScCell csv, ScHeaderClues clues) {
    sheet->chunk = sc_chunk_new(sheet->arena, sheet);
    sheet->next = csv.text;
    sheet->end = csv.text + csv.length;
    return read_header(sheet, clues) ? sheet : NULL;
}

ScSheet *sc_sheet_of_tab(ScArena *arena, const char *name, const ScTab *tab, ScHeaderClues clues,
                         ScDiagnostics *diagnostics) {
    ScSheet *sheet = new_sheet(arena, name, diagnostics);
    sheet->tab = tab;
    sheet->decimals = tab->decimals;
    clues.separator = ',';
    return open_csv(sheet, whole_of(tab->csv), clues);
}

ScSheet *sc_sheet_rewritten(const ScSheet *model, ScText csv) {
    ScSheet *sheet = sc_copy(model->arena, model, 1, sizeof *model);
    sheet->headers = (ScStringList){0};
    sheet->chunk_line = 0;
    return open_csv(sheet, whole_of(csv), (ScHeaderClues){0});
}

ScCsv sc_sheet_peek(ScArena *arena, const ScSheet *sheet, bool is_one_chunk) {
    size_t length = is_one_chunk && !sc_sheet_is_small(sheet)
                        ? sc_csv_whole_rows(sheet->next, SC_CHUNK_BYTES, sheet->separator)
                        : (size_t)(sheet->end - sheet->next);
    return sc_csv_of(arena, sheet->next, length, sheet->separator);
}

const ScCellDoubt *sc_sheet_doubt(const ScSheet *sheet, uint32_t column, bool is_label) {
    for (size_t i = 0; sheet->tab && i < sheet->tab->doubts.count; i++) {
        const ScCellDoubt *doubt = &sheet->tab->doubts.items[i];
        if (doubt->cells.left <= column + 1 && column < doubt->cells.right &&
            doubt->cells.bottom > sheet->header_line &&
            !(is_label && doubt->kind == SC_DOUBT_SHARED))
            return doubt;
    }
    return NULL;
}

void sc_refuse_doubt_in(const ScSheet *sheet, uint32_t column, bool is_label) {
    const ScCellDoubt *doubt = sc_sheet_doubt(sheet, column, is_label);
    if (doubt)
        sc_refuse_doubt(sheet->diagnostics, sheet->file, sheet->tab, doubt);
}

static bool is_too_large_to_transcribe(ScSheet *sheet, ScDataFile file) {
    bool is_too_large = file.length > (size_t)SC_LARGEST_TRANSCRIBED << 20;
    if (is_too_large)
        sc_diagnose(sheet->diagnostics, SC_SEVERITY_ERROR, "limit", file.name, 0,
                    "it is too large: the limit is %d MiB, except for CSV", SC_LARGEST_TRANSCRIBED);
    return is_too_large;
}

static ScSheet *open_workbook(ScSheet *sheet, ScDataFile file) {
    sheet->tabs =
        sc_workbook_tabs(sheet->arena, file.name, file.bytes, file.length, sheet->diagnostics);
    return sheet->tabs.count > 0 ? sheet : NULL;
}

static ScSheet *open_json(ScSheet *sheet, ScCell json, ScHeaderClues clues) {
    ScJsonRows rows;
    if (!sc_json_rows(sheet->arena, sheet->name, json, clues, sheet->diagnostics, &rows))
        return NULL;
    sheet->separator = ',';
    sheet->chunk_line = 0;
    sheet->header_line = rows.header_line;
    sheet->omits_unset = rows.omits_unset;
    sheet->flags = rows.flags;
    sheet->decimals = rows.decimals;
    sheet->is_json = true;
    sheet->asked = rows.asked;
    return open_csv(sheet, whole_of(rows.csv), clues);
}

/* UTF-8 is read where it lies, so that a large file takes no memory. */
static ScCell text_of(ScSheet *sheet, ScDataFile file) {
    ScEncoding encoding = sc_encoding_or(file.encoding, file.bytes, file.length);
    if (sc_is_utf8(encoding))
        return (ScCell){file.bytes + encoding.mark, file.length - encoding.mark};
    sheet->is_encoding_guessed = encoding.unit == 1 && !file.encoding;
    return whole_of(sc_decode_as(sheet->arena, file.bytes, file.length, encoding));
}

ScSheet *sc_sheet_open(ScArena *arena, ScDataFile file, ScHeaderClues clues,
                       ScDiagnostics *diagnostics) {
    enum { TELLING_BYTES = 64 }; /* nearly any other kind of file has a NUL among its first */
    ScSheet *sheet = new_sheet(arena, file.name, diagnostics);
    if (sc_is_workbook(file.bytes, file.length))
        return is_too_large_to_transcribe(sheet, file) ? NULL : open_workbook(sheet, file);
    ScCell text = text_of(sheet, file);
    if (memchr(text.text, '\0', text.length < TELLING_BYTES ? text.length : TELLING_BYTES)) {
        sc_diagnose(diagnostics, SC_SEVERITY_ERROR, "encoding", file.name, 0,
                    "it is not text; save it as \"CSV UTF-8\"");
        return NULL;
    }
    if (sc_is_json(text.text, text.length))
        return is_too_large_to_transcribe(sheet, file) ? NULL : open_json(sheet, text, clues);
    if (clues.is_added) {
        sheet->separator = ',';
        sheet->chunk_line = 0;
        sheet->header_line = 1;
    }
    return open_csv(sheet, text, clues);
}
