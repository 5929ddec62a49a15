/* Checks every index and size that the runtime will trust. Each function returns NULL or a
   fault. */
#include "runtime/program/bytecode.h"

#include "runtime/base/ratio.h"

enum { MAX_FIELDS = 1024 };

static const char *within(ScArena *arena, const char *part, size_t index, const char *fault) {
    return fault ? sc_format(arena, "%s %zu: %s", part, index, fault) : NULL;
}

static const char *verify_operand(const ScKernel *kernel, const ScInstruction *at, ScArgKind kind,
                                  uint32_t arg, const bool *written) {
    size_t room = arg < kernel->pool.count ? kernel->pool.count - arg : 0;
    switch (kind) {
    case SC_ARG_NONE: return arg == 0 ? NULL : "it has an operand too many";
    case SC_ARG_REG:
    case SC_ARG_SEATS:
        if (arg >= kernel->register_count || !written[arg])
            return "it reads a register that holds nothing";
        return arg == at->target ? "it writes a register that it reads" : NULL;
    case SC_ARG_POOL:
        if (kernel->lanes == SC_LANES_REAL ? room >= 2 && kernel->pool.items[arg + 1] > 0
                                           : room >= 1)
            return NULL;
        return "its constant is missing";
    case SC_ARG_BANDS: break;
    }
    return room >= 2 && (uint64_t)kernel->pool.items[arg] <= (room - 2) / 2
               ? NULL
               : "its table is missing";
}

static const char *verify_instruction(const ScKernel *kernel, const ScInstruction *at,
                                      bool *written) {
    const ScOpInfo *info = sc_op_info(at->op);
    if (!info)
        return "its opcode is unknown";
    if (info->lanes == (kernel->lanes == SC_LANES_REAL ? SC_ON_WHOLE : SC_ON_REAL))
        return "it does not run on this kind of number";
    if (at->target >= kernel->register_count || at->target < kernel->inputs.count)
        return "it writes a register that is not its to write";
    for (size_t i = 0; i < SC_OPERANDS; i++) {
        const char *fault = verify_operand(kernel, at, info->args[i], at->args[i], written);
        if (fault)
            return fault;
    }
    written[at->target] = true;
    return NULL;
}

static const char *verify_kernel(ScArena *arena, const ScKernel *kernel, bool real,
                                 size_t outputs) {
    if ((kernel->lanes == SC_LANES_REAL) != real)
        return "its code is for the wrong kind of number";
    if (kernel->register_count > SC_MAX_REGISTERS ||
        kernel->inputs.count > kernel->register_count ||
        kernel->register_count > kernel->inputs.count + kernel->code.count ||
        kernel->setup > kernel->code.count || kernel->outputs.count != outputs)
        return "its code has the wrong number of registers, instructions or outputs";
    bool *written = SC_NEW_ARRAY(arena, bool, kernel->register_count);
    for (size_t i = 0; i < kernel->inputs.count; i++)
        written[i] = true;
    const char *fault = NULL;
    for (size_t i = 0; i < kernel->code.count && !fault; i++)
        fault = within(arena, "instruction", i,
                       verify_instruction(kernel, &kernel->code.items[i], written));
    SC_EACH(const uint32_t, output, kernel->outputs) {
        if (!fault && (*output >= kernel->register_count || !written[*output]))
            fault = "an output holds nothing";
    }
    return fault;
}

/* A reader of feeds: a match kernel, a tally, or the kernel of a figure. */
typedef struct {
    const ScLevel *level;
    unsigned kind;  /* such as SC_FOR_MATCH */
    size_t figures; /* how many it may read */
} Reader;

static bool can_read(Reader reader, ScFeed feed) {
    const ScFeedInfo *info = sc_feed_info(feed.kind);
    if (!(info->readers & reader.kind) ||
        (reader.kind == SC_FOR_MATCH && feed.view != SC_VIEW_SELF))
        return false;
    if (info->index == SC_INDEX_FIELD)
        return feed.index < reader.level->fields.count;
    return info->index == SC_INDEX_NONE ||
           (info->index == SC_INDEX_FIGURE && feed.index < reader.figures);
}

static bool can_read_all(Reader reader, const ScFeedList *feeds) {
    SC_EACH(const ScFeed, feed, *feeds)
        if (!can_read(reader, *feed))
            return false;
    return true;
}

static const char *verify_match_kernel(ScArena *arena, const ScLevel *level,
                                       const ScKernel *kernel) {
    if (!can_read_all((Reader){level, SC_FOR_MATCH, 0}, &kernel->inputs))
        return "the rules have an input that a match lacks";
    return verify_kernel(arena, kernel, false, SC_OUTPUT_FIELDS + level->fields.count);
}

static const char *verify_figure_kernel(ScArena *arena, Reader reader, const ScKernel *kernel,
                                        size_t outputs) {
    if (!can_read_all(reader, &kernel->inputs))
        return "it has an input that it cannot read";
    return verify_kernel(arena, kernel, true, outputs);
}

static const char *verify_figure(ScArena *arena, const ScProgram *program, const ScLevel *level,
                                 size_t index) {
    const ScFigure *figure = &level->figures.items[index];
    const ScFigureInfo *info = sc_figure_info(figure->kind);
    if (info->index == SC_INDEX_TALLY && figure->index >= level->tallies.count)
        return "its tally is missing";
    if (info->index == SC_INDEX_TRAIT &&
        (figure->index >= program->traits.count || level != &program->games))
        return "its trait is missing";
    switch (info->method) {
    case SC_BY_FORMULA:
        return verify_figure_kernel(arena, (Reader){level, SC_FOR_FORMULA, index}, &figure->kernel,
                                    1);
    case SC_BY_AGGREGATE:
        return verify_figure_kernel(
            arena, (Reader){level, SC_FOR_AGGREGATE, index}, &figure->kernel,
            SC_SHARE_HOW_MANY + (figure->kernel.outputs.count > SC_SHARE_HOW_MANY));
    case SC_BY_ADDING:
    case SC_BY_LOOKUP: break;
    }
    return NULL;
}

/* The kinds of key that a list may have, as a bit for each. */
enum {
    FIGURES = 1 << SC_KEY_FIGURE,
    COLUMNS = FIGURES | 1 << SC_KEY_TEXT,
    ORDERINGS = (1 << SC_KEY_TEXT) - 1
};

static bool has_its_figure(const ScLevel *level, const ScKey *key) {
    if (key->kind != SC_KEY_FIGURE && key->kind != SC_KEY_SERIES && key->kind != SC_KEY_TEXT)
        return true;
    if (key->figure >= level->figures.count)
        return false;
    ScFigureKind kind = level->figures.items[key->figure].kind;
    return key->kind == SC_KEY_TEXT ? kind == SC_FIGURE_TRAIT
                                    : sc_figure_is_series(kind) == (key->kind == SC_KEY_SERIES);
}

static bool keys_are_sound(const ScLevel *level, const ScKeyList *keys, unsigned kinds) {
    SC_EACH(const ScKey, key, *keys) {
        bool allows = key->form == SC_AMONG_ALLOWING;
        if (!(kinds >> key->kind & 1) || !has_its_figure(level, key) ||
            (allows && key->among.count != 1) ||
            !keys_are_sound(level, &key->among, allows ? FIGURES : ORDERINGS))
            return false;
    }
    return keys->count <= SC_MAX_KEYS;
}

static const char *verify_field(const ScProgram *program, const ScLevel *level,
                                const ScField *field) {
    int64_t initial;
    if (field->scale <= 0 || field->input_scale <= 0 || field->step.num <= 0 ||
        sc_ratio_compare(field->min, field->max) > 0 ||
        (field->origin == SC_ORIGIN_ENTERED &&
         !sc_ratio_scaled(field->initial, field->input_scale, &initial)))
        return "its bounds or scales are impossible";
    if (level == &program->teams)
        return field->origin == SC_ORIGIN_ENTERED || field->origin == SC_ORIGIN_COUNTED ||
                       (field->origin == SC_ORIGIN_SUMMED &&
                        field->source >= program->games.fields.count)
                   ? "a team match cannot have it"
                   : NULL;
    if (field->origin == SC_ORIGIN_COUNTED && field->source >= level->format.tiers.count)
        return "its tier is missing";
    bool is_of_games = field->origin == SC_ORIGIN_ENTERED || field->origin == SC_ORIGIN_COMPUTED ||
                       field->origin == SC_ORIGIN_COUNTED;
    return is_of_games ? NULL : "a game cannot have it";
}

static bool tallies_are_sound(const ScLevel *level) {
    const ScFeedList *tallies = &level->tallies;
    for (size_t i = 0; i < SC_FIXED_TALLIES; i++)
        if (i == tallies->count || tallies->items[i].kind != sc_fixed_tally_feed(i) ||
            tallies->items[i].view != SC_VIEW_SELF)
            return false;
    return can_read_all((Reader){level, SC_FOR_TALLY, 0}, tallies);
}

static bool is_place(const ScField *field) {
    return field->kind == SC_KIND_NUMBER && !field->is_fact && field->scale == 1 &&
           field->input_scale == 1 &&
           (field->origin == SC_ORIGIN_ENTERED || field->origin == SC_ORIGIN_COMPUTED);
}

static bool sides_are_sound(const ScProgram *program, const ScLevel *level) {
    const ScSidesPlan *sides = &level->sides;
    if (!sc_has_places(level))
        return !sc_has_places(&program->games) && !sides->is_everyone;
    return sc_has_places(&program->games) && sides->least >= 2 && sides->least <= sides->most &&
           sides->most <= SC_MAX_SIDES && sides->most >= program->games.sides.most &&
           sides->is_everyone == program->games.sides.is_everyone &&
           sides->counting <= sides->most &&
           (sides->unfair_sum == SC_NONE || sides->unfair_sum < level->fields.count) &&
           sides->place < level->fields.count && is_place(&level->fields.items[sides->place]);
}

static const char *verify_level(ScArena *arena, const ScProgram *program, const ScLevel *level) {
    size_t fields = level->fields.count;
    if (fields > MAX_FIELDS || (level->primary != SC_NONE && level->primary >= fields) ||
        (level->kill != SC_NONE && level->kill >= fields))
        return "its list of points is wrong";
    if (!sides_are_sound(program, level))
        return "its number of sides is impossible";
    if (!sc_format_is_sound(&level->format))
        return "its format cannot be played";
    SC_EACH(const ScTier, tier, level->format.tiers) {
        if (tier->field >= fields)
            return "a tier has no point to count it";
    }
    if (!tallies_are_sound(level))
        return "its list of tallies is wrong";
    if (!keys_are_sound(level, &level->rank_by, ORDERINGS) ||
        !keys_are_sound(level, &level->pair_by, ORDERINGS) ||
        !keys_are_sound(level, &level->show, COLUMNS) ||
        !keys_are_sound(level, &level->unranked, FIGURES) ||
        !keys_are_sound(level, &level->annul, FIGURES) ||
        !keys_are_sound(level, &level->primary_key, FIGURES))
        return "a ranking key has no figure";
    const char *fault = verify_match_kernel(arena, level, &level->general);
    if (!fault)
        fault = verify_match_kernel(arena, level, &level->plain);
    for (size_t i = 0; i < fields && !fault; i++)
        fault = within(arena, "point", i, verify_field(program, level, &level->fields.items[i]));
    for (size_t i = 0; i < level->figures.count && !fault; i++)
        fault = within(arena, "figure", i, verify_figure(arena, program, level, i));
    return fault;
}

static bool style_suits_sides(const ScLevel *level, const ScPairingStyle *style) {
    return !sc_has_pods(level) || (style->method == SC_PAIR_NEIGHBOURS && !style->balance_floats);
}

static bool stage_suits_sides(const ScLevel *level, const ScStagePlan *stage) {
    if (!sc_has_pods(level) || stage->kind == SC_STAGE_SWISS)
        return stage->per_match == 0 && style_suits_sides(level, &stage->style);
    return stage->kind == SC_STAGE_KNOCKOUT && stage->per_match > 0 &&
           stage->per_match < level->sides.most && !stage->crossed && !stage->third_place &&
           !stage->is_double && !stage->drawn && !stage->legs && stage->avoid.count == 0;
}

static bool stage_is_within_limits(const ScEventPlan *event, const ScStagePlan *stage) {
    bool is_knockout = stage->kind == SC_STAGE_KNOCKOUT;
    return stage->groups <= (is_knockout ? 0 : SC_MAX_GROUPS) && stage->rounds <= SC_MAX_ROUNDS &&
           stage->advance <= SC_MAX_FIELD && stage->avoid.count <= SC_MAX_WISHES &&
           stage->lineup <= (event->of_teams ? SC_MAX_LINEUP : 0) &&
           stage->legs <= (is_knockout ? SC_MAX_LEGS : 0) &&
           stage->final_legs <= (stage->legs ? SC_MAX_LEGS : 0);
}

static bool stage_is_sound(const ScProgram *program, const ScLevel *level,
                           const ScStagePlan *stage) {
    const ScEventPlan *event = &program->event;
    bool is_knockout = stage->kind == SC_STAGE_KNOCKOUT;
    bool sound =
        stage_is_within_limits(event, stage) &&
        (!is_knockout || stage == &SC_LAST(event->stages)) && !(stage->drawn && stage->is_double) &&
        (!stage->crossed || (is_knockout && !stage->drawn && stage != event->stages.items)) &&
        (stage->kind == SC_STAGE_SWISS || stage->until.count + stage->spares.count == 0);
    SC_EACH(const ScPot, pot, stage->pots)
        sound &= pot->top > 0 || pot->figure < level->figures.count;
    SC_EACH(const ScAvoidance, wish, stage->avoid)
        sound &= wish->trait < program->traits.count || (is_knockout && wish->trait == SC_NONE);
    return sound && stage_suits_sides(level, stage) &&
           keys_are_sound(level, &stage->rank_by, ORDERINGS) &&
           keys_are_sound(level, &stage->pair_by, ORDERINGS) &&
           keys_are_sound(level, &stage->until, FIGURES) &&
           keys_are_sound(&program->games, &stage->spares, FIGURES);
}

static bool prize_is_sound(const ScProgram *program, const ScLevel *level,
                           const ScPrizePlan *prize) {
    const ScLevel *own = prize->of_players ? &program->games : level;
    return (program->event.of_teams || !prize->of_players) &&
           (prize->per == SC_NONE || prize->per < program->traits.count) &&
           keys_are_sound(own, &prize->keys, ORDERINGS) &&
           keys_are_sound(own, &prize->where, FIGURES);
}

static bool event_is_sound(const ScProgram *program) {
    const ScEventPlan *event = &program->event;
    const ScLevel *level = event->of_teams ? &program->teams : &program->games;
    bool sound = (!event->of_teams || (program->has_teams && !sc_has_places(&program->games))) &&
                 event->stages.count <= SC_MAX_STAGES && event->rounds_per_day <= SC_MAX_ROUNDS &&
                 event->registration_hours <= SC_MAX_FIELD &&
                 (event->rounds_per_day > 0 || event->registration_hours == 0) &&
                 style_suits_sides(level, &event->style) &&
                 keys_are_sound(level, &event->invite_by, ORDERINGS);
    SC_EACH(const ScStagePlan, stage, event->stages)
        sound &= stage_is_sound(program, level, stage);
    SC_EACH(const ScPrizePlan, prize, event->prizes)
        sound &= prize_is_sound(program, level, prize);
    return sound;
}

static bool sources_are_sound(const ScProgram *program) {
    SC_EACH(const ScProgramSource, source, program->sources) {
        SC_EACH(const uint32_t, used, source->uses) {
            if (*used >= program->sources.count)
                return false;
        }
    }
    return program->sources.count >= 2; /* the main file and the prelude */
}

const char *sc_verify(ScArena *arena, const ScProgram *program) {
    if (!sources_are_sound(program))
        return "a source is missing";
    if (!event_is_sound(program))
        return "its event cannot be run";
    const char *fault = verify_level(arena, program, &program->games);
    if (!fault && program->has_teams)
        fault = verify_level(arena, program, &program->teams);
    return fault;
}
