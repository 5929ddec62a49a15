/* What goes where on the page. Each match and each table goes to the chapter of its division.
   Nothing is written here. */
#include "runtime/show/page/page.h"

#include "runtime/load/sides/layout.h"

#include <string.h>

typedef struct {
    ScPage *page;
    ScMap chapter_by_key;
} Outliner;

static const char *key_of(ScArena *arena, const char *name) {
    return name ? sc_name_key(arena, name, strlen(name)) : "";
}

/* The chapter is added if it is new, which moves the others. */
static uint32_t chapter_index(Outliner *outliner, const char *division) {
    ScPage *page = outliner->page;
    const char *key = key_of(page->arena, division);
    uint32_t next = (uint32_t)page->chapters.count;
    uint32_t index = sc_map_intern(page->arena, &outliner->chapter_by_key, key, strlen(key), next);
    if (index == next)
        SC_PUSH(page->arena, page->chapters, (ScChapter){.name = division});
    return index;
}

static ScChapter *chapter_of(Outliner *outliner, const char *division) {
    uint32_t index = chapter_index(outliner, division);
    return &outliner->page->chapters.items[index];
}

static uint32_t first_entered_number(const ScLevel *level) {
    for (uint32_t i = 0; i < level->fields.count; i++) {
        const ScField *field = &level->fields.items[i];
        if (field->origin == SC_ORIGIN_ENTERED && field->kind == SC_KIND_NUMBER &&
            !field->is_fact && !sc_is_place(level, i))
            return i;
    }
    return SC_NONE;
}

/* Whether whoever leads in the field always wins, or may also draw. */
static bool agrees_with_outcomes(const ScLedger *games, uint32_t field, bool may_draw) {
    for (size_t i = 0; i < games->matches.count; i++) {
        const ScMatch *game = &games->matches.items[i];
        if (game->fixture || game->forfeits || sc_match_is_bye(game))
            continue;
        int lead = sc_ratio_compare(sc_ledger_score(games, i, field, 0),
                                    sc_ledger_score(games, i, field, 1));
        if (lead != 0 && game->by_side[lead < 0].outcome < !may_draw)
            return false;
    }
    return true;
}

/* People ask for the goals of a match, not for the league points that it earned. But where one can
   lead and not win, that number would mislead, unless places are shown beside it. */
static uint32_t game_score(const ScLedger *games) {
    const ScLevel *level = games->level;
    if (level->format.tiers.count > 0) {
        uint32_t below_match = SC_LAST(level->format.tiers).rules[SC_TIER_PLAIN].of;
        return level->format.tiers.items[below_match].field;
    }
    uint32_t entered = first_entered_number(level);
    if (sc_has_places(level))
        return entered;
    if (entered == SC_NONE || level->primary == SC_NONE)
        return entered == SC_NONE ? level->primary : entered;
    return agrees_with_outcomes(games, entered, false) ? entered : level->primary;
}

static uint32_t summed_score(const ScLevel *teams, const ScLedger *games) {
    uint32_t source = games->level->primary != SC_NONE ? games->level->primary : game_score(games);
    if (sc_is_place(games->level, source))
        return SC_NONE;
    for (uint32_t i = 0; i < teams->fields.count; i++)
        if (teams->fields.items[i].origin == SC_ORIGIN_SUMMED &&
            teams->fields.items[i].source == source)
            return i;
    return teams->primary;
}

static bool leads_in_every_win(const ScLedger *teams, uint32_t field) {
    for (size_t i = 0; i < teams->matches.count; i++) {
        const ScMatch *match = &teams->matches.items[i];
        int outcome = (int)match->by_side[0].outcome;
        if (!match->fixture && sc_match_is_contested(match) && outcome != 0 &&
            outcome * sc_ratio_compare(sc_ledger_score(teams, i, field, 0),
                                       sc_ledger_score(teams, i, field, 1)) <=
                0)
            return false;
    }
    return true;
}

/* The sum of the games' points, unless a team has led in it and lost. Then it is the last figure
   that every winner led in, such as the games won, and failing that the primary point. */
static uint32_t team_score(const ScLedger *teams, const ScLedger *games) {
    const ScLevel *level = teams->level;
    uint32_t summed = summed_score(level, games);
    if (summed == SC_NONE || sc_has_places(level) || agrees_with_outcomes(teams, summed, true))
        return summed;
    for (uint32_t i = (uint32_t)level->fields.count; i-- > 0;)
        if (i != level->primary && sc_field_is_summable(&level->fields.items[i]) &&
            leads_in_every_win(teams, i))
            return i;
    return level->primary == summed ? SC_NONE : level->primary;
}

static ScMatchbook open_book(ScArena *arena, const ScLedger *ledger, uint32_t score,
                             const ScEvent *event, ScStandingList standings) {
    ScMatchbook book = {.ledger = ledger,
                        .score = score,
                        .marks = sc_mark_matches(arena, ledger, event, standings),
                        .stages = SC_NEW_ARRAY(arena, uint32_t, ledger->sections.count),
                        .profiles =
                            SC_NEW_ARRAY(arena, ScProfile *, ledger->roster->entrants.count)};
    ScMap firsts = {0};
    for (uint32_t i = 0; i < ledger->sections.count; i++) {
        const ScSection *section = &ledger->sections.items[i];
        const char *key = sc_format(arena, "%s\n%s", key_of(arena, section->division),
                                    key_of(arena, section->stage));
        book.stages[i] = sc_map_intern(arena, &firsts, key, strlen(key), i);
    }
    return book;
}

static void add_division(Outliner *outliner, const ScDivision *division) {
    ScChapter *chapter = chapter_of(outliner, division->name);
    chapter->event = division;
    if (division->plan) {
        chapter->tier = division->plan->tier;
        chapter->retired = division->plan->retired;
    }
}

static ScLedgerShare *share_of(ScChapter *chapter, const ScMatchbook *book) {
    return book->games ? &chapter->teams : &chapter->players;
}

static void share_out(Outliner *outliner, const ScMatchbook *book, ScStandingList standings) {
    ScPage *page = outliner->page;
    const ScLedger *ledger = book->ledger;
    uint32_t *chapters = SC_NEW_ARRAY(page->arena, uint32_t, ledger->sections.count);
    for (size_t i = 0; i < ledger->sections.count; i++)
        chapters[i] = SC_NONE;
    for (uint32_t i = 0; i < ledger->matches.count; i++) {
        uint32_t section = ledger->matches.items[i].section;
        if (chapters[section] == SC_NONE)
            chapters[section] = chapter_index(outliner, ledger->sections.items[section].division);
        ScLedgerShare *share = share_of(&page->chapters.items[chapters[section]], book);
        SC_PUSH(page->arena, share->matches, i);
    }
    for (uint32_t i = 0; i < ledger->adjustments.count; i++) {
        const ScSection *section = &ledger->sections.items[ledger->adjustments.items[i].section];
        ScLedgerShare *share = share_of(chapter_of(outliner, section->division), book);
        SC_PUSH(page->arena, share->adjustments, i);
    }
    SC_EACH(const ScStanding, standing, standings) {
        if (standing->ranking.count == 0)
            continue;
        ScLedgerShare *share = share_of(chapter_of(outliner, standing->section->division), book);
        SC_PUSH(page->arena, share->standings, *standing);
    }
}

/* A player is of the team that the entrants give, or else of the first that they played for. */
static void find_teams(ScPage *page) {
    const ScLedger *games = page->players.ledger;
    page->team_of = SC_NEW_ARRAY(page->arena, uint32_t, games->roster->entrants.count);
    for (size_t i = 0; i < games->roster->entrants.count; i++)
        page->team_of[i] = games->roster->entrants.items[i].team;
    SC_EACH(const ScMatch, game, games->matches) {
        for (size_t side = 0; side < game->count; side++)
            if (game->sides[side] != SC_NONE && page->team_of[game->sides[side]] == SC_NONE)
                page->team_of[game->sides[side]] = game->by_side[side].team;
    }
}

static void share_out_members(Outliner *outliner) {
    ScPage *page = outliner->page;
    ScMap listed = {0};
    SC_EACH(const ScSection, section, page->players.ledger->sections) {
        SC_EACH(const uint32_t, player, section->entrants) {
            if (page->team_of[*player] == SC_NONE)
                continue;
            uint32_t key[] = {chapter_index(outliner, section->division), *player};
            uint32_t next = (uint32_t)listed.count;
            if (sc_map_intern(page->arena, &listed, key, sizeof key, next) == next)
                SC_PUSH(page->arena, page->chapters.items[key[0]].members, *player);
        }
    }
}

/* Those without a tier come last, and within a tier the retired. */
static int by_tier(const void *a, const void *b, const void *context) {
    (void)context;
    const ScChapter *one = a, *other = b;
    int order = SC_ORDER(one->tier - 1, other->tier - 1);
    return order ? order : SC_ORDER(one->retired, other->retired);
}

ScPage sc_outline_page(ScArena *arena, const ScReport *report) {
    const ScLedger *games = report->results->games, *teams = report->teams.ledger;
    ScPage page = {.arena = arena,
                   .report = report,
                   .players = open_book(arena, games, game_score(games), report->event,
                                        report->player_standings),
                   .of_teams = teams && (report->event ? report->event->ledger == teams
                                                       : !sc_has_places(games->level))};
    Outliner outliner = {.page = &page};
    page.players.seatings = sc_seat_games(arena, report->results);
    if (teams) {
        page.teams = open_book(arena, teams, team_score(teams, games), report->event,
                               report->team_standings);
        page.teams.games = report->teams.games;
        page.teams.seatings = sc_seat_teams(arena, &report->teams, page.players.seatings);
    }
    for (size_t i = 0; report->event && i < report->event->divisions.count; i++)
        add_division(&outliner, &report->event->divisions.items[i]);
    share_out(&outliner, &page.players, report->player_standings);
    if (teams)
        share_out(&outliner, &page.teams, report->team_standings);
    find_teams(&page);
    share_out_members(&outliner);
    if (page.chapters.count == 0)
        chapter_index(&outliner, NULL);
    sc_sort(arena, page.chapters.items, page.chapters.count, sizeof(ScChapter), by_tier, NULL);
    return page;
}
