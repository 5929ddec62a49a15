#include "runtime/grid/escape.h"

#include <inttypes.h>
#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xFFFD, EMOJI_STYLE = 0xFE0F };

typedef struct {
    const char *at, *end;
} Cursor;

static Cursor cursor_on(const char *text) {
    return (Cursor){text, text + strlen(text)};
}

static int32_t next_character(Cursor *cursor) {
    int32_t character = (unsigned char)*cursor->at;
    utf8proc_ssize_t length = 1;
    if (character >= 0x80)
        length =
            utf8proc_iterate((const uint8_t *)cursor->at, cursor->end - cursor->at, &character);
    cursor->at += length > 0 ? length : 1;
    return length > 0 ? character : REPLACEMENT;
}

static void write_character(ScText *out, int32_t character) {
    uint8_t bytes[4];
    sc_text_bytes(out, bytes, (size_t)utf8proc_encode_char(character, bytes));
}

/* The length of the leading run of printable ASCII, which is the whole of most text. */
static size_t plain_length(const Cursor *cursor, const char *except) {
    const char *at = cursor->at;
    while (at < cursor->end && *at >= ' ' && *at <= '~' && !(except && strchr(except, *at)))
        at++;
    return (size_t)(at - cursor->at);
}

/* Copies that run. False when nothing follows it. */
static bool copy_plain(ScText *out, Cursor *cursor, const char *except) {
    size_t length = plain_length(cursor, except);
    sc_text_bytes(out, cursor->at, length);
    cursor->at += length;
    return cursor->at < cursor->end;
}

const char *sc_valid_text(ScArena *arena, const char *text) {
    ScText valid = {.arena = arena};
    for (Cursor cursor = cursor_on(text); copy_plain(&valid, &cursor, NULL);)
        write_character(&valid, next_character(&cursor));
    return sc_text_string(&valid);
}

static int32_t harmless(int32_t c) {
    if (c == '\t' || c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029)
        return ' ';
    bool control = c < ' ' || (c >= 0x7F && c <= 0x9F);
    bool redirects = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return control || redirects ? REPLACEMENT : c;
}

void sc_write_terminal(ScText *out, const char *text) {
    for (Cursor cursor = cursor_on(text); copy_plain(out, &cursor, NULL);)
        write_character(out, harmless(next_character(&cursor)));
}

/* The width of a grapheme once `character` has joined it. */
static size_t widen(size_t width, int32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property(character);
    if (character == EMOJI_STYLE || property->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR)
        return width > 0 ? 2 : property->charwidth;
    if (property->category == UTF8PROC_CATEGORY_MC)
        return width + 1;
    return width > 0 ? width : property->charwidth;
}

size_t sc_display_width(const char *bytes, size_t length) {
    Cursor cursor = {bytes, bytes + length};
    if (plain_length(&cursor, NULL) == length)
        return length;
    size_t before = 0, grapheme = 0;
    for (int32_t previous = 0, state = 0; cursor.at < cursor.end;) {
        int32_t character = harmless(next_character(&cursor));
        if (utf8proc_grapheme_break_stateful(previous, character, &state)) {
            before += grapheme;
            grapheme = 0;
        }
        grapheme = widen(grapheme, character);
        previous = character;
    }
    return before + grapheme;
}

static bool is_word_byte(char byte) {
    return (sc_lower(byte) >= 'a' && sc_lower(byte) <= 'z') || (byte >= '0' && byte <= '9');
}

/* Whether the punctuation at `at` could be read as markup where it stands. */
static bool is_markup(const char *text, const char *at) {
    switch (*at) {
    case '_': return at == text || !is_word_byte(at[-1]) || !is_word_byte(at[1]);
    case ':': return at[1] == '/';
    case '-':
    case '+':
    case '=': return text + strspn(text, " ") == at;
    case '.':
    case ')': return at[1] == ' ' && text + strspn(text, " 0123456789") == at;
    default: return true;
    }
}

void sc_write_markdown(ScText *out, const char *text) {
    for (Cursor cursor = cursor_on(text); copy_plain(out, &cursor, "<>&\\`*[]|~#$_:-+=.)");) {
        const char *at = cursor.at;
        int32_t character = harmless(next_character(&cursor));
        if (character == '<' || character == '>' || character == '&') {
            sc_text_add(out, character == '<' ? "&lt;" : character == '>' ? "&gt;" : "&amp;");
            continue;
        }
        if (character > ' ' && character <= '~' && is_markup(text, at))
            sc_text_add(out, "\\");
        write_character(out, character);
    }
}

void sc_write_terminal_json(ScText *out, const char *json) {
    for (Cursor cursor = cursor_on(json); copy_plain(out, &cursor, NULL);) {
        int32_t character = next_character(&cursor);
        if (harmless(character) != character)
            sc_text_printf(out, "\\u%04" PRIx32, (uint32_t)character);
        else
            write_character(out, character);
    }
}

static bool is_one_of(char byte, const char *bytes) {
    return byte != '\0' && strchr(bytes, byte);
}

bool sc_csv_needs_guard(const char *bytes, size_t length) {
    size_t at = 0;
    while (at < length && is_one_of(bytes[at], "' \""))
        at++;
    return at < length && is_one_of(bytes[at], "=+-@\t\r");
}

/* A spreadsheet that expects another separator ignores the quotes, and splits a cell at these. */
static bool needs_inner_guard(const char *at, const char *end) {
    return is_one_of(at[-1], ",;\t\r\n") && sc_csv_needs_guard(at, (size_t)(end - at));
}

size_t sc_drop_inner_guards(char *bytes, size_t length) {
    if (!memchr(bytes, '\'', length))
        return length;
    size_t kept = 1;
    for (size_t at = 1; at < length; at++)
        if (bytes[at] != '\'' || !needs_inner_guard(bytes + at, bytes + length))
            bytes[kept++] = bytes[at];
    return kept;
}

/* Readers trim the spaces around a bare cell, and look for inner guards only in a quoted one. */
static bool needs_quotes(const char *text, const char *end, char separator) {
    bool needs = text < end && (strpbrk(text, "\"\r\n\t") || strchr(text, separator) ||
                                text[0] == ' ' || end[-1] == ' ');
    for (const char *at = strpbrk(text, ",;"); at && !needs; at = strpbrk(at + 1, ",;"))
        needs = needs_inner_guard(at + 1, end);
    return needs;
}

void sc_write_csv_cell(ScText *out, const char *text, char separator) {
    const char *end = text + strlen(text);
    bool quoted = needs_quotes(text, end, separator);
    sc_text_add(out, quoted ? "\"" : "");
    sc_text_add(out, sc_csv_needs_guard(text, (size_t)(end - text)) ? "'" : "");
    if (!quoted) {
        sc_text_bytes(out, text, (size_t)(end - text));
        return;
    }
    for (const char *at = text; at < end; at++) {
        sc_text_add(out, at > text && needs_inner_guard(at, end) ? "'" : "");
        sc_text_bytes(out, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    }
    sc_text_add(out, "\"");
}
