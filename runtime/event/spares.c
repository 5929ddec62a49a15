/* `spare where`: who is a spare in a stage, and how many of them a round needs. boards.c fills
   short teams with them. As for pots, the conditions are judged by what is known when the stage
   begins. */
#include "runtime/event/replay.h"

#include "runtime/event/pods/pods.h"

static void add_all(ScArena *arena, ScIndexList *list, ScIndexList more) {
    SC_EACH(const uint32_t, item, more)
        SC_PUSH(arena, *list, *item);
}

static ScIndexList players_of(ScAt at) {
    const ScEvent *event = at.event;
    if (!event->boards)
        return at.division->entrants;
    ScIndexList players = {0};
    SC_EACH(const uint32_t, team, at.division->entrants)
        add_all(event->arena, &players, event->members[*team]);
    add_all(event->arena, &players, event->teamless);
    return players;
}

/* The players have the first seats. */
static ScFigures *figures_of_players(ScAt at, ScIndexList players) {
    ScEvent of_games = *at.event;
    const ScStage *before = sc_stage_before(at);
    ScIndexList games = {0};
    for (size_t i = 0; before && i < before->matches.count; i++) {
        uint32_t *match = &before->matches.items[i];
        add_all(of_games.arena, &games,
                of_games.boards ? of_games.boards[*match] : (ScIndexList){match, 1, 1});
    }
    if (of_games.boards) {
        of_games.ledger = of_games.games;
        of_games.evaluator =
            sc_evaluator_new(of_games.arena, of_games.games->level, of_games.evaluator->seed);
    }
    return sc_figures_of((ScAt){&of_games, at.division, at.stage}, players, games, NULL);
}

static bool are_all_spare(const ScStage *stage, ScIndexList players) {
    SC_EACH(const uint32_t, player, players) {
        if (!sc_holds_entrant(&stage->spare_players, *player))
            return false;
    }
    return players.count > 0;
}

void sc_find_spares(ScAt at) {
    const ScEvent *event = at.event;
    ScStage *stage = at.stage;
    if (stage->plan->spares.count == 0) {
        /* A team's spare is still its last choice in the stages that follow. */
        if (event->boards && sc_stage_before(at))
            stage->spare_players = sc_stage_before(at)->spare_players;
        return;
    }
    ScIndexList players = players_of(at);
    ScFigures *figures = figures_of_players(at, players);
    for (uint32_t seat = 0; seat < players.count; seat++)
        if (sc_condition_met(figures, &stage->plan->spares, seat))
            sc_map_intern(event->arena, &stage->spare_players, &players.items[seat],
                          sizeof(uint32_t), 0);
    SC_EACH(uint32_t, entrant, at.division->entrants) {
        if (are_all_spare(stage,
                          event->boards ? event->members[*entrant] : (ScIndexList){entrant, 1, 1}))
            sc_map_intern(event->arena, &stage->spares, entrant, sizeof *entrant, 0);
    }
}

ScIndexList sc_with_spares(ScAt at, ScIndexList seeds) {
    if (at.stage->spares.count == 0)
        return seeds;
    ScIndexList entrants = {0};
    ScEntrantMap index = {0};
    SC_EACH(const uint32_t, entrant, seeds)
        sc_add_entrant(at.event->arena, &entrants, &index, *entrant);
    SC_EACH(const uint32_t, entrant, at.division->entrants) {
        if (sc_is_spare(at.stage, *entrant))
            sc_add_entrant(at.event->arena, &entrants, &index, *entrant);
    }
    return entrants;
}

void sc_call_spares(const ScEvent *event, ScIndexList *unpaired, ScIndexList spares) {
    const ScLevel *level = event->ledger->level;
    uint32_t least = sc_least_sides(event), most = sc_has_pods(level) ? level->sides.most : 2;
    size_t called = 0;
    while (called <= spares.count &&
           !sc_can_split((uint32_t)(unpaired->count + called), least, most))
        called++;
    if (called > spares.count)
        return;
    sc_sort_indices(event->arena, spares);
    spares.count = called;
    add_all(event->arena, unpaired, spares);
}
