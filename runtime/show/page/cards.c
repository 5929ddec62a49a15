/* A card for each player and team, which shows only while a link leads to it. It says where they
   play, why they stand where they do, and how their points add up. */
#include "runtime/show/page/page.h"

typedef struct {
    ScPage *page;
    const ScProfile *profile;
    const ScShownTable *table;
    uint32_t place, seat;
    uint32_t points; /* the field that is added up, or SC_NONE */
} Account;

static void write_meeting(const ScPage *page, const ScMatchbook *book, ScOwnMatch own) {
    const char *table = sc_table_of(page, book, own.match);
    const char *label = sc_match_label(page, book, own.match);
    uint32_t round = book->ledger->matches.items[own.match].round;
    const char *day = sc_page_date(page, round);
    sc_html(page->out, "<small><bdi>%s</bdi>%s%s%s%s</small> ", sc_round_title(page, round),
            label ? " · " : "", label ? label : "", day ? " · " : "", day ? day : "");
    if (table)
        sc_html(page->out, "<b>Table <bdi>%s</bdi></b> ", table);
    sc_html(page->out, "<span>");
    sc_write_opponents(page, book, own);
    sc_html(page->out, "</span>");
}

static void write_now(const ScPage *page, const ScProfile *profile) {
    bool has_finished = profile->honours && profile->honours->place;
    if (profile->now.match == SC_NONE && (!profile->absence.words || has_finished))
        return;
    sc_html(page->out, "<p class=\"now\">");
    if (profile->now.match != SC_NONE)
        write_meeting(page, profile->book, profile->now);
    else
        sc_html(page->out, "<small><bdi>%s</bdi></small> <span>%s</span>",
                sc_round_title(page, sc_current_round(page)->number),
                sc_name_words(page->arena, profile->absence.words));
    sc_html(page->out, "</p>\n");
}

static void write_honours(const ScPage *page, const ScParticipant *honours) {
    if (!honours || (honours->place == 0 && honours->prizes.count == 0))
        return;
    sc_html(page->out, "<p class=\"now\">");
    if (honours->place)
        sc_html(page->out, "<b>Finished %s</b> ", sc_ordinal(page->arena, honours->place));
    sc_html(page->out, "<bdi>%s</bdi></p>\n", sc_join(page->arena, honours->prizes, " · "));
}

static void write_to_play(const ScPage *page, const ScProfile *profile) {
    size_t listed = 0;
    SC_EACH(const ScOwnMatch, own, profile->to_play) {
        if (own->match == profile->now.match)
            continue;
        sc_text_add(page->out, listed++ ? "<li>" : "<p class=\"minor\">Still to play</p><ul><li>");
        write_meeting(page, profile->book, *own);
        sc_html(page->out, "</li>\n");
    }
    if (listed > 0)
        sc_html(page->out, "</ul>\n");
}

static void write_neighbour(const Account *account, uint32_t other) {
    ScPage *page = account->page;
    const ScRanking *ranking = account->table->ranking;
    bool is_ahead = other > account->place;
    ScSplit split = account->table->splits[is_ahead ? other : account->place];
    sc_html(page->out, "<p class=\"neighbour\">%s ",
            !split.key ? "Level with"
            : is_ahead ? "Ahead of"
                       : "Behind");
    sc_write_who(page, account->profile->book, sc_ranked_entrant(ranking, other));
    const char *pair = split.key && !split.within
                           ? sc_figure_pair(page, ranking->figures, split.key,
                                            (uint32_t[]){account->seat, ranking->seats[other]})
                           : NULL;
    sc_html(page->out, " %s%s%s</p>\n",
            split.key ? sc_split_words(page, account->profile->book->ledger->level, split)
                      : "on everything",
            pair ? ", " : "", pair ? pair : "");
}

static void write_rank(const Account *account) {
    ScPage *page = account->page;
    const ScRanking *ranking = account->table->ranking;
    const char *title = sc_table_title_in(page, account->table->section, true);
    uint32_t place = account->place, ranked = (uint32_t)(ranking->count - ranking->unranked);
    bool has_rank = account->table->splits && place < ranked;
    sc_html(page->out, "<p class=\"minor\">");
    if (has_rank)
        sc_html(page->out, "%s of %u", sc_ordinal(page->arena, ranking->ranks[place]),
                (unsigned)ranked);
    else
        sc_html(page->out, "%s", account->table->splits ? "Not ranked" : "Knockout");
    sc_html(page->out, " <small><bdi>%s</bdi></small></p>\n", title ? title : "");
    if (!has_rank || ranking->figures->table.matches.count == 0)
        return;
    if (place > 0)
        write_neighbour(account, place - 1);
    if (place + 1 < ranked)
        write_neighbour(account, place + 1);
}

static void open_line(const Account *account, uint32_t round, bool is_annulled) {
    ScPage *page = account->page;
    const ScNamedRound *named = sc_named_round(page->report->results, round);
    sc_text_add(page->out, is_annulled ? "<tr class=\"annulled\">" : "<tr>");
    sc_html(page->out, "<td>%s</td><td>",
            named   ? named->name
            : round ? sc_whole_text(page->arena, round)
                    : "");
}

static void close_line(const Account *account, const char *points) {
    if (account->points != SC_NONE)
        sc_html(account->page->out, "</td><td class=\"score\">%s", points);
    sc_html(account->page->out, "</td></tr>\n");
}

static void write_finish(ScPage *page, const ScMatchbook *book, ScOwnMatch own) {
    const ScMatch *match = &book->ledger->matches.items[own.match];
    const ScSide *side = &match->by_side[own.side];
    uint32_t place = sc_place_of(book->ledger, own.match, own.side);
    if (place)
        sc_html(page->out, "%s%s of %u", side->sharers > 1 ? "Joint " : "",
                sc_ordinal(page->arena, place), (unsigned)match->count);
    else
        sc_html(page->out, "%s",
                side->forfeits    ? "Forfeit"
                : side->is_absent ? "Absent"
                                  : "Unplaced");
}

static void write_outcome(ScPage *page, const ScMatchbook *book, ScOwnMatch own) {
    ScShownMatch shown = sc_shown_match(book, own.match, own.side);
    int outcome = (int)shown.match->by_side[own.side].outcome;
    const char *sub_scores = sc_sub_scores_of(page, &shown);
    sc_html(page->out, "%s ", outcome > 0 ? "Beat" : outcome < 0 ? "Lost to" : "Drew with");
    sc_write_who(page, book, shown.match->sides[!own.side]);
    if (shown.match->forfeits)
        sc_html(page->out, " by forfeit");
    else if (shown.score != SC_NONE)
        sc_html(page->out, " <span class=\"value\">%s</span>", sc_score_line(page, &shown));
    if (sub_scores)
        sc_html(page->out, " <small>%s</small>", sub_scores);
}

static void write_match(const Account *account, ScOwnMatch own) {
    ScPage *page = account->page;
    const ScMatchbook *book = account->profile->book;
    const ScMatch *match = &book->ledger->matches.items[own.match];
    open_line(account, match->round, book->marks[own.match].is_annulled);
    if (match->is_empty_board)
        sc_html(page->out, "%s", sc_match_forfeits(match, 0) ? "Forfeit" : "Won at an empty board");
    else if (sc_match_is_bye(match))
        sc_html(page->out, "Bye%s", match->forfeits ? ", forfeited" : "");
    else
        (sc_has_places(book->ledger->level) ? write_finish : write_outcome)(page, book, own);
    if (book->marks[own.match].label)
        sc_html(page->out, " <small>%s</small>", book->marks[own.match].label);
    if (book->marks[own.match].is_annulled)
        sc_html(page->out, " " SC_ANNULLED_TAG);
    close_line(account, account->points == SC_NONE
                            ? ""
                            : sc_score_text(page, book, own.match, account->points, own.side));
}

static int by_round(const void *a, const void *b, const void *ledger) {
    const ScMatch *matches = ((const ScLedger *)ledger)->matches.items;
    return SC_ORDER(matches[((const ScOwnMatch *)a)->match].round,
                    matches[((const ScOwnMatch *)b)->match].round);
}

/* Those that the table counts, which may be carried from another stage, and those it annuls. */
static ScOwnMatchList matches_of(const Account *account) {
    const ScRanking *ranking = account->table->ranking;
    ScFigures *figures = ranking->unannulled ? ranking->unannulled : ranking->figures;
    ScOwnMatchList matches = {0};
    sc_index_sides(figures);
    for (uint32_t i = figures->first_side[account->seat];
         i < figures->first_side[account->seat + 1]; i++) {
        ScSideAt at = sc_table_side(&figures->table, figures->sides[i]);
        SC_PUSH(account->page->arena, matches, (ScOwnMatch){at.kept, at.side});
    }
    sc_sort(account->page->arena, matches.items, matches.count, sizeof(ScOwnMatch), by_round,
            figures->table.ledger);
    return matches;
}

/* The total, and each other figure that they are ranked by. */
static void write_totals(const Account *account) {
    ScPage *page = account->page;
    const ScRanking *ranking = account->table->ranking;
    const ScLevel *level = account->profile->book->ledger->level;
    const ScKey *total = account->points == SC_NONE ? NULL : level->primary_key.items;
    if (total)
        sc_html(page->out,
                "<tfoot><tr><th scope=\"row\" colspan=\"2\">Total</th>"
                "<td class=\"score\">%s</td></tr></tfoot>",
                sc_figure_text(page, ranking->figures, total, account->seat));
    ScDetailList figures = {0};
    SC_EACH(const ScKey, key, *ranking->keys)
        if (account->table->splits && key->kind == SC_KEY_FIGURE &&
            !(total && key->figure == total->figure))
            SC_PUSH(page->arena, figures,
                    (ScDetail){sc_key_words(page->arena, level, key),
                               sc_figure_text(page, ranking->figures, key, account->seat)});
    sc_html(page->out, "</table><p class=\"figures\">");
    sc_write_details(page, figures);
    sc_html(page->out, "</p>\n");
}

static void write_account(const Account *account) {
    ScPage *page = account->page;
    const ScLevel *level = account->profile->book->ledger->level;
    ScOwnMatchList matches = matches_of(account);
    ScIndexList adjustments = account->table->adjustments[account->seat];
    if (matches.count + adjustments.count == 0)
        return;
    sc_html(page->out,
            "<table><thead><tr><th scope=\"col\">Round</th><th scope=\"col\">Match</th>");
    if (account->points != SC_NONE)
        sc_html(page->out, "<th scope=\"col\" class=\"score\">%s</th>",
                sc_field_words(page->arena, &level->fields.items[account->points]));
    sc_html(page->out, "</tr></thead>\n");
    SC_EACH(const ScOwnMatch, own, matches)
        write_match(account, *own);
    SC_EACH(const uint32_t, index, adjustments) {
        const ScAdjustment *adjustment =
            &account->table->ranking->figures->table.adjustments.items[*index];
        open_line(account, adjustment->round, false);
        sc_write_adjustment(page, level, adjustment);
        close_line(account, adjustment->field == account->points
                                ? sc_ratio_text(page, adjustment->amount)
                                : "");
    }
    write_totals(account);
}

static void write_company(const ScPage *page, const ScProfile *profile) {
    uint32_t team = profile->book->games ? SC_NONE : page->team_of[profile->entrant];
    if (team == SC_NONE && profile->members.count == 0)
        return;
    sc_html(page->out, "<p>%s ", team == SC_NONE ? "Players:" : "Team:");
    if (team != SC_NONE)
        sc_write_team(page, team);
    for (size_t i = 0; i < profile->members.count; i++) {
        sc_html(page->out, "%s", i > 0 ? ", " : "");
        sc_write_who(page, &page->players, profile->members.items[i]);
    }
    sc_html(page->out, "</p>\n");
}

static void write_card(ScPage *page, const ScProfile *profile) {
    const ScLevel *level = profile->book->ledger->level;
    sc_html(page->out,
            "<div class=\"person\" id=\"%s\"><div><div class=\"head\"><h%u>" SC_WHO
            "</h%u><a href=\"#%s.\">Close</a></div>\n",
            profile->id, page->heading_rank, sc_name_in(profile->book->ledger, profile->entrant),
            page->heading_rank, page->chapter->id);
    write_honours(page, profile->honours);
    write_now(page, profile);
    write_company(page, profile);
    for (size_t i = profile->rows.count; i-- > 0;) {
        ScTablePlace row = profile->rows.items[i];
        Account account = {page,
                           profile,
                           row.table,
                           row.place,
                           row.table->ranking->seats[row.place],
                           row.table->splits ? level->primary : SC_NONE};
        write_rank(&account);
        write_account(&account);
    }
    write_to_play(page, profile);
    sc_html(page->out, "</div></div>\n");
}

/* Closing a card leads to a fixed point, so the page stays where it was, in the same division. */
void sc_write_cards(ScPage *page) {
    sc_html(page->out, "<span class=\"closed\" id=\"%s.\"></span>\n", page->chapter->id);
    SC_EACH(ScProfile *const, profile, page->profiles)
        write_card(page, *profile);
}
