#include "runtime/load/results/batch.h"

#include "runtime/base/hash.h"
#include "runtime/load/alike.h"
#include "runtime/load/results/stated.h"
#include "runtime/sheet/captions.h"
#include "runtime/sheet/places.h"
#include "runtime/sheet/stops.h"

enum { MOST_BATCH_BYTES = 1 << 22 };

/* A short cut for a block of plain rows, which is nearly every block of a large file. A plain row
   is a match played between two sides, entered in digits and `a` or `b`, that says nothing more
   than the number of its round. */

static bool is_plainly_read(const ScBinding *binding, uint32_t column) {
    SC_EACH(const ScBoundField, bound, binding->entered)
        if (sc_source_has(&bound->source, column))
            return true;
    return column == binding->forfeit;
}

static bool may_be_plain(const ScBinding *binding) {
    uint32_t names = binding->teams[0] & binding->teams[1] & binding->table;
    for (size_t label = 0; label < SC_LABELS; label++)
        names &= binding->labels[label];
    if (names != SC_NONE || binding->overrides.count > 0 || sc_states_anything(binding))
        return false;
    SC_EACH(const uint32_t, column, binding->play_columns)
        if (!is_plainly_read(binding, *column))
            return false;
    /* Digits in a column of play show that the match is no fixture. */
    bool shows_play = false;
    SC_EACH(const ScBoundField, bound, binding->entered) {
        if (bound->layout == SC_SHAPE_OTHER)
            return false;
        SC_EACH(const uint32_t, column, binding->play_columns)
            shows_play |= bound->layout == SC_SHAPE_APART && *column == bound->source.sides[0];
    }
    return shows_play;
}

/* The block's cells. Each step below takes one column of them, in a loop tight enough for all that
   it needs to stay in the processor's registers. */
typedef struct {
    const ScCell *cells;
    size_t width, count;
} Rows;

static bool split_rows(ScCsv *csv, ScCell *cells, size_t width, size_t *count) {
    char *at = csv->at, *end = csv->end, separator = csv->separator;
    size_t m = 0;
    for (; m < SC_BLOCK_MATCHES && at < end; m++, cells += width) {
        at = sc_split_bare_row(at, separator, cells, width);
        if (!at)
            return false;
    }
    csv->at = at;
    csv->lines += (uint32_t)m;
    *count = m;
    return true;
}

static bool is_empty(Rows rows, uint32_t column) {
    for (size_t m = 0; m < rows.count && column != SC_NONE; m++)
        if (rows.cells[m * rows.width + column].length > 0)
            return false;
    return true;
}

static bool has_spill(const ScBatch *batch, Rows rows) {
    const ScBinding *binding = batch->binding;
    for (size_t m = 0; m < rows.count && binding->spills.count > 0; m++)
        if (sc_spill_fault(batch->messages, binding->sheet, binding->spills,
                           &rows.cells[m * rows.width], false))
            return true;
    return false;
}

static bool start_names(Rows rows, uint32_t column, ScSpellings table,
                        ScSpellingSearch *restrict searches) {
    for (size_t m = 0; m < rows.count; m++) {
        ScCell name = sc_tidy_bare_cell(rows.cells[m * rows.width + column]);
        if (!sc_cell_names_someone(name))
            return false;
        sc_spelling_start(&table, name, &searches[2 * m]);
    }
    return true;
}

static bool read_rounds(Rows rows, uint32_t column, uint32_t line, ScBlock *block) {
    for (size_t m = 0; m < rows.count; m++) {
        ScMatch *match = sc_block_lay(block, m, 2 * m, 2);
        match->line = line + (uint32_t)m;
        if (column != SC_NONE &&
            !sc_cell_digits(rows.cells[m * rows.width + column], &match->round))
            return false;
    }
    return true;
}

/* The field is copied so that the compiler can see that it stays the same. */
static bool read_field(Rows rows, ScBoundField bound, int64_t *restrict values) {
    const ScField field = *bound.field;
    bound.field = &field;
    for (size_t m = 0; m < rows.count; m++)
        if (!sc_entry_plain(&bound, &rows.cells[m * rows.width], &values[2 * m]))
            return false;
    return true;
}

static void find_names(ScBatch *batch, ScBlock *block) {
    for (size_t lane = 0; lane < 2 * block->count; lane++)
        block->sides[lane] = sc_spelling_finish(&batch->spellings, &batch->searches[lane]);
}

/* False, with the text still to be read, unless all the rows are plain. */
static bool read_plain(ScBatch *batch, ScCsv *csv, ScBlock *block) {
    const ScBinding *binding = batch->binding;
    ScCsv rest = *csv;
    Rows rows = {batch->cells, binding->sheet->headers.count, 0};
    if (!split_rows(&rest, batch->cells, rows.width, &rows.count) ||
        !is_empty(rows, binding->forfeit) || has_spill(batch, rows))
        return false;
    /* The names come from memory while the other columns are read. */
    for (size_t side = 0; side < 2; side++)
        if (!start_names(rows, binding->sides[side], batch->spellings, &batch->searches[side]))
            return false;
    if (!read_rounds(rows, binding->round, csv->lines, block))
        return false;
    SC_EACH(const ScBoundField, bound, binding->entered)
        if (!read_field(rows, *bound, block->fields[bound->index].entered))
            return false;
    block->count = rows.count;
    find_names(batch, block);
    *csv = rest;
    return true;
}

/* The general way, a row at a time. */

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
    batch->may_be_plain = may_be_plain(binding);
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

void sc_note_labels(ScSpellings *spellings, const ScEntry *entry, ScMatch *match,
                    ScRowNotes *notes) {
    const ScBinding *binding = entry->binding;
    for (size_t label = 0; label < SC_LABELS; label++)
        notes->labels[label] = spelling_at(spellings, entry->cells, binding->labels[label]);
    notes->table = spelling_at(spellings, entry->cells, binding->table);
    ScCell cell = sc_cell_at(entry->cells, binding->round);
    notes->has_round = cell.length > 0;
    if (notes->has_round && !sc_cell_digits(cell, &match->round) &&
        !(sc_has_side_rows(binding) ? sc_cell_race : sc_cell_round)(cell, &match->round))
        notes->round_name = sc_spelling_of(spellings, cell);
}

static ScCell first_filled(const ScEntry *entry) {
    const ScCell *cell = entry->cells;
    while (cell->length == 0)
        cell++;
    return *cell;
}

/* A result or a round's number beside two names outweighs their words. */
static bool has_caption_words(const ScEntry *entry, const ScMatch *match, const ScCell names[2]) {
    bool is_lone = names[0].length == 0 || names[1].length == 0;
    bool has_result = match->forfeits || sc_entry_shows_play(entry);
    bool has_round = match->round > 0 && !entry->binding->sheet->has_lent_rounds;
    if (!is_lone && (has_result || has_round))
        return false;
    if (!has_round && sc_is_footer(first_filled(entry)))
        return true;
    if (has_result)
        return false;
    return sc_is_footer(names[0]) || sc_is_footer(names[1]) ||
           sc_is_heading(names[0]) != sc_is_heading(names[1]) ||
           (is_lone && sc_caption_words(names[names[0].length == 0]) == SC_CAPTION_ALL) ||
           (sc_cell_is(names[0], "home") && sc_cell_is(names[1], "away"));
}

/* A line with no separator at all was not typed as a row. */
static ScLook look_of(const ScEntry *entry, const ScMatch *match, const ScCsvRow *row) {
    const ScBinding *binding = entry->binding;
    const ScCell names[] = {entry->cells[binding->sides[0]], entry->cells[binding->sides[1]]};
    if (binding->sheet->is_json || sc_entry_names_winner(entry))
        return SC_LOOKS_SOUND;
    if ((row->cell_count == 1 && !binding->sheet->tab) || has_caption_words(entry, match, names))
        return SC_LOOKS_CAPTION;
    bool is_lone = (names[0].length == 0 || names[1].length == 0) && !match->forfeits &&
                   !sc_entry_shows_play(entry);
    return is_lone ? SC_LOOKS_LONE : SC_LOOKS_SOUND;
}

static ScDiagnostic *nameless_row(const ScEntry *entry) {
    return sc_fault(entry->arena, "row", "this row names neither side",
                    sc_entry_shows_play(entry)
                        ? "fill in the names, or clear the row"
                        : "fill in the names; if it is a heading or a footer, remove it");
}

/* Under a `lineup`, a row that names a team and no player for it is a board that it forfeits. */
static void note_empty_board(ScBatch *batch, const ScEntry *entry, ScMatch *match) {
    uint32_t column = batch->binding->teams[entry->present == 1];
    if (!batch->binding->has_lineups || entry->present == 3 ||
        sc_cell_is_nobody(sc_cell_at(entry->cells, column)))
        return;
    match->by_side[1].team = spelling_at(&batch->spellings, entry->cells, column);
    sc_forfeit_empty_board(match);
}

static void read_row(ScBatch *batch, ScEntry *entry, const ScCsvRow *row, ScRowNotes *notes) {
    const ScBinding *binding = batch->binding;
    const ScCell *cells = entry->cells;
    ScMatch *match = sc_block_lay(entry->block, entry->match, 2 * entry->match, 2);
    match->line = row->line;
    *notes = (ScRowNotes){.round_name = SC_NONE,
                          .fault = sc_sheet_row_fault(entry->arena, binding->sheet, row)};
    entry->present = sc_sides_named(binding, cells);
    if (!notes->fault && !entry->present)
        notes->fault = nameless_row(entry);
    if (!notes->fault && binding->spills.count > 0)
        notes->fault = sc_spill_fault(entry->arena, binding->sheet, binding->spills, cells,
                                      row->cell_count > binding->sheet->headers.count);
    if (notes->fault) {
        notes->is_malformed = match->fixture = true;
        entry->present = 0;
        return;
    }
    for (size_t side = 0; side < 2; side++) {
        if (!(entry->present >> side & 1))
            continue;
        size_t lane = sc_entry_lane(entry, side);
        sc_spelling_start(&batch->spellings, cells[binding->sides[side]], &batch->searches[lane]);
        match->by_side[lane % 2].team = spelling_at(&batch->spellings, cells, binding->teams[side]);
    }
    notes->lacks_a = !(entry->present & 1);
    sc_note_labels(&batch->spellings, entry, match, notes);
    notes->fault = sc_entry_read(entry);
    ScDiagnostic *repeat = notes->fault ? sc_entry_repeats_header(entry) : NULL;
    notes->fault = repeat ? repeat : notes->fault;
    notes->look = look_of(entry, match, row);
    note_empty_board(batch, entry, match);
}

static void finish_names(ScBatch *batch, ScBlock *block) {
    for (size_t m = 0; m < block->count; m++) {
        unsigned present = batch->entries[m].present;
        for (size_t side = 0; side < (present & 1) + (present >> 1); side++)
            block->matches[m].sides[side] =
                sc_spelling_finish(&batch->spellings, &batch->searches[2 * m + side]);
    }
}

static void read_rows(ScBatch *batch, ScCsv *csv, ScBlock *block, ScRowNotes *notes) {
    size_t width = batch->binding->sheet->headers.count, count = 0;
    ScCsvRow row;
    for (; count < SC_BLOCK_MATCHES && sc_csv_row(csv, batch->cells + count * width, width, &row);
         count++) {
        ScEntry *entry = &batch->entries[count];
        *entry = (ScEntry){batch->binding, batch->messages, batch->cells + count * width,
                           block,          count,           .record = batch->record};
        read_row(batch, entry, &row, &notes[count]);
    }
    block->count = count;
    finish_names(batch, block);
}

/* What is read counts by its meaning, so `1-0` repeats `1:0`. Names and rounds come later. */
static void take_fingerprints(const ScBatch *batch, const ScBlock *block,
                              uint64_t *restrict prints) {
    size_t width = batch->binding->sheet->headers.count;
    for (size_t m = 0; m < block->count; m++) {
        const ScMatch *match = &block->matches[m];
        uint64_t shared = match->fixture ? sc_print_with(0, 0) : 0;
        SC_EACH(const uint32_t, column, batch->text_columns) {
            ScCell cell = sc_tidy_bare_cell(batch->cells[m * width + *column]);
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
static void check_stated(const ScBatch *batch, const ScBlock *block, ScRowNotes *notes) {
    for (size_t m = 0; m < block->count; m++)
        if (!notes[m].fault && block->unmet[m] == SC_NONE)
            notes[m].fault = sc_check_stated(&batch->entries[m]);
}

static void read_block(ScBatch *batch, ScCsv *csv, ScBatchBlock *out) {
    ScBlock *block = &batch->scorer->block;
    block->fields = out->block.fields;
    block->sides = out->block.sides;
    block->by_side = out->block.by_side;
    block->sub_scores =
        batch->record ? SC_NEW_ARRAY(batch->messages, ScSubScores, SC_BLOCK_MATCHES) : NULL;
    out->is_plain = batch->may_be_plain && read_plain(batch, csv, block);
    if (!out->is_plain)
        read_rows(batch, csv, block, out->notes);
    if (batch->has_fingerprints)
        take_fingerprints(batch, block, out->fingerprints);
    sc_scorer_run(batch->scorer);
    if (sc_states_anything(batch->binding))
        check_stated(batch, block, out->notes);
    out->block = *block;
}

bool sc_batch_read(ScBatch *batch, ScCsv *csv) {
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
        read_block(batch, csv, batch->blocks.items[batch->filled]);
    }
    return batch->filled > 0;
}
