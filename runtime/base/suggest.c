#include "runtime/base/suggest.h"

#include "runtime/base/name.h"

#include <string.h>
#include <utf8proc.h>

enum { LONGEST = 96 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

size_t sc_edit_distance(const char *a, const char *b, size_t limit) {
    size_t a_length = strlen(a), b_length = strlen(b);
    if (b_length > LONGEST || a_length > b_length + limit || b_length > a_length + limit)
        return limit + 1;
    size_t rows[3][LONGEST + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t changed = above[j - 1] + (sc_lower(a[i - 1]) != sc_lower(b[j - 1]));
            row[j] = least(changed, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && sc_lower(a[i - 1]) == sc_lower(b[j - 2]) &&
                sc_lower(a[i - 2]) == sc_lower(b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return least(rows[a_length % 3][b_length], limit + 1);
}

void sc_suggest(ScSuggestion *suggestion, const char *candidate) {
    size_t length = strlen(suggestion->word);
    size_t limit = length < 2 ? 0 : (length + 1) / 3;
    size_t distance = sc_edit_distance(suggestion->word, candidate, limit);
    if (distance <= limit && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *sc_nearest_hint(ScArena *arena, const char *word, const char *otherwise) {
    return word ? sc_format(arena, "did you mean `%s`?", word) : otherwise;
}

static bool is_digit(int32_t code) {
    return code >= '0' && code <= '9';
}

/* The marks of other scripts, such as Devanagari's vowels, are letters in their own right. */
static bool is_accent(int32_t code) {
    return code >= 0x300 && code <= 0x36f;
}

static bool is_punctuation(int32_t code) {
    utf8proc_category_t category = utf8proc_category(code);
    return (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO) || code == ' ' ||
           code == '`' || code == U'´' || code == U'ʼ' || code == U'ʻ';
}

const char *sc_plain_spelling(int32_t code) {
    static const struct {
        int32_t code;
        const char *plain;
    } struck[] = {{U'ø', "o"}, {U'ł', "l"}, {U'đ', "d"},  {U'ð', "d"},
                  {U'ħ', "h"}, {U'ı', "i"}, {U'æ', "ae"}, {U'œ', "oe"}};
    for (size_t i = 0; i < SC_COUNT(struck); i++)
        if (code == struck[i].code)
            return struck[i].plain;
    return NULL;
}

static void add_without_accents(ScText *out, int32_t code) {
    const char *plain = sc_plain_spelling(code);
    if (plain) {
        sc_text_add(out, plain);
        return;
    }
    int32_t parts[4]; /* no character has more */
    ptrdiff_t count =
        utf8proc_decompose_char(code, parts, SC_COUNT(parts), UTF8PROC_DECOMPOSE, NULL);
    for (ptrdiff_t i = 0; i < count && i < (ptrdiff_t)SC_COUNT(parts); i++) {
        uint8_t bytes[4];
        if (!is_accent(parts[i]))
            sc_text_bytes(out, bytes, (size_t)utf8proc_encode_char(parts[i], bytes));
    }
}

/* Punctuation stays where it means something: between numbers, and in a grade such as `A-`. */
void sc_name_skeleton(const char *key, ScText *skeleton) {
    skeleton->length = 0;
    bool after_digit = false;
    for (const char *at = key; *at;) {
        size_t plain = 0;
        while (is_digit(at[plain]) || (at[plain] >= 'a' && at[plain] <= 'z'))
            plain++;
        if (plain > 0) {
            sc_text_repeat(skeleton, ' ', after_digit && is_digit(*at));
            sc_text_bytes(skeleton, at, plain);
            at += plain;
            after_digit = is_digit(at[-1]);
            continue;
        }
        int32_t code = (unsigned char)*at;
        ptrdiff_t size = code < 0x80 ? 1 : utf8proc_iterate((const uint8_t *)at, -1, &code);
        at += size > 0 ? size : 1;
        if (size > 0 && (!is_punctuation(code) || (code == '-' && !*at))) {
            add_without_accents(skeleton, code);
            after_digit = false;
        }
    }
    sc_text_add(skeleton, skeleton->length == 0 ? key : "");
}

const char *sc_without_accents(const char *key, ScBareName *room) {
    const utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_STRIPMARK;
    const ptrdiff_t most = SC_COUNT(room->codes) - 1;
    if (sc_is_ascii(key, strlen(key)))
        return key;
    ptrdiff_t count = utf8proc_decompose((const uint8_t *)key, 0, room->codes, most, options);
    if (count < 0 || count > most || utf8proc_reencode(room->codes, count, options) < 0)
        return key;
    return (const char *)room->codes;
}
