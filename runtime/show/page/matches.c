/* Pairings and results, a round at a time. fields.c writes a match with places. Otherwise a team
   match is shown with its games, each turned so that its players stand on their teams' sides. */
#include "runtime/show/page/page.h"

static ScIndexList games_of(const ScShownMatch *row) {
    return row->book->games ? row->book->games[row->index] : (ScIndexList){0};
}

/* `vacancy` stands for a side that has nobody. */
static void write_name(ScPage *page, const ScShownMatch *row, size_t side, const char *vacancy) {
    const ScMatch *match = row->match;
    if (match->sides[side] == SC_NONE) {
        sc_html(page->out, "<i>%s</i>", vacancy);
        return;
    }
    bool has_won = !match->fixture && match->by_side[side].outcome > 0 && !sc_match_is_bye(match);
    sc_text_add(page->out, has_won ? "<b>" : "");
    sc_write_who(page, row->book, match->sides[side]);
    sc_text_add(page->out, has_won ? "</b><span class=\"unseen\"> (won)</span>" : "");
    if (sc_match_forfeits(match, side))
        sc_html(page->out, " <small class=\"tag\">forfeit</small>");
}

static const char *vacancy_in(const ScShownMatch *team_match) {
    return sc_match_is_bye(team_match->match) ? "Bye" : "Empty board";
}

static void write_details(ScPage *page, const ScShownMatch *row) {
    ScDetailList details = sc_details_of(page, row, true);
    bool is_annulled = row->book->marks[row->index].is_annulled;
    if (details.count == 0 && !is_annulled)
        return;
    sc_html(page->out, "<tr class=\"details\"><td colspan=\"3\">");
    sc_write_details(page, details);
    sc_text_add(page->out, is_annulled ? SC_ANNULLED_TAG "</td></tr>\n" : "</td></tr>\n");
}

static void write_result(ScPage *page, const ScShownMatch *row, const char *kind,
                         const char *vacancy) {
    sc_html(page->out, "<tr class=\"%s%s\"><td>", kind,
            row->book->marks[row->index].is_annulled ? " annulled" : "");
    write_name(page, row, row->left, vacancy);
    sc_html(page->out, "</td><td class=\"score\">%s</td><td>", sc_score_line(page, row));
    write_name(page, row, !row->left, vacancy);
    sc_html(page->out, "</td></tr>\n");
    if (sc_ledger_counts(row->book->ledger, row->match))
        write_details(page, row);
}

static void write_round(ScPage *page, const ScMatchbook *book, const ScRound *round) {
    const char *score = "Result", *last_label = NULL;
    if (book->score != SC_NONE)
        score = sc_field_words(page->arena, &book->ledger->level->fields.items[book->score]);
    sc_html(page->out, "<div class=\"card\"><table class=\"results\">");
    sc_write_round_title(page, round, "caption");
    sc_html(page->out,
            "<thead><tr><th scope=\"col\"><span class=\"unseen\">First side</span></th>"
            "<th scope=\"col\">%s</th>"
            "<th scope=\"col\"><span class=\"unseen\">Second side</span></th></tr></thead>\n",
            score);
    SC_EACH(const uint32_t, index, round->matches) {
        ScShownMatch row = sc_shown_match(book, *index, 0);
        const char *label = sc_match_label(page, book, *index);
        sc_html(page->out, "<tbody>");
        if (label && !sc_same(label, last_label))
            sc_html(page->out, "<tr class=\"label\"><td colspan=\"3\">%s</td></tr>\n", label);
        last_label = label;
        write_result(page, &row, "match", "Bye");
        ScIndexList games = games_of(&row);
        SC_EACH(const uint32_t, game, games) {
            ScShownMatch board = sc_shown_game(page, &row, *game);
            if (board.match->sides[0] != SC_NONE)
                write_result(page, &board, "game", vacancy_in(&row));
        }
        sc_html(page->out, "</tbody>\n");
    }
    sc_html(page->out, "</table></div>\n");
}

static void write_round_of_places(ScPage *page, const ScMatchbook *book, const ScRound *round) {
    sc_html(page->out, "<div class=\"card fields\">");
    sc_write_round_title(page, round, sc_format(page->arena, "h%u", page->heading_rank + 1));
    SC_EACH(const uint32_t, index, round->matches)
        sc_write_placings(page, book, *index);
    sc_html(page->out, "</div>\n");
}

void sc_write_results(ScPage *page, const ScMatchbook *book, ScRoundList rounds) {
    sc_html(page->out, "<div class=\"rounds\">\n");
    for (size_t i = rounds.count; i-- > 0;)
        (sc_has_places(book->ledger->level) ? write_round_of_places
                                            : write_round)(page, book, &rounds.items[i]);
    sc_html(page->out, "</div>\n");
}

static void write_boards(ScPage *page, const ScShownMatch *row) {
    ScIndexList games = games_of(row);
    sc_html(page->out, "<td class=\"boards\">");
    SC_EACH(const uint32_t, game, games) {
        ScShownMatch board = sc_shown_game(page, row, *game);
        if (board.match->sides[0] == SC_NONE)
            continue;
        const char *table = page->players.seatings[*game].table;
        sc_html(page->out, "<div>");
        if (table && !sc_same(table, row->book->seatings[row->index].table))
            sc_html(page->out, "<small class=\"tag\">Table <bdi>%s</bdi></small> ", table);
        write_name(page, &board, board.left, vacancy_in(row));
        sc_html(page->out, " <span class=\"value\">%s</span> ", sc_score_line(page, &board));
        write_name(page, &board, !board.left, vacancy_in(row));
        sc_html(page->out, "</div>");
    }
    sc_html(page->out, "</td>");
}

static void write_pairing(ScPage *page, const ScShownMatch *row) {
    const char *label = sc_match_label(page, row->book, row->index);
    const char *table = row->book->seatings[row->index].table;
    if (table)
        sc_html(page->out, "<tr><th scope=\"row\"><bdi>%s</bdi></th>", table);
    else
        sc_html(page->out, "<tr class=\"unseated\"><th scope=\"row\">–</th>");
    for (size_t side = 0; side < 2; side++) {
        sc_html(page->out, "<td class=\"side\">");
        write_name(page, row, side, "Bye");
        sc_html(page->out, "</td>");
    }
    sc_html(page->out, "<td class=\"part\">%s", label ? label : "");
    uint32_t points = row->book->ledger->level->primary;
    if (sc_match_is_bye(row->match) && !row->match->fixture && points != SC_NONE)
        sc_html(page->out, "%s%s %s", label ? " · " : "",
                sc_field_words(page->arena, &row->book->ledger->level->fields.items[points]),
                sc_score_text(page, row->book, row->index, points, 0));
    sc_html(page->out, "</td>");
    if (row->book->games)
        write_boards(page, row);
    sc_html(page->out, "</tr>\n");
}

void sc_write_pairings(ScPage *page, const ScMatchbook *book, const ScRound *round) {
    bool has_places = sc_has_places(book->ledger->level);
    sc_html(page->out, "<table class=\"pairings\">");
    sc_write_round_title(page, round, "caption");
    sc_html(page->out, "<thead class=\"unseen\"><tr><th scope=\"col\">Table</th>");
    sc_text_add(page->out, has_places ? "<th scope=\"col\">Sides</th>"
                                      : "<th scope=\"col\">First side</th>"
                                        "<th scope=\"col\">Second side</th>");
    sc_html(page->out, "<th scope=\"col\">Part of</th>");
    if (book->games && !has_places)
        sc_html(page->out, "<th scope=\"col\">Games</th>");
    sc_html(page->out, "</tr></thead>\n<tbody>\n");
    SC_EACH(const uint32_t, index, round->matches) {
        ScShownMatch row = sc_shown_match(book, *index, 0);
        if (has_places)
            sc_write_line_up(page, book, *index);
        else
            write_pairing(page, &row);
    }
    sc_html(page->out, "</tbody></table>\n");
}
