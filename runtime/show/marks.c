#include "runtime/show/marks.h"

static void mark_annulled(ScArena *arena, ScMatchMark *marks, const ScRanking *ranking) {
    ScIndexList annulled = sc_annulled_matches(arena, ranking);
    SC_EACH(const uint32_t, match, annulled)
        marks[*match].is_annulled = true;
}

static void mark_stage(ScArena *arena, ScMatchMark *marks, const ScStage *stage) {
    SC_EACH(const ScTie, tie, stage->ties)
        SC_EACH(const ScLeg, leg, tie->schedule)
            if (leg->match != SC_NONE)
                marks[leg->match].label = leg->label;
    SC_EACH(const ScHeat, heat, stage->heats)
        if (heat->match != SC_NONE)
            marks[heat->match].label = heat->label;
    SC_EACH(const ScGroup, group, stage->groups)
        mark_annulled(arena, marks, &group->ranking);
}

const ScMatchMark *sc_mark_matches(ScArena *arena, const ScLedger *ledger, const ScEvent *event,
                                   ScStandingList standings) {
    ScMatchMark *marks = SC_NEW_ARRAY(arena, ScMatchMark, ledger->matches.count);
    for (size_t i = 0; event && event->ledger == ledger && i < event->divisions.count; i++)
        SC_EACH(const ScStage, stage, event->divisions.items[i].stages)
            mark_stage(arena, marks, stage);
    SC_EACH(const ScStanding, standing, standings)
        mark_annulled(arena, marks, &standing->ranking);
    return marks;
}
