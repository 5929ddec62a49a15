/* A cross table: a row and a column for each entrant, with the row at home. Columns are headed by
   the names, by their numbers or by short forms of them, and others such as totals are not read. A
   cell has a match's score, or else only that of its row's side. */
#include "runtime/load/shapes/raw.h"

#include "runtime/sheet/captions.h"

typedef struct {
    const ScRawRow *row;
    ScCell name;
    uint32_t column; /* or SC_NONE */
} Entrant;

typedef struct {
    ScRawSheet *raw;
    uint32_t names; /* the column */
    SC_LIST(Entrant) entrants;
    ScRawRows matches;
} Cross;

/* ---- Finding it ---- */

static bool is_name(ScCell cell) {
    ScCell halves[2];
    return !sc_cell_is_void(cell) && !sc_cell_is_number(cell) &&
           !(sc_cell_pair(cell, halves) && sc_cell_is_number(halves[0])) &&
           !(cell.length <= strlen("10.") && *cell.text >= '0' && *cell.text <= '9');
}

/* One that is headed so, or else the first that has a name in most rows. */
static uint32_t find_names(const ScRawSheet *raw) {
    uint32_t headed = sc_raw_find(raw, "name player playername entrant");
    for (uint32_t column = 0; column < raw->headers.count && headed == SC_NONE; column++) {
        size_t count = 0;
        SC_EACH(const ScRawRow, row, raw->rows)
            count += is_name(sc_raw_cell(row, column));
        if (2 * count > raw->rows.count)
            return column;
    }
    return headed;
}

static bool has_only_name(const Cross *cross, const ScRawRow *row) {
    for (uint32_t column = 0; column < row->count; column++)
        if (column != cross->names && row->cells[column].length > 0)
            return false;
    return true;
}

/* Below the table there may be totals or, after an empty line, remarks. */
static void find_entrants(Cross *cross) {
    SC_EACH(const ScRawRow, row, cross->raw->rows) {
        ScCell name = sc_raw_cell(row, cross->names);
        bool is_apart =
            cross->entrants.count > 1 && row->line > SC_LAST(cross->entrants).row->line + 1;
        if (name.length > 0 && !sc_is_footer(name) && !(is_apart && has_only_name(cross, row)))
            SC_PUSH(cross->raw->arena, cross->entrants, (Entrant){row, name, SC_NONE});
    }
}

/* What people put where an entrant would meet themselves. */
static bool is_filler(ScCell cell) {
    for (size_t i = 0; i < cell.length; i++)
        if (cell.text[i] >= '0' && cell.text[i] <= '9')
            return false;
    return !sc_cell_is_number(cell);
}

static bool match_by_name(const Cross *cross) {
    const ScRawSheet *raw = cross->raw;
    ScMap columns = {0};
    for (uint32_t column = cross->names + 1; column < raw->headers.count; column++) {
        const char *key = sc_raw_key(raw, sc_cell_of(raw->headers.items[column]));
        sc_map_intern(raw->arena, &columns, key, strlen(key), column);
    }
    size_t found = 0;
    SC_EACH(Entrant, entrant, cross->entrants) {
        const char *key = sc_raw_key(raw, entrant->name);
        entrant->column = sc_map_get(&columns, key, strlen(key));
        found += entrant->column != SC_NONE;
    }
    return found >= 2 && 2 * found > cross->entrants.count;
}

/* As `MUN` is of `Manchester United`. */
static bool is_short_for(const char *gist, const char *name) {
    for (const char *at = gist; *at && name; at++)
        name = (name = strchr(name, *at)) ? name + 1 : NULL;
    return gist && *gist && name;
}

/* Rows that are sorted by rank may keep their numbers in a column of their own. */
static int64_t number_of(const Cross *cross, size_t index, uint32_t numbers) {
    return numbers == SC_NONE
               ? (int64_t)index + 1
               : sc_cell_number(sc_raw_cell(cross->entrants.items[index].row, numbers)).num;
}

static bool match_from(const Cross *cross, uint32_t first, uint32_t numbers) {
    const ScRawSheet *raw = cross->raw;
    for (size_t i = 0; i < cross->entrants.count; i++) {
        Entrant *entrant = &cross->entrants.items[i];
        int64_t number = number_of(cross, i, numbers);
        if (number < 1 || number > (int64_t)cross->entrants.count)
            return false;
        entrant->column = first + (uint32_t)number - 1;
        ScCell header = sc_cell_of(raw->headers.items[entrant->column]);
        ScRatio headed = sc_cell_number(header);
        bool is_theirs = headed.den == 1 ? headed.num == number
                                         : is_short_for(sc_header_gist(raw->arena, header),
                                                        sc_raw_key(raw, entrant->name));
        if (!is_theirs || !is_filler(sc_raw_cell(entrant->row, entrant->column)))
            return false;
    }
    return true;
}

static bool match_by_place(const Cross *cross) {
    const ScRawSheet *raw = cross->raw;
    uint32_t numbers = sc_raw_find(raw, "no nr number sno startno");
    for (uint32_t first = cross->names + 1; first + cross->entrants.count <= raw->headers.count;
         first++)
        if ((numbers != SC_NONE && match_from(cross, first, numbers)) ||
            match_from(cross, first, SC_NONE))
            return true;
    return false;
}

/* ---- Checks ---- */

static bool has_score(const Cross *cross, uint32_t column) {
    ScCell halves[2];
    SC_EACH(const Entrant, entrant, cross->entrants)
        if (sc_cell_pair(sc_raw_cell(entrant->row, column), halves) && sc_cell_is_number(halves[0]))
            return true;
    return false;
}

/* Returns whether each column is some entrant's. */
static const bool *check_entrants(const Cross *cross) {
    const ScRawSheet *raw = cross->raw;
    bool *is_taken = SC_NEW_ARRAY(raw->arena, bool, raw->headers.count);
    SC_EACH(const Entrant, entrant, cross->entrants) {
        const char *name = sc_raw_quoted(raw, entrant->name);
        if (entrant->column == SC_NONE) {
            SC_RAW_ERROR(raw, entrant->row->line, "%s has a row of this cross table, but no column",
                         name)
                ->help = "spell the name as in the header; if it is a remark, remove it";
            continue;
        }
        if (is_taken[entrant->column])
            SC_RAW_ERROR(raw, entrant->row->line, "%s has the same column as a row above", name)
                ->help = "keep one row for each entrant, and one cross table in a file";
        else if (!is_filler(sc_raw_cell(entrant->row, entrant->column)))
            SC_RAW_ERROR(raw, entrant->row->line, "%s has a score against themselves", name)->help =
                "clear that cell, and see that the others are in the right columns";
        is_taken[entrant->column] = true;
        sc_refuse_doubt_in(raw->sheet, entrant->column, false);
    }
    sc_refuse_doubt_in(raw->sheet, cross->names, false);
    return is_taken;
}

static void refuse_lost_columns(const Cross *cross, const bool *is_taken) {
    const ScRawSheet *raw = cross->raw;
    for (uint32_t column = cross->names + 1; column < raw->headers.count; column++) {
        const char *gist = raw->columns.gists[column];
        bool is_ignored = *raw->headers.items[column] && !*raw->columns.keys[column];
        if (is_taken[column] || is_ignored || !has_score(cross, column) ||
            (gist && sc_is_among(gist, "goals score sets games points pts total record wl f:a fa")))
            continue;
        ScDiagnostic *error =
            SC_RAW_ERROR(raw, raw->sheet->header_line,
                         "column %u, `%s`, has scores, but is no entrant's in this cross table",
                         column + 1, raw->headers.items[column]);
        error->help = "give that entrant a row, under the same name";
        sc_hint_ignore(raw->sheet->diagnostics->arena, error, raw->sheet, column);
    }
}

static void refuse_nameless_rows(const Cross *cross) {
    SC_EACH(const ScRawRow, row, cross->raw->rows) {
        bool has_scores = false;
        SC_EACH(const Entrant, entrant, cross->entrants)
            has_scores |= !is_filler(sc_raw_cell(row, entrant->column));
        if (has_scores && sc_raw_cell(row, cross->names).length == 0)
            SC_RAW_ERROR(cross->raw, row->line,
                         "this row of the cross table has scores, but no name")
                ->help = "fill in the name; if they are totals, head the row `Total`";
    }
}

/* ---- Its matches ---- */

/* Empty if they have not played. A lone dash is a forfeit only across from a `+`. */
static ScCell cell_of(const Entrant *home, const Entrant *away) {
    ScCell cell = sc_raw_cell(home->row, away->column);
    bool is_blank = sc_cell_is_void(cell) || sc_cell_is(cell, ".") || sc_cell_is(cell, "a");
    return is_blank && !sc_cell_is(sc_raw_cell(away->row, home->column), "+") ? (ScCell){"", 0}
                                                                              : cell;
}

static bool is_one_sided(ScCell cell) {
    return sc_cell_is_number(cell) || sc_cell_is(cell, "+") || sc_cell_is(cell, "-");
}

static bool are_mirrored(ScCell one, ScCell other) {
    ScCell first[2], second[2];
    return sc_cell_pair(one, first) && sc_cell_pair(other, second) &&
           sc_cell_equals(first[0], second[1]) && sc_cell_equals(first[1], second[0]);
}

/* Whether most of those who have met have the same score in both halves. */
static bool looks_mirrored(const Cross *cross) {
    size_t met = 0, alike = 0;
    SC_EACH(const Entrant, home, cross->entrants) {
        for (const Entrant *away = cross->entrants.items; away < home; away++) {
            ScCell one = cell_of(home, away), other = cell_of(away, home);
            met += one.length + other.length > 0;
            alike += one.length > 0 && !is_one_sided(one) &&
                     (are_mirrored(one, other) || sc_cell_equals(one, other));
        }
    }
    return alike > 0 && 2 * alike >= met;
}

/* How many matches the two cells of a pair are. */
static unsigned legs_of(const Cross *cross) {
    const ScRawSheet *raw = cross->raw;
    const char *corner = sc_header_gist(raw->arena, sc_cell_of(raw->headers.items[cross->names]));
    if (strncmp(corner, "away", strlen("away")) == 0)
        SC_RAW_ERROR(raw, raw->sheet->header_line,
                     "`%s` puts the rows of this cross table away, but they are read as at home",
                     raw->headers.items[cross->names])
            ->help = "swap its rows and columns, with the home side's number first in each score";
    if (raw->shaping.request->legs)
        return raw->shaping.request->legs;
    if (strstr(corner, "home") || !looks_mirrored(cross))
        return 2;
    ScDiagnostic *error = SC_RAW_ERROR(
        raw, raw->sheet->header_line,
        "the halves of this cross table mirror each other, so two cells may be one match or two");
    sc_hint(raw->sheet->diagnostics, error,
            (ScHint){NULL, "legs", "1", "if each match is written twice"});
    sc_hint(raw->sheet->diagnostics, error,
            (ScHint){NULL, "legs", "2", "if they met at home and away"});
    return 2;
}

static void add_match(Cross *cross, const Entrant *home, const Entrant *away, ScCell score) {
    ScArena *arena = cross->raw->arena;
    const ScCell cells[] = {home->name, away->name, score};
    SC_PUSH(arena, cross->matches,
            (ScRawRow){
                home->row->line, sc_format(arena, "against %s", sc_cell_quoted(arena, away->name)),
                sc_copy(arena, cells, SC_COUNT(cells), sizeof *cells), .count = SC_COUNT(cells)});
}

static void refuse_halves(const Cross *cross, const Entrant *home, const Entrant *away) {
    const ScRawSheet *raw = cross->raw;
    ScCell back = cell_of(away, home);
    SC_RAW_ERROR(raw, home->row->line, "%s has %s against %s, whose cell for that match is %s",
                 sc_raw_quoted(raw, home->name), sc_raw_quoted(raw, cell_of(home, away)),
                 sc_raw_quoted(raw, away->name), back.length ? sc_raw_quoted(raw, back) : "empty")
        ->help = "give the match in both cells, each from the side of its row";
}

/* A match that is in both halves is taken from the upper. */
static void read_cell(Cross *cross, const Entrant *home, const Entrant *away, unsigned legs) {
    ScCell own = cell_of(home, away), back = cell_of(away, home);
    bool is_shared = is_one_sided(own) || (legs == 1 && back.length > 0);
    if (own.length == 0 ||
        (is_shared && away < home && back.length > 0 && is_one_sided(own) == is_one_sided(back)))
        return;
    if (is_one_sided(own) && is_one_sided(back))
        add_match(cross, home, away,
                  sc_cell_of(sc_format(cross->raw->arena, "%.*s:%.*s", SC_CELL_ARGUMENTS(own),
                                       SC_CELL_ARGUMENTS(back))));
    else if (!is_shared || are_mirrored(own, back))
        add_match(cross, home, away, own);
    else
        refuse_halves(cross, home, away);
}

static void read_matches(Cross *cross) {
    unsigned legs = legs_of(cross);
    SC_EACH(const Entrant, home, cross->entrants)
        SC_EACH(const Entrant, away, cross->entrants)
            if (away != home)
                read_cell(cross, home, away, legs);
}

/* What the header was bound to, and a workbook's doubts, go with the old columns. */
static void replace_rows(const Cross *cross) {
    static const char *const headers[] = {"a", "b", "score"};
    ScRawSheet *raw = cross->raw;
    raw->headers.count = 0;
    for (size_t i = 0; i < SC_COUNT(headers); i++)
        sc_raw_column(raw, headers[i]);
    raw->rows = cross->matches;
    raw->sheet = sc_copy(raw->arena, raw->sheet, 1, sizeof *raw->sheet);
    raw->sheet->tab = NULL;
    raw->sheet->title.count = 0;
}

/* Entrants may be called `A` and `B`, and so may the groups in a list of matches. */
static bool is_list_of_matches(const ScRawSheet *raw) {
    if (!sc_raw_has_pairs(raw))
        return false;
    bool is_list = raw->binding.play_columns.count > 0;
    SC_EACH(const ScRawRow, row, raw->rows)
        is_list |= is_name(sc_raw_cell(row, raw->binding.sides[0])) &&
                   is_name(sc_raw_cell(row, raw->binding.sides[1]));
    return is_list;
}

bool sc_shape_cross_table(ScRawSheet *raw) {
    enum { MOST_OTHER_ROWS = 30 };
    if (sc_has_places(raw->binding.level) || raw->sheet->is_json ||
        raw->rows.count > raw->headers.count + MOST_OTHER_ROWS || is_list_of_matches(raw))
        return false;
    Cross cross = {raw, .names = find_names(raw)};
    find_entrants(&cross);
    if (cross.entrants.count < 2 || !(match_by_place(&cross) || match_by_name(&cross)))
        return false;
    refuse_lost_columns(&cross, check_entrants(&cross));
    refuse_nameless_rows(&cross);
    read_matches(&cross);
    replace_rows(&cross);
    return true;
}
