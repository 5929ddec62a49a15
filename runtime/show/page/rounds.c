/* Sorts a chapter's matches into rounds, and finds the one that is being played. */
#include "runtime/show/page/page.h"

static int compare_rounds(const ScMatchbook *book, uint32_t a, uint32_t b) {
    const ScMatch *one = &book->ledger->matches.items[a], *other = &book->ledger->matches.items[b];
    int order = SC_ORDER(book->stages[one->section], book->stages[other->section]);
    return order ? order : SC_ORDER(one->round, other->round);
}

static int by_round_and_table(const void *a, const void *b, const void *context) {
    const ScMatchbook *book = context;
    uint32_t one = *(const uint32_t *)a, other = *(const uint32_t *)b;
    int order = compare_rounds(book, one, other);
    return order ? order : SC_ORDER(book->seatings[one].order, book->seatings[other].order);
}

typedef struct {
    ScRound played, to_play;
} RoundParts;

/* A bye stays among the pairings until its round begins and while they last, as that is where its
   holder looks. */
static RoundParts split_round(ScArena *arena, const ScLedger *ledger, ScIndexList matches) {
    const ScMatch *first = &ledger->matches.items[matches.items[0]];
    ScRound played = {first->round, .stage = ledger->sections.items[first->section].stage};
    ScRound to_play = played;
    SC_EACH(const uint32_t, index, matches) {
        const ScMatch *match = &ledger->matches.items[*index];
        bool waits = sc_match_is_bye(match) && match->round > 0 && to_play.matches.count > 0;
        ScRound *round = waits || !sc_ledger_counts(ledger, match) ? &to_play : &played;
        SC_PUSH(arena, round->matches, *index);
        round->has_fixture |= match->fixture;
    }
    return (RoundParts){played, to_play};
}

/* Play has moved on from a round once the next has a result, or later ones have more results than
   it has matches left. So one match that is played long before its time moves nothing. */
static size_t count_left_behind(const RoundParts *rounds, size_t count) {
    size_t behind = 0, later_results = 0;
    for (size_t i = 0; i < count; i++)
        later_results += rounds[i].played.matches.count;
    for (; behind + 1 < count; behind++) {
        later_results -= rounds[behind].played.matches.count;
        size_t left = rounds[behind].to_play.matches.count;
        if (left > 0 && left >= later_results && rounds[behind + 1].played.matches.count == 0)
            break;
    }
    return behind;
}

void sc_sort_by_round(const ScPage *page, const ScMatchbook *book, ScIndexList matches) {
    sc_sort(page->arena, matches.items, matches.count, sizeof *matches.items, by_round_and_table,
            book);
}

ScRounds sc_outline_rounds(const ScPage *page, const ScMatchbook *book, ScIndexList matches) {
    SC_LIST(RoundParts) all = {0};
    sc_sort_by_round(page, book, matches);
    for (size_t start = 0, end = 0; start < matches.count; start = end) {
        while (end < matches.count &&
               compare_rounds(book, matches.items[start], matches.items[end]) == 0)
            end++;
        SC_PUSH(page->arena, all,
                split_round(page->arena, book->ledger,
                            (ScIndexList){matches.items + start, end - start, 0}));
    }
    ScRounds rounds = {0};
    for (size_t i = 0, current = count_left_behind(all.items, all.count); i < all.count; i++) {
        ScRoundList *waiting = i < current ? &rounds.postponed : &rounds.to_play;
        if (all.items[i].played.matches.count > 0)
            SC_PUSH(page->arena, rounds.played, all.items[i].played);
        if (all.items[i].to_play.matches.count > 0)
            SC_PUSH(page->arena, *waiting, all.items[i].to_play);
    }
    return rounds;
}
