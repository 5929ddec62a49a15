/* Rounds that are given by a heading over their rows, or by the name of their sheet, and headers
   that are repeated further down. */
#include "runtime/load/shapes/raw.h"

#include "runtime/sheet/captions.h"
#include "runtime/sheet/rounds.h"

typedef struct {
    ScCell text;     /* empty if there is no heading */
    uint32_t number; /* or 0 for one such as `Final` */
    uint32_t line;   /* or 0 for a sheet's name */
} Heading;

static bool is_entrant(const ScRawSheet *raw, ScCell cell) {
    const ScResults *results = raw->shaping.results;
    return results && sc_roster_find(&results->players, sc_raw_key(raw, cell)) != SC_NONE;
}

static Heading heading_in(const ScRawSheet *raw, ScCell cell, uint32_t line) {
    Heading heading = {cell, .line = line};
    return sc_heads_round(cell, &heading.number) && !is_entrant(raw, cell) ? heading : (Heading){0};
}

/* A heading has its row to itself, but for a date. */
static Heading heading_of_row(const ScRawSheet *raw, const ScRawRow *row) {
    ScCell filled[2] = {{"", 0}, {"", 0}};
    size_t count = 0;
    for (const ScCell *cell = row->cells; cell < row->cells + row->count; cell++) {
        if (cell->length > 0 && count == SC_COUNT(filled))
            return (Heading){0};
        if (cell->length > 0)
            filled[count++] = *cell;
    }
    return count < 2 || sc_is_date(filled[1]) ? heading_in(raw, filled[0], row->line)
                                              : (Heading){0};
}

/* The last in the title, or else one that stands in the header's first cell. */
static Heading opening_heading(const ScRawSheet *raw) {
    const ScSheet *sheet = raw->sheet;
    Heading found = {0};
    SC_EACH(const ScTitleRow, title, sheet->title) {
        Heading heading = heading_of_row(
            raw, &(ScRawRow){title->line, .cells = title->cells, .count = sheet->headers.count});
        found = heading.line ? heading : found;
    }
    return found.line || raw->binding.grid.count > 0
               ? found
               : heading_in(raw, sc_cell_of(*sheet->headers.items), sheet->header_line);
}

/* Judges by the columns that are read. Any other first cell may hold a heading. */
static bool repeats_header(const ScRawSheet *raw, const ScRawRow *row, Heading *heading) {
    const ScStringList *headers = &raw->sheet->headers;
    size_t alike = 0;
    for (uint32_t column = 0; column < headers->count && column < raw->headers.count; column++) {
        if (!raw->columns.taken[column])
            continue;
        ScCell cell = sc_raw_cell(row, column);
        const char *header = headers->items[column];
        if (cell.length != strlen(header) ||
            sc_compare_caseless(sc_strndup(raw->arena, cell.text, cell.length), header) != 0)
            return false;
        alike++;
    }
    if (alike > 1 && !raw->columns.taken[0])
        *heading = heading_in(raw, sc_raw_cell(row, 0), row->line);
    return alike > 1;
}

/* The heading that the sheet's name gives it among others. */
static Heading heading_of_tab(const ScRawSheet *raw) {
    const ScTab *tab = raw->sheet->tab;
    Heading heading = {.text = sc_cell_of(tab ? tab->name : "")};
    return raw->shaping.is_one_of_several && sc_tab_is_round(heading.text, &heading.number)
               ? heading
               : (Heading){0};
}

static void refuse_other_round(const ScRawSheet *raw, uint32_t line, uint32_t number,
                               Heading heading) {
    SC_RAW_ERROR(raw, line, "this is round %u, but it stands %s %s", (unsigned)number,
                 heading.line ? "under the heading" : "on the sheet",
                 sc_raw_quoted(raw, heading.text))
        ->help = "correct one of the two";
}

static void give_round(const ScRawSheet *raw, ScRawRow *row, uint32_t column, Heading heading) {
    ScCell own = sc_raw_cell(row, column);
    uint32_t number;
    if (own.length == 0)
        sc_raw_set(raw, row, column,
                   heading.number
                       ? sc_cell_of(sc_format(raw->arena, "%u", (unsigned)heading.number))
                       : heading.text);
    else if (heading.number && sc_cell_round(own, &number) && number != heading.number)
        refuse_other_round(raw, row->line, number, heading);
}

/* Rounds that start again are those of another stage or group, which a heading cannot say. */
static void refuse_if_again(const ScRawSheet *raw, ScMap *seen, Heading last, Heading heading) {
    if (heading.number == 0 || heading.number == last.number || raw->binding.round != SC_NONE)
        return;
    uint32_t first =
        sc_map_intern(raw->arena, seen, &heading.number, sizeof heading.number, heading.line);
    if (first != heading.line)
        SC_RAW_ERROR(raw, heading.line, "round %u starts here for a second time",
                     (unsigned)heading.number)
            ->help = "number the rounds straight on, or give each row its `round` in a column";
}

static void give_rounds(ScRawSheet *raw, Heading current) {
    bool has_rounds = raw->binding.round != SC_NONE;
    uint32_t column = has_rounds ? raw->binding.round : sc_raw_column(raw, "round");
    raw->has_lent_rounds = true;
    ScMap seen = {0};
    refuse_if_again(raw, &seen, (Heading){0}, current);
    ScRawRows rows = raw->rows;
    raw->rows.count = 0;
    SC_EACH(ScRawRow, row, rows) {
        Heading heading = heading_of_row(raw, row);
        bool is_header = repeats_header(raw, row, &heading);
        if (heading.line && current.text.length == 0 && raw->rows.count > 0 && !has_rounds)
            SC_RAW_ERROR(raw, row->line,
                         "%s is a heading or a footer, but the rows above have no round",
                         sc_raw_quoted(raw, heading.text))
                ->help = "put a heading such as `Round 1` above them too, or remove this one";
        if (heading.line) {
            refuse_if_again(raw, &seen, current, heading);
            current = heading;
        }
        if (heading.line || is_header)
            continue;
        if (current.text.length > 0)
            give_round(raw, row, column, current);

        raw->rows.items[raw->rows.count++] = *row;
    }
}

static bool has_heading(const ScRawSheet *raw) {
    SC_EACH(const ScRawRow, row, raw->rows) {
        Heading heading = heading_of_row(raw, row);
        if (heading.line || (repeats_header(raw, row, &heading) && heading.line))
            return true;
    }
    return false;
}

/* Without rounds, rows of one side would run together into one match. */
static bool drop_repeated_headers(ScRawSheet *raw) {
    if (sc_has_side_rows(&raw->binding) && raw->binding.round == SC_NONE)
        return false;
    ScRawRows rows = raw->rows;
    raw->rows.count = 0;
    SC_EACH(const ScRawRow, row, rows)
        if (!repeats_header(raw, row, &(Heading){0}))
            raw->rows.items[raw->rows.count++] = *row;
    return raw->rows.count < rows.count;
}

bool sc_shape_headings(ScRawSheet *raw) {
    if (raw->binding.sides[0] == SC_NONE || raw->sheet->is_json || raw->binding.grid.count > 0)
        return false;
    Heading tab = heading_of_tab(raw);
    if (tab.text.length == 0 && !has_heading(raw))
        return drop_repeated_headers(raw);
    Heading opening = opening_heading(raw);
    if (tab.number && opening.number && tab.number != opening.number)
        refuse_other_round(raw, opening.line, opening.number, tab);
    if (opening.line == raw->sheet->header_line)
        *raw->headers.items = "";
    give_rounds(raw, opening.number || tab.text.length == 0 ? opening : tab);
    return true;
}
