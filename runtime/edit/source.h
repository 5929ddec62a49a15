/* The rows of another file, made ready to be added to one of an event's.

   The source is first loaded in that file's place, so whatever is wrong or in doubt is refused by
   the one reader, at the source's own lines. Its columns then take our names, and its numbers lose
   any doubt that only their old file could settle. */
#ifndef SC_EDIT_SOURCE_H
#define SC_EDIT_SOURCE_H

#include "runtime/edit/edit.h"
#include "runtime/load/series.h"

typedef struct {
    SC_LIST(ScGrid) sheets;
    SC_LIST(ScFileLine) lines; /* of each row in the source, as its diagnostics name them */
} ScSourceRows;

/* The request has the event's files, and the source's aliases. Only results may be several files.
   Each gives false after an error, which is among the edit's diagnostics. */
bool sc_read_source(ScEdit *edit, ScLoadRequest request, ScDataFiles files, ScSourceRows *source);
bool sc_add_source(ScEdit *edit, const ScSourceRows *source);

#endif
