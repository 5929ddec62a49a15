/* The shape of a knockout, before any result. The field is filled up to a power of two with empty
   slots, which the best seeds meet. Each side of a later tie is the winner or the loser of a tie
   that is listed before it. Each round of the bracket has as many of the event's rounds as its ties
   can take, so one that ends early moves no later date. */
#include "runtime/event/knockout/pairs.h"

typedef struct {
    ScArena *arena;
    ScStage *stage;
    ScIndexList seeds;
    uint32_t final_step;
    uint32_t alive; /* places in the bracket that are not yet knocked out */
} Builder;

/* The ties of one round, which are listed together. */
typedef struct {
    uint32_t first, count;
} Round;

uint32_t sc_bracket_depth(size_t entrants) {
    uint32_t depth = 0;
    while ((size_t)1 << depth < entrants)
        depth++;
    return depth;
}

uint32_t sc_legs_of(const ScStagePlan *plan, bool is_final) {
    return is_final && plan->final_legs ? plan->final_legs : plan->legs ? plan->legs : 1;
}

/* How many rounds of the bracket come before its final. */
static uint32_t steps_to_final(const ScStagePlan *plan, uint32_t depth) {
    return depth * (plan->is_double ? 2 : 1) - 1;
}

uint32_t sc_knockout_rounds(ScAt at, size_t entrants) {
    const ScStagePlan *plan = at.stage->plan;
    uint32_t depth = sc_bracket_depth(entrants),
             finals = plan->is_double && !plan->single_final ? 2 : 1;
    return depth == 0 ? 0
                      : steps_to_final(plan, depth) * sc_legs_of(plan, false) +
                            finals * sc_legs_of(plan, true);
}

uint32_t sc_seed_in(uint32_t slot, uint32_t size) {
    if (size == 1)
        return 0;
    uint32_t above = sc_seed_in(slot / 2, size / 2);
    return slot % 2 == 0 ? above : size - 1 - above;
}

/* The entrants are each group's winner and runner-up. The top half is A1-B2, C1-D2 and so on, and
   the bottom half B1-A2, D1-C2. */
static uint32_t crossed_in(uint32_t slot, uint32_t size) {
    uint32_t half = slot / (size / 2), tie = slot % (size / 2) / 2, side = slot % 2;
    return 2 * (2 * tie + (half ^ side)) + side;
}

static const char *label_of(ScArena *arena, uint32_t ties, bool is_double) {
    static const char *const plain[] = {"Final", "Semi-final", "Quarter-final"},
                             *const winners[] = {"final", "semi-final", "quarter-final"};
    if (ties > 4)
        return sc_format(arena, is_double ? "Winners' round of %u" : "Round of %u",
                         (unsigned)(2 * ties));
    return is_double ? sc_format(arena, "Winners' %s", winners[ties / 2]) : plain[ties / 2];
}

/* The pattern's `round` counts rounds of the bracket, from 0. */
static Round add_round(Builder *builder, uint32_t count, ScTie pattern, bool eliminates) {
    ScStage *stage = builder->stage;
    Round round = {(uint32_t)stage->ties.count, count};
    builder->alive -= eliminates ? count : 0;
    pattern.loser_place = eliminates ? builder->alive + 1 : 0;
    pattern.legs = sc_legs_of(stage->plan, pattern.round == builder->final_step);
    pattern.round = stage->first_round + pattern.round * sc_legs_of(stage->plan, false);
    pattern.sources[0].tie = pattern.sources[1].tie = SC_NONE;
    for (uint32_t i = 0; i < count; i++)
        SC_PUSH(builder->arena, stage->ties, pattern);
    return round;
}

static ScTieSource *sources_of(const Builder *builder, Round round, uint32_t index) {
    return builder->stage->ties.items[round.first + index].sources;
}

/* Neighbours of one round meet in the next. */
static void join_pairs(const Builder *builder, Round from, Round to, bool losers) {
    for (uint32_t i = 0; i < from.count; i++)
        sources_of(builder, to, i / 2)[i % 2] = (ScTieSource){from.first + i, losers};
}

static void add_main_bracket(Builder *builder, uint32_t depth, Round *rounds) {
    ScStage *stage = builder->stage;
    bool is_double = stage->plan->is_double;
    uint32_t size = 1U << depth;
    for (uint32_t i = 0; i < depth; i++) {
        uint32_t ties = size >> (i + 1);
        rounds[i] = add_round(
            builder, ties, (ScTie){.label = label_of(builder->arena, ties, is_double), .round = i},
            !is_double);
        if (i > 0)
            join_pairs(builder, rounds[i - 1], rounds[i], false);
    }
    for (uint32_t slot = 0; slot < size; slot++) {
        uint32_t seed = stage->plan->crossed ? crossed_in(slot, size) : sc_seed_in(slot, size);
        stage->ties.items[slot / 2].sides[slot % 2] =
            seed < builder->seeds.count ? builder->seeds.items[seed] : SC_NOBODY;
    }
}

static Round add_losers_round(Builder *builder, uint32_t count, uint32_t round, bool is_last) {
    const char *label =
        is_last ? "Losers' final" : sc_format(builder->arena, "Losers' round %u", (unsigned)round);
    return add_round(builder, count,
                     (ScTie){.label = label, .part = SC_BRACKET_LOSERS, .round = round}, true);
}

/* Returns where the losers' bracket's winner comes from. Those who drop into it do so from
   alternate ends, which puts off rematches. */
static ScTieSource add_losers_bracket(Builder *builder, uint32_t depth, const Round *winners) {
    Round last = winners[0];
    for (uint32_t i = 1; i < depth; i++) {
        Round among = add_losers_round(builder, last.count / 2, 2 * i - 1, false);
        join_pairs(builder, last, among, i == 1);
        last = add_losers_round(builder, among.count, 2 * i, i + 1 == depth);
        for (uint32_t tie = 0; tie < last.count; tie++) {
            sources_of(builder, last, tie)[0] =
                (ScTieSource){winners[i].first + (i % 2 ? last.count - 1 - tie : tie), true};
            sources_of(builder, last, tie)[1] = (ScTieSource){among.first + tie, false};
        }
    }
    return (ScTieSource){last.first, depth == 1};
}

void sc_build_bracket(ScArena *arena, ScStage *stage, ScIndexList seeds) {
    uint32_t depth = sc_bracket_depth(seeds.count);
    if (depth == 0)
        return;
    Builder builder = {arena, stage, seeds, steps_to_final(stage->plan, depth), 1U << depth};
    Round rounds[32];
    add_main_bracket(&builder, depth, rounds);
    if (stage->plan->is_double) {
        ScTieSource challenger = add_losers_bracket(&builder, depth, rounds);
        Round final = add_round(
            &builder, 1,
            (ScTie){.label = "Final", .part = SC_BRACKET_GRAND_FINAL, .round = 2 * depth - 1},
            true);
        sources_of(&builder, final, 0)[0] = (ScTieSource){rounds[depth - 1].first, false};
        sources_of(&builder, final, 0)[1] = challenger;
    } else if (stage->plan->third_place && depth > 1) {
        Round semis = rounds[depth - 2];
        Round third = add_round(
            &builder, 1,
            (ScTie){.label = "Third place", .part = SC_BRACKET_THIRD_PLACE, .round = depth - 1},
            false);
        join_pairs(&builder, semis, third, true);
        SC_LAST(stage->ties).loser_place = 4;
        stage->ties.items[semis.first].loser_place =
            stage->ties.items[semis.first + 1].loser_place = 0;
    }
}
