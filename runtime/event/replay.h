/* What the files that replay an event share. To follow a replay, read event.c, then stages.c.

   A division's rows and adjustments wait in a queue. Each stage in turn, once the one before has
   fixed where it starts, takes those that are its own and shares the rows out to its groups. A row
   that does not fit where it lands is a misfit, and ends the replay.

   The files are declared below from the bottom up: none calls one that is declared after it. */
#ifndef SC_EVENT_REPLAY_H
#define SC_EVENT_REPLAY_H

#include "runtime/base/name.h"
#include "runtime/event/event.h"

/* One stage of one division. */
typedef struct {
    ScEvent *event;
    ScDivision *division;
    ScStage *stage;
} ScAt;

/* Whose a waiting row is: that of the stage at hand, or of a later one. */
typedef enum { SC_ROW_HERE, SC_ROW_LATER, SC_ROW_UNCLEAR } ScRowVerdict;

/* How one kind of stage is played. Each kind is a file that defines one of these, and a row of the
   table in stages.c. No other file asks what kind a stage is. */
typedef struct ScStageSystem {
    /* The seeds fix who can meet whom. So their order matters, nobody can join late, and there is
       one group, whose `places` are given by `play`. Only a last stage can be a bracket. */
    bool is_bracket;
    /* A match that is put off may be played after the stage's last planned round. */
    bool can_overrun;
    /* For a group of this size. SC_NONE if there is no end to them. */
    uint32_t (*count_rounds)(ScAt at, size_t entrants);
    /* Optional, and not called for a last stage. Each row has a verdict from its stage and its
       round, which this may better if the row names no stage. */
    void (*claim_rows)(ScAt at, ScIndexList rows, ScRowVerdict *verdicts);
    /* Takes a ranked group of a stage that is set, and refuses the rows that it cannot have.
       Returns whether it needs no more. */
    bool (*play)(ScAt at, ScGroup *group);
    /* A row that the group needs, as in "`Ann` and `Bo` have not met", or NULL. This is not called
       for a last stage. */
    const char *(*find_missing)(ScAt at, const ScGroup *group);
    /* Adds those that can be known by now, if any. */
    void (*add_fixtures)(ScAt at, const ScGroup *group, ScFixtureList *fixtures);
} ScStageSystem;

static inline const ScEntrant *sc_entrant_at(const ScEvent *event, uint32_t entrant) {
    return &event->ledger->roster->entrants.items[entrant];
}

static inline const ScMatch *sc_match_at(const ScEvent *event, uint32_t match) {
    return &event->ledger->matches.items[match];
}

static inline const ScSection *sc_section_of(const ScEvent *event, uint32_t match) {
    return &event->ledger->sections.items[sc_match_at(event, match)->section];
}

/* NULL for the first. */
static inline ScStage *sc_stage_before(ScAt at) {
    return at.stage == at.division->stages.items ? NULL : at.stage - 1;
}

static inline bool sc_is_last_stage(ScAt at) {
    return at.stage == &SC_LAST(at.division->stages);
}

/* A first stage has not begun until it has a row. */
static inline bool sc_has_begun(ScAt at) {
    return at.stage->matches.count > 0 || sc_stage_before(at);
}

/* False for the open-ended Swiss of rules with no event. */
static inline bool sc_is_planned(const ScEvent *event) {
    return event->plan == &event->program->event;
}

/* The entrants file speaks of today, so a retired division's rows do not answer to it. */
static inline bool sc_is_history(const ScDivision *division) {
    return division->plan && division->plan->retired;
}

static inline bool sc_has_misfits(const ScEvent *event) {
    return sc_has_errors(event->misfits);
}

/* Whether two sides or more turned up, and it has a result. */
static inline bool sc_was_contested(const ScMatch *match) {
    size_t here = 0;
    for (size_t side = 0; side < sc_match_entrants(match) && here < 2; side++)
        here += sc_side_turned_up(match, side);
    return here == 2 && !match->fixture;
}

/* Visits each side that the results name. That leaves out a bye's opponent, and those who are
   absent under `sides all`. */
#define SC_EACH_SIDE(side, match)                                                                  \
    for (size_t side = sc_named_side(match, 0); side < (match)->count;                             \
         side = sc_named_side(match, side + 1))

static inline size_t sc_named_side(const ScMatch *match, size_t side) {
    while (side < match->count && (match->sides[side] == SC_NONE || match->by_side[side].is_absent))
        side++;
    return side;
}

/* How many a match needs. */
static inline uint32_t sc_least_sides(const ScEvent *event) {
    return sc_has_places(event->ledger->level) ? event->ledger->level->sides.least : 2;
}

static inline bool sc_never_started(const ScEntrant *entrant) {
    return entrant->dropped == 0 && !entrant->has_started;
}

static inline bool sc_has_dropped(const ScEvent *event, uint32_t entrant, uint32_t round) {
    return sc_entrant_at(event, entrant)->dropped < round;
}

/* A misfit in each of the three files, and what only stops the event from going on. */
#define SC_ROW_ERROR(event, code, match, ...)                                                      \
    sc_diagnose((event)->misfits, SC_SEVERITY_ERROR, code, (event)->results_file,                  \
                sc_match_at(event, match)->line, __VA_ARGS__)
#define SC_SIDE_ERROR(event, code, match, side, ...)                                               \
    sc_diagnose((event)->misfits, SC_SEVERITY_ERROR, code, (event)->results_file,                  \
                sc_line_of_side(sc_match_at(event, match), side), __VA_ARGS__)
#define SC_ENTRANT_REMARK(event, severity, code, entrant, ...)                                     \
    sc_diagnose((event)->misfits, severity, code, (event)->entrants_file,                          \
                sc_entrant_at(event, entrant)->line, __VA_ARGS__)
#define SC_ADJUSTMENT_ERROR(event, adjustment, ...)                                                \
    sc_diagnose((event)->misfits, SC_SEVERITY_ERROR, "adjustment", (event)->adjustments_file,      \
                (adjustment)->line, __VA_ARGS__)
#define SC_OBSTACLE(event, code, line, ...)                                                        \
    sc_diagnose(&(event)->obstacles, SC_SEVERITY_ERROR, code, (event)->results_file, (line),       \
                __VA_ARGS__)

/* A set of entrants or, with values, a map from them. A zeroed one is empty. */
typedef ScMap ScEntrantMap;
static inline uint32_t sc_entrant_value(const ScEntrantMap *map, uint32_t entrant) {
    return sc_map_get(map, &entrant, sizeof entrant);
}
static inline bool sc_holds_entrant(const ScEntrantMap *map, uint32_t entrant) {
    return sc_entrant_value(map, entrant) != SC_NONE;
}

/* lists.c */

/* Maps each to their index in the list. */
ScEntrantMap sc_index_entrants(ScArena *arena, ScIndexList entrants);
/* Adds the entrant to the list, and to the map of its indices, unless they are there. */
void sc_add_entrant(ScArena *arena, ScIndexList *entrants, ScEntrantMap *index, uint32_t entrant);
/* All who have a row among the matches, in the order met. */
ScIndexList sc_entrants_in(const ScEvent *event, ScIndexList matches);
/* The sides that the results name in one match. */
ScIndexList sc_sides_in(const ScEvent *event, uint32_t match);
/* Two as a fixture's sides, or one if the second is SC_NONE. */
ScIndexList sc_pair_of(ScArena *arena, uint32_t first, uint32_t second);
/* Those who turned up to any of the matches that were contested. */
ScEntrantMap sc_who_played(const ScEvent *event, ScIndexList matches);
/* A copy, by round and then as they stand in the file. */
ScIndexList sc_in_round_order(const ScEvent *event, ScIndexList matches);
/* The pair's value in a map of pairs, in either order. A new pair is given `value`. */
uint32_t sc_intern_pair(ScArena *arena, ScMap *pairs, const uint32_t sides[2], uint32_t value);
/* Numbers a trait's values from 0, as `classes` comes to know them. SC_NONE for an empty one. */
uint32_t sc_class_of(ScArena *arena, ScMap *classes, const ScEntrant *entrant, uint32_t trait);
/* A match's first two sides. A bye's second is SC_NONE, under a `sides` line too. */
#define SC_PAIR_IN(match)                                                                          \
    ((const uint32_t[]){(match)->sides[0], sc_match_is_bye(match) ? SC_NONE : (match)->sides[1]})
/* A stage's entrants, without the empty places that a crossed bracket may have. */
ScIndexList sc_members_of(const ScEvent *event, const ScStage *stage);
/* The first that is not a bye, or SC_NONE. */
uint32_t sc_first_pairing(const ScEvent *event, ScIndexList matches);
/* 0 if none of them has a round. */
uint32_t sc_last_round(const ScEvent *event, ScIndexList matches);
uint32_t sc_last_round_contested(const ScEvent *event, ScIndexList matches);
/* "Ann, Bo and Cy". */
const char *sc_names_text(const ScEvent *event, const uint32_t *entrants, size_t count);
/* "results.csv:2, results.csv:5". */
const char *sc_rows_text(const ScEvent *event, ScIndexList matches);
const char *sc_row_text(const ScEvent *event, uint32_t match);
/* " in group A of Bracket 1", or "". */
const char *sc_where_text(const ScEvent *event, const ScSection *section);
/* "entrants.csv:3". */
const char *sc_listing_text(const ScEvent *event, uint32_t entrant);
/* Gives a misfit a help that ends with rows to remove, and says how to have them made again. */
void sc_offer_redraw(const ScEvent *event, ScDiagnostic *misfit, const char *help);

/* tables.c */

/* Gives each group its table and its ranking. */
void sc_rank_groups(ScAt at);
/* The earliest stage whose rows the stage's table includes. */
const ScStage *sc_first_carried(ScAt at);
/* The stage's own rows, after those that it carries. */
ScIndexList sc_carried_rows(ScAt at);
/* Those of the rows that no table has annulled. */
ScIndexList sc_unannulled_rows(ScAt at, ScIndexList matches);
/* The figures that the group had as a round began. */
ScFigures *sc_figures_before(ScAt at, const ScGroup *group, uint32_t round);
/* The figures of these entrants, and of whoever else played in the matches, with the adjustments
   of the stages from `first` to the one at hand. The entrants have the first seats. */
ScFigures *sc_figures_of(ScAt at, ScIndexList entrants, ScIndexList matches, const ScStage *first);
/* Ranks only these of a table's entrants. */
ScRanking sc_rank_entrants(ScFigures *figures, ScIndexList entrants, const ScKeyList *keys);
/* Orders by a lot that depends only on the seed, the occasion and each name. */
void sc_shuffle(const ScEvent *event, uint32_t *entrants, size_t count, uint64_t occasion);
/* The ranking's entrants, best first, with those who are level drawn by lot. */
ScIndexList sc_ranked_entrants(const ScEvent *event, const ScRanking *ranking, uint64_t occasion);

/* spread.c: moves entrants between drawn groups, for `avoid same`. `pots` are those that the groups
   were dealt from. */
void sc_spread_traits(ScAt at, const ScIndexList *pots, ScIndexList *groups);

/* draw.c: the entrants of each of a stage's groups, by lot. */
ScIndexList *sc_draw_groups(ScAt at);

/* groups.c */

/* Forms the stage's groups before any row is looked at, from the entrants or by the draw. */
void sc_plan_groups(ScAt at);
/* Shares out the stage's rows. They may replace a draw, but not the entrants' groups. False if
   the groups are not yet all there. */
bool sc_fill_groups(ScAt at);
/* Maps each entrant to the index of their group. */
ScEntrantMap sc_index_groups(ScAt at);

/* rows.c */

void sc_check_stage_names(ScEvent *event);
/* Those of the queue that the stage would take, if it ran to its `last_round`. */
ScIndexList sc_rows_due(ScAt at, ScIndexList queue);
ScIndexList sc_adjustments_due(ScAt at, ScIndexList queue);
/* Moves the stage's rows out of the queue. Its rounds and its groups must be planned. */
void sc_take_rows(ScAt at, ScIndexList *queue);
/* Refuses a row for one who is already paired in its round, or who was not there to play it. */
void sc_check_sides(ScAt at);
/* Under `sides all`, refuses a match whose sides are not those of its group. The groups must be
   filled. */
void sc_check_absences(ScAt at);
/* Refuses a row outside the stage, which was to end in round `planned`. Returns its last round. */
uint32_t sc_check_rounds(ScAt at, uint32_t planned);
/* Moves the stage's adjustments out of the queue. Its groups must be filled. */
void sc_take_adjustments(ScAt at, ScIndexList *queue);

/* advance.c */

/* Those who go on from a stage that is over, by seed, or for a crossed knockout as winner and
   runner-up of each group. False if that cannot be told: an obstacle, or a misfit once any of the
   `later` rows pairs two. */
bool sc_advance(ScAt at, ScIndexList later, ScIndexList *seeds);
/* The rows of the stage before that gave an entrant their place. */
ScIndexList sc_rows_behind(ScAt at, uint32_t entrant);
/* Adds what may have made the stage's rows contradict earlier ones, and what to do about it. */
void sc_explain_contradiction(ScAt at, ScDiagnostic *misfit);
/* Reports a row of a stage that one of its sides did not reach as the earlier results stand. */
void sc_refuse_unqualified(ScAt at, uint32_t match, uint32_t entrant);

/* until.c */

/* Finds who has finished a stage that is set, and whether it ends early, from the queues of rows
   and adjustments. Its rounds and its groups must be planned. */
void sc_apply_until(ScAt at, ScIndexList rows, ScIndexList adjustments);
/* Refuses a row for one who had finished. */
void sc_check_finished(ScAt at);

/* spares.c */

/* Finds the stage's spares, among the entrants of its division. */
void sc_find_spares(ScAt at);
/* The seeds, and after them any other spares. */
ScIndexList sc_with_spares(ScAt at, ScIndexList seeds);
/* Adds to those who are to be paired the first so many `spares` that leave nobody a bye, if any
   number does. */
void sc_call_spares(const ScEvent *event, ScIndexList *unpaired, ScIndexList spares);

/* board_checks.c */

/* Refuses a played team match that is plainly only begun, where no other shows how long one is. */
void sc_check_boards(ScEvent *event, const ScDivision *division);
/* Refuses a team match that does not have the games of the stage's `lineup`. */
void sc_check_lineups(ScAt at);

/* boards.c */

/* Under `lineup`, the first round in which a team match lacks games, or SC_NONE. */
uint32_t sc_first_short_round(ScAt at);
/* The games of the stage's new team matches, and those missing from any other in their rounds or,
   under `lineup`, in earlier ones. */
ScFixtureList sc_fill_boards(ScAt at, ScFixtureList matches);

/* swiss_round.c: pairs a group's open round, if it has one. */
void sc_add_swiss_fixtures(ScAt at, const ScGroup *group, ScFixtureList *fixtures);

/* stages.c */

const ScStageSystem *sc_system_of(const ScStagePlan *plan);
/* Fills in the division's stages. Returns the index of one with a misfit, or SC_NONE. */
uint32_t sc_play_stages(ScEvent *event, ScDivision *division, ScIndexList adjustments);

/* divisions.c: fills in the divisions, each with its rows and its invited entrants. */
void sc_find_divisions(ScEvent *event);

/* prizes.c: takes the last stage of a division that is over, with its participants by seed. */
void sc_award_prizes(ScAt at);

/* places.c: who is still in, the places that are settled and, at the end, the prizes. */
void sc_settle_places(ScEvent *event, ScDivision *division);

#endif
