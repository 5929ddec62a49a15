/* Splits delimited text into rows and cells, in place. */
#ifndef SC_SHEET_CSV_H
#define SC_SHEET_CSV_H

#include "runtime/base/arena.h"

#include <stddef.h>
#include <stdint.h>

/* This many bytes can be read from the start of any cell that is not empty, however short it is,
   so that readers can take whole words at a time. */
enum { SC_CELL_PADDING = 64 };

/* Without its quotes and the spaces around it. No NUL ends it. */
typedef struct {
    const char *text;
    size_t length;
} ScCell;

/* The arguments for "%.*s". */
#define SC_CELL_ARGUMENTS(cell) (int)(cell).length, (cell).text

/* Whole rows, followed by SC_CELL_PADDING zeros. */
typedef struct {
    char *at, *end;
    char separator; /* a comma, semicolon, tab or bar */
    uint32_t lines; /* the line ends passed so far */
} ScCsv;

/* Over a copy of the text. */
ScCsv sc_csv_of(ScArena *arena, const char *text, size_t length, char separator);

typedef enum {
    SC_CSV_FINE,
    SC_CSV_UNCLOSED_QUOTE,
    SC_CSV_TEXT_AFTER_QUOTE,
    SC_CSV_ROWS_IN_QUOTES, /* a cell has several lines, and they look like rows */
} ScCsvFault;

typedef struct {
    size_t cell_count; /* stored or not */
    size_t width;      /* the cells up to the last that is not empty */
    uint32_t line;     /* how many line ends come before the row */
    ScCsvFault fault;
} ScCsvRow;

/* Reads up to `most` rows that are not empty, each into exactly `count` cells. Returns how many. */
size_t sc_csv_rows(ScCsv *csv, ScCell *cells, size_t count, ScCsvRow *rows, size_t most);

/* The same for one row. False at the end. */
static inline bool sc_csv_row(ScCsv *csv, ScCell *cells, size_t count, ScCsvRow *row) {
    return sc_csv_rows(csv, cells, count, row, 1) > 0;
}

/* How many bytes at the start of the text are whole rows, whatever comes after the text. */
size_t sc_csv_whole_rows(const char *text, size_t length, char separator);

#endif
