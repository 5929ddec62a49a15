/* Gives each row the number of its round, in the order of the files. A round that has only a name,
   or that is a whole file, takes the next number, which no other round may then have. */
#ifndef SC_RESULTS_ROUNDS_H
#define SC_RESULTS_ROUNDS_H

#include "runtime/load/results/binding.h"

typedef struct {
    ScLoader *loader;
    ScSheet *sheet;           /* at the row's line, for messages */
    const ScBinding *binding; /* of the file at hand */
    uint32_t highest;
    ScMap named; /* the number of each name */
    ScMap files; /* the file that each number is */
} ScRoundCount;

void sc_count_file(ScRoundCount *rounds, const ScBinding *binding);
/* The match has any number that its row gives. `name` is zeroed unless the row has that instead.
   False if the row is refused. */
bool sc_number_row(ScRoundCount *rounds, ScMatch *match, bool has_round, ScTypedName name);

#endif
