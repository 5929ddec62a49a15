#include "runtime/load/sides/rows.h"

#include "runtime/sheet/captions.h"
#include "runtime/sheet/places.h"

typedef struct {
    ScSideRows *all;
    const ScBinding *binding;
    ScArena *scratch;
    ScSpellings spellings;
    ScMeanings meanings;
    ScIndexList tables;  /* the number for each spelling of one, or 0 until it is known */
    uint32_t chunk_line; /* in this file */
} Reader;

ScSideRows *sc_side_rows_new(ScArena *arena, ScLoader *loader, ScRecorder *recorder) {
    ScSideRows rows = {arena, loader, .recorder = recorder};
    return sc_copy(arena, &rows, 1, sizeof rows);
}

ScCell sc_place_cell(const ScSideRow *row) {
    ScCell cell = sc_cell_at(row->cells, row->place);
    return row->binding->rows == SC_ROW_AN_ENTRANT ? sc_without_discard(cell) : cell;
}

ScCell sc_table_cell(const ScSideRow *row) {
    ScCell cell = sc_cell_at(row->cells, row->binding->table);
    return cell.length > 0 ? cell : sc_cell_at(row->cells, row->binding->match);
}

static bool says_bye(ScCell cell) {
    return !sc_cell_is_void(cell) && sc_cell_is_nobody(cell);
}

/* `1`, `01` and `1.0` are one table. */
static uint32_t table_number(Reader *reader, ScCell cell) {
    if (sc_cell_is_void(cell))
        return 0;
    uint32_t spelling = sc_spelling_of(&reader->spellings, cell);
    while (reader->tables.count <= spelling)
        SC_PUSH(reader->scratch, reader->tables, 0);
    uint32_t *number = &reader->tables.items[spelling];
    if (*number)
        return *number;
    ScRatio value = sc_cell_number(cell);
    const char *key = value.den == 1 ? sc_ratio_exact(reader->scratch, value)
                                     : reader->spellings.list.items[spelling].name.key;
    ScMap *numbers = &reader->all->table_numbers;
    return *number = sc_map_intern(reader->all->arena, numbers, key, strlen(key),
                                   (uint32_t)numbers->count + 1);
}

static void gather(Reader *reader, const ScCell *cells, const ScMatch *match, uint32_t place,
                   uint32_t line) {
    ScSideRows *all = reader->all;
    const ScBinding *binding = reader->binding;
    uint32_t index = (uint32_t)all->rows.count, next = (uint32_t)all->matches.count;
    ScSideRow row = {binding,     cells, match->sides[0], match->by_side->team,
                     match->line, place, SC_NONE};
    SC_PUSH(all->arena, all->rows, row);
    ScOccasion occasion = {match->section, match->round,
                           table_number(reader, sc_cell_at(cells, binding->table)),
                           table_number(reader, sc_cell_at(cells, binding->match))};
    bool is_bye = says_bye(sc_table_cell(&row)) || says_bye(sc_place_cell(&row));
    uint32_t found =
        is_bye ? next
               : sc_map_intern(all->arena, &all->by_occasion, &occasion, sizeof occasion, next);
    if (found == next) {
        SC_PUSH(all->arena, all->matches,
                (ScGathering){occasion, index, index, 1, line, match->is_round_guessed, is_bye});
        return;
    }
    ScGathering *gathering = &all->matches.items[found];
    gathering->last = all->rows.items[gathering->last].next = index;
    gathering->count++;
}

/* `Gold fleet` or `Junior class`. */
static bool heads_a_fleet(ScCell name) {
    static const char *const words[] = {"fleet", "class", "division", "category"};
    size_t start = name.length;
    while (start > 0 && name.text[start - 1] != ' ')
        start--;
    return sc_cell_among((ScCell){name.text + start, name.length - start}, words, SC_COUNT(words));
}

/* A place outweighs a name's words. So does any result, unless it may be a row of totals. */
static ScLook look_of(const ScEntry *entry, const ScMatch *match, const ScCsvRow *row) {
    const ScBinding *binding = entry->binding;
    ScCell name = entry->cells[binding->sides[0]];
    if (binding->sheet->is_json || (match->round > 0 && !binding->sheet->has_lent_rounds) ||
        (binding->grid.count == 0 && sc_cell_at(entry->cells, binding->place).length > 0))
        return SC_LOOKS_SOUND;
    if (sc_entry_shows_play(entry))
        return sc_is_total(name) ? SC_LOOKS_CAPTION : SC_LOOKS_SOUND;
    bool is_caption = (row->cell_count == 1 && !binding->sheet->tab &&
                       sc_word_count(sc_strndup(entry->arena, name.text, name.length)) > 2) ||
                      sc_is_footer(name) || sc_is_heading(name) || heads_a_fleet(name) ||
                      sc_caption_words(name) == SC_CAPTION_ALL;
    return is_caption ? SC_LOOKS_CAPTION : SC_LOOKS_SOUND;
}

static ScDiagnostic *nameless_row(const ScEntry *entry) {
    if (says_bye(entry->cells[entry->binding->sides[0]]))
        return sc_fault(entry->arena, "row", "`bye` is not a side",
                        "remove this row: a match of one row is a bye");
    return sc_fault(entry->arena, "row", "this row names nobody",
                    "fill in the name; if it is a heading or a footer, remove it");
}

static ScDiagnostic *failed_formula(const ScEntry *entry, uint32_t column) {
    ScCell cell = sc_cell_at(entry->cells, column);
    return sc_cell_is_error(cell)
               ? sc_cell_fault(entry->arena, sc_header(entry->binding->sheet, column), cell,
                               "a name")
               : NULL;
}

static ScDiagnostic *malformation(const ScEntry *entry, const ScCsvRow *row) {
    const ScBinding *binding = entry->binding;
    ScDiagnostic *fault = sc_sheet_row_fault(entry->arena, binding->sheet, row);
    if (!fault)
        fault = sc_entry_repeats_header(entry);
    if (!fault && sc_cell_is_nobody(entry->cells[binding->sides[0]]))
        fault = nameless_row(entry);
    if (!fault)
        fault = failed_formula(entry, binding->table);
    if (!fault)
        fault = failed_formula(entry, binding->match);
    return fault ? fault
                 : sc_spill_fault(entry->arena, binding->sheet, binding->spills, entry->cells,
                                  row->cell_count > binding->sheet->headers.count);
}

/* A row's side, as a match of one. */
typedef struct {
    ScMatch match;
    uint32_t name, team; /* spellings */
    ScRowNotes notes;
} Side;

/* False if the row is refused. The column is that of its place, or SC_NONE for no match at all. */
static bool take_side(Reader *reader, const ScCell *cells, const Side *side, ScRoundColumn where) {
    const ScBinding *binding = reader->binding;
    uint32_t entrant = side->name;
    ScMatch match = side->match;
    match.sides = &entrant;
    match.by_side = &(ScSide){.team = side->team};
    match.round = where.round;
    if (!sc_recorder_take_side(reader->all->recorder, &reader->spellings, &reader->meanings,
                               &side->notes, &match))
        return false;
    bool is_grid = binding->rows == SC_ROW_AN_ENTRANT;
    uint32_t lines_before = match.line - side->match.line - reader->chunk_line;
    if (match.section != SC_NONE && (!is_grid || where.column != SC_NONE))
        gather(reader, cells, &match, where.column,
               is_grid ? lines_before + binding->sheet->header_line : match.line);
    return true;
}

/* Its entrant is seated, whether or not they have a place yet. */
static void take_grid_row(Reader *reader, const ScCell *cells, Side side) {
    side.notes.has_round = true;
    if (!take_side(reader, cells, &side, (ScRoundColumn){SC_NONE, 0}))
        return;
    SC_EACH(const ScRoundColumn, each, reader->binding->grid)
        if (!sc_cell_is_void(cells[each->column]) && !take_side(reader, cells, &side, *each))
            return;
}

static void read_row(Reader *reader, const ScCell *cells, const ScCsvRow *row) {
    const ScBinding *binding = reader->binding;
    ScEntry entry = {binding, reader->scratch, .cells = cells};
    Side side = {.match = {.count = 1, .line = row->line},
                 .notes = {.round_name = SC_NONE, .fault = malformation(&entry, row)}};
    side.notes.is_malformed = side.notes.fault != NULL;
    if (!side.notes.is_malformed) {
        side.name = sc_spelling_of(&reader->spellings, cells[binding->sides[0]]);
        side.team = sc_spelling_of(&reader->spellings, sc_cell_at(cells, binding->teams[0]));
        side.match.fixture = !sc_entry_shows_play(&entry);
        sc_note_labels(&reader->spellings, &entry, &side.match, &side.notes);
        side.notes.table =
            table_number(reader, sc_table_cell(&(ScSideRow){binding, .cells = cells}));
        side.notes.look = look_of(&entry, &side.match, row);
    }
    if (binding->rows == SC_ROW_AN_ENTRANT)
        take_grid_row(reader, cells, side);
    else
        take_side(reader, cells, &side, (ScRoundColumn){binding->place, side.match.round});
}

/* The cells outlast the chunk, so they are split from a copy of it. */
static void read_chunk(Reader *reader, ScChunk *chunk) {
    ScArena *arena = reader->all->arena;
    size_t width = reader->binding->sheet->headers.count;
    chunk->csv = sc_csv_of(arena, chunk->csv.at, (size_t)(chunk->csv.end - chunk->csv.at),
                           chunk->csv.separator);
    ScCsvRow row;
    for (ScCell *cells;
         sc_csv_row(&chunk->csv, cells = SC_NEW_ARRAY(arena, ScCell, width), width, &row);)
        read_row(reader, cells, &row);
    reader->chunk_line += chunk->csv.lines;
    sc_recorder_end_chunk(reader->all->recorder, chunk);
}

void sc_gather_side_rows(ScSideRows *rows, const ScBinding *binding, ScSheet *sheet) {
    ScArena *scratch = sc_arena_child(rows->arena);
    Reader reader = {rows, binding, scratch, sc_spellings_new(scratch), .chunk_line = sheet->line};
    for (ScChunk chunk = sc_chunk_new(scratch, sheet); sc_sheet_chunk(sheet, &chunk);)
        read_chunk(&reader, &chunk);
    sc_arena_free(scratch);
}
