/* Finds a sheet's header, below any title, and the separator that it uses. */
#ifndef SC_SHEET_HEADER_H
#define SC_SHEET_HEADER_H

#include "runtime/base/diagnostic.h"

enum { SC_MOST_COLUMNS = 4096 };

/* What tells the header from a title. */
typedef struct {
    bool is_of_results;   /* which have columns for two sides, or one for a name */
    bool has_places;      /* the rules do, so a name is the likelier */
    ScStringList aliases; /* the user's own headers for those */
    char separator;       /* or 0 if it is not known */
    bool is_added;        /* it was put above the file's first line, and has commas */
    bool is_of_adjustments;
    bool misses_adjustments; /* any that stand beside these results would be left out */
    ScStringList sheets;     /* that were asked for; in JSON, they are lists */
} ScHeaderClues;

typedef struct {
    char separator;
    uint32_t line; /* how many line ends come before it */
    bool is_found; /* by its words; otherwise this is only the likeliest row */
} ScHeaderPlace;

static inline ScHint sc_hint_sheet(ScArena *arena, const char *name) {
    return (ScHint){NULL, "sheet", sc_format(arena, "%s", name),
                    sc_format(arena, "to read only `%s`", name)};
}

/* The text is the start of the file. */
ScHeaderPlace sc_find_header(ScArena *arena, const char *text, size_t length, ScHeaderClues clues);

#endif
