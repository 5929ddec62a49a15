#include "compiler/codegen/generate.h"

/* An event's keys are of the level that it pairs, but some are the players' even among teams. */
typedef struct {
    ScFigureMaker *paired, *players;
} Makers;

static ScStagePlan generate_stage(Makers makers, const ScStageRules *rules) {
    ScFigureMaker *maker = makers.paired;
    ScStagePlan plan = rules->plan;
    plan.rank_by = sc_make_keys(maker, rules->rank_by);
    plan.pair_by = sc_make_keys(maker, rules->pair_by);
    plan.until = sc_make_keys(maker, rules->until);
    plan.spares = sc_make_keys(makers.players, rules->spares);
    plan.pots.items = sc_copy(maker->arena, plan.pots.items, plan.pots.count, sizeof(ScPot));
    for (size_t i = 0; i < plan.pots.count; i++)
        if (rules->pot_conditions.items[i])
            plan.pots.items[i].figure = sc_make_figure(maker, rules->pot_conditions.items[i]);
    return plan;
}

static ScPrizePlan generate_prize(Makers makers, const ScPrizeRules *rules) {
    ScPrizePlan plan = rules->plan;
    ScFigureMaker *maker = plan.of_players ? makers.players : makers.paired;
    plan.keys = sc_make_keys(maker, rules->keys);
    plan.where = sc_make_keys(maker, rules->where);
    return plan;
}

static ScEventPlan generate_event(Makers makers, const ScEventRules *rules) {
    ScArena *arena = makers.paired->arena;
    ScEventPlan plan = rules->plan;
    plan.invite_by = sc_make_keys(makers.paired, rules->invite_by);
    SC_EACH(const ScStageRules, stage, rules->stages)
        SC_PUSH(arena, plan.stages, generate_stage(makers, stage));
    SC_EACH(const ScPrizeRules, prize, rules->prizes)
        SC_PUSH(arena, plan.prizes, generate_prize(makers, prize));
    return plan;
}

static ScFigureMaker generate_keys(ScArena *arena, const ScLevelRules *rules, ScLevel *level) {
    ScFigureMaker maker = sc_figure_maker(arena, level);
    level->primary_key = sc_make_keys(&maker, rules->primary_key);
    level->rank_by = sc_make_keys(&maker, rules->rank_by);
    level->show = sc_make_keys(&maker, rules->show);
    level->pair_by = sc_make_keys(&maker, rules->pair_by);
    level->unranked = sc_make_keys(&maker, rules->unranked);
    level->annul = sc_make_keys(&maker, rules->annul);
    return maker;
}

static void generate_rankings(ScArena *arena, const ScRulebook *book, ScProgram *program) {
    ScFigureMaker players = generate_keys(arena, &book->games, &program->games), teams = {0};
    if (program->has_teams)
        teams = generate_keys(arena, &book->teams, &program->teams);
    program->event = generate_event(
        (Makers){book->event.plan.of_teams ? &teams : &players, &players}, &book->event);
    sc_mark_figures(&program->games);
    sc_mark_figures(&program->teams);
}

/* A template may offer measures that need a trait, without making everyone give it. */
static void mark_idle_traits(ScArena *arena, const ScRulebook *book, ScProgram *program) {
    ScTrait *traits = program->traits.items =
        sc_copy(arena, program->traits.items, program->traits.count, sizeof(ScTrait));
    SC_EACH(ScSymbol *const, symbol, book->symbols) {
        if ((*symbol)->kind == SC_SYMBOL_TRAIT)
            traits[(*symbol)->index].is_idle = (*symbol)->mentions.count > 1;
    }
    SC_EACH(const ScFigure, figure, program->games.figures) {
        if (figure->kind == SC_FIGURE_TRAIT)
            traits[figure->index].is_idle = false;
    }
    SC_EACH(const ScStagePlan, stage, program->event.stages) {
        SC_EACH(const ScAvoidance, wish, stage->avoid)
            if (wish->trait != SC_NONE)
                traits[wish->trait].is_idle = false;
    }
    SC_EACH(const ScPrizePlan, prize, program->event.prizes) {
        if (prize->per != SC_NONE)
            traits[prize->per].is_idle = false;
    }
}

ScProgram *sc_generate(ScArena *arena, const ScRulebook *book, bool optimised,
                       ScDiagnostics *diagnostics) {
    ScProgram *program = sc_copy(arena, &book->header, 1, sizeof book->header);
    program->has_teams = book->team_statement != NULL;
    if (!sc_generate_scoring(arena, book, program, optimised, diagnostics))
        return NULL;
    generate_rankings(arena, book, program);
    mark_idle_traits(arena, book, program);
    SC_EACH(ScRuleFile *, file, book->files->list) {
        const ScSource *source = (*file)->source;
        SC_PUSH(arena, program->sources,
                (ScProgramSource){source->path, source->text, (*file)->uses});
    }
    return program;
}
