/* A match of two sides in words: its score, and whatever else tells how it went. */
#include "runtime/show/page/page.h"

#include <string.h>

ScShownMatch sc_shown_match(const ScMatchbook *book, uint32_t index, size_t left) {
    return (ScShownMatch){book, index, &book->ledger->matches.items[index], left, book->score};
}

ScShownMatch sc_shown_game(const ScPage *page, const ScShownMatch *team_match, uint32_t game) {
    ScShownMatch shown = sc_shown_match(&page->players, game, 0);
    uint32_t team = shown.match->by_side[0].team;
    if (team == SC_NONE && shown.match->sides[0] != SC_NONE)
        team = page->team_of[shown.match->sides[0]];
    shown.left = team != team_match->match->sides[team_match->left];
    if (page->players.ledger->level->primary != SC_NONE)
        shown.score = page->players.ledger->level->primary;
    return shown;
}

/* Takes sc_ledger_score or sc_ledger_entry. */
typedef ScRatio Reader(const ScLedger *ledger, size_t match, size_t field, size_t side);

static const char *pair_text(const ScPage *page, const ScShownMatch *shown, uint32_t field,
                             Reader *read) {
    const char *scores[2];
    for (size_t side = 0; side < 2; side++)
        scores[side] = sc_ratio_text(page, read(shown->book->ledger, shown->index, field, side));
    if (sc_match_is_bye(shown->match) || shown->book->ledger->level->fields.items[field].is_fact)
        return scores[0];
    return sc_format(page->arena, "%s : %s", scores[shown->left], scores[!shown->left]);
}

const char *sc_score_line(const ScPage *page, const ScShownMatch *shown) {
    if (shown->match->fixture)
        return "v";
    if (!sc_match_is_contested(shown->match))
        return "–";
    if (shown->score != SC_NONE)
        return pair_text(page, shown, shown->score, sc_ledger_score);
    int outcome = (int)shown->match->by_side[shown->left].outcome;
    return outcome > 0 ? "beat" : outcome < 0 ? "lost to" : "drew with";
}

const char *sc_sub_scores_of(const ScPage *page, const ScShownMatch *shown) {
    const ScLedger *ledger = shown->book->ledger;
    const char *text = shown->index < ledger->sub_scores.count
                           ? ledger->sub_scores.items[shown->index].text
                           : NULL;
    if (!text || !*text)
        return NULL;
    ScText turned = {.arena = page->arena};
    for (const char *pair = text; shown->left && *pair;) {
        int first = (int)strcspn(pair, "-"), both = (int)strcspn(pair, " ");
        sc_text_printf(&turned, "%s%.*s-%.*s", turned.length ? " " : "", both - first - 1,
                       pair + first + 1, first, pair);
        pair += both + (pair[both] == ' ');
    }
    return shown->left ? turned.bytes : text;
}

static const char *choice_of(const ScShownMatch *shown, uint32_t field, size_t side) {
    const ScLedger *ledger = shown->book->ledger;
    const char *text = sc_choice_text(&ledger->level->fields.items[field],
                                      sc_ledger_score(ledger, shown->index, field, side).num);
    return *text ? text : "–";
}

/* A field that neither side holds is left out, but for what a bye is worth. */
static void add_detail(const ScPage *page, ScDetailList *details, const ScShownMatch *shown,
                       uint32_t index) {
    const ScLedger *ledger = shown->book->ledger;
    const ScField *field = &ledger->level->fields.items[index];
    bool held[2];
    for (size_t side = 0; side < 2; side++)
        held[side] = sc_ledger_score(ledger, shown->index, index, side).num != 0;
    if (!held[0] && !held[1] && !(index == ledger->level->primary && sc_match_is_bye(shown->match)))
        return;
    ScDetail detail = {sc_field_words(page->arena, field), NULL};
    if (field->kind == SC_KIND_NUMBER || shown->book->games)
        detail.value = pair_text(page, shown, index, sc_ledger_score);
    else if (field->kind == SC_KIND_CHOICE && field->is_fact)
        detail.value = choice_of(shown, index, 0);
    else if (field->kind == SC_KIND_CHOICE)
        detail.value = sc_format(page->arena, "%s v %s", choice_of(shown, index, shown->left),
                                 choice_of(shown, index, !shown->left));
    else if (!field->is_fact)
        detail.value =
            held[0] && held[1] ? "both" : sc_name_in(ledger, shown->match->sides[held[1]]);
    if (detail.value && field->kind != SC_KIND_NUMBER && !shown->book->games)
        detail.label = sc_format(page->arena, "%s:", detail.label);
    SC_PUSH(page->arena, *details, detail);
}

static double gap_in(const ScShownMatch *shown, uint32_t field, Reader *read) {
    double gap = sc_ratio_real(read(shown->book->ledger, shown->index, field, 0)) -
                 sc_ratio_real(read(shown->book->ledger, shown->index, field, 1));
    return gap < 0 ? -gap : gap;
}

/* False if the team's rules left the games' sum as it was. Only the primary point has a `cap`. */
static bool add_change(const ScPage *page, ScDetailList *details, const ScShownMatch *shown,
                       uint32_t index) {
    const ScField *field = &shown->book->ledger->level->fields.items[index];
    if (field->origin != SC_ORIGIN_SUMMED)
        return false;
    const char *sum = pair_text(page, shown, index, sc_ledger_entry),
               *counted = pair_text(page, shown, index, sc_ledger_score);
    if (sc_same(sum, counted))
        return false;
    bool is_capped = field->source == page->players.ledger->level->primary &&
                     gap_in(shown, index, sc_ledger_score) < gap_in(shown, index, sc_ledger_entry);
    SC_PUSH(page->arena, *details,
            (ScDetail){sc_field_words(page->arena, field),
                       sc_format(page->arena, "%s, %s %s", sum,
                                 is_capped ? "capped at" : "counted as", counted)});
    return true;
}

/* Any figure of a team match may be the one that decided it, so it shows them all. */
static bool is_team_figure(const ScField *field) {
    return sc_field_is_summable(field) && field->origin != SC_ORIGIN_BOARDS;
}

ScDetailList sc_details_of(const ScPage *page, const ScShownMatch *shown, bool with_points) {
    const ScLevel *level = shown->book->ledger->level;
    uint32_t score = sc_match_is_contested(shown->match) ? shown->score : SC_NONE;
    ScDetailList details = {0};
    const char *sub_scores = sc_sub_scores_of(page, shown);
    if (sub_scores)
        SC_PUSH(page->arena, details, (ScDetail){sub_scores, NULL});
    if (with_points && level->primary != SC_NONE && level->primary != score)
        add_detail(page, &details, shown, level->primary);
    for (uint32_t i = 0; i < level->fields.count; i++) {
        const ScField *field = &level->fields.items[i];
        if (shown->book->games ? !is_team_figure(field) || add_change(page, &details, shown, i)
                               : field->origin != SC_ORIGIN_ENTERED)
            continue;
        if (i != score && i != level->primary)
            add_detail(page, &details, shown, i);
    }
    return details;
}

void sc_write_details(const ScPage *page, ScDetailList details) {
    SC_EACH(const ScDetail, detail, details) {
        sc_html(page->out, "<span><bdi>%s</bdi>", detail->label);
        if (detail->value)
            sc_html(page->out, " <bdi>%s</bdi>", detail->value);
        sc_html(page->out, "</span> ");
    }
}

const char *sc_details_text(const ScPage *page, ScDetailList details) {
    ScText text = {.arena = page->arena};
    SC_EACH(const ScDetail, detail, details)
        sc_text_printf(&text, "%s%s%s%s", text.length ? " · " : "", detail->label,
                       detail->value ? " " : "", detail->value ? detail->value : "");
    return sc_text_string(&text);
}
