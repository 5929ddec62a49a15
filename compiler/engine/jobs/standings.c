/* The jobs that show how an event stands: `run`, `status` and `report`. */
#include "compiler/engine/inputs.h"

#include "runtime/base/path.h"
#include "runtime/show/grids.h"
#include "runtime/show/page/report.h"

void sc_job_run(ScJob *job) {
    const ScProgram *program = sc_job_program(job, SC_RULES_TO_SCORE);
    bool lists_matches = sc_option(job, "matches");
    ScCompetition competition;
    if (!program || !sc_job_prepare(job, program, 0, &competition) ||
        !sc_job_add_results(job, &competition, job->request->operand_count))
        return;
    competition.request.keep = lists_matches ? SC_KEEP_ENTRIES : SC_KEEP_TOTALS;
    competition.request.is_only_listed = lists_matches && !competition.of_teams;
    competition.request.reads_pairings =
        lists_matches && (sc_has_places(&program->games) || sc_pins_tables(&program->event));
    if (!sc_job_open_competition(job, &competition))
        return;
    const ScLedger *ledger = sc_competition_ledger(&competition);
    bool for_people = sc_job_is_for_people(job);
    bool is_ranked = !lists_matches || (for_people && ledger->level->annul.count > 0);
    ScGrid grid = {.arena = job->arena};
    ScStandingList standings = {0};
    if (is_ranked && !sc_job_rank(job, &competition, ledger, &standings))
        return;
    sc_add_captions(&grid, &competition);
    if (lists_matches)
        sc_matches_grid(&grid, &competition, standings, for_people);
    else
        sc_standings_grid(&grid, ledger->level, standings, for_people);
    sc_job_show(job, &grid);
}

void sc_job_status(ScJob *job) {
    ScCompetition competition;
    if (!sc_job_open_event(job, 0, &competition) ||
        !sc_job_tell(job, &competition.event->obstacles))
        return;
    ScGrid calendar = {.arena = job->arena}, participants = calendar;
    sc_calendar_grid(&calendar, competition.event, &competition.calendar);
    sc_participants_grid(&participants, competition.event);
    bool shows_calendar = sc_job_is_for_people(job) && sc_grid_rows(&calendar) > 0;
    sc_add_captions(shows_calendar ? &calendar : &participants, &competition);
    if (shows_calendar)
        sc_job_show(job, &calendar);
    sc_job_show(job, &participants);
}

/* The page takes the event's tables from its stages, so those are only checked for overflow. */
static bool rank_for_page(ScJob *job, ScCompetition *competition, const ScLedger *ledger,
                          ScStandingList *standings) {
    bool is_ranked = !ledger || sc_job_rank(job, competition, ledger, standings);
    if (competition->program->event.stages.count > 0 && competition->event->ledger == ledger)
        standings->count = 0;
    return is_ranked;
}

static void add_headings(ScArena *arena, const ScCompetition *competition, ScReport *report) {
    uint32_t through = competition->request.through;
    report->title = competition->program->title ? competition->program->title : "Results";
    if (through != SC_NONE)
        report->note = sc_format(arena, "After round %u", (unsigned)through);
}

static bool choose_handout(ScJob *job, ScHandout *handout) {
    static const char *const names[] = {[SC_HANDOUT_NAMES] = "names",
                                        [SC_HANDOUT_TABLES] = "tables",
                                        [SC_HANDOUT_PROJECTOR] = "projector",
                                        [SC_HANDOUT_SLIPS] = "slips"};
    const char *name = sc_option(job, "only");
    *handout = SC_WHOLE_PAGE;
    for (size_t i = SC_HANDOUT_NAMES; name && i < SC_COUNT(names); i++)
        if (sc_compare_caseless(name, names[i]) == 0)
            *handout = (ScHandout)i;
    return !name || *handout != SC_WHOLE_PAGE ||
           sc_job_misuse(job, "only", "`only` takes names, tables, projector or slips, not `%s`",
                         name);
}

void sc_job_report(ScJob *job) {
    const char *output = sc_option(job, "output");
    /* So that a slip cannot put a page where other results or rules were. */
    if (output && !sc_same(output, "-") && !sc_path_ends(output, "html htm")) {
        sc_job_misuse(job, "output", "%s is not a name for a web page; end it in .html", output);
        return;
    }
    ScCompetition competition;
    ScHandout handout;
    if (!choose_handout(job, &handout) || !sc_job_open_event(job, 0, &competition))
        return;
    ScReport report = {
        .handout = handout, .results = competition.results, .teams = competition.teams};
    /* Without an `event` block, the tables are those of `run`, not of a Swiss. */
    if (competition.program->event.stages.count > 0) {
        report.event = competition.event;
        report.calendar = &competition.calendar;
    }
    if (!rank_for_page(job, &competition, competition.results->games, &report.player_standings) ||
        !rank_for_page(job, &competition, competition.teams.ledger, &report.team_standings))
        return;
    add_headings(job->arena, &competition, &report);
    ScText page = {.arena = job->arena};
    sc_write_report(&page, &report);
    sc_text_add(&page, competition.results->games->matches.count > 0 ? "" : SC_UNBEGUN_MARK "\n");
    sc_job_deliver(job, SC_CHANGE_OUTPUT, &page);
}
