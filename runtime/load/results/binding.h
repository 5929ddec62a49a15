/* Which column of the results holds what. Every column is an index, or SC_NONE. A binding is made
   once, from the header, and never changes, so all threads share it. */
#ifndef SC_LOAD_RESULTS_BINDING_H
#define SC_LOAD_RESULTS_BINDING_H

#include "runtime/load/loader.h"
#include "runtime/load/spills.h"
#include "runtime/sheet/vocabulary.h"

/* A value for each side: in a column each, or both in one. A fact uses `both`. Where a row has one
   side, that is the first, here and below. */
typedef struct {
    uint32_t sides[2], both;
} ScFieldColumns;

#define SC_NO_COLUMNS ((ScFieldColumns){{SC_NONE, SC_NONE}, SC_NONE})

/* Our own header for one side of a point, such as `override.a.tp`. */
static inline const char *sc_side_header(ScArena *arena, const char *prefix, size_t side,
                                         const char *name) {
    return sc_format(arena, "%s%c.%s", prefix, "ab"[side], name);
}

static inline bool sc_field_has_columns(const ScFieldColumns *source) {
    return (source->sides[0] & source->sides[1] & source->both) != SC_NONE;
}

static inline bool sc_source_has(const ScFieldColumns *source, uint32_t column) {
    return column == source->sides[0] || column == source->sides[1] || column == source->both;
}

/* The layouts that are read fastest: a column for each side, one with a number for each, or one
   that says who holds a point and is nobody's when empty. */
typedef enum { SC_SHAPE_OTHER, SC_SHAPE_APART, SC_SHAPE_PAIR, SC_SHAPE_HOLDER } ScCellShape;

typedef struct {
    const ScField *field;
    uint32_t index;
    ScFieldColumns source;
    ScCellShape layout;
    int64_t initial;     /* over the input scale */
    int64_t least, most; /* every whole number between these may be entered */
} ScBoundField;
typedef SC_LIST(ScBoundField) ScBoundFields;

typedef enum {
    SC_ROW_A_MATCH,
    SC_ROW_A_SIDE,
    SC_ROW_AN_ENTRANT, /* a grid, with a column of places for each round */
} ScRowKind;

typedef struct {
    uint32_t column, round;
} ScRoundColumn;

typedef struct {
    const ScLevel *level;
    bool has_teams, has_lineups; /* the rules do */
    const ScSheet *sheet;
    uint32_t sides[2], teams[2], labels[SC_LABELS], round, table, forfeit, winners, score;
    uint32_t winner;      /* who the file says won, which is only checked */
    bool is_winner_loose; /* it is headed `Result`, so it may say other things too */
    ScFieldColumns
        parts; /* how many of a format's direct parts each won, which may do for `score` */
    ScBoundFields entered, overrides;
    ScBoundFields stated;     /* scored values that the file also gives, which are only checked */
    ScIndexList play_columns; /* a row with all of these empty, and no forfeit, is a fixture */
    ScIndexList echoes; /* spare ones, such as `Result`, that may give some point's score again */
    ScSpills spills;
    bool are_sides_guessed; /* from headers other than our own, which use these words */
    ScSideWords side_words;
    uint32_t only_round;  /* of every row, if the file is one round; otherwise 0 */
    bool is_round_stated; /* by the file's name or title, so that others may have it too */

    /* The rest is for rows that are not whole matches; see sides/layout.h. */
    ScRowKind rows;
    uint32_t place, match;
    SC_LIST(ScRoundColumn) grid;
    bool is_standings; /* of an event, which is here one match */
} ScBinding;

/* Whether a column tells apart the matches of one round. */
static inline bool sc_gives_tables(const ScBinding *binding) {
    return binding->table != SC_NONE || binding->match != SC_NONE;
}

static inline bool sc_has_side_rows(const ScBinding *binding) {
    return binding->rows != SC_ROW_A_MATCH;
}

static inline bool sc_gives_rounds(const ScBinding *binding) {
    return binding->round != SC_NONE || binding->only_round > 0 || binding->grid.count > 0;
}

/* Whether a format's matches can be entered under `score`: a point of that name comes first. */
bool sc_has_score_column(const ScLevel *level);

/* Finds the columns of the sides, labels, round, forfeit and points. */
ScBinding sc_bind_columns(const ScProgram *program, ScColumns *columns);
/* Then finds `winners` and `score`, if the rules have a format. */
void sc_bind_sub_scores(ScBinding *binding, ScColumns *columns);
/* Does both, and finds the columns that change no figure. */
ScBinding sc_bind_results(const ScLoader *loader, ScColumns *columns);

/* Steps that rows of every kind share. */

/* A field's columns under its own name. */
ScFieldColumns sc_find_field(const ScBinding *binding, ScColumns *columns, uint32_t index);
/* Lists the field as entered, stated or overridden, given those columns. */
void sc_bind_field(ScBinding *binding, ScColumns *columns, uint32_t index, ScFieldColumns plain);
/* The point that a column `Score` can only mean, or SC_NONE. */
uint32_t sc_only_number(const ScLevel *level);
void sc_bind_winner(ScBinding *binding, ScColumns *columns);
ScSpills sc_spills_of(const ScBinding *binding, const ScColumns *columns);

/* Reports the columns that are missing, and those that are left over but seem meant. */
void sc_check_header(const ScLoader *loader, const ScBinding *binding, ScColumns *columns);

#endif
