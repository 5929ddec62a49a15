/* Where each one plays, by name, and who does not. */
#include "runtime/show/page/page.h"

#include <string.h>
#include <utf8proc.h>

/* Past the first, a list has links to its letters. Past the second, opponents are only counted. */
enum { FEW_NAMES = 24, FEW_SIDES = 6 };

const char *sc_table_of(const ScPage *page, const ScMatchbook *book, uint32_t index) {
    const ScMatch *match = &book->ledger->matches.items[index];
    /* Without a table, it is the only match of its round or its group: a number would mislead. */
    if (sc_has_places(book->ledger->level) && !sc_given_table(page->report->results, match))
        return NULL;
    return book->seatings[index].table;
}

void sc_write_opponents(const ScPage *page, const ScMatchbook *book, ScOwnMatch own) {
    const ScMatch *match = &book->ledger->matches.items[own.match];
    if (sc_match_is_bye(match)) {
        sc_html(page->out, "%s", match->is_empty_board ? "Empty board" : "Bye");
    } else if (match->count > FEW_SIDES) {
        sc_html(page->out, "In a field of %u", (unsigned)match->count);
    } else {
        sc_html(page->out, "<span class=\"versus\">v </span>");
        for (size_t side = 0, written = 0; side < match->count; side++) {
            if (side == own.side)
                continue;
            sc_html(page->out, "%s", written++ ? ", " : "");
            sc_write_who(page, book, match->sides[side]);
        }
    }
}

void sc_write_whereabouts(const ScPage *page, const ScProfile *profile) {
    const ScMatchbook *book = profile->book;
    ScOwnMatch now = profile->now;
    const char *table = now.match == SC_NONE ? NULL : sc_table_of(page, book, now.match);
    sc_html(page->out, "<th scope=\"row\">");
    sc_write_who(page, book, profile->entrant);
    sc_text_add(page->out, book->games ? " <small class=\"tag\">team</small></th>" : "</th>");
    if (!sc_current_round(page))
        return;
    sc_html(page->out, "<td class=\"at\"><bdi>%s</bdi></td><td>", table ? table : "–");
    if (now.match != SC_NONE)
        sc_write_opponents(page, book, now);
    else if (profile->absence.words)
        sc_html(page->out, "<i>%s</i>", profile->absence.words);
    sc_html(page->out, "</td>");
}

/* Scripts without capitals have too many characters to list, so they share one mark. */
const char *sc_initial_of(const ScPage *page, const ScProfile *profile) {
    int32_t character;
    uint8_t bytes[4];
    if (utf8proc_iterate((const uint8_t *)profile->sort_key, -1, &character) <= 0 ||
        utf8proc_toupper(character) == character)
        return "…";
    size_t length = (size_t)utf8proc_encode_char(utf8proc_toupper(character), bytes);
    return sc_strndup(page->arena, (const char *)bytes, length);
}

static bool starts_letter(const ScPage *page, size_t index) {
    ScProfile *const *profile = &page->profiles.items[index];
    return page->profiles.count > FEW_NAMES && page->report->handout == SC_WHOLE_PAGE &&
           (index == 0 ||
            !sc_same(sc_initial_of(page, *profile), sc_initial_of(page, profile[-1])));
}

static void write_letters(const ScPage *page) {
    if (!starts_letter(page, 0))
        return;
    sc_html(page->out, "<div class=\"letters\">");
    for (size_t i = 0; i < page->profiles.count; i++)
        if (starts_letter(page, i))
            sc_html(page->out, "<a href=\"#%s.names.%u\">%s</a>", page->chapter->id, (unsigned)i,
                    sc_initial_of(page, page->profiles.items[i]));
    sc_html(page->out, "</div>\n");
}

void sc_write_names(ScPage *page) {
    const ScRound *round = sc_current_round(page);
    write_letters(page);
    sc_html(page->out, "<table class=\"names%s\">", round ? "" : " bare");
    if (round) {
        sc_write_round_title(page, round, "caption");
        sc_html(page->out, "<thead><tr><th scope=\"col\">Name</th><th scope=\"col\" "
                           "class=\"at\">Table</th><th scope=\"col\">Against</th></tr></thead>\n");
    }
    sc_html(page->out, "<tbody>\n");
    for (size_t i = 0; i < page->profiles.count; i++) {
        if (starts_letter(page, i))
            sc_html(page->out, "<tr id=\"%s.names.%u\">", page->chapter->id, (unsigned)i);
        else
            sc_html(page->out, "<tr>");
        sc_write_whereabouts(page, page->profiles.items[i]);
        sc_html(page->out, "</tr>\n");
    }
    sc_html(page->out, "</tbody></table>\n");
}

void sc_write_resting(ScPage *page) {
    size_t listed = 0;
    SC_EACH(ScProfile *const, each, page->profiles) {
        const ScProfile *profile = *each;
        if (!profile->absence.is_listed)
            continue;
        if (listed++ == 0)
            sc_html(page->out, "<div class=\"resting\"><b>Resting this round</b> <ul>\n");
        sc_html(page->out, "<li>");
        sc_write_who(page, profile->book, profile->entrant);
        if (!sc_same(profile->absence.words, "rests"))
            sc_html(page->out, " <small class=\"tag\">%s</small>", profile->absence.words);
        sc_html(page->out, "</li>\n");
    }
    if (listed > 0)
        sc_html(page->out, "</ul></div>\n");
}
