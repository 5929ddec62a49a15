/* How people write remarks after a score, and a forfeit in place of one. */
#ifndef SC_SHEET_REMARKS_H
#define SC_SHEET_REMARKS_H

#include "runtime/base/list.h"
#include "runtime/sheet/csv.h"

typedef enum {
    SC_REMARK_OTHER,
    SC_REMARK_IDLE,       /* `HT 1-0`, `FT` */
    SC_REMARK_EXTRA_TIME, /* `a.e.t.` */
    SC_REMARK_FORFEIT,    /* `ff` */
    SC_REMARK_GIVEN_UP,   /* `W/O` or `RET`, beside which the score does not show who did */
} ScRemarkKind;

typedef struct {
    ScRemarkKind kind;
    const char *word; /* its letters, in lower case */
    bool has_pair;
    ScCell halves[2];
} ScScoreRemark;

typedef struct {
    ScCell score; /* without the remarks; it may be empty */
    bool has_pair;
    ScCell halves[2];
    SC_LIST(ScScoreRemark) remarks;
} ScRemarked;

/* Splits `1-1 a.e.t. (4-3 p)`. False if the cell has no remarks, or anything else as well. */
bool sc_split_remarks(ScArena *arena, ScCell cell, ScRemarked *parts);
/* Splits `6-3 2-1 RET`, whose other brackets belong to its scores. False unless it ends with a word
   for a forfeit or for giving up. */
bool sc_split_last_word(ScArena *arena, ScCell cell, ScRemarked *parts);

/* Who forfeits by `+ - -` or `0F-1F`, as a bit for each side; or 0. Elsewhere than among bare
   results such as 1-0, `-:-` is a match that is still to be played. */
unsigned sc_forfeits_marked(ScCell cell, bool is_bare_result);

#endif
