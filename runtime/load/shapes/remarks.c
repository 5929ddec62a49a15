/* Scores with something more in their cell: `1-0 (a.e.t.)`, `2:1 (0:1)`, `1-1 (4-3 p)`, `+ - -`,
   `6-3 2-1 RET`. What the rules have a point or a fact for moves to its column, and only what can
   change nothing is dropped. A cell that is not understood is left for the reader to refuse. */
#include "runtime/load/shapes/raw.h"

#include "runtime/sheet/remarks.h"

enum { SIDE_A = 1, SIDE_B = 2, BOTH_SIDES = 3 };

/* A cell that is being read. */
typedef struct {
    ScRawSheet *raw;
    ScRawRow *row;
    uint32_t column;
    const ScField *field; /* that it gives, or NULL for a format's score */
    bool has_half_times;  /* other cells of its column show that bare brackets hold those */
    ScRemarked parts;
} Score;

static ScDiagnostic *refuse(const Score *score, const char *reason) {
    const ScRawSheet *raw = score->raw;
    const ScRawRow *row = score->row;
    return SC_RAW_ERROR(raw, row->line, "%s%s`%s` is %s, %s", row->spot ? row->spot : "",
                        row->spot ? ": " : "", raw->headers.items[score->column],
                        sc_raw_quoted(raw, sc_raw_cell(row, score->column)), reason);
}

/* ---- Forfeits ---- */

static void set_forfeit(const Score *score, unsigned sides) {
    static const char *const words[] = {"", "a", "b", "both"};
    ScRawSheet *raw = score->raw;
    if (raw->binding.forfeit == SC_NONE)
        raw->binding.forfeit = sc_raw_column(raw, "forfeit");
    ScCell given = sc_raw_cell(score->row, raw->binding.forfeit);
    ScCell name = sc_raw_cell(score->row, raw->binding.sides[sides == SIDE_B]);
    bool names_them = sides != BOTH_SIDES && sc_same(sc_raw_key(raw, given), sc_raw_key(raw, name));
    if (given.length == 0)
        sc_raw_set(raw, score->row, raw->binding.forfeit, sc_cell_of(words[sides]));
    else if (!sc_cell_is(given, words[sides]) && !names_them)
        refuse(score, sc_format(raw->arena, "but `forfeit` is %s", sc_raw_quoted(raw, given)))
            ->help = "correct one of the two";
}

static void need_forfeit(const Score *score) {
    ScCell given = sc_raw_cell(score->row, score->raw->binding.forfeit);
    bool flag;
    if (sc_cell_is_void(given) || sc_cell_is(given, "none") ||
        (sc_cell_flag(given, &flag) && !flag))
        refuse(score, "which does not say who gave up the match")->help =
            "give `a`, `b` or that side's name in a column `forfeit`";
}

/* Beside a score such as `3-0`, whoever has nothing forfeits. `0-0` says that both do only where
   the score is a game's result, which is otherwise never so. */
static void take_forfeit(const Score *score) {
    unsigned sides = 0;
    for (size_t side = 0; side < 2 && score->parts.has_pair; side++)
        sides |= (unsigned)(sc_cell_number(score->parts.halves[side]).num == 0) << side;
    if (sides == BOTH_SIDES ? score->field && sc_is_bare_result(score->field) : sides != 0)
        set_forfeit(score, sides);
    else
        need_forfeit(score);
}

/* ---- Points and facts ---- */

static bool is_called(ScArena *arena, const char *name, const char *word, bool may_be_cut) {
    const char *gist = sc_header_gist(arena, sc_cell_of(name));
    return sc_same(gist, word) || (may_be_cut && strncmp(gist, word, strlen(word)) == 0) ||
           sc_is_short_or_long_for(arena, word, name);
}

/* The one number that a remark with a score names, or the one flag of the match that a remark
   without one does; or NULL. */
static const ScBoundField *field_named(const Score *score, const ScScoreRemark *remark) {
    const ScBoundField *found = NULL;
    size_t count = 0;
    SC_EACH(const ScBoundField, bound, score->raw->binding.entered) {
        const ScField *field = bound->field;
        bool fits = remark->has_pair ? field->kind == SC_KIND_NUMBER && !field->is_fact
                                     : field->is_fact && sc_kind_is_yes_no(field->kind);
        if (fits && field != score->field && *remark->word &&
            (is_called(score->raw->arena, field->name, remark->word, remark->has_pair) ||
             (field->label &&
              is_called(score->raw->arena, field->label, remark->word, remark->has_pair)))) {
            found = bound;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static bool agree(ScCell one, ScCell other) {
    ScCell first[2], second[2];
    bool flags[2];
    if (sc_cell_pair(one, first) && sc_cell_pair(other, second))
        return sc_cell_equals(first[0], second[0]) && sc_cell_equals(first[1], second[1]);
    return sc_cell_equals(one, other) ||
           (sc_cell_flag(one, &flags[0]) && sc_cell_flag(other, &flags[1]) && flags[0] == flags[1]);
}

static void fill(const Score *score, uint32_t column, ScCell value) {
    const ScRawSheet *raw = score->raw;
    ScCell given = sc_raw_cell(score->row, column);
    if (given.length > 0 && !agree(given, value))
        refuse(score, sc_format(raw->arena, "but `%s` is %s", raw->headers.items[column],
                                sc_raw_quoted(raw, given)))
            ->help = "correct one of the two";
    sc_raw_set(raw, score->row, column, value);
}

static void move_to_field(const Score *score, const ScBoundField *bound,
                          const ScScoreRemark *remark) {
    ScRawSheet *raw = score->raw;
    const ScFieldColumns *source = &bound->source;
    if (source->sides[0] != SC_NONE && source->sides[1] != SC_NONE) {
        for (size_t side = 0; side < 2; side++)
            fill(score, source->sides[side], remark->halves[side]);
        return;
    }
    const char *value =
        remark->has_pair ? sc_format(raw->arena, "%.*s-%.*s", SC_CELL_ARGUMENTS(remark->halves[0]),
                                     SC_CELL_ARGUMENTS(remark->halves[1]))
                         : "1";
    fill(score, source->both != SC_NONE ? source->both : sc_raw_column(raw, bound->field->name),
         sc_cell_of(value));
}

/* Rules that have a flag for the match may mean extra time by it, under another name. */
static void pass_extra_time(const Score *score) {
    SC_EACH(const ScBoundField, bound, score->raw->binding.entered) {
        if (bound->field->is_fact && sc_kind_is_yes_no(bound->field->kind) &&
            bound->source.both == SC_NONE) {
            refuse(score,
                   sc_format(score->raw->arena, "whose remark may mean `%s`", bound->field->name))
                ->help = "write the remark as the rules name it, or give that a column";
            return;
        }
    }
}

/* ---- A second score, with no word for what it is ---- */

static int compare(ScCell one, ScCell other) {
    return sc_ratio_compare(sc_cell_number(one), sc_cell_number(other));
}

static bool is_bare_pair(const ScScoreRemark *remark) {
    return remark->has_pair && !*remark->word;
}

static bool may_be_half_time(const ScRemarked *parts, const ScScoreRemark *remark) {
    return compare(remark->halves[0], parts->halves[0]) <= 0 &&
           compare(remark->halves[1], parts->halves[1]) <= 0;
}

/* A match that has a winner has no shoot-out. */
static bool shows_half_times(const ScRawSheet *raw, uint32_t column) {
    SC_EACH(const ScRawRow, row, raw->rows) {
        ScRemarked parts;
        if (sc_split_remarks(raw->arena, sc_raw_cell(row, column), &parts) && parts.has_pair &&
            is_bare_pair(parts.remarks.items) && compare(parts.halves[0], parts.halves[1]) != 0)
            return true;
    }
    return false;
}

static void pass_bare_pair(const Score *score, const ScScoreRemark *remark) {
    const ScRemarked *parts = &score->parts;
    bool may_decide = compare(parts->halves[0], parts->halves[1]) == 0 &&
                      compare(remark->halves[0], remark->halves[1]) != 0;
    size_t pairs = 0;
    SC_EACH(const ScScoreRemark, each, parts->remarks)
        pairs += each->has_pair;
    if (!may_be_half_time(parts, remark) || (may_decide && !score->has_half_times && pairs == 1))
        refuse(score, "and its second score may be what decided the match")->help =
            "say what it is: `(HT 1-0)` for half-time, or with the name of a point of the rules, "
            "as in `(4-3 pens)`";
}

/* ---- Cells ---- */

/* False if it is not understood. */
static bool take_remark(const Score *score, const ScScoreRemark *remark) {
    const ScBoundField *named = score->parts.has_pair ? field_named(score, remark) : NULL;
    bool is_bare_f = sc_same(remark->word, "f") && score->field && sc_is_bare_result(score->field);
    if (remark->kind == SC_REMARK_GIVEN_UP)
        need_forfeit(score);
    else if (remark->kind == SC_REMARK_FORFEIT || is_bare_f)
        take_forfeit(score);
    else if (named)
        move_to_field(score, named, remark);
    else if (score->parts.has_pair && remark->kind == SC_REMARK_EXTRA_TIME && !remark->has_pair)
        pass_extra_time(score);
    else if (score->parts.has_pair && is_bare_pair(remark))
        pass_bare_pair(score, remark);
    else
        return score->parts.has_pair && remark->kind == SC_REMARK_IDLE;
    return true;
}

static bool take_remarks(Score *score, ScCell cell) {
    if (!(score->field ? sc_split_remarks : sc_split_last_word)(score->raw->arena, cell,
                                                                &score->parts))
        return false;
    SC_EACH(const ScScoreRemark, remark, score->parts.remarks)
        if (!take_remark(score, remark))
            return false;
    sc_raw_set(score->raw, score->row, score->column, score->parts.score);
    return true;
}

/* What a list of fixtures has between two names until there is a score. */
static bool awaits_result(const Score *score, ScCell cell) {
    static const char *const words[] = {"v", "v.", "vs", "vs.", "p-p", "postponed", "tbd"};
    const uint32_t *sides = score->raw->binding.sides;
    return sc_cell_among(cell, words, SC_COUNT(words)) &&
           sc_raw_cell(score->row, sides[0]).length > 0 &&
           sc_raw_cell(score->row, sides[1]).length > 0;
}

static bool take_cell(Score *score) {
    ScCell cell = sc_raw_cell(score->row, score->column);
    unsigned forfeits = sc_forfeits_marked(cell, score->field && sc_is_bare_result(score->field));
    if (forfeits)
        set_forfeit(score, forfeits);
    else if (!awaits_result(score, cell))
        return take_remarks(score, cell);
    sc_raw_set(score->raw, score->row, score->column, (ScCell){"", 0});
    return true;
}

static bool take_column(ScRawSheet *raw, uint32_t column, const ScField *field) {
    if (column == SC_NONE)
        return false;
    bool has_half_times = field && shows_half_times(raw, column), has_any = false;
    SC_EACH(ScRawRow, row, raw->rows)
        has_any |= take_cell(&(Score){raw, row, column, field, .has_half_times = has_half_times});
    return has_any;
}

bool sc_shape_remarks(ScRawSheet *raw) {
    if (!sc_raw_has_pairs(raw))
        return false;
    bool has_any = false;
    if (raw->binding.level->format.tiers.count > 0)
        has_any |= take_column(
            raw, raw->binding.score != SC_NONE ? raw->binding.score : raw->binding.parts.both,
            NULL);
    SC_EACH(const ScBoundField, bound, raw->binding.entered)
        if (bound->field->kind == SC_KIND_NUMBER && !bound->field->is_fact)
            has_any |= take_column(raw, bound->source.both, bound->field);
    return has_any;
}
