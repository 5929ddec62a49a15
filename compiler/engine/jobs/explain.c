#include "compiler/engine/inputs.h"

#include "compiler/explain/explain.h"
#include "runtime/base/name.h"
#include "runtime/base/path.h"

#include <string.h>

enum { PLACES_FOR_PEOPLE = 4, PLACES = 9 };

static ScTypedName name_of(ScJob *job, const char *name) {
    return sc_typed_name(job->arena, name, strlen(name));
}

static bool find_entrant(ScJob *job, const ScRoster *roster, const char *name, uint32_t *entrant) {
    *entrant = sc_roster_find(roster, name_of(job, name).key);
    if (*entrant != SC_NONE)
        return true;
    const char *nearest = sc_nearest_name(roster, name_of(job, name).key);
    sc_job_fail(job, "name", NULL, "nobody in the results is named `%s`%s", name,
                nearest ? sc_format(job->arena, "; did you mean `%s`?", nearest) : "");
    return false;
}

typedef struct {
    ScStanding standing;
    const char *tie; /* as in ScExplainer */
} Table;
typedef SC_LIST(Table) TableList;

static bool holds_all(const ScRanking *ranking, ScIndexList entrants) {
    return sc_place_in(ranking, entrants.items[0]) != SC_NONE &&
           sc_place_in(ranking, SC_LAST(entrants)) != SC_NONE;
}

/* A tie that a knockout's keys decided is a table of two. */
static void add_ties(ScArena *arena, const ScStage *stage, ScIndexList two, TableList *tables) {
    SC_EACH(const ScTie, tie, stage->ties) {
        size_t flip = tie->sides[0] != two.items[0];
        if (!tie->decided_by || tie->sides[flip] != two.items[0] ||
            tie->sides[!flip] != two.items[1])
            continue;
        ScStanding standing = {.section = &stage->groups.items[0].section,
                               .ranking = sc_rank(tie->figures, &stage->plan->rank_by)};
        SC_PUSH(arena, *tables, (Table){standing, tie->label});
    }
}

/* Those that hold them all. `event` is NULL unless it is they who are paired in it. */
static TableList tables_of(ScArena *arena, const ScEvent *event, ScStandingList standings,
                           ScIndexList entrants) {
    TableList tables = {0};
    SC_EACH(const ScStanding, standing, standings)
        if ((!standing->is_knockout || entrants.count == 1) &&
            holds_all(&standing->ranking, entrants))
            SC_PUSH(arena, tables, (Table){*standing, NULL});
    if (!event || entrants.count == 1)
        return tables;
    SC_EACH(const ScDivision, division, event->divisions) {
        SC_EACH(const ScStage, stage, division->stages)
            add_ties(arena, stage, entrants, &tables);
    }
    return tables;
}

static void explain_tables(ScExplainer *explainer, TableList tables, ScIndexList entrants,
                           bool as_json, ScText *out) {
    json_t *json = as_json ? sc_json(out->arena, "[]") : NULL;
    SC_EACH(const Table, table, tables) {
        explainer->standing = &table->standing;
        explainer->tie = table->tie;
        if (table > tables.items && !json)
            sc_text_add(out, "\n");
        if (json && entrants.count == 1)
            sc_json_append(out->arena, json, sc_explain_one_json(explainer, entrants.items[0]));
        else if (json)
            sc_json_append(out->arena, json, sc_explain_two_json(explainer, entrants.items));
        else if (entrants.count == 1)
            sc_explain_one(explainer, entrants.items[0], out);
        else
            sc_explain_two(explainer, entrants.items, out);
    }
    if (json) {
        sc_write_json(out, json);
        sc_text_add(out, "\n");
    }
}

static void refuse_tableless(ScJob *job, ScStandingList standings, ScIndexList entrants) {
    const char *const *names =
        job->request->operands + job->request->operand_count - entrants.count;
    bool share_knockout = false;
    SC_EACH(const ScStanding, standing, standings)
        share_knockout |= holds_all(&standing->ranking, entrants);
    if (entrants.count == 1)
        sc_job_fail(job, "name", NULL, "`%s` is in no table", names[0]);
    else
        sc_job_fail(
            job, "name", NULL, "`%s` and `%s` are %s, so no key compares them", names[0], names[1],
            share_knockout ? "placed by how far they go in a knockout" : "not in the same table");
}

static void explain_entrants(ScJob *job, const ScCompiled *compiled, ScCompetition *competition,
                             const ScLedger *ledger, ScIndexList entrants) {
    ScStandingList standings;
    if (!sc_job_rank(job, competition, ledger, &standings))
        return;
    bool as_json = job->format == SC_OUTPUT_JSON;
    ScExplainer explainer = {job->arena,
                             {competition->results, as_json ? PLACES : PLACES_FOR_PEOPLE},
                             &competition->results->files,
                             sc_tracer_new(job->arena, compiled, ledger),
                             ledger == competition->teams.ledger ? &competition->teams : NULL,
                             .standing = NULL};
    if (!explainer.tracer && entrants.count == 1) {
        sc_job_fail(job, "limit", NULL, "these rules are too long to follow step by step");
        return;
    }
    const ScEvent *event = competition->event;
    TableList tables =
        tables_of(job->arena, event && event->ledger == ledger ? event : NULL, standings, entrants);
    if (tables.count > 0)
        explain_tables(&explainer, tables, entrants, as_json, &job->text);
    else
        refuse_tableless(job, standings, entrants);
}

/* A name that is a team's and no player's needs no `--teams`. */
static const ScLedger *ledger_meant(ScJob *job, const ScCompetition *competition,
                                    const char *name) {
    const char *key = name_of(job, name).key;
    bool names_team = sc_roster_find(&competition->results->players, key) == SC_NONE &&
                      sc_roster_find(&competition->results->teams, key) != SC_NONE;
    return competition->teams.ledger && (names_team || sc_option(job, "teams"))
               ? competition->teams.ledger
               : competition->results->games;
}

static bool is_like_file(const char *word) {
    return sc_same(word, "-") || sc_path_ends(word, SC_SHEET_ENDINGS " txt json jsonl ndjson");
}

static bool check_names(ScJob *job) {
    for (size_t i = 2; i + 2 < job->request->operand_count; i++)
        if (!is_like_file(sc_operand(job, i)))
            return sc_job_misuse(job, NULL,
                                 "`%s` is one too many: `explain` takes one name or two, after "
                                 "files with endings such as .csv",
                                 sc_operand(job, i + 2));
    return true;
}

static bool is_entrant(ScJob *job, ScCompetition trial, const char *name) {
    const char *key = name_of(job, name).key;
    const ScResults *results =
        sc_load(job->arena, trial.program, &trial.request, &(ScDiagnostics){.arena = job->arena});
    return results && (sc_roster_find(&results->players, key) != SC_NONE ||
                       sc_roster_find(&results->teams, key) != SC_NONE);
}

/* The last operand but one is more results if it is named like them, and is nobody in those before.
 */
static size_t first_name(ScJob *job, const ScCompetition *competition) {
    size_t last = job->request->operand_count - 1;
    const char *word = sc_operand(job, last - 1);
    return last > 2 && (!is_like_file(word) || is_entrant(job, *competition, word)) ? last - 1
                                                                                    : last;
}

void sc_job_explain(ScJob *job) {
    ScCompiled compiled;
    ScCompetition competition;
    if (!sc_job_wants_text_or_json(job) || !check_names(job) ||
        !sc_job_compile_rules(job, sc_operand(job, 0), SC_RULES_TO_SCORE, &compiled) ||
        !sc_job_prepare(job, compiled.program, 0, &competition) ||
        !sc_job_add_results(job, &competition, job->request->operand_count - 2))
        return;
    size_t names = first_name(job, &competition);
    competition.request.keep = SC_KEEP_ENTRIES;
    competition.request.reads_pairings = sc_has_places(&compiled.program->games);
    if (!sc_job_add_results(job, &competition, names) ||
        !sc_job_open_competition(job, &competition))
        return;
    const ScLedger *ledger = ledger_meant(job, &competition, sc_operand(job, names));
    uint32_t found[2] = {0};
    ScIndexList entrants = {found, job->request->operand_count - names, 2};
    for (size_t i = 0; i < entrants.count; i++)
        if (!find_entrant(job, ledger->roster, sc_operand(job, names + i), &found[i]))
            return;
    if (entrants.count == 2 && found[0] == found[1])
        sc_job_misuse(job, NULL, "give two different names, or one");
    else
        explain_entrants(job, &compiled, &competition, ledger, entrants);
}
