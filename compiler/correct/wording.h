/* A statement as a row of words, for patterns to match. It need not parse: each word is placed in
   a part of its statement by the keyword and the arrow alone. */
#ifndef SC_CORRECT_WORDING_H
#define SC_CORRECT_WORDING_H

#include "compiler/resolve/rulebook.h"
#include "grammar/token.h"

/* Where a word stands, as bits. */
enum {
    SC_AT_START = 1 << 0,
    SC_AT_CONDITION = 1 << 1,
    SC_AT_ARROWLESS = 1 << 2, /* also, in a rule that has no arrow yet */
    SC_AT_ACTION = 1 << 3,
    SC_AT_KEY = 1 << 4,
    SC_AT_VALUE = 1 << 5, /* of a param or a measure, or in a key's function */
    SC_AT_OPTION = 1 << 6,
    SC_AT_EXAMPLE = 1 << 7,
    SC_AT_TIER = 1 << 8,
    SC_AT_OTHER = 1 << 9,
    /* An action also has what its condition says: */
    SC_AT_AHEAD = 1 << 10,        /* this side is the winner */
    SC_AT_BEHIND = 1 << 11,       /* it is the loser */
    SC_AT_EITHER = 1 << 12,       /* it could be either, as both sides take the line */
    SC_AT_FEAT = 1 << 13,         /* it did something beside the result, which earns a bonus */
    SC_AT_FORMAT_START = 1 << 14, /* also, at the start of a line of a `format` */
};

typedef struct {
    int kind; /* a statement ends in SC_TOKEN_END */
    const char *key;
    uint32_t start, end;
    unsigned places;
    bool is_first;          /* of its part */
    const ScSymbol *symbol; /* that the rules declare under this name, or NULL */
} ScLineWord;

/* The names that the rules declare, less the prelude's. */
typedef struct {
    const ScRulebook *book;
    ScMap names;     /* keys, to indices of the book's symbols */
    ScMap spellings; /* the same for `victory points` and `vps`, as ways to write `vp` */
} ScOwnNames;

typedef struct {
    const char *text;
    SC_LIST(ScLineWord) words;
} ScWordedLine;

ScOwnNames sc_own_names(ScArena *arena, const ScRulebook *book);
/* What one of its maps has for the key, or NULL. */
const ScSymbol *sc_own_name(const ScOwnNames *own, const ScMap *map, const char *key,
                            size_t length);

/* The text with plain signs, quotes and numbers in place of those that the lexer refuses. */
const char *sc_plainly_typed(ScArena *arena, const char *text);
ScWordedLine sc_read_wording(ScArena *arena, const ScOwnNames *own, const char *text);

#endif
