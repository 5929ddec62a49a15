/* The engine's JSON entry. */
#include "compiler/scorec.h"
#include "runtime/base/text.h"
#include "tests/support/arena.h"

#include <jansson.h>
#include <string.h>

static void release(void *value) {
    json_decref(value);
}

/* The request has `'` for each `"`. */
static json_t *ask(ScArena *arena, const char *request) {
    char *text = sc_strndup(arena, request, strlen(request));
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    char *reply = sc_answer_json(text);
    assert_non_null(reply);
    json_t *answer = json_loads(reply, JSON_ALLOW_NUL, NULL);
    sc_answer_json_free(reply);
    assert_non_null(answer);
    sc_arena_defer(arena, release, answer);
    return answer;
}

/* The value at a path such as "tables.0.rows", as compact JSON with `'` for each `"`. */
static const char *at(ScArena *arena, json_t *value, const char *path) {
    for (; *path; path += *path == '.') {
        const char *step = sc_strndup(arena, path, strcspn(path, "."));
        value = json_is_array(value) ? json_array_get(value, (size_t)(*step - '0'))
                                     : json_object_get(value, step);
        path += strlen(step);
    }
    size_t flags = JSON_COMPACT | JSON_ENCODE_ANY, size = json_dumpb(value, NULL, 0, flags);
    char *text = sc_alloc(arena, size + 1, 1);
    json_dumpb(value, text, size, flags);
    for (char *quote; (quote = strchr(text, '"'));)
        *quote = '\'';
    return text;
}

static void options_take_every_form(void **state) {
    static const char *const forms[] = {"'for_win=2'", "['for_draw=0', 'for_win=2']",
                                        "{'for_win': 2.0, 'for_draw': '0'}"};
    for (size_t i = 0; i < SC_COUNT(forms); i++) {
        json_t *answer =
            ask(*state, sc_format(*state,
                                  "{'job': 'run', 'operands': ['basic', 'r.csv'], 'options': "
                                  "{'set': %s, 'matches': true, 'teams': false, 'seed': 7, "
                                  "'format': 'csv'}, 'files': {'r.csv': 'a,b,vp\\nZoë,=Bo,2-1'}}",
                                  forms[i]));
        assert_string_equal(at(*state, answer, "status"), "'done'");
        assert_string_equal(at(*state, answer, "tables.0.rows"),
                            "[['Zoë','=Bo','2','1','2','0','a']]");
        assert_string_equal(at(*state, answer, "tables.0.columns.2.name"), "'a.vp'");
    }
}

static void an_error_names_the_cell_at_fault(void **state) {
    static const struct {
        const char *rules, *in, *cells, *field;
    } cases[] = {
        {"advanced", "results", "'a.vp': 1, 'b.vp': -1", "'b.vp'"},
        {"advanced", "results", "'b.vp': 1", "'a.vp'"},
        {"advanced", "results", "'vp': 'x'", "'vp'"},
        {"ninth_age", "results", "'vp': '1-0', 'a.obj': 1, 'b.obj': 1", "'obj'"},
        {"advanced", "results", "'vp': '1-0', 'override.b.tp': 99", "'override.b.tp'"},
        {"advanced", "results", "'forfeit': 'Zoe'", "'forfeit'"},
        {"advanced", "results", "'a': 'bye', 'b': 'Zoe'", "'b'"},
        {"tennis", "results", "'score': '6-5'", "'score'"},
        {"tennis", "results", "'winners': 'ax'", "'winners'"},
        {"blood_games", "results", "'victor': 'a', 'dominance': 9", "'dominance'"},
        {"chess", "results", "'pts': '1-1'", "null"},
        {"blood_games", "entrants", "'rating': 'high'", "'rating'"},
        {"chess", "entrants", "'name': 'BO'", "'name'"},
        {"chess", "entrants", "'dropped': 'soon'", "'dropped'"},
        {"chess", "adjustments", "'pts': 'x'", "'pts'"},
        {"chess", "adjustments", "'name': 'Zoe'", "'name'"},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        json_t *answer = ask(
            *state,
            sc_format(*state,
                      "{'job': 'enter', 'operands': ['%s', 'r', '2'], 'options': {'in': '%s', "
                      "'entrants': 'e', 'adjust': 'p', 'cell': {%s}}, 'files': {'r': '%s', 'e': "
                      "'name,rating,style\\nAnn\\nBo', 'p': 'name,pts\\nAnn,1'}}",
                      cases[i].rules, cases[i].in, cases[i].cells,
                      sc_same(cases[i].in, "results") ? "Home,Away,a.vp,b.vp,a.obj,b.obj,sec,score,"
                                                        "victor,kills,dominance,pts\\nAnn,Bo"
                                                      : ""));
        assert_string_equal(at(*state, answer, "status"), "'failed'");
        assert_string_equal(at(*state, answer, "diagnostics.0.field"), cases[i].field);
    }
}

static void a_verdict_comes_with_the_findings(void **state) {
    json_t *answer =
        ask(*state, "{'job': 'check', 'operands': ['basic'], 'options': {'format': 'json'}}");
    assert_string_equal(at(*state, answer, "tables.0.rows"), "[]");
    assert_non_null(strstr(at(*state, answer, "summary"), "examples passed. Not proved: "));
}

static void a_live_match_resumes_from_its_log(void **state) {
    json_t *answer = ask(*state, "{'job': 'play', 'operands': ['combat_jr', 'won Ann Lee'], "
                                 "'options': {'parties': 'Ann Lee,The Reds=Bo B+Cy', 'log': 'l'}}");
    answer = ask(*state, sc_format(*state,
                                   "{'job': 'play', 'operands': ['combat_jr'], 'options': "
                                   "{'log': 'l', 'format': 'json'}, 'files': {'l': %s}}",
                                   at(*state, answer, "changes.0.contents")));
    assert_non_null(strstr(at(*state, answer, "text"), "HEAT POINT Ann Lee"));
    assert_string_equal(at(*state, answer, "changes"), "[]");
    assert_string_equal(at(*state, answer, "tables.0.rows"),
                        "[['Ann Lee','Ann Lee'],['The Reds','Bo B'],['The Reds','Cy']]");
}

static void a_finished_match_changes_its_log_and_the_results(void **state) {
    json_t *answer = ask(
        *state, "{'job': 'play', 'operands': ['combat_jr_free_for_all', 'won C', 'won C', 'won C', "
                "'won C'], 'options': {'parties': 'A,B,C', 'log': 'l'}}");
    answer =
        ask(*state, sc_format(*state,
                              "{'job': 'play', 'operands': ['combat_jr_free_for_all', 'quit'], "
                              "'options': {'log': 'l', 'append': 'r.csv'}, 'files': {'l': %s, "
                              "'r.csv': 'round,name,heats\\n1,C,\\n1,A,\\n1,B,\\n'}}",
                              at(*state, answer, "changes.0.contents")));
    assert_string_equal(at(*state, answer, "changes.0.contents"), "'# added to: r.csv\\n'");
    assert_string_equal(at(*state, answer, "changes.1.kind"), "'replace'");
    assert_string_equal(at(*state, answer, "changes.1.contents"),
                        "'round,name,heats\\n1,C,2\\n1,A,0\\n1,B,0\\n'");
}

static void a_fault_says_which_row_of_an_edit_has_it(void **state) {
    json_t *answer = ask(*state, "{'job': 'enter', 'operands': ['debate', 'r.csv'], 'options': "
                                 "{'cell': {'1.name': 'A', '2.name': 'B', '3.name': 'C', '4.name': "
                                 "'D', '1.place': 1, '3.place': 'x'}}}");
    assert_string_equal(at(*state, answer, "diagnostics.0.field"), "'3.place'");
    answer = ask(*state, "{'job': 'try', 'operands': ['sailing'], 'options': "
                         "{'cell': {'1.absent': 'yes', '2.place': 1, '3.place': 'x'}}}");
    assert_string_equal(at(*state, answer, "diagnostics.0.field"), "'3.place'");
}

static void bytes_go_out_and_in_as_base64(void **state) {
    for (int padding = 0; padding < 3; padding++) {
        json_t *compiled = ask(
            *state, sc_format(*state,
                              "{'job': 'compile', 'operands': ['r.score'], 'options': {'output': "
                              "'r.scb'}, 'files': {'r.score': 'use basic%.*s'}}",
                              padding, "  "));
        assert_string_equal(at(*state, compiled, "changes.0.kind"), "'output'");
        json_t *answer = ask(*state, sc_format(*state,
                                               "{'job': 'check', 'operands': ['r.scb'], "
                                               "'files': {'r.scb': %s}}",
                                               at(*state, compiled, "changes.0.contents")));
        assert_non_null(strstr(at(*state, answer, "text"), "r.scb: ok"));
    }
    /* "a,b,vp", and then "José,Bo,1-0" in Windows-1252. */
    json_t *answer = ask(*state, "{'job': 'run', 'operands': ['basic', 'r.csv'], 'files': "
                                 "{'r.csv': {'base64': 'YSxiLHZwCkpvc+ksQm8sMS0wCg=='}}}");
    assert_string_equal(at(*state, answer, "tables.0.rows.0.1"), "'José'");
}

static void saved_templates_are_listed_files(void **state) {
    json_t *answer = ask(*state, "{'job': 'new', 'operands': ['club', 'may'], 'options': {'seed': "
                                 "1}, 'templates': ['t/club.score'], 'files': {'t/club.score': "
                                 "'use basic'}}");
    assert_string_equal(at(*state, answer, "changes.1.name"), "'may/template.score'");
    assert_string_equal(at(*state, answer, "follow_up"),
                        "{'job':'next','operands':['may/rules.score','may/results.csv'],"
                        "'options':{'append':true}}");
}

static void a_diagnostic_has_every_member(void **state) {
    assert_string_equal(
        at(*state, ask(*state, "{'job': 'next', 'operands': ['basic', 'r.csv']}"), "diagnostics"),
        "[{'severity':'error','code':'unbegun','message':'it holds no results yet','help':null,"
        "'file':'r.csv','line':0,'column':0,'field':null,'option':null,'hints':[{'job':null,'"
        "option':"
        "'entrants','value':'FILE','purpose':'to start an event from a list of entrants'}]}]");
}

static void what_is_no_request_is_a_misuse(void **state) {
    static const char *const cases[][2] = {
        {"", "not a request"},
        {"[]", "not a request"},
        {"{'job': 3}", "not a request"},
        {"{'job': 'run', 'operand': []}", "operand"},
        {"{'job': 'run', 'operands': 'basic'}", "list of strings"},
        {"{'job': 'run', 'operands': ['a\\u0000b', 'c']}", "list of strings"},
        {"{'job': 'run', 'options': []}", "must be an object"},
        {"{'job': 'run', 'options': {'set': [[]]}}", "no string or number"},
        {"{'job': 'run', 'options': {'set': {'a': true}}}", "no string or number"},
        {"{'job': 'run', 'files': {'a': 1}}", "must be a string"},
        {"{'job': 'run', 'files': {'a': {'base64': 'A!'}}}", "must be a string"},
        {"{'job': 'fly'}", "no job `fly`"}};
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        json_t *answer = ask(*state, cases[i][0]);
        assert_string_equal(at(*state, answer, "status"), "'misused'");
        assert_non_null(strstr(at(*state, answer, "diagnostics.0.message"), cases[i][1]));
    }
}

/* As the app opens them. The first file is `a,b,goals` and `Łukasz,Bo,1-0` in Windows-1250. */
static void files_of_any_layout_are_copied_into_one(void **state) {
    json_t *answer = ask(
        *state,
        "{'job': 'enter', 'operands': ['football', 'results.csv'], 'options': {'in': 'results', "
        "'from': ['from/r2.csv', 'from/r3.csv'], 'encoding': ['windows-1250'], 'legs': ['1']}, "
        "'files': {'from/r2.csv': {'base64': 'YSxiLGdvYWxzCqN1a2FzeixCbywxLTAK'}, "
        "'from/r3.csv': ',Ann,Bo\\nAnn,,2-1\\nBo,1-2,'}}");
    assert_string_equal(at(*state, answer, "changes.0.contents"),
                        "'round,a,b,goals\\n2,Łukasz,Bo,1-0\\n3,Ann,Bo,2-1\\n'");
    answer = ask(*state, "{'job': 'rows', 'operands': ['football', 'r.csv'], 'options': "
                         "{'scored': true}, 'files': {'r.csv': 'a,b,goals\\nAnn,Bo,1-0 (aet)'}}");
    assert_string_equal(at(*state, answer, "diagnostics.0.code"), "'layout'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(options_take_every_form),
        ARENA_TEST(a_verdict_comes_with_the_findings),
        ARENA_TEST(a_live_match_resumes_from_its_log),
        ARENA_TEST(an_error_names_the_cell_at_fault),
        ARENA_TEST(a_finished_match_changes_its_log_and_the_results),
        ARENA_TEST(a_fault_says_which_row_of_an_edit_has_it),
        ARENA_TEST(bytes_go_out_and_in_as_base64),
        ARENA_TEST(files_of_any_layout_are_copied_into_one),
        ARENA_TEST(saved_templates_are_listed_files),
        ARENA_TEST(a_diagnostic_has_every_member),
        ARENA_TEST(what_is_no_request_is_a_misuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
