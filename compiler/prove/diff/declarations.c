/* Differences that are not in a match's score. Everything is described as it was resolved, and not
   as it was written, so that other words for the same thing are no difference. */
#include "compiler/prove/diff/inventory.h"

#include "compiler/check/check.h"
#include "runtime/base/ratio.h"

static int by_text(const void *a, const void *b, const void *context) {
    (void)context;
    return sc_compare_caseless(*(const char *const *)a, *(const char *const *)b);
}

static const char *field_text(ScArena *arena, const ScFieldRule *rule) {
    static const char *const kinds[] = {"number", "player", "two_player", "flag", "choice"};
    const ScField *field = &rule->field;
    ScText text = {.arena = arena};
    sc_text_add(&text, kinds[field->kind]);
    if (field->kind == SC_KIND_CHOICE)
        sc_text_printf(&text, " [%s]", sc_join(arena, sc_quoted_choices(arena, field), ", "));
    if (field->kind == SC_KIND_NUMBER && rule->has_min)
        sc_text_printf(&text, " min %s", sc_ratio_exact(arena, rule->min));
    if (field->kind == SC_KIND_NUMBER && rule->has_max)
        sc_text_printf(&text, " max %s", sc_ratio_exact(arena, rule->max));
    if (rule->has_step)
        sc_text_printf(&text, " step %s", sc_ratio_exact(arena, field->step));
    if (field->has_default)
        sc_text_printf(&text, " default %s", sc_example_value(arena, field, field->initial));
    sc_text_add(&text, field->origin == SC_ORIGIN_ENTERED && !field->is_fact ? " editable" : "");
    return text.bytes;
}

/* What may be entered or given as an override, and what an empty cell means. The rest of a
   declaration shows in the scores. */
static const char *field_meaning(ScArena *arena, const ScFieldRule *rule) {
    const ScField *field = &rule->field;
    bool is_entered = field->origin == SC_ORIGIN_ENTERED;
    ScStringList choices = sc_quoted_choices(arena, field);
    sc_sort(arena, choices.items, choices.count, sizeof *choices.items, by_text, NULL);
    return sc_format(
        arena, "%d %d %s %s %s %s %s", (int)field->kind, is_entered, sc_join(arena, choices, " "),
        sc_ratio_exact(arena, field->min), sc_ratio_exact(arena, field->max),
        is_entered || rule->has_step ? sc_ratio_exact(arena, field->step) : "",
        is_entered && field->has_default ? sc_example_value(arena, field, field->initial) : "");
}

/* A column can be headed by a point's name or by its long name. So an entered point cannot be
   renamed, and no long name can pass from one point to another. Nor can that of a point with a
   default change, since its column would not be missed. */
static void note_field(ScInventory *inventory, const ScMeaningReader *reading, uint32_t index,
                       const char *level) {
    ScArena *arena = inventory->arena;
    const ScFieldRule *rule = &reading->rules->fields.items[index];
    const ScField *field = &rule->field;
    bool is_entered = field->origin == SC_ORIGIN_ENTERED;
    const char *key = is_entered ? field->key : reading->field_keys[index];
    sc_note(inventory, sc_format(arena, "%s%s %s", level, field->is_fact ? "fact" : "point", key),
            (ScSaying){field_text(arena, rule), field_meaning(arena, rule),
                       .weight = is_entered ? SC_ALWAYS_MATTERS : SC_MATTERS_IF_BOTH_HAVE_IT});
    if (is_entered && field->label)
        sc_note(inventory, sc_format(arena, "column \"%s\"", field->label),
                (ScSaying){field->name, .weight = field->has_default ? SC_ALWAYS_MATTERS
                                                                     : SC_MATTERS_IF_BOTH_HAVE_IT});
}

static void note_role(ScInventory *inventory, const ScMeaningReader *reading, const char *what,
                      uint32_t field) {
    if (field != SC_NONE)
        sc_note(inventory, what,
                (ScSaying){reading->rules->fields.items[field].field.name,
                           .meaning = reading->field_keys[field]});
}

static const char *sides_text(ScArena *arena, const ScSidesPlan *plan) {
    if (plan->most == 0 || plan->is_everyone)
        return plan->is_everyone ? "all" : NULL;
    ScText text = {.arena = arena};
    sc_add_number(&text, "", plan->least, "");
    sc_add_number(&text, " to ", plan->most > plan->least ? plan->most : 0, "");
    return text.bytes;
}

static ScSaying say_placing(ScArena *arena, const ScMeaningReader *reading,
                            const ScBranch *branch) {
    const ScStatement *statement = branch->statement;
    ScSpan last = statement->second ? statement->second->span : SC_LAST(statement->keys).span;
    /* It is a choice between the place and the number that stands for none. */
    const ScTerm *place = branch->actions.items->value->args[1];
    return (ScSaying){sc_span_text(arena, sc_span_join(statement->keys.items->span, last)),
                      sc_format(arena, "%u", (unsigned)sc_meaning(reading, place, false)),
                      .weight = SC_MATTERS_IF_SCORES_DIFFER};
}

static void note_placing(ScInventory *inventory, const ScMeaningReader *reading,
                         const char *level) {
    SC_EACH(const ScRule, rule, reading->rules->rules) {
        if (rule->branches.items->statement->kind == SC_STMT_PLACE)
            sc_note(inventory, sc_format(inventory->arena, "%splace by", level),
                    say_placing(inventory->arena, reading, rule->branches.items));
    }
}

static void note_level(ScInventory *inventory, const ScMeaningReader *reading, const char *level) {
    ScArena *arena = inventory->arena;
    const ScLevelRules *rules = reading->rules;
    for (uint32_t i = 0; i < rules->fields.count; i++)
        if (rules->fields.items[i].statement)
            note_field(inventory, reading, i, level);
    note_placing(inventory, reading, level);
    note_role(inventory, reading, sc_format(arena, "%sprimary", level), rules->primary);
    note_role(inventory, reading, sc_format(arena, "%skill", level), rules->kill);
    sc_note(inventory, sc_format(arena, "%srank by", level),
            sc_say_keys(arena, reading, rules->rank_by, false));
    sc_note(inventory, sc_format(arena, "%spair by", level),
            sc_say_keys(arena, reading, rules->pair_by, !rules->pair_statement));
    sc_note(inventory, sc_format(arena, "%sunranked where", level),
            sc_say_keys(arena, reading, rules->unranked, false));
    sc_note(inventory, sc_format(arena, "%sannul where", level),
            sc_say_keys(arena, reading, rules->annul, false));
    ScSaying shown = sc_say_keys(arena, reading, rules->show, false);
    shown.weight = SC_NEVER_MATTERS;
    sc_note(inventory, sc_format(arena, "%sshow", level), shown);
}

static const char *tier_text(ScArena *arena, const ScFormat *format, const ScTierRule *rule) {
    ScText text = {.arena = arena};
    sc_text_printf(&text, "first to %u %s", (unsigned)rule->target,
                   format->tiers.items[rule->of].plural);
    sc_add_number(&text, " by ", rule->lead > 1 ? rule->lead : 0, "");
    sc_add_number(&text, " cap ", rule->cap, "");
    if (rule->tie_at)
        sc_text_printf(&text, " at %u all %s", (unsigned)rule->tie_at,
                       format->tiers.items[rule->tie_tier].name);
    sc_text_add(&text, rule->duel && rule->lead > 1 ? " duel" : "");
    return text.bytes;
}

static void note_format(ScInventory *inventory, const ScFormat *format) {
    static const char *const words[SC_TIER_VARIANTS] = {"tier", "final", "closing"};
    ScArena *arena = inventory->arena;
    if (format->tiers.count > 0)
        sc_note_text(inventory, "format",
                     sc_format(arena, "a %s of %s", SC_LAST(format->tiers).name,
                               format->tiers.items[0].plural));
    SC_EACH(const ScTier, tier, format->tiers) {
        for (size_t variant = 0; variant < SC_TIER_VARIANTS; variant++)
            if (tier->rules[variant].target)
                sc_note_text(inventory,
                             sc_format(arena, "format: %s %s", words[variant], tier->name),
                             tier_text(arena, format, &tier->rules[variant]));
    }
}

static void note_settings(ScInventory *inventory, const ScProgram *header) {
    ScArena *arena = inventory->arena;
    SC_EACH(const ScTrait, trait, header->traits)
        sc_note_text(inventory, sc_format(arena, "trait %s", trait->name),
                     trait->is_text ? "text" : "number");
    sc_note_text(inventory, "seed", sc_format(arena, "%lld", (long long)header->seed));
    sc_note_text(inventory, "start", header->start);
    sc_note_text(inventory, "entrants", header->entrants_file);
    sc_note_text(inventory, "adjustments", header->adjustments_file);
}

/* Each field goes by the key that its counterpart has in the old rules. */
static ScMeaningReader reading_of(ScArena *arena, ScDictionary *dictionary,
                                  const ScCompiled *compiled, const ScProgram *old, bool of_teams) {
    const ScLevel *level = of_teams ? &compiled->program->teams : &compiled->program->games,
                  *other = of_teams ? &old->teams : &old->games;
    const char **keys = SC_NEW_ARRAY(arena, const char *, level->fields.count);
    for (uint32_t i = 0; i < level->fields.count; i++) {
        uint32_t twin = sc_counterpart(level, i, other);
        keys[i] = twin == SC_NONE ? level->fields.items[i].key : other->fields.items[twin].key;
    }
    return (ScMeaningReader){dictionary, of_teams ? &compiled->book->teams : &compiled->book->games,
                             compiled->program, keys};
}

ScDifferenceList sc_diff_declarations(ScArena *arena, const ScCompiled compiled[2]) {
    ScInventory inventory = {.arena = arena};
    ScDictionary *dictionary = sc_dictionary_new(arena);
    for (; inventory.which < 2; inventory.which++) {
        const ScCompiled *each = &compiled[inventory.which];
        ScMeaningReader games = reading_of(arena, dictionary, each, compiled[0].program, false),
                        teams = reading_of(arena, dictionary, each, compiled[0].program, true);
        sc_note_text(&inventory, "sides", sides_text(arena, &each->program->games.sides));
        note_level(&inventory, &games, "");
        if (each->program->has_teams)
            note_level(&inventory, &teams, "team ");
        sc_note_count(&inventory, "team counting", each->program->teams.sides.counting);
        note_format(&inventory, &each->program->games.format);
        sc_note_event(&inventory, each->book->event.plan.of_teams ? &teams : &games, &games,
                      &each->book->event);
        note_settings(&inventory, each->program);
    }
    return sc_inventory_differences(&inventory);
}
