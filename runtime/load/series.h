/* Several files of results: in what order they are read, and which round each is. */
#ifndef SC_LOAD_SERIES_H
#define SC_LOAD_SERIES_H

#include "runtime/load/load.h"

typedef SC_LIST(ScDataFile) ScDataFiles;

/* As they were given, unless a shell has put `part10.csv` before `part2.csv`. */
ScDataFiles sc_files_in_order(ScArena *arena, const ScLoadRequest *request);

/* The round that the name of a file with no rounds, or else its title, gives it; or 0. It is an
   error if they give several. */
uint32_t sc_round_of_file(const ScSheet *sheet);

#endif
