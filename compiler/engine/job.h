/* What every job works with: its request, and ways to answer it.

   A job starts as done, and only a refusal changes that. So a function here that returns a bool
   gives false once it has refused the job and said why, and its caller has only to stop. */
#ifndef SC_ENGINE_JOB_H
#define SC_ENGINE_JOB_H

#include "compiler/scorec.h"
#include "runtime/base/diagnostic.h"
#include "runtime/grid/grid.h"
#include "runtime/sheet/sheet.h"

typedef struct ScJob ScJob;

/* A row of jobs.def. */
typedef struct {
    const char *name;
    const char *operands; /* as in "RULES RESULTS" */
    size_t least, most;   /* of those */
    const char *options;  /* the names that it takes, with spaces between */
    void (*run)(ScJob *job);
} ScJobInfo;

/* A row of options.def. */
typedef struct {
    const char *name, *value_name, *help;
    const char *job; /* the only one for which the option means this, or NULL */
} ScOptionInfo;

#define JOB(name, operands, least, most, options) void sc_job_##name(ScJob *job);
#include "compiler/engine/jobs.def"
#undef JOB

struct ScJob {
    ScArena *arena; /* for this reply; that of a continued answer is freed at the next */
    const ScJobInfo *info;
    const ScRequest *request;
    const ScHost *host; /* with the request's files */
    ScOutputFormat format;

    ScJobStatus status;
    ScText text;
    SC_LIST(const ScGrid *) tables;
    SC_LIST(const ScDiagnostic *) diagnostics;
    SC_LIST(ScChange) changes;
    const char *summary;
    const ScRequest *follow_up;

    /* A job that can be continued sets these, with a state in its first arena. */
    void (*take_event)(ScJob *job, const char *event);
    void *state;
};

/* ---- The request ---- */

/* Both give NULL if there is no such option. The job may be NULL. */
const ScOptionInfo *sc_option_at(size_t index);
const ScOptionInfo *sc_option_named(const char *job, const char *name);
/* The last value that a request gives for an option, "" if it takes none, or NULL. */
const char *sc_request_option(const ScRequest *request, const char *name);

static inline const char *sc_option(const ScJob *job, const char *name) {
    return sc_request_option(job->request, name);
}

static inline const char *sc_operand(const ScJob *job, size_t index) {
    return index < job->request->operand_count ? job->request->operands[index] : NULL;
}

/* Reads an option's whole number, if it is given. */
bool sc_option_number(ScJob *job, const char *name, int64_t least, int64_t most, int64_t *value);
/* Each value of one that may be repeated. */
ScStringList sc_option_values(const ScJob *job, const char *name);
/* Every value of a repeated `NAME=VALUE` option, each split at its sign. */
typedef SC_LIST(ScOption) ScOptionList;
bool sc_option_pairs(ScJob *job, const char *name, ScOptionList *pairs);
/* The same as one row of a grid, with the names as its columns. A value may be empty. */
bool sc_option_row(ScJob *job, const char *name, ScGrid *row);
/* Refuses CSV and Markdown. */
bool sc_job_wants_text_or_json(ScJob *job);

static inline bool sc_job_is_for_people(const ScJob *job) {
    return job->format == SC_OUTPUT_TABLE || job->format == SC_OUTPUT_MARKDOWN;
}

/* What messages call a file: `-` is standard input. */
const char *sc_shown_name(const char *name);
/* Opens a file that the job needs. With SC_OPEN_RESULTS or SC_OPEN_TO_APPEND it may be missing, and
   then has no bytes. */
bool sc_job_open(ScJob *job, const char *name, unsigned purpose, size_t limit, ScDataFile *file);

/* ---- The answer ---- */

/* Refuses the job for a fault of its files. The file may be NULL. */
SC_PRINTF(4, 5)
ScDiagnostic *sc_job_fail(ScJob *job, const char *code, const char *file, const char *format, ...);
/* Refuses it for a fault of the request, at an option unless that is NULL. Returns false. */
SC_PRINTF(3, 4) bool sc_job_misuse(ScJob *job, const char *option, const char *format, ...);
void sc_job_hint(ScJob *job, ScDiagnostic *diagnostic, ScHint hint);
/* Moves diagnostics to the answer. An error among them refuses the job. */
bool sc_job_tell(ScJob *job, ScDiagnostics *diagnostics);

/* Adds a table, and its text in the format asked for. The grid is copied, but not its cells. */
void sc_job_show(ScJob *job, const ScGrid *grid);
void sc_job_change(ScJob *job, ScChangeKind kind, const char *name, const ScText *bytes);
/* Makes a change of the file that the option `output` names. Without one, it is the answer's text.
 */
void sc_job_deliver(ScJob *job, ScChangeKind kind, const ScText *bytes);
/* For output that can be made again: refuses a name such as rules or results have. */
bool sc_job_check_output_name(ScJob *job, const char *what, const char *ending);

/* Ends a page that was made with no results, which is the only kind that another such may replace.
 */
#define SC_UNBEGUN_MARK "<!-- no results yet -->"

#endif
