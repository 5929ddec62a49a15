/* Scores matches a block at a time. A block has a column for each field, so that it can be copied
   straight into a kernel's registers. What is entered must have passed admit.h. */
#ifndef SC_MODEL_SCORER_H
#define SC_MODEL_SCORER_H

#include "runtime/model/match.h"
#include "runtime/vm/machine.h"

enum { SC_BLOCK_MATCHES = SC_BLOCK / 2 };

static inline size_t sc_lanes_of(const ScLevel *level) {
    return sc_has_places(level) ? SC_WIDE_BLOCK : SC_BLOCK;
}

/* One field for every side of a block: side s of a match is at its `first` + s. Under rules for two
   sides, that of match m is at 2 * m + s. */
typedef struct {
    /* Over the field's input_scale, and within its min and max (or 0). A fact is given for every
       side. For a computed point it is read only where pinned. */
    int64_t *entered;
    bool *pinned;    /* read only for a match that is marked as pinned */
    int64_t *scored; /* over the field's scale */
} ScBlockField;

/* What the results say of how a format's match went. */
typedef struct {
    const char *text;    /* "6-4 6-7 7-5", or NULL */
    bool is_partial;     /* only these were given, so the lower tiers are not counted */
    const char *winners; /* of each unit, as entered, or NULL */
    bool is_only_count;  /* not even the direct parts' scores were given, but only how many each won
                          */
} ScSubScores;

/* No match straddles two blocks. */
typedef struct {
    size_t count;
    ScMatch matches[SC_BLOCK_MATCHES];
    uint32_t unmet[SC_BLOCK_MATCHES];      /* the guard that refuses the match, or SC_NONE */
    uint16_t unmet_side[SC_BLOCK_MATCHES]; /* the first side for which it does */
    ScSubScores *sub_scores;               /* for each match, or NULL */
    size_t lanes;
    uint32_t *sides; /* these two are for each lane, and are the matches' own */
    ScSide *by_side;
    ScBlockField *fields;
} ScBlock;

/* An empty block. */
ScBlock *sc_block_new(ScArena *arena, const ScLevel *level);

static inline size_t sc_block_used(const ScBlock *block) {
    const ScMatch *end = block->matches + block->count;
    return block->count > 0 ? end[-1].first + end[-1].count : 0;
}

static inline bool sc_block_has_room(const ScBlock *block, size_t sides) {
    return block->count < SC_BLOCK_MATCHES && sc_block_used(block) + sides <= block->lanes;
}

/* Makes match m one between nobody, on the lanes from `first`. Its fields are left as they are. */
static inline ScMatch *sc_block_lay(ScBlock *block, size_t m, size_t first, size_t count) {
    block->matches[m] = (ScMatch){block->sides + first, block->by_side + first, (uint32_t)first,
                                  .count = (uint16_t)count};
    for (size_t lane = first; lane < first + count; lane++) {
        block->sides[lane] = SC_NONE;
        block->by_side[lane] = (ScSide){.team = SC_NONE};
    }
    return &block->matches[m];
}

/* The same, for one more match. The block must have room. */
ScMatch *sc_block_append(ScBlock *block, size_t sides);

typedef struct {
    const ScLevel *level;
    ScBlock block;
    ScMachine *general, *plain;
    ScGuardKind last_heeded; /* later kinds are passed over; a new scorer heeds them all */
} ScScorer;

ScScorer *sc_scorer_new(ScArena *arena, const ScLevel *level);

/* Fills in the block's scored values, outcomes and unmet guards. Those of a fixture mean nothing,
   but no guard refuses it. */
void sc_scorer_run(ScScorer *scorer);

/* Whether a value for the field makes a bye or a forfeit other than `blank`. A choice, such as an
   army, is no score. */
static inline bool sc_is_entered_point(const ScField *field) {
    return sc_field_is_summable(field) && field->origin != SC_ORIGIN_COMPUTED;
}

/* Adds a match between entrants 0, 1 and so on, with each entry at its default or 0. */
ScMatch *sc_scorer_append(ScScorer *scorer, size_t sides);
/* Makes match m of a block of two-sided matches such a one. */
void sc_scorer_reset(ScScorer *scorer, size_t m);
/* Enters a value, over the input scale, for one side of match m. A fact goes to every side, and a
   computed point is overridden. */
void sc_scorer_enter(ScScorer *scorer, size_t m, uint32_t field, size_t side, int64_t value);

/* For every lane, a feed that is no field, in its own view. */
void sc_block_feed(const ScBlock *block, ScFeed feed, int64_t *values);
/* Fills the inputs of any match kernel from a block, and runs it. */
void sc_block_run(const ScBlock *block, ScMachine *machine);

#endif
