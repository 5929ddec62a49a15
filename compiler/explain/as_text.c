/* Explanations for a player with a pencil. */
#include "compiler/explain/explain.h"

#include "compiler/explain/placing.h"
#include "runtime/base/ratio.h"
#include "runtime/grid/escape.h"
#include "runtime/load/sides/layout.h"
#include "runtime/show/placings.h"

#include <string.h>

SC_PRINTF(3, 4) static void say(ScText *out, size_t depth, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sc_text_repeat(out, ' ', 2 * depth);
    sc_write_terminal(out, sc_vformat(out->arena, format, arguments));
    sc_text_add(out, "\n");
    va_end(arguments);
}

static const char *in_section(ScArena *arena, const ScSection *section) {
    const char *parts[][2] = {
        {"division", section->division}, {"stage", section->stage}, {"group", section->group}};
    ScText text = {.arena = arena};
    for (size_t i = 0; i < SC_COUNT(parts); i++)
        if (parts[i][1])
            sc_text_printf(&text, "%s %s %s", text.length ? "," : " in", parts[i][0], parts[i][1]);
    return sc_text_string(&text);
}

static size_t width_of(const char *text) {
    return sc_display_width(text, strlen(text));
}

static void write_working(ScText *out, size_t depth, const char *owner, const ScWorking *working) {
    say(out, depth, "%s%s%s%s%s = %s", owner ? owner : "", owner ? ": " : "", working->name,
        working->formula ? " = " : "", working->formula ? working->formula : "", working->value);
    size_t widest = 0;
    SC_EACH(const ScWorkingTerm, term, working->terms) {
        size_t width = width_of(term->what) + strcspn(term->value, ".");
        widest = width > widest ? width : widest;
    }
    SC_EACH(const ScWorkingTerm, term, working->terms) {
        int padding = (int)(widest - width_of(term->what) - strcspn(term->value, "."));
        say(out, depth + 1, "%s  %*s%s%s%s", term->what, padding, "", term->value,
            term->dropped ? ", not counted" : "",
            term->detail ? sc_format(out->arena, "  (%s)", term->detail) : "");
    }
    SC_EACH(const ScWorking, part, working->parts)
        write_working(out, depth + 1, NULL, part);
}

static const char *value_text(ScArena *arena, const ScField *field, ScRatio value) {
    const char *text = sc_field_text(arena, field, value);
    return field->kind == SC_KIND_CHOICE ? sc_quoted(arena, text) : text;
}

/* Where there are places, a story tells either of its own side or of all. */
static bool is_of_one_side(const ScStory *story) {
    return story->told.count == 1;
}

/* "12:8", for the sides that are told. */
static const char *sides_text(ScArena *arena, const ScField *field, const ScRatio *values,
                              const ScStory *story) {
    ScStringList texts = {0};
    SC_EACH(const uint32_t, side, story->told)
        SC_PUSH(arena, texts, value_text(arena, field, values[*side]));
    return sc_join(arena, texts, ":");
}

static const char *change_text(ScArena *arena, const ScTracedChange *change, const ScStory *story) {
    size_t side = story->from.side;
    if (change->field == SC_NONE)
        return sc_format(arena, "%s becomes %s", sc_outcome_word(change->before[side].num),
                         sc_outcome_word(change->after[side].num));
    const ScField *field = &story->from.ledger->level->fields.items[change->field];
    return sc_format(arena, "%s %s becomes %s", field->name,
                     sides_text(arena, field, change->before, story),
                     sides_text(arena, field, change->after, story));
}

/* ", for Ann and Cy" or ", for all". NULL if it is not the first of them who is asked. */
static const char *takers_text(ScArena *arena, const ScStory *story, const ScFiring *firing,
                               size_t asked) {
    const ScBranch *branch = firing->branches[story->told.items[asked]];
    ScStringList names = {0};
    for (size_t who = 0; who < story->told.count; who++) {
        if (firing->branches[story->told.items[who]] != branch)
            continue;
        if (who < asked)
            return NULL;
        SC_PUSH(arena, names, sc_name_told(story, who));
    }
    if (names.count < story->told.count)
        return sc_format(arena, ", for %s", sc_few_names(arena, names));
    return names.count == 1 ? "" : names.count == 2 ? ", for both" : ", for all";
}

static void write_placing(ScText *out, const ScStory *story, const ScTracedPlacing *placing) {
    ScArena *arena = out->arena;
    if (is_of_one_side(story)) {
        ScStringList lines = sc_placing_lines(arena, story->from, placing);
        SC_EACH(const char *const, line, lines)
            say(out, 2, "%s", *line);
        return;
    }
    const ScField number = {.kind = SC_KIND_NUMBER};
    ScStringList keys = {0};
    for (size_t i = 0; i < placing->rule->keys.count; i++)
        SC_PUSH(arena, keys,
                sc_format(arena, "%s %s", placing->rule->keys.items[i].text,
                          sides_text(arena, &number, placing->values[i], story)));
    say(out, 2, "%s, so place %s", sc_join(arena, keys, ", then "),
        sides_text(arena, &number, placing->places, story));
}

static void write_implied_placing(ScText *out, const ScStory *story) {
    const ScPlaceKey *key = story->trace.implied->rule->keys.items;
    say(out, 1, "placed by %s%s", key->lowest ? "lowest " : "", key->text);
    write_placing(out, story, story->trace.implied);
}

static void write_firing(ScText *out, const ScStory *story, const ScFiring *firing) {
    for (size_t who = 0; who < story->told.count; who++) {
        const ScBranch *branch = firing->branches[story->told.items[who]];
        const char *takers = branch ? takers_text(out->arena, story, firing, who) : NULL;
        if (!takers)
            continue;
        ScSpan span = branch->statement->span;
        say(out, 1, "%s:%u%s: %s", span.source->path, (unsigned)sc_span_position(span).line, takers,
            sc_span_text(out->arena, span));
    }
    if (firing->placing) {
        write_placing(out, story, firing->placing);
        return;
    }
    SC_EACH(const ScTracedChange, change, firing->changes)
        say(out, 2, "%s", change_text(out->arena, change, story));
    if (firing->changes.count == 0)
        say(out, 2, "nothing changes");
}

static bool is_left_blank(const ScStory *story, const ScField *field) {
    const ScMatch *match = sc_match_seen(story->from);
    bool is_absent = is_of_one_side(story) && match->by_side[story->from.side].is_absent;
    return (sc_match_is_blank(match) || is_absent) && !field->is_fact &&
           (field->origin == SC_ORIGIN_ENTERED || field->origin == SC_ORIGIN_COUNTED);
}

static bool has_any_count(const ScRatio *counts, size_t sides) {
    for (size_t side = 0; side < sides; side++)
        if (counts[side].num != 0)
            return true;
    return false;
}

/* A choice or a count that nobody gave is left out, and so is a place that a lone side lacks. */
static bool has_entry(ScArena *arena, const ScStory *story, size_t index) {
    const ScLevel *level = story->from.ledger->level;
    const ScField *field = &level->fields.items[index];
    if (!sc_was_entered(story, index) || is_left_blank(story, field))
        return false;
    const ScRatio *given = sc_values_of_sides(arena, story->from, index, true);
    bool may_lack_counts = sc_has_places(level) || story->from.ledger->uncounted.count > 0;
    if (may_lack_counts && field->origin == SC_ORIGIN_COUNTED)
        return has_any_count(given, sc_match_seen(story->from)->count);
    bool has_any =
        field->kind != SC_KIND_CHOICE && !(is_of_one_side(story) && sc_is_place(level, index));
    SC_EACH(const uint32_t, side, story->told)
        has_any |= given[*side].num != 0;
    return has_any;
}

/* The primary point, and whatever is not as it was entered. A lone side's place is told in words.
 */
static bool has_result(ScArena *arena, const ScStory *story, size_t index) {
    const ScLevel *level = story->from.ledger->level;
    if (is_of_one_side(story) && sc_is_place(level, index))
        return false;
    if (index == level->primary || !sc_was_entered(story, index))
        return true;
    const ScRatio *given = sc_values_of_sides(arena, story->from, index, true),
                  *scored = sc_values_of_sides(arena, story->from, index, false);
    bool is_changed = false;
    SC_EACH(const uint32_t, side, story->told)
        is_changed |= sc_ratio_compare(given[*side], scored[*side]) != 0;
    return is_changed && !level->fields.items[index].is_fact;
}

/* What was entered for a match, or else what the rules made of it. Each follows a comma. */
static const char *values_text(ScArena *arena, const ScStory *story, bool entries) {
    const ScLevel *level = story->from.ledger->level;
    ScText text = {.arena = arena};
    for (size_t i = 0; i < level->fields.count; i++) {
        const ScField *field = &level->fields.items[i];
        if (!(entries ? has_entry : has_result)(arena, story, i))
            continue;
        const ScRatio *values = sc_values_of_sides(arena, story->from, i, entries);
        sc_text_printf(&text, ", %s %s", field->name,
                       field->is_fact ? value_text(arena, field, values[0])
                                      : sides_text(arena, field, values, story));
    }
    return sc_text_string(&text);
}

/* "Ann, round 1, against Bo: win, tp 12:8". */
static void write_result(ScText *out, size_t depth, const ScStory *story) {
    ScArena *arena = out->arena;
    say(out, depth, "%s, %s: %s%s%s", sc_name_told(story, 0), sc_match_phrase(arena, story->from),
        sc_finish_text(arena, story->from), values_text(arena, story, true),
        values_text(arena, story, false));
}

/* "Ann: 2nd of 4, pts 3", with each point that is not 0, and the primary one always. */
static const char *side_text(ScArena *arena, ScViewpoint from) {
    const ScLevel *level = from.ledger->level;
    ScText text = {.arena = arena};
    sc_text_printf(&text, "%s: %s", sc_side_name(from, from.side), sc_finish_text(arena, from));
    for (size_t i = 0; i < level->fields.count; i++) {
        const ScField *field = &level->fields.items[i];
        ScRatio value = sc_ledger_score(from.ledger, from.index, i, from.side);
        if (!field->is_fact && !sc_is_place(level, i) && (value.num != 0 || i == level->primary))
            sc_text_printf(&text, ", %s %s", field->name, value_text(arena, field, value));
    }
    return text.bytes;
}

/* The rules may read the place of one who has none, so that is given. */
static const char *result_text(ScArena *arena, const ScStory *story) {
    const ScMatch *match = sc_match_seen(story->from);
    const ScSide *side = &match->by_side[story->from.side];
    if (!is_of_one_side(story))
        return sc_outcome_word(side->outcome);
    if (side->sharers > 0)
        return sc_match_is_bye(match) ? "1st, by a bye" : sc_finish_text(arena, story->from);
    return sc_format(arena, "unplaced (as place %u)",
                     (unsigned)sc_last_place(&story->from.ledger->level->sides, match->count) + 1);
}

static void write_rules(ScText *out, const ScStory *story) {
    const ScTrace *trace = &story->trace;
    if (trace->implied && !trace->is_placed_last)
        write_implied_placing(out, story);
    SC_EACH(const ScFiring, firing, trace->firings)
        write_firing(out, story, firing);
    SC_EACH(const ScTracedChange, change, trace->held) {
        say(out, 1, "%s: %s",
            sc_is_overridden(story, change->field) ? "by the organiser's override"
                                                   : "held within its min and max",
            change_text(out->arena, change, story));
    }
    if (trace->implied && trace->is_placed_last)
        write_implied_placing(out, story);
}

/* From what was given, under that word, through each rule to the result. */
static void write_scoring(ScText *out, const ScStory *story, const char *given) {
    ScArena *arena = out->arena;
    const ScMatch *match = sc_match_seen(story->from);
    const char *entries = values_text(arena, story, true);
    if (*entries)
        say(out, 1, "%s:%s", given, entries + 1);
    if (sc_match_is_blank(match))
        say(out, 1, "blank: no point is entered");
    for (size_t who = 0; who < story->told.count; who++) {
        const ScSide *side = &match->by_side[story->told.items[who]];
        if (side->forfeits || side->is_absent)
            say(out, 1, "%s %s", sc_name_told(story, who),
                side->forfeits ? "forfeits" : "is absent");
    }
    write_rules(out, story);
    say(out, 1, "result: %s%s", result_text(arena, story), values_text(arena, story, false));
}

/* What a team match is summed from. */
static void write_games(const ScExplainer *explainer, ScText *out, const ScStory *story) {
    const ScResults *results = explainer->wording.results;
    const ScLevel *level = story->from.ledger->level;
    ScCrew crew = sc_crew_of(explainer, story);
    SC_EACH(const ScCrewMember, member, crew) {
        say(out, 1, "%s%s", side_text(out->arena, member->story.from),
            member->counts ? ""
                           : sc_format(out->arena, "; not counted, by `counting %u`",
                                       (unsigned)level->sides.counting));
    }
    if (sc_has_places(level))
        return;
    SC_EACH(const uint32_t, index, explainer->teams->games[story->from.index]) {
        ScStory game = sc_story(out->arena, (ScViewpoint){results, results->games, *index, 0});
        write_result(out, 1, &game);
    }
}

static const char *address_of(const ScExplainer *explainer, const ScStory *story) {
    ScFileLine at = sc_story_line(explainer, story);
    return sc_format(explainer->arena, "%s:%u", at.file, (unsigned)at.line);
}

static void write_story(const ScExplainer *explainer, ScText *out, ScStory story) {
    sc_text_add(out, "\n");
    say(out, 0, "%s, %s (%s)", sc_name_told(&story, 0), sc_match_phrase(out->arena, story.from),
        address_of(explainer, &story));
    if (explainer->teams)
        write_games(explainer, out, &story);
    write_scoring(out, &story, explainer->teams ? "sums" : "entered");
}

void sc_explain_match(const ScStory *story, ScText *out) {
    say(out, 0, "%s, %s", sc_name_told(story, 0), sc_match_phrase(out->arena, story->from));
    write_scoring(out, story, "entered");
}

static void write_rank(const ScExplainer *explainer, ScText *out, uint32_t entrant) {
    const ScRanking *ranking = &explainer->standing->ranking;
    uint32_t place = sc_place_in(ranking, entrant), seat = ranking->seats[place];
    const char *name = sc_table_entrant(&ranking->figures->table, seat)->name,
               *where = in_section(out->arena, explainer->standing->section);
    if (ranking->ranks[place])
        say(out, 0, "%s is %s of %zu%s.", name, sc_ordinal(out->arena, ranking->ranks[place]),
            ranking->count - ranking->unranked, where);
    else
        say(out, 0, "%s has no rank%s, by `%s`.", name, where, sc_why_unranked(ranking, seat));
}

static void write_annulled(const ScExplainer *explainer, ScText *out, uint32_t seat) {
    ScStoryList stories = sc_annulled_stories(explainer, seat);
    SC_EACH(const ScStory, story, stories)
        say(out, 1, "annulled: %s (%s)", sc_match_phrase(out->arena, story->from),
            address_of(explainer, story));
}

void sc_explain_one(const ScExplainer *explainer, uint32_t entrant, ScText *out) {
    const ScRanking *ranking = &explainer->standing->ranking;
    uint32_t seat = ranking->seats[sc_place_in(ranking, entrant)];
    write_rank(explainer, out, entrant);
    write_annulled(explainer, out, seat);
    ScStoryList stories = sc_stories(explainer, seat);
    SC_EACH(const ScStory, story, stories)
        write_story(explainer, out, sc_own_story(*story));
    ScKeyList keys = sc_figure_keys(out->arena, ranking);
    SC_EACH(const ScKey, key, keys) {
        ScWorking working = sc_working(explainer->wording, ranking->figures, key, seat);
        sc_text_add(out, "\n");
        write_working(out, 0, NULL, &working);
    }
}

static void write_meeting(ScText *out, size_t depth, const ScStory *story) {
    ScViewpoint from = story->from;
    if (!sc_has_places(from.ledger->level)) {
        write_result(out, depth, story);
        return;
    }
    say(out, depth, "%samong %u sides", sc_occasion_prefix(out->arena, from),
        (unsigned)sc_match_seen(from)->count);
    SC_EACH(const uint32_t, side, story->told) {
        from.side = *side;
        say(out, depth + 1, "%s", side_text(out->arena, from));
    }
}

static void write_mini_table(const ScExplainer *explainer, ScText *out, size_t depth,
                             const ScRanking *among, bool is_common) {
    ScStoryList meetings = sc_meetings_of(explainer, among);
    SC_EACH(const ScStory, meeting, meetings)
        write_meeting(out, depth, meeting);
    if (meetings.count == 0) {
        say(out, depth, is_common ? "they have no opponent in common" : "they have not met");
        return;
    }
    ScGrid grid = sc_mini_table(among, true);
    ScText text = {.arena = out->arena};
    sc_grid_write(&text, &grid, SC_OUTPUT_TABLE, false);
    for (const char *line = text.bytes; *line; line = strchr(line, '\n') + 1)
        say(out, depth, "%.*s", (int)strcspn(line, "\n"), line);
}

static void write_among(const ScExplainer *explainer, ScText *out, const char *title,
                        const ScVerdictStep *judged) {
    const ScRankStep *step = &judged->step;
    bool is_common = step->key->form == SC_AMONG_COMMON;
    if (step->skipped > 0)
        say(out, step->depth, "%s: they stay level through %zu more table%s, as others leave",
            title, step->skipped, sc_plural(step->skipped));
    say(out, step->depth,
        is_common ? "%s: only the matches against those whom all %zu who are level have met"
                  : "%s: only the matches between the %zu who are level",
        title, step->level_count);
    if (!judged->remark || step->key->form != SC_AMONG_IF_ALL_MET)
        write_mini_table(explainer, out, step->depth + 2, &judged->among, is_common);
    if (judged->remark)
        say(out, step->depth + 1, "%s", judged->remark);
}

static void write_step(const ScExplainer *explainer, ScText *out, const ScVerdict *verdict,
                       const ScVerdictStep *judged) {
    const ScKey *key = judged->step.key;
    size_t depth = judged->step.depth;
    const char *title = sc_format(out->arena, "%s%s", key->lowest ? "lowest " : "", key->text);
    if (key->kind == SC_KEY_AMONG) {
        write_among(explainer, out, title, judged);
    } else if (judged->remark) {
        say(out, depth, "%s: %s", title, judged->remark);
    } else if (key->kind == SC_KEY_RANDOM) {
        say(out, depth, "%s: the lot for seed %llu favours %s", title,
            (unsigned long long)judged->step.figures->evaluator->seed,
            verdict->names[judged->step.order > 0]);
    } else if (!judged->decides) {
        say(out, depth, "%s: level, %s %s", title, key->kind == SC_KEY_PATH ? "as both" : "at",
            judged->values[0]);
    } else {
        say(out, depth, "%s: %s %s, %s %s", title, verdict->names[0], judged->values[0],
            verdict->names[1], judged->values[1]);
        for (size_t who = 0; who < 2 && judged->workings[who].name; who++)
            write_working(out, depth + 1, verdict->names[who], &judged->workings[who]);
    }
}

void sc_explain_two(const ScExplainer *explainer, const uint32_t entrants[2], ScText *out) {
    ScArena *arena = out->arena;
    ScVerdict verdict = sc_verdict(explainer->wording, &explainer->standing->ranking, entrants);
    const char *where = in_section(arena, explainer->standing->section);
    size_t ahead = verdict.ranks[1] < verdict.ranks[0];
    if (verdict.unranked[0] || verdict.unranked[1]) {
        for (size_t who = 0; who < 2; who++)
            write_rank(explainer, out, entrants[who]);
        return;
    }
    if (explainer->tie)
        say(out, 0, "%s: %s beat %s%s on `%s`.", explainer->tie, verdict.names[ahead],
            verdict.names[!ahead], where, SC_LAST(verdict.steps).step.key->text);
    else if (verdict.ranks[0] == verdict.ranks[1])
        say(out, 0, "%s and %s share %s place%s: no key separates them.", verdict.names[0],
            verdict.names[1], sc_ordinal(arena, verdict.ranks[0]), where);
    else
        say(out, 0, "%s (%s) is ahead of %s (%s)%s on `%s`%s.", verdict.names[ahead],
            sc_ordinal(arena, verdict.ranks[ahead]), verdict.names[!ahead],
            sc_ordinal(arena, verdict.ranks[!ahead]), where, SC_LAST(verdict.steps).step.key->text,
            SC_LAST(verdict.steps).step.depth > 0 ? ", among those who are level" : "");
    sc_text_add(out, "\n");
    SC_EACH(const ScVerdictStep, step, verdict.steps)
        write_step(explainer, out, &verdict, step);
}
