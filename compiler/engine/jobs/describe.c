/* What a front end must know of the rules to lay out its forms. Rules that do not compile still
   give their title, files, seed and start, so that these can be carried over to others. */
#include "compiler/engine/inputs.h"

#include "compiler/engine/settings.h"
#include "runtime/base/path.h"
#include "runtime/base/ratio.h"
#include "runtime/grid/escape.h"
#include "runtime/grid/json.h"
#include "runtime/load/sides/layout.h"

#include <string.h>

static const char *seed_of(ScArena *arena, const ScRulebook *book) {
    SC_EACH(ScStatement *const, statement, book->files->flat)
        if ((*statement)->kind == SC_STMT_SEED)
            return sc_whole_text(arena, book->header.seed);
    return NULL;
}

static json_t *json_of_heading(ScArena *arena, const ScRulebook *book) {
    const ScProgram *header = &book->header;
    json_t *uses = sc_json(arena, "[]"), *templates = sc_json(arena, "[]");
    for (size_t i = 1; i + 1 < book->files->list.count; i++) {
        const ScRuleFile *file = book->files->list.items[i];
        const char *path = file->source->path, *name = sc_path_name(path);
        if (file->built_in)
            sc_json_append(arena, templates,
                           sc_json_text(arena, sc_strndup(arena, name, strcspn(name, "."))));
        else
            sc_json_append(arena, uses, sc_json_text(arena, path));
    }
    return sc_json(
        arena, "{s:O, s:O, s:O, s:s?, s:O, s:O, s:O}", "title", sc_json_text(arena, header->title),
        "entrants", sc_json_text(arena, header->entrants_file), "adjustments",
        sc_json_text(arena, header->adjustments_file), "seed", seed_of(arena, book), "start",
        sc_json_text(arena, header->start), "uses", uses, "templates", templates);
}

/* As it is written, unless bytecode was compiled with another. */
static const char *value_of(ScArena *arena, const ScCompiled *compiled, const ScSymbol *param) {
    SC_EACH(const ScSetting, setting, compiled->settings)
        if (sc_same_name(setting->name, param->name.text))
            return setting->value;
    return sc_span_text(arena, param->statement->value->span);
}

static json_t *json_of_params(ScArena *arena, const ScCompiled *compiled) {
    static const char *const kinds[] = {[SC_TYPE_NUMBER] = "number",
                                        [SC_TYPE_CONDITION] = "condition",
                                        [SC_TYPE_TEXT] = "text",
                                        [SC_TYPE_LIST] = "list"};
    json_t *params = sc_json(arena, "[]");
    SC_EACH(ScSymbol *const, each, compiled->book->symbols) {
        const ScSymbol *param = *each;
        if (sc_is_setting(param))
            sc_json_append(
                arena, params,
                sc_json(arena, "{s:O, s:O, s:s, s:O}", "name",
                        sc_json_text(arena, param->name.text), "value",
                        sc_json_text(arena, value_of(arena, compiled, param)), "kind",
                        kinds[param->terms[0]->type], "about",
                        sc_json_text(arena, sc_about_param(arena, compiled->book, param))));
    }
    return params;
}

static void add_named(ScArena *arena, json_t *list, const char *name, const char *key,
                      const char *value) {
    sc_json_append(arena, list,
                   sc_json(arena, "{s:O, s:O}", "name", sc_json_text(arena, name), key,
                           sc_json_text(arena, value)));
}

static void add_pairing(ScArena *arena, json_t *json, const ScEventPlan *plan) {
    bool balances_tables = plan->style.balance_tables, rests_some = false;
    SC_EACH(const ScStagePlan, stage, plan->stages) {
        balances_tables |= stage->style.balance_tables;
        rests_some |= stage->until.count + stage->spares.count + stage->lineup > 0;
    }
    sc_json_set(arena, json, "balances_tables", json_boolean(balances_tables));
    sc_json_set(arena, json, "rests_some", json_boolean(rests_some));
}

static void add_event(ScArena *arena, json_t *json, const ScProgram *program) {
    static const char *const kinds[] = {[SC_STAGE_ROUND_ROBIN] = "round_robin",
                                        [SC_STAGE_SWISS] = "swiss",
                                        [SC_STAGE_KNOCKOUT] = "knockout"};
    json_t *traits = sc_json(arena, "[]"), *divisions = sc_json(arena, "[]"),
           *stages = sc_json(arena, "[]");
    SC_EACH(const ScTrait, trait, program->traits)
        if (!trait->is_idle)
            add_named(arena, traits, trait->name, "kind", trait->is_text ? "text" : "number");
    SC_EACH(const ScDivisionPlan, division, program->event.divisions)
        if (!division->retired)
            sc_json_append(arena, divisions, sc_json_text(arena, division->name));
    SC_EACH(const ScStagePlan, stage, program->event.stages)
        add_named(arena, stages, stage->name, "kind", kinds[stage->kind]);
    sc_json_set(arena, json, "traits", traits);
    sc_json_set(arena, json, "divisions", divisions);
    sc_json_set(arena, json, "stages", stages);
    sc_json_set(arena, json, "scheduled", json_boolean(program->event.rounds_per_day > 0));
    add_pairing(arena, json, &program->event);
    sc_json_set(arena, json, "teams", json_boolean(program->has_teams));
    sc_json_set(arena, json, "pairs_teams", json_boolean(sc_asks_for_teams(program)));
    sc_json_set(arena, json, "pins_tables", json_boolean(sc_pins_tables(&program->event)));
}

static json_t *json_of_format(ScArena *arena, const ScFormat *format) {
    if (format->tiers.count == 0)
        return json_null();
    json_t *tiers = sc_json(arena, "[]");
    for (size_t i = 1; i < format->tiers.count; i++)
        sc_json_append(arena, tiers, sc_json_text(arena, format->tiers.items[i].name));
    return sc_json(arena, "{s:O, s:O}", "unit", sc_json_text(arena, format->tiers.items->name),
                   "tiers", tiers);
}

static json_t *json_of_point(ScArena *arena, const ScLevel *level, uint32_t field) {
    return sc_json_text(arena, field == SC_NONE ? NULL : level->fields.items[field].name);
}

static json_t *json_of_adjustable(ScArena *arena, const ScLevel *level) {
    json_t *points = sc_json(arena, "[]");
    for (size_t pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < level->fields.count; i++) {
            const ScField *field = &level->fields.items[i];
            if (sc_field_is_summable(field) && !sc_is_place(level, i) &&
                (i == level->primary) == (pass == 0))
                add_named(arena, points, field->name, "label", field->label);
        }
    return points;
}

static json_t *json_of_sides(ScArena *arena, const ScLevel *level) {
    const ScSidesPlan *plan = &level->sides;
    if (!sc_has_places(level))
        return json_null();
    const char *line =
        plan->is_everyone ? "all"
        : plan->least == plan->most
            ? sc_whole_text(arena, plan->most)
            : sc_format(arena, "%u to %u", (unsigned)plan->least, (unsigned)plan->most);
    return sc_json(arena, "{s:s, s:I, s:I, s:s}", "text", line, "least", (json_int_t)plan->least,
                   "most", (json_int_t)plan->most, "places",
                   sc_places_are_entered(level) ? "entered" : "computed");
}

static void add_match(ScArena *arena, json_t *json, const ScCompiled *compiled) {
    const ScLevel *games = &compiled->program->games;
    uint32_t gap = sc_has_places(games) ? SC_NONE : compiled->book->games.gap_field;
    sc_json_set(arena, json, "sides", json_of_sides(arena, games));
    sc_json_set(arena, json, "format", json_of_format(arena, &games->format));
    sc_json_set(arena, json, "primary", json_of_point(arena, games, games->primary));
    sc_json_set(arena, json, "gap", json_of_point(arena, games, gap));
    sc_json_set(arena, json, "adjustable", json_of_adjustable(arena, games));
    sc_json_set(arena, json, "team_adjustable",
                json_of_adjustable(arena, &compiled->program->teams));
}

/* A list has commas, and an object is its first member with the rest in brackets. Whatever is
   null, false, empty or a number is left out. */
static const char *in_words(ScArena *arena, json_t *value) {
    ScStringList parts = {0};
    const char *key;
    size_t index;
    json_t *part;
    json_array_foreach(value, index, part) {
        SC_PUSH(arena, parts, in_words(arena, part));
    }
    json_object_foreach(value, key, part) {
        if (!json_is_null(part) && !json_is_number(part))
            SC_PUSH(arena, parts, in_words(arena, part));
    }
    if (json_is_object(value) && parts.count > 1)
        return sc_format(arena, "%s (%s)", parts.items[0],
                         sc_join(arena, (ScStringList){parts.items + 1, parts.count - 1, 0}, ", "));
    return json_is_string(value) ? json_string_value(value)
           : json_is_true(value) ? "yes"
                                 : sc_join(arena, parts, ", ");
}

static void write_lines(ScText *out, json_t *json) {
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        const char *words = in_words(out->arena, value);
        if (*words) {
            sc_write_terminal(out, sc_format(out->arena, "%s: %s", key, words));
            sc_text_add(out, "\n");
        }
    }
}

void sc_job_describe(ScJob *job) {
    ScArena *arena = job->arena;
    ScCompiled compiled = {0};
    if (!sc_job_wants_text_or_json(job))
        return;
    sc_job_compile_rules(job, sc_operand(job, 0), 0, &compiled);
    if (!compiled.book)
        return;
    json_t *json = json_of_heading(arena, compiled.book);
    if (compiled.program) {
        sc_json_set(arena, json, "params", json_of_params(arena, &compiled));
        add_event(arena, json, compiled.program);
        add_match(arena, json, &compiled);
    }
    if (job->format == SC_OUTPUT_JSON) {
        sc_write_json(&job->text, json);
        sc_text_add(&job->text, "\n");
    } else {
        write_lines(&job->text, json);
    }
}
