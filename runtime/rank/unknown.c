/* A match that gives only its sets has no count of its rallies. A figure that reads those is then
   not known for its sides. It is shown as blank, and is an error only where it must decide. */
#include "runtime/rank/figures.h"

#include "runtime/base/text.h"

static bool is_uncounted(const ScLevel *level, ScFeed feed) {
    const ScField *field = feed.kind == SC_FEED_FIELD ? &level->fields.items[feed.index] : NULL;
    return field && field->origin == SC_ORIGIN_COUNTED &&
           field->source != sc_match_tier(&level->format) &&
           field->source != sc_match_rule(&level->format)->of;
}

static bool reads_uncounted(const ScLevel *level, const ScFigure *figure) {
    bool reads = sc_figure_info(figure->kind)->index == SC_INDEX_TALLY &&
                 is_uncounted(level, level->tallies.items[figure->index]);
    SC_EACH(const ScFeed, feed, figure->kernel.inputs)
        reads |= is_uncounted(level, *feed);
    return reads;
}

/* A formula reads only a seat's own figures. An aggregate may read anyone's. */
static void inherit(const ScFigures *figures, const ScFigure *figure, const uint32_t *read,
                    uint32_t *lacking) {
    size_t seats = figures->table.entrants.count;
    uint32_t shared = 0;
    for (size_t seat = 0; seat < seats && figure->kind != SC_FIGURE_FORMULA && !shared; seat++)
        shared = read[seat];
    for (size_t seat = 0; seat < seats; seat++)
        if (!lacking[seat])
            lacking[seat] = read[seat] ? read[seat] : shared;
}

const uint32_t *sc_find_lacking(const ScFigures *figures, const ScFigure *figure) {
    const ScTable *table = &figures->table;
    const ScLedger *ledger = table->ledger;
    if (ledger->uncounted.count == 0)
        return NULL;
    uint32_t *lacking = SC_NEW_ARRAY(figures->arena, uint32_t, table->entrants.count);
    size_t own = reads_uncounted(ledger->level, figure) ? table->entrants.count : 0;
    for (size_t seat = 0; seat < own; seat++) {
        uint32_t line = sc_map_get(&ledger->uncounted, &table->entrants.items[seat], sizeof line);
        lacking[seat] = line == SC_NONE ? 0 : line;
    }
    SC_EACH(const ScFeed, feed, figure->kernel.inputs) {
        if (sc_feed_is_figure(feed->kind))
            inherit(figures, figure, figures->values[feed->index].lacking, lacking);
    }
    return lacking;
}

void sc_need_known(ScFigures *figures, const ScKey *key, const uint32_t *seats, size_t count) {
    ScEvaluator *evaluator = figures->evaluator;
    const uint32_t *lacking = figures->values[key->figure].lacking;
    for (size_t i = 0; lacking && i < count && !evaluator->fault.message; i++) {
        if (!lacking[seats[i]])
            continue;
        const ScFormat *format = &evaluator->level->format;
        evaluator->fault = (ScRankingFault){
            "result",
            sc_format(evaluator->arena,
                      "the place of `%s` comes down to `%s`, but this match gives only its %s",
                      sc_table_entrant(&figures->table, seats[i])->name, key->text,
                      format->tiers.items[sc_match_rule(format)->of].plural),
            lacking[seats[i]],
            "give such matches in full under `score`, or write a `rank by` without that key"};
    }
}
