/* What one of a workbook's tabs would add if it were read: its results, its entrants and their
   details, or its adjustments. A survey reports nothing, as a fault in a tab that is not read
   changes nothing. */
#ifndef SC_LOAD_SURVEY_H
#define SC_LOAD_SURVEY_H

#include "runtime/load/tabs.h"

/* Something that a row says. */
typedef struct {
    const char *key; /* the same wherever the same thing is said */
    uint32_t line;
    bool is_unique;  /* it cannot happen twice, as a result with no round can */
    bool is_pairing; /* of a match that is not yet played */
} ScRowClaim;

typedef struct {
    const ScTab *tab;
    const char *header; /* its keys, joined; NULL unless it is of the kind that is wanted */
    uint32_t header_line;
    SC_LIST(ScRowClaim) claims;
    ScMap said;       /* the key of each claim, and of each way to say less of the same */
    ScMap sides;      /* the names in its results */
    size_t played;    /* how many of the claims are results */
    bool is_doubtful; /* its scores are under unknown headers, or its names have points */
    bool is_tally;    /* its sides are counts, as in `Team, Home, Away`, or else names in digits */
    bool has_named_sides;
    bool is_cross_table;
    bool gives_reasons;        /* for its adjustments */
    bool is_read, has_sequels; /* for tabs.c: it is chosen; it stands for several that are */
    uint32_t odd_line;         /* of a row with no header that may be a stranger's result, or 0 */
    const ScCellDoubt *spread; /* a forfeit or a point that is merged over rows, or NULL */
} ScTabSurvey;

typedef struct {
    const ScLoader *loader;
    const ScSheet *workbook;
    ScFileKind kind;
    ScArena *arena;
    ScDiagnostics unheard;
    ScAliases aliases;
    bool met_cross_table; /* in the tab that was opened last */
    bool reads_side_rows; /* results may have a row for each side */
} ScSurveyor;

/* Whether the tab has the header of results with a row for each match. */
bool sc_tab_has_pairs(ScSurveyor *surveyor, const ScTab *tab);

ScTabSurvey sc_survey_tab(ScSurveyor *surveyor, const ScTab *tab);
/* Adds the results on a tab that has no header for them, judging by the one that is read. */
void sc_survey_strays(ScSurveyor *surveyor, ScTabSurvey *survey, const ScTabSurvey *read);

#endif
