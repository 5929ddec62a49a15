/* Rows from JSON: objects whose members are cells, or New Recruit's game reports. They may stand
   in a list, which may be a member of one object, or alone, or one after another as in JSON Lines.
 */
#ifndef SC_JSON_ROWS_H
#define SC_JSON_ROWS_H

#include "runtime/base/diagnostic.h"
#include "runtime/sheet/header.h"
#include "runtime/sheet/transcript.h"

/* Judges by the start of a text. */
bool sc_is_json(const char *text, size_t length);

typedef struct {
    /* Counting the header as line 0, each row is on the line where its object starts. If objects
       share a line, rows are numbered in order instead, and the diagnostics know their lines. */
    ScText csv;
    uint32_t header_line; /* where to report a diagnostic with the columns */
    bool omits_unset;     /* what is never entered may have no column */
    ScIndexList flags;    /* the columns that hold only flags, some of them set */
    ScKnownDecimals decimals;
    const char *asked; /* the name of their list, if the clues asked for it */
} ScJsonRows;

/* False after reporting an error. */
bool sc_json_rows(ScArena *arena, const char *name, ScCell json, ScHeaderClues clues,
                  ScDiagnostics *diagnostics, ScJsonRows *rows);

#endif
