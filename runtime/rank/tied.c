/* The tables of `among`, and what they can tell where some have not met. A forfeit is no meeting.
 */
#include "runtime/rank/tied.h"

#include "runtime/base/ratio.h"
#include "runtime/vm/arithmetic.h"

/* The different opponents that a seat has met, in place of what the list held. */
static void list_met(ScArena *arena, ScFigures *figures, uint32_t seat, ScIndexList *met) {
    met->count = 0;
    SC_EACH_ENCOUNTER(figures, seat, encounter) {
        if (sc_is_meeting(&figures->table, encounter) && figures->marks[encounter.opponent]++ == 0)
            SC_PUSH(arena, *met, encounter.opponent);
    }
    SC_EACH(const uint32_t, opponent, *met)
        figures->marks[*opponent] = 0;
}

static void set_marks(ScFigures *figures, ScIndexList seats, uint32_t mark) {
    SC_EACH(const uint32_t, seat, seats)
        figures->marks[*seat] = mark;
}

static ScIndexList common_opponents(ScArena *arena, ScTied tied) {
    ScIndexList common = {0}, met = {0};
    list_met(arena, tied.figures, tied.seats[0], &common);
    for (size_t i = 1; i < tied.count && common.count > 0; i++) {
        list_met(arena, tied.figures, tied.seats[i], &met);
        set_marks(tied.figures, met, 1);
        size_t kept = 0;
        SC_EACH(const uint32_t, opponent, common) {
            if (tied.figures->marks[*opponent])
                common.items[kept++] = *opponent;
        }
        common.count = kept;
        set_marks(tied.figures, met, 0);
    }
    return common;
}

static ScIndexList without_repeats(ScArena *arena, ScIndexList indices) {
    size_t kept = 0;
    sc_sort_indices(arena, indices);
    SC_EACH(const uint32_t, index, indices) {
        if (kept == 0 || indices.items[kept - 1] != *index)
            indices.items[kept++] = *index;
    }
    indices.count = kept;
    return indices;
}

/* The ledger's matches between any of some seats and any of the others, each once. */
static ScIndexList matches_between(ScArena *arena, ScFigures *figures, ScIndexList some,
                                   ScIndexList others, bool with_forfeits) {
    ScIndexList matches = {0};
    set_marks(figures, others, 1);
    SC_EACH(const uint32_t, seat, some) {
        SC_EACH_ENCOUNTER(figures, *seat, encounter) {
            bool is_found_again = figures->marks[*seat] && encounter.other < encounter.side;
            if (!figures->marks[encounter.opponent] || is_found_again ||
                !(with_forfeits || sc_is_meeting(&figures->table, encounter)))
                continue;
            SC_PUSH(arena, matches, sc_table_side(&figures->table, encounter.side).kept);
            encounter.other = encounter.end;
        }
    }
    set_marks(figures, others, 0);
    return without_repeats(arena, matches);
}

ScTable sc_table_among(ScArena *arena, ScTied tied, ScIndexList around, ScAmongForm form) {
    ScFigures *figures = tied.figures;
    sc_index_sides(figures);
    if (form == SC_AMONG_COMMON)
        around = common_opponents(arena, tied);
    ScIndexList seats = {0}, level = {tied.seats, tied.count, tied.count};
    SC_EACH(const uint32_t, seat, level)
        SC_PUSH(arena, seats, *seat);
    SC_EACH(const uint32_t, seat, around)
        SC_PUSH(arena, seats, *seat);
    ScIndexList matches =
        form == SC_AMONG_COMMON
            ? matches_between(arena, figures, level, around, true)
            : matches_between(arena, figures, seats, seats, form != SC_AMONG_ALLOWING);
    SC_EACH(uint32_t, seat, seats)
        *seat = figures->table.entrants.items[*seat];
    ScTable table = sc_table_select(arena, figures->table.ledger, seats, matches);
    table.outsiders = around.count;
    return table;
}

bool sc_find_strangers(ScTied among, uint32_t strangers[2]) {
    ScFigures *figures = among.figures;
    ScIndexList met = {0};
    sc_index_sides(figures);
    for (uint32_t seat = 0; seat < among.count; seat++) {
        list_met(figures->arena, figures, seat, &met);
        if (met.count + 1 == among.count)
            continue;
        set_marks(figures, met, 1);
        strangers[0] = seat;
        for (strangers[1] = 0; strangers[1] == seat || figures->marks[strangers[1]];)
            strangers[1]++;
        set_marks(figures, met, 0);
        return true;
    }
    return false;
}

/* What a figure could still come to, turned so that higher is better. */
typedef struct {
    double worst, best;
} Prospect;

static Prospect *prospects_of(ScArena *arena, ScTied among, const ScKey *key) {
    const ScKey *figure = key->among.items;
    const double *values = sc_figure_values(among.figures, figure->figure)->reals;
    Prospect *prospects = SC_NEW_ARRAY(arena, Prospect, among.count);
    ScIndexList met = {0};
    for (size_t place = 0; place < among.count; place++) {
        list_met(arena, among.figures, among.seats[place], &met);
        double now = values[among.seats[place]],
               most = now + sc_ratio_real(key->allowance) * (double)(among.count - 1 - met.count);
        prospects[place] = figure->lowest ? (Prospect){-most, -now} : (Prospect){now, most};
    }
    return prospects;
}

size_t sc_allow_for_missing(ScArena *arena, ScTied among, const ScKey *key, uint32_t in_doubt[2]) {
    uint32_t strangers[2];
    if (!sc_find_strangers(among, strangers))
        return among.count;
    const Prospect *prospects = prospects_of(arena, among, key);
    size_t first = among.count, rival = among.count - 1;
    for (size_t place = among.count - 1; place-- > 0;) {
        double sure = prospects[place].worst, threat = prospects[rival].best;
        if (sure < threat || sc_real_equal(sure, threat)) {
            first = place;
            in_doubt[0] = among.seats[place];
            in_doubt[1] = among.seats[rival];
        }
        rival = prospects[place].best >= threat ? place : rival;
    }
    for (size_t place = first + 1; place < among.count; place++)
        among.starts[place] = 0;
    return first;
}
