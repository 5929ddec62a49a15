#include "runtime/sheet/json/table.h"

#include "runtime/base/name.h"
#include "runtime/sheet/cell.h"
#include "runtime/sheet/header.h"
#include "runtime/sheet/json/values.h"
#include "runtime/sheet/vocabulary.h"

#include <float.h>
#include <string.h>

/* `override.a.tp` is the deepest column. */
enum { DEEPEST = 3, LONGEST_HEADER = 1000 };

static void refuse(ScJsonTable *table, const char *message, const char *help) {
    if (!table->fault)
        table->fault = sc_fault(table->arena, "json", message, help);
}

static uint32_t add_spelling(ScJsonTable *table, ScCell header) {
    uint32_t next = (uint32_t)table->cells.count;
    if (table->spellings.count == SC_MOST_COLUMNS) {
        refuse(
            table,
            sc_format(table->arena, "the objects have over %d different members", SC_MOST_COLUMNS),
            "give each row an object of its own, with the columns as its members");
        return SC_NONE;
    }
    const char *key = sc_name_key(table->arena, header.text, header.length);
    uint32_t column = sc_map_intern(table->arena, &table->keys, key, strlen(key), next);
    if (column == next) {
        SC_PUSH(table->arena, table->cells, NULL);
        SC_PUSH(table->arena, table->values, SC_JSON_UNSET);
        sc_text_repeat(&table->header, ',', column > 0);
        sc_transcribe_text(&table->header, header);
    }
    return sc_map_intern(table->arena, &table->spellings, header.text, header.length, column);
}

/* Puts the value in the column that the path names. */
static void set_cell(ScJsonTable *table, const json_t *value) {
    ScCell header = {sc_text_string(&table->path), table->path.length};
    if (table->fault || header.length > LONGEST_HEADER)
        return;
    uint32_t column = sc_map_get(&table->spellings, header.text, header.length);
    if (column == SC_NONE)
        column = add_spelling(table, header);
    if (column == SC_NONE || !value || json_is_null(value))
        return;
    if (table->cells.items[column])
        refuse(table,
               sc_format(table->arena, "%s is given twice", sc_cell_quoted(table->arena, header)),
               "keep one of the two");
    table->cells.items[column] = value;
    table->width = column < table->width ? table->width : column + 1;
}

static void set_named(ScJsonTable *table, const char *prefix, const char *name,
                      const json_t *value) {
    table->path.length = 0;
    sc_text_add(&table->path, prefix);
    sc_text_add(&table->path, name);
    set_cell(table, value);
}

/* In `{"a": {"name": "Ann", "goals": 2}}`, the columns are `a` and `a.goals`. */
static void add_members(ScJsonTable *table, json_t *object, size_t depth) {
    size_t start = table->path.length;
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        table->path.length = start;
        if (depth == 1 || sc_compare_caseless(key, "name") != 0) {
            sc_text_repeat(&table->path, '.', depth > 1);
            sc_text_add(&table->path, key);
        }
        if (json_is_object(value) && depth < DEEPEST)
            add_members(table, value, depth + 1);
        else
            set_cell(table, value);
    }
}

static void add_player(ScJsonTable *table, size_t side, const json_t *player) {
    const json_t *name = json_is_object(player) ? json_object_get(player, "name") : player;
    if (json_string_length(name) == 0 && !json_is_number(name))
        name = json_object_get(player, "alias");
    bool is_absent = !player || json_is_null(player);
    if (!is_absent && json_string_length(name) == 0 && !json_is_number(name))
        refuse(table, "a player in this report has no name", "write each as `{\"name\": \"Ann\"}`");
    set_named(table, side ? "b" : "a", "", name);
}

/* Each point gets a column for both sides, though only one may ever hold it. */
static void add_score(ScJsonTable *table, size_t side, json_t *score) {
    if (score && !json_is_null(score) && !json_is_object(score))
        refuse(table, "a score in this report does not name its points",
               "write each player's as `{\"VP\": 1200}`");
    const char *key;
    json_t *value;
    json_object_foreach(score, key, value) {
        set_named(table, "a.", key, side == 0 ? value : NULL);
        set_named(table, "b.", key, side == 1 ? value : NULL);
    }
}

static void add_report(ScJsonTable *table, const json_t *report) {
    const json_t *players = json_object_get(report, "players");
    const json_t *scores = json_object_get(report, "score");
    const json_t *round = json_object_get(report, "round");
    size_t count = json_array_size(players);
    table->has_reports = true;
    if (count < 1 || count > 2)
        refuse(table, sc_format(table->arena, "this report has %zu players", count),
               "a game has two, and a bye has one");
    if (scores && !json_is_null(scores) && (!json_is_array(scores) || json_array_size(scores) > 2))
        refuse(table, "`score` must be a list with an entry for each player",
               "write it as `[{\"VP\": 1200}, {\"VP\": 800}]`");
    if (round)
        set_named(table, "round", "", round);
    for (size_t side = 0; side < 2; side++) {
        add_player(table, side, json_array_get(players, side));
        add_score(table, side, json_array_get(scores, side));
    }
}

/* What is no character is made invalid, as in any other file, for a reader to refuse. */
static void write_string(ScText *out, const json_t *string) {
    size_t start = out->length;
    sc_transcribe_text(out, (ScCell){json_string_value(string), json_string_length(string)});
    for (char *at = out->bytes + start; (at = strstr(at, SC_JSON_NO_CHARACTER));)
        *at = '\xff';
}

static bool is_pair(const json_t *value) {
    return json_array_size(value) == 2 && json_is_number(json_array_get(value, 0)) &&
           json_is_number(json_array_get(value, 1));
}

static void write_value(ScJsonTable *table, const json_t *value);

/* `[2, 1]` is a score. */
static void write_list(ScJsonTable *table, const json_t *list) {
    if (!is_pair(list)) {
        sc_text_add(&table->body, "[...]");
        return;
    }
    write_value(table, json_array_get(list, 0));
    sc_text_add(&table->body, "-");
    write_value(table, json_array_get(list, 1));
}

static void write_value(ScJsonTable *table, const json_t *value) {
    ScText *out = &table->body;
    switch (json_typeof(value)) {
    case JSON_STRING: write_string(out, value); break;
    case JSON_INTEGER:
        sc_text_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        break;
    case JSON_REAL:
        sc_transcribe_real(out, &table->decimals, json_real_value(value), DBL_DECIMAL_DIG);
        break;
    case JSON_TRUE: sc_text_add(out, "true"); break;
    case JSON_FALSE: sc_text_add(out, "false"); break;
    case JSON_ARRAY: write_list(table, value); break;
    case JSON_OBJECT: sc_text_add(out, "{...}"); break;
    case JSON_NULL: break;
    }
}

static void write_cell(ScJsonTable *table, size_t column) {
    size_t start = table->body.length;
    write_value(table, table->cells.items[column]);
    ScJsonValues *values = &table->values.items[column];
    ScCell cell = {sc_text_string(&table->body) + start, table->body.length - start};
    bool is_set;
    if (*values != SC_JSON_OTHER && cell.length > 0)
        *values = !sc_cell_flag(cell, &is_set) ? SC_JSON_OTHER : is_set ? SC_JSON_FLAGS : *values;
}

json_t *sc_json_unwrapped(json_t *value) {
    json_t *inner = json_object_iter_value(json_object_iter(value));
    return json_object_size(value) == 1 && json_is_object(inner) &&
                   !sc_is_among(json_object_iter_key(json_object_iter(value)), "a b")
               ? inner
               : value;
}

static bool names_two_sides(ScArena *arena, json_t *object) {
    ScArena *scratch = sc_arena_child(arena);
    ScStringList gists = {0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        SC_PUSH(scratch, gists, sc_header_gist(scratch, sc_cell_of(json_object_iter_key(at))));
    bool names_them = sc_find_side_headers(gists, NULL, &(ScSideHeaders){0}) ||
                      sc_find_side_headers(gists, "id", &(ScSideHeaders){0});
    sc_arena_free(scratch);
    return names_them;
}

bool sc_json_has_sides(ScArena *arena, json_t *object) {
    return json_is_array(json_object_get(object, "players")) || names_two_sides(arena, object);
}

static bool shows_result(json_t *object) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        ScCell halves[2];
        bool is_score = json_is_string(value) &&
                        sc_cell_pair(sc_cell_of(json_string_value(value)), halves) &&
                        sc_cell_is_number(halves[0]) && sc_cell_is_number(halves[1]);
        if (is_score || is_pair(value) ||
            (sc_is_among(key, "score scores result winner points goals") && !json_is_null(value)))
            return true;
    }
    return false;
}

/* A report keeps its result in a list `score`. One that has it elsewhere would pass for a game that
   is still to be played. */
static bool is_report(json_t *object) {
    const json_t *players = json_object_get(object, "players"),
                 *score = json_object_get(object, "score");
    if (json_is_array(score) || json_is_object(score))
        return true;
    return !shows_result(object) && !shows_result(json_array_get(players, 0)) &&
           !shows_result(json_array_get(players, 1));
}

/* In any other match, two `players` are as `a` and `b` would be. */
static void add_listed_sides(ScJsonTable *table, json_t *object) {
    const json_t *players = json_object_get(object, "players");
    add_members(table, object, 1);
    if (json_array_size(players) > 2)
        refuse(table, sc_format(table->arena, "this row has %zu players", json_array_size(players)),
               "give each side a row of its own, with members such as `round`, `table` and `name`");
    for (size_t side = 0; side < 2; side++) {
        json_t *player = json_array_get(players, side);
        set_named(table, side ? "b" : "a", "", json_is_object(player) ? NULL : player);
        if (json_is_object(player))
            add_members(table, player, 2);
    }
}

static void add_row(ScJsonTable *table, json_t *object) {
    if (!json_is_array(json_object_get(object, "players")) || json_object_get(object, "a") ||
        names_two_sides(table->arena, object))
        add_members(table, object, 1);
    else if (is_report(object))
        add_report(table, object);
    else
        add_listed_sides(table, object);
}

ScDiagnostic *sc_json_table_add(ScJsonTable *table, json_t *object) {
    table->fault = NULL;
    table->path.length = table->width = 0;
    if (!json_is_object(object))
        refuse(table, "this is not an object, so it cannot be a row",
               "write each row as `{\"a\": \"Ann\", \"b\": \"Bo\"}`, with the columns as members");
    else
        add_row(table, sc_json_unwrapped(object));
    for (size_t column = 0; column < table->width; column++) {
        sc_text_repeat(&table->body, ',', column > 0);
        if (table->cells.items[column])
            write_cell(table, column);
        table->cells.items[column] = NULL;
    }
    sc_text_add(&table->body, "\n");
    return table->fault;
}
