/* A replay from end to end: the divisions are found, each is played through its stages, and its
   places are settled. Where a division's rows do not fit, it is played again without its
   adjustments, to see whether one of those is the cause. */
#include "runtime/event/replay.h"

static const ScEventPlan *open_swiss(ScEvent *event) {
    const ScLevel *level = event->ledger->level;
    ScEventPlan *plan = SC_NEW(event->arena, ScEventPlan);
    plan->of_teams = level == &event->program->teams;
    SC_PUSH(event->arena, plan->stages,
            (ScStagePlan){.name = "main",
                          .kind = SC_STAGE_SWISS,
                          .style = event->program->event.style,
                          .rank_by = level->rank_by,
                          .pair_by = level->pair_by});
    return plan;
}

static ScBuckets adjustments_by_entrant(const ScEvent *event) {
    ScBuckets adjusted = {0};
    for (uint32_t i = 0; i < event->ledger->adjustments.count; i++)
        sc_bucket_add(event->arena, &adjusted, &event->ledger->adjustments.items[i].entrant,
                      sizeof i, i);
    return adjusted;
}

static int rising(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* Those of the division's entrants, as they stand in the file. */
static ScIndexList adjustments_of(const ScEvent *event, const ScDivision *division,
                                  const ScBuckets *adjusted) {
    const ScLedger *ledger = event->ledger;
    ScIndexList found = {0};
    SC_EACH(const uint32_t, entrant, division->entrants) {
        ScIndexList own = sc_bucket_of(adjusted, entrant, sizeof *entrant);
        SC_EACH(const uint32_t, index, own) {
            uint32_t section = ledger->adjustments.items[*index].section;
            const char *name = ledger->sections.items[section].division;
            if (!name || sc_same_name(name, division->name))
                SC_PUSH(event->arena, found, *index);
        }
    }
    sc_sort(event->arena, found.items, found.count, sizeof *found.items, rising, NULL);
    return found;
}

/* One playing of a division, with its messages kept apart. */
typedef struct {
    ScEvent event;
    ScDivision division;
    ScIndexList adjustments;
    ScDiagnostics diagnostics;
    uint32_t failed; /* as from sc_play_stages */
} Trial;

static Trial *try_division(ScArena *arena, const ScEvent *event, const ScDivision *division,
                           ScIndexList adjustments) {
    Trial *trial = SC_NEW(arena, Trial);
    *trial = (Trial){*event, *division, adjustments,
                     .diagnostics = {.arena = arena, .items = event->diagnostics->items}};
    trial->event.arena = arena;
    trial->event.obstacles = trial->diagnostics;
    trial->event.diagnostics = trial->event.misfits = &trial->diagnostics;
    trial->failed = sc_play_stages(&trial->event, &trial->division, adjustments);
    return trial;
}

static bool fits_without(const Trial *trial, const ScDivision *division, ScIndexList suspects) {
    const ScEvent *event = &trial->event;
    ScArena *scratch = sc_arena_child(event->arena);
    ScMap is_suspect = sc_index_entrants(scratch, suspects);
    ScIndexList kept = {0};
    SC_EACH(const uint32_t, adjustment, trial->adjustments) {
        if (sc_map_get(&is_suspect, adjustment, sizeof *adjustment) == SC_NONE)
            SC_PUSH(scratch, kept, *adjustment);
    }
    bool fits = try_division(scratch, event, division, kept)->failed == SC_NONE;
    sc_arena_free(scratch);
    return fits;
}

/* The adjustments without which every row would fit: those of one line, or all, or none. */
static ScIndexList find_culprits(const Trial *trial, const ScDivision *division) {
    enum { MOST_TRIED = 20 }; /* each takes a replay, and a late one is most likely near the end */
    const ScEvent *event = &trial->event;
    const ScAdjustment *all = event->ledger->adjustments.items;
    ScIndexList suspects = {0};
    for (uint32_t i = 0; i < trial->failed; i++) {
        SC_EACH(const uint32_t, adjustment, trial->division.stages.items[i].adjustments)
            SC_PUSH(event->arena, suspects, *adjustment);
    }
    for (size_t end = suspects.count, tried = 0; end > 0 && tried < MOST_TRIED; tried++) {
        size_t first = end - 1;
        while (first > 0 && all[suspects.items[first - 1]].line == all[suspects.items[first]].line)
            first--;
        ScIndexList row = {suspects.items + first, end - first, 0};
        if (fits_without(trial, division, row))
            return row;
        end = first;
    }
    return suspects.count > 1 && fits_without(trial, division, suspects) ? suspects
                                                                         : (ScIndexList){0};
}

/* They were made in the stages before this one, and keep its rows from fitting. */
static void blame_adjustments(ScAt at, ScIndexList adjustments) {
    ScEvent *event = at.event;
    const char *stage = at.stage->plan->name, *before = sc_stage_before(at)->plan->name;
    uint32_t blamed = 0;
    SC_EACH(const uint32_t, index, adjustments) {
        const ScAdjustment *adjustment = &event->ledger->adjustments.items[*index];
        if (adjustment->line == blamed)
            continue;
        blamed = adjustment->line;
        ScDiagnostic *error = SC_ADJUSTMENT_ERROR(
            event, adjustment,
            "this adjustment to `%s` changes how `%s` ended, so the matches of `%s` do not fit",
            sc_entrant_at(event, adjustment->entrant)->name, before, stage);
        sc_offer_redraw(event, error,
                        sc_format(event->arena,
                                  "if it came after `%s` was over, give `%s` as its `stage`; "
                                  "otherwise remove the later matches",
                                  before, stage));
    }
}

/* Whether it has not begun, and could not give every group of its first stage a match. */
static bool is_too_small(const ScEvent *event, const ScDivision *division) {
    uint32_t groups = event->plan->stages.items[0].groups;
    return division->matches.count == 0 && !division->is_over &&
           division->entrants.count < (size_t)sc_least_sides(event) * (groups ? groups : 1);
}

static void play_division(ScEvent *event, ScDivision *division, const ScBuckets *adjusted) {
    Trial *trial =
        try_division(event->arena, event, division, adjustments_of(event, division, adjusted));
    ScIndexList culprits =
        trial->failed == SC_NONE ? (ScIndexList){0} : find_culprits(trial, division);
    *division = trial->division;
    division->is_too_small = is_too_small(event, division);
    if (!division->is_too_small)
        sc_diagnostics_add(&event->obstacles, &trial->event.obstacles);
    if (culprits.count > 0)
        blame_adjustments((ScAt){event, division, &division->stages.items[trial->failed]},
                          culprits);
    sc_diagnostics_add(event->misfits, &trial->diagnostics);
}

static void sort_players(ScEvent *event) {
    const ScRoster *players = event->games->roster;
    event->members = sc_members_of_teams(event->arena, players, event->ledger->roster);
    for (uint32_t i = 0; i < players->entrants.count; i++)
        if (players->entrants.items[i].line && players->entrants.items[i].team == SC_NONE)
            SC_PUSH(event->arena, event->teamless, i);
}

void sc_event_replay(ScEvent *event) {
    event->plan =
        event->program->event.stages.count > 0 ? &event->program->event : open_swiss(event);
    event->obstacles = (ScDiagnostics){.arena = event->arena, .items = event->diagnostics->items};
    event->misfits = sc_is_planned(event)
                         ? event->diagnostics
                         : sc_copy(event->arena, &event->obstacles, 1, sizeof event->obstacles);
    if (event->boards)
        sort_players(event);
    sc_find_divisions(event);
    if (sc_is_planned(event))
        sc_check_stage_names(event);
    ScBuckets adjusted = adjustments_by_entrant(event);
    SC_EACH(ScDivision, division, event->divisions) {
        if (event->boards && !sc_is_history(division))
            sc_check_boards(event, division);
        if (!sc_has_errors(event->diagnostics))
            play_division(event, division, &adjusted);
        if (!sc_has_errors(event->diagnostics))
            sc_settle_places(event, division);
    }
}
