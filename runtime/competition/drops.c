/* Those who drop out. Each date of leaving is turned into a last round. Then the fixtures and byes
   that they are not there for are scored as forfeits, so that nothing later need know of them. The
   ledger keeps its entries if anyone has dropped. A match that two others are left in stays theirs
   to play, and load/sides/cells.c then takes the empty row for a forfeit. */
#include "runtime/competition/steps.h"

#define REFUSE(competition, entrant, ...)                                                          \
    sc_at_field("dropped",                                                                         \
                sc_diagnose((competition)->diagnostics, SC_SEVERITY_ERROR, "drop",                 \
                            (competition)->request.entrants.name, (entrant)->line, __VA_ARGS__))

/* The matches that each who dropped on a date was there for. */
static ScBuckets matches_of_leavers(const ScLedger *ledger) {
    ScBuckets played = {0};
    for (uint32_t index = 0; index < ledger->matches.count; index++) {
        const ScMatch *match = &ledger->matches.items[index];
        for (size_t side = 0; side < sc_match_entrants(match) && !match->fixture; side++)
            if (ledger->roster->entrants.items[match->sides[side]].dropped_at &&
                (!sc_has_places(ledger->level) || sc_side_turned_up(match, side)))
                sc_bucket_add(ledger->arena, &played, &match->sides[side], sizeof index, index);
    }
    return played;
}

/* A bye counts as played only up to round `latest_bye`, as it may have been written ahead. */
static uint32_t last_round_played(const ScLedger *ledger, ScIndexList matches, int64_t latest_bye) {
    uint32_t last = 0;
    SC_EACH(const uint32_t, index, matches) {
        const ScMatch *match = &ledger->matches.items[*index];
        if (match->round > last && (!sc_match_is_bye(match) || match->round <= latest_bye))
            last = match->round;
    }
    return last;
}

/* One who leaves during a day has missed that day's rounds, unless they have results in them. */
static void date_drop(ScCompetition *competition, ScEntrant *entrant, ScIndexList matches) {
    const ScLedger *ledger = competition->results->games;
    const ScCalendar *calendar = &competition->calendar;
    int64_t when = 0;
    const char *fault = sc_date_parse(entrant->dropped_at, &when);
    if (fault) {
        REFUSE(competition, entrant, "`dropped` is `%s`: %s", entrant->dropped_at, fault);
    } else if (!calendar->has_start) {
        ScDiagnostic *error = REFUSE(
            competition, entrant,
            "`%s` dropped on a date, but the event has no start to compare it with", entrant->name);
        error->help = "write `start \"DATE\"` in the rules, or give their last round in place of "
                      "the date";
        sc_hint(competition->diagnostics, error,
                (ScHint){NULL, "start", "DATE", "to date the first round"});
    } else if (when < calendar->start) {
        entrant->dropped = 0;
    } else {
        int64_t per_day = calendar->plan->rounds_per_day, rounds = sc_rounds_before(calendar, when);
        uint32_t played =
            last_round_played(ledger, matches, per_day ? rounds + per_day : INT64_MAX);
        entrant->dropped = rounds > SC_MAX_ROUNDS ? SC_MAX_ROUNDS
                           : rounds > played      ? (uint32_t)rounds
                                                  : played;
        entrant->has_started = true;
    }
}

static bool has_left(const ScLedger *ledger, const ScMatch *match, size_t side) {
    uint32_t dropped = ledger->roster->entrants.items[match->sides[side]].dropped;
    return dropped != SC_NONE && (match->round == 0 || match->round > dropped);
}

/* Whether those who have left leave nothing to play. */
static bool is_given_up(const ScLedger *ledger, const ScMatch *match) {
    bool is_open = match->fixture ||
                   (sc_is_set_aside(match) && !sc_match_forfeits(match, 0) && !match->pinned);
    size_t left = 0, staying = 0;
    for (size_t side = 0; is_open && side < sc_match_entrants(match); side++)
        if (sc_side_turned_up(match, side))
            ++*(has_left(ledger, match, side) ? &left : &staying);
    return left > 0 && staying < 2;
}

/* Where places are entered, one who stays comes first. */
static void give_up(const ScLedger *ledger, ScScorer *scorer) {
    ScMatch *match = scorer->block.matches;
    const ScLevel *level = ledger->level;
    match->fixture = false;
    for (size_t side = 0; side < sc_match_entrants(match); side++) {
        if (sc_side_turned_up(match, side))
            sc_match_set_forfeit(match, side, has_left(ledger, match, side));
        if (sc_places_are_entered(level))
            sc_scorer_enter(scorer, 0, level->sides.place, side, sc_side_turned_up(match, side));
    }
}

static void refuse_forfeit(ScCompetition *competition, const ScBlock *block) {
    const ScLedger *ledger = competition->results->games;
    const ScMatch *match = block->matches;
    size_t side = 0;
    while (!sc_match_forfeits(match, side))
        side++;
    const ScEntrant *absent = &ledger->roster->entrants.items[match->sides[side]];
    const ScGuard *guard = &ledger->level->guards.items[block->unmet[0]];
    ScDiagnostic *error =
        REFUSE(competition, absent, "`%s` dropped out with a match still to play, but %s",
               absent->name, guard->message);
    error->help = guard->help;
    sc_hint_price(competition->diagnostics, error, guard, &competition->program->games, match);
}

static void find_last_rounds(ScCompetition *competition) {
    ScLedger *ledger = competition->results->games;
    bool has_dates = false;
    SC_EACH(const ScEntrant, entrant, ledger->roster->entrants)
        has_dates |= entrant->dropped_at != NULL;
    ScBuckets played = has_dates ? matches_of_leavers(ledger) : (ScBuckets){0};
    for (uint32_t i = 0; i < ledger->roster->entrants.count; i++) {
        ScEntrant *entrant = &ledger->roster->entrants.items[i];
        if (entrant->dropped_at)
            date_drop(competition, entrant, sc_bucket_of(&played, &i, sizeof i));
        entrant->has_left =
            entrant->dropped != SC_NONE && entrant->dropped <= competition->request.through;
    }
}

void sc_apply_drops(ScCompetition *competition) {
    ScLedger *ledger = competition->results->games;
    find_last_rounds(competition);
    ScScorer *scorer = NULL;
    for (size_t i = 0; i < ledger->matches.count; i++) {
        if (!is_given_up(ledger, &ledger->matches.items[i]))
            continue;
        scorer = scorer ? scorer : sc_scorer_new(ledger->arena, ledger->level);
        sc_ledger_restore(ledger, i, &scorer->block);
        give_up(ledger, scorer);
        sc_scorer_run(scorer);
        if (scorer->block.unmet[0] != SC_NONE) {
            refuse_forfeit(competition, &scorer->block);
            return;
        }
        sc_ledger_settle(ledger, i, &scorer->block);
    }
}
