#include "compiler/explain/verdict.h"

#include "runtime/base/ratio.h"

#include <assert.h>

static const char *name_at(const ScRankStep *step, uint32_t seat) {
    return sc_table_entrant(&step->figures->table, seat)->name;
}

/* "Ann beat Cy, who beat Bo", if wins that are not on a circle lead from one to the other. */
static const char *chain_of_wins(ScArena *arena, const ScRankStep *step, uint32_t from,
                                 uint32_t to) {
    size_t seats = step->figures->table.entrants.count;
    ScIndexList *beaten_by = SC_NEW_ARRAY(arena, ScIndexList, seats), queue = {0};
    uint32_t *next = SC_NEW_ARRAY(arena, uint32_t, seats); /* 1 + the next on the way to `to` */
    SC_EACH(const ScBeat, beat, step->beats) {
        if (!beat->on_circle)
            SC_PUSH(arena, beaten_by[beat->loser], beat->winner);
    }
    SC_PUSH(arena, queue, to);
    for (size_t i = 0; i < queue.count; i++) {
        uint32_t loser = queue.items[i];
        SC_EACH(const uint32_t, winner, beaten_by[loser]) {
            if (next[*winner])
                continue;
            next[*winner] = loser + 1;
            SC_PUSH(arena, queue, *winner);
        }
    }
    ScText chain = {.arena = arena};
    const char *verb = step->key->lowest ? "lost to" : "beat";
    for (uint32_t at = from; next[at]; at = next[at] - 1)
        sc_text_printf(&chain, "%s %s %s", at == from ? name_at(step, at) : ", who", verb,
                       name_at(step, next[at] - 1));
    return chain.bytes;
}

static const char *held_back(ScArena *arena, const ScRankStep *step, uint32_t seat) {
    ScStringList winners = {0};
    SC_EACH(const ScBeat, beat, step->beats) {
        if (!beat->on_circle && beat->loser == seat)
            SC_PUSH(arena, winners, name_at(step, beat->winner));
    }
    ScText text = {.arena = arena};
    sc_text_printf(&text, "%s cannot be placed before ", name_at(step, seat));
    for (size_t i = 0; i < winners.count; i++) {
        sc_text_separate(&text, i, winners.count, " and ");
        sc_text_add(&text, winners.items[i]);
    }
    sc_text_printf(&text, ", who %s them", step->key->lowest ? "lost to" : "beat");
    return text.bytes;
}

static const char *why_undecided(ScArena *arena, const ScRankStep *step) {
    SC_EACH(const ScBeat, beat, step->beats) {
        bool first_won = beat->winner == step->seats[0] && beat->loser == step->seats[1];
        if (first_won || (beat->winner == step->seats[1] && beat->loser == step->seats[0]))
            return sc_format(
                arena,
                "%s beat %s, but that lies on a circle of wins among those level, so it is dropped",
                name_at(step, step->key->lowest ? beat->loser : beat->winner),
                name_at(step, step->key->lowest ? beat->winner : beat->loser));
    }
    return "neither has beaten the other more often than they lost to them";
}

/* Among many, one has beaten another who is placed behind them, which may have gone both ways. */
static const char *with_places(ScArena *arena, const ScRankStep *step, const char *remark) {
    const ScTable *table = &step->figures->table;
    size_t together = 0, ahead[2] = {0};
    sc_index_sides(step->figures);
    SC_EACH_ENCOUNTER(step->figures, step->seats[0], encounter) {
        if (encounter.opponent != step->seats[1])
            continue;
        ScSideAt at = sc_table_side(table, encounter.side);
        int lead = sc_ledger_beat(table->ledger, at.kept, at.side,
                                  sc_table_side(table, encounter.other).side);
        together++;
        ahead[lead < 0] += lead != 0;
    }
    if (together == 0)
        return sc_format(arena, "%s (the two have not met)", remark);
    return sc_format(arena,
                     "%s (of %zu match%s together, %s was placed ahead in %zu and %s in %zu)",
                     remark, together, together == 1 ? "" : "es", name_at(step, step->seats[0]),
                     ahead[0], name_at(step, step->seats[1]), ahead[1]);
}

/* `direct` orders by the later keys too, so it decides only where it overrules them. */
static void judge_direct(ScArena *arena, ScVerdictStep *judged, const ScRankStep *later,
                         const ScRankStep *end) {
    const ScRankStep *step = &judged->step;
    int later_order = 0;
    for (; later < end && later->depth >= step->depth && later_order == 0; later++)
        later_order = later->order;
    uint32_t ahead = step->seats[step->order > 0], behind = step->seats[step->order <= 0];
    if (step->order != 0)
        judged->remark = chain_of_wins(arena, step, ahead, behind);
    if (!judged->remark && step->order != 0 && step->order != later_order)
        judged->remark = held_back(arena, step, behind);
    judged->decides = judged->remark != NULL;
    if (!judged->decides)
        judged->remark = why_undecided(arena, step);
    if (sc_has_places(step->figures->evaluator->level))
        judged->remark = with_places(arena, step, judged->remark);
}

static const char *why_in_doubt(ScArena *arena, const ScRankStep *step) {
    const char *first = name_at(step, step->in_doubt[0]),
               *second = name_at(step, step->in_doubt[1]);
    if (step->key->form == SC_AMONG_IF_ALL_MET)
        return sc_format(arena, "%s and %s have not met, so this separates nobody", first, second);
    return sc_format(arena,
                     "with %s for each match that is missing, %s could equal %s, so they and all "
                     "below stay level",
                     sc_ratio_exact(arena, step->key->allowance), second, first);
}

static const char *path_text(ScArena *arena, ScFigures *figures, uint32_t seat) {
    ScIndexList rounds = sc_rounds_won(arena, figures, seat);
    ScText text = {.arena = arena};
    sc_text_printf(&text, rounds.count ? "won round%s " : "won no round", sc_plural(rounds.count));
    for (size_t i = 0; i < rounds.count; i++) {
        sc_text_separate(&text, i, rounds.count, " and ");
        sc_text_printf(&text, "%u", (unsigned)rounds.items[i]);
    }
    return text.bytes;
}

static void add_values(ScWording wording, ScVerdictStep *judged) {
    const ScRankStep *step = &judged->step;
    for (size_t who = 0; who < 2; who++) {
        if (step->key->kind == SC_KEY_PATH)
            judged->values[who] = path_text(step->figures->arena, step->figures, step->seats[who]);
        if (step->key->kind != SC_KEY_FIGURE && step->key->kind != SC_KEY_SERIES)
            continue;
        judged->workings[who] = sc_working(wording, step->figures, step->key, step->seats[who]);
        judged->values[who] = judged->workings[who].value;
    }
}

static ScVerdictStep judge(ScWording wording, const ScRankStep *step, const ScRankStep *end) {
    enum { ALL_PLACES = 9 };
    ScVerdictStep judged = {.step = *step,
                            .decides = step->order != 0 && step->key->kind != SC_KEY_AMONG};
    if (step->key->kind == SC_KEY_AMONG)
        judged.among = sc_rank(step->figures, &step->key->among);
    if (step->in_doubt[0] != SC_NONE)
        judged.remark = why_in_doubt(step->figures->arena, step);
    if (step->key->kind == SC_KEY_DIRECT)
        judge_direct(step->figures->arena, &judged, step + 1, end);
    add_values(wording, &judged);
    /* Two figures that differ must not look the same. */
    if (judged.decides && judged.values[0] && sc_same(judged.values[0], judged.values[1]))
        add_values((ScWording){wording.results, ALL_PLACES}, &judged);
    return judged;
}

const char *sc_why_unranked(const ScRanking *ranking, uint32_t seat) {
    ScFigures *whole = ranking->unannulled;
    const ScLevel *level = whole->evaluator->level;
    const ScKey *annuls = sc_condition_met(whole, &level->annul, seat),
                *condition = annuls ? annuls : sc_condition_met(whole, &level->unranked, seat);
    if (!condition)
        return "spare where";
    return sc_format(whole->arena, "%s where %s", annuls ? "annul" : "unranked", condition->text);
}

ScVerdict sc_verdict(ScWording wording, const ScRanking *ranking, const uint32_t entrants[2]) {
    ScVerdict verdict = {0};
    ScWatch watch = {.entrants = {entrants[0], entrants[1]}};
    for (size_t who = 0; who < 2; who++) {
        uint32_t place = sc_place_in(ranking, entrants[who]);
        verdict.names[who] =
            sc_table_entrant(&ranking->figures->table, ranking->seats[place])->name;
        verdict.ranks[who] = ranking->ranks[place];
        if (!verdict.ranks[who])
            verdict.unranked[who] = sc_why_unranked(ranking, ranking->seats[place]);
    }
    if (verdict.ranks[0] && verdict.ranks[1])
        sc_watch_ranking(ranking, &watch);
    SC_EACH(const ScRankStep, step, watch.steps) {
        SC_PUSH(ranking->figures->arena, verdict.steps,
                judge(wording, step, watch.steps.items + watch.steps.count));
        if (SC_LAST(verdict.steps).decides)
            break;
    }
    return verdict;
}
