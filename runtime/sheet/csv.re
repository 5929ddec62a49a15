/* A row ends at any kind of line end outside quotes. Unquoting only ever shortens a cell, so it is
   done in place, and every row stays at the offset that it had in the text. */
#include "runtime/sheet/csv.h"

#include "runtime/base/prefetch.h"
#include "runtime/base/text.h"
#include "runtime/grid/escape.h"
#include "runtime/sheet/captions.h"
#include "runtime/sheet/cell.h"
#include "runtime/sheet/stops.h"

#include <string.h>

/*!re2c
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYLIMIT = csv->end;
    re2c:yyfill:enable = 0;
    re2c:eof = 0;
    re2c:flags:8 = 0; // bytes: only names need be UTF-8, and they are checked when folded

    line_end  = "\r\n" | "\r" | "\n";
    separator = [,;\t|];
*/

ScCsv sc_csv_of(ScArena *arena, const char *text, size_t length, char separator) {
    char *copy = memcpy(sc_alloc(arena, length + SC_CELL_PADDING, 1), text, length);
    return (ScCsv){.at = copy, .end = copy + length, .separator = separator};
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

/* Where the cell that holds `at` ends: at a separator, a line end or the end of the text. */
static char *end_of_bare_cell(const ScCsv *csv, char *at) {
    for (;;) {
        /*!re2c
            [^,;\t|\r\n]+ { if (*at == csv->separator) return at; continue; }
            separator     { if (at[-1] == csv->separator) return at - 1; continue; }
            [\r\n]        { return at - 1; }
            $             { return at; }
        */
    }
}

/* Reads on from just inside a quote, moving the text back over each doubled one. */
static char *read_quoted(ScCsv *csv, char *at, ScCell *cell, ScCsvFault *fault) {
    char *text = at, *out = at;
    for (;;) {
        const char *start = at;
        /*!re2c
            [^"\r\n]+ { memmove(out, start, (size_t)(at - start)); out += at - start; continue; }
            line_end  { *out++ = '\n'; csv->lines++; continue; }
            ["]["]    { *out++ = '"'; continue; }
            ["]       { break; }
            $         { *fault = SC_CSV_UNCLOSED_QUOTE; break; }
        */
    }
    *cell = sc_cell_tidy((ScCell){text, sc_drop_inner_guards(text, (size_t)(out - text))});
    char *end = end_of_bare_cell(csv, at);
    if (sc_cell_tidy((ScCell){at, (size_t)(end - at)}).length > 0)
        *fault = SC_CSV_TEXT_AFTER_QUOTE;
    return end;
}

static char *read_cell(ScCsv *csv, char *at, ScCell *cell, ScCsvFault *fault) {
    while (is_blank(*at) && *at != csv->separator)
        at++;
    if (*at == '"')
        return read_quoted(csv, at + 1, cell, fault);
    char *end = end_of_bare_cell(csv, at);
    *cell = sc_cell_tidy((ScCell){at, (size_t)(end - at)});
    return end;
}

static bool is_letter(char byte) {
    return (unsigned char)byte >= 0x80 || (sc_lower(byte) >= 'a' && sc_lower(byte) <= 'z');
}

/* In prose, a comma ends a line or comes before a space and a word. */
static bool is_prose(const char *mark, const char *end) {
    return mark + 1 < end && (mark[1] == '\n' || (mark[1] == ' ' && is_letter(mark[2])));
}

/* Whether some line of the text has this many separators, and not all as in prose. */
static bool has_row(const char *at, const char *end, char separator, size_t wanted) {
    size_t marks = 0, in_prose = 0;
    for (; at < end; at++) {
        if (*at == '\n')
            marks = in_prose = 0;
        marks += *at == separator;
        in_prose += *at == separator && is_prose(at, end);
        if (marks >= wanted && (marks > in_prose || wanted == 0))
            return true;
    }
    return false;
}

/* Two stray quotes in one column make a cell of all that lies between. Its last line is then the
   start of a row, up to that column; or, in the first column, its first line is a whole row. */
static bool swallows_rows(ScCell cell, char separator, size_t column, size_t count) {
    const char *end = cell.text + cell.length, *second = memchr(cell.text, '\n', cell.length);
    return second && (column == 0 ? has_row(cell.text, end, separator, count - 1)
                                  : has_row(second, end, separator, column));
}

SC_SELDOM static ScCsvRow read_row(ScCsv *csv, ScCell *cells, size_t count) {
    ScCsvRow row = {.line = csv->lines};
    char *at = csv->at;
    size_t column = 0;
    do {
        ScCell cell;
        uint32_t line = csv->lines;
        at = read_cell(csv, at, &cell, &row.fault);
        if (csv->lines > line && row.fault == SC_CSV_FINE &&
            swallows_rows(cell, csv->separator, column, count))
            row.fault = SC_CSV_ROWS_IN_QUOTES;
        if (column < count)
            cells[column] = cell;
        column++;
        row.width = cell.length > 0 ? column : row.width;
    } while (*at++ == csv->separator);
    row.cell_count = column;
    for (; column < count; column++)
        cells[column] = (ScCell){"", 0};
    csv->lines += at <= csv->end;
    csv->at = at + (at[-1] == '\r' && *at == '\n');
    return row;
}

/* Given an empty cell at an opening quote, returns the stop just after the closing one, or NULL. */
static char *split_quoted(ScWindow *window, char separator, ScCell *cell) {
    char *quote = sc_next_stop(window, separator);
    cell->text++;
    cell->length = (size_t)(quote - cell->text);
    return *quote == '"' && sc_next_stop(window, separator) == quote + 1 ? quote + 1 : NULL;
}

/* Splits the usual row: one with `count` cells and a line end, whose quotes only wrap whole cells
   within the line. Returns where the next row starts, or NULL for any other row. */
static char *split_row(ScWindow *window, char separator, ScCell *cells, size_t count) {
    char *start = window->start;
    for (ScCell *cell = cells, *last = cells + count - 1;; cell++) {
        char *end = sc_next_stop(window, separator);
        *cell = (ScCell){start, (size_t)(end - start)};
        if (*end == '"' && (end > start || !(end = split_quoted(window, separator, cell))))
            return NULL;
        start = end + 1;
        if (cell == last)
            return is_line_end(*end) ? start + (*end == '\r' && *start == '\n') : NULL;
        if (*end != separator)
            return NULL;
    }
}

static void tidy_cells(ScCell *cells, size_t count) {
    for (ScCell *cell = cells; cell < cells + count; cell++) {
        if (cell->text[cell->length] == '"') /* so it was in quotes */
            cell->length = sc_drop_inner_guards((char *)cell->text, cell->length);
        size_t any = cell->length > 0;
        if (any & (((signed char)cell->text[0] <= '\'') |
                   ((signed char)cell->text[cell->length - any] <= ' ')))
            *cell = sc_cell_tidy(*cell);
    }
}

/* Gives up, having changed nothing, on any but the usual row. */
static bool read_usual_row(ScCsv *csv, ScCell *cells, size_t count, ScCsvRow *row) {
    ScWindow window = sc_window_at(csv->at, csv->separator, false);
    char *next = split_row(&window, csv->separator, cells, count);
    if (!next)
        return false;
    if (window.loose)
        tidy_cells(cells, count);
    /* Whether the last cell is empty may be a toss-up, so it takes no branch. */
    size_t width = count - (cells[count - 1].length == 0);
    while (width > 0 && cells[width - 1].length == 0)
        width--;
    *row = (ScCsvRow){.cell_count = count, .width = width, .line = csv->lines++};
    csv->at = next;
    return true;
}

/* Rows copied from a chat or a Markdown page come between fences, and exports end with a date. */
static bool is_wrapping(const ScCsvRow *row, ScCell first) {
    return row->width == 1 &&
           ((first.length >= 3 && memcmp(first.text, "```", 3) == 0) || sc_is_date_stamp(first));
}

size_t sc_csv_rows(ScCsv *csv, ScCell *cells, size_t count, ScCsvRow *rows, size_t most) {
    ScCsvRow *row = rows;
    while (row < rows + most && csv->at < csv->end) {
        if (!read_usual_row(csv, cells, count, row))
            *row = read_row(csv, cells, count);
        if ((row->width > 0 && !is_wrapping(row, cells[0])) || row->fault != SC_CSV_FINE) {
            row++;
            cells += count;
        }
    }
    return (size_t)(row - rows);
}

/* A quote is special only at the start of a cell. */
static bool opens_cell(const char *text, const char *quote, char separator) {
    while (quote > text && is_blank(quote[-1]) && quote[-1] != separator)
        quote--;
    return quote == text || quote[-1] == separator || is_line_end(quote[-1]);
}

static const char *next_quote(const char *at, const char *end) {
    const char *quote = memchr(at, '"', (size_t)(end - at));
    return quote ? quote : end;
}

static const char *past_closing_quote(const char *at, const char *end) {
    while ((at = next_quote(at, end)) + 1 < end && at[1] == '"')
        at += 2;
    return at < end ? at + 1 : end;
}

/* Just past the last line end outside quotes, or NULL. This hops from quote to quote, starting at
   a place that is outside them. */
static const char *last_row_end(const char *text, const char *at, const char *end, char separator) {
    const char *cut = NULL;
    while (at < end) {
        const char *quote = next_quote(at, end), *last = quote;
        while (last > at && !is_line_end(last[-1]))
            last--;
        cut = last > at ? last : cut;
        if (quote == end)
            break;
        at = opens_cell(text, quote, separator) ? past_closing_quote(quote + 1, end) : quote + 1;
    }
    return cut;
}

/* A lone quote that cannot open a cell either closes one or is mere text. So what follows it is
   outside quotes, whatever came before. Returns the first such place after `at`, or the end. */
static const char *outside_quotes(const char *text, const char *at, const char *end,
                                  char separator) {
    while ((at = next_quote(at + 1, end)) + 1 < end)
        if (at[-1] != '"' && at[1] != '"' && !opens_cell(text, at, separator))
            return at + 1;
    return end;
}

size_t sc_csv_whole_rows(const char *text, size_t length, char separator) {
    enum { TAIL = 1024 }; /* where most rows have quotes, this much is enough to look at */
    if (length > 0 && text[length - 1] == '\r')
        length--; /* a line feed may follow */
    const char *end = text + length;
    const char *tail = length > TAIL ? outside_quotes(text, end - TAIL, end, separator) : end;
    const char *cut = last_row_end(text, tail, end, separator);
    cut = cut ? cut : last_row_end(text, text, end, separator);
    return cut ? (size_t)(cut - text) : 0;
}
