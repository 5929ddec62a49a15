/* The rules' names and keys in a player's words: `gap.vp` is "VP difference". */
#ifndef SC_SHOW_WORDS_H
#define SC_SHOW_WORDS_H

#include "runtime/grid/grid.h"
#include "runtime/program/program.h"

/* A name as a heading: `top_cut` is "Top cut", and one of two letters is an abbreviation. */
const char *sc_name_words(ScArena *arena, const char *name);
/* Its label, or else its name. */
const char *sc_field_words(ScArena *arena, const ScField *field);
/* A figure of the level, as the rules write it. */
const char *sc_figure_words(ScArena *arena, const ScLevel *level, const char *text);
/* Without its `lowest`. */
const char *sc_key_words(ScArena *arena, const ScLevel *level, const ScKey *key);
/* Of a column of standings. */
const char *sc_column_words(ScArena *arena, const ScLevel *level, const ScGridColumn *column);

#endif
