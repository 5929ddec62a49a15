/* A stage's groups. They are those that the entrants file gives, or else the draw's. Rows that do
   not fit the draw are a draw made by hand, and must then say everyone's group themselves. Either
   way, each entrant and each row ends in exactly one group. */
#include "runtime/event/replay.h"

#include <assert.h>
#include <string.h>

/* A to Z, then AA, AB and so on. */
static const char *group_name(ScArena *arena, size_t index) {
    return sc_format(arena, "%s%c", index < 26 ? "" : group_name(arena, index / 26 - 1),
                     (int)('A' + index % 26));
}

/* Without an event, new rows go on in the stage that the last row names. */
static const char *stage_label(ScAt at) {
    if (sc_is_planned(at.event))
        return at.division->stages.count > 1 ? at.stage->plan->name : NULL;
    ScIndexList rows = at.division->matches;
    return rows.count > 0 ? sc_section_of(at.event, SC_LAST(rows))->stage : NULL;
}

static ScGroup *add_group(ScAt at, const char *name) {
    SC_PUSH(at.event->arena, at.stage->groups,
            (ScGroup){.section = {
                          .division = at.division->name, .stage = stage_label(at), .group = name}});
    return &SC_LAST(at.stage->groups);
}

static ScGroup *group_named(ScAt at, ScMap *known, const char *name) {
    uint32_t next = (uint32_t)at.stage->groups.count;
    uint32_t index =
        sc_map_intern(at.event->arena, known, name ? name : "", name ? strlen(name) : 0, next);
    return index == next ? add_group(at, name) : &at.stage->groups.items[index];
}

/* Shorter names first, so that 2 comes before 10, and Z before AA. */
static int by_name(const void *a, const void *b, const void *context) {
    (void)context;
    const char *one = ((const ScGroup *)a)->section.group,
               *other = ((const ScGroup *)b)->section.group;
    if (!one || !other)
        return SC_ORDER(one == NULL, other == NULL);
    return strlen(one) != strlen(other) ? SC_ORDER(strlen(one), strlen(other))
                                        : sc_compare_caseless(one, other);
}

static const char *given_group(ScAt at, uint32_t entrant) {
    return sc_stage_before(at) || sc_is_history(at.division)
               ? NULL
               : sc_entrant_at(at.event, entrant)->group;
}

static bool has_given_groups(ScAt at) {
    bool given = false;
    SC_EACH(const uint32_t, entrant, at.stage->entrants)
        given |= given_group(at, *entrant) != NULL;
    return given;
}

void sc_plan_groups(ScAt at) {
    size_t count = at.stage->plan->groups;
    if (!at.stage->system->is_bracket && has_given_groups(at)) {
        ScMap known = {0};
        SC_EACH(const uint32_t, entrant, at.stage->entrants) {
            ScGroup *group = group_named(at, &known, given_group(at, *entrant));
            SC_PUSH(at.event->arena, group->section.entrants, *entrant);
        }
    } else if (count > 1 && at.stage->is_set) {
        ScIndexList *drawn = sc_draw_groups(at);
        for (size_t i = 0; i < count; i++)
            add_group(at, group_name(at.event->arena, i))->section.entrants = drawn[i];
    } else {
        add_group(at, NULL)->section.entrants = sc_members_of(at.event, at.stage);
    }
}

ScEntrantMap sc_index_groups(ScAt at) {
    ScEntrantMap groups = {0};
    for (uint32_t i = 0; i < at.stage->groups.count; i++) {
        SC_EACH(const uint32_t, entrant, at.stage->groups.items[i].section.entrants)
            sc_map_intern(at.event->arena, &groups, entrant, sizeof *entrant, i);
    }
    return groups;
}

/* The first side that is not in the same group as the match's first, or else that one. */
static size_t odd_side(const ScMatch *match, const ScEntrantMap *groups) {
    uint32_t home = sc_entrant_value(groups, match->sides[0]);
    SC_EACH_SIDE(side, match) {
        if (sc_entrant_value(groups, match->sides[side]) != home)
            return side;
    }
    return 0;
}

/* The group that holds the row's sides, and that it names if it names one. Otherwise NULL. */
static ScGroup *group_of_row(ScAt at, const ScEntrantMap *groups, uint32_t index) {
    const ScMatch *match = sc_match_at(at.event, index);
    uint32_t home = sc_entrant_value(groups, match->sides[0]);
    if (home == SC_NONE || odd_side(match, groups) > 0)
        return NULL;
    ScGroup *group = &at.stage->groups.items[home];
    const char *written = sc_section_of(at.event, index)->group;
    return !written || sc_same_name(written, group->section.group) ? group : NULL;
}

static bool rows_fit(ScAt at) {
    ScEntrantMap groups = sc_index_groups(at);
    SC_EACH(const uint32_t, match, at.stage->matches) {
        if (!group_of_row(at, &groups, *match))
            return false;
    }
    return true;
}

/* Groups as the files state them, one entrant at a time. */
typedef struct {
    ScAt at;
    ScMap names;         /* to the index of a group */
    ScEntrantMap groups; /* likewise */
    ScEntrantMap rows;   /* to the row that put them there, unless the entrants file did */
} Stated;

static void put_in_group(Stated *stated, uint32_t entrant, const char *name) {
    ScArena *arena = stated->at.event->arena;
    ScGroup *group = group_named(stated->at, &stated->names, name);
    SC_PUSH(arena, group->section.entrants, entrant);
    sc_map_intern(arena, &stated->groups, &entrant, sizeof entrant,
                  (uint32_t)(group - stated->at.stage->groups.items));
}

static void state_groups(Stated *stated) {
    ScAt at = stated->at;
    at.stage->groups.count = 0;
    SC_EACH(const uint32_t, entrant, at.stage->entrants) {
        if (given_group(at, *entrant))
            put_in_group(stated, *entrant, given_group(at, *entrant));
    }
    SC_EACH(const uint32_t, index, at.stage->matches) {
        const ScMatch *match = sc_match_at(at.event, *index);
        const char *name = sc_section_of(at.event, *index)->group;
        SC_EACH_SIDE(side, match) {
            uint32_t entrant = match->sides[side];
            if (!name || sc_holds_entrant(&stated->groups, entrant))
                continue;
            put_in_group(stated, entrant, name);
            sc_map_intern(at.event->arena, &stated->rows, &entrant, sizeof entrant, *index);
        }
    }
}

/* "entrants.csv:3 puts `Bo` in group `A`". */
static const char *statement_of(const Stated *stated, uint32_t index) {
    const ScEvent *event = stated->at.event;
    uint32_t row = sc_entrant_value(&stated->rows, index);
    return sc_format(
        event->arena, "%s puts `%s` in group `%s`",
        row == SC_NONE ? sc_listing_text(event, index) : sc_row_text(event, row),
        sc_entrant_at(event, index)->name,
        stated->at.stage->groups.items[sc_entrant_value(&stated->groups, index)].section.group);
}

static void refuse_outside_groups(const Stated *stated, uint32_t index) {
    ScEvent *event = stated->at.event;
    const ScMatch *match = sc_match_at(event, index);
    const char *written = sc_section_of(event, index)->group;
    SC_EACH_SIDE(side, match) {
        uint32_t entrant = match->sides[side], group = sc_entrant_value(&stated->groups, entrant);
        if (group == SC_NONE) {
            SC_ROW_ERROR(event, "group", index,
                         "this match has no group, and nothing else gives that of `%s`",
                         sc_entrant_at(event, entrant)->name)
                ->help = "give the `group` of the match, or of the entrant";
            return;
        }
        if (written &&
            !sc_same_name(written, stated->at.stage->groups.items[group].section.group)) {
            SC_ROW_ERROR(event, "group", index, "this match is in group `%s`, but %s", written,
                         statement_of(stated, entrant))
                ->help = sc_is_last_stage(stated->at)
                             ? "correct the group or the name"
                             : "correct the group or the name or, if this is a later stage's "
                               "match, leave its `group` empty";
            return;
        }
    }
    SC_ROW_ERROR(event, "group", index, "this match is between two groups: %s, and %s",
                 statement_of(stated, match->sides[0]),
                 statement_of(stated, match->sides[odd_side(match, &stated->groups)]))
        ->help = sc_is_last_stage(stated->at) ? "correct the name, or the group"
                                              : "correct the name or, if this is a later stage's "
                                                "match, give its round or its `stage`";
}

/* Those who have no row are in the only group there can be, or else nobody knows where. */
static void place_the_rest(Stated *stated) {
    ScAt at = stated->at;
    bool is_given = has_given_groups(at),
         has_one = !is_given && at.stage->groups.count == 1 && at.stage->plan->groups <= 1;
    SC_EACH(const uint32_t, entrant, at.stage->entrants) {
        if (sc_holds_entrant(&stated->groups, *entrant))
            continue;
        if (has_one || is_given)
            put_in_group(stated, *entrant,
                         has_one ? at.stage->groups.items[0].section.group : NULL);
        else
            SC_ROW_ERROR(at.event, "group", at.stage->matches.items[0],
                         "the groups of `%s` in the results are not those of the draw, and `%s` is "
                         "in none of them",
                         at.stage->plan->name, sc_entrant_at(at.event, *entrant)->name)
                ->help = "give them a match with its `group`, and no result if it is still to be "
                         "played; or remove the matches to draw again";
    }
}

static void take_stated_groups(ScAt at) {
    Stated stated = {.at = at};
    state_groups(&stated);
    SC_EACH(const uint32_t, match, at.stage->matches) {
        if (!group_of_row(at, &stated.groups, *match))
            refuse_outside_groups(&stated, *match);
    }
    if (!sc_has_misfits(at.event))
        place_the_rest(&stated);
}

static bool has_every_group(ScAt at) {
    ScEvent *event = at.event;
    const ScStage *stage = at.stage;
    size_t count = stage->groups.count, planned = stage->plan->groups;
    const ScGroup *last = &SC_LAST(stage->groups);
    bool is_given = has_given_groups(at);
    if (is_given && !last->section.group) {
        SC_EACH(const uint32_t, entrant, last->section.entrants)
            sc_diagnose(&event->obstacles, SC_SEVERITY_ERROR, "group", event->entrants_file,
                        sc_entrant_at(event, *entrant)->line, "`%s` has no group, but others have",
                        sc_entrant_at(event, *entrant)->name)
                ->field = "group";
        return false;
    }
    if (planned == 0 || planned == count || !stage->is_set)
        return true;
    /* Groups that are missing may yet be typed in, but one too many has rows in the wrong table. */
    sc_diagnose(count > planned ? event->misfits : &event->obstacles, SC_SEVERITY_ERROR, "group",
                is_given ? event->entrants_file : event->results_file,
                is_given ? sc_entrant_at(event, last->section.entrants.items[0])->line
                         : sc_match_at(event, last->matches.items[0])->line,
                "with group `%s` there %s %zu group%s, but the stage `%s` has %zu",
                last->section.group, count == 1 ? "is" : "are", count, sc_plural(count),
                stage->plan->name, planned);
    return false;
}

bool sc_fill_groups(ScAt at) {
    ScStage *stage = at.stage;
    if (stage->system->is_bracket) {
        stage->groups.items[0].matches = stage->matches;
        return true;
    }
    if (!rows_fit(at))
        take_stated_groups(at);
    if (sc_has_misfits(at.event)) {
        stage->groups.count = 0;
        return false;
    }
    sc_sort(at.event->arena, stage->groups.items, stage->groups.count, sizeof(ScGroup), by_name,
            NULL);
    ScEntrantMap groups = sc_index_groups(at);
    SC_EACH(const uint32_t, match, stage->matches) {
        ScGroup *group = group_of_row(at, &groups, *match);
        assert(group);
        SC_PUSH(at.event->arena, group->matches, *match);
    }
    return has_every_group(at);
}
