/* Entrants who are ranked together, and the matches that count. An entrant's index here is their
   seat. */
#ifndef SC_MODEL_TABLE_H
#define SC_MODEL_TABLE_H

#include "runtime/model/ledger.h"

/* A seat's row that has no result yet. */
typedef struct {
    uint32_t seat, round;
} ScWaitingRow;

typedef struct {
    const ScLedger *ledger;
    ScIndexList entrants;
    size_t outsiders;    /* so many of the last seats are there only as opponents */
    int64_t *totals;     /* tally t of seat s is at s * level->tallies.count + t */
    bool overflowed;     /* some total does not fit, so the table must not be ranked */
    ScIndexList matches; /* played ones, in the ledger's order; empty with SC_KEEP_TOTALS */
    /* The sides of those matches are numbered in a row. For each, this has its seat, or SC_NONE for
       one who is not in the table or the side that a bye lacks. */
    ScIndexList seats;
    ScIndexList firsts, match_of; /* see below; both are empty under rules for two sides */
    uint32_t
        round_count; /* rounds with a result; without round numbers, the most that anyone played */
    SC_LIST(ScWaitingRow) waiting;
    SC_LIST(ScAdjustment) adjustments; /* where `entrant` is the seat */
    const bool *idle;   /* for each seat: a spare with no result, who gets no rank; or NULL */
    const bool *prized; /* for each seat, while prizes are given; else NULL */
} ScTable;

/* One table for each of the ledger's sections, with its adjustments. */
ScTable *sc_tables_of_sections(ScArena *arena, const ScLedger *ledger);

/* A table of any entrants and kept matches, without adjustments. Those that do not count are
   left waiting. It takes time in line with the two lists, whatever the size of the ledger. */
ScTable sc_table_select(ScArena *arena, const ScLedger *ledger, ScIndexList entrants,
                        ScIndexList matches);

static inline const ScEntrant *sc_table_entrant(const ScTable *table, size_t seat) {
    return &table->ledger->roster->entrants.items[table->entrants.items[seat]];
}

static inline const ScMatch *sc_table_match(const ScTable *table, size_t index) {
    return &table->ledger->matches.items[table->matches.items[index]];
}

/* The number of a match's first side, or for the match after the last, how many there are. */
static inline uint32_t sc_table_first(const ScTable *table, size_t match) {
    return !table->firsts.count          ? 2 * (uint32_t)match
           : match < table->firsts.count ? table->firsts.items[match]
                                         : (uint32_t)table->seats.count;
}

/* Where one of the table's sides is. */
typedef struct {
    uint32_t match; /* in the table */
    uint32_t kept;  /* the same, in the ledger */
    uint32_t side;  /* in that match */
} ScSideAt;

static inline ScSideAt sc_table_side(const ScTable *table, uint32_t side) {
    uint32_t match = table->firsts.count ? table->match_of.items[side] : side / 2;
    return (ScSideAt){match, table->matches.items[match], side - sc_table_first(table, match)};
}

/* The sides of the match that one is in. */
typedef struct {
    uint32_t first, end;
} ScSideRun;

static inline ScSideRun sc_table_run(const ScTable *table, uint32_t side) {
    if (!table->firsts.count)
        return (ScSideRun){side & ~1U, (side | 1) + 1};
    uint32_t match = table->match_of.items[side];
    return (ScSideRun){sc_table_first(table, match), sc_table_first(table, match + 1)};
}

static inline int64_t sc_table_total(const ScTable *table, size_t seat, size_t tally) {
    return table->totals[seat * table->ledger->level->tallies.count + tally];
}

#endif
