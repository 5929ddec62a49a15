/* What an `event` block says, as things to compare. */
#include "compiler/prove/diff/inventory.h"

#include <string.h>

/* Each line starts with a semicolon. */
static void add_style(ScText *text, const ScPairingStyle *style) {
    static const char *const methods[] = {"", "; pair slide", "; pair fold"};
    sc_text_printf(text, "%s%s%s%s", methods[style->method],
                   style->balance_home ? "; balance home" : "",
                   style->balance_floats ? "; balance floats" : "",
                   style->balance_tables ? "; balance tables" : "");
}

static const char *stage_text(ScArena *arena, const ScProgram *header, const ScStagePlan *plan) {
    static const char *const kinds[] = {"round_robin", "swiss", "knockout seeded"};
    ScText text = {.arena = arena};
    sc_text_add(&text, plan->crossed ? "knockout crossed"
                       : plan->drawn ? "knockout drawn"
                                     : kinds[plan->kind]);
    sc_add_number(&text, " ", plan->groups, " groups");
    sc_add_number(&text, " ", plan->rounds, " rounds");
    sc_text_printf(&text, "%s%s%s%s", plan->twice ? " twice" : "",
                   plan->third_place ? ", third_place" : "", plan->is_double ? ", double" : "",
                   plan->single_final ? ", single_final" : "");
    add_style(&text, &plan->style);
    SC_EACH(const ScAvoidance, wish, plan->avoid) {
        sc_text_printf(&text, "; avoid same %s",
                       wish->trait == SC_NONE ? "group" : header->traits.items[wish->trait].name);
        sc_add_number(&text, " until round ", wish->until, "");
    }
    sc_add_number(&text, "; lineup ", plan->lineup, "");
    sc_add_number(&text, plan->is_best_of ? "; best of " : "; legs ", plan->legs, "");
    sc_add_number(&text, ", final ", plan->final_legs, "");
    sc_add_number(&text, "; advance ", plan->advance, "");
    sc_add_number(&text, ", best ", plan->best, "");
    sc_add_number(&text, "; advance ", plan->per_match, " per match");
    sc_text_add(&text, plan->splits_ties ? "; its keys split ties" : "");
    sc_text_add(&text, plan->carry ? "; carry" : "");
    return text.bytes;
}

static ScSaying say_pot(ScArena *arena, const ScMeaningReader *reading, const ScPot *pot,
                        const ScTerm *condition) {
    if (!condition)
        return (ScSaying){.text = sc_format(arena, "top %u", (unsigned)pot->top)};
    ScKeyRule key = {
        .key = {.text = sc_format(arena, "where %s", sc_span_text(arena, condition->span))},
        .term = condition};
    return sc_say_keys(arena, reading, (ScKeyRuleList){&key, 1, 1}, false);
}

/* `players` reads what is about them, even in an event of teams. */
static void note_stage(ScInventory *inventory, const ScMeaningReader *reading,
                       const ScMeaningReader *players, const ScStageRules *stage) {
    ScArena *arena = inventory->arena;
    const char *what = sc_format(arena, "event: stage %s", stage->plan.name);
    sc_note_text(inventory, "event: stages", stage->plan.name);
    sc_note_text(inventory, what, stage_text(arena, reading->header, &stage->plan));
    for (size_t i = 0; i < stage->plan.pots.count; i++)
        sc_note(
            inventory, sc_format(arena, "%s, pot %zu", what, i + 1),
            say_pot(arena, reading, &stage->plan.pots.items[i], stage->pot_conditions.items[i]));
    sc_note(inventory, sc_format(arena, "%s, rank by", what),
            sc_say_keys(arena, reading, stage->rank_by,
                        stage->rank_by.items == reading->rules->rank_by.items));
    sc_note(inventory, sc_format(arena, "%s, pair by", what),
            sc_say_keys(arena, reading, stage->pair_by,
                        stage->pair_by.items == reading->rules->pair_by.items ||
                            stage->pair_by.items == stage->rank_by.items));
    sc_note(inventory, sc_format(arena, "%s, until", what),
            sc_say_keys(arena, reading, stage->until, false));
    sc_note(inventory, sc_format(arena, "%s, spare where", what),
            sc_say_keys(arena, players, stage->spares, false));
}

static void note_prize(ScInventory *inventory, const ScMeaningReader *reading,
                       const ScPrizeRules *prize) {
    ScArena *arena = inventory->arena;
    const ScPrizePlan *plan = &prize->plan;
    const char *what = sc_format(arena, "event: prize \"%s\"", plan->name);
    sc_note(inventory, what,
            plan->place ? (ScSaying){.text = sc_format(arena, "place %u", (unsigned)plan->place)}
                        : sc_say_keys(arena, reading, prize->keys, false));
    sc_note_text(inventory, sc_format(arena, "%s, of", what), plan->of_players ? "players" : NULL);
    sc_note_text(inventory, sc_format(arena, "%s, per", what),
                 plan->per == SC_NONE ? NULL : reading->header->traits.items[plan->per].name);
    sc_note(inventory, sc_format(arena, "%s, where", what),
            sc_say_keys(arena, reading, prize->where, false));
}

/* With stages, it shows in them. */
static void note_open_style(ScInventory *inventory, const ScPairingStyle *style) {
    ScText text = {.arena = inventory->arena};
    add_style(&text, style);
    sc_note_text(inventory, "pairing", text.length ? text.bytes + strlen("; ") : NULL);
}

void sc_note_event(ScInventory *inventory, const ScMeaningReader *reading,
                   const ScMeaningReader *players, const ScEventRules *event) {
    ScArena *arena = inventory->arena;
    const ScEventPlan *plan = &event->plan;
    sc_note_text(inventory, "event: between", plan->of_teams ? "teams" : NULL);
    if (event->stages.count == 0)
        note_open_style(inventory, &plan->style);
    SC_EACH(const ScStageRules, stage, event->stages)
        note_stage(inventory, reading, players, stage);
    SC_EACH(const ScDivisionPlan, division, plan->divisions) {
        ScText text = {.arena = arena};
        sc_text_printf(&text, "\"%s\"", division->name);
        sc_add_number(&text, " tier ", division->tier, "");
        sc_text_add(&text, division->retired ? " retired" : "");
        sc_note_text(inventory, "event: divisions", text.bytes);
    }
    sc_note_count(inventory, "event: invite", plan->invited);
    sc_note(inventory, "event: invite by", sc_say_keys(arena, reading, event->invite_by, false));
    sc_note_count(inventory, "event: rounds per day", plan->rounds_per_day);
    sc_note_count(inventory, "event: hours of registration", plan->registration_hours);
    SC_EACH(const ScPrizeRules, prize, event->prizes)
        note_prize(inventory, prize->plan.of_players ? players : reading, prize);
}
