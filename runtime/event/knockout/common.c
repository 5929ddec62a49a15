/* What a knockout of pairs and one of pods share: their table, and the words for a row that the
   bracket does not have. */
#include "runtime/event/knockout/common.h"

static int by_place(const void *a, const void *b, const void *places) {
    return SC_ORDER(((const uint32_t *)places)[*(const uint32_t *)a],
                    ((const uint32_t *)places)[*(const uint32_t *)b]);
}

/* Those who are still in share the top of the table. The rest move up past the unranked. */
void sc_order_by_places(ScAt at, ScGroup *group, const uint32_t *places) {
    ScArena *arena = at.event->arena;
    ScRanking *ranking = &group->ranking;
    ScEntrantMap seeds = sc_index_entrants(arena, at.stage->entrants);
    uint32_t *by_seat = SC_NEW_ARRAY(arena, uint32_t, ranking->figures->table.entrants.count);
    for (size_t i = 0; i < ranking->count; i++)
        by_seat[ranking->seats[i]] =
            places[sc_entrant_value(&seeds, sc_ranked_entrant(ranking, i))];
    size_t ranked = ranking->count - ranking->unranked;
    sc_sort(arena, ranking->seats, ranked, sizeof *ranking->seats, by_place, by_seat);
    sc_sort(arena, ranking->seats + ranked, ranking->unranked, sizeof *ranking->seats, by_place,
            by_seat);
    uint32_t *ordered = group->places = SC_NEW_ARRAY(arena, uint32_t, ranking->count);
    for (size_t i = 0; i < ranking->count; i++)
        ordered[i] = by_seat[ranking->seats[i]];
    uint32_t passed = 0;
    for (size_t i = 0; i < ranked; i++) {
        while (passed < ranking->unranked && ordered[ranked + passed] < ordered[i])
            passed++;
        ordered[i] -= ordered[i] > passed ? passed : 0;
        ranking->ranks[i] = ordered[i] ? ordered[i] : 1;
    }
}

void sc_allow_bye(ScArena *arena, ScMap *byes, uint32_t entrant, uint32_t round) {
    uint32_t keys[][2] = {{entrant, round}, {entrant, 0}};
    for (size_t i = 0; i < SC_COUNT(keys); i++)
        sc_map_intern(arena, byes, keys[i], sizeof keys[i], 0);
}

void sc_check_bracket_byes(ScAt at, const ScMap *byes) {
    ScEvent *event = at.event;
    SC_EACH(const uint32_t, index, at.stage->matches) {
        const ScMatch *match = sc_match_at(event, *index);
        uint32_t key[] = {match->sides[0], match->round};
        if (sc_match_is_bye(match) && sc_map_get(byes, key, sizeof key) == SC_NONE)
            SC_ROW_ERROR(event, "misfit", *index, "the bracket gives `%s` no bye here",
                         sc_entrant_at(event, key[0])->name)
                ->help = sc_has_places(event->ledger->level)
                             ? "a row alone at its `table` is a bye: give it the table of its "
                               "match, or remove it"
                             : "a knockout's byes are not entered; for a walkover, name the "
                               "opponent and give their `forfeit`";
    }
}

void sc_refuse_beaten(ScAt at, uint32_t match, size_t side, uint32_t lost) {
    ScEvent *event = at.event;
    sc_explain_contradiction(
        at, SC_SIDE_ERROR(event, "misfit", match, side, "`%s` cannot play here, being out after %s",
                          sc_entrant_at(event, sc_match_at(event, match)->sides[side])->name,
                          sc_row_text(event, lost)));
}

void sc_add_rows_behind(ScAt at, uint32_t entrant, uint32_t latest, ScIndexList *rows) {
    ScIndexList behind =
        latest == SC_NONE ? sc_rows_behind(at, entrant) : (ScIndexList){&latest, 1, 1};
    ScMap listed = sc_index_entrants(at.event->arena, *rows);
    SC_EACH(const uint32_t, row, behind) {
        if (sc_map_get(&listed, row, sizeof *row) == SC_NONE)
            SC_PUSH(at.event->arena, *rows, *row);
    }
}

/* A seed with a bye has no row, so the files cannot show that they were in the draw. */
static void explain_seeds(ScAt at, ScDiagnostic *misfit) {
    ScEvent *event = at.event;
    ScIndexList withdrawn = at.division->withdrawn;
    if (sc_stage_before(at) || withdrawn.count == 0) {
        misfit->help = "the seeds come from the entrants, so those must stay as they were";
        return;
    }
    sc_offer_redraw(
        event, misfit,
        sc_format(
            event->arena,
            "the seeds leave out %s, who dropped before the start (%s); for one who left after the "
            "draw, say that they `dropped` after round 1 to keep it, or else remove its matches",
            sc_names_text(event, withdrawn.items, withdrawn.count),
            sc_listing_text(event, withdrawn.items[0])));
}

void sc_refuse_stray(ScAt at, uint32_t match, const char *fault, ScIndexList rows) {
    ScDiagnostic *misfit =
        SC_ROW_ERROR(at.event, "misfit", match, "%s, by %s%s", fault,
                     rows.count ? "the results at " : "their seeds", sc_rows_text(at.event, rows));
    if (rows.count > 0)
        sc_explain_contradiction(at, misfit);
    else
        explain_seeds(at, misfit);
}
