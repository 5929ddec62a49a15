/* Words that are nearly the same. Nothing here decides that two names match: it only finds what a
   message should ask about. */
#ifndef SC_BASE_SUGGEST_H
#define SC_BASE_SUGGEST_H

#include "runtime/base/text.h"

/* Start with `ScSuggestion near = {.word = typed}`, then offer each candidate. */
typedef struct {
    const char *word;
    const char *best; /* NULL while nothing is near enough */
    size_t distance;
} ScSuggestion;

void sc_suggest(ScSuggestion *suggestion, const char *candidate);
/* "did you mean `WORD`?", or `otherwise` if the word is NULL. */
const char *sc_nearest_hint(ScArena *arena, const char *word, const char *otherwise);

/* The bytes inserted, dropped, changed or swapped between two words, whatever their ASCII case.
   Any distance above `limit` is returned as limit + 1. */
size_t sc_edit_distance(const char *a, const char *b, size_t limit);

/* Such as "l" for `ł`, whose stroke Unicode does not take off. NULL for most characters. */
const char *sc_plain_spelling(int32_t code);

/* What is left of a key without its accents, punctuation and spaces, in place of the text. Names
   with one skeleton are twins: most likely one name, typed in two ways. */
void sc_name_skeleton(const char *key, ScText *skeleton);

typedef struct {
    int32_t codes[128];
} ScBareName;
/* A key as it would be typed without accents, which may lie in `room`. A long key is left alone. */
const char *sc_without_accents(const char *key, ScBareName *room);

#endif
