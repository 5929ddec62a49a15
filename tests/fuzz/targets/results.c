/* An event's files, which are read, ranked, replayed, paired and edited. The first byte picks the
   rules and the job. Then come the results and, each after the text of DIVIDER, any entrants and
   adjustments.
 */
#include "runtime/program/bytecode.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

#define DIVIDER "\n====\n"
#define GAMES                                                                                      \
    "point vp number min 0 step 0.5 editable kill\npoint obj player editable default 0\n"          \
    "fact overtime flag default 0\npoint tp number primary\n"                                      \
    "when gap > 0 => self = 3, win\nwhen obj and not overtime => self +1\n"

static const char *const RULE_SETS[] = {
    GAMES "rank by tp, gap.vp\n",
    GAMES "rank by tp, among tied (tp, vp) repeat, direct, sos, path, best(2, vp), random\n",
    GAMES "team {\n point mp number primary\n cap min 1 max 9\n when gap.tp > 0 => self = 2, win\n"
          " rank by mp, sos\n}\n",
    "use tennis\n",
    GAMES "trait rating number\nrank by tp, random\nevent {\n invite top 8 by rating\n"
          " stage groups {\n round_robin 2 groups\n advance 2\n }\n"
          " stage swiss {\n swiss 1 rounds\n carry\n advance 3\n }\n"
          " stage finals { knockout seeded, double }\n prize \"Cup\" to place 1\n}\n",
    "use sailing\nteam { counting 2 }\n",
    "use combat_jr_free_for_all\n",
    ("use commander\nevent {\n stage pods {\n swiss 1 rounds\n advance 6\n }\n"
     " stage cut {\n knockout seeded\n advance 2 per match\n }\n}\n"),
    GAMES "trait club text\ntrait role text\nevent {\n stage swiss {\n swiss 4 rounds\n"
          " pair slide\n balance floats\n balance tables\n avoid same club\n"
          " until wins == 3 or losses == 3\n spare where role == \"spare\"\n advance 4\n }\n"
          " stage cut {\n knockout seeded, double, single_final\n best of 3, final 1\n }\n"
          " prize \"Best\" to place 1 per club where not prized\n}\n",
    GAMES "trait club text\nrank by tp, random\nevent {\n stage groups {\n"
          " round_robin 3 groups twice\n avoid same club\n balance home\n advance 1, best 2\n }\n"
          " stage finals {\n knockout seeded, third_place\n legs 2, final 1\n avoid same group\n"
          " rank by gap.vp, random\n }\n}\n",
    GAMES "team { when gap.tp > 0 => win }\nevent {\n stage league {\n swiss 2 rounds of teams\n"
          " lineup 2\n advance 3\n }\n stage finals { knockout drawn }\n"
          " prize \"Star\" to highest vp of players\n}\n",
};

/* Compiling would take longer than the rest of a trial, so the bytecode is kept. */
static ScFile rules_for(unsigned char choice) {
    static ScText compiled[SC_COUNT(RULE_SETS)];
    static ScArena *keeper;
    size_t index = choice % SC_COUNT(RULE_SETS);
    keeper = keeper ? keeper : sc_arena_new(NULL);
    if (!compiled[index].arena) {
        const ScProgram *program =
            compile_alone(keeper, RULE_SETS[index], strlen(RULE_SETS[index])).program;
        expect(program, "the rules compile");
        compiled[index].arena = keeper;
        sc_bytecode_write(&compiled[index], program);
    }
    return (ScFile){"rules.scb", compiled[index].bytes, compiled[index].length};
}

/* A copy of the bytes up to the next divider, with nothing after them to hide a read too far. */
static ScFile next_part(const char *name, const ScText *input, size_t *at) {
    size_t start = *at, end = start;
    while (end < input->length && strncmp(input->bytes + end, DIVIDER, strlen(DIVIDER)) != 0)
        end++;
    *at = end + strlen(DIVIDER);
    void *bytes = malloc(end > start ? end - start : 1);
    expect(bytes, "memory is enough");
    sc_arena_defer(input->arena, free, bytes);
    return (ScFile){name, memcpy(bytes, input->bytes + start, end - start), end - start};
}

static void ask(const ScRequest *request) {
    ScAnswer *answer = sc_answer_new(request, NULL, NULL);
    expect(answer, "memory is enough");
    expect(sc_answer_status(answer) != SC_JOB_MISUSED, "the request is sound");
    expect(sc_answer_status(answer) == SC_JOB_DONE || sc_answer_diagnostic(answer, 0),
           "a refusal has a reason");
    sc_answer_free(answer);
}

/* Adds the first part to a new file: as results, or as a list of entrants. */
static void add_from(const ScFile files[2], bool as_entrants) {
    const char *operands[] = {files[0].name, "new.csv"};
    const ScOption options[] = {{"from", files[1].name}, {"in", "entrants"}, {"entrants", "who"}};
    ask(&(ScRequest){"enter", operands, 2, options, as_entrants ? 3 : 1, files, 2, false});
}

void fuzz(ScArena *arena, ScText input) {
    static const struct {
        const char *name;
        ScOption option;
        const char *line; /* or NULL */
    } jobs[] = {{"run", {"format", "markdown"}, NULL}, {"run", {"matches", NULL}, NULL},
                {"status", {"format", "json"}, NULL},  {"next", {"append", NULL}, NULL},
                {"report", {"threads", "1"}, NULL},    {"rows", {"scored", NULL}, NULL},
                {"enter", {"cell", "a=Zoë"}, NULL},    {"enter", {"cell", "b.vp=1"}, "2"},
                {"enter", {"cell", "a.obj=1"}, "2"},   {"enter", {"cell", "forfeit=a"}, "3"},
                {"enter", {"cell", "place=1"}, "2"},   {"enter", {"remove", NULL}, "3"}};
    static const char *const names[] = {"results.csv", "entrants", "adjust"};
    unsigned char choice = (unsigned char)input.bytes[0];
    size_t job = choice / SC_COUNT(RULE_SETS) % (SC_COUNT(jobs) + 2);
    ScFile files[1 + SC_COUNT(names)] = {rules_for(choice)};
    ScOption options[SC_COUNT(names)];
    size_t count = 0;
    input.arena = arena;
    for (size_t at = 1; at <= input.length && count < SC_COUNT(names); count++) {
        files[1 + count] = next_part(names[count], &input, &at);
        options[count] = (ScOption){names[count], names[count]};
    }
    if (count == 0)
        return;
    if (job >= SC_COUNT(jobs)) {
        add_from(files, job > SC_COUNT(jobs));
        return;
    }
    const char *operands[] = {files[0].name, names[0], jobs[job].line};
    options[0] = jobs[job].option;
    ask(&(ScRequest){jobs[job].name, operands, jobs[job].line ? 3 : 2, options, count, files,
                     1 + count, false});
}
