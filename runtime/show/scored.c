/* What an event makes of each row of its results, in the words of the results page. */
#include "runtime/show/scored.h"

#include "runtime/load/results/stated.h"
#include "runtime/show/page/page.h"

/* Where the event puts a game. Without an event, its row says. */
typedef struct {
    const ScSection *section;
    const char *label; /* of its tie in a knockout, or NULL */
} Place;

typedef struct {
    ScGrid *grid;
    ScPage page;
    Place *places;
    uint32_t *team_matches; /* each game's, if teams meet in pairs; otherwise NULL */
} Writer;

static void place_match(const Writer *writer, const ScEvent *event, const ScGroup *group,
                        uint32_t match) {
    ScIndexList games = event->boards ? event->boards[match] : (ScIndexList){&match, 1, 1};
    SC_EACH(const uint32_t, game, games)
        writer->places[*game] =
            (Place){&group->section, sc_paired_book(&writer->page)->marks[match].label};
}

static void find_places(Writer *writer, const ScEvent *event) {
    const ScLedger *games = writer->page.players.ledger;
    writer->places = SC_NEW_ARRAY(writer->grid->arena, Place, games->matches.count);
    for (size_t i = 0; i < games->matches.count; i++)
        writer->places[i].section = &games->sections.items[games->matches.items[i].section];
    for (size_t i = 0; event && i < event->divisions.count; i++)
        SC_EACH(const ScStage, stage, event->divisions.items[i].stages)
            SC_EACH(const ScGroup, group, stage->groups)
                SC_EACH(const uint32_t, match, group->matches)
                    place_match(writer, event, group, *match);
}

static void add_names(ScGrid *grid, const ScRoster *roster, const uint32_t sides[2], bool turned) {
    for (size_t side = 0; side < 2; side++) {
        uint32_t entrant = sides[side ^ turned];
        sc_grid_text(grid, entrant == SC_NONE ? NULL : roster->entrants.items[entrant].name);
    }
}

static void add_points(const Writer *writer, uint32_t index, uint32_t field, bool turned) {
    const ScLedger *games = writer->page.players.ledger;
    const ScMatch *match = &games->matches.items[index];
    for (size_t side = 0; side < 2; side++) {
        if (field == SC_NONE || match->fixture || match->sides[side ^ turned] == SC_NONE)
            sc_grid_empty(writer->grid);
        else
            sc_grid_number(writer->grid,
                           sc_ratio_decimal(writer->grid->arena,
                                            sc_ledger_score(games, index, field, side ^ turned)));
    }
}

static void add_occasion(const Writer *writer, uint32_t index) {
    ScGrid *grid = writer->grid;
    const ScMatch *match = &writer->page.players.ledger->matches.items[index];
    Place place = writer->places[index];
    for (size_t label = 0; label < SC_LABELS; label++)
        sc_grid_text(grid, sc_section_label(place.section, label));
    sc_grid_number(grid, match->round ? sc_whole_text(grid->arena, match->round) : NULL);
    sc_grid_text(grid, place.label ? place.label : sc_round_title(&writer->page, match->round));
}

/* In a bye the ledger has whoever is present first, so a row that lacks `a` is `turned`. */
static void add_match(const Writer *writer, uint32_t index, bool turned) {
    ScGrid *grid = writer->grid;
    const ScResults *results = writer->page.report->results;
    const ScMatch *match = &results->games->matches.items[index];
    add_occasion(writer, index);
    add_names(grid, &results->players, match->sides, turned);
    add_names(grid, &results->teams, (uint32_t[]){match->by_side[0].team, match->by_side[1].team},
              turned);
    sc_grid_text(grid, match->fixture           ? "fixture"
                       : match->forfeits        ? "forfeit"
                       : sc_match_is_bye(match) ? "bye"
                                                : "played");
    add_points(writer, index, sc_match_is_contested(match) ? writer->page.players.score : SC_NONE,
               turned);
    add_points(writer, index, results->games->level->primary, turned);
    ScWinner winner = sc_winner_of(match);
    if (turned && winner < SC_WINNER_DRAW)
        winner = winner == SC_WINNER_A ? SC_WINNER_B : SC_WINNER_A;
    sc_grid_text(grid, match->fixture ? NULL : sc_winner_word(winner));
}

static void find_team_matches(Writer *writer) {
    const ScMatchbook *teams = &writer->page.teams;
    if (!teams->ledger || sc_has_places(teams->ledger->level))
        return;
    writer->team_matches =
        SC_NEW_ARRAY(writer->grid->arena, uint32_t, writer->page.players.ledger->matches.count);
    for (uint32_t i = 0; i < teams->ledger->matches.count; i++)
        SC_EACH(const uint32_t, game, teams->games[i])
            writer->team_matches[*game] = i;
}

/* The same for each of its games, whichever way round they were typed. */
static void add_team_match(const Writer *writer, uint32_t game) {
    ScGrid *grid = writer->grid;
    const ScPage *page = &writer->page;
    ScShownMatch shown = sc_shown_match(&page->teams, writer->team_matches[game], 0);
    sc_grid_integer(grid, shown.index + 1);
    add_names(grid, shown.book->ledger->roster, shown.match->sides, false);
    if (shown.match->fixture)
        return;
    sc_grid_text(grid, sc_score_line(page, &shown));
    sc_grid_text(grid, sc_winner_word(sc_winner_of(shown.match)));
    sc_grid_text(grid, sc_details_text(page, sc_details_of(page, &shown, true)));
}

/* The side that has a row. */
typedef struct {
    uint32_t line, match, side;
} Owner;
typedef SC_LIST(Owner) Owners;

static void add_score(const Writer *writer, Owner owner, uint32_t field) {
    ScGrid *grid = writer->grid;
    const ScLedger *games = writer->page.players.ledger;
    if (field == SC_NONE || games->matches.items[owner.match].fixture)
        sc_grid_empty(grid);
    else
        sc_grid_number(grid, sc_ratio_decimal(grid->arena, sc_ledger_score(games, owner.match,
                                                                           field, owner.side)));
}

static void add_side(const Writer *writer, Owner owner) {
    ScGrid *grid = writer->grid;
    const ScResults *results = writer->page.report->results;
    const ScLevel *level = results->games->level;
    const ScMatch *match = &results->games->matches.items[owner.match];
    const ScSide *side = &match->by_side[owner.side];
    add_occasion(writer, owner.match);
    sc_grid_integer(grid, owner.match + 1);
    sc_grid_integer(grid, owner.side + 1);
    sc_grid_text(grid, results->players.entrants.items[match->sides[owner.side]].name);
    sc_grid_text(grid,
                 side->team == SC_NONE ? NULL : results->teams.entrants.items[side->team].name);
    sc_grid_text(grid, match->fixture           ? "fixture"
                       : side->forfeits         ? "forfeit"
                       : sc_match_is_bye(match) ? "bye"
                                                : "played");
    add_score(writer, owner, side->sharers > 0 ? level->sides.place : SC_NONE);
    add_score(writer, owner, level->primary);
    sc_grid_text(grid, match->fixture ? NULL : sc_outcome_word(side->outcome));
}

static int by_line(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(((const Owner *)a)->line, ((const Owner *)b)->line);
}

/* In the order of their lines. A row of two sides goes to the first. */
static Owners find_owners(ScArena *arena, const ScLedger *games, ScRowKind rows) {
    Owners owners = {0};
    for (uint32_t index = 0; index < games->matches.count; index++) {
        const ScMatch *match = &games->matches.items[index];
        if (rows == SC_ROW_A_MATCH)
            SC_PUSH(arena, owners, (Owner){match->line, index, 0});
        for (uint32_t side = 0; side < match->count && rows == SC_ROW_A_SIDE; side++)
            if (match->by_side[side].line)
                SC_PUSH(arena, owners, (Owner){match->by_side[side].line, index, side});
    }
    sc_sort(arena, owners.items, owners.count, sizeof(Owner), by_line, NULL);
    return owners;
}

static void add_scored_columns(ScGrid *grid, const char *names) {
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        const char *name = sc_strndup(grid->arena, names, length = strcspn(names, " "));
        sc_grid_column(
            grid, sc_format(grid->arena, "scored.%s", name), NULL,
            sc_is_among(
                name,
                "round match teams.match side place points a.score b.score a.points b.points"));
    }
}

static void add_columns(ScGrid *grid, const ScGrid *typed, ScRowKind rows) {
    SC_EACH(const ScGridColumn, column, typed->columns)
        SC_PUSH(grid->arena, grid->columns, *column);
    add_scored_columns(grid, "division stage group round title");
    add_scored_columns(grid,
                       rows == SC_ROW_A_MATCH
                           ? "a b a.team b.team state a.score b.score a.points b.points winner"
                           : "match side name team state place points outcome");
}

static bool lacks_first_side(const ScGrid *typed, const ScGridCell *cells) {
    for (size_t i = 0; i < typed->columns.count; i++)
        if (sc_same(typed->columns.items[i].name, "a"))
            return !cells[i].text || sc_cell_is_nobody(sc_cell_of(cells[i].text));
    return false;
}

static bool starts_on(const Owner *owner, const char *line) {
    return sc_ratio_parse(line, strlen(line)).num == owner->line;
}

void sc_scored_grid(ScGrid *grid, const ScGrid *typed, ScRowKind rows,
                    const ScCompetition *competition) {
    Writer writer = {.grid = grid};
    ScReport report = {0};
    Owners owners = {0};
    if (competition) {
        report = (ScReport){.results = competition->results,
                            .teams = competition->teams,
                            .event = competition->event};
        writer.page = sc_outline_page(grid->arena, &report);
        find_places(&writer, competition->event);
        find_team_matches(&writer);
        owners = find_owners(grid->arena, competition->results->games, rows);
    }
    add_columns(grid, typed, rows);
    if (writer.team_matches)
        add_scored_columns(grid,
                           "teams.match teams.a teams.b teams.score teams.winner teams.figures");
    for (uint32_t row = 0, next = 0; row < sc_grid_rows(typed); row++) {
        const ScGridCell *cells = sc_grid_row(typed, row);
        for (size_t i = 0; i < typed->columns.count; i++)
            SC_PUSH(grid->arena, grid->cells, cells[i]);
        bool is_scored = next < owners.count && starts_on(&owners.items[next], cells->text);
        if (is_scored && rows == SC_ROW_A_MATCH)
            add_match(&writer, owners.items[next++].match, lacks_first_side(typed, cells));
        else if (is_scored)
            add_side(&writer, owners.items[next++]);
        if (is_scored && writer.team_matches)
            add_team_match(&writer, owners.items[next - 1].match);
        while (grid->cells.count % grid->columns.count != 0)
            sc_grid_empty(grid);
    }
}
