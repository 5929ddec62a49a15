/* swiss FIELD PLAYERS ROUNDS plays a Swiss event with seeded results, and prints the processor
   time of pairing its last round, in milliseconds. It fails on a pairing that is not valid. FIELD
   is `plain`, or several of the other `features` joined by `+`. */
#include "runtime/base/hash.h"
#include "runtime/event/matching/pairing.h"
#include "tests/bench/setup.h"

#include <string.h>

typedef enum { PLAIN, HOME, CLUB, TOP, MOST, FEW, SLIDE, FOLD, FLOATS, FEATURE_COUNT } Feature;
static const char *const features[FEATURE_COUNT] = {
    "plain", "home", "club", "top-club", "big-club", "three-clubs", "slide", "fold", "floats"};

typedef struct {
    uint32_t id, points;
    uint64_t lot;
    ScSwissEntrant record; /* its opponents are ids */
} Player;

typedef struct {
    ScArena *arena;
    bool has[FEATURE_COUNT];
    Player *players;
    uint32_t count, rounds;
    uint64_t seed;
} Event;

static int compare_players(const void *a, const void *b, const void *context) {
    (void)context;
    const Player *one = a, *other = b;
    int order = SC_ORDER(other->points, one->points);
    return order ? order : SC_ORDER(one->lot, other->lot);
}

/* Half the field is one club, anywhere in the order or all at the top of it. Or two thirds are, or
   everyone is in one of three. */
static const uint32_t *club_of(const Event *event, uint32_t place) {
    static const uint32_t clubs[] = {0, 1, 2}, outsider = SC_NONE;
    uint32_t number = event->has[TOP] ? place : event->players[place].id;
    if (event->has[FEW])
        return &clubs[number % 3];
    return number < (event->has[MOST] ? event->count / 3 * 2 : event->count / 2) ? clubs
                                                                                 : &outsider;
}

static ScSwissRound next_round(Event *event, bool last) {
    Player *players = event->players;
    for (uint32_t i = 0; i < event->count; i++)
        players[i].lot = sc_next_random(&event->seed);
    sc_sort(event->arena, players, event->count, sizeof *players, compare_players, NULL);
    uint32_t *places = SC_NEW_ARRAY(event->arena, uint32_t, event->count);
    for (uint32_t i = 0; i < event->count; i++)
        places[players[i].id] = i;

    ScSwissEntrant *entrants = SC_NEW_ARRAY(event->arena, ScSwissEntrant, event->count);
    for (uint32_t i = 0, group = 0; i < event->count; i++) {
        group += i && players[i].points != players[i - 1].points;
        entrants[i] = players[i].record;
        entrants[i].score_group = group;
        entrants[i].classes = club_of(event, i);
        entrants[i].met = (ScIndexList){0};
        SC_EACH(const uint32_t, id, players[i].record.met)
            SC_PUSH(event->arena, entrants[i].met, places[*id]);
    }
    const bool *has = event->has;
    bool wish = has[CLUB] || has[MOST] || has[FEW] || (has[TOP] && last);
    ScPairMethod method = has[SLIDE]  ? SC_PAIR_SLIDE
                          : has[FOLD] ? SC_PAIR_FOLD
                                      : SC_PAIR_NEIGHBOURS;
    return (ScSwissRound){entrants, event->count, wish, has[HOME], method};
}

static void record(Event *event, Player *player, const Player *opponent, int side, bool won) {
    SC_EACH(const uint32_t, id, player->record.met)
        demand(*id != opponent->id, "there is a rematch");
    SC_PUSH(event->arena, player->record.met, opponent->id);
    player->record.home_balance += side;
    player->record.last_home = side;
    player->points += won;
}

static void play(Event *event, const ScSwissPairing *pairing, uint32_t round) {
    SC_EACH(const ScPair, pair, pairing->pairs) {
        Player *home = &event->players[pair->home], *away = &event->players[pair->away];
        bool home_win = sc_next_random(&event->seed) % 2;
        if (event->has[FLOATS] && home->points != away->points) {
            (home->points > away->points ? home : away)->record.downs++;
            (home->points > away->points ? away : home)->record.ups++;
        }
        record(event, home, away, 1, home_win);
        record(event, away, home, -1, !home_win);
    }
    if (pairing->bye != SC_NONE) {
        event->players[pairing->bye].record.byes++;
        event->players[pairing->bye].points++;
    }
    for (uint32_t i = 0; i < event->count; i++) {
        const ScSwissEntrant *played = &event->players[i].record;
        demand(played->met.count + played->byes == round, "someone does not play once");
    }
}

static void run_event(void *context) {
    Event *event = context;
    event->players = SC_NEW_ARRAY(event->arena, Player, event->count);
    for (uint32_t i = 0; i < event->count; i++)
        event->players[i].id = i;
    for (uint32_t number = 1; number <= event->rounds; number++) {
        ScSwissRound round = next_round(event, number == event->rounds);
        double start = nanoseconds();
        ScSwissPairing pairing = sc_pair_swiss(event->arena, &round);
        if (number == event->rounds)
            printf("%f\n", (nanoseconds() - start) / 1e6);
        play(event, &pairing, number);
    }
}

int main(int argc, char **argv) {
    const char *usage = "usage: swiss FEATURE[+FEATURE...] PLAYERS ROUNDS";
    demand(argc == 4, usage);
    Event event = {.arena = sc_arena_new(NULL),
                   .count = (uint32_t)strtoul(argv[2], NULL, 10),
                   .rounds = (uint32_t)strtoul(argv[3], NULL, 10)};
    for (const char *word = strtok(argv[1], "+"); word; word = strtok(NULL, "+")) {
        size_t feature = 0;
        while (feature < FEATURE_COUNT && strcmp(word, features[feature]) != 0)
            feature++;
        demand(feature < FEATURE_COUNT, usage);
        event.has[feature] = true;
    }
    demand(event.arena && sc_protect(event.arena, run_event, &event), "there is not enough memory");
    sc_arena_free(event.arena);
    return 0;
}
