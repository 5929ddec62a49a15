/* A match, apart from its points. */
#ifndef SC_MODEL_MATCH_H
#define SC_MODEL_MATCH_H

#include "runtime/program/program.h"

#include <assert.h>

/* What is known of one side, besides who they are. */
typedef struct {
    uint32_t team;    /* or SC_NONE */
    uint32_t line;    /* of its row, where each side has one; otherwise 0 */
    uint16_t sharers; /* how many hold its place, or 0 if it has none */
    int8_t outcome;   /* 1 won, 0 drew, -1 lost */
    bool forfeits : 1;
    bool is_absent : 1; /* under `sides all`, it has no row */
} ScSide;

/* A match is a run of sides, which belong to its block or its ledger. So a copy shares them. */
typedef struct {
    /* Entrants. Under rules for two sides there are always two, and in a bye the second is SC_NONE.
     */
    uint32_t *sides;
    ScSide *by_side;
    uint32_t first; /* the number of its first side, among those of its block or its ledger */
    uint16_t count;
    uint16_t forfeits; /* how many sides do */
    uint32_t section;
    uint32_t round;            /* 0 if not given */
    uint32_t line;             /* in the results file */
    bool fixture : 1;          /* not yet played, so it counts for nothing */
    bool pinned : 1;           /* some point is overridden */
    bool blank : 1;            /* no point is entered; see sc_match_is_blank */
    bool is_round_guessed : 1; /* the results give it a name, and no number */
    bool is_empty_board : 1;   /* it is kept as a bye, but scored as the missing side's forfeit */
} ScMatch;

/* Between nobody, with sides of its own. */
ScMatch sc_match_new(ScArena *arena, size_t count);
/* Makes one match like another of the same size, in its own sides. */
void sc_match_assign(ScMatch *match, const ScMatch *from);

static inline bool sc_match_is_bye(const ScMatch *match) {
    return match->count == 1 || match->sides[1] == SC_NONE;
}

/* How many entrants it has. They are its first sides. */
static inline size_t sc_match_entrants(const ScMatch *match) {
    return sc_match_is_bye(match) ? 1 : match->count;
}

/* The entrant's side, or SC_NONE. */
uint32_t sc_match_side_of(const ScMatch *match, uint32_t entrant);

/* Of the side's own row, if it has one. */
static inline uint32_t sc_line_of_side(const ScMatch *match, size_t side) {
    return match->by_side[side].line ? match->by_side[side].line : match->line;
}

static inline bool sc_match_forfeits(const ScMatch *match, size_t side) {
    return match->by_side[side].forfeits;
}

static inline void sc_match_set_forfeit(ScMatch *match, size_t side, bool forfeits) {
    match->forfeits = (uint16_t)(match->forfeits + forfeits - match->by_side[side].forfeits);
    match->by_side[side].forfeits = forfeits;
}

/* The forfeits of two sides, as a bit for each. */
static inline unsigned sc_pair_forfeits(const ScMatch *match) {
    return sc_match_forfeits(match, 0) + 2U * sc_match_forfeits(match, 1);
}

static inline void sc_pair_set_forfeits(ScMatch *match, unsigned sides) {
    sc_match_set_forfeit(match, 0, sides & 1);
    sc_match_set_forfeit(match, 1, sides & 2);
}

/* Makes a bye a board that the other team left empty. It is then to be scored. */
static inline void sc_forfeit_empty_board(ScMatch *match) {
    match->is_empty_board = true;
    sc_match_set_forfeit(match, 1, true);
}

static inline bool sc_side_turned_up(const ScMatch *match, size_t side) {
    return !match->by_side[side].forfeits && !match->by_side[side].is_absent;
}

/* No bye, and nobody forfeits. */
static inline bool sc_match_is_contested(const ScMatch *match) {
    return !match->forfeits && !sc_match_is_bye(match);
}

/* A bye or a forfeit that was left empty. A played match has a result, if only by default. */
static inline bool sc_match_is_blank(const ScMatch *match) {
    return match->blank && !sc_match_is_contested(match);
}

static inline const char *sc_outcome_word(int64_t outcome) {
    return outcome > 0 ? "win" : outcome < 0 ? "loss" : "draw";
}

/* A feed that has no index: 1 or 0 for a condition, or else a count. */
static inline int64_t sc_match_feed(const ScMatch *match, ScFeedKind kind, size_t side) {
    switch (kind) {
    case SC_FEED_HOME: return side == 0;
    case SC_FEED_BYE:
        return match->count == 1 || (match->count == 2 && !match->is_empty_board &&
                                     match->sides[sc_opponent(side)] == SC_NONE);
    case SC_FEED_FORFEIT: return sc_match_forfeits(match, side);
    case SC_FEED_BLANK: return sc_match_is_blank(match);
    case SC_FEED_WON: return match->by_side[side].outcome > 0;
    case SC_FEED_DREW: return match->by_side[side].outcome == 0;
    case SC_FEED_LOST: return match->by_side[side].outcome < 0;
    case SC_FEED_ROUND: return match->round;
    case SC_FEED_ABSENT: return match->by_side[side].is_absent;
    case SC_FEED_SEAT: return (int64_t)side + 1;
    case SC_FEED_SIDES: return match->count;
    case SC_FEED_PLACED: return match->by_side[side].sharers > 0;
    case SC_FEED_SHARING: return match->by_side[side].sharers + !match->by_side[side].sharers;
    case SC_FEED_FIELD:
    case SC_FEED_PINNED:
    case SC_FEED_MET:
    case SC_FEED_OWN:
    case SC_FEED_THEIR: break;
    }
    assert(false && "a match does not hold this feed");
    return 0;
}

/* A view of two sides. The compiler keeps scored values small enough that no view overflows. */
static inline int64_t sc_view_of(ScView view, int64_t own, int64_t other) {
    uint64_t gap = (uint64_t)own - (uint64_t)other;
    switch (view) {
    case SC_VIEW_SELF: return own;
    case SC_VIEW_OPP: return other;
    case SC_VIEW_GAP: return (int64_t)gap;
    case SC_VIEW_ALL: return (int64_t)((uint64_t)own + (uint64_t)other);
    case SC_VIEW_TOP: return own > other ? own : other;
    case SC_VIEW_BOTTOM: return own < other ? own : other;
    case SC_VIEW_MARGIN: break;
    }
    return (int64_t)(own < other ? 0 - gap : gap);
}

/* Replaces the values of a match's sides by a view of them. */
void sc_view_sides(ScView view, int64_t *values, size_t count);

#endif
