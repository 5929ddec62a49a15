#include "runtime/rank/figures.h"

#include "runtime/base/ratio.h"
#include "runtime/base/text.h"
#include "runtime/vm/arithmetic.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static const char too_large[] = "a total is too large to hold exactly";

ScEvaluator *sc_evaluator_new(ScArena *arena, const ScLevel *level, uint64_t seed) {
    ScEvaluator *evaluator = SC_NEW(arena, ScEvaluator);
    *evaluator = (ScEvaluator){arena, level, SC_NEW_ARRAY(arena, ScMachine *, level->figures.count),
                               .seed = seed};
    return evaluator;
}

ScFigures *sc_figures_new(ScArena *arena, ScEvaluator *evaluator, const ScTable *table) {
    ScFigures *figures = SC_NEW(arena, ScFigures);
    *figures =
        (ScFigures){.arena = arena,
                    .evaluator = evaluator,
                    .table = *table,
                    .values = SC_NEW_ARRAY(arena, ScValues, evaluator->level->figures.count)};
    if (table->overflowed)
        evaluator->fault = sc_too_large(too_large);
    return figures;
}

uint32_t sc_seat_in_table(ScFigures *figures, uint32_t entrant) {
    const ScIndexList *entrants = &figures->table.entrants;
    for (uint32_t seat = (uint32_t)figures->seats.count; seat < entrants->count; seat++)
        sc_map_intern(figures->arena, &figures->seats, &entrants->items[seat], sizeof seat, seat);
    return sc_map_get(&figures->seats, &entrant, sizeof entrant);
}

bool sc_figure_counts(const ScLevel *level, const ScFigure *figure,
                      const ScAdjustment *adjustment) {
    if (figure->kind == SC_FIGURE_PENALTIES)
        return adjustment->field == level->primary && adjustment->amount.num < 0;
    return figure->kind == SC_FIGURE_ADJUSTED &&
           adjustment->field == level->tallies.items[figure->index].index;
}

/* A tally, its adjustments, or both, over a denominator that suits them all. False on overflow. */
static bool add_up(const ScFigures *figures, const ScFigure *figure, int64_t *exact, int64_t *den) {
    const ScTable *table = &figures->table;
    const ScLevel *level = figures->evaluator->level;
    bool has_tally = sc_figure_info(figure->kind)->index == SC_INDEX_TALLY;
    int64_t scale = 1;
    if (has_tally && level->tallies.items[figure->index].kind == SC_FEED_FIELD)
        scale = level->fields.items[level->tallies.items[figure->index].index].scale;
    int64_t common = scale;
    SC_EACH(const ScAdjustment, adjustment, table->adjustments) {
        if (sc_figure_counts(level, figure, adjustment))
            common = sc_lcm(common, adjustment->amount.den);
    }
    if (common == 0)
        return false;
    *den = common;
    bool fits = true;
    for (size_t seat = 0; has_tally && seat < table->entrants.count; seat++)
        fits &= sc_checked_multiply(sc_table_total(table, seat, figure->index), common / scale,
                                    &exact[seat]);
    SC_EACH(const ScAdjustment, adjustment, table->adjustments) {
        int64_t amount, *total = &exact[adjustment->entrant];
        if (sc_figure_counts(level, figure, adjustment))
            fits &= sc_ratio_scaled(adjustment->amount, common, &amount) &&
                    sc_checked_add(*total, amount, total);
    }
    return fits;
}

static double trait_of(const ScEntrant *entrant, uint32_t trait) {
    const ScTraitValue *value = entrant->traits ? &entrant->traits[trait] : NULL;
    if (!value || !value->given)
        return 0;
    return value->key ? (double)sc_text_code(value->key) : sc_ratio_real(value->number);
}

static double look_up(const ScTable *table, const ScFigure *figure, size_t seat) {
    if (figure->kind == SC_FIGURE_TRAIT)
        return trait_of(sc_table_entrant(table, seat), figure->index);
    if (figure->kind == SC_FIGURE_DROPPED)
        return sc_table_entrant(table, seat)->has_left;
    if (figure->kind == SC_FIGURE_PRIZED)
        return table->prized && table->prized[seat];
    if (figure->kind == SC_FIGURE_ROUND_COUNT)
        return table->round_count;
    assert(figure->kind == SC_FIGURE_ENTRANT_COUNT);
    return (double)(table->entrants.count - table->outsiders);
}

static ScMachine *machine_of(ScEvaluator *evaluator, uint32_t figure) {
    if (!evaluator->machines[figure])
        evaluator->machines[figure] = sc_machine_new(
            evaluator->arena, &evaluator->level->figures.items[figure].kernel, SC_BLOCK);
    return evaluator->machines[figure];
}

static void run_formula(ScFigures *figures, uint32_t figure, double *values) {
    ScMachine *machine = machine_of(figures->evaluator, figure);
    const ScFeedList *feeds = &machine->kernel->inputs;
    size_t seats = figures->table.entrants.count;
    for (size_t first = 0; first < seats; first += SC_BLOCK) {
        size_t lanes = seats - first < SC_BLOCK ? seats - first : SC_BLOCK;
        for (size_t i = 0; i < feeds->count; i++)
            memcpy(sc_machine_input(machine, i),
                   figures->values[feeds->items[i].index].reals + first, lanes * sizeof *values);
        sc_machine_run(machine, lanes);
        memcpy(values + first, sc_machine_output(machine, 0), lanes * sizeof *values);
    }
}

/* Aggregates: shares are gathered by seat. */

/* A sum keeps what each addition rounds away, so that the order of the rows does not show. */
typedef struct {
    double value, lost;
    size_t count;
} Running;

static void take_share(Running *running, ScFigureKind kind, double share) {
    double before = running->value;
    if (kind == SC_FIGURE_LEAST || kind == SC_FIGURE_MOST) {
        if (running->count == 0 || (kind == SC_FIGURE_LEAST ? share < before : share > before))
            running->value = share;
    } else {
        assert(kind == SC_FIGURE_SUM || kind == SC_FIGURE_AVG);
        running->value = before + share;
        double added = running->value - before;
        running->lost += (before - (running->value - added)) + (share - added);
    }
    running->count++;
}

static double result_of(const Running *running, ScFigureKind kind) {
    double value =
        isfinite(running->value) ? running->value + running->lost : sc_real_or_zero(running->value);
    return kind == SC_FIGURE_AVG && running->count > 0 ? value / (double)running->count : value;
}

static const ScFigure *figure_at(const ScFigures *figures, uint32_t figure) {
    return &figures->evaluator->level->figures.items[figure];
}

static void stream(ScFigures *figures, uint32_t figure, ScShareTaker *take, void *context) {
    sc_stream_shares(figures, figure_at(figures, figure), machine_of(figures->evaluator, figure),
                     take, context);
}

typedef struct {
    ScFigureKind kind;
    Running *running; /* for each seat */
} Totals;

static void total_shares(void *context, const ScShare *shares, size_t count) {
    const Totals *totals = context;
    for (const ScShare *share = shares; share < shares + count; share++)
        take_share(&totals->running[share->seat], totals->kind, share->value);
}

typedef struct {
    ScArena *arena;
    ScShareList *lists; /* for each seat */
    uint32_t only;      /* the one seat that is wanted, or SC_NONE */
} Gathering;

static void gather_shares(void *context, const ScShare *shares, size_t count) {
    const Gathering *gathering = context;
    for (const ScShare *share = shares; share < shares + count; share++)
        if (gathering->only == SC_NONE || share->seat == gathering->only)
            SC_PUSH(gathering->arena, gathering->lists[share->seat], *share);
}

static ScShareList *list_shares(ScArena *arena, ScFigures *figures, uint32_t figure,
                                uint32_t only) {
    Gathering gathering = {arena, SC_NEW_ARRAY(arena, ScShareList, figures->table.entrants.count),
                           only};
    stream(figures, figure, gather_shares, &gathering);
    return gathering.lists;
}

static bool takes_only_some(ScFigureKind kind) {
    return kind == SC_FIGURE_BEST || kind == SC_FIGURE_WORST;
}

static int first_taken_first(const void *a, const void *b, const void *kind) {
    int order = SC_ORDER((*(ScShare *const *)a)->value, (*(ScShare *const *)b)->value);
    return *(const ScFigureKind *)kind == SC_FIGURE_WORST ? order : -order;
}

static void mark_dropped(ScArena *arena, ScShareList shares, ScFigureKind kind) {
    ScShare **sorted = SC_NEW_ARRAY(arena, ScShare *, shares.count);
    for (size_t i = 0; i < shares.count; i++)
        sorted[i] = &shares.items[i];
    sc_sort(arena, sorted, shares.count, sizeof(ScShare *), first_taken_first, &kind);
    for (size_t i = 0; i < shares.count; i++)
        sorted[i]->dropped = i >= sorted[i]->how_many;
}

static void total_some(ScArena *scratch, ScFigures *figures, uint32_t figure,
                       const Totals *totals) {
    const ScShareList *lists = list_shares(scratch, figures, figure, SC_NONE);
    for (size_t seat = 0; seat < figures->table.entrants.count; seat++) {
        mark_dropped(scratch, lists[seat], totals->kind);
        SC_EACH(const ScShare, share, lists[seat]) {
            if (!share->dropped)
                take_share(&totals->running[seat], SC_FIGURE_SUM, share->value);
        }
    }
}

static void aggregate(ScFigures *figures, uint32_t figure, double *values) {
    size_t seats = figures->table.entrants.count;
    ScArena *scratch = sc_arena_child(figures->arena);
    Totals totals = {figure_at(figures, figure)->kind, SC_NEW_ARRAY(scratch, Running, seats)};
    if (takes_only_some(totals.kind))
        total_some(scratch, figures, figure, &totals);
    else
        stream(figures, figure, total_shares, &totals);
    for (size_t seat = 0; seat < seats; seat++)
        values[seat] = result_of(&totals.running[seat], totals.kind);
    sc_arena_free(scratch);
}

/* The figures that it reads must be known. */
static void evaluate(ScFigures *figures, uint32_t index) {
    const ScFigure *figure = figure_at(figures, index);
    size_t seats = figures->table.entrants.count;
    double *reals = SC_NEW_ARRAY(figures->arena, double, seats);
    ScValues values = {reals, .den = 1, .lacking = sc_find_lacking(figures, figure)};
    switch (sc_figure_info(figure->kind)->method) {
    case SC_BY_ADDING: {
        int64_t *exact = SC_NEW_ARRAY(figures->arena, int64_t, seats);
        if (!add_up(figures, figure, exact, &values.den))
            figures->evaluator->fault = sc_too_large(too_large);
        for (size_t seat = 0; seat < seats; seat++)
            reals[seat] = (double)exact[seat] / (double)values.den;
        values.exact = exact;
        break;
    }
    case SC_BY_LOOKUP:
        for (size_t seat = 0; seat < seats; seat++)
            reals[seat] = look_up(&figures->table, figure, seat);
        break;
    case SC_BY_FORMULA: run_formula(figures, index, reals); break;
    case SC_BY_AGGREGATE:
        if (sc_figure_is_series(figure->kind))
            values.series = list_shares(figures->arena, figures, index, SC_NONE);
        else
            aggregate(figures, index, reals);
    }
    figures->values[index] = values;
}

const ScValues *sc_figure_values(ScFigures *figures, uint32_t figure) {
    if (figures->values[figure].reals)
        return &figures->values[figure];
    bool *needed = SC_NEW_ARRAY(figures->arena, bool, (size_t)figure + 1);
    needed[figure] = true;
    for (uint32_t i = figure + 1; i-- > 0;) {
        SC_EACH(const ScFeed, feed, figure_at(figures, i)->kernel.inputs) {
            if (needed[i] && sc_feed_is_figure(feed->kind))
                needed[feed->index] = true;
        }
    }
    for (uint32_t i = 0; i <= figure; i++)
        if (needed[i] && !figures->values[i].reals)
            evaluate(figures, i);
    return &figures->values[figure];
}

const char *sc_value_text(ScArena *arena, const ScValues *values, size_t seat, int places) {
    if (values->lacking && values->lacking[seat])
        return NULL;
    if (values->exact && values->den == 1)
        return sc_whole_text(arena, values->exact[seat]);
    return values->exact ? sc_ratio_decimal(arena, sc_ratio(values->exact[seat], values->den))
                         : sc_real_text(arena, values->reals[seat], places);
}

ScShareList sc_aggregate_shares(ScFigures *figures, uint32_t figure, uint32_t seat) {
    ScFigureKind kind = figure_at(figures, figure)->kind;
    sc_figure_values(figures, figure);
    ScShareList shares = list_shares(figures->arena, figures, figure, seat)[seat];
    if (takes_only_some(kind))
        mark_dropped(figures->arena, shares, kind);
    return shares;
}
