/* Puts a statement from an organiser's words into the language's, by the table in phrases.def. */
#ifndef SC_CORRECT_REWRITE_H
#define SC_CORRECT_REWRITE_H

#include "compiler/correct/wording.h"

typedef struct {
    const char *text; /* NULL if the statement has no one reading */
    const char *note; /* a sentence on a choice that was made, or NULL */
} ScRewritten;

/* What it does not know stays as it was written, so the result may or may not compile. */
ScRewritten sc_rewrite(ScArena *arena, const ScOwnNames *own, const char *text, bool in_format);

#endif
