/* Refuses a row that leaves its division, stage or group empty where other rows fill it in. People
   type a label once for a block of rows, and the rest would make a table of their own.

   Two things are meant as they stand: a match between two groups, such as a semi-final, and rows
   without a stage in a file that opens with them. An event works out stages and groups. */
#include "runtime/load/results/audits.h"

#include <string.h>

/* A row with an empty label, and the first such for one of its sides. */
typedef struct {
    const char *labels[SC_LABELS];
    ScLabel empty;
    uint32_t sides[2], line;
} Row;

struct ScBlankLabels {
    ScArena *arena;
    ScLoader *loader;
    bool has_rows, opens_with_stage;
    SC_LIST(Row) rows;
    ScMap seen; /* each side of those, with the labels */
};

ScBlankLabels *sc_blank_labels_new(ScArena *arena, ScLoader *loader) {
    ScBlankLabels *blanks = SC_NEW(arena, ScBlankLabels);
    *blanks = (ScBlankLabels){.arena = arena, .loader = loader};
    return blanks;
}

/* Another file may have the column that this one lacks. */
static bool is_watched(const ScBlankLabels *blanks, const ScBinding *binding, ScLabel label) {
    if (binding->labels[label] == SC_NONE && !blanks->loader->has_series)
        return false;
    return label == SC_LABEL_DIVISION || (!blanks->loader->results->games->is_event &&
                                          (label == SC_LABEL_GROUP || blanks->opens_with_stage));
}

/* Whether the row is the first of its kind for either side. */
static bool is_new(ScBlankLabels *blanks, const Row *row) {
    size_t known = blanks->seen.count;
    for (size_t side = 0; side < 2 && row->sides[side] != SC_NONE; side++) {
        uintptr_t key[2 + SC_LABELS] = {row->sides[side], row->empty};
        for (size_t label = 0; label < row->empty; label++)
            key[2 + label] = (uintptr_t)row->labels[label];
        sc_map_intern(blanks->arena, &blanks->seen, key, sizeof key, 0);
    }
    return blanks->seen.count > known;
}

void sc_blank_labels_watch(ScBlankLabels *blanks, const ScBinding *binding, const ScMatch *match,
                           const char *const labels[SC_LABELS]) {
    blanks->opens_with_stage |= !blanks->has_rows && labels[SC_LABEL_STAGE];
    blanks->has_rows = true;
    for (ScLabel label = SC_LABEL_DIVISION; label < SC_LABELS; label++) {
        if (labels[label] || !is_watched(blanks, binding, label))
            continue;
        Row row = {.empty = label,
                   .sides = {match->sides[0], match->count > 1 ? match->sides[1] : SC_NONE},
                   .line = match->line};
        memcpy(row.labels, labels, sizeof row.labels);
        if (is_new(blanks, &row))
            SC_PUSH(blanks->arena, blanks->rows, row);
    }
}

/* The same for all rows that share the labels before this one. */
static const char *key_of(ScArena *arena, const char *const labels[SC_LABELS], size_t label) {
    ScText key = {.arena = arena};
    for (size_t outer = 0; outer < label; outer++)
        sc_text_printf(&key, "%zu %s", labels[outer] ? strlen(labels[outer]) : 0,
                       labels[outer] ? labels[outer] : "");
    return sc_text_string(&key);
}

/* Maps the key of each label that some row fills in to the section of such a row. A retired
   division is history, and says nothing of the rows since. */
static ScMap filled_labels(ScArena *arena, const ScLoader *loader) {
    const ScLedger *games = loader->results->games;
    ScMap filled = {0};
    for (uint32_t i = 0; i < games->sections.count; i++) {
        const ScSection *section = &games->sections.items[i];
        const char *labels[] = {section->division, section->stage, section->group};
        if (sc_is_retired(&loader->program->event, section->division))
            continue;
        for (size_t label = 0; label < SC_LABELS; label++) {
            const char *key = key_of(arena, labels, label);
            if (labels[label])
                sc_map_intern(arena, &filled, key, strlen(key), i);
        }
    }
    return filled;
}

/* Adds the groups that a side plays in, within the row's division and stage. Returns how many. */
static size_t add_groups(ScArena *arena, const ScLedger *games, const Row *row, size_t side,
                         ScMap *groups) {
    size_t count = 0;
    for (uint32_t at = sc_ledger_newest_seat(games, row->sides[side]); at != SC_NONE;
         at = games->seats.items[at].previous) {
        const uint32_t *index = &games->seats.items[at].section;
        const ScSection *section = &games->sections.items[*index];
        if (section->group && sc_same(section->division, row->labels[SC_LABEL_DIVISION]) &&
            sc_same(section->stage, row->labels[SC_LABEL_STAGE])) {
            sc_map_intern(arena, groups, index, sizeof *index, 0);
            count++;
        }
    }
    return count;
}

static bool is_between_groups(ScArena *arena, const ScLedger *games, const Row *row) {
    if (row->empty != SC_LABEL_GROUP || row->sides[1] == SC_NONE)
        return false;
    const ScEntrant *entrants = games->roster->entrants.items;
    if (entrants[row->sides[0]].group && entrants[row->sides[1]].group)
        return entrants[row->sides[0]].group != entrants[row->sides[1]].group;
    ScMap groups = {0};
    size_t of_a = add_groups(arena, games, row, 0, &groups),
           of_b = add_groups(arena, games, row, 1, &groups);
    return of_a > 0 && of_b > 0 && groups.count == of_a + of_b;
}

void sc_blank_labels_report(const ScBlankLabels *blanks) {
    if (blanks->rows.count == 0 || sc_has_errors(blanks->loader->diagnostics))
        return;
    const ScLoader *loader = blanks->loader;
    const ScLedger *games = loader->results->games;
    ScMap filled = filled_labels(blanks->arena, loader);
    SC_EACH(const Row, row, blanks->rows) {
        const char *word = sc_label_word(row->empty),
                   *key = key_of(blanks->arena, row->labels, row->empty);
        uint32_t example = sc_map_get(&filled, key, strlen(key));
        if (example == SC_NONE || is_between_groups(blanks->arena, games, row))
            continue;
        sc_diagnose(loader->diagnostics, SC_SEVERITY_ERROR, "label", loader->results->files.name,
                    row->line, "this row has no %s, but others have one, such as `%s`", word,
                    sc_section_label(&games->sections.items[example], row->empty))
            ->help = sc_format(loader->arena, "fill in `%s` on every row%s", word,
                               row->empty == SC_LABEL_GROUP
                                   ? ", or give a match outside the groups its own `stage`"
                                   : "");
    }
}
