/* What one row of the results says happened: its forfeits, points, facts and overrides. These go
   straight into the row's match in a block. Nothing here knows who the sides are, or reports
   anything: what is wrong is returned as a fault. */
#ifndef SC_LOAD_RESULTS_ENTRY_H
#define SC_LOAD_RESULTS_ENTRY_H

#include "runtime/load/results/binding.h"
#include "runtime/model/admit.h"
#include "runtime/play/record.h"
#include "runtime/sheet/cell.h"

typedef struct {
    const ScBinding *binding;
    ScArena *arena; /* for messages */
    const ScCell *cells;
    ScBlock *block;
    size_t match;     /* in the block */
    uint8_t present;  /* bit s is set if the row names a side s */
    ScRecord *record; /* NULL without a format */
    size_t seat;      /* of its first side, in a match of several rows */
} ScEntry;

static inline uint8_t sc_sides_named(const ScBinding *binding, const ScCell *cells) {
    return (uint8_t)(sc_cell_names_someone(cells[binding->sides[0]]) |
                     sc_cell_names_someone(cells[binding->sides[1]]) << 1);
}

/* A heading or a footer would not. */
static inline bool sc_entry_names_winner(const ScEntry *entry) {
    return sc_cell_at(entry->cells, entry->binding->winner).length > 0;
}

/* Whether the row holds anything that is known only once the match is played. */
bool sc_entry_shows_play(const ScEntry *entry);

/* A fault if a comma in a number seems to have made two cells of it. */
static inline ScDiagnostic *sc_entry_spill(const ScEntry *entry, const ScCsvRow *row) {
    const ScSheet *sheet = entry->binding->sheet;
    return sc_spill_fault(entry->arena, sheet, entry->binding->spills, entry->cells,
                          row->cell_count > sheet->headers.count);
}

/* Reads a cell that picks out sides, as a bit for each. */
ScDiagnostic *sc_entry_sides(const ScEntry *entry, uint32_t column, unsigned *sides);

/* Reads a cell that names one of a field's choices. */
ScDiagnostic *sc_entry_choice(const ScEntry *entry, const ScField *field, uint32_t column,
                              int64_t *value);

/* Reads one side's value, or a fact's. In a walkover, 0 will do for any number that is needed. */
ScDiagnostic *sc_entry_value(const ScEntry *entry, const ScBoundField *bound, uint32_t column,
                             bool is_walkover, int64_t *value);
/* The fault of a cell that is needed, and empty. */
ScDiagnostic *sc_entry_lacks(const ScEntry *entry, uint32_t column);
/* A fault if the row is the header again. */
ScDiagnostic *sc_entry_repeats_header(const ScEntry *entry);

/* Where a side of the row goes in the block. In a bye the one who is present comes first. */
static inline size_t sc_entry_lane(const ScEntry *entry, size_t side) {
    return entry->block->matches[entry->match].first + entry->seat + (side ^ (entry->present == 2));
}

/* Reads plain digits that the field allows, over its input scale. False for anything else. */
static inline bool sc_entry_whole(const ScBoundField *bound, ScCell cell, int64_t *value) {
    uint32_t whole;
    if (!sc_cell_digits(cell, &whole) || whole < bound->least || whole > bound->most)
        return false;
    *value = whole * bound->field->input_scale;
    return true;
}

/* Reads both sides of a field in a match that was played. False if the cells need more care. */
bool sc_entry_played(const ScEntry *entry, const ScBoundField *bound);

/* Fills in the match's values and marks. After a fault the match is left as a fixture. */
ScDiagnostic *sc_entry_read(const ScEntry *entry);

#endif
