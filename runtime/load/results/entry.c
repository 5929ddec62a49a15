#include "runtime/load/results/entry.h"

#include "runtime/sheet/captions.h"
#include "runtime/sheet/numeral.h"

#include <string.h>

enum { SIDE_A = 1, SIDE_B = 2, BOTH_SIDES = 3 };

static const char *header(const ScEntry *entry, uint32_t column) {
    return entry->binding->sheet->headers.items[column];
}

static ScDiagnostic *wrong_cell(const ScEntry *entry, uint32_t column, const char *expected) {
    return sc_cell_fault(entry->arena, header(entry, column), entry->cells[column], expected);
}

/* Given a side other than 0 or 1, the fault is in the point as a whole. */
static ScDiagnostic *in_point(const ScEntry *entry, const ScBoundField *bound, size_t side,
                              ScDiagnostic *fault) {
    if (fault)
        fault->field = side < 2 && !bound->field->is_fact
                           ? sc_side_header(entry->arena, "", side, bound->field->name)
                           : bound->field->name;
    return fault;
}

static ScCell name_cell(const ScEntry *entry, size_t side) {
    return entry->cells[entry->binding->sides[side]];
}

static bool read_side_word(ScCell cell, unsigned *sides) {
    static const struct {
        const char *word;
        unsigned sides;
    } words[] = {{"a", SIDE_A}, {"b", SIDE_B},  {"both", BOTH_SIDES},
                 {"none", 0},   {"neither", 0}, {"no", 0},
                 {"false", 0},  {"0", 0},       {"-", 0}};
    for (size_t i = 0; i < SC_COUNT(words); i++) {
        *sides = words[i].sides;
        if (sc_cell_is(cell, words[i].word))
            return true;
    }
    return false;
}

/* A name typed exactly as in the row comes before a word, since someone may be called `A`. */
static ScDiagnostic *read_sides_in_full(const ScEntry *entry, uint32_t column, unsigned *sides) {
    ScCell cell = entry->cells[column];
    for (size_t side = 0; side < 2; side++) {
        *sides = 1U << side;
        if (entry->present & *sides && sc_cell_equals(cell, name_cell(entry, side)))
            return NULL;
    }
    if (read_side_word(cell, sides))
        return NULL;
    const char *key = sc_name_of(entry->arena, cell).key;
    for (size_t side = 0; side < 2; side++) {
        *sides = 1U << side;
        if (sc_same(key, sc_name_of(entry->arena, name_cell(entry, side)).key))
            return NULL;
    }
    return wrong_cell(entry, column,
                      "`a`, `b`, `both`, `none` or the name of a side in this match");
}

ScDiagnostic *sc_entry_sides(const ScEntry *entry, uint32_t column, unsigned *sides) {
    return sc_cell_side_letter(entry->cells[column], sides)
               ? NULL
               : read_sides_in_full(entry, column, sides);
}

ScDiagnostic *sc_entry_choice(const ScEntry *entry, const ScField *field, uint32_t column,
                              int64_t *value) {
    ScCell cell = entry->cells[column];
    const char *text = sc_name_of(entry->arena, cell).shown;
    uint32_t choice = text ? sc_choice_named(field, text) : SC_NONE;
    *value = choice == SC_NONE ? 0 : choice;
    if (choice != SC_NONE)
        return NULL;
    return sc_fault(entry->arena, "cell",
                    sc_format(entry->arena, "`%s` is %s, which is not one of its choices",
                              header(entry, column), sc_cell_quoted(entry->arena, cell)),
                    sc_choices_help(entry->arena, field, text ? text : ""));
}

static ScDiagnostic *read_value_in_full(const ScEntry *entry, const ScField *field, uint32_t column,
                                        ScCell cell, bool is_walkover, int64_t *value) {
    if (field->kind == SC_KIND_CHOICE)
        return sc_entry_choice(entry, field, column, value);
    if (field->kind != SC_KIND_NUMBER) {
        bool flag;
        if (!sc_cell_flag(cell, &flag))
            return wrong_cell(entry, column, "1 or 0 (or `yes` or `no`)");
        *value = flag * field->input_scale;
        return NULL;
    }
    const ScSheet *sheet = entry->binding->sheet;
    ScNumberPlace place = {header(entry, column), sheet->separator, &sheet->decimals,
                           field->step,           field->min,       field->max};
    ScRatio number;
    ScDiagnostic *fault = sc_cell_read_number(entry->arena, place, cell, &number);
    if (fault)
        return fault;
    /* A bye or a forfeit has 0 for what is left empty, and a list of matches writes that out. */
    if (is_walkover && number.num == 0 && sc_field_is_needed(field)) {
        *value = 0;
        return NULL;
    }
    ScEntryFit fit = sc_field_admit(field, number, value);
    if (fit == SC_ENTRY_FITS)
        return NULL;
    ScField as_headed = *field;
    as_headed.name = header(entry, column);
    return sc_fault(entry->arena, "cell", sc_field_refusal(entry->arena, &as_headed, number, fit),
                    NULL);
}

static ScDiagnostic *read_value(const ScEntry *entry, const ScBoundField *bound, uint32_t column,
                                ScCell cell, int64_t *value) {
    if (sc_entry_whole(bound, cell, value))
        return NULL;
    bool is_walkover = entry->present != BOTH_SIDES || entry->block->matches[entry->match].forfeits;
    return read_value_in_full(entry, bound->field, column, cell, is_walkover, value);
}

ScDiagnostic *sc_entry_value(const ScEntry *entry, const ScBoundField *bound, uint32_t column,
                             bool is_walkover, int64_t *value) {
    ScCell cell = entry->cells[column];
    return sc_entry_whole(bound, cell, value)
               ? NULL
               : read_value_in_full(entry, bound->field, column, cell, is_walkover, value);
}

static bool names_forfeiter(const ScEntry *entry) {
    unsigned sides = 0;
    uint32_t column = entry->binding->forfeit;
    return column != SC_NONE && !sc_entry_sides(entry, column, &sides) && sides != 0;
}

/* The score may be the absent side's, its name lost; or this side may have missed the round. */
static ScDiagnostic *score_for_nobody(const ScEntry *entry, uint32_t column) {
    if (names_forfeiter(entry))
        return NULL;
    ScCell name = name_cell(entry, entry->present == SIDE_B);
    return sc_fault(
        entry->arena, "result",
        sc_format(entry->arena, "%s has no opponent, but `%s` is %s, which scores for one",
                  sc_cell_quoted(entry->arena, name), header(entry, column),
                  sc_cell_quoted(entry->arena, entry->cells[column])),
        "name the opponent; or, for a bye, give the missing side 0; or, for a missed round, "
        "give their name as the `forfeit`");
}

/* A cell of the side that a bye lacks. People fill it with 0, a dash or a word. */
static ScDiagnostic *check_absent(const ScEntry *entry, const ScBoundField *bound, uint32_t column,
                                  ScCell cell) {
    if (sc_cell_is_error(cell))
        return wrong_cell(entry, column, "empty");
    if (bound->field->kind == SC_KIND_CHOICE)
        return NULL;
    bool flag = false;
    ScRatio number = bound->field->kind == SC_KIND_NUMBER
                         ? sc_cell_number(cell)
                         : sc_whole(sc_cell_flag(cell, &flag) && flag);
    bool scores = sc_ratio_valid(number) && sc_scores_for_nobody(bound->field, number);
    return scores ? score_for_nobody(entry, column) : NULL;
}

/* What a source gives. A side that it leaves empty keeps the value that it had. */
typedef struct {
    int64_t values[2];
    unsigned given;
} Pair;

static ScDiagnostic *read_holders(const ScEntry *entry, const ScBoundField *bound, Pair *pair) {
    if (entry->cells[bound->source.both].length == 0)
        return NULL;
    unsigned holders;
    ScDiagnostic *fault = sc_entry_sides(entry, bound->source.both, &holders);
    int64_t scale = bound->field->input_scale;
    *pair = (Pair){{(holders & 1) * scale, (holders >> 1) * scale}, BOTH_SIDES};
    if (!fault && holders & ~entry->present && bound->initial == 0)
        return score_for_nobody(entry, bound->source.both);
    return fault;
}

static ScDiagnostic *read_fact(const ScEntry *entry, const ScBoundField *bound, Pair *pair) {
    uint32_t column = bound->source.both;
    if (sc_cell_at(entry->cells, column).length == 0)
        return NULL;
    ScDiagnostic *fault = read_value(entry, bound, column, entry->cells[column], &pair->values[0]);
    pair->values[1] = pair->values[0];
    pair->given = BOTH_SIDES;
    return fault;
}

/* Speaks of the whole cell, not a half, unless both halves are numbers. */
static ScDiagnostic *spoilt_pair(const ScEntry *entry, uint32_t column, ScDiagnostic *of_half) {
    ScCell cell = entry->cells[column], halves[2];
    if (sc_cell_pair(cell, halves) && sc_ratio_valid(sc_cell_number(halves[0])) &&
        sc_ratio_valid(sc_cell_number(halves[1])))
        return of_half;
    ScDiagnostic *date = sc_cell_date_fault(entry->arena, header(entry, column), cell);
    return date ? date : wrong_cell(entry, column, "a number for each side, as in `2-1`");
}

/* One number is enough beside `bye`. Beside an empty cell it may be a footer's. */
static bool is_score_of_bye(const ScEntry *entry, ScCell cell) {
    return entry->present != BOTH_SIDES && name_cell(entry, entry->present == SIDE_A).length > 0 &&
           sc_ratio_valid(sc_cell_number(cell));
}

static ScDiagnostic *read_pair(const ScEntry *entry, const ScBoundField *bound, Pair *pair) {
    const ScFieldColumns *source = &bound->source;
    uint32_t columns[2] = {source->sides[0], source->sides[1]};
    ScCell cells[2] = {sc_cell_at(entry->cells, columns[0]), sc_cell_at(entry->cells, columns[1])};
    if (bound->field->is_fact)
        return in_point(entry, bound, BOTH_SIDES, read_fact(entry, bound, pair));
    if (source->both != SC_NONE) {
        if (bound->field->kind != SC_KIND_NUMBER)
            return in_point(entry, bound, BOTH_SIDES, read_holders(entry, bound, pair));
        columns[0] = columns[1] = source->both;
        ScCell cell = entry->cells[source->both];
        if (is_score_of_bye(entry, cell))
            cells[entry->present == SIDE_B] = cell;
        else if (cell.length > 0 && !sc_cell_pair(cell, cells))
            return in_point(entry, bound, BOTH_SIDES, spoilt_pair(entry, source->both, NULL));
    }
    for (size_t side = 0; side < 2; side++) {
        if (cells[side].length == 0)
            continue;
        unsigned present = entry->present & 1U << side;
        ScDiagnostic *fault =
            present ? read_value(entry, bound, columns[side], cells[side], &pair->values[side])
                    : check_absent(entry, bound, columns[side], cells[side]);
        if (fault)
            return in_point(entry, bound, side,
                            source->both == SC_NONE ? fault
                                                    : spoilt_pair(entry, source->both, fault));
        pair->given |= present;
    }
    return NULL;
}

ScDiagnostic *sc_entry_lacks(const ScEntry *entry, uint32_t column) {
    return sc_fault(entry->arena, "result",
                    sc_format(entry->arena,
                              "`%s` is empty, but other results are entered for this match",
                              header(entry, column)),
                    "fill it in, or clear the others if the match is still to be played");
}

static ScDiagnostic *missing_value(const ScEntry *entry, const ScBoundField *bound,
                                   unsigned given) {
    const ScFieldColumns *source = &bound->source;
    return sc_entry_lacks(entry,
                          source->both != SC_NONE ? source->both : source->sides[given & SIDE_A]);
}

static unsigned pinned_sides(const ScEntry *entry, const ScBlockField *field) {
    if (!entry->block->matches[entry->match].pinned)
        return 0;
    return field->pinned[sc_entry_lane(entry, 0)] * SIDE_A +
           field->pinned[sc_entry_lane(entry, 1)] * SIDE_B;
}

static ScDiagnostic *check_one_holder(const ScEntry *entry, const ScBoundField *bound) {
    const int64_t *values = &entry->block->fields[bound->index].entered[2 * entry->match];
    if (!sc_has_two_holders(bound->field, values))
        return NULL;
    return sc_fault(entry->arena, "result",
                    sc_format(entry->arena, SC_TWO_HOLDERS, bound->field->name),
                    "if both may hold it, declare it `two_player` in the rules");
}

static void note_entry(const ScEntry *entry, const ScField *field, unsigned given) {
    if (given && sc_is_entered_point(field))
        entry->block->matches[entry->match].blank = false;
}

static ScDiagnostic *read_entered(const ScEntry *entry, const ScBoundField *bound, bool is_played) {
    Pair pair = {{bound->initial, bound->initial}, 0};
    ScDiagnostic *fault = read_pair(entry, bound, &pair);
    if (fault)
        return fault;
    const ScField *field = bound->field;
    note_entry(entry, field, pair.given);
    ScBlockField *slots = &entry->block->fields[bound->index];
    unsigned pinned = pinned_sides(entry, slots),
             present = field->is_fact ? BOTH_SIDES : entry->present;
    if (sc_field_is_needed(field) && is_played && (pair.given | pinned) != BOTH_SIDES)
        return in_point(entry, bound, (pair.given | pinned) & SIDE_A,
                        missing_value(entry, bound, pair.given | pinned));
    for (size_t side = 0; side < 2; side++)
        if (!(pinned >> side & 1))
            slots->entered[sc_entry_lane(entry, side)] = pair.values[side] * (present >> side & 1);
    return in_point(entry, bound, BOTH_SIDES, check_one_holder(entry, bound));
}

static ScDiagnostic *read_override(const ScEntry *entry, const ScBoundField *bound) {
    Pair pair = {0};
    ScDiagnostic *fault = read_pair(entry, bound, &pair);
    if (fault)
        return fault;
    note_entry(entry, bound->field, pair.given);
    ScBlockField *slots = &entry->block->fields[bound->index];
    for (size_t side = 0; side < 2; side++) {
        bool pinned = (pair.given & entry->present) >> side & 1;
        slots->pinned[sc_entry_lane(entry, side)] = pinned;
        slots->entered[sc_entry_lane(entry, side)] = pinned ? pair.values[side] : 0;
        entry->block->matches[entry->match].pinned |= pinned;
    }
    return in_point(entry, bound, BOTH_SIDES, check_one_holder(entry, bound));
}

static ScDiagnostic *read_forfeits(const ScEntry *entry, ScMatch *match) {
    unsigned sides = 0;
    uint32_t column = entry->binding->forfeit;
    ScDiagnostic *fault = column == SC_NONE ? NULL : sc_entry_sides(entry, column, &sides);
    sides &= entry->present;
    sc_pair_set_forfeits(match, entry->present == SIDE_B ? sides >> 1 : sides);
    return sc_at_field("forfeit", fault);
}

/* The columns `winners` and `score`, which give the counts of a format's tiers. */

static ScDiagnostic *fault_in(const ScEntry *entry, const char *column, const char *reason) {
    return reason
               ? sc_at_field(column,
                             sc_fault(entry->arena, "cell",
                                      sc_format(entry->arena, "in `%s`, %s", column, reason), NULL))
               : NULL;
}

static ScDiagnostic *check_enough(const ScEntry *entry) {
    const ScFormat *format = &entry->binding->level->format;
    uint32_t tier = sc_uncounted_tier(format, sc_tiers_in_score(format));
    if (tier == SC_NONE)
        return NULL;
    return sc_fault(entry->arena, "result",
                    sc_format(entry->arena, "the rules read `%s`, which `score` does not give",
                              format->tiers.items[tier].plural),
                    sc_format(entry->arena, "enter who won each %s, as `winners`",
                              format->tiers.items[0].name));
}

static ScCell with_hyphens(ScArena *arena, ScCell cell) {
    char *copy = sc_alloc(arena, cell.length + SC_CELL_PADDING, 1), *out = copy;
    for (const char *at = cell.text, *end = at + cell.length; at < end; out++) {
        size_t dash = sc_dash_length(at, end);
        *out = (char)(dash > 0 ? '-' : *at);
        at += dash > 0 ? dash : 1;
    }
    return (ScCell){copy, (size_t)(out - copy)};
}

static ScDiagnostic *replay(const ScEntry *entry, ScCell winners, ScCell score, bool forfeited) {
    ScRecord *record = entry->record;
    const char *stated = NULL, *reason = NULL;
    if (score.length > 0) {
        ScCell plain = with_hyphens(entry->arena, score);
        reason = sc_record_score(record, entry->arena, plain.text, plain.length, forfeited);
        ScDiagnostic *date = reason ? sc_cell_date_fault(entry->arena, "score", score) : NULL;
        if (date)
            return sc_fault(entry->arena, "cell", date->message,
                            "format the column as text, and type it again");
        stated = sc_format(entry->arena, "%s", record->score.bytes);
        if (reason || winners.length == 0)
            return reason ? fault_in(entry, "score", reason) : check_enough(entry);
    }
    reason = sc_record_winners(record, entry->arena, winners.text, winners.length, forfeited);
    if (!reason && stated && !sc_same(stated, record->score.bytes))
        reason = sc_format(entry->arena, "the score comes to %s, but `score` says %s",
                           record->score.bytes, stated);
    return fault_in(entry, "winners", reason);
}

static bool has_count(ScCell score) {
    for (size_t i = 0; i < score.length; i++)
        if (score.text[i] >= '1' && score.text[i] <= '9')
            return true;
    return false;
}

/* False unless the row counts the match's direct parts, and someone has won one. */
static bool read_parts(const ScEntry *entry, uint32_t pair[2]) {
    const ScFieldColumns *source = &entry->binding->parts;
    ScCell cells[] = {sc_cell_at(entry->cells, source->sides[0]),
                      sc_cell_at(entry->cells, source->sides[1])};
    if (source->both != SC_NONE && !sc_cell_pair(entry->cells[source->both], cells))
        return false;
    for (size_t side = 0; side < 2; side++) {
        ScRatio count = sc_cell_number(cells[side]);
        if (count.den != 1 || count.num < 0 || count.num >= SC_ENTRY_LIMIT)
            return false;
        pair[side] = (uint32_t)count.num;
    }
    return pair[0] + pair[1] > 0;
}

static ScDiagnostic *replay_parts(const ScEntry *entry, const uint32_t pair[2]) {
    const ScFormat *format = &entry->binding->level->format;
    return fault_in(entry, format->tiers.items[sc_match_rule(format)->of].plural,
                    sc_record_count(entry->record, entry->arena, pair));
}

/* The forfeits and overrides must have been read. */
static ScDiagnostic *read_sub_scores(const ScEntry *entry, bool is_played) {
    const ScFormat *format = &entry->binding->level->format;
    ScMatch *match = &entry->block->matches[entry->match];
    ScCell winners = sc_cell_at(entry->cells, entry->binding->winners),
           score = sc_cell_at(entry->cells, entry->binding->score);
    bool is_given = (winners.length > 0 || score.length > 0) && (is_played || match->forfeits);
    uint32_t parts[2];
    bool is_only_count = !is_given && is_played && !match->pinned && read_parts(entry, parts);
    match->blank &= !is_given && !is_only_count;
    ScDiagnostic *fault = NULL;
    sc_record_restart(entry->record);
    if (sc_cell_is_error(score))
        fault = sc_cell_fault(entry->arena, "score", score, "a score");
    else if (sc_cell_is_error(winners))
        fault = sc_cell_fault(entry->arena, "winners", winners, "a letter for each unit");
    else if (is_given)
        fault = replay(entry, winners, score, match->forfeits);
    else if (is_only_count)
        fault = replay_parts(entry, parts);
    else if (has_count(score) || !sc_cell_is_nobody(winners))
        fault = sc_fault(entry->arena, "result",
                         "this is a bye, but it has a score, which would not count",
                         "name the opponent, or clear the score");
    else if (is_played && !match->pinned)
        fault = sc_fault(
            entry->arena, "result",
            "the score is empty, but other results are entered for this match",
            "fill in `score` or `winners`, or clear the others if the match is still to be played");
    for (size_t lane = 0; lane < 2 * format->tiers.count; lane++) {
        ScBlockField *field = &entry->block->fields[format->tiers.items[lane / 2].field];
        if (!(match->pinned && field->pinned[2 * entry->match + lane % 2]))
            field->entered[2 * entry->match + lane % 2] = entry->record->counts[lane / 2][lane % 2];
    }
    entry->block->sub_scores[entry->match] = (ScSubScores){
        sc_format(entry->arena, "%s", entry->record->score.bytes),
        (winners.length == 0 && is_given) || is_only_count,
        is_given && winners.length > 0 ? sc_strndup(entry->arena, winners.text, winners.length)
                                       : NULL,
        is_only_count};
    if (fault && !fault->field)
        fault->field = score.length == 0 && (winners.length > 0 || entry->binding->score == SC_NONE)
                           ? "winners"
                           : "score";
    return fault;
}

bool sc_entry_shows_play(const ScEntry *entry) {
    SC_EACH(const uint32_t, column, entry->binding->play_columns)
        if (entry->cells[*column].length > 0)
            return true;
    return false;
}

ScDiagnostic *sc_entry_repeats_header(const ScEntry *entry) {
    const ScStringList *headers = &entry->binding->sheet->headers;
    for (size_t column = 0; column < headers->count; column++)
        if (!sc_cell_equals(entry->cells[column], sc_cell_of(headers->items[column])))
            return NULL;
    return sc_fault(entry->arena, "row", "this row repeats the header",
                    "remove it; if it starts a new round or group, say so in a column "
                    "`round` or `group`");
}

static ScDiagnostic *read_values(const ScEntry *entry, bool is_played) {
    ScDiagnostic *fault = NULL;
    const ScBinding *binding = entry->binding;
    entry->block->matches[entry->match].blank = true; /* until a point is found */
    for (size_t i = 0; i < binding->overrides.count && !fault; i++)
        fault = read_override(entry, &binding->overrides.items[i]);
    if (fault)
        return sc_at_field(sc_format(entry->arena, "override.%s", fault->field), fault);
    for (size_t i = 0; i < binding->entered.count && !fault; i++)
        fault = read_entered(entry, &binding->entered.items[i], is_played);
    return entry->record && !fault ? read_sub_scores(entry, is_played) : fault;
}

static bool read_usual_field(const ScEntry *entry, const ScBoundField *bound) {
    int64_t *values = &entry->block->fields[bound->index].entered[2 * entry->match];
    return bound->layout == SC_SHAPE_OTHER ? !read_entered(entry, bound, true)
                                           : sc_entry_plain(bound, entry->cells, values);
}

/* A short cut for a match that was played and is entered in the plainest way. */
static bool read_usual_entry(const ScEntry *entry) {
    const ScBinding *binding = entry->binding;
    if (entry->present != BOTH_SIDES || binding->overrides.count > 0 || entry->record ||
        sc_cell_at(entry->cells, binding->forfeit).length > 0 || !sc_entry_shows_play(entry))
        return false;
    SC_EACH(const ScBoundField, bound, binding->entered)
        if (!read_usual_field(entry, bound))
            return false;
    return true;
}

/* It would otherwise be a bye, and top the table. */
static bool is_row_of_totals(const ScEntry *entry) {
    return entry->present != BOTH_SIDES && !sc_entry_names_winner(entry) &&
           sc_is_total(name_cell(entry, entry->present == SIDE_B)) && sc_entry_shows_play(entry) &&
           name_cell(entry, entry->present == SIDE_A).length == 0;
}

ScDiagnostic *sc_entry_read(const ScEntry *entry) {
    if (read_usual_entry(entry))
        return NULL;
    ScMatch *match = &entry->block->matches[entry->match];
    ScDiagnostic *fault =
        is_row_of_totals(entry)
            ? sc_fault(entry->arena, "row", "this looks like a row of totals, not a match",
                       "remove it, or write `bye` for the other side if it is one")
            : read_forfeits(entry, match);
    bool is_contest = entry->present == BOTH_SIDES && !match->forfeits;
    bool is_fixture = is_contest && !sc_entry_shows_play(entry) &&
                      !(entry->record && read_parts(entry, (uint32_t[2]){0}));
    if (!fault)
        fault = read_values(entry, is_contest && !is_fixture);
    match->fixture = is_fixture || fault;
    return fault;
}
