/* What the parts of the page share. outline.c first sorts everything into chapters, one for each
   division. Then report.c writes the frame and orders each chapter's sections, whose content comes
   from the other files. Users' text reaches the page only through sc_html. */
#ifndef SC_PAGE_PAGE_H
#define SC_PAGE_PAGE_H

#include "runtime/show/marks.h"
#include "runtime/show/page/html.h"
#include "runtime/show/page/report.h"
#include "runtime/show/placings.h"
#include "runtime/show/seating.h"
#include "runtime/show/words.h"

typedef struct ScProfile ScProfile;
typedef SC_LIST(ScProfile *) ScProfileList;

/* The games, or the team matches, and how to show them. */
typedef struct {
    const ScLedger *ledger;   /* NULL for teams that are not scored */
    const ScIndexList *games; /* of each team match; NULL for the games themselves */
    uint32_t score;           /* the field that stands between two names or after one, or SC_NONE */
    const ScSeating *seatings; /* each match's */
    const ScMatchMark *marks;  /* each match's */
    uint32_t *stages;          /* for each section, the first that is of the same stage */
    ScProfile **profiles;      /* each entrant's, in the last chapter that had them, or NULL */
} ScMatchbook;

/* A division's share of a ledger. */
typedef struct {
    ScIndexList matches, adjustments;
    ScStandingList standings;
} ScLedgerShare;

/* A division, or everything that is in none. */
typedef struct {
    const char *name; /* NULL for the latter */
    const char *id;
    ScStringList spellings;  /* other addresses that lead to it */
    const ScDivision *event; /* or NULL */
    uint32_t tier;
    bool retired;
    ScLedgerShare players, teams;
    ScIndexList members; /* the players who have a team */
} ScChapter;

/* Matches that are shown under one heading, in the order of their tables. */
typedef struct {
    uint32_t number; /* or 0 */
    const char *stage;
    ScIndexList matches;
    bool has_fixture; /* and not only byes, which may be asked for long before */
} ScRound;
typedef SC_LIST(ScRound) ScRoundList;

/* Each list is earliest first. A round that is partly played is in two of them. */
typedef struct {
    ScRoundList played;
    ScRoundList postponed; /* play has moved on to a later round */
    ScRoundList to_play;   /* the first is the current round */
} ScRounds;

/* One side of a match. */
typedef struct {
    uint32_t match, side;
} ScOwnMatch;
typedef SC_LIST(ScOwnMatch) ScOwnMatchList;

typedef struct {
    const ScSection *section;
    const ScRanking *ranking;
    const ScStage *stage; /* NULL unless the event ranks it, and then so is the group */
    const ScGroup *group;
    const ScSplit *splits;          /* for each place; NULL in a knockout, which has no ranks */
    const ScIndexList *adjustments; /* for each seat, which of the table's are theirs */
} ScShownTable;

typedef struct {
    const ScShownTable *table;
    uint32_t place;
} ScTablePlace;

/* Why one has no match in the current round. */
typedef struct {
    const char *words; /* or NULL */
    bool is_listed;    /* they would look for themselves in the pairings */
} ScAbsence;

/* A player or a team, in one chapter. */
struct ScProfile {
    const ScChapter *chapter;
    const ScMatchbook *book;
    uint32_t entrant;
    const char *id, *sort_key;
    SC_LIST(ScTablePlace) rows; /* earliest stage first */
    ScOwnMatchList to_play;
    ScOwnMatch now; /* in the current round; the match may be SC_NONE */
    ScAbsence absence;
    ScIndexList members;          /* of a team */
    const ScParticipant *honours; /* their final place and their prizes, or NULL */
};

typedef struct {
    ScArena *arena;
    const ScReport *report;
    ScMatchbook players, teams;
    bool of_teams;     /* it is teams that are paired */
    uint32_t *team_of; /* each player's, or SC_NONE */
    SC_LIST(ScChapter) chapters;
    ScMap ids;
    unsigned last_suffix, slide_count;
    /* While a chapter is written: */
    const ScChapter *chapter;
    ScRounds rounds;        /* of whichever book is paired */
    ScProfileList profiles; /* from A to Z */
    ScText *out;
    unsigned heading_rank; /* of its sections: 2 for <h2> */
    ScText contents;       /* a link to each of its sections so far */
} ScPage;

static inline const ScRound *sc_current_round(const ScPage *page) {
    return page->rounds.to_play.count > 0 ? page->rounds.to_play.items : NULL;
}

/* NULL for nobody, and for one who is not in the chapter. */
static inline ScProfile *sc_profile_of(const ScPage *page, const ScMatchbook *book,
                                       uint32_t entrant) {
    ScProfile *profile = entrant == SC_NONE ? NULL : book->profiles[entrant];
    return profile && profile->chapter == page->chapter ? profile : NULL;
}

static inline const ScMatchbook *sc_paired_book(const ScPage *page) {
    return page->of_teams ? &page->teams : &page->players;
}

/* Empty for nobody. */
static inline const char *sc_name_in(const ScLedger *ledger, uint32_t entrant) {
    return entrant == SC_NONE ? "" : ledger->roster->entrants.items[entrant].name;
}

/* outline.c */

/* Sorts everything into chapters. */
ScPage sc_outline_page(ScArena *arena, const ScReport *report);

/* rounds.c */

ScRounds sc_outline_rounds(const ScPage *page, const ScMatchbook *book, ScIndexList matches);
void sc_sort_by_round(const ScPage *page, const ScMatchbook *book, ScIndexList matches);

/* profiles.c: for the chapter at hand, once it has its rounds. */

void sc_gather_profiles(ScPage *page);

/* addresses.c */

void sc_address_chapters(ScPage *page);
const char *sc_unused_id(ScPage *page, const char *stem);
/* For the other spellings of the chapter, or with a key, of one of its sections. */
void sc_write_anchors(const ScPage *page, ScText *out, const char *key);
/* A name, as a link to their card if they have one. */
void sc_write_who(const ScPage *page, const ScMatchbook *book, uint32_t entrant);
void sc_write_team(const ScPage *page, uint32_t team);

/* details.c */

/* A match of two, as seen from one side. */
typedef struct {
    const ScMatchbook *book;
    uint32_t index;
    const ScMatch *match;
    size_t left;    /* the side that is shown first */
    uint32_t score; /* the field that stands between the names, or SC_NONE */
} ScShownMatch;

typedef struct {
    const char *label, *value; /* the value may be NULL */
} ScDetail;
typedef SC_LIST(ScDetail) ScDetailList;

ScShownMatch sc_shown_match(const ScMatchbook *book, uint32_t index, size_t left);
/* Each player stands on their team's side, with the points that add up to its score. */
ScShownMatch sc_shown_game(const ScPage *page, const ScShownMatch *team_match, uint32_t game);
/* What stands between the names. */
const char *sc_score_line(const ScPage *page, const ScShownMatch *shown);
/* Such as "6-4 6-7", or NULL. */
const char *sc_sub_scores_of(const ScPage *page, const ScShownMatch *shown);
/* Those, the primary point if it is asked for, and the rest of what was entered or summed. */
ScDetailList sc_details_of(const ScPage *page, const ScShownMatch *shown, bool with_points);
void sc_write_details(const ScPage *page, ScDetailList details);
const char *sc_details_text(const ScPage *page, ScDetailList details);

/* tiebreaks.c */

void sc_write_key_order(const ScPage *page, const ScLevel *level, const ScKeyList *keys);
/* "on VP difference", to follow "behind". */
const char *sc_split_words(const ScPage *page, const ScLevel *level, ScSplit split);
const char *sc_figure_text(const ScPage *page, ScFigures *figures, const ScKey *key, uint32_t seat);
/* "3 to 5", with enough places to tell them apart. NULL unless the key is a figure. */
const char *sc_figure_pair(const ScPage *page, ScFigures *figures, const ScKey *key,
                           const uint32_t seats[2]);

/* names.c */

/* NULL for a match that is at none. */
const char *sc_table_of(const ScPage *page, const ScMatchbook *book, uint32_t index);
const char *sc_initial_of(const ScPage *page, const ScProfile *profile);
void sc_write_opponents(const ScPage *page, const ScMatchbook *book, ScOwnMatch own);
/* The cells of a row: the name and, if there is a current round, the table and the opponents. */
void sc_write_whereabouts(const ScPage *page, const ScProfile *profile);

/* wording.c */

/* "Round 3", or the name that the results give it. */
const char *sc_round_title(const ScPage *page, uint32_t round);
void sc_write_round_title(const ScPage *page, const ScRound *round, const char *element);
/* These three may be NULL. */
const char *sc_page_date(const ScPage *page, uint32_t round);
const char *sc_group_title(const ScPage *page, const ScSection *section);
const char *sc_table_title_in(const ScPage *page, const ScSection *section, bool with_stage);
/* Its place in a knockout, or its group, or NULL. */
const char *sc_match_label(const ScPage *page, const ScMatchbook *book, uint32_t match);
/* With a true minus sign. */
const char *sc_typeset_number(const ScPage *page, const char *number);
const char *sc_ratio_text(const ScPage *page, ScRatio number);
/* Its amount, its point and its reason. */
void sc_write_adjustment(const ScPage *page, const ScLevel *level, const ScAdjustment *adjustment);
const char *sc_score_text(const ScPage *page, const ScMatchbook *book, uint32_t match,
                          uint32_t field, size_t side);

#define SC_ANNULLED_TAG "<small class=\"tag\">annulled, so not counted</small>"

/* ties.c */

typedef struct {
    const ScPage *page;
    const ScStage *stage;
    const uint32_t *numbers; /* each tie's within its round, or 0 if it is the only one */
} ScShownBracket;

static inline bool sc_tie_is_bye(const ScTie *tie) {
    return tie->sides[0] == SC_NOBODY || tie->sides[1] == SC_NOBODY;
}

/* "Semi-final 2", or "Round of 16, match 2". */
const char *sc_numbered_label(ScArena *arena, const char *label, size_t number);
void sc_write_tie(const ScShownBracket *bracket, const ScTie *tie);

/* fields.c: one match with places, within a round's results or as a row of its pairings. */

void sc_write_placings(ScPage *page, const ScMatchbook *book, uint32_t match);
void sc_write_line_up(ScPage *page, const ScMatchbook *book, uint32_t match);

/* The rest each write the content of a section. */

void sc_write_pairings(ScPage *page, const ScMatchbook *book, const ScRound *round);
void sc_write_results(ScPage *page, const ScMatchbook *book, ScRoundList rounds);
void sc_write_tables(ScPage *page, const ScMatchbook *book, ScStandingList standings);
void sc_write_stage_tables(ScPage *page, const ScStage *stage);
void sc_write_bracket(ScPage *page, const ScStage *stage);
void sc_write_heats(ScPage *page, const ScStage *stage);
void sc_write_places(ScPage *page);
void sc_write_members(ScPage *page);
void sc_write_adjustments(ScPage *page);
void sc_write_names(ScPage *page);
void sc_write_resting(ScPage *page);
void sc_write_cards(ScPage *page);
/* In place of all the sections, for a chapter that has a current round. */
void sc_write_handout(ScPage *page);

#endif
