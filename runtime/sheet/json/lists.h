/* Finds the rows of JSON that has them under a member, as in `{"title": "Cup", "matches": [...]}`.
 */
#ifndef SC_JSON_LISTS_H
#define SC_JSON_LISTS_H

#include "runtime/base/diagnostic.h"
#include "runtime/sheet/csv.h"
#include "runtime/sheet/header.h"

/* A list of objects. */
typedef struct {
    const char *name; /* of its member */
    ScCell text;      /* from `[` to `]` */
    bool has_sides;   /* its first object has members for two */
} ScJsonList;

typedef SC_LIST(ScJsonList) ScJsonLists;

/* Those that may be the rows which the clues ask for. None unless the text starts with a valid
   object that is not itself a row. The text is left as what follows that. `adjustments` is given
   the name of any list of those that has rows. */
ScJsonLists sc_json_lists(ScArena *arena, ScCell *json, ScHeaderClues clues,
                          const char **adjustments);

#endif
