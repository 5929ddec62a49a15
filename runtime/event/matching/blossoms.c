#include "runtime/event/matching/blossoms.h"

ScBlossoms sc_blossoms_new(ScArena *arena, const ScGraph *graph) {
    uint32_t count = graph->vertex_count;
    uint32_t node_count = count + count / 2;
    ScBlossoms blossoms = {.graph = graph,
                           .nodes = SC_NEW_ARRAY(arena, ScBlossom, node_count),
                           .node_count = node_count,
                           .next = SC_NEW_ARRAY(arena, uint32_t, count),
                           .tags = SC_NEW_ARRAY(arena, uint32_t, count),
                           .owners = SC_NEW_ARRAY(arena, uint32_t, count),
                           .spare = SC_NEW_ARRAY(arena, uint32_t, count / 2)};
    for (uint32_t v = 0; v < count; v++) {
        blossoms.nodes[v] = (ScBlossom){
            .mate = SC_NONE, .parent = SC_NONE, .first = v, .last = v, .size = 1, .tag = v};
        blossoms.tags[v] = blossoms.owners[v] = v;
    }
    for (uint32_t node = node_count; node > count; node--)
        blossoms.spare[blossoms.spare_count++] = node - 1;
    return blossoms;
}

static void retag(ScBlossoms *blossoms, const ScBlossom *node, uint32_t tag) {
    if (blossoms->tags[node->first] == tag)
        return;
    for (uint32_t v = node->first, left = node->size; left; left--, v = blossoms->next[v])
        blossoms->tags[v] = tag;
}

/* A blossom takes the tag of its largest child, so that wrapping a large one again and again does
   not visit its vertices each time. */
static uint32_t tag_of_largest(const ScBlossom *nodes, uint32_t base) {
    uint32_t largest = base;
    for (uint32_t child = nodes[base].sibling; child != base; child = nodes[child].sibling)
        if (nodes[child].size > nodes[largest].size)
            largest = child;
    return nodes[largest].tag;
}

uint32_t sc_blossom_close(ScBlossoms *blossoms, uint32_t base) {
    ScBlossom *nodes = blossoms->nodes;
    uint32_t id = blossoms->spare[--blossoms->spare_count];
    ScBlossom *blossom = &nodes[id];
    *blossom = (ScBlossom){.mate = nodes[base].mate,
                           .parent = SC_NONE,
                           .first = nodes[base].first,
                           .tag = tag_of_largest(nodes, base)};
    blossoms->owners[blossom->tag] = id;
    for (ScBlossom *child = &nodes[base]; child->parent != id; child = &nodes[child->sibling]) {
        child->parent = id;
        retag(blossoms, child, blossom->tag);
        if (blossom->size)
            blossoms->next[blossom->last] = child->first;
        blossom->last = child->last;
        blossom->size += child->size;
    }
    return id;
}

/* The node on a blossom's ring that holds one of its vertices. */
static uint32_t child_holding(const ScBlossoms *blossoms, uint32_t blossom, uint32_t vertex) {
    uint32_t node = vertex;
    while (blossoms->nodes[node].parent != blossom)
        node = blossoms->nodes[node].parent;
    return node;
}

/* Matches the nodes of a ring in twos, all but `base`. */
static void pair_off(ScBlossom *nodes, uint32_t base) {
    for (uint32_t node = nodes[base].sibling; node != base;) {
        ScBlossom *one = &nodes[node], *other = &nodes[one->sibling];
        one->mate = one->link;
        other->mate = one->link ^ 1;
        node = other->sibling;
    }
}

uint32_t sc_blossom_open(ScBlossoms *blossoms, uint32_t blossom) {
    ScBlossom *nodes = blossoms->nodes;
    uint32_t mate = nodes[blossom].mate;
    uint32_t base = child_holding(blossoms, blossom, blossoms->graph->ends.items[mate]);
    nodes[base].mate = mate;
    pair_off(nodes, base);
    for (uint32_t child = base; nodes[child].parent == blossom; child = nodes[child].sibling) {
        nodes[child].parent = SC_NONE;
        retag(blossoms, &nodes[child], nodes[child].tag);
        blossoms->owners[nodes[child].tag] = child;
    }
    nodes[blossom].size = 0;
    blossoms->spare[blossoms->spare_count++] = blossom;
    return base;
}

/* Carries the matching down to the vertices. Returns every node, each after its parent. */
static ScIndexList match_inwards(ScArena *arena, ScBlossoms *blossoms, uint32_t *mates) {
    ScBlossom *nodes = blossoms->nodes;
    const uint32_t *ends = blossoms->graph->ends.items;
    ScIndexList matched = {0}, chain = {0}, downwards = {0};
    for (uint32_t node = 0; node < blossoms->node_count; node++)
        if (nodes[node].size && nodes[node].parent == SC_NONE)
            SC_PUSH(arena, matched, node);
    while (matched.count) {
        uint32_t top = matched.items[--matched.count];
        uint32_t vertex = ends[nodes[top].mate];
        mates[vertex] = ends[nodes[top].mate ^ 1];
        /* Between that vertex and the top, each node is the base of its ring. */
        for (uint32_t base = vertex; base != top; base = nodes[base].parent) {
            SC_PUSH(arena, chain, base);
            pair_off(nodes, base);
            for (uint32_t node = nodes[base].sibling; node != base; node = nodes[node].sibling)
                SC_PUSH(arena, matched, node);
        }
        SC_PUSH(arena, downwards, top);
        while (chain.count)
            SC_PUSH(arena, downwards, chain.items[--chain.count]);
    }
    return downwards;
}

static uint32_t *line_up(ScArena *arena, const ScBlossoms *blossoms) {
    uint32_t *places = SC_NEW_ARRAY(arena, uint32_t, blossoms->graph->vertex_count);
    uint32_t place = 0;
    for (uint32_t id = 0; id < blossoms->node_count; id++) {
        const ScBlossom *node = &blossoms->nodes[id];
        if (node->parent == SC_NONE)
            for (uint32_t v = node->first, left = node->size; left; left--, v = blossoms->next[v])
                places[v] = place++;
    }
    return places;
}

/* Finds the smallest blossom around a stretch of places in constant time. Blossoms are numbered
   here from 1, each after its parent, and 0 stands for none. So the one around a stretch is the
   least of those around each two neighbours in it. */
typedef struct ScNesting {
    size_t levels;
    int64_t *sums;        /* by number: the duals of the blossom and all around it */
    uint32_t *around[32]; /* [k][p] is the blossom around places p to p + 2^k */
} ScNesting;

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static void widen_stretches(ScArena *arena, ScNesting *nesting, size_t count) {
    for (size_t k = 1, half = 1; 2 * half < count; k++, half *= 2) {
        const uint32_t *halves = nesting->around[k - 1];
        nesting->around[k] = SC_NEW_ARRAY(arena, uint32_t, count);
        for (size_t place = 0; place + 2 * half < count; place++)
            nesting->around[k][place] = least(halves[place], halves[place + half]);
    }
}

static ScNesting *index_nesting(ScArena *arena, const ScBlossoms *blossoms, ScIndexList downwards,
                                const uint32_t *places, const int64_t *duals) {
    size_t count = blossoms->graph->vertex_count, levels = blossoms->graph->levels;
    ScNesting *nesting = SC_NEW(arena, ScNesting);
    nesting->levels = levels;
    nesting->sums = SC_NEW_ARRAY(arena, int64_t, (downwards.count - count + 1) * levels);
    nesting->around[0] = SC_NEW_ARRAY(arena, uint32_t, count);
    uint32_t *numbers = SC_NEW_ARRAY(arena, uint32_t, blossoms->node_count);
    uint32_t number = 0;
    SC_EACH(const uint32_t, id, downwards) {
        const ScBlossom *node = &blossoms->nodes[*id];
        uint32_t parent = node->parent == SC_NONE ? 0 : numbers[node->parent];
        if (parent && node->last != blossoms->nodes[node->parent].last)
            nesting->around[0][places[node->last]] = parent;
        if (*id < count)
            continue;
        numbers[*id] = ++number;
        for (size_t level = 0; level < levels; level++)
            nesting->sums[number * levels + level] =
                nesting->sums[parent * levels + level] + duals[*id * levels + level];
    }
    widen_stretches(arena, nesting, count);
    return nesting;
}

ScMatching sc_blossoms_finish(ScArena *arena, ScBlossoms *blossoms, const int64_t *duals) {
    ScMatching matching = {.mates = SC_NEW_ARRAY(arena, uint32_t, blossoms->graph->vertex_count),
                           .duals = duals,
                           .places = line_up(arena, blossoms)};
    ScIndexList downwards = match_inwards(arena, blossoms, matching.mates);
    matching.nesting = index_nesting(arena, blossoms, downwards, matching.places, duals);
    return matching;
}

const int64_t *sc_matching_shared_dual(const ScMatching *matching, uint32_t first, uint32_t last) {
    const ScNesting *nesting = matching->nesting;
    unsigned k = 0;
    while ((last - first) >> k > 1)
        k++;
    uint32_t number = least(nesting->around[k][first], nesting->around[k][last - (1U << k)]);
    return nesting->sums + number * nesting->levels;
}

const int64_t *sc_matching_dual_around(const ScMatching *matching, uint32_t place) {
    const ScNesting *nesting = matching->nesting;
    uint32_t before = place > 0 ? nesting->around[0][place - 1] : 0,
             after = nesting->around[0][place];
    return nesting->sums + (before > after ? before : after) * nesting->levels;
}
