/* Moves each row to the section where the replay put it, whatever labels it left out. This is for
   all that reads the ledger and not the event: the list of matches, the page, and the players'
   tables in an event of teams, where the games follow their team matches. */
#include "runtime/competition/steps.h"

#include "runtime/base/name.h"

typedef struct {
    ScLedger *games;
    const ScTeamMatches *teams;    /* NULL unless the event is between them */
    uint32_t *of_games, *of_teams; /* the section of each match */
    ScIndexList filed;             /* the sections that have rows, in the event's order */
    ScMap first_rounds;            /* of their stages */
} Filer;

static bool names_stages(const ScLedger *ledger) {
    bool found = false;
    SC_EACH(const ScSection, section, ledger->sections)
        found |= section->stage != NULL;
    return found;
}

static void file_group(Filer *filer, const ScGroup *group, const char *stage,
                       uint32_t first_round) {
    ScArena *arena = filer->games->arena;
    const ScSection *names = &group->section;
    uint32_t section = sc_ledger_section(filer->games, names->division, stage, names->group);
    size_t known = filer->first_rounds.count;
    sc_map_intern(arena, &filer->first_rounds, &section, sizeof section, first_round);
    if (filer->first_rounds.count > known)
        SC_PUSH(arena, filer->filed, section);
    if (filer->teams)
        sc_ledger_section(filer->teams->ledger, names->division, stage, names->group);
    SC_EACH(const uint32_t, match, group->matches) {
        if (!filer->teams) {
            filer->of_games[*match] = section;
            continue;
        }
        filer->of_teams[*match] = section;
        SC_EACH(const uint32_t, game, filer->teams->games[*match])
            filer->of_games[*game] = section;
    }
}

/* Of a player's tables, the last to have begun by the adjustment's round, or else the first. */
static uint32_t section_for(const Filer *filer, const ScAdjustment *adjustment) {
    const ScLedger *games = filer->games;
    uint32_t found = adjustment->section, begun = SC_NONE;
    uint32_t series = games->sections.items[found].series;
    uint32_t at = sc_ledger_newest_seat(games, adjustment->entrant);
    for (; at != SC_NONE; at = games->seats.items[at].previous) {
        uint32_t section = games->seats.items[at].section;
        uint32_t first = sc_map_get(&filer->first_rounds, &section, sizeof section);
        bool is_nearer =
            begun > adjustment->round ? first < begun : first > begun && first <= adjustment->round;
        if (is_nearer && games->sections.items[section].series == series) {
            found = section;
            begun = first;
        }
    }
    return found;
}

/* The player's table in the stage that the adjustment names, or SC_NONE. */
static uint32_t section_named(const ScLedger *games, const ScAdjustment *adjustment,
                              const char *first_stage) {
    uint32_t at = sc_ledger_newest_seat(games, adjustment->entrant);
    for (; at != SC_NONE; at = games->seats.items[at].previous) {
        const ScSection *section = &games->sections.items[games->seats.items[at].section];
        if (sc_same(section->division, games->sections.items[adjustment->section].division) &&
            sc_same_name(section->stage ? section->stage : first_stage, adjustment->stage))
            return games->seats.items[at].section;
    }
    return SC_NONE;
}

/* The replay has placed only the teams' adjustments. One for a later stage may have no table
   because its rounds are left out. */
static void file_players_adjustments(const Filer *filer, const ScCompetition *competition) {
    ScLedger *games = filer->games;
    const char *first_stage = competition->event->plan->stages.items->name;
    size_t kept = 0;
    uint32_t previous = 0; /* line: a row has an adjustment for each of its amounts */
    SC_EACH(ScAdjustment, adjustment, games->adjustments) {
        adjustment->section = adjustment->stage ? section_named(games, adjustment, first_stage)
                                                : section_for(filer, adjustment);
        if (adjustment->section != SC_NONE)
            games->adjustments.items[kept++] = *adjustment;
        else if (competition->request.through == SC_NONE && adjustment->line != previous)
            sc_diagnose(competition->diagnostics, SC_SEVERITY_ERROR, "adjustment",
                        competition->request.adjustments.name, adjustment->line,
                        "`%s` is not in the stage `%s`",
                        games->roster->entrants.items[adjustment->entrant].name, adjustment->stage)
                ->help = "give the `stage` whose table it changes";
        previous = adjustment->line;
    }
    games->adjustments.count = kept;
}

void sc_file_rows(ScCompetition *competition) {
    const ScEvent *event = competition->event;
    ScLedger *games = competition->results->games;
    const ScTeamMatches *teams = &competition->teams;
    Filer filer = {games, event->plan->of_teams ? teams : NULL,
                   SC_NEW_ARRAY(event->arena, uint32_t, games->matches.count),
                   SC_NEW_ARRAY(event->arena, uint32_t, event->ledger->matches.count),
                   .filed = {0}};
    bool has_stages = names_stages(games) || (filer.teams && event->plan->stages.count > 1);
    SC_EACH(const ScDivision, division, event->divisions) {
        SC_EACH(const ScStage, stage, division->stages) {
            SC_EACH(const ScGroup, group, stage->groups) {
                if (group->matches.count > 0)
                    file_group(&filer, group, has_stages ? stage->plan->name : NULL,
                               stage->first_round);
            }
        }
    }
    sc_ledger_refile(games, filer.of_games);
    if (!filer.teams)
        return;
    sc_ledger_refile(teams->ledger, filer.of_teams);
    file_players_adjustments(&filer, competition);
    competition->players_sections = filer.filed;
}
