/* The layout of a bytecode file. A released layout never changes: what a later version adds is
   read only from files of that version. */
#include "runtime/program/bytecode.h"

#include "runtime/base/hash.h"
#include "runtime/base/ratio.h"
#include "runtime/program/codec.h"

#include <string.h>

/* As in PNG, the odd bytes show up a transfer that changed line ends or dropped the top bit. */
static const char magic[] = "\x89SCB\r\n\x1a\n";
enum {
    MAGIC = sizeof magic - 1,
    VERSION_AT = MAGIC,
    LENGTH_AT = 12,
    CHECKSUM_AT = 16,
    HEADER = 24
};
enum { MAX_KEY_DEPTH = 256 };

static void code_place(ScCodec *codec, ScSourceLine *place) {
    sc_code_index(codec, &place->source);
    sc_code_index(codec, &place->line);
}

static void code_feed(ScCodec *codec, ScFeed *feed) {
    SC_CODE_ENUM(codec, feed->kind, UINT8_MAX);
    const ScFeedInfo *info = sc_feed_info(feed->kind);
    codec->failed |= !info || info->since > codec->version;
    SC_CODE_ENUM(codec, feed->view, codec->version > 1 ? SC_VIEW_BOTTOM : SC_VIEW_MARGIN);
    sc_code_index(codec, &feed->index);
}

static void code_instruction(ScCodec *codec, ScInstruction *instruction) {
    SC_CODE_ENUM(codec, instruction->op, UINT8_MAX);
    sc_code_index(codec, &instruction->target);
    for (size_t i = 0; i < SC_OPERANDS; i++)
        sc_code_index(codec, &instruction->args[i]);
    code_place(codec, &instruction->place);
}

static void code_kernel(ScCodec *codec, ScKernel *kernel) {
    SC_CODE_ENUM(codec, kernel->lanes, SC_LANES_REAL);
    sc_code_index(codec, &kernel->register_count);
    sc_code_index(codec, &kernel->setup);
    SC_CODE_LIST(codec, kernel->inputs, code_feed);
    SC_CODE_LIST(codec, kernel->pool, sc_code_signed);
    SC_CODE_LIST(codec, kernel->code, code_instruction);
    SC_CODE_LIST(codec, kernel->outputs, sc_code_index);
}

static void code_field(ScCodec *codec, ScField *field) {
    sc_code_string(codec, &field->name);
    sc_code_string(codec, &field->key);
    sc_code_optional_string(codec, &field->label);
    SC_CODE_ENUM(codec, field->kind, codec->version > 1 ? SC_KIND_CHOICE : SC_KIND_FLAG);
    SC_CODE_ENUM(codec, field->origin, SC_ORIGIN_BOARDS_WON);
    sc_code_index(codec, &field->source);
    sc_code_flag(codec, &field->is_fact);
    sc_code_flag(codec, &field->has_default);
    sc_code_ratio(codec, &field->initial);
    sc_code_ratio(codec, &field->min);
    sc_code_ratio(codec, &field->max);
    sc_code_ratio(codec, &field->step);
    sc_code_signed(codec, &field->input_scale);
    sc_code_signed(codec, &field->scale);
    if (field->kind == SC_KIND_CHOICE)
        SC_CODE_LIST(codec, field->choices, sc_code_string);
}

/* Version 1 has only requirements, each as its condition, perhaps a message, and its place. */
static void read_requirement(ScCodec *codec, ScGuard *guard) {
    const char *condition = NULL;
    sc_code_string(codec, &condition);
    sc_code_optional_string(codec, &guard->message);
    code_place(codec, &(ScSourceLine){0});
    if (codec->failed)
        return;
    if (!guard->message)
        guard->message = sc_format(codec->arena, "this result breaks `require %s`", condition);
    guard->help = sc_format(codec->arena, "the rules require `%s` of both sides", condition);
}

static void code_guard(ScCodec *codec, ScGuard *guard) {
    if (codec->version == 1) {
        read_requirement(codec, guard);
        return;
    }
    SC_CODE_ENUM(codec, guard->kind, SC_GUARD_ENSURE);
    sc_code_string(codec, &guard->message);
    sc_code_string(codec, &guard->help);
}

static void code_figure(ScCodec *codec, ScFigure *figure) {
    SC_CODE_ENUM(codec, figure->kind, UINT8_MAX);
    const ScFigureInfo *info = sc_figure_info(figure->kind);
    codec->failed |= !info || info->since > codec->version;
    sc_code_index(codec, &figure->index);
    sc_code_string(codec, &figure->text);
    sc_code_optional_string(codec, &figure->name);
    if (info && (info->method == SC_BY_FORMULA || info->method == SC_BY_AGGREGATE))
        code_kernel(codec, &figure->kernel);
    if (codec->version > 1)
        SC_CODE_ENUM(codec, figure->per, SC_PER_OPPONENT);
}

static void code_key(ScCodec *codec, ScKey *key) {
    SC_CODE_ENUM(codec, key->kind, codec->version > 1 ? SC_KEY_TEXT : SC_KEY_AMONG);
    sc_code_flag(codec, &key->lowest);
    sc_code_flag(codec, &key->repeat);
    sc_code_index(codec, &key->figure);
    sc_code_string(codec, &key->text);
    sc_code_optional_string(codec, &key->label);
    codec->failed |= ++codec->depth > MAX_KEY_DEPTH;
    SC_CODE_LIST(codec, key->among, code_key);
    codec->depth--;
    if (codec->version > 1)
        SC_CODE_ENUM(codec, key->form, SC_AMONG_ALLOWING);
    if (key->form == SC_AMONG_ALLOWING)
        sc_code_ratio(codec, &key->allowance);
}

static void code_keys(ScCodec *codec, ScKeyList *keys) {
    SC_CODE_LIST(codec, *keys, code_key);
}

static void code_tier(ScCodec *codec, ScTier *tier) {
    sc_code_string(codec, &tier->name);
    sc_code_string(codec, &tier->plural);
    sc_code_string(codec, &tier->announcement);
    sc_code_index(codec, &tier->field);
    sc_code_flag(codec, &tier->is_read);
    for (ScTierRule *rule = tier->rules; rule < tier->rules + SC_TIER_VARIANTS; rule++) {
        uint32_t *numbers[] = {&rule->target, &rule->of,     &rule->lead,
                               &rule->cap,    &rule->tie_at, &rule->tie_tier};
        for (size_t i = 0; i < SC_COUNT(numbers); i++)
            sc_code_index(codec, numbers[i]);
        sc_code_flag(codec, &rule->duel);
    }
}

static void code_sides(ScCodec *codec, ScSidesPlan *sides) {
    SC_CODE_ENUM(codec, sides->least, UINT32_MAX);
    SC_CODE_ENUM(codec, sides->most, UINT32_MAX);
    sc_code_flag(codec, &sides->is_everyone);
    SC_CODE_ENUM(codec, sides->place, UINT32_MAX);
    SC_CODE_ENUM(codec, sides->counting, UINT32_MAX);
    SC_CODE_ENUM(codec, sides->unfair_sum, UINT32_MAX);
}

static void code_level(ScCodec *codec, ScLevel *level) {
    SC_CODE_LIST(codec, level->fields, code_field);
    sc_code_index(codec, &level->primary);
    sc_code_index(codec, &level->kill);
    /* Whether the rules name `bye`, and `forfeit`. */
    for (int flag = 0; codec->version == 1 && flag < 2; flag++)
        sc_code_flag(codec, &(bool){false});
    SC_CODE_LIST(codec, level->format.tiers, code_tier);
    SC_CODE_LIST(codec, level->guards, code_guard);
    code_kernel(codec, &level->general);
    code_kernel(codec, &level->plain);
    SC_CODE_LIST(codec, level->tallies, code_feed);
    SC_CODE_LIST(codec, level->figures, code_figure);
    code_keys(codec, &level->rank_by);
    code_keys(codec, &level->pair_by);
    code_keys(codec, &level->show);
    code_keys(codec, &level->primary_key);
    if (codec->version > 1) {
        code_keys(codec, &level->unranked);
        code_keys(codec, &level->annul);
        code_sides(codec, &level->sides);
    }
}

static void code_division(ScCodec *codec, ScDivisionPlan *division) {
    sc_code_string(codec, &division->name);
    sc_code_string(codec, &division->key);
    sc_code_index(codec, &division->tier);
    sc_code_flag(codec, &division->retired);
}

static void code_pot(ScCodec *codec, ScPot *pot) {
    sc_code_index(codec, &pot->top);
    sc_code_index(codec, &pot->figure);
}

static void code_avoidance(ScCodec *codec, ScAvoidance *avoidance) {
    sc_code_index(codec, &avoidance->trait);
    sc_code_index(codec, &avoidance->until);
}

/* All but `balance_home`, which a stage has had since version 1. */
static void code_style(ScCodec *codec, ScPairingStyle *style) {
    SC_CODE_ENUM(codec, style->method, SC_PAIR_FOLD);
    sc_code_flag(codec, &style->balance_floats);
    sc_code_flag(codec, &style->balance_tables);
}

static void code_stage_since_2(ScCodec *codec, ScStagePlan *stage) {
    uint32_t *numbers[] = {&stage->per_match, &stage->lineup, &stage->legs, &stage->final_legs};
    bool *flags[] = {&stage->splits_ties, &stage->drawn, &stage->single_final, &stage->is_best_of};
    for (size_t i = 0; i < SC_COUNT(numbers); i++)
        SC_CODE_ENUM(codec, *numbers[i], UINT32_MAX);
    for (size_t i = 0; i < SC_COUNT(flags); i++)
        sc_code_flag(codec, flags[i]);
    code_style(codec, &stage->style);
    code_keys(codec, &stage->until);
    code_keys(codec, &stage->spares);
}

static void code_stage(ScCodec *codec, ScStagePlan *stage) {
    uint32_t *numbers[] = {&stage->groups, &stage->rounds, &stage->advance, &stage->best};
    bool *flags[] = {&stage->twice,       &stage->style.balance_home, &stage->crossed,
                     &stage->third_place, &stage->is_double,          &stage->carry};
    sc_code_string(codec, &stage->name);
    sc_code_string(codec, &stage->key);
    SC_CODE_ENUM(codec, stage->kind, SC_STAGE_KNOCKOUT);
    for (size_t i = 0; i < SC_COUNT(numbers); i++)
        sc_code_index(codec, numbers[i]);
    for (size_t i = 0; i < SC_COUNT(flags); i++)
        sc_code_flag(codec, flags[i]);
    SC_CODE_LIST(codec, stage->pots, code_pot);
    SC_CODE_LIST(codec, stage->avoid, code_avoidance);
    code_keys(codec, &stage->rank_by);
    code_keys(codec, &stage->pair_by);
    if (codec->version > 1)
        code_stage_since_2(codec, stage);
}

static void code_prize(ScCodec *codec, ScPrizePlan *prize) {
    sc_code_string(codec, &prize->name);
    sc_code_index(codec, &prize->place);
    code_keys(codec, &prize->keys);
    if (codec->version == 1) {
        prize->per = SC_NONE;
        return;
    }
    code_keys(codec, &prize->where);
    sc_code_index(codec, &prize->per);
    sc_code_flag(codec, &prize->of_players);
}

static void code_event(ScCodec *codec, ScEventPlan *event) {
    SC_CODE_LIST(codec, event->stages, code_stage);
    sc_code_flag(codec, &event->of_teams);
    SC_CODE_LIST(codec, event->divisions, code_division);
    sc_code_index(codec, &event->invited);
    code_keys(codec, &event->invite_by);
    sc_code_index(codec, &event->rounds_per_day);
    sc_code_index(codec, &event->registration_hours);
    SC_CODE_LIST(codec, event->prizes, code_prize);
    if (codec->version > 1) {
        sc_code_flag(codec, &event->style.balance_home);
        code_style(codec, &event->style);
    }
}

static void code_param(ScCodec *codec, ScParam *param) {
    sc_code_string(codec, &param->name);
    if (codec->version == 1) {
        ScRatio number = {0, 1};
        sc_code_ratio(codec, &number);
        param->value = codec->failed ? "" : sc_ratio_exact(codec->arena, number);
    } else {
        sc_code_string(codec, &param->value);
    }
    sc_code_flag(codec, &param->was_set);
}

static void code_trait(ScCodec *codec, ScTrait *trait) {
    sc_code_string(codec, &trait->name);
    sc_code_string(codec, &trait->key);
    sc_code_optional_string(codec, &trait->label);
    sc_code_flag(codec, &trait->is_text);
    if (codec->version > 1) {
        sc_code_flag(codec, &trait->is_optional);
        sc_code_flag(codec, &trait->is_idle);
    }
}

static void code_source(ScCodec *codec, ScProgramSource *source) {
    sc_code_string(codec, &source->path);
    sc_code_string(codec, &source->text);
    SC_CODE_LIST(codec, source->uses, sc_code_index);
}

static void code_program(ScCodec *codec, ScProgram *program) {
    sc_code_optional_string(codec, &program->title);
    sc_code_optional_string(codec, &program->entrants_file);
    sc_code_optional_string(codec, &program->adjustments_file);
    sc_code_optional_string(codec, &program->start);
    sc_code_signed(codec, &program->seed);
    SC_CODE_LIST(codec, program->params, code_param);
    SC_CODE_LIST(codec, program->traits, code_trait);
    code_level(codec, &program->games);
    sc_code_flag(codec, &program->has_teams);
    if (program->has_teams)
        code_level(codec, &program->teams);
    code_event(codec, &program->event);
    SC_CODE_LIST(codec, program->sources, code_source);
}

static void put_little_endian(ScText *out, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        sc_text_bytes(out, &(unsigned char){(unsigned char)(value >> 8 * i)}, 1);
}

static uint64_t get_little_endian(const unsigned char *at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)at[i] << 8 * i;
    return value;
}

void sc_bytecode_write(ScText *out, const ScProgram *program) {
    ScText body = {.arena = out->arena};
    /* In writing, each member is only given the value that it already has. */
    ScCodec codec = {.arena = out->arena, .out = &body, .version = SC_BYTECODE_VERSION};
    code_program(&codec, (ScProgram *)program);
    sc_text_bytes(out, magic, MAGIC);
    put_little_endian(out, SC_BYTECODE_VERSION, LENGTH_AT - VERSION_AT);
    put_little_endian(out, body.length, CHECKSUM_AT - LENGTH_AT);
    put_little_endian(out, sc_hash(0, body.bytes, body.length), HEADER - CHECKSUM_AT);
    sc_text_bytes(out, body.bytes, body.length);
}

bool sc_is_bytecode(const void *bytes, size_t length) {
    return length > 0 && memcmp(bytes, magic, length < 4 ? length : 4) == 0;
}

static const char *check_header(ScArena *arena, const unsigned char *bytes, size_t length) {
    if (!sc_is_bytecode(bytes, length))
        return "this is not a compiled rule file";
    if (length < HEADER)
        return sc_format(arena, "the file is cut short at byte %zu", length);
    if (memcmp(bytes, magic, MAGIC) != 0)
        return "the file is damaged at its start, as if it had been copied as text";
    uint64_t version = get_little_endian(bytes + VERSION_AT, LENGTH_AT - VERSION_AT);
    uint64_t expected = HEADER + get_little_endian(bytes + LENGTH_AT, CHECKSUM_AT - LENGTH_AT);
    if (version < 1 || version > SC_BYTECODE_VERSION)
        return sc_format(arena,
                         "the file is damaged, or from a later scorec: its format is version %lu, "
                         "and this one reads up to %d",
                         (unsigned long)version, SC_BYTECODE_VERSION);
    if (length < expected)
        return sc_format(arena, "the file is cut short at byte %zu of %llu", length,
                         (unsigned long long)expected);
    if (length > expected)
        return sc_format(arena, "the file is damaged: it goes on past its end at byte %llu",
                         (unsigned long long)expected);
    if (length > SC_MAX_BYTECODE_BYTES)
        return sc_format(arena, "a compiled rule file can hold at most %d MiB",
                         SC_MAX_BYTECODE_BYTES >> 20);
    if (get_little_endian(bytes + CHECKSUM_AT, HEADER - CHECKSUM_AT) !=
        sc_hash(0, bytes + HEADER, length - HEADER))
        return "the file is damaged: its contents do not match their checksum";
    return NULL;
}

const ScProgram *sc_bytecode_read(ScArena *arena, const void *bytes, size_t length,
                                  const char **fault) {
    const unsigned char *start = bytes;
    *fault = check_header(arena, start, length);
    if (*fault)
        return NULL;
    ScProgram *program = SC_NEW(arena, ScProgram);
    program->version = (uint32_t)get_little_endian(start + VERSION_AT, LENGTH_AT - VERSION_AT);
    ScCodec codec = {
        .arena = arena, .version = program->version, .at = start + HEADER, .end = start + length};
    code_program(&codec, program);
    if (codec.failed || codec.at != codec.end)
        *fault = "its contents are not laid out as a program";
    else
        *fault = sc_verify(arena, program);
    if (*fault) {
        *fault = sc_format(arena, "the file is damaged: %s", *fault);
        return NULL;
    }
    sc_mark_figures(&program->games);
    sc_mark_figures(&program->teams);
    return program;
}
