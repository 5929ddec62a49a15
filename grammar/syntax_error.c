/* Words for a syntax error. Nothing here knows the grammar: it learns what would have been right by
   running the parser again on the statement with one token changed. Such a change is only a guess,
   since it may parse and still not compile. */
#include "grammar/build.h"

#include "runtime/base/suggest.h"

#include <string.h>

typedef struct {
    ScDiagnostics *diagnostics;
    ScArena *arena;
    ScTokenList tokens;
    size_t at; /* where the parser stuck */
} Failure;

static const char *const first_words[] = {
    "when",     "always",   "else",        "point",   "param",    "fact",    "trait",
    "rank",     "pair",     "show",        "measure", "title",    "use",     "require",
    "ensure",   "example",  "entrants",    "seed",    "start",    "team",    "cap",
    "format",   "unit",     "tier",        "final",   "event",    "closing", "division",
    "invite",   "schedule", "stage",       "pot",     "swiss",    "avoid",   "round_robin",
    "balance",  "knockout", "adjustments", "advance", "carry",    "prize",   "define",
    "unranked", "annul",    "sides",       "place",   "counting", "until",   "spare",
    "lineup",   "legs",
};

static const char *const inner_words[] = {
    "when",  "by",     "tied",    "repeat", "first",        "to",    "at",     "all",
    "top",   "rounds", "per",     "day",    "registration", "hours", "groups", "same",
    "until", "best",   "highest", "lowest", "among",        "where", "of",     "and",
    "or",    "not",    "then",    "else",   "min",          "max",   "step",   "default",
    "cap",   "tier",   "common",  "met",    "allowing",     "slide", "fold",
};

/* What may follow a complete value, other than an operator. */
static const char *const closers[] = {"=>", "then", "else", ")", "]", ",", "=", "{"};

/* A token that is sometimes written for another. */
static const struct {
    const char *written, *meant, *message;
} confusions[] = {
    {"=", "==", "a comparison is written `==`"},
    {"==", "=", "a value is set with a single `=`"},
    {"=>", ">=", "\"at least\" is written `>=`"},
    {"if", "when", "a rule's condition starts with `when`"},
    {"then", "=>", "a rule's actions follow `=>`"},
    {":", "=>", "a rule's actions follow `=>`"},
    {"=", "=>", "a rule's actions follow `=>`"},
    {">=", "=>", "a rule's actions follow `=>`"},
    {":", "=", "a value is set with `=`"},
    {"if", "where", "this condition starts with `where`"},
    {"when", "where", "this condition starts with `where`"},
    {"and", ",", "the items of a list are separated by commas"},
    {"then", ",", "the items of a list are separated by commas"},
    {",", "and", "conditions are joined by `and` or `or`"},
    {"-", ":", "the two sides' values are separated by `:`"},
};

static const char *const often_left_out[] = {"by",   "=>",  "=",    ",",    "to",
                                             "tied", "top", "same", "where"};

/* Trials */

/* How many of the statement's tokens parse if `dropped` of them at `at` give way to one of `kind`,
   or to none if that is negative. With `alone`, the tokens after it are left off. */
static size_t try_edit(const Failure *f, size_t at, size_t dropped, int kind, bool alone) {
    ScArena *arena = sc_arena_child(f->arena);
    ScTokenList edited = {0};
    SC_RESERVE(arena, edited, f->tokens.count + 1);
    for (size_t i = 0; i < (alone ? at + 1 : f->tokens.count); i++) {
        /* Any token can be built from this text. */
        if (i == at && kind >= 0)
            SC_PUSH(arena, edited,
                    (ScToken){.kind = kind, .span = {sc_source_new(arena, "", "11", 2), 0, 2}});
        if (i < at || (!alone && i >= at + dropped))
            SC_PUSH(arena, edited, f->tokens.items[i]);
    }
    ScParser p = {.arena = arena, .diagnostics = &(ScDiagnostics){.arena = arena}};
    size_t left = edited.count - sc_run_grammar(&p, edited);
    sc_arena_free(arena);
    return (alone ? at + 1 : f->tokens.count) - left;
}

static bool accepts(const Failure *f, int kind) {
    return try_edit(f, f->at, 0, kind, true) > f->at;
}

static bool mends(const Failure *f, size_t at, size_t dropped, int kind) {
    return try_edit(f, at, dropped, kind, false) == f->tokens.count;
}

static const ScToken *token_at(const Failure *f, size_t at) {
    return &f->tokens.items[at];
}

static const char *spelling(const Failure *f, size_t at) {
    enum { LONGEST = 60 };
    ScSpan span = token_at(f, at)->span;
    if (sc_span_length(span) <= LONGEST)
        return sc_strndup(f->arena, sc_span_bytes(span), sc_span_length(span));
    int length = LONGEST;
    while (sc_is_continuation_byte(sc_span_bytes(span)[length]))
        length--;
    return sc_format(f->arena, "%.*s...", length, sc_span_bytes(span));
}

static ScDiagnostic *report(const Failure *f, ScSpan span, const char *message, const char *guess) {
    ScDiagnostic *error = sc_error(f->diagnostics, "syntax", span, "%s", message);
    sc_guess(error, span, guess);
    return error;
}

/* Slips that have a name. Each returns whether it has reported the error. */

static bool report_confusion_at(const Failure *f, size_t at) {
    for (size_t i = 0; i < SC_COUNT(confusions); i++) {
        int meant = sc_token_kind(confusions[i].meant);
        if (token_at(f, at)->kind != sc_token_kind(confusions[i].written))
            continue;
        /* These two are sure enough to report even if the line has a second mistake. */
        bool sure = at == f->at && (meant == SC_TOKEN_WHEN || meant == SC_TOKEN_EQUAL) &&
                    token_at(f, 0)->kind != SC_TOKEN_EXAMPLE && accepts(f, meant) &&
                    (meant == SC_TOKEN_WHEN ? at <= 1 && !accepts(f, SC_TOKEN_PLAIN_OPTION)
                                            : !mends(f, at, 1, SC_TOKEN_ARROW));
        if (sure || mends(f, at, 1, meant)) {
            report(f, token_at(f, at)->span, confusions[i].message, confusions[i].meant);
            return true;
        }
    }
    return false;
}

static bool report_confusion(const Failure *f) {
    if (report_confusion_at(f, f->at))
        return true;
    /* In `when gap => 10 => win` the parser goes past the slip. */
    for (size_t at = 0; at < f->at; at++)
        if (token_at(f, at)->kind == SC_TOKEN_ARROW)
            return report_confusion_at(f, at);
    return false;
}

static bool report_misspelling_at(const Failure *f, size_t at) {
    if (token_at(f, at)->kind != SC_TOKEN_NAME)
        return false;
    ScSuggestion near = {.word = spelling(f, at)};
    for (size_t i = 0; i < SC_COUNT(inner_words); i++) {
        ScSuggestion nearer = near;
        sc_suggest(&nearer, inner_words[i]);
        if (nearer.best != near.best && mends(f, at, 1, sc_token_kind(nearer.best)))
            near = nearer;
    }
    if (near.best)
        report(f, token_at(f, at)->span,
               sc_format(f->arena, "the word `%s` is not known here", near.word), near.best);
    return near.best != NULL;
}

static bool is_number_with_comma(const Failure *f, size_t comma) {
    if (comma == 0 || token_at(f, comma)->kind != SC_TOKEN_COMMA)
        return false;
    const ScToken *token = token_at(f, comma);
    return token[-1].kind == SC_TOKEN_NUMBER && token[-1].span.end == token->span.start &&
           token[1].kind == SC_TOKEN_NUMBER && token[1].span.start == token->span.end;
}

static bool report_comma_in_number(const Failure *f) {
    size_t comma = is_number_with_comma(f, f->at) ? f->at : f->at - 1;
    if (!is_number_with_comma(f, comma))
        return false;
    const char *whole = spelling(f, comma - 1), *rest = spelling(f, comma + 1);
    bool thousands = strlen(rest) == 3 && !sc_same(whole, "0");
    /* `12,8` is as likely the scores of two sides. */
    bool is_fraction = !thousands && strlen(whole) == 1 && sc_is_among(rest, "5 25 50 75");
    ScDiagnostic *error =
        report(f, sc_span_join(token_at(f, comma - 1)->span, token_at(f, comma + 1)->span),
               thousands ? "a number is written without separators"
                         : "decimals are written with a point, not a comma",
               is_fraction ? sc_format(f->arena, "%s.%s", whole, rest) : NULL);
    if (thousands && !is_number_with_comma(f, comma + 2))
        error->help = sc_format(f->arena, "this one is `%s%s`", whole, rest);
    return true;
}

static bool report_highest(const Failure *f) {
    size_t at = f->at - 1;
    if (token_at(f, at)->kind != SC_TOKEN_HIGHEST || !mends(f, at, 1, SC_TOKEN_LOWEST))
        return false;
    ScDiagnostic *error = report(f, token_at(f, at)->span, "`highest` is not needed here", "");
    error->help = "leave it out: higher comes first unless a key says `lowest`";
    return true;
}

static bool report_omission(const Failure *f) {
    for (size_t i = 0; i < SC_COUNT(often_left_out); i++) {
        const char *word = often_left_out[i], *before = spelling(f, f->at - 1);
        int kind = sc_token_kind(word);
        if ((sc_token_is_name(kind) && accepts(f, SC_TOKEN_NAME)) || !mends(f, f->at, 0, kind))
            continue;
        ScDiagnostic *error =
            report(f, token_at(f, f->at)->span,
                   sc_format(f->arena, "expected `%s` after `%s`", word, before), NULL);
        ScSpan previous = token_at(f, f->at - 1)->span;
        sc_guess(error, previous,
                 sc_format(f->arena, "%.*s%s%s", (int)sc_span_length(previous),
                           sc_span_bytes(previous), kind == SC_TOKEN_COMMA ? "" : " ", word));
        return true;
    }
    return false;
}

/* `pair` is "()" or "[]". */
static bool report_bracket(const Failure *f, const char *pair) {
    int opening = sc_token_kind(pair), closing = sc_token_kind(pair + 1);
    const ScToken *stuck = token_at(f, f->at), *open = NULL;
    size_t closed = 0;
    for (size_t at = f->at; !open && at-- > 0;) {
        closed += token_at(f, at)->kind == closing;
        if (token_at(f, at)->kind == opening && closed-- == 0)
            open = token_at(f, at);
    }
    if (!open && stuck->kind == closing && !accepts(f, SC_TOKEN_NUMBER)) {
        report(f, stuck->span,
               sc_format(f->arena, "this `%c` has no `%c` to close", pair[1], pair[0]), NULL);
        return true;
    }
    ptrdiff_t unclosed = 0;
    SC_EACH(const ScToken, token, f->tokens)
        unclosed += (token->kind == opening) - (token->kind == closing);
    if (!open || unclosed <= 0 || !accepts(f, closing))
        return false;
    report(f, open->span, sc_format(f->arena, "this `%c` is never closed", pair[0]), NULL)->help =
        sc_format(f->arena, "add a `%c` after `%s`", pair[1], spelling(f, f->at - 1));
    return true;
}

static bool report_reserved_word(const Failure *f) {
    if (!sc_token_is_reserved(token_at(f, f->at)->kind) || accepts(f, SC_TOKEN_NOT) ||
        !mends(f, f->at, 1, SC_TOKEN_NAME))
        return false;
    report(
        f, token_at(f, f->at)->span,
        sc_format(f->arena, "`%s` is a reserved word, so it cannot be a name", spelling(f, f->at)),
        NULL);
    return true;
}

/* Anything else: say what could have stood there. */

static const char *expected_operand(const Failure *f) {
    switch (token_at(f, f->at - 1)->kind) {
    case SC_TOKEN_WHEN:
    case SC_TOKEN_IF:
    case SC_TOKEN_WHERE:
    case SC_TOKEN_AND:
    case SC_TOKEN_OR:
    case SC_TOKEN_NOT:
    case SC_TOKEN_REQUIRE:
    case SC_TOKEN_ENSURE: return "a condition";
    default: return accepts(f, SC_TOKEN_AMONG) ? "a point or a measure" : "a value";
    }
}

static const char *expected_name(const Failure *f) {
    int first = token_at(f, 0)->kind, previous = token_at(f, f->at - 1)->kind;
    bool in_rule = first == SC_TOKEN_WHEN || first == SC_TOKEN_ALWAYS || first == SC_TOKEN_ELSE;
    if (accepts(f, SC_TOKEN_END))
        return "an option";
    if (first == SC_TOKEN_KNOCKOUT)
        return f->at == 1 ? "`seeded`, `crossed` or `drawn`"
                          : "`third_place`, `double` or `single_final`";
    if (in_rule && previous != SC_TOKEN_DOT)
        return "an action such as `self +1` or `win`";
    return "a name";
}

static void add_accepted(const Failure *f, ScStringList *list, const char *const *words,
                         size_t count) {
    for (size_t i = 0; i < count; i++)
        if (accepts(f, sc_token_kind(words[i])))
            SC_PUSH(f->arena, *list, sc_format(f->arena, "`%s`", words[i]));
}

static const char *expected(const Failure *f) {
    if (accepts(f, SC_TOKEN_PLUS_ASSIGN))
        return "`+`, `-` or `=`";
    if (accepts(f, SC_TOKEN_NOT))
        return expected_operand(f);
    ScStringList list = {0};
    bool after_value = accepts(f, SC_TOKEN_STAR);
    if (after_value)
        SC_PUSH(f->arena, list, "an operator");
    else if (accepts(f, SC_TOKEN_NUMBER))
        SC_PUSH(f->arena, list, "a number");
    else if (accepts(f, SC_TOKEN_NAME))
        SC_PUSH(f->arena, list, expected_name(f));
    else
        add_accepted(f, &list, inner_words, SC_COUNT(inner_words));
    if (!after_value && accepts(f, SC_TOKEN_TEXT))
        SC_PUSH(f->arena, list, "text in double quotes");
    add_accepted(f, &list, closers, SC_COUNT(closers));
    if (accepts(f, SC_TOKEN_END))
        SC_PUSH(f->arena, list, "the end of the line");
    if (list.count == 0)
        return "`(`";
    ScText text = {.arena = f->arena};
    for (size_t i = 0; i < list.count; i++) {
        sc_text_separate(&text, i, list.count, " or ");
        sc_text_add(&text, list.items[i]);
    }
    return sc_text_string(&text);
}

static void report_expected(const Failure *f) {
    const ScToken *stuck = token_at(f, f->at), *previous = stuck - 1;
    ScText message = {.arena = f->arena};
    sc_text_printf(&message, "expected %s", expected(f));
    if (previous->kind != SC_TOKEN_LONE_EXPRESSION)
        sc_text_printf(&message, " after `%s`", spelling(f, f->at - 1));
    ScSpan span = stuck->kind == SC_TOKEN_END ? previous->span : stuck->span;
    ScDiagnostic *error = report(f, span, sc_text_string(&message), NULL);
    if (stuck->kind == SC_TOKEN_PERCENT)
        error->help = "`%` follows a plain number, as in `10% cost`; otherwise divide by 100";
    else if (stuck->kind == SC_TOKEN_NUMBER && sc_token_is_name(previous->kind) &&
             accepts(f, SC_TOKEN_PLAIN_OPTION))
        error->help = "the options that take a number are `min`, `max`, `step` and `default`";
    else if (token_at(f, 0)->kind == SC_TOKEN_USE && f->at > 1)
        error->help = "a file's name goes in double quotes, as in `use \"house-rules.score\"`";
}

static int report_first_word(const Failure *f) {
    const ScToken *first = token_at(f, 0);
    ScSuggestion near = {.word = spelling(f, 0)};
    for (size_t i = 0; sc_token_is_name(first->kind) && i < SC_COUNT(first_words); i++)
        sc_suggest(&near, first_words[i]);
    ScDiagnostic *error =
        report(f, first->span, sc_format(f->arena, "a statement cannot start with `%s`", near.word),
               near.best);
    if (first->kind <= SC_TOKEN_OR)
        error->help =
            sc_format(f->arena, "to go on with the line above, put `%s` at its end", near.word);
    else if (mends(f, 0, 0, SC_TOKEN_PARAM))
        error->help = "start with `param` to name a constant, or with `always =>` to set a point";
    else
        error->help = "statements start with words such as `point`, `param`, `when` and `rank by`";
    return near.best ? sc_token_kind(near.best) : first->kind;
}

void sc_report_mistake(ScDiagnostics *diagnostics, const ScToken *token) {
    ScSpan span = token->span;
    if (token->kind == SC_TOKEN_COMMENT && token->fix)
        span.end = span.start + (uint32_t)strlen("//");
    ScDiagnostic *error = sc_error(diagnostics, "syntax", span, "%s", token->mistake);
    if (token->kind == SC_TOKEN_NUMBER && token->fix)
        error->help = sc_format(diagnostics->arena, "this one is `%s`", token->fix);
}

static void report_semicolon(const Failure *f) {
    const ScToken *semicolon = token_at(f, f->at);
    if (semicolon[1].kind == SC_TOKEN_END)
        report(f, semicolon->span, semicolon->mistake, "")->help = "remove the `;`";
    else if (mends(f, f->at, 1, SC_TOKEN_COMMA))
        report(f, semicolon->span, "the items of a list are separated by commas", ",");
    else
        report(f, semicolon->span, semicolon->mistake, "\n")->help = "start a new line instead";
}

int sc_report_syntax_error(ScDiagnostics *diagnostics, ScTokenList tokens, size_t at) {
    const Failure *f = &(Failure){diagnostics, diagnostics->arena, tokens, at};
    const ScToken *stuck = token_at(f, at);
    if (diagnostics->counts[SC_SEVERITY_ERROR] >=
        SC_LISTED_FOR_RULES) /* only counted, so not worth the trials */
        report(f, stuck->span, "this statement cannot be read", NULL);
    else if (stuck->kind == SC_TOKEN_STRAY && *sc_span_bytes(stuck->span) == ';')
        report_semicolon(f);
    else if (stuck->mistake)
        sc_report_mistake(diagnostics, stuck);
    else if (at == 0 && !report_confusion(f))
        return report_first_word(f);
    else if (at > 0 && !report_comma_in_number(f) && !report_confusion(f) &&
             !report_misspelling_at(f, at) && !report_misspelling_at(f, at - 1) &&
             !report_highest(f) && !report_bracket(f, "[]") && !report_bracket(f, "()") &&
             !report_reserved_word(f) && !report_omission(f))
        report_expected(f);
    return tokens.items[0].kind;
}
