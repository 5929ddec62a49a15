/* The current round alone, for a wall, a projector or the tables. */
#include "runtime/show/page/page.h"

enum { MOST_ROWS = 16, FEWEST_ROWS = 8, MOST_COLUMNS = 3, MOST_PARTS = 7 };

static size_t divided_up(size_t count, size_t by) {
    return (count + by - 1) / by;
}

/* The type is as large as the rows and the columns allow. */
static void open_grid(ScPage *page, unsigned rows, unsigned columns) {
    sc_html(page->out,
            "<table><tbody style=\"font-size: min(54vh / %u, 5.2vw / %u, 3.4vw); grid-template: "
            "repeat(%u, minmax(0, 1fr)) / repeat(%u, minmax(0, 1fr))\">\n",
            rows, columns, rows, columns);
}

static void write_slide(ScPage *page, ScProfileList shown, size_t index, size_t slides) {
    size_t most = divided_up(shown.count, slides), columns = divided_up(most, MOST_ROWS),
           rows = divided_up(most, columns), first = index * most,
           end = first + most < shown.count ? first + most : shown.count;
    sc_html(page->out, "<div class=\"slide\"><header>");
    sc_write_round_title(page, sc_current_round(page), "h2");
    sc_html(page->out, "<span>Table, name, opponent</span><p><bdi>%s</bdi></p>",
            page->chapter->name ? page->chapter->name : page->report->title);
    if (slides > 1)
        sc_html(page->out, "<b>%s to %s · page %u of %u</b>",
                sc_initial_of(page, shown.items[first]), sc_initial_of(page, shown.items[end - 1]),
                (unsigned)index + 1, (unsigned)slides);
    sc_html(page->out, "</header>");
    open_grid(page, (unsigned)(rows < FEWEST_ROWS ? FEWEST_ROWS : rows), (unsigned)columns);
    for (size_t i = first; i < end; i++) {
        sc_html(page->out, "<tr>");
        sc_write_whereabouts(page, shown.items[i]);
        sc_html(page->out, "</tr>\n");
    }
    sc_html(page->out, "</tbody></table></div>\n");
}

/* The names are spread evenly over as few slides as will hold them. */
static void write_slides(ScPage *page) {
    size_t slides = divided_up(page->profiles.count, (size_t)MOST_ROWS * MOST_COLUMNS);
    for (size_t i = 0; i < slides; i++)
        write_slide(page, page->profiles, i, slides);
    page->slide_count += (unsigned)slides;
}

/* What a slip has a box for, beside each name. */
typedef struct {
    const char *heading;
    bool is_tick;
} Box;
typedef SC_LIST(Box) BoxList;

static const char *prompt_for(ScArena *arena, const ScField *field) {
    const char *words = sc_field_words(arena, field);
    if (field->kind != SC_KIND_CHOICE)
        return words;
    return sc_format(arena, "%s (%s)", words, sc_join(arena, field->choices, ", "));
}

/* A box for each set, say, if they are few. Otherwise one for how many were won. */
static void add_format(ScArena *arena, const ScLevel *level, BoxList *boxes) {
    const ScTierRule *rule = sc_match_rule(&level->format);
    const ScTier *part = &level->format.tiers.items[rule->of];
    uint32_t parts = 2 * rule->target - 1;
    if (rule->of == 0 || parts > MOST_PARTS || sc_has_places(level)) {
        SC_PUSH(arena, *boxes,
                (Box){sc_field_words(arena, &level->fields.items[part->field]), false});
        return;
    }
    for (unsigned i = 1; i <= parts; i++)
        SC_PUSH(arena, *boxes,
                (Box){sc_format(arena, "%s %u", sc_name_words(arena, part->name), i), false});
}

static BoxList boxes_of(ScArena *arena, const ScLevel *level) {
    BoxList boxes = {0};
    if (level->format.tiers.count > 0)
        add_format(arena, level, &boxes);
    SC_EACH(const ScField, field, level->fields)
        if (field->origin == SC_ORIGIN_ENTERED && !field->is_fact)
            SC_PUSH(arena, boxes, (Box){prompt_for(arena, field), sc_kind_is_yes_no(field->kind)});
    return boxes;
}

static void write_slip_side(ScPage *page, const ScMatch *game, size_t side, BoxList boxes) {
    sc_html(page->out, "<tr><th scope=\"row\">");
    sc_write_who(page, &page->players, game->sides[side]);
    if (game->by_side[side].team != SC_NONE) {
        sc_html(page->out, " <small>");
        sc_write_team(page, game->by_side[side].team);
        sc_html(page->out, "</small>");
    }
    sc_html(page->out, "</th>");
    SC_EACH(const Box, box, boxes)
        sc_text_add(page->out, box->is_tick ? "<td class=\"tick\"></td>" : "<td></td>");
    sc_html(page->out, "<td></td></tr>\n");
}

static void write_slip(ScPage *page, uint32_t index, const char *label, BoxList boxes) {
    const ScLedger *games = page->players.ledger;
    const ScMatch *game = &games->matches.items[index];
    const char *table = sc_table_of(page, &page->players, index), *division = page->chapter->name;
    if (!game->fixture)
        return;
    sc_html(page->out, "<div class=\"slip\"><p>");
    if (table)
        sc_html(page->out, "<b>Table <bdi>%s</bdi></b> ", table);
    sc_html(page->out,
            "<span><bdi>%s</bdi>%s%s</span> <small><bdi>%s</bdi>%s<bdi>%s</bdi></small></p>\n",
            sc_round_title(page, game->round), label ? " · " : "", label ? label : "",
            page->report->title, division ? " · " : "", division ? division : "");
    sc_html(page->out, "<table><thead><tr><th scope=\"col\">Name</th>");
    SC_EACH(const Box, box, boxes)
        sc_html(page->out, "<th scope=\"col\">%s</th>", box->heading);
    sc_html(page->out, "<th scope=\"col\">Signature</th></tr></thead>\n");
    for (size_t side = 0; side < game->count; side++)
        if (game->sides[side] != SC_NONE && !game->by_side[side].is_absent)
            write_slip_side(page, game, side, boxes);
    sc_html(page->out, "</table>");
    SC_EACH(const ScField, field, games->level->fields)
        if (field->origin == SC_ORIGIN_ENTERED && field->is_fact)
            sc_html(page->out, "<span class=\"%s\">%s</span> ",
                    sc_kind_is_yes_no(field->kind) ? "tick" : "blank",
                    prompt_for(page->arena, field));
    sc_html(page->out, "</div>\n");
}

static void write_slips(ScPage *page) {
    const ScMatchbook *book = sc_paired_book(page);
    BoxList boxes = boxes_of(page->arena, page->players.ledger->level);
    SC_EACH(uint32_t, match, sc_current_round(page)->matches) {
        ScIndexList games = book->games ? book->games[*match] : (ScIndexList){match, 1, 1};
        SC_EACH(const uint32_t, game, games)
            write_slip(page, *game, sc_match_label(page, book, *match), boxes);
    }
}

/* Those who are out of the event would only make the list longer. */
static void keep_those_present(ScPage *page) {
    size_t kept = 0;
    SC_EACH(ScProfile *const, profile, page->profiles)
        if ((*profile)->now.match != SC_NONE || (*profile)->absence.is_listed)
            page->profiles.items[kept++] = *profile;
    page->profiles.count = kept;
}

void sc_write_handout(ScPage *page) {
    keep_those_present(page);
    switch (page->report->handout) {
    case SC_HANDOUT_NAMES: sc_write_names(page); break;
    case SC_HANDOUT_TABLES:
        sc_write_pairings(page, sc_paired_book(page), sc_current_round(page));
        sc_write_resting(page);
        break;
    case SC_HANDOUT_PROJECTOR: write_slides(page); break;
    case SC_HANDOUT_SLIPS: write_slips(page); break;
    case SC_WHOLE_PAGE: break;
    }
}
