#include "runtime/load/columns.h"

#include "runtime/base/name.h"
#include "runtime/base/suggest.h"
#include "runtime/sheet/cell.h"
#include "runtime/sheet/vocabulary.h"

#include <string.h>

static const char *key_of(const ScColumns *columns, const char *name) {
    return sc_name_key(columns->sheet->arena, name, strlen(name));
}

ScAliases sc_aliases_of(ScArena *arena, const ScLoadRequest *request) {
    size_t count = request->aliases.count;
    return (ScAliases){request->aliases.items, count, SC_NEW_ARRAY(arena, bool, count),
                       SC_NEW_ARRAY(arena, bool, count)};
}

ScHeaderClues sc_header_clues(ScArena *arena, const ScProgram *program,
                              const ScLoadRequest *request, ScFileKind kind) {
    ScHeaderClues clues = {
        kind == SC_FILE_RESULTS, sc_has_places(&program->games), .is_added = request->is_pasted,
        .is_of_adjustments = kind == SC_FILE_ADJUSTMENTS, .sheets = request->sheets};
    clues.misses_adjustments =
        clues.is_of_results && !request->adjustments.name && !request->is_to_be_added;
    SC_EACH(const ScColumnAlias, alias, request->aliases) {
        const char *ours = sc_name_key(arena, alias->ours, strlen(alias->ours));
        bool is_of_pairs = clues.is_of_results && !clues.has_places;
        if (is_of_pairs ? sc_same(ours, "a") || sc_same(ours, "b") : sc_same(ours, "name"))
            SC_PUSH(arena, clues.aliases, alias->theirs);
    }
    return clues;
}

static bool is_ignore(const ScColumnAlias *alias) {
    return sc_compare_caseless(alias->ours, "ignore") == 0;
}

/* The alias `round=Stage` says that `Stage` does not hold stages. */
static bool is_renamed(const ScColumns *columns, const char *key) {
    SC_EACH(const ScColumnAlias, alias, *columns->aliases)
        if (!is_ignore(alias) && strcmp(key_of(columns, alias->theirs), key) == 0)
            return true;
    return false;
}

static void hide_ignored(ScColumns *columns) {
    ScAliases *aliases = columns->aliases;
    for (size_t i = 0; i < aliases->count; i++) {
        if (!is_ignore(&aliases->items[i]) || aliases->found[i])
            continue;
        const char *key = key_of(columns, aliases->items[i].theirs);
        aliases->wanted[i] = true;
        for (size_t column = 0; column < columns->sheet->headers.count; column++) {
            if (strcmp(columns->keys[column], key) != 0)
                continue;
            columns->keys[column] = "";
            aliases->found[i] = columns->taken[column] = true;
        }
    }
}

ScColumns sc_columns_of(ScSheet *sheet, ScAliases *aliases) {
    ScArena *arena = sheet->arena;
    size_t count = sheet->headers.count;
    ScColumns columns = {sheet, aliases, SC_NEW_ARRAY(arena, const char *, count),
                         SC_NEW_ARRAY(arena, const char *, count),
                         SC_NEW_ARRAY(arena, bool, count)};
    for (size_t i = 0; i < count; i++) {
        const char *header = sheet->headers.items[i];
        columns.keys[i] = key_of(&columns, header);
        if (!is_renamed(&columns, columns.keys[i]))
            columns.gists[i] = sc_header_gist(arena, (ScCell){header, strlen(header)});
    }
    hide_ignored(&columns);
    return columns;
}

/* Whether its numbers name something, and do not count it. */
static bool holds_labels(const char *gist) {
    static const char *const labels[] = {"round", "stage", "group", "division", "table",  "match",
                                         "race",  "event", "team",  "joined",   "dropped"};
    bool holds = false;
    for (size_t i = 0; i < SC_COUNT(labels); i++)
        holds |= sc_is_header_for(gist, labels[i]);
    return holds;
}

static uint32_t take(ScColumns *columns, const char *key) {
    uint32_t found = SC_NONE;
    for (uint32_t i = 0; i < columns->sheet->headers.count; i++) {
        if (strcmp(columns->keys[i], key) != 0)
            continue;
        if (!columns->taken[i])
            sc_refuse_doubt_in(columns->sheet, i, holds_labels(columns->gists[i]));
        if (found == SC_NONE)
            found = i;
        else if (!columns->taken[i])
            SC_HEADER_ERROR(columns, "columns %u and %u are both called `%s`", found + 1, i + 1,
                            columns->sheet->headers.items[i])
                ->help = "rename or remove one of them";
        columns->taken[i] = true;
    }
    return found;
}

uint32_t sc_column_aliased(ScColumns *columns, const char *name) {
    ScAliases *aliases = columns->aliases;
    for (size_t i = 0; i < aliases->count; i++) {
        if (!sc_same_name(aliases->items[i].ours, name))
            continue;
        aliases->wanted[i] = true;
        uint32_t column = take(columns, key_of(columns, aliases->items[i].theirs));
        if (column != SC_NONE) {
            aliases->found[i] = true;
            return column;
        }
    }
    return SC_NONE;
}

uint32_t sc_column_named(ScColumns *columns, const char *name) {
    const char *key = key_of(columns, name);
    return is_renamed(columns, key) ? SC_NONE : take(columns, key);
}

ScStringList sc_spare_gists(const ScColumns *columns) {
    ScStringList gists = {0};
    for (size_t i = 0; i < columns->sheet->headers.count; i++)
        SC_PUSH(columns->sheet->arena, gists, columns->taken[i] ? NULL : columns->gists[i]);
    return gists;
}

uint32_t sc_column_by_gist(ScColumns *columns, const char *gist) {
    for (size_t i = 0; i < columns->sheet->headers.count; i++)
        if (!columns->taken[i] && sc_same(columns->gists[i], gist))
            return take(columns, columns->keys[i]);
    return SC_NONE;
}

uint32_t sc_column_find(ScColumns *columns, const char *name) {
    uint32_t column = sc_column_aliased(columns, name);
    if (column == SC_NONE)
        column = sc_column_named(columns, name);
    for (const char *const *gist = sc_header_synonyms(name); *gist && column == SC_NONE; gist++)
        column = sc_column_by_gist(columns, *gist);
    /* `Round #` and `Forfeit?`. The sides' headers are found in pairs instead. */
    static const char *const marks[] = {"", "?", ":"};
    for (size_t i = 0; i < SC_COUNT(marks) && column == SC_NONE && name[1] && name[1] != '.'; i++)
        column =
            sc_column_by_gist(columns, sc_format(columns->sheet->arena, "%s%s", name, marks[i]));
    return column;
}

uint32_t sc_column_of_names(ScColumns *columns, const ScProgram *program) {
    uint32_t column = sc_column_find(columns, "name");
    return column == SC_NONE && sc_has_places(&program->games) ? sc_column_find(columns, "racer")
                                                               : column;
}

static uint32_t nearest_spare(const ScColumns *columns, const char *name) {
    ScSuggestion near = {.word = key_of(columns, name)};
    uint32_t nearest = SC_NONE;
    for (uint32_t i = 0; i < columns->sheet->headers.count; i++) {
        if (!columns->taken[i] && *columns->keys[i])
            sc_suggest(&near, columns->keys[i]);
        if (near.best == columns->keys[i])
            nearest = i;
    }
    return nearest;
}

void sc_hint_column(ScArena *arena, ScDiagnostic *diagnostic, const char *ours, const char *theirs,
                    const char *purpose) {
    const char *value = sc_format(arena, "%s=%s", ours, theirs);
    SC_PUSH(arena, diagnostic->hints, (ScHint){NULL, "column", value, purpose});
}

ScDiagnostic *sc_hint_ignore(ScArena *arena, ScDiagnostic *diagnostic, const ScSheet *sheet,
                             uint32_t column) {
    if (column != SC_NONE)
        sc_hint_column(arena, diagnostic, "ignore", sc_header(sheet, column),
                       "to pass over that column");
    return diagnostic;
}

/* False if neither an alias nor a spare header may be meant for the name. */
static bool suggest_column(ScColumns *columns, ScDiagnostic *error, const char *name) {
    ScArena *arena = columns->sheet->diagnostics->arena;
    SC_EACH(const ScColumnAlias, alias, *columns->aliases) {
        if (sc_same_name(alias->ours, name)) {
            error->help =
                sc_format(arena, "it was said to be headed `%s`, but no column is", alias->theirs);
            return true;
        }
    }
    uint32_t nearest = nearest_spare(columns, name);
    if (nearest == SC_NONE)
        return false;
    columns->taken[nearest] = true;
    const char *header = sc_header(columns->sheet, nearest);
    error->help = sc_format(arena, "if it is `%s`, rename that column", header);
    sc_hint_column(arena, error, name, header, "to read it as it is");
    return true;
}

void sc_column_missing(ScColumns *columns, const char *name, const char *alternative,
                       const char *message) {
    ScArena *arena = columns->sheet->diagnostics->arena;
    ScDiagnostic *error = SC_HEADER_ERROR(columns, "%s", message);
    if (suggest_column(columns, error, name) ||
        (alternative && suggest_column(columns, error, alternative)))
        return;
    sc_hint_column(arena, error, name, "NAME", "if it has another name");
    for (size_t side = 0; side < 2 && alternative && strncmp(alternative, "a.", 2) == 0; side++)
        sc_hint_column(arena, error, sc_format(arena, "%c.%s", "ab"[side], name), "NAME",
                       side ? "for the second side's column" : "if each side has a column");
}

void sc_aliases_check(const ScAliases *aliases, ScDiagnostics *diagnostics) {
    for (size_t i = 0; i < aliases->count; i++) {
        const ScColumnAlias *alias = &aliases->items[i];
        if (aliases->found[i])
            continue;
        const char *cause =
            aliases->wanted[i]
                ? sc_format(diagnostics->arena, "there is no column `%s`", alias->theirs)
                : sc_format(diagnostics->arena, "nothing more is read as `%s`", alias->ours);
        sc_diagnose(diagnostics, SC_SEVERITY_ERROR, "column", NULL, 0,
                    "`column` %s=%s has no effect: %s", alias->ours, alias->theirs, cause)
            ->option = "column";
    }
}

static bool is_spare(const ScColumns *columns, uint32_t column) {
    return !columns->taken[column] && columns->gists[column] && *columns->gists[column];
}

static bool resembles(ScArena *arena, const char *gist, const char *name, bool is_field) {
    return sc_is_nearly(gist, sc_header_gist(arena, sc_cell_of(name))) ||
           (is_field && sc_is_short_or_long_for(arena, gist, name));
}

static bool is_near(const ScColumns *columns, uint32_t column, ScOptionalColumn optional,
                    const char *name) {
    ScArena *arena = columns->sheet->arena;
    const char *gist = columns->gists[column];
    /* `b.vp` is no slip for `a.vp`. */
    if (!name || (*name && name[1] == '.' && strncmp(columns->keys[column], name, 2) != 0))
        return false;
    if (optional.is_found)
        return sc_is_misspelt(gist, sc_header_gist(arena, sc_cell_of(name)));
    ScStringList readings = optional.has_sides ? sc_without_side(arena, gist) : (ScStringList){0};
    SC_PUSH(arena, readings, gist);
    SC_EACH(const char *const, reading, readings)
        if (resembles(arena, *reading, name, optional.field != NULL))
            return true;
    return false;
}

/* Beside the right header a near one is something else, unless each row spells its own. */
void sc_refuse_near_misses(ScColumns *columns, ScOptionalColumn optional) {
    const ScSheet *sheet = columns->sheet;
    if (optional.is_found && !sheet->is_json)
        return;
    for (uint32_t column = 0; column < sheet->headers.count; column++) {
        if (!is_spare(columns, column) ||
            !(is_near(columns, column, optional, optional.name) ||
              (optional.field && is_near(columns, column, optional, optional.field->label))))
            continue;
        columns->taken[column] = true;
        ScDiagnostic *error =
            SC_HEADER_ERROR(columns, "the column `%s` is not read, but its header is nearly `%s`",
                            sheet->headers.items[column], optional.name);
        error->help = "if that is what it holds, rename it";
        sc_hint_ignore(sheet->diagnostics->arena, error, sheet, column);
    }
}

void sc_refuse_failed_headers(ScColumns *columns) {
    const ScSheet *sheet = columns->sheet;
    for (uint32_t column = 0; column < sheet->headers.count; column++)
        if (!columns->taken[column] && sc_cell_is_error(sc_cell_of(sheet->headers.items[column])))
            SC_HEADER_ERROR(columns,
                            "the header of column %u is `%s`, which is a spreadsheet's error",
                            column + 1, sheet->headers.items[column])
                ->help = "type the header, or clear it if the column is not wanted";
}
