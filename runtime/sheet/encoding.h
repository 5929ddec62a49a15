/* The one way from a file's bytes to UTF-8 text, and back. A file is in UTF-8 or UTF-16, with or
   without a byte order mark, or else in Windows-1252 or one that is named. Its bytes need no NUL
   after them. */
#ifndef SC_SHEET_ENCODING_H
#define SC_SHEET_ENCODING_H

#include "runtime/base/text.h"

typedef struct {
    const char *name; /* as both iconv and messages call it */
    size_t mark;      /* the length of the file's byte order mark, or 0 */
    size_t unit;      /* the length of its shortest character */
} ScEncoding;

ScEncoding sc_encoding_of(const char *bytes, size_t length);

/* The same, with another encoding, unless it is NULL, for a file that is not Unicode throughout. */
ScEncoding sc_encoding_or(const char *other, const char *bytes, size_t length);
/* Whether iconv has an encoding of this name. */
bool sc_is_encoding(const char *name);
/* Whether the bytes after the mark are the text already. */
static inline bool sc_is_utf8(ScEncoding encoding) {
    return sc_same(encoding.name, "UTF-8");
}

/* A copy of a whole file's text, less any mark. Whatever is no character stays invalid in UTF-8:
   it does no harm in a note, and a reader that needs it can give the line. */
ScText sc_decode(ScArena *arena, const char *bytes, size_t length);
ScText sc_decode_as(ScArena *arena, const char *bytes, size_t length, ScEncoding encoding);

/* Appends UTF-8 text in the encoding. False if that has no way to write it. */
bool sc_encode(ScText *out, const char *text, size_t length, ScEncoding encoding);

#endif
