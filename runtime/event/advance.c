/* Who goes on from a stage, and in what order; and, where a later row says otherwise, why.

   Places are taken a level at a time: every group's winner, then every runner-up, and so on. One
   who has dropped is passed over, unless they already have a later row. A tie is never broken here
   if it decides who goes on. */
#include "runtime/event/replay.h"

typedef struct {
    ScAt at;
    ScEntrantMap plays_on; /* those who have a row in a later stage */
    bool order_matters;
    ScDiagnostics *doubts; /* where to say that it cannot be made */
    uint32_t line;         /* of the first later row that rests on it, or 0 */
} Cut;

#define DOUBT(cut, code, ...)                                                                      \
    sc_diagnose((cut)->doubts, SC_SEVERITY_ERROR, code, (cut)->at.event->results_file,             \
                (cut)->line, __VA_ARGS__)

/* Those of a ranking who are ranked and have not dropped out, with their ranks. */
typedef struct {
    ScIndexList entrants, ranks;
} Contenders;

static Contenders contenders_of(const ScEvent *event, const ScStage *stage,
                                const ScEntrantMap *plays_on, const ScRanking *ranking) {
    Contenders contenders = {0};
    for (size_t place = 0; place + ranking->unranked < ranking->count; place++) {
        uint32_t entrant = sc_ranked_entrant(ranking, place);
        if (sc_has_dropped(event, entrant, stage->last_round + 1) &&
            !sc_holds_entrant(plays_on, entrant))
            continue;
        SC_PUSH(event->arena, contenders.entrants, entrant);
        SC_PUSH(event->arena, contenders.ranks, ranking->ranks[place]);
    }
    return contenders;
}

/* False, after saying so, if those at a place and the next are level. */
static bool is_clear_after(const Cut *cut, const Contenders *contenders, size_t place,
                           const char *where, const char *stake) {
    const uint32_t *ranks = contenders->ranks.items;
    if (place == 0 || place >= contenders->ranks.count || ranks[place - 1] != ranks[place])
        return true;
    size_t first = place - 1, end = place;
    while (first > 0 && ranks[first - 1] == ranks[place])
        first--;
    while (end < contenders->ranks.count && ranks[end] == ranks[place])
        end++;
    DOUBT(cut, "tie", "%s are level on every key%s, and that decides %s",
          sc_names_text(cut->at.event, contenders->entrants.items + first, end - first), where,
          stake)
        ->help = "add a last key to `rank by`, such as `random`, or settle it with an adjustment";
    return false;
}

static bool is_clear(const Cut *cut, const Contenders *contenders, size_t going,
                     const char *where) {
    bool clear = is_clear_after(cut, contenders, going, where, "who goes on");
    for (size_t place = 1; clear && cut->order_matters && place < going; place++)
        clear = is_clear_after(cut, contenders, place, where, "who meets whom");
    return clear;
}

/* Orders those who have the same place in different groups, and keeps the best. */
static bool add_seeds(const Cut *cut, ScIndexList level, size_t kept, ScIndexList *seeds) {
    ScEvent *event = cut->at.event;
    ScRanking ranking =
        sc_rank_entrants(cut->at.stage->figures, level, &cut->at.stage->plan->rank_by);
    Contenders contenders = contenders_of(event, cut->at.stage, &cut->plays_on, &ranking);
    ScSection section = {.division = cut->at.division->name};
    if (!is_clear_after(
            cut, &contenders, kept,
            sc_format(event->arena, " across their groups%s", sc_where_text(event, &section)),
            "who goes on"))
        return false;
    ScIndexList order = sc_ranked_entrants(event, &ranking, cut->at.stage->last_round);
    for (size_t i = 0; i < kept && i < order.count; i++) {
        SC_PUSH(event->arena, *seeds, order.items[i]);
        if (cut->order_matters && i > 0 && ranking.ranks[i - 1] == ranking.ranks[i] &&
            cut->plays_on.count == 0)
            sc_diagnose(event->diagnostics, SC_SEVERITY_NOTE, "tie", NULL, 0,
                        "%s are level across their groups, so their seeds are drawn by lot",
                        sc_names_text(event, order.items + i - 1, 2));
    }
    return true;
}

static bool seed_by_place(const Cut *cut, const Contenders *groups, ScIndexList *seeds) {
    const ScStage *stage = cut->at.stage;
    size_t going = stage->plan->advance ? stage->plan->advance : SIZE_MAX;
    for (size_t place = 0; place < going || (place == going && stage->plan->best); place++) {
        ScIndexList level = {0};
        for (size_t i = 0; i < stage->groups.count; i++)
            if (place < groups[i].entrants.count)
                SC_PUSH(cut->at.event->arena, level, groups[i].entrants.items[place]);
        if (level.count == 0)
            break;
        if (level.count == 1)
            SC_PUSH(cut->at.event->arena, *seeds, level.items[0]);
        else if (!add_seeds(cut, level, place < going ? level.count : stage->plan->best, seeds))
            return false;
    }
    return true;
}

static bool seed_crossed(const Cut *cut, const Contenders *groups, ScIndexList *seeds) {
    size_t count = cut->at.stage->groups.count;
    if (count < 2 || (count & (count - 1)) != 0) {
        DOUBT(cut, "group",
              "a crossed knockout needs 2, 4, 8 or 16 groups, and so on, but there are %zu", count);
        return false;
    }
    for (size_t i = 0; i < 2 * count; i++)
        SC_PUSH(cut->at.event->arena, *seeds,
                i % 2 < groups[i / 2].entrants.count ? groups[i / 2].entrants.items[i % 2]
                                                     : SC_NOBODY);
    return true;
}

/* Whether a tie among those who go on would change the next stage. */
static bool takes_seeds(const ScStage *stage) {
    bool takes = stage->system->is_bracket && !stage->plan->drawn;
    SC_EACH(const ScPot, pot, stage->plan->pots)
        takes |= pot->top > 0;
    return takes;
}

/* One who drops after the next stage is drawn keeps their place in it, and forfeits. Until a match
   of it is played, the organiser may prefer to send on someone else. */
static void warn_of_drops(ScAt at, ScIndexList later, ScIndexList seeds) {
    ScEvent *event = at.event;
    uint32_t round = at.stage->last_round + 1;
    if (sc_is_history(at.division) || !at.stage->plan->advance ||
        sc_who_played(event, later).count > 0)
        return;
    SC_EACH(const uint32_t, entrant, seeds) {
        if (*entrant != SC_NOBODY && sc_has_dropped(event, *entrant, round))
            SC_ENTRANT_REMARK(event, SC_SEVERITY_WARNING, "drop", *entrant,
                              "`%s` dropped before `%s`, but is in its draw, so forfeits",
                              sc_entrant_at(event, *entrant)->name, at.stage[1].plan->name)
                ->help = sc_format(
                event->arena,
                "to draw again without them, remove its matches; to keep the "
                "draw, say that they `dropped` after round %u, and enter a forfeit for it",
                (unsigned)round);
    }
}

bool sc_advance(ScAt at, ScIndexList later, ScIndexList *seeds) {
    ScEvent *event = at.event;
    const ScStagePlan *plan = at.stage->plan, *next = at.stage[1].plan;
    uint32_t resting = sc_is_history(at.division) ? SC_NONE : sc_first_pairing(event, later);
    Cut cut = {at, sc_index_entrants(event->arena, sc_entrants_in(event, later)),
               takes_seeds(at.stage + 1), resting == SC_NONE ? &event->obstacles : event->misfits,
               resting == SC_NONE ? 0 : sc_match_at(event, resting)->line};
    Contenders *groups = SC_NEW_ARRAY(event->arena, Contenders, at.stage->groups.count);
    bool clear = true;
    for (size_t i = 0; i < at.stage->groups.count; i++) {
        const ScGroup *group = &at.stage->groups.items[i];
        const char *where = sc_where_text(event, &group->section);
        groups[i] = contenders_of(event, at.stage, &cut.plays_on, &group->ranking);
        clear &= is_clear(&cut, &groups[i],
                          plan->advance ? plan->advance : groups[i].entrants.count, where) &&
                 (!plan->best || is_clear_after(&cut, &groups[i], plan->advance + 1, where,
                                                "who may go on among the best of the rest"));
    }
    *seeds = (ScIndexList){0};
    if (!clear ||
        !(next->crossed ? seed_crossed(&cut, groups, seeds) : seed_by_place(&cut, groups, seeds)))
        return false;
    warn_of_drops(at, later, *seeds);
    return true;
}

/* How many of the first `places` are ahead of all the rest. */
static size_t clear_leaders(const Contenders *contenders, size_t places) {
    const uint32_t *ranks = contenders->ranks.items;
    if (places >= contenders->ranks.count)
        return contenders->ranks.count;
    while (places > 0 && ranks[places - 1] == ranks[places])
        places--;
    return places;
}

static ScIndexList would_advance(const ScEvent *event, const ScStage *stage) {
    const ScStagePlan *plan = stage->plan;
    ScEntrantMap plays_on =
        sc_index_entrants(event->arena, sc_entrants_in(event, stage[1].matches));
    ScIndexList going = {0}, placed_next = {0};
    bool next_are_known = true;
    SC_EACH(const ScGroup, group, stage->groups) {
        Contenders all = contenders_of(event, stage, &plays_on, &group->ranking);
        bool has_begun = group->ranking.figures->table.matches.count > 0;
        size_t leaders = has_begun ? clear_leaders(&all, plan->advance) : 0;
        for (size_t place = 0; place < leaders; place++)
            SC_PUSH(event->arena, going, all.entrants.items[place]);
        if (all.entrants.count <= plan->advance)
            continue;
        SC_PUSH(event->arena, placed_next, all.entrants.items[plan->advance]);
        next_are_known &= leaders == plan->advance && clear_leaders(&all, leaders + 1) > leaders;
    }
    if (!plan->best || !next_are_known || placed_next.count == 0)
        return going;
    ScRanking ranking = sc_rank_entrants(stage->figures, placed_next, &plan->rank_by);
    Contenders next = contenders_of(event, stage, &plays_on, &ranking);
    for (size_t place = 0, best = clear_leaders(&next, plan->best); place < best; place++)
        SC_PUSH(event->arena, going, next.entrants.items[place]);
    return going;
}

ScIndexList sc_going_on(const ScEvent *event, const ScStage *stage) {
    ScIndexList going = {0}, through = stage[1].is_set ? sc_members_of(event, stage + 1)
                                                       : would_advance(event, stage);
    SC_EACH(const uint32_t, entrant, through) {
        if (!sc_has_dropped(event, *entrant, stage[1].first_round) &&
            !sc_is_spare(stage + 1, *entrant))
            SC_PUSH(event->arena, going, *entrant);
    }
    return going;
}

ScIndexList sc_rows_behind(ScAt at, uint32_t entrant) {
    enum { SMALL_GROUP = 12 };
    const ScStage *before = sc_stage_before(at);
    ScIndexList rows = {0};
    for (size_t i = 0; before && i < before->groups.count; i++) {
        const ScGroup *group = &before->groups.items[i];
        if (sc_place_in(&group->ranking, entrant) == SC_NONE)
            continue;
        SC_EACH(const uint32_t, match, group->matches) {
            if (group->matches.count <= SMALL_GROUP ||
                sc_match_side_of(sc_match_at(at.event, *match), entrant) != SC_NONE)
                SC_PUSH(at.event->arena, rows, *match);
        }
    }
    return rows;
}

/* One who would be in the stage, had they not dropped as the one before ended. Or SC_NONE. */
static uint32_t find_late_drop(ScAt at) {
    const ScStage *before = sc_stage_before(at);
    ScEntrantMap through = sc_index_entrants(at.event->arena, at.stage->entrants);
    for (size_t i = 0; before && i < before->groups.count; i++) {
        const ScRanking *ranking = &before->groups.items[i].ranking;
        size_t going = before->plan->advance ? before->plan->advance : ranking->count;
        for (size_t place = 0; place < going && place < ranking->count; place++) {
            uint32_t entrant = sc_ranked_entrant(ranking, place);
            if (sc_entrant_at(at.event, entrant)->dropped == before->last_round &&
                !sc_holds_entrant(&through, entrant))
                return entrant;
        }
    }
    return SC_NONE;
}

void sc_explain_contradiction(ScAt at, ScDiagnostic *misfit) {
    uint32_t late_drop = find_late_drop(at);
    sc_offer_redraw(
        at.event, misfit,
        late_drop == SC_NONE
            ? "if an earlier result was corrected, remove the later matches that it changes"
            : sc_format(at.event->arena,
                        "`%s` dropped before `%s` and is not seeded; if they left after it was "
                        "drawn, say that they `dropped` after round %u, and otherwise remove its "
                        "matches",
                        sc_entrant_at(at.event, late_drop)->name, at.stage->plan->name,
                        (unsigned)at.stage->first_round));
}

void sc_refuse_unqualified(ScAt at, uint32_t match, uint32_t entrant) {
    ScIndexList rows = sc_rows_behind(at, entrant);
    size_t side = sc_match_side_of(sc_match_at(at.event, match), entrant);
    sc_explain_contradiction(
        at, SC_SIDE_ERROR(at.event, "misfit", match, side, "`%s` does not reach the stage `%s`%s%s",
                          sc_entrant_at(at.event, entrant)->name, at.stage->plan->name,
                          rows.count ? ", by the results at " : "", sc_rows_text(at.event, rows)));
}
