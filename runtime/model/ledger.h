/* The scored matches of one level, with their entrants and adjustments.

   A bye is known before its round is played, so it counts only once that round, or a later one,
   has a result. Rows come in any order, so a bye that might have to wait stays out of the running
   totals. It is kept as a match, and each table that is made adds it if it counts by then. */
#ifndef SC_MODEL_LEDGER_H
#define SC_MODEL_LEDGER_H

#include "runtime/base/ratio.h"
#include "runtime/base/text.h"
#include "runtime/model/roster.h"
#include "runtime/model/scorer.h"

/* The matches that make up one table. Each name is NULL where there is none. */
typedef struct {
    const char *division, *stage, *group;
    ScIndexList entrants; /* all who have a seat in it, played or not */
    bool overflowed;      /* some running total did not fit */
    uint32_t series;      /* the first of the sections that share its rounds */
    uint32_t reached;     /* in that first one: the latest round in which two sides have a result */
} ScSection;

typedef struct {
    uint32_t entrant, section, field, round, line;
    ScRatio amount;
    const char *reason;        /* or NULL */
    const char *stage, *group; /* in an event, as written or NULL: the replay finds the table */
} ScAdjustment;

/* An entrant's place in one section. The ledger lists the seats of all sections together. */
typedef struct {
    uint32_t section;
    uint32_t number;   /* in the section's entrants, which is how a table knows the seat */
    uint32_t previous; /* the same entrant's seat before this one, or SC_NONE */
} ScSeat;

/* The seat that an entrant used last, which is nearly always the next one wanted. */
typedef struct {
    uint32_t section, seat;
} ScRecentSeat;

typedef enum {
    SC_KEEP_TOTALS,  /* only each entrant's tallies, so memory grows with the entrants */
    SC_KEEP_MATCHES, /* each match and its scored values */
    SC_KEEP_ENTRIES, /* and what was entered, so that a match can be scored again */
} ScKeep;

typedef struct {
    ScArena *arena;
    const ScLevel *level;
    ScKeep keep;
    bool is_event; /* a division's sections share their rounds; set it before adding any */
    ScRoster *roster;
    SC_LIST(ScSection) sections; /* in the order first met */
    SC_LIST(ScAdjustment) adjustments;
    SC_LIST(ScMatch) matches;         /* in the order given, fixtures included */
    SC_LIST(int64_t) scored, entered; /* see sc_ledger_slot */
    SC_LIST(bool) pinned;
    SC_LIST(ScSubScores) sub_scores; /* for each match, if they were read with a format */

    /* Only runtime/model changes the rest. */
    ScMap section_by_key, series_by_key;
    ScText section_key;
    int64_t *terms; /* room for a block of each tally */
    size_t sides_kept;
    SC_LIST(ScSeat) seats;
    SC_LIST(int64_t) totals;      /* a row of tallies for each seat */
    SC_LIST(ScRecentSeat) recent; /* for each entrant */
    uint32_t in_order;   /* entrants below this have the seat of their own number in section 0 */
    ScIndexList newest;  /* each entrant's latest seat, or SC_NONE */
    ScMap seat_by_pair;  /* by section and entrant, for those with several */
    ScMap rounds_played; /* each pair of a section and a round that has a result */
    ScMap uncounted;     /* by entrant: the line of their first match that gives only its parts */
    ScIndexList round_counts; /* of those, for each section */
} ScLedger;

static inline uint32_t sc_ledger_series(const ScLedger *ledger, const ScMatch *match) {
    return ledger->sections.items[match->section].series;
}

/* False for a fixture, and for a bye that waits for its round. */
static inline bool sc_ledger_counts(const ScLedger *ledger, const ScMatch *match) {
    return !match->fixture &&
           (!sc_match_is_bye(match) ||
            match->round <= ledger->sections.items[sc_ledger_series(ledger, match)].reached);
}

/* Whether a kept match is one that the running totals leave to the tables. */
static inline bool sc_is_set_aside(const ScMatch *match) {
    return sc_match_is_bye(match) && match->round > 0;
}

static inline size_t sc_ledger_slot(const ScLedger *ledger, size_t match, size_t field,
                                    size_t side) {
    const ScMatch *kept = &ledger->matches.items[match];
    return kept->first * ledger->level->fields.count + field * kept->count + side;
}

/* A feed of one side of a kept match, whatever its view; a field's value is over its scale. */
static inline int64_t sc_ledger_read_own(const ScLedger *ledger, size_t match, size_t side,
                                         ScFeed feed) {
    return feed.kind == SC_FEED_FIELD
               ? ledger->scored.items[sc_ledger_slot(ledger, match, feed.index, side)]
               : sc_match_feed(&ledger->matches.items[match], feed.kind, side);
}

/* The feed in its view, for every side. */
void sc_ledger_read_all(const ScLedger *ledger, size_t match, ScFeed feed, int64_t *values);
/* That of one side. A view other than its own takes time in line with the match's sides. */
int64_t sc_ledger_read(const ScLedger *ledger, size_t match, size_t side, ScFeed feed);

/* 1 if one side beat another, by its outcome or its place; -1 if it was beaten; otherwise 0. */
int sc_ledger_beat(const ScLedger *ledger, size_t match, size_t side, size_t other);

static inline ScRatio sc_ledger_score(const ScLedger *ledger, size_t match, size_t field,
                                      size_t side) {
    return sc_ratio(ledger->scored.items[sc_ledger_slot(ledger, match, field, side)],
                    ledger->level->fields.items[field].scale);
}

/* These two are for a ledger that keeps entries. */
static inline ScRatio sc_ledger_entry(const ScLedger *ledger, size_t match, size_t field,
                                      size_t side) {
    return sc_ratio(ledger->entered.items[sc_ledger_slot(ledger, match, field, side)],
                    ledger->level->fields.items[field].input_scale);
}
/* Makes a block of the one match, as it was before it was scored. */
void sc_ledger_restore(const ScLedger *ledger, size_t match, ScBlock *block);

/* Gives a fixture, or a bye that is set aside, the result of the one match of such a block. */
void sc_ledger_settle(ScLedger *ledger, size_t match, const ScBlock *block);

ScLedger *sc_ledger_new(ScArena *arena, const ScLevel *level, ScRoster *roster, ScKeep keep);

/* The section with these names, however they are spelt, added if it is new. */
uint32_t sc_ledger_section(ScLedger *ledger, const char *division, const char *stage,
                           const char *group);
/* Gives the entrant a seat in the section, once. */
void sc_ledger_seat(ScLedger *ledger, uint32_t section, uint32_t entrant);
/* The entrant's latest seat, from which `previous` leads to the others, or SC_NONE. */
uint32_t sc_ledger_newest_seat(const ScLedger *ledger, uint32_t entrant);
/* Notes a match that says only how many of a format's direct parts each side won. What it has of
   the tiers below those is not known. */
void sc_ledger_note_uncounted(ScLedger *ledger, const ScMatch *match);
/* Records a scored block, and seats its sides. A match whose section is SC_NONE is left out. */
void sc_ledger_add(ScLedger *ledger, const ScBlock *block);
/* Moves each kept match to the section given for it, with its sides' seats and adjustments. */
void sc_ledger_refile(ScLedger *ledger, const uint32_t *sections);

#endif
