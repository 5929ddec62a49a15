#include "runtime/load/load.h"
#include "runtime/base/hash.h"
#include "runtime/model/table.h"
#include "tests/support/arena.h"
#include "tests/support/duel.h"
#include "tests/support/scarcity.h"

#include <inttypes.h>
#include <string.h>

static void describe_table(ScText *out, const ScTable *table, const ScSection *section) {
    const char *labels[] = {section->division, section->stage, section->group};
    for (size_t i = 0; i < SC_COUNT(labels); i++)
        if (labels[i])
            sc_text_printf(out, "[%s]", labels[i]);
    for (size_t seat = 0; seat < table->entrants.count; seat++)
        sc_text_printf(out, "%s %" PRId64 "\n", sc_table_entrant(table, seat)->name,
                       sc_table_total(table, seat, DUEL_TALLY_VP));
    SC_EACH(const ScAdjustment, adjustment, table->adjustments)
        sc_text_printf(out, "%s adjusted by %" PRId64 "\n",
                       sc_table_entrant(table, adjustment->entrant)->name, adjustment->amount.num);
}

/* Each diagnostic, then each entrant's vp. */
static const char *loaded(ScArena *arena, ScLoadRequest request) {
    ScDiagnostics diagnostics = {.arena = arena};
    const ScResults *results = sc_load(arena, duel_program(arena), &request, &diagnostics);
    ScText out = {.arena = arena};
    SC_EACH(ScDiagnostic *const, diagnostic, diagnostics.list)
        sc_text_printf(&out, "%u: %s\n", (*diagnostic)->line, (*diagnostic)->message);
    const ScTable *tables = results ? sc_tables_of_sections(arena, results->games) : NULL;
    for (size_t t = 0; results && t < results->games->sections.count; t++)
        describe_table(&out, &tables[t], &results->games->sections.items[t]);
    return sc_text_string(&out);
}

/* No file for NULL. */
static ScDataFile saved(const char *text) {
    return text ? (ScDataFile){"saved.csv", text, .length = strlen(text)} : (ScDataFile){0};
}

static const char *outcome(ScArena *arena, const char *text, unsigned threads) {
    return loaded(arena,
                  (ScLoadRequest){.results = saved(text), .through = SC_NONE, .threads = threads});
}

#define HEAD "a,b,vp,objective"

/* The files' contents, and what comes of them. */
static const struct {
    const char *results, *entrants, *adjustments, *division, *expected;
    uint32_t through;
} EVENTS[] = {
    {HEAD, .expected = ""},
    {"", .expected = "1: the file is empty\n"},
    {"a,b,vp,VP\nAnn,Bo,1-0,1-0\n",
     .expected = "1: columns 3 and 4 are both called `VP`\n"
                 "1: there is no column `objective`, nor `a.objective` and `b.objective`\n"},
    {HEAD ",forfeit\nbye,Ann,0-4,,\nBo,Cy,,,b\nDi,Ann,,,\n",
     .expected = "Ann 4\nBo 0\nCy 0\nDi 0\n"},
    {"a,b,a.vp,b.vp,objective,override.b.vp\nAnn,Bo,1,,,7\nAnn,Bo,1,2,,\n",
     .expected = "Ann 2\nBo 9\n"},
    {"a,b,a.vp,b.vp,objective\nAnn,Bo,1,,\nAnn,ann,1,2,\nAnn,Bo,1.5,2,\nAnn,Bo,1,1000001,\nAnn,Bo,"
     "1,2x,\n,,1,2,\nAnn,Bo,1,2,,3\nAnn,\"Bo",
     .expected = "2: `b.vp` is empty, but other results are entered for this match\n"
                 "3: `Ann` is on both sides of this match\n"
                 "4: `a.vp` is 1.5, but must be a whole number\n"
                 "5: `b.vp` is 1000001, but must be at most 1000000\n"
                 "6: `b.vp` is `2x`, but must be a number\n"
                 "7: this row names neither side\n"
                 "8: this row has more cells than the header\n"
                 "9: a quote opens in this row and is never closed\n"},
    {HEAD ",round\nAnn,Bo,1-2,,R1\nAnn,Cy,4-8,,Final\n",
     .adjustments = "name,vp,round\nAnn,-1,1\nCy,-2,final\n", .through = 1,
     .expected = "3: the round `Final` has no number, so it counts as round 2\nAnn 1\nCy 0\nBo "
                 "2\nAnn adjusted by -1\n"},
    {HEAD ",round\nAnn,Bo,1-2,,Final\nAnn,Cy,4-8,,1\n",
     .expected = "2: the round `Final` has no number, so it counts as round 1\n"
                 "3: this is round 1, but `Final` above was counted as that round\n"},
    {HEAD "\nann,bo,1-2,\n", "name,group,dropped\nAnn,A,\nBo,a,1\nCy,B,no\nDi,B,yes\n",
     .expected = "[A]Ann 1\nBo 2\n[B]Cy 0\n"},
    {HEAD ",group\nAnn,Bo,1-2,,A\n", "name\nAnn\nBo\nCy\n", .expected = "[A]Ann 1\nBo 2\nCy 0\n"},
    {HEAD ",stage\nAnn,Bo,1-2,,groups\nAnn,Cy,4-8,,cup\n", "name,group\nAnn,A\nBo,A\nCy,B\nDi,B\n",
     .expected = "[groups][A]Ann 1\nBo 2\n[cup]Ann 4\nCy 8\n[groups][B]Cy 0\nDi 0\n"},
    {HEAD "\nAnn,Bo,1-2,\n", "name,division\nAnn,One\nBo,Two\n",
     .expected = "2: `Ann` is in division `One`, but `Bo` is in division `Two`\n"},
    {HEAD "\nAnn,Bob,1-2,\nBob,Ann,1-2,\n", "name\nAnn\nBo\n",
     .expected = "2: `Bob` is not among the entrants\n"},
    {HEAD, "name\nAnn\nANN\n", .expected = "3: `ANN` is already listed, on line 2\n"},
    {HEAD ",division\nAnn,Bo,1-2,,Élite\nCy,Di,4-8,,Open\n",
     .adjustments = "name,vp\nCy,-1\nBo,3\n", .division = "ÉLITE",
     .expected = "[Élite]Ann 1\nBo 2\nBo adjusted by 3\n"},
    {HEAD ",division\nAnn,Bo,1-2,,Open\n", .division = "Opne",
     .expected = "0: there is no division `Opne`\n"},
    {HEAD ",group\nAnn,Bo,1-2,,A\nAnn,Cy,4-8,,B\n",
     .adjustments = "name,vp,group\nAnn,1,\nBo,1,B\nBo,1,C\nEd,1,\nBo,lots,\n",
     .expected =
         "2: `Ann` is in more than one group, and this adjustment does not say which\n"
         "3: `Bo` is not in group `B`\n4: there is no group `C`\n5: there is no entrant `Ed`\n"
         "6: `vp` is `lots`, but must be a number\n"},
    {HEAD, .adjustments = "name,vp,objectve\n",
     .expected = "1: the column `objectve` is not read, but its header is nearly `objective`\n"},
    {HEAD, .adjustments = "name,amount\n", .expected = "1: no column names a point to adjust\n"},
};

static void small_events_load_as_expected(void **state) {
    for (size_t i = 0; i < SC_COUNT(EVENTS); i++) {
        ScLoadRequest request = {.results = saved(EVENTS[i].results),
                                 .entrants = saved(EVENTS[i].entrants),
                                 .adjustments = saved(EVENTS[i].adjustments),
                                 .division = EVENTS[i].division,
                                 .through = EVENTS[i].through ? EVENTS[i].through : SC_NONE};
        assert_string_equal(loaded(*state, request), EVENTS[i].expected);
    }
}

static void an_alias_must_have_an_effect(void **state) {
    ScLoadRequest request = {.results = saved("a,b,FT,objective\nAnn,Bo,1-2,\n"),
                             .through = SC_NONE};
    SC_PUSH(*state, request.aliases, (ScColumnAlias){"VP", "ft"});
    assert_string_equal(loaded(*state, request), "Ann 1\nBo 2\n");
    SC_PUSH(*state, request.aliases, (ScColumnAlias){"round", "Week"});
    assert_string_equal(loaded(*state, request),
                        "0: `column` round=Week has no effect: there is no column `Week`\n");
}

static void names_match_in_any_form(void **state) {
    const char *text = "\xef\xbb\xbf"
                       "A,B,VP,Objective\n"
                       "José  Núñez,Straße,1-2,STRASSE\n"
                       "STRASSE,JOSE\u0301\u00a0NÚÑEZ\u200b,10:20,\n";
    assert_string_equal(outcome(*state, text, 1), "José Núñez 21\nStraße 12\n");
}

static void long_names_that_start_alike_stay_apart(void **state) {
    const char *text = "a,b,vp,objective\n"
                       "The Honourable Company of A,The Honourable Company of B,1-2,\n"
                       "The Honourable Company of B,The Honourable Company o,4-8,\n";
    assert_string_equal(outcome(*state, text, 1), "The Honourable Company of A 1\n"
                                                  "The Honourable Company of B 6\n"
                                                  "The Honourable Company o 8\n");
}

enum { MANY_ROWS = 40000, LINES_PER_ROW = 3 };

/* Several chunks' worth, with each name in two spellings and line breaks inside quotes. */
static const char *many_rows(ScArena *arena, int bad_every) {
    ScText text = {.arena = arena};
    sc_text_add(&text, "a,b,vp,objective,group,notes\r\n");
    uint64_t seed = 7;
    for (int row = 1; row <= MANY_ROWS; row++) {
        uint64_t random = sc_next_random(&seed);
        sc_text_printf(&text, "%s %d,Bo %d,%d-1,%s,%d,\"x,y,1-0\r\n\"\"z\n\"\r\n",
                       random >> 60 & 1 ? "Ann" : "ANN", (int)(random % 5000), row % 7, row,
                       row % bad_every ? "a" : "both", row % 3);
    }
    return text.bytes;
}

static void threads_change_nothing(void **state) {
    const char *text = many_rows(*state, MANY_ROWS + 1), *alone = outcome(*state, text, 1);
    assert_non_null(strstr(alone, "Bo 6 1905\n"));
    for (unsigned threads = 2; threads <= 5; threads += 3)
        assert_true(strcmp(outcome(*state, text, threads), alone) == 0);
}

static void errors_keep_their_lines_on_any_threads(void **state) {
    enum { BAD_EVERY = 1700 };
    const char *text = many_rows(*state, BAD_EVERY);
    ScText expected = {.arena = *state};
    for (int bad = 1; bad <= SC_LISTED_FOR_DATA; bad++)
        sc_text_printf(&expected, "%d: both sides hold `objective`, but only one can\n",
                       2 + (bad * BAD_EVERY - 1) * LINES_PER_ROW);
    for (unsigned threads = 1; threads <= 4; threads++)
        assert_string_equal(outcome(*state, text, threads), expected.bytes);
}

static void a_row_has_a_longest_length(void **state) {
    static const char row[] = "Ann,Bo,1-2,,";
    for (size_t extra = 0; extra < 2; extra++) {
        ScText text = {.arena = *state};
        sc_text_printf(&text, "a,b,vp,objective,notes\n%s", row);
        sc_text_repeat(&text, 'x', SC_LONGEST_ROW - sizeof row + extra);
        sc_text_add(&text, "\nAnn,Bo,1-2,,\n");
        assert_string_equal(
            outcome(*state, text.bytes, 2),
            extra ? "2: this row is over 1 MiB long; a quote may have been left open\n"
                  : "Ann 2\nBo 4\n");
    }
}

static void load_three_files(void *arena) {
    ScLoadRequest request = {.results = saved("a,b,vp,objective\nZoë,Bo,1-2,a\nBo,,,\n"),
                             .entrants = saved("name\nZoë\nBo\nCy\n"),
                             .adjustments = saved("name,vp\nCy,-1\n"),
                             .through = SC_NONE,
                             .keep = SC_KEEP_ENTRIES};
    ScDiagnostics diagnostics = {.arena = arena};
    assert_non_null(sc_load(arena, duel_program(arena), &request, &diagnostics));
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    assert_true(fail_each_allocation(load_three_files) > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(small_events_load_as_expected),
        ARENA_TEST(an_alias_must_have_an_effect),
        ARENA_TEST(names_match_in_any_form),
        ARENA_TEST(long_names_that_start_alike_stay_apart),
        ARENA_TEST(threads_change_nothing),
        ARENA_TEST(errors_keep_their_lines_on_any_threads),
        ARENA_TEST(a_row_has_a_longest_length),
        ARENA_TEST(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
