/* The `direct` key. Entrants are numbered here by their places under the later keys. */
#include "runtime/rank/tied.h"

#include <string.h>

/* Who beat whom: the beats of entrant i run from first[i] up to first[i + 1]. */
typedef struct {
    ScArena *arena;
    uint32_t count;
    ScBeatList beats;
    uint32_t *first;
} Graph;

static Graph find_beats(ScArena *arena, ScTied tied, bool reversed) {
    ScTable table = sc_table_among(arena, tied, (ScIndexList){0}, SC_AMONG_TIED);
    ScFigures *among = sc_figures_new(arena, tied.figures->evaluator, &table);
    sc_index_sides(among);
    Graph graph = {arena, (uint32_t)tied.count, {0}, SC_NEW_ARRAY(arena, uint32_t, tied.count + 1)};
    int64_t *lead = SC_NEW_ARRAY(arena, int64_t, tied.count);
    for (uint32_t i = 0; i < graph.count; i++) {
        SC_EACH_ENCOUNTER(among, i, encounter) {
            ScSideAt at = sc_table_side(&table, encounter.side);
            lead[encounter.opponent] += sc_ledger_beat(table.ledger, at.kept, at.side,
                                                       sc_table_side(&table, encounter.other).side);
        }
        SC_EACH_ENCOUNTER(among, i, encounter) {
            uint32_t other = encounter.opponent;
            if (reversed ? lead[other] < 0 : lead[other] > 0)
                SC_PUSH(arena, graph.beats, (ScBeat){i, other, false});
            lead[other] = 0;
        }
        graph.first[i + 1] = (uint32_t)graph.beats.count;
    }
    return graph;
}

/* Tarjan's strongly connected components, with the recursion in `path`. */
typedef struct {
    const Graph *graph;
    uint32_t *visit, *low, *next, *component; /* visits and components count from 1 */
    ScIndexList path, open;
    uint32_t clock;
} Search;

static void enter(Search *search, uint32_t entrant) {
    search->visit[entrant] = search->low[entrant] = ++search->clock;
    search->next[entrant] = search->graph->first[entrant];
    SC_PUSH(search->graph->arena, search->path, entrant);
    SC_PUSH(search->graph->arena, search->open, entrant);
}

static void advance(Search *search) {
    uint32_t at = SC_LAST(search->path);
    const ScBeat *beats = search->graph->beats.items;
    if (!beats || search->next[at] == search->graph->first[at + 1]) {
        search->path.count--;
        while (search->low[at] == search->visit[at] && !search->component[at])
            search->component[search->open.items[--search->open.count]] = search->visit[at];
        return;
    }
    uint32_t loser = beats[search->next[at]].loser;
    if (!search->visit[loser]) {
        enter(search, loser); /* and look at this beat again on the way back */
        return;
    }
    if (!search->component[loser] && search->low[loser] < search->low[at])
        search->low[at] = search->low[loser];
    search->next[at]++;
}

static void mark_circles(Graph *graph) {
    size_t count = graph->count;
    uint32_t *room = SC_NEW_ARRAY(graph->arena, uint32_t, 4 * count);
    Search search = {.graph = graph,
                     .visit = room,
                     .low = room + count,
                     .next = room + 2 * count,
                     .component = room + 3 * count};
    for (uint32_t i = 0; i < graph->count; i++) {
        if (!search.visit[i])
            enter(&search, i);
        while (search.path.count > 0)
            advance(&search);
    }
    SC_EACH(ScBeat, beat, graph->beats) {
        beat->on_circle = search.component[beat->winner] == search.component[beat->loser];
    }
}

/* A binary heap of those whom nobody left has beaten, with the best on top. */
static void heap_push(ScArena *arena, ScIndexList *heap, uint32_t entrant) {
    size_t at = heap->count;
    SC_PUSH(arena, *heap, entrant);
    for (; at > 0 && heap->items[(at - 1) / 2] > entrant; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = entrant;
}

static uint32_t heap_pop(ScIndexList *heap) {
    uint32_t top = heap->items[0], last = heap->items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && heap->items[child + 1] < heap->items[child];
        if (last <= heap->items[child])
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return top;
}

/* Places the best who are free to go, again and again. Those whom the later keys leave level, and
   who are free at the same time, share a place. */
static uint32_t *place_all(const Graph *graph, uint32_t *starts) {
    ScArena *arena = graph->arena;
    uint32_t *order = SC_NEW_ARRAY(arena, uint32_t, graph->count),
             *tier = SC_NEW_ARRAY(arena, uint32_t, graph->count);
    uint32_t *waits_for = SC_NEW_ARRAY(arena, uint32_t, graph->count);
    SC_EACH(const ScBeat, beat, graph->beats) {
        waits_for[beat->loser] += !beat->on_circle;
    }
    ScIndexList ready = {0};
    for (uint32_t i = 0; i < graph->count; i++) {
        tier[i] = i == 0 || starts[i] ? i : tier[i - 1];
        if (waits_for[i] == 0)
            heap_push(arena, &ready, i);
    }
    for (size_t placed = 0, released = 0; ready.count > 0;) {
        uint32_t best = tier[ready.items[0]];
        for (; ready.count > 0 && tier[ready.items[0]] == best; placed++) {
            order[placed] = heap_pop(&ready);
            if (placed > 0)
                starts[placed] = placed == released;
        }
        for (; released < placed; released++) {
            for (uint32_t i = graph->first[order[released]]; i < graph->first[order[released] + 1];
                 i++) {
                const ScBeat *beat = &graph->beats.items[i];
                if (!beat->on_circle && --waits_for[beat->loser] == 0)
                    heap_push(arena, &ready, beat->loser);
            }
        }
    }
    return order;
}

ScBeatList sc_order_by_direct(ScArena *arena, ScTied tied, bool reversed) {
    Graph graph = find_beats(arena, tied, reversed);
    mark_circles(&graph);
    uint32_t *order = place_all(&graph, tied.starts);
    SC_EACH(ScBeat, beat, graph.beats) {
        *beat = (ScBeat){tied.seats[beat->winner], tied.seats[beat->loser], beat->on_circle};
    }
    for (size_t i = 0; i < tied.count; i++)
        order[i] = tied.seats[order[i]];
    memcpy(tied.seats, order, tied.count * sizeof *order);
    return graph.beats;
}

/* For each place, the next that an earlier split starts, or the count. Level places have none. */
static uint32_t *find_earlier_splits(ScArena *arena, ScTied tied) {
    uint32_t *next = SC_NEW_ARRAY(arena, uint32_t, tied.count);
    for (uint32_t place = (uint32_t)tied.count; place-- > 1;) {
        next[place] = place + 1;
        while (next[place] < tied.count && tied.starts[next[place]] - 1 >= tied.starts[place] - 1)
            next[place] = next[next[place]];
    }
    return next;
}

void sc_credit_direct(ScArena *arena, ScTied tied, ScTied before, ScBeatList beats,
                      uint32_t direct) {
    ScMap was_at = {0}, wins = {0};
    for (uint32_t place = 0; place < before.count; place++)
        sc_map_intern(arena, &was_at, &before.seats[place], sizeof(uint32_t), place);
    SC_EACH(const ScBeat, beat, beats) {
        uint32_t pair[] = {beat->winner, beat->loser};
        if (!beat->on_circle)
            sc_map_intern(arena, &wins, pair, sizeof pair, 0);
    }
    const uint32_t *earlier = find_earlier_splits(arena, before);
    for (size_t place = 1; place < tied.count; place++) {
        const uint32_t *pair = &tied.seats[place - 1];
        uint32_t upper = sc_map_get(&was_at, &pair[0], sizeof *pair),
                 lower = sc_map_get(&was_at, &pair[1], sizeof *pair), split = 0;
        for (uint32_t at = upper + 1; at <= lower; at = earlier[at])
            split = before.starts[at];
        bool has_say = !split || sc_map_get(&wins, pair, 2 * sizeof *pair) != SC_NONE;
        if (tied.starts[place])
            tied.starts[place] = has_say ? direct : split;
    }
}
