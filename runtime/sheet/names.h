/* The name that a cell holds. */
#ifndef SC_SHEET_NAMES_H
#define SC_SHEET_NAMES_H

#include "runtime/base/name.h"
#include "runtime/sheet/sheet.h"

static inline ScTypedName sc_name_of(ScArena *arena, ScCell cell) {
    return sc_typed_name(arena, cell.text, cell.length);
}

/* The same for every spelling of an id, which a program may have saved as `11.0`. */
const char *sc_id_key(ScArena *arena, ScCell cell);

#define SC_HINT_ENCODING                                                                           \
    ((ScHint){NULL, "encoding", "NAME", "if it is saved in another, such as windows-1250"})

/* Reports at the sheet's line that the name cannot be used, or is none. Returns whether it did. */
bool sc_sheet_refuse_name(ScSheet *sheet, ScTypedName name, const char *field);

#endif
