/* From a request to its answer. A request is checked against the table of jobs before its job is
   run, so a job can count on its operands and on each option having a value if it takes one.

   An answer is a finished job, with the arena that all of it is in. */
#include "compiler/engine/engine.h"

#include "compiler/resolve/finder.h"
#include "runtime/base/suggest.h"

#include <assert.h>

struct ScAnswer {
    ScArena *root;
    ScJob job;
    const char *event; /* that it is being continued with */
};

static const ScJobInfo jobs[] = {
#define JOB(name, operands, least, most, options)                                                  \
    {#name, operands, least, most, options, sc_job_##name},
#include "compiler/engine/jobs.def"
#undef JOB
};

const ScJobInfo *sc_job_at(size_t index) {
    return index < SC_COUNT(jobs) ? &jobs[index] : NULL;
}

const ScJobInfo *sc_job_named(const char *name) {
    for (size_t i = 0; i < SC_COUNT(jobs); i++)
        if (sc_same(jobs[i].name, name))
            return &jobs[i];
    return NULL;
}

static bool check_job(ScJob *job) {
    if (job->info)
        return true;
    ScSuggestion near = {.word = job->request->job ? job->request->job : ""};
    for (size_t i = 0; i < SC_COUNT(jobs); i++)
        sc_suggest(&near, jobs[i].name);
    return sc_job_misuse(job, NULL, "there is no job `%s`%s", near.word,
                         near.best ? sc_format(job->arena, "; did you mean `%s`?", near.best) : "");
}

/* Whoever gives two files or names means both, so the last cannot simply win. Two options read all.
 */
static bool names_one_thing(const ScOptionInfo *option) {
    return option->value_name && sc_is_among(option->value_name, "FILE NAME NAMES") &&
           !sc_is_among(option->name, "from sheet");
}

static bool check_option(ScJob *job, const ScOption *option) {
    const char *name = option->name, *last = sc_option(job, name);
    const ScOptionInfo *info = sc_option_named(job->info->name, name);
    if (!info || !sc_is_among(name, job->info->options))
        return sc_job_misuse(job, name, "`%s` does not take the option `%s`", job->info->name,
                             name);
    if (!info->value_name != !option->value)
        return sc_job_misuse(job, name, "`%s` takes %s", name,
                             info->value_name ? info->value_name : "no value");
    return !names_one_thing(info) || sc_same(last, option->value) ||
           sc_job_misuse(job, name, "`%s` is given twice, as `%s` and as `%s`; it takes only one",
                         name, option->value, last);
}

static bool check_operands(ScJob *job) {
    const ScJobInfo *info = job->info;
    if (job->request->operand_count < info->least)
        return sc_job_misuse(job, NULL, "something is missing: `%s` takes %s", info->name,
                             info->operands);
    return job->request->operand_count <= info->most ||
           sc_job_misuse(job, NULL, "`%s` is one too many: `%s` takes %s",
                         sc_operand(job, info->most), info->name, info->operands);
}

static bool check_request(ScJob *job) {
    if (!check_job(job))
        return false;
    for (size_t i = 0; i < job->request->option_count; i++)
        if (!check_option(job, &job->request->options[i]))
            return false;
    const char *format = sc_option(job, "format");
    if (format && !sc_output_format(format, &job->format))
        return sc_job_misuse(job, "format", "`format` is table, csv, json or markdown, not `%s`",
                             format);
    return check_operands(job);
}

static void finish(ScJob *job) {
    if (job->status != SC_JOB_DONE) {
        job->changes.count = 0;
        job->summary = NULL;
    }
    SC_EACH(const ScDiagnostic *const, diagnostic, job->diagnostics)
        assert((*diagnostic)->code && (*diagnostic)->message);
}

ScJob sc_do_job(ScArena *arena, const ScRequest *request, const ScHost *host) {
    ScJob job = {arena, sc_job_named(request->job), request,
                 sc_host_with(arena, host, request->files, request->file_count),
                 .text = {.arena = arena}};
    if (check_request(&job))
        job.info->run(&job);
    finish(&job);
    return job;
}

typedef struct {
    ScArena *arena;
    const ScRequest *request;
    const ScHost *host;
    ScAnswer *answer;
} Start;

static void start(void *context) {
    Start *given = context;
    given->answer = SC_NEW(given->arena, ScAnswer);
    given->answer->root = given->arena;
    given->answer->job = sc_do_job(given->arena, given->request, given->host);
}

ScAnswer *sc_answer_new(const ScRequest *request, const ScHost *host,
                        const ScAllocator *allocator) {
    Start given = {sc_arena_new(allocator), request, host, NULL};
    if (given.arena && sc_protect(given.arena, start, &given))
        return given.answer;
    sc_arena_free(given.arena);
    return NULL;
}

void sc_answer_free(ScAnswer *answer) {
    if (answer)
        sc_arena_free(answer->root);
}

static void reply(void *context) {
    ScAnswer *answer = context;
    ScJob *job = &answer->job;
    ScArena *before = job->arena, *arena = sc_arena_child(answer->root);
    *job = (ScJob){arena,
                   job->info,
                   job->request,
                   job->host,
                   job->format,
                   .text = {.arena = arena},
                   .take_event = job->take_event,
                   .state = job->state};
    if (job->take_event)
        job->take_event(job, answer->event);
    else
        sc_job_misuse(job, NULL, "only a live match that has started can be continued");
    finish(job);
    if (before != answer->root)
        sc_arena_free(before);
}

int sc_answer_continue(ScAnswer *answer, const char *event) {
    answer->event = event;
    return sc_protect(answer->root, reply, answer);
}

#define ITEM(list, index) ((index) < (list).count ? (list).items[index] : NULL)

ScJobStatus sc_answer_status(const ScAnswer *answer) {
    return answer->job.status;
}

const char *sc_answer_text(const ScAnswer *answer, size_t *size) {
    if (size)
        *size = answer->job.text.length;
    return sc_text_string(&answer->job.text);
}

const ScGrid *sc_answer_table(const ScAnswer *answer, size_t index) {
    return ITEM(answer->job.tables, index);
}

const ScDiagnostic *sc_answer_diagnostic(const ScAnswer *answer, size_t index) {
    return ITEM(answer->job.diagnostics, index);
}

const ScChange *sc_answer_change(const ScAnswer *answer, size_t index) {
    return index < answer->job.changes.count ? &answer->job.changes.items[index] : NULL;
}

const char *sc_answer_summary(const ScAnswer *answer) {
    return answer->job.summary;
}

const ScRequest *sc_answer_follow_up(const ScAnswer *answer) {
    return answer->job.follow_up;
}
