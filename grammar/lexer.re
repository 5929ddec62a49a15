/* Text to tokens. Common slips have patterns of their own, so that they can come with a fix. */
#include "grammar/token.h"

#include "runtime/base/ratio.h"
#include "runtime/base/text.h"

#include <string.h>
#include <utf8proc.h>

/*!include:re2c "unicode_categories.re" */

enum { SPACE = -1 };

typedef struct {
    const unsigned char *cursor, *limit;
    const char *mistake, *fix;
} Scanner;

static const char not_utf8[] = "this is not UTF-8 text: save the file as UTF-8";
static const char has_nul[] = "a rule file cannot hold a NUL byte: save it as plain UTF-8 text";
static const char wrong_quotes[] = "text goes between straight double quotes";
static const char possessive[] = "a name takes no `'s`: the opponent's `vp` is `opp.vp`";
static const char separated[] = "a number is written without separators";

static int slip(Scanner *s, int meant, const char *mistake, const char *fix) {
    s->mistake = mistake;
    s->fix = fix;
    return meant;
}

static int scan(Scanner *s) {
    const unsigned char *marker = s->cursor;
    /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = "s->cursor";
        re2c:define:YYLIMIT = "s->limit";
        re2c:define:YYMARKER = "marker";
        re2c:yyfill:enable = 0;
        re2c:eof = 0;

        digit   = [0-9];
        letter  = L | Nl | "_";
        name    = letter (letter | M | Nd)*;
        number  = digit+ ("." digit+)? | "." digit+;
        triple  = "," digit{3};
        inside  = [^"\\\r\n] | "\\" [^\r\n];
        curly   = [“”„];
        single  = ['‘’];

        $                    { return SC_TOKEN_END; }
        (Zs | [\t\ufeff])+   { return SPACE; }
        "\r\n" | [\r\n]      { return SC_TOKEN_NEWLINE; }
        "#"                  { return SC_TOKEN_COMMENT; }

        'and'           { return SC_TOKEN_AND; }
        'or'            { return SC_TOKEN_OR; }
        'not'           { return SC_TOKEN_NOT; }
        'if'            { return SC_TOKEN_IF; }
        'then'          { return SC_TOKEN_THEN; }
        'else'          { return SC_TOKEN_ELSE; }
        'of'            { return SC_TOKEN_OF; }
        'where'         { return SC_TOKEN_WHERE; }
        'lowest'        { return SC_TOKEN_LOWEST; }
        'among'         { return SC_TOKEN_AMONG; }

        'title'         { return SC_TOKEN_TITLE; }
        'use'           { return SC_TOKEN_USE; }
        'param'         { return SC_TOKEN_PARAM; }
        'point'         { return SC_TOKEN_POINT; }
        'fact'          { return SC_TOKEN_FACT; }
        'trait'         { return SC_TOKEN_TRAIT; }
        'entrants'      { return SC_TOKEN_ENTRANTS; }
        'adjustments'   { return SC_TOKEN_ADJUSTMENTS; }
        'seed'          { return SC_TOKEN_SEED; }
        'start'         { return SC_TOKEN_START; }
        'when'          { return SC_TOKEN_WHEN; }
        'always'        { return SC_TOKEN_ALWAYS; }
        'require'       { return SC_TOKEN_REQUIRE; }
        'ensure'        { return SC_TOKEN_ENSURE; }
        'example'       { return SC_TOKEN_EXAMPLE; }
        'measure'       { return SC_TOKEN_MEASURE; }
        'rank'          { return SC_TOKEN_RANK; }
        'pair'          { return SC_TOKEN_PAIR; }
        'show'          { return SC_TOKEN_SHOW; }
        'team'          { return SC_TOKEN_TEAM; }
        'cap'           { return SC_TOKEN_CAP; }
        'format'        { return SC_TOKEN_FORMAT; }
        'unit'          { return SC_TOKEN_UNIT; }
        'tier'          { return SC_TOKEN_TIER; }
        'final'         { return SC_TOKEN_FINAL; }
        'closing'       { return SC_TOKEN_CLOSING; }
        'event'         { return SC_TOKEN_EVENT; }
        'division'      { return SC_TOKEN_DIVISION; }
        'invite'        { return SC_TOKEN_INVITE; }
        'schedule'      { return SC_TOKEN_SCHEDULE; }
        'stage'         { return SC_TOKEN_STAGE; }
        'pot'           { return SC_TOKEN_POT; }
        'round_robin'   { return SC_TOKEN_ROUND_ROBIN; }
        'swiss'         { return SC_TOKEN_SWISS; }
        'avoid'         { return SC_TOKEN_AVOID; }
        'balance'       { return SC_TOKEN_BALANCE; }
        'knockout'      { return SC_TOKEN_KNOCKOUT; }
        'advance'       { return SC_TOKEN_ADVANCE; }
        'carry'         { return SC_TOKEN_CARRY; }
        'define'        { return SC_TOKEN_DEFINE; }
        'unranked'      { return SC_TOKEN_UNRANKED; }
        'annul'         { return SC_TOKEN_ANNUL; }
        'sides'         { return SC_TOKEN_SIDES; }
        'place'         { return SC_TOKEN_PLACE; }
        'counting'      { return SC_TOKEN_COUNTING; }
        'until'         { return SC_TOKEN_UNTIL; }
        'spare'         { return SC_TOKEN_SPARE; }
        'lineup'        { return SC_TOKEN_LINEUP; }
        'legs'          { return SC_TOKEN_LEGS; }
        'prize'         { return SC_TOKEN_PRIZE; }

        'min'           { return SC_TOKEN_VALUE_OPTION; }
        'max'           { return SC_TOKEN_VALUE_OPTION; }
        'step'          { return SC_TOKEN_VALUE_OPTION; }
        'default'       { return SC_TOKEN_VALUE_OPTION; }
        'number'        { return SC_TOKEN_PLAIN_OPTION; }
        'player'        { return SC_TOKEN_PLAIN_OPTION; }
        'two_player'    { return SC_TOKEN_PLAIN_OPTION; }
        'flag'          { return SC_TOKEN_PLAIN_OPTION; }
        'text'          { return SC_TOKEN_PLAIN_OPTION; }
        'editable'      { return SC_TOKEN_PLAIN_OPTION; }
        'primary'       { return SC_TOKEN_PLAIN_OPTION; }
        'kill'          { return SC_TOKEN_PLAIN_OPTION; }

        'by'            { return SC_TOKEN_BY; }
        'tied'          { return SC_TOKEN_TIED; }
        'repeat'        { return SC_TOKEN_REPEAT; }
        'common'        { return SC_TOKEN_COMMON; }
        'met'           { return SC_TOKEN_MET; }
        'allowing'      { return SC_TOKEN_ALLOWING; }
        'first'         { return SC_TOKEN_FIRST; }
        'to'            { return SC_TOKEN_TO; }
        'at'            { return SC_TOKEN_AT; }
        'all'           { return SC_TOKEN_ALL; }
        'top'           { return SC_TOKEN_TOP; }
        'round'         { return SC_TOKEN_ROUND; }
        'rounds'        { return SC_TOKEN_ROUND; }
        'per'           { return SC_TOKEN_PER; }
        'day'           { return SC_TOKEN_DAY; }
        'registration'  { return SC_TOKEN_REGISTRATION; }
        'hours'         { return SC_TOKEN_HOURS; }
        'hour'          { return SC_TOKEN_HOURS; }
        'groups'        { return SC_TOKEN_GROUPS; }
        'group'         { return SC_TOKEN_GROUPS; }
        'same'          { return SC_TOKEN_SAME; }
        'slide'         { return SC_TOKEN_METHOD; }
        'fold'          { return SC_TOKEN_METHOD; }
        'best'          { return SC_TOKEN_BEST; }
        'highest'       { return SC_TOKEN_HIGHEST; }

        name            { return SC_TOKEN_NAME; }
        number          { return SC_TOKEN_NUMBER; }
        ["] inside* ["] { return SC_TOKEN_TEXT; }

        "=>" { return SC_TOKEN_ARROW; }
        "="  { return SC_TOKEN_ASSIGN; }
        "+=" { return SC_TOKEN_PLUS_ASSIGN; }
        "-=" { return SC_TOKEN_MINUS_ASSIGN; }
        "+"  { return SC_TOKEN_PLUS; }
        "-"  { return SC_TOKEN_MINUS; }
        "*"  { return SC_TOKEN_STAR; }
        "/"  { return SC_TOKEN_SLASH; }
        "<"  { return SC_TOKEN_LESS; }
        "<=" { return SC_TOKEN_AT_MOST; }
        ">"  { return SC_TOKEN_GREATER; }
        ">=" { return SC_TOKEN_AT_LEAST; }
        "==" { return SC_TOKEN_EQUAL; }
        "!=" { return SC_TOKEN_UNEQUAL; }
        ","  { return SC_TOKEN_COMMA; }
        "%"  { return SC_TOKEN_PERCENT; }
        "."  { return SC_TOKEN_DOT; }
        ":"  { return SC_TOKEN_COLON; }
        "("  { return SC_TOKEN_OPEN; }
        ")"  { return SC_TOKEN_CLOSE; }
        "["  { return SC_TOKEN_OPEN_LIST; }
        "]"  { return SC_TOKEN_CLOSE_LIST; }
        "{"  { return SC_TOKEN_OPEN_BLOCK; }
        "}"  { return SC_TOKEN_CLOSE_BLOCK; }

        "->" | "-->" | "==>" | [→⇒] { return slip(s, SC_TOKEN_ARROW, "the arrow is written `=>`", "=>"); }
        "=<" | [≤⩽]   { return slip(s, SC_TOKEN_AT_MOST, "\"at most\" is written `<=`", "<="); }
        [≥⩾]          { return slip(s, SC_TOKEN_AT_LEAST, "\"at least\" is written `>=`", ">="); }
        "<>" | "≠" | "!==" | "~=" { return slip(s, SC_TOKEN_UNEQUAL, "\"differs from\" is written `!=`", "!="); }
        "==="         { return slip(s, SC_TOKEN_EQUAL, "\"equals\" is written `==`", "=="); }
        "&&" | "&"    { return slip(s, SC_TOKEN_AND, "write `and` as a word", "and"); }
        "||" | "|"    { return slip(s, SC_TOKEN_OR, "write `or` as a word", "or"); }
        "!"           { return slip(s, SC_TOKEN_NOT, "write `not` as a word", "not"); }
        [−\u2010-\u2015] { return slip(s, SC_TOKEN_MINUS, "this dash is not the plain minus sign `-`", "-"); }
        [×·]          { return slip(s, SC_TOKEN_STAR, "multiplication is written `*`", "*"); }
        "÷"           { return slip(s, SC_TOKEN_SLASH, "division is written `/`", "/"); }
        "//"          { return slip(s, SC_TOKEN_COMMENT, "a comment starts with `#`", "#"); }
        ";"           { return slip(s, SC_TOKEN_STRAY, "a statement ends with its line, and needs no `;`", NULL); }

        // Without a group that starts with 0, as in `max(1,200)`, these may be two numbers.
        [1-9] digit{0,2} triple* ",0" digit{2} triple* | digit+ ("_" digit+)+
                      { return slip(s, SC_TOKEN_NUMBER, separated, NULL); }
        name ['’] 's' { return slip(s, SC_TOKEN_NAME, possessive, NULL); }
        digit+ name   { return slip(s, SC_TOKEN_NAME, "this is neither a number nor a name, which cannot start with a digit", NULL); }

        curly [^"“”„\r\n]* (curly | ["]) | ["] [^"“”„\r\n]* curly | single [^"'‘’\r\n]* single
                      { return slip(s, SC_TOKEN_TEXT, wrong_quotes, NULL); }
        ["] inside*   { return slip(s, SC_TOKEN_TEXT, "this text has no closing `\"`", NULL); }

        [^]           { return SC_TOKEN_STRAY; }
        *             { return slip(s, SC_TOKEN_STRAY, not_utf8, NULL); }
    */
}

int sc_token_kind(const char *spelling) {
    const unsigned char *text = (const unsigned char *)spelling;
    return scan(&(Scanner){.cursor = text, .limit = text + strlen(spelling)});
}

static bool at_line_end(const Scanner *s) {
    return s->cursor == s->limit || *s->cursor == '\n' || *s->cursor == '\r';
}

/* What is wrong with the encoding of these bytes, or NULL. */
static const char *encoding_mistake(const unsigned char *at, const unsigned char *end) {
    while (at < end) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate(at, end - at, &character);
        if (size < 0 || character == 0)
            return size < 0 ? not_utf8 : has_nul;
        at += size;
    }
    return NULL;
}

static const char *describe_stray(ScArena *arena, const unsigned char *text, size_t length) {
    utf8proc_int32_t character = 0;
    utf8proc_iterate(text, (utf8proc_ssize_t)length, &character);
    if (utf8proc_charwidth(character) == 0 || utf8proc_category(character) == UTF8PROC_CATEGORY_CF)
        return sc_format(arena, "there is an invisible character here (U+%04X): delete it",
                         (unsigned)character);
    return sc_format(arena, "`%.*s` has no meaning in a rule file", (int)length, (const char *)text);
}

static const char *straighten_quotes(ScArena *arena, const char *text, size_t length) {
    const size_t curly = sizeof "“" - 1;
    size_t opening = (unsigned char)text[0] < 0x80 ? 1 : curly;
    size_t closing = (unsigned char)text[length - 1] < 0x80 ? 1 : curly;
    return sc_format(arena, "\"%.*s\"", (int)(length - opening - closing), text + opening);
}

static const char *digits_of(ScArena *arena, const char *text, size_t length) {
    ScText digits = {.arena = arena};
    for (size_t i = 0; i < length; i++)
        if (text[i] >= '0' && text[i] <= '9')
            sc_text_bytes(&digits, &text[i], 1);
    return sc_text_string(&digits);
}

/* Finds the mistakes and fixes that depend on a token's text, not only on its pattern. */
static void inspect(ScArena *arena, Scanner *s, int kind, const unsigned char *start) {
    const char *text = (const char *)start;
    size_t length = (size_t)(s->cursor - start);
    const char *encoding = encoding_mistake(start, s->cursor);
    if (encoding)
        slip(s, kind, encoding, NULL);
    else if (s->mistake == wrong_quotes)
        s->fix = straighten_quotes(arena, text, length);
    else if (s->mistake == possessive)
        s->fix = sc_strndup(arena, text, length - (text[length - 2] == '\'' ? sizeof "'" : sizeof "’"));
    else if (s->mistake == separated)
        s->fix = digits_of(arena, text, length);
    else if (!s->mistake && kind == SC_TOKEN_STRAY)
        s->mistake = describe_stray(arena, start, length);
    else if (kind == SC_TOKEN_NUMBER && !sc_ratio_valid(sc_ratio_parse(text, length)))
        s->mistake = "this number has too many digits";
}

static bool is_utf16(const ScSource *source) {
    return source->length >= 2 &&
           (memcmp(source->text, "\xff\xfe", 2) == 0 || memcmp(source->text, "\xfe\xff", 2) == 0);
}

ScTokenList sc_lex(ScArena *arena, const ScSource *source) {
    const unsigned char *text = (const unsigned char *)source->text;
    Scanner s = {.cursor = text, .limit = text + source->length};
    ScTokenList tokens = {0};
    if (is_utf16(source)) { /* one mistake, rather than one on every line */
        ScToken all = {SC_TOKEN_STRAY, {source, 0, source->length}, .mistake = not_utf8};
        SC_PUSH(arena, tokens, all);
        s.cursor = s.limit;
    }
    for (int kind = SPACE; kind != SC_TOKEN_END;) {
        const unsigned char *start = s.cursor;
        s.mistake = s.fix = NULL;
        kind = scan(&s);
        if (kind == SPACE)
            continue;
        /* No pattern matches bytes that are not UTF-8, but they do not end a comment or a text. */
        if (kind == SC_TOKEN_COMMENT || (kind == SC_TOKEN_TEXT && s.mistake && s.mistake != wrong_quotes))
            while (!at_line_end(&s))
                s.cursor++;
        inspect(arena, &s, kind, start);
        ScSpan span = {source, (uint32_t)(start - text), (uint32_t)(s.cursor - text)};
        SC_PUSH(arena, tokens, (ScToken){kind, span, .mistake = s.mistake, .fix = s.fix});
    }
    sc_mark_continuations(tokens);
    return tokens;
}
