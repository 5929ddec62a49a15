#include "compiler/engine/inputs.h"

#include "compiler/check/check.h"
#include "runtime/base/date.h"
#include "runtime/base/path.h"
#include "runtime/base/ratio.h"
#include "runtime/program/bytecode.h"
#include "runtime/sheet/encoding.h"

#include <string.h>

enum { MAX_THREADS = 256, LARGEST_TO_REPLACE = 1 << 30 };

static bool refuse_template(ScJob *job, const char *file, const char *failure) {
    ScDiagnostic *error = sc_job_fail(job, "file", file, "%s", failure);
    if (failure[strlen(failure) - 1] != '?')
        sc_job_hint(job, error, SC_HINT_TEMPLATES);
    return false;
}

bool sc_job_find_template(ScJob *job, const char *name, ScDocument *found) {
    const char *failure = sc_find_template(job->arena, job->host, name, found);
    return !failure || refuse_template(job, NULL, failure);
}

static const char *read_rules(ScArena *arena, const char *name, ScOpened file,
                              ScOriginal *original) {
    const char *fault = NULL;
    if (sc_path_ends(name, SC_SHEET_ENDINGS))
        return "this looks like results, but the rules come first";
    if (!sc_is_bytecode(file.bytes, file.size) && !sc_path_ends(name, "scb"))
        return sc_document_of(arena, name, file, &original->main);
    original->stored = sc_bytecode_read(arena, file.bytes, file.size, &fault);
    return fault;
}

bool sc_job_find_rules(ScJob *job, const char *name, ScOriginal *original) {
    ScArena *arena = job->arena;
    *original = (ScOriginal){.host = job->host};
    bool may_be_template = (!strpbrk(name, "./") && !sc_same(name, "-")) ||
                           (strchr(name, ' ') && sc_is_saved_template(arena, job->host, name));
    ScOpened file = sc_host_open(arena, job->host, name, may_be_template ? SC_OPEN_PLAIN : 0,
                                 SC_MAX_BYTECODE_BYTES);
    if (may_be_template && file.is_missing) {
        const char *failure = sc_find_template(arena, job->host, name, &original->main);
        return !failure ||
               refuse_template(job, name,
                               sc_format(arena, "there is no such file, and %s", failure));
    }
    const char *failure = file.failure ? file.failure : read_rules(arena, name, file, original);
    if (failure)
        sc_job_fail(job, "file", sc_shown_name(name), "%s", failure);
    return !failure;
}

bool sc_job_settings(ScJob *job, ScSettingList *settings) {
    ScOptionList pairs;
    if (!sc_option_pairs(job, "set", &pairs))
        return false;
    SC_EACH(const ScOption, pair, pairs)
        SC_PUSH(job->arena, *settings, (ScSetting){pair->name, pair->value, .is_typed = true});
    return true;
}

static bool compile(ScJob *job, const ScOriginal *original, unsigned needs, ScCompiled *compiled) {
    ScSettingList settings = sc_stored_settings(job->arena, original->stored);
    if (needs & SC_RULES_SET && !sc_job_settings(job, &settings))
        return false;
    *compiled = sc_compile(job->arena, original, settings);
    /* Examples are run before bytecode is written, and what is stored must still open. */
    if (needs & SC_RULES_TESTED && compiled->program && !original->stored)
        sc_run_examples(job->arena, compiled);
    return sc_job_tell(job, compiled->diagnostics);
}

bool sc_job_compile_rules(ScJob *job, const char *name, unsigned needs, ScCompiled *compiled) {
    ScOriginal original;
    return sc_job_find_rules(job, name, &original) && compile(job, &original, needs, compiled);
}

const ScProgram *sc_job_program(ScJob *job, unsigned needs) {
    ScOriginal original;
    ScCompiled compiled;
    if (!sc_job_find_rules(job, sc_operand(job, 0), &original))
        return NULL;
    /* An earlier version's code lacks the guards and corrections that came since. */
    if (original.stored && original.stored->version == SC_BYTECODE_VERSION &&
        !sc_option(job, "set"))
        return original.stored;
    return compile(job, &original, needs, &compiled) ? compiled.program : NULL;
}

const ScProgram *sc_job_program_to_play(ScJob *job) {
    const ScProgram *program = sc_job_program(job, SC_RULES_TO_SCORE);
    if (!program || program->games.format.tiers.count > 0)
        return program;
    sc_job_fail(job, "format", NULL,
                "%s has no `format { ... }` block to say how a match is played",
                sc_operand(job, 0));
    return NULL;
}

static bool read_options(ScJob *job, ScCompetition *competition) {
    const ScProgram *program = competition->program;
    int64_t seed = program->seed, through = SC_NONE, threads = 0, legs = 0;
    ScOptionList columns;
    if (!sc_option_number(job, "seed", 0, INT64_MAX, &seed) ||
        !sc_option_number(job, "through", 0, SC_ENTRY_LIMIT, &through) ||
        !sc_option_number(job, "threads", 1, MAX_THREADS, &threads) ||
        !sc_option_number(job, "legs", 1, 2, &legs) || !sc_option_pairs(job, "column", &columns))
        return false;
    const char *encoding = sc_option(job, "encoding");
    if (encoding && !sc_is_encoding(encoding))
        return sc_job_misuse(job, "encoding",
                             "`%s` is no encoding that is known here, as `windows-1250` is",
                             encoding);
    competition->seed = (uint64_t)seed;
    competition->of_teams = sc_option(job, "teams") != NULL;
    competition->by_pairing = sc_option(job, "pairing-order") != NULL;
    competition->request = (ScLoadRequest){.division = sc_option(job, "division"),
                                           .sheets = sc_option_values(job, "sheet"),
                                           .legs = (unsigned)legs,
                                           .through = (uint32_t)through,
                                           .threads = (unsigned)threads,
                                           .progress = {job->host->progress, job->host->context}};
    SC_EACH(const ScOption, column, columns)
        SC_PUSH(job->arena, competition->request.aliases,
                (ScColumnAlias){column->name, column->value});

    const char *start = sc_option(job, "start") ? sc_option(job, "start") : program->start;
    const char *fault = start ? sc_date_parse(start, &competition->calendar.start) : NULL;
    competition->calendar.has_start = start != NULL;
    return !fault || sc_job_misuse(job, "start", "the start is `%s`: %s", start, fault);
}

/* The option's file, or else the one that the rules name, which lies beside them; or NULL. */
static const char *side_file(ScJob *job, const char *option, const char *setting) {
    const char *name = sc_option(job, option);
    return name || !setting ? name : sc_path_beside(job->arena, sc_operand(job, 0), setting);
}

bool sc_job_open_data(ScJob *job, ScCompetition *competition, ScFileKind kind, unsigned purpose) {
    const ScProgram *program = competition->program;
    const char *name = kind == SC_FILE_ENTRANTS ? side_file(job, "entrants", program->entrants_file)
                       : kind == SC_FILE_ADJUSTMENTS
                           ? side_file(job, "adjust", program->adjustments_file)
                           : sc_operand(job, 1);
    size_t limit = purpose & SC_OPEN_TO_REPLACE ? LARGEST_TO_REPLACE : SIZE_MAX;
    return !name || sc_job_open(job, name, purpose, limit, sc_file_of(&competition->request, kind));
}

bool sc_job_begin(ScJob *job, const ScProgram *program, ScCompetition *competition) {
    *competition = (ScCompetition){job->arena, SC_NEW(job->arena, ScDiagnostics), program,
                                   .calendar = {.plan = &program->event}};
    competition->diagnostics->arena = job->arena;
    if (!read_options(job, competition))
        return false;
    if (competition->of_teams && !program->has_teams) {
        sc_job_fail(job, "team", NULL, "%s has no `team { ... }` block to say how teams are scored",
                    sc_operand(job, 0));
        return false;
    }
    return true;
}

bool sc_job_prepare(ScJob *job, const ScProgram *program, unsigned purpose,
                    ScCompetition *competition) {
    return sc_job_begin(job, program, competition) &&
           sc_job_open_data(job, competition, SC_FILE_ENTRANTS, 0) &&
           sc_job_open_data(job, competition, SC_FILE_ADJUSTMENTS, 0) &&
           sc_job_open_data(job, competition, SC_FILE_RESULTS, purpose);
}

bool sc_job_add_results(ScJob *job, ScCompetition *competition, size_t end) {
    ScLoadRequest *request = &competition->request;
    for (size_t i = 2 + request->later_results.count; i < end; i++) {
        const char *name = sc_operand(job, i);
        for (size_t earlier = 1; earlier < i; earlier++)
            if (sc_same(name, sc_operand(job, earlier)))
                return sc_job_misuse(job, NULL, "`%s` is given twice, and would count twice", name);
        ScDataFile file;
        if (!sc_job_open(job, name, 0, SIZE_MAX, &file))
            return false;
        SC_PUSH(job->arena, request->later_results, file);
    }
    return true;
}

bool sc_job_open_competition(ScJob *job, ScCompetition *competition) {
    sc_competition_open(competition);
    return sc_job_tell(job, competition->diagnostics);
}

bool sc_job_open_event(ScJob *job, unsigned results_purpose, ScCompetition *competition) {
    const ScProgram *program = sc_job_program(job, SC_RULES_TO_SCORE);
    size_t end = job->request->operand_count;
    bool is_lone = end == 2;
    if (!program ||
        !sc_job_prepare(job, program, results_purpose | (is_lone ? SC_OPEN_RESULTS : 0),
                        competition) ||
        !sc_job_add_results(job, competition, end))
        return false;
    ScLoadRequest *request = &competition->request;
    /* Nothing at all on standard input is more likely a command that failed. */
    if (is_lone && request->results.length == 0 && !sc_same(sc_operand(job, 1), "-"))
        request->results.bytes = NULL;
    if (!request->results.bytes && !request->entrants.name) {
        sc_job_hint(
            job, sc_job_fail(job, "unbegun", request->results.name, "it holds no results yet"),
            (ScHint){NULL, "entrants", "FILE", "to start an event from a list of entrants"});
        return false;
    }
    request->keep = SC_KEEP_ENTRIES;
    request->reads_pairings = true;
    if (sc_competition_open(competition))
        sc_competition_replay(competition);
    return sc_job_tell(job, competition->diagnostics);
}

bool sc_job_rank(ScJob *job, ScCompetition *competition, const ScLedger *ledger,
                 ScStandingList *standings) {
    sc_competition_rank(competition, ledger, standings);
    return sc_job_tell(job, competition->diagnostics);
}

/* A long list is a table of the rules, and no setting of the event. */
void sc_add_captions(ScGrid *grid, const ScCompetition *competition) {
    enum { LONGEST_VALUE = 60 };
    const ScProgram *program = competition->program;
    uint32_t through = competition->request.through;
    ScStringList params = {0};
    SC_EACH(const ScParam, param, program->params) {
        if (param->was_set || strlen(param->value) <= LONGEST_VALUE)
            SC_PUSH(grid->arena, params,
                    sc_format(grid->arena, "%s = %s", param->name, param->value));
    }
    if (program->title)
        sc_grid_caption(grid, program->title);
    if (params.count > 0)
        sc_grid_caption(grid, sc_join(grid->arena, params, ", "));
    if (through != SC_NONE)
        sc_grid_caption(grid, sc_format(grid->arena, "After round %u", (unsigned)through));
}
