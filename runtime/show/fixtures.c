/* The next matches as rows of a results file, which can be added to it and filled in. */
#include "runtime/show/grids.h"

#include "runtime/load/sides/layout.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ScGrid *grid;
    const ScEvent *event;
    unsigned parts;
    const char **teams; /* by player, or NULL if the rows need not say */
} Writer;

/* Each side has its own column, because a spreadsheet would turn `2-1` into a date. */
static void add_pair_columns(ScGrid *grid, const ScLevel *level) {
    SC_EACH(const ScField, field, level->fields) {
        if (field->origin != SC_ORIGIN_ENTERED)
            continue;
        sc_grid_column(grid,
                       field->is_fact ? field->name : sc_format(grid->arena, "a.%s", field->name),
                       NULL, true);
        if (!field->is_fact)
            sc_grid_column(grid, sc_format(grid->arena, "b.%s", field->name), NULL, true);
    }
    if (level->format.tiers.count > 0)
        sc_grid_column(grid, sc_has_score_column(level) ? "score" : "winners", NULL, false);
}

static void add_side_columns(ScGrid *grid, const ScLevel *level) {
    const ScField *fields = level->fields.items;
    const ScFormat *format = &level->format;
    if (sc_places_are_entered(level))
        sc_grid_column(grid, "place", NULL, true);
    if (format->tiers.count > 0)
        sc_grid_column(grid, fields[format->tiers.items[sc_match_rule(format)->of].field].name,
                       NULL, true);
    SC_EACH(const ScField, field, level->fields) {
        if (field->origin == SC_ORIGIN_ENTERED && !sc_is_place(level, (size_t)(field - fields)))
            sc_grid_column(grid, field->name, NULL, true);
    }
}

static void add_name_columns(const Writer *writer, bool by_side) {
    static const char *const of_side[][2] = {{"name", "Name"}, {"team", "Team"}},
                             *const of_pair[][2] = {{"a", "A"},
                                                    {"b", "B"},
                                                    {"a.team", "A's team"},
                                                    {"b.team", "B's team"}};
    size_t count =
        (size_t)(by_side ? 1 : 2) * (writer->teams || writer->event->plan->of_teams ? 2 : 1);
    for (size_t i = 0; i < count; i++) {
        const char *const *column = by_side ? of_side[i] : of_pair[i];
        sc_grid_column(writer->grid, column[0], column[1], false);
    }
}

static const char *name_in(const ScRoster *roster, uint32_t entrant) {
    return entrant == SC_NONE ? NULL : roster->entrants.items[entrant].name;
}

/* A number where it is one. */
static void add_table(ScGrid *grid, const char *table) {
    enum { LONGEST_NUMBER = 9 };
    if (table && strlen(table) <= LONGEST_NUMBER && !table[strspn(table, "0123456789")])
        sc_grid_integer(grid, strtol(table, NULL, 10));
    else
        sc_grid_text(grid, table);
}

/* A row's cells up to its sides. */
static void start_row(const Writer *writer, const ScFixture *fixture, const char *label) {
    sc_section_cells(writer->grid, writer->parts, fixture->section);
    sc_grid_integer(writer->grid, fixture->round);
    sc_grid_text(writer->grid, label);
    add_table(writer->grid, fixture->table);
}

static void end_row(ScGrid *grid) {
    while (grid->cells.count % grid->columns.count != 0)
        sc_grid_empty(grid);
}

static void add_pair(const Writer *writer, const ScFixture *fixture) {
    ScGrid *grid = writer->grid;
    const ScEvent *event = writer->event;
    const uint32_t *sides = fixture->sides.items;
    bool is_bye = fixture->sides.count == 1;
    start_row(writer, fixture, fixture->label);
    sc_grid_text(grid, name_in(event->games->roster, sides[0]));
    sc_grid_text(grid, is_bye ? "bye" : name_in(event->games->roster, sides[1]));
    for (size_t side = 0; side < 2 && event->plan->of_teams; side++)
        sc_grid_text(grid, name_in(event->ledger->roster, fixture->teams[side]));
    end_row(grid);
}

static void add_sides(const Writer *writer, const ScFixture *fixture) {
    SC_EACH(const uint32_t, entrant, fixture->sides) {
        start_row(writer, fixture, fixture->sides.count == 1 ? "Bye" : fixture->label);
        sc_grid_text(writer->grid, name_in(writer->event->games->roster, *entrant));
        if (writer->event->plan->of_teams)
            sc_grid_text(writer->grid, name_in(writer->event->ledger->roster,
                                               fixture->teams[entrant - fixture->sides.items]));
        else if (writer->teams)
            sc_grid_text(writer->grid, writer->teams[*entrant]);
        end_row(writer->grid);
    }
}

/* One whom the entrants give no team stays in that of their latest match. NULL if none has to. */
static const char **teams_from_rows(ScArena *arena, const ScResults *results) {
    const ScRoster *players = results->games->roster;
    const char **teams = SC_NEW_ARRAY(arena, const char *, players->entrants.count);
    uint32_t *rounds = SC_NEW_ARRAY(arena, uint32_t, players->entrants.count);
    bool any = false;
    SC_EACH(const ScMatch, match, results->games->matches) {
        for (size_t side = 0; side < match->count; side++) {
            uint32_t player = match->sides[side], team = match->by_side[side].team;
            const ScEntrant *listing = &players->entrants.items[player];
            if (team == SC_NONE || match->round < rounds[player] ||
                (listing->line && listing->team != SC_NONE))
                continue;
            teams[player] = name_in(&results->teams, team);
            rounds[player] = match->round;
            any = true;
        }
    }
    return any ? teams : NULL;
}

/* Those of the whole event, so that every round's rows have the same columns. */
static unsigned parts_in_use(const ScEvent *event) {
    unsigned parts = 0;
    SC_EACH(const ScDivision, division, event->divisions) {
        SC_EACH(const ScStage, stage, division->stages) {
            parts |= sc_section_parts(&(ScSection){.group = stage->plan->groups > 1 ? "" : NULL});
            SC_EACH(const ScGroup, group, stage->groups)
                parts |= sc_section_parts(&group->section);
        }
    }
    return parts;
}

void sc_fixtures_grid(ScGrid *grid, const ScEvent *event, const ScResults *results,
                      ScFixtureList fixtures, bool for_people) {
    const ScLevel *level = &event->program->games;
    bool by_side = sc_has_places(results->games->level) || results->has_side_rows;
    Writer writer = {grid, event, parts_in_use(event),
                     by_side ? teams_from_rows(grid->arena, results) : NULL};
    sc_section_columns(grid, writer.parts);
    grid->section_columns = 0;
    sc_grid_column(grid, "round", "Round", true);
    sc_grid_column(grid, "label", "", false);
    sc_grid_column(grid, "table", "Table", true);
    add_name_columns(&writer, by_side);
    if (!for_people)
        (by_side ? add_side_columns : add_pair_columns)(grid, level);
    SC_EACH(const ScFixture, fixture, fixtures)
        (by_side ? add_sides : add_pair)(&writer, fixture);
}
