/* Strings in an arena. */
#ifndef SC_BASE_TEXT_H
#define SC_BASE_TEXT_H

#include "runtime/base/list.h"

#include <stdarg.h>

#ifdef __GNUC__
#define SC_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define SC_PRINTF(format_at, first_at)
#endif

/* A growing string: `ScText text = {.arena = arena}` is empty. */
typedef struct {
    ScArena *arena;
    char *bytes; /* ends in NUL once anything is appended */
    size_t length, capacity;
} ScText;

void sc_text_bytes(ScText *text, const void *bytes, size_t length);
void sc_text_add(ScText *text, const char *string);
void sc_text_repeat(ScText *text, char byte, size_t count);
SC_PRINTF(2, 3) void sc_text_printf(ScText *text, const char *format, ...);
/* Adds what goes before item `index` of `count` in "a, b and c", where `last` is " and ". */
void sc_text_separate(ScText *text, size_t index, size_t count, const char *last);
/* Never NULL. */
const char *sc_text_string(const ScText *text);

const char *sc_join(ScArena *arena, ScStringList strings, const char *separator);
char *sc_strndup(ScArena *arena, const char *bytes, size_t length);
SC_PRINTF(2, 3) const char *sc_format(ScArena *arena, const char *format, ...);
SC_PRINTF(2, 0) const char *sc_vformat(ScArena *arena, const char *format, va_list arguments);

/* ASCII lower case, whatever the locale. */
static inline int sc_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : (unsigned char)byte;
}

/* Equality of strings, either of which may be NULL. */
bool sc_same(const char *a, const char *b);
/* As strcmp, with ASCII letters compared in lower case. */
int sc_compare_caseless(const char *a, const char *b);
/* Whether the word is one of a list such as "csv tsv", in any ASCII case. */
bool sc_is_among(const char *word, const char *list);
/* Whether any of such a list stands anywhere in the text, in the same case. */
bool sc_contains_any(const char *text, const char *list);
/* How the text's first line ends, or NULL if it does not. */
const char *sc_line_end(const char *text);
/* "s" unless count is 1. */
const char *sc_plural(size_t count);

/* As a rule file writes a text: between double quotes, with its escapes. */
const char *sc_quoted(ScArena *arena, const char *text);

#endif
