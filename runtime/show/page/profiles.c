/* Gathers what a chapter knows of each player and team: their places in its tables, their matches
   still to play, and what they do in the current round. Nothing is written here. */
#include "runtime/show/page/page.h"

#include "runtime/base/suggest.h"

#include <string.h>
#include <utf8proc.h>

enum { MOST_IN_FOLD = 18 };

static void add_unaccented(ScText *out, int32_t character) {
    int32_t parts[MOST_IN_FOLD];
    utf8proc_ssize_t count = utf8proc_decompose_char(
        character, parts, MOST_IN_FOLD, UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK, &(int){0});
    for (utf8proc_ssize_t i = 0; i < count && i < MOST_IN_FOLD; i++) {
        uint8_t bytes[4];
        const char *plain = parts[i] == U'þ' ? "th" : sc_plain_spelling(parts[i]);
        if (plain)
            sc_text_add(out, plain);
        else
            sc_text_bytes(out, bytes, (size_t)utf8proc_encode_char(parts[i], bytes));
    }
}

/* Accents do not count, and a number is led by its length, so that 9 comes before 10. */
static const char *sort_key_of(ScArena *arena, const char *key) {
    ScText out = {.arena = arena};
    while (*key) {
        size_t digits = strspn(key, "0123456789");
        int32_t character;
        utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)key, -1, &character);
        if (digits > 0 || length <= 0) {
            sc_text_printf(&out, "%04zu%.*s", digits, (int)digits, key);
            key += digits > 0 ? digits : 1;
            continue;
        }
        add_unaccented(&out, character);
        key += length;
    }
    return sc_text_string(&out);
}

static const ScEntrant *entrant_of(const ScProfile *profile) {
    return &profile->book->ledger->roster->entrants.items[profile->entrant];
}

/* It is added if it is new. */
static ScProfile *profile_for(ScPage *page, const ScMatchbook *book, uint32_t entrant) {
    ScProfile *profile = sc_profile_of(page, book, entrant);
    if (profile)
        return profile;
    profile = book->profiles[entrant] = SC_NEW(page->arena, ScProfile);
    *profile = (ScProfile){page->chapter, book, entrant, .now.match = SC_NONE};
    const char *key = entrant_of(profile)->key;
    profile->sort_key = sort_key_of(page->arena, key);
    profile->id = sc_unused_id(page, sc_format(page->arena, "%s.%s.%s", page->chapter->id,
                                               book->games ? "team" : "name",
                                               sc_html_slug(page->arena, key)));
    SC_PUSH(page->arena, page->profiles, profile);
    return profile;
}

static const ScIndexList *adjustments_by_seat(ScArena *arena, const ScTable *table) {
    ScIndexList *lists = SC_NEW_ARRAY(arena, ScIndexList, table->entrants.count);
    for (uint32_t i = 0; i < table->adjustments.count; i++)
        SC_PUSH(arena, lists[table->adjustments.items[i].entrant], i);
    return lists;
}

/* Groups that carry results share their figures, so the table before may have done the work. */
static void add_table(ScPage *page, const ScMatchbook *book, ScShownTable *table,
                      const ScShownTable *before) {
    const ScRanking *ranking = table->ranking;
    if (!table->stage || !table->stage->has_bracket)
        table->splits = sc_splits_of(ranking);
    table->adjustments = before && before->ranking->figures == ranking->figures
                             ? before->adjustments
                             : adjustments_by_seat(page->arena, &ranking->figures->table);
    for (uint32_t place = 0; place < ranking->count; place++) {
        ScProfile *profile = profile_for(page, book, sc_ranked_entrant(ranking, place));
        SC_PUSH(page->arena, profile->rows, (ScTablePlace){table, place});
    }
}

static void add_stage(ScPage *page, const ScStage *stage) {
    ScShownTable *tables = SC_NEW_ARRAY(page->arena, ScShownTable, stage->groups.count);
    for (size_t i = 0; i < stage->groups.count; i++) {
        const ScGroup *group = &stage->groups.items[i];
        tables[i] =
            (ScShownTable){&group->section, &group->ranking, .stage = stage, .group = group};
        add_table(page, sc_paired_book(page), &tables[i], i > 0 ? &tables[i - 1] : NULL);
    }
}

static void add_event(ScPage *page, const ScDivision *division) {
    SC_EACH(const ScStage, stage, division->stages)
        add_stage(page, stage);
    SC_EACH(const ScParticipant, participant, division->participants)
        profile_for(page, sc_paired_book(page), participant->entrant)->honours = participant;
    SC_EACH(const ScParticipant, player, division->prized_players)
        profile_for(page, &page->players, player->entrant)->honours = player;
}

static bool is_in_round(const ScLedger *ledger, const ScMatch *match, const ScRound *round) {
    return round && match->round == round->number &&
           sc_same_name(ledger->sections.items[match->section].stage, round->stage);
}

static void add_match(ScPage *page, const ScMatchbook *book, uint32_t index) {
    const ScMatch *matches = book->ledger->matches.items, *match = &matches[index];
    bool is_now = is_in_round(book->ledger, match, sc_current_round(page));
    for (uint32_t side = 0; side < match->count; side++) {
        if (match->sides[side] == SC_NONE || match->by_side[side].is_absent)
            continue;
        ScProfile *profile = profile_for(page, book, match->sides[side]);
        if (!sc_ledger_counts(book->ledger, match))
            SC_PUSH(page->arena, profile->to_play, (ScOwnMatch){index, side});
        if (is_now && (profile->now.match == SC_NONE || !matches[profile->now.match].fixture))
            profile->now = (ScOwnMatch){index, side};
    }
}

static void add_share(ScPage *page, const ScMatchbook *book, const ScLedgerShare *share) {
    SC_EACH(const ScStanding, standing, share->standings) {
        ScShownTable table = {standing->section, &standing->ranking, .stage = NULL};
        add_table(page, book, sc_copy(page->arena, &table, 1, sizeof table), NULL);
    }
    sc_sort_by_round(page, book, share->matches);
    SC_EACH(const uint32_t, match, share->matches)
        add_match(page, book, *match);
}

/* The stage that the current round is of, or NULL. */
static const ScStage *current_stage(const ScPage *page) {
    for (size_t i = 0; page->chapter->event && i < page->chapter->event->stages.count; i++) {
        const ScStage *stage = &page->chapter->event->stages.items[i];
        if (page->chapter->event->stages.count == 1 ||
            sc_same_name(stage->plan->name, sc_current_round(page)->stage))
            return stage;
    }
    return NULL;
}

/* For one of those who are paired, and who is at the event. */
static ScAbsence absence_from(const ScStage *stage, const ScProfile *profile, uint32_t round) {
    if (sc_has_finished(stage, profile->entrant, round))
        return (ScAbsence){"has finished this stage", true};
    if (sc_is_spare(stage, profile->entrant))
        return (ScAbsence){"spare, not needed", true};
    SC_EACH(const ScTablePlace, row, profile->rows) {
        const ScGroup *group = row->table->group;
        if (row->table->stage != stage || (group->places && group->places[row->place]))
            continue;
        if (group->open_round == round)
            return (ScAbsence){"not paired yet", true};
        return (ScAbsence){stage->has_bracket ? "waits for a later round" : "rests", true};
    }
    return (ScAbsence){"out", false};
}

static ScAbsence absence_of(const ScPage *page, const ScProfile *profile, const ScStage *stage) {
    const ScEntrant *entrant = entrant_of(profile);
    uint32_t round = sc_current_round(page)->number;
    if (entrant->dropped < round)
        return (ScAbsence){"dropped", false};
    if (entrant->joined > round)
        return (ScAbsence){sc_format(page->arena, "joins in round %u", (unsigned)entrant->joined),
                           false};
    if (profile->book == sc_paired_book(page))
        return stage ? absence_from(stage, profile, round) : (ScAbsence){"rests", true};
    if (profile->book->games)
        return (ScAbsence){"no match", false};
    const ScProfile *team = sc_profile_of(page, &page->teams, page->team_of[profile->entrant]);
    if (team && team->now.match == SC_NONE)
        return absence_of(page, team, stage);
    bool is_spare = stage && sc_map_get(&stage->spare_players, &profile->entrant,
                                        sizeof profile->entrant) != SC_NONE;
    return (ScAbsence){is_spare ? "spare, not needed" : "not in the line-up", true};
}

static int by_name(const void *a, const void *b, const void *context) {
    (void)context;
    const ScProfile *one = *(ScProfile *const *)a, *other = *(ScProfile *const *)b;
    int order = strcmp(one->sort_key, other->sort_key);
    return order ? order : strcmp(entrant_of(one)->key, entrant_of(other)->key);
}

void sc_gather_profiles(ScPage *page) {
    const ScChapter *chapter = page->chapter;
    page->profiles = (ScProfileList){0};
    if (chapter->event)
        add_event(page, chapter->event);
    add_share(page, &page->players, &chapter->players);
    add_share(page, &page->teams, &chapter->teams);
    SC_EACH(const uint32_t, player, chapter->members) {
        profile_for(page, &page->players, *player);
        if (!page->teams.ledger)
            continue;
        ScProfile *team = profile_for(page, &page->teams, page->team_of[*player]);
        SC_PUSH(page->arena, team->members, *player);
    }
    sc_sort(page->arena, page->profiles.items, page->profiles.count, sizeof(ScProfile *), by_name,
            NULL);
    const ScRound *round = sc_current_round(page);
    if (!round || !round->has_fixture || round->number == 0)
        return;
    const ScStage *stage = current_stage(page);
    SC_EACH(ScProfile *const, profile, page->profiles)
        if ((*profile)->now.match == SC_NONE)
            (*profile)->absence = absence_of(page, *profile, stage);
}
