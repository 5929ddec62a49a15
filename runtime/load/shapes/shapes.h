/* Turns the layouts that people already have into the rows that the readers take.

   Each layout is first tried on the start of the sheet. A sheet that has none is left to be
   streamed. Any other is read whole, changed by each layout in turn, and written out again. */
#ifndef SC_LOAD_SHAPES_SHAPES_H
#define SC_LOAD_SHAPES_SHAPES_H

#include "runtime/load/load.h"

typedef struct {
    const ScProgram *program;
    const ScLoadRequest *request;
    ScFileKind kind;
    const ScResults *results; /* with the entrants, or NULL if they are not read */
    bool is_one_of_several;   /* sheets of results, so its name or title may give its round */
} ScShaping;

typedef struct {
    ScSheet *sheet;     /* the same one if it is plain; NULL only after an error */
    const char *layout; /* what it had, as in "has headings"; NULL if it is plain */
    bool is_editable;   /* rows may be changed and added in the file as it is */
    bool is_cross_table;
} ScShaped;

/* Errors go to the sheet's diagnostics, and leave out only the rows that have them. */
ScShaped sc_reshape(ScSheet *sheet, ScShaping shaping);

#endif
