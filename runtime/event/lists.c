/* Lists of entrants and of rows, and the words for them in a message. Both are numbered as in the
   ledger. A message names only the first few of a list. */
#include "runtime/event/replay.h"

enum { MOST_NAMED = 12 };

void sc_add_entrant(ScArena *arena, ScIndexList *entrants, ScEntrantMap *index, uint32_t entrant) {
    uint32_t next = (uint32_t)entrants->count;
    if (entrant != SC_NONE && sc_map_intern(arena, index, &entrant, sizeof entrant, next) == next)
        SC_PUSH(arena, *entrants, entrant);
}

ScEntrantMap sc_index_entrants(ScArena *arena, ScIndexList entrants) {
    ScEntrantMap index = {0};
    for (uint32_t i = 0; i < entrants.count; i++)
        sc_map_intern(arena, &index, &entrants.items[i], sizeof(uint32_t), i);
    return index;
}

ScIndexList sc_entrants_in(const ScEvent *event, ScIndexList matches) {
    ScIndexList entrants = {0};
    ScEntrantMap index = {0};
    SC_EACH(const uint32_t, row, matches) {
        const ScMatch *match = sc_match_at(event, *row);
        SC_EACH_SIDE(side, match)
            sc_add_entrant(event->arena, &entrants, &index, match->sides[side]);
    }
    return entrants;
}

ScIndexList sc_sides_in(const ScEvent *event, uint32_t match) {
    return sc_entrants_in(event, (ScIndexList){&match, 1, 1});
}

ScIndexList sc_pair_of(ScArena *arena, uint32_t first, uint32_t second) {
    return (ScIndexList){sc_copy(arena, (uint32_t[]){first, second}, 2, sizeof first),
                         second == SC_NONE ? 1 : 2, 2};
}

ScEntrantMap sc_who_played(const ScEvent *event, ScIndexList matches) {
    ScEntrantMap played = {0};
    SC_EACH(const uint32_t, index, matches) {
        const ScMatch *match = sc_match_at(event, *index);
        size_t sides = sc_was_contested(match) ? match->count : 0;
        for (size_t side = 0; side < sides; side++)
            if (sc_side_turned_up(match, side))
                sc_map_intern(event->arena, &played, &match->sides[side], sizeof(uint32_t), 0);
    }
    return played;
}

static int by_round(const void *a, const void *b, const void *event) {
    uint32_t one = *(const uint32_t *)a, other = *(const uint32_t *)b;
    int order = SC_ORDER(sc_match_at(event, one)->round, sc_match_at(event, other)->round);
    return order ? order : SC_ORDER(one, other);
}

ScIndexList sc_in_round_order(const ScEvent *event, ScIndexList matches) {
    uint32_t *copy = sc_copy(event->arena, matches.items, matches.count, sizeof *copy);
    sc_sort(event->arena, copy, matches.count, sizeof *copy, by_round, event);
    return (ScIndexList){copy, matches.count, matches.count};
}

uint32_t sc_intern_pair(ScArena *arena, ScMap *pairs, const uint32_t sides[2], uint32_t value) {
    uint32_t key[] = {sides[sides[0] > sides[1]], sides[sides[0] <= sides[1]]};
    return sc_map_intern(arena, pairs, key, sizeof key, value);
}

uint32_t sc_class_of(ScArena *arena, ScMap *classes, const ScEntrant *entrant, uint32_t trait) {
    const ScTraitValue *value = entrant->traits ? &entrant->traits[trait] : NULL;
    if (!value || !value->given)
        return SC_NONE;
    ScRatio key = value->key ? sc_whole(sc_text_code(value->key)) : value->number;
    return sc_map_intern(arena, classes, &key, sizeof key, (uint32_t)classes->count);
}

uint32_t sc_first_pairing(const ScEvent *event, ScIndexList matches) {
    SC_EACH(const uint32_t, match, matches) {
        if (!sc_match_is_bye(sc_match_at(event, *match)))
            return *match;
    }
    return SC_NONE;
}

uint32_t sc_last_round(const ScEvent *event, ScIndexList matches) {
    uint32_t last = 0;
    SC_EACH(const uint32_t, match, matches)
        last = sc_match_at(event, *match)->round > last ? sc_match_at(event, *match)->round : last;
    return last;
}

uint32_t sc_last_round_contested(const ScEvent *event, ScIndexList matches) {
    uint32_t last = 0;
    SC_EACH(const uint32_t, index, matches) {
        const ScMatch *match = sc_match_at(event, *index);
        last = sc_was_contested(match) && match->round > last ? match->round : last;
    }
    return last;
}

ScIndexList sc_members_of(const ScEvent *event, const ScStage *stage) {
    ScIndexList members = {0};
    SC_EACH(const uint32_t, entrant, stage->entrants) {
        if (*entrant != SC_NOBODY)
            SC_PUSH(event->arena, members, *entrant);
    }
    return members;
}

const char *sc_names_text(const ScEvent *event, const uint32_t *entrants, size_t count) {
    ScText text = {.arena = event->arena};
    for (size_t i = 0; i < count && i < MOST_NAMED; i++) {
        sc_text_separate(&text, i, count, " and ");
        sc_text_printf(&text, "`%s`", sc_entrant_at(event, entrants[i])->name);
    }
    if (count > MOST_NAMED)
        sc_text_printf(&text, " and %zu more", count - MOST_NAMED);
    return sc_text_string(&text);
}

const char *sc_rows_text(const ScEvent *event, ScIndexList matches) {
    ScText text = {.arena = event->arena};
    for (size_t i = 0; i < matches.count && i < MOST_NAMED; i++)
        sc_text_printf(&text, "%s%s", i > 0 ? ", " : "",
                       sc_row_address(event->diagnostics, event->results_file,
                                      sc_match_at(event, matches.items[i])->line));
    sc_text_add(&text, matches.count > MOST_NAMED ? " and more" : "");
    return sc_text_string(&text);
}

const char *sc_row_text(const ScEvent *event, uint32_t match) {
    return sc_rows_text(event, (ScIndexList){&match, 1, 1});
}

const char *sc_where_text(const ScEvent *event, const ScSection *section) {
    const char *group =
        section->group ? sc_format(event->arena, " in group %s", section->group) : "";
    return section->division
               ? sc_format(event->arena, "%s %s %s", group, *group ? "of" : "in", section->division)
               : group;
}

const char *sc_listing_text(const ScEvent *event, uint32_t entrant) {
    return sc_format(event->arena, "%s:%u", event->entrants_file,
                     (unsigned)sc_entrant_at(event, entrant)->line);
}

void sc_offer_redraw(const ScEvent *event, ScDiagnostic *misfit, const char *help) {
    misfit->help = help;
    sc_hint(event->misfits, misfit,
            (ScHint){.job = "next", .purpose = "again, once the matches are removed"});
}
