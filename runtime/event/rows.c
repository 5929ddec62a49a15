/* Which of a division's waiting rows and adjustments are a stage's, and whether they fit it.

   A row goes to the stage that it names, or else to that of its round. So does an adjustment, or
   else to the first stage in which its entrant has its group, or else to the first of all. The last
   stage takes whatever is left, so nothing is passed over. */
#include "runtime/event/replay.h"

#include "runtime/base/suggest.h"

#include <string.h>

void sc_check_stage_names(ScEvent *event) {
    ScMap told = {0};
    for (uint32_t match = 0; match < event->ledger->matches.count; match++) {
        const char *name = sc_section_of(event, match)->stage;
        if (!name)
            continue;
        ScSuggestion near = {.word = name};
        bool is_known = false;
        SC_EACH(const ScStagePlan, plan, event->plan->stages)
            is_known |= sc_same_name(plan->name, name);
        if (is_known || sc_map_intern(event->arena, &told, name, strlen(name), match) != match)
            continue;
        SC_EACH(const ScStagePlan, plan, event->plan->stages)
            sc_suggest(&near, plan->name);
        SC_ROW_ERROR(event, "label", match, "the event has no stage `%s`", name)->help =
            near.best ? sc_format(event->arena, "did you mean `%s`?", near.best) : NULL;
    }
}

static ScRowVerdict judge_by_labels(ScAt at, uint32_t index) {
    const ScMatch *match = sc_match_at(at.event, index);
    const char *stage = sc_section_of(at.event, index)->stage;
    if (stage && sc_is_planned(at.event))
        return sc_same_name(stage, at.stage->plan->name) ? SC_ROW_HERE : SC_ROW_LATER;
    if (sc_is_last_stage(at))
        return SC_ROW_HERE;
    if (match->round > at.stage->last_round)
        return SC_ROW_LATER;
    return match->is_round_guessed ? SC_ROW_UNCLEAR : SC_ROW_HERE;
}

ScIndexList sc_rows_due(ScAt at, ScIndexList queue) {
    ScIndexList due = {0};
    SC_EACH(const uint32_t, row, queue) {
        if (judge_by_labels(at, *row) == SC_ROW_HERE)
            SC_PUSH(at.event->arena, due, *row);
    }
    return due;
}

void sc_take_rows(ScAt at, ScIndexList *queue) {
    ScArena *arena = at.event->arena;
    ScRowVerdict *verdicts = SC_NEW_ARRAY(arena, ScRowVerdict, queue->count);
    for (size_t i = 0; i < queue->count; i++)
        verdicts[i] = judge_by_labels(at, queue->items[i]);
    if (at.stage->system->claim_rows && !sc_is_last_stage(at))
        at.stage->system->claim_rows(at, *queue, verdicts);
    ScIndexList later = {0};
    for (size_t i = 0; i < queue->count; i++) {
        if (verdicts[i] == SC_ROW_HERE)
            SC_PUSH(arena, at.stage->matches, queue->items[i]);
        else if (verdicts[i] == SC_ROW_LATER)
            SC_PUSH(arena, later, queue->items[i]);
        else
            SC_ROW_ERROR(at.event, "round", queue->items[i],
                         "this match's round has no number, and the stage `%s` has rounds left, so "
                         "its stage cannot be told",
                         at.stage->plan->name)
                ->help = "give the round's number, or the match's `stage`";
    }
    *queue = later;
}

/* One who has left may still have a bye, a fixture or a forfeit. */
static void check_not_dropped(ScEvent *event, uint32_t index, size_t side) {
    const ScMatch *match = sc_match_at(event, index);
    const ScEntrant *entrant = sc_entrant_at(event, match->sides[side]);
    if (sc_never_started(entrant) || entrant->dropped < match->round)
        SC_SIDE_ERROR(event, "drop", index, side,
                      "`%s` plays here, but %s says that they dropped %s", entrant->name,
                      sc_listing_text(event, match->sides[side]),
                      sc_never_started(entrant)
                          ? "before the start"
                          : sc_format(event->arena, "after round %u", (unsigned)entrant->dropped))
            ->help =
            "correct the match, or say that they `dropped` after the last round that they played";
}

/* Where a round is one match of everyone, it may have another, such as a sprint. That has mostly
   the same sides, which a slip at one of two tables does not. */
static bool is_further_match(ScAt at, const ScMap *turns, const ScMatch *match) {
    const ScLevel *level = at.event->ledger->level;
    if (!sc_has_pods(level) || at.stage->system->is_bracket || sc_match_is_bye(match) ||
        (!level->sides.is_everyone && at.stage->entrants.count > level->sides.most))
        return false;
    size_t named = 0, again = 0;
    SC_EACH_SIDE(side, match) {
        uint32_t turn[] = {match->sides[side], match->round},
                 first = sc_map_get(turns, turn, sizeof turn);
        named++;
        again += first != SC_NONE && !sc_match_is_bye(sc_match_at(at.event, first));
    }
    return 2 * again > named;
}

/* Whether two rows may be legs of one tie, which may share a round. */
static bool are_legs(ScAt at, const ScMatch *one, const ScMatch *other) {
    return at.stage->plan->legs > 0 && !sc_match_is_bye(one) &&
           sc_match_side_of(other, one->sides[0]) != SC_NONE &&
           sc_match_side_of(other, one->sides[1]) != SC_NONE;
}

void sc_check_sides(ScAt at) {
    ScEvent *event = at.event;
    ScArena *scratch = sc_arena_child(event->arena);
    ScMap turns = {0};
    SC_EACH(const uint32_t, index, at.stage->matches) {
        const ScMatch *match = sc_match_at(event, *index);
        bool was_played = sc_was_contested(match) && !sc_is_history(at.division);
        bool is_further = is_further_match(at, &turns, match);
        SC_EACH_SIDE(side, match) {
            uint32_t turn[] = {match->sides[side], match->round},
                     first = sc_map_intern(scratch, &turns, turn, sizeof turn, *index);
            if (match->round > 0 && first != *index && !is_further &&
                !are_legs(at, match, sc_match_at(event, first))) {
                SC_SIDE_ERROR(event, "round", *index, side,
                              "`%s` is already paired in round %u, at %s",
                              sc_entrant_at(event, turn[0])->name, (unsigned)match->round,
                              sc_row_text(event, first))
                    ->help = "correct the round or the name, or remove one of the matches";
                break;
            }
            if (was_played && sc_side_turned_up(match, side))
                check_not_dropped(event, *index, side);
        }
    }
    sc_arena_free(scratch);
}

/* These two return whether they found a fault. */
static bool refuse_absent_stranger(ScAt at, const ScEntrantMap *members, uint32_t index) {
    ScEvent *event = at.event;
    const ScMatch *match = sc_match_at(event, index);
    for (size_t side = 0; side < match->count; side++) {
        uint32_t entrant = match->sides[side];
        if (!match->by_side[side].is_absent || sc_holds_entrant(members, entrant))
            continue;
        ScEntrantMap invited = sc_index_entrants(event->arena, at.division->entrants);
        SC_ROW_ERROR(
            event, "misfit", index,
            "`%s` would count as absent from this match, but is not in its table of the stage `%s`",
            sc_entrant_at(event, entrant)->name, at.stage->plan->name)
            ->help =
            sc_holds_entrant(&invited, entrant)
                ? "under `sides all`, give each row its `stage`, and its `group` if it has one"
                : "under `sides all`, the entrants must list only those who take part";
        return true;
    }
    return false;
}

static bool refuse_uncounted(ScAt at, const ScGroup *group, uint32_t index) {
    const ScMatch *match = sc_match_at(at.event, index);
    for (size_t i = 0; match->count < group->section.entrants.count; i++) {
        uint32_t entrant = group->section.entrants.items[i];
        if (sc_match_side_of(match, entrant) != SC_NONE)
            continue;
        SC_ROW_ERROR(at.event, "misfit", index,
                     "`%s` is in the stage `%s`, but has no row in it, so would score nothing here",
                     sc_entrant_at(at.event, entrant)->name, at.stage->plan->name)
            ->help = "add their row to this match, with no place if they did not come";
        return true;
    }
    return false;
}

/* Who is absent was told from the rows' labels, before it was known who is in the stage. */
void sc_check_absences(ScAt at) {
    if (!at.event->ledger->level->sides.is_everyone || !at.stage->is_set ||
        !sc_is_planned(at.event) || sc_is_history(at.division))
        return;
    SC_EACH(const ScGroup, group, at.stage->groups) {
        ScEntrantMap members = sc_index_entrants(at.event->arena, group->section.entrants);
        SC_EACH(const uint32_t, index, group->matches) {
            const ScMatch *match = sc_match_at(at.event, *index);
            if (!match->fixture && !sc_match_is_bye(match) &&
                (refuse_absent_stranger(at, &members, *index) ||
                 refuse_uncounted(at, group, *index)))
                return;
        }
    }
}

/* A match that is put off takes a stage past its plan, a round at a time. A round that
   nothing leads up to is a slip. */
static uint32_t overrun(ScAt at, uint32_t planned) {
    ScMap used = {0};
    SC_EACH(const uint32_t, match, at.stage->matches)
        sc_map_intern(at.event->arena, &used, &sc_match_at(at.event, *match)->round, sizeof planned,
                      0);
    SC_EACH(const ScTie, tie, at.stage->ties)
        SC_EACH(const ScLeg, leg, tie->schedule)
            sc_map_intern(at.event->arena, &used, &leg->round, sizeof planned, 0);
    SC_EACH(const ScHeat, heat, at.stage->heats)
        sc_map_intern(at.event->arena, &used, &heat->round, sizeof planned, 0);
    uint32_t round = planned;
    while (sc_map_get(&used, &round, sizeof round) != SC_NONE)
        round++;
    return round > planned ? round - 1 : planned;
}

static const char *rounds_text(ScArena *arena, uint32_t first, uint32_t last) {
    if (last < first)
        return "no rounds";
    return first == last ? sc_format(arena, "only round %u", (unsigned)first)
                         : sc_format(arena, "rounds %u to %u", (unsigned)first, (unsigned)last);
}

uint32_t sc_check_rounds(ScAt at, uint32_t planned) {
    ScEvent *event = at.event;
    const ScStage *stage = at.stage;
    bool can_overrun = stage->system->can_overrun;
    uint32_t last = can_overrun ? overrun(at, planned) : planned;
    if (!can_overrun && planned == 0)
        return last;
    SC_EACH(const uint32_t, match, stage->matches) {
        uint32_t round = sc_match_at(event, *match)->round;
        if (round > 0 && (round < stage->first_round || round > last))
            SC_ROW_ERROR(event, "round", *match,
                         "this match is in round %u, but the stage `%s` has %s", (unsigned)round,
                         stage->plan->name, rounds_text(event->arena, stage->first_round, last))
                ->help =
                round < stage->first_round
                    ? "rounds are numbered through all the stages: correct the round, or the stage"
                : stage->ends_early
                    ? "`until` left too few for another round: correct the match, or remove it"
                : can_overrun ? "correct the round"
                              : "correct the round, or give the stage more rounds in the rules";
    }
    return last;
}

static bool has_round(ScAt at, uint32_t round) {
    return round >= at.stage->first_round &&
           (round <= at.stage->last_round || sc_is_last_stage(at));
}

/* `group` is the entrant's in this stage, or NULL. */
static bool adjusts_stage(ScAt at, const ScAdjustment *adjustment, const ScGroup *group) {
    if (sc_is_last_stage(at))
        return true;
    if (adjustment->stage)
        return sc_same_name(adjustment->stage, at.stage->plan->name);
    if (adjustment->round)
        return has_round(at, adjustment->round);
    return !adjustment->group || (group && sc_same_name(adjustment->group, group->section.group));
}

static void check_adjustment(ScAt at, const ScAdjustment *adjustment, const ScGroup *group) {
    ScEvent *event = at.event;
    const char *name = sc_entrant_at(event, adjustment->entrant)->name,
               *stage = at.stage->plan->name;
    if (adjustment->stage && !sc_same_name(adjustment->stage, stage))
        SC_ADJUSTMENT_ERROR(event, adjustment, "the event has no stage `%s`", adjustment->stage);
    else if (adjustment->round && !has_round(at, adjustment->round))
        SC_ADJUSTMENT_ERROR(event, adjustment, "round %u is not in the stage `%s`",
                            (unsigned)adjustment->round, stage)
            ->help = "correct the round or the stage, or leave one of them out";
    else if (adjustment->group && !(group && sc_same_name(adjustment->group, group->section.group)))
        SC_ADJUSTMENT_ERROR(event, adjustment, "`%s` is not in group `%s`", name,
                            adjustment->group);
    else if (!group && at.stage->is_set)
        SC_ADJUSTMENT_ERROR(event, adjustment, "`%s` is not in the stage `%s`", name, stage)->help =
            "give the `stage` whose table it changes";
}

static const ScGroup *group_of(ScAt at, const ScEntrantMap *groups, uint32_t entrant) {
    uint32_t place = sc_entrant_value(groups, entrant);
    return place == SC_NONE ? NULL : &at.stage->groups.items[place];
}

ScIndexList sc_adjustments_due(ScAt at, ScIndexList queue) {
    ScEntrantMap groups = sc_index_groups(at);
    ScIndexList due = {0};
    SC_EACH(const uint32_t, index, queue) {
        const ScAdjustment *adjustment = &at.event->ledger->adjustments.items[*index];
        if (adjusts_stage(at, adjustment, group_of(at, &groups, adjustment->entrant)))
            SC_PUSH(at.event->arena, due, *index);
    }
    return due;
}

void sc_take_adjustments(ScAt at, ScIndexList *queue) {
    ScEntrantMap groups = queue->count > 0 ? sc_index_groups(at) : (ScEntrantMap){0};
    ScIndexList later = {0};
    uint32_t checked = 0; /* a row has an adjustment for each of its amounts */
    SC_EACH(const uint32_t, index, *queue) {
        const ScAdjustment *adjustment = &at.event->ledger->adjustments.items[*index];
        const ScGroup *group = group_of(at, &groups, adjustment->entrant);
        if (!adjusts_stage(at, adjustment, group)) {
            SC_PUSH(at.event->arena, later, *index);
            continue;
        }
        SC_PUSH(at.event->arena, at.stage->adjustments, *index);
        sc_bucket_add(at.event->arena, &at.stage->adjusted, &adjustment->entrant,
                      sizeof adjustment->entrant, *index);
        if (adjustment->line != checked)
            check_adjustment(at, adjustment, group);
        checked = adjustment->line;
    }
    *queue = later;
}
