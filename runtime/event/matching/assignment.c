#include "runtime/event/matching/assignment.h"

#include <string.h>

/* One more column, numbered `size`, is where a row waits. */
typedef struct {
    uint32_t size;
    const int64_t *costs; /* row by row */
    int64_t *row_prices, *column_prices;
    uint32_t *holders; /* by column: a row, or SC_NONE */
    /* By column, on the way to a free one. */
    int64_t *slack;
    uint32_t *before;
    bool *is_reached;
} Assignment;

/* Goes on from a column that is held, and returns the cheapest that is not yet reached. */
static uint32_t reach_from(const Assignment *work, uint32_t from) {
    uint32_t row = work->holders[from], next = SC_NONE;
    work->is_reached[from] = true;
    for (uint32_t column = 0; column < work->size; column++) {
        if (work->is_reached[column])
            continue;
        int64_t cost = work->costs[(size_t)row * work->size + column] - work->row_prices[row] -
                       work->column_prices[column];
        if (from == work->size || cost < work->slack[column]) {
            work->slack[column] = cost;
            work->before[column] = from;
        }
        if (next == SC_NONE || work->slack[column] < work->slack[next] ||
            (work->slack[column] == work->slack[next] && work->holders[next] != SC_NONE &&
             work->holders[column] == SC_NONE))
            next = column;
    }
    return next;
}

static void reprice(const Assignment *work, int64_t step) {
    for (uint32_t column = 0; column <= work->size; column++) {
        if (work->is_reached[column]) {
            work->row_prices[work->holders[column]] += step;
            work->column_prices[column] -= step;
        } else {
            work->slack[column] -= step;
        }
    }
}

static void assign(const Assignment *work, uint32_t row) {
    uint32_t column = work->size;
    work->holders[column] = row;
    memset(work->is_reached, 0, (work->size + 1) * sizeof *work->is_reached);
    while (work->holders[column] != SC_NONE) {
        column = reach_from(work, column);
        reprice(work, work->slack[column]);
    }
    for (; column != work->size; column = work->before[column])
        work->holders[column] = work->holders[work->before[column]];
}

uint32_t *sc_assign(ScArena *arena, const int64_t *costs, uint32_t size) {
    Assignment work = {size,
                       costs,
                       SC_NEW_ARRAY(arena, int64_t, size),
                       SC_NEW_ARRAY(arena, int64_t, size + 1),
                       SC_NEW_ARRAY(arena, uint32_t, size + 1),
                       SC_NEW_ARRAY(arena, int64_t, size + 1),
                       SC_NEW_ARRAY(arena, uint32_t, size + 1),
                       SC_NEW_ARRAY(arena, bool, size + 1)};
    memset(work.holders, 0xff, size * sizeof *work.holders);
    for (uint32_t row = 0; row < size; row++)
        assign(&work, row);
    return work.holders;
}
