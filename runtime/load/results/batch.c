/* A block's rows are read a column at a time, in loops tight enough for all that they need to stay
   in the processor's registers. That completes the usual row: a match played between two sides,
   and entered in digits or letters. Any other is then finished by itself, in unusual.c. */
#include "runtime/load/results/batch.h"

#include "runtime/base/hash.h"
#include "runtime/load/alike.h"
#include "runtime/load/results/stated.h"
#include "runtime/sheet/places.h"

enum { MOST_BATCH_BYTES = 1 << 22 };

static bool is_read_for_meaning(const ScBinding *binding, uint32_t column) {
    bool is_read = column == binding->sides[0] || column == binding->sides[1] ||
                   column == binding->round || column == binding->forfeit;
    for (size_t label = 0; label < SC_LABELS; label++)
        is_read |= column == binding->labels[label];
    SC_EACH(const ScBoundField, bound, binding->entered)
        is_read |= sc_source_has(&bound->source, column);
    return is_read;
}

ScBatch *sc_batch_new(ScArena *arena, const ScBinding *binding) {
    ScBatch *batch = SC_NEW(arena, ScBatch);
    batch->arena = arena;
    batch->binding = binding;
    batch->has_fingerprints = true;
    batch->spellings = sc_spellings_new(arena);
    batch->scorer = sc_scorer_new(arena, binding->level);
    if (binding->level->format.tiers.count > 0)
        batch->record = sc_record_new(arena, &binding->level->format);
    batch->cells = SC_NEW_ARRAY(arena, ScCell, SC_BLOCK_MATCHES * binding->sheet->headers.count);
    for (uint32_t column = 0; column < binding->sheet->headers.count; column++)
        if (!is_read_for_meaning(binding, column))
            SC_PUSH(arena, batch->text_columns, column);
    return batch;
}

static uint32_t spelling_at(ScSpellings *spellings, const ScCell *cells, uint32_t column) {
    return column == SC_NONE ? SC_NONE : sc_spelling_of(spellings, cells[column]);
}

static inline void note_round(ScSpellings *spellings, const ScBinding *binding, ScCell cell,
                              ScMatch *match, ScRowNotes *notes) {
    notes->has_round = cell.length > 0;
    if (notes->has_round && !sc_cell_digits(cell, &match->round) &&
        !(sc_has_side_rows(binding) ? sc_cell_race : sc_cell_round)(cell, &match->round))
        notes->round_name = sc_spelling_of(spellings, cell);
}

void sc_note_labels(ScSpellings *spellings, const ScEntry *entry, ScMatch *match,
                    ScRowNotes *notes) {
    const ScBinding *binding = entry->binding;
    for (size_t label = 0; label < SC_LABELS; label++)
        notes->labels[label] = spelling_at(spellings, entry->cells, binding->labels[label]);
    notes->table = spelling_at(spellings, entry->cells, binding->table);
    note_round(spellings, binding, sc_cell_at(entry->cells, binding->round), match, notes);
}

/* ---- A column at a time ---- */

typedef struct {
    const ScCell *cells;
    size_t width, count;
    bool *is_usual; /* so far */
} Rows;

static const ScCell *row_at(Rows rows, size_t m) {
    return &rows.cells[m * rows.width];
}

static ScEntry entry_at(const ScBatch *batch, Rows rows, size_t m) {
    return (ScEntry){batch->binding,
                     batch->messages,
                     row_at(rows, m),
                     &batch->scorer->block,
                     m,
                     sc_sides_named(batch->binding, row_at(rows, m)),
                     .record = batch->record};
}

static void start_name(const ScSpellings *table, ScCell name, ScSpellingSearch *restrict search,
                       bool *is_usual) {
    if (sc_cell_names_someone(name)) {
        sc_spelling_start(table, name, search);
    } else {
        search->cell.length = 0;
        *is_usual = false;
    }
}

/* The rows are split a few at a time, while the names in the last few come from memory. Asked for
   more at once, the processor would ignore some. */
static Rows split_rows(ScBatch *batch, ScCsv *csv, bool *is_usual) {
    enum { FEW = 4 };
    _Static_assert(SC_BLOCK_MATCHES % FEW == 0, "the last few fit");
    const ScBinding *binding = batch->binding;
    const ScSpellings table = batch->spellings;
    size_t width = binding->sheet->headers.count, m = 0, a = binding->sides[0],
           b = binding->sides[1];
    memset(is_usual, binding->overrides.count == 0 && !batch->record, SC_BLOCK_MATCHES);
    for (ScCell *cells = batch->cells; m < SC_BLOCK_MATCHES && csv->at < csv->end;) {
        size_t end = m + sc_csv_rows(csv, cells, width, &batch->rows[m], FEW);
        for (; m < end; m++, cells += width) {
            start_name(&table, cells[a], &batch->searches[2 * m], &is_usual[m]);
            start_name(&table, cells[b], &batch->searches[2 * m + 1], &is_usual[m]);
        }
    }
    return (Rows){batch->cells, width, m, is_usual};
}

static void lay_rows(const ScBatch *batch, Rows rows, ScBlock *block, ScRowNotes *restrict notes) {
    for (size_t m = 0; m < rows.count; m++) {
        const ScCsvRow *row = &batch->rows[m];
        sc_block_lay(block, m, 2 * m, 2)->line = row->line;
        notes[m] = (ScRowNotes){{SC_NONE, SC_NONE, SC_NONE}, SC_NONE, .table = SC_NONE};
        if (row->fault != SC_CSV_FINE || row->width > rows.width)
            rows.is_usual[m] = false;
    }
}

/* A label is mostly that of the row above. */
static void read_label(ScBatch *batch, Rows rows, size_t label, ScRowNotes *notes) {
    uint32_t column = batch->binding->labels[label];
    for (size_t m = 0; m < rows.count && column != SC_NONE; m++) {
        ScCell cell = row_at(rows, m)[column];
        notes[m].labels[label] = m > 0 && sc_cell_equals(cell, row_at(rows, m - 1)[column])
                                     ? notes[m - 1].labels[label]
                                     : sc_spelling_of(&batch->spellings, cell);
    }
}

static void read_labels(ScBatch *batch, Rows rows, ScBlock *block, ScRowNotes *notes) {
    const ScBinding *binding = batch->binding;
    ScSpellings *spellings = &batch->spellings;
    for (size_t label = 0; label < SC_LABELS; label++)
        read_label(batch, rows, label, notes);
    for (size_t side = 0; side < 2; side++)
        for (size_t m = 0; m < rows.count && binding->teams[side] != SC_NONE; m++)
            block->by_side[2 * m + side].team =
                spelling_at(spellings, row_at(rows, m), binding->teams[side]);
    for (size_t m = 0; m < rows.count && binding->table != SC_NONE; m++)
        notes[m].table = spelling_at(spellings, row_at(rows, m), binding->table);
    for (size_t m = 0, column = binding->round; m < rows.count && column != SC_NONE; m++)
        note_round(spellings, binding, row_at(rows, m)[column], &block->matches[m], &notes[m]);
}

/* The usual row shows play, and has no forfeit and no number split in two. */
static void screen_rows(const ScBatch *batch, Rows rows) {
    const ScBinding *binding = batch->binding;
    uint32_t first = binding->play_columns.count > 0 ? binding->play_columns.items[0] : SC_NONE;
    for (size_t m = 0; m < rows.count; m++) {
        if (sc_cell_at(row_at(rows, m), first).length > 0)
            continue;
        ScEntry entry = entry_at(batch, rows, m);
        rows.is_usual[m] &= sc_entry_shows_play(&entry);
    }
    for (size_t m = 0; m < rows.count && binding->forfeit != SC_NONE; m++)
        rows.is_usual[m] &= row_at(rows, m)[binding->forfeit].length == 0;
    for (size_t m = 0; m < rows.count && binding->spills.count > 0; m++) {
        ScEntry entry = entry_at(batch, rows, m);
        rows.is_usual[m] &= !sc_entry_spill(&entry, &batch->rows[m]);
    }
}

/* Reads both sides of a field in one of the fast layouts. False if they need more care. */
static inline bool read_plainly(const ScBoundField *bound, const ScCell *cells,
                                int64_t *restrict values) {
    const ScFieldColumns *source = &bound->source;
    if (bound->layout == SC_SHAPE_APART)
        return sc_entry_whole(bound, cells[source->sides[0]], &values[0]) &&
               sc_entry_whole(bound, cells[source->sides[1]], &values[1]) &&
               !sc_has_two_holders(bound->field, values);
    ScCell halves[2];
    if (bound->layout == SC_SHAPE_PAIR)
        return sc_cell_split_digits(cells[source->both], halves) &&
               sc_entry_whole(bound, halves[0], &values[0]) &&
               sc_entry_whole(bound, halves[1], &values[1]);
    unsigned holders;
    bool is_letter = sc_cell_side_letter(cells[source->both], &holders);
    values[0] = (holders & 1) * bound->field->input_scale;
    values[1] = (holders >> 1) * bound->field->input_scale;
    return is_letter;
}

/* The field is copied so that the compiler can see that it stays the same. */
static void read_plain_field(Rows rows, ScBoundField bound, int64_t *restrict values) {
    const ScField field = *bound.field;
    bound.field = &field;
    for (size_t m = 0; m < rows.count; m++)
        if (!read_plainly(&bound, row_at(rows, m), &values[2 * m]))
            rows.is_usual[m] = false;
}

static void read_fields(const ScBatch *batch, Rows rows, ScBlock *block) {
    SC_EACH(const ScBoundField, bound, batch->binding->entered) {
        if (bound->layout != SC_SHAPE_OTHER) {
            read_plain_field(rows, *bound, block->fields[bound->index].entered);
            continue;
        }
        for (size_t m = 0; m < rows.count; m++) {
            ScEntry entry = entry_at(batch, rows, m);
            rows.is_usual[m] = rows.is_usual[m] && sc_entry_played(&entry, bound);
        }
    }
}

/* ---- A block ---- */

static void read_rows(ScBatch *batch, Rows rows, ScBlock *block, ScRowNotes *notes) {
    block->count = rows.count;
    lay_rows(batch, rows, block, notes);
    read_labels(batch, rows, block, notes);
    screen_rows(batch, rows);
    read_fields(batch, rows, block);
    for (size_t m = 0; m < rows.count; m++) {
        if (rows.is_usual[m])
            continue;
        ScEntry entry = entry_at(batch, rows, m);
        sc_finish_unusual(&entry, &batch->rows[m], &batch->searches[2 * m], &notes[m]);
    }
}

/* What is read counts by its meaning, so `1-0` repeats `1:0`. Names and rounds come later. */
static void take_fingerprints(const ScBatch *batch, const ScBlock *block,
                              uint64_t *restrict prints) {
    size_t width = batch->binding->sheet->headers.count;
    for (size_t m = 0; m < block->count; m++) {
        const ScMatch *match = &block->matches[m];
        uint64_t shared = match->fixture ? sc_print_with(0, 0) : 0;
        SC_EACH(const uint32_t, column, batch->text_columns) {
            ScCell cell = batch->cells[m * width + *column];
            shared = sc_hash(shared, cell.text, cell.length);
        }
        for (size_t side = 0; side < 2; side++)
            prints[2 * m + side] =
                sc_match_forfeits(match, side) ? sc_print_with(shared, 1) : shared;
    }
    SC_EACH(const ScBoundField, bound, batch->binding->entered) {
        const int64_t *values = block->fields[bound->index].entered;
        for (size_t lane = 0; lane < 2 * block->count; lane++)
            prints[lane] = sc_print_with(prints[lane], (uint64_t)values[lane]);
    }
}

/* A row with another fault has no score to compare. */
static void check_stated(const ScBatch *batch, Rows rows, ScRowNotes *notes) {
    for (size_t m = 0; m < rows.count; m++) {
        ScEntry entry = entry_at(batch, rows, m);
        if (!notes[m].fault && entry.block->unmet[m] == SC_NONE)
            notes[m].fault = sc_check_stated(&entry);
        rows.is_usual[m] &= !notes[m].fault;
    }
}

static void read_block(ScBatch *batch, ScCsv *csv, ScIndexList players, ScBatchBlock *out) {
    ScBlock *block = &batch->scorer->block;
    block->fields = out->block.fields;
    block->sides = out->block.sides;
    block->by_side = out->block.by_side;
    block->sub_scores =
        batch->record ? SC_NEW_ARRAY(batch->messages, ScSubScores, SC_BLOCK_MATCHES) : NULL;
    Rows rows = split_rows(batch, csv, out->is_usual);
    read_rows(batch, rows, block, out->notes);
    sc_spellings_finish(&batch->spellings, batch->searches, 2 * rows.count, players, block->sides,
                        out->players);
    if (batch->has_fingerprints)
        take_fingerprints(batch, block, out->fingerprints);
    sc_scorer_run(batch->scorer);
    if (sc_states_anything(batch->binding))
        check_stated(batch, rows, out->notes);
    out->block = *block;
}

bool sc_batch_read(ScBatch *batch, ScCsv *csv, ScIndexList players) {
    size_t lane = sizeof(ScSide) + batch->binding->level->fields.count * 2 * sizeof(int64_t);
    size_t most = 1 + MOST_BATCH_BYTES / (sizeof(ScBatchBlock) + SC_BLOCK * lane);
    sc_arena_free(batch->messages);
    batch->messages = sc_arena_child(batch->arena);
    for (batch->filled = 0; batch->filled < most && csv->at < csv->end; batch->filled++) {
        if (batch->filled == batch->blocks.count) {
            ScBatchBlock *added = SC_NEW(batch->arena, ScBatchBlock);
            added->block = *sc_block_new(batch->arena, batch->binding->level);
            SC_PUSH(batch->arena, batch->blocks, added);
        }
        read_block(batch, csv, players, batch->blocks.items[batch->filled]);
    }
    return batch->filled > 0;
}
