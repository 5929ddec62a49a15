/* A Swiss: each round is paired from the results of those before it.

   Rows may be typed for any round, in any order. So the round to pair is the first in which enough
   for a match have no row, and not the one after the last row. swiss_round.c pairs them. */
#include "runtime/event/replay.h"

static uint32_t count_rounds(ScAt at, size_t entrants) {
    (void)entrants;
    return at.stage->plan->rounds > 0 ? at.stage->plan->rounds : SC_NONE;
}

/* A walk through a group's rounds, to find how far it has been paired. */
typedef struct {
    ScAt at;
    ScGroup *group;
    ScIndexList rows; /* by round */
    ScEntrantMap seats;
    uint32_t *latest; /* by seat: the round of their latest row so far */
    bool *is_named;   /* by seat: as having missed a round */
} Survey;

#define WARN(event, code, file, line, ...)                                                         \
    sc_diagnose((event)->misfits, SC_SEVERITY_WARNING, code, file, line, __VA_ARGS__)

/* The table is right without them, so they are only an obstacle while nothing else has a round. */
static bool has_rounds(const Survey *survey) {
    ScAt at = survey->at;
    if (survey->rows.count == 0 || sc_match_at(at.event, survey->rows.items[0])->round > 0)
        return true;
    bool is_only_obstacle = sc_is_planned(at.event) && at.division->stages.count == 1 &&
                            sc_last_round(at.event, at.stage->matches) == 0;
    sc_diagnose(is_only_obstacle ? &at.event->obstacles : at.event->misfits, SC_SEVERITY_ERROR,
                "round", at.event->results_file, sc_match_at(at.event, survey->rows.items[0])->line,
                "this match has no round, or has round 0, so the next one cannot be told")
        ->help = "give each match its `round`, counting from 1";
    return false;
}

/* One who has yet to come may still have a bye, a fixture or a forfeit. */
static void check_joined(ScEvent *event, uint32_t index) {
    const ScMatch *match = sc_match_at(event, index);
    size_t sides = sc_was_contested(match) ? match->count : 0;
    for (size_t side = 0; side < sides; side++) {
        const ScEntrant *entrant = sc_entrant_at(event, match->sides[side]);
        if (entrant->joined > match->round && sc_side_turned_up(match, side))
            SC_SIDE_ERROR(event, "round", index, side,
                          "`%s` plays here, but %s says that they joined in round %u",
                          entrant->name, sc_listing_text(event, match->sides[side]),
                          (unsigned)entrant->joined)
                ->help =
                "correct the match, or say that they `joined` in the first round that they played";
    }
}

/* One who joins after the stage has a next one to play in, unless it ends with a cut. */
static void warn_of_latecomers(ScAt at, const ScGroup *group) {
    uint32_t last = at.stage->last_round;
    if (last == 0 || !(sc_is_last_stage(at) || at.stage->plan->advance))
        return;
    SC_EACH(const uint32_t, index, group->section.entrants) {
        const ScEntrant *entrant = sc_entrant_at(at.event, *index);
        if (entrant->joined > last)
            SC_ENTRANT_REMARK(at.event, SC_SEVERITY_WARNING, "round", *index,
                              "`%s` joins in round %u, but the stage `%s` ends with round %u, so "
                              "they are never paired in it",
                              entrant->name, (unsigned)entrant->joined, at.stage->plan->name,
                              (unsigned)last)
                ->help = "correct when they `joined`, or remove them from the entrants";
    }
}

/* Those who could play in the round and have no row in it: the spares, or else the others. */
static ScIndexList unpaired_in(const Survey *survey, uint32_t round, bool spares) {
    ScEvent *event = survey->at.event;
    const ScStage *stage = survey->at.stage;
    const ScIndexList *members = &survey->group->section.entrants;
    ScIndexList unpaired = {0};
    for (size_t seat = 0; seat < members->count; seat++) {
        uint32_t entrant = members->items[seat];
        if (survey->latest[seat] != round && !sc_has_dropped(event, entrant, round) &&
            sc_entrant_at(event, entrant)->joined <= round &&
            !sc_has_finished(stage, entrant, round) && sc_is_spare(stage, entrant) == spares)
            SC_PUSH(event->arena, unpaired, entrant);
    }
    return unpaired;
}

static void name_absentee(const Survey *survey, uint32_t index, uint32_t round) {
    ScEvent *event = survey->at.event;
    const ScEntrant *entrant = sc_entrant_at(event, index);
    bool *is_named = &survey->is_named[sc_entrant_value(&survey->seats, index)];
    if (!*is_named)
        WARN(event, "round", entrant->line ? event->entrants_file : event->results_file,
             entrant->line, "`%s` has no match in round %u, and scores nothing for it",
             entrant->name, (unsigned)round)
            ->help = "if they came late or left, give the round that they `joined` or `dropped` in "
                     "the entrants; if they had a bye, add it";
    *is_named = true;
}

/* After a round that too few were there for, the next that could differ, or SC_NONE. */
static uint32_t next_change(const Survey *survey, uint32_t round, size_t row) {
    ScEvent *event = survey->at.event;
    uint32_t next =
        row < survey->rows.count ? sc_match_at(event, survey->rows.items[row])->round : SC_NONE;
    SC_EACH(const uint32_t, entrant, survey->group->section.entrants) {
        uint32_t joined = sc_entrant_at(event, *entrant)->joined;
        next = joined > round && joined < next ? joined : next;
    }
    return next;
}

/* Notes who is in the round's rows, which start at `row`, and returns where they end. */
static size_t take_round(const Survey *survey, uint32_t round, size_t row) {
    for (; row < survey->rows.count; row++) {
        const ScMatch *match = sc_match_at(survey->at.event, survey->rows.items[row]);
        if (match->round != round)
            break;
        SC_EACH_SIDE(side, match)
            survey->latest[sc_entrant_value(&survey->seats, match->sides[side])] = round;
    }
    return row;
}

/* Where all of a round fit one match, it has no other. Those who are not in it have missed it. */
static bool has_its_only_match(const Survey *survey, ScIndexList rows, size_t unpaired) {
    const ScEvent *event = survey->at.event;
    const ScSidesPlan *sides = &event->ledger->level->sides;
    return sc_has_pods(event->ledger->level) && sc_first_pairing(event, rows) != SC_NONE &&
           (sides->is_everyone || sc_entrants_in(event, rows).count + unpaired <= sides->most);
}

/* Spares alone do not open a round again once it has a result. */
static void find_open_round(const Survey *survey) {
    const ScStage *stage = survey->at.stage;
    uint32_t last = stage->last_round ? stage->last_round : SC_NONE - 1, round = stage->first_round,
             played = sc_last_round_contested(survey->at.event, survey->rows),
             least = sc_least_sides(survey->at.event);
    bool scores_absence = survey->at.event->ledger->level->sides.is_everyone;
    for (size_t row = 0; round <= last;) {
        size_t end = take_round(survey, round, row);
        ScIndexList unpaired = unpaired_in(survey, round, false);
        ScIndexList rows = {end > row ? survey->rows.items + row : NULL, end - row, 0};
        if (!has_its_only_match(survey, rows, unpaired.count)) {
            if (stage->spares.count > 0 && (round > played || unpaired.count >= least))
                sc_call_spares(survey->at.event, &unpaired, unpaired_in(survey, round, true));
            if (unpaired.count >= least) {
                survey->group->open_round = round;
                survey->group->unpaired = unpaired;
                return;
            }
        }
        for (size_t i = 0; i < unpaired.count && end > row && !scores_absence; i++)
            name_absentee(survey, unpaired.items[i], round);
        round = end > row ? round + 1 : next_change(survey, round, end);
        row = end;
    }
}

static const char *find_missing(ScAt at, const ScGroup *group) {
    if (!group->open_round)
        return NULL;
    return sc_format(at.event->arena, "round %u has no match for %s", (unsigned)group->open_round,
                     sc_names_text(at.event, group->unpaired.items, group->unpaired.count));
}

/* A round cannot be paired once a later one is played, as its results would have changed that. */
static void check_no_later_result(const Survey *survey) {
    ScEvent *event = survey->at.event;
    const ScGroup *group = survey->group;
    SC_EACH(const uint32_t, index, survey->rows) {
        const ScMatch *match = sc_match_at(event, *index);
        if (match->round <= group->open_round || !sc_was_contested(match))
            continue;
        sc_diagnose(sc_is_planned(event) ? &event->obstacles : event->misfits, SC_SEVERITY_ERROR,
                    "round", event->results_file, match->line,
                    "this is a result of round %u, but %s", (unsigned)match->round,
                    find_missing(survey->at, group))
            ->help =
            "add their matches; or give the round that they `joined` or `dropped` in the entrants; "
            "or, for a round that one missed, add a match with no opponent, which they forfeit";
        return;
    }
}

/* One who has met everyone else cannot help a rematch. */
static void warn_of_rematches(const Survey *survey) {
    ScEvent *event = survey->at.event;
    size_t members = survey->group->section.entrants.count;
    uint32_t *met = SC_NEW_ARRAY(event->arena, uint32_t, members);
    ScArena *scratch = sc_arena_child(event->arena);
    ScMap pairs = {0};
    SC_EACH(const uint32_t, index, survey->rows) {
        const ScMatch *match = sc_match_at(event, *index);
        if (sc_match_is_bye(match))
            continue;
        uint32_t first = sc_intern_pair(scratch, &pairs, match->sides, *index),
                 *of_a = &met[sc_entrant_value(&survey->seats, match->sides[0])],
                 *of_b = &met[sc_entrant_value(&survey->seats, match->sides[1])];
        *of_a += first == *index;
        *of_b += first == *index;
        if (first != *index && *of_a + 1 < members && *of_b + 1 < members)
            WARN(event, "pairing", event->results_file, match->line,
                 "this is a rematch: %s already met at %s", sc_names_text(event, match->sides, 2),
                 sc_row_text(event, first));
    }
    sc_arena_free(scratch);
}

static bool play(ScAt at, ScGroup *group) {
    ScEvent *event = at.event;
    size_t members = group->section.entrants.count;
    Survey survey = {at,
                     group,
                     sc_in_round_order(event, group->matches),
                     sc_index_entrants(event->arena, group->section.entrants),
                     SC_NEW_ARRAY(event->arena, uint32_t, members),
                     SC_NEW_ARRAY(event->arena, bool, members)};
    if (!has_rounds(&survey))
        return false;
    /* Who came and went in a retired division is no longer on record. */
    if (sc_is_history(at.division))
        return sc_last_round(event, group->matches) == at.stage->last_round;
    SC_EACH(const uint32_t, match, group->matches)
        check_joined(event, *match);
    warn_of_latecomers(at, group);
    find_open_round(&survey);
    if (group->open_round)
        check_no_later_result(&survey);
    if (!sc_has_pods(event->ledger->level))
        warn_of_rematches(&survey);
    return group->open_round == 0;
}

const ScStageSystem sc_swiss_system = {.count_rounds = count_rounds,
                                       .play = play,
                                       .find_missing = find_missing,
                                       .add_fixtures = sc_add_swiss_fixtures};
