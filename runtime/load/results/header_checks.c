/* Refuses a header of results that lacks a column which is needed, or has one that seems meant to
   be read and is not. Any other column is ignored. */
#include "runtime/load/results/binding.h"

#include <string.h>

/* Game reports leave out a flag that nobody holds, and every point until a game is played. A key
   that is not read, and holds flags, may be that flag under another name. */
static bool excuse_absence(ScColumns *columns, const ScField *field) {
    const ScSheet *sheet = columns->sheet;
    bool has_scores = false;
    SC_EACH(const char *const, each, sheet->headers)
        has_scores |= strncmp(*each, "a.", 2) == 0;
    if (!sheet->omits_unset || (field->kind == SC_KIND_NUMBER && has_scores))
        return false;
    SC_EACH(const uint32_t, column, sheet->flags) {
        const char *key = sc_header(columns->sheet, *column);
        if (columns->taken[*column] || (strncmp(key, "a.", 2) != 0 && strncmp(key, "b.", 2) != 0))
            continue;
        key += 2;
        ScDiagnostic *error =
            SC_HEADER_ERROR(columns, "no report has `%s`, and `%s` is not read", field->name, key);
        error->help = "if they differ, give the point `default 0` in the rules";
        for (size_t side = 0; side < 2; side++)
            sc_hint_column(sheet->arena, error, sc_side_header(sheet->arena, "", side, field->name),
                           sc_side_header(sheet->arena, "", side, key), "if they are the same");
        break;
    }
    return true;
}

static void check_present(ScColumns *columns, const ScBoundField *bound) {
    ScArena *arena = columns->sheet->arena;
    const ScField *field = bound->field;
    const char *name = field->name;
    const char *sides[] = {sc_side_header(arena, "", 0, name), sc_side_header(arena, "", 1, name)};
    bool lacks[] = {bound->source.sides[0] == SC_NONE, bound->source.sides[1] == SC_NONE};
    if (bound->source.both != SC_NONE || (!lacks[0] && !lacks[1]))
        return;
    if (field->has_default || excuse_absence(columns, field))
        return;
    if (field->is_fact) {
        sc_column_missing(columns, name, NULL, sc_format(arena, "there is no column `%s`", name));
    } else if (lacks[0] && lacks[1]) {
        sc_column_missing(columns, name, sides[0],
                          sc_format(arena, "there is no column `%s`, nor `%s` and `%s`", name,
                                    sides[0], sides[1]));
    } else {
        sc_column_missing(columns, sides[lacks[1]], NULL,
                          sc_format(arena, "there is no column `%s` to go with `%s`",
                                    sides[lacks[1]], sides[lacks[0]]));
    }
}

static bool is_meant_to_override(const ScColumns *columns, uint32_t column) {
    const char *key = columns->keys[column];
    return strstr(key, "override") ||
           sc_is_misspelt(sc_strndup(columns->sheet->arena, key, strcspn(key, ". _")), "override");
}

static void refuse_stray_prefixes(const ScBinding *binding, ScColumns *columns) {
    ScArena *arena = columns->sheet->arena;
    for (uint32_t i = 0; i < columns->sheet->headers.count; i++) {
        bool is_entry = strncmp(columns->keys[i], "entered.", strlen("entered.")) == 0;
        if (columns->taken[i] || !(is_entry || is_meant_to_override(columns, i)))
            continue;
        const char *prefix = is_entry ? "entered" : "override";
        columns->taken[i] = true;
        ScDiagnostic *error =
            SC_HEADER_ERROR(columns, "the column `%s` %s no point", sc_header(columns->sheet, i),
                            is_entry ? "enters" : "overrides");
        error->help =
            sc_has_side_rows(binding)
                ? sc_format(arena, "head it `%s.` and the short name of a point other than `place`",
                            prefix)
                : sc_format(arena, "head it `%s.a.` or `%s.b.` and a point's short name", prefix,
                            prefix);
        sc_hint_ignore(arena, error, columns->sheet, i);
    }
}

static ScFieldColumns source_of(ScBoundFields fields, uint32_t index) {
    SC_EACH(const ScBoundField, bound, fields)
        if (bound->index == index)
            return bound->source;
    return SC_NO_COLUMNS;
}

/* A computed point's name is often a header for something else, such as the total so far. */
static void refuse_near_field(const ScBinding *binding, ScColumns *columns, uint32_t index) {
    const ScField *field = &binding->level->fields.items[index];
    bool is_entered = field->origin == SC_ORIGIN_ENTERED;
    ScFieldColumns source = source_of(is_entered ? binding->entered : binding->stated, index);
    if (sc_has_side_rows(binding)) {
        if (is_entered && !(sc_has_places(binding->level) && index == binding->level->sides.place))
            sc_refuse_near_misses(
                columns,
                (ScOptionalColumn){field->name, sc_field_has_columns(&source), true, field});
        return;
    }
    bool has[2];
    for (size_t side = 0; side < 2; side++) {
        has[side] = (source.both & source.sides[side]) != SC_NONE;
        if (!field->is_fact)
            sc_refuse_near(columns, sc_side_header(columns->sheet->arena, "", side, field->name),
                           source.both & source.sides[side]);
    }
    if (is_entered)
        sc_refuse_near_misses(columns,
                              (ScOptionalColumn){field->name, has[0] && has[1], true, field});
}

static void refuse_near_misses(const ScProgram *program, const ScBinding *binding,
                               ScColumns *columns) {
    sc_refuse_failed_headers(columns);
    refuse_stray_prefixes(binding, columns);
    for (uint32_t field = 0; field < binding->level->fields.count; field++)
        refuse_near_field(binding, columns, field);
    for (size_t label = 0; label < SC_LABELS; label++)
        sc_refuse_near(columns, sc_label_word(label), binding->labels[label]);
    if (!binding->is_standings)
        sc_refuse_near(columns, "round", binding->round);
    sc_refuse_near(columns, "winner", binding->winner);
    sc_refuse_near_misses(
        columns, (ScOptionalColumn){"forfeit", binding->forfeit != SC_NONE, .has_sides = true});
    bool has_teams =
        binding->teams[0] != SC_NONE && (binding->teams[1] != SC_NONE || sc_has_side_rows(binding));
    if (program->has_teams)
        sc_refuse_near_misses(columns, (ScOptionalColumn){"team", has_teams, .has_sides = true});
    if (binding->level->format.tiers.count > 0 && !sc_has_side_rows(binding)) {
        sc_refuse_near(columns, "winners", binding->winners);
        sc_refuse_near(columns, "score", binding->score);
    }
}

static void check_binding(const ScBinding *binding, ScColumns *columns) {
    ScSideHeaders ids;
    if (binding->sides[0] == SC_NONE && sc_find_side_headers(sc_spare_gists(columns), "id", &ids))
        SC_HEADER_ERROR(columns, "the sides are given by id, but no entrant has an `id`")->help =
            "give entrants with an `id` and a `name`; if this file lists them, give it as the "
            "entrants too";
    if (binding->sides[0] == SC_NONE)
        sc_column_missing(columns, "a", NULL, "there is no column `a` for the first side");
    if (binding->sides[1] == SC_NONE)
        sc_column_missing(columns, "b", NULL, "there is no column `b` for the second side");
    SC_EACH(const ScBoundField, bound, binding->entered)
        check_present(columns, bound);
}

/* `Team 1` beside `Player 1` tells more of the same side, unless a gap makes it another table. */
static bool describes_sides(const ScBinding *binding, ScSideHeaders other) {
    uint32_t own = binding->sides[binding->sides[1] < binding->sides[0]];
    uint32_t first = other.columns[other.columns[1] < other.columns[0]];
    bool describes = sc_side_words_agree(other.words, binding->side_words) &&
                     !sc_side_words_are_bare(other.words) && first + 1 >= own;
    for (uint32_t column = own; column < first; column++)
        describes &= *sc_header(binding->sheet, column) != '\0';
    return describes;
}

static void refuse_other_sides(const ScBinding *binding, ScColumns *columns) {
    const ScSheet *sheet = binding->sheet;
    ScStringList gists = sc_spare_gists(columns);
    ScSideHeaders other;
    while (binding->are_sides_guessed && sc_find_side_headers(gists, NULL, &other)) {
        gists.items[other.columns[0]] = gists.items[other.columns[1]] = NULL;
        if (describes_sides(binding, other))
            continue;
        ScDiagnostic *error = SC_HEADER_ERROR(
            columns, "the sides could be `%s` and `%s`, or `%s` and `%s`",
            sc_header(sheet, binding->sides[0]), sc_header(sheet, binding->sides[1]),
            sc_header(sheet, other.columns[0]), sc_header(sheet, other.columns[1]));
        error->help = "head those that are ranked `a` and `b`; if there are two lists of matches, "
                      "put one below the other";
        for (size_t side = 0; side < 2; side++)
            sc_hint_column(sheet->arena, error, side ? "b" : "a",
                           sc_header(sheet, binding->sides[side]), "to rank that pair");
        return;
    }
}

void sc_check_header(const ScLoader *loader, const ScBinding *binding, ScColumns *columns) {
    if (!sc_has_side_rows(binding)) {
        refuse_other_sides(binding, columns);
        check_binding(binding, columns);
    }
    if (loader->request->through != SC_NONE && !sc_gives_rounds(binding))
        sc_column_missing(columns, "round", NULL,
                          "there is no column `round` to tell which rows to leave out");
    refuse_near_misses(loader->program, binding, columns);
}
