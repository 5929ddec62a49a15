/* The draw of one round of a `knockout drawn`.

   The round has two slots for each of its ties. One that is empty, or whose entrant has left, is a
   blank, and gives a bye to whoever draws it. What the rows say is settled first, so a draw that
   has been written stands. The rest is by lot, once the round before is decided. */
#include "runtime/event/knockout/pairs.h"

typedef struct {
    uint32_t entrant; /* or SC_NOBODY, or SC_UNDECIDED_SIDE */
    uint32_t source;  /* the tie that fills it, or SC_NONE */
    uint32_t row;     /* their next, or SC_NONE */
    uint32_t mate;    /* the slot that it meets, or SC_NONE */
    bool is_blank, is_home;
    bool is_undrawn; /* its mate is only there to give the bracket a shape */
} Slot;

typedef struct {
    ScKnockout *knockout;
    ScEvent *event;
    uint32_t round; /* as planned */
    SC_LIST(Slot) slots;
    ScEntrantMap slot_of;
    ScIndexList blanks; /* that have no mate */
    size_t open;        /* how many other slots have none */
    bool is_ready;      /* it is known who is in it */
} Draw;

static void shuffle(const Draw *draw, ScIndexList entrants) {
    /* Other lots are told apart by a round alone. */
    sc_shuffle(draw->event, entrants.items, entrants.count, UINT64_C(1) << 40 | draw->round);
}

static void add_slot(Draw *draw, uint32_t entrant, uint32_t source) {
    ScArena *arena = draw->event->arena;
    uint32_t index = (uint32_t)draw->slots.count;
    Slot slot = {entrant, source, SC_NONE, SC_NONE, .is_blank = entrant == SC_NOBODY};
    if (sc_is_entrant(entrant)) {
        sc_map_intern(arena, &draw->slot_of, &entrant, sizeof entrant, index);
        slot.row = sc_next_row(draw->knockout, entrant, SC_NONE, draw->round);
        slot.is_blank = slot.row == SC_NONE && sc_has_dropped(draw->event, entrant, draw->round);
    }
    if (slot.is_blank)
        SC_PUSH(arena, draw->blanks, index);
    draw->open += !slot.is_blank;
    draw->is_ready &= entrant != SC_UNDECIDED_SIDE;
    SC_PUSH(arena, draw->slots, slot);
}

/* The seeds are shuffled, so that their order does not show even in that of the ties. */
static void fill_slots(Draw *draw, uint32_t first, uint32_t count) {
    const ScStage *stage = draw->knockout->at.stage;
    if (first > 0) {
        for (uint32_t tie = first - 2 * count; tie < first; tie++)
            add_slot(draw, stage->ties.items[tie].winner, tie);
        return;
    }
    ScIndexList seeds = sc_members_of(draw->event, stage);
    shuffle(draw, seeds);
    for (uint32_t i = 0; i < 2 * count; i++)
        add_slot(draw, i < seeds.count ? seeds.items[i] : SC_NOBODY, SC_NONE);
}

static void join(Draw *draw, uint32_t home, uint32_t away) {
    Slot *slots = draw->slots.items;
    slots[home].mate = away;
    slots[away].mate = home;
    slots[home].is_home = true;
    draw->open -= (size_t)!slots[home].is_blank + !slots[away].is_blank;
}

static uint32_t take_blank(Draw *draw) {
    return draw->blanks.items[--draw->blanks.count];
}

static bool is_open(const Slot *slot) {
    return slot->mate == SC_NONE && !slot->is_blank && sc_is_entrant(slot->entrant);
}

static void give_byes(Draw *draw, bool (*is_owed)(const Draw *, const Slot *)) {
    SC_EACH(const Slot, slot, draw->slots) {
        if (draw->blanks.count > 0 && is_open(slot) && is_owed(draw, slot))
            join(draw, (uint32_t)(slot - draw->slots.items), take_blank(draw));
    }
}

/* One with no round is of the first. */
static bool has_written_bye(const Draw *draw, const Slot *slot) {
    const ScSeedRun *run = sc_run_of(draw->knockout, slot->entrant);
    uint32_t end = draw->round + sc_legs_of(draw->knockout->at.stage->plan, false);
    SC_EACH(const uint32_t, bye, run->byes) {
        uint32_t round = sc_match_at(draw->event, *bye)->round;
        if (round == 0 ? slot->source == SC_NONE : round >= draw->round && round < end)
            return true;
    }
    return false;
}

static bool has_later_row(const Draw *draw, const Slot *slot) {
    (void)draw;
    return slot->row != SC_NONE;
}

/* The slot of a row's side, if that row is their next and they are still to be paired. */
static uint32_t slot_waiting_for(const Draw *draw, uint32_t row, size_t side) {
    uint32_t slot = sc_entrant_value(&draw->slot_of, sc_match_at(draw->event, row)->sides[side]);
    return slot < draw->slots.count && is_open(&draw->slots.items[slot]) &&
                   draw->slots.items[slot].row == row
               ? slot
               : SC_NONE;
}

/* A row of a later round, or of none, may be between two who have byes in this one. So it is this
   round's only while the round lacks a match. */
static void join_written_pairs(Draw *draw, bool are_on_time) {
    SC_EACH(const uint32_t, row, draw->knockout->rows) {
        uint32_t round = sc_match_at(draw->event, *row)->round,
                 home = slot_waiting_for(draw, *row, 0), away = slot_waiting_for(draw, *row, 1);
        if (home != SC_NONE && away != SC_NONE &&
            (are_on_time ? round > 0 && round <= draw->round : draw->open > draw->blanks.count))
            join(draw, home, away);
    }
}

/* Entrants in the order drawn: those with byes, then the pairs. */
typedef struct {
    const ScKnockout *knockout;
    const ScKin *kin;
    ScIndexList order;
    size_t byes;
} Hat;

/* How far the pair at a position goes against the wishes. In a sum of two, an earlier wish
   outweighs all later ones. */
static unsigned clash_at(const Hat *hat, size_t position) {
    if (position < hat->byes)
        return 0;
    const uint32_t *pair = &hat->order.items[position - (position - hat->byes) % 2];
    const ScKin *one = &hat->kin[sc_entrant_value(&hat->knockout->seeds, pair[0])],
                *other = &hat->kin[sc_entrant_value(&hat->knockout->seeds, pair[1])];
    unsigned clash = 0;
    for (size_t wish = 0; wish < SC_MAX_WISHES; wish++)
        clash = 3 * clash + (one->of[wish] != SC_NONE && one->of[wish] == other->of[wish]);
    return clash;
}

static bool swap_if_better(const Hat *hat, size_t a, size_t b) {
    uint32_t *order = hat->order.items, one = order[a], other = order[b];
    unsigned before = clash_at(hat, a) + clash_at(hat, b);
    order[a] = other;
    order[b] = one;
    if (clash_at(hat, a) + clash_at(hat, b) < before)
        return true;
    order[a] = one;
    order[b] = other;
    return false;
}

/* Swaps kin who drew each other with those from position `first` up to `end`. Each search goes on
   from where the last one stopped. Under one wish, a search that fails shows that all would. */
static void part_kin(const Hat *hat, size_t first, size_t end) {
    enum { MOST_FAILURES = 64 };
    size_t span = end - first, cursor = 0, failures = 0;
    for (size_t i = hat->byes; i < hat->order.count && failures < MOST_FAILURES; i++) {
        size_t tried = 0;
        while (clash_at(hat, i) > 0 && tried < span)
            tried = swap_if_better(hat, i, first + cursor++ % span) ? 0 : tried + 1;
        failures += tried == span;
    }
}

static void draw_lots(Draw *draw) {
    Hat hat = {.knockout = draw->knockout, .byes = draw->blanks.count};
    SC_EACH(const Slot, slot, draw->slots) {
        if (is_open(slot))
            SC_PUSH(draw->event->arena, hat.order, slot->entrant);
    }
    shuffle(draw, hat.order);
    if (draw->knockout->at.stage->plan->avoid.count > 0 && hat.order.count > hat.byes) {
        hat.kin = sc_kin_of(draw->knockout->at);
        part_kin(&hat, hat.byes, hat.order.count);
        part_kin(&hat, 0, hat.byes);
    }
    for (size_t i = 0; i < hat.order.count; i++) {
        uint32_t home = sc_entrant_value(&draw->slot_of, hat.order.items[i]);
        join(draw, home,
             i < hat.byes ? take_blank(draw)
                          : sc_entrant_value(&draw->slot_of, hat.order.items[++i]));
    }
}

/* The last two slots need no draw, and neither do blanks that are left over from one. */
static void join_the_rest(Draw *draw) {
    bool is_undrawn = !draw->is_ready && draw->open + draw->blanks.count > 2;
    uint32_t waiting = SC_NONE;
    for (uint32_t i = 0; i < draw->slots.count; i++) {
        if (draw->slots.items[i].mate != SC_NONE)
            continue;
        draw->slots.items[i].is_undrawn = is_undrawn;
        if (waiting != SC_NONE)
            join(draw, waiting, i);
        waiting = waiting == SC_NONE ? i : SC_NONE;
    }
}

/* Those who lose come after one from each tie that has anybody in it. */
static void write_ties(const Draw *draw, ScTie *ties) {
    uint32_t count = 0, live = 0;
    SC_EACH(const Slot, home, draw->slots) {
        if (!home->is_home)
            continue;
        const Slot *pair[] = {home, &draw->slots.items[home->mate]};
        for (size_t side = 0; side < 2; side++) {
            ties[count].sides[side] = home->is_undrawn ? SC_UNDECIDED_SIDE : pair[side]->entrant;
            ties[count].sources[side] = (ScTieSource){pair[side]->source, false};
        }
        live += ties[count].sides[0] != SC_NOBODY || ties[count].sides[1] != SC_NOBODY;
        count++;
    }
    for (uint32_t i = 0; i < count && live > 1; i++)
        ties[i].loser_place = ties[i].loser_place ? live + 1 : 0;
}

void sc_draw_round(ScKnockout *knockout, uint32_t first, uint32_t count) {
    ScTie *ties = &knockout->at.stage->ties.items[first];
    Draw draw = {knockout, knockout->at.event, ties->round, .is_ready = true};
    fill_slots(&draw, first, count);
    give_byes(&draw, has_written_bye);
    join_written_pairs(&draw, true);
    join_written_pairs(&draw, false);
    give_byes(&draw, has_later_row);
    if (draw.is_ready)
        draw_lots(&draw);
    join_the_rest(&draw);
    write_ties(&draw, ties);
}

/* Counted back from the final as 1, the ties that feed tie n belong at 2n + 1 and 2n. */
void sc_untangle_bracket(ScArena *arena, ScStage *stage) {
    ScTie *ties = stage->ties.items;
    uint32_t count = 0;
    while (count < stage->ties.count && ties[count].part == SC_BRACKET_MAIN)
        count++;
    if (count == 0)
        return;
    const ScTie *drawn = sc_copy(arena, ties, count, sizeof *ties);
    uint32_t *moved_to = SC_NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t n = 1; n <= count / 2; n++) {
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t *source = &ties[count - n].sources[side].tie;
            moved_to[*source] = count - (2 * n + 1 - side);
            ties[moved_to[*source]] = drawn[*source];
            *source = moved_to[*source];
        }
    }
    for (ScTie *third = ties + count; third < ties + stage->ties.count; third++)
        for (size_t side = 0; side < 2; side++)
            third->sources[side].tie = moved_to[third->sources[side].tie];
}
