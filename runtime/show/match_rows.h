/* What the parts of a list of matches share. matches.c writes the columns that any list has, and
   read_back.c those that follow, with which the rows can be read again as results. */
#ifndef SC_SHOW_MATCH_ROWS_H
#define SC_SHOW_MATCH_ROWS_H

#include "runtime/show/grids.h"
#include "runtime/show/marks.h"

/* A row holds a match of two, or one side of a match with places. */
static inline size_t sc_sides_in_row(const ScLedger *ledger) {
    return sc_has_places(ledger->level) ? 1 : 2;
}

typedef struct {
    uint32_t index; /* of the match */
    const ScMatch *match;
    size_t first; /* of its sides */
} ScMatchRow;

/* Such as `override.a.vp`, or `override.vp` in a row of one side. */
void sc_point_column(ScGrid *grid, const ScLedger *ledger, const char *prefix, const ScField *field,
                     size_t side);
void sc_point_cell(ScGrid *grid, const ScField *field, const char *text);

/* read_back.c */

typedef struct {
    ScGrid *grid;
    const ScResults *results;
    bool reads_blank;
    /* What some match has, and so needs a column. */
    bool has_legs, has_tables, has_teams, has_forfeits, has_winners, needs_lines;
    bool *is_overridden, *is_changed; /* for each field */
} ScReadBack;

/* For the games, which must keep their entries. */
ScReadBack sc_survey_for_reading(ScGrid *grid, const ScProgram *program, const ScResults *results);
void sc_read_back_columns(const ScReadBack *back);
void sc_read_back_cells(const ScReadBack *back, ScMatchRow row);

/* A side's `place`, as the reader takes it. NULL for an empty cell. */
const char *sc_place_to_read(const ScReadBack *back, ScMatchRow row);
/* False for an absent side, if the rules have taken the word for one. It then has no row. */
bool sc_can_be_read(const ScReadBack *back, ScMatchRow row);
/* Whether a field is a format's count that no side of a match with places was given. */
bool sc_is_count_missing(const ScLedger *ledger, size_t match, size_t field);

#endif
