/* What a list of matches needs, beyond the scores, to give the same standings when it is read. */
#include "runtime/show/match_rows.h"

#include "runtime/load/alike.h"
#include "runtime/load/sides/layout.h"
#include "runtime/sheet/cell.h"
#include "runtime/sheet/places.h"
#include "runtime/show/placings.h"
#include "runtime/show/seating.h"

static bool has_blank(ScFeedList feeds) {
    SC_EACH(const ScFeed, feed, feeds)
        if (feed->kind == SC_FEED_BLANK)
            return true;
    return false;
}

static bool reads_blank(const ScLevel *level) {
    bool reads = has_blank(level->general.inputs) || has_blank(level->tallies);
    SC_EACH(const ScFigure, figure, level->figures)
        reads |= has_blank(figure->kernel.inputs);
    return reads;
}

/* A 0 in place of an empty cell matters only to rules that can tell. */
static bool must_stay_blank(const ScReadBack *back, const ScMatch *match) {
    return back->reads_blank && sc_match_is_blank(match);
}

/* A blank match may still have choices. */
static bool must_be_empty(const ScReadBack *back, const ScMatch *match, size_t field) {
    return must_stay_blank(back, match) &&
           back->results->games->level->fields.items[field].kind != SC_KIND_CHOICE;
}

/* Whether the scored value, as it is written, could stand for what was entered. */
static bool shows_entry(const ScLedger *ledger, size_t match, size_t field, size_t side) {
    const int64_t nine_places = 1000000000;
    ScRatio entered = sc_ledger_entry(ledger, match, field, side);
    return nine_places % entered.den == 0 &&
           sc_ratio_compare(entered, sc_ledger_score(ledger, match, field, side)) == 0;
}

/* In a row of one side, so are a format's counts. The place has a cell of its own. */
static bool is_read_for_side(const ScLevel *level, size_t index) {
    const ScField *field = &level->fields.items[index];
    if (field->origin == SC_ORIGIN_COUNTED)
        return sc_has_places(level) && field->source != sc_match_tier(&level->format);
    return field->origin == SC_ORIGIN_ENTERED && !field->is_fact && !sc_is_place(level, index);
}

static void survey_side(ScReadBack *back, size_t index, size_t side) {
    const ScLedger *ledger = back->results->games;
    const ScMatch *match = &ledger->matches.items[index];
    back->has_teams |= match->by_side[side].team != SC_NONE;
    for (size_t field = 0; field < ledger->level->fields.count; field++) {
        back->is_overridden[field] |=
            ledger->pinned.items[sc_ledger_slot(ledger, index, field, side)];
        if (is_read_for_side(ledger->level, field) && !match->fixture)
            back->is_changed[field] |=
                must_be_empty(back, match, field) || !shows_entry(ledger, index, field, side);
    }
}

/* Two such rows may differ only in a column that is not written, and would be refused as one. With
   the sides the other way round, that takes the same entries too. */
static bool meet_twice_in_round(ScArena *arena, const ScLedger *ledger) {
    ScPrints prints = {0};
    for (size_t m = 0; m < ledger->matches.count; m++) {
        const ScMatch *match = &ledger->matches.items[m];
        if (match->round == 0 || match->fixture)
            continue;
        uint64_t parts[2] = {0};
        SC_PUSH(arena, prints, sc_print_of_meeting(match, parts, true));
        for (size_t lane = 0; lane < 2 * ledger->level->fields.count; lane++)
            if (ledger->level->fields.items[lane / 2].origin == SC_ORIGIN_ENTERED)
                parts[lane % 2] = sc_print_with(
                    parts[lane % 2], (uint64_t)sc_ledger_entry(ledger, m, lane / 2, lane % 2).num);
        SC_PUSH(arena, prints, sc_print_of_meeting(match, parts, false));
    }
    const uint32_t *firsts = sc_first_alike(arena, prints);
    for (size_t i = 0; i < prints.count; i++)
        if (firsts[i] != i)
            return true;
    return false;
}

ScReadBack sc_survey_for_reading(ScGrid *grid, const ScProgram *program, const ScResults *results) {
    const ScLedger *ledger = results->games;
    size_t fields = ledger->level->fields.count;
    ScReadBack back = {grid, results, reads_blank(&program->games) || reads_blank(&program->teams),
                       .is_overridden = SC_NEW_ARRAY(grid->arena, bool, fields),
                       .is_changed = SC_NEW_ARRAY(grid->arena, bool, fields)};
    for (size_t m = 0; m < ledger->matches.count; m++) {
        const ScMatch *match = &ledger->matches.items[m];
        back.has_forfeits |= match->forfeits != 0;
        back.has_winners |= m < ledger->sub_scores.count && ledger->sub_scores.items[m].winners;
        for (size_t side = 0; side < match->count; side++)
            survey_side(&back, m, side);
    }
    SC_EACH(const ScRowTable, table, results->tables)
        back.has_legs |= table->match && sc_has_places(ledger->level);
    back.has_tables = sc_pins_tables(&program->event) && !sc_has_places(ledger->level) &&
                      results->tables.count > 0;
    back.needs_lines = !sc_has_places(ledger->level) && meet_twice_in_round(grid->arena, ledger);
    return back;
}

void sc_read_back_columns(const ScReadBack *back) {
    ScGrid *grid = back->grid;
    const ScLedger *ledger = back->results->games;
    const ScField *fields = ledger->level->fields.items;
    size_t width = sc_sides_in_row(ledger), count = ledger->level->fields.count;
    if (back->has_legs)
        sc_grid_column(grid, "match", NULL, false);
    if (back->has_tables)
        sc_grid_column(grid, "table", NULL, false);
    for (size_t side = 0; side < width && back->has_teams; side++)
        sc_grid_column(grid, width == 1 ? "team" : side ? "b.team" : "a.team", NULL, false);
    if (back->has_forfeits)
        sc_grid_column(grid, "forfeit", NULL, false);
    for (size_t i = 0; i < count; i++) {
        if (fields[i].is_fact)
            sc_grid_column(grid, fields[i].name, NULL, fields[i].kind != SC_KIND_CHOICE);
        for (size_t side = 0; side < width && back->is_overridden[i]; side++)
            sc_point_column(grid, ledger, "override.", &fields[i], side);
    }
    for (size_t i = 0; i < count; i++)
        for (size_t side = 0; side < width && back->is_changed[i]; side++)
            sc_point_column(grid, ledger, "entered.", &fields[i], side);
    if (back->has_winners)
        sc_grid_column(grid, "winners", NULL, false);
    if (back->needs_lines)
        sc_grid_column(grid, "line", NULL, true);
}

static void add_entry(const ScReadBack *back, ScMatchRow row, size_t index, size_t side,
                      bool is_given) {
    const ScLedger *ledger = back->results->games;
    const ScField *field = &ledger->level->fields.items[index];
    ScRatio value = sc_ledger_entry(ledger, row.index, index, row.first + side);
    if (!is_given)
        sc_grid_empty(back->grid);
    else
        sc_point_cell(back->grid, field,
                      field->kind == SC_KIND_CHOICE ? sc_choice_text(field, value.num)
                                                    : sc_ratio_exact(back->grid->arena, value));
}

static void add_entries(const ScReadBack *back, ScMatchRow row) {
    const ScLedger *ledger = back->results->games;
    size_t width = sc_sides_in_row(ledger), count = ledger->level->fields.count;
    for (size_t i = 0; i < count; i++) {
        if (ledger->level->fields.items[i].is_fact)
            add_entry(back, row, i, 0, true);
        for (size_t side = 0; side < width && back->is_overridden[i]; side++)
            add_entry(back, row, i, side,
                      ledger->pinned.items[sc_ledger_slot(ledger, row.index, i, row.first + side)]);
    }
    for (size_t i = 0; i < count; i++)
        for (size_t side = 0; side < width && back->is_changed[i]; side++)
            add_entry(back, row, i, side,
                      !must_be_empty(back, row.match, i) &&
                          !sc_is_count_missing(ledger, row.index, i));
}

static const char *forfeit_text(const ScLedger *ledger, ScMatchRow row) {
    static const char *const of_pair[] = {NULL, "a", "b", "both"};
    if (!sc_has_places(ledger->level))
        return of_pair[sc_pair_forfeits(row.match)];
    return sc_match_forfeits(row.match, row.first) ? "yes" : NULL;
}

void sc_read_back_cells(const ScReadBack *back, ScMatchRow row) {
    ScGrid *grid = back->grid;
    const ScResults *results = back->results;
    const ScRowTable *given = sc_given_table(results, row.match);
    if (back->has_legs)
        sc_grid_text(grid, given ? given->match : NULL);
    if (back->has_tables)
        sc_grid_text(grid, given ? given->name : NULL);
    for (size_t side = 0; side < sc_sides_in_row(results->games) && back->has_teams; side++) {
        uint32_t team = row.match->by_side[row.first + side].team;
        sc_grid_text(grid, team == SC_NONE ? NULL : results->teams.entrants.items[team].name);
    }
    if (back->has_forfeits)
        sc_grid_text(grid, forfeit_text(results->games, row));
    add_entries(back, row);
    if (back->has_winners)
        sc_grid_text(grid, results->games->sub_scores.items[row.index].winners);
    if (back->needs_lines)
        sc_grid_integer(grid, row.match->line);
}

bool sc_is_count_missing(const ScLedger *ledger, size_t match, size_t field) {
    if (!sc_has_places(ledger->level) ||
        ledger->level->fields.items[field].origin != SC_ORIGIN_COUNTED)
        return false;
    for (size_t side = 0; side < ledger->matches.items[match].count; side++)
        if (sc_ledger_entry(ledger, match, field, side).num != 0 ||
            sc_ledger_score(ledger, match, field, side).num != 0)
            return false;
    return true;
}

/* The choice that was entered, if it is a word such as `DNF`. */
static const char *entered_code(const ScLedger *ledger, ScMatchRow row) {
    for (size_t i = 0; i < ledger->level->fields.count; i++) {
        const ScField *field = &ledger->level->fields.items[i];
        if (!sc_is_own_choice(field))
            continue;
        const char *text =
            sc_choice_text(field, sc_ledger_entry(ledger, row.index, i, row.first).num);
        if (sc_is_unplaced_code(sc_cell_of(text)))
            return text;
    }
    return NULL;
}

/* Where places are entered, a match is blank only if none is written. */
const char *sc_place_to_read(const ScReadBack *back, ScMatchRow row) {
    const ScLedger *ledger = back->results->games;
    const ScSide *side = &row.match->by_side[row.first];
    uint32_t place = sc_place_of(ledger, row.index, row.first);
    bool are_entered = sc_places_are_entered(ledger->level);
    if (side->is_absent)
        return SC_ABSENT_WORD;
    if (are_entered && must_stay_blank(back, row.match) && !sc_match_is_bye(row.match))
        return place || side->forfeits ? NULL : "-";
    if (place)
        return sc_whole_text(back->grid->arena, place);
    if (side->forfeits && !(are_entered && back->reads_blank && !row.match->blank))
        return NULL;
    const char *code = entered_code(ledger, row);
    if (code)
        return code;
    return sc_is_listed_choice(ledger->level, SC_UNPLACED_WORD) ? "NC" : SC_UNPLACED_WORD;
}

bool sc_can_be_read(const ScReadBack *back, ScMatchRow row) {
    return !row.match->by_side[row.first].is_absent ||
           !sc_is_listed_choice(back->results->games->level, SC_ABSENT_WORD);
}
