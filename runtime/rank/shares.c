/* The terms of an aggregate: one for each match, each round or each opponent of every seat. They go
   through its machine a block at a time, so that none need be kept. */
#include "runtime/rank/figures.h"

#include "runtime/vm/arithmetic.h"

void sc_index_sides(ScFigures *figures) {
    if (figures->sides)
        return;
    const ScTable *table = &figures->table;
    size_t seats = table->entrants.count, sides = table->seats.count;
    uint32_t *first = SC_NEW_ARRAY(figures->arena, uint32_t, seats + 2);
    uint32_t *listed = SC_NEW_ARRAY(figures->arena, uint32_t, sides);
    /* Counted one place up, so that filling leaves each seat's start in its own place. */
    for (size_t side = 0; side < sides; side++)
        if (table->seats.items[side] != SC_NONE)
            first[table->seats.items[side] + 2]++;
    for (size_t seat = 0; seat < seats; seat++)
        first[seat + 2] += first[seat + 1];
    for (size_t side = 0; side < sides; side++)
        if (table->seats.items[side] != SC_NONE)
            listed[first[table->seats.items[side] + 1]++] = (uint32_t)side;
    figures->marks = SC_NEW_ARRAY(figures->arena, uint32_t, seats);
    figures->places = SC_NEW_ARRAY(figures->arena, uint32_t, seats);
    figures->first_side = first;
    figures->sides = listed;
}

uint32_t sc_round_of_side(const ScFigures *figures, uint32_t seat, uint32_t i) {
    uint32_t round =
        sc_table_match(&figures->table, sc_table_side(&figures->table, figures->sides[i]).match)
            ->round;
    return round ? round : i - figures->first_side[seat] + 1;
}

bool sc_is_meeting(const ScTable *table, ScEncounter encounter) {
    ScSideAt at = sc_table_side(table, encounter.side);
    const ScMatch *match = sc_table_match(table, at.match);
    return sc_side_turned_up(match, at.side) &&
           sc_side_turned_up(match, at.side + encounter.other - encounter.side);
}

/* ---- From terms to shares ---- */

typedef struct {
    ScFigures *figures;
    const ScFigure *figure;
    ScMachine *machine;
    ScShareTaker *take;
    void *context;
    bool reads_opponent, reads_meetings;
    int64_t **columns; /* for each input that reads across many sides: its value for every side */
    size_t count;
    ScShare block[SC_BLOCK];
} Stream;

/* So that a match of many sides is read once, and not once for each of them. */
static void read_columns(ScArena *arena, Stream *stream) {
    const ScTable *table = &stream->figures->table;
    const ScFeedList *feeds = &stream->figure->kernel.inputs;
    stream->columns = SC_NEW_ARRAY(arena, int64_t *, feeds->count);
    for (size_t i = 0; i < feeds->count && sc_has_places(table->ledger->level); i++) {
        ScFeed feed = feeds->items[i];
        if (feed.view == SC_VIEW_SELF || sc_feed_is_figure(feed.kind) || feed.kind == SC_FEED_MET)
            continue;
        stream->columns[i] = SC_NEW_ARRAY(arena, int64_t, table->seats.count);
        for (size_t match = 0; match < table->matches.count; match++)
            sc_ledger_read_all(table->ledger, table->matches.items[match], feed,
                               &stream->columns[i][sc_table_first(table, match)]);
    }
}

/* In a round with no row, an entrant is absent and unplaced, and has nothing else. */
static int64_t read_absence(const ScTable *table, ScFeed feed) {
    const ScLevel *level = table->ledger->level;
    if (feed.kind != SC_FEED_FIELD || !sc_is_place(level, feed.index))
        return sc_view_of(feed.view, feed.kind == SC_FEED_ABSENT || feed.kind == SC_FEED_SHARING,
                          0);
    int64_t unplaced = sc_last_place(&level->sides, (uint32_t)table->entrants.count) + 1;
    return sc_view_of(feed.view, unplaced * level->fields.items[feed.index].scale, 0);
}

/* Any feed but a figure. */
static int64_t read_term(const Stream *stream, const ScShare *term, size_t input) {
    const ScTable *table = &stream->figures->table;
    ScFeed feed = stream->figure->kernel.inputs.items[input];
    if (feed.kind == SC_FEED_ROUND && stream->figure->per == SC_PER_ROUND)
        return sc_view_of(feed.view, term->round, term->round);
    if (term->side == SC_NONE)
        return read_absence(table, feed);
    if (feed.kind == SC_FEED_MET)
        return sc_view_of(feed.view, term->meetings, term->meetings);
    if (stream->columns[input])
        return stream->columns[input][term->side];
    ScSideAt at = sc_table_side(table, term->side);
    return sc_ledger_read(table->ledger, at.kept, at.side, feed);
}

static void fill_input(const Stream *stream, size_t index, double *input) {
    const ScTable *table = &stream->figures->table;
    ScFeed feed = stream->figure->kernel.inputs.items[index];
    if (sc_feed_is_figure(feed.kind)) {
        const double *values = stream->figures->values[feed.index].reals;
        for (size_t i = 0; i < stream->count; i++) {
            const ScShare *term = &stream->block[i];
            input[i] = feed.kind == SC_FEED_OWN ? values[term->seat]
                       : term->other == SC_NONE ? 0
                                                : values[table->seats.items[term->other]];
        }
        return;
    }
    double scale = feed.kind == SC_FEED_FIELD
                       ? (double)table->ledger->level->fields.items[feed.index].scale
                       : 1;
    for (size_t i = 0; i < stream->count; i++)
        input[i] = (double)read_term(stream, &stream->block[i], index) / scale;
}

/* A number that varies is rounded down, and is none if it is below 0. */
static uint32_t how_many(const Stream *stream, size_t lane) {
    if (stream->figure->kernel.outputs.count <= SC_SHARE_HOW_MANY)
        return stream->figure->index;
    const double *counts = sc_machine_output(stream->machine, SC_SHARE_HOW_MANY);
    double count = sc_divide_real(SC_OP_DIV_FLOOR, counts[lane], 1);
    return count >= SC_NONE ? SC_NONE : count > 0 ? (uint32_t)count : 0;
}

static void flush(Stream *stream) {
    const ScFeedList *feeds = &stream->figure->kernel.inputs;
    for (size_t i = 0; i < feeds->count; i++)
        fill_input(stream, i, sc_machine_input(stream->machine, i));
    sc_machine_run(stream->machine, stream->count);
    const double *values = sc_machine_output(stream->machine, SC_SHARE_VALUE),
                 *counts = sc_machine_output(stream->machine, SC_SHARE_COUNTS);
    size_t kept = 0;
    for (size_t i = 0; i < stream->count; i++) {
        stream->block[i].value = values[i];
        stream->block[i].how_many = how_many(stream, i);
        if (counts[i] != 0)
            stream->block[kept++] = stream->block[i];
    }
    stream->take(stream->context, stream->block, kept);
    stream->count = 0;
}

static inline void add_term(Stream *stream, uint32_t seat, uint32_t side, uint32_t other,
                            uint32_t round) {
    const ScFigures *figures = stream->figures;
    bool has_met = stream->reads_meetings && other != SC_NONE;
    ScShare *term = &stream->block[stream->count++];
    term->seat = seat;
    term->side = side;
    term->other = other;
    term->meetings = has_met ? figures->marks[figures->table.seats.items[other]] : 0;
    term->round = round;
    if (stream->count == SC_BLOCK)
        flush(stream);
}

/* ---- The terms ---- */

/* One term, or one for each opponent if the figure reads them. */
static inline void add_side(Stream *stream, uint32_t side, uint32_t round) {
    const uint32_t *seats = stream->figures->table.seats.items;
    bool has_term = stream->reads_opponent && stream->figure->per == SC_PER_MATCH;
    ScSideRun run = stream->reads_opponent || stream->reads_meetings
                        ? sc_table_run(&stream->figures->table, side)
                        : (ScSideRun){0};
    for (uint32_t other = run.first; other < run.end; other++) {
        if (other == side || seats[other] == SC_NONE)
            continue;
        add_term(stream, seats[side], side, other, round);
        has_term = true;
    }
    if (!has_term)
        add_term(stream, seats[side], side, SC_NONE, round);
}

static void add_matches(Stream *stream) {
    const ScIndexList *seats = &stream->figures->table.seats;
    for (uint32_t side = 0; side < seats->count; side++)
        if (seats->items[side] != SC_NONE)
            add_side(stream, side, 0);
}

static void mark_meetings(ScFigures *figures, uint32_t seat) {
    SC_EACH_ENCOUNTER(figures, seat, encounter)
    figures->marks[encounter.opponent] += sc_is_meeting(&figures->table, encounter);
}

static void unmark_opponents(ScFigures *figures, uint32_t seat) {
    SC_EACH_ENCOUNTER(figures, seat, encounter)
    figures->marks[encounter.opponent] = 0;
}

/* Rows can stand in for rounds only where none has a number. */
static void check_numbering(const ScFigures *figures) {
    const ScMatch *unnumbered = NULL;
    bool has_numbers = false;
    for (size_t i = figures->table.matches.count; i-- > 0;) {
        const ScMatch *match = sc_table_match(&figures->table, i);
        has_numbers |= match->round > 0;
        unnumbered = match->round > 0 ? unnumbered : match;
    }
    if (has_numbers && unnumbered)
        figures->evaluator->fault = (ScRankingFault){
            "round", "this match has no round, which the ranking needs", .line = unnumbered->line};
}

static void add_matches_of(Stream *stream, uint32_t seat) {
    ScFigures *figures = stream->figures;
    if (stream->reads_meetings)
        mark_meetings(figures, seat);
    for (uint32_t i = figures->first_side[seat]; i < figures->first_side[seat + 1]; i++)
        add_side(stream, figures->sides[i], sc_round_of_side(figures, seat, i));
    if (stream->reads_meetings)
        unmark_opponents(figures, seat);
}

/* `seen` holds, for each opponent, one more than the last seat that had a term for them. */
static void add_opponents_of(Stream *stream, uint32_t seat, uint32_t *seen) {
    ScFigures *figures = stream->figures;
    mark_meetings(figures, seat);
    SC_EACH_ENCOUNTER(figures, seat, encounter) {
        if (seen[encounter.opponent] != seat + 1)
            add_term(stream, seat, encounter.side, encounter.other, 0);
        seen[encounter.opponent] = seat + 1;
    }
    unmark_opponents(figures, seat);
}

/* The table's rounds, and which seat has a row in which. */
typedef struct {
    ScIndexList rounds;
    ScMap position; /* of each in that list */
    bool *has_row;  /* seat s in the rth round is at s * rounds.count + r */
} Register;

static void add_round(ScArena *arena, Register *attendance, uint32_t round) {
    uint32_t next = (uint32_t)attendance->rounds.count;
    if (round > 0 &&
        sc_map_intern(arena, &attendance->position, &round, sizeof round, next) == next)
        SC_PUSH(arena, attendance->rounds, round);
}

static void list_rounds(ScArena *arena, const ScTable *table, Register *attendance) {
    for (size_t match = 0; match < table->matches.count; match++)
        add_round(arena, attendance, sc_table_match(table, match)->round);
    bool is_numbered = attendance->rounds.count > 0;
    for (uint32_t round = 1; !is_numbered && round <= table->round_count; round++)
        add_round(arena, attendance, round);
}

static void note_row(const Register *attendance, uint32_t seat, uint32_t round) {
    uint32_t position = sc_map_get(&attendance->position, &round, sizeof round);
    if (position != SC_NONE)
        attendance->has_row[seat * attendance->rounds.count + position] = true;
}

/* One whose match is still to be played has not missed its round. */
static void note_rows(ScArena *arena, const ScFigures *figures, Register *attendance) {
    size_t seats = figures->table.entrants.count;
    uint32_t *rows = SC_NEW_ARRAY(arena, uint32_t, seats);
    attendance->has_row = SC_NEW_ARRAY(arena, bool, seats * attendance->rounds.count);
    for (uint32_t seat = 0; seat < seats; seat++)
        for (uint32_t i = figures->first_side[seat]; i < figures->first_side[seat + 1];
             i++, rows[seat]++)
            note_row(attendance, seat, sc_round_of_side(figures, seat, i));
    SC_EACH(const ScWaitingRow, row, figures->table.waiting)
        note_row(attendance, row->seat, row->round ? row->round : ++rows[row->seat]);
}

static void add_absences(Stream *stream, ScArena *scratch) {
    ScFigures *figures = stream->figures;
    Register attendance = {0};
    list_rounds(scratch, &figures->table, &attendance);
    size_t seats = figures->table.entrants.count, rounds = attendance.rounds.count;
    if ((uint64_t)seats * rounds > SC_MAX_ROUND_TERMS) {
        figures->evaluator->fault = sc_too_large(sc_format(
            figures->evaluator->arena,
            "`per round` takes at most %d entrants times rounds, but a table has %zu times %zu",
            SC_MAX_ROUND_TERMS, seats, rounds));
        return;
    }
    note_rows(scratch, figures, &attendance);
    for (uint32_t seat = 0; seat < seats; seat++)
        for (size_t i = 0; i < rounds; i++)
            if (!attendance.has_row[seat * rounds + i])
                add_term(stream, seat, SC_NONE, SC_NONE, attendance.rounds.items[i]);
}

static void add_terms(Stream *stream, ScArena *scratch) {
    const ScFigure *figure = stream->figure;
    size_t seats = stream->figures->table.entrants.count;
    bool by_round = figure->per == SC_PER_ROUND || figure->kind == SC_FIGURE_LATEST;
    if (figure->per == SC_PER_MATCH && !by_round && !stream->reads_meetings) {
        add_matches(stream);
        return;
    }
    sc_index_sides(stream->figures);
    if (by_round)
        check_numbering(stream->figures);
    uint32_t *seen = SC_NEW_ARRAY(scratch, uint32_t, seats);
    for (uint32_t seat = 0; seat < seats; seat++) {
        if (figure->per == SC_PER_OPPONENT)
            add_opponents_of(stream, seat, seen);
        else
            add_matches_of(stream, seat);
    }
    if (figure->per == SC_PER_ROUND)
        add_absences(stream, scratch);
}

void sc_stream_shares(ScFigures *figures, const ScFigure *figure, ScMachine *machine,
                      ScShareTaker *take, void *context) {
    Stream stream = {figures,
                     figure,
                     machine,
                     take,
                     context,
                     sc_kernel_has_input(&figure->kernel, SC_FEED_THEIR),
                     .reads_meetings = sc_kernel_has_input(&figure->kernel, SC_FEED_MET)};
    ScArena *scratch = sc_arena_child(figures->arena);
    read_columns(scratch, &stream);
    add_terms(&stream, scratch);
    flush(&stream);
    sc_arena_free(scratch);
}
