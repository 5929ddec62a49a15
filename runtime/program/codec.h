/* Reads or writes the numbers, strings and lists of a bytecode file. One description of the layout
   serves both ways, so the two cannot drift apart.

   A flag or an enum is a number, and a ratio is two signed ones. A string or a list is a count and
   then its bytes or items. An optional string has a flag before it. */
#ifndef SC_PROGRAM_CODEC_H
#define SC_PROGRAM_CODEC_H

#include "runtime/base/list.h"
#include "runtime/base/text.h"

typedef struct {
    ScArena *arena;
    ScText *out;      /* NULL when reading */
    uint32_t version; /* of the layout */
    const unsigned char *at, *end;
    size_t depth; /* of nested lists */
    bool failed;  /* from then on, everything reads as 0 */
} ScCodec;

/* A number up to `most`. Returns what was read, or what it was given to write. */
uint64_t sc_code_number(ScCodec *codec, uint64_t value, uint64_t most);
void sc_code_index(ScCodec *codec, uint32_t *value);
void sc_code_flag(ScCodec *codec, bool *value);
void sc_code_signed(ScCodec *codec, int64_t *value);
void sc_code_ratio(ScCodec *codec, ScRatio *value);
void sc_code_string(ScCodec *codec, const char **string);
void sc_code_optional_string(ScCodec *codec, const char **string);
/* A list's length. When reading, returns room for its items. */
void *sc_code_items(ScCodec *codec, void *items, size_t *count, size_t size);

#define SC_CODE_ENUM(codec, value, last) ((value) = sc_code_number((codec), (value), (last)))

#define SC_CODE_LIST(codec, list, code_item)                                                       \
    do {                                                                                           \
        (list).items = sc_code_items((codec), (list).items, &(list).count, sizeof *(list).items);  \
        for (size_t each = 0; each < (list).count; each++)                                         \
            code_item((codec), &(list).items[each]);                                               \
    } while (0)

#endif
