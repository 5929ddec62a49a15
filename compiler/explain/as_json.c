/* Explanations for programs. The sides' values are a list, with the entrant asked about first. */
#include "compiler/explain/explain.h"

#include "compiler/explain/placing.h"
#include "runtime/base/ratio.h"
#include "runtime/show/placings.h"
#include "runtime/show/seating.h"
#include "runtime/show/words.h"

static json_t *json_of_section(ScArena *arena, const ScSection *section) {
    return sc_json(arena, "{s:O, s:O, s:O}", "division", sc_json_text(arena, section->division),
                   "stage", sc_json_text(arena, section->stage), "group",
                   sc_json_text(arena, section->group));
}

/* A round or a rank, which is null for 0. */
static json_t *json_of_count(ScArena *arena, uint32_t count) {
    return count ? sc_json(arena, "I", (json_int_t)count) : json_null();
}

static json_t *json_of_value(ScArena *arena, const char *text, bool is_number) {
    return is_number ? sc_json_decimal(arena, text) : sc_json_text(arena, text);
}

static json_t *json_of_term(ScArena *arena, const ScWorkingTerm *term) {
    return sc_json(arena, "{s:O, s:O, s:O, s:O, s:b, s:O}", "what", sc_json_text(arena, term->what),
                   "round", json_of_count(arena, term->round), "opponent",
                   sc_json_text(arena, term->opponent), "value",
                   sc_json_decimal(arena, term->value), "counted", !term->dropped, "detail",
                   sc_json_text(arena, term->detail));
}

static json_t *json_of_working(ScArena *arena, const ScLevel *level, const ScWorking *working) {
    json_t *terms = sc_json(arena, "[]"), *parts = sc_json(arena, "[]");
    SC_EACH(const ScWorkingTerm, term, working->terms)
        sc_json_append(arena, terms, json_of_term(arena, term));
    SC_EACH(const ScWorking, part, working->parts)
        sc_json_append(arena, parts, json_of_working(arena, level, part));
    return sc_json(arena, "{s:O, s:O, s:O, s:O, s:O, s:O}", "name",
                   sc_json_text(arena, working->name), "heading",
                   sc_json_text(arena, sc_figure_words(arena, level, working->name)), "formula",
                   sc_json_text(arena, working->formula), "value",
                   json_of_value(arena, working->value, *working->value != '['), "terms", terms,
                   "parts", parts);
}

static json_t *json_of_field(ScArena *arena, const ScField *field, ScRatio value) {
    return json_of_value(arena, sc_field_text(arena, field, value), field->kind != SC_KIND_CHOICE);
}

static json_t *json_of_sides(ScArena *arena, const ScField *field, const ScRatio *values,
                             const ScStory *story) {
    json_t *list = sc_json(arena, "[]");
    SC_EACH(const uint32_t, side, story->told)
        sc_json_append(arena, list, json_of_field(arena, field, values[*side]));
    return list;
}

static json_t *json_of_change(ScArena *arena, const ScTracedChange *change, const ScStory *story) {
    if (change->field == SC_NONE)
        return sc_json(arena, "{s:n, s:s?, s:s?}", "point", "before",
                       sc_outcome_word(change->before[story->from.side].num), "after",
                       sc_outcome_word(change->after[story->from.side].num));
    const ScField *field = &story->from.ledger->level->fields.items[change->field];
    return sc_json(arena, "{s:O, s:O, s:O}", "point", sc_json_text(arena, field->name), "before",
                   json_of_sides(arena, field, change->before, story), "after",
                   json_of_sides(arena, field, change->after, story));
}

static json_t *json_of_changes(ScArena *arena, ScChangeList changes, const ScStory *story) {
    json_t *list = sc_json(arena, "[]");
    SC_EACH(const ScTracedChange, change, changes)
        sc_json_append(arena, list, json_of_change(arena, change, story));
    return list;
}

static json_t *json_of_branch(ScArena *arena, const ScBranch *branch, const char *name) {
    ScSpan span = branch->statement->span;
    return sc_json(arena, "{s:O, s:O, s:I, s:O}", "for", sc_json_text(arena, name), "file",
                   sc_json_text(arena, span.source->path), "line",
                   (json_int_t)sc_span_position(span).line, "text",
                   sc_json_text(arena, sc_span_text(arena, span)));
}

static void add_placing(ScArena *arena, json_t *json, const ScStory *story,
                        const ScTracedPlacing *placing) {
    if (!placing)
        return;
    json_t *list = sc_json(arena, "[]");
    ScStringList lines = sc_placing_lines(arena, story->from, placing);
    SC_EACH(const char *const, line, lines)
        sc_json_append(arena, list, sc_json_text(arena, *line));
    sc_json_set(arena, json, "placing", list);
}

static json_t *json_of_firing(ScArena *arena, const ScStory *story, const ScFiring *firing) {
    json_t *fired = sc_json(arena, "[]");
    for (size_t who = 0; who < story->told.count; who++) {
        const ScBranch *branch = firing->branches[story->told.items[who]];
        if (branch)
            sc_json_append(arena, fired, json_of_branch(arena, branch, sc_name_told(story, who)));
    }
    json_t *json = sc_json(arena, "{s:O, s:O}", "fired", fired, "changes",
                           json_of_changes(arena, firing->changes, story));
    add_placing(arena, json, story, firing->placing);
    return json;
}

/* Where there are places, another side's override hides only its own entry. */
static json_t *json_of_entries(ScArena *arena, const ScStory *story) {
    const ScLevel *level = story->from.ledger->level;
    const ScStory own = sc_own_story(*story);
    json_t *values = sc_json(arena, "{}");
    for (size_t i = 0; i < level->fields.count; i++) {
        if (!sc_was_entered(&own, i))
            continue;
        const ScField *field = &level->fields.items[i];
        const ScRatio *given = sc_values_of_sides(arena, story->from, i, true);
        json_t *list = sc_json(arena, "[]");
        SC_EACH(const uint32_t, side, story->told)
            sc_json_append(arena, list,
                           sc_is_pinned(story->from, i, *side)
                               ? json_null()
                               : json_of_field(arena, field, given[*side]));
        sc_json_set(arena, values, field->name, list);
    }
    return values;
}

static json_t *json_of_scores(ScArena *arena, const ScStory *story) {
    const ScLevel *level = story->from.ledger->level;
    json_t *values = sc_json(arena, "{}");
    for (size_t i = 0; i < level->fields.count; i++) {
        const ScField *field = &level->fields.items[i];
        sc_json_set(
            arena, values, field->name,
            json_of_sides(arena, field, sc_values_of_sides(arena, story->from, i, false), story));
    }
    return values;
}

static json_t *json_of_side(ScArena *arena, ScViewpoint from, size_t index) {
    const ScSide *side = &sc_match_seen(from)->by_side[index];
    return sc_json(
        arena, "{s:O, s:O, s:s, s:b, s:b}", "name", sc_json_text(arena, sc_side_name(from, index)),
        "place", json_of_count(arena, sc_place_of(from.ledger, from.index, index)), "outcome",
        sc_outcome_word(side->outcome), "forfeit", side->forfeits, "absent", side->is_absent);
}

/* The members that only a match with places has. Its `sides` are in the order of every list. */
static void add_places(ScArena *arena, json_t *json, const ScStory *story) {
    ScViewpoint from = story->from;
    if (!sc_has_places(from.ledger->level))
        return;
    const ScRowTable *given = sc_given_table(from.results, sc_match_seen(from));
    json_t *sides = sc_json(arena, "[]");
    SC_EACH(const uint32_t, side, story->told)
        sc_json_append(arena, sides, json_of_side(arena, from, *side));
    sc_json_set(arena, json, "table", sc_json_text(arena, given ? given->name : NULL));
    if (given && given->match)
        sc_json_set(arena, json, "match", sc_json_text(arena, given->match));
    sc_json_set(arena, json, "place",
                json_of_count(arena, sc_place_of(from.ledger, from.index, from.side)));
    sc_json_set(arena, json, "of", json_of_count(arena, sc_match_seen(from)->count));
    sc_json_set(arena, json, "sides", sides);
}

static const char *outcome_of(const ScStory *story) {
    return sc_outcome_word(sc_match_seen(story->from)->by_side[story->from.side].outcome);
}

static json_t *json_of_story(ScArena *arena, const ScStory *story) {
    const ScMatch *match = sc_match_seen(story->from);
    json_t *rules = sc_json(arena, "[]");
    SC_EACH(const ScFiring, firing, story->trace.firings)
        sc_json_append(arena, rules, json_of_firing(arena, story, firing));
    json_t *json = sc_json(
        arena, "{s:O, s:O, s:I, s:b, s:b}", "round", json_of_count(arena, match->round), "opponent",
        sc_json_text(arena, sc_opponents_text(arena, story->from)), "line", (json_int_t)match->line,
        "forfeit", sc_match_forfeits(match, story->from.side), "blank", sc_match_is_blank(match));
    add_places(arena, json, story);
    sc_json_set(arena, json, "entered", json_of_entries(arena, story));
    sc_json_set(arena, json, "rules", rules);
    sc_json_set(arena, json, "held", json_of_changes(arena, story->trace.held, story));
    add_placing(arena, json, story, story->trace.implied);
    sc_json_set(arena, json, "score", json_of_scores(arena, story));
    sc_json_set(arena, json, "outcome", sc_json_text(arena, outcome_of(story)));
    return json;
}

json_t *sc_explain_match_json(ScArena *arena, const ScStory *story) {
    json_t *json = json_of_story(arena, story);
    json_object_del(json, "line");
    sc_json_set(arena, json, "name", sc_json_text(arena, sc_name_told(story, 0)));
    return json;
}

static json_t *json_of_member(ScArena *arena, const ScCrewMember *member) {
    ScViewpoint from = member->story.from;
    const ScLevel *level = from.ledger->level;
    json_t *json = json_of_side(arena, from, from.side), *score = sc_json(arena, "{}");
    for (size_t i = 0; i < level->fields.count; i++)
        sc_json_set(arena, score, level->fields.items[i].name,
                    json_of_field(arena, &level->fields.items[i],
                                  sc_ledger_score(from.ledger, from.index, i, from.side)));
    sc_json_set(arena, json, "score", score);
    sc_json_set(arena, json, "counted", json_boolean(member->counts));
    return json;
}

static void add_players(const ScExplainer *explainer, json_t *json, const ScStory *story) {
    ScArena *arena = explainer->arena;
    ScCrew crew = sc_crew_of(explainer, story);
    if (crew.count == 0)
        return;
    json_t *players = sc_json(arena, "[]");
    SC_EACH(const ScCrewMember, member, crew)
        sc_json_append(arena, players, json_of_member(arena, member));
    sc_json_set(arena, json, "players", players);
}

/* With several files of results, each match says which it is in. */
static json_t *json_of_stories(const ScExplainer *explainer, ScStoryList stories) {
    ScArena *arena = explainer->arena;
    json_t *matches = sc_json(arena, "[]");
    SC_EACH(const ScStory, story, stories) {
        json_t *json = json_of_story(arena, story);
        ScFileLine at = sc_story_line(explainer, story);
        sc_json_set(arena, json, "line", json_of_count(arena, at.line));
        if (explainer->files->starts.count > 0)
            sc_json_set(arena, json, "file", sc_json_text(arena, at.file));
        add_players(explainer, json, story);
        sc_json_append(arena, matches, json);
    }
    return matches;
}

json_t *sc_explain_one_json(const ScExplainer *explainer, uint32_t entrant) {
    ScArena *arena = explainer->arena;
    const ScRanking *ranking = &explainer->standing->ranking;
    const ScTable *table = &ranking->figures->table;
    const ScLevel *level = table->ledger->level;
    uint32_t place = sc_place_in(ranking, entrant), seat = ranking->seats[place];
    json_t *figures = sc_json(arena, "[]");
    ScKeyList keys = sc_figure_keys(arena, ranking);
    SC_EACH(const ScKey, key, keys) {
        ScWorking working = sc_working(explainer->wording, ranking->figures, key, seat);
        json_t *figure = json_of_working(arena, level, &working);
        sc_json_set(arena, figure, "heading", sc_json_text(arena, sc_key_words(arena, level, key)));
        sc_json_append(arena, figures, figure);
    }
    json_t *json = json_of_section(arena, explainer->standing->section);
    sc_json_set(arena, json, "name", sc_json_text(arena, sc_table_entrant(table, seat)->name));
    sc_json_set(arena, json, "rank", json_of_count(arena, ranking->ranks[place]));
    if (!ranking->ranks[place])
        sc_json_set(arena, json, "unranked", sc_json_text(arena, sc_why_unranked(ranking, seat)));
    sc_json_set(arena, json, "matches", json_of_stories(explainer, sc_stories(explainer, seat)));
    ScStoryList annulled = sc_annulled_stories(explainer, seat);
    if (annulled.count > 0)
        sc_json_set(arena, json, "annulled", json_of_stories(explainer, annulled));
    sc_json_set(arena, json, "figures", figures);
    return json;
}

static json_t *json_of_mini_table(ScArena *arena, const ScRanking *among) {
    ScGrid grid = sc_mini_table(among, false);
    json_t *rows = sc_json(arena, "[]");
    for (size_t row = 0; row < sc_grid_rows(&grid); row++) {
        const ScGridCell *cells = sc_grid_row(&grid, row);
        json_t *members = sc_json(arena, "{}");
        for (size_t i = 0; i < grid.columns.count; i++)
            sc_json_set(arena, members, grid.columns.items[i].name,
                        json_of_value(arena, cells[i].text, cells[i].number));
        sc_json_append(arena, rows, members);
    }
    return rows;
}

static json_t *json_of_headings(ScArena *arena, const ScRanking *among) {
    ScGrid grid = sc_mini_table(among, false);
    json_t *headings = sc_json(arena, "{}");
    SC_EACH(const ScGridColumn, column, grid.columns)
        sc_json_set(
            arena, headings, column->name,
            sc_json_text(arena, sc_column_words(arena, among->figures->evaluator->level, column)));
    return headings;
}

static json_t *json_of_meeting(ScArena *arena, const ScStory *story) {
    json_t *json = sc_json(arena, "{s:O, s:O, s:O, s:O, s:O, s:s}", "name",
                           sc_json_text(arena, sc_name_told(story, 0)), "opponent",
                           sc_json_text(arena, sc_opponents_text(arena, story->from)), "round",
                           json_of_count(arena, sc_match_seen(story->from)->round), "entered",
                           json_of_entries(arena, story), "score", json_of_scores(arena, story),
                           "outcome", outcome_of(story));
    add_places(arena, json, story);
    return json;
}

static json_t *json_of_meetings(const ScExplainer *explainer, const ScRanking *among) {
    json_t *meetings = sc_json(explainer->arena, "[]");
    ScStoryList stories = sc_meetings_of(explainer, among);
    SC_EACH(const ScStory, story, stories)
        sc_json_append(explainer->arena, meetings, json_of_meeting(explainer->arena, story));
    return meetings;
}

static json_t *json_of_step(const ScExplainer *explainer, const ScVerdictStep *judged) {
    ScArena *arena = explainer->arena;
    const ScKey *key = judged->step.key;
    const ScLevel *level = judged->step.figures->evaluator->level;
    bool is_figure = key->kind == SC_KEY_FIGURE;
    json_t *json =
        sc_json(arena, "{s:O, s:b, s:I, s:b}", "key", sc_json_text(arena, key->text), "lowest",
                key->lowest, "depth", (json_int_t)judged->step.depth, "decides", judged->decides);
    sc_json_set(arena, json, "heading", sc_json_text(arena, sc_key_words(arena, level, key)));
    if (judged->remark)
        sc_json_set(arena, json, "remark", sc_json_text(arena, judged->remark));
    if (key->kind == SC_KEY_AMONG) {
        sc_json_set(arena, json, "table", json_of_mini_table(arena, &judged->among));
        sc_json_set(arena, json, "headings", json_of_headings(arena, &judged->among));
        sc_json_set(arena, json, "matches", json_of_meetings(explainer, &judged->among));
    }
    if (key->kind == SC_KEY_RANDOM)
        sc_json_set(
            arena, json, "seed",
            sc_json_text(arena,
                         sc_whole_text(arena, (int64_t)judged->step.figures->evaluator->seed)));
    if (judged->values[0])
        sc_json_set(arena, json, "values",
                    sc_json(arena, "[O, O]", json_of_value(arena, judged->values[0], is_figure),
                            json_of_value(arena, judged->values[1], is_figure)));
    if (judged->step.skipped > 0)
        sc_json_set(arena, json, "skipped", sc_json(arena, "I", (json_int_t)judged->step.skipped));
    if (judged->workings[0].name)
        sc_json_set(arena, json, "figures",
                    sc_json(arena, "[O, O]", json_of_working(arena, level, &judged->workings[0]),
                            json_of_working(arena, level, &judged->workings[1])));
    return json;
}

json_t *sc_explain_two_json(const ScExplainer *explainer, const uint32_t entrants[2]) {
    ScArena *arena = explainer->arena;
    ScVerdict verdict = sc_verdict(explainer->wording, &explainer->standing->ranking, entrants);
    bool level = verdict.ranks[0] == verdict.ranks[1];
    size_t first = !verdict.ranks[0] || (verdict.ranks[1] && verdict.ranks[1] < verdict.ranks[0]);
    const char *ahead = level ? NULL : verdict.names[first];
    const char *key =
        level || verdict.steps.count == 0 ? NULL : SC_LAST(verdict.steps).step.key->text;
    json_t *both = sc_json(arena, "[]"), *steps = sc_json(arena, "[]");
    for (size_t who = 0; who < 2; who++)
        sc_json_append(
            arena, both,
            sc_json(arena, "{s:O, s:O, s:O*}", "name", sc_json_text(arena, verdict.names[who]),
                    "rank", json_of_count(arena, verdict.ranks[who]), "unranked",
                    verdict.unranked[who] ? sc_json_text(arena, verdict.unranked[who]) : NULL));
    SC_EACH(const ScVerdictStep, step, verdict.steps)
        sc_json_append(arena, steps, json_of_step(explainer, step));
    json_t *json = json_of_section(arena, explainer->standing->section);
    if (explainer->tie)
        sc_json_set(arena, json, "tie", sc_json_text(arena, explainer->tie));
    sc_json_set(arena, json, "entrants", both);
    sc_json_set(arena, json, "ahead", sc_json_text(arena, ahead));
    sc_json_set(arena, json, "key", sc_json_text(arena, key));
    sc_json_set(arena, json, "steps", steps);
    return json;
}
