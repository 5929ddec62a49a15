/* Standings, with the same columns and figures as `run` prints, and marks for who goes on. */
#include "runtime/show/page/page.h"

/* Columns of sc_standings_grid, after those of the section. */
enum { RANK_COLUMN, NAME_COLUMN, FIRST_COUNT_COLUMN };

typedef struct {
    ScGrid grid;
    size_t first_key; /* its column */
    const ScMatchbook *book;
    const ScRanking *ranking;
    const ScSplit *splits;
} Table;

static const char *column_class(const Table *table, size_t column) {
    if (column < FIRST_COUNT_COLUMN)
        return column == RANK_COLUMN ? "rank" : "name";
    if (!table->grid.columns.items[table->grid.section_columns + column].numeric)
        return "text";
    return column < table->first_key ? "count" : column == table->first_key ? "lead" : "key";
}

/* What put a place behind the one above, if they were level on the first key. */
static const ScSplit *tie_break_at(const Table *table, size_t place) {
    const ScSplit *split = &table->splits[place];
    return split->key && split->key != table->ranking->keys->items ? split : NULL;
}

/* The points come straight after the name, where a phone shows them without scrolling. */
static size_t column_at(const Table *table, size_t position) {
    size_t count = table->grid.columns.count - table->grid.section_columns;
    if (position < FIRST_COUNT_COLUMN || position > table->first_key || table->first_key == count)
        return position;
    return position == FIRST_COUNT_COLUMN ? table->first_key : position - 1;
}

static void write_head(ScPage *page, const Table *table) {
    const ScGrid *grid = &table->grid;
    sc_html(page->out, "<thead><tr>");
    for (size_t at = 0; at < grid->columns.count - grid->section_columns; at++) {
        size_t i = column_at(table, at);
        const ScGridColumn *column = &grid->columns.items[grid->section_columns + i];
        sc_html(page->out, "<th scope=\"col\" class=\"%s\">", column_class(table, i));
        if (i != NAME_COLUMN && i < table->first_key)
            sc_html(page->out, "<abbr title=\"%s\">%s</abbr></th>", column->name, column->heading);
        else
            sc_html(page->out, "%s</th>",
                    sc_column_words(page->arena, table->book->ledger->level, column));
    }
    sc_html(page->out, "</tr></thead>\n");
}

static void write_row(ScPage *page, const Table *table, size_t place, bool through) {
    const ScRanking *ranking = table->ranking;
    const ScSplit *split = tie_break_at(table, place);
    const ScGrid *grid = &table->grid;
    const ScGridCell *cells = sc_grid_row(grid, place) + grid->section_columns;
    const ScEntrant *entrant = sc_table_entrant(&ranking->figures->table, ranking->seats[place]);
    sc_text_add(page->out, through ? "<tr class=\"through\">" : "<tr>");
    sc_html(page->out, "<td class=\"rank\">%s</td><th scope=\"row\" class=\"name\">",
            ranking->ranks[place] ? cells[RANK_COLUMN].text : "–");
    sc_write_who(page, table->book, sc_ranked_entrant(ranking, place));
    if (through)
        sc_html(page->out, " <span class=\"up\" role=\"img\" aria-label=\"goes on\">▲</span>");
    if (entrant->dropped != SC_NONE && through)
        sc_html(page->out, " <small class=\"tag\">until round %u</small>",
                (unsigned)entrant->dropped);
    else if (entrant->dropped != SC_NONE)
        sc_html(page->out, " <small class=\"tag\">dropped</small>");
    if (!ranking->ranks[place])
        sc_html(page->out, " <small class=\"tag\">%s</small>",
                sc_is_annulled(ranking, ranking->seats[place]) ? "annulled" : "not ranked");
    if (split)
        sc_html(page->out, " <small class=\"why\">behind %s</small>",
                sc_split_words(page, table->book->ledger->level, *split));
    sc_html(page->out, "</th>");
    for (size_t at = FIRST_COUNT_COLUMN; at < grid->columns.count - grid->section_columns; at++) {
        size_t i = column_at(table, at);
        const char *text = cells[i].text ? cells[i].text : "";
        const ScGridColumn *column = &grid->columns.items[grid->section_columns + i];
        bool decides = split && !split->within && sc_same(split->key->text, column->name);
        if (column->numeric)
            sc_html(page->out, "<td class=\"%s%s\">%s</td>", column_class(table, i),
                    decides ? " decides" : "", sc_typeset_number(page, text));
        else
            sc_html(page->out, "<td class=\"text\"><bdi>%s</bdi></td>", text);
    }
    sc_html(page->out, "</tr>\n");
}

/* `goes_on` has a flag for each entrant, or is NULL. */
static void write_table(ScPage *page, const ScMatchbook *book, ScStanding standing,
                        const char *title, const bool *goes_on) {
    Table table = {.grid.arena = page->arena,
                   .book = book,
                   .ranking = &standing.ranking,
                   .splits = sc_splits_of(&standing.ranking)};
    table.first_key = sc_standings_grid(&table.grid, book->ledger->level,
                                        (ScStandingList){&standing, 1, 1}, true);
    sc_html(page->out,
            "<div class=\"card scrolls\" tabindex=\"0\" role=\"group\" aria-label=\"%s\">"
            "<table class=\"standings\">",
            title ? title : "Standings");
    if (title)
        sc_html(page->out, "<caption><bdi>%s</bdi></caption>\n", title);
    write_head(page, &table);
    sc_html(page->out, "<tbody>\n");
    for (size_t place = 0; place < standing.ranking.count; place++)
        write_row(page, &table, place,
                  goes_on && goes_on[sc_ranked_entrant(&standing.ranking, place)]);
    sc_html(page->out, "</tbody></table></div>\n");
}

void sc_write_tables(ScPage *page, const ScMatchbook *book, ScStandingList standings) {
    sc_write_key_order(page, book->ledger->level, standings.items->ranking.keys);
    sc_html(page->out, "<div class=\"tables\">\n");
    SC_EACH(const ScStanding, standing, standings) {
        write_table(page, book, *standing, sc_table_title_in(page, standing->section, true), NULL);
    }
    sc_html(page->out, "</div>\n");
}

static const bool *mark_those_going_on(const ScPage *page, const ScStage *stage) {
    const ScEvent *event = page->report->event;
    ScIndexList going = sc_going_on(event, stage);
    bool *marks = SC_NEW_ARRAY(page->arena, bool, event->ledger->roster->entrants.count);
    SC_EACH(const uint32_t, entrant, going)
        marks[*entrant] = true;
    return marks;
}

static void write_legend(ScPage *page, const ScStage *stage) {
    sc_html(page->out, "<p class=\"legend\"><span class=\"up\" aria-hidden=\"true\">▲</span> ");
    if (stage[1].is_set) {
        sc_html(page->out, "Through to the next stage.</p>\n");
        return;
    }
    sc_html(page->out, "Would go on as things stand: the top %u%s", (unsigned)stage->plan->advance,
            stage->groups.count > 1 ? " of each group" : "");
    if (stage->plan->best)
        sc_html(page->out, ", and the best %u of those placed next", (unsigned)stage->plan->best);
    sc_html(page->out, ".</p>\n");
}

void sc_write_stage_tables(ScPage *page, const ScStage *stage) {
    bool has_cut = stage != &SC_LAST(page->chapter->event->stages) && stage->plan->advance > 0;
    const bool *goes_on = has_cut ? mark_those_going_on(page, stage) : NULL;
    sc_write_key_order(page, sc_paired_book(page)->ledger->level, &stage->plan->rank_by);
    if (has_cut)
        write_legend(page, stage);
    sc_html(page->out, "<div class=\"tables\">\n");
    SC_EACH(const ScGroup, group, stage->groups) {
        write_table(page, sc_paired_book(page),
                    (ScStanding){.section = &group->section, .ranking = group->ranking},
                    sc_table_title_in(page, &group->section, false), goes_on);
    }
    sc_html(page->out, "</div>\n");
}
