#include "compiler/engine/inputs.h"

#include "runtime/edit/edit.h"
#include "runtime/show/grids.h"
#include "runtime/show/seating.h"

static bool can_pair(ScJob *job, const ScCompetition *competition) {
    const char *entrants = competition->request.entrants.name;
    ScHint list_them = {NULL, "entrants", "FILE", "to list the entrants"};
    if (competition->event->divisions.count == 0 && entrants) {
        sc_job_fail(job, "entrants", NULL, "there is nobody to pair: add each entrant to %s",
                    entrants);
    } else if (competition->event->divisions.count == 0) {
        sc_job_hint(job, sc_job_fail(job, "entrants", NULL, "there is nobody to pair"), list_them);
    } else if (competition->event->plan->of_teams && !entrants) {
        list_them.purpose = "to list them, with a column `team`";
        sc_job_hint(job, sc_job_fail(job, "entrants", NULL, "pairing teams needs their players"),
                    list_them);
    }
    return job->status == SC_JOB_DONE;
}

static const char *rounds_text(ScArena *arena, const ScCalendar *calendar, ScFixtureList fixtures) {
    uint32_t first = SC_NONE, last = 0;
    SC_EACH(const ScFixture, fixture, fixtures) {
        first = fixture->round < first ? fixture->round : first;
        last = fixture->round > last ? fixture->round : last;
    }
    const char *date = sc_round_date(arena, calendar, first);
    if (first == last)
        return sc_format(arena, date ? "round %u (%s)" : "round %u", (unsigned)first, date);
    return sc_format(arena, date ? "rounds %u to %u (from %s)" : "rounds %u to %u", (unsigned)first,
                     (unsigned)last, date);
}

/* A file of sides with no `round` is one round, which it would no longer be. */
static bool can_take_a_round(ScEdit *edit) {
    ScGrid listing = {.arena = edit->arena};
    if (!sc_has_places(&edit->program->games))
        return true;
    if (!sc_edit_list(edit, &listing))
        return false;
    if (edit->rows == SC_ROW_AN_ENTRANT) {
        sc_diagnose(edit->diagnostics, SC_SEVERITY_ERROR, "round", edit->file.name, 0,
                    "this is a grid of places, so a round is a column, and not rows")
            ->help = "add the round's column by hand";
        return false;
    }
    bool has_rounds = sc_grid_rows(&listing) == 0;
    SC_EACH(const ScGridColumn, column, listing.columns)
        has_rounds |= sc_same(column->name, "round");
    if (!has_rounds)
        sc_diagnose(edit->diagnostics, SC_SEVERITY_ERROR, "round", edit->file.name, 0,
                    "there is no column `round`, so another round cannot be added")
            ->help = "add one, with 1 on each row";
    return has_rounds;
}

static bool append(ScJob *job, const ScCompetition *competition, ScFixtureList fixtures) {
    const ScDataFile *file = &competition->request.results;
    ScGrid rows = {.arena = job->arena};
    sc_fixtures_grid(&rows, competition->event, competition->results, fixtures, false);
    ScEdit edit = {job->arena,           competition->diagnostics,
                   competition->program, &competition->request,
                   SC_FILE_RESULTS,      .file = *file};
    if (!can_take_a_round(&edit) || !sc_edit_add(&edit, &rows))
        sc_hint(edit.diagnostics, SC_LAST(edit.diagnostics->list),
                (ScHint){"next", NULL, NULL, "without adding them, to copy the rows in yourself"});
    sc_job_change(job, SC_CHANGE_REPLACE, file->name, &edit.bytes);
    job->summary = sc_format(
        job->arena, "Added %zu row%s for %s to %s. Enter their results before drawing more.",
        edit.lines.count, sc_plural(edit.lines.count),
        rounds_text(job->arena, &competition->calendar, fixtures), file->name);
    return sc_job_tell(job, competition->diagnostics);
}

static void say_it_is_over(ScJob *job, ScDiagnostics *diagnostics) {
    sc_hint(diagnostics,
            sc_diagnose(diagnostics, SC_SEVERITY_NOTE, "over", NULL, 0,
                        "the places and prizes are settled"),
            (ScHint){"status", NULL, NULL, "to see them"});
    sc_job_tell(job, diagnostics);
    job->summary = sc_format(job->arena, "%s is over.",
                             sc_option(job, "division") ? "This division's event" : "The event");
}

void sc_job_next(ScJob *job) {
    bool appends = sc_option(job, "append"), has_format = sc_option(job, "format");
    ScCompetition competition;
    if (!sc_job_open_event(job, appends ? SC_OPEN_TO_REPLACE : 0, &competition) ||
        !can_pair(job, &competition))
        return;
    ScFixtureList fixtures = sc_event_next(competition.event);
    sc_seat_fixtures(&competition, fixtures);
    if (!sc_job_tell(job, &competition.event->obstacles) ||
        !sc_job_tell(job, competition.diagnostics))
        return;
    if (fixtures.count == 0)
        say_it_is_over(job, competition.diagnostics);
    if ((appends && fixtures.count > 0 && !append(job, &competition, fixtures)) ||
        (appends && !has_format))
        return;
    if (!has_format)
        job->format = SC_OUTPUT_CSV;
    ScGrid rows = {.arena = job->arena};
    sc_fixtures_grid(&rows, competition.event, competition.results, fixtures,
                     sc_job_is_for_people(job));
    sc_job_show(job, &rows);
}
