/* A match between two parties, replayed from what was written down. */
#ifndef SC_PLAY_RECORD_H
#define SC_PLAY_RECORD_H

#include "runtime/base/text.h"
#include "runtime/play/flow.h"

typedef struct {
    ScArena *arena;
    ScFlow flow;
    int64_t counts[SC_MAX_TIERS][2]; /* of each tier, and of units, that each side won */
    ScText score;                    /* the match's direct parts: "6-4 6-7 7-5" */
} ScRecord;

ScRecord *sc_record_new(ScArena *arena, const ScFormat *format);
void sc_record_restart(ScRecord *record);

/* Each returns NULL, or why the text is impossible, in `messages`. After a forfeit the match need
   not be finished. */

/* Who won each unit: `aababb`. */
const char *sc_record_winners(ScRecord *record, ScArena *messages, const char *text, size_t length,
                              bool forfeited);
/* The scores of the match's direct parts: `25-20 23-25 15-9`. Lower tiers stay uncounted. */
const char *sc_record_score(ScRecord *record, ScArena *messages, const char *text, size_t length,
                            bool forfeited);

/* Only how many of those each won: 3 and 2. */
const char *sc_record_count(ScRecord *record, ScArena *messages, const uint32_t pair[2]);
/* The tiers that a score does count, as a bit for each. */
uint32_t sc_tiers_in_score(const ScFormat *format);

static inline uint32_t sc_tiers_in_count(const ScFormat *format) {
    return 1U << sc_match_tier(format) | 1U << sc_match_rule(format)->of;
}

#endif
