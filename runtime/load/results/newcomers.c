/* Checks the names that the results bring in, which no entrants file vouches for. Each makes an
   entrant, a team or a table, so it must not be another's twin, a heading or a footer. */
#include "runtime/load/alike.h"
#include "runtime/load/results/audits.h"
#include "runtime/sheet/captions.h"

/* Of names a slip apart. More would show a habit. */
enum { MOST_TOLD = 5 };

/* One kind of name. */
typedef struct {
    const ScRoster *roster;
    size_t listed;     /* before the results were read */
    ScIndexList lines; /* where each first appears in them, or 0 */
} Names;

/* The soundest of a player's rows. */
typedef struct {
    ScLook look;
    uint32_t round;
} Sighting;

struct ScNewcomers {
    ScArena *arena;
    ScLoader *loader;
    const ScBinding *binding; /* of the file at hand */
    Names players, teams, labels[SC_LABELS];
    size_t sections;             /* those whose labels have their lines */
    SC_LIST(Sighting) sightings; /* for each player */
    size_t doubted;              /* players with no sound row */
    uint32_t last_line;
    bool has_second_rows;              /* for some player */
    uint32_t last_meeting, last_round; /* these two are kept only while some are doubted */
};

static Names names_in(const ScRoster *roster) {
    return (Names){roster, .listed = roster->entrants.count};
}

ScNewcomers *sc_newcomers_new(ScArena *arena, ScLoader *loader) {
    ScNewcomers *newcomers = SC_NEW(arena, ScNewcomers);
    *newcomers = (ScNewcomers){arena, loader, .players = names_in(&loader->results->players),
                               .teams = names_in(&loader->results->teams)};
    for (size_t label = 0; label < SC_LABELS; label++)
        newcomers->labels[label] = names_in(&loader->labels[label]);
    return newcomers;
}

void sc_newcomers_open(ScNewcomers *newcomers, const ScBinding *binding, uint32_t line) {
    newcomers->binding = binding;
    newcomers->last_line = line - 1;
}

/* Returns whether the roster has grown. */
static bool cover(ScArena *arena, Names *names) {
    size_t before = names->lines.count;
    while (names->lines.count < names->roster->entrants.count)
        SC_PUSH(arena, names->lines, 0);
    return names->lines.count > before;
}

/* Returns whether this is the name's first line. */
static bool meet(Names *names, uint32_t index, uint32_t line) {
    if (index == SC_NONE || names->lines.items[index] != 0)
        return false;
    names->lines.items[index] = line;
    return true;
}

static void meet_player(ScNewcomers *newcomers, uint32_t player, uint32_t line, Sighting seen) {
    Sighting *soundest = &newcomers->sightings.items[player];
    newcomers->doubted -= soundest->look != SC_LOOKS_SOUND;
    bool is_first = meet(&newcomers->players, player, line);
    newcomers->has_second_rows |= !is_first;
    if ((is_first && player >= newcomers->players.listed) || seen.look < soundest->look)
        *soundest = seen;
    newcomers->doubted += soundest->look != SC_LOOKS_SOUND;
}

/* Sections are numbered as they are met. */
static void meet_labels(ScNewcomers *newcomers, const ScMatch *match) {
    if (match->section == SC_NONE || match->section < newcomers->sections)
        return;
    newcomers->sections = match->section + 1;
    const ScSection *section = &newcomers->loader->results->games->sections.items[match->section];
    for (size_t label = 0; label < SC_LABELS; label++) {
        const char *name = sc_section_label(section, label);
        Names *names = &newcomers->labels[label];
        if (name)
            meet(names,
                 sc_roster_find(names->roster, sc_name_of(newcomers->arena, sc_cell_of(name)).key),
                 match->line);
    }
}

static void watch_row(ScNewcomers *newcomers, const ScMatch *match, ScLook look) {
    /* A round that the row does not itself give says nothing for it. */
    const ScBinding *binding = newcomers->binding;
    uint32_t round = binding->only_round || binding->sheet->has_lent_rounds ? 0 : match->round;
    /* An empty line sets a footer apart. */
    if (look == SC_LOOKS_LONE && round == 0 && match->line > newcomers->last_line + 1)
        look = SC_LOOKS_CAPTION;
    newcomers->last_line = match->line;
    if (!sc_match_is_bye(match))
        newcomers->last_meeting = match->line;
    if (round > newcomers->last_round)
        newcomers->last_round = round;
    for (size_t side = 0; side < sc_match_entrants(match); side++) {
        meet_player(newcomers, match->sides[side], match->line, (Sighting){look, round});
        meet(&newcomers->teams, match->by_side[side].team, match->line);
    }
    meet_labels(newcomers, match);
}

static void watch_block(ScNewcomers *newcomers, const ScBatchBlock *rows) {
    for (size_t m = 0; m < rows->block.count; m++)
        watch_row(newcomers, &rows->block.matches[m],
                  rows->is_plain ? SC_LOOKS_SOUND : rows->notes[m].look);
}

/* Returns whether any roster has grown. */
static bool cover_all(ScNewcomers *newcomers) {
    bool has_news = cover(newcomers->arena, &newcomers->players);
    has_news |= cover(newcomers->arena, &newcomers->teams);
    for (size_t label = 0; label < SC_LABELS; label++)
        has_news |= cover(newcomers->arena, &newcomers->labels[label]);
    while (newcomers->sightings.count < newcomers->players.lines.count)
        SC_PUSH(newcomers->arena, newcomers->sightings, (Sighting){SC_LOOKS_SOUND, 0});
    return has_news;
}

void sc_newcomers_watch_side(ScNewcomers *newcomers, const ScMatch *match, ScLook look) {
    cover_all(newcomers);
    watch_row(newcomers, match, look);
}

/* A refused row may not have had its names settled, and one error is enough. */
void sc_newcomers_watch(ScNewcomers *newcomers, const ScBatch *batch) {
    if (sc_has_errors(newcomers->loader->diagnostics))
        return;
    bool has_news = cover_all(newcomers);
    for (size_t b = 0; b < batch->filled; b++) {
        const ScBlock *block = &batch->blocks.items[b]->block;
        if (has_news || newcomers->doubted > 0) {
            watch_block(newcomers, batch->blocks.items[b]);
        } else if (block->count > 0) {
            newcomers->last_line = block->matches[block->count - 1].line;
            newcomers->has_second_rows = true;
        }
    }
}

#define REMARK(newcomers, kind, line, ...)                                                         \
    sc_diagnose((newcomers)->loader->diagnostics, (kind), "name",                                  \
                (newcomers)->loader->results->files.name, (line), __VA_ARGS__)

static const char *name_at(const Names *names, uint32_t index) {
    return names->roster->entrants.items[index].name;
}

/* A name that only ever stands alone may have had a bye. With a round, that must be the latest, or
   the name no longer than the others. With none, it must be no longer, and follow the matches of
   what can only be a first round. */
static bool is_odd_one_out(const ScNewcomers *newcomers, uint32_t player, size_t most_words) {
    Sighting seen = newcomers->sightings.items[player];
    bool is_short = sc_word_count(name_at(&newcomers->players, player)) <= most_words;
    if (seen.look != SC_LOOKS_LONE)
        return false;
    if (seen.round > 0)
        return is_short || seen.round == newcomers->last_round;
    return is_short && newcomers->last_round == 0 && !newcomers->has_second_rows &&
           newcomers->players.lines.items[player] > newcomers->last_meeting;
}

static void refuse_captions(const ScNewcomers *newcomers) {
    const Names *players = &newcomers->players;
    size_t most_words = 1;
    for (uint32_t player = 0; player < newcomers->sightings.count; player++) {
        size_t words = sc_word_count(name_at(players, player));
        if (newcomers->sightings.items[player].look == SC_LOOKS_SOUND && words > most_words)
            most_words = words;
    }
    uint32_t told = 0; /* the line */
    for (uint32_t player = 0; player < newcomers->sightings.count; player++) {
        uint32_t line = players->lines.items[player];
        if (newcomers->sightings.items[player].look == SC_LOOKS_SOUND || line == told ||
            is_odd_one_out(newcomers, player, most_words))
            continue;
        REMARK(newcomers, SC_SEVERITY_ERROR, line,
               "`%s` would count as an entrant, but may be a heading or a footer",
               name_at(players, player))
            ->help =
            sc_has_side_rows(newcomers->binding)
                ? "if so, remove the row; if not, list everyone in an entrants file"
                : "if so, remove the row; if not, write `bye` for a missing opponent, or list "
                  "everyone in an entrants file";
        told = line;
    }
}

/* Even a played match does not make `TBD` a name. */
static void refuse_placeholders(const ScNewcomers *newcomers) {
    const Names *players = &newcomers->players;
    for (uint32_t player = (uint32_t)players->listed; player < players->lines.count; player++)
        if (sc_is_placeholder(sc_cell_of(name_at(players, player))))
            REMARK(newcomers, SC_SEVERITY_ERROR, players->lines.items[player],
                   "`%s` would count as an entrant", name_at(players, player))
                ->help = "give the name, or `bye`; if it is a name, list it in an entrants file";
}

/* Only the rules can list a stage. */
static const char *twin_help(const ScNewcomers *newcomers, const Names *names, uint32_t first) {
    if (names != &newcomers->labels[SC_LABEL_STAGE])
        return "spell the name one way; if they are two, list both in an entrants file";
    return first < names->listed ? sc_format(newcomers->loader->arena,
                                             "write `%s`, as the rules do", name_at(names, first))
                                 : "spell the name one way, or give them names that differ by more";
}

/* Twins change no match's own score. A division that was not asked for has no line. */
static void refuse_twins(const ScNewcomers *newcomers, const Names *names, const char *what) {
    if (names->roster->entrants.count == names->listed)
        return;
    bool makes_totals = !newcomers->loader->request->is_only_listed;
    ScLookalikes twins = sc_twins(newcomers->arena, names->roster);
    SC_EACH(const ScLookalike, pair, twins) {
        if (pair->second < names->listed)
            continue;
        REMARK(newcomers, makes_totals ? SC_SEVERITY_ERROR : SC_SEVERITY_WARNING,
               names->lines.items[pair->second],
               "`%s` and `%s` differ only in accents or punctuation, but would count as two %ss",
               name_at(names, pair->second), name_at(names, pair->first), what)
            ->help = twin_help(newcomers, names, pair->first);
    }
}

static void tell_lookalikes(const ScNewcomers *newcomers, const ScRepeats *repeats) {
    const Names *players = &newcomers->players;
    ScLookalikes pairs = sc_lookalikes(newcomers->arena, players->roster);
    size_t told = 0;
    SC_EACH(const ScLookalike, pair, pairs)
        if (!sc_seen_apart(repeats, pair->first, pair->second) && told++ < MOST_TOLD)
            REMARK(newcomers, SC_SEVERITY_WARNING, players->lines.items[pair->second],
                   "`%s` looks like `%s`, but they count as two entrants",
                   name_at(players, pair->second), name_at(players, pair->first))
                ->help = "spell the name one way, or list both in an entrants file";
}

void sc_newcomers_report(ScNewcomers *newcomers, const ScRepeats *repeats) {
    const ScLoader *loader = newcomers->loader;
    if (sc_has_errors(loader->diagnostics))
        return;
    if (newcomers->doubted > 0)
        refuse_captions(newcomers);
    refuse_placeholders(newcomers);
    refuse_twins(newcomers, &newcomers->players, "entrant");
    if (loader->program->has_teams)
        refuse_twins(newcomers, &newcomers->teams, "team");
    for (size_t label = 0; label < SC_LABELS; label++)
        refuse_twins(newcomers, &newcomers->labels[label], sc_label_word(label));
    if (!sc_has_errors(loader->diagnostics) && !loader->request->entrants.name)
        tell_lookalikes(newcomers, repeats);
}
