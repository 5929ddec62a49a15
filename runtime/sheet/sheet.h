/* The one way in for a file of rows under a header: results, entrants and adjustments.

   A sheet is UTF-8 CSV in memory, which it never changes: a workbook or JSON is first transcribed.
   It hands that out in chunks, each a copy of whole rows that any thread can scan in place. Where
   the chunks end depends on the text alone. */
#ifndef SC_SHEET_SHEET_H
#define SC_SHEET_SHEET_H

#include "runtime/base/diagnostic.h"
#include "runtime/sheet/csv.h"
#include "runtime/sheet/header.h"
#include "runtime/sheet/workbook/workbook.h"

enum { SC_CHUNK_BYTES = 1 << 17, SC_LONGEST_ROW = 1 << 20 };

/* A file as it was saved, and what messages call it. */
typedef struct {
    const char *name;
    const char *bytes; /* which need no NUL after them */
    size_t length;
    const char *encoding; /* if it is not Unicode; NULL for Windows-1252 */
} ScDataFile;

typedef struct {
    char *bytes;
    ScCsv csv;
    const ScDiagnostic *failure; /* why the file cannot be read from here on, or NULL */
} ScChunk;

/* A row above the header. */
typedef struct {
    uint32_t line;
    ScCell *cells; /* at least one for each header */
} ScTitleRow;

typedef struct {
    ScArena *arena;
    ScDiagnostics *diagnostics;
    const char *name; /* for messages, which may also give its tab */
    const char *file; /* the name without that */
    bool is_encoding_guessed;
    char separator;
    SC_LIST(ScTitleRow) title;
    ScStringList headers;
    bool is_json; /* so each row spells the headers afresh */
    uint32_t header_line;
    uint32_t line;        /* where the next chunk starts, or that of the row from sc_sheet_row */
    const char *asked;    /* the list in JSON that was asked for as a sheet, or NULL */
    bool has_lent_rounds; /* from headings, so having one does not show a row to be a result */
    bool omits_unset;     /* what is never entered may have no column, as in game reports */
    ScIndexList flags;    /* in JSON, the columns that hold only flags, some of them set */
    ScKnownDecimals decimals; /* in JSON or a workbook */
    ScTabList tabs;           /* of a workbook, which has no header or rows of its own */
    const ScTab *tab;         /* the one that this is, or NULL */

    /* The rest is for sheet.c alone. */
    const char *next, *end; /* the text that is not yet handed out */
    ScChunk chunk;
    uint32_t chunk_line;
    ScCell *cells;
} ScSheet;

/* Reads a file's header. NULL after reporting an error. The bytes must outlast the sheet. */
ScSheet *sc_sheet_open(ScArena *arena, ScDataFile file, ScHeaderClues clues,
                       ScDiagnostics *diagnostics);
/* The same for one of a workbook's tabs. */
ScSheet *sc_sheet_of_tab(ScArena *arena, const char *name, const ScTab *tab, ScHeaderClues clues,
                         ScDiagnostics *diagnostics);
/* One like the model, with other CSV. Its header is on line 0, and has the model's separator. */
ScSheet *sc_sheet_rewritten(const ScSheet *model, ScText csv);
/* A copy of the rows that are left, or of a chunk of them. Its lines count from the sheet's. */
ScCsv sc_sheet_peek(ScArena *arena, const ScSheet *sheet, bool is_one_chunk);
/* The first doubt below the header in a column that counts from 0, or NULL. A number that is merged
   over rows is no doubt where it labels them, as a round does. */
const ScCellDoubt *sc_sheet_doubt(const ScSheet *sheet, uint32_t column, bool is_label);

/* Reports that doubt, if there is one, since the column is to be read. */
void sc_refuse_doubt_in(const ScSheet *sheet, uint32_t column, bool is_label);
/* The next row, with a cell for each header, or NULL at the end. Malformed rows are reported and
   passed over. Use this or chunks, not both. */
const ScCell *sc_sheet_row(ScSheet *sheet);

/* An error at the current line. */
#define SC_SHEET_ERROR(sheet, code, ...)                                                           \
    sc_diagnose((sheet)->diagnostics, SC_SEVERITY_ERROR, (code), (sheet)->name, (sheet)->line,     \
                __VA_ARGS__)

/* The same, about the cell that we call `field`. */
#define SC_CELL_ERROR(sheet, field, ...) sc_at_field(field, SC_SHEET_ERROR(sheet, __VA_ARGS__))

ScChunk sc_chunk_new(ScArena *arena, const ScSheet *sheet);
/* Fills the chunk with the next rows, without allocating. False at the end. */
bool sc_sheet_chunk(ScSheet *sheet, ScChunk *chunk);
/* Whether all that is left fits one chunk. */
static inline bool sc_sheet_is_small(const ScSheet *sheet) {
    return sheet->end - sheet->next <= SC_CHUNK_BYTES;
}

/* What is wrong with the row's quotes or its width, or NULL. */
ScDiagnostic *sc_sheet_row_fault(ScArena *arena, const ScSheet *sheet, const ScCsvRow *row);
/* Reports the fault, unless it is NULL, at the current line. Returns whether it did. */
bool sc_sheet_refuse(ScSheet *sheet, const ScDiagnostic *fault);
/* The same, for one about a cell. */
static inline bool sc_sheet_refuse_cell(ScSheet *sheet, const char *field, ScDiagnostic *fault) {
    return sc_sheet_refuse(sheet, sc_at_field(field, fault));
}
/* Reports a row above the header that looks like `what`, such as "a match". */
void sc_sheet_refuse_title(ScSheet *sheet, const ScTitleRow *row, ScSeverity kind,
                           const char *what);

#endif
