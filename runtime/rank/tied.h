/* A set of entrants who are level so far, and what they did against one another. */
#ifndef SC_RANK_TIED_H
#define SC_RANK_TIED_H

#include "runtime/rank/ranking.h"

/* A stretch of a ranking in the making. starts[i] is 0 unless place i is behind place i - 1. Where
   splits are being noted, it is then the number of the one that put it there. */
typedef struct {
    ScFigures *figures;
    uint32_t *seats;
    uint32_t *starts;
    size_t count;
} ScTied;

/* The level set that starts at a place. */
static inline ScTied sc_set_at(ScTied all, size_t first) {
    size_t end = first + 1;
    while (end < all.count && !all.starts[end])
        end++;
    return (ScTied){all.figures, all.seats + first, all.starts + first, end - first};
}

/* tied.c */

/* The table that an `among` of this form reads. Its seat i is their place i. Any `around` them come
   next, with their matches. */
ScTable sc_table_among(ScArena *arena, ScTied tied, ScIndexList around, ScAmongForm form);
/* These two take all the seats of such a table. The first finds two who have not met, if any. */
bool sc_find_strangers(ScTied among, uint32_t strangers[2]);
/* Takes them in the order of an `allowing` key, and makes level all from the first place that the
   missing matches leave in doubt. Returns that place, or their count. */
size_t sc_allow_for_missing(ScArena *arena, ScTied among, const ScKey *key, uint32_t in_doubt[2]);

/* repeat.c */

/* So many places from the first. */
typedef struct {
    size_t first, count;
} ScPlaceRange;
typedef SC_LIST(ScPlaceRange) ScPlaceRangeList;

/* One pass of an `among`, in the table of a level set and those around it. */
typedef void ScPass(void *context, ScTied tied, ScIndexList around);
/* Splits a level set, and then each smaller one, until none splits. Returns the sets that had a
   pass, each after any that holds it. */
ScPlaceRangeList sc_repeat(ScArena *arena, ScTied all, const ScKey *key, ScPass *pass,
                           void *context);

/* direct.c */

/* Reorders a set that the keys after `direct` have ordered, so that nobody stands ahead of one who
   beat them (or the reverse). Returns who beat whom. */
ScBeatList sc_order_by_direct(ScArena *arena, ScTied tied, bool reversed);
/* Given a copy of the set from before that, says which split parts each two neighbours now: the one
   that did then, unless `direct`, whose number is given, has a say. */
void sc_credit_direct(ScArena *arena, ScTied tied, ScTied before, ScBeatList beats,
                      uint32_t direct);

#endif
