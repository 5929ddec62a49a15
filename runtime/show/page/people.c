/* Lists of people: by place, with their prizes, by team, and with their adjustments. */
#include "runtime/show/page/page.h"

#include <string.h>

enum { PODIUM_PLACES = 3 };

static bool is_honoured(const ScParticipant *participant) {
    return participant->prizes.count > 0 ||
           (participant->place > 0 && participant->place <= PODIUM_PLACES);
}

static void write_honour(ScPage *page, const ScMatchbook *book, const ScParticipant *participant) {
    uint32_t place = participant->place;
    sc_html(page->out, "<li class=\"card place-%u\"><span class=\"medal\">%s</span> <div>",
            (unsigned)place, place ? sc_ordinal(page->arena, place) : "★");
    sc_html(page->out, "<b>");
    sc_write_who(page, book, participant->entrant);
    sc_html(page->out, "</b>");
    for (size_t i = 0; i < participant->prizes.count; i++)
        sc_html(page->out, " <small><bdi>%s</bdi></small>", participant->prizes.items[i]);
    sc_html(page->out, "</div></li>\n");
}

/* One line for each place that the podium does not show. */
static void write_lower_places(ScPage *page, const ScDivision *division) {
    uint32_t last = 0;
    SC_EACH(const ScParticipant, participant, division->participants) {
        if (participant->place <= PODIUM_PLACES)
            continue;
        if (participant->place != last) {
            sc_text_add(page->out, last ? "</dd></div>\n" : "<dl class=\"places\">\n");
            sc_html(page->out, "<div><dt>%s</dt><dd>", sc_ordinal(page->arena, participant->place));
        }
        sc_html(page->out, "<span>");
        sc_write_who(page, sc_paired_book(page), participant->entrant);
        sc_html(page->out, "</span> ");
        last = participant->place;
    }
    if (last)
        sc_html(page->out, "</dd></div></dl>\n");
}

void sc_write_places(ScPage *page) {
    const ScDivision *division = page->chapter->event;
    sc_html(page->out, "<ul class=\"podium\">");
    SC_EACH(const ScParticipant, participant, division->participants)
        if (is_honoured(participant))
            write_honour(page, sc_paired_book(page), participant);
    SC_EACH(const ScParticipant, player, division->prized_players)
        write_honour(page, &page->players, player);
    sc_html(page->out, "</ul>\n");
    /* The standings of a lone table already give every place. */
    const ScStage *first = division->stages.items;
    if (division->stages.count > 1 || first->groups.count > 1 || first->has_bracket)
        write_lower_places(page, division);
}

static const ScEntrant *team_of(const ScPage *page, uint32_t player) {
    return &page->report->results->teams.entrants.items[page->team_of[player]];
}

static int by_team(const void *a, const void *b, const void *page) {
    return strcmp(team_of(page, *(const uint32_t *)a)->key,
                  team_of(page, *(const uint32_t *)b)->key);
}

void sc_write_members(ScPage *page) {
    ScIndexList members = page->chapter->members;
    sc_sort(page->arena, members.items, members.count, sizeof *members.items, by_team, page);
    const ScEntrant *last = NULL;
    sc_html(page->out, "<dl class=\"members\">\n");
    SC_EACH(const uint32_t, player, members) {
        const ScEntrant *team = team_of(page, *player);
        if (last && team != last)
            sc_html(page->out, "</div>\n");
        if (team != last) {
            sc_html(page->out, "<div class=\"card\"><dt>");
            sc_write_team(page, page->team_of[*player]);
            sc_html(page->out, "</dt>");
        }
        sc_html(page->out, "<dd>");
        sc_write_who(page, &page->players, *player);
        sc_html(page->out, "</dd>");
        last = team;
    }
    sc_html(page->out, "</div></dl>\n");
}

static void write_adjusted(ScPage *page, const ScMatchbook *book, ScIndexList adjustments) {
    SC_EACH(const uint32_t, index, adjustments) {
        const ScAdjustment *adjustment = &book->ledger->adjustments.items[*index];
        sc_html(page->out, "<li><b>");
        sc_write_who(page, book, adjustment->entrant);
        sc_html(page->out, "</b> ");
        sc_write_adjustment(page, book->ledger->level, adjustment);
        if (adjustment->round)
            sc_html(page->out, " <small><bdi>%s</bdi></small>",
                    sc_round_title(page, adjustment->round));
        sc_html(page->out, "</li>\n");
    }
}

void sc_write_adjustments(ScPage *page) {
    sc_html(page->out, "<ul class=\"card adjusted\">\n");
    write_adjusted(page, &page->teams, page->chapter->teams.adjustments);
    write_adjusted(page, &page->players, page->chapter->players.adjustments);
    sc_html(page->out, "</ul>\n");
}
