/* A knockout, as a column of ties for each round. The ties of a column share its height equally,
   so the stylesheet can draw the lines between them without knowing any positions. As in a tennis
   draw, a large one is cut into sections, each of which fits a sheet or about fills a phone. */
#include "runtime/show/page/page.h"

enum { MOST_IN_COLUMN = 8 };

typedef struct {
    const ScTie *ties;
    size_t count;
} Column;
typedef SC_LIST(Column) ColumnList;

static bool has_only_byes(Column column) {
    for (size_t i = 0; i < column.count; i++)
        if (!sc_tie_is_bye(&column.ties[i]))
            return false;
    return true;
}

static ColumnList columns_of(ScArena *arena, const ScStage *stage, ScBracketPart part) {
    ColumnList all = {0}, shown = {0};
    SC_EACH(const ScTie, tie, stage->ties) {
        if (tie->part != part)
            continue;
        if (all.count == 0 || !sc_same(SC_LAST(all).ties->label, tie->label))
            SC_PUSH(arena, all, (Column){tie, 0});
        SC_LAST(all).count++;
    }
    SC_EACH(const Column, column, all)
        if (!has_only_byes(*column))
            SC_PUSH(arena, shown, *column);
    return shown;
}

/* How the ties of a column are fed by those of the one before. */
static const char *lines_into(ColumnList columns, size_t index) {
    if (index == 0)
        return "first";
    return columns.items[index - 1].count > columns.items[index].count ? "joins" : "follows";
}

static void write_column(const ScShownBracket *bracket, Column column, const char *lines) {
    const ScPage *page = bracket->page;
    const char *day = sc_page_date(page, column.ties->round);
    sc_html(page->out, "<div class=\"column %s\"><p>%s <small>%s</small></p><ol>\n", lines,
            column.ties->label, day ? day : sc_round_title(page, column.ties->round));
    for (size_t i = 0; i < column.count; i++)
        sc_write_tie(bracket, &column.ties[i]);
    sc_html(page->out, "</ol></div>\n");
}

/* One of so many equal slices of the columns. A draw by lot has no lines, so it needs no scroll. */
static void write_section(const ScShownBracket *bracket, ColumnList columns, const char *title,
                          size_t index, size_t sections) {
    const ScPage *page = bracket->page;
    bool is_drawn = bracket->stage->plan->drawn;
    const char *which =
        sections > 1 ? sc_format(page->arena, "Section %zu of %zu", index + 1, sections) : "";
    sc_html(page->out, "<div class=\"draw\"><p><b>%s</b> ", which);
    if (columns.count > 1 && !is_drawn)
        sc_html(page->out, "<span class=\"more\">Scroll for later rounds →</span>");
    sc_html(page->out,
            "</p><div class=\"bracket %s\" tabindex=\"0\" role=\"group\" aria-label=\"%s %s\">\n",
            is_drawn ? "loose" : "scrolls", title, which);
    for (size_t i = 0; i < columns.count; i++) {
        size_t count = columns.items[i].count / sections;
        write_column(bracket, (Column){columns.items[i].ties + index * count, count},
                     is_drawn ? "first" : lines_into(columns, i));
    }
    sc_html(page->out, "</div></div>\n");
}

/* The sections go as far as each has a tie of its own, and the rounds after that are a bracket. */
static void write_columns(const ScShownBracket *bracket, ColumnList columns, const char *title) {
    while (columns.count > 0) {
        size_t sections = 1, own = 0;
        if (columns.items->count > MOST_IN_COLUMN && !bracket->stage->plan->drawn)
            sections = columns.items->count / MOST_IN_COLUMN;
        while (own < columns.count && columns.items[own].count >= sections)
            own++;
        for (size_t i = 0; i < sections; i++)
            write_section(bracket, (ColumnList){columns.items, own, 0}, title, i, sections);
        columns = (ColumnList){columns.items + own, columns.count - own, 0};
    }
}

static const uint32_t *number_ties(ScArena *arena, const ScStage *stage) {
    uint32_t *numbers = SC_NEW_ARRAY(arena, uint32_t, stage->ties.count);
    for (size_t i = 1; i < stage->ties.count; i++) {
        if (!sc_same(stage->ties.items[i - 1].label, stage->ties.items[i].label))
            continue;
        numbers[i - 1] += numbers[i - 1] == 0;
        numbers[i] = numbers[i - 1] + 1;
    }
    return numbers;
}

void sc_write_bracket(ScPage *page, const ScStage *stage) {
    static const struct {
        ScBracketPart part;
        const char *title;
    } parts[] = {{SC_BRACKET_MAIN, "Winners’ bracket"},
                 {SC_BRACKET_LOSERS, "Losers’ bracket"},
                 {SC_BRACKET_GRAND_FINAL, "Grand final"},
                 {SC_BRACKET_THIRD_PLACE, "Third place"}};
    ScShownBracket bracket = {page, stage, number_ties(page->arena, stage)};
    unsigned rank = page->heading_rank + 1;
    bool is_double = stage->plan->is_double;
    for (size_t i = 0; i < SC_COUNT(parts); i++) {
        ColumnList columns = columns_of(page->arena, stage, parts[i].part);
        if (is_double && columns.count > 0)
            sc_html(page->out, "<h%u class=\"minor\">%s</h%u>\n", rank, parts[i].title, rank);
        write_columns(&bracket, columns,
                      is_double || parts[i].part != SC_BRACKET_MAIN ? parts[i].title : "Bracket");
    }
}
