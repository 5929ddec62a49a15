/* Checks that need many rows. Each watches the rows as they are recorded, in the file's order, and
   reports once all are in. None changes what is recorded. */
#ifndef SC_LOAD_RESULTS_AUDITS_H
#define SC_LOAD_RESULTS_AUDITS_H

#include "runtime/load/results/batch.h"

/* Call it once the rows below the header are recorded. */
void sc_refuse_matches_in_title(ScArena *arena, const ScLoader *loader, const ScBinding *binding,
                                ScSheet *sheet);

/* Rows that leave a division, stage or group empty where others fill it in. */
typedef struct ScBlankLabels ScBlankLabels;

ScBlankLabels *sc_blank_labels_new(ScArena *arena, ScLoader *loader);
/* Takes neighbouring rows with the same labels, once they are settled. */
void sc_blank_labels_watch(ScBlankLabels *blanks, const ScBinding *binding, const ScMatch *matches,
                           size_t count, const char *const labels[SC_LABELS]);
void sc_blank_labels_report(const ScBlankLabels *blanks);

/* What is entered twice. */
typedef struct ScRepeats ScRepeats;

ScRepeats *sc_repeats_new(ScArena *arena, ScLoader *loader);
/* Takes each batch once it is recorded. Returns whether later ones still need fingerprints. */
bool sc_repeats_watch(ScRepeats *repeats, const ScBatch *batch, bool is_first_chunk);
/* Takes a row of one side. `occasion` is the same for all of a round, or else of a match. */
void sc_repeats_attend(ScRepeats *repeats, uint32_t entrant, uint32_t occasion);
void sc_repeats_report(ScRepeats *repeats);

/* Whether the first rows show that these are two: they meet, or play in the same round. */
bool sc_seen_apart(const ScRepeats *repeats, uint32_t one, uint32_t other);

/* Names that the results bring in. */
typedef struct ScNewcomers ScNewcomers;

/* Call it before any row is recorded. */
ScNewcomers *sc_newcomers_new(ScArena *arena, ScLoader *loader);
/* Starts a file, whose rows begin at this line. */
void sc_newcomers_open(ScNewcomers *newcomers, const ScBinding *binding, uint32_t line);
/* Takes each batch once it is recorded, or each row of one side. */
void sc_newcomers_watch(ScNewcomers *newcomers, const ScBatch *batch);
void sc_newcomers_watch_side(ScNewcomers *newcomers, const ScMatch *match, ScLook look);
void sc_newcomers_report(ScNewcomers *newcomers, const ScRepeats *repeats);

#endif
