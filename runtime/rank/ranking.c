#include "runtime/rank/tied.h"

#include "runtime/base/hash.h"
#include "runtime/vm/arithmetic.h"

#include <string.h>

typedef SC_LIST(ScSplit) SplitList;

typedef struct {
    ScArena *arena; /* for what the watch keeps */
    ScWatch *watch;
    SplitList *splits; /* in the order made, if they are wanted */
    size_t depth;
    const ScKey *within; /* the outermost `among`, at a depth above 0 */
} Ranker;

/* Its number, from 1. */
static uint32_t note_split(const Ranker *ranker, const ScKey *key) {
    if (!ranker->splits)
        return 1;
    SC_PUSH(ranker->arena, *ranker->splits, (ScSplit){key, ranker->depth ? ranker->within : NULL});
    return (uint32_t)ranker->splits->count;
}

/* A seat with what it is sorted by. */
typedef struct {
    union {
        int64_t whole;
        double real;
        const ScSeries *series;
    } by;
    uint32_t seat;
} Item;

/* Each puts the better first, or the worse if its context, the key, says `lowest`. */
static int directed(const void *key, int order) {
    return ((const ScKey *)key)->lowest ? -order : order;
}

static int by_whole(const void *a, const void *b, const void *key) {
    return directed(key, SC_ORDER(((const Item *)b)->by.whole, ((const Item *)a)->by.whole));
}

static int by_real(const void *a, const void *b, const void *key) {
    return directed(key, SC_ORDER(((const Item *)b)->by.real, ((const Item *)a)->by.real));
}

/* The numbers of a countback or a `latest` are already turned round for `lowest`. */
static int by_series(const void *a, const void *b, const void *key) {
    const ScSeries *one = ((const Item *)a)->by.series, *other = ((const Item *)b)->by.series;
    size_t i = 0;
    while (i < one->count && i < other->count && sc_real_equal(one->items[i], other->items[i]))
        i++;
    int order = i < one->count && i < other->count ? SC_ORDER(other->items[i], one->items[i])
                                                   : SC_ORDER(other->count, one->count);
    return ((const ScKey *)key)->kind == SC_KEY_PATH ? directed(key, order) : order;
}

static ScCompare fill_items(ScArena *scratch, ScTied tied, const ScKey *key, Item *items) {
    ScFigures *figures = tied.figures;
    const ScValues *values =
        key->kind == SC_KEY_FIGURE ? sc_figure_values(figures, key->figure) : NULL;
    for (size_t i = 0; i < tied.count; i++) {
        uint32_t seat = items[i].seat = tied.seats[i];
        if (values && values->exact) {
            items[i].by.whole = values->exact[seat];
        } else if (values) {
            items[i].by.real = values->reals[seat];
        } else if (key->kind == SC_KEY_RANDOM) {
            items[i].by.whole =
                sc_lot(figures->evaluator->seed, sc_table_entrant(&figures->table, seat));
        } else {
            ScSeries series = sc_series_of(scratch, figures, key, seat);
            items[i].by.series = sc_copy(scratch, &series, 1, sizeof series);
        }
    }
    if (values)
        return values->exact ? by_whole : by_real;
    return key->kind == SC_KEY_RANDOM ? by_whole : by_series;
}

int64_t sc_lot(uint64_t seed, const ScEntrant *entrant) {
    return (int64_t)(sc_hash(seed, entrant->key, strlen(entrant->key)) >> 1);
}

static void split_by_value(ScArena *scratch, ScTied tied, const ScKey *key, uint32_t split) {
    Item small[64],
        *items = tied.count <= SC_COUNT(small) ? small : SC_NEW_ARRAY(scratch, Item, tied.count);
    ScCompare compare = fill_items(scratch, tied, key, items);
    if (key->kind == SC_KEY_FIGURE || key->kind == SC_KEY_SERIES)
        sc_need_known(tied.figures, key, tied.seats, tied.count);
    sc_sort(scratch, items, tied.count, sizeof *items, compare, key);
    for (size_t i = 0; i < tied.count; i++) {
        tied.seats[i] = items[i].seat;
        if (i > 0 && (compare == by_real ? !sc_real_equal(items[i - 1].by.real, items[i].by.real)
                                         : compare(&items[i - 1], &items[i], key) != 0))
            tied.starts[i] = split;
    }
}

/* Finds the watched entrants' places in the set, if it holds both. */
static bool find_watched(const Ranker *ranker, ScTied tied, size_t places[2]) {
    size_t found = 0;
    for (size_t i = 0; i < tied.count; i++) {
        for (size_t who = 0; who < 2; who++) {
            if (tied.figures->table.entrants.items[tied.seats[i]] == ranker->watch->entrants[who]) {
                places[who] = i;
                found++;
            }
        }
    }
    return found == 2;
}

/* The index of a new step, or SC_NONE if the set is not watched. */
static uint32_t begin_step(Ranker *ranker, ScTied tied, const ScKey *key) {
    size_t places[2] = {0};
    if (!ranker->watch || !find_watched(ranker, tied, places))
        return SC_NONE;
    SC_PUSH(ranker->arena, ranker->watch->steps,
            (ScRankStep){key,
                         ranker->depth,
                         tied.figures,
                         {tied.seats[places[0]], tied.seats[places[1]]},
                         tied.count,
                         .in_doubt = {SC_NONE, SC_NONE}});
    return (uint32_t)ranker->watch->steps.count - 1;
}

static void end_step(Ranker *ranker, uint32_t step, ScTied tied, ScBeatList beats) {
    size_t places[2] = {0};
    if (step == SC_NONE || !find_watched(ranker, tied, places))
        return;
    size_t first = places[places[0] > places[1]], last = places[places[0] < places[1]];
    ScRankStep *record = &ranker->watch->steps.items[step];
    record->order =
        first + sc_set_at(tied, first).count > last ? 0 : SC_ORDER(places[0], places[1]);
    record->beats = beats;
}

static void order_by(Ranker *ranker, ScTied all, const ScKey *keys, size_t key_count);

ScIndexList sc_all_seats(const ScFigures *figures) {
    size_t count = figures->table.entrants.count - figures->table.outsiders;
    ScIndexList seats = {SC_NEW_ARRAY(figures->arena, uint32_t, count), count, count};
    for (uint32_t seat = 0; seat < count; seat++)
        seats.items[seat] = seat;
    return seats;
}

/* Returns the first place from which all are left level for want of matches, or their count. */
static size_t order_among(Ranker *ranker, ScTied among, const ScKey *key, uint32_t in_doubt[2]) {
    if (key->form == SC_AMONG_IF_ALL_MET && sc_find_strangers(among, in_doubt))
        return 0;
    if (ranker->depth++ == 0)
        ranker->within = key;
    order_by(ranker, among, key->among.items, key->among.count);
    ranker->depth--;
    return key->form == SC_AMONG_ALLOWING
               ? sc_allow_for_missing(among.figures->arena, among, key, in_doubt)
               : among.count;
}

/* Where the watched two are left in doubt, the keys inside the step did not count. */
static void note_doubt(Ranker *ranker, uint32_t step, ScTied among, size_t first,
                       const uint32_t in_doubt[2]) {
    size_t places[2] = {0};
    if (step == SC_NONE || !find_watched(ranker, among, places) || places[0] < first ||
        places[1] < first)
        return;
    ranker->watch->steps.count = step + 1;
    memcpy(SC_LAST(ranker->watch->steps).in_doubt, in_doubt, 2 * sizeof *in_doubt);
}

/* A watched table is kept. */
static void split_among(Ranker *ranker, ScTied tied, ScIndexList around, const ScKey *key) {
    ScArena *scratch = sc_arena_child(ranker->arena);
    ScTable table = sc_table_among(scratch, tied, around, key->form);
    ScFigures *figures = sc_figures_new(scratch, tied.figures->evaluator, &table);
    ScTied among = {figures, sc_all_seats(figures).items, tied.starts, tied.count};
    uint32_t step = begin_step(ranker, among, key), in_doubt[2] = {SC_NONE, SC_NONE};
    size_t settled = order_among(ranker, among, key, in_doubt);
    note_doubt(ranker, step, among, settled, in_doubt);
    end_step(ranker, step, among, (ScBeatList){0});
    for (size_t i = 0; i < tied.count; i++)
        among.seats[i] = tied.seats[among.seats[i]];
    memcpy(tied.seats, among.seats, tied.count * sizeof *tied.seats);
    if (step == SC_NONE)
        sc_arena_free(scratch);
}

typedef struct {
    Ranker unwatched;
    const ScKey *key;
} Repetition;

static void run_pass(void *context, ScTied tied, ScIndexList around) {
    Repetition *repetition = context;
    split_among(&repetition->unwatched, tied, around, repetition->key);
}

/* A pass only reorders its own stretch, so it can be watched afterwards, on a copy. Of many that
   held both, only the first few and the last are. */
static void watch_passes(Ranker *ranker, ScTied all, const ScKey *key, ScPlaceRangeList passes) {
    enum { FIRST_FEW = 3 };
    size_t places[2] = {0}, count = 0;
    if (!ranker->watch || !find_watched(ranker, all, places))
        return;
    SC_EACH(const ScPlaceRange, pass, passes) {
        if (places[0] - pass->first < pass->count && places[1] - pass->first < pass->count)
            passes.items[count++] = *pass;
    }
    for (size_t i = 0; i < count; i++) {
        if (i >= FIRST_FEW && i + 1 < count)
            continue;
        ScPlaceRange pass = passes.items[i];
        size_t step = ranker->watch->steps.count;
        ScTied copy = {
            all.figures,
            sc_copy(ranker->arena, all.seats + pass.first, pass.count, sizeof *all.seats),
            SC_NEW_ARRAY(ranker->arena, uint32_t, pass.count), pass.count};
        split_among(ranker, copy, (ScIndexList){0}, key);
        ranker->watch->steps.items[step].skipped = i > FIRST_FEW ? i - FIRST_FEW : 0;
    }
}

static void split_again_and_again(Ranker *ranker, ScTied tied, const ScKey *key) {
    ScArena *scratch = sc_arena_child(ranker->arena);
    Repetition repetition = {*ranker, key};
    repetition.unwatched.watch = NULL;
    watch_passes(ranker, tied, key, sc_repeat(scratch, tied, key, run_pass, &repetition));
    sc_arena_free(scratch);
}

static ScBeatList split_directly(ScArena *scratch, const Ranker *ranker, ScTied tied,
                                 const ScKey *key) {
    if (!ranker->splits)
        return sc_order_by_direct(scratch, tied, key->lowest);
    ScTied before = {tied.figures, sc_copy(scratch, tied.seats, tied.count, sizeof *tied.seats),
                     sc_copy(scratch, tied.starts, tied.count, sizeof *tied.starts), tied.count};
    ScBeatList beats = sc_order_by_direct(scratch, tied, key->lowest);
    sc_credit_direct(scratch, tied, before, beats, note_split(ranker, key));
    return beats;
}

/* Applies the first key to one level set. `direct` takes the later keys with it. */
static void split(Ranker *ranker, ScTied tied, const ScKey *keys, size_t key_count) {
    ScArena *scratch = sc_arena_child(ranker->arena);
    uint32_t step = begin_step(ranker, tied, keys);
    ScBeatList beats = {0};
    if (keys->kind == SC_KEY_DIRECT) {
        order_by(ranker, tied, keys + 1, key_count - 1);
        beats = split_directly(scratch, ranker, tied, keys);
    } else {
        split_by_value(scratch, tied, keys, note_split(ranker, keys));
    }
    end_step(ranker, step, tied, beats);
    if (step == SC_NONE)
        sc_arena_free(scratch);
}

static void order_by(Ranker *ranker, ScTied all, const ScKey *keys, size_t key_count) {
    for (size_t k = 0; k < key_count; k++) {
        for (size_t first = 0; first < all.count;) {
            ScTied tied = sc_set_at(all, first);
            first += tied.count;
            if (tied.count == 1)
                continue;
            if (keys[k].kind != SC_KEY_AMONG)
                split(ranker, tied, keys + k, key_count - k);
            else if (keys[k].repeat)
                split_again_and_again(ranker, tied, &keys[k]);
            else
                split_among(ranker, tied, (ScIndexList){0}, &keys[k]);
        }
        if (keys[k].kind == SC_KEY_DIRECT)
            return;
    }
}

static int by_name(const void *a, const void *b, const void *table) {
    return strcmp(sc_table_entrant(table, *(const uint32_t *)a)->key,
                  sc_table_entrant(table, *(const uint32_t *)b)->key);
}

static ScTied put_in_order(ScFigures *figures, ScIndexList seats, size_t unranked,
                           const ScKeyList *keys, Ranker ranker) {
    ranker.arena = figures->arena;
    ScTied all = {figures, seats.items, SC_NEW_ARRAY(figures->arena, uint32_t, seats.count),
                  seats.count};
    if (unranked > 0)
        all.starts[seats.count - unranked] = note_split(&ranker, NULL);
    order_by(&ranker, all, keys->items, keys->count);
    return all;
}

ScRanking sc_rank_seats(ScFigures *figures, ScIndexList seats, size_t unranked,
                        const ScKeyList *keys) {
    ScArena *arena = figures->arena;
    ScTied all = put_in_order(figures, seats, unranked, keys, (Ranker){0});
    ScRanking ranking = {
        figures,  keys, all.count, all.seats, SC_NEW_ARRAY(arena, uint32_t, all.count),
        unranked, NULL};
    for (size_t first = 0; first < all.count;) {
        ScTied level = sc_set_at(all, first);
        sc_sort(arena, level.seats, level.count, sizeof *level.seats, by_name, &figures->table);
        for (size_t i = 0; i < level.count && first + unranked < all.count; i++)
            ranking.ranks[first + i] = (uint32_t)first + 1;
        first += level.count;
    }
    return ranking;
}

ScRanking sc_rank(ScFigures *figures, const ScKeyList *keys) {
    return sc_rank_seats(figures, sc_all_seats(figures), 0, keys);
}

static ScIndexList seats_of(const ScRanking *ranking) {
    return (ScIndexList){
        sc_copy(ranking->figures->arena, ranking->seats, ranking->count, sizeof *ranking->seats),
        ranking->count, ranking->count};
}

ScRanking sc_rank_for_pairing(const ScRanking *ranking, const ScKeyList *keys) {
    return sc_rank_seats(ranking->figures, seats_of(ranking), 0, keys);
}

void sc_watch_ranking(const ScRanking *ranking, ScWatch *watch) {
    put_in_order(ranking->figures, seats_of(ranking), ranking->unranked, ranking->keys,
                 (Ranker){.watch = watch});
}

const ScSplit *sc_splits_of(const ScRanking *ranking) {
    SplitList made = {0};
    ScTied all = put_in_order(ranking->figures, seats_of(ranking), ranking->unranked, ranking->keys,
                              (Ranker){.splits = &made});
    ScSplit *splits = SC_NEW_ARRAY(ranking->figures->arena, ScSplit, all.count);
    for (size_t place = 1; made.items && place + ranking->unranked < all.count; place++)
        if (all.starts[place])
            splits[place] = made.items[all.starts[place] - 1];
    return splits;
}

uint32_t sc_place_in(const ScRanking *ranking, uint32_t entrant) {
    for (uint32_t place = 0; place < ranking->count; place++)
        if (sc_ranked_entrant(ranking, place) == entrant)
            return place;
    return SC_NONE;
}
