/* The cheapest way to give each row of a square a column of its own, by the Hungarian method. */
#ifndef SC_MATCHING_ASSIGNMENT_H
#define SC_MATCHING_ASSIGNMENT_H

#include "runtime/base/list.h"

/* Takes the costs row by row, and returns the row of each column. Rows choose in order, and take
   the earliest column that is as good as any. The time is at most in the cube of the size. */
uint32_t *sc_assign(ScArena *arena, const int64_t *costs, uint32_t size);

#endif
