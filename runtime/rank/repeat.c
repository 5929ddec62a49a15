/* `among tied ... repeat`, in time that follows the matches even if each pass takes off only one.

   After a pass, each smaller set is level on every key. Its next table lacks only those who left,
   so the figures of anyone beyond the keys' reach of them stay as they were: level with one
   another. The largest set therefore ranks just those within reach, beside one who stands for all
   the rest. Any other set is at most half as large, so it can afford a whole pass. */
#include "runtime/rank/tied.h"

typedef struct {
    ScArena *arena;
    ScTied all;
    uint32_t reach;
    ScPass *pass;
    void *context;
    ScPlaceRangeList waiting; /* for a whole pass */
    ScPlaceRangeList passed;
} Repeater;

/* As for a figure. A key that looks at who else is level has no bound. */
static uint32_t reach_of(const ScLevel *level, const ScKey *among) {
    uint32_t reach = among->form == SC_AMONG_TIED ? 1 : SC_NONE;
    SC_EACH(const ScKey, key, among->among) {
        uint32_t further = key->kind == SC_KEY_AMONG || key->kind == SC_KEY_DIRECT ? SC_NONE : 1;
        if (key->kind == SC_KEY_FIGURE || key->kind == SC_KEY_SERIES)
            further = level->figures.items[key->figure].reach;
        reach = further > reach ? further : reach;
    }
    return reach;
}

static ScTied part_of(ScTied all, ScPlaceRange stretch) {
    return (ScTied){all.figures, all.seats + stretch.first, all.starts + stretch.first,
                    stretch.count};
}

static size_t end_of(ScPlaceRange stretch) {
    return stretch.first + stretch.count;
}

/* The `places` of seats that are not in the set at hand are left over from earlier ones. */
static bool holds(const Repeater *repeater, ScPlaceRange stretch, uint32_t seat) {
    size_t place = repeater->all.figures->places[seat];
    return place >= stretch.first && place < end_of(stretch) && repeater->all.seats[place] == seat;
}

static void move_to(const Repeater *repeater, uint32_t seat, size_t place) {
    uint32_t *places = repeater->all.figures->places, *seats = repeater->all.seats;
    uint32_t other = seats[place];
    seats[places[seat]] = other;
    places[other] = places[seat];
    seats[place] = seat;
    places[seat] = (uint32_t)place;
}

/* Queues the level sets that lie in `before` on either side of `rest`. */
static void queue_leavers(Repeater *repeater, ScPlaceRange before, ScPlaceRange rest) {
    for (size_t first = before.first; first < end_of(before);) {
        size_t count = first == rest.first ? rest.count : sc_set_at(repeater->all, first).count;
        if (first != rest.first && count > 1)
            SC_PUSH(repeater->arena, repeater->waiting, (ScPlaceRange){first, count});
        first += count;
    }
}

/* Returns the largest set that it leaves. */
static ScPlaceRange whole_pass(Repeater *repeater, ScPlaceRange set) {
    ScTied all = repeater->all;
    repeater->pass(repeater->context, part_of(all, set), (ScIndexList){0});
    ScPlaceRange largest = {0};
    for (size_t first = set.first; first < end_of(set);) {
        size_t count = sc_set_at(all, first).count;
        largest = count > largest.count ? (ScPlaceRange){first, count} : largest;
        first += count;
    }
    for (size_t place = set.first; place < end_of(set); place++)
        all.figures->places[all.seats[place]] = (uint32_t)place;
    return largest;
}

/* Those of `rest`, other than the seats given, who are within the keys' reach of them. */
static ScIndexList within_reach(ScArena *scratch, const Repeater *repeater, ScPlaceRange rest,
                                ScIndexList from) {
    ScFigures *figures = repeater->all.figures;
    ScIndexList found = {0};
    SC_EACH(const uint32_t, seat, from) {
        figures->marks[*seat] = 1;
        SC_PUSH(scratch, found, *seat);
    }
    /* A mark is one more than the distance. */
    for (size_t i = 0; i < found.count && figures->marks[found.items[i]] <= repeater->reach; i++) {
        uint32_t seat = found.items[i];
        SC_EACH_ENCOUNTER(figures, seat, encounter) {
            uint32_t opponent = encounter.opponent;
            if (figures->marks[opponent] || !holds(repeater, rest, opponent))
                continue;
            figures->marks[opponent] = figures->marks[seat] + 1;
            SC_PUSH(scratch, found, opponent);
        }
    }
    ScIndexList others = {0};
    for (size_t i = 0; i < found.count; i++) {
        figures->marks[found.items[i]] = 0;
        if (i >= from.count)
            SC_PUSH(scratch, others, found.items[i]);
    }
    return others;
}

static ScIndexList leavers_of(ScArena *scratch, ScTied all, ScPlaceRange before,
                              ScPlaceRange rest) {
    ScIndexList leavers = {0};
    for (size_t place = before.first; place < rest.first; place++)
        SC_PUSH(scratch, leavers, all.seats[place]);
    for (size_t place = end_of(rest); place < end_of(before); place++)
        SC_PUSH(scratch, leavers, all.seats[place]);
    return leavers;
}

/* One of the rest who is not touched. They take turns, since some may have many matches. */
static uint32_t choose_stand_in(const Repeater *repeater, ScPlaceRange rest, ScIndexList touched) {
    for (size_t i = 0; i < touched.count; i++)
        move_to(repeater, touched.items[i], rest.first + i);
    size_t turn = repeater->passed.count % (rest.count - touched.count);
    return repeater->all.seats[rest.first + touched.count + turn];
}

/* Moves those of a ranked sample who are ahead of the stand-in to the top of `rest`, and those
   behind to its foot. Returns what is left between. */
static ScPlaceRange follow_sample(const Repeater *repeater, ScPlaceRange rest, ScTied sample,
                                  uint32_t stand_in) {
    size_t first = 0;
    while (sample.seats[first] != stand_in)
        first++;
    while (first > 0 && !sample.starts[first])
        first--;
    size_t end = first + sc_set_at(sample, first).count, foot = end_of(rest) - sample.count;
    for (size_t i = 0; i < first; i++) {
        move_to(repeater, sample.seats[i], rest.first + i);
        repeater->all.starts[rest.first + i + 1] = sample.starts[i + 1];
    }
    for (size_t i = end; i < sample.count; i++) {
        move_to(repeater, sample.seats[i], foot + i);
        repeater->all.starts[foot + i] = sample.starts[i];
    }
    return (ScPlaceRange){rest.first + first, rest.count - first - (sample.count - end)};
}

static ScPlaceRange partial_pass(ScArena *scratch, const Repeater *repeater, ScPlaceRange rest,
                                 ScIndexList touched) {
    uint32_t stand_in = choose_stand_in(repeater, rest, touched);
    SC_PUSH(scratch, touched, stand_in);
    ScTied sample = {repeater->all.figures, touched.items,
                     SC_NEW_ARRAY(scratch, uint32_t, touched.count), touched.count};
    repeater->pass(repeater->context, sample, within_reach(scratch, repeater, rest, touched));
    return follow_sample(repeater, rest, sample, stand_in);
}

/* The pass of `rest`, which was the largest set that the pass of `before` left. */
static ScPlaceRange next_pass(Repeater *repeater, ScPlaceRange before, ScPlaceRange rest) {
    if (repeater->reach == SC_NONE)
        return whole_pass(repeater, rest);
    ScArena *scratch = sc_arena_child(repeater->arena);
    ScIndexList touched =
        within_reach(scratch, repeater, rest, leavers_of(scratch, repeater->all, before, rest));
    ScPlaceRange left = 2 * touched.count >= rest.count
                            ? whole_pass(repeater, rest)
                            : partial_pass(scratch, repeater, rest, touched);
    sc_arena_free(scratch);
    return left;
}

static void settle(Repeater *repeater, ScPlaceRange set) {
    SC_PUSH(repeater->arena, repeater->passed, set);
    ScPlaceRange rest = whole_pass(repeater, set);
    while (rest.count < set.count && rest.count > 1) {
        queue_leavers(repeater, set, rest);
        SC_PUSH(repeater->arena, repeater->passed, rest);
        ScPlaceRange left = next_pass(repeater, set, rest);
        set = rest;
        rest = left;
    }
}

ScPlaceRangeList sc_repeat(ScArena *arena, ScTied all, const ScKey *key, ScPass *pass,
                           void *context) {
    Repeater repeater = {arena, all, reach_of(all.figures->evaluator->level, key), pass,
                         .context = context};
    sc_index_sides(all.figures);
    settle(&repeater, (ScPlaceRange){0, all.count});
    while (repeater.waiting.count > 0)
        settle(&repeater, repeater.waiting.items[--repeater.waiting.count]);
    return repeater.passed;
}
