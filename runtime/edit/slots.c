#include "runtime/edit/slots.h"

#include "runtime/base/name.h"
#include "runtime/base/suggest.h"
#include "runtime/load/sides/layout.h"

/* ---- The slots of each kind of file ---- */

static ScSlot *add_slot(ScSlots *slots, const char *name, uint32_t column) {
    ScSlotPart none = {NULL, SC_NONE, SC_NONE};
    SC_PUSH(slots->arena, slots->list, (ScSlot){.parts = {none, none, {name, column, SC_NONE}}});
    return &SC_LAST(slots->list);
}

/* A point or a trait may have the name of one of our columns, and is then the same slot. */
static ScSlot *add_found(ScSlots *slots, const char *name) {
    SC_EACH(ScSlot, slot, slots->list)
        if (sc_same_name(slot->parts[SC_PART_WHOLE].name, name))
            return slot;
    return add_slot(slots, name, sc_column_find(&slots->columns, name));
}

static void add_labels(ScSlots *slots) {
    for (size_t label = 0; label < SC_LABELS; label++)
        add_found(slots, sc_label_word(label));
}

static ScSlot *add_field(ScSlots *slots, const char *prefix, const ScField *field,
                         const ScFieldColumns *source) {
    ScSlot *slot = add_slot(slots, sc_format(slots->arena, "%s%s", prefix, field->name),
                            !source                  ? SC_NONE
                            : slots->side_count == 1 ? source->sides[0] & source->both
                                                     : source->both);
    slot->point = field->is_fact || slots->side_count == 1 ? NULL : field;
    slot->may_hold_name = !field->is_fact && sc_kind_is_yes_no(field->kind);
    if (field->kind == SC_KIND_NUMBER)
        slot->numbers = (ScNumberPlace){field->name, .step = field->step, .least = field->min,
                                        .most = field->max};
    for (size_t side = 0; side < 2 && slot->point; side++)
        slot->parts[side] = (ScSlotPart){sc_side_header(slots->arena, prefix, side, field->name),
                                         source ? source->sides[side] : SC_NONE, SC_NONE};
    return slot;
}

static const ScFieldColumns *source_among(ScBoundFields fields, const ScField *field) {
    SC_EACH(const ScBoundField, bound, fields)
        if (bound->field == field)
            return &bound->source;
    return NULL;
}

/* Either will do. */
static void add_format_slots(ScSlots *slots, const ScLevel *level) {
    ScSlot *slot = add_found(slots, "winners");
    uint32_t winners = (uint32_t)(slot - slots->list.items);
    if (sc_has_score_column(level))
        slot = add_found(slots, "score");
    slot->is_needed = true;
    slot->other_way = winners;
}

static void add_entered(ScSlots *slots, const ScBinding *binding) {
    SC_EACH(const ScBoundField, bound, binding->entered) {
        const char *prefix = source_among(binding->stated, bound->field) ? "entered." : "";
        add_field(slots, prefix, bound->field, &bound->source)->is_needed =
            sc_needs_column(binding, bound->field);
    }
}

static void add_rulings(ScSlots *slots, const ScBinding *binding) {
    const ScLevel *level = binding->level;
    add_slot(slots, "forfeit", binding->forfeit)->may_hold_name = true;
    SC_EACH(const ScField, field, level->fields)
        if (!field->is_fact && !sc_is_place(level, (size_t)(field - level->fields.items)))
            add_field(slots, "override.", field, source_among(binding->overrides, field));
    SC_EACH(const ScBoundField, bound, binding->stated)
        add_field(slots, "", bound->field, &bound->source);
}

/* Here and below, columns that are added come in this order. */
static void add_pair_slots(ScSlots *slots, const ScProgram *program) {
    ScBinding binding = sc_bind_columns(program, &slots->columns);
    slots->side_count = 2;
    add_slot(slots, "round", binding.round);
    for (size_t side = 0; side < 2; side++) {
        slots->sides[side] = (uint32_t)slots->list.count;
        add_slot(slots, side ? "b" : "a", binding.sides[side])->is_needed = true;
        add_slot(slots, side ? "b.team" : "a.team", binding.teams[side]);
    }
    add_entered(slots, &binding);
    add_labels(slots);
    add_found(slots, "label");
    add_found(slots, "table");
    if (program->games.format.tiers.count > 0)
        add_format_slots(slots, &program->games);
    add_rulings(slots, &binding);
    ScSlot *winner = add_found(slots, "winner");
    winner->may_hold_name |= !winner->point;
}

/* A grid's columns of places go by their headers. */
static void add_side_slots(ScSlots *slots, const ScProgram *program) {
    ScBinding binding = sc_bind_sides(program, &slots->columns);
    slots->rows = binding.rows;
    slots->side_count = 1;
    add_slot(slots, "round", binding.round);
    add_slot(slots, "table", binding.table);
    add_slot(slots, "match", binding.match);
    slots->sides[0] = (uint32_t)slots->list.count;
    add_slot(slots, "name", binding.sides[0])->is_needed = true;
    add_slot(slots, "team", binding.teams[0]);
    if (sc_has_places(binding.level) && binding.rows == SC_ROW_A_SIDE)
        add_slot(slots, "place", binding.place)->is_needed = sc_places_are_entered(binding.level);
    add_entered(slots, &binding);
    for (size_t label = 0; label < SC_LABELS; label++)
        add_slot(slots, sc_label_word(label), binding.labels[label]);
    add_found(slots, "label");
    add_rulings(slots, &binding);
    add_slot(slots, "winner", binding.winner)->may_hold_name = true;
}

static void add_results_slots(ScSlots *slots, const ScProgram *program, bool starts_by_side) {
    if ((starts_by_side && slots->draft->headers.count == 0) ||
        sc_is_by_side(program, &slots->columns))
        add_side_slots(slots, program);
    else
        add_pair_slots(slots, program);
}

static void add_name_and_team(ScSlots *slots, const ScProgram *program) {
    uint32_t name = sc_column_of_names(&slots->columns, program);
    uint32_t team = sc_column_find(&slots->columns, "team");
    bool are_clubs = name == SC_NONE && !program->has_teams;
    add_slot(slots, "name", are_clubs ? team : name);
    if (!are_clubs || team == SC_NONE)
        add_slot(slots, "team", team);
}

static void add_entrants_slots(ScSlots *slots, const ScProgram *program) {
    add_name_and_team(slots, program);
    slots->list.items[0].is_needed = true;
    /* A new file has all that is to be filled in. */
    bool is_new = slots->draft->headers.count == 0;
    if (is_new && program->has_teams)
        add_found(slots, "team")->is_needed = true;
    add_found(slots, "division")->is_needed = is_new && program->event.divisions.count > 0;
    static const char *const names[] = {"group", "joined", "dropped"};
    for (size_t i = 0; i < SC_COUNT(names); i++)
        add_found(slots, names[i]);
    if (sc_pins_tables(&program->event))
        add_found(slots, "table");
    SC_EACH(const ScTrait, trait, program->traits) {
        ScSlot *slot = add_found(slots, trait->name);
        slot->is_needed = !trait->is_optional && !trait->is_idle;
        slot->numbers.column = trait->is_text ? NULL : trait->name;
    }
}

static void add_amounts(ScSlots *slots, const ScLevel *level) {
    SC_EACH(const ScField, field, level->fields) {
        if (field->is_fact)
            continue;
        uint32_t column = sc_column_find(&slots->columns, field->name);
        if (column == SC_NONE && (size_t)(field - level->fields.items) == level->kill)
            column = sc_column_named(&slots->columns, "kill_points");
        if (column == SC_NONE && field->label)
            column = sc_column_named(&slots->columns, field->label);
        add_slot(slots, field->name, column)->numbers =
            (ScNumberPlace){field->name, .step = sc_ratio(1, field->scale)};
    }
}

static void add_adjustments_slots(ScSlots *slots, const ScProgram *program) {
    add_name_and_team(slots, program);
    add_labels(slots);
    add_found(slots, "round");
    add_found(slots, "reason");
    add_amounts(slots, &program->games);
    if (program->has_teams)
        add_amounts(slots, &program->teams);
}

static ScSlotPart *part_in(const ScSlots *slots, uint32_t column) {
    SC_EACH(ScSlot, slot, slots->list)
        for (ScSlotPart *part = slot->parts; part < slot->parts + SC_PARTS; part++)
            if (part->column == column)
                return part;
    return NULL;
}

ScSlots *sc_slots_of(ScDraft *draft, const ScProgram *program, const ScLoadRequest *request,
                     ScFileKind kind, bool starts_by_side) {
    ScSlots *slots = SC_NEW(draft->arena, ScSlots);
    *slots = (ScSlots){draft->arena, draft, .aliases = sc_aliases_of(draft->arena, request)};
    slots->columns = sc_columns_of(draft->sheet, &slots->aliases);
    switch (kind) {
    case SC_FILE_RESULTS: add_results_slots(slots, program, starts_by_side); break;
    case SC_FILE_ENTRANTS: add_entrants_slots(slots, program); break;
    case SC_FILE_ADJUSTMENTS: add_adjustments_slots(slots, program); break;
    }
    for (uint32_t column = 0; column < draft->headers.count; column++)
        if (!part_in(slots, column))
            add_slot(slots, draft->headers.items[column], column)->is_spare = true;
    return slots;
}

/* ---- Names ---- */

/* The part that has this name of ours, or NULL. */
static ScSlotPart *our_part(const ScSlots *slots, const char *name, bool must_have_columns) {
    SC_EACH(ScSlot, slot, slots->list) {
        if (slot->is_spare || (must_have_columns && !sc_slot_has_columns(slot)))
            continue;
        for (ScSlotPart *part = slot->parts; part < slot->parts + SC_PARTS; part++)
            if (sc_same_name(part->name, name))
                return part;
    }
    return NULL;
}

static const char *usual_names(const ScSlots *slots) {
    ScStringList names = {0};
    SC_EACH(const ScSlot, slot, slots->list) {
        const char *name = slot->parts[SC_PART_WHOLE].name;
        if ((slot->is_needed || sc_slot_has_columns(slot)) && !sc_same(name, ""))
            SC_PUSH(slots->arena, names, name);
    }
    return names.count == 0 ? NULL
                            : sc_format(slots->arena, "the columns include `%s`",
                                        sc_join(slots->arena, names, "`, `"));
}

static bool is_of_a_pair(const char *name) {
    return (*name == 'a' || *name == 'b') && (name[1] == '.' || name[1] == '\0');
}

static void refuse_name(const ScSlots *slots, const char *name) {
    ScArena *arena = slots->arena;
    ScSuggestion near = {.word = name};
    SC_EACH(const ScSlot, slot, slots->list)
        for (const ScSlotPart *part = slot->parts; part < slot->parts + SC_PARTS; part++)
            if (part->name && *part->name)
                sc_suggest(&near, part->name);
    const char *override = sc_format(arena, "override.%s", name);
    SC_SLOTS_ERROR(slots, "column", "there is no column `%s`", name)->help =
        slots->side_count == 1 && is_of_a_pair(name)
            ? "these results have a row for each side, so write cells such as `1.name=Ann` and "
              "`2.name=Bo`"
        : our_part(slots, override, false)
            ? sc_format(arena, "the rules work that out; to overrule them, enter `%s`", override)
            : sc_nearest_hint(arena, near.best, usual_names(slots));
}

/* Our name for something that the file has comes first, then a header, and then our name for
   something new. Under the alias `round=Stage`, though, `stage` is something new. */
ScSlotPart *sc_part_named(const ScSlots *slots, const char *name) {
    ScSlotPart *ours = our_part(slots, name, true), *headed = NULL;
    if (ours)
        return ours;
    ours = our_part(slots, name, false);
    const ScStringList *headers = &slots->draft->sheet->headers;
    for (uint32_t column = 0; column < headers->count; column++) {
        const char *header = headers->items[column];
        if (!sc_same_name(header, name) ||
            (ours && !slots->columns.gists[column] && !sc_same(header, name)))
            continue;
        if (headed)
            SC_SLOTS_ERROR(slots, "column", "two columns are called `%s`", header);
        headed = part_in(slots, column);
    }
    if (!headed && !ours)
        refuse_name(slots, name);
    return headed ? headed : ours;
}

void sc_admit_name(ScSlots *slots, const char *name) {
    SC_EACH(const char *const, header, slots->draft->headers)
        if (sc_same_name(*header, name))
            return;
    if (!our_part(slots, name, false))
        add_slot(slots, name, SC_NONE);
}
