/* Rounds, groups, places and numbers, in a reader's words. */
#include "runtime/show/page/page.h"

#include <string.h>

enum { LONGEST_GROUP_CODE = 2 };

const char *sc_round_title(const ScPage *page, uint32_t round) {
    const ScNamedRound *named = sc_named_round(page->report->results, round);
    if (named)
        return named->name;
    return round ? sc_format(page->arena, "Round %u", (unsigned)round) : "Matches";
}

const char *sc_page_date(const ScPage *page, uint32_t round) {
    const ScCalendar *calendar = page->report->calendar;
    return calendar && round ? sc_round_date(page->arena, calendar, round) : NULL;
}

void sc_write_round_title(const ScPage *page, const ScRound *round, const char *element) {
    const char *day = sc_page_date(page, round->number);
    sc_html(page->out, "<%s><bdi>%s</bdi>", element, sc_round_title(page, round->number));
    if (round->stage)
        sc_html(page->out, " <small><bdi>%s</bdi></small>",
                sc_name_words(page->arena, round->stage));
    if (day)
        sc_html(page->out, " <small>%s</small>", day);
    sc_html(page->out, "</%s>\n", element);
}

const char *sc_group_title(const ScPage *page, const ScSection *section) {
    if (section->group && strlen(section->group) <= LONGEST_GROUP_CODE)
        return sc_format(page->arena, "Group %s", section->group);
    return section->group;
}

const char *sc_table_title_in(const ScPage *page, const ScSection *section, bool with_stage) {
    const char *group = sc_group_title(page, section);
    if (!with_stage || !section->stage)
        return group;
    const char *stage = sc_name_words(page->arena, section->stage);
    return group ? sc_format(page->arena, "%s · %s", stage, group) : stage;
}

const char *sc_match_label(const ScPage *page, const ScMatchbook *book, uint32_t match) {
    const char *label = book->marks[match].label;
    uint32_t section = book->ledger->matches.items[match].section;
    return label ? label : sc_group_title(page, &book->ledger->sections.items[section]);
}

const char *sc_typeset_number(const ScPage *page, const char *number) {
    return *number == '-' ? sc_format(page->arena, "−%s", number + 1) : number;
}

const char *sc_ratio_text(const ScPage *page, ScRatio number) {
    return sc_typeset_number(page, sc_ratio_exact(page->arena, number));
}

const char *sc_score_text(const ScPage *page, const ScMatchbook *book, uint32_t match,
                          uint32_t field, size_t side) {
    return sc_ratio_text(page, sc_ledger_score(book->ledger, match, field, side));
}

void sc_write_adjustment(const ScPage *page, const ScLevel *level, const ScAdjustment *adjustment) {
    sc_html(page->out, "<span class=\"value\">%s%s</span> %s",
            adjustment->amount.num > 0 ? "+" : "", sc_ratio_text(page, adjustment->amount),
            sc_field_words(page->arena, &level->fields.items[adjustment->field]));
    if (adjustment->reason)
        sc_html(page->out, ": <bdi>%s</bdi>", adjustment->reason);
}
