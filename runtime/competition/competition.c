/* The order of the steps: load, drops, teams, replay, rank. Only the last two are ever left for
   the caller to ask for. */
#include "runtime/competition/competition.h"

#include "runtime/competition/steps.h"

#include <assert.h>

static ScDiagnostic *refuse(ScCompetition *competition, const char *code, const char *message) {
    return sc_diagnose(competition->diagnostics, SC_SEVERITY_ERROR, code,
                       competition->results->files.name, 0, "%s", message);
}

static bool is_exact(ScCompetition *competition, const ScEvaluator *evaluator) {
    const ScRankingFault *fault = &evaluator->fault;
    if (fault->message)
        sc_diagnose(competition->diagnostics, SC_SEVERITY_ERROR, fault->code,
                    competition->results->files.name, fault->line, "%s", fault->message)
            ->help = fault->help;
    return !sc_has_errors(competition->diagnostics);
}

static bool has_teams(ScCompetition *competition) {
    if (!competition->teams.ledger)
        refuse(competition, "team", "nobody has a team")->help =
            "give each entrant's `team`, or `a.team` and `b.team` with each game";
    return competition->teams.ledger != NULL;
}

static const ScKeyList *keys_of(const ScCompetition *competition, const ScLevel *level) {
    return competition->by_pairing ? &level->pair_by : &level->rank_by;
}

static bool needs_matches(const ScCompetition *competition) {
    const ScProgram *program = competition->program;
    return program->has_teams || program->event.stages.count > 0 ||
           sc_table_needs_matches(&program->games, keys_of(competition, &program->games));
}

static void score_teams(ScCompetition *competition) {
    ScResults *results = competition->results;
    ScMeetingList meetings =
        sc_gather_meetings(competition->arena, &competition->program->event, &results->teams,
                           results->games, results->files.name, competition->diagnostics);
    if (sc_has_lineups(&competition->program->event))
        sc_forfeit_empty_boards(competition, meetings);
    competition->teams = sc_score_teams(competition->arena, &competition->program->teams,
                                        &results->teams, results->games, meetings,
                                        competition->results->files.name, competition->diagnostics);
    SC_EACH(const ScAdjustment, adjustment, results->team_adjustments)
        sc_adjust_team(&competition->teams, *adjustment);
}

bool sc_competition_open(ScCompetition *competition) {
    const ScProgram *program = competition->program;
    ScLoadRequest *request = &competition->request;
    assert(program->has_teams || !competition->of_teams);
    if (request->keep == SC_KEEP_TOTALS && needs_matches(competition))
        request->keep = SC_KEEP_MATCHES;
    if (sc_has_lineups(&program->event))
        request->keep = SC_KEEP_ENTRIES;
    request->calendar = &competition->calendar;
    ScResults *results = competition->results =
        sc_load(competition->arena, program, request, competition->diagnostics);
    if (!results)
        return false;
    sc_apply_drops(competition);
    sc_describe_teams(&results->players, &results->teams);
    if (program->has_teams && results->teams.entrants.count > 0)
        score_teams(competition);
    if ((competition->of_teams && !has_teams(competition)) ||
        sc_has_errors(competition->diagnostics))
        return false;
    bool has_event =
        program->event.stages.count > 0 && (!program->event.of_teams || competition->teams.ledger);
    return !has_event || sc_competition_replay(competition);
}

bool sc_competition_replay(ScCompetition *competition) {
    if (competition->event)
        return true;
    const ScEventPlan *plan = &competition->program->event;
    bool of_teams = plan->stages.count > 0
                        ? plan->of_teams
                        : competition->teams.ledger && !sc_has_places(&competition->program->games);
    if (of_teams && !has_teams(competition))
        return false;
    ScResults *results = competition->results;
    const ScLedger *ledger = of_teams ? competition->teams.ledger : results->games;
    ScEvent *event = competition->event = SC_NEW(competition->arena, ScEvent);
    *event = (ScEvent){.arena = competition->arena,
                       .program = competition->program,
                       .ledger = ledger,
                       .games = results->games,
                       .boards = of_teams ? competition->teams.games : NULL,
                       .evaluator =
                           sc_evaluator_new(competition->arena, ledger->level, competition->seed),
                       .results_file = competition->results->files.name,
                       .entrants_file = competition->request.entrants.name,
                       .adjustments_file = competition->request.adjustments.name,
                       .only_division = results->division,
                       .diagnostics = competition->diagnostics};
    sc_event_replay(event);
    if (plan->stages.count > 0 && !sc_has_errors(competition->diagnostics))
        sc_file_rows(competition);
    return is_exact(competition, event->evaluator);
}

/* Those that an event has put in order, then the rest as they were met. */
static ScIndexList sections_in_order(const ScCompetition *competition, const ScLedger *ledger) {
    ScIndexList order = {0};
    bool *is_listed = SC_NEW_ARRAY(competition->arena, bool, ledger->sections.count);
    SC_EACH(const uint32_t, section, competition->players_sections) {
        SC_PUSH(competition->arena, order, *section);
        is_listed[*section] = true;
    }
    for (uint32_t section = 0; section < ledger->sections.count; section++)
        if (!is_listed[section])
            SC_PUSH(competition->arena, order, section);
    return order;
}

static const ScEvaluator *rank_sections(const ScCompetition *competition, const ScLedger *ledger,
                                        ScStandingList *standings) {
    ScArena *arena = competition->arena;
    ScEvaluator *evaluator = sc_evaluator_new(arena, ledger->level, competition->seed);
    const ScTable *tables = sc_tables_of_sections(arena, ledger);
    ScIndexList order = sections_in_order(competition, ledger);
    SC_EACH(const uint32_t, section, order) {
        ScFigures *figures = sc_figures_new(arena, evaluator, &tables[*section]);
        const ScKeyList *keys = keys_of(competition, ledger->level);
        ScRanking ranking = sc_rank_standings(figures, sc_all_seats(figures), keys, true);
        if (competition->by_pairing && ranking.unranked > 0)
            ranking = sc_rank_for_pairing(&ranking, keys);
        SC_PUSH(arena, *standings, (ScStanding){&ledger->sections.items[*section], ranking, false});
    }
    return evaluator;
}

static void list_stage(const ScCompetition *competition, const ScStage *stage,
                       ScStandingList *standings) {
    SC_EACH(const ScGroup, group, stage->groups) {
        ScRanking ranking = group->ranking;
        if (competition->by_pairing && !stage->has_bracket)
            ranking = sc_rank_for_pairing(&ranking, &stage->plan->pair_by);
        SC_PUSH(competition->arena, *standings,
                (ScStanding){&group->section, ranking, stage->has_bracket});
    }
}

/* A later stage is shown once it has rows. */
static const ScEvaluator *list_stages(const ScCompetition *competition, ScStandingList *standings) {
    SC_EACH(const ScDivision, division, competition->event->divisions) {
        SC_EACH(const ScStage, stage, division->stages) {
            if (stage == division->stages.items || stage->matches.count > 0)
                list_stage(competition, stage, standings);
        }
    }
    return competition->event->evaluator;
}

static void evaluate_keys(ScFigures *figures, const ScKeyList *keys) {
    SC_EACH(const ScKey, key, *keys) {
        if (key->kind == SC_KEY_FIGURE)
            sc_figure_values(figures, key->figure);
    }
}

bool sc_competition_rank(ScCompetition *competition, const ScLedger *ledger,
                         ScStandingList *standings) {
    bool by_event = competition->program->event.stages.count > 0 && competition->event &&
                    competition->event->ledger == ledger;
    *standings = (ScStandingList){0};
    const ScEvaluator *evaluator = by_event ? list_stages(competition, standings)
                                            : rank_sections(competition, ledger, standings);
    /* An overflow must be found before anything is shown, so every figure is worked out now. */
    SC_EACH(const ScStanding, standing, *standings) {
        evaluate_keys(standing->ranking.figures, standing->ranking.keys);
        evaluate_keys(standing->ranking.figures, &ledger->level->primary_key);
        evaluate_keys(standing->ranking.figures, &ledger->level->show);
    }
    return is_exact(competition, evaluator);
}
