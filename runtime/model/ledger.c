#include "runtime/model/ledger.h"

#include "runtime/base/name.h"
#include "runtime/base/prefetch.h"
#include "runtime/base/ratio.h"

#include <assert.h>
#include <string.h>

ScLedger *sc_ledger_new(ScArena *arena, const ScLevel *level, ScRoster *roster, ScKeep keep) {
    ScLedger *ledger = SC_NEW(arena, ScLedger);
    *ledger = (ScLedger){
        .arena = arena,
        .level = level,
        .keep = keep,
        .roster = roster,
        .section_key = {.arena = arena},
        .terms = SC_NEW_ARRAY(arena, int64_t, level->tallies.count * sc_lanes_of(level))};
    return ledger;
}

/* Appends the name's key and a NUL. Returns whether it has a word. */
static bool add_to_key(ScText *key, const char *name) {
    size_t start = key->length;
    if (name)
        sc_add_name_key(key, name, strlen(name));
    sc_text_repeat(key, '\0', 1);
    return key->length > start + 1;
}

uint32_t sc_ledger_section(ScLedger *ledger, const char *division, const char *stage,
                           const char *group) {
    const char *names[] = {division, stage, group};
    ScText *key = &ledger->section_key;
    key->length = 0;
    for (size_t i = 0; i < SC_COUNT(names); i++)
        if (!add_to_key(key, names[i]))
            names[i] = NULL;
    uint32_t next = (uint32_t)ledger->sections.count;
    uint32_t index =
        sc_map_intern(ledger->arena, &ledger->section_by_key, key->bytes, key->length, next);
    if (index != next)
        return index;
    for (size_t i = 0; i < SC_COUNT(names); i++)
        if (names[i])
            names[i] = sc_strndup(ledger->arena, names[i], strlen(names[i]));
    uint32_t series = ledger->is_event ? sc_map_intern(ledger->arena, &ledger->series_by_key,
                                                       key->bytes, strlen(key->bytes), index)
                                       : index;
    SC_PUSH(
        ledger->arena, ledger->sections,
        (ScSection){.division = names[0], .stage = names[1], .group = names[2], .series = series});
    SC_PUSH(ledger->arena, ledger->round_counts, 0);
    return index;
}

static void cover_roster(ScLedger *ledger) {
    while (ledger->recent.count < ledger->roster->entrants.count) {
        SC_PUSH(ledger->arena, ledger->recent, (ScRecentSeat){SC_NONE, SC_NONE});
        SC_PUSH(ledger->arena, ledger->newest, SC_NONE);
    }
}

static void add_seat(ScLedger *ledger, uint32_t section, uint32_t entrant) {
    ScIndexList *seated = &ledger->sections.items[section].entrants;
    ScSeat seat = {section, (uint32_t)seated->count, ledger->newest.items[entrant]};
    ledger->in_order +=
        section == 0 && entrant == ledger->in_order && entrant == ledger->seats.count;
    ledger->newest.items[entrant] = (uint32_t)ledger->seats.count;
    SC_PUSH(ledger->arena, ledger->seats, seat);
    SC_PUSH(ledger->arena, *seated, entrant);
    for (size_t tally = 0; tally < ledger->level->tallies.count; tally++)
        SC_PUSH(ledger->arena, ledger->totals, 0);
}

static uint32_t intern_pair(ScArena *arena, ScMap *map, uint32_t a, uint32_t b, uint32_t value) {
    uint32_t pair[] = {a, b};
    return sc_map_intern(arena, map, pair, sizeof pair, value);
}

SC_SELDOM static void move_to_section(ScLedger *ledger, uint32_t section, uint32_t entrant) {
    ScRecentSeat *recent = &ledger->recent.items[entrant];
    uint32_t next = (uint32_t)ledger->seats.count, seat = next;
    if (recent->section != SC_NONE) {
        ScMap *known = &ledger->seat_by_pair;
        intern_pair(ledger->arena, known, recent->section, entrant, recent->seat);
        seat = intern_pair(ledger->arena, known, section, entrant, next);
    }
    if (seat == next)
        add_seat(ledger, section, entrant);
    *recent = (ScRecentSeat){section, seat};
}

static uint32_t seat_of(ScLedger *ledger, uint32_t section, uint32_t entrant) {
    if (ledger->recent.items[entrant].section != section)
        move_to_section(ledger, section, entrant);
    return ledger->recent.items[entrant].seat;
}

void sc_ledger_seat(ScLedger *ledger, uint32_t section, uint32_t entrant) {
    cover_roster(ledger);
    seat_of(ledger, section, entrant);
}

uint32_t sc_ledger_newest_seat(const ScLedger *ledger, uint32_t entrant) {
    return entrant < ledger->newest.count ? ledger->newest.items[entrant] : SC_NONE;
}

static void count_round(ScLedger *ledger, const ScMatch *match) {
    uint32_t next = (uint32_t)ledger->rounds_played.count;
    if (intern_pair(ledger->arena, &ledger->rounds_played, match->section, match->round, next) ==
        next)
        ledger->round_counts.items[match->section]++;
}

static void reach_round(ScLedger *ledger, const ScMatch *match) {
    uint32_t *reached = &ledger->sections.items[sc_ledger_series(ledger, match)].reached;
    *reached = match->round > *reached ? match->round : *reached;
    count_round(ledger, match);
}

static void reach_rounds(ScLedger *ledger, const ScBlock *block) {
    uint32_t section = SC_NONE, round = 0; /* the last reached */
    for (const ScMatch *match = block->matches, *end = match + block->count; match < end; match++) {
        if ((match->section == section && match->round == round) || match->section == SC_NONE ||
            match->fixture || match->round == 0 || sc_match_is_bye(match))
            continue;
        reach_round(ledger, match);
        section = match->section;
        round = match->round;
    }
}

/* With only totals to keep, a bye that already counts is not worth the memory. */
static bool sets_aside(const ScLedger *ledger, const ScMatch *match) {
    return sc_is_set_aside(match) &&
           (ledger->keep != SC_KEEP_TOTALS || !sc_ledger_counts(ledger, match));
}

/* The sides of a block that count, and the seat of each. */
typedef struct {
    size_t count;
    uint32_t sides[SC_WIDE_BLOCK], seats[SC_WIDE_BLOCK];
} Counted;

static void count_side(Counted *counted, size_t at, uint32_t side, uint32_t seat) {
    counted->sides[at] = side;
    counted->seats[at] = seat;
}

/* Most events have one table, in which everyone was seated as they were met. A match of theirs then
   needs no look-up. */
static bool is_in_order(const ScLedger *ledger, const ScMatch *match) {
    return match->section == 0 && match->count == 2 && !match->fixture &&
           match->sides[0] < ledger->in_order && match->sides[1] < ledger->in_order;
}

/* Returns whether there is a bye. */
static bool seat_sides(ScLedger *ledger, const ScBlock *block, Counted *restrict counted) {
    size_t count = 0;
    bool has_bye = false;
    for (const ScMatch *match = block->matches, *end = match + block->count; match < end; match++) {
        if (is_in_order(ledger, match)) {
            count_side(counted, count++, match->first, match->sides[0]);
            count_side(counted, count++, match->first + 1, match->sides[1]);
        } else if (match->section != SC_NONE) {
            bool counts = !match->fixture && !sets_aside(ledger, match);
            has_bye |= sc_match_is_bye(match);
            for (uint32_t side = 0; side < sc_match_entrants(match); side++, count += counts)
                count_side(counted, count, match->first + side,
                           seat_of(ledger, match->section, match->sides[side]));
        }
    }
    counted->count = count;
    return has_bye;
}

static void take_view(ScView view, int64_t *values, size_t count) {
    if (count != 2) {
        sc_view_sides(view, values, count);
        return;
    }
    int64_t first = values[0], second = values[1];
    values[0] = sc_view_of(view, first, second);
    values[1] = sc_view_of(view, second, first);
}

/* The tally's term for every side of the block. */
static void write_terms(const ScBlock *block, ScFeed tally, int64_t *terms) {
    if (tally.kind == SC_FEED_FIELD)
        memcpy(terms, block->fields[tally.index].scored, sc_block_used(block) * sizeof *terms);
    else
        sc_block_feed(block, tally, terms);
    for (size_t m = 0; m < block->count && tally.view != SC_VIEW_SELF; m++)
        take_view(tally.view, &terms[block->matches[m].first], block->matches[m].count);
}

/* sc_checked_add branches on the term's sign, which for a difference is a toss-up. */
static bool add_to_total(int64_t *total, int64_t term) {
#ifdef __GNUC__
    return !__builtin_add_overflow(*total, term, total);
#else
    return sc_checked_add(*total, term, total);
#endif
}

SC_SELDOM static void note_overflow(ScLedger *ledger, uint32_t seat) {
    ledger->sections.items[ledger->seats.items[seat].section].overflowed = true;
}

static void add_tallies(ScLedger *ledger, const ScBlock *block, const Counted *counted) {
    enum { AHEAD = 24 }; /* sides: time enough for their totals to come from memory */
    size_t tallies = ledger->level->tallies.count, count = counted->count, lanes = block->lanes;
    int64_t *all_totals = ledger->totals.items, *all_terms = ledger->terms;
    const ScSide *sides = block->by_side;
    for (size_t i = 0; i < count && i < AHEAD; i++)
        SC_PREFETCH(&all_totals[counted->seats[i] * tallies]);
    for (size_t tally = SC_FIXED_TALLIES; tally < tallies; tally++)
        write_terms(block, ledger->level->tallies.items[tally], &all_terms[tally * lanes]);
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count) {
            const int64_t *coming = &all_totals[counted->seats[i + AHEAD] * tallies];
            SC_PREFETCH(coming);
            SC_PREFETCH(coming + tallies - 1);
        }
        size_t side = counted->sides[i];
        int64_t *totals = &all_totals[counted->seats[i] * tallies];
        totals[SC_TALLY_DREW - sides[side].outcome]++;
        for (size_t tally = SC_FIXED_TALLIES; tally < tallies; tally++)
            if (!add_to_total(&totals[tally], all_terms[tally * lanes + side]))
                note_overflow(ledger, counted->seats[i]);
    }
}
_Static_assert(SC_TALLY_WON == SC_TALLY_DREW - 1 && SC_TALLY_LOST == SC_TALLY_DREW + 1,
               "an outcome picks its tally");

static void keep_values(ScLedger *ledger, const ScBlock *block, const ScMatch *match) {
    const ScBlockField *fields = block->fields, *end = fields + ledger->level->fields.count;
    size_t first = match->first, last = first + match->count;
    SC_RESERVE(ledger->arena, ledger->scored, (size_t)(end - fields) * match->count);
    int64_t *scored = ledger->scored.items;
    size_t count = ledger->scored.count;
    for (const ScBlockField *field = fields; field < end; field++)
        for (size_t lane = first; lane < last; lane++)
            scored[count++] = match->fixture ? 0 : field->scored[lane];
    ledger->scored.count = count;
    for (const ScBlockField *field = fields; field < end && ledger->keep == SC_KEEP_ENTRIES;
         field++) {
        for (size_t lane = first; lane < last; lane++) {
            SC_PUSH(ledger->arena, ledger->entered, field->entered[lane]);
            SC_PUSH(ledger->arena, ledger->pinned, match->pinned && field->pinned[lane]);
        }
    }
}

/* `room` has sides for it, and is left with those after them. */
static void keep_match(ScLedger *ledger, const ScBlock *block, size_t m, ScMatch *room) {
    const ScMatch *match = &block->matches[m];
    ScMatch copy = {room->sides, room->by_side, (uint32_t)ledger->sides_kept,
                    .count = match->count};
    sc_match_assign(&copy, match);
    SC_PUSH(ledger->arena, ledger->matches, copy);
    room->sides += match->count;
    room->by_side += match->count;
    ledger->sides_kept += match->count;
    if (block->sub_scores) {
        ScSubScores kept = block->sub_scores[m];
        kept.text = kept.text && *kept.text
                        ? sc_strndup(ledger->arena, kept.text, strlen(kept.text))
                        : NULL;
        kept.winners = kept.winners && ledger->keep == SC_KEEP_ENTRIES
                           ? sc_strndup(ledger->arena, kept.winners, strlen(kept.winners))
                           : NULL;
        SC_PUSH(ledger->arena, ledger->sub_scores, kept);
    }
    keep_values(ledger, block, match);
}

/* Returns whether the block has a bye. */
static bool add_to_totals(ScLedger *ledger, const ScBlock *block) {
    assert(block->count <= SC_BLOCK_MATCHES);
    Counted counted;
    cover_roster(ledger);
    reach_rounds(ledger, block);
    bool has_bye = seat_sides(ledger, block, &counted);
    add_tallies(ledger, block, &counted);
    return has_bye;
}

static bool keeps(const ScLedger *ledger, const ScMatch *match) {
    return match->section != SC_NONE &&
           (ledger->keep != SC_KEEP_TOTALS || sets_aside(ledger, match));
}

void sc_ledger_add(ScLedger *ledger, const ScBlock *block) {
    if (!add_to_totals(ledger, block) && ledger->keep == SC_KEEP_TOTALS)
        return;
    size_t sides = 0;
    for (size_t m = 0; m < block->count; m++)
        sides += keeps(ledger, &block->matches[m]) ? block->matches[m].count : 0;
    ScMatch room = sides > 0 ? sc_match_new(ledger->arena, sides) : (ScMatch){0};
    for (size_t m = 0; m < block->count; m++) {
        const ScMatch *match = &block->matches[m];
        if (keeps(ledger, match))
            keep_match(ledger, block, m, &room);
        else if (match->section != SC_NONE && sc_is_set_aside(match))
            count_round(ledger, match);
    }
}

void sc_ledger_read_all(const ScLedger *ledger, size_t match, ScFeed feed, int64_t *values) {
    size_t count = ledger->matches.items[match].count;
    for (size_t side = 0; side < count; side++)
        values[side] = sc_ledger_read_own(ledger, match, side, feed);
    take_view(feed.view, values, count);
}

int64_t sc_ledger_read(const ScLedger *ledger, size_t match, size_t side, ScFeed feed) {
    if (feed.view == SC_VIEW_SELF)
        return sc_ledger_read_own(ledger, match, side, feed);
    int64_t values[SC_MAX_SIDES];
    sc_ledger_read_all(ledger, match, feed, values);
    return values[side];
}

int sc_ledger_beat(const ScLedger *ledger, size_t match, size_t side, size_t other) {
    ScFeed place = {SC_FEED_FIELD, SC_VIEW_SELF, ledger->level->sides.place};
    if (sc_has_places(ledger->level))
        return SC_ORDER(sc_ledger_read_own(ledger, match, other, place),
                        sc_ledger_read_own(ledger, match, side, place));
    const ScSide *sides = ledger->matches.items[match].by_side;
    return (sides[side].outcome > 0) - (sides[other].outcome > 0);
}

/* Makes a block of the one match, without its fields. */
static const ScMatch *lay_alone(const ScLedger *ledger, size_t match, ScBlock *block) {
    const ScMatch *kept = &ledger->matches.items[match];
    block->count = 0;
    sc_match_assign(sc_block_append(block, kept->count), kept);
    return kept;
}

void sc_ledger_restore(const ScLedger *ledger, size_t match, ScBlock *block) {
    assert(ledger->keep == SC_KEEP_ENTRIES && match < ledger->matches.count);
    size_t count = lay_alone(ledger, match, block)->count;
    for (size_t f = 0; f < ledger->level->fields.count; f++) {
        size_t slot = sc_ledger_slot(ledger, match, f, 0);
        memcpy(block->fields[f].entered, &ledger->entered.items[slot], count * sizeof(int64_t));
        memcpy(block->fields[f].pinned, &ledger->pinned.items[slot], count * sizeof(bool));
    }
}

void sc_ledger_settle(ScLedger *ledger, size_t match, const ScBlock *block) {
    add_to_totals(ledger, block);
    sc_match_assign(&ledger->matches.items[match], block->matches);
    for (size_t f = 0; f < ledger->level->fields.count; f++)
        memcpy(&ledger->scored.items[sc_ledger_slot(ledger, match, f, 0)], block->fields[f].scored,
               block->matches->count * sizeof(int64_t));
}

/* Empties every table, and returns the sections as they were. */
static const ScSection *clear_tables(ScLedger *ledger) {
    const ScSection *before =
        sc_copy(ledger->arena, ledger->sections.items, ledger->sections.count, sizeof *before);
    for (size_t s = 0; s < ledger->sections.count; s++) {
        ledger->sections.items[s].entrants = (ScIndexList){0};
        ledger->round_counts.items[s] = 0;
    }
    ledger->seats.count = ledger->totals.count = ledger->recent.count = ledger->newest.count = 0;
    ledger->in_order = 0;
    ledger->seat_by_pair = ledger->rounds_played = (ScMap){0};
    return before;
}

/* Records in `moves`, under SC_NONE, where the earliest match of each section is to go. */
static void note_earliest(const ScLedger *ledger, const uint32_t *sections, ScMap *moves) {
    const ScMatch *matches = ledger->matches.items;
    const ScMatch **earliest = SC_NEW_ARRAY(ledger->arena, const ScMatch *, ledger->sections.count);
    SC_EACH(const ScMatch, match, ledger->matches)
        if (!earliest[match->section] || match->round < earliest[match->section]->round)
            earliest[match->section] = match;
    for (uint32_t s = 0; s < ledger->sections.count; s++)
        if (earliest[s])
            intern_pair(ledger->arena, moves, s, SC_NONE, sections[earliest[s] - matches]);
}

/* Records in `moves` where each entrant of each old section went. */
static void refile_matches(ScLedger *ledger, const uint32_t *sections, ScMap *moves) {
    size_t fields = ledger->level->fields.count;
    ScBlock *block = sc_block_new(ledger->arena, ledger->level);
    for (size_t m = 0; m < ledger->matches.count; m++) {
        ScMatch *match = &ledger->matches.items[m];
        for (size_t side = 0; side < match->count; side++)
            intern_pair(ledger->arena, moves, match->section, match->sides[side], sections[m]);
        match->section = sections[m];
        lay_alone(ledger, m, block);
        for (size_t f = 0; f < fields; f++)
            memcpy(block->fields[f].scored, &ledger->scored.items[sc_ledger_slot(ledger, m, f, 0)],
                   match->count * sizeof(int64_t));
        add_to_totals(ledger, block);
    }
}

/* One who has no match in a section goes where its earliest match went. */
static uint32_t moved_to(ScLedger *ledger, ScMap *moves, uint32_t section, uint32_t entrant) {
    uint32_t fallback = intern_pair(ledger->arena, moves, section, SC_NONE, section);
    return intern_pair(ledger->arena, moves, section, entrant, fallback);
}

void sc_ledger_refile(ScLedger *ledger, const uint32_t *sections) {
    bool has_moves = false;
    for (size_t m = 0; m < ledger->matches.count; m++)
        has_moves |= ledger->matches.items[m].section != sections[m];
    if (!has_moves)
        return;
    const ScSection *before = clear_tables(ledger);
    ScMap moves = {0};
    note_earliest(ledger, sections, &moves);
    refile_matches(ledger, sections, &moves);
    for (uint32_t s = 0; s < ledger->sections.count; s++) {
        SC_EACH(const uint32_t, entrant, before[s].entrants)
            sc_ledger_seat(ledger, moved_to(ledger, &moves, s, *entrant), *entrant);
    }
    SC_EACH(ScAdjustment, adjustment, ledger->adjustments)
        adjustment->section = moved_to(ledger, &moves, adjustment->section, adjustment->entrant);
}

void sc_ledger_note_uncounted(ScLedger *ledger, const ScMatch *match) {
    for (size_t side = 0; side < match->count; side++)
        sc_map_intern(ledger->arena, &ledger->uncounted, &match->sides[side], sizeof *match->sides,
                      match->line);
}
