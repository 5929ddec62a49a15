/* Reads an event's files and scores its matches: sheets in, a ledger out. The entrants come first,
   then the results (see results/reader.c), then the adjustments, since each is checked against
   the names in those before it. */
#ifndef SC_LOAD_LOAD_H
#define SC_LOAD_LOAD_H

#include "runtime/base/diagnostic.h"
#include "runtime/event/calendar.h"
#include "runtime/model/ledger.h"
#include "runtime/sheet/sheet.h"

/* The column headed `theirs` holds what we call `ours`, or is passed over if that is `ignore`. */
typedef struct {
    const char *ours, *theirs;
} ScColumnAlias;

/* Told now and then how many lines of the results have been read. The calls may come from any
   thread, but never two at once. */
typedef struct {
    void (*report)(void *context, uint32_t lines); /* or NULL */
    void *context;
} ScProgress;

typedef struct {
    ScDataFile results;                /* with no bytes before there are any */
    SC_LIST(ScDataFile) later_results; /* files that carry on from it */
    ScDataFile entrants, adjustments;  /* or zeros */
    SC_LIST(ScColumnAlias) aliases;
    ScStringList sheets; /* of a workbook, or lists in JSON, to be read in place of the likeliest */
    unsigned
        legs; /* how many matches a cross table's two cells for a pair are; 0 if it must show */
    const char *division; /* read only this one, unless NULL */
    uint32_t through;     /* leave out later rounds and their adjustments, unless SC_NONE */
    ScKeep keep;
    bool is_only_listed; /* the matches are shown one by one, and make no totals */
    bool reads_pairings; /* fixtures and the column `table` matter, though they change no figure */
    bool is_trial;       /* the match is tried out alone, so it needs no round */
    bool is_to_be_added; /* the last file is rows for another, so it may lack the traits */
    bool is_pasted;      /* the entrants, which are the only file, have a header that we added */
    unsigned threads;    /* 0 for as many as there are processors */
    ScProgress progress;
    const ScCalendar *calendar; /* for those who dropped on a date, or NULL */
} ScLoadRequest;

typedef enum { SC_FILE_RESULTS, SC_FILE_ENTRANTS, SC_FILE_ADJUSTMENTS } ScFileKind;

static inline ScDataFile *sc_file_of(ScLoadRequest *request, ScFileKind kind) {
    return kind == SC_FILE_ENTRANTS      ? &request->entrants
           : kind == SC_FILE_ADJUSTMENTS ? &request->adjustments
                                         : &request->results;
}

/* A round that the results call by a name, such as `Final`. */
typedef struct {
    uint32_t number;
    const char *name;
} ScNamedRound;

/* The table at which a row's match is played, such as `12` or `Stream`. */
typedef struct {
    uint32_t line;
    const char *name;
    const char *match; /* that column of one row a side, or NULL; without a table, it is the name */
} ScRowTable;

/* A sheet as it was before its rows were read. */
typedef struct {
    ScSheet *sheet;
    uint32_t round; /* that its rows were given, being one of several with none; or 0 */
} ScReadSheet;

enum { SC_SHARED_ID = INT32_MAX };

typedef struct {
    ScRoster players, teams;
    ScMap ids;              /* from the key of each to its index in `id_holders` */
    ScIndexList id_holders; /* an entrant, or SC_SHARED_ID */
    const char *id_header;  /* of that column of the entrants */
    ScLedger *games;
    ScFileSeries files; /* of the results, whose lines are those of the matches */
    bool has_rounds;
    bool has_side_rows;             /* the last file of results has a row for each side */
    const char *layout;             /* what the results had to be reshaped for, or NULL */
    SC_LIST(ScReadSheet) last_read; /* those of the last kind of file */
    const char *division;           /* the one that was asked for, as the files spell it, or NULL */
    SC_LIST(ScRowTable) tables;     /* by rising line, if they were asked for */
    SC_LIST(ScNamedRound) named_rounds;     /* by rising number */
    SC_LIST(ScAdjustment) team_adjustments; /* to the team level's fields; entrants are teams, and
                                               sections are those of the games */
} ScResults;

/* NULL after an error, which is among the diagnostics. These must share the arena's root, and its
   allocator must be safe to call from several threads unless the request is for one. */
ScResults *sc_load(ScArena *arena, const ScProgram *program, const ScLoadRequest *request,
                   ScDiagnostics *diagnostics);

/* The round's name, or NULL if the results give it as a number. */
const ScNamedRound *sc_named_round(const ScResults *results, uint32_t number);

/* If the guard refuses a bye or a forfeit for having no price, hints how to give it one. */
void sc_hint_price(ScDiagnostics *diagnostics, ScDiagnostic *refusal, const ScGuard *guard,
                   const ScLevel *level, const ScMatch *match);

#endif
