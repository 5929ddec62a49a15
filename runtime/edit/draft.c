#include "runtime/edit/draft.h"

#include "runtime/base/path.h"
#include "runtime/grid/escape.h"
#include "runtime/sheet/json/rows.h"

#include <assert.h>
#include <string.h>

static const char MEND_BY_HAND[] = "mend that row in a text editor";

/* Reports "cannot AIM: ...". The line may be 0. */
SC_PRINTF(3, 4)
static ScDiagnostic *refuse(const ScDraft *draft, uint32_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *cause = sc_vformat(draft->arena, format, arguments);
    va_end(arguments);
    return sc_diagnose(draft->diagnostics, SC_SEVERITY_ERROR, "edit", draft->file.name, line,
                       "cannot %s: %s", draft->aim, cause);
}

/* ---- Reading ---- */

static const char *text_of(const ScDraft *draft) {
    return sc_text_string(&draft->text);
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static ScCsv reader_of(const ScDraft *draft, size_t start, size_t end) {
    return sc_csv_of(draft->arena, text_of(draft) + start, end - start, draft->sheet->separator);
}

/* Moves to the start of the line, or else to the end of the text. */
static void advance(const ScDraft *draft, ScDraftRow *place, uint32_t line) {
    const char *text = text_of(draft);
    for (; place->line < line && place->start < draft->text.length; place->start++)
        place->line += is_line_end(text[place->start]) &&
                       !(text[place->start] == '\r' && text[place->start + 1] == '\n');
}

static void note_row(ScDraft *draft, ScDraftRow row, const ScCsvRow *shape) {
    if (row.line == draft->sheet->header_line)
        draft->header = row;
    if (row.line <= draft->sheet->header_line)
        return;
    SC_PUSH(draft->arena, draft->rows, row);
    if (shape->fault == SC_CSV_UNCLOSED_QUOTE || shape->fault == SC_CSV_ROWS_IN_QUOTES)
        SC_PUSH(draft->arena, draft->runaways, row.line);
    if (shape->width > draft->headers.count && !draft->first_wide)
        draft->first_wide = row.line;
}

static void find_rows(ScDraft *draft) {
    ScCsv csv = reader_of(draft, 0, draft->text.length);
    const char *copy = csv.at, *text = text_of(draft);
    ScCell *cells = SC_NEW_ARRAY(draft->arena, ScCell, draft->headers.count);
    ScDraftRow row = {.line = 1};
    ScCsvRow shape;
    while (draft->headers.count > 0 && sc_csv_row(&csv, cells, draft->headers.count, &shape)) {
        advance(draft, &row, shape.line + 1);
        row.end = (size_t)((csv.at < csv.end ? csv.at : csv.end) - copy);
        while (row.end > row.start && is_line_end(text[row.end - 1]))
            row.end--;
        note_row(draft, row, &shape);
    }
    advance(draft, &row, UINT32_MAX);
    draft->next_line = row.line + (row.start > 0 && !is_line_end(text[row.start - 1]));
    if (draft->headers.count == 0)
        draft->header = (ScDraftRow){draft->next_line++, row.start, row.start};
}

/* Each character is one unit of the file's encoding, but those of four bytes in UTF-8 are two. */
static size_t units_in(const ScDraft *draft, size_t length) {
    const unsigned char *text = (const unsigned char *)text_of(draft);
    size_t units = 0;
    for (size_t at = 0; at < length; at++)
        units += (text[at] >> 6 != 2) + (text[at] >> 3 == 0x1e);
    return units;
}

static const char *other_kind(const ScDraft *draft) {
    const ScDataFile *file = &draft->file;
    if (sc_path_ends(file->name, "xlsx xls ods") || sc_is_workbook(file->bytes, file->length))
        return "a workbook";
    if (sc_path_ends(file->name, "json jsonl ndjson") ||
        sc_is_json(text_of(draft), draft->text.length))
        return "JSON";
    return NULL;
}

static ScSheet *open_sheet(const ScDraft *draft, ScHeaderClues clues) {
    const char *name = draft->file.name;
    if (strspn(text_of(draft), " \t\r\n") < draft->text.length)
        return sc_sheet_open(draft->arena, draft->file, clues, draft->diagnostics);
    ScSheet empty = {draft->arena, draft->diagnostics, name,
                     .separator = sc_path_ends(name, "tsv") ? '\t' : ','};
    return sc_copy(draft->arena, &empty, 1, sizeof empty);
}

ScDraft *sc_draft_open(ScArena *arena, ScDataFile file, ScHeaderClues clues, const char *aim,
                       ScDiagnostics *diagnostics) {
    ScDraft *draft = SC_NEW(arena, ScDraft);
    file.bytes = file.bytes ? file.bytes : "";
    ScEncoding encoding = sc_encoding_or(file.encoding, file.bytes, file.length);
    *draft = (ScDraft){arena,
                       diagnostics,
                       aim,
                       .file = file,
                       .text = sc_decode_as(arena, file.bytes, file.length, encoding),
                       .encoding = encoding,
                       .added = {.arena = arena}};
    if (other_kind(draft)) {
        refuse(draft, 0, "it is %s", other_kind(draft))->help =
            "keep the rows in a CSV file, or change this one in the program that made it";
        return NULL;
    }
    if (!sc_is_utf8(encoding) && encoding.unit == 1 &&
        units_in(draft, draft->text.length) != file.length) {
        refuse(draft, 0, "it is saved as %s, whose characters differ in length", encoding.name)
            ->help = "save it as \"CSV UTF-8\"";
        return NULL;
    }
    draft->sheet = open_sheet(draft, clues);
    if (!draft->sheet)
        return NULL;
    SC_EACH(const char *const, header, draft->sheet->headers)
        SC_PUSH(arena, draft->headers, *header);
    find_rows(draft);
    /* A line break within a quoted header need not be like those between rows. */
    const char *after_header = sc_line_end(text_of(draft) + draft->header.end);
    const char *first = sc_line_end(text_of(draft));
    draft->line_end = after_header ? after_header : first ? first : "\n";
    return draft;
}

/* Where such a row ends is not known, so a change to it could take other rows along. */
static bool refuse_runaway(const ScDraft *draft, uint32_t line) {
    SC_EACH(const uint32_t, runaway, draft->runaways) {
        if (*runaway != line)
            continue;
        refuse(draft, line, "a quote opens in this row, and takes in what follows")->help =
            MEND_BY_HAND;
        return true;
    }
    return false;
}

const ScDraftRow *sc_draft_row(const ScDraft *draft, uint32_t line) {
    SC_EACH(const ScDraftRow, row, draft->rows)
        if (row->line == line)
            return refuse_runaway(draft, line) ? NULL : row;
    const char *help =
        draft->rows.count == 0
            ? "the file has no rows yet"
            : sc_format(draft->arena, "the first row is on line %u, and the last on %u",
                        draft->rows.items[0].line, SC_LAST(draft->rows).line);
    refuse(draft, 0,
           line == draft->sheet->header_line ? "line %u is the header" : "none starts on line %u",
           line)
        ->help = help;
    return NULL;
}

const ScCell *sc_draft_cells(const ScDraft *draft, const ScDraftRow *row) {
    ScCell *cells = SC_NEW_ARRAY(draft->arena, ScCell, draft->headers.count);
    for (size_t column = 0; column < draft->headers.count; column++)
        cells[column].text = "";
    if (row) {
        ScCsv csv = reader_of(draft, row->start, row->end);
        sc_csv_row(&csv, cells, draft->headers.count, &(ScCsvRow){0});
    }
    return cells;
}

const char *sc_draft_row_text(const ScDraft *draft, const ScDraftRow *row) {
    return sc_strndup(draft->arena, text_of(draft) + row->start, row->end - row->start);
}

/* ---- Changing ---- */

static bool is_padding(const ScDraft *draft, char byte) {
    return (byte == ' ' || byte == '\t') && byte != draft->sheet->separator;
}

/* Where the cell that starts at `at` ends, in a row that ends at `end`. */
static size_t end_of_cell(const ScDraft *draft, size_t at, size_t end) {
    const char *text = text_of(draft);
    while (at < end && is_padding(draft, text[at]))
        at++;
    /* A doubled quote reads the same as one that closes and one that opens. */
    while (at < end && text[at] == '"') {
        const char *close = memchr(text + at + 1, '"', end - at - 1);
        at = close ? (size_t)(close - text) + 1 : end;
    }
    while (at < end && text[at] != draft->sheet->separator)
        at++;
    return at;
}

/* It starts as a formula does, but a spreadsheet should see it as the number that it is. */
static bool is_negative_number(const char *value, char separator) {
    return value[0] == '-' && value[1] && !value[1 + strspn(value + 1, "0123456789.,")] &&
           !strchr(value, separator);
}

static void write_value(const ScDraft *draft, ScText *out, const char *value, bool in_quotes) {
    ScText cell = {.arena = draft->arena}, trial = cell;
    if (!sc_same(value, sc_valid_text(draft->arena, value)))
        refuse(draft, 0, "`%s` is not UTF-8 text", value);
    else if (!sc_encode(&trial, value, strlen(value), draft->encoding))
        refuse(draft, 0, "the file is saved as %s, which cannot hold `%s`", draft->encoding.name,
               value)
            ->help = "save it as \"CSV UTF-8\"";
    if (is_negative_number(value, draft->sheet->separator))
        sc_text_add(&cell, value);
    else
        sc_write_csv_cell(&cell, value, draft->sheet->separator);
    const char *text = sc_text_string(&cell);
    sc_text_printf(out, in_quotes && *text != '"' ? "\"%s\"" : "%s", text);
}

/* Writes the values of some columns, each after its separator. */
static void write_values(const ScDraft *draft, ScText *out, const char *const *values, size_t from,
                         size_t to) {
    for (size_t column = from; column < to; column++) {
        sc_text_repeat(out, draft->sheet->separator, column > 0);
        write_value(draft, out, values[column] ? values[column] : "", false);
    }
}

uint32_t sc_draft_add_column(ScDraft *draft, const char *header) {
    if (draft->first_wide)
        refuse(draft, draft->first_wide,
               "this row has more cells than the header, so one would pass for `%s`", header)
            ->help = MEND_BY_HAND;
    SC_PUSH(draft->arena, draft->headers, header);
    return (uint32_t)draft->headers.count - 1;
}

/* The new cell keeps the old one's padding and quotes. */
static ScSplice changed_cell(const ScDraft *draft, size_t start, size_t end, const char *value) {
    const char *text = text_of(draft);
    while (start < end && is_padding(draft, text[start]))
        start++;
    while (end > start && is_padding(draft, text[end - 1]))
        end--;
    ScText cell = {.arena = draft->arena};
    write_value(draft, &cell, value, text[start] == '"');
    return (ScSplice){start, end, sc_text_string(&cell)};
}

/* The row's text once the splices from `first` on are made. */
static const char *spliced_row(const ScDraft *draft, const ScDraftRow *row, size_t first) {
    ScText out = {.arena = draft->arena};
    size_t at = row->start;
    for (size_t i = first; i < draft->splices.count; i++) {
        const ScSplice *splice = &draft->splices.items[i];
        sc_text_bytes(&out, text_of(draft) + at, splice->start - at);
        sc_text_add(&out, splice->text);
        at = splice->end;
    }
    sc_text_bytes(&out, text_of(draft) + at, row->end - at);
    return sc_text_string(&out);
}

const char *sc_draft_change_row(ScDraft *draft, const ScDraftRow *row, const char *const *values) {
    size_t first = draft->splices.count, column = 0, width = draft->headers.count;
    for (size_t at = row->start; at <= row->end && column < width; column++) {
        size_t end = end_of_cell(draft, at, row->end);
        if (values[column])
            SC_PUSH(draft->arena, draft->splices, changed_cell(draft, at, end, values[column]));
        at = end + 1;
    }
    /* A short row grows only as far as its last value. */
    while (width > column && !(values[width - 1] && *values[width - 1]))
        width--;
    ScText more = {.arena = draft->arena};
    write_values(draft, &more, values, column, width);
    if (more.length > 0)
        SC_PUSH(draft->arena, draft->splices, (ScSplice){row->end, row->end, more.bytes});
    return spliced_row(draft, row, first);
}

const char *sc_draft_add_row(ScDraft *draft, const char *const *values) {
    if (draft->rows.count > 0)
        refuse_runaway(draft, SC_LAST(draft->rows).line);
    ScText row = {.arena = draft->arena};
    write_values(draft, &row, values, 0, draft->headers.count);
    sc_text_printf(&draft->added, "%s%s", sc_text_string(&row), draft->line_end);
    draft->next_line++;
    for (const char *at = sc_text_string(&row); *at; at++)
        draft->next_line += is_line_end(*at) && !(*at == '\r' && at[1] == '\n');
    return sc_text_string(&row);
}

void sc_draft_remove_row(ScDraft *draft, const ScDraftRow *row) {
    const char *line_end = sc_line_end(text_of(draft) + row->end);
    SC_PUSH(draft->arena, draft->splices,
            (ScSplice){row->start, row->end + (line_end ? strlen(line_end) : 0), ""});
}

/* ---- Saving ---- */

/* Where a place in the text is among the file's bytes. It counts characters, since bytes that were
   none could not be encoded again. */
static size_t byte_offset(const ScDraft *draft, size_t offset) {
    if (offset == draft->text.length)
        return draft->file.length;
    if (sc_is_utf8(draft->encoding))
        return draft->encoding.mark + offset;
    return draft->encoding.mark + units_in(draft, offset) * draft->encoding.unit;
}

/* Copies the file's bytes from `*copied` up to the splice, and then writes that. */
static void save_splice(const ScDraft *draft, ScText *bytes, size_t *copied, ScSplice splice) {
    size_t start = byte_offset(draft, splice.start), end = byte_offset(draft, splice.end);
    assert(*copied <= start && start <= end && end <= draft->file.length);
    sc_text_bytes(bytes, draft->file.bytes + *copied, start - *copied);
    sc_encode(bytes, splice.text, strlen(splice.text), draft->encoding);
    *copied = end;
}

bool sc_draft_save(ScDraft *draft, ScText *bytes) {
    size_t old_width = draft->sheet->headers.count, length = draft->text.length, copied = 0;
    ScText headers = {.arena = draft->arena}, ending = headers;
    write_values(draft, &headers, draft->headers.items, old_width, draft->headers.count);
    if (old_width > 0 && headers.length > 0)
        save_splice(draft, bytes, &copied,
                    (ScSplice){draft->header.end, draft->header.end, headers.bytes});
    SC_EACH(const ScSplice, splice, draft->splices)
        save_splice(draft, bytes, &copied, *splice);

    bool grows = old_width == 0 || draft->added.length > 0;
    if (grows && length > 0 && !is_line_end(text_of(draft)[length - 1]))
        sc_text_add(&ending, draft->line_end);
    if (old_width == 0)
        sc_text_printf(&ending, "%s%s", sc_text_string(&headers), draft->line_end);
    sc_text_add(&ending, sc_text_string(&draft->added));
    save_splice(draft, bytes, &copied, (ScSplice){length, length, sc_text_string(&ending)});
    return !sc_has_errors(draft->diagnostics);
}
