/* Sides that are given by the `id` which the entrants file has for them. */
#include "runtime/load/shapes/raw.h"

static uint32_t by_id(const ScRawSheet *raw, ScCell cell) {
    const ScResults *results = raw->shaping.results;
    const char *key = sc_id_key(raw->arena, cell);
    uint32_t index = results ? sc_map_get(&results->ids, key, strlen(key)) : SC_NONE;
    return index == SC_NONE ? SC_NONE : results->id_holders.items[index];
}

/* The first cell of each kind among the sides, with its line, or zeros. */
typedef struct {
    ScCell cell;
    uint32_t line;
} Sighting;

typedef struct {
    Sighting id, name; /* only that */
    Sighting either;   /* one entrant's id, and another's name */
} Evidence;

static Evidence weigh(const ScRawSheet *raw) {
    Evidence evidence = {0};
    SC_EACH(const ScRawRow, row, raw->rows) {
        for (size_t side = 0; side < 2 && raw->binding.sides[side] != SC_NONE; side++) {
            ScCell cell = sc_raw_cell(row, raw->binding.sides[side]);
            uint32_t id = by_id(raw, cell);
            uint32_t name = sc_roster_find(&raw->shaping.results->players, sc_raw_key(raw, cell));
            Sighting *kind = name == SC_NONE ? &evidence.id
                             : id == SC_NONE ? &evidence.name
                                             : &evidence.either;
            if (id != name && kind->line == 0)
                *kind = (Sighting){cell, row->line};
        }
    }
    return evidence;
}

static void refuse_either(const ScRawSheet *raw, Sighting either) {
    ScDiagnostic *error =
        SC_RAW_ERROR(raw, either.line, "%s is one entrant's name, and another's id",
                     sc_raw_quoted(raw, either.cell));
    error->help = "if the sides are given by id, head their columns `a id` and `b id`";
    sc_hint_column(raw->sheet->diagnostics->arena, error, "ignore", raw->shaping.results->id_header,
                   "to read the sides as names");
}

static void name_column(const ScRawSheet *raw, uint32_t column, bool is_all_ids) {
    SC_EACH(ScRawRow, row, raw->rows) {
        ScCell cell = sc_raw_cell(row, column);
        uint32_t entrant = by_id(raw, cell);
        if (entrant == SC_SHARED_ID)
            SC_RAW_ERROR(raw, row->line, "several entrants have the id %s",
                         sc_raw_quoted(raw, cell))
                ->help = "give each an id of their own, or write the name here";
        else if (entrant != SC_NONE)
            sc_raw_set(raw, row, column,
                       sc_cell_of(raw->shaping.results->players.entrants.items[entrant].name));
        else if (is_all_ids && sc_cell_is_number(cell))
            SC_RAW_ERROR(raw, row->line, "no entrant has the id %s", sc_raw_quoted(raw, cell));
    }
}

/* A bracket lists its later matches before their sides are known, and those are no byes. */
static void drop_undecided(ScRawSheet *raw) {
    static const char *const words[] = {"pending", "waiting", "locked"};
    uint32_t state = sc_raw_find(raw, "state status");
    size_t kept = 0;
    SC_EACH(const ScRawRow, row, raw->rows) {
        size_t known = (size_t)(sc_raw_cell(row, raw->binding.sides[0]).length > 0) +
                       (sc_raw_cell(row, raw->binding.sides[1]).length > 0);
        if (known == 2 || !sc_cell_among(sc_raw_cell(row, state), words, SC_COUNT(words)))
            raw->rows.items[kept++] = *row;
    }
    raw->rows.count = kept;
}

static void drop_if_empty(const ScRawSheet *raw, uint32_t column) {
    SC_EACH(const ScRawRow, row, raw->rows)
        if (sc_raw_cell(row, column).length > 0)
            return;
    if (column != SC_NONE)
        raw->headers.items[column] = "";
}

/* Headers such as `player1_id` leave no doubt. */
bool sc_shape_id_headers(ScRawSheet *raw) {
    const ScResults *results = raw->shaping.results;
    ScSideHeaders pair;
    if (sc_raw_has_pairs(raw) || sc_has_places(raw->binding.level) ||
        (results && results->ids.count == 0) ||
        !sc_find_side_headers(sc_spare_gists(&raw->columns), "id", &pair))
        return false;
    for (size_t side = 0; side < 2; side++) {
        raw->headers.items[pair.columns[side]] = side ? "b" : "a";
        name_column(raw, pair.columns[side], true);
    }
    uint32_t winner = sc_raw_find(raw, "winnerid");
    if (winner != SC_NONE && sc_raw_find(raw, "winner") == SC_NONE) {
        raw->headers.items[winner] = "winner";
        name_column(raw, winner, true);
    }
    drop_if_empty(raw, sc_raw_find(raw, "groupid"));
    raw->has_names = true;
    sc_raw_bind(raw);
    drop_undecided(raw);
    return true;
}

/* A cell such as `winner` may repeat a side's id. Any other text in it means what it did. */
static void name_echoes(const ScRawSheet *raw, uint32_t column) {
    SC_EACH(ScRawRow, row, raw->rows) {
        ScCell cell = sc_raw_cell(row, column);
        uint32_t entrant = by_id(raw, cell);
        for (size_t side = 0; side < 2 && entrant < SC_SHARED_ID; side++)
            if (sc_cell_equals(cell, sc_raw_cell(row, raw->binding.sides[side])))
                sc_raw_set(raw, row, column,
                           sc_cell_of(raw->shaping.results->players.entrants.items[entrant].name));
    }
}

bool sc_shape_ids(ScRawSheet *raw) {
    if (!raw->shaping.results || raw->shaping.results->ids.count == 0 || raw->has_names)
        return false;
    Evidence evidence = weigh(raw);
    if (evidence.either.line && !evidence.id.line == !evidence.name.line) {
        refuse_either(raw, evidence.either);
        return true;
    }
    if (!evidence.id.line)
        return false;
    if (sc_raw_has_pairs(raw)) {
        name_echoes(raw, raw->binding.forfeit);
        name_echoes(raw, sc_column_find(&raw->columns, "winner"));
        SC_EACH(const ScBoundField, bound, raw->binding.entered)
            if (!bound->field->is_fact && sc_kind_is_yes_no(bound->field->kind))
                name_echoes(raw, bound->source.both);
        drop_undecided(raw);
    }
    for (size_t side = 0; side < 2; side++)
        name_column(raw, raw->binding.sides[side], false);
    return true;
}
