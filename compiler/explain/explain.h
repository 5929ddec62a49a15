/* Explanations of places in one table, as text or as a JSON object. */
#ifndef SC_EXPLAIN_EXPLAIN_H
#define SC_EXPLAIN_EXPLAIN_H

#include "compiler/explain/trace.h"
#include "compiler/explain/verdict.h"
#include "runtime/grid/json.h"
#include "runtime/show/grids.h"

typedef struct {
    ScArena *arena;
    ScWording wording;
    const ScFileSeries *files; /* of the results */
    ScTracer *tracer;
    const ScTeamMatches *teams; /* if the matches are theirs; otherwise NULL */
    const ScStanding *standing;
    const char *tie; /* its label, if that table is just the two sides of a knockout's tie */
} ScExplainer;

/* A match, from one of its sides. */
typedef struct {
    ScViewpoint from;
    ScIndexList told; /* the sides whose values it gives, with that one first */
    ScTrace trace;
} ScStory;
typedef SC_LIST(ScStory) ScStoryList;

static inline const char *sc_name_told(const ScStory *story, size_t position) {
    return sc_side_name(story->from, story->told.items[position]);
}

/* That of the side's own row, if it has one. */
static inline ScFileLine sc_story_line(const ScExplainer *explainer, const ScStory *story) {
    const ScMatch *match = sc_match_seen(story->from);
    uint32_t own = match->by_side[story->from.side].line;
    return sc_file_line(explainer->files, own ? own : match->line);
}

/* Of every side, with no trace. */
ScStory sc_story(ScArena *arena, ScViewpoint from);
/* The same, with the values of its own side alone if the match has places. */
ScStory sc_own_story(ScStory story);

/* A field's entries or scores, for each side of the match in its own order. */
const ScRatio *sc_values_of_sides(ScArena *arena, ScViewpoint from, size_t field, bool entries);
bool sc_is_pinned(ScViewpoint from, size_t field, size_t side);
/* For any side that is told. */
bool sc_is_overridden(const ScStory *story, size_t field);
/* Whether a field was given, rather than worked out by the rules. */
bool sc_was_entered(const ScStory *story, size_t field);

/* One of a team's players, in a match with places. */
typedef struct {
    ScStory story; /* of the game, with only that side */
    bool counts;
} ScCrewMember;
typedef SC_LIST(ScCrewMember) ScCrew;

/* Best first. It is empty unless the story is of such a team. */
ScCrew sc_crew_of(const ScExplainer *explainer, const ScStory *story);

/* Each match of an `among`. Where there are places, it tells only of those who are level. */
ScStoryList sc_meetings_of(const ScExplainer *explainer, const ScRanking *among);

/* Where there are places, each is traced for the entrant alone. */
ScStoryList sc_stories(const ScExplainer *explainer, uint32_t seat);
/* Those of their matches that count for nobody. */
ScStoryList sc_annulled_stories(const ScExplainer *explainer, uint32_t seat);
/* The keys that have a value to show: the primary point, then the ranking's own. */
ScKeyList sc_figure_keys(ScArena *arena, const ScRanking *ranking);
/* The table of an `among`, with only its own keys. */
ScGrid sc_mini_table(const ScRanking *among, bool for_people);

void sc_explain_one(const ScExplainer *explainer, uint32_t entrant, ScText *out);
void sc_explain_two(const ScExplainer *explainer, const uint32_t entrants[2], ScText *out);
json_t *sc_explain_one_json(const ScExplainer *explainer, uint32_t entrant);
json_t *sc_explain_two_json(const ScExplainer *explainer, const uint32_t entrants[2]);

/* One game alone, which is in no file or table. */
void sc_explain_match(const ScStory *story, ScText *out);
json_t *sc_explain_match_json(ScArena *arena, const ScStory *story);

#endif
