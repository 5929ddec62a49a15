/* Only the brackets and commas between objects are read here. Jansson parses each object, which is
   added to the table and released before the next, so that its line is known and memory is small.
 */
#include "runtime/sheet/json/rows.h"

#include "runtime/base/name.h"
#include "runtime/sheet/json/lists.h"
#include "runtime/sheet/json/table.h"
#include "runtime/sheet/json/values.h"

#include <string.h>

enum { LONGEST_CHARACTER = 4 };
/* Empty cells make rows longer than their objects, but not by this much. */
enum { SPARE_BYTES = 16 << 20, MOST_GROWTH = 4 };

typedef struct {
    ScArena *arena;
    ScDiagnostics *diagnostics;
    const char *name;
    const char *start, *at, *end;
    uint32_t line;
    json_t *object; /* in hand */
    ScJsonTable table;
    ScIndexList lines; /* where each object starts */
    bool shares_lines;
    size_t faults;
} Reader;

/* Text copied from a chat or a Markdown page comes between fences, which count as space. */
static const char *past_space(const char *at, const char *end) {
    for (bool in_fence = false; at < end; at++) {
        in_fence = *at != '\n' && *at != '\r' &&
                   (in_fence || (end - at >= 3 && memcmp(at, "```", 3) == 0));
        if (!in_fence && *at != ' ' && *at != '\t' && *at != '\r' && *at != '\n')
            break;
    }
    return at;
}

/* A title such as `[Club night]` is not JSON. */
bool sc_is_json(const char *text, size_t length) {
    const char *end = text + length, *first = past_space(text, end);
    if (first == end || (*first != '{' && *first != '['))
        return false;
    const char *second = past_space(first + 1, end);
    return second == end || strchr("\"'{}[]", *second);
}

static void move_to(Reader *reader, const char *to) {
    for (const char *at = reader->at; at < to; at++)
        reader->line += *at == '\n' || (*at == '\r' && (at + 1 == reader->end || at[1] != '\n'));
    reader->at = to;
}

/* Passes any space, and says whether there is more. */
static bool has_more(Reader *reader) {
    move_to(reader, past_space(reader->at, reader->end));
    return reader->at < reader->end;
}

static bool accept(Reader *reader, char mark) {
    bool is_next = has_more(reader) && *reader->at == mark;
    reader->at += is_next;
    return is_next;
}

static bool refuse(Reader *reader, const char *message, const char *help) {
    sc_diagnose(reader->diagnostics, SC_SEVERITY_ERROR, "json", reader->name, reader->line, "%s",
                message)
        ->help = help;
    reader->faults++;
    return false;
}

static void release_object(void *context) {
    Reader *reader = context;
    json_decref(reader->object);
    reader->object = NULL;
}

static bool parse_object(Reader *reader) {
    size_t left = (size_t)(reader->end - reader->at);
    size_t length = left < SC_LARGEST_OBJECT ? left : SC_LARGEST_OBJECT;
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY;
    json_error_t error;
    release_object(reader);
    reader->object = json_loadb(reader->at, length, flags, &error);
    if (!reader->object && length < left && error.position > SC_LARGEST_OBJECT - LONGEST_CHARACTER)
        return refuse(reader, "this object is over 4 MiB long",
                      "give each row an object of its own, in a list with nothing around it");
    move_to(reader, reader->at + error.position);
    if (reader->object)
        return true;
    sc_json_refuse(reader->diagnostics, reader->name, reader->line, &error);
    return false;
}

static bool read_row(Reader *reader) {
    (void)has_more(reader);
    uint32_t line = reader->line;
    if (!parse_object(reader))
        return false;
    reader->shares_lines |= reader->lines.count > 0 && SC_LAST(reader->lines) == line;
    SC_PUSH(reader->arena, reader->lines, line);
    const ScDiagnostic *fault = sc_json_table_add(&reader->table, reader->object);
    if (fault) {
        const char *item =
            reader->shares_lines ? sc_format(reader->arena, "item %zu: ", reader->lines.count) : "";
        sc_diagnose(reader->diagnostics, SC_SEVERITY_ERROR, "json", reader->name, line, "%s%s",
                    item, fault->message)
            ->help = fault->help;
        return ++reader->faults < SC_LISTED_FOR_DATA &&
               reader->table.spellings.count < SC_MOST_COLUMNS;
    }
    size_t allowed = SPARE_BYTES + MOST_GROWTH * (size_t)(reader->at - reader->start);
    return reader->table.body.length <= allowed ||
           refuse(reader, "the objects have too few members in common to make a table",
                  "leave out the members that are not columns");
}

static bool read_list(Reader *reader) {
    if (accept(reader, ']'))
        return true;
    do {
        if (!read_row(reader))
            return false;
    } while (accept(reader, ','));
    if (accept(reader, ']'))
        return true;
    if (has_more(reader))
        return refuse(reader, "this is not valid JSON: `,` or `]` must follow a row",
                      "put a comma between the rows of a list");
    return refuse(reader, "this is not valid JSON: the list is never closed",
                  "the file is cut short: copy all of it");
}

static bool read_rows(Reader *reader) {
    while (has_more(reader))
        if (!(accept(reader, '[') ? read_list(reader) : read_row(reader)))
            return false;
    return reader->faults == 0;
}

static bool refuse_lists(Reader *reader, ScJsonLists lists) {
    ScDiagnostic *error = sc_diagnose(reader->diagnostics, SC_SEVERITY_ERROR, "json", reader->name,
                                      0, "the rows could be those of `%s` or of `%s`",
                                      lists.items[0].name, lists.items[1].name);
    error->help = "if both count, make them one list";
    SC_EACH(const ScJsonList, list, lists)
        sc_hint(reader->diagnostics, error, sc_hint_sheet(reader->diagnostics->arena, list->name));
    return false;
}

static bool refuse_adjustments(Reader *reader, const char *results, const char *adjustments) {
    ScDiagnostics *diagnostics = reader->diagnostics;
    ScDiagnostic *error =
        sc_diagnose(diagnostics, SC_SEVERITY_ERROR, "json", reader->name, 0,
                    "the list `%s` has adjustments, but only the results are read", adjustments);
    sc_hint(diagnostics, error, (ScHint){NULL, "adjust", reader->name, "to read them too"});
    sc_hint(diagnostics, error, sc_hint_sheet(diagnostics->arena, results));
    return false;
}

static const char *asked_name(const ScJsonList *list, ScHeaderClues clues) {
    SC_EACH(const char *const, name, clues.sheets)
        if (sc_same_name(*name, list->name))
            return *name;
    return NULL;
}

/* Narrows the text to the list of rows, if that is a member of its only object. */
static bool find_rows(Reader *reader, ScHeaderClues clues, const char **asked) {
    (void)has_more(reader);
    ScCell rest = {reader->at, (size_t)(reader->end - reader->at)};
    const char *adjustments = NULL;
    ScJsonLists lists = sc_json_lists(reader->arena, &rest, clues, &adjustments);
    if (lists.count == 0 || past_space(rest.text, reader->end) < reader->end)
        return true;
    if (lists.count > 1)
        return refuse_lists(reader, lists);
    move_to(reader, lists.items->text.text);
    reader->end = reader->at + lists.items->text.length;
    *asked = asked_name(lists.items, clues);
    if (adjustments && clues.misses_adjustments && !*asked)
        return refuse_adjustments(reader, lists.items->name, adjustments);
    return true;
}

static void write_rows(const Reader *reader, ScText *csv) {
    const ScText *body = &reader->table.body;
    const char *row = body->bytes;
    uint32_t line = 1;
    SC_EACH(const uint32_t, start, reader->lines) {
        const char *last = memchr(row, '\n', (size_t)(body->bytes + body->length - row));
        sc_text_repeat(csv, '\n', reader->shares_lines ? 0 : *start - line);
        sc_text_bytes(csv, row, (size_t)(last + 1 - row));
        row = last + 1;
        line = *start + 1;
    }
}

static ScJsonRows finish(ScArena *arena, const Reader *reader, const char *asked) {
    size_t count = reader->lines.count;
    bool is_empty = reader->table.cells.count == 0;
    ScJsonRows rows = {.csv = {.arena = arena},
                       .header_line = count > 0 ? reader->lines.items[0] : 1,
                       .decimals = reader->table.decimals,
                       .asked = asked,
                       .omits_unset = is_empty || reader->table.has_reports};
    sc_text_add(&rows.csv, is_empty ? "a,b" : sc_text_string(&reader->table.header));
    sc_text_add(&rows.csv, "\n");
    write_rows(reader, &rows.csv);
    for (uint32_t i = 0; i < reader->table.values.count; i++)
        if (reader->table.values.items[i] == SC_JSON_FLAGS)
            SC_PUSH(arena, rows.flags, i);
    if (reader->shares_lines) {
        sc_number_items(reader->diagnostics, reader->name, reader->lines);
        rows.header_line = (uint32_t)count + 1;
    }
    return rows;
}

bool sc_json_rows(ScArena *arena, const char *name, ScCell json, ScHeaderClues clues,
                  ScDiagnostics *diagnostics, ScJsonRows *rows) {
    ScArena *scratch = sc_arena_child(arena);
    Reader *reader = SC_NEW(scratch, Reader);
    ScCell text = sc_json_within_limits(scratch, json.text, json.length);
    ScText empty = {.arena = scratch};
    *reader = (Reader){.arena = scratch,
                       .diagnostics = diagnostics,
                       .name = name,
                       .start = text.text,
                       .at = text.text,
                       .end = text.text + text.length,
                       .line = 1,
                       .table = {.arena = scratch,
                                 .header = empty,
                                 .body = empty,
                                 .path = empty,
                                 .decimals.arena = arena}};
    sc_arena_defer(scratch, release_object, reader);
    const char *asked = NULL;
    bool is_sound = find_rows(reader, clues, &asked) && read_rows(reader);
    if (is_sound)
        *rows = finish(arena, reader, asked);
    sc_arena_free(scratch);
    return is_sound;
}
