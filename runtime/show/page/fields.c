/* The field of a match with places: a small table once it is played, and a list until then. */
#include "runtime/show/page/page.h"

#include "runtime/load/sides/layout.h"

/* Of more sides than MOST_UNFOLDED, only the leaders show until the reader asks for the rest. */
enum { MOST_UNFOLDED = 24, LEADERS = 10, MOST_IN_TILE = 8 };

typedef struct {
    ScPage *page;
    const ScMatchbook *book;
    uint32_t index;
    const ScMatch *match;
    uint32_t columns[2]; /* the fields that have one: the score and the primary point */
    size_t column_count;
} Field;

static Field field_of(ScPage *page, const ScMatchbook *book, uint32_t index) {
    const ScLevel *level = book->ledger->level;
    Field field = {page, book, index, .match = &book->ledger->matches.items[index]};
    if (book->score != SC_NONE && book->score != level->primary)
        field.columns[field.column_count++] = book->score;
    if (level->primary != SC_NONE && !sc_is_place(level, level->primary))
        field.columns[field.column_count++] = level->primary;
    return field;
}

static void write_who(const Field *field, size_t side) {
    sc_write_who(field->page, field->book, field->match->sides[side]);
}

/* An entered point or a fact, unless it is 0, not held or not chosen. */
static void write_note(const Field *field, uint32_t index, size_t side) {
    const ScLedger *ledger = field->book->ledger;
    const ScField *point = &ledger->level->fields.items[index];
    ScRatio value = sc_ledger_score(ledger, field->index, index, side);
    ScText *out = field->page->out;
    if (value.num == 0 || point->origin != SC_ORIGIN_ENTERED || sc_is_place(ledger->level, index))
        return;
    sc_html(out, " <small><bdi>%s</bdi>",
            point->kind == SC_KIND_CHOICE ? sc_choice_text(point, value.num)
                                          : sc_field_words(out->arena, point));
    if (point->kind == SC_KIND_NUMBER)
        sc_html(out, " <span class=\"value\">%s</span>",
                sc_score_text(field->page, field->book, field->index, index, side));
    sc_html(out, "</small>");
}

static bool has_column(const Field *field, uint32_t index) {
    for (size_t i = 0; i < field->column_count; i++)
        if (field->columns[i] == index)
            return true;
    return false;
}

static void write_notes(const Field *field, size_t side, bool of_match) {
    const ScLevel *level = field->book->ledger->level;
    for (uint32_t i = 0; i < level->fields.count; i++)
        if (level->fields.items[i].is_fact == of_match && !has_column(field, i))
            write_note(field, i, side);
}

/* A team's players, with their own places. */
static void write_crew(const Field *field, size_t side) {
    ScPage *page = field->page;
    const ScLedger *games = page->players.ledger;
    uint32_t game = field->book->games[field->index].items[0],
             counting = field->book->ledger->level->sides.counting;
    ScIndexList crew = page->report->teams.crews[field->index][side];
    sc_html(page->out, "<div>");
    for (size_t i = 0; i < crew.count; i++) {
        uint32_t place = sc_place_of(games, game, crew.items[i]);
        sc_html(page->out, " <small>");
        sc_write_who(page, &page->players, games->matches.items[game].sides[crew.items[i]]);
        sc_html(page->out, "%s%s%s</small>", place ? " " : "",
                place ? sc_ordinal(page->arena, place) : "",
                counting && i >= counting ? " (not counted)" : "");
    }
    sc_html(page->out, "</div>");
}

static void write_team_or_crew(const Field *field, size_t side) {
    uint32_t team = field->match->by_side[side].team;
    if (field->book->games) {
        write_crew(field, side);
    } else if (team != SC_NONE) {
        sc_html(field->page->out, " <small>");
        sc_write_team(field->page, team);
        sc_html(field->page->out, "</small>");
    }
}

static void write_side(const Field *field, size_t index) {
    ScPage *page = field->page;
    const ScSide *side = &field->match->by_side[index];
    uint32_t place = sc_place_of(field->book->ledger, field->index, index);
    bool is_bye = sc_match_is_bye(field->match);
    sc_text_add(page->out, place == 1 && !is_bye ? "<tr class=\"first\">" : "<tr>");
    if (place && !is_bye)
        sc_html(page->out, "<td>%s%u</td>", side->sharers > 1 ? "=" : "", (unsigned)place);
    else
        sc_html(page->out, "<td>–</td>");
    sc_html(page->out, "<th scope=\"row\">");
    write_who(field, index);
    if (side->forfeits || side->is_absent)
        sc_html(page->out, " <small class=\"tag\">%s</small>",
                side->forfeits ? "forfeit" : "absent");
    write_team_or_crew(field, index);
    write_notes(field, index, false);
    sc_html(page->out, "</th>");
    for (size_t i = 0; i < field->column_count; i++)
        sc_html(page->out, "<td>%s</td>",
                sc_score_text(page, field->book, field->index, field->columns[i], index));
    sc_html(page->out, "</tr>\n");
}

static void write_table(const Field *field, const uint32_t *sides, size_t count) {
    ScText *out = field->page->out;
    sc_html(out,
            "<table class=\"placings\"><thead><tr>"
            "<th scope=\"col\"><abbr title=\"place\">#</abbr></th><th scope=\"col\">Name</th>");
    for (size_t i = 0; i < field->column_count; i++)
        sc_html(out, "<th scope=\"col\">%s</th>",
                sc_field_words(out->arena,
                               &field->book->ledger->level->fields.items[field->columns[i]]));
    sc_html(out, "</tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < count; i++)
        write_side(field, sides[i]);
    sc_html(out, "</tbody></table>\n");
}

/* What tells the match from the others of its round, and its facts. There may be nothing. */
static void write_heading(const Field *field) {
    ScPage *page = field->page;
    ScText *out = page->out, heading = {.arena = page->arena};
    const ScRowTable *given = sc_given_table(page->report->results, field->match);
    const char *label = sc_match_label(page, field->book, field->index);
    page->out = &heading;
    if (sc_match_is_bye(field->match))
        sc_html(&heading, "Bye");
    else if (given)
        sc_html(&heading, "<bdi>%s</bdi>", sc_table_title(page->arena, given, true));
    if (label)
        sc_html(&heading, "%s<bdi>%s</bdi>", heading.length ? " · " : "", label);
    write_notes(field, 0, true);
    if (field->book->marks[field->index].is_annulled)
        sc_html(&heading, " " SC_ANNULLED_TAG);
    page->out = out;
    if (heading.length > 0)
        sc_text_printf(out, "<p>%s</p>\n", heading.bytes);
}

void sc_write_placings(ScPage *page, const ScMatchbook *book, uint32_t match) {
    Field field = field_of(page, book, match);
    ScIndexList sides = sc_sides_by_place(page->arena, book->ledger, match);
    size_t shown = sides.count > MOST_UNFOLDED ? LEADERS : sides.count;
    sc_html(page->out, "<div class=\"field%s\">",
            book->marks[match].is_annulled ? " annulled" : "");
    write_heading(&field);
    write_table(&field, sides.items, shown);
    if (shown < sides.count) {
        sc_html(page->out, "<details><summary>The other %u</summary>",
                (unsigned)(sides.count - shown));
        write_table(&field, sides.items + shown, sides.count - shown);
        sc_html(page->out, "</details>");
    }
    sc_html(page->out, "</div>\n");
}

/* Without a table, it is the only match of its round or its group, and a number would mislead. */
static void open_tile(const Field *field) {
    const ScRowTable *given = sc_given_table(field->page->report->results, field->match);
    const char *width = field->match->count > MOST_IN_TILE ? "wide" : "pod";
    ScText *out = field->page->out;
    if (given && !sc_match_is_bye(field->match))
        sc_html(out, "<tr class=\"%s%s\"><th scope=\"row\"><bdi>%s</bdi></th>", width,
                sc_same(given->name, given->match) ? " untitled" : "", given->name);
    else
        sc_html(out, "<tr class=\"%s unseated\"><th scope=\"row\">–</th>", width);
}

void sc_write_line_up(ScPage *page, const ScMatchbook *book, uint32_t match) {
    Field field = field_of(page, book, match);
    const ScRowTable *given = sc_given_table(page->report->results, field.match);
    const char *label = sc_match_is_bye(field.match) ? "Bye" : sc_match_label(page, book, match);
    open_tile(&field);
    sc_html(page->out, "<td><ol>");
    for (size_t side = 0; side < field.match->count; side++) {
        if (field.match->by_side[side].is_absent)
            continue;
        sc_html(page->out, "<li>");
        write_who(&field, side);
        if (sc_match_forfeits(field.match, side))
            sc_html(page->out, " <small class=\"tag\">forfeit</small>");
        write_team_or_crew(&field, side);
        sc_html(page->out, "</li>");
    }
    sc_html(page->out, "</ol></td><td class=\"part\">%s", label ? label : "");
    if (given && given->match && !sc_same(given->name, given->match))
        sc_html(page->out, "%s<bdi>%s</bdi>", label ? " · " : "",
                sc_table_title(page->arena, given, true));
    sc_html(page->out, "</td></tr>\n");
}
