#include "runtime/program/bytecode.h"

#include "compiler/compile.h"
#include "runtime/base/hash.h"
#include "runtime/show/listing.h"
#include "tests/support/arena.h"
#include "tests/support/random_rules.h"

#include <string.h>

enum { VERSION_AT = 8, CHECKSUM_AT = 16, HEADER = 24 };

static const char rules[] = "trait rating number\n"
                            "point vp number min 0 editable\n"
                            "point tp number primary\n"
                            "require vp < 900\n"
                            "when gap > 5 => self = 3, win\n"
                            "always => self += round(3 * vp / opp.vp)\n"
                            "rank by tp, rating, sos, among tied (vp), record\n"
                            "show record\n"
                            "team {\n  when gap.tp > 0 => win\n}\n";

static const char race[] = "sides 2 to 5\n"
                           "point pts number primary\n"
                           "always => self = all.place - place + sharing\n"
                           "rank by pts, direct, sos, gap.pts, lowest countback(place)\n"
                           "team {\n  counting 2\n}\n";

static ScProgram *compiled(ScArena *arena, const char *text) {
    const ScProgram *program = sc_compile_text(arena, "rules.score", text).program;
    assert_non_null(program);
    assert_null(sc_verify(arena, program));
    return (ScProgram *)program;
}

static ScText file_of(ScArena *arena, const ScProgram *program) {
    ScText file = {.arena = arena};
    sc_bytecode_write(&file, program);
    return file;
}

static void assert_says(const char *fault, const char *words) {
    assert_non_null(fault);
    if (!strstr(fault, words))
        fail_msg("\"%s\" does not say \"%s\"", fault, words);
}

static ScInstruction *first_op(const ScKernel *kernel, ScOp op) {
    ScInstruction *at = kernel->code.items;
    while (at->op != op)
        assert_true(++at < kernel->code.items + kernel->code.count);
    return at;
}

static ScFigure *first_figure(const ScLevel *level, ScFigureKind kind) {
    ScFigure *at = level->figures.items;
    while (at->kind != kind)
        assert_true(++at < level->figures.items + level->figures.count);
    return at;
}

/* Damages a fresh program, which `damage` sees as `program`, and expects the refusal. */
#define REFUSED(damage, words)                                                                     \
    (program = compiled(*state, rules), (void)(damage),                                            \
     assert_says(sc_verify(*state, program), words))
#define GAMES (&program->games)
#define PLAIN (&program->games.plain)

static void bad_instructions_are_refused(void **state) {
    ScProgram *program;
    REFUSED(PLAIN->code.items[0].op = (ScOp)200, "instruction 0: its opcode is unknown");
    REFUSED(first_op(PLAIN, SC_OP_ADD)->op = SC_OP_DIV, "does not run on this kind of number");
    REFUSED(PLAIN->code.items[0].target = 0, "not its to write");
    REFUSED(PLAIN->code.items[0].target = PLAIN->register_count, "not its to write");
    REFUSED(first_op(PLAIN, SC_OP_ADD)->args[2] = 1, "an operand too many");
    REFUSED(first_op(PLAIN, SC_OP_ADD)->args[0] = PLAIN->register_count, "holds nothing");
    REFUSED(first_op(PLAIN, SC_OP_ADD)->args[0] = first_op(PLAIN, SC_OP_ADD)->target, "register");
    REFUSED(first_op(PLAIN, SC_OP_CONST)->args[0] = 9999, "its constant is missing");
    REFUSED(PLAIN->pool.items[first_op(PLAIN, SC_OP_BAND)->args[1]] = 9999, "table is missing");
}

static void bad_kernels_are_refused(void **state) {
    ScProgram *program;
    REFUSED(PLAIN->lanes = SC_LANES_REAL, "for the wrong kind of number");
    REFUSED(PLAIN->register_count = SC_MAX_REGISTERS + 1, "wrong number of registers");
    REFUSED(PLAIN->setup = 9999, "wrong number of registers");
    REFUSED(PLAIN->outputs.count--, "wrong number of registers");
    REFUSED(PLAIN->outputs.items[0] = 9999, "an output holds nothing");
    REFUSED(PLAIN->inputs.items[0].index = 99, "an input that a match lacks");
    REFUSED(GAMES->general.inputs.items[0].kind = SC_FEED_WON, "an input that a match lacks");
}

static void bad_descriptions_are_refused(void **state) {
    ScProgram *program;
    REFUSED(program->sources.count = 1, "a source is missing");
    REFUSED(GAMES->primary = 99, "its list of points is wrong");
    REFUSED(GAMES->tallies.count = 1, "its list of tallies is wrong");
    REFUSED(GAMES->rank_by.items[0].figure = 99, "a ranking key has no figure");
    REFUSED(GAMES->show.items[0].kind = SC_KEY_DIRECT, "a ranking key has no figure");
    REFUSED(GAMES->fields.items[1].scale = 0, "point 1: its bounds or scales are impossible");
    REFUSED(GAMES->fields.items[0].origin = SC_ORIGIN_BOARDS, "a game cannot have it");
    REFUSED(program->teams.fields.items[0].source = 99, "a team match cannot have it");
    REFUSED(first_figure(GAMES, SC_FIGURE_ADJUSTED)->index = 99, "its tally is missing");
    REFUSED(first_figure(GAMES, SC_FIGURE_TRAIT)->index = 1, "its trait is missing");
    REFUSED(first_figure(GAMES, SC_FIGURE_FORMULA)->kernel.inputs.items[0].index = 99,
            "an input that it cannot read");
}

#define SIDES_REFUSED(damage)                                                                      \
    (program = compiled(*state, race), (void)(damage),                                             \
     assert_says(sc_verify(*state, program), "its number of sides is impossible"))

static void bad_sides_are_refused(void **state) {
    ScProgram *program;
    SIDES_REFUSED(GAMES->sides.least = 1);
    SIDES_REFUSED(GAMES->sides.least = 6);
    SIDES_REFUSED(GAMES->sides.most = SC_MAX_SIDES + 1);
    SIDES_REFUSED(GAMES->sides.most = 0);
    SIDES_REFUSED(GAMES->sides.place = 99);
    SIDES_REFUSED(GAMES->fields.items[GAMES->sides.place].is_fact = true);
    SIDES_REFUSED(GAMES->fields.items[GAMES->sides.place].scale = 2);
    SIDES_REFUSED(program->teams.sides.most = 4);
    SIDES_REFUSED(program->teams.sides.most = 0);
    SIDES_REFUSED(program->teams.sides.counting = 6);
    SIDES_REFUSED(program->teams.sides.unfair_sum = 99);
    SIDES_REFUSED(program->teams.sides.is_everyone = true);
}

/* Files hold these numbers. */
static void feeds_and_figures_keep_their_numbers(void **state) {
    (void)state;
    const ScFeedKind feeds[] = {SC_FEED_FIELD,  SC_FEED_HOME,   SC_FEED_BYE,   SC_FEED_FORFEIT,
                                SC_FEED_PINNED, SC_FEED_WON,    SC_FEED_DREW,  SC_FEED_LOST,
                                SC_FEED_ROUND,  SC_FEED_OWN,    SC_FEED_THEIR, SC_FEED_BLANK,
                                SC_FEED_ABSENT, SC_FEED_MET,    SC_FEED_SEAT,  SC_FEED_SIDES,
                                SC_FEED_PLACED, SC_FEED_SHARING};
    const ScFigureKind figures[] = {
        SC_FIGURE_TOTAL, SC_FIGURE_ADJUSTED,  SC_FIGURE_PENALTIES, SC_FIGURE_ROUND_COUNT,
        SC_FIGURE_TRAIT, SC_FIGURE_FORMULA,   SC_FIGURE_SUM,       SC_FIGURE_AVG,
        SC_FIGURE_LEAST, SC_FIGURE_MOST,      SC_FIGURE_BEST,      SC_FIGURE_ENTRANT_COUNT,
        SC_FIGURE_WORST, SC_FIGURE_COUNTBACK, SC_FIGURE_LATEST,    SC_FIGURE_DROPPED,
        SC_FIGURE_PRIZED};
    for (size_t i = 0; i < SC_COUNT(feeds); i++)
        assert_int_equal(feeds[i], i);
    for (size_t i = 0; i < SC_COUNT(figures); i++)
        assert_int_equal(figures[i], i);
    assert_null(sc_feed_info(SC_COUNT(feeds)));
    assert_null(sc_figure_info(SC_COUNT(figures)));
}

static const char *fault_in(ScArena *arena, const char *bytes, size_t length) {
    const char *fault = NULL;
    assert_null(sc_bytecode_read(arena, bytes, length, &fault));
    return fault;
}

static void a_cut_or_changed_file_is_refused(void **state) {
    ScText file = file_of(*state, compiled(*state, rules));
    for (size_t length = 1; length < file.length; length++)
        assert_says(fault_in(*state, file.bytes, length), "cut short");
    assert_says(fault_in(*state, file.bytes, file.length + 1), "past its end");
    for (size_t at = 0; at < file.length; at++) {
        file.bytes[at] ^= 0x10;
        assert_non_null(fault_in(*state, file.bytes, file.length));
        file.bytes[at] ^= 0x10;
    }
    file.bytes[VERSION_AT]++;
    assert_says(fault_in(*state, file.bytes, file.length), "a later scorec");
}

static void exercise(ScArena *arena, const ScProgram *program) {
    ScText listing = {.arena = arena};
    sc_write_listing(&listing, program);
    ScScorer *scorer = sc_scorer_new(arena, &program->games);
    scorer->block.count = 1;
    sc_scorer_reset(scorer, 0);
    sc_scorer_run(scorer);
    sc_match_set_forfeit(scorer->block.matches, 0, true);
    sc_scorer_run(scorer);
}

static void rank_a_match(const void *bytes, size_t length) {
    ScRules *loaded;
    ScCard *card;
    ScLeague *league;
    size_t entrants[4];
    assert_int_equal(sc_rules_load(bytes, length, NULL, &loaded, NULL, 0), SC_OK);
    assert_int_equal(sc_card_new(loaded, NULL, &card), SC_OK);
    assert_int_equal(sc_league_new(loaded, NULL, &league), SC_OK);
    sc_card_sides(card, SC_COUNT(entrants));
    for (size_t side = 0; side < SC_COUNT(entrants); side++) {
        sc_league_enrol(league, (char[]){(char)('A' + side), '\0'}, &entrants[side]);
        sc_card_enter_place(card, (int)side, side / 2);
    }
    sc_league_add_sides(league, card, entrants, SC_COUNT(entrants), 1);
    sc_league_rank(league);
    sc_league_free(league);
    sc_card_free(card);
    sc_rules_free(loaded);
}

static void damage_behind_a_good_checksum_is_refused_or_harmless(void **state) {
    enum { TRIALS = 8000 };
    ScText files[] = {file_of(*state, compiled(*state, rules)),
                      file_of(*state, compiled(*state, race))};
    uint64_t seed = 1;
    size_t accepted = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        ScArena *arena = sc_arena_child(*state);
        ScText file = files[trial >= TRIALS / 2];
        unsigned char *bytes = sc_copy(arena, file.bytes, file.length, 1);
        for (size_t changes = 0; changes <= trial % 3; changes++) {
            int64_t at = random_between(&seed, HEADER, (int64_t)file.length - 1);
            bytes[at] = (unsigned char)random_between(&seed, 0, trial % 2 ? 20 : UINT8_MAX);
        }
        uint64_t checksum = sc_hash(0, bytes + HEADER, file.length - HEADER);
        for (size_t i = 0; i < sizeof checksum; i++)
            bytes[CHECKSUM_AT + i] = (unsigned char)(checksum >> 8 * i);
        const char *fault = NULL;
        const ScProgram *program = sc_bytecode_read(arena, bytes, file.length, &fault);
        if (program)
            exercise(arena, program);
        else
            assert_says(fault, "the file is damaged");
        if (program && sc_has_places(&program->games))
            rank_a_match(bytes, file.length);
        accepted += program != NULL;
        sc_arena_free(arena);
    }
    assert_in_range(accepted, 1, TRIALS - 1);
}

static void a_formula_needs_matches_only_if_what_it_reads_does(void **state) {
    const ScProgram *program = compiled(*state, rules);
    ScText file = file_of(*state, program);
    const char *fault = NULL;
    const ScProgram *both[] = {program, sc_bytecode_read(*state, file.bytes, file.length, &fault)};
    for (size_t i = 0; i < SC_COUNT(both); i++) {
        assert_true(sc_table_needs_matches(&both[i]->games, &both[i]->games.rank_by));
        assert_false(sc_table_needs_matches(&both[i]->games, &both[i]->games.primary_key));
    }
    program = compiled(*state, "measure twice = 2 * sos\nrank by twice + wins\n");
    assert_true(sc_table_needs_matches(&program->games, &program->games.rank_by));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(bad_instructions_are_refused),
        ARENA_TEST(bad_kernels_are_refused),
        ARENA_TEST(bad_descriptions_are_refused),
        ARENA_TEST(bad_sides_are_refused),
        ARENA_TEST(feeds_and_figures_keep_their_numbers),
        ARENA_TEST(a_cut_or_changed_file_is_refused),
        ARENA_TEST(damage_behind_a_good_checksum_is_refused_or_harmless),
        ARENA_TEST(a_formula_needs_matches_only_if_what_it_reads_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
