/* A double knockout whose losers' rounds are numbered -1, -2 and so on, and whose final follows on
   from the winners' rounds. Each match gets the first round in which it could be played, as in a
   bracket of our own: losers' round 1 is round 2, and the final comes after the losers' last. */
#include "runtime/load/shapes/raw.h"

#include "runtime/sheet/numeral.h"

typedef enum { WINNERS, LOSERS, FINAL } Part;

typedef struct {
    ScRawRow *row;
    Part part;
    uint32_t round; /* within its part */
    uint32_t sides[2];
} Tie;

typedef struct {
    ScRawSheet *raw;
    SC_LIST(Tie) ties;
    ScMap names;
} Bracket;

static ScRatio round_of(const ScRawSheet *raw, const ScRawRow *row) {
    return sc_cell_number(sc_raw_cell(row, raw->binding.round));
}

static bool has_losers(const ScRawSheet *raw) {
    SC_EACH(const ScRawRow, row, raw->rows) {
        ScCell cell = sc_raw_cell(row, raw->binding.round);
        if (sc_dash_length(cell.text, cell.text + cell.length) > 0 && round_of(raw, row).den == 1 &&
            round_of(raw, row).num < 0)
            return true;
    }
    return false;
}

static uint32_t side_of(Bracket *bracket, ScCell name) {
    const char *key = sc_raw_key(bracket->raw, name);
    return sc_cell_is_nobody(name) ? SC_NONE
                                   : sc_map_intern(bracket->raw->arena, &bracket->names, key,
                                                   strlen(key), (uint32_t)bracket->names.count);
}

static void add_tie(Bracket *bracket, ScRawRow *row) {
    const ScRawSheet *raw = bracket->raw;
    ScRatio round = round_of(raw, row);
    if (round.den != 1 || round.num == 0 || round.num <= -SC_ENTRY_LIMIT ||
        round.num >= SC_ENTRY_LIMIT)
        return;
    Tie tie = {row, round.num < 0 ? LOSERS : WINNERS,
               .round = (uint32_t)(round.num < 0 ? -round.num : round.num)};
    for (size_t side = 0; side < 2; side++)
        tie.sides[side] = side_of(bracket, sc_raw_cell(row, raw->binding.sides[side]));
    SC_PUSH(raw->arena, bracket->ties, tie);
}

static int as_played(const void *a, const void *b, const void *context) {
    (void)context;
    const Tie *one = a, *other = b;
    return one->part != other->part ? SC_ORDER(one->part, other->part)
                                    : SC_ORDER(one->round, other->round);
}

static void sort_ties(const Bracket *bracket) {
    sc_sort(bracket->raw->arena, bracket->ties.items, bracket->ties.count, sizeof(Tie), as_played,
            NULL);
}

/* Only one side of a match goes on among the winners. If both have a later round above zero, one
   has come back through the losers, and the later of those matches is the final. */
static void mark_finals(const Bracket *bracket) {
    Tie **next = SC_NEW_ARRAY(bracket->raw->arena, Tie *, bracket->names.count);
    for (size_t i = bracket->ties.count; i-- > 0;) {
        Tie *tie = &bracket->ties.items[i];
        if (tie->part == LOSERS || tie->sides[0] == SC_NONE || tie->sides[1] == SC_NONE)
            continue;
        Tie *a = next[tie->sides[0]], *b = next[tie->sides[1]];
        if (a && b)
            (a > b ? a : b)->part = FINAL;
        next[tie->sides[0]] = next[tie->sides[1]] = tie;
    }
}

static bool is_rematch(const Tie *one, const Tie *other) {
    size_t flip = one->sides[0] != other->sides[0];
    return one->sides[0] == other->sides[flip] && one->sides[1] == other->sides[!flip];
}

/* False after an error. `last` has each entrant's latest tie. */
static bool renumber(const ScRawSheet *raw, Tie *tie, const Tie **last) {
    uint32_t round = tie->round + (tie->part == LOSERS);
    for (size_t side = 0; side < 2; side++) {
        if (tie->sides[side] == SC_NONE)
            continue;
        const Tie *before = last[tie->sides[side]];
        if (before && before->part == FINAL && !is_rematch(before, tie)) {
            SC_RAW_ERROR(raw, tie->row->line,
                         "rounds below zero are a losers' bracket, but this match does not fit a "
                         "double knockout")
                ->help = "number all the rounds from 1, in the order of play";
            return false;
        }
        round = before && before->round >= round ? before->round + 1 : round;
        last[tie->sides[side]] = tie;
    }
    tie->round = round;
    sc_raw_set(raw, tie->row, raw->binding.round,
               sc_cell_of(sc_format(raw->arena, "%u", (unsigned)round)));
    return true;
}

/* A match whose sides are not both known yet is no bye. */
static void drop_waiting(ScRawSheet *raw) {
    ScRawRows rows = raw->rows;
    raw->rows.count = 0;
    SC_EACH(const ScRawRow, row, rows) {
        bool is_waiting = sc_raw_cell(row, raw->binding.sides[0]).length == 0 ||
                          sc_raw_cell(row, raw->binding.sides[1]).length == 0;
        is_waiting &= sc_raw_cell(row, raw->binding.forfeit).length == 0;
        SC_EACH(const uint32_t, column, raw->binding.play_columns)
            is_waiting &= sc_raw_cell(row, *column).length == 0;
        if (!is_waiting)
            raw->rows.items[raw->rows.count++] = *row;
    }
}

bool sc_shape_losers_rounds(ScRawSheet *raw) {
    if (!sc_raw_has_pairs(raw) || raw->binding.round == SC_NONE || !has_losers(raw))
        return false;
    drop_waiting(raw);
    Bracket bracket = {.raw = raw};
    SC_EACH(ScRawRow, row, raw->rows)
        add_tie(&bracket, row);
    sort_ties(&bracket);
    mark_finals(&bracket);
    sort_ties(&bracket);
    const Tie **last = SC_NEW_ARRAY(raw->arena, const Tie *, bracket.names.count);
    SC_EACH(Tie, tie, bracket.ties)
        if (!renumber(raw, tie, last))
            break;
    return true;
}
