#include "runtime/edit/edit.h"
#include "runtime/sheet/encoding.h"
#include "tests/support/arena.h"
#include "tests/support/duel.h"

#include <string.h>

static ScGrid fixture(ScArena *arena, const char *name) {
    static const char *const columns[] = {"round", "label", "a", "b", "a.vp", "b.vp", "objective"};
    ScGrid grid = {.arena = arena};
    for (size_t i = 0; i < SC_COUNT(columns); i++)
        sc_grid_column(&grid, columns[i], NULL, false);
    sc_grid_integer(&grid, 2);
    sc_grid_empty(&grid);
    sc_grid_text(&grid, name);
    sc_grid_text(&grid, "Bo");
    while (grid.cells.count < SC_COUNT(columns))
        sc_grid_empty(&grid);
    return grid;
}

static ScText text_of(ScArena *arena, const char *string) {
    ScText text = {.arena = arena};
    sc_text_add(&text, string);
    return text;
}

/* NULL, or why the rows were refused. */
static const char *append(ScText *results, ScLoadRequest request, ScGrid rows) {
    ScDiagnostics diagnostics = {.arena = results->arena};
    ScEdit edit = {results->arena,
                   &diagnostics,
                   duel_program(results->arena),
                   &request,
                   SC_FILE_RESULTS,
                   .file = {request.results.name, results->bytes, .length = results->length}};
    bool done = sc_edit_add(&edit, &rows);
    assert_int_equal(diagnostics.list.count, !done);
    *results = done ? edit.bytes : *results;
    return done ? NULL : diagnostics.list.items[0]->message;
}

static const char *after(ScText results, const char *path, const char *name) {
    assert_null(
        append(&results, (ScLoadRequest){.results.name = path}, fixture(results.arena, name)));
    return results.bytes;
}

#define HEAD "round,a,b,vp,objective"

static void rows_follow_the_files_own_ways(void **state) {
    static const struct {
        const char *before, *name, *added;
    } cases[] = {
        {"", "Ann", "round,label,a,b,a.vp,b.vp,objective\n2,,Ann,Bo,,,\n"},
        {HEAD, "Ann", "\n2,Ann,Bo,,\n"},
        {HEAD "\r\n1,Cy,Di,1-0,a", "Ann", "\r\n2,Ann,Bo,,\r\n"},
        {HEAD "\r1,Cy,Di,1-0,a\r,,,,\r\r", "Ann", "2,Ann,Bo,,\r"},
        {HEAD ",\"my\nnotes\"\r\n", "Ann", "2,Ann,Bo,,,\r\n"},
        {"B;notes;a.objective;b.objective;A;VP;Round;\n", "Lee; Ann", "Bo;;;;\"Lee; Ann\";;2;\n"},
        {"sep=;\nCup, 2027\nWeek;Home;Score;Away;Objective\n", "Ann", "2;Ann;;Bo;\n"},
        {"\xef\xbb\xbf" HEAD "\n", "=Zoë", "2,'=Zoë,Bo,,\n"},
        {HEAD "\n1,Jos\xe9,Di,1-0,a\n", "Zoë", "2,Zo\xeb,Bo,,\n"},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++)
        assert_string_equal(after(text_of(*state, cases[i].before), "results.csv", cases[i].name),
                            sc_format(*state, "%s%s", cases[i].before, cases[i].added));
}

static void a_new_file_has_the_grids_columns(void **state) {
    assert_string_equal(after((ScText){.arena = *state}, "new.TSV", "Zoë"),
                        "round\tlabel\ta\tb\ta.vp\tb.vp\tobjective\n2\t\tZoë\tBo\t\t\t\n");
}

static void only_needed_columns_join_the_header(void **state) {
    ScText old = text_of(*state, "\xef\xbb\xbf\r\na,b,vp,\"my\r\nnotes\",\r\nCy,Di,1-0,,x\r\n");
    assert_string_equal(after(old, "results.csv", "Ann"),
                        "\xef\xbb\xbf\r\na,b,vp,\"my\r\nnotes\",,round,a.objective,b.objective\r\n"
                        "Cy,Di,1-0,,x\r\nAnn,Bo,,,,2,,\r\n");
}

static void aliases_and_combined_points_are_kept(void **state) {
    ScText results = text_of(*state, "Left,b,FT,a.objective,b.objective,round\n");
    ScLoadRequest request = {.results.name = "results.csv"};
    SC_PUSH(*state, request.aliases, (ScColumnAlias){"a", "left"});
    SC_PUSH(*state, request.aliases, (ScColumnAlias){"vp", "FT"});
    ScGrid rows = fixture(*state, "Ann");
    rows.cells.items[4] = (ScGridCell){"3", true};
    rows.cells.items[5] = (ScGridCell){"-1", true};
    rows.cells.items[6] = (ScGridCell){"b", false};
    assert_null(append(&results, request, rows));
    assert_string_equal(results.bytes,
                        "Left,b,FT,a.objective,b.objective,round\nAnn,Bo,3--1,0,1,2\n");
}

static ScText encoded(ScArena *arena, const char *text, ScEncoding encoding) {
    ScText bytes = {.arena = arena};
    assert_true(sc_encode(&bytes, text, strlen(text), encoding));
    return bytes;
}

static void utf16_stays_as_it_is(void **state) {
    static const char *const marks[] = {"\xff\xfe", "\xfe\xff"};
    for (size_t i = 0; i < SC_COUNT(marks); i++) {
        ScEncoding encoding = sc_encoding_of(marks[i], 2);
        ScText old = encoded(*state, "\ufeffa\tb\tvp\tobjective\r\nZoë\tDi\t1-0", encoding);
        ScText wanted = encoded(
            *state, "\ufeffa\tb\tvp\tobjective\tround\r\nZoë\tDi\t1-0\r\n李😀\tBo\t\t\t2\r\n",
            encoding);
        assert_memory_equal(after(old, "results.csv", "李😀"), wanted.bytes, wanted.length + 1);
    }
}

static void a_refusal_gives_its_cause(void **state) {
    static const char *const cases[][2] = {
        {HEAD "\n1,Jos\xe9,Di,1-0,a\n", "saved as Windows-1252, which cannot hold `Łukasz`"},
        {"PK\3\4", "it is a workbook"},
        {" [\n{\"a\": \"Ann\"}]", "it is JSON"},
        {HEAD ",A\n", "both called `A`"},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        ScText results = text_of(*state, cases[i][0]);
        ScLoadRequest request = {.results.name = "results.csv"};
        assert_non_null(strstr(append(&results, request, fixture(*state, "Łukasz")), cases[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(rows_follow_the_files_own_ways),
        ARENA_TEST(a_new_file_has_the_grids_columns),
        ARENA_TEST(only_needed_columns_join_the_header),
        ARENA_TEST(aliases_and_combined_points_are_kept),
        ARENA_TEST(utf16_stays_as_it_is),
        ARENA_TEST(a_refusal_gives_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
