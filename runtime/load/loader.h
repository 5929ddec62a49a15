/* What the readers of an event's three files share. A division, stage or group has one spelling,
   the first that was met, so labels are compared as pointers. */
#ifndef SC_LOAD_LOADER_H
#define SC_LOAD_LOADER_H

#include "runtime/load/columns.h"
#include "runtime/sheet/names.h"

/* The three names that say which table a match belongs to. */
typedef enum { SC_LABEL_DIVISION, SC_LABEL_STAGE, SC_LABEL_GROUP, SC_LABELS } ScLabel;

static inline const char *sc_label_word(size_t label) {
    static const char *const words[] = {"division", "stage", "group"};
    return words[label];
}

static inline const char *sc_section_label(const ScSection *section, size_t label) {
    const char *names[] = {section->division, section->stage, section->group};
    return names[label];
}

typedef struct ScReading ScReading;

typedef struct {
    ScArena *arena;
    const ScProgram *program;
    const ScLoadRequest *request;
    ScDiagnostics *diagnostics;
    ScResults *results;
    ScAliases aliases;
    ScRoster labels[SC_LABELS];
    ScLedger *team_seats;     /* where each team plays, in the same sections as the games */
    const char *division_key; /* of the one asked for, or NULL */
    const char *division;     /* its label, once it has been met */
    bool lists_teams, lists_divisions, lists_groups; /* the entrants do */
    bool has_series;                                 /* the results are several files or sheets */
    bool *used_sheets;                               /* for each that the request names */
    ScReading *reading;                              /* of the results, while they are open */
} ScLoader;

/* The label's one spelling, which is this one if it is new. */
const char *sc_loader_label(ScLoader *loader, ScLabel label, ScTypedName name);
uint32_t sc_loader_section(ScLoader *loader, const char *const labels[SC_LABELS]);

static inline bool sc_loader_wants(const ScLoader *loader, const char *division) {
    return !loader->division_key || (division && division == loader->division);
}

void sc_read_entrants(ScLoader *loader, ScSheet *sheet);
/* Takes each file of results in turn. */
void sc_read_results(ScLoader *loader, ScSheet *sheet);
/* Reports what shows only once they all are read. */
void sc_audit_results(ScLoader *loader);
/* Gives a seat to each listed entrant whom the results gave none. */
void sc_seat_entrants(ScLoader *loader);
/* Then scores the matches that have a row a side, since those may take in a whole table. */
void sc_close_results(ScLoader *loader);
void sc_read_adjustments(ScLoader *loader, ScSheet *sheet);

#endif
