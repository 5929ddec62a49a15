#include "runtime/play/record.h"

#include <string.h>

ScRecord *sc_record_new(ScArena *arena, const ScFormat *format) {
    ScRecord *record = SC_NEW(arena, ScRecord);
    *record = (ScRecord){
        .arena = arena, .flow = sc_flow_new(arena, format, 2, NULL), .score = {.arena = arena}};
    return record;
}

void sc_record_restart(ScRecord *record) {
    sc_flow_restart(&record->flow);
    memset(record->counts, 0, record->flow.format->tiers.count * sizeof *record->counts);
    record->score.length = 0;
    sc_text_add(&record->score, "");
}

static const char *tier_name(const ScRecord *record, uint32_t tier) {
    return record->flow.format->tiers.items[tier].name;
}

/* The frame whose scores are written: the match's direct part, or the match if that is the unit. */
static size_t written_depth(const ScFlow *flow) {
    return sc_match_rule(flow->format)->of != 0;
}

static void write_score(ScRecord *record, uint32_t a, uint32_t b) {
    sc_text_printf(&record->score, "%s%u-%u", record->score.length ? " " : "", (unsigned)a,
                   (unsigned)b);
}

static void win_unit(ScRecord *record, uint32_t side) {
    ScFlow *flow = &record->flow;
    size_t frames = *flow->depth, going_on = frames - sc_flow_reach(flow, side),
           written = written_depth(flow);
    sc_flow_count_unit(flow, side, (int64_t *)record->counts);
    if (written >= going_on) {
        const uint32_t *scores =
            sc_flow_scores(flow, written < frames ? flow->frames[written].tier : 0);
        write_score(record, scores[0] + (side == 0), scores[1] + (side == 1));
    }
    sc_flow_award(flow, frames - 1, side);
}

static const char *finish(ScRecord *record, ScArena *messages, bool forfeited) {
    const ScFlow *flow = &record->flow;
    uint32_t match = sc_match_tier(flow->format);
    if (*flow->winner != SC_NONE)
        record->counts[match][*flow->winner] = 1;
    if (*flow->winner != SC_NONE || forfeited)
        return NULL;
    const uint32_t *scores = sc_flow_scores(flow, match);
    return sc_format(messages, "the %s is unfinished: it stands at %u-%u, and goes to %u",
                     tier_name(record, match), (unsigned)scores[0], (unsigned)scores[1],
                     (unsigned)sc_match_rule(flow->format)->target);
}

static bool is_separator(char byte) {
    return byte != '\0' && strchr(" \t,;.|/", byte) != NULL;
}

const char *sc_record_winners(ScRecord *record, ScArena *messages, const char *text, size_t length,
                              bool forfeited) {
    const ScFlow *flow = &record->flow;
    size_t played = 0;
    sc_record_restart(record);
    for (const char *at = text; at < text + length; at++) {
        uint32_t side = (uint32_t)(sc_lower(*at) - 'a');
        if (is_separator(*at))
            continue;
        if (side > 1)
            return sc_format(messages, "the winner of %s %zu is neither `a` nor `b`",
                             tier_name(record, 0), played + 1);
        if (*flow->winner != SC_NONE)
            return sc_format(messages, "the %s ended with %s %zu, but more winners follow",
                             tier_name(record, sc_match_tier(flow->format)), tier_name(record, 0),
                             played);
        win_unit(record, side);
        played++;
    }
    const uint32_t *rest = sc_flow_scores(flow, flow->frames[written_depth(flow)].tier);
    if (*flow->winner == SC_NONE && rest[0] + rest[1] > 0)
        write_score(record, rest[0], rest[1]);
    return finish(record, messages, forfeited);
}

typedef struct {
    const char *at, *end;
} Scanner;

static bool skip_one_of(Scanner *scanner, const char *const *choices) {
    for (; *choices; choices++) {
        size_t length = strlen(*choices);
        if ((size_t)(scanner->end - scanner->at) >= length &&
            memcmp(scanner->at, *choices, length) == 0) {
            scanner->at += length;
            return true;
        }
    }
    return false;
}

static void skip_any_of(Scanner *scanner, const char *const *choices) {
    while (skip_one_of(scanner, choices))
        continue;
}

static bool scan_number(Scanner *scanner, uint32_t *number) {
    const char *start = scanner->at;
    for (*number = 0; scanner->at < scanner->end && *scanner->at >= '0' && *scanner->at <= '9' &&
                      *number < 100000000;)
        *number = *number * 10 + (uint32_t)(*scanner->at++ - '0');
    return scanner->at > start;
}

static const char *const spaces[] = {" ", "\t", "\xc2\xa0", NULL};

/* `7-6`, with any kind of dash or a colon. */
static bool scan_pair(Scanner *scanner, uint32_t pair[2]) {
    static const char *const dashes[] = {"-", ":", "\xe2\x80\x93", "\xe2\x80\x94", "\xe2\x88\x92",
                                         NULL};
    skip_one_of(scanner, (const char *const[]){"[", NULL});
    if (!scan_number(scanner, &pair[0]))
        return false;
    skip_any_of(scanner, spaces);
    if (!skip_one_of(scanner, dashes))
        return false;
    skip_any_of(scanner, spaces);
    return scan_number(scanner, &pair[1]);
}

/* Passes what follows a score: perhaps a remark or a tie-break's points in parentheses, then
   separators. `aside` is the score that the parentheses start with, or 0-0. */
static void skip_to_next_pair(Scanner *scanner, uint32_t aside[2]) {
    static const char *const between[] = {" ", "\t", "\xc2\xa0", ",", ";", "/", "]", NULL};
    skip_any_of(scanner, spaces);
    const char *close = scanner->at < scanner->end && *scanner->at == '('
                            ? memchr(scanner->at, ')', (size_t)(scanner->end - scanner->at))
                            : NULL;
    if (!close || !scan_pair(&(Scanner){scanner->at + 1, close}, aside))
        aside[0] = aside[1] = 0;
    if (close)
        scanner->at = close + 1;
    skip_any_of(scanner, between);
}

static const char *impossible(const ScRecord *record, ScArena *messages, const ScTierRule *rule,
                              uint32_t tier, const uint32_t pair[2]) {
    ScText text = {.arena = messages};
    sc_text_printf(&text, "this %s cannot end %u-%u: it goes to %u", tier_name(record, tier),
                   (unsigned)pair[0], (unsigned)pair[1], (unsigned)rule->target);
    if (rule->lead > 1)
        sc_text_printf(&text, ", by %u", (unsigned)rule->lead);
    if (rule->cap)
        sc_text_printf(&text, ", capped at %u", (unsigned)rule->cap);
    if (rule->tie_at)
        sc_text_printf(&text, ", with a %s at %u all", tier_name(record, rule->tie_tier),
                       (unsigned)rule->tie_at);
    return text.bytes;
}

static const char *take_pair(ScRecord *record, ScArena *messages, const uint32_t pair[2],
                             const uint32_t aside[2], bool may_be_unfinished) {
    static const ScTierRule one_unit = {.target = 1, .lead = 1};
    ScFlow *flow = &record->flow;
    size_t depth = written_depth(flow);
    bool is_unit = depth == *flow->depth; /* a match that one unit settles */
    const ScTierRule *rule = is_unit ? &one_unit : sc_frame_rule(flow, depth);
    uint32_t side = pair[1] > pair[0];
    bool ends = sc_tier_can_end(rule, pair[side], pair[!side]);
    if (!ends && !(may_be_unfinished && sc_tier_can_stand(rule, pair[0], pair[1])))
        return impossible(record, messages, rule, is_unit ? 0 : flow->frames[depth].tier, pair);
    bool by_tie_break =
        ends && rule->tie_at && pair[side] == rule->tie_at + 1 && pair[!side] == rule->tie_at;
    if (!by_tie_break && depth > 0 &&
        (sc_tier_can_end(rule, aside[0], aside[1]) || sc_tier_can_end(rule, aside[1], aside[0])))
        return sc_format(messages,
                         "(%u-%u) could be another %s: remove its parentheses if it is, and "
                         "otherwise remove it",
                         (unsigned)aside[0], (unsigned)aside[1],
                         tier_name(record, sc_frame_part(flow, 0)));
    write_score(record, pair[0], pair[1]);
    for (size_t each = 0; each < 2 && !is_unit; each++)
        record->counts[rule->of][each] += pair[each];
    if (by_tie_break && rule->tie_tier != rule->of)
        record->counts[rule->tie_tier][side]++;
    if (ends && depth == 0) {
        *flow->winner = side;
    } else if (ends) {
        sc_flow_count_part(flow, 0, side, (int64_t *)record->counts);
        sc_flow_award(flow, 0, side);
    }
    return NULL;
}

const char *sc_record_score(ScRecord *record, ScArena *messages, const char *text, size_t length,
                            bool forfeited) {
    sc_record_restart(record);
    for (Scanner scanner = {text, text + length}; scanner.at < scanner.end;) {
        uint32_t pair[2], aside[2];
        if (!scan_pair(&scanner, pair))
            return sc_format(messages, "`%.*s` is not a list of scores such as `25-20 23-25`",
                             length < 200 ? (int)length : 200, text);
        if (*record->flow.winner != SC_NONE)
            return sc_format(messages, "the %s is over before %u-%u",
                             tier_name(record, sc_match_tier(record->flow.format)),
                             (unsigned)pair[0], (unsigned)pair[1]);
        skip_to_next_pair(&scanner, aside);
        const char *fault =
            take_pair(record, messages, pair, aside, forfeited && scanner.at == scanner.end);
        if (fault)
            return fault;
    }
    return finish(record, messages, forfeited);
}

const char *sc_record_count(ScRecord *record, ScArena *messages, const uint32_t pair[2]) {
    const ScFormat *format = record->flow.format;
    const ScTierRule *rule = sc_match_rule(format);
    uint32_t side = pair[1] > pair[0];
    sc_record_restart(record);
    if (!sc_tier_can_end(rule, pair[side], pair[!side]))
        return impossible(record, messages, rule, sc_match_tier(format), pair);
    for (size_t each = 0; each < 2; each++)
        record->counts[rule->of][each] = pair[each];
    record->counts[sc_match_tier(format)][side] = 1;
    return NULL;
}

/* A tier is counted in full unless it is also played somewhere below the scores that are
   written. */
uint32_t sc_tiers_in_score(const ScFormat *format) {
    uint32_t match = sc_match_tier(format), written = 1U << match, hidden = 0;
    const ScTierRule *top = sc_match_rule(format);
    if (top->of != 0)
        written = 1U << top->of | (top->tie_at ? 1U << top->tie_tier : 0);
    for (uint32_t tier = 0; tier < format->tiers.count; tier++) {
        for (size_t variant = 0; written >> tier & 1 && variant < SC_TIER_VARIANTS; variant++) {
            const ScTierRule *rule = &format->tiers.items[tier].rules[variant];
            hidden |= (rule->target ? sc_tier_parts(format, rule->of) : 0) |
                      (rule->tie_at ? sc_tier_parts(format, rule->tie_tier) : 0);
        }
    }
    return ~hidden;
}
