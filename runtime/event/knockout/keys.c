/* A tie that the stage's keys decide. They see its matches alone, with the adjustments of its
   rounds, so that no later result can change who went on. */
#include "runtime/event/knockout/pairs.h"

typedef struct {
    ScFigures *figures;
    const ScKey *key; /* that split them, or NULL */
    uint32_t ahead;   /* a side, or SC_NONE */
} Verdict;

static const ScAdjustment *adjustment_at(const ScKnockout *knockout, uint32_t index) {
    return &knockout->at.event->ledger->adjustments.items[index];
}

/* As it is typed: if the tie's matches share a round, the next may be the following tie's. */
static uint32_t last_round(const ScKnockout *knockout, const ScTie *tie) {
    uint32_t typed = sc_match_at(knockout->at.event, SC_LAST(tie->matches))->round;
    return typed > 0 ? typed : SC_LAST(tie->schedule).round;
}

/* Those of its sides that have a round from `first` to `last`. */
static void add_adjustments(const ScKnockout *knockout, const ScTie *tie, uint32_t first,
                            uint32_t last, ScIndexList *adjustments) {
    for (size_t side = 0; side < 2; side++) {
        const ScSeedRun *run = sc_run_of(knockout, tie->sides[side]);
        SC_EACH(const uint32_t, index, run->adjustments) {
            uint32_t round = adjustment_at(knockout, *index)->round;
            if (round >= first && round <= last)
                SC_PUSH(knockout->at.event->arena, *adjustments, *index);
        }
    }
}

/* The order of `direct` takes in the keys after it, so it decided only if one beat the other. */
static const ScKey *deciding_key(const ScRanking *ranking, const ScTie *tie) {
    ScWatch watch = {.entrants = {tie->sides[0], tie->sides[1]}};
    sc_watch_ranking(ranking, &watch);
    SC_EACH(const ScRankStep, step, watch.steps) {
        if (step->depth == 0 && step->order != 0 &&
            (step->key->kind != SC_KEY_DIRECT || step->beats.count > 0))
            return step->key;
    }
    return NULL;
}

static Verdict judge(const ScKnockout *knockout, const ScTie *tie, ScIndexList adjustments) {
    ScAt at = knockout->at;
    ScArena *arena = at.event->arena;
    ScTable table = sc_table_select(arena, at.event->ledger,
                                    sc_pair_of(arena, tie->sides[0], tie->sides[1]), tie->matches);
    SC_EACH(const uint32_t, index, adjustments) {
        ScAdjustment seated = *adjustment_at(knockout, *index);
        seated.entrant = seated.entrant == tie->sides[1];
        SC_PUSH(arena, table.adjustments, seated);
    }
    ScFigures *figures = sc_figures_new(arena, at.event->evaluator, &table);
    ScRanking ranking = sc_rank(figures, &at.stage->plan->rank_by);
    return ranking.ranks[1] == 1
               ? (Verdict){figures, NULL, SC_NONE}
               : (Verdict){figures, deciding_key(&ranking, tie), ranking.seats[0]};
}

/* One with no round may be meant for any of an entrant's ties, so it must not matter to this one.
   `counted` are those that the verdict has. */
static void check_loose_adjustments(const ScKnockout *knockout, const ScTie *tie,
                                    ScIndexList counted, Verdict verdict) {
    ScEvent *event = knockout->at.event;
    size_t first = counted.count;
    add_adjustments(knockout, tie, 0, 0, &counted);
    for (size_t end = first + 1; end <= counted.count; end++) {
        if (judge(knockout, tie, (ScIndexList){counted.items, end, end}).ahead == verdict.ahead)
            continue;
        SC_ADJUSTMENT_ERROR(event, adjustment_at(knockout, counted.items[end - 1]),
                            "this adjustment has no round, and would change who wins the tie "
                            "between %s",
                            sc_names_text(event, tie->sides, 2))
            ->help = sc_format(event->arena,
                               "give its `round`: %u to count it in that tie, or that of another",
                               (unsigned)last_round(knockout, tie));
        return;
    }
}

static bool reads_home(ScArena *arena, const ScLevel *level, const ScKey *key) {
    SC_EACH(const ScKey, inner, key->among) {
        if (reads_home(arena, level, inner))
            return true;
    }
    if (key->kind != SC_KEY_FIGURE && key->kind != SC_KEY_SERIES)
        return false;
    bool *is_read = SC_NEW_ARRAY(arena, bool, (size_t)key->figure + 1);
    is_read[key->figure] = true;
    for (uint32_t i = key->figure + 1; i-- > 0;) {
        const ScFigure *figure = &level->figures.items[i];
        if (!is_read[i])
            continue;
        if (sc_figure_info(figure->kind)->index == SC_INDEX_TALLY &&
            level->tallies.items[figure->index].kind == SC_FEED_HOME)
            return true;
        SC_EACH(const ScFeed, feed, figure->kernel.inputs) {
            if (feed->kind == SC_FEED_HOME)
                return true;
            if (sc_feed_is_figure(feed->kind))
                is_read[feed->index] = true;
        }
    }
    return false;
}

/* A leg with the same side first as the one before, or SC_NONE. */
static uint32_t find_second_at_home(const ScEvent *event, const ScTie *tie) {
    const uint32_t *rows = tie->matches.items;
    for (size_t i = 1; i < tie->matches.count; i++)
        if (sc_match_at(event, rows[i])->sides[0] == sc_match_at(event, rows[i - 1])->sides[0])
            return rows[i];
    return SC_NONE;
}

/* Legs may be typed either way round, until it comes to a key such as away goals. */
static void check_sides_alternate(ScAt at, const ScTie *tie, const ScKey *deciding) {
    ScEvent *event = at.event;
    uint32_t row = at.stage->plan->is_best_of ? SC_NONE : find_second_at_home(event, tie);
    if (row == SC_NONE)
        return;
    SC_EACH(const ScKey, key, at.stage->plan->rank_by) {
        if (reads_home(event->arena, event->ledger->level, key)) {
            SC_ROW_ERROR(event, "tie", row,
                         "`%s` is at home in two legs running, and the tie comes down to `%s`",
                         sc_entrant_at(event, sc_match_at(event, row)->sides[0])->name, key->text)
                ->help = "in each leg, put the home side first";
            return;
        }
        if (key == deciding)
            return;
    }
}

/* An entered point, such as a shoot-out, in which the sides differ over the tie. Or NULL. */
static const char *unread_point(const ScEvent *event, const ScTie *tie) {
    const ScLedger *ledger = event->ledger;
    for (size_t field = ledger->level->fields.count; field-- > 0;) {
        double lead = 0;
        SC_EACH(const uint32_t, row, tie->matches) {
            size_t flip = sc_match_at(event, *row)->sides[0] != tie->sides[0];
            lead += (double)ledger->scored.items[sc_ledger_slot(ledger, *row, field, flip)] -
                    (double)ledger->scored.items[sc_ledger_slot(ledger, *row, field, !flip)];
        }
        if (lead != 0 && ledger->level->fields.items[field].origin == SC_ORIGIN_ENTERED)
            return ledger->level->fields.items[field].name;
    }
    return NULL;
}

/* `point` is as from unread_point. */
static void report_level(ScKnockout *knockout, const ScTie *tie, Verdict verdict,
                         const char *point) {
    ScEvent *event = knockout->at.event;
    const char *remedy = knockout->at.stage->plan->splits_ties
                             ? "end the stage's `rank by` with"
                             : "give the stage a `rank by` of its own that ends with";
    sc_diagnose(&knockout->level, SC_SEVERITY_ERROR, "tie", event->results_file,
                sc_match_at(event, SC_LAST(tie->matches))->line,
                "%s are level on every key%s after this match, and a knockout needs a winner",
                sc_names_text(event, tie->sides, 2), verdict.key ? " but `random`" : "")
        ->help = point ? sc_format(event->arena,
                                   "if `%s` is to decide it, %s `%s`, and otherwise with `random`",
                                   point, remedy, point)
                       : sc_format(event->arena,
                                   "enter what decided it, such as a shoot-out, and %s that point, "
                                   "or with `random`; or settle it with an adjustment in round %u",
                                   remedy, (unsigned)last_round(knockout, tie));
}

uint32_t sc_side_ahead(ScKnockout *knockout, ScTie *tie) {
    ScIndexList adjustments = {0};
    add_adjustments(knockout, tie, tie->round, last_round(knockout, tie), &adjustments);
    Verdict verdict = judge(knockout, tie, adjustments);
    check_loose_adjustments(knockout, tie, adjustments, verdict);
    check_sides_alternate(knockout->at, tie, verdict.key);
    /* A lot that was written for the file's tables must not overrule a shoot-out unasked. */
    const char *point = unread_point(knockout->at.event, tie);
    if (!verdict.key ||
        (verdict.key->kind == SC_KEY_RANDOM && !knockout->at.stage->plan->splits_ties && point)) {
        report_level(knockout, tie, verdict, point);
        return SC_NONE;
    }
    tie->decided_by = verdict.key;
    tie->figures = verdict.figures;
    return verdict.ahead;
}
