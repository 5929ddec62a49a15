/* Errors, warnings and notes, about rules, data and requests alike, gathered for a front end to
   show. They quote users' text as it is. They never name a flag or a command, since a screen may
   have none: a remedy of that kind is a hint, which each front end words for itself. */
#ifndef SC_BASE_DIAGNOSTIC_H
#define SC_BASE_DIAGNOSTIC_H

#include "runtime/base/map.h"
#include "runtime/base/source.h"
#include "runtime/base/text.h"

typedef enum { SC_SEVERITY_ERROR, SC_SEVERITY_WARNING, SC_SEVERITY_NOTE, SC_SEVERITIES } ScSeverity;

/* Of each severity, this many are listed and the rest only counted. */
enum { SC_LISTED_FOR_RULES = 5000, SC_LISTED_FOR_DATA = 20 };

/* Another stretch of the rules that is involved. */
typedef struct {
    ScSpan span;
    const char *text; /* or NULL */
} ScRemark;

/* The command line says "give `--OPTION VALUE` PURPOSE", or "run `scorec JOB VALUE` PURPOSE". */
typedef struct {
    const char *job, *option; /* either, or a job about the rules with one of its options */
    const char *value;        /* or NULL */
    const char *purpose;      /* "to take one division at a time" */
} ScHint;

/* Strings other than the code and the message may be NULL. */
typedef struct ScDiagnostic {
    ScSeverity severity;
    const char *code; /* stable; docs/engine.md lists them */
    const char *message, *help;
    SC_LIST(ScHint) hints;

    /* The place is a line of a file, a whole file, an option, or none. */
    const char *file, *option;
    uint32_t line;
    const char *field; /* our name for the column, if it is about one cell of a row */

    /* One about rules also has these. */
    ScSpan span;
    const char *label; /* beside the marker */
    SC_LIST(ScRemark) related;
    const char *example; /* a whole `example` line */
    const char *fix;     /* text to put in place of fix_span, which an editor can apply */
    const char *guess;   /* in place of a fix: one that has not been tried, and is never shown */
    ScSpan fix_span;
} ScDiagnostic;

typedef struct {
    const char *file;
    uint32_t line;
} ScFileLine;

/* Files that are read as one, with their lines numbered straight on. */
typedef struct {
    const char *name;           /* of the whole: a lone file's own, or else known by its address */
    SC_LIST(ScFileLine) starts; /* each of several, with how many lines come before it */
} ScFileSeries;

/* Where a line of the series is. Line 0 of several files is in none of them. */
ScFileLine sc_file_line(const ScFileSeries *series, uint32_t line);

/* Where a row was before it was written out again. Either may be left as 0. */
typedef struct {
    uint32_t line;
    const char *spot; /* as in "sheet `May`" */
} ScRowOrigin;

/* A file whose rows do not go by their own lines. It is a series; or a stand-in, which is known by
   its address; or it has several rows on a line, as JSON may. Those go by their number from 1, and
   any later number stands for the columns. */
typedef struct ScItemLines {
    const char *file;
    const uint32_t *lines; /* of each row */
    size_t count;
    const ScFileSeries *series;
    const char *stand_in;
    const ScRowOrigin *origins; /* of its rows, the last of which is that of all the rest */
    const struct ScItemLines *next;
} ScItemLines;

/* `ScDiagnostics diagnostics = {.arena = arena}` is empty. */
typedef struct {
    ScArena *arena;
    SC_LIST(ScDiagnostic *) list;
    size_t counts[SC_SEVERITIES]; /* listed or not */

    /* The rest is for diagnostic.c alone. */
    ScMap seen;            /* the span and message of each one about rules */
    ScDiagnostic unlisted; /* stands in for those past the limit */
    const ScItemLines *items;
} ScDiagnostics;

/* Each of these three returns the diagnostic, for the caller to add to. */

/* About rules. One that repeats an earlier one's span and message is dropped. */
SC_PRINTF(4, 5)
ScDiagnostic *sc_error(ScDiagnostics *all, const char *code, ScSpan span, const char *format, ...);
SC_PRINTF(4, 5)
ScDiagnostic *sc_warning(ScDiagnostics *all, const char *code, ScSpan span, const char *format,
                         ...);
/* About anything else. The file may be NULL, and the line 0. */
SC_PRINTF(6, 7)
ScDiagnostic *sc_diagnose(ScDiagnostics *all, ScSeverity severity, const char *code,
                          const char *file, uint32_t line, const char *format, ...);

/* An error that is in no list and has no place yet, for code that knows neither, such as a thread
   that reads a cell. A function that returns such a fault returns NULL if all is well. */
ScDiagnostic *sc_fault(ScArena *arena, const char *code, const char *message, const char *help);
/* Says which cell it is about, unless it is NULL, and returns it. */
static inline ScDiagnostic *sc_at_field(const char *field, ScDiagnostic *diagnostic) {
    if (diagnostic)
        diagnostic->field = field;
    return diagnostic;
}
/* Adds a copy of a fault, whose own memory may then go. */
void sc_report_fault(ScDiagnostics *all, const ScDiagnostic *fault, const char *file,
                     uint32_t line);

/* Adds all that another list about data has gathered, in the same arena. */
void sc_diagnostics_add(ScDiagnostics *all, const ScDiagnostics *more);

void sc_hint(ScDiagnostics *all, ScDiagnostic *diagnostic, ScHint hint);
/* Sets the fix, and the help "did you mean `replacement`?". Does nothing for NULL. */
void sc_did_you_mean(ScDiagnostics *all, ScDiagnostic *diagnostic, ScSpan span,
                     const char *replacement);

/* The same for rules that do not compile, where it is only a lead for compiler/correct/. */
static inline void sc_guess(ScDiagnostic *diagnostic, ScSpan span, const char *replacement) {
    if (replacement) {
        diagnostic->guess = replacement;
        diagnostic->fix_span = span;
    }
}

/* False for one past the limit, whose help is not worth working out. */
static inline bool sc_is_listed(const ScDiagnostics *all, const ScDiagnostic *diagnostic) {
    return diagnostic != &all->unlisted;
}

static inline bool sc_has_errors(const ScDiagnostics *all) {
    return all->counts[SC_SEVERITY_ERROR] > 0;
}

/* "error", "warning" or "note". */
const char *sc_severity_word(ScSeverity severity);

/* From now on, a diagnostic in this file is given the row's number, and says its line too. */
void sc_number_items(ScDiagnostics *all, const char *file, ScIndexList lines);
/* "line" or "item": what the rows of the file are numbered by. */
const char *sc_row_word(const ScDiagnostics *all, const char *file);
/* From now on, a diagnostic under the series' name goes to the file that has its line. */
void sc_number_series(ScDiagnostics *all, const ScFileSeries *series);
/* A stand-in for the file's name, under which a diagnostic about row N goes to the Nth origin. The
   origins are not copied. */
const char *sc_name_rows(ScDiagnostics *all, const char *file, const ScRowOrigin *origins,
                         size_t count);
/* The line that a diagnostic about that row would have. */
uint32_t sc_origin_line(const ScDiagnostics *all, const char *file, uint32_t line);
/* How a message about one row speaks of another: "line 3", or in a series "line 3 of may.csv". */
const char *sc_other_row(const ScDiagnostics *all, const char *file, uint32_t line);
/* The same in full: "may.csv:3". */
const char *sc_row_address(const ScDiagnostics *all, const char *file, uint32_t line);

/* Orders those about rules by file, as first met, then by place. */
void sc_diagnostics_sort(ScDiagnostics *all);

#endif
