/* Who is still in, and the places that are settled. Stages are gone through in order, so
   each entrant ends with the place that their last one gives them. */
#include "runtime/event/knockout/common.h"

typedef struct {
    ScAt at;
    ScEntrantMap seeds;
    ScEntrantMap waiting; /* those who have a match to play */
} Placer;

static ScParticipant *participant_of(const Placer *placer, uint32_t entrant) {
    return &placer->at.division->participants.items[sc_entrant_value(&placer->seeds, entrant)];
}

static void play_until(const Placer *placer, uint32_t entrant, uint32_t round) {
    if (entrant >= SC_UNDECIDED_SIDE)
        return;
    ScParticipant *participant = participant_of(placer, entrant);
    participant->last_round = round > participant->last_round ? round : participant->last_round;
}

/* One who has dropped forfeits their later rows, without being there for them. */
static void note_row(const Placer *placer, const ScMatch *match, uint32_t round) {
    SC_EACH_SIDE(side, match)
        if (!sc_has_dropped(placer->at.event, match->sides[side], round))
            play_until(placer, match->sides[side], round);
}

static void expect(const Placer *placer, uint32_t entrant, uint32_t round) {
    if (entrant < SC_UNDECIDED_SIDE && !sc_has_dropped(placer->at.event, entrant, round))
        play_until(placer, entrant, round);
}

/* A tie is sure of its sides, of a winner who waits for the draw, and of both in a tie whose loser
   it takes. */
static void expect_sides(const Placer *placer, const ScStage *stage, const ScTie *tie,
                         uint32_t round) {
    for (size_t side = 0; side < 2; side++) {
        ScTieSource from = tie->sources[side];
        const ScTie *source = from.tie == SC_NONE ? NULL : &stage->ties.items[from.tie];
        expect(placer, source && !from.loser ? source->winner : tie->sides[side], round);
        for (size_t each = 0; each < 2 && source && from.loser; each++)
            if (source->winner == SC_UNDECIDED_SIDE)
                expect(placer, source->sides[each], round);
    }
}

/* A row that gives no round has that of its leg. */
static void note_ties(const Placer *placer, const ScStage *stage) {
    SC_EACH(const ScTie, tie, stage->ties) {
        SC_EACH(const ScLeg, leg, tie->schedule) {
            if (leg->match != SC_NONE)
                note_row(placer, sc_match_at(placer->at.event, leg->match), leg->round);
            if (leg->is_due)
                expect_sides(placer, stage, tie, leg->round);
        }
    }
}

static void note_heats(const Placer *placer, const ScStage *stage) {
    SC_EACH(const ScHeat, heat, stage->heats) {
        if (heat->match != SC_NONE)
            note_row(placer, sc_match_at(placer->at.event, heat->match), heat->round);
        SC_EACH(const ScHeatSide, side, heat->sides) {
            if (heat->order.count == 0 && sc_is_expected(placer->at.event, heat, side))
                play_until(placer, side->entrant, heat->round);
        }
    }
}

static bool is_out_unranked(const ScStage *stage, const ScGroup *group, size_t position) {
    return group->ranking.ranks[position] == 0 &&
           (group->places ? group->places[position] != 0 : stage->is_over);
}

/* How many went on from a stage, only to be left without a place. */
static uint32_t unranked_after(const Placer *placer, const ScStage *stage) {
    uint32_t count = 0;
    while (++stage <= &SC_LAST(placer->at.division->stages)) {
        SC_EACH(const ScGroup, group, stage->groups) {
            size_t end = group->ranking.count;
            for (size_t i = end - group->ranking.unranked; i < end; i++)
                count += is_out_unranked(stage, group, i);
        }
    }
    return count;
}

/* From one table, those who do not go on are placed by it. From several, they share a place. */
static void place_the_rest(const Placer *placer, const ScStage *stage) {
    ScEntrantMap going =
        sc_index_entrants(placer->at.event->arena, sc_members_of(placer->at.event, &stage[1]));
    uint32_t ahead = (uint32_t)going.count - unranked_after(placer, stage), place = ahead + 1,
             rank = 0;
    SC_EACH(const ScGroup, group, stage->groups) {
        for (size_t i = 0; i < group->ranking.count; i++) {
            uint32_t entrant = sc_ranked_entrant(&group->ranking, i);
            if (sc_holds_entrant(&going, entrant) || group->ranking.ranks[i] == 0)
                continue;
            if (stage->groups.count == 1 && group->ranking.ranks[i] != rank)
                place = ahead + 1;
            rank = group->ranking.ranks[i];
            participant_of(placer, entrant)->place = place;
            ahead++;
        }
    }
}

/* Of a stage under way. A spare is sure of none, and under `until` any round may be one's last. */
static uint32_t sure_round(const Placer *placer, const ScStage *stage, const ScGroup *group,
                           uint32_t entrant) {
    if (sc_is_spare(stage, entrant))
        return 0;
    if (stage->plan->until.count == 0)
        return stage->last_round;
    uint32_t round = group->open_round;
    bool is_clear = sc_entrant_at(placer->at.event, entrant)->joined <= round &&
                    !sc_has_finished(stage, entrant, round) &&
                    !sc_holds_entrant(&placer->waiting, entrant);
    return is_clear ? round : 0;
}

static void settle_stage(const Placer *placer, const ScStage *stage) {
    bool is_last = stage == &SC_LAST(placer->at.division->stages);
    note_ties(placer, stage);
    note_heats(placer, stage);
    if (!is_last && stage[1].is_set)
        place_the_rest(placer, stage);
    SC_EACH(const ScGroup, group, stage->groups) {
        for (size_t i = 0; i < group->ranking.count; i++) {
            uint32_t entrant = sc_ranked_entrant(&group->ranking, i);
            participant_of(placer, entrant)->unranked = is_out_unranked(stage, group, i);
            if (participant_of(placer, entrant)->unranked)
                continue;
            if (group->places || (is_last && stage->is_over))
                participant_of(placer, entrant)->place =
                    group->places ? group->places[i] : group->ranking.ranks[i];
            else if (!stage->is_over &&
                     sc_entrant_at(placer->at.event, entrant)->dropped == SC_NONE)
                play_until(placer, entrant, sure_round(placer, stage, group, entrant));
        }
    }
}

static int by_place(const void *a, const void *b, const void *context) {
    (void)context;
    const ScParticipant *one = a, *other = b;
    if (one->unranked != other->unranked)
        return SC_ORDER(one->unranked, other->unranked);
    return one->place != other->place ? SC_ORDER(one->place, other->place)
                                      : SC_ORDER(other->locked, one->locked);
}

void sc_settle_places(ScEvent *event, ScDivision *division) {
    Placer placer = {{event, division, &SC_LAST(division->stages)},
                     .seeds = sc_index_entrants(event->arena, division->entrants)};
    uint32_t played_through = 0;
    SC_EACH(const uint32_t, entrant, division->entrants)
        SC_PUSH(event->arena, division->participants, (ScParticipant){.entrant = *entrant});
    SC_EACH(const uint32_t, index, division->matches) {
        const ScMatch *match = sc_match_at(event, *index);
        note_row(&placer, match, match->round);
        for (size_t side = 0; match->fixture && side < match->count; side++)
            sc_map_intern(event->arena, &placer.waiting, &match->sides[side], sizeof(uint32_t), 0);
        if (sc_was_contested(match) && match->round > played_through)
            played_through = match->round;
    }
    SC_EACH(const ScStage, stage, division->stages) {
        if (stage->is_set)
            settle_stage(&placer, stage);
    }
    SC_EACH(ScParticipant, participant, division->participants)
        participant->locked = !participant->place && !participant->unranked &&
                              !sc_is_history(division) && !division->is_over &&
                              !sc_has_dropped(event, participant->entrant, played_through + 1);
    if (division->is_over)
        sc_award_prizes(placer.at);
    sc_sort(event->arena, division->participants.items, division->participants.count,
            sizeof(ScParticipant), by_place, NULL);
}
