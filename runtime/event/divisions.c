/* Sorts the entrants and the rows into divisions, and invites the entrants of each. Afterwards each
   row is in one division, whose entrants include all its sides and are in the order of their
   seeds. A division with nobody in it is left out. */
#include "runtime/event/replay.h"

#include "runtime/base/suggest.h"

#include <string.h>

/* While the entrants and the rows are sorted. */
typedef struct {
    ScEvent *event;
    ScMap by_key; /* to the index of a division; that with no name has the empty key */
} Sorter;

/* A new one is added. */
static ScDivision *division_of(Sorter *sorter, const char *name) {
    ScEvent *event = sorter->event;
    const char *key = name ? sc_name_key(event->arena, name, strlen(name)) : "";
    uint32_t next = (uint32_t)event->divisions.count,
             index = sc_map_intern(event->arena, &sorter->by_key, key, strlen(key), next);
    if (index == next)
        SC_PUSH(event->arena, event->divisions, (ScDivision){.name = name});
    return &event->divisions.items[index];
}

/* An unknown division is reported once, at the place given. */
static ScDivision *division_named(Sorter *sorter, const char *name, const char *file,
                                  uint32_t line) {
    ScEvent *event = sorter->event;
    size_t known = event->divisions.count;
    ScDivision *division = division_of(sorter, name);
    if (event->divisions.count == known || !name || event->plan->divisions.count == 0)
        return division;
    ScSuggestion near = {.word = name};
    SC_EACH(const ScDivisionPlan, plan, event->plan->divisions)
        sc_suggest(&near, plan->name);
    sc_at_field("division", sc_diagnose(event->diagnostics, SC_SEVERITY_ERROR, "division", file,
                                        line, "the rules declare no division `%s`", name))
        ->help = near.best ? sc_format(event->arena, "did you mean `%s`?", near.best)
                           : sc_format(event->arena, "add `division \"%s\"` to the event", name);
    return division;
}

/* If so, the event is left with none. */
static bool has_too_many(ScEvent *event, const char *file, uint32_t line) {
    if (event->divisions.count <= SC_MAX_DIVISIONS)
        return false;
    sc_hint(event->diagnostics,
            sc_diagnose(event->diagnostics, SC_SEVERITY_ERROR, "limit", file, line,
                        "an event can have at most %d divisions", SC_MAX_DIVISIONS),
            (ScHint){NULL, "division", "NAME", "to take one at a time"});
    event->divisions.count = 0;
    return true;
}

static bool is_wanted(const ScEvent *event, const char *division) {
    return !event->only_division || sc_same_name(division, event->only_division);
}

/* The one division that an entrant who names none can be in. SC_NONE if there are several. */
static uint32_t only_open_division(Sorter *sorter) {
    const ScEvent *event = sorter->event;
    uint32_t only = SC_NONE;
    for (uint32_t i = 0; i < event->divisions.count; i++) {
        const ScDivision *division = &event->divisions.items[i];
        if (sc_is_history(division) || division->entrants.count + division->matches.count == 0)
            continue;
        if (only != SC_NONE)
            return SC_NONE;
        only = i;
    }
    if (only != SC_NONE)
        return only;
    const ScDivision *unnamed = division_of(sorter, NULL);
    return (uint32_t)(unnamed - event->divisions.items);
}

/* For each entrant, whether they have a row in a division that is not retired. */
static const bool *who_has_rows(const ScEvent *event) {
    bool *has_row = SC_NEW_ARRAY(event->arena, bool, event->ledger->roster->entrants.count);
    SC_EACH(const ScDivision, division, event->divisions) {
        for (size_t i = 0; i < division->matches.count && !sc_is_history(division); i++) {
            const ScMatch *match = sc_match_at(event, division->matches.items[i]);
            SC_EACH_SIDE(side, match)
                has_row[match->sides[side]] = true;
        }
    }
    return has_row;
}

static void sort_entrants(Sorter *sorter) {
    ScEvent *event = sorter->event;
    const ScRoster *roster = event->ledger->roster;
    const bool *has_row = who_has_rows(event);
    ScIndexList unsorted = {0};
    for (uint32_t i = 0; i < roster->entrants.count; i++) {
        const ScEntrant *entrant = sc_entrant_at(event, i);
        if (entrant->division && is_wanted(event, entrant->division)) {
            ScDivision *division =
                division_named(sorter, entrant->division, event->entrants_file, entrant->line);
            SC_PUSH(event->arena, division->entrants, i);
            if (has_too_many(event, event->entrants_file, entrant->line))
                return;
        } else if (!entrant->division && entrant->line && !(has_row[i] && event->only_division)) {
            SC_PUSH(event->arena, unsorted, i);
        }
    }
    uint32_t only =
        unsorted.count > 0 && !event->only_division ? only_open_division(sorter) : SC_NONE;
    SC_EACH(const uint32_t, index, unsorted) {
        const ScEntrant *entrant = sc_entrant_at(event, *index);
        if (only != SC_NONE)
            SC_PUSH(event->arena, event->divisions.items[only].entrants, *index);
        else if (!has_row[*index] && entrant->dropped != 0 && !event->only_division)
            sc_diagnose(&event->obstacles, SC_SEVERITY_ERROR, "division", event->entrants_file,
                        entrant->line, "`%s` has no division", entrant->name)
                ->field = "division";
    }
}

static ScIndexList in_seed_order(ScAt at, ScIndexList entrants, ScRanking *ranking) {
    if (at.event->plan->invite_by.count == 0)
        return entrants;
    *ranking =
        sc_rank(sc_figures_of(at, entrants, (ScIndexList){0}, NULL), &at.event->plan->invite_by);
    return sc_ranked_entrants(at.event, ranking, 0);
}

static bool can_be_invited(ScAt at, uint32_t index) {
    const ScEntrant *entrant = sc_entrant_at(at.event, index);
    if (sc_is_history(at.division))
        sc_diagnose(at.event->diagnostics, SC_SEVERITY_ERROR, "division", at.event->entrants_file,
                    entrant->line, "`%s` cannot enter %s, which is retired", entrant->name,
                    at.division->name)
            ->field = "division";
    if (sc_is_history(at.division) || sc_never_started(entrant))
        return false;
    bool is_late = entrant->joined > 1 && sc_system_of(at.event->plan->stages.items)->is_bracket;
    if (is_late)
        SC_ENTRANT_REMARK(at.event, SC_SEVERITY_WARNING, "round", index,
                          "`%s` joins in round %u, but a bracket is fixed at the start, so they "
                          "are left out",
                          entrant->name, (unsigned)entrant->joined)
            ->help = "correct when they `joined`, or remove them from the entrants";
    return !is_late;
}

/* One who dropped before the start, but after the draw, forfeits. With a reserve waiting, the
   organiser may as well mean to replace them. */
static void check_early_drops(ScAt at, ScIndexList drawn, bool has_reserve) {
    ScEvent *event = at.event;
    ScEntrantMap played = sc_who_played(event, at.division->matches);
    SC_EACH(const uint32_t, index, drawn) {
        const ScEntrant *entrant = sc_entrant_at(event, *index);
        if (!sc_never_started(entrant) || sc_holds_entrant(&played, *index))
            continue;
        if (has_reserve)
            SC_ENTRANT_REMARK(event, SC_SEVERITY_ERROR, "drop", *index,
                              "`%s` dropped before the start, but is in the draw, where a reserve "
                              "could take their place",
                              entrant->name)
                ->help = "to draw again with the reserve, remove the matches; to keep the draw, "
                         "say that they `dropped` after round 1, and enter a forfeit for it";
        else
            SC_ENTRANT_REMARK(event, SC_SEVERITY_WARNING, "drop", *index,
                              "`%s` dropped before the start, but is in the draw, so forfeits",
                              entrant->name)
                ->help = "to draw again without them, remove the matches that are not yet played";
    }
}

/* Those of the first stage. */
static ScEntrantMap spares_among(ScEvent *event, ScIndexList entrants) {
    ScStage first = {.plan = event->plan->stages.items};
    ScDivision division = {.entrants = entrants, .stages = {&first, 1, 1}};
    sc_find_spares((ScAt){event, &division, &first});
    return first.spares;
}

/* Whoever has a row is in, whatever has changed since. The best of the rest fill up. Spares come on
   top of that number. */
static void invite(ScAt at) {
    ScEvent *event = at.event;
    ScIndexList playing = sc_entrants_in(event, at.division->matches), all = at.division->entrants,
                invited = {0};
    ScEntrantMap plays = sc_index_entrants(event->arena, playing),
                 listed = sc_index_entrants(event->arena, all);
    SC_EACH(const uint32_t, entrant, playing)
        sc_add_entrant(event->arena, &all, &listed, *entrant);
    ScRanking ranking = {0};
    ScIndexList seeds = in_seed_order(at, all, &ranking);
    size_t limit = event->plan->invited ? event->plan->invited : SIZE_MAX, taken = playing.count,
           last = SIZE_MAX;
    bool has_reserve = false;
    ScEntrantMap spares = spares_among(event, all);
    SC_EACH(const uint32_t, entrant, playing)
        taken -= sc_holds_entrant(&spares, *entrant);
    for (size_t i = 0; i < seeds.count; i++) {
        bool has_row = sc_holds_entrant(&plays, seeds.items[i]);
        if (sc_holds_entrant(&spares, seeds.items[i])) {
            if (has_row || can_be_invited(at, seeds.items[i]))
                SC_PUSH(event->arena, invited, seeds.items[i]);
            continue;
        }
        if (!has_row && taken < limit && sc_never_started(sc_entrant_at(event, seeds.items[i])))
            SC_PUSH(event->arena, at.division->withdrawn, seeds.items[i]);
        if (!has_row && !can_be_invited(at, seeds.items[i]))
            continue;
        has_reserve |= !has_row && taken >= limit;
        if (has_row || taken < limit) {
            SC_PUSH(event->arena, invited, seeds.items[i]);
            taken += !has_row;
            last = has_row ? SIZE_MAX : i;
        } else if (last != SIZE_MAX && ranking.ranks && ranking.ranks[last] == ranking.ranks[i]) {
            sc_diagnose(event->diagnostics, SC_SEVERITY_NOTE, "tie", event->entrants_file,
                        sc_entrant_at(event, seeds.items[i])->line,
                        "`%s` is level with `%s` for the last invitation, and lost it by lot",
                        sc_entrant_at(event, seeds.items[i])->name,
                        sc_entrant_at(event, seeds.items[last])->name);
        }
    }
    at.division->entrants = invited;
    if (!sc_is_history(at.division))
        check_early_drops(at, playing, has_reserve);
}

/* False if there are too many divisions. A section's is looked up only for its first row. */
static bool sort_rows(Sorter *sorter) {
    ScEvent *event = sorter->event;
    ScMap of_section = {0};
    for (uint32_t index = 0; index < event->ledger->matches.count; index++) {
        const ScMatch *match = sc_match_at(event, index);
        uint32_t division = sc_map_get(&of_section, &match->section, sizeof match->section);
        if (division == SC_NONE) {
            const ScDivision *found = division_named(sorter, sc_section_of(event, index)->division,
                                                     event->results_file, match->line);
            division =
                sc_map_intern(event->arena, &of_section, &match->section, sizeof match->section,
                              (uint32_t)(found - event->divisions.items));
        }
        SC_PUSH(event->arena, event->divisions.items[division].matches, index);
        if (has_too_many(event, event->results_file, match->line))
            return false;
    }
    return true;
}

void sc_find_divisions(ScEvent *event) {
    Sorter sorter = {.event = event};
    SC_EACH(const ScDivisionPlan, plan, event->plan->divisions)
        division_of(&sorter, plan->name)->plan = plan;
    if (!sort_rows(&sorter))
        return;
    sort_entrants(&sorter);
    size_t used = 0;
    SC_EACH(ScDivision, division, event->divisions) {
        invite((ScAt){event, division, NULL});
        if (division->entrants.count > 0)
            event->divisions.items[used++] = *division;
    }
    event->divisions.count = used;
}
