/* The frame of the page, and the order of each chapter's sections. */
#include "runtime/show/page/page.h"

enum { SECONDS_A_SLIDE = 10 };

static const char *chapter_title(const ScChapter *chapter) {
    return chapter->name ? chapter->name : "No division";
}

static bool has_title(const ScPage *page) {
    return page->chapter->name || page->chapters.count > 1;
}

/* Starts a section, and lists it in the contents. The key is unique in the chapter, and no
   chapter's id has a full stop, so the section's id is unique too. */
static void open_section(ScPage *page, const char *key, const char *heading) {
    const char *id = page->chapter->id;
    unsigned rank = page->heading_rank;
    sc_html(&page->contents, "<a href=\"#%s.%s\">%s</a>\n", id, key, heading);
    sc_html(page->out, "<section id=\"%s.%s\">", id, key);
    sc_write_anchors(page, page->out, key);
    sc_html(page->out, "\n<h%u class=\"major\">%s</h%u>\n", rank, heading, rank);
}

static void close_section(ScPage *page) {
    sc_html(page->out, "</section>\n");
}

static void write_places(ScPage *page) {
    size_t placed = 0, rewarded = page->chapter->event->prized_players.count;
    SC_EACH(const ScParticipant, participant, page->chapter->event->participants) {
        placed += participant->place > 0;
        rewarded += participant->prizes.count > 0;
    }
    if (placed + rewarded == 0)
        return;
    open_section(page, "places", rewarded ? "Places and prizes" : "Places");
    sc_write_places(page);
    close_section(page);
}

/* The latest comes first, as it is the one that people are looking for. */
static void write_stages(ScPage *page) {
    const ScDivision *division = page->chapter->event;
    for (size_t i = division->stages.count; i-- > 0;) {
        const ScStage *stage = &division->stages.items[i];
        if (!stage->is_set || stage->entrants.count == 0)
            continue;
        const char *heading = stage->has_bracket ? "Bracket" : "Standings";
        if (division->stages.count > 1)
            heading = sc_name_words(page->arena, stage->plan->name);
        open_section(page, sc_format(page->arena, "stage-%zu", i + 1), heading);
        if (stage->heats.count > 0)
            sc_write_heats(page, stage);
        else if (stage->has_bracket)
            sc_write_bracket(page, stage);
        else
            sc_write_stage_tables(page, stage);
        close_section(page);
    }
}

static void write_standings(ScPage *page) {
    const ScChapter *chapter = page->chapter;
    if (chapter->teams.standings.count > 0) {
        open_section(page, "team-standings", "Team standings");
        sc_write_tables(page, &page->teams, chapter->teams.standings);
        close_section(page);
    }
    if (chapter->players.standings.count > 0) {
        open_section(page, "standings", page->teams.ledger ? "Player standings" : "Standings");
        sc_write_tables(page, &page->players, chapter->players.standings);
        close_section(page);
    }
}

static void write_teams(ScPage *page) {
    if (page->chapter->members.count == 0)
        return;
    open_section(page, "teams", "Teams");
    sc_write_members(page);
    if (page->teams.ledger && !page->of_teams && !sc_has_places(page->teams.ledger->level))
        sc_write_results(
            page, &page->teams,
            sc_outline_rounds(page, &page->teams, page->chapter->teams.matches).played);
    close_section(page);
}

/* Where there are places, these are as long as the players' own, so they come after those. */
static void write_team_results(ScPage *page) {
    if (!page->teams.ledger || page->of_teams || !sc_has_places(page->teams.ledger->level))
        return;
    ScRoundList played = sc_outline_rounds(page, &page->teams, page->chapter->teams.matches).played;
    if (played.count == 0)
        return;
    open_section(page, "team-results", "Team results");
    sc_write_results(page, &page->teams, played);
    close_section(page);
}

static void write_pairings(ScPage *page) {
    const ScRoundList *postponed = &page->rounds.postponed;
    if (!sc_current_round(page) && postponed->count == 0)
        return;
    open_section(page, "pairings", "Pairings");
    if (sc_current_round(page))
        sc_write_pairings(page, sc_paired_book(page), sc_current_round(page));
    sc_write_resting(page);
    if (postponed->count > 0)
        sc_html(page->out, "<p class=\"minor\">Still to play from earlier rounds</p>\n");
    SC_EACH(const ScRound, round, *postponed)
        sc_write_pairings(page, sc_paired_book(page), round);
    close_section(page);
}

static void write_lists(ScPage *page) {
    if (page->chapter->players.adjustments.count + page->chapter->teams.adjustments.count > 0) {
        open_section(page, "adjustments", "Bonuses and penalties");
        sc_write_adjustments(page);
        close_section(page);
    }
    if (page->profiles.count > 0) {
        open_section(page, "names", "Names A to Z");
        sc_write_names(page);
        close_section(page);
    }
}

static void write_sections(ScPage *page) {
    ScRounds rounds = page->rounds;
    const ScMatchbook *book = sc_paired_book(page);
    const ScDivision *division = page->chapter->event;
    if (division && division->is_over)
        write_places(page);
    write_pairings(page);
    if (division)
        write_stages(page);
    if (division && !division->is_over)
        write_places(page);
    write_standings(page);
    write_lists(page);
    write_teams(page);
    if (rounds.played.count > 0) {
        open_section(page, "results", "Results");
        sc_write_results(page, book, rounds.played);
        close_section(page);
    }
    write_team_results(page);
    if (rounds.to_play.count > 1) {
        open_section(page, "later", "Later rounds");
        for (size_t i = 1; i < rounds.to_play.count; i++)
            sc_write_pairings(page, book, &rounds.to_play.items[i]);
        close_section(page);
    }
}

/* Whether two or more have yet to be paired in it. */
static bool is_open(const ScDivision *division, uint32_t round) {
    for (size_t i = 0; division && i < division->stages.count; i++)
        SC_EACH(const ScGroup, group, division->stages.items[i].groups)
            if (group->open_round == round)
                return true;
    return false;
}

/* How far the chapter has got, or NULL if its matches have no rounds to tell by. */
static const char *progress_of(const ScPage *page) {
    ScRounds rounds = page->rounds;
    bool is_paired = sc_current_round(page) && sc_current_round(page)->has_fixture;
    if (page->chapter->event && page->chapter->event->is_too_small)
        return "Too few to begin";
    if (!is_paired && rounds.played.count == 0)
        return "No results yet";
    if (page->chapter->event && page->chapter->event->is_over)
        return "Finished";
    uint32_t round = is_paired ? rounds.to_play.items->number : SC_LAST(rounds.played).number;
    if (round == 0)
        return NULL;
    const char *state = is_paired                              ? "to play"
                        : is_open(page->chapter->event, round) ? "under way"
                                                               : "played";
    return sc_format(page->arena, "%s %s", sc_round_title(page, round), state);
}

static void write_chapter_head(const ScPage *page, ScText *out, const char *progress) {
    const ScChapter *chapter = page->chapter;
    sc_html(out, "<header>\n");
    if (has_title(page))
        sc_html(out, "<h2><bdi>%s</bdi></h2>\n", chapter_title(chapter));
    if (chapter->tier)
        sc_html(out, "<p class=\"tag\">Tier %u</p>\n", (unsigned)chapter->tier);
    if (chapter->retired)
        sc_html(out, "<p class=\"tag\">Retired</p>\n");
    if (progress)
        sc_html(out, "<p class=\"tag progress\">%s</p>\n", progress);
    if (page->contents.length > 0 && page->profiles.count > 0)
        sc_html(out, "<a class=\"find\" href=\"#%s.names\">Find your name</a>\n", chapter->id);
    if (page->contents.length > 0) {
        sc_html(out, "<nav aria-label=\"%s\">\n", chapter->name ? chapter->name : "Contents");
        sc_text_printf(out, "%s</nav>\n", page->contents.bytes);
    }
    sc_html(out, "</header>\n");
}

static void begin_chapter(ScPage *page, const ScChapter *chapter) {
    page->chapter = chapter;
    page->heading_rank = has_title(page) ? 3 : 2;
    page->contents = (ScText){.arena = page->arena};
    page->rounds = sc_outline_rounds(page, sc_paired_book(page),
                                     (page->of_teams ? chapter->teams : chapter->players).matches);
    /* A handout has nothing else to show, so it makes do with the last round that has matches left.
     */
    if (page->report->handout != SC_WHOLE_PAGE && !sc_current_round(page) &&
        page->rounds.postponed.count > 0)
        SC_PUSH(page->arena, page->rounds.to_play, SC_LAST(page->rounds.postponed));
    sc_gather_profiles(page);
}

static void write_chapter(ScPage *page, ScText *out, size_t index) {
    ScText body = {.arena = page->arena};
    page->out = &body;
    write_sections(page);
    sc_write_cards(page);
    page->out = out;
    sc_html(out, "<article class=\"division d%u\" id=\"%s\">", (unsigned)index, page->chapter->id);
    sc_write_anchors(page, out, NULL);
    write_chapter_head(page, out, progress_of(page));
    sc_text_add(out, sc_text_string(&body));
    sc_html(out, "</article>\n");
}

static void write_handout(ScPage *page, ScText *out) {
    if (!sc_current_round(page))
        return;
    page->out = out;
    sc_html(out, "<article class=\"division\">\n");
    if (has_title(page))
        write_chapter_head(page, out, NULL);
    sc_write_handout(page);
    sc_html(out, "</article>\n");
}

static void write_picker(const ScPage *page, ScText *out) {
    sc_html(out, "<nav class=\"picker\" aria-label=\"Divisions\">\n"
                 "<div><a class=\"all\" href=\"#\">All divisions</a>\n");
    for (size_t i = 0; i < page->chapters.count; i++) {
        const ScChapter *chapter = &page->chapters.items[i];
        if (chapter->tier != (i > 0 ? chapter[-1].tier : 0)) {
            sc_html(out, "</div>\n<div>");
            if (chapter->tier)
                sc_html(out, "<span>Tier %u</span>\n", (unsigned)chapter->tier);
        }
        sc_html(out, "<a class=\"d%u\" href=\"#%s\"><bdi>%s</bdi>", (unsigned)i, chapter->id,
                chapter_title(chapter));
        sc_text_add(out, chapter->retired ? " <small>retired</small></a>\n" : "</a>\n");
    }
    sc_html(out, "</div>\n</nav>\n");
}

static void write_head(const ScPage *page, ScText *out) {
    sc_html(out,
            "<head>\n<meta charset=\"utf-8\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>%s</title>\n<style>\n",
            page->report->title);
    for (const ScEmbedded *sheet = sc_report_style; sheet->text; sheet++)
        if (sheet[1].text || page->report->handout != SC_WHOLE_PAGE)
            sc_text_add(out, sheet->text);
    /* No fixed selector can tie a link to its target, so each division has a rule to light it. */
    for (unsigned i = 0; page->chapters.count > 1 && i < page->chapters.count; i++)
        sc_html(out,
                "body:has(.d%u:target, .d%u :target) a.d%u "
                "{ background: var(--on-band); color: var(--band); }\n",
                i, i, i);
    sc_html(out, "</style>\n</head>\n");
}

static void write_masthead(const ScPage *page, ScText *out) {
    const ScReport *report = page->report;
    sc_html(out, "<header class=\"masthead\">\n<h1><bdi>%s</bdi></h1>\n", report->title);
    if (report->note)
        sc_html(out, "<p>%s</p>\n", report->note);
    if (page->chapters.count > 1 && report->handout == SC_WHOLE_PAGE)
        write_picker(page, out);
    sc_html(out, "</header>\n");
}

void sc_write_report(ScText *out, const ScReport *report) {
    static const char *const classes[] = {"whole", "by-name", "by-table", "projector", "slips"};
    ScPage page = sc_outline_page(out->arena, report);
    sc_address_chapters(&page);
    sc_html(out, "<!DOCTYPE html>\n<html lang=\"en\">\n");
    write_head(&page, out);
    sc_html(out, "<body class=\"%s\">\n", classes[report->handout]);
    write_masthead(&page, out);
    sc_html(out, "<main>\n");
    size_t start = out->length;
    for (size_t i = 0; i < page.chapters.count; i++) {
        begin_chapter(&page, &page.chapters.items[i]);
        if (report->handout == SC_WHOLE_PAGE)
            write_chapter(&page, out, i);
        else
            write_handout(&page, out);
    }
    if (out->length == start)
        sc_html(out, "<p class=\"minor\">No match is waiting to be played.</p>\n");
    if (page.slide_count > 1)
        sc_html(out, "<style>main { animation: turn %us steps(%u) infinite; }</style>\n",
                SECONDS_A_SLIDE * page.slide_count, page.slide_count);
    sc_html(out, "</main>\n</body>\n</html>\n");
}
