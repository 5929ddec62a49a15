/* A knockout, as a column of ties for each round. The ties of a column share its height equally,
   so the stylesheet can draw the lines between them without knowing any positions. */
#include "runtime/show/page/page.h"

typedef struct {
    const ScTie *ties;
    size_t count;
} Column;
typedef SC_LIST(Column) ColumnList;

static ColumnList columns_of(ScArena *arena, const ScStage *stage, ScBracketPart part) {
    ColumnList columns = {0};
    SC_EACH(const ScTie, tie, stage->ties) {
        if (tie->part != part)
            continue;
        if (columns.count == 0 || SC_LAST(columns).ties->round != tie->round)
            SC_PUSH(arena, columns, (Column){tie, 0});
        SC_LAST(columns).count++;
    }
    return columns;
}

static void write_undecided(ScPage *page, const ScStage *stage, const ScTie *tie, size_t side) {
    ScTieSource source = tie->sources[side];
    const ScTie *earlier = source.tie == SC_NONE ? NULL : &stage->ties.items[source.tie];
    /* No line leads here from another part, so words say where the side will come from. */
    if (earlier && earlier->label && earlier->part != tie->part)
        sc_html(page->out, "<i>%s of %s</i>", source.loser ? "Loser" : "Winner", earlier->label);
    else
        sc_html(page->out, "<i>To be decided</i>");
}

static void write_score(ScPage *page, const ScTie *tie, uint32_t entrant) {
    const ScMatchbook *book = sc_paired_book(page);
    const ScMatch *match = &book->ledger->matches.items[sc_last_row_of(tie)];
    size_t side = match->sides[0] != entrant;
    if (match->fixture || sc_match_is_bye(match))
        return;
    if (sc_match_forfeits(match, side))
        sc_html(page->out, " <small class=\"tag\">forfeit</small>");
    else if (book->score != SC_NONE && !match->forfeits)
        sc_html(page->out, " <span class=\"value\">%s</span>",
                sc_score_text(page, book, sc_last_row_of(tie), book->score, side));
}

static void write_side(ScPage *page, const ScStage *stage, const ScTie *tie, size_t side) {
    uint32_t entrant = tie->sides[side];
    bool is_known = entrant != SC_NOBODY && entrant != SC_UNDECIDED_SIDE;
    bool won = is_known && entrant == tie->winner && tie->sides[!side] != SC_NOBODY;
    sc_html(page->out, "<div class=\"%s\">", won ? "side won" : "side");
    if (is_known)
        sc_html(page->out, SC_WHO, sc_name_in(sc_paired_book(page)->ledger, entrant));
    else if (entrant == SC_NOBODY)
        sc_html(page->out, "<i>Bye</i>");
    else
        write_undecided(page, stage, tie, side);
    if (won)
        sc_html(page->out, "<span class=\"unseen\"> (won)</span>");
    if (is_known && sc_last_row_of(tie) != SC_NONE)
        write_score(page, tie, entrant);
    else if (is_known &&
             sc_paired_book(page)->ledger->roster->entrants.items[entrant].dropped < tie->round)
        sc_html(page->out, " <small class=\"tag\">dropped</small>");
    sc_html(page->out, "</div>");
}

/* How the ties of a column are fed by those of the one before. */
static const char *lines_into(ColumnList columns, size_t index) {
    if (index == 0)
        return "first";
    return columns.items[index - 1].count > columns.items[index].count ? "joins" : "follows";
}

static void write_column(ScPage *page, const ScStage *stage, ColumnList columns, size_t index) {
    Column column = columns.items[index];
    const char *label = column.ties->label, *day = sc_page_date(page, column.ties->round);
    const char *round = sc_round_title(page, column.ties->round);
    sc_html(page->out, "<div class=\"column %s\"><p>%s <small>%s</small></p><ol>\n",
            lines_into(columns, index), label ? label : round, day ? day : round);
    for (const ScTie *tie = column.ties; tie < column.ties + column.count; tie++) {
        sc_html(page->out, "<li><div class=\"tie\">");
        write_side(page, stage, tie, 0);
        write_side(page, stage, tie, 1);
        sc_html(page->out, "</div></li>\n");
    }
    sc_html(page->out, "</ol></div>\n");
}

void sc_write_bracket(ScPage *page, const ScStage *stage) {
    static const struct {
        ScBracketPart part;
        const char *title;
    } parts[] = {{SC_BRACKET_MAIN, "Winners’ bracket"},
                 {SC_BRACKET_LOSERS, "Losers’ bracket"},
                 {SC_BRACKET_GRAND_FINAL, "Grand final"},
                 {SC_BRACKET_THIRD_PLACE, "Third place"}};
    unsigned rank = page->heading_rank + 1;
    for (size_t i = 0; i < SC_COUNT(parts); i++) {
        ColumnList columns = columns_of(page->arena, stage, parts[i].part);
        if (columns.count == 0)
            continue;
        bool is_double = stage->plan->is_double;
        if (is_double)
            sc_html(page->out, "<h%u class=\"minor\">%s</h%u>\n", rank, parts[i].title, rank);
        sc_html(page->out,
                "<div class=\"bracket scrolls\" tabindex=\"0\" role=\"group\" aria-label=\"%s\">\n",
                is_double || parts[i].part != SC_BRACKET_MAIN ? parts[i].title : "Bracket");
        for (size_t column = 0; column < columns.count; column++)
            write_column(page, stage, columns, column);
        sc_html(page->out, "</div>\n");
    }
}
