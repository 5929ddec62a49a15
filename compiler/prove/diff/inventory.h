/* Everything that two rule sets declare, listed as things with what each says of them. */
#ifndef SC_PROVE_INVENTORY_H
#define SC_PROVE_INVENTORY_H

#include "compiler/prove/diff/diff.h"
#include "compiler/prove/diff/meanings.h"
#include "runtime/base/map.h"

/* When a difference in a thing can change the standings. */
typedef enum {
    SC_ALWAYS_MATTERS,
    SC_MATTERS_IF_BOTH_HAVE_IT,
    SC_MATTERS_IF_SCORES_DIFFER,
    SC_NEVER_MATTERS
} ScWeight;

/* What one rule set says of a thing. */
typedef struct {
    const char *text;     /* to show; NULL if it has no such thing */
    const char *meaning;  /* to compare, in any letter case; the text if left out */
    ScStringList glosses; /* of which those that the other lacks are shown */
    ScWeight weight;
    bool is_implied; /* it follows another thing, so a difference need not be told twice */
} ScSaying;

typedef struct {
    const char *what;
    ScSaying sayings[2];
} ScThing;

typedef struct {
    ScArena *arena;
    size_t which; /* 0 while the old rules are listed, 1 for the new */
    SC_LIST(ScThing) things;
    ScMap by_name;
} ScInventory;

/* What is said twice of one thing is joined. */
void sc_note(ScInventory *inventory, const char *what, ScSaying saying);
void sc_note_text(ScInventory *inventory, const char *what, const char *text);
/* These two leave out a number that is 0. */
void sc_note_count(ScInventory *inventory, const char *what, uint32_t count);
void sc_add_number(ScText *text, const char *before, uint32_t number, const char *after);
/* A list of keys, as something to note. */
ScSaying sc_say_keys(ScArena *arena, const ScMeaningReader *reading, ScKeyRuleList keys,
                     bool is_implied);

ScDifferenceList sc_inventory_differences(const ScInventory *inventory);

/* events.c. `reading` is of those who are paired. */
void sc_note_event(ScInventory *inventory, const ScMeaningReader *reading,
                   const ScMeaningReader *players, const ScEventRules *event);

#endif
