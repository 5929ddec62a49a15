#include "runtime/base/text.h"

#include "runtime/base/list.h"

#include <stdio.h>
#include <string.h>

/* Lengthens the text and returns the new part, for the caller to fill. */
static char *extend(ScText *text, size_t length) {
    text->bytes =
        sc_list_reserve(text->arena, text->bytes, &text->capacity, text->length + length + 1, 1);
    text->length += length;
    text->bytes[text->length] = '\0';
    return text->bytes + text->length - length;
}

void sc_text_bytes(ScText *text, const void *bytes, size_t length) {
    char *room = extend(text, length);
    if (length > 0)
        memcpy(room, bytes, length);
}

void sc_text_add(ScText *text, const char *string) {
    sc_text_bytes(text, string, strlen(string));
}

void sc_text_repeat(ScText *text, char byte, size_t count) {
    memset(extend(text, count), byte, count);
}

SC_PRINTF(2, 0) static void add_formatted(ScText *text, const char *format, va_list arguments) {
    char room[256]; /* most text fits, and is then formatted only once */
    va_list trial;
    va_copy(trial, arguments);
    int length = vsnprintf(room, sizeof room, format, trial);
    va_end(trial);
    if (length >= (int)sizeof room)
        (void)vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, arguments);
    else if (length > 0)
        sc_text_bytes(text, room, (size_t)length);
}

void sc_text_printf(ScText *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, format, arguments);
    va_end(arguments);
}

void sc_text_separate(ScText *text, size_t index, size_t count, const char *last) {
    if (index > 0)
        sc_text_add(text, index + 1 == count ? last : ", ");
}

const char *sc_text_string(const ScText *text) {
    return text->bytes ? text->bytes : "";
}

const char *sc_join(ScArena *arena, ScStringList strings, const char *separator) {
    ScText text = {.arena = arena};
    for (size_t i = 0; i < strings.count; i++)
        sc_text_printf(&text, "%s%s", i > 0 ? separator : "", strings.items[i]);
    return sc_text_string(&text);
}

char *sc_strndup(ScArena *arena, const char *bytes, size_t length) {
    char *copy = sc_grow(arena, NULL, 0, length + 1, 1);
    copy[length] = '\0';
    return length > 0 ? memcpy(copy, bytes, length) : copy;
}

const char *sc_vformat(ScArena *arena, const char *format, va_list arguments) {
    ScText text = {.arena = arena};
    add_formatted(&text, format, arguments);
    return sc_text_string(&text);
}

const char *sc_format(ScArena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *string = sc_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

bool sc_same(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

int sc_compare_caseless(const char *a, const char *b) {
    while (*a && sc_lower(*a) == sc_lower(*b)) {
        a++;
        b++;
    }
    return sc_lower(*a) - sc_lower(*b);
}

bool sc_is_among(const char *word, const char *list) {
    for (const char *at = list; *at; at += *at == ' ') {
        size_t length = strcspn(at, " "), same = 0;
        while (same < length && sc_lower(word[same]) == sc_lower(at[same]))
            same++;
        if (same == length && !word[same])
            return true;
        at += length;
    }
    return false;
}

bool sc_contains_any(const char *text, const char *list) {
    for (const char *part = list; *part; part += *part == ' ') {
        size_t length = strcspn(part, " ");
        for (const char *at = text; *at; at++)
            if (strncmp(at, part, length) == 0)
                return true;
        part += length;
    }
    return false;
}

const char *sc_line_end(const char *text) {
    const char *end = strpbrk(text, "\r\n");
    return !end ? NULL : *end == '\n' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

const char *sc_plural(size_t count) {
    return count == 1 ? "" : "s";
}

const char *sc_quoted(ScArena *arena, const char *text) {
    ScText quoted = {.arena = arena};
    sc_text_add(&quoted, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            sc_text_add(&quoted, "\\");
        sc_text_bytes(&quoted, text, 1);
    }
    sc_text_add(&quoted, "\"");
    return quoted.bytes;
}
