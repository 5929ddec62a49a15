/* A backtracking matcher for the patterns of phrases.def, which says how they are written. */
#include "compiler/correct/rewrite.h"

#include "compiler/resolve/resolver.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    unsigned places;
    const char *pattern, *replacement, *note;
} Phrase;

static const Phrase phrases[] = {
#include "compiler/correct/phrases.def"
};

enum { MOST_WORDS = 120, MOST_REPLACEMENTS = 200, LONGEST_NAME = 4 /* in words */ };

typedef struct {
    const char *bytes; /* NULL if there are none */
    size_t length;
} Stretch;

typedef struct {
    ScArena *arena;
    const ScOwnNames *own;
    bool in_format;
    ScWordedLine line;
    Stretch captures['Z' - 'A' + 1];
    const ScLineWord *from, *to; /* the words to replace */
} Matcher;

/* Classes. Each function gives the number of words that it takes from `word` on, or 0. */

static bool is_a(const ScLineWord *word, ScSymbolKind kind) {
    return word->symbol && word->symbol->kind == kind;
}

/* A name whose declaration could not be read is most likely a point. */
static bool is_point(const ScLineWord *word) {
    return is_a(word, SC_SYMBOL_FIELD) || is_a(word, SC_SYMBOL_BROKEN);
}

static size_t amount_at(const ScLineWord *word) {
    if (word->kind != SC_TOKEN_NUMBER)
        return is_a(word, SC_SYMBOL_PARAM);
    if (word[1].kind != SC_TOKEN_PERCENT)
        return 1;
    size_t whole = word[2].kind == SC_TOKEN_OF ? 3 : 2;
    return word[whole].symbol || (whole == 3 && word[whole].kind == SC_TOKEN_NAME) ? whole + 1 : 2;
}

static size_t signed_amount_at(const ScLineWord *word) {
    size_t sign = word->kind == SC_TOKEN_MINUS, length = amount_at(word + sign);
    return length ? sign + length : 0;
}

static size_t value_at(const ScLineWord *word) {
    if (!sc_token_is_name(word->kind))
        return 0;
    size_t length = word[1].kind == SC_TOKEN_DOT && sc_token_is_name(word[2].kind) ? 3 : 1;
    int next = word[length].kind;
    size_t more = next >= SC_TOKEN_PLUS && next <= SC_TOKEN_SLASH ? value_at(word + length + 1) : 0;
    return more ? length + 1 + more : length;
}

static size_t named(const ScSymbol *symbol, size_t words, Stretch *name) {
    if (symbol)
        *name = (Stretch){symbol->name.text, strlen(symbol->name.text)};
    return symbol ? words : 0;
}

/* `victory points` for `vp "Victory Points"`, `red cards` for `red_cards`, `goal` for `goals`. */
static size_t long_name_at(const Matcher *m, const ScLineWord *word, Stretch *name) {
    ScText words = {.arena = m->arena};
    size_t found = 0;
    for (size_t i = 0; i < LONGEST_NAME && word[i].kind >= SC_TOKEN_AND; i++) {
        sc_text_printf(&words, "%s%s", i ? " " : "", word[i].key);
        const ScSymbol *symbol = sc_own_name(m->own, &m->own->spellings, words.bytes, words.length);
        if (symbol && (i > 0 || (!word->symbol && !sc_is_built_in(word->key) &&
                                 word[1].kind != SC_TOKEN_OPEN)))
            found = named(symbol, i + 1, name);
    }
    return found;
}

/* `victory points` for `vp`, `margin of victory` for `mov`, `objective` for `obj`. */
static size_t unshortened_name_at(const Matcher *m, const ScLineWord *word, Stretch *name) {
    enum { SHORTEST_STEM = 3, SHORTEST_ENDING = 5 };
    const ScMap *names = &m->own->names;
    if (word->kind != SC_TOKEN_NAME || word->symbol || sc_is_built_in(word->key) ||
        strpbrk(word->key, "_0123456789"))
        return 0;
    size_t words = sc_is_among(word[1].key, "point points")                       ? 2
                   : word[1].kind == SC_TOKEN_OF && word[2].kind == SC_TOKEN_NAME ? 3
                                                                                  : 0;
    char initials[3];
    for (size_t i = 0; i < words; i++)
        initials[i] = word[i].key[0];
    const ScSymbol *symbol = words ? sc_own_name(m->own, names, initials, words) : NULL;
    if (symbol) /* One with a long name stands for that alone. */
        return symbol->statement && symbol->statement->text.text ? 0 : named(symbol, words, name);
    for (size_t stem = SHORTEST_STEM; !symbol && stem + SHORTEST_ENDING <= strlen(word->key);
         stem++)
        symbol = sc_own_name(m->own, names, word->key, stem);
    return named(symbol, 1, name);
}

/* Params have no value here, and are taken to be in order. */
static bool is_above(const Matcher *m, const ScLineWord *word, Stretch low) {
    char *end = NULL;
    long long high = strtoll(m->line.text + word->start, &end, 10);
    return end == m->line.text + word->start || *end == '.' || high > strtoll(low.bytes, NULL, 10);
}

static size_t class_at(const Matcher *m, char class, const ScLineWord *word, Stretch *name) {
    switch (class) {
    case 'A': return is_a(word, SC_SYMBOL_PARAM);
    case 'B': return word->kind >= SC_TOKEN_LESS && word->kind <= SC_TOKEN_UNEQUAL;
    case 'C': return is_point(word) && !word->symbol->statement && !word->symbol->in_team;
    case 'D':
    case 'E': return word->kind == SC_TOKEN_NUMBER;
    case 'I': return unshortened_name_at(m, word, name);
    case 'J': return signed_amount_at(word);
    case 'K': return is_above(m, word, m->captures['J' - 'A']) ? signed_amount_at(word) : 0;
    case 'L': return long_name_at(m, word, name);
    case 'M':
    case 'N': return amount_at(word);
    case 'P':
    case 'Q': return is_point(word);
    case 'S': return sc_is_among(word->key, "self opp winner loser");
    case 'T': return word->kind == SC_TOKEN_TEXT;
    case 'U': return word->kind == SC_TOKEN_NAME && !word->symbol;
    case 'V':
    case 'W': return sc_token_is_name(word->kind);
    default: return value_at(word);
    }
}

/* Patterns */

/* Where the rules' own names can be read, they are never taken for an organiser's words. */
static size_t literal_at(const char *literal, const char *end, const ScLineWord *word) {
    enum { NAMELESS = SC_AT_OPTION | SC_AT_TIER | SC_AT_OTHER };
    size_t count = 0;
    for (; literal < end; count++, word++) {
        size_t length = strlen(word->key);
        bool is_keyword = word->places & SC_AT_START && word->kind != SC_TOKEN_NAME;
        if (!word->kind || strncmp(literal, word->key, length) != 0 ||
            (literal + length != end && literal[length] != '~') ||
            (word->symbol && !(word->places & NAMELESS) && !is_keyword))
            return 0;
        literal += length + (literal + length != end);
    }
    return count;
}

static bool starts_item(const ScLineWord *word) {
    return word->is_first || sc_is_among(word[-1].key, ", ( and or not lowest where");
}

static bool ends_item(const ScLineWord *word) {
    return !word->kind || word->kind == SC_TOKEN_TEXT || word->kind == SC_TOKEN_COMMENT ||
           sc_is_among(word->key, ", ) and or where =>");
}

static bool matches(Matcher *m, const char *pattern, const ScLineWord *word);

static Stretch stretch_of(const Matcher *m, const ScLineWord *word, size_t count) {
    return (Stretch){m->line.text + word->start, count ? word[count - 1].end - word->start : 0};
}

/* A letter that has been captured before must stand for the same text again. */
static bool captures(Matcher *m, char letter, Stretch text, const char *rest,
                     const ScLineWord *next) {
    Stretch *capture = &m->captures[letter - 'A'], before = *capture;
    if (before.bytes &&
        (before.length != text.length || memcmp(before.bytes, text.bytes, text.length) != 0))
        return false;
    *capture = text;
    if (matches(m, rest, next))
        return true;
    *capture = before;
    return false;
}

static bool matches_run(Matcher *m, char letter, const char *rest, const ScLineWord *word) {
    for (size_t count = 0; !captures(m, letter, stretch_of(m, word, count), rest, word + count);
         count++)
        if (!word[count].kind || word[count].kind == SC_TOKEN_IF)
            return false;
    return true;
}

static bool matches_choice(Matcher *m, const char *choice, const char *end, const char *rest,
                           const ScLineWord *word) {
    for (const char *stop = NULL; choice < end; choice = stop + (stop < end)) {
        stop = memchr(choice, '|', (size_t)(end - choice));
        stop = stop ? stop : end;
        bool is_class = *choice >= 'A' && *choice <= 'Z';
        Stretch name = {0};
        size_t count =
            is_class ? class_at(m, *choice, word, &name) : literal_at(choice, stop, word);
        if (count > 0 && !name.bytes)
            name = stretch_of(m, word, count);
        if (count > 0 && (is_class ? captures(m, *choice, name, rest, word + count)
                                   : matches(m, rest, word + count)))
            return true;
    }
    return false;
}

static bool matches(Matcher *m, const char *pattern, const ScLineWord *word) {
    const char *end = pattern + strcspn(pattern, " "), *rest = end + (*end == ' ');
    switch (*pattern) {
    case '\0': m->to = word; return true;
    case '^': return starts_item(word) && matches(m, rest, word);
    case '$': return (pattern[1] == '$' ? !word->kind : ends_item(word)) && matches(m, rest, word);
    case '#': return !matches_choice(m, pattern + 1, end, "", word) && matches(m, rest, word);
    case 'R':
    case 'Z': return matches_run(m, *pattern, rest, word);
    case '@':
    case '&':
        if (!matches(m, rest, word))
            return false;
        *(*pattern == '@' ? &m->from : &m->to) = word;
        return true;
    default: break;
    }
    bool is_optional = end[-1] == '?';
    return matches_choice(m, pattern, end - is_optional, rest, word) ||
           (is_optional && matches(m, rest, word));
}

/* Replacing */

static Stretch name_of_field(const ScLevelRules *level, uint32_t field) {
    const char *name = field == SC_NONE ? "?" : level->fields.items[field].field.name;
    return (Stretch){name, strlen(name)};
}

static bool is_entered_gap(const ScTerm *term, const void *level) {
    return term->kind == SC_TERM_FEED && term->feed.kind == SC_FEED_FIELD &&
           term->feed.view == SC_VIEW_GAP &&
           ((const ScLevelRules *)level)->fields.items[term->feed.index].field.origin ==
               SC_ORIGIN_ENTERED;
}

/* The entered point whose gap the first win condition reads, or else that of a bare `gap`. */
static uint32_t deciding_field(const ScLevelRules *level) {
    SC_EACH(const ScRule, rule, level->rules) {
        const ScBranch *branch = rule->branches.items;
        SC_EACH(const ScAction, action, branch->actions) {
            if (action->effect != SC_EFFECT_OUTCOME)
                continue;
            const ScTerm *gap = sc_term_find(branch->condition, is_entered_gap, level);
            return gap ? gap->feed.index : level->gap_field;
        }
    }
    return level->gap_field;
}

static Stretch meaning_of(const Matcher *m, char letter) {
    const ScLevelRules *games = &m->own->book->games;
    if (letter == 'F' || letter == 'G')
        return name_of_field(games, letter == 'F' ? games->primary : games->gap_field);
    if (letter != 'H')
        return m->captures[letter - 'A'];
    uint32_t field = deciding_field(games);
    const char *suffix = field == games->gap_field
                             ? ""
                             : sc_format(m->arena, ".%s", name_of_field(games, field).bytes);
    return (Stretch){suffix, strlen(suffix)};
}

static const char *filled_in(const Matcher *m, const char *replacement) {
    ScText text = {.arena = m->arena};
    for (const char *at = replacement; *at; at++) {
        Stretch part = *at >= 'A' && *at <= 'Z' ? meaning_of(m, *at) : (Stretch){at, 1};
        if (part.length > 0)
            sc_text_bytes(&text, part.bytes, part.length);
        else if (at > replacement && at[-1] == ' ' && at[1] == ' ')
            at++;
    }
    return sc_text_string(&text);
}

/* Appends with the one space, or none, that belongs between the two. */
static void add_spaced(ScText *text, const char *more) {
    more += strspn(more, " \t");
    size_t kept = text->length;
    while (kept > 0 && strchr(" \t", text->bytes[kept - 1]))
        kept--;
    if (kept > 0 && text->bytes[kept - 1] != '\n') {
        bool is_sign = kept == text->length && strchr("+-", text->bytes[kept - 1]);
        text->length = kept;
        if (*more && !is_sign && !strchr("(.", text->bytes[kept - 1]) && !strchr(",).%\r\n", *more))
            sc_text_add(text, " ");
    }
    sc_text_add(text, more);
}

/* Returns the index of the word from which to look on, which was `next` before. */
static size_t replace(Matcher *m, const char *replacement, size_t next) {
    const char *filled = filled_in(m, replacement);
    Stretch old = stretch_of(m, m->from, (size_t)(m->to - m->from));
    if (sc_compare_caseless(filled, sc_strndup(m->arena, old.bytes, old.length)) == 0)
        return next;
    ScText text = {.arena = m->arena};
    sc_text_bytes(&text, m->line.text, m->from->start);
    if (*filled)
        add_spaced(&text, filled);
    size_t end = text.length;
    const char *rest = old.bytes + old.length;
    if (*rest == '(' && *filled) { /* after a function's name */
        sc_text_add(&text, rest);
    } else {
        sc_text_add(&text, *filled && !sc_same(filled, "\n") ? " " : "");
        add_spaced(&text, rest);
    }
    m->line = sc_read_wording(m->arena, m->own, sc_text_string(&text));
    for (next = 0; next < m->line.words.count && m->line.words.items[next].start < end;)
        next++;
    return next;
}

static bool applies(Matcher *m, const Phrase *phrase, const ScLineWord *word) {
    unsigned in_block = m->in_format && word->places & SC_AT_START ? SC_AT_FORMAT_START : 0;
    if (!((word->places | in_block) & phrase->places))
        return false;
    memset(m->captures, 0, sizeof m->captures);
    m->from = word;
    return matches(m, phrase->pattern, word);
}

ScRewritten sc_rewrite(ScArena *arena, const ScOwnNames *own, const char *text, bool in_format) {
    Matcher m = {arena, own, in_format,
                 .line = sc_read_wording(arena, own, sc_plainly_typed(arena, text))};
    const char *note = NULL;
    size_t replacements = 0;
    for (const Phrase *phrase = phrases; phrase < phrases + SC_COUNT(phrases); phrase++) {
        for (size_t at = 0; at < m.line.words.count;) {
            if (m.line.words.count > MOST_WORDS)
                return (ScRewritten){0};
            if (!applies(&m, phrase, &m.line.words.items[at++]))
                continue;
            if (!phrase->replacement || ++replacements > MOST_REPLACEMENTS)
                return (ScRewritten){0};
            at = replace(&m, phrase->replacement, at);
            note = phrase->note ? phrase->note : note;
        }
    }
    return (ScRewritten){m.line.text, note};
}
