#include "runtime/load/sides/layout.h"

#include "runtime/model/admit.h"
#include "runtime/sheet/cell.h"
#include "runtime/sheet/places.h"

static bool has_spare(const ScColumns *columns, const char *gists) {
    for (size_t i = 0; i < columns->sheet->headers.count; i++)
        if (!columns->taken[i] && columns->gists[i] && sc_is_among(columns->gists[i], gists))
            return true;
    return false;
}

static bool has_alias(const ScColumns *columns, const char *ours) {
    SC_EACH(const ScColumnAlias, alias, *columns->aliases)
        if (sc_is_among(alias->ours, ours))
            return true;
    return false;
}

bool sc_is_needed_of_side(const ScLevel *level, const ScField *field) {
    if (field->origin != SC_ORIGIN_COUNTED)
        return sc_field_is_needed(field);
    const ScFormat *format = &level->format;
    return field->source == sc_match_rule(format)->of ||
           (field->source != sc_match_tier(format) && format->tiers.items[field->source].is_read);
}

bool sc_is_listed_choice(const ScLevel *level, const char *word) {
    SC_EACH(const ScField, field, level->fields)
        if (sc_is_own_choice(field) && sc_choice_named(field, word) != SC_NONE)
            return true;
    return false;
}

/* ---- Binding ---- */

static void bind_subject(ScColumns *columns, const ScField *field, const char *name,
                         ScFieldColumns *source) {
    const char *gist = name ? sc_header_gist(columns->sheet->arena, sc_cell_of(name)) : "";
    if (*gist && !sc_field_has_columns(source))
        *(field->is_fact ? &source->both : source->sides) = sc_column_by_gist(columns, gist);
}

/* One source for each field. Own names come before any synonym. */
static ScFieldColumns *find_fields(const ScBinding *binding, ScColumns *columns) {
    const ScLevel *level = binding->level;
    ScFieldColumns *sources =
        SC_NEW_ARRAY(columns->sheet->arena, ScFieldColumns, level->fields.count);
    for (uint32_t i = 0; i < level->fields.count; i++)
        sources[i] = sc_is_place(level, i) ? SC_NO_COLUMNS : sc_find_field(binding, columns, i);
    for (uint32_t i = 0; i < level->fields.count; i++) {
        const ScField *field = &level->fields.items[i];
        const char *names[] = {field->name, field->label, i == level->kill ? "kill_points" : NULL};
        for (size_t n = 0; n < SC_COUNT(names) && !sc_is_place(level, i); n++)
            bind_subject(columns, field, names[n], &sources[i]);
    }
    uint32_t only = sc_only_number(level);
    if (only != SC_NONE && !sc_places_are_entered(level)) {
        bind_subject(columns, &level->fields.items[only], "score", &sources[only]);
        bind_subject(columns, &level->fields.items[only], "result", &sources[only]);
    }
    return sources;
}

static void bind_names(const ScProgram *program, ScBinding *binding, ScColumns *columns) {
    binding->sides[0] = sc_column_of_names(columns, program);
    binding->teams[0] = sc_column_find(columns, "team");
    if (binding->sides[0] == SC_NONE && !program->has_teams) {
        binding->sides[0] = binding->teams[0];
        binding->teams[0] = SC_NONE;
    }
}

/* Races are rounds, unless another column gives those. */
static void bind_occasion(ScBinding *binding, ScColumns *columns) {
    binding->round = sc_column_find(columns, "round");
    binding->table = sc_column_find(columns, "table");
    binding->match = sc_column_find(columns, "match");
    if (binding->round == SC_NONE)
        binding->round = sc_column_by_gist(columns, "race");
    if (binding->match == SC_NONE)
        binding->match = sc_column_by_gist(columns, "race");
    if (binding->match == SC_NONE)
        binding->match = sc_column_by_gist(columns, "event");
}

static void bind_grid(ScBinding *binding, ScColumns *columns) {
    ScSheet *sheet = columns->sheet;
    bool has_first = false;
    for (uint32_t column = 0, round; column < sheet->headers.count; column++) {
        if (columns->taken[column] || !columns->gists[column] ||
            !sc_cell_race(sc_cell_of(sc_header(sheet, column)), &round) || round == 0)
            continue;
        SC_PUSH(sheet->arena, binding->grid, (ScRoundColumn){column, round});
        has_first |= round == 1;
    }
    if (!has_first && binding->place != SC_NONE)
        binding->grid.count = 0;
    SC_EACH(const ScRoundColumn, each, binding->grid) {
        sc_column_named(columns, sc_header(sheet, each->column));
        SC_PUSH(sheet->arena, binding->play_columns, each->column);
        binding->rows = SC_ROW_AN_ENTRANT;
    }
}

static void bind_places(ScBinding *binding, ScColumns *columns) {
    binding->place = sc_column_find(columns, "place");
    bool are_entered = sc_places_are_entered(binding->level);
    if (are_entered && binding->round == SC_NONE && !has_alias(columns, "place"))
        bind_grid(binding, columns);
    if (binding->grid.count > 0)
        return;
    if (are_entered && binding->place == SC_NONE)
        binding->place = sc_column_by_gist(columns, "result");
    if (are_entered && binding->place != SC_NONE)
        SC_PUSH(columns->sheet->arena, binding->play_columns, binding->place);
    binding->is_standings = are_entered && has_spare(columns, "played");
}

static bool is_one_match(const ScBinding *binding) {
    return binding->rows == SC_ROW_A_SIDE && binding->round == SC_NONE && !sc_gives_tables(binding);
}

/* The totals of a grid, or of the standings that make a season, are not those of one match. */
static bool has_totals(const ScBinding *binding) {
    return binding->rows == SC_ROW_AN_ENTRANT || binding->is_standings ||
           (is_one_match(binding) && sc_places_are_entered(binding->level));
}

ScBinding sc_bind_sides(const ScProgram *program, ScColumns *columns) {
    const ScLevel *level = &program->games;
    ScBinding binding = {.level = level,
                         .sheet = columns->sheet,
                         .sides = {SC_NONE, SC_NONE},
                         .teams = {SC_NONE, SC_NONE},
                         .winners = SC_NONE,
                         .score = SC_NONE,
                         .winner = SC_NONE,
                         .rows = SC_ROW_A_SIDE,
                         .place = SC_NONE};
    ScFieldColumns *sources = find_fields(&binding, columns);
    bind_names(program, &binding, columns);
    for (size_t label = 0; label < SC_LABELS; label++)
        binding.labels[label] = sc_column_find(columns, sc_label_word(label));
    binding.forfeit = sc_column_find(columns, "forfeit");
    bind_occasion(&binding, columns);
    if (sc_has_places(level))
        bind_places(&binding, columns);
    for (uint32_t field = 0; field < level->fields.count; field++)
        if (!sc_is_place(level, field))
            sc_bind_field(&binding, columns, field, sources[field]);
    if (has_totals(&binding))
        binding.stated.count = 0;
    else
        sc_bind_winner(&binding, columns);
    if (sc_has_places(level) && is_one_match(&binding))
        binding.match = sc_column_by_gist(columns, "date");
    if (binding.is_standings)
        binding.labels[SC_LABEL_STAGE] = SC_NONE; /* it is that event's, and none of the season */
    binding.spills = sc_spills_of(&binding, columns);
    return binding;
}

static bool has_pair_of_sides(const ScColumns *columns) {
    return has_alias(columns, "a b") ||
           sc_find_side_headers(sc_spare_gists(columns), NULL, &(ScSideHeaders){0});
}

/* Columns that may be taken, with no effect on the real ones and nothing reported. */
static ScColumns columns_on_trial(const ScColumns *columns) {
    ScArena *arena = columns->sheet->arena;
    ScColumns trial = *columns;
    trial.sheet = sc_copy(arena, columns->sheet, 1, sizeof *trial.sheet);
    trial.sheet->diagnostics = SC_NEW(arena, ScDiagnostics);
    trial.sheet->diagnostics->arena = arena;
    trial.taken = sc_copy(arena, columns->taken, trial.sheet->headers.count, sizeof(bool));
    trial.aliases = sc_copy(arena, columns->aliases, 1, sizeof *trial.aliases);
    trial.aliases->wanted = SC_NEW_ARRAY(arena, bool, trial.aliases->count);
    trial.aliases->found = SC_NEW_ARRAY(arena, bool, trial.aliases->count);
    return trial;
}

/* Under rules for two sides, any doubt is settled for the usual header, whose errors then apply. */
bool sc_is_by_side(const ScProgram *program, const ScColumns *columns) {
    if (sc_has_places(&program->games))
        return true;
    if (has_pair_of_sides(columns) || has_spare(columns, "a b"))
        return false;
    ScColumns trial = columns_on_trial(columns);
    ScBinding binding = sc_bind_sides(program, &trial);
    return binding.sides[0] != SC_NONE && binding.play_columns.count > 0 &&
           (sc_gives_tables(&binding) || !has_spare(&trial, "opponent opp opposition versus vs v"));
}

/* ---- Checks ---- */

static void refuse_pairs(ScColumns *columns, ScSideHeaders pair) {
    SC_HEADER_ERROR(
        columns, "`%s` and `%s` put several sides in a row, but these rules take one row a side",
        sc_header(columns->sheet, pair.columns[0]), sc_header(columns->sheet, pair.columns[1]))
        ->help = "give each side a row of its own, with columns such as `round,table,name,place`";
}

/* JSON with no objects has only the header that it was given. */
static bool is_empty_list(const ScSheet *sheet) {
    return sheet->is_json && sheet->omits_unset && sheet->headers.count == 2 &&
           sheet->next == sheet->end;
}

static void refuse_missing(const ScBinding *binding, ScColumns *columns, const ScField *field) {
    ScArena *arena = columns->sheet->arena;
    if (binding->rows == SC_ROW_AN_ENTRANT)
        SC_HEADER_ERROR(columns, "the rules need `%s`, but a grid gives only places", field->name)
            ->help = sc_format(
            arena, "give each side a row in each round, with the columns `round,name,place,%s`",
            field->name);
    else
        sc_column_missing(columns, field->name, NULL,
                          sc_format(arena, "there is no column `%s`", field->name));
}

bool sc_needs_column(const ScBinding *binding, const ScField *field) {
    /* A choice may be entered as a place. */
    if (field->kind == SC_KIND_CHOICE && !field->is_fact && sc_has_places(binding->level))
        return false;
    return field->origin == SC_ORIGIN_COUNTED ? sc_is_needed_of_side(binding->level, field)
                                              : !field->has_default;
}

static void check_fields(const ScBinding *binding, ScColumns *columns) {
    SC_EACH(const ScBoundField, bound, binding->entered)
        if (sc_needs_column(binding, bound->field) && sc_column_of(bound) == SC_NONE)
            refuse_missing(binding, columns, bound->field);
}

static void refuse_in_grid(ScColumns *columns, uint32_t column) {
    if (column == SC_NONE)
        return;
    ScDiagnostic *error =
        SC_HEADER_ERROR(columns, "`%s` belongs to one round, but a row of this grid has them all",
                        sc_header(columns->sheet, column));
    error->help = "give each side a row in each round, with columns such as `round,name,place`";
    sc_hint_ignore(columns->sheet->arena, error, columns->sheet, column);
}

/* Such as `Final`, `Q1` or `Race 3 (Sat)`, or anything that stands among the rounds. */
static bool may_be_round(const ScBinding *binding, const char *gist, uint32_t column) {
    bool has_word =
        strpbrk(gist, "123456789") || sc_contains_any(gist, "race round heat final medal sprint");
    if (column < binding->grid.items[0].column)
        return has_word && column + 1 == binding->grid.items[0].column && !strstr(gist, "no");
    return column < SC_LAST(binding->grid).column ||
           (has_word && !sc_is_among(gist, "races rounds heats finalscore finalpoints finalrank"));
}

static void refuse_lost_rounds(const ScBinding *binding, ScColumns *columns) {
    const ScSheet *sheet = columns->sheet;
    ScStringList gists = sc_spare_gists(columns);
    for (uint32_t column = 0; column < gists.count; column++) {
        if (!gists.items[column] || !*gists.items[column] ||
            !may_be_round(binding, gists.items[column], column))
            continue;
        columns->taken[column] = true;
        ScDiagnostic *error = SC_HEADER_ERROR(
            columns, "the column `%s` is not read, but may be a round", sc_header(sheet, column));
        error->help = "if it is one, head it with its number, as in `R3`";
        sc_hint_ignore(sheet->arena, error, sheet, column);
    }
}

static void refuse_twin_rounds(const ScBinding *binding, ScColumns *columns) {
    const ScSheet *sheet = columns->sheet;
    ScMap seen = {0};
    SC_EACH(const ScRoundColumn, each, binding->grid) {
        uint32_t first =
            sc_map_intern(sheet->arena, &seen, &each->round, sizeof each->round, each->column);
        if (first != each->column && !sc_same(columns->keys[first], columns->keys[each->column]))
            SC_HEADER_ERROR(columns, "columns `%s` and `%s` are both round %u",
                            sc_header(sheet, first), sc_header(sheet, each->column), each->round)
                ->help = "number the rounds straight on";
    }
}

/* Among several files, one with an overall place may be a single event of a season. */
static void refuse_grid_or_standings(const ScBinding *binding, ScColumns *columns) {
    const ScSheet *sheet = columns->sheet;
    const char *place = sc_header(sheet, binding->place);
    ScDiagnostic *error = SC_HEADER_ERROR(
        columns,
        "this file could be one round, placed by `%s`, or a round for each column such as `%s`",
        place, sc_header(sheet, binding->grid.items[0].column));
    sc_hint_column(sheet->arena, error, "place", place, "for one round");
    sc_hint_column(sheet->arena, error, "ignore", place, "for a round in each column");
}

static void check_grid(const ScLoader *loader, const ScBinding *binding, ScColumns *columns) {
    if (binding->place != SC_NONE && loader->has_series)
        refuse_grid_or_standings(binding, columns);
    refuse_twin_rounds(binding, columns);
    refuse_lost_rounds(binding, columns);
    refuse_in_grid(columns, binding->forfeit);
    SC_EACH(const ScBoundField, bound, binding->entered)
        refuse_in_grid(columns, sc_column_of(bound));
    SC_EACH(const ScBoundField, bound, binding->overrides)
        refuse_in_grid(columns, sc_column_of(bound));
}

/* `Rank` beside `Finish` may be a seeding, or the standings so far. */
static void refuse_other_places(const ScBinding *binding, ScColumns *columns) {
    const ScSheet *sheet = columns->sheet;
    const char *gist = columns->gists[binding->place], *own = sc_header(sheet, binding->place);
    ScStringList gists = sc_spare_gists(columns);
    for (uint32_t column = 0; gist && !sc_same(gist, "place") && column < gists.count; column++) {
        if (!gists.items[column] || !sc_is_header_for(gists.items[column], "place"))
            continue;
        ScDiagnostic *error = SC_HEADER_ERROR(columns, "the place could be `%s` or `%s`", own,
                                              sc_header(sheet, column));
        error->help = "head the one that is meant `place`";
        sc_hint_column(sheet->arena, error, "place", own, "to read that one");
        return;
    }
}

static void check_places(const ScBinding *binding, ScColumns *columns) {
    if (binding->place != SC_NONE)
        refuse_other_places(binding, columns);
    else if (sc_places_are_entered(binding->level))
        sc_column_missing(
            columns, "place", NULL,
            "there is no column `place`, and the rules have no `place by` to work it out");
    sc_refuse_near(columns, "place", binding->place);
}

bool sc_check_side_columns(const ScLoader *loader, const ScBinding *binding, ScColumns *columns) {
    ScSideHeaders pair;
    if (is_empty_list(columns->sheet))
        return false;
    if (binding->sides[0] == SC_NONE &&
        sc_find_side_headers(sc_spare_gists(columns), NULL, &pair)) {
        refuse_pairs(columns, pair);
        return false;
    }
    if (binding->sides[0] == SC_NONE)
        sc_column_missing(columns, "name", NULL, "there is no column `name` for the sides");
    else if (sc_is_header_for(columns->gists[binding->sides[0]], "team"))
        sc_refuse_near(columns, "name", SC_NONE);
    check_fields(binding, columns);
    if (binding->rows == SC_ROW_AN_ENTRANT)
        check_grid(loader, binding, columns);
    else if (sc_has_places(binding->level))
        check_places(binding, columns);
    sc_refuse_near(columns, "table", binding->table);
    sc_refuse_near(columns, "match", binding->match);
    return true;
}
