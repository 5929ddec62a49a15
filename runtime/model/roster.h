/* The people, or the teams, who take part. Each has one key, and keeps their number for good. */
#ifndef SC_MODEL_ROSTER_H
#define SC_MODEL_ROSTER_H

#include "runtime/base/map.h"
#include "runtime/base/name.h"
#include "runtime/base/suggest.h"

typedef struct {
    bool given;
    ScRatio number;
    const char *text, *key;
} ScTraitValue;

typedef struct {
    const char *name; /* as first written */
    const char *key;  /* the same for every spelling of the name; lots and listing order use it */
    ScTraitValue *traits;         /* one for each of the program's traits, or NULL */
    uint32_t line;                /* in the entrants file, or 0 if not listed there */
    uint32_t team;                /* in the roster of teams, or SC_NONE */
    const char *division, *group; /* or NULL */
    const char *table;            /* to which `balance tables` pins their matches, or NULL */
    uint32_t joined;              /* first round, or 0 */
    uint32_t dropped;             /* last round, 0 for before the start, or SC_NONE */
    const char *dropped_at;       /* a date and time given in place of that round, or NULL */
    bool has_left;                /* they have dropped, by the last round that is looked at */
    bool has_started; /* they dropped after the start, even if before their first round */
} ScEntrant;

/* A zeroed roster is empty. */
typedef struct {
    SC_LIST(ScEntrant) entrants;
    ScMap by_key;
} ScRoster;

/* SC_NONE if there is no such entrant. */
uint32_t sc_roster_find(const ScRoster *roster, const char *key);
/* Adds the entrant, with copies of the strings, unless the key is known. */
uint32_t sc_roster_intern(ScArena *arena, ScRoster *roster, const char *name, const char *key);
/* The name that is nearest to a mistyped one, given its key, or NULL. */
const char *sc_nearest_name(const ScRoster *roster, const char *key);

#endif
