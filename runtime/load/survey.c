#include "runtime/load/survey.h"

#include "runtime/load/shapes/shapes.h"
#include "runtime/load/sides/layout.h"
#include "runtime/sheet/captions.h"
#include "runtime/sheet/cell.h"
#include "runtime/sheet/places.h"

#include <string.h>

/* A result with no header is looked for in this many columns. */
enum { WIDEST_STRAY = 64 };

/* False if the tab has no header at all. Columns past the header's end are given empty ones. */
static bool open_columns(ScSurveyor *surveyor, ScArena *arena, const ScTab *tab, bool for_results,
                         ScColumns *columns) {
    ScHeaderClues clues =
        sc_header_clues(arena, surveyor->loader->program, surveyor->loader->request,
                        for_results ? SC_FILE_RESULTS : SC_FILE_ENTRANTS);
    ScSheet *sheet =
        sc_sheet_of_tab(arena, surveyor->workbook->name, tab, clues, &surveyor->unheard);
    if (!sheet)
        return false;
    while (sheet->headers.count < tab->width && sheet->headers.count < SC_MOST_COLUMNS)
        SC_PUSH(arena, sheet->headers, "");
    const ScLoader *loader = surveyor->loader;
    ScShaped shaped =
        sc_reshape(sheet, (ScShaping){loader->program, loader->request,
                                      for_results ? SC_FILE_RESULTS : SC_FILE_ENTRANTS,
                                      .results = loader->results});
    surveyor->met_cross_table = shaped.is_cross_table;
    if (!(sheet = shaped.sheet))
        return false;
    *columns = sc_columns_of(sheet, &surveyor->aliases);
    return true;
}

static const char *key_at(const ScSheet *sheet, const ScCell *row, uint32_t column) {
    return sc_name_of(sheet->arena, sc_cell_at(row, column)).key;
}

static void say(const ScSurveyor *surveyor, ScMap *map, const char *key) {
    sc_map_intern(surveyor->arena, map, key, strlen(key), 0);
}

static ScRowClaim *claim(const ScSurveyor *surveyor, ScTabSurvey *survey, uint32_t line,
                         const char *key) {
    say(surveyor, &survey->said, key);
    SC_PUSH(surveyor->arena, survey->claims,
            (ScRowClaim){.key = sc_format(surveyor->arena, "%s", key), .line = line});
    return &SC_LAST(survey->claims);
}

/* A cell that has no value yet may hold anything. */
static void claim_doubts(ScSurveyor *surveyor, ScTabSurvey *survey, const ScSheet *sheet,
                         ScIndexList columns) {
    SC_EACH(const uint32_t, column, columns) {
        const ScCellDoubt *doubt = sc_sheet_doubt(sheet, *column, false);
        if (doubt)
            claim(surveyor, survey, doubt->cells.top, survey->tab->name);
    }
}

/* The row's cells in these columns, with `2-1` as two. Empty if they all are. */
static const char *cells_text(ScArena *arena, const ScCell *row, ScIndexList columns) {
    ScText text = {.arena = arena};
    SC_EACH(const uint32_t, column, columns) {
        ScCell cell = sc_cell_at(row, *column), halves[2];
        bool is_pair = sc_cell_pair(cell, halves);
        for (size_t i = 0; i <= is_pair; i++)
            sc_text_printf(&text, "%s\n", sc_name_of(arena, is_pair ? halves[i] : cell).key);
    }
    while (text.length > 0 && text.bytes[text.length - 1] == '\n')
        text.bytes[--text.length] = '\0';
    return sc_text_string(&text);
}

/* ---- Entrants and adjustments ---- */

static void add_point_columns(ScColumns *columns, const ScLevel *level, ScIndexList *points) {
    for (uint32_t i = 0; i < level->fields.count; i++) {
        const ScField *field = &level->fields.items[i];
        const char *names[] = {field->name, field->label, i == level->kill ? "kill_points" : NULL};
        for (size_t n = 0; n < SC_COUNT(names) && !field->is_fact; n++) {
            uint32_t column = names[n] ? sc_column_find(columns, names[n]) : SC_NONE;
            if (column != SC_NONE)
                SC_PUSH(columns->sheet->arena, *points, column);
        }
    }
}

static ScIndexList point_columns(const ScSurveyor *surveyor, ScColumns *columns) {
    const ScProgram *program = surveyor->loader->program;
    ScIndexList points = {0};
    add_point_columns(columns, &program->games, &points);
    if (program->has_teams)
        add_point_columns(columns, &program->teams, &points);
    return points;
}

static void survey_entrants(ScSurveyor *surveyor, ScTabSurvey *survey, ScColumns *columns,
                            uint32_t name) {
    static const char *const standard[] = {"team", "division", "group", "joined", "dropped"};
    const ScProgram *program = surveyor->loader->program;
    ScSheet *sheet = columns->sheet;
    size_t count = SC_COUNT(standard) + program->traits.count;
    uint32_t *details = SC_NEW_ARRAY(sheet->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        details[i] = sc_column_find(
            columns, i < SC_COUNT(standard) ? standard[i]
                                            : program->traits.items[i - SC_COUNT(standard)].name);
    survey->is_doubtful = point_columns(surveyor, columns).count > 0;
    claim_doubts(surveyor, survey, sheet, (ScIndexList){&name, 1, 1});
    for (const ScCell *row; (row = sc_sheet_row(sheet));) {
        if (row[name].length == 0 || sc_is_footer(row[name]))
            continue;
        const char *who = key_at(sheet, row, name);
        claim(surveyor, survey, sheet->line, who);
        for (size_t i = 0; i < count; i++)
            if (details[i] != name && sc_cell_at(row, details[i]).length > 0)
                claim(
                    surveyor, survey, sheet->line,
                    sc_format(sheet->arena, "%s\n%zu\n%s", who, i, key_at(sheet, row, details[i])));
    }
}

/* Standings have names and points too. */
static bool is_standings(ScColumns *columns) {
    static const char *const gists[] = {"rank", "pos", "position", "place", "played"};
    for (size_t i = 0; i < SC_COUNT(gists); i++)
        if (sc_column_by_gist(columns, gists[i]) != SC_NONE)
            return true;
    return false;
}

/* The header is a claim too, lest other totals be taken for adjustments while there are none. */
static void survey_adjustments(ScSurveyor *surveyor, ScTabSurvey *survey, ScColumns *columns,
                               uint32_t name) {
    ScSheet *sheet = columns->sheet;
    ScIndexList points = point_columns(surveyor, columns);
    if (points.count == 0 || is_standings(columns)) {
        survey->header = NULL;
        return;
    }
    survey->gives_reasons = sc_column_named(columns, "reason") != SC_NONE;
    claim(surveyor, survey, sheet->header_line, "");
    claim_doubts(surveyor, survey, sheet, points);
    for (const ScCell *row; (row = sc_sheet_row(sheet));) {
        const char *amounts = cells_text(sheet->arena, row, points);
        if (*amounts)
            claim(surveyor, survey, sheet->line,
                  sc_format(sheet->arena, "%s\n%s", key_at(sheet, row, name), amounts));
    }
}

/* The column of a tab that lists entrants, or SC_NONE. */
static uint32_t open_names(ScSurveyor *surveyor, ScArena *arena, const ScTab *tab,
                           ScColumns *columns) {
    if (!open_columns(surveyor, arena, tab, false, columns))
        return SC_NONE;
    uint32_t name = sc_column_of_names(columns, surveyor->loader->program);
    return name != SC_NONE ? name : sc_column_find(columns, "team");
}

/* ---- Results ---- */

/* A row of results, as keys. */
typedef struct {
    const char *place; /* its round and labels, or empty if it has no round */
    const char *sides[2];
    const char *score; /* or empty */
} Meeting;

/* Such as `2-1` or `2:1`, but not `14:30`. */
static bool is_score(ScCell cell) {
    ScCell halves[2];
    return sc_cell_pair(cell, halves) && sc_cell_is_number(halves[0]) &&
           sc_cell_is_number(halves[1]) &&
           !(halves[1].length == 2 && memchr(cell.text, ':', cell.length));
}

static bool is_words(ScCell cell) {
    return !sc_cell_is_void(cell) && !sc_cell_is_number(cell) && !is_score(cell);
}

/* Whether a header shows its numbers to be no score. */
static bool heads_other_numbers(const char *gist) {
    return (strlen(gist) >= 2 && sc_is_among(gist + strlen(gist) - 2, "id no")) ||
           sc_contains_any(gist,
                           "rating elo rtg seed rank table board court pitch odds year number");
}

/* Where a score stands among these columns: in a cell such as `2-1`, or in several numbers. */
static ScIndexList score_among(ScArena *arena, const ScCell *row, ScIndexList columns) {
    ScIndexList scores = {0}, numbers = {0};
    SC_EACH(const uint32_t, column, columns) {
        if (is_score(row[*column]))
            SC_PUSH(arena, scores, *column);
        else if (sc_cell_is_number(row[*column]))
            SC_PUSH(arena, numbers, *column);
    }
    return scores.count > 0 || numbers.count < 2 ? scores : numbers;
}

static const char *meeting_key(ScArena *arena, const char *place, Meeting meeting,
                               const char *score) {
    return sc_format(arena, "%s\t%s\t%s\t%s", place, meeting.sides[0], meeting.sides[1], score);
}

/* A score under an unknown header may be a rating, so any result of the same sides in the same
   round is then enough to show that another tab has it. */
static void claim_result(const ScSurveyor *surveyor, ScTabSurvey *survey, ScArena *arena,
                         uint32_t line, Meeting meeting) {
    bool has_round = *meeting.place;
    const char *any = meeting_key(arena, meeting.place, meeting, "any");
    const char *key = survey->is_doubtful && has_round
                          ? any
                          : meeting_key(arena, meeting.place, meeting, meeting.score);
    claim(surveyor, survey, line, key)->is_unique = has_round;
    say(surveyor, &survey->said, any);
    say(surveyor, &survey->said, meeting_key(arena, "", meeting, meeting.score));
    survey->played++;
}

/* A bye counts anywhere. A pairing matters only to an event that is being followed, which is when
   tables are kept. Neither counts on a mere list of pairings, which has no room for scores. */
static void claim_unplayed(const ScSurveyor *surveyor, ScTabSurvey *survey,
                           const ScBinding *binding, const ScCell *row, Meeting meeting) {
    bool is_bye = !*meeting.sides[0] != !*meeting.sides[1], has_round = *meeting.place;
    bool counts =
        is_bye ? has_round || (row[binding->sides[0]].length && row[binding->sides[1]].length)
               : has_round && *meeting.sides[0] && surveyor->loader->request->reads_pairings;
    if (!counts || binding->play_columns.count == 0)
        return;
    const ScSheet *sheet = binding->sheet;
    ScRowClaim *made =
        claim(surveyor, survey, sheet->line, meeting_key(sheet->arena, meeting.place, meeting, ""));
    made->is_unique = has_round;
    made->is_pairing = !is_bye;
}

static Meeting meeting_of(const ScBinding *binding, const ScCell *row) {
    const ScSheet *sheet = binding->sheet;
    uint32_t place[1 + SC_LABELS] = {binding->round};
    memcpy(place + 1, binding->labels, sizeof binding->labels);
    size_t count = sc_cell_at(row, binding->round).length > 0 ? SC_COUNT(place) : 0;
    Meeting meeting = {.place = cells_text(sheet->arena, row, (ScIndexList){place, count, count})};
    for (size_t side = 0; side < 2; side++)
        meeting.sides[side] = sc_cell_is_nobody(row[binding->sides[side]])
                                  ? ""
                                  : key_at(sheet, row, binding->sides[side]);
    return meeting;
}

/* Those that hold the score or the forfeit. */
static ScIndexList outcome_columns(const ScBinding *binding) {
    ScIndexList columns = {0};
    SC_EACH(const uint32_t, column, binding->play_columns)
        SC_PUSH(binding->sheet->arena, columns, *column);
    if (binding->forfeit != SC_NONE)
        SC_PUSH(binding->sheet->arena, columns, binding->forfeit);
    return columns;
}

/* Those where a score may stand under a header that is not known, if none is. */
static ScIndexList spare_columns(const ScBinding *binding, const ScColumns *columns) {
    ScStringList gists = sc_spare_gists(columns);
    ScIndexList spare = {0};
    for (uint32_t i = 0; i < gists.count && binding->play_columns.count == 0; i++)
        if (gists.items[i] && !heads_other_numbers(gists.items[i]))
            SC_PUSH(columns->sheet->arena, spare, i);
    return spare;
}

static const ScCellDoubt *spread_in(const ScSheet *sheet, ScIndexList columns) {
    if (!sheet->tab)
        return NULL;
    SC_EACH(const ScCellDoubt, spread, sheet->tab->spreads)
        SC_EACH(const uint32_t, column, columns)
            if (spread->cells.left == *column + 1 && spread->cells.top > sheet->header_line)
                return spread;
    return NULL;
}

/* Notes who plays, and returns whether the row has words but neither side does. */
static bool note_sides(const ScSurveyor *surveyor, ScTabSurvey *survey, const ScBinding *binding,
                       const ScCell *row, Meeting meeting) {
    bool is_named = is_words(row[binding->sides[0]]) || is_words(row[binding->sides[1]]),
         has_words = false;
    for (size_t side = 0; side < 2; side++)
        if (*meeting.sides[side])
            say(surveyor, &survey->sides, meeting.sides[side]);
    for (size_t i = 0; i < binding->sheet->headers.count && !has_words; i++)
        has_words = is_words(row[i]);
    survey->has_named_sides |= is_named;
    return has_words && !is_named;
}

static void survey_results(ScSurveyor *surveyor, ScTabSurvey *survey, const ScBinding *binding,
                           ScColumns *columns) {
    ScSheet *sheet = columns->sheet;
    ScArena *arena = sheet->arena;
    ScIndexList outcome = outcome_columns(binding), spare = spare_columns(binding, columns);
    size_t tallies = 0;
    claim_doubts(surveyor, survey, sheet, outcome);
    survey->played = survey->claims.count;
    survey->spread = spread_in(sheet, outcome);
    survey->is_doubtful = binding->play_columns.count == 0;
    for (const ScCell *row; (row = sc_sheet_row(sheet));) {
        Meeting meeting = meeting_of(binding, row);
        bool is_tally = note_sides(surveyor, survey, binding, row, meeting);
        meeting.score = cells_text(arena, row, outcome);
        if (!*meeting.score)
            meeting.score = cells_text(arena, row, score_among(arena, row, spare));
        if (*meeting.score)
            claim_result(surveyor, survey, arena,
                         sc_origin_line(sheet->diagnostics, sheet->name, sheet->line), meeting);
        else
            claim_unplayed(surveyor, survey, binding, row, meeting);
        say(surveyor, &survey->said, meeting_key(arena, meeting.place, meeting, ""));
        tallies += is_tally && *meeting.score;
    }
    survey->is_tally = tallies > 0 && !survey->has_named_sides;
}

/* ---- Results with a row for each side ---- */

static const char *side_key(ScArena *arena, uint32_t round, const char *labels, const char *name,
                            const char *score) {
    return sc_format(arena, "%u\t%s\t%s\t%s", (unsigned)round, labels, name, score);
}

/* A grid that only sums up another tab gives its places, and perhaps none of its labels. */
static void claim_side(const ScSurveyor *surveyor, ScTabSurvey *survey, const ScBinding *binding,
                       const ScCell *row, ScRoundColumn place, const char *score) {
    const ScSheet *sheet = binding->sheet;
    ScArena *arena = sheet->arena;
    uint32_t columns[1 + SC_LABELS] = {place.round ? SC_NONE : binding->round};
    memcpy(columns + 1, binding->labels, sizeof binding->labels);
    const char *labels = cells_text(arena, row, (ScIndexList){columns, SC_COUNT(columns), 0}),
               *name = key_at(sheet, row, binding->sides[0]),
               *placed = sc_name_of(arena, sc_without_discard(sc_cell_at(row, place.column))).key;
    say(surveyor, &survey->said, side_key(arena, place.round, labels, name, ""));
    say(surveyor, &survey->said, side_key(arena, place.round, labels, name, placed));
    say(surveyor, &survey->said, side_key(arena, place.round, "", name, placed));
    score = score ? score : placed;
    if (!*score && !(place.round && surveyor->loader->request->reads_pairings))
        return;
    ScRowClaim *made =
        claim(surveyor, survey, sheet->line, side_key(arena, place.round, labels, name, score));
    made->is_unique = place.round > 0;
    made->is_pairing = !*score;
    survey->played += !made->is_pairing;
}

/* With no rounds, a list of names and numbers may be anything, and the tab's name tells what. */
static bool is_named_for_totals(ScArena *arena, const ScTab *tab) {
    return sc_is_among(sc_header_gist(arena, sc_cell_of(tab->name)),
                       "entrants entries players participants adjustments penalties standings "
                       "ranking rankings leaderboard totals overall");
}

static void survey_sides(ScSurveyor *surveyor, ScTabSurvey *survey, const ScBinding *binding,
                         ScSheet *sheet) {
    ScIndexList outcome = outcome_columns(binding);
    claim_doubts(surveyor, survey, sheet, outcome);
    survey->played = survey->claims.count;
    survey->spread = spread_in(sheet, outcome);
    survey->is_tally = !sc_gives_rounds(binding) &&
                       (binding->is_standings || is_named_for_totals(sheet->arena, survey->tab));
    survey->has_named_sides = !survey->is_tally;
    for (const ScCell *row; (row = sc_sheet_row(sheet));) {
        if (row[binding->sides[0]].length == 0)
            continue;
        say(surveyor, &survey->sides, key_at(sheet, row, binding->sides[0]));
        SC_EACH(const ScRoundColumn, each, binding->grid)
            if (!sc_cell_is_void(row[each->column]))
                claim_side(surveyor, survey, binding, row, *each, NULL);
        ScRoundColumn place = {binding->place, 0};
        sc_cell_race(sc_cell_at(row, binding->round), &place.round);
        if (binding->grid.count == 0)
            claim_side(surveyor, survey, binding, row, place,
                       cells_text(sheet->arena, row, outcome));
    }
}

/* Entrants and adjustments have names and numbers too, so where those are sought it takes more. */
static bool has_side_results(const ScSurveyor *surveyor, const ScBinding *binding,
                             ScColumns *columns) {
    if (binding->sides[0] == SC_NONE || binding->play_columns.count == 0 ||
        sc_column_named(columns, "reason") != SC_NONE)
        return false;
    return surveyor->kind == SC_FILE_RESULTS || binding->grid.count > 0 ||
           sc_gives_tables(binding) || (binding->round != SC_NONE && binding->place != SC_NONE);
}

/* ---- Any tab ---- */

/* False if there are no sides. */
static bool bind_results(const ScSurveyor *surveyor, ScColumns *columns, ScBinding *binding) {
    const ScProgram *program = surveyor->loader->program;
    if (surveyor->reads_side_rows && sc_is_by_side(program, columns)) {
        *binding = sc_bind_sides(program, columns);
        return has_side_results(surveyor, binding, columns);
    }
    *binding = sc_bind_columns(program, columns);
    sc_bind_sub_scores(binding, columns);
    return binding->sides[0] != SC_NONE && binding->sides[1] != SC_NONE;
}

bool sc_tab_has_pairs(ScSurveyor *surveyor, const ScTab *tab) {
    ScArena *scratch = sc_arena_child(surveyor->arena);
    ScColumns columns;
    ScBinding binding;
    bool has_pairs = open_columns(surveyor, scratch, tab, true, &columns) &&
                     bind_results(surveyor, &columns, &binding) && !sc_has_side_rows(&binding);
    sc_arena_free(scratch);
    return has_pairs;
}

ScTabSurvey sc_survey_tab(ScSurveyor *surveyor, const ScTab *tab) {
    ScArena *scratch = sc_arena_child(surveyor->arena);
    ScTabSurvey survey = {.tab = tab};
    ScColumns columns;
    ScBinding binding;
    bool has_sides = open_columns(surveyor, scratch, tab, true, &columns) &&
                     bind_results(surveyor, &columns, &binding);
    survey.is_cross_table = surveyor->met_cross_table;
    uint32_t name = has_sides ? SC_NONE : open_names(surveyor, scratch, tab, &columns);
    if (surveyor->kind == SC_FILE_RESULTS ? has_sides : name != SC_NONE) {
        size_t count = columns.sheet->headers.count;
        survey.header = sc_join(surveyor->arena, (ScStringList){columns.keys, count, count}, "\n");
        survey.header_line = columns.sheet->header_line;
    }
    if (survey.header && has_sides && sc_has_side_rows(&binding))
        survey_sides(surveyor, &survey, &binding, columns.sheet);
    else if (survey.header && has_sides)
        survey_results(surveyor, &survey, &binding, &columns);
    else if (survey.header && surveyor->kind == SC_FILE_ENTRANTS)
        survey_entrants(surveyor, &survey, &columns, name);
    else if (survey.header)
        survey_adjustments(surveyor, &survey, &columns, name);
    sc_arena_free(scratch);
    return survey;
}

/* ---- Results with no header ---- */

/* Results may run on in the columns of the tab that is read. */
static bool is_sequel(const ScBinding *binding, const ScCell *row) {
    for (size_t side = 0; side < 2; side++)
        if (row[binding->sides[side]].length == 0 || sc_cell_is_number(row[binding->sides[side]]))
            return false;
    SC_EACH(const uint32_t, column, binding->play_columns)
        if (is_score(row[*column]) ||
            (binding->play_columns.count > 1 && sc_cell_is_number(row[*column])))
            return true;
    return false;
}

/* `2026-27`, as on a cover. */
static bool is_season(ScCell cell) {
    ScCell halves[2];
    return sc_cell_pair(cell, halves) && halves[0].length == strlen("2026") &&
           memcmp(cell.text, "20", 2) == 0;
}

static bool is_entrant(const ScSurveyor *surveyor, const ScTabSurvey *read, const char *key) {
    return sc_map_get(&read->sides, key, strlen(key)) != SC_NONE ||
           sc_roster_find(&surveyor->loader->results->players, key) != SC_NONE;
}

/* In any columns, two entrants and a score after the first are a result. More than three numbers
   are rather two tables, side by side. */
static void survey_stray(ScSurveyor *surveyor, ScTabSurvey *survey, const ScTabSurvey *read,
                         ScArena *arena, const ScCell *cells, ScCsvRow row, bool lists_names) {
    ScStringList entrants = {0};
    ScIndexList others = {0};
    size_t words = 0;
    for (uint32_t i = 0; i < row.width && i < WIDEST_STRAY; i++) {
        const char *key = is_words(cells[i]) ? sc_name_of(arena, cells[i]).key : NULL;
        if (key && is_entrant(surveyor, read, key))
            SC_PUSH(arena, entrants, key);
        else if (!key && words > 0)
            SC_PUSH(arena, others, i);
        words += key != NULL;
    }
    ScIndexList score = score_among(arena, cells, others);
    if (score.count == 0 || ((lists_names || score.count > 3) && !is_score(cells[*score.items])))
        return;
    if (entrants.count == 2)
        claim_result(
            surveyor, survey, arena, row.line + 1,
            (Meeting){"", {entrants.items[0], entrants.items[1]}, cells_text(arena, cells, score)});
    else if (words == 2 && !lists_names && !is_season(cells[*score.items]) && !survey->odd_line)
        survey->odd_line = row.line + 1;
}

/* Rows of one side may run on too: an entrant, with a number where the results have theirs. */
static void survey_stray_side(ScSurveyor *surveyor, ScTabSurvey *survey, const ScTabSurvey *read,
                              const ScBinding *binding, const ScCell *cells, uint32_t line) {
    const char *name = key_at(binding->sheet, cells, binding->sides[0]);
    if (!name || !is_entrant(surveyor, read, name))
        return;
    SC_EACH(const uint32_t, column, binding->play_columns)
        if (sc_cell_is_number(cells[*column]))
            claim(surveyor, survey, line, name);
}

void sc_survey_strays(ScSurveyor *surveyor, ScTabSurvey *survey, const ScTabSurvey *read) {
    ScArena *scratch = sc_arena_child(surveyor->arena);
    ScColumns columns;
    ScBinding binding;
    bool lists_names = open_names(surveyor, scratch, survey->tab, &columns) != SC_NONE;
    if (open_columns(surveyor, scratch, read->tab, true, &columns) &&
        bind_results(surveyor, &columns, &binding)) {
        const ScText *text = &survey->tab->csv;
        ScCsv csv = sc_csv_of(scratch, sc_text_string(text), text->length, ',');
        size_t width = columns.sheet->headers.count;
        size_t count = width > WIDEST_STRAY ? width : WIDEST_STRAY;
        ScCell *cells = SC_NEW_ARRAY(scratch, ScCell, count);
        for (ScCsvRow row; sc_csv_row(&csv, cells, count, &row);) {
            if (sc_has_side_rows(&binding)) {
                if (!lists_names)
                    survey_stray_side(surveyor, survey, read, &binding, cells, row.line + 1);
                continue;
            }
            if (lists_names || row.width > width || !is_sequel(&binding, cells)) {
                survey_stray(surveyor, survey, read, scratch, cells, row, lists_names);
                continue;
            }
            Meeting meeting = meeting_of(&binding, cells);
            meeting.score = cells_text(scratch, cells, outcome_columns(&binding));
            claim_result(surveyor, survey, scratch, row.line + 1, meeting);
        }
    }
    sc_arena_free(scratch);
}
