/* Each priority of Swiss pairing, on fields small enough to work out on paper. */
#include "runtime/event/matching/pairing.h"
#include "tests/support/arena.h"
#include "tests/support/scarcity.h"

#include <string.h>

enum { MOST = 8 };

/* Entrants are A, B, C, ... in pairing order. Most strings have a character for each. */
typedef struct {
    const char *groups, *byes;
    const char *met;         /* pairs of letters, with spaces between */
    const char *wishes[2];   /* `.` for no class */
    const char *sides[MOST]; /* by entrant: `h` or `a` for each match so far */
    const char *floats;      /* `u` or `d` for one who was paired up or down, else `.` */
    ScPairMethod method;
} Field;

static ScSwissEntrant entrant_of(ScArena *arena, const Field *field, size_t i) {
    uint32_t *classes = SC_NEW_ARRAY(arena, uint32_t, 2);
    for (size_t wish = 0; wish < 2 && field->wishes[wish]; wish++)
        classes[wish] = field->wishes[wish][i] == '.' ? SC_NONE : (uint32_t)field->wishes[wish][i];
    ScSwissEntrant entrant = {.score_group = (uint32_t)(field->groups[i] - '0'),
                              .byes = field->byes ? (uint32_t)(field->byes[i] - '0') : 0,
                              .ups = field->floats && field->floats[i] == 'u',
                              .downs = field->floats && field->floats[i] == 'd',
                              .classes = classes};
    for (const char *side = field->sides[i]; side && *side; side++) {
        entrant.last_home = *side == 'h' ? 1 : -1;
        entrant.home_balance += entrant.last_home;
    }
    for (size_t at = 0; field->met && at < strlen(field->met); at += 3)
        for (size_t side = 0; side < 2; side++)
            if ((size_t)(field->met[at + side] - 'A') == i)
                SC_PUSH(arena, entrant.met, (uint32_t)(field->met[at + 1 - side] - 'A'));
    return entrant;
}

/* Such as "AB CD E", where E has the bye. */
static const char *paired(ScArena *arena, Field field) {
    ScSwissEntrant entrants[MOST];
    ScSwissRound round = {.entrants = entrants,
                          .count = strlen(field.groups),
                          .class_count = (field.wishes[0] != NULL) + (field.wishes[1] != NULL),
                          .balance_home = field.sides[0] != NULL,
                          .method = field.method};
    for (size_t i = 0; i < round.count; i++)
        entrants[i] = entrant_of(arena, &field, i);
    ScSwissPairing pairing = sc_pair_swiss(arena, &round);
    char *text = SC_NEW_ARRAY(arena, char, 2 * MOST), *end = text;
    SC_EACH(const ScPair, pair, pairing.pairs) {
        *end++ = (char)('A' + pair->home);
        *end++ = (char)('A' + pair->away);
        *end++ = ' ';
    }
    if (pairing.bye != SC_NONE)
        *end = (char)('A' + pairing.bye);
    else if (end > text)
        end[-1] = 0;
    return text;
}

#define EXPECT(pairs, ...)                                                                         \
    assert_string_equal(paired(*state, (Field){.groups = __VA_ARGS__}), pairs)

static void neighbours_meet(void **state) {
    EXPECT("", "");
    EXPECT("A", "0");
    EXPECT("AB CD EF G", "0000000");
    EXPECT("AC BD EF", "000000", .met = "AB");
    EXPECT("AB CE DF", "000000", .met = "CD");
}

static void rematches_are_as_few_as_can_be(void **state) {
    EXPECT("AD BC", "0112", .met = "AB CD AC BD");
    EXPECT("AB", "01", .met = "AB");
    EXPECT("AC BD", "0011", .met = "AB AB CD AC BD AD BC");
    EXPECT("AB CD", "0000", .met = "AB AB AC BD AD BC");
}

static void the_bye_goes_to_the_lowest_with_the_fewest(void **state) {
    EXPECT("AB CD E", "01112"); /* scores of 6, 4, 4, 4 and 2 */
    EXPECT("AB CD E", "00112", .byes = "11000");
    EXPECT("AB DE C", "00112", .byes = "00011");
    EXPECT("AB C", "012", .byes = "001", .met = "AC BC");
    EXPECT("AB C", "000", .wishes = {"xx."});
}

static void wishes_come_after_rematches_and_before_groups(void **state) {
    EXPECT("AC BD", "0011", .wishes = {"xx.."});
    EXPECT("AB CD", "0000", .wishes = {"xx.."}, .met = "AC AD");
    EXPECT("AD BC", "0000", .wishes = {"xxyy", "xyxy"});
    EXPECT("AC BD", "0000", .wishes = {"xx..", "xyxy"}, .met = "AD");
    EXPECT("AB CD", "0000", .wishes = {"x.x.", "xxyy"}, .met = "AD");
}

static void moves_across_groups_are_few_and_short(void **state) {
    EXPECT("AB CD", "0112");
    EXPECT("AC BD EF", "000011", .met = "CD");
    EXPECT("AC BD EF", "000111", .met = "AB");
}

static void sides_are_balanced_within_groups(void **state) {
    EXPECT("CA DB", "0000", .sides = {"h", "h", "a", "a"});
    EXPECT("BA CD", "0011", .sides = {"h", "h", "a", "a"});
    EXPECT("BA", "00", .sides = {"ah", "ha"});
    EXPECT("CA DB", "0000", .sides = {"hh", "hh", "ah", "ah"});
}

static void halves_slide_or_fold(void **state) {
    EXPECT("AE BF CG DH", "00000000", .method = SC_PAIR_SLIDE);
    EXPECT("AH BG CF DE", "00000000", .method = SC_PAIR_FOLD);
    EXPECT("AD BE CF G", "0000000", .method = SC_PAIR_SLIDE);
    EXPECT("AE BF CG D", "0000000", .byes = "0000111", .method = SC_PAIR_SLIDE);
    EXPECT("AC BD EF GH", "00000111", .method = SC_PAIR_SLIDE);
    EXPECT("AB CD EH FG", "00011111", .method = SC_PAIR_FOLD);
}

static void halves_depart_little_and_low_down(void **state) {
    EXPECT("AF BE CG DH", "00000000", .met = "AE", .method = SC_PAIR_SLIDE);
    EXPECT("AE BG CF DH", "00000000", .met = "BF", .method = SC_PAIR_SLIDE);
    EXPECT("AH BG CE DF", "00000000", .met = "DE", .method = SC_PAIR_FOLD);
    EXPECT("AB CE DG FH", "00011111", .met = "CD", .method = SC_PAIR_SLIDE);
    EXPECT("AD BC", "0000", .wishes = {"x.x."}, .method = SC_PAIR_SLIDE);
    EXPECT("DA BC", "0000", .sides = {"h", "a", "h", "a"}, .method = SC_PAIR_SLIDE);
    EXPECT("AB CD", "0000", .met = "AC AD", .method = SC_PAIR_SLIDE);
}

static void floats_are_shared_out(void **state) {
    EXPECT("AC BD EF", "000111", .floats = "..d...");
    EXPECT("AB CE DF", "000111", .floats = "...u..");
    EXPECT("AB CD EF", "000111", .floats = "..ud..");
    EXPECT("AB CD", "0112", .floats = "duu.");
    EXPECT("AC BD EF", "000001", .floats = "dddd..", .method = SC_PAIR_SLIDE);
    EXPECT("AD BE CF", "000001", .floats = "...dd.", .method = SC_PAIR_SLIDE);
}

static void pair_a_field(void *arena) {
    paired(arena, (Field){.groups = "0001122", .met = "AB AC AD", .wishes = {"xxxx..."}});
    paired(arena, (Field){.groups = "0000011", .met = "AC", .method = SC_PAIR_SLIDE});
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    assert_true(fail_each_allocation(pair_a_field) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(neighbours_meet),
        ARENA_TEST(rematches_are_as_few_as_can_be),
        ARENA_TEST(the_bye_goes_to_the_lowest_with_the_fewest),
        ARENA_TEST(wishes_come_after_rematches_and_before_groups),
        ARENA_TEST(moves_across_groups_are_few_and_short),
        ARENA_TEST(sides_are_balanced_within_groups),
        ARENA_TEST(halves_slide_or_fold),
        ARENA_TEST(halves_depart_little_and_low_down),
        ARENA_TEST(floats_are_shared_out),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
