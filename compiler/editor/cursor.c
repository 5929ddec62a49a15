/* From the tokens before the cursor to the kind of place that it is at. */
#include "compiler/editor/words.h"

#include "grammar/parse.h"

/* The tokens before the cursor. */
typedef struct {
    const ScToken *first, *last; /* of the statement at hand; NULL before its start */
    bool after_arrow, after_assign;
    SC_LIST(int) blocks; /* the keywords of those that are open */
} Lead;

static void follow(ScArena *arena, Lead *lead, const ScToken *token) {
    if (token->kind == SC_TOKEN_COMMENT || token->continues)
        return;
    lead->first = lead->first ? lead->first : token;
    lead->last = token;
    lead->after_arrow |= token->kind == SC_TOKEN_ARROW;
    lead->after_assign |= token->kind == SC_TOKEN_ASSIGN;
    if (token->kind == SC_TOKEN_OPEN_BLOCK)
        SC_PUSH(arena, lead->blocks, lead->first->kind);
    else if (token->kind == SC_TOKEN_CLOSE_BLOCK)
        lead->blocks.count -= lead->blocks.count > 0;
    else if (token->kind != SC_TOKEN_NEWLINE)
        return;
    *lead = (Lead){.blocks = lead->blocks};
}

static const char *key_of(ScArena *arena, const ScToken *token) {
    return sc_name_key(arena, sc_span_bytes(token->span), sc_span_length(token->span));
}

static unsigned start_of_statement(const Lead *lead) {
    switch (lead->blocks.count > 0 ? SC_LAST(lead->blocks) : SC_TOKEN_END) {
    case SC_TOKEN_TEAM: return SC_AT_TEAM;
    case SC_TOKEN_FORMAT: return SC_AT_FORMAT;
    case SC_TOKEN_EVENT: return SC_AT_EVENT;
    case SC_TOKEN_STAGE: return SC_AT_STAGE;
    default: return SC_AT_FILE;
    }
}

static unsigned after_dot(ScArena *arena, const ScToken *qualifier) {
    if (!sc_token_is_name(qualifier->kind))
        return 0;
    const char *key = key_of(arena, qualifier);
    return sc_same(key, "their") || sc_same(key, "own") ? SC_AT_ENTRANT : SC_AT_SIDE;
}

static unsigned among_options(int last) {
    bool wants_value = last == SC_TOKEN_VALUE_OPTION || last == SC_TOKEN_OPEN ||
                       last == SC_TOKEN_OF || (last >= SC_TOKEN_PLUS && last <= SC_TOKEN_COMMA);
    return wants_value ? SC_AT_CONSTANT
                       : SC_AT_OPTION | (last == SC_TOKEN_PERCENT) * SC_AT_CONSTANT;
}

static unsigned inside_statement(const Lead *lead) {
    bool is_second = lead->first == lead->last;
    int last = lead->last->kind;
    bool starts_result = lead->after_arrow && (last == SC_TOKEN_ARROW || last == SC_TOKEN_COMMA);
    unsigned outcome = starts_result ? SC_AT_OUTCOME : 0;
    switch (lead->first->kind) {
    case SC_TOKEN_USE: return is_second ? SC_AT_TEMPLATE : 0;
    case SC_TOKEN_PARAM: return is_second ? 0 : SC_AT_CONSTANT;
    case SC_TOKEN_MEASURE: return is_second ? 0 : SC_AT_RANKING;
    case SC_TOKEN_DEFINE:
        return lead->after_assign ? SC_AT_MATCH | SC_AT_RANKING | SC_AT_OPTION : 0;
    case SC_TOKEN_POINT:
    case SC_TOKEN_FACT:
    case SC_TOKEN_TRAIT: return is_second ? 0 : among_options(last);
    case SC_TOKEN_CAP: return among_options(last);
    case SC_TOKEN_WHEN:
    case SC_TOKEN_ALWAYS:
    case SC_TOKEN_REQUIRE:
    case SC_TOKEN_ENSURE: return SC_AT_MATCH | outcome;
    case SC_TOKEN_ELSE: return is_second ? SC_AT_OPTION : SC_AT_MATCH | outcome;
    case SC_TOKEN_EXAMPLE:
        return is_second || starts_result || last == SC_TOKEN_COMMA ? SC_AT_EXAMPLE | outcome
                                                                    : SC_AT_OPTION;
    case SC_TOKEN_PLACE: return SC_AT_OPTION | (is_second ? 0 : SC_AT_MATCH);
    case SC_TOKEN_UNTIL:
    case SC_TOKEN_SHOW: return SC_AT_RANKING;
    case SC_TOKEN_RANK:
    case SC_TOKEN_PAIR:
    case SC_TOKEN_INVITE:
    case SC_TOKEN_UNRANKED:
    case SC_TOKEN_ANNUL:
    case SC_TOKEN_POT:
    case SC_TOKEN_SPARE:
    case SC_TOKEN_PRIZE: return SC_AT_OPTION | (is_second ? 0 : SC_AT_RANKING);
    case SC_TOKEN_AVOID: return last == SC_TOKEN_SAME ? SC_AT_TRAIT : SC_AT_OPTION;
    default: return SC_AT_OPTION;
    }
}

/* Where a statement takes a count, as in `first to N`, a param will do. */
static bool wants_count(const Lead *lead) {
    switch (lead->last->kind) {
    case SC_TOKEN_SEED:
    case SC_TOKEN_COUNTING:
    case SC_TOKEN_SWISS:
    case SC_TOKEN_SCHEDULE:
    case SC_TOKEN_LINEUP:
    case SC_TOKEN_LEGS:
    case SC_TOKEN_ADVANCE: return lead->last == lead->first;
    case SC_TOKEN_OF: return lead->first->kind == SC_TOKEN_BEST;
    case SC_TOKEN_FINAL: return start_of_statement(lead) == SC_AT_STAGE;
    case SC_TOKEN_TO:
    case SC_TOKEN_BY:
    case SC_TOKEN_CAP:
    case SC_TOKEN_AT: return start_of_statement(lead) == SC_AT_FORMAT;
    default: return false;
    }
}

static bool is_prose(const ScToken *token, uint32_t offset) {
    bool is_open = token->kind == SC_TOKEN_COMMENT || token->mistake;
    return (token->kind == SC_TOKEN_COMMENT || token->kind == SC_TOKEN_TEXT) &&
           token->span.start < offset && offset < token->span.end + is_open;
}

/* To the lexer an empty line continues nothing, but one is about to after `=>` or a comma. */
static bool will_continue(const Lead *lead, const ScToken *token, uint32_t offset) {
    return token->kind == SC_TOKEN_NEWLINE && token[1].span.start >= offset &&
           (token[1].kind == SC_TOKEN_NEWLINE || token[1].kind == SC_TOKEN_END) && lead->last &&
           lead->last->kind >= SC_TOKEN_ARROW && lead->last->kind <= SC_TOKEN_COMMA;
}

ScCursor sc_cursor_at(ScArena *arena, const ScSource *source, uint32_t offset) {
    ScCursor cursor = {0};
    Lead lead = {0};
    for (const ScToken *token = sc_lex(arena, source).items;
         token->kind != SC_TOKEN_END && token->span.start <= offset; token++) {
        if (is_prose(token, offset))
            return cursor;
        bool is_word = sc_token_is_name(token->kind) || sc_token_is_reserved(token->kind);
        if (is_word && offset <= token->span.end)
            cursor.word = token;
        if (cursor.word || token->span.start == offset || will_continue(&lead, token, offset))
            break;
        follow(arena, &lead, token);
    }
    cursor.in_team = lead.blocks.count > 0 && lead.blocks.items[0] == SC_TOKEN_TEAM;
    if (!lead.first) {
        cursor.places = start_of_statement(&lead);
        return cursor;
    }
    cursor.statement = lead.first->mistake ? NULL : key_of(arena, lead.first);
    if (lead.last->kind == SC_TOKEN_DOT && lead.last != lead.first)
        cursor.places = after_dot(arena, lead.last - 1);
    else
        cursor.places = wants_count(&lead) ? SC_AT_CONSTANT : inside_statement(&lead);
    return cursor;
}
