#include "compiler/explain/phrases.h"

#include "runtime/show/placings.h"
#include "runtime/show/seating.h"

enum { MOST_NAMED = 6 };

const char *sc_side_name(ScViewpoint from, size_t side) {
    uint32_t entrant = sc_match_seen(from)->sides[side];
    if (entrant == SC_NONE)
        return sc_match_seen(from)->is_empty_board ? "an empty board" : NULL;
    return from.ledger->roster->entrants.items[entrant].name;
}

/* It reads only the names that it shows. */
static const char *first_of(ScArena *arena, const char *const *names, size_t count) {
    size_t parts = count < MOST_NAMED ? count : MOST_NAMED;
    ScText text = {.arena = arena};
    for (size_t i = 0; i < parts; i++) {
        sc_text_separate(&text, i, parts, " and ");
        if (i + 1 == parts && count > parts)
            sc_text_printf(&text, "%zu others", count - i);
        else
            sc_text_add(&text, names[i]);
    }
    return sc_text_string(&text);
}

const char *sc_few_names(ScArena *arena, ScStringList names) {
    return first_of(arena, names.items, names.count);
}

const char *sc_opponents_text(ScArena *arena, ScViewpoint from) {
    size_t others = sc_match_entrants(sc_match_seen(from)) - 1;
    const char *names[MOST_NAMED] = {0};
    for (size_t i = 0; i < others && i < MOST_NAMED; i++)
        names[i] = sc_side_name(from, i + (i >= from.side));
    return others > 0 ? first_of(arena, names, others) : NULL;
}

const char *sc_occasion_prefix(ScArena *arena, ScViewpoint from) {
    const ScMatch *match = sc_match_seen(from);
    const ScNamedRound *named = sc_named_round(from.results, match->round);
    const ScRowTable *given =
        sc_has_places(from.ledger->level) ? sc_given_table(from.results, match) : NULL;
    ScText text = {.arena = arena};
    if (named)
        sc_text_printf(&text, "%s, ", named->name);
    else if (match->round)
        sc_text_printf(&text, "round %u, ", (unsigned)match->round);
    if (given && !sc_match_is_bye(match))
        sc_text_printf(&text, "%s, ", sc_table_title(arena, given, false));
    return sc_text_string(&text);
}

const char *sc_match_phrase(ScArena *arena, ScViewpoint from) {
    const char *when = sc_occasion_prefix(arena, from);
    size_t sides = sc_match_entrants(sc_match_seen(from));
    if (sc_match_seen(from)->is_empty_board)
        return sc_format(arena, "%sagainst %s", when, sc_side_name(from, 1));
    if (sides == 1)
        return sc_format(arena, "%sa bye", when);
    return sides > MOST_NAMED + 1
               ? sc_format(arena, "%samong %zu sides", when, sides)
               : sc_format(arena, "%sagainst %s", when, sc_opponents_text(arena, from));
}

/* A place is taken as it is written, so it can be past the last side. */
const char *sc_place_text(ScArena *arena, uint32_t place, bool is_shared, size_t sides) {
    return sc_format(arena, place <= sides ? "%s%s of %zu" : "%s%s, among %zu sides",
                     is_shared ? "joint " : "", sc_ordinal(arena, place), sides);
}

const char *sc_finish_text(ScArena *arena, ScViewpoint from) {
    const ScMatch *match = sc_match_seen(from);
    const ScSide *side = &match->by_side[from.side];
    if (!sc_has_places(from.ledger->level))
        return sc_outcome_word(side->outcome);
    if (side->sharers == 0)
        return side->is_absent ? "absent" : side->forfeits ? "a forfeit" : "unplaced";
    if (sc_match_is_bye(match))
        return "a bye";
    return sc_place_text(arena, sc_place_of(from.ledger, from.index, from.side), side->sharers > 1,
                         match->count);
}
