/* The object is walked member by member, with Jansson reading each name and each value, so that it
   may be of any size and the place of each list is known. */
#include "runtime/sheet/json/lists.h"

#include "runtime/base/name.h"
#include "runtime/sheet/cell.h"
#include "runtime/sheet/json/table.h"
#include "runtime/sheet/vocabulary.h"

/* As in `{"data": {"tournament": {"matches": [...]}}}`. */
enum { DEEPEST = 3 };

static const char RESULTS_NAMES[] = "matches games results fixtures pairings reports";

typedef struct {
    ScArena *arena;
    const char *at, *end;
    json_t *value; /* in hand */
    ScJsonLists lists;
    ScStringList members; /* the gists of the outermost */
} Walker;

static void release_value(void *context) {
    Walker *walker = context;
    json_decref(walker->value);
    walker->value = NULL;
}

static bool is_next(Walker *walker, char mark) {
    while (walker->at < walker->end && *walker->at && strchr(" \t\r\n", *walker->at))
        walker->at++;
    return walker->at < walker->end && *walker->at == mark;
}

static bool accept(Walker *walker, char mark) {
    bool is_there = is_next(walker, mark);
    walker->at += is_there;
    return is_there;
}

static bool take_value(Walker *walker) {
    size_t left = (size_t)(walker->end - walker->at);
    json_error_t error;
    release_value(walker);
    walker->value = json_loadb(walker->at, left < SC_LARGEST_OBJECT ? left : SC_LARGEST_OBJECT,
                               JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY, &error);
    if (!walker->value && (!error.text[0] || json_error_code(&error) == json_error_out_of_memory))
        sc_out_of_memory(walker->arena);
    walker->at += walker->value ? error.position : 0;
    return walker->value != NULL;
}

static bool walk_list(Walker *walker, const char *name) {
    ScJsonList list = {name, .text = {walker->at - 1, 0}};
    bool is_of_rows = is_next(walker, '{') || is_next(walker, ']');
    for (size_t count = 0; !accept(walker, ']'); count++) {
        if ((count > 0 && !accept(walker, ',')) || !take_value(walker))
            return false;
        if (count == 0)
            list.has_sides = sc_json_has_sides(walker->arena, sc_json_unwrapped(walker->value));
    }
    list.text.length = (size_t)(walker->at - list.text.text);
    if (is_of_rows)
        SC_PUSH(walker->arena, walker->lists, list);
    return true;
}

static bool walk_object(Walker *walker, size_t depth) {
    for (size_t count = 0; !accept(walker, '}'); count++) {
        if ((count > 0 && !accept(walker, ',')) || !is_next(walker, '"') || !take_value(walker) ||
            !accept(walker, ':'))
            return false;
        const char *name = sc_format(walker->arena, "%s", json_string_value(walker->value));
        if (depth == 1)
            SC_PUSH(walker->arena, walker->members,
                    sc_header_gist(walker->arena, sc_cell_of(name)));
        if (!(accept(walker, '[')                      ? walk_list(walker, name)
              : depth < DEEPEST && accept(walker, '{') ? walk_object(walker, depth + 1)
                                                       : take_value(walker)))
            return false;
    }
    return true;
}

static bool has_member(const Walker *walker, const char *gists) {
    SC_EACH(const char *const, gist, walker->members)
        if (sc_is_among(*gist, gists))
            return true;
    return false;
}

static bool is_row(const Walker *walker) {
    return sc_find_side_headers(walker->members, NULL, &(ScSideHeaders){0}) ||
           (has_member(walker, "players") && has_member(walker, "score"));
}

static bool has_rows(const ScJsonList *list) {
    return memchr(list->text.text, '{', list->text.length) != NULL;
}

static bool is_wanted(const ScJsonList *list, ScHeaderClues clues) {
    if (clues.is_of_results)
        return list->has_sides || sc_is_among(list->name, RESULTS_NAMES);
    return sc_is_among(list->name, clues.is_of_adjustments
                                       ? "adjustments penalties"
                                       : "entrants players participants competitors teams");
}

/* A list that is asked for by name comes first, then one that is named for its kind. Failing those,
   a list may have any name, unless the object may be the report of a game that is still to be
   played. */
static ScJsonLists wanted_lists(const Walker *walker, ScHeaderClues clues) {
    ScJsonLists asked = {0}, wanted = {0}, filled = {0};
    SC_EACH(const ScJsonList, list, walker->lists) {
        bool is_empty = !has_rows(list);
        SC_EACH(const char *const, name, clues.sheets)
            if (sc_same_name(*name, list->name) && (clues.is_of_results || !list->has_sides) &&
                !(clues.is_of_results && is_wanted(list, (ScHeaderClues){0})))
                SC_PUSH(walker->arena, asked, *list);
        if (is_wanted(list, clues) && !is_empty)
            SC_PUSH(walker->arena, wanted, *list);
        if (is_empty ? is_wanted(list, clues)
                     : !(clues.is_of_results && is_wanted(list, (ScHeaderClues){0})))
            SC_PUSH(walker->arena, filled, *list);
    }
    if (asked.count + wanted.count > 0)
        return asked.count > 0 ? asked : wanted;
    bool may_be_report =
        clues.is_of_results && has_member(walker, "players") && !has_member(walker, RESULTS_NAMES);
    return may_be_report ? (ScJsonLists){0} : filled;
}

ScJsonLists sc_json_lists(ScArena *arena, ScCell *json, ScHeaderClues clues,
                          const char **adjustments) {
    Walker *walker = SC_NEW(arena, Walker);
    *walker = (Walker){arena, json->text, .end = json->text + json->length};
    sc_arena_defer(arena, release_value, walker);
    if (!accept(walker, '{') || !walk_object(walker, 1) || is_row(walker))
        return (ScJsonLists){0};
    *json = (ScCell){walker->at, (size_t)(walker->end - walker->at)};
    SC_EACH(const ScJsonList, list, walker->lists)
        if (has_rows(list) && is_wanted(list, (ScHeaderClues){.is_of_adjustments = true}))
            *adjustments = list->name;
    return wanted_lists(walker, clues);
}
