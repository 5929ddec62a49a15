/* Minimum-cost perfect matching on a general graph.

   A cost is a row of `levels` whole numbers, compared like words in a dictionary: no saving at one
   level makes up for a loss at an earlier one. Priorities are therefore strict without being
   multiplied into one number, which would overflow. */
#ifndef SC_MATCHING_MATCHING_H
#define SC_MATCHING_MATCHING_H

#include "runtime/base/list.h"

typedef struct {
    uint32_t vertex_count;
    size_t levels;
    ScIndexList ends;       /* two different vertices for each edge */
    SC_LIST(int64_t) costs; /* a row for each edge */
} ScGraph;

/* Adds an edge, and returns its row of costs for the caller to fill. */
int64_t *sc_graph_add(ScArena *arena, ScGraph *graph, uint32_t a, uint32_t b);

/* Below 0 when a is the cheaper. */
static inline int sc_cost_order(const int64_t *a, const int64_t *b, size_t levels) {
    for (size_t level = 0; level < levels; level++)
        if (a[level] != b[level])
            return a[level] < b[level] ? -1 : 1;
    return 0;
}

/* Duals are this many times their true size, which keeps them whole. */
enum { SC_DUAL_SCALE = 4 };

/* A matching, with the duals that prove it the cheapest. The slack of an edge from a to b is

       SC_DUAL_SCALE * cost - dual of a - dual of b + 2 * dual of the blossoms that hold both

   No edge of the graph has a slack below zero, and the matching stays the cheapest when any other
   edge is added of which that is true. */
typedef struct {
    uint32_t *mates;
    const int64_t *duals; /* a row for each vertex, which includes the blossoms around it */
    uint32_t *places;     /* each vertex's place on a line where every blossom is one stretch */
    const struct ScNesting *nesting;
} ScMatching;

/* False if the graph has no perfect matching. `earlier` is NULL, or what was found before edges
   were added, to start from. That is quicker, but may end at another matching that is as cheap. */
bool sc_solve_matching(ScArena *arena, const ScGraph *graph, const ScMatching *earlier,
                       ScMatching *matching);

/* The summed duals of the blossoms that hold every place from `first` to a later `last`. */
const int64_t *sc_matching_shared_dual(const ScMatching *matching, uint32_t first, uint32_t last);
/* The same for the blossoms that hold one place. */
const int64_t *sc_matching_dual_around(const ScMatching *matching, uint32_t place);

#endif
