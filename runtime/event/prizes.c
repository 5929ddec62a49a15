/* The prizes of a division, given in the order that they are listed. Each goes to those at its
   place among all who can win it: by their places in the event, or by its keys over every stage.

   One who never played would have the lowest of everything, and may be placed by default. So they
   win nothing. */
#include "runtime/event/replay.h"

#include "runtime/base/ratio.h"

/* Those who are paired or, in an event of teams, their players. */
typedef struct {
    ScFigures *figures;
    ScParticipant *people; /* by seat */
    ScIndexList eligible;  /* the seats of those who played, and are ranked */
} Field;

static Field field_of_paired(ScAt at) {
    ScDivision *division = at.division;
    Field field = {sc_figures_of(at, division->entrants, sc_unannulled_rows(at, division->matches),
                                 division->stages.items),
                   .people = division->participants.items};
    ScEntrantMap played = sc_who_played(at.event, division->matches);
    for (uint32_t seat = 0; seat < division->participants.count; seat++)
        if (sc_holds_entrant(&played, field.people[seat].entrant) && !field.people[seat].unranked)
            SC_PUSH(at.event->arena, field.eligible, seat);
    return field;
}

static ScIndexList games_of(ScAt at) {
    ScIndexList games = {0}, matches = sc_unannulled_rows(at, at.division->matches);
    SC_EACH(const uint32_t, match, matches) {
        SC_EACH(const uint32_t, game, at.event->boards[*match])
            SC_PUSH(at.event->arena, games, *game);
    }
    return games;
}

/* A player's adjustment is not replayed, so it is the division's if it is in one of its tables. */
static void adjust_players(ScAt at, ScFigures *figures) {
    const ScLedger *games = at.event->games;
    SC_EACH(const ScAdjustment, adjustment, games->adjustments) {
        uint32_t seat = sc_seat_in_table(figures, adjustment->entrant);
        const char *division = games->sections.items[adjustment->section].division;
        if (seat == SC_NONE || (division && !sc_same_name(division, at.division->name)))
            continue;
        SC_PUSH(at.event->arena, figures->table.adjustments, *adjustment);
        SC_LAST(figures->table.adjustments).entrant = seat;
    }
}

static Field field_of_players(ScAt at) {
    ScArena *arena = at.event->arena;
    ScEvent of_games = *at.event;
    of_games.ledger = of_games.games;
    const ScLevel *level = of_games.ledger->level;
    ScIndexList games = games_of(at), players = sc_entrants_in(&of_games, games);
    ScTable table = sc_table_select(arena, of_games.ledger, players, games);
    ScFigures *figures =
        sc_figures_new(arena, sc_evaluator_new(arena, level, at.event->evaluator->seed), &table);
    adjust_players(at, figures);
    ScRanking ranking = sc_rank_standings(figures, sc_all_seats(figures), &level->rank_by, true);
    ScEntrantMap played = sc_who_played(&of_games, games);
    Field field = {ranking.figures, .people = SC_NEW_ARRAY(arena, ScParticipant, players.count)};
    for (size_t place = 0; place < ranking.count; place++) {
        uint32_t seat = ranking.seats[place];
        field.people[seat].entrant = players.items[seat];
        if (ranking.ranks[place] > 0 && sc_holds_entrant(&played, players.items[seat]))
            SC_PUSH(arena, field.eligible, seat);
    }
    return field;
}

/* The condition reads `prized`, so it is worked out afresh for each prize. */
static ScIndexList meeting_condition(ScArena *arena, const Field *field, const ScPrizePlan *prize) {
    if (prize->where.count == 0)
        return field->eligible;
    ScArena *scratch = sc_arena_child(arena);
    ScFigures *figures = sc_figures_new(scratch, field->figures->evaluator, &field->figures->table);
    bool *prized = SC_NEW_ARRAY(scratch, bool, figures->table.entrants.count);
    SC_EACH(const uint32_t, seat, field->eligible)
        prized[*seat] = field->people[*seat].prizes.count > 0;
    figures->table.prized = prized;
    ScIndexList seats = {0};
    SC_EACH(const uint32_t, seat, field->eligible) {
        if (sc_condition_met(figures, &prize->where, *seat))
            SC_PUSH(arena, seats, *seat);
    }
    sc_arena_free(scratch);
    return seats;
}

static int by_place(const void *a, const void *b, const void *people) {
    return SC_ORDER(((const ScParticipant *)people)[*(const uint32_t *)a].place,
                    ((const ScParticipant *)people)[*(const uint32_t *)b].place);
}

/* Those who share a place in the event share it among any who can win. */
static ScRanking rank_by_place(ScArena *arena, const Field *field, ScIndexList seats) {
    sc_sort(arena, seats.items, seats.count, sizeof *seats.items, by_place, field->people);
    uint32_t *ranks = SC_NEW_ARRAY(arena, uint32_t, seats.count);
    for (uint32_t i = 0; i < seats.count; i++)
        ranks[i] = i > 0 && by_place(seats.items + i - 1, seats.items + i, field->people) == 0
                       ? ranks[i - 1]
                       : i + 1;
    return (ScRanking){.count = seats.count, .seats = seats.items, .ranks = ranks};
}

static void award_among(ScArena *arena, const Field *field, const ScPrizePlan *prize,
                        ScIndexList seats, const char *name) {
    seats.items = sc_copy(arena, seats.items, seats.count, sizeof *seats.items);
    ScRanking ranking = prize->keys.count > 0
                            ? sc_rank_seats(field->figures, seats, 0, &prize->keys)
                            : rank_by_place(arena, field, seats);
    for (size_t i = 0; i < ranking.count; i++)
        if (ranking.ranks[i] == (prize->place ? prize->place : 1))
            SC_PUSH(arena, field->people[ranking.seats[i]].prizes, name);
}

/* One with no value is in no contest. */
static void award_per_value(ScArena *arena, const Field *field, const ScPrizePlan *prize,
                            ScIndexList seats) {
    const ScTable *table = &field->figures->table;
    ScMap classes = {0};
    ScBuckets contests = {0};
    SC_EACH(const uint32_t, seat, seats) {
        uint32_t class = sc_class_of(arena, &classes, sc_table_entrant(table, *seat), prize->per);
        if (class != SC_NONE)
            sc_bucket_add(arena, &contests, &class, sizeof class, *seat);
    }
    SC_EACH(const ScIndexList, contest, contests.lists) {
        const ScTraitValue *value = &sc_table_entrant(table, contest->items[0])->traits[prize->per];
        const char *text = value->key ? value->text : sc_ratio_decimal(arena, value->number);
        award_among(arena, field, prize, *contest, sc_format(arena, "%s: %s", prize->name, text));
    }
}

/* A prize for a place in the whole event is not passed down. */
static void award_place(ScAt at, const ScPrizePlan *prize, const Field *field) {
    ScEvent *event = at.event;
    const ScMap eligible = sc_index_entrants(event->arena, field->eligible);
    for (uint32_t seat = 0; seat < at.division->participants.count; seat++) {
        ScParticipant *participant = &field->people[seat];
        const ScEntrant *entrant = sc_entrant_at(event, participant->entrant);
        if (participant->place == prize->place && sc_holds_entrant(&eligible, seat))
            SC_PUSH(event->arena, participant->prizes, prize->name);
        else if (participant->place == prize->place)
            sc_diagnose(event->diagnostics, SC_SEVERITY_NOTE, "unplayed",
                        entrant->line ? event->entrants_file : event->results_file, entrant->line,
                        "`%s` has place %u, but never played a match, so does not get `%s`",
                        entrant->name, (unsigned)prize->place, prize->name);
    }
}

static void award(ScAt at, const ScPrizePlan *prize, const Field *field) {
    ScArena *arena = at.event->arena;
    if (prize->per != SC_NONE)
        award_per_value(arena, field, prize, meeting_condition(arena, field, prize));
    else if (prize->where.count > 0 || prize->keys.count > 0)
        award_among(arena, field, prize, meeting_condition(arena, field, prize), prize->name);
    else
        award_place(at, prize, field);
}

static void list_prized_players(ScAt at, const Field *players) {
    SC_EACH(const uint32_t, seat, players->eligible) {
        if (players->people[*seat].prizes.count > 0)
            SC_PUSH(at.event->arena, at.division->prized_players, players->people[*seat]);
    }
    if (players->figures && players->figures->evaluator->fault.message)
        at.event->evaluator->fault = players->figures->evaluator->fault;
}

void sc_award_prizes(ScAt at) {
    Field paired = {0}, players = {0};
    SC_EACH(const ScPrizePlan, prize, at.event->plan->prizes) {
        Field *field = prize->of_players ? &players : &paired;
        if (!field->figures)
            *field = prize->of_players ? field_of_players(at) : field_of_paired(at);
        award(at, prize, field);
    }
    list_prized_players(at, &players);
}
