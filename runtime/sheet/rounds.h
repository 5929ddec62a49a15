/* How people name a round in a heading, or in the name of a sheet or a file. */
#ifndef SC_SHEET_ROUNDS_H
#define SC_SHEET_ROUNDS_H

#include "runtime/sheet/csv.h"

/* Reads `Round 3`, `3rd round` or `Week 3, 14 March`; or one such as `Final`, whose number is 0. */
bool sc_heads_round(ScCell cell, uint32_t *number);
/* The same for a sheet's name, which may also be `R3`, `3` or `Round 3 results`. */
bool sc_tab_is_round(ScCell name, uint32_t *number);
/* The round in a name such as `cup_2027_r3.csv`: 0 if it has none, and SC_NONE if several. */
uint32_t sc_round_in_name(ScCell name);

#endif
