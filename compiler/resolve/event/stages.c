/* The lines of a stage. */
#include "compiler/resolve/resolver.h"

enum { MAX_POTS = 1000 };

uint32_t sc_event_count(ScScope scope, const ScExpr *expr, const char *what, uint32_t most) {
    int64_t count = 0;
    if (expr)
        sc_resolve_count(scope, expr, what, 1, most, &count);
    return (uint32_t)count;
}

uint32_t sc_need_trait(ScScope scope, ScName name) {
    const ScSymbol *symbol = sc_lookup(scope, name);
    if (!symbol)
        sc_unknown_name(scope, name, NULL);
    else if (symbol->kind == SC_SYMBOL_TRAIT)
        return symbol->index;
    else if (symbol->kind != SC_SYMBOL_BROKEN)
        SC_ERROR(scope, "type", name.span, "`%s` is not a trait", name.text)->help =
            "declare one, as in `trait club text`";
    return SC_NONE;
}

static void read_knockout(ScScope scope, ScStagePlan *plan, const ScStatement *statement) {
    enum { SEEDED, CROSSED, DRAWN, THIRD_PLACE, DOUBLE, SINGLE_FINAL, WORDS };
    static const char *const words[] = {"seeded", "crossed",      "drawn", "third_place",
                                        "double", "single_final", NULL};
    static const char *const instead[] = {
        [CROSSED] = "write `knockout seeded`, which deals the seeds into equally strong matches",
        [DRAWN] = "write `knockout seeded`; for a draw by lot, add `invite top N by random`",
        [THIRD_PLACE] = "remove it: the final places everyone who is in it",
        [DOUBLE] = "remove it; for a second chance, put a `swiss` stage before the knockout",
        [SINGLE_FINAL] = "remove it: there is only one final"};
    bool given[WORDS] = {false};
    SC_EACH(const ScFieldOption, option, statement->options) {
        int word = sc_choose_word(scope.resolver, option->word, words, "a kind of knockout");
        if (word < 0)
            return;
        given[word] = true;
        if (word != SEEDED && sc_scope_has_pods(scope)) {
            sc_needs_two_sides(scope, option->word.span, instead[word]);
            return;
        }
    }
    const char *fault =
        given[SEEDED] + given[CROSSED] + given[DRAWN] != 1
            ? "a knockout is one of `seeded`, `crossed` and `drawn`"
        : given[THIRD_PLACE] && given[DOUBLE]
            ? "`double` has no match for third place: that goes to whoever loses the losers' final"
        : given[DRAWN] && given[DOUBLE]
            ? "a `double` knockout cannot be `drawn` round by round: to draw its bracket once, "
              "write `knockout seeded, double` and `invite top N by random`"
        : given[SINGLE_FINAL] && !given[DOUBLE]
            ? "`single_final` is for a `double` knockout: any other has one final anyway"
            : NULL;
    if (fault)
        SC_ERROR(scope, "event", statement->span, "%s", fault);
    plan->crossed = given[CROSSED];
    plan->drawn = given[DRAWN];
    plan->third_place = given[THIRD_PLACE];
    plan->is_double = given[DOUBLE];
    plan->single_final = given[SINGLE_FINAL];
}

static void read_kind(ScScope scope, ScStageRules *stage, const ScStatement *statement) {
    static const char *const twice[] = {"twice", NULL};
    ScStagePlan *plan = &stage->plan;
    if (stage->kind_statement)
        sc_relate(scope.resolver,
                  SC_ERROR(scope, "event", statement->keyword, "a stage is played in one way only"),
                  stage->kind_statement->keyword, "and this is already given");
    stage->kind_statement = statement;
    if (statement->kind == SC_STMT_KNOCKOUT) {
        plan->kind = SC_STAGE_KNOCKOUT;
        read_knockout(scope, plan, statement);
    } else if (statement->kind == SC_STMT_SWISS) {
        plan->kind = SC_STAGE_SWISS;
        plan->rounds =
            sc_event_count(scope, statement->value, "the number of rounds", SC_MAX_ROUNDS);
    } else {
        if (sc_scope_has_pods(scope))
            sc_needs_two_sides(scope, statement->keyword,
                               "write `swiss 5 rounds`, which repeats as few meetings as it can; "
                               "for groups, give the entrants a `group`");
        plan->groups =
            sc_event_count(scope, statement->value, "the number of groups", SC_MAX_GROUPS);
        plan->twice = statement->options.count > 0 &&
                      sc_choose_word(scope.resolver, statement->options.items[0].word, twice,
                                     "a setting of a round robin") == 0;
    }
}

/* A trait of that name hides the built-in `group`. */
static void read_avoidance(ScScope scope, ScStagePlan *plan, const ScStatement *statement) {
    const ScSymbol *symbol = sc_lookup(scope, (ScName){.key = statement->name.key});
    bool is_group =
        sc_same(statement->name.key, "group") && (!symbol || symbol->kind != SC_SYMBOL_TRAIT);
    uint32_t until = sc_event_count(scope, statement->value, "the round", SC_MAX_ROUNDS),
             trait = is_group ? SC_NONE : sc_need_trait(scope, statement->name);
    if (is_group && plan->kind != SC_STAGE_KNOCKOUT)
        SC_ERROR(scope, "event", statement->name.span, "`avoid same group` is for a knockout")
            ->help = "in other stages, name a trait, as in `avoid same club`";
    else if (!is_group && plan->crossed)
        SC_ERROR(scope, "event", statement->span,
                 "a crossed knockout fixes who meets whom, so nobody can be moved apart")
            ->help = "write `knockout seeded`, with `avoid same group` before this line";
    else if (plan->avoid.count == SC_MAX_WISHES)
        SC_ERROR(scope, "limit", statement->keyword, "a stage can have at most %d `avoid` lines",
                 SC_MAX_WISHES);
    else if (is_group || trait != SC_NONE)
        SC_PUSH(scope.resolver->arena, plan->avoid, (ScAvoidance){trait, until});
}

static void read_legs(ScScope scope, ScStagePlan *plan, const ScStatement *line) {
    if (plan->legs)
        SC_ERROR(scope, "event", line->span, "a tie is played by `legs` or by `best of`, not both");
    plan->is_best_of = line->kind == SC_STMT_BEST_OF;
    plan->legs = sc_event_count(scope, line->value, "the matches of a tie", SC_MAX_LEGS);
    plan->final_legs = sc_event_count(scope, line->second, "the matches of the final", SC_MAX_LEGS);
}

static void read_per_match(ScScope scope, ScStagePlan *plan, const ScStatement *line) {
    static const char *const match[] = {"match", NULL};
    const ScSidesPlan *sides = &scope.level->sides;
    uint32_t going = sc_event_count(scope, line->value, "the number who go on", SC_MAX_FIELD),
             most = scope.level->sides.most > 0 ? sides->most : 2;
    if (sc_choose_word(scope.resolver, line->other, match, "something to go on from") < 0)
        return;
    if (sides->is_everyone)
        SC_ERROR(scope, "event", line->span,
                 "under `sides all` everyone is in one match, so a knockout is only its final")
            ->help = "remove this line, or say how many a match has, as in `sides 4 to 8`";
    else if (going >= most)
        SC_ERROR(scope, "event", line->value->span,
                 "if %u go on from a match of %u sides, nobody goes out", (unsigned)going,
                 (unsigned)most)
            ->help =
            scope.level->sides.most > 0
                ? sc_format(scope.resolver->arena, "send on at most %u", (unsigned)most - 1)
                : "remove this line, or say how many a match has, as in `sides 3 to 4`";
    else if (sc_scope_has_pods(scope))
        plan->per_match = going;
}

static void read_pot(ScScope scope, ScStageRules *stage, const ScStatement *line) {
    ScArena *arena = scope.resolver->arena;
    if (stage->plan.pots.count == MAX_POTS) {
        SC_ERROR(scope, "limit", scope.resolver->book->event_statement->keyword,
                 "a stage can have at most %d pots", MAX_POTS);
        return;
    }
    bool is_top = line->kind == SC_STMT_POT_TOP;
    const ScTerm *condition = is_top ? NULL : sc_resolve_condition_key(scope, line->value).term;
    uint32_t top =
        is_top ? sc_event_count(scope, line->value, "the size of a pot", SC_MAX_FIELD) : 0;
    SC_PUSH(arena, stage->pot_conditions, condition);
    SC_PUSH(arena, stage->plan.pots, (ScPot){top, SC_NONE});
}

static void read_advance(ScScope scope, ScStagePlan *plan, const ScStatement *line) {
    if (line->other.text) {
        read_per_match(scope, plan, line);
        return;
    }
    plan->advance = sc_event_count(scope, line->value, "the number who go on", SC_MAX_FIELD);
    plan->best = sc_event_count(scope, line->second, "the number of the next best", SC_MAX_FIELD);
}

/* The stage's kind is known by now. */
static void read_line(ScScope scope, ScStageRules *stage, const ScStatement *line) {
    ScStagePlan *plan = &stage->plan;
    switch (line->kind) {
    case SC_STMT_POT_WHERE:
    case SC_STMT_POT_TOP: read_pot(scope, stage, line); break;
    case SC_STMT_AVOID: read_avoidance(scope, plan, line); break;
    case SC_STMT_METHOD:
    case SC_STMT_BALANCE: sc_read_style(scope, &plan->style, line); break;
    case SC_STMT_LINEUP:
        plan->lineup = sc_event_count(scope, line->value, "the size of a line-up", SC_MAX_LINEUP);
        break;
    case SC_STMT_LEGS:
    case SC_STMT_BEST_OF: read_legs(scope, plan, line); break;
    case SC_STMT_ADVANCE: read_advance(scope, plan, line); break;
    case SC_STMT_CARRY: plan->carry = true; break;
    case SC_STMT_RANK: stage->rank_by = sc_resolve_keys(scope, &line->keys); break;
    case SC_STMT_PAIR: stage->pair_by = sc_resolve_keys(scope, &line->keys); break;
    default: break;
    }
}

/* The kind of stage that a line needs, if this one is not that. Otherwise NULL. */
static const char *stage_needed(ScScope scope, const ScStageRules *stage, const ScStatement *line) {
    static const char swiss[] = "a `swiss` stage",
                      table[] = "a stage with a table, which a knockout does not have";
    bool is_swiss = stage->plan.kind == SC_STAGE_SWISS,
         is_knockout = stage->plan.kind == SC_STAGE_KNOCKOUT,
         has_groups = stage->plan.kind == SC_STAGE_ROUND_ROBIN && stage->kind_statement->value;
    switch (line->kind) {
    case SC_STMT_POT_TOP:
    case SC_STMT_POT_WHERE: return has_groups ? NULL : "a `round_robin` of several groups";
    case SC_STMT_AVOID:
        if (line->value)
            return is_swiss ? NULL : "a `swiss` stage, if it has `until`";
        return is_swiss || is_knockout || has_groups
                   ? NULL
                   : "a `swiss` stage, a knockout, or a `round_robin` of several groups";
    case SC_STMT_BALANCE:
        if (sc_same(line->name.key, "home"))
            return is_knockout ? "a `swiss` stage or a `round_robin`" : NULL;
        return is_swiss || !sc_same(line->name.key, "floats") ? NULL : swiss;
    case SC_STMT_METHOD:
    case SC_STMT_UNTIL:
    case SC_STMT_SPARE: return is_swiss ? NULL : swiss;
    case SC_STMT_LINEUP:
        return sc_in_team(scope) ? NULL : "an event with a `swiss` stage `of teams`";
    case SC_STMT_LEGS:
    case SC_STMT_BEST_OF: return is_knockout ? NULL : "a knockout";
    case SC_STMT_ADVANCE: return is_knockout && !line->other.text ? table : NULL;
    case SC_STMT_CARRY: return is_knockout ? table : NULL;
    default: return NULL;
    }
}

/* A line whose first word could start others is named by more of it. */
static const char *name_of_line(ScArena *arena, const ScStatement *line) {
    if (line->kind == SC_STMT_BEST_OF)
        return "best of";
    bool is_style = line->kind == SC_STMT_METHOD || line->kind == SC_STMT_BALANCE;
    return sc_span_text(arena, is_style ? line->span : line->keyword);
}

static void refuse_misplaced(ScScope scope, const ScStageRules *stage, const ScStatement *line) {
    ScArena *arena = scope.resolver->arena;
    bool is_knockout = stage->plan.kind == SC_STAGE_KNOCKOUT,
         is_advance = line->kind == SC_STMT_ADVANCE,
         is_of_ties = line->kind == SC_STMT_LEGS || line->kind == SC_STMT_BEST_OF ||
                      line->kind == SC_STMT_AVOID;
    const char *needs = stage_needed(scope, stage, line);
    if (needs)
        SC_ERROR(scope, "event", line->keyword, "`%s` is for %s", name_of_line(arena, line), needs)
            ->help =
            is_advance && sc_scope_has_pods(scope)
                ? sc_format(arena, "for so many from each match, write `advance %s per match`",
                            sc_span_text(arena, line->value->span))
                : NULL;
    else if (is_advance && line->other.text && !is_knockout)
        SC_ERROR(scope, "event", line->span, "`per match` is for a knockout")->help =
            sc_format(arena, "for the top of this stage's table, write `advance %s`",
                      sc_span_text(arena, line->value->span));
    else if (is_of_ties && is_knockout && sc_scope_has_pods(scope))
        sc_needs_two_sides(scope, line->span,
                           "remove it: each match of a knockout of pods stands alone");
}

static void read_lines(ScScope scope, ScStageRules *stage, ScStatementList lines) {
    ScScope players = scope;
    players.level = &scope.resolver->book->games;
    SC_EACH(ScStatement *, line, lines) {
        ScStatementKind kind = (*line)->kind;
        if (kind == SC_STMT_ROUND_ROBIN || kind == SC_STMT_SWISS || kind == SC_STMT_KNOCKOUT)
            read_kind(scope, stage, *line);
    }
    SC_EACH(ScStatement *, line, lines)
        read_line(scope, stage, *line);
    stage->until = sc_resolve_conditions(scope, lines, SC_STMT_UNTIL);
    stage->spares = sc_resolve_conditions(players, lines, SC_STMT_SPARE);
}

void sc_resolve_stage(ScScope scope, const ScStatement *block) {
    ScEventRules *rules = &scope.resolver->book->event;
    ScStatementList lines = sc_standing(scope.resolver, block->body, SC_STMT_STAGE);
    ScStageRules stage = {.plan = {.name = block->name.text, .key = block->name.key},
                          .statement = block};
    SC_EACH(const ScStageRules, other, rules->stages) {
        if (sc_same(other->plan.key, block->name.key))
            sc_relate(scope.resolver,
                      SC_ERROR(scope, "duplicate", block->name.span,
                               "there is already a stage `%s`", block->name.text),
                      other->statement->name.span, "first given here");
    }
    stage.plan.lineup = rules->stages.count > 0 ? SC_LAST(rules->stages).plan.lineup : 0;
    read_lines(scope, &stage, lines);
    stage.plan.splits_ties = stage.plan.kind == SC_STAGE_KNOCKOUT && stage.rank_by.count > 0;
    if (stage.plan.kind == SC_STAGE_KNOCKOUT && sc_scope_has_pods(scope))
        stage.plan.per_match += stage.plan.per_match == 0; /* see fits_pods */
    if (stage.pair_by.count == 0)
        stage.pair_by = stage.rank_by.count > 0 && !scope.level->pair_statement
                            ? stage.rank_by
                            : scope.level->pair_by;
    if (stage.rank_by.count == 0)
        stage.rank_by = scope.level->rank_by;
    if (!stage.kind_statement && !sc_first_of(lines, SC_STMT_BROKEN))
        SC_ERROR(scope, "event", block->name.span, "the stage `%s` does not say how it is played",
                 block->name.text)
            ->help = "add `round_robin`, `swiss 5 rounds` or `knockout seeded`";
    for (size_t i = 0; stage.kind_statement && i < lines.count; i++)
        refuse_misplaced(scope, &stage, lines.items[i]);
    if (rules->stages.count < SC_MAX_STAGES)
        SC_PUSH(scope.resolver->arena, rules->stages, stage);
    else
        SC_ERROR(scope, "limit", scope.resolver->book->event_statement->keyword,
                 "an event can have at most %d stages", SC_MAX_STAGES);
}
