/* Edmonds' blossom algorithm.

   Every node has a dual, no edge has a slack below zero (see matching.h), and matched edges have
   none: they are tight. A perfect matching with such duals is the cheapest there is.

   Each unmatched node is the root of a tree of tight edges, whose nodes are even and odd by turns,
   each odd one matched to the even one below it. As a clock runs, the duals of even nodes rise and
   those of odd nodes fall, which keeps the trees tight, until one of four things is due:

     an edge tightens from an even node to one in no tree    the tree grows
     an edge tightens between even nodes of one tree         their cycle shrinks to a blossom
     an edge tightens between even nodes of two trees        the matching grows, and both trees go
     the dual of an odd blossom reaches zero                 it expands

   A dual is stored as it would have been at time zero, so running the clock costs nothing.
   Only addition, comparison and halving are needed, and rows of costs allow all three. */
#include "runtime/event/matching/matching.h"

#include "runtime/event/matching/agenda.h"
#include "runtime/event/matching/blossoms.h"

#include <string.h>

/* Each value is the rate at which such a node's dual changes. */
typedef enum { ODD = -1, IDLE = 0, EVEN = 1 } Label;

/* Where an outermost node stands in the trees. */
typedef struct {
    Label label;
    uint32_t tree;
    uint32_t back;  /* of an odd node: the arc to its parent */
    uint64_t visit; /* the last search for a common ancestor that passed it */
} Standing;

typedef struct {
    ScArena *arena;
    const ScGraph *graph;
    size_t levels;
    uint32_t edge_count;
    uint32_t *first_arc, *arcs; /* those leaving v are from arcs[first_arc[v]] to the next v's */
    ScBlossoms blossoms;
    Standing *standings;
    int64_t *duals;
    int64_t *due;
    ScAgenda agenda; /* its events are the edges, and then the nodes */
    ScIndexList work;
    uint64_t visit;
    uint32_t unmatched;
} Solver;

int64_t *sc_graph_add(ScArena *arena, ScGraph *graph, uint32_t a, uint32_t b) {
    SC_PUSH(arena, graph->ends, a);
    SC_PUSH(arena, graph->ends, b);
    SC_RESERVE(arena, graph->costs, graph->levels);
    graph->costs.count += graph->levels;
    return graph->costs.items + graph->costs.count - graph->levels;
}

static uint32_t tail(const Solver *s, uint32_t arc) {
    return s->graph->ends.items[arc];
}

/* The outermost nodes that an arc leaves and enters. */
static uint32_t source(const Solver *s, uint32_t arc) {
    return sc_outermost(&s->blossoms, tail(s, arc));
}

static uint32_t target(const Solver *s, uint32_t arc) {
    return source(s, arc ^ 1);
}

static bool is_blossom(const Solver *s, uint32_t node) {
    return node >= s->graph->vertex_count;
}

static int64_t *dual_of(const Solver *s, uint32_t node) {
    return s->duals + node * s->levels;
}

static const int64_t *cost_of(const Solver *s, uint32_t arc) {
    return s->graph->costs.items + arc / 2 * s->levels;
}

/* ---- The clock ---- */

static void slack_at_zero(const Solver *s, uint32_t arc, int64_t *slack) {
    const int64_t *cost = cost_of(s, arc);
    const int64_t *a = dual_of(s, tail(s, arc)), *b = dual_of(s, tail(s, arc ^ 1));
    for (size_t level = 0; level < s->levels; level++)
        slack[level] = SC_DUAL_SCALE * cost[level] - a[level] - b[level];
}

/* Puts in s->due the time of an event, as things stand. False if it is not coming. */
static bool find_due(Solver *s, uint32_t event) {
    if (event >= s->edge_count) {
        uint32_t blossom = event - s->edge_count;
        memcpy(s->due, dual_of(s, blossom), s->levels * sizeof *s->due);
        return s->standings[blossom].label == ODD;
    }
    uint32_t a = source(s, 2 * event), b = target(s, 2 * event);
    int rate = s->standings[a].label + s->standings[b].label;
    if (a == b || rate <= 0)
        return false;
    slack_at_zero(s, 2 * event, s->due);
    /* Halving is exact. Roots start with even duals and rise together, and scaled costs are even,
       so tight edges give every vertex in a tree the same parity. */
    if (rate == 2)
        for (size_t level = 0; level < s->levels; level++)
            s->due[level] /= 2;
    return true;
}

static void schedule(Solver *s, uint32_t event) {
    if (find_due(s, event))
        sc_agenda_set(&s->agenda, event, s->due);
}

/* Needed whenever a node's dual begins to rise or stops falling. Events that a change only delays
   or cancels are put right when their turn comes. */
static void schedule_edges(Solver *s, const ScBlossom *node) {
    for (uint32_t v = node->first, left = node->size; left; left--, v = s->blossoms.next[v])
        for (uint32_t i = s->first_arc[v]; i < s->first_arc[v + 1]; i++)
            schedule(s, s->arcs[i] / 2);
}

/* Changes the rate of one dual, and keeps its present value. */
static void change_rate(Solver *s, uint32_t node, Label from, Label to) {
    int64_t *dual = dual_of(s, node);
    for (size_t level = 0; level < s->levels; level++)
        dual[level] += (from - to) * s->agenda.now[level];
}

static void change_vertex_rates(Solver *s, const ScBlossom *node, Label from, Label to) {
    if (from != to)
        for (uint32_t v = node->first, left = node->size; left; left--, v = s->blossoms.next[v])
            change_rate(s, v, from, to);
}

/* Labels the node alone: the vertices of a blossom are left as they are. */
static void set_label(Solver *s, uint32_t node, Label label) {
    if (is_blossom(s, node))
        change_rate(s, node, s->standings[node].label, label);
    s->standings[node].label = label;
    if (is_blossom(s, node) && label == ODD)
        schedule(s, s->edge_count + node);
}

static void relabel(Solver *s, uint32_t node, Label label) {
    change_vertex_rates(s, &s->blossoms.nodes[node], s->standings[node].label, label);
    set_label(s, node, label);
}

/* ---- The four events ---- */

static void grow(Solver *s, uint32_t arc) {
    uint32_t odd = target(s, arc), even = target(s, s->blossoms.nodes[odd].mate);
    s->standings[odd].tree = s->standings[even].tree = s->standings[source(s, arc)].tree;
    s->standings[odd].back = arc ^ 1;
    relabel(s, odd, ODD);
    relabel(s, even, EVEN);
    schedule_edges(s, &s->blossoms.nodes[even]);
}

/* SC_NONE at a root. */
static uint32_t arc_to_parent(const Solver *s, uint32_t node) {
    return s->standings[node].label == ODD ? s->standings[node].back : s->blossoms.nodes[node].mate;
}

/* Climbs from both by turns, so that the work is in proportion to the cycle and not the tree. */
static uint32_t common_ancestor(Solver *s, uint32_t a, uint32_t b) {
    uint32_t climbers[2] = {a, b};
    s->visit++;
    for (unsigned turn = 0;; turn ^= 1) {
        uint32_t node = climbers[turn];
        if (node == SC_NONE)
            continue;
        if (s->standings[node].visit == s->visit)
            return node;
        s->standings[node].visit = s->visit;
        uint32_t up = arc_to_parent(s, node);
        climbers[turn] = up == SC_NONE ? SC_NONE : target(s, up);
    }
}

static void link_ring(Solver *s, uint32_t arc) {
    ScBlossom *node = &s->blossoms.nodes[source(s, arc)];
    node->link = arc;
    node->sibling = target(s, arc);
}

static void list_ring(Solver *s, uint32_t base) {
    s->work.count = 0;
    uint32_t node = base;
    do {
        SC_PUSH(s->arena, s->work, node);
        node = s->blossoms.nodes[node].sibling;
    } while (node != base);
}

static void shrink(Solver *s, uint32_t arc) {
    uint32_t base = common_ancestor(s, source(s, arc), target(s, arc));
    for (uint32_t node = source(s, arc); node != base; node = target(s, arc_to_parent(s, node)))
        link_ring(s, arc_to_parent(s, node) ^ 1);
    link_ring(s, arc);
    for (uint32_t node = target(s, arc); node != base; node = target(s, arc_to_parent(s, node)))
        link_ring(s, arc_to_parent(s, node));

    uint32_t blossom = sc_blossom_close(&s->blossoms, base);
    s->standings[blossom].tree = s->standings[base].tree;
    set_label(s, blossom, EVEN);
    list_ring(s, base);
    SC_EACH(const uint32_t, child, s->work) {
        if (s->standings[*child].label == ODD) {
            change_vertex_rates(s, &s->blossoms.nodes[*child], ODD, EVEN);
            schedule_edges(s, &s->blossoms.nodes[*child]);
        }
        set_label(s, *child, IDLE);
    }
}

/* The tree entered the ring at `entry` and left it at 0. It keeps the way round that has an even
   number of edges, and lets the rest go. */
static Label label_on_ring(size_t position, size_t entry) {
    if (position == 0)
        return ODD;
    if (entry % 2 ? position < entry : position > entry)
        return IDLE;
    return position % 2 == entry % 2 ? ODD : EVEN;
}

static void expand(Solver *s, uint32_t blossom) {
    const ScBlossom *nodes = s->blossoms.nodes;
    Standing whole = s->standings[blossom];
    set_label(s, blossom, IDLE);
    list_ring(s, sc_blossom_open(&s->blossoms, blossom));
    const uint32_t *ring = s->work.items;
    size_t length = s->work.count, entry = 0;
    while (ring[entry] != source(s, whole.back))
        entry++;

    for (size_t i = 0; i < length; i++) {
        Standing *standing = &s->standings[ring[i]];
        standing->tree = whole.tree;
        if (i == entry)
            standing->back = whole.back;
        else
            standing->back =
                entry % 2 ? nodes[ring[(i + length - 1) % length]].link ^ 1 : nodes[ring[i]].link;
        set_label(s, ring[i], label_on_ring(i, entry));
        change_vertex_rates(s, &nodes[ring[i]], ODD, standing->label);
    }
    for (size_t i = 0; i < length; i++)
        if (s->standings[ring[i]].label != ODD)
            schedule_edges(s, &nodes[ring[i]]);
}

/* Matches the arc's source along it, and swaps matched and unmatched edges from there up. */
static void flip_to_root(Solver *s, uint32_t arc) {
    for (;;) {
        ScBlossom *even = &s->blossoms.nodes[source(s, arc)];
        uint32_t up = even->mate;
        even->mate = arc;
        if (up == SC_NONE)
            return;
        uint32_t odd = target(s, up);
        s->blossoms.nodes[odd].mate = s->standings[odd].back;
        arc = s->standings[odd].back ^ 1;
    }
}

static void release(Solver *s, uint32_t node) {
    relabel(s, node, IDLE);
    SC_PUSH(s->arena, s->work, node);
}

/* Releases the whole tree around a node, which its edges lead to. */
static void fell(Solver *s, uint32_t start) {
    uint32_t tree = s->standings[start].tree;
    s->work.count = 0;
    release(s, start);
    while (s->work.count) {
        const ScBlossom *node = &s->blossoms.nodes[s->work.items[--s->work.count]];
        for (uint32_t v = node->first, left = node->size; left; left--, v = s->blossoms.next[v])
            for (uint32_t i = s->first_arc[v]; i < s->first_arc[v + 1]; i++) {
                uint32_t other = target(s, s->arcs[i]);
                if (s->standings[other].label == IDLE)
                    continue;
                if (s->standings[other].tree == tree)
                    release(s, other);
                else
                    schedule(s, s->arcs[i] / 2);
            }
    }
}

static void augment(Solver *s, uint32_t arc) {
    flip_to_root(s, arc);
    flip_to_root(s, arc ^ 1);
    fell(s, source(s, arc));
    fell(s, target(s, arc));
    s->unmatched -= 2;
}

static void handle(Solver *s, uint32_t event) {
    if (event >= s->edge_count) {
        expand(s, event - s->edge_count);
        return;
    }
    uint32_t arc = 2 * event;
    const Standing *a = &s->standings[source(s, arc)], *b = &s->standings[target(s, arc)];
    if (a->label != b->label)
        grow(s, a->label == EVEN ? arc : arc ^ 1);
    else if (a->tree == b->tree)
        shrink(s, arc);
    else
        augment(s, arc);
}

/* ---- Starting ---- */

static void index_arcs(Solver *s) {
    uint32_t count = s->graph->vertex_count, arc_count = 2 * s->edge_count;
    s->first_arc = SC_NEW_ARRAY(s->arena, uint32_t, (size_t)count + 1);
    s->arcs = SC_NEW_ARRAY(s->arena, uint32_t, arc_count);
    for (uint32_t arc = 0; arc < arc_count; arc++)
        s->first_arc[tail(s, arc)]++;
    for (uint32_t v = 0; v < count; v++)
        s->first_arc[v + 1] += s->first_arc[v];
    for (uint32_t arc = arc_count; arc-- > 0;)
        s->arcs[--s->first_arc[tail(s, arc)]] = arc;
}

/* Gives a vertex half the cost of its cheapest edge, which leaves no slack below zero. */
static void start_dual(Solver *s, uint32_t v) {
    const int64_t *cheapest = NULL;
    for (uint32_t i = s->first_arc[v]; i < s->first_arc[v + 1]; i++)
        if (!cheapest || sc_cost_order(cost_of(s, s->arcs[i]), cheapest, s->levels) < 0)
            cheapest = cost_of(s, s->arcs[i]);
    for (size_t level = 0; cheapest && level < s->levels; level++)
        dual_of(s, v)[level] = SC_DUAL_SCALE / 2 * cheapest[level];
}

/* Takes the first tight edge to an unmatched vertex, which must be `wanted` unless that is SC_NONE.
   This settles most of an easy graph. */
static void match_greedily(Solver *s, uint32_t v, uint32_t wanted) {
    ScBlossom *nodes = s->blossoms.nodes;
    for (uint32_t i = s->first_arc[v]; i < s->first_arc[v + 1] && nodes[v].mate == SC_NONE; i++) {
        uint32_t arc = s->arcs[i], other = target(s, arc);
        if (nodes[other].mate != SC_NONE || (wanted != SC_NONE && other != wanted))
            continue;
        slack_at_zero(s, arc, s->due);
        if (sc_cost_order(s->due, s->agenda.now, s->levels) == 0) {
            nodes[v].mate = arc;
            nodes[other].mate = arc ^ 1;
        }
    }
}

/* Moves a vertex's dual up or down until its least slack is zero. `least` is room for a row. */
static void fit_dual(Solver *s, uint32_t v, int64_t *least) {
    for (uint32_t i = s->first_arc[v]; i < s->first_arc[v + 1]; i++) {
        slack_at_zero(s, s->arcs[i], s->due);
        if (i == s->first_arc[v] || sc_cost_order(s->due, least, s->levels) < 0)
            memcpy(least, s->due, s->levels * sizeof *least);
    }
    for (size_t level = 0; level < s->levels; level++)
        dual_of(s, v)[level] += least[level];
}

/* Keeps each vertex's own dual, made even, and the pairs that are still tight. Blossoms are lost.
 */
static void resume(Solver *s, const ScMatching *earlier) {
    uint32_t count = s->graph->vertex_count;
    for (uint32_t v = 0; v < count; v++) {
        const int64_t *around = sc_matching_dual_around(earlier, earlier->places[v]);
        for (size_t level = 0; level < s->levels; level++)
            dual_of(s, v)[level] = (earlier->duals[v * s->levels + level] - around[level]) / 2 * 2;
    }
    int64_t *least = SC_NEW_ARRAY(s->arena, int64_t, s->levels);
    for (uint32_t v = 0; v < count; v++)
        fit_dual(s, v, least);
    for (uint32_t v = 0; v < count; v++)
        match_greedily(s, v, earlier->mates[v]);
}

static void plant_trees(Solver *s, const ScMatching *earlier) {
    uint32_t count = s->graph->vertex_count;
    if (earlier)
        resume(s, earlier);
    else
        for (uint32_t v = 0; v < count; v++)
            start_dual(s, v);
    for (uint32_t v = 0; v < count; v++)
        match_greedily(s, v, SC_NONE);
    for (uint32_t v = 0; v < count; v++)
        if (s->blossoms.nodes[v].mate == SC_NONE) {
            s->standings[v] = (Standing){.label = EVEN, .tree = v};
            s->unmatched++;
        }
    for (uint32_t edge = 0; edge < s->edge_count; edge++)
        schedule(s, edge);
}

bool sc_solve_matching(ScArena *arena, const ScGraph *graph, const ScMatching *earlier,
                       ScMatching *matching) {
    size_t levels = graph->levels;
    Solver s = {.arena = arena,
                .graph = graph,
                .levels = levels,
                .edge_count = (uint32_t)(graph->ends.count / 2),
                .blossoms = sc_blossoms_new(arena, graph),
                .due = SC_NEW_ARRAY(arena, int64_t, levels)};
    size_t node_count = s.blossoms.node_count;
    s.standings = SC_NEW_ARRAY(arena, Standing, node_count);
    s.duals = SC_NEW_ARRAY(arena, int64_t, node_count * levels);
    s.agenda = sc_agenda_new(arena, s.edge_count + node_count, levels);
    index_arcs(&s);
    plant_trees(&s, earlier);

    while (s.unmatched) {
        uint32_t event = sc_agenda_take(&s.agenda);
        if (event == SC_NONE)
            return false;
        if (!find_due(&s, event))
            continue;
        if (sc_cost_order(s.due, s.agenda.now, levels) > 0)
            sc_agenda_set(&s.agenda, event, s.due);
        else
            handle(&s, event);
    }
    *matching = sc_blossoms_finish(arena, &s.blossoms, s.duals);
    return true;
}
