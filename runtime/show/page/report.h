/* A competition as one web page, which has no script and requests nothing. */
#ifndef SC_PAGE_REPORT_H
#define SC_PAGE_REPORT_H

#include "runtime/show/grids.h"

/* All but the first have only the current round. */
typedef enum {
    SC_WHOLE_PAGE,
    SC_HANDOUT_NAMES,
    SC_HANDOUT_TABLES,
    SC_HANDOUT_PROJECTOR,
    SC_HANDOUT_SLIPS
} ScHandout;

typedef struct {
    ScHandout handout;
    const char *title;
    const char *note;         /* a line under the title, or NULL */
    const ScResults *results; /* whose games are kept */
    ScTeamMatches teams;      /* with a NULL ledger if teams are not scored */
    const ScEvent *event;     /* NULL if the rules have none, and then so is the calendar */
    const ScCalendar *calendar;
    /* Of whichever ledgers the event does not rank. */
    ScStandingList player_standings, team_standings;
} ScReport;

void sc_write_report(ScText *out, const ScReport *report);

#endif
