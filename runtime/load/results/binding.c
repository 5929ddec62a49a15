#include "runtime/load/results/binding.h"

#include "runtime/base/ratio.h"
#include "runtime/play/record.h"
#include "runtime/sheet/cell.h"

#include <string.h>

typedef uint32_t (*Finder)(ScColumns *columns, const char *name);

static void refuse_both(ScColumns *columns, uint32_t one, uint32_t other, const char *name) {
    SC_HEADER_ERROR(columns, "columns `%s` and `%s` both give `%s`", sc_header(columns->sheet, one),
                    sc_header(columns->sheet, other), name)
        ->help = "rename or remove one of them";
}

/* Looks under each name that the field goes by. */
static uint32_t find_column(ScColumns *columns, Finder find, const char *prefix,
                            const ScStringList *names) {
    uint32_t found = SC_NONE;
    SC_EACH(const char *const, name, *names) {
        uint32_t column = find(columns, sc_format(columns->sheet->arena, "%s%s", prefix, *name));
        if (found != SC_NONE && column != SC_NONE && column != found)
            refuse_both(columns, found, column, names->items[0]);
        found = found == SC_NONE ? column : found;
    }
    return found;
}

static ScStringList names_of(ScArena *arena, const ScLevel *level, uint32_t field) {
    ScStringList names = {0};
    SC_PUSH(arena, names, level->fields.items[field].name);
    if (field == level->kill)
        SC_PUSH(arena, names, "kill_points");
    return names;
}

/* An alias settles whether the file gives the sides together or apart. */
static ScFieldColumns find_source(ScColumns *columns, const char *prefix,
                                  const ScStringList *names) {
    ScArena *arena = columns->sheet->arena;
    ScFieldColumns source = SC_NO_COLUMNS;
    source.both = find_column(columns, sc_column_aliased, prefix, names);
    if (source.both != SC_NONE)
        return source;
    bool aliased = false;
    for (size_t side = 0; side < 2; side++) {
        const char *start = sc_side_header(arena, prefix, side, "");
        source.sides[side] = find_column(columns, sc_column_aliased, start, names);
        aliased |= source.sides[side] != SC_NONE;
        if (source.sides[side] == SC_NONE)
            source.sides[side] = find_column(columns, sc_column_named, start, names);
    }
    if (!aliased)
        source.both = find_column(columns, sc_column_named, prefix, names);
    return source;
}

static void refuse_two_forms(ScColumns *columns, const ScFieldColumns *source, const char *name) {
    uint32_t apart = source->sides[source->sides[0] == SC_NONE];
    if (source->both != SC_NONE && apart != SC_NONE)
        refuse_both(columns, source->both, apart, name);
}

static ScBoundField bound_field(const ScLevel *level, uint32_t index, ScFieldColumns source) {
    const ScField *field = &level->fields.items[index];
    ScBoundField bound = {.field = field, .index = index, .source = source, .least = 1};
    if (!sc_ratio_scaled(field->initial, field->input_scale, &bound.initial))
        bound.initial = 0;
    if (field->kind == SC_KIND_CHOICE)
        return bound;
    if (field->step.num == 1) {
        bound.least = sc_ratio_ceil(field->min);
        bound.most = sc_ratio_floor(field->max);
    }
    if (source.sides[0] != SC_NONE && source.sides[1] != SC_NONE)
        bound.layout = SC_SHAPE_APART;
    else if (source.both != SC_NONE && !field->is_fact && field->kind == SC_KIND_NUMBER)
        bound.layout = SC_SHAPE_PAIR;
    else if (source.both != SC_NONE && !field->is_fact && bound.initial == 0)
        bound.layout = SC_SHAPE_HOLDER;
    return bound;
}

static void add_columns(ScArena *arena, ScIndexList *list, ScFieldColumns source) {
    uint32_t all[] = {source.sides[0], source.sides[1], source.both};
    for (size_t i = 0; i < SC_COUNT(all); i++)
        if (all[i] != SC_NONE)
            SC_PUSH(arena, *list, all[i]);
}

/* A choice's text may hold any mark, so none could part two of them in one cell. */
static ScFieldColumns sides_apart_for_choice(ScColumns *columns, const ScField *field,
                                             ScFieldColumns source) {
    if (field->kind != SC_KIND_CHOICE || source.both == SC_NONE)
        return source;
    SC_HEADER_ERROR(columns, "`%s` is one column, but each side has its own `%s`",
                    sc_header(columns->sheet, source.both), field->name)
        ->help = sc_format(columns->sheet->arena,
                           "give the columns `a.%s` and `b.%s`, or make it a `fact` in the rules",
                           field->name, field->name);
    return (ScFieldColumns){{source.both, source.both}, SC_NONE};
}

static ScFieldColumns find_own(ScColumns *columns, const char *prefix, const ScStringList *names) {
    uint32_t column = find_column(columns, sc_column_aliased, prefix, names);
    if (column == SC_NONE)
        column = find_column(columns, sc_column_named, prefix, names);
    return (ScFieldColumns){{column, SC_NONE}, SC_NONE};
}

static ScFieldColumns find_field(const ScBinding *binding, ScColumns *columns, uint32_t index,
                                 const char *prefix) {
    const ScLevel *level = binding->level;
    const ScField *field = &level->fields.items[index];
    ScStringList names = names_of(columns->sheet->arena, level, index);
    if (!field->is_fact && sc_has_side_rows(binding))
        return find_own(columns, prefix, &names);
    if (!field->is_fact)
        return sides_apart_for_choice(columns, field, find_source(columns, prefix, &names));
    ScFieldColumns source = SC_NO_COLUMNS;
    source.both = *prefix ? SC_NONE : sc_column_find(columns, field->name);
    return source;
}

ScFieldColumns sc_find_field(const ScBinding *binding, ScColumns *columns, uint32_t index) {
    return find_field(binding, columns, index, "");
}

/* A list of matches has `winner`, and a format's `score`, even beside a point of that name. */
static void leave_own_column(const ScLevel *level, const ScField *field, ScFieldColumns *source) {
    if (source->sides[0] != SC_NONE &&
        (sc_same(field->key, "winner") ||
         (sc_same(field->key, "score") && level->format.tiers.count > 0)))
        source->both = SC_NONE;
}

/* A fact or a choice, such as the mission or an army, may be known before the match, unless there
   is no more to know. */
static bool shows_play(const ScLevel *level, const ScField *field) {
    bool has_points = level->format.tiers.count > 0;
    SC_EACH(const ScField, each, level->fields)
        has_points |= each->origin == SC_ORIGIN_ENTERED && sc_field_is_summable(each);
    return sc_field_is_summable(field) || !has_points;
}

/* Beside `entered.a.vp`, `a.vp` is what the rules made of it. */
void sc_bind_field(ScBinding *binding, ScColumns *columns, uint32_t index, ScFieldColumns plain) {
    ScArena *arena = columns->sheet->arena;
    const ScLevel *level = binding->level;
    const ScField *field = &level->fields.items[index];
    ScFieldColumns override = find_field(binding, columns, index, "override.");
    if (field->origin == SC_ORIGIN_ENTERED ||
        (field->origin == SC_ORIGIN_COUNTED && sc_has_side_rows(binding))) {
        ScFieldColumns entered = find_field(binding, columns, index, "entered.");
        if (!sc_field_has_columns(&entered)) {
            entered = plain;
            plain = SC_NO_COLUMNS;
        }
        refuse_two_forms(columns, &entered, field->name);
        SC_PUSH(arena, binding->entered, bound_field(level, index, entered));
        if (shows_play(level, field))
            add_columns(arena, &binding->play_columns, entered);
    }
    if (sc_field_has_columns(&plain))
        SC_PUSH(arena, binding->stated, bound_field(level, index, plain));
    if (sc_field_has_columns(&override)) {
        refuse_two_forms(columns, &override, field->name);
        SC_PUSH(arena, binding->overrides, bound_field(level, index, override));
        add_columns(arena, &binding->play_columns, override);
    }
}

/* The headers that people usually give, such as `Home`, `Goals 1` and `Score`. */

typedef struct {
    ScColumns *columns;
    ScSideHeaders sides;
    bool is_reversed; /* the second side's column comes first, as in `Away,Home` */
} Binder;

static bool take_pair(Binder *binder, const char *subject, ScSideHeaders *pair) {
    ScColumns *columns = binder->columns;
    if (!sc_find_side_headers(sc_spare_gists(columns), subject, pair))
        return false;
    /* Taking them by name reports a header that is there twice. */
    for (size_t side = 0; side < 2; side++)
        sc_column_named(columns, sc_header(binder->columns->sheet, pair->columns[side]));
    return true;
}

static void bind_pair(Binder *binder, const char *subject, uint32_t columns[2]) {
    ScSideHeaders pair;
    if ((columns[0] & columns[1]) == SC_NONE && take_pair(binder, subject, &pair))
        memcpy(columns, pair.columns, sizeof pair.columns);
}

/* Under `Away,Home,Score`, either side's number may come first. */
static void refuse_unclear_order(Binder *binder, uint32_t column) {
    ScArena *arena = binder->columns->sheet->diagnostics->arena;
    const char *a = sc_header(binder->columns->sheet, binder->sides.columns[0]);
    const char *b = sc_header(binder->columns->sheet, binder->sides.columns[1]);
    ScDiagnostic *error = SC_HEADER_ERROR(
        binder->columns, "`%s` comes before `%s`, so it is not clear whose number `%s` starts with",
        b, a, sc_header(binder->columns->sheet, column));
    error->help = "say which side is `a`, whose number comes first, and which is `b`";
    const char *purpose = sc_format(arena, "if it is that of `%s`", a);
    sc_hint_column(arena, error, "a", a, purpose);
    sc_hint_column(arena, error, "b", b, purpose);
    binder->is_reversed = false;
}

static const char *gist_of(const Binder *binder, const char *name) {
    return sc_header_gist(binder->columns->sheet->arena, (ScCell){name, strlen(name)});
}

static bool bind_sides(Binder *binder, const char *gist, ScFieldColumns *source) {
    ScSideHeaders pair;
    if (!*gist || !take_pair(binder, gist, &pair))
        return false;
    memcpy(source->sides, pair.columns, sizeof pair.columns);
    if (binder->is_reversed && !sc_side_words_agree(pair.words, binder->sides.words))
        refuse_unclear_order(binder, pair.columns[0]);
    return true;
}

static void bind_subject(Binder *binder, const ScField *field, const char *name,
                         ScFieldColumns *source) {
    const char *gist = name && !sc_field_has_columns(source) ? gist_of(binder, name) : "";
    if (*gist && (field->is_fact || !bind_sides(binder, gist, source)))
        source->both = sc_column_by_gist(binder->columns, gist);
}

static void bind_lone_side(Binder *binder, const char *gist, ScFieldColumns *source) {
    sc_find_lone_side(sc_spare_gists(binder->columns), gist, binder->sides.words, source->sides);
    for (size_t side = 0; side < 2; side++)
        if (source->sides[side] != SC_NONE)
            sc_column_named(binder->columns,
                            sc_header(binder->columns->sheet, source->sides[side]));
}

/* A column with no side in its header may be a total, and is left to be an echo. */
static void bind_computed(Binder *binder, const ScField *field, ScFieldColumns *source) {
    const char *gists[] = {gist_of(binder, field->name),
                           gist_of(binder, field->label ? field->label : "")};
    for (size_t i = 0; i < SC_COUNT(gists) && !sc_field_has_columns(source); i++)
        if (*gists[i] && !bind_sides(binder, gists[i], source))
            bind_lone_side(binder, gists[i], source);
}

static bool is_entered_number(const ScField *field) {
    return field->origin == SC_ORIGIN_ENTERED && field->kind == SC_KIND_NUMBER && !field->is_fact;
}

uint32_t sc_only_number(const ScLevel *level) {
    uint32_t counts[2] = {0}, last[2] = {0}; /* of those without a default, and those with */
    for (uint32_t i = 0; i < level->fields.count; i++) {
        const ScField *field = &level->fields.items[i];
        if (sc_has_places(level) && i == level->sides.place)
            continue;
        counts[field->has_default] += is_entered_number(field);
        last[field->has_default] = is_entered_number(field) ? i : last[field->has_default];
    }
    size_t kind = counts[0] == 0;
    return counts[kind] == 1 && level->format.tiers.count == 0 ? last[kind] : SC_NONE;
}

/* Fills in the sides, teams and `sources` (one for each field) that have no column under our own
   names, from the columns that nothing has taken. */
static void bind_synonyms(const ScProgram *program, ScColumns *columns, ScBinding *binding,
                          ScFieldColumns *sources) {
    const ScLevel *level = binding->level;
    Binder binder = {.columns = columns};
    if ((binding->sides[0] & binding->sides[1]) == SC_NONE &&
        take_pair(&binder, NULL, &binder.sides)) {
        memcpy(binding->sides, binder.sides.columns, sizeof binding->sides);
        binding->are_sides_guessed = true;
        binding->side_words = binder.sides.words;
        binder.is_reversed = binding->sides[1] < binding->sides[0];
    }
    if (program->has_teams)
        bind_pair(&binder, "team", binding->teams);
    for (uint32_t i = 0; i < level->fields.count; i++) {
        const ScField *field = &level->fields.items[i];
        const char *names[] = {field->name, field->label, i == level->kill ? "kill_points" : NULL};
        for (size_t n = 0; n < SC_COUNT(names) && field->origin == SC_ORIGIN_ENTERED; n++)
            bind_subject(&binder, field, names[n], &sources[i]);
    }
    uint32_t only = sc_only_number(level);
    if (only != SC_NONE) {
        bind_subject(&binder, &level->fields.items[only], "score", &sources[only]);
        bind_subject(&binder, &level->fields.items[only], "result", &sources[only]);
    }
    for (uint32_t i = 0; i < level->fields.count; i++)
        if (level->fields.items[i].origin != SC_ORIGIN_ENTERED)
            bind_computed(&binder, &level->fields.items[i], &sources[i]);
    for (uint32_t i = 0; i < level->fields.count && binder.is_reversed; i++)
        if (is_entered_number(&level->fields.items[i]) && sources[i].both != SC_NONE)
            refuse_unclear_order(&binder, sources[i].both);
}

ScBinding sc_bind_columns(const ScProgram *program, ScColumns *columns) {
    ScBinding binding = {.level = &program->games,
                         .has_teams = program->has_teams,
                         .has_lineups = sc_has_lineups(&program->event),
                         .sheet = columns->sheet,
                         .table = SC_NONE,
                         .winner = SC_NONE,
                         .place = SC_NONE,
                         .match = SC_NONE};
    for (size_t side = 0; side < 2; side++) {
        binding.sides[side] = sc_column_find(columns, side ? "b" : "a");
        binding.teams[side] = sc_column_find(columns, side ? "b.team" : "a.team");
    }
    for (size_t label = 0; label < SC_LABELS; label++)
        binding.labels[label] = sc_column_find(columns, sc_label_word(label));
    binding.forfeit = sc_column_find(columns, "forfeit");
    size_t count = binding.level->fields.count;
    ScFieldColumns *sources = SC_NEW_ARRAY(columns->sheet->arena, ScFieldColumns, count);
    for (uint32_t field = 0; field < count; field++) {
        sources[field] = sc_find_field(&binding, columns, field);
        leave_own_column(binding.level, &binding.level->fields.items[field], &sources[field]);
    }
    /* Synonyms come last, since the rules may have a fact called `week`. */
    bind_synonyms(program, columns, &binding, sources);
    binding.round = sc_column_find(columns, "round");
    for (uint32_t field = 0; field < count; field++)
        sc_bind_field(&binding, columns, field, sources[field]);
    return binding;
}

bool sc_has_score_column(const ScLevel *level) {
    SC_EACH(const ScField, field, level->fields)
        if (sc_same(field->key, "score"))
            return false;
    return true;
}

/* The columns that count the match's direct parts, unless scoring it needs more than that, or a
   team's sum may. */
static ScFieldColumns find_parts(const ScBinding *binding) {
    const ScFormat *format = &binding->level->format;
    for (uint32_t tier = 0; tier < format->tiers.count; tier++)
        if (!(sc_tiers_in_count(format) >> tier & 1) &&
            (sc_kernel_reads(&binding->level->plain, format->tiers.items[tier].field) ||
             (binding->has_teams && format->tiers.items[tier].is_read)))
            return SC_NO_COLUMNS;
    SC_EACH(const ScBoundField, bound, binding->stated)
        if (bound->index == format->tiers.items[sc_match_rule(format)->of].field)
            return bound->source;
    return SC_NO_COLUMNS;
}

void sc_bind_sub_scores(ScBinding *binding, ScColumns *columns) {
    binding->winners = binding->score = SC_NONE;
    binding->parts = SC_NO_COLUMNS;
    if (binding->level->format.tiers.count == 0)
        return;
    bool has_score = sc_has_score_column(binding->level);
    binding->winners = sc_column_find(columns, "winners");
    if (has_score)
        binding->score = sc_column_find(columns, "score");
    if (binding->winners != SC_NONE)
        SC_PUSH(columns->sheet->arena, binding->play_columns, binding->winners);
    if (binding->score != SC_NONE)
        SC_PUSH(columns->sheet->arena, binding->play_columns, binding->score);
    binding->parts = find_parts(binding);
    if (binding->winners != SC_NONE || binding->score != SC_NONE)
        return;
    add_columns(columns->sheet->arena, &binding->play_columns, binding->parts);
    if (!sc_field_has_columns(&binding->parts))
        sc_column_missing(
            columns, has_score ? "score" : "winners", "winners",
            "there is no column `score` (as in `25-20 23-25`) or `winners` (as in `aababb`)");
}

static bool gives_point(const ScBinding *binding, uint32_t column) {
    const ScBoundFields *lists[] = {&binding->entered, &binding->stated};
    for (size_t i = 0; i < SC_COUNT(lists); i++)
        SC_EACH(const ScBoundField, bound, *lists[i])
            if (sc_source_has(&bound->source, column))
                return true;
    return false;
}

/* A point may go by the same name. */
void sc_bind_winner(ScBinding *binding, ScColumns *columns) {
    static const char *const loose[] = {"result", "outcome"};
    uint32_t column = sc_column_find(columns, "winner");
    for (size_t i = 0; i < SC_COUNT(loose) && column == SC_NONE; i++) {
        column = sc_column_by_gist(columns, loose[i]);
        binding->is_winner_loose = true;
    }
    binding->winner = column != SC_NONE && gives_point(binding, column) ? SC_NONE : column;
}

static bool names_a_score(const ScColumns *columns, const ScLevel *level, const char *gist) {
    bool names = sc_is_among(gist, "score result outcome finalscore");
    SC_EACH(const ScField, field, level->fields) {
        const char *words[] = {field->name, field->label};
        for (size_t i = 0; i < SC_COUNT(words) && words[i] && !field->is_fact; i++)
            names |= sc_same(gist, sc_header_gist(columns->sheet->arena, sc_cell_of(words[i])));
    }
    return names;
}

static void bind_echoes(ScBinding *binding, const ScColumns *columns) {
    ScStringList gists = sc_spare_gists(columns);
    for (uint32_t column = 0; column < gists.count; column++) {
        const char *gist = gists.items[column];
        if (gist && *gist && names_a_score(columns, binding->level, gist))
            SC_PUSH(columns->sheet->arena, binding->echoes, column);
    }
}

ScSpills sc_spills_of(const ScBinding *binding, const ScColumns *columns) {
    ScIndexList numbers = {0};
    SC_EACH(const ScBoundField, bound, binding->entered)
        if (bound->field->kind == SC_KIND_NUMBER && sc_ratio_floor(bound->field->max) >= 1000)
            add_columns(columns->sheet->arena, &numbers, bound->source);
    return sc_find_spills(columns, numbers);
}

ScBinding sc_bind_results(const ScLoader *loader, ScColumns *columns) {
    ScBinding binding = sc_bind_columns(loader->program, columns);
    sc_bind_sub_scores(&binding, columns);
    if (loader->request->reads_pairings)
        binding.table = sc_column_find(columns, "table");
    bind_echoes(&binding, columns);
    sc_bind_winner(&binding, columns);
    binding.spills = sc_spills_of(&binding, columns);
    return binding;
}
