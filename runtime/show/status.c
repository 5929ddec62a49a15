/* Where an event stands, as two grids: who is still in, and the calendar. Divisions play their
   rounds on the same days, so they share one calendar. */
#include "runtime/show/grids.h"

#include <string.h>

static unsigned division_part(const ScEvent *event) {
    unsigned parts = 0;
    SC_EACH(const ScDivision, division, event->divisions)
        parts |= sc_section_parts(&(ScSection){.division = division->name});
    return parts;
}

/* A player in an event of teams has only prizes. */
static void add_participant(ScGrid *grid, const ScLedger *ledger,
                            const ScParticipant *participant) {
    sc_grid_text(grid, ledger->roster->entrants.items[participant->entrant].name);
    sc_grid_text(grid, participant->locked ? "yes" : "no");
    sc_grid_count(grid, participant->last_round);
    sc_grid_count(grid, participant->place);
    sc_grid_text(grid, participant->prizes.count ? sc_join(grid->arena, participant->prizes, "; ")
                                                 : NULL);
}

void sc_participants_grid(ScGrid *grid, const ScEvent *event) {
    static const char *const columns[][2] = {{"name", "Name"},
                                             {"locked", "Locked"},
                                             {"last_round", "Last round"},
                                             {"place", "Place"},
                                             {"prizes", "Prizes"}};
    unsigned parts = division_part(event);
    sc_section_columns(grid, parts);
    for (size_t i = 0; i < SC_COUNT(columns); i++)
        sc_grid_column(grid, columns[i][0], columns[i][1], i == 2 || i == 3);
    SC_EACH(const ScDivision, division, event->divisions) {
        ScSection section = {.division = division->name};
        SC_EACH(const ScParticipant, participant, division->participants) {
            sc_section_cells(grid, parts, &section);
            add_participant(grid, event->ledger, participant);
        }
        SC_EACH(const ScParticipant, player, division->prized_players) {
            sc_section_cells(grid, parts, &section);
            add_participant(grid, event->games, player);
        }
    }
}

/* A round, over all the divisions that are not retired. */
typedef struct {
    ScStringList names;
    size_t played, rows;
} Round;
typedef SC_LIST(Round) RoundList;

static Round *round_at(ScArena *arena, RoundList *rounds, uint32_t number) {
    while (rounds->count < number)
        SC_PUSH(arena, *rounds, (Round){0});
    return &rounds->items[number - 1];
}

static void name_round(ScArena *arena, RoundList *rounds, uint32_t number, const char *name) {
    if (number > SC_MAX_ROUNDS)
        return;
    Round *round = round_at(arena, rounds, number);
    SC_EACH(const char *, known, round->names) {
        if (sc_same(*known, name))
            return;
    }
    SC_PUSH(arena, round->names, name);
}

static void count_match(ScArena *arena, RoundList *rounds, uint32_t number, const ScMatch *match) {
    if (number == 0 || number > SC_MAX_ROUNDS || sc_match_is_bye(match))
        return;
    Round *round = round_at(arena, rounds, number);
    round->rows++;
    round->played += !match->fixture;
}

/* A row that gives no round has that of its leg, or its heat. */
static void survey_tie(ScArena *arena, const ScEvent *event, uint32_t round, const char *label,
                       uint32_t match, RoundList *rounds) {
    name_round(arena, rounds, round, label);
    if (match != SC_NONE && event->ledger->matches.items[match].round == 0)
        count_match(arena, rounds, round, &event->ledger->matches.items[match]);
}

static void survey_division(ScArena *arena, const ScEvent *event, const ScDivision *division,
                            RoundList *rounds) {
    const ScMatch *matches = event->ledger->matches.items;
    SC_EACH(const ScStage, stage, division->stages) {
        SC_EACH(const ScTie, tie, stage->ties)
            SC_EACH(const ScLeg, leg, tie->schedule)
                survey_tie(arena, event, leg->round, leg->label, leg->match, rounds);
        SC_EACH(const ScHeat, heat, stage->heats)
            survey_tie(arena, event, heat->round, heat->label, heat->match, rounds);
        for (uint32_t round = stage->first_round;
             stage->ties.count + stage->heats.count == 0 && round <= stage->last_round &&
             round <= SC_MAX_ROUNDS;
             round++)
            name_round(arena, rounds, round, stage->plan->name);
    }
    SC_EACH(const uint32_t, index, division->matches)
        count_match(arena, rounds, matches[*index].round, &matches[*index]);
}

static bool any_is_named(RoundList rounds) {
    SC_EACH(const Round, round, rounds) {
        SC_EACH(const char *, name, round->names) {
            if (**name)
                return true;
        }
    }
    return false;
}

/* A name may have a comma of its own, as in "Final, first leg". */
static const char *names_text(ScArena *arena, const Round *round) {
    bool has_comma = false;
    SC_EACH(const char *, name, round->names)
        has_comma |= strchr(*name, ',') != NULL;
    return sc_join(arena, round->names, has_comma ? "; " : ", ");
}

static const char *state_of(ScArena *arena, const Round *round) {
    if (round->rows == 0)
        return NULL;
    return round->played == round->rows
               ? "played"
               : sc_format(arena, "%zu of %zu played", round->played, round->rows);
}

static void add_registration(ScGrid *grid, const ScCalendar *calendar, uint32_t rounds,
                             const char *what) {
    if (calendar->plan->registration_hours == 0)
        return;
    int64_t opens = sc_registration_opens(calendar, rounds), since = opens - calendar->start;
    sc_grid_empty(grid);
    sc_grid_text(grid, calendar->has_start ? sc_date_text(grid->arena, opens)
                       : since < 0
                           ? sc_format(grid->arena, "%u hours before",
                                       (unsigned)calendar->plan->registration_hours)
                           : sc_format(grid->arena, "day %lld", (long long)since / SC_DAY + 1));
    sc_grid_text(grid, what);
    sc_grid_empty(grid);
}

void sc_calendar_grid(ScGrid *grid, const ScEvent *event, const ScCalendar *calendar) {
    ScArena *arena = grid->arena;
    RoundList rounds = {0};
    SC_EACH(const ScDivision, division, event->divisions) {
        if (!division->plan || !division->plan->retired || event->divisions.count == 1)
            survey_division(arena, event, division, &rounds);
    }
    bool is_scheduled = calendar->plan->rounds_per_day > 0;
    bool has_names = calendar->plan->registration_hours > 0 || any_is_named(rounds);
    sc_grid_column(grid, "round", "Round", true);
    if (is_scheduled)
        sc_grid_column(grid, "date", "When", false);
    if (has_names)
        sc_grid_column(grid, "what", "What", false);
    sc_grid_column(grid, "state", "State", false);
    add_registration(grid, calendar, 0, "Registration opens");
    for (uint32_t number = 1; number <= rounds.count; number++) {
        sc_grid_integer(grid, number);
        if (is_scheduled)
            sc_grid_text(
                grid, calendar->has_start
                          ? sc_round_date(arena, calendar, number)
                          : sc_format(arena, "day %u", (unsigned)sc_round_day(calendar, number)));
        if (has_names)
            sc_grid_text(grid, names_text(arena, &rounds.items[number - 1]));
        sc_grid_text(grid, state_of(arena, &rounds.items[number - 1]));
    }
    if (rounds.count > 0)
        add_registration(grid, calendar, (uint32_t)rounds.count, "The next registration opens");
}
