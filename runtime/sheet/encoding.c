/* iconv does all the converting. What is left here is to give it the encoding's name. */
#include "runtime/sheet/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <utf8proc.h>

/* No byte grows to more than this many, in either direction. */
enum { MOST_GROWTH = 3 };
/* How much of a file, from its first byte that is not ASCII, shows whether it is UTF-8. */
enum { SAMPLE_BYTES = 1 << 17 };

static const ScEncoding UTF8 = {"UTF-8", 0, 1};

static size_t ascii_length(const char *bytes, size_t length) {
    enum { STRIDE = 256 }; /* without a branch, so that the compiler vectorises it */
    size_t at = 0;
    for (; at + STRIDE <= length; at += STRIDE) {
        unsigned char bits = 0;
        for (size_t i = 0; i < STRIDE; i++)
            bits |= (unsigned char)bytes[at + i];
        if (bits >= 0x80)
            break;
    }
    while (at < length && (unsigned char)bytes[at] < 0x80)
        at++;
    return at;
}

/* One accented letter in UTF-8 rules it out. A file that mixes the two then has its other names
   refused, where Windows-1252 would take any bytes and make two entrants of one. */
static bool is_windows_1252(const char *bytes, size_t length) {
    size_t first = ascii_length(bytes, length);
    int32_t code;
    for (size_t at = first; at < length && at - first < SAMPLE_BYTES; at++)
        if (utf8proc_iterate((const uint8_t *)bytes + at, (ptrdiff_t)(length - at), &code) > 1)
            return false;
    return first < length;
}

ScEncoding sc_encoding_of(const char *bytes, size_t length) {
    if (length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0)
        return (ScEncoding){"UTF-8", 3, 1};
    if (length >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0)
        return (ScEncoding){"UTF-16LE", 2, 2};
    if (length >= 2 && memcmp(bytes, "\xfe\xff", 2) == 0)
        return (ScEncoding){"UTF-16BE", 2, 2};
    /* Without a mark, UTF-16 shows in the zero half of each Latin letter. */
    if (length >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3])
        return (ScEncoding){bytes[0] ? "UTF-16LE" : "UTF-16BE", 0, 2};
    return is_windows_1252(bytes, length) ? (ScEncoding){"Windows-1252", 0, 1} : UTF8;
}

static bool is_utf8_throughout(const char *bytes, size_t length) {
    ptrdiff_t step = 0;
    int32_t code;
    for (size_t at = 0; step >= 0 && (at += ascii_length(bytes + at, length - at)) < length;
         at += (size_t)step)
        step = utf8proc_iterate((const uint8_t *)bytes + at, (ptrdiff_t)(length - at), &code);
    return step >= 0;
}

ScEncoding sc_encoding_or(const char *other, const char *bytes, size_t length) {
    ScEncoding found = sc_encoding_of(bytes, length);
    return !other || found.mark > 0 || found.unit > 1 || is_utf8_throughout(bytes, length)
               ? found
               : (ScEncoding){other, 0, 1};
}

/* After a slash, iconv takes orders to drop or change what it cannot convert. */
bool sc_is_encoding(const char *name) {
    if (!*name || strchr(name, '/'))
        return false;
    iconv_t converter = iconv_open(UTF8.name, name);
    return (intptr_t)converter != -1 && iconv_close(converter) == 0;
}

/* Appends the bytes in another encoding. False if any could not be converted: 0xff, which UTF-8
   never has, then takes their place, since to drop them could turn one name into another. */
static bool convert(ScText *out, const char *bytes, size_t length, ScEncoding from, ScEncoding to) {
    if (sc_same(from.name, to.name)) {
        sc_text_bytes(out, bytes, length);
        return true;
    }
    size_t room = MOST_GROWTH * length;
    out->bytes = sc_list_reserve(out->arena, out->bytes, &out->capacity, out->length + room + 1, 1);
    iconv_t converter = iconv_open(to.name, from.name);
    if ((intptr_t)converter == -1) {
        if (errno == ENOMEM)
            sc_out_of_memory(out->arena);
        sc_text_bytes(out, bytes, length); /* for a reader to refuse */
        return false;
    }
    char *in = (char *)bytes, *end = out->bytes + out->length;
    bool is_exact = true;
    while (iconv(converter, &in, &length, &end, &room) != 0) {
        size_t skipped = from.unit < length ? from.unit : length;
        is_exact = false;
        if (room == 0)
            break;
        in += skipped;
        length -= skipped;
        *end++ = '\xff';
        room--;
    }
    (void)iconv(converter, NULL, NULL, &end, &room); /* a letter that awaits its accent */
    (void)iconv_close(converter);
    *end = '\0';
    out->length = (size_t)(end - out->bytes);
    return is_exact;
}

ScText sc_decode(ScArena *arena, const char *bytes, size_t length) {
    return sc_decode_as(arena, bytes, length, sc_encoding_of(bytes, length));
}

ScText sc_decode_as(ScArena *arena, const char *bytes, size_t length, ScEncoding encoding) {
    ScText text = {.arena = arena};
    (void)convert(&text, bytes + encoding.mark, length - encoding.mark, encoding, UTF8);
    return text;
}

bool sc_encode(ScText *out, const char *text, size_t length, ScEncoding encoding) {
    return convert(out, text, length, UTF8, encoding);
}
