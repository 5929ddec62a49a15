/* `First name` and `Last name`, where no column has the whole name. */
#include "runtime/load/shapes/raw.h"

bool sc_shape_full_names(ScRawSheet *raw) {
    uint32_t first = sc_raw_find(raw, "firstname first forename givenname");
    uint32_t last = sc_raw_find(raw, SC_LAST_NAME_GISTS);
    if (first == SC_NONE || last == SC_NONE ||
        sc_column_of_names(&raw->columns, raw->shaping.program) != SC_NONE)
        return false;
    const uint32_t parts[] = {first, last};
    for (size_t i = 0; i < SC_COUNT(parts); i++)
        sc_refuse_doubt_in(raw->sheet, parts[i], false);
    uint32_t name = sc_raw_column(raw, "name");
    SC_EACH(ScRawRow, row, raw->rows) {
        ScCell given = sc_raw_cell(row, first), family = sc_raw_cell(row, last);
        const char *whole =
            sc_format(raw->arena, "%.*s %.*s", SC_CELL_ARGUMENTS(given), SC_CELL_ARGUMENTS(family));
        /* A spreadsheet's error, or the header again, is left for the reader to refuse. */
        sc_raw_set(raw, row, name,
                   sc_cell_is_error(given)    ? given
                   : sc_cell_is_error(family) ? family
                   : sc_cell_equals(given, sc_cell_of(raw->headers.items[first]))
                       ? sc_cell_of("name")
                       : sc_cell_of(whole));
    }
    return true;
}
