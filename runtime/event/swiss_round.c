/* Pairs the open round of a Swiss. Those who have no row in it are described to matching/, which
   chooses pairs, or to pods/, which chooses larger matches. */
#include "runtime/event/replay.h"

#include "runtime/base/ratio.h"
#include "runtime/event/pods/pods.h"
#include "runtime/event/swiss_order.h"

/* Those who have no row in the open round, as the matching sees them. */
typedef struct {
    ScAt at;
    const ScSection *section;
    uint32_t round;
    ScIndexList rows;  /* the group's, or if it carries any, the stage's with those */
    ScIndexList order; /* those to pair */
    ScSwissEntrant *entrants;
    ScIndexList traits; /* of the wishes in force */
} Pool;

static void put_in_order(Pool *pool, const ScGroup *group) {
    ScEvent *event = pool->at.event;
    ScIndexList active = group->unpaired;
    pool->entrants = SC_NEW_ARRAY(event->arena, ScSwissEntrant, active.count);
    pool->order = sc_swiss_order(pool->at, group, active, pool->entrants);
    if (pool->at.stage->plan->style.balance_floats)
        sc_count_floats(pool->at, group, pool->order, pool->entrants);
}

/* Rows typed ahead for later rounds are history too: they rule out a rematch or a second bye. */
static void add_history(Pool *pool) {
    ScEvent *event = pool->at.event;
    ScEntrantMap places = sc_index_entrants(event->arena, pool->order);
    ScIndexList rows = sc_in_round_order(event, pool->rows);
    SC_EACH(const uint32_t, index, rows) {
        const ScMatch *match = sc_match_at(event, *index);
        uint32_t sides[] = {sc_entrant_value(&places, match->sides[0]),
                            sc_entrant_value(&places, SC_PAIR_IN(match)[1])};
        for (size_t side = 0; side < 2; side++) {
            if (sides[side] == SC_NONE)
                continue;
            ScSwissEntrant *entrant = &pool->entrants[sides[side]];
            if (sc_match_is_bye(match)) {
                entrant->byes++;
                continue;
            }
            entrant->home_balance += side == 0 ? 1 : -1;
            if (match->round < pool->round)
                entrant->last_home = side == 0 ? 1 : -1;
            if (sides[!side] != SC_NONE)
                SC_PUSH(event->arena, entrant->met, sides[!side]);
        }
    }
}

static void add_wishes(Pool *pool) {
    ScEvent *event = pool->at.event;
    SC_EACH(const ScAvoidance, avoidance, pool->at.stage->plan->avoid) {
        if (avoidance->until == 0 || pool->round <= avoidance->until)
            SC_PUSH(event->arena, pool->traits, avoidance->trait);
    }
    ScMap known = {0};
    for (size_t i = 0; i < pool->order.count; i++) {
        uint32_t *classes = SC_NEW_ARRAY(event->arena, uint32_t, pool->traits.count);
        for (size_t wish = 0; wish < pool->traits.count; wish++)
            classes[wish] =
                sc_class_of(event->arena, &known, sc_entrant_at(event, pool->order.items[i]),
                            pool->traits.items[wish]);
        pool->entrants[i].classes = classes;
    }
}

#define TELL(event, ...)                                                                           \
    sc_diagnose((event)->diagnostics, SC_SEVERITY_WARNING, "pairing", NULL, 0, __VA_ARGS__)

/* Says what the matching could not avoid. */
static void tell_of_pair(const Pool *pool, ScPair pair, const uint32_t sides[2]) {
    ScEvent *event = pool->at.event;
    const ScSwissEntrant *home = &pool->entrants[pair.home], *away = &pool->entrants[pair.away];
    bool have_met = false;
    SC_EACH(const uint32_t, opponent, home->met)
        have_met |= *opponent == pair.away;
    if (have_met)
        TELL(event, "%s meet again in round %u: every way to pair this round has a rematch",
             sc_names_text(event, sides, 2), (unsigned)pool->round);
    for (size_t wish = 0; wish < pool->traits.count; wish++)
        if (home->classes[wish] != SC_NONE && home->classes[wish] == away->classes[wish])
            TELL(event,
                 "%s meet in round %u, though they have the same `%s`: that cannot be avoided for "
                 "all without a rematch or another broken wish",
                 sc_names_text(event, sides, 2), (unsigned)pool->round,
                 event->program->traits.items[pool->traits.items[wish]].name);
    if (pool->at.stage->plan->style.balance_home &&
        (home->home_balance >= 2 || away->home_balance <= -2))
        TELL(event,
             "%s were both due the same side in round %u, and nobody else on their score could "
             "meet them",
             sc_names_text(event, sides, 2), (unsigned)pool->round);
}

static void add_fixture(const Pool *pool, ScIndexList sides, ScFixtureList *fixtures) {
    SC_PUSH(pool->at.event->arena, *fixtures,
            (ScFixture){pool->section, pool->round, .sides = sides});
}

static void add_bye(const Pool *pool, uint32_t place, ScFixtureList *fixtures) {
    add_fixture(pool, sc_pair_of(pool->at.event->arena, pool->order.items[place], SC_NONE),
                fixtures);
}

static ScSwissRound round_of(const Pool *pool) {
    const ScPairingStyle *style = &pool->at.stage->plan->style;
    return (ScSwissRound){pool->entrants, pool->order.count, pool->traits.count,
                          style->balance_home, style->method};
}

static void add_pairs(Pool *pool, ScFixtureList *fixtures) {
    ScArena *arena = pool->at.event->arena;
    add_history(pool);
    ScSwissRound asked = round_of(pool);
    ScSwissPairing pairing = sc_pair_swiss(arena, &asked);
    SC_EACH(const ScPair, pair, pairing.pairs) {
        ScIndexList sides =
            sc_pair_of(arena, pool->order.items[pair->home], pool->order.items[pair->away]);
        add_fixture(pool, sides, fixtures);
        tell_of_pair(pool, *pair, sides.items);
    }
    if (pairing.bye != SC_NONE)
        add_bye(pool, pairing.bye, fixtures);
}

/* As add_history, but a match is noted once for each side, and not for each two. */
static void add_sittings(Pool *pool, ScPodRound *asked) {
    ScEvent *event = pool->at.event;
    ScEntrantMap places = sc_index_entrants(event->arena, pool->order);
    ScIndexList rows = pool->rows;
    ScMap rounds = {0};
    SC_EACH(const uint32_t, index, rows)
        sc_map_intern(event->arena, &rounds, &sc_match_at(event, *index)->round, sizeof(uint32_t),
                      (uint32_t)rounds.count);
    ScSitting *past = SC_NEW_ARRAY(event->arena, ScSitting, pool->order.count * rounds.count);
    for (size_t i = 0; i < pool->order.count * rounds.count; i++)
        past[i].match = SC_NONE;
    SC_EACH(const uint32_t, index, rows) {
        const ScMatch *match = sc_match_at(event, *index);
        size_t round = sc_map_get(&rounds, &match->round, sizeof match->round);
        SC_EACH_SIDE(side, match) {
            uint32_t place = sc_entrant_value(&places, match->sides[side]);
            if (place != SC_NONE && sc_match_is_bye(match))
                pool->entrants[place].byes++;
            else if (place != SC_NONE)
                past[place * rounds.count + round] = (ScSitting){*index, (uint32_t)side};
        }
    }
    asked->past = past;
    asked->past_rounds = rounds.count;
}

/* Whether two have the same for a wish or, if that is SC_NONE, have met. */
static bool clash(const ScPodRound *asked, uint32_t a, uint32_t b, uint32_t wish) {
    const ScSwissEntrant *entrants = asked->swiss.entrants;
    return wish == SC_NONE ? sc_times_met(asked, a, b) > 0
                           : entrants[a].classes[wish] != SC_NONE &&
                                 entrants[a].classes[wish] == entrants[b].classes[wish];
}

/* "`Ann` and `Bo`, and 2 other pairs,", or NULL if no two in a pod clash. */
static const char *clashes_text(const Pool *pool, const ScPodRound *asked,
                                const ScPodPairing *pairing, uint32_t wish) {
    ScEvent *event = pool->at.event;
    const char *first = NULL;
    size_t count = 0;
    SC_EACH(const ScIndexList, pod, pairing->pods) {
        SC_EACH(const uint32_t, b, *pod) {
            for (const uint32_t *a = pod->items; a < b; a++)
                if (clash(asked, *a, *b, wish) && count++ == 0)
                    first = sc_names_text(
                        event, (uint32_t[]){pool->order.items[*a], pool->order.items[*b]}, 2);
        }
    }
    return count < 2 ? first
                     : sc_format(event->arena, "%s, and %zu other pair%s,", first, count - 1,
                                 sc_plural(count - 1));
}

static void tell_of_pods(const Pool *pool, const ScPodRound *asked, const ScPodPairing *pairing) {
    ScEvent *event = pool->at.event;
    const char *who = clashes_text(pool, asked, pairing, SC_NONE);
    if (who)
        TELL(event, "%s meet again in round %u: %s", who, (unsigned)pool->round,
             pairing->is_proved ? "no other matches of these players repeat fewer meetings"
                                : "no matches were found that repeat fewer meetings");
    for (uint32_t wish = 0; wish < pool->traits.count; wish++) {
        who = clashes_text(pool, asked, pairing, wish);
        if (who)
            TELL(event,
                 "%s meet in round %u, though they have the same `%s`: new opponents and level "
                 "scores come first",
                 who, (unsigned)pool->round,
                 event->program->traits.items[pool->traits.items[wish]].name);
    }
}

static void add_pods(Pool *pool, ScFixtureList *fixtures) {
    ScEvent *event = pool->at.event;
    const ScSidesPlan *sides = &event->ledger->level->sides;
    if (sides->is_everyone && pool->order.count > sides->most) {
        SC_OBSTACLE(event, "limit", 0,
                    "under `sides all` these %zu are in one match, which can have at most %u",
                    pool->order.count, (unsigned)sides->most);
        return;
    }
    ScPodRound asked = {round_of(pool), sides->least, .most = sides->most};
    add_sittings(pool, &asked);
    ScPodPairing pairing = sc_pair_pods(event->arena, &asked);
    if (pairing.pods.count > 1)
        tell_of_pods(pool, &asked, &pairing);
    SC_EACH(const ScIndexList, pod, pairing.pods) {
        ScIndexList entrants = {0};
        SC_EACH(const uint32_t, place, *pod)
            SC_PUSH(event->arena, entrants, pool->order.items[*place]);
        add_fixture(pool, entrants, fixtures);
    }
    SC_EACH(const uint32_t, place, pairing.byes)
        add_bye(pool, *place, fixtures);
}

void sc_add_swiss_fixtures(ScAt at, const ScGroup *group, ScFixtureList *fixtures) {
    if (!group->open_round)
        return;
    Pool pool = {.at = at,
                 .section = &group->section,
                 .round = group->open_round,
                 .rows = at.stage->plan->carry ? sc_carried_rows(at) : group->matches};
    put_in_order(&pool, group);
    add_wishes(&pool);
    if (sc_has_pods(at.event->ledger->level))
        add_pods(&pool, fixtures);
    else
        add_pairs(&pool, fixtures);
}
