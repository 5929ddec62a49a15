/* A knockout of pods, as a column of matches for each round. Several go on from a match, and to
   different ones, so words and not lines say where each side comes from. */
#include "runtime/show/page/page.h"

/* "Semi-final 2", or "Final" where a round has one match. */
static const char **name_heats(ScArena *arena, const ScStage *stage) {
    const ScHeat *heats = stage->heats.items;
    const char **names = SC_NEW_ARRAY(arena, const char *, stage->heats.count);
    for (size_t i = 0, number = 0; i < stage->heats.count; i++) {
        number = i > 0 && heats[i - 1].depth == heats[i].depth ? number + 1 : 1;
        bool is_last = i + 1 == stage->heats.count || heats[i + 1].depth != heats[i].depth;
        names[i] = number == 1 && is_last ? heats[i].label
                                          : sc_numbered_label(arena, heats[i].label, number);
    }
    return names;
}

static void write_finish(ScPage *page, const ScHeat *heat, uint32_t entrant) {
    const ScLedger *ledger = sc_paired_book(page)->ledger;
    const ScMatch *match = heat->match == SC_NONE ? NULL : &ledger->matches.items[heat->match];
    uint32_t side = match ? sc_match_side_of(match, entrant) : SC_NONE;
    uint32_t place = side == SC_NONE ? 0 : sc_place_of(ledger, heat->match, side);
    if (place)
        sc_html(page->out, " <span class=\"value\">%s</span>", sc_ordinal(page->arena, place));
    else if (side != SC_NONE && sc_match_forfeits(match, side))
        sc_html(page->out, " <small class=\"tag\">forfeit</small>");
    else if (ledger->roster->entrants.items[entrant].dropped < heat->round)
        sc_html(page->out, " <small class=\"tag\">dropped</small>");
    else if (side != SC_NONE && !match->fixture)
        sc_html(page->out, " <span class=\"value\">–</span>");
}

/* The final is won by whoever has its first place. */
static bool has_won(const ScPage *page, const ScHeat *heat, const ScHeatSide *side) {
    const ScLedger *ledger = sc_paired_book(page)->ledger;
    if (heat->going > 0 || heat->order.count == 0 || heat->match == SC_NONE)
        return side->goes_on;
    uint32_t own = sc_match_side_of(&ledger->matches.items[heat->match], side->entrant);
    return own != SC_NONE && sc_place_of(ledger, heat->match, own) == 1;
}

static void write_side(ScPage *page, const ScHeat *heat, const ScHeatSide *side,
                       const char *const *names) {
    bool won = has_won(page, heat, side);
    sc_html(page->out, "<div class=\"%s\">", won ? "side won" : "side");
    if (side->entrant == SC_UNDECIDED_SIDE) {
        sc_html(page->out, "<i>%s in %s</i>", sc_ordinal(page->arena, side->position + 1),
                names[side->from]);
    } else if (side->is_out) {
        sc_html(page->out, "<i>Nobody</i>");
    } else {
        sc_write_who(page, sc_paired_book(page), side->entrant);
        if (won)
            sc_html(page->out, "<span class=\"unseen\"> (%s)</span>",
                    heat->going ? "goes on" : "won");
        write_finish(page, heat, side->entrant);
    }
    sc_html(page->out, "</div>");
}

static void write_heat(ScPage *page, const ScStage *stage, size_t index, const char *const *names) {
    const ScHeat *heat = &stage->heats.items[index];
    sc_html(page->out, "<li><div class=\"tie\">");
    if (names[index] != heat->label)
        sc_html(page->out, "<div class=\"heat\">%s</div>", names[index]);
    for (size_t i = 0; i < heat->sides.count; i++)
        write_side(page, heat, &heat->sides.items[heat->order.count ? heat->order.items[i] : i],
                   names);
    sc_html(page->out, "</div></li>\n");
}

static void open_column(ScPage *page, const ScHeat *heat) {
    const char *day = sc_page_date(page, heat->round);
    sc_html(page->out, "<div class=\"column first\"><p>%s <small>%s", heat->label,
            day ? day : sc_round_title(page, heat->round));
    if (heat->going > 0)
        sc_html(page->out, " · the first %s on",
                heat->going == 1 ? "goes" : sc_format(page->arena, "%u go", (unsigned)heat->going));
    sc_html(page->out, "</small></p><ol>\n");
}

void sc_write_heats(ScPage *page, const ScStage *stage) {
    const char **names = name_heats(page->arena, stage);
    sc_html(page->out, "<div class=\"bracket loose\" role=\"group\" "
                       "aria-label=\"Bracket\">\n");
    for (size_t i = 0; i < stage->heats.count; i++) {
        const ScHeat *heat = &stage->heats.items[i];
        if (i == 0 || heat[-1].depth != heat->depth)
            open_column(page, heat);
        write_heat(page, stage, i, names);
        if (i + 1 == stage->heats.count || heat[1].depth != heat->depth)
            sc_html(page->out, "</ol></div>\n");
    }
    sc_html(page->out, "</div>\n");
}
