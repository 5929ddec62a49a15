/* Gathers JSON objects into rows, with a column for each member that any of them has. */
#ifndef SC_JSON_TABLE_H
#define SC_JSON_TABLE_H

#include "runtime/base/diagnostic.h"
#include "runtime/sheet/transcript.h"

#include <jansson.h>

/* Jansson holds one object at a time, in some tens of times the room that its text takes. */
enum { SC_LARGEST_OBJECT = 4 << 20 };

/* What a column's cells have been, at the most. */
typedef enum { SC_JSON_UNSET, SC_JSON_FLAGS, SC_JSON_OTHER } ScJsonValues;

/* Start with only the arena, the same arena in each text, and one for the decimals. */
typedef struct {
    ScArena *arena;
    ScText header, body; /* CSV; a row has no cells for columns that were found after it */
    ScKnownDecimals decimals;
    bool has_reports;
    SC_LIST(ScJsonValues) values; /* of each column */

    ScMap spellings, keys;         /* the column of each header as written, and as folded */
    SC_LIST(const json_t *) cells; /* of the row in hand */
    size_t width;                  /* of that row */
    ScText path;                   /* the header of the member in hand */
    ScDiagnostic *fault;
} ScJsonTable;

/* The row within `{"match": {...}}`, or else the value itself. */
json_t *sc_json_unwrapped(json_t *value);
/* Whether an object has members for two sides, or for their ids, or a list of players. */
bool sc_json_has_sides(ScArena *arena, json_t *object);
/* Adds one line to the body, even after a fault. */
ScDiagnostic *sc_json_table_add(ScJsonTable *table, json_t *object);

#endif
