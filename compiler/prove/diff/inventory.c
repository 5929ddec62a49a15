#include "compiler/prove/diff/inventory.h"

#include "runtime/base/ratio.h"

#include <string.h>

void sc_note(ScInventory *inventory, const char *what, ScSaying saying) {
    ScArena *arena = inventory->arena;
    if (!saying.text)
        return;
    const char *key = sc_name_key(arena, what, strlen(what));
    uint32_t index = sc_map_intern(arena, &inventory->by_name, key, strlen(key),
                                   (uint32_t)inventory->things.count);
    if (index == inventory->things.count)
        SC_PUSH(arena, inventory->things, (ScThing){.what = what});
    ScSaying *said = &inventory->things.items[index].sayings[inventory->which];
    saying.meaning = saying.meaning ? saying.meaning : saying.text;
    if (said->text) {
        saying.text = sc_format(arena, "%s; %s", said->text, saying.text);
        saying.meaning = sc_format(arena, "%s; %s", said->meaning, saying.meaning);
    }
    *said = saying;
}

static void read_keys(const ScMeaningReader *reading, ScKeyRuleList keys, ScText *meaning,
                      ScStringList *glosses) {
    SC_EACH(const ScKeyRule, rule, keys) {
        const ScKey *key = &rule->key;
        /* `lowest X` is `-X`, but only where X is one number. */
        bool negates = key->lowest && key->kind == SC_KEY_FIGURE;
        sc_text_printf(meaning, "%d %d %d %lld/%lld %d %u (", (int)key->kind, key->repeat,
                       (int)key->form, (long long)key->allowance.num, (long long)key->allowance.den,
                       key->lowest && !negates,
                       (unsigned)(rule->term ? sc_meaning(reading, rule->term, negates) : 0));
        if (rule->definition)
            SC_PUSH(meaning->arena, *glosses,
                    sc_format(meaning->arena, "%s = %s", key->text, rule->definition));
        if (key->form == SC_AMONG_ALLOWING)
            SC_PUSH(meaning->arena, *glosses,
                    sc_format(meaning->arena, "allowing = %s",
                              sc_ratio_exact(meaning->arena, key->allowance)));
        if (rule->term)
            sc_gloss(reading, rule->term, glosses);
        read_keys(reading, rule->among, meaning, glosses);
        sc_text_add(meaning, ") ");
    }
}

ScSaying sc_say_keys(ScArena *arena, const ScMeaningReader *reading, ScKeyRuleList keys,
                     bool is_implied) {
    ScSaying saying = {.is_implied = is_implied};
    ScStringList texts = {0};
    ScText meaning = {.arena = arena};
    SC_EACH(const ScKeyRule, rule, keys)
        SC_PUSH(arena, texts,
                sc_format(arena, "%s%s", rule->key.lowest ? "lowest " : "", rule->key.text));
    read_keys(reading, keys, &meaning, &saying.glosses);
    saying.text = keys.count > 0 ? sc_join(arena, texts, ", ") : NULL;
    saying.meaning = meaning.bytes;
    return saying;
}

/* Whether the other rules give the gloss's name another meaning. */
static bool is_redefined(const char *gloss, ScStringList others) {
    size_t name = strcspn(gloss, "=") + 1;
    SC_EACH(const char *, other, others) {
        if (strncmp(*other, gloss, name) == 0)
            return true;
    }
    return false;
}

/* Only what it takes to see the difference is spelt out. */
static const char *with_glosses(ScArena *arena, const ScSaying *saying, const ScSaying *other) {
    ScStringList own = {0};
    SC_EACH(const char *, gloss, saying->glosses) {
        if (other->text && !sc_lists(other->glosses, *gloss) &&
            (sc_compare_caseless(saying->text, other->text) == 0 ||
             is_redefined(*gloss, other->glosses)))
            SC_PUSH(arena, own, *gloss);
    }
    return own.count > 0 ? sc_format(arena, "%s  # %s", saying->text, sc_join(arena, own, "; "))
                         : saying->text;
}

static bool matters(const ScSaying *saying, const ScSaying *other) {
    return saying->text &&
           (saying->weight == SC_ALWAYS_MATTERS || saying->weight == SC_MATTERS_IF_SCORES_DIFFER ||
            (saying->weight == SC_MATTERS_IF_BOTH_HAVE_IT && other->text));
}

static const char *meaning_key(ScArena *arena, const ScSaying *saying) {
    return saying->text ? sc_name_key(arena, saying->meaning, strlen(saying->meaning)) : "\n";
}

ScDifferenceList sc_inventory_differences(const ScInventory *inventory) {
    ScArena *arena = inventory->arena;
    ScDifferenceList differences = {0};
    ScMap told = {0};
    SC_EACH(const ScThing, thing, inventory->things) {
        const ScSaying *old = &thing->sayings[0], *new = &thing->sayings[1];
        const char *before = meaning_key(arena, old), *after = meaning_key(arena, new);
        if (sc_same(before, after))
            continue;
        const char *change = sc_format(arena, "%s\n%s", before, after);
        uint32_t next = (uint32_t)differences.count;
        bool was_told = sc_map_intern(arena, &told, change, strlen(change), next) != next;
        if (!was_told || (old->text && !old->is_implied) || (new->text && !new->is_implied))
            SC_PUSH(arena, differences,
                    (ScDifference){thing->what,
                                   {with_glosses(arena, old, new), with_glosses(arena, new, old)},
                                   matters(old, new) || matters(new, old),
                                   old->weight == SC_MATTERS_IF_SCORES_DIFFER ||
                                       new->weight == SC_MATTERS_IF_SCORES_DIFFER});
    }
    return differences;
}

void sc_note_text(ScInventory *inventory, const char *what, const char *text) {
    sc_note(inventory, what, (ScSaying){.text = text});
}

void sc_add_number(ScText *text, const char *before, uint32_t number, const char *after) {
    if (number > 0)
        sc_text_printf(text, "%s%u%s", before, (unsigned)number, after);
}

void sc_note_count(ScInventory *inventory, const char *what, uint32_t count) {
    if (count > 0)
        sc_note_text(inventory, what, sc_format(inventory->arena, "%u", (unsigned)count));
}
