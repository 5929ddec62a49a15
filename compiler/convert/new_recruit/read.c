/* JSON to scheme. Only part of the format is known, so whatever is not known is an error, or is
   left out if that is asked for. What goes then is the whole of a part: a calculation that lost
   just one of its tests would score matches that it should not.

   These were seen in the scoring systems of The Ninth Age's published game reports:
   - points: `short`, `name`, `editable`, `main`, `kill`, `team: false`, and all three types;
   - conditions: `value` and `difference`, with `>`, `>=` or `<=`, and `percent` of the cost `pts`;
   - actions: `set` and `add`, on `target` 0 (the player) or 1, with `valueType` `fixed` or none;
   - win conditions: a `difference`, with `win` or `loss`;
   - ranking tie-breakers: `pts_X` as a text, and `pts_X` and `diff_X` as an object's `index`;
   - team win conditions and pairing tie-breakers, but only empty, the latter with their flag false;
   - `_id`, `id_game_system`, `template`, `hide` and `drawText`, which are ignored.
   All else that is read here is inferred, as is that an empty list of conditions always holds. */
#include "compiler/convert/new_recruit/new_recruit.h"

#include "runtime/base/suggest.h"
#include "runtime/sheet/json/values.h"

#include <string.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    ScArena *arena;
    ScDiagnostics *diagnostics;
    const char *path;
    ScNrScheme *scheme;
    bool may_leave_out;
    const char *part; /* the place of what is being read, if the rest could do without it */
    bool is_faulty;   /* that part */
} Reader;

/* A value, which is NULL if absent, and its place: `points[2].type`. */
typedef struct {
    json_t *json;
    const char *place;
} Node;

static const char by_hand[] = "if it affects scoring, add it to the imported rules yourself";

static Node member(const Reader *reader, Node object, const char *key) {
    return (Node){json_object_get(object.json, key),
                  sc_format(reader->arena, "%s%s%s", object.place, *object.place ? "." : "", key)};
}

static Node item(const Reader *reader, Node list, size_t index) {
    return (Node){json_array_get(list.json, index),
                  sc_format(reader->arena, "%s[%zu]", list.place, index)};
}

static bool is_given(Node node) {
    return node.json && !json_is_null(node.json);
}

static ScDiagnostic *refuse(Reader *reader, Node node, const char *why) {
    ScArena *arena = reader->arena;
    const char *fault = node.json
                            ? sc_format(arena, "is %s, %s", sc_json_brief(arena, node.json), why)
                            : "is missing";
    bool is_first = !reader->is_faulty;
    reader->is_faulty = true;
    if (reader->part && reader->may_leave_out)
        return sc_diagnose(
            reader->diagnostics, SC_SEVERITY_WARNING, "import", reader->path, 0,
            "left out `%s`: %s %s", reader->part,
            sc_same(reader->part, node.place) ? "it" : sc_format(arena, "`%s`", node.place), fault);
    ScDiagnostic *error = sc_diagnose(reader->diagnostics, SC_SEVERITY_ERROR, "import",
                                      reader->path, 0, "`%s` %s", node.place, fault);
    if (reader->part && is_first)
        sc_hint(reader->diagnostics, error,
                (ScHint){NULL, "leave-out", NULL,
                         sc_format(arena, "to import without `%s`", reader->part)});
    return error;
}

/* Starts a part that can be left out. */
static Node begin_part(Reader *reader, Node node) {
    reader->part = node.place;
    reader->is_faulty = false;
    return node;
}

/* False if the part is not to be kept. */
static bool end_part(Reader *reader) {
    reader->part = NULL;
    return !reader->is_faulty;
}

static int index_of(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (sc_same(word, words[i]))
            return i;
    return -1;
}

/* Whether a value is how a setting that is not in use is written. */
static bool is_blank(const json_t *value) {
    return json_is_null(value) || json_is_false(value) || sc_same(json_string_value(value), "") ||
           (json_is_array(value) && json_array_size(value) == 0) ||
           (json_is_object(value) && json_object_size(value) == 0);
}

/* False if it is not an object. Reports each member that is in use and is not known. */
static bool read_object(Reader *reader, Node node, const char *const *known) {
    static const char *const harmless[] = {
        "_id",         "id",       "__v",       "id_game_system", "template", "hide",
        "description", "drawText", "createdAt", "updatedAt",      NULL};
    if (!json_is_object(node.json)) {
        refuse(reader, node, "but an object is needed");
        return false;
    }
    for (void *at = json_object_iter(node.json); at; at = json_object_iter_next(node.json, at)) {
        const char *key = json_object_iter_key(at);
        if (index_of(key, known) >= 0 || index_of(key, harmless) >= 0 ||
            is_blank(json_object_iter_value(at)))
            continue;
        Node unknown = member(reader, node, key);
        bool is_own_part = !reader->part;
        if (is_own_part)
            begin_part(reader, unknown);
        refuse(reader, unknown, "and scorec does not know what it does")->help = by_hand;
        if (is_own_part)
            end_part(reader);
    }
    return true;
}

/* The length of a list, which may be absent. */
static size_t read_list(Reader *reader, Node node) {
    if (is_given(node) && !json_is_array(node.json))
        refuse(reader, node, "but a list is needed");
    return json_array_size(node.json);
}

static bool read_flag(Reader *reader, Node node) {
    if (is_given(node) && !json_is_boolean(node.json))
        refuse(reader, node, "but true or false is needed");
    return json_is_true(node.json);
}

/* NULL if it is empty, which is an error if it is needed. */
static const char *read_text(Reader *reader, Node node, bool is_needed) {
    const char *text = json_string_length(node.json) > 0 ? json_string_value(node.json) : NULL;
    if (!text && (is_needed || (node.json && !is_blank(node.json))))
        refuse(reader, node, "but a name is needed");
    if (text && strstr(text, SC_JSON_NO_CHARACTER))
        refuse(reader, node, "which has an escape such as \\u0000 that is no character");
    return text ? sc_strndup(reader->arena, text, strlen(text)) : NULL;
}

static ScRatio read_number(Reader *reader, Node node) {
    ScRatio value = json_is_string(node.json) ? sc_ratio_parse(json_string_value(node.json),
                                                               json_string_length(node.json))
                                              : sc_json_ratio(node.json);
    if (sc_ratio_valid(value))
        return value;
    const char *text = json_string_value(node.json);
    bool has_digits =
        text ? *text && strspn(text, "-0123456789") == strlen(text) : json_is_number(node.json);
    refuse(reader, node, has_digits ? "which has too many digits" : "but a number is needed");
    return sc_whole(0);
}

/* Which of the words it is, or -1 after an error. */
static int read_word(Reader *reader, Node node, const char *const *words) {
    int index = index_of(json_string_value(node.json), words);
    if (index >= 0)
        return index;
    size_t count = 0;
    while (words[count])
        count++;
    ScText help = {.arena = reader->arena};
    sc_text_add(&help, "scorec knows ");
    for (size_t i = 0; i < count; i++) {
        sc_text_separate(&help, i, count, " and ");
        sc_text_printf(&help, "\"%s\"", words[i]);
    }
    refuse(reader, node, "which scorec does not know")->help = sc_text_string(&help);
    return -1;
}

static uint32_t point_named(const ScNrScheme *scheme, const char *name) {
    for (uint32_t i = 0; i < scheme->points.count; i++)
        if (sc_same(scheme->points.items[i].name, name))
            return i;
    return SC_NONE;
}

static uint32_t find_point(Reader *reader, Node node, const char *name) {
    uint32_t point = point_named(reader->scheme, name);
    if (point != SC_NONE)
        return point;
    ScSuggestion near = {.word = name ? name : ""};
    SC_EACH(const ScNrPoint, each, reader->scheme->points)
        sc_suggest(&near, each->name);
    refuse(reader, node, "but no point has that short name")->help =
        sc_nearest_hint(reader->arena, name ? near.best : NULL, NULL);
    return SC_NONE;
}

static uint32_t read_point_name(Reader *reader, Node node) {
    return find_point(reader, node, json_string_value(node.json));
}

/* A point that is held or not is 0 or 1 already. */
static void read_bounds(Reader *reader, Node node, ScNrPoint *point) {
    for (size_t i = SC_NR_MIN; i <= SC_NR_MAX; i++) {
        Node bound = member(reader, node, sc_nr_options[i]);
        if (!bound.json || is_blank(bound.json))
            continue;
        ScRatio value = read_number(reader, begin_part(reader, bound)),
                least = point->options[SC_NR_MIN];
        bool is_number = point->kind == SC_KIND_NUMBER;
        if (!is_number &&
            sc_ratio_compare(value, sc_whole((int64_t)i)) == (i == SC_NR_MIN ? 1 : -1))
            refuse(reader, bound, "but such a point is 0 or 1");
        else if (sc_ratio_valid(least) && !reader->is_faulty && sc_ratio_compare(value, least) < 0)
            refuse(reader, bound, "which is below its `min`");
        if (end_part(reader) && is_number)
            point->options[i] = value;
    }
}

static void read_point(Reader *reader, Node node) {
    if (!read_object(reader, node,
                     WORDS("short", "name", "type", "editable", "main", "kill", "min", "max")))
        return;
    Node name = member(reader, node, "short"), primary = member(reader, node, "main"),
         kill = member(reader, node, "kill");
    ScNrPoint point = {.name = read_text(reader, name, true)};
    point.label = read_text(reader, member(reader, node, "name"), false);
    int kind = read_word(reader, member(reader, node, "type"), sc_nr_kinds);
    point.kind = kind < 0 ? SC_KIND_NUMBER : (ScKind)kind;
    point.editable = read_flag(reader, member(reader, node, "editable"));
    point.primary = read_flag(reader, primary);
    point.kill = read_flag(reader, kill);
    read_bounds(reader, node, &point);
    if (point_named(reader->scheme, point.name) != SC_NONE)
        refuse(reader, name, "but an earlier point has that short name");
    SC_EACH(const ScNrPoint, earlier, reader->scheme->points) {
        if ((point.primary && earlier->primary) || (point.kill && earlier->kill)) {
            refuse(reader, point.primary && earlier->primary ? primary : kill,
                   "as it is for an earlier point, and only one can have that role");
            break;
        }
    }
    if (point.name)
        SC_PUSH(reader->arena, reader->scheme->points, point);
}

static uint32_t cost_of_type(Reader *reader, const char *type, Node share) {
    ScNrScheme *scheme = reader->scheme;
    for (uint32_t i = 0; i < scheme->costs.count; i++)
        if (sc_same(scheme->costs.items[i].type, type))
            return i;
    SC_PUSH(reader->arena, scheme->costs, (ScNrCost){type, sc_whole(0), share.place});
    return (uint32_t)scheme->costs.count - 1;
}

#define TEST_MEMBERS                                                                               \
    "operation", "comparison", "value", "percent", "costLimit", "pointType", "oppPointType"

static ScNrTest read_test(Reader *reader, Node node) {
    ScNrTest test = {SC_NONE, SC_NONE, SC_EQUAL, sc_whole(0), SC_NONE};
    int operation =
        read_word(reader, member(reader, node, "operation"), WORDS("value", "difference"));
    if (operation < 0) /* then nothing is known of its other members either */
        return test;
    test.own = read_point_name(reader, member(reader, node, "pointType"));
    Node other = member(reader, node, "oppPointType"),
         comparison = member(reader, node, "comparison");
    if (operation == 1 && test.own != SC_NONE)
        test.other = read_point_name(reader, other);
    int relation = sc_same(json_string_value(comparison.json), "=")
                       ? SC_EQUAL
                       : read_word(reader, comparison, sc_nr_relations);
    test.relation = relation < 0 ? SC_EQUAL : (ScRelation)relation;
    test.value = read_number(reader, member(reader, node, "value"));
    if (read_flag(reader, member(reader, node, "percent"))) {
        const char *type = read_text(reader, member(reader, node, "costLimit"), true);
        if (type && test.value.num != 0)
            test.cost = cost_of_type(reader, type, member(reader, node, "value"));
    }
    return test;
}

static void read_action(Reader *reader, Node node, ScNrRule *rule) {
    Node type = member(reader, node, "valueType"), target = member(reader, node, "target");
    if (is_given(type) && read_word(reader, type, WORDS("fixed")) < 0)
        return;
    if (!read_object(reader, node, WORDS("operation", "target", "pointType", "value", "valueType")))
        return;
    ScNrAction action;
    action.adds = read_word(reader, member(reader, node, "operation"), WORDS("set", "add")) == 1;
    ScRatio side = read_number(reader, target);
    if (side.den != 1 || side.num < 0 || side.num > 1)
        refuse(reader, target, "but scorec knows only 0, the player, and 1, the opponent");
    action.on_opponent = side.num == 1;
    action.point = read_point_name(reader, member(reader, node, "pointType"));
    action.value = read_number(reader, member(reader, node, "value"));
    SC_PUSH(reader->arena, rule->actions, action);
}

static ScNrRule read_calculation(Reader *reader, Node node) {
    ScNrRule rule = {0};
    if (!read_object(reader, node, WORDS("condition", "action")))
        return rule;
    Node tests = member(reader, node, "condition"), actions = member(reader, node, "action");
    for (size_t i = 0, count = read_list(reader, tests); i < count; i++) {
        Node each = item(reader, tests, i);
        if (!read_object(reader, each, WORDS(TEST_MEMBERS)))
            continue;
        ScNrTest test = read_test(reader, each);
        SC_PUSH(reader->arena, rule.tests, test);
    }
    for (size_t i = 0, count = read_list(reader, actions); i < count; i++)
        read_action(reader, item(reader, actions, i), &rule);
    return rule;
}

static ScNrRule read_win_condition(Reader *reader, Node node) {
    ScNrRule rule = {0};
    if (!read_object(reader, node, WORDS(TEST_MEMBERS, "action")))
        return rule;
    ScNrTest test = read_test(reader, node);
    SC_PUSH(reader->arena, rule.tests, test);
    rule.outcome = read_word(reader, member(reader, node, "action"), sc_nr_outcomes) - 1;
    return rule;
}

static void read_rules(Reader *reader, Node list, bool are_calculations, ScNrRuleList *rules) {
    for (size_t i = 0, count = read_list(reader, list); i < count; i++) {
        size_t costs = reader->scheme->costs.count;
        Node node = begin_part(reader, item(reader, list, i));
        ScNrRule rule = (are_calculations ? read_calculation : read_win_condition)(reader, node);
        if (!end_part(reader))
            reader->scheme->costs.count = costs;
        else if (!are_calculations || rule.actions.count > 0)
            SC_PUSH(reader->arena, *rules, rule);
    }
}

static const char *after(const char *text, const char *prefix) {
    return text && strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* A tie-breaker is its index, such as "pts_VP", or an object that holds it. */
static void read_keys(Reader *reader, Node list, ScNrKeyList *keys) {
    for (size_t i = 0, count = read_list(reader, list); i < count; i++) {
        Node node = begin_part(reader, item(reader, list, i));
        if (json_is_object(node.json)) {
            read_object(reader, node, WORDS("index", "name", "short", "pointType"));
            node = member(reader, node, "index");
        }
        const char *total = after(json_string_value(node.json), "pts_"),
                   *difference = after(json_string_value(node.json), "diff_");
        ScNrKey key = {SC_NONE, !total};
        if (total || difference)
            key.point = find_point(reader, node, total ? total : difference);
        else
            refuse(reader, node, "a tie-breaker that scorec does not know")->help =
                "add its like to the imported keys, such as `wins`, `sos`, `direct` or `random`";
        if (end_part(reader))
            SC_PUSH(reader->arena, *keys, key);
    }
}

static void read_tie_breakers(Reader *reader, Node scoring) {
    read_keys(reader, member(reader, scoring, "rankingsTieBreakers"), &reader->scheme->rank_by);
    Node newer = member(reader, scoring, "usePairingTiebreakers"),
         older = member(reader, scoring, "usePairingsTieBreakers"),
         keys = member(reader, scoring, "pairingsTieBreakers");
    bool by_newer = read_flag(reader, newer), by_older = read_flag(reader, older);
    if (json_is_boolean(newer.json) && json_is_boolean(older.json) && by_newer != by_older)
        refuse(reader, newer, "but `usePairingsTieBreakers` says the opposite")->help =
            "keep one of the two";
    else if (by_newer || by_older || (!is_given(newer) && !is_given(older)))
        read_keys(reader, keys, &reader->scheme->pair_by);
}

static ScNrOriginal read_original(Reader *reader, Node own) {
    ScNrOriginal original = {.rules = read_text(reader, member(reader, own, "rules"), false)};
    original.fingerprint = read_text(reader, member(reader, own, "fingerprint"), false);
    Node list = member(reader, own, "leftOut");
    for (size_t i = 0, count = read_list(reader, list); i < count; i++) {
        const char *what = read_text(reader, item(reader, list, i), false);
        if (what)
            SC_PUSH(reader->arena, original.left_out, what);
    }
    return original;
}

/* What an export adds for its own import. New Recruit may since have dropped what it speaks of. */
static void read_own_member(Reader *reader, Node own) {
    if (!is_given(own) ||
        !read_object(reader, own,
                     WORDS("costLimits", "entries", "leftOut", "rules", "fingerprint")))
        return;
    reader->scheme->original = read_original(reader, own);
    SC_EACH(ScNrCost, cost, reader->scheme->costs) {
        Node value = member(reader, member(reader, own, "costLimits"), cost->type);
        if (is_given(value))
            *cost = (ScNrCost){cost->type, read_number(reader, value), NULL};
    }
    SC_EACH(ScNrPoint, point, reader->scheme->points) {
        Node entry = member(reader, member(reader, own, "entries"), point->name);
        if (!is_given(entry) || !read_object(reader, entry, sc_nr_options))
            continue;
        for (size_t i = 0; i < SC_NR_OPTIONS; i++) {
            Node value = member(reader, entry, sc_nr_options[i]);
            if (is_given(value) && !sc_ratio_valid(point->options[i]))
                point->options[i] = read_number(reader, value);
        }
    }
}

static void read_scoring(Reader *reader, Node scoring) {
    ScNrScheme *scheme = reader->scheme;
    if (!read_object(reader, scoring,
                     WORDS("name", "points", "automaticCalculation", "winConditions",
                           "teamWinConditions", "rankingsTieBreakers", "pairingsTieBreakers",
                           "usePairingTiebreakers", "usePairingsTieBreakers", "scorec")))
        return;
    scheme->title = read_text(reader, member(reader, scoring, "name"), false);
    Node points = member(reader, scoring, "points");
    size_t count = json_array_size(points.json);
    if (count == 0 || count > SC_MAX_FIELDS) {
        refuse(reader, points,
               sc_format(reader->arena, "but a list of 1 to %d points is needed", SC_MAX_FIELDS));
        return;
    }
    for (size_t i = 0; i < count; i++)
        read_point(reader, item(reader, points, i));
    if (scheme->points.count < count) /* each mention of the lost point would be another error */
        return;
    read_rules(reader, member(reader, scoring, "automaticCalculation"), true, &scheme->rules);
    read_rules(reader, member(reader, scoring, "winConditions"), false, &scheme->rules);
    read_rules(reader, member(reader, scoring, "teamWinConditions"), false, &scheme->team_rules);
    read_tie_breakers(reader, scoring);
    read_own_member(reader, member(reader, scoring, "scorec"));
}

/* The scoring of a game report, or the value itself. */
static Node scoring_in(const Reader *reader, Node node) {
    Node inside = member(reader, node, "scoring");
    return is_given(inside) ? inside : node;
}

static bool read_system(Reader *reader, Node scoring, ScNrScheme *scheme) {
    *scheme = (ScNrScheme){0};
    reader->scheme = scheme;
    const char *subject =
        *scoring.place ? sc_format(reader->arena, "`%s`", scoring.place) : "this file";
    if (json_object_get(scoring.json, "points"))
        read_scoring(reader, scoring);
    else if (json_object_get(scoring.json, "functions") ||
             json_is_object(json_object_get(scoring.json, "score")))
        sc_hint(reader->diagnostics,
                sc_diagnose(reader->diagnostics, SC_SEVERITY_ERROR, "import", reader->path, 0,
                            "%s is from New Recruit's old system, whose JSON holds no rules",
                            subject),
                (ScHint){"convert", NULL, NULL, "on a file with a copy of the calculation table"});
    else
        sc_diagnose(reader->diagnostics, SC_SEVERITY_ERROR, "import", reader->path, 0,
                    "%s is not a scoring system from New Recruit", subject)
            ->help = "a scoring system has `points`, and a game report has one under `scoring`";
    return !sc_has_errors(reader->diagnostics);
}

/* Copies of one system differ in their ids, so they are compared as rule files. */
static bool read_reports(Reader *reader, Node list, ScNrScheme *scheme) {
    Node first = scoring_in(reader, item(reader, list, 0));
    if (!read_system(reader, first, scheme))
        return false;
    ScStringList renamed = {0};
    const char *source = sc_nr_source(reader->arena, scheme, &renamed);
    for (size_t i = 1; i < json_array_size(list.json); i++) {
        Node next = scoring_in(reader, item(reader, list, i));
        if (json_equal(first.json, next.json))
            continue;
        ScNrScheme *other = SC_NEW(reader->arena, ScNrScheme);
        if (!read_system(reader, next, other))
            return false;
        if (!sc_same(source, sc_nr_source(reader->arena, other, &renamed))) {
            sc_diagnose(reader->diagnostics, SC_SEVERITY_ERROR, "import", reader->path, 0,
                        "`%s` is not the same scoring system as `%s`", next.place, first.place)
                ->help = "import a file that holds only one of them";
            return false;
        }
    }
    return true;
}

bool sc_nr_read(ScDiagnostics *diagnostics, const char *path, const ScText *json,
                bool may_leave_out, ScNrScheme *scheme) {
    Reader reader = {diagnostics->arena, diagnostics, path, scheme, .may_leave_out = may_leave_out};
    Node root = {sc_json_parse(diagnostics, path, sc_text_string(json), json->length), ""};
    if (!root.json)
        return false;
    return json_array_size(root.json) > 0 ? read_reports(&reader, root, scheme)
                                          : read_system(&reader, scoring_in(&reader, root), scheme);
}
