#include "runtime/base/hash.h"
#include "runtime/sheet/cell.h"
#include "tests/support/arena.h"

#include <string.h>

/* Each row as `line:cell|cell|cell;`, with `!` after a malformed one. */
static uint32_t describe(ScText *out, const char *text, size_t length, char separator,
                         uint32_t line) {
    char *bytes = memcpy(sc_alloc(out->arena, length + SC_CELL_PADDING, 1), text, length);
    ScCsv csv = {bytes, bytes + length, separator, line};
    ScCell cells[3];
    for (ScCsvRow row; sc_csv_row(&csv, cells, SC_COUNT(cells), &row);)
        sc_text_printf(out, "%u:%.*s|%.*s|%.*s%s;", row.line, SC_CELL_ARGUMENTS(cells[0]),
                       SC_CELL_ARGUMENTS(cells[1]), SC_CELL_ARGUMENTS(cells[2]),
                       row.fault ? "!" : "");
    return csv.lines;
}

static void rows_are_split_and_tidied(void **state) {
    static const char *const cases[][2] = {
        {"a,b,c\r\nd\re,f\n\n , ,\ng", "0:a|b|c;1:d||;2:e|f|;5:g||;"},
        {" a b ,\tc;d\t,\xc2\xa0z\xc2\xa0", "0:a b|c;d|z;"},
        {" \"a,\"\"b\"\"\" ,\"c\r\nd\",5\"\ne", "0:a,\"b\"|c\nd|5\";2:e||;"},
        {"'=1,''-2,'tis", "0:=1|'-2|'tis;"},
        {"\"a;'=1,' -2\",\"b;''@c;'tis\"", "0:a;=1, -2|b;'@c;'tis|;"},
        {"a rather long first cell,and a second that is longer still,c,d",
         "0:a rather long first cell|and a second that is longer still|c;"},
        {"\"a\"b,c\nd", "0:a|c|!;1:d||;"},
        {"a\n\"b,c\n", "0:a||;1:b,c||!;"},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        ScText out = {.arena = *state};
        describe(&out, cases[i][0], strlen(cases[i][0]), ',', 0);
        assert_string_equal(sc_text_string(&out), cases[i][1]);
    }
}

static void a_cut_never_changes_the_rows(void **state) {
    static const char alphabet[] = "\"\",,\t\r\n\n xy";
    uint64_t seed = 1;
    size_t cuts = 0;
    for (int trial = 0; trial < 20000; trial++) {
        char text[40], separator = trial % 2 ? ',' : '\t';
        for (size_t i = 0; i < sizeof text; i++)
            text[i] = alphabet[sc_next_random(&seed) % (sizeof alphabet - 1)];
        size_t cut = sc_csv_whole_rows(text, sc_next_random(&seed) % sizeof text, separator);
        cuts += cut > 0;
        ScArena *arena = sc_arena_child(*state);
        ScText whole = {.arena = arena}, parts = {.arena = arena};
        describe(&whole, text, sizeof text, separator, 0);
        describe(&parts, text + cut, sizeof text - cut, separator,
                 describe(&parts, text, cut, separator, 0));
        assert_string_equal(sc_text_string(&parts), sc_text_string(&whole));
        sc_arena_free(arena);
    }
    assert_true(cuts > 10000);
}

/* Long enough that only its end is looked at, if that has a quote that tells. */
static void a_long_text_is_cut_after_its_last_row(void **state) {
    static const char *const cells[] = {"x",           "\"x\"",     "\"x,\"", "\"\n\"", "\"\"",
                                        "\"x\"\"\n\"", " \"x\ny\"", "5\"",    "5\"\""};
    uint64_t seed = 1;
    for (int trial = 0; trial < 500; trial++) {
        ScText text = {.arena = *state};
        size_t length = 1500 + sc_next_random(&seed) % 100, last_row = 0;
        size_t first = sc_next_random(&seed) % SC_COUNT(cells);
        while (text.length < length) {
            sc_text_add(&text, cells[first + sc_next_random(&seed) % (SC_COUNT(cells) - first)]);
            bool ends_row = sc_next_random(&seed) % (trial % 2 ? 3 : 400) == 0;
            sc_text_add(&text, ends_row ? "\n" : ",");
            last_row = ends_row && text.length <= length ? text.length : last_row;
        }
        assert_int_equal(sc_csv_whole_rows(text.bytes, length, ','), last_row);
    }
}

/* The row is moved along, so that each of its bytes meets the edge of a window of stops. */
static void cells_are_tidied_wherever_they_lie(void **state) {
    static const char *const cases[][2] = {{"b ,c\n", "b|c"},
                                           {" b,c\n", "b|c"},
                                           {"b,c\xc2\xa0\n", "b|c"},
                                           {"'=b,c\n", "=b|c"},
                                           {"\" b, c\",\"\"\n", "b, c|"},
                                           {"\"b,c\",\",d,\"\n", "b,c|,d,"},
                                           {"\"O'Neil, Al \",c\n", "O'Neil, Al|c"},
                                           {"b,\"c,'=1\"\n", "b|c,=1"},
                                           {"b,\"c;'=1\"\r\n", "b|c;=1"}};
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        for (int width = 1; width < 140; width++) {
            const char *row = sc_format(*state, "%0*d,%s", width, 0, cases[i][0]);
            ScText out = {.arena = *state};
            describe(&out, row, strlen(row), ',', 0);
            assert_string_equal(out.bytes, sc_format(*state, "0:%0*d|%s;", width, 0, cases[i][1]));
        }
    }
}

static ScCell cell_of(const char *text) {
    return (ScCell){text, strlen(text)};
}

static void pairs_keep_their_signs(void **state) {
    static const char *const cases[][2] = {{"1200-1000", "1200|1000"},
                                           {"-2--5", "-2|-5"},
                                           {"0.5 : -1", "0.5|-1"},
                                           {"−2 – −5", "−2|−5"},
                                           {"'½—1½", "½|1½"}};
    ScCell halves[2];
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        assert_true(sc_cell_pair(cell_of(cases[i][0]), halves));
        assert_string_equal(sc_format(*state, "%.*s|%.*s", SC_CELL_ARGUMENTS(halves[0]),
                                      SC_CELL_ARGUMENTS(halves[1])),
                            cases[i][1]);
    }
    assert_false(sc_cell_pair(cell_of("-3"), halves));
    assert_false(sc_cell_pair(cell_of("3-"), halves));
}

static void only_numbered_rounds_are_numbers(void **state) {
    (void)state;
    static const char *const threes[] = {"3", "03", "3.0", "R3", "round 3", "Matchday 3"};
    static const char *const names[] = {"Final", "Round of 16", "1/8", "-3", "3.5", "QF3", "R"};
    uint32_t round;
    for (size_t i = 0; i < SC_COUNT(threes); i++) {
        assert_true(sc_cell_round(cell_of(threes[i]), &round));
        assert_int_equal(round, 3);
    }
    for (size_t i = 0; i < SC_COUNT(names); i++)
        assert_false(sc_cell_round(cell_of(names[i]), &round));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(rows_are_split_and_tidied),
        ARENA_TEST(a_cut_never_changes_the_rows),
        ARENA_TEST(a_long_text_is_cut_after_its_last_row),
        ARENA_TEST(cells_are_tidied_wherever_they_lie),
        ARENA_TEST(pairs_keep_their_signs),
        cmocka_unit_test(only_numbered_rounds_are_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
