#include "compiler/explain/working.h"

#include "runtime/base/ratio.h"

typedef struct {
    ScArena *arena;
    ScWording wording;
    ScFigures *figures;
    uint32_t seat;
    bool *shown; /* figures whose terms have been given */
} Worker;

static const ScFigure *figure_at(const Worker *worker, uint32_t index) {
    return &worker->figures->evaluator->level->figures.items[index];
}

static const char *title_of(const ScFigure *figure) {
    return figure->name ? figure->name : figure->text;
}

static const char *value_of(const Worker *worker, uint32_t figure, uint32_t seat) {
    const ScFigure *described = figure_at(worker, figure);
    const ScTraitValue *traits = sc_table_entrant(&worker->figures->table, seat)->traits;
    if (described->kind == SC_FIGURE_TRAIT && traits && traits[described->index].key)
        return NULL; /* a text */
    return sc_value_text(worker->arena, sc_figure_values(worker->figures, figure), seat,
                         worker->wording.places);
}

static ScViewpoint viewpoint_of(const Worker *worker, uint32_t side) {
    const ScTable *table = &worker->figures->table;
    ScSideAt at = sc_table_side(table, side);
    return (ScViewpoint){worker->wording.results, table->ledger, at.kept, at.side};
}

/* Among many, how a side did says more than whom it met, if the match is known without them. */
static const char *match_text(ScArena *arena, ScViewpoint from) {
    if (!sc_has_places(from.ledger->level))
        return sc_match_phrase(arena, from);
    const char *when = sc_occasion_prefix(arena, from), *finish = sc_finish_text(arena, from);
    return *when || sc_match_is_bye(sc_match_seen(from))
               ? sc_format(arena, "%s%s", when, finish)
               : sc_format(arena, "against %s, %s", sc_opponents_text(arena, from), finish);
}

static ScWorkingTerm match_term(const Worker *worker, uint32_t side, const char *value) {
    ScViewpoint from = viewpoint_of(worker, side);
    return (ScWorkingTerm){match_text(worker->arena, from), sc_opponents_text(worker->arena, from),
                           sc_match_seen(from)->round, .value = value};
}

/* A share that is of one opponent, in one match or in all. */
static ScWorkingTerm opponent_term(const Worker *worker, const ScFigure *figure,
                                   const ScShare *share, const char *value) {
    ScViewpoint from = viewpoint_of(worker, share->other);
    const char *name = sc_side_name(from, from.side);
    bool is_of_match = figure->per != SC_PER_OPPONENT;
    const char *when = is_of_match ? sc_occasion_prefix(worker->arena, from) : "";
    return (ScWorkingTerm){sc_format(worker->arena, "%sagainst %s", when, name), name,
                           is_of_match ? sc_match_seen(from)->round : 0, .value = value};
}

static const char *feed_value(const Worker *worker, uint32_t side, ScFeed feed) {
    const ScTable *table = &worker->figures->table;
    ScSideAt at = sc_table_side(table, side);
    int64_t value = sc_ledger_read(table->ledger, at.kept, at.side, feed);
    if (feed.kind != SC_FEED_FIELD)
        return sc_whole_text(worker->arena, value);
    const ScField *field = &table->ledger->level->fields.items[feed.index];
    const char *text = sc_field_text(worker->arena, field, sc_ratio(value, field->scale));
    return *text ? text : "\"\""; /* no choice, as the rules write it */
}

static void add_total_terms(const Worker *worker, const ScFigure *figure, ScWorking *working) {
    ScFigures *figures = worker->figures;
    const ScLevel *level = figures->evaluator->level;
    sc_index_sides(figures);
    for (uint32_t i = figures->first_side[worker->seat];
         sc_figure_info(figure->kind)->index == SC_INDEX_TALLY &&
         i < figures->first_side[worker->seat + 1];
         i++) {
        uint32_t side = figures->sides[i];
        SC_PUSH(worker->arena, working->terms,
                match_term(worker, side,
                           feed_value(worker, side, level->tallies.items[figure->index])));
    }
    SC_EACH(const ScAdjustment, adjustment, figures->table.adjustments) {
        if (adjustment->entrant == worker->seat && sc_figure_counts(level, figure, adjustment))
            SC_PUSH(worker->arena, working->terms,
                    (ScWorkingTerm){"adjustment", NULL, adjustment->round,
                                    sc_ratio_decimal(worker->arena, adjustment->amount),
                                    adjustment->reason, false});
    }
}

static void add_detail(const Worker *worker, ScText *detail, const char *whose, uint32_t figure,
                       uint32_t seat) {
    const char *value = seat == SC_NONE ? NULL : value_of(worker, figure, seat);
    if (value)
        sc_text_printf(detail, "%s%s%s %s", detail->length ? ", " : "", whose,
                       title_of(figure_at(worker, figure)), value);
}

/* What one side's share was worked out from. A share that is simply the opponent's formula is
   explained by what that formula reads. */
static const char *share_detail(const Worker *worker, const ScKernel *kernel,
                                const ScShare *share) {
    ScText detail = {.arena = worker->arena};
    uint32_t side = share->side;
    uint32_t opponent =
        share->other == SC_NONE ? SC_NONE : worker->figures->table.seats.items[share->other];
    for (uint32_t input = 0; input < kernel->inputs.count; input++) {
        ScFeed feed = kernel->inputs.items[input];
        bool theirs = feed.kind == SC_FEED_THEIR;
        if (input == kernel->outputs.items[0] && theirs &&
            figure_at(worker, feed.index)->kind == SC_FIGURE_FORMULA) {
            SC_EACH(const ScFeed, part, figure_at(worker, feed.index)->kernel.inputs)
                add_detail(worker, &detail, "their.", part->index, opponent);
        } else if (input != kernel->outputs.items[0] && sc_feed_is_figure(feed.kind)) {
            add_detail(worker, &detail, theirs ? "their." : "own.", feed.index,
                       theirs ? opponent : worker->seat);
        } else if (input != kernel->outputs.items[0] && feed.kind == SC_FEED_FIELD &&
                   side != SC_NONE) {
            sc_text_printf(&detail, "%s%s%s %s", detail.length ? ", " : "",
                           sc_view_prefix(feed.view),
                           worker->figures->evaluator->level->fields.items[feed.index].name,
                           feed_value(worker, side, feed));
        }
    }
    return detail.bytes;
}

static ScWorkingTerm share_term(const Worker *worker, const ScFigure *figure,
                                const ScShare *share) {
    const char *value = sc_real_text(worker->arena, share->value, worker->wording.places);
    ScWorkingTerm term = {.round = share->round, .value = value};
    if (share->side == SC_NONE)
        term.what = sc_format(worker->arena, "round %u, absent", (unsigned)share->round);
    else if (share->other == SC_NONE)
        term = match_term(worker, share->side, value);
    else
        term = opponent_term(worker, figure, share, value);
    term.detail = share_detail(worker, &figure->kernel, share);
    term.dropped = share->dropped;
    return term;
}

static int by_round(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(((const ScShare *)a)->round, ((const ScShare *)b)->round);
}

static void add_shares(const Worker *worker, uint32_t index, ScWorking *working) {
    ScShareList shares = sc_aggregate_shares(worker->figures, index, worker->seat);
    sc_sort(worker->arena, shares.items, shares.count, sizeof *shares.items, by_round, NULL);
    SC_EACH(const ScShare, share, shares)
        SC_PUSH(worker->arena, working->terms, share_term(worker, figure_at(worker, index), share));
}

static ScWorking work_out_series(const Worker *worker, const ScKey *key) {
    const ScFigure *figure = figure_at(worker, key->figure);
    ScWorking working = {.name = figure->text};
    ScStringList values = {0};
    ScShareList shares = sc_ordered_shares(worker->arena, worker->figures, key, worker->seat);
    SC_EACH(const ScShare, share, shares) {
        SC_PUSH(worker->arena, working.terms, share_term(worker, figure, share));
        if (!share->dropped)
            SC_PUSH(worker->arena, values, SC_LAST(working.terms).value);
    }
    working.value = sc_format(worker->arena, "[%s]", sc_join(worker->arena, values, ", "));
    return working;
}

static ScWorking work_out(const Worker *worker, uint32_t index, bool is_part) {
    const ScFigure *figure = figure_at(worker, index);
    ScWorking working = {title_of(figure),
                         figure->name ? figure->text : NULL,
                         value_of(worker, index, worker->seat),
                         {0},
                         {0}};
    /* As part of a formula, a count of wins or draws needs no list: it is in the standings. */
    bool is_count = figure->kind == SC_FIGURE_TOTAL && figure->index < SC_FIXED_TALLIES;
    if (worker->shown[index] || (is_part && is_count))
        return working;
    worker->shown[index] = true;
    switch (sc_figure_info(figure->kind)->method) {
    case SC_BY_ADDING: add_total_terms(worker, figure, &working); break;
    case SC_BY_AGGREGATE: add_shares(worker, index, &working); break;
    case SC_BY_LOOKUP: break;
    case SC_BY_FORMULA:
        SC_EACH(const ScFeed, input, figure->kernel.inputs) {
            ScWorking part = work_out(worker, input->index, true);
            if (part.value)
                SC_PUSH(worker->arena, working.parts, part);
        }
    }
    return working;
}

ScWorking sc_working(ScWording wording, ScFigures *figures, const ScKey *key, uint32_t seat) {
    Worker worker = {figures->arena, wording, figures, seat,
                     SC_NEW_ARRAY(figures->arena, bool, (size_t)key->figure + 1)};
    ScWorking working = key->kind == SC_KEY_SERIES ? work_out_series(&worker, key)
                                                   : work_out(&worker, key->figure, false);
    working.value = working.value ? working.value : "not known";
    return working;
}
