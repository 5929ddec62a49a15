#include "compiler/explain/trace.h"

#include "compiler/codegen/lower.h"
#include "runtime/base/ratio.h"
#include "runtime/load/sides/layout.h"

/* A value that is an output of the kernel. */
typedef struct {
    uint32_t output;
    int64_t den;
} Probe;

struct ScTracer {
    ScArena *arena;
    const ScLevelRules *rules;
    const ScLedger *ledger;
    ScKernel kernel;
    ScMachine *machine;
    ScBlock block;
    Probe *branches; /* for each rule, 1 + the branch taken, or 0 */
    Probe *values;   /* for each state, each field and then the outcome */
    Probe **keys;    /* for each rule and then the implied placing, those that it places by */
    uint32_t only;   /* the side that is followed, or SC_NONE for all */
    ScRatio *before, *after; /* room to read a change in */
};

static Probe probe(ScIr *ir, ScMap *known, ScExact value) {
    uint32_t output = sc_map_intern(ir->arena, known, &value.node, sizeof value.node,
                                    (uint32_t)ir->outputs.count);
    if (output == ir->outputs.count)
        SC_PUSH(ir->arena, ir->outputs, value.node);
    return (Probe){output, value.den};
}

/* That of a rule, which may have no keys. After the last rule comes the implied one. */
static const ScPlacing *placing_at(const ScTracer *tracer, size_t step) {
    const ScLevelRules *level = tracer->rules;
    return step < level->rules.count ? &level->rules.items[step].branches.items->placing
                                     : &level->implied_placing;
}

/* The state whose values it reads. */
static size_t state_read_at(const ScTracer *tracer, size_t step) {
    return step < tracer->rules->rules.count || tracer->rules->closing_place ? step : 0;
}

static void probe_keys(ScTracer *tracer, ScLowering *lowering, ScMap *known) {
    tracer->keys = SC_NEW_ARRAY(tracer->arena, Probe *, tracer->rules->rules.count + 1);
    for (size_t step = 0; step <= tracer->rules->rules.count; step++) {
        const ScPlacing *placing = placing_at(tracer, step);
        Probe *next = tracer->keys[step] = SC_NEW_ARRAY(tracer->arena, Probe, placing->keys.count);
        SC_EACH(const ScPlaceKey, key, placing->keys)
            *next++ = probe(&lowering->ir, known,
                            sc_lower_term(lowering, state_read_at(tracer, step), key->value));
    }
}

static void add_probes(ScTracer *tracer, ScLowering *lowering) {
    ScIr *ir = &lowering->ir;
    ScMap known = {0};
    size_t rules = tracer->rules->rules.count, fields = tracer->rules->fields.count;
    tracer->branches = SC_NEW_ARRAY(tracer->arena, Probe, rules);
    Probe *value = tracer->values = SC_NEW_ARRAY(tracer->arena, Probe, (rules + 1) * (fields + 1));
    for (size_t step = 0; step <= rules; step++) {
        for (size_t field = 0; field < fields; field++)
            *value++ = probe(ir, &known, lowering->states[step].piled[field]);
        *value++ = probe(ir, &known, (ScExact){lowering->states[step].outcome, 1});
    }
    for (size_t step = 0; step < rules; step++) {
        ScNodeId taken = sc_ir_whole(ir, 0);
        for (size_t i = 0; i < tracer->rules->rules.items[step].branches.count; i++)
            taken =
                sc_ir_select(ir, lowering->takes[step][i], sc_ir_whole(ir, (int64_t)i + 1), taken);
        tracer->branches[step] = probe(ir, &known, (ScExact){taken, 1});
    }
    probe_keys(tracer, lowering, &known);
}

ScTracer *sc_tracer_new(ScArena *arena, const ScCompiled *compiled, const ScLedger *ledger) {
    bool of_games = ledger->level == &compiled->program->games;
    ScTracer *tracer = SC_NEW(arena, ScTracer);
    *tracer = (ScTracer){.arena = arena,
                         .rules = of_games ? &compiled->book->games : &compiled->book->teams,
                         .ledger = ledger,
                         .before = SC_NEW_ARRAY(arena, ScRatio, SC_MAX_SIDES),
                         .after = SC_NEW_ARRAY(arena, ScRatio, SC_MAX_SIDES)};
    ScLowering *lowering =
        sc_lower_rules(arena, compiled->book, tracer->rules, ledger->level->fields.items,
                       of_games ? SC_WITH_ABSENCES | SC_WITH_OVERRIDES : SC_WITH_ABSENCES);
    add_probes(tracer, lowering);
    if (!sc_emit(arena, &lowering->ir, &tracer->kernel))
        return NULL;
    tracer->machine = sc_machine_new(arena, &tracer->kernel, sc_lanes_of(ledger->level));
    tracer->block = *sc_block_new(arena, ledger->level);
    return tracer;
}

static size_t sides_of(const ScTracer *tracer) {
    return tracer->block.matches->count;
}

static ScRatio *read_probe(const ScTracer *tracer, Probe probe, ScRatio *values) {
    int64_t lanes[SC_MAX_SIDES];
    sc_machine_get(tracer->machine, probe.output, lanes, sides_of(tracer));
    for (size_t side = 0; side < sides_of(tracer); side++)
        values[side] = sc_ratio(lanes[side], probe.den);
    return values;
}

static const ScRatio *read_value(const ScTracer *tracer, size_t step, size_t field,
                                 ScRatio *values) {
    read_probe(tracer, tracer->values[step * (tracer->rules->fields.count + 1) + field], values);
    /* What rules do to the absent side of a bye never counts. */
    if (sides_of(tracer) > sc_match_entrants(tracer->block.matches) &&
        !tracer->block.matches->is_empty_board && field < tracer->rules->fields.count)
        values[1] = sc_whole(0);
    return values;
}

static bool is_followed(const ScTracer *tracer, size_t side) {
    return tracer->only == SC_NONE || tracer->only == side;
}

/* It keeps copies of the values, if any that is followed differs. */
static void note_change(const ScTracer *tracer, ScChangeList *changes, ScTracedChange change) {
    size_t count = sides_of(tracer);
    bool differs = false;
    for (size_t side = 0; side < count && !differs; side++)
        differs = is_followed(tracer, side) &&
                  sc_ratio_compare(change.before[side], change.after[side]) != 0;
    if (!differs)
        return;
    change.before = sc_copy(tracer->arena, change.before, count, sizeof(ScRatio));
    change.after = sc_copy(tracer->arena, change.after, count, sizeof(ScRatio));
    SC_PUSH(tracer->arena, *changes, change);
}

/* NULL where there is none. */
static const ScTracedPlacing *read_placing(const ScTracer *tracer, size_t step) {
    ScArena *arena = tracer->arena;
    const ScPlacing *rule = placing_at(tracer, step);
    if (rule->keys.count == 0)
        return NULL;
    size_t after = state_read_at(tracer, step) + (step < tracer->rules->rules.count);
    ScTracedPlacing placing = {rule, SC_NEW_ARRAY(arena, const ScRatio *, rule->keys.count),
                               read_value(tracer, after, tracer->rules->sides.place,
                                          SC_NEW_ARRAY(arena, ScRatio, sides_of(tracer)))};
    for (size_t i = 0; i < rule->keys.count; i++)
        placing.values[i] = read_probe(tracer, tracer->keys[step][i],
                                       SC_NEW_ARRAY(arena, ScRatio, sides_of(tracer)));
    return sc_copy(arena, &placing, 1, sizeof placing);
}

/* Places that are settled after the last rule show in its state, but are not its doing. */
static void note_changes(const ScTracer *tracer, size_t step, ScFiring *firing) {
    const ScLevel *level = tracer->ledger->level;
    size_t fields = level->fields.count;
    for (uint32_t field = 0; field <= fields; field++) {
        bool is_of_place = sc_has_places(level) && (field == fields || field == level->sides.place);
        if (!is_of_place || firing->placing)
            note_change(tracer, &firing->changes,
                        (ScTracedChange){field < fields ? field : SC_NONE,
                                         read_value(tracer, step, field, tracer->before),
                                         read_value(tracer, step + 1, field, tracer->after)});
    }
}

/* It has no branches if no side took one. */
static ScFiring firing_at(const ScTracer *tracer, size_t step) {
    ScFiring firing = {0};
    const ScRatio *taken = read_probe(tracer, tracer->branches[step], tracer->before);
    for (size_t side = 0; side < sides_of(tracer); side++) {
        if (taken[side].num == 0 || !is_followed(tracer, side))
            continue;
        if (!firing.branches)
            firing.branches = SC_NEW_ARRAY(tracer->arena, const ScBranch *, sides_of(tracer));
        firing.branches[side] =
            &tracer->rules->rules.items[step].branches.items[taken[side].num - 1];
    }
    if (firing.branches) {
        firing.placing = read_placing(tracer, step);
        note_changes(tracer, step, &firing);
    }
    return firing;
}

ScTrace sc_trace(ScTracer *tracer, size_t match, uint32_t only) {
    const ScLedger *ledger = tracer->ledger;
    ScTrace trace = {.is_placed_last = tracer->rules->closing_place != NULL};
    tracer->only = only;
    sc_ledger_restore(ledger, match, &tracer->block);
    sc_block_run(&tracer->block, tracer->machine);
    trace.implied = read_placing(tracer, tracer->rules->rules.count);
    for (size_t step = 0; step < tracer->rules->rules.count; step++) {
        ScFiring firing = firing_at(tracer, step);
        if (firing.branches)
            SC_PUSH(tracer->arena, trace.firings, firing);
    }
    for (uint32_t field = 0; field < ledger->level->fields.count; field++) {
        if (ledger->level->fields.items[field].is_fact || sc_is_place(ledger->level, field))
            continue;
        for (size_t side = 0; side < sides_of(tracer); side++)
            tracer->after[side] = sc_ledger_score(ledger, match, field, side);
        note_change(
            tracer, &trace.held,
            (ScTracedChange){field,
                             read_value(tracer, tracer->rules->rules.count, field, tracer->before),
                             tracer->after});
    }
    return trace;
}
