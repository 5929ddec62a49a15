/* Spreads each value of a trait over a draw's groups, and keeps the pots spread.

   Where a value has two more in one group than in another, those two groups are dealt again. Their
   members are tied in twos by pot, and in twos by their value of the first trait. The ties form
   chains, and each chain is dealt to the two groups in turn, so every pot and every value ends up
   shared within one. That always brings the first trait nearer to even, until it is (de Werra's
   balanced edge colouring). A later trait gets the best of a limited number of such deals. */
#include "runtime/event/replay.h"

#include "runtime/base/hash.h"

/* An entrant's marks are their pot, and then their value of each trait. */
enum { POT, FIRST_TRAIT, TIED_MARKS, MOST_MARKS = 1 + SC_MAX_WISHES };
enum { TRIES_IN_A_ROW = 4, PATIENCE_FOR_EACH = 500, MOST_PATIENCE = 400000 };

typedef struct {
    uint32_t entrant, group;
    uint32_t marks[MOST_MARKS]; /* each is a list of `classes` */
} Ball;

typedef struct {
    ScArena *arena;
    SC_LIST(Ball) balls; /* in the order dealt */
    size_t marks, group_count;
    ScIndexList *groups; /* of balls, as are the classes */
    ScBuckets classes;
    int64_t *leads;  /* for each class: scratch, which is left as 0 */
    uint32_t *held;  /* for each group: how many it has of the class at hand */
    uint32_t cursor; /* the group that was last offered a ball */
    uint64_t random;
    int64_t patience; /* how many more balls may be dealt in vain */
} Spreader;

/* A ball while two groups are dealt again. */
typedef struct Card Card;
struct Card {
    Ball *ball;
    uint64_t lot;
    Card *tied[TIED_MARKS];
    bool is_dealt, sides[2]; /* whether it is in the second group: before, and after */
};
typedef SC_LIST(Card *) Cards;

typedef struct {
    size_t mark, then;
} TyingOrder;

static int in_tying_order(const void *a, const void *b, const void *context) {
    const Card *one = *(Card *const *)a, *other = *(Card *const *)b;
    const TyingOrder *by = context;
    int order = SC_ORDER(one->ball->marks[by->mark], other->ball->marks[by->mark]);
    order = order ? order : SC_ORDER(one->ball->marks[by->then], other->ball->marks[by->then]);
    return order ? order : SC_ORDER(one->lot, other->lot);
}

/* Two who are tied will be parted, so those who also share the mark `then` are tied first. */
static void tie_in_twos(ScArena *arena, Cards cards, TyingOrder by) {
    sc_sort(arena, cards.items, cards.count, sizeof(Card *), in_tying_order, &by);
    for (size_t i = 1; i < cards.count; i++) {
        Card *one = cards.items[i - 1], *other = cards.items[i];
        if (!one->tied[by.mark] && one->ball->marks[by.mark] == other->ball->marks[by.mark]) {
            one->tied[by.mark] = other;
            other->tied[by.mark] = one;
        }
    }
}

/* From one end of a chain, or from anywhere on a ring. Empty if that is dealt already. */
static Cards follow_chain(ScArena *arena, Card *card) {
    Cards chain = {0};
    for (size_t mark = card->tied[POT] ? POT : FIRST_TRAIT; card && !card->is_dealt;
         mark = mark == POT ? FIRST_TRAIT : POT) {
        card->is_dealt = true;
        SC_PUSH(arena, chain, card);
        card = card->tied[mark];
    }
    return chain;
}

/* The groups take turns to start a chain of odd length, which keeps their sizes within one. */
static void deal_chain(Cards chain, bool *turn) {
    bool is_odd = chain.count % 2;
    *turn ^= is_odd;
    for (size_t i = 0; i < chain.count; i++)
        chain.items[i]->sides[1] = (i + (is_odd ? *turn : chain.items[0]->lot)) % 2;
}

/* What is left once the chains with ends are dealt is rings. */
static void deal_chains(ScArena *arena, Cards cards) {
    bool turn = cards.items[0]->lot % 2;
    SC_EACH(Card *, card, cards) {
        if (!(*card)->tied[POT] || !(*card)->tied[FIRST_TRAIT])
            deal_chain(follow_chain(arena, *card), &turn);
    }
    SC_EACH(Card *, card, cards)
        deal_chain(follow_chain(arena, *card), &turn);
}

/* The sum of the squares of one group's lead in each value. */
static int64_t unevenness(const Spreader *spreader, Cards cards, size_t mark, size_t when) {
    int64_t sum = 0;
    SC_EACH(Card *, card, cards)
        spreader->leads[(*card)->ball->marks[mark]] += (*card)->sides[when] ? 1 : -1;
    SC_EACH(Card *, card, cards) {
        int64_t *lead = &spreader->leads[(*card)->ball->marks[mark]];
        sum += *lead * *lead;
        *lead = 0;
    }
    return sum;
}

/* Below 0 if the new deal is the more even. */
static int compare_deals(const Spreader *spreader, Cards cards) {
    int order = 0;
    for (size_t mark = FIRST_TRAIT; mark < spreader->marks && order == 0; mark++) {
        int64_t before = unevenness(spreader, cards, mark, 0),
                after = unevenness(spreader, cards, mark, 1);
        order = SC_ORDER(after, before);
    }
    return order;
}

static Cards cards_of(ScArena *arena, Spreader *spreader, const uint32_t groups[2]) {
    Cards cards = {0};
    for (size_t side = 0; side < 2; side++) {
        SC_EACH(const uint32_t, ball, spreader->groups[groups[side]]) {
            Card card = {&spreader->balls.items[*ball], sc_next_random(&spreader->random),
                         .sides = {side}};
            SC_PUSH(arena, cards, (Card *)sc_copy(arena, &card, 1, sizeof card));
        }
    }
    return cards;
}

static void keep_deal(Spreader *spreader, Cards cards, const uint32_t groups[2], size_t mark,
                      uint32_t class) {
    for (size_t side = 0; side < 2; side++)
        spreader->groups[groups[side]].count = spreader->held[groups[side]] = 0;
    SC_EACH(Card *, card, cards) {
        Ball *ball = (*card)->ball;
        ball->group = groups[(*card)->sides[1]];
        spreader->held[ball->group] += ball->marks[mark] == class;
        SC_PUSH(spreader->arena, spreader->groups[ball->group],
                (uint32_t)(ball - spreader->balls.items));
    }
}

/* Deals a ball's group again with another, for the sake of one of its marks. A deal that is only as
   good is kept too, since it may open the way to a better. */
static void deal_again(Spreader *spreader, const Ball *ball, uint32_t other, size_t mark) {
    ScArena *scratch = sc_arena_child(spreader->arena);
    uint32_t groups[] = {ball->group, other};
    Cards cards = cards_of(scratch, spreader, groups);
    bool follows_mark = sc_next_random(&spreader->random) % 2;
    for (size_t tied = 0; tied < TIED_MARKS; tied++)
        tie_in_twos(scratch, cards, (TyingOrder){tied, follows_mark ? mark : tied});
    deal_chains(scratch, cards);
    int order = compare_deals(spreader, cards);
    if (order <= 0)
        keep_deal(spreader, cards, groups, mark, ball->marks[mark]);
    if (order >= 0)
        spreader->patience -= (int64_t)cards.count;
    sc_arena_free(scratch);
}

/* Moves the cursor on to a group that holds fewer than `share`. False if there is none. */
static bool find_room(Spreader *spreader, size_t share) {
    for (size_t seen = 0; seen < spreader->group_count && share > 0; seen++) {
        spreader->cursor = (uint32_t)((spreader->cursor + 1) % spreader->group_count);
        if (spreader->held[spreader->cursor] < share)
            return true;
    }
    return false;
}

/* From groups that hold more than `share` of a class to those with fewer. Returns whether it
   dealt at all, as do the two below. */
static bool shed_surplus(Spreader *spreader, ScIndexList class, size_t mark, size_t share) {
    bool dealt = false;
    SC_EACH(const uint32_t, index, class) {
        const Ball *ball = &spreader->balls.items[*index];
        for (size_t tries = 0; tries < TRIES_IN_A_ROW && spreader->held[ball->group] > share;
             tries++) {
            if (spreader->patience < 0 || !find_room(spreader, share))
                return dealt;
            deal_again(spreader, ball, spreader->cursor, mark);
            dealt = true;
        }
    }
    return dealt;
}

static bool spread_class(Spreader *spreader, ScIndexList class, size_t mark) {
    size_t least = class.count / spreader->group_count,
           most = least + (class.count % spreader->group_count > 0);
    SC_EACH(const uint32_t, ball, class)
        spreader->held[spreader->balls.items[*ball].group]++;
    bool dealt = shed_surplus(spreader, class, mark, most);
    dealt |= shed_surplus(spreader, class, mark, least);
    SC_EACH(const uint32_t, ball, class)
        spreader->held[spreader->balls.items[*ball].group] = 0;
    return dealt;
}

static bool spread_mark(Spreader *spreader, size_t mark) {
    bool dealt = false;
    for (uint32_t class = 0; class < spreader->classes.lists.count; class ++) {
        ScIndexList balls = spreader->classes.lists.items[class];
        if (spreader->balls.items[balls.items[0]].marks[mark] == class)
            dealt |= spread_class(spreader, balls, mark);
    }
    return dealt;
}

/* One who has no value of a trait is a class of their own. */
static void add_ball(Spreader *spreader, ScAt at, ScMap *values, uint32_t entrant, uint32_t pot) {
    uint32_t index = (uint32_t)spreader->balls.count;
    Ball ball = {entrant, .group = (uint32_t)(index % spreader->group_count)};
    for (uint32_t mark = 0; mark < spreader->marks; mark++) {
        uint32_t value = mark == POT ? pot
                                     : sc_class_of(spreader->arena, values,
                                                   sc_entrant_at(at.event, entrant),
                                                   at.stage->plan->avoid.items[mark - 1].trait),
                 key[] = {mark, value, value == SC_NONE ? index : 0};
        ball.marks[mark] =
            sc_bucket_add(spreader->arena, &spreader->classes, key, sizeof key, index);
    }
    SC_PUSH(spreader->arena, spreader->balls, ball);
    SC_PUSH(spreader->arena, spreader->groups[ball.group], index);
}

void sc_spread_traits(ScAt at, const ScIndexList *pots, ScIndexList *groups) {
    const ScStagePlan *plan = at.stage->plan;
    ScArena *arena = sc_arena_child(at.event->arena);
    Spreader spreader = {arena,
                         .marks = 1 + plan->avoid.count,
                         .group_count = plan->groups,
                         .groups = SC_NEW_ARRAY(arena, ScIndexList, plan->groups),
                         .held = SC_NEW_ARRAY(arena, uint32_t, plan->groups),
                         .random = at.event->evaluator->seed};
    ScMap values = {0};
    for (uint32_t pot = 0; pot <= plan->pots.count; pot++) {
        SC_EACH(const uint32_t, entrant, pots[pot])
            add_ball(&spreader, at, &values, *entrant, pot);
    }
    spreader.leads = SC_NEW_ARRAY(arena, int64_t, spreader.classes.lists.count);
    int64_t patience = PATIENCE_FOR_EACH * (int64_t)spreader.balls.count;
    for (size_t mark = FIRST_TRAIT; mark < spreader.marks; mark++) {
        spreader.patience = patience < MOST_PATIENCE ? patience : MOST_PATIENCE;
        while (spread_mark(&spreader, mark))
            continue;
    }
    for (size_t group = 0; group < plan->groups; group++)
        groups[group].count = 0;
    SC_EACH(const Ball, ball, spreader.balls)
        SC_PUSH(at.event->arena, groups[ball->group], ball->entrant);
    sc_arena_free(arena);
}
