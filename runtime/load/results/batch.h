/* Rows of the results, read and scored without regard to any other row. This is most of the work,
   and needs nothing shared, so each thread has a batch of its own. */
#ifndef SC_LOAD_RESULTS_BATCH_H
#define SC_LOAD_RESULTS_BATCH_H

#include "runtime/load/results/entry.h"
#include "runtime/load/results/spellings.h"

/* Whether a row could be a heading or a footer. */
typedef enum {
    SC_LOOKS_SOUND,
    SC_LOOKS_LONE,    /* one name with no result: a bye, or else `Juniors` */
    SC_LOOKS_CAPTION, /* by its words or its shape */
} ScLook;

/* What a row says beyond its match. Names are the batch's spellings, or SC_NONE. */
typedef struct {
    uint32_t labels[SC_LABELS], round_name, table;
    bool has_round;
    bool lacks_a;      /* so `b` is the first side of its match */
    bool is_malformed; /* so only its line and its fault mean anything */
    ScLook look;
    ScDiagnostic *fault;
} ScRowNotes;

/* Reads the row's labels, table and round. */
void sc_note_labels(ScSpellings *spellings, const ScEntry *entry, ScMatch *match,
                    ScRowNotes *notes);

/* Finishes a row that is not usual, whose labels are noted and whose names are being searched for.
 */
void sc_finish_unusual(const ScEntry *entry, const ScCsvRow *row, ScSpellingSearch searches[2],
                       ScRowNotes *notes);

/* In these matches, sides and teams are spellings, and lines count from the chunk's start. */
typedef struct {
    ScBlock block;
    ScRowNotes notes[SC_BLOCK_MATCHES];
    uint32_t players[SC_BLOCK];      /* who each side is, or SC_NONE if that is not yet known */
    bool is_usual[SC_BLOCK_MATCHES]; /* a match played between two, with no fault; see batch.c */
    uint64_t fingerprints[SC_BLOCK]; /* of each side's entries, with all else in its row */
} ScBatchBlock;

typedef struct {
    ScArena *arena;
    const ScBinding *binding;
    ScSpellings spellings;
    SC_LIST(ScBatchBlock *) blocks;
    size_t filled;         /* blocks */
    bool has_fingerprints; /* true until it is cleared */

    /* The rest is for batch.c alone. */
    ScIndexList text_columns; /* those whose fingerprint is of their text, not their meaning */
    ScArena *messages;
    ScScorer *scorer;
    ScRecord *record;
    ScCell *cells; /* these are of the block at hand */
    ScCsvRow rows[SC_BLOCK_MATCHES];
    ScSpellingSearch searches[SC_BLOCK]; /* with an empty cell where there is nobody */
} ScBatch;

ScBatch *sc_batch_new(ScArena *arena, const ScBinding *binding);

/* Replaces the batch with the next rows: all that are left, unless they would take much memory.
   False if none are left. `players` is what the spellings have been found to mean so far. */
bool sc_batch_read(ScBatch *batch, ScCsv *csv, ScIndexList players);

#endif
