/* One tie of a bracket: its sides or where they will come from, its scores, and what decided it. */
#include "runtime/show/page/page.h"

#include <string.h>

static bool is_known(uint32_t side) {
    return side != SC_NOBODY && side != SC_UNDECIDED_SIDE;
}

const char *sc_numbered_label(ScArena *arena, const char *label, size_t number) {
    bool has_number = strpbrk(label, "0123456789") != NULL;
    return sc_format(arena, has_number ? "%s, match %zu" : "%s %zu", label, number);
}

/* A bye is not always shown, so the one who has it is traced to where they come from. */
static ScTieSource source_of(const ScStage *stage, const ScTie *tie, size_t side) {
    ScTieSource source = tie->sources[side];
    const ScTie *earlier = source.tie == SC_NONE ? NULL : &stage->ties.items[source.tie];
    if (earlier && !source.loser && sc_tie_is_bye(earlier))
        return source_of(stage, earlier, earlier->sides[0] == SC_NOBODY);
    return source;
}

static void write_undecided(const ScShownBracket *bracket, const ScTie *tie, size_t side) {
    const ScPage *page = bracket->page;
    const ScLedger *ledger = sc_paired_book(page)->ledger;
    ScTieSource source = source_of(bracket->stage, tie, side);
    bool is_only_tie = bracket->numbers[tie - bracket->stage->ties.items] == 0;
    if (source.tie == SC_NONE || (bracket->stage->plan->drawn && !is_only_tie)) {
        sc_html(page->out, "<i>To be drawn</i>");
        return;
    }
    const ScTie *earlier = &bracket->stage->ties.items[source.tie];
    uint32_t number = bracket->numbers[source.tie];
    sc_html(page->out, "<i>%s of ", source.loser ? "Loser" : "Winner");
    if (is_known(earlier->sides[0]) && is_known(earlier->sides[1]))
        sc_html(page->out, "<bdi>%s</bdi> v <bdi>%s</bdi></i>",
                sc_name_in(ledger, earlier->sides[0]), sc_name_in(ledger, earlier->sides[1]));
    else
        sc_html(page->out, "%s</i>",
                number ? sc_numbered_label(page->arena, earlier->label, number) : earlier->label);
}

/* A tie's rows that have a result, each with the tie's first side on the left. */
typedef SC_LIST(ScShownMatch) Legs;

static Legs played_legs(const ScPage *page, const ScTie *tie) {
    const ScMatchbook *book = sc_paired_book(page);
    Legs legs = {0};
    SC_EACH(const uint32_t, index, tie->matches) {
        const ScMatch *match = &book->ledger->matches.items[*index];
        if (!match->fixture && !sc_match_is_bye(match))
            SC_PUSH(page->arena, legs,
                    sc_shown_match(book, *index, match->sides[0] != tie->sides[0]));
    }
    return legs;
}

static bool counts_wins(const ScShownBracket *bracket, const ScTie *tie) {
    return (tie->legs > 1 && bracket->stage->plan->is_best_of) ||
           sc_paired_book(bracket->page)->score == SC_NONE;
}

/* The aggregate, or the matches won. */
static ScRatio total_of(const ScShownBracket *bracket, const ScTie *tie, Legs legs, size_t side) {
    ScRatio total = sc_whole(0);
    SC_EACH(const ScShownMatch, leg, legs) {
        size_t own = leg->left ^ side;
        total = sc_ratio_add(total,
                             counts_wins(bracket, tie)
                                 ? sc_whole(leg->match->by_side[own].outcome > 0)
                                 : sc_ledger_score(leg->book->ledger, leg->index, leg->score, own));
    }
    return sc_ratio_valid(total) ? total : sc_whole(0);
}

static const char *leg_score(const ScPage *page, const ScShownMatch *leg, size_t side) {
    size_t own = leg->left ^ side;
    if (leg->match->forfeits)
        return sc_match_forfeits(leg->match, own) ? "forfeit" : "–";
    return leg->score == SC_NONE ? "" : sc_score_text(page, leg->book, leg->index, leg->score, own);
}

static void write_scores(const ScShownBracket *bracket, const ScTie *tie, Legs legs, size_t side) {
    const ScPage *page = bracket->page;
    sc_html(page->out, " <span class=\"value\">%s</span>",
            tie->legs > 1 ? sc_ratio_text(page, total_of(bracket, tie, legs, side))
                          : leg_score(page, legs.items, side));
}

static void write_side(const ScShownBracket *bracket, const ScTie *tie, Legs legs, size_t side) {
    const ScPage *page = bracket->page;
    const ScMatchbook *book = sc_paired_book(page);
    uint32_t entrant = tie->sides[side];
    bool won = is_known(entrant) && entrant == tie->winner && !sc_tie_is_bye(tie);
    sc_html(page->out, "<div class=\"%s\">", won ? "side won" : "side");
    if (is_known(entrant))
        sc_write_who(page, book, entrant);
    else if (entrant == SC_NOBODY)
        sc_html(page->out, "<i>Bye</i>");
    else
        write_undecided(bracket, tie, side);
    if (won)
        sc_html(page->out, "<span class=\"unseen\"> (won)</span>");
    if (is_known(entrant) && legs.count > 0)
        write_scores(bracket, tie, legs, side);
    else if (is_known(entrant) &&
             book->ledger->roster->entrants.items[entrant].dropped < tie->round)
        sc_html(page->out, " <small class=\"tag\">dropped</small>");
    sc_html(page->out, "</div>");
}

/* What else was entered, such as a shoot-out, is shown only if the score does not say who won.
   Sub-scores, and facts that are so, always are. */
static ScDetailList remarks_on(const ScPage *page, const ScShownMatch *leg) {
    ScDetailList all = sc_details_of(page, leg, false), few = {0};
    int outcome = (int)leg->match->by_side[0].outcome;
    if (outcome != 0 && !leg->match->forfeits && leg->score != SC_NONE &&
        outcome * sc_ratio_compare(sc_ledger_score(leg->book->ledger, leg->index, leg->score, 0),
                                   sc_ledger_score(leg->book->ledger, leg->index, leg->score, 1)) <=
            0)
        return all;
    SC_EACH(const ScDetail, detail, all)
        if (!detail->value)
            SC_PUSH(page->arena, few, *detail);
    return few;
}

static ScDetail list_legs(const ScShownBracket *bracket, const ScTie *tie, Legs legs) {
    const ScPage *page = bracket->page;
    ScText scores = {.arena = page->arena};
    SC_EACH(const ScShownMatch, leg, legs) {
        ScDetailList remarks = remarks_on(page, leg);
        sc_text_printf(&scores, "%s%s", scores.length ? ", " : "",
                       leg->match->forfeits ? "forfeit" : sc_score_line(page, leg));
        if (remarks.count > 0)
            sc_text_printf(&scores, " (%s)", sc_details_text(page, remarks));
    }
    return (ScDetail){bracket->stage->plan->is_best_of
                          ? sc_format(page->arena, "Best of %u:", (unsigned)tie->legs)
                          : "Legs:",
                      scores.bytes};
}

static ScDetail deciding_key(const ScPage *page, const ScTie *tie) {
    const ScLevel *level = sc_paired_book(page)->ledger->level;
    uint32_t winner = tie->winner == tie->sides[1];
    const char *pair =
        sc_figure_pair(page, tie->figures, tie->decided_by, (uint32_t[]){winner, !winner});
    return (ScDetail){sc_format(page->arena, "Won %s%s",
                                sc_split_words(page, level, (ScSplit){tie->decided_by, NULL}),
                                pair ? "," : ""),
                      pair};
}

static ScDetailList notes_on(const ScShownBracket *bracket, const ScTie *tie, Legs legs) {
    const ScPage *page = bracket->page;
    ScDetailList notes = {0};
    size_t winner = tie->winner == tie->sides[1];
    if (tie->legs > 1)
        SC_PUSH(page->arena, notes, list_legs(bracket, tie, legs));
    else
        notes = remarks_on(page, legs.items);
    if (tie->decided_by && sc_ratio_compare(total_of(bracket, tie, legs, winner),
                                            total_of(bracket, tie, legs, !winner)) <= 0)
        SC_PUSH(page->arena, notes, deciding_key(page, tie));
    return notes;
}

void sc_write_tie(const ScShownBracket *bracket, const ScTie *tie) {
    const ScPage *page = bracket->page;
    Legs legs = played_legs(page, tie);
    uint32_t number = bracket->numbers[tie - bracket->stage->ties.items];
    sc_html(page->out, "<li><div class=\"tie\"");
    if (number)
        sc_html(page->out, " data-number=\"%u\"", (unsigned)number);
    sc_html(page->out, ">");
    write_side(bracket, tie, legs, 0);
    write_side(bracket, tie, legs, 1);
    ScDetailList notes = legs.count > 0 ? notes_on(bracket, tie, legs) : (ScDetailList){0};
    if (notes.count > 0) {
        sc_html(page->out, "<div class=\"notes\">");
        sc_write_details(page, notes);
        sc_html(page->out, "</div>");
    }
    sc_html(page->out, "</div></li>\n");
}
