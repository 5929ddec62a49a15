/* One tie, match by match. It takes the earliest unused rows of its two sides, until it is over.

   One who leaves before a match that it needs loses it, whatever the score, and so does one who
   comes to none. Otherwise a single match or a `best of` goes to whoever won more. The stage's keys
   decide the rest. */
#include "runtime/event/knockout/pairs.h"

/* A set of the tie's sides, with a bit for each. */
typedef unsigned Sides;
enum { NEITHER = 0, BOTH = 3, UNKNOWN = 4 };

typedef struct {
    ScKnockout *knockout;
    ScTie *tie;
    uint32_t wins[2], played;
    Sides came;    /* to any match */
    Sides staying; /* at the first match that either had left before, and until then both */
} Series;

static bool goes_by_wins(const Series *series) {
    return series->tie->legs == 1 || series->knockout->at.stage->plan->is_best_of;
}

/* Whether the leader would be out of reach after winning so many more. */
static bool is_won_after(const Series *series, uint32_t more) {
    const uint32_t *wins = series->wins;
    uint32_t lead = wins[0] > wins[1] ? wins[0] - wins[1] : wins[1] - wins[0];
    return goes_by_wins(series) && series->played + lead + 2 * more > series->tie->legs;
}

/* Draws can put a leader out of reach who has not won more than half. The rest may then be played
   or not, unless such a row could be the first of the pair's next tie. */
static bool takes_more(const Series *series) {
    const ScTie *tie = series->tie;
    bool has_most = 2 * series->wins[series->wins[1] > series->wins[0]] > tie->legs;
    return tie->matches.count < tie->legs &&
           !(is_won_after(series, 0) && (has_most || series->knockout->at.stage->plan->is_double));
}

static uint32_t next_round(const ScTie *tie) {
    return tie->schedule.count > 0 ? SC_LAST(tie->schedule).round + 1 : tie->round;
}

static const char *next_label(const Series *series) {
    const ScTie *tie = series->tie;
    const ScEvent *event = series->knockout->at.event;
    unsigned number = (unsigned)tie->schedule.count + 1;
    if (tie->legs == 1)
        return tie->label;
    if (goes_by_wins(series))
        return sc_format(event->arena, "%s, %s %u", tie->label, event->boards ? "match" : "game",
                         number);
    return tie->legs == 2
               ? sc_format(event->arena, "%s, %s leg", tie->label, number == 1 ? "first" : "second")
               : sc_format(event->arena, "%s, leg %u", tie->label, number);
}

static void add_leg(const Series *series, uint32_t match, uint32_t round) {
    ScLeg leg = {next_label(series), round, match, false};
    SC_PUSH(series->knockout->at.event->arena, series->tie->schedule, leg);
}

static Sides present_in(const Series *series, uint32_t round) {
    Sides present = NEITHER;
    for (size_t side = 0; side < 2; side++) {
        uint32_t entrant = series->tie->sides[side];
        if (sc_is_entrant(entrant) && !sc_has_dropped(series->knockout->at.event, entrant, round))
            present |= 1U << side;
    }
    return present;
}

/* A row cannot be a tie's if it was played before a match that leads to that tie. */
static uint32_t find_row(const Series *series) {
    const ScKnockout *knockout = series->knockout;
    const ScTie *tie = series->tie;
    uint32_t row = sc_next_row(knockout, tie->sides[0], tie->sides[1], next_round(tie)),
             round = row == SC_NONE ? 0 : sc_match_at(knockout->at.event, row)->round;
    for (size_t side = 0; side < 2 && round > 0; side++) {
        uint32_t latest = sc_run_of(knockout, tie->sides[side])->latest;
        if (latest != SC_NONE && sc_match_at(knockout->at.event, latest)->round > round)
            return SC_NONE;
    }
    return row;
}

static void count_result(Series *series, const ScMatch *match, uint32_t round) {
    size_t flip = match->sides[0] != series->tie->sides[0];
    Sides came = NEITHER;
    for (size_t side = 0; side < 2; side++) {
        series->wins[side] += match->by_side[side ^ flip].outcome > 0;
        came |= (Sides)sc_side_turned_up(match, side ^ flip) << side;
    }
    series->played++;
    series->came |= came;
    if (series->staying == BOTH)
        series->staying = came | present_in(series, round);
}

static void take_rows(Series *series) {
    ScTie *tie = series->tie;
    for (uint32_t row; takes_more(series) && (row = find_row(series)) != SC_NONE;) {
        const ScMatch *match = sc_match_at(series->knockout->at.event, row);
        bool is_first = tie->matches.count == 0;
        uint32_t round =
            match->round > (is_first ? 0 : next_round(tie)) ? match->round : next_round(tie);
        tie->round = is_first ? round : tie->round;
        sc_take_row(series->knockout, tie, row);
        add_leg(series, row, round);
        if (!match->fixture)
            count_result(series, match, round);
    }
}

static Sides by_keys(const Series *series) {
    uint32_t side = sc_side_ahead(series->knockout, series->tie);
    return side == SC_NONE ? UNKNOWN : 1U << side;
}

static Sides by_single_match(const Series *series) {
    ScAt at = series->knockout->at;
    uint32_t row = series->tie->matches.items[0];
    const ScMatch *match = sc_match_at(at.event, row);
    if (match->by_side[0].outcome != 0)
        return series->wins[0] | series->wins[1] << 1;
    if (at.stage->plan->splits_ties)
        return by_keys(series);
    SC_ROW_ERROR(at.event, "tie", row,
                 "the match between %s is a draw, but a knockout needs a winner",
                 sc_names_text(at.event, match->sides, 2))
        ->help = "enter what decided it, such as a shoot-out; the rules need a point for that, or "
                 "an override of the point that decides who wins, or a `rank by` in the stage";
    return UNKNOWN;
}

/* The one who goes on, or NEITHER, or UNKNOWN. */
static Sides who_goes_on(const Series *series) {
    const ScTie *tie = series->tie;
    if (series->played < tie->matches.count)
        return UNKNOWN;
    if (tie->legs == 1 && series->played == 1)
        return by_single_match(series);
    if (series->staying != BOTH)
        return series->staying;
    if (series->played < tie->legs && !is_won_after(series, 0)) {
        Sides present = present_in(series, next_round(tie));
        return present == BOTH ? UNKNOWN : present;
    }
    if (series->came != BOTH)
        return series->came;
    return is_won_after(series, 0) ? 1U << (series->wins[1] > series->wins[0]) : by_keys(series);
}

static void plan_the_rest(const Series *series) {
    ScTie *tie = series->tie;
    while (tie->schedule.count < tie->legs)
        add_leg(series, SC_NONE, next_round(tie));
    uint32_t waiting = 0;
    SC_EACH(ScLeg, leg, tie->schedule) {
        if (leg->match == SC_NONE || sc_match_at(series->knockout->at.event, leg->match)->fixture)
            leg->is_due = !is_won_after(series, waiting++);
    }
}

void sc_play_legs(ScKnockout *knockout, ScTie *tie) {
    Series series = {knockout, tie, .staying = BOTH};
    if (sc_is_entrant(tie->sides[0]) && sc_is_entrant(tie->sides[1]))
        take_rows(&series);
    bool is_set = tie->sides[0] != SC_UNDECIDED_SIDE && tie->sides[1] != SC_UNDECIDED_SIDE;
    Sides going = is_set ? who_goes_on(&series) : UNKNOWN;
    if (going == UNKNOWN) {
        tie->winner = tie->loser = SC_UNDECIDED_SIDE;
        plan_the_rest(&series);
        return;
    }
    tie->winner = going == NEITHER ? SC_NOBODY : tie->sides[going >> 1];
    tie->loser = going == NEITHER ? SC_NOBODY : tie->sides[going & 1];
    if (tie->schedule.count == 0)
        add_leg(&series, SC_NONE, tie->round);
}
