/* Finishes a row that its block's columns left undone: a bye, a forfeit, a fixture, one entered in
   a longer way, or one with a fault. */
#include "runtime/load/results/batch.h"
#include "runtime/sheet/captions.h"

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

/* Why nothing in the row can be read, or NULL. */
static ScDiagnostic *malformation(const ScEntry *entry, const ScCsvRow *row) {
    const ScBinding *binding = entry->binding;
    ScDiagnostic *fault = sc_sheet_row_fault(entry->arena, binding->sheet, row);
    if (fault)
        return fault;
    return entry->present ? sc_entry_spill(entry, row) : nameless_row(entry);
}

/* In a bye the one who is present comes first. Under a `lineup`, a row that names the other's team
   is a board that it forfeits. */
static void settle_lone_side(const ScEntry *entry, ScMatch *match, ScSpellingSearch searches[2]) {
    size_t present = entry->present >> 1;
    uint32_t team = match->by_side[present].team, other = match->by_side[!present].team;
    bool is_empty_board =
        entry->binding->has_lineups &&
        !sc_cell_is_nobody(sc_cell_at(entry->cells, entry->binding->teams[!present]));
    searches[0] = searches[present];
    searches[1].cell.length = 0;
    match->by_side[0].team = team;
    match->by_side[1].team = is_empty_board ? other : SC_NONE;
    if (is_empty_board)
        sc_forfeit_empty_board(match);
}

void sc_finish_unusual(const ScEntry *entry, const ScCsvRow *row, ScSpellingSearch searches[2],
                       ScRowNotes *notes) {
    ScMatch *match = &entry->block->matches[entry->match];
    notes->fault = malformation(entry, row);
    if (notes->fault) {
        notes->is_malformed = match->fixture = true;
        searches[0].cell.length = searches[1].cell.length = match->round = 0;
        return;
    }
    notes->lacks_a = !(entry->present & 1);
    notes->fault = sc_entry_read(entry);
    ScDiagnostic *repeat = notes->fault ? sc_entry_repeats_header(entry) : NULL;
    notes->fault = repeat ? repeat : notes->fault;
    notes->look = look_of(entry, match, row);
    if (entry->present != 3)
        settle_lone_side(entry, match, searches);
}
