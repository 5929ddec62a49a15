/* Why one entrant stands ahead of another. */
#ifndef SC_EXPLAIN_VERDICT_H
#define SC_EXPLAIN_VERDICT_H

#include "compiler/explain/working.h"
#include "runtime/rank/ranking.h"

/* One key, as it bore on the two. Pairs are in the order that the names were given. */
typedef struct {
    ScRankStep step;
    bool decides;
    const char *values[2]; /* a figure, a series, or the rounds won; NULL for the other keys */
    ScWorking workings[2]; /* of a figure that decides */
    const char *remark;    /* what `direct` found, or what left `among` in doubt, as a sentence */
    ScRanking among;       /* the mini-table of `among` */
} ScVerdictStep;

typedef struct {
    const char *names[2];
    uint32_t ranks[2];
    const char *unranked[2];      /* as sc_why_unranked; if either is, there are no steps */
    SC_LIST(ScVerdictStep) steps; /* up to the one that decides, if any does */
} ScVerdict;

/* The line that leaves an unranked seat so, as in `unranked where guest`, or else `spare where`. */
const char *sc_why_unranked(const ScRanking *ranking, uint32_t seat);

/* Both entrants must be in the ranking's table. */
ScVerdict sc_verdict(ScWording wording, const ScRanking *ranking, const uint32_t entrants[2]);

#endif
