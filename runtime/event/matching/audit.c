/* A pair can improve a matching only if its slack is below zero. To avoid trying every pair, the
   entrants are put in a binary tree by kind and order. Each branch knows enough to bound the slack
   between any entrant and all of its own, so a search skips nearly every branch. */
#include "runtime/event/matching/costs.h"

#include <string.h>

/* The entrants by_kind[from] up to by_kind[to], which is not included. */
typedef struct {
    uint32_t id; /* 1 for the root; the halves of b are 2b and 2b + 1 */
    uint32_t from, to;
} Branch;

/* Of the entrants in a branch whom no search has chosen yet. */
typedef struct {
    uint32_t dearest[SC_SLOPE_COUNT]; /* who has the highest worth, or SC_NONE if none is left */
    uint32_t first_place, last_place; /* their extent on the matching's line */
    bool one_kind;
} Summary;

typedef struct {
    const ScSwissCosts *costs;
    const ScMatching *matching;
    const uint32_t *by_kind;
    Summary *summaries;
    int64_t *worths;   /* by entrant and slope: their dual, less the climb to them */
    uint32_t *choices; /* by entrant: whom their search chose, or SC_NONE */
    int64_t *bounds;   /* two rows for each depth of the tree */
    /* The search in progress. */
    uint32_t seeker, best; /* `best` is an index into by_kind, or SC_NONE */
    int64_t *best_slack;
} Audit;

enum { MAX_DEPTH = 33 };

static int compare_kinds(const void *a, const void *b, const void *costs) {
    return sc_swiss_kind_order(costs, *(const uint32_t *)a, *(const uint32_t *)b);
}

const uint32_t *sc_swiss_by_kind(ScArena *arena, const ScSwissCosts *costs) {
    uint32_t *entrants = SC_NEW_ARRAY(arena, uint32_t, costs->round->count);
    for (uint32_t i = 0; i < costs->round->count; i++)
        entrants[i] = i;
    sc_sort(arena, entrants, costs->round->count, sizeof *entrants, compare_kinds, costs);
    return entrants;
}

static bool is_leaf(Branch branch) {
    return branch.to - branch.from == 1;
}

static Branch half(Branch branch, unsigned side) {
    uint32_t middle = branch.from + (branch.to - branch.from) / 2;
    return side ? (Branch){2 * branch.id + 1, middle, branch.to}
                : (Branch){2 * branch.id, branch.from, middle};
}

static const int64_t *dual_of(const Audit *audit, uint32_t entrant) {
    return audit->matching->duals + entrant * audit->costs->levels;
}

static int64_t *worth_of(const Audit *audit, uint32_t entrant, ScSlope slope) {
    return audit->worths + ((size_t)entrant * SC_SLOPE_COUNT + slope) * audit->costs->levels;
}

static void appraise(Audit *audit, uint32_t entrant) {
    for (ScSlope slope = 0; slope < SC_SLOPE_COUNT; slope++) {
        int64_t *worth = worth_of(audit, entrant, slope);
        sc_swiss_climb(audit->costs, slope, entrant, worth);
        for (size_t level = 0; level < audit->costs->levels; level++)
            worth[level] = dual_of(audit, entrant)[level] - SC_DUAL_SCALE * worth[level];
    }
}

static bool below(const Audit *audit, const int64_t *a, const int64_t *b) {
    return sc_cost_order(a, b, audit->costs->levels) < 0;
}

static void extend(Summary *summary, uint32_t place) {
    if (place < summary->first_place)
        summary->first_place = place;
    if (place > summary->last_place)
        summary->last_place = place;
}

static void join_halves(Audit *audit, Branch branch) {
    Summary whole = {{SC_NONE}, SC_NONE, 0, audit->summaries[branch.id].one_kind};
    for (unsigned side = 0; side < 2; side++) {
        const Summary *part = &audit->summaries[half(branch, side).id];
        if (part->dearest[SC_LEVEL] == SC_NONE)
            continue;
        bool is_first = whole.dearest[SC_LEVEL] == SC_NONE;
        for (ScSlope slope = 0; slope < SC_SLOPE_COUNT; slope++)
            if (is_first || below(audit, worth_of(audit, whole.dearest[slope], slope),
                                  worth_of(audit, part->dearest[slope], slope)))
                whole.dearest[slope] = part->dearest[slope];
        extend(&whole, part->first_place);
        extend(&whole, part->last_place);
    }
    audit->summaries[branch.id] = whole;
}

static void summarise(Audit *audit, Branch branch) {
    uint32_t first = audit->by_kind[branch.from], last = audit->by_kind[branch.to - 1];
    uint32_t place = audit->matching->places[first];
    audit->summaries[branch.id] = (Summary){
        {first, first, first}, place, place, sc_swiss_kind_order(audit->costs, first, last) == 0};
    if (is_leaf(branch)) {
        appraise(audit, first);
        return;
    }
    summarise(audit, half(branch, 0));
    summarise(audit, half(branch, 1));
    join_halves(audit, branch);
}

static void withdraw(Audit *audit, Branch branch, uint32_t index) {
    if (is_leaf(branch)) {
        audit->summaries[branch.id].dearest[SC_LEVEL] = SC_NONE;
        return;
    }
    withdraw(audit, half(branch, index >= half(branch, 1).from), index);
    join_halves(audit, branch);
}

/* At most the slack between the seeker and anyone in the branch, and exact for a leaf. False if
   the branch has nobody to offer. */
static bool bound_slack(const Audit *audit, Branch branch, int64_t *slack) {
    const ScSwissCosts *costs = audit->costs;
    Summary summary = audit->summaries[branch.id];
    uint32_t seeker = audit->seeker;
    uint32_t first = audit->by_kind[branch.from], last = audit->by_kind[branch.to - 1];
    extend(&summary, audit->matching->places[seeker]);
    if (summary.dearest[SC_LEVEL] == SC_NONE || summary.first_place == summary.last_place)
        return false;
    if (is_leaf(branch) && audit->choices[first] == seeker)
        return false;

    if (is_leaf(branch))
        sc_swiss_pair_cost(costs, seeker, first, slack);
    else if (summary.one_kind)
        sc_swiss_least_cost(costs, seeker, first, last, slack);
    else
        memset(slack, 0, costs->levels * sizeof *slack);
    const int64_t *own = dual_of(audit, seeker),
                  *theirs = dual_of(audit, summary.dearest[SC_LEVEL]);
    const int64_t *shared =
        sc_matching_shared_dual(audit->matching, summary.first_place, summary.last_place);
    for (size_t level = 0; level < costs->levels; level++)
        slack[level] =
            SC_DUAL_SCALE * slack[level] - own[level] - theirs[level] + 2 * shared[level];
    return true;
}

/* That bound takes the highest dual to be as near as anyone in the branch. This raises it, by
   allowing for the climb. */
static void tighten(const Audit *audit, Branch branch, int64_t *slack) {
    const Summary *summary = &audit->summaries[branch.id];
    if (is_leaf(branch) || !summary->one_kind)
        return;
    uint32_t first = audit->by_kind[branch.from], last = audit->by_kind[branch.to - 1];
    ScSlope slope = sc_swiss_slope(audit->costs, audit->seeker, first, last);
    uint32_t foot = slope == SC_RISING ? first : last;
    const int64_t *assumed = dual_of(audit, summary->dearest[SC_LEVEL]),
                  *best = worth_of(audit, summary->dearest[slope], slope),
                  *foot_dual = dual_of(audit, foot), *foot_worth = worth_of(audit, foot, slope);
    for (size_t level = 0; level < audit->costs->levels; level++)
        slack[level] += assumed[level] - (best[level] + foot_dual[level] - foot_worth[level]);
}

/* Looks for a slack below the best so far, in the more promising half first. */
static void search(Audit *audit, Branch branch, int64_t *rows) {
    size_t levels = audit->costs->levels;
    int64_t *bounds[2] = {rows, rows + levels};
    bool open[2];
    for (unsigned side = 0; side < 2; side++)
        open[side] = bound_slack(audit, half(branch, side), bounds[side]);
    unsigned first = open[0] && open[1] && below(audit, bounds[1], bounds[0]);
    for (unsigned turn = 0; turn < 2; turn++) {
        unsigned side = first ^ turn;
        if (!open[side] || !below(audit, bounds[side], audit->best_slack))
            continue;
        Branch part = half(branch, side);
        tighten(audit, part, bounds[side]);
        if (!below(audit, bounds[side], audit->best_slack))
            continue;
        if (is_leaf(part)) {
            audit->best = part.from;
            memcpy(audit->best_slack, bounds[side], levels * sizeof *rows);
        } else {
            search(audit, part, rows + 2 * levels);
        }
    }
}

ScIndexList sc_swiss_audit(ScArena *arena, const ScSwissCosts *costs, const uint32_t *by_kind,
                           const ScMatching *matching) {
    size_t count = costs->round->count, levels = costs->levels;
    ScIndexList pairs = {0};
    if (count < 2)
        return pairs;
    Audit audit = {.costs = costs,
                   .matching = matching,
                   .by_kind = by_kind,
                   .summaries = SC_NEW_ARRAY(arena, Summary, 4 * count),
                   .worths = SC_NEW_ARRAY(arena, int64_t, count * SC_SLOPE_COUNT * levels),
                   .choices = SC_NEW_ARRAY(arena, uint32_t, count),
                   .bounds = SC_NEW_ARRAY(arena, int64_t, levels * 2 * MAX_DEPTH),
                   .best_slack = SC_NEW_ARRAY(arena, int64_t, levels)};
    for (size_t i = 0; i < count; i++)
        audit.choices[i] = SC_NONE;
    Branch root = {1, 0, (uint32_t)count};
    summarise(&audit, root);
    for (audit.seeker = 0; audit.seeker < count; audit.seeker++) {
        audit.best = SC_NONE;
        memset(audit.best_slack, 0, levels * sizeof *audit.best_slack);
        search(&audit, root, audit.bounds);
        if (audit.best == SC_NONE)
            continue;
        /* Nobody is chosen twice. Otherwise a whole club would choose its nearest outsider, and
           only one of them would gain by it. */
        withdraw(&audit, root, audit.best);
        audit.choices[audit.seeker] = by_kind[audit.best];
        SC_PUSH(arena, pairs, audit.seeker);
        SC_PUSH(arena, pairs, by_kind[audit.best]);
    }
    return pairs;
}
