/* The same header twice, once for each side: `Home,Score,Away,Score` or `Team,Goals,Team,Goals`.
   The first is that of the side whose name comes first. */
#include "runtime/load/shapes/raw.h"

static bool holds_pair(const ScRawSheet *raw, uint32_t column) {
    ScCell halves[2];
    SC_EACH(const ScRawRow, row, raw->rows)
        if (sc_cell_pair(sc_raw_cell(row, column), halves) && sc_cell_is_number(halves[0]))
            return true;
    return false;
}

static bool holds_words(const ScRawSheet *raw, uint32_t column) {
    SC_EACH(const ScRawRow, row, raw->rows) {
        ScCell cell = sc_raw_cell(row, column);
        if (cell.length > 0 && !sc_cell_is_number(cell))
            return true;
    }
    return false;
}

/* The only other column with this one's header, or SC_NONE. */
static uint32_t twin_of(const ScRawSheet *raw, uint32_t column) {
    uint32_t twin = SC_NONE, count = 0;
    for (uint32_t other = 0; column != SC_NONE && other < raw->headers.count; other++) {
        if (other != column && sc_same(raw->columns.keys[other], raw->columns.keys[column])) {
            twin = other;
            count++;
        }
    }
    return count == 1 && twin > column ? twin : SC_NONE;
}

/* A header that is merged over both scores, between the names, leaves the second without one. */
static uint32_t unheaded_twin_of(const ScRawSheet *raw, uint32_t column) {
    const uint32_t *sides = raw->binding.sides;
    if (column == SC_NONE || sides[0] + 1 != column || sides[1] != column + 2 ||
        *raw->headers.items[column + 1] || holds_words(raw, column + 1))
        return SC_NONE;
    SC_EACH(const ScRawRow, row, raw->rows)
        if (sc_raw_cell(row, column + 1).length > 0)
            return column + 1;
    return SC_NONE;
}

static void head_sides(ScRawSheet *raw, uint32_t first, uint32_t second, const char *name) {
    bool is_reversed = raw->binding.sides[1] < raw->binding.sides[0];
    raw->headers.items[first] = sc_side_header(raw->arena, "", is_reversed, name);
    raw->headers.items[second] = sc_side_header(raw->arena, "", !is_reversed, name);
}

static bool part_names(ScRawSheet *raw) {
    uint32_t name = sc_column_find(&raw->columns, "name");
    if (name == SC_NONE)
        name = sc_raw_find(raw, "player playername team teamname");
    uint32_t twin = twin_of(raw, name);
    if (twin == SC_NONE)
        return false;
    raw->headers.items[name] = "a";
    raw->headers.items[twin] = "b";
    sc_raw_bind(raw);
    return true;
}

static bool part_columns(ScRawSheet *raw, uint32_t column, const char *name) {
    uint32_t twin = twin_of(raw, column);
    if (twin == SC_NONE)
        twin = unheaded_twin_of(raw, column);
    if (twin == SC_NONE || holds_pair(raw, column) || holds_pair(raw, twin))
        return false;
    head_sides(raw, column, twin, name);
    return true;
}

static bool drop_twins(ScRawSheet *raw, uint32_t column) {
    uint32_t twin = twin_of(raw, column);
    if (twin != SC_NONE)
        raw->headers.items[column] = raw->headers.items[twin] = "";
    return twin != SC_NONE;
}

/* Where `Result` gives all there is to enter, the points beside it are totals so far. */
static bool are_running_totals(const ScRawSheet *raw, const ScBoundField *bound) {
    uint32_t result = sc_raw_find(raw, "result");
    if (result == SC_NONE || result == bound->source.both || !sc_is_bare_result(bound->field) ||
        bound->index != sc_only_number(raw->binding.level))
        return false;
    SC_EACH(const ScRawRow, row, raw->rows) {
        ScCell cell = sc_raw_cell(row, result);
        if (cell.length > 0 && sc_lower(*cell.text) >= 'a' && sc_lower(*cell.text) <= 'z' &&
            !sc_cell_equals(cell, sc_cell_of(raw->headers.items[result])))
            return holds_pair(raw, result);
    }
    return true;
}

static bool part_entered(ScRawSheet *raw, const ScBoundField *bound) {
    const ScFieldColumns *source = &bound->source;
    /* A choice in one column has been given to both sides. */
    uint32_t column = source->both == SC_NONE && source->sides[0] == source->sides[1]
                          ? source->sides[0]
                          : source->both;
    if (bound->field->is_fact)
        return false;
    return are_running_totals(raw, bound) ? drop_twins(raw, column)
                                          : part_columns(raw, column, bound->field->name);
}

bool sc_shape_twin_columns(ScRawSheet *raw) {
    const ScBinding *binding = &raw->binding;
    if (sc_has_places(binding->level))
        return false;
    bool has_twins = !sc_raw_has_pairs(raw) && part_names(raw);
    if (!sc_raw_has_pairs(raw))
        return has_twins;
    if (raw->shaping.program->has_teams)
        has_twins |= part_columns(raw, sc_raw_find(raw, "team"), "team");
    SC_EACH(const ScBoundField, bound, binding->entered)
        has_twins |= part_entered(raw, bound);
    /* What the rules work out may be this match's or a total, and is not needed. */
    SC_EACH(const ScBoundField, bound, binding->stated)
        has_twins |= bound->field->origin == SC_ORIGIN_COUNTED
                         ? part_columns(raw, bound->source.both, bound->field->name)
                         : drop_twins(raw, bound->source.both);
    const ScFormat *format = &binding->level->format;
    if (format->tiers.count > 0)
        has_twins |= part_columns(raw, binding->score,
                                  format->tiers.items[sc_match_rule(format)->of].plural);
    return has_twins;
}
