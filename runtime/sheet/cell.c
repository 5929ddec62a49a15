#include "runtime/sheet/cell.h"

#include "runtime/base/date.h"
#include "runtime/grid/escape.h"
#include "runtime/program/program.h"
#include "runtime/sheet/numeral.h"

#include <string.h>

enum { LONGEST_QUOTED = 60 };

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

/* The length of the blank or no-break space that starts, or ends, the cell. */
static size_t leading_space(ScCell cell) {
    if (cell.length >= 2 && memcmp(cell.text, "\xc2\xa0", 2) == 0)
        return 2;
    return cell.length > 0 && is_space(*cell.text);
}

static size_t trailing_space(ScCell cell) {
    const char *end = cell.text + cell.length;
    if (cell.length >= 2 && memcmp(end - 2, "\xc2\xa0", 2) == 0)
        return 2;
    return cell.length > 0 && is_space(end[-1]);
}

ScCell sc_cell_tidy(ScCell cell) {
    for (size_t space; (space = leading_space(cell)) > 0;)
        cell = (ScCell){cell.text + space, cell.length - space};
    for (size_t space; (space = trailing_space(cell)) > 0;)
        cell.length -= space;
    if (cell.length > 0 && *cell.text == '\'' && sc_csv_needs_guard(cell.text, cell.length))
        return (ScCell){cell.text + 1, cell.length - 1};
    return cell;
}

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

bool sc_cell_among(ScCell cell, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (sc_cell_is(cell, words[i]))
            return true;
    return false;
}

static ScCell trimmed(const char *start, const char *end) {
    for (size_t space; (space = sc_space_length(start, end)) > 0;)
        start += space;
    return sc_cell_tidy((ScCell){start, (size_t)(end - start)});
}

/* Passes over dashes, spaces and any of the marks. */
static const char *past_ornament(const char *at, const char *end, const char *marks) {
    for (size_t length = 1; at < end && length > 0; at += length)
        length = *at && strchr(marks, *at) ? 1 : sc_dash_length(at, end) + sc_space_length(at, end);
    return at;
}

bool sc_cell_is_void(ScCell cell) {
    const char *end = cell.text + cell.length;
    return past_ornament(cell.text, end, "") == end;
}

bool sc_cell_is_nobody(ScCell cell) {
    const size_t length = strlen("bye");
    const char *end = cell.text + cell.length, *word = past_ornament(cell.text, end, "([<*");
    if ((size_t)(end - word) < length)
        return sc_cell_is_void(cell);
    return sc_cell_is(cell, "not paired") || (sc_cell_is((ScCell){word, length}, "bye") &&
                                              past_ornament(word + length, end, ")]>*") == end);
}

/* Each language has its own words, but all write them in capitals between `#` and `!` or `?`. */
static bool is_exclaimed(ScCell cell) {
    char last = cell.text[cell.length - 1];
    if (cell.length < strlen("#REF!") || (last != '!' && last != '?') || is_digit(cell.text[1]))
        return false;
    for (size_t i = 0; i < cell.length; i++)
        if (cell.text[i] >= 'a' && cell.text[i] <= 'z')
            return false;
    return true;
}

bool sc_cell_is_error(ScCell cell) {
    static const char *const others[] = {"#n/a", "#nv",  "#n/d",         "#n/b",
                                         "#n/v", "#Н/Д", "#getting_data"};
    const size_t start = strlen("err:");
    if (cell.length == strlen("Err:502") && sc_cell_is((ScCell){cell.text, start}, "err:"))
        return is_digit(cell.text[start]);
    if (cell.length < strlen("#NV") || *cell.text != '#')
        return false;
    /* A column that is too narrow shows only hashes. */
    bool is_hashes =
        past_ornament(cell.text, cell.text + cell.length, "#") == cell.text + cell.length;
    return is_hashes || is_exclaimed(cell) || sc_cell_among(cell, others, SC_COUNT(others));
}

/* The length of the `A1` or `$AB$12` that starts the text, or 0. */
static size_t address_length(const char *start, const char *end) {
    const char *letters = start + (start < end && *start == '$'), *at = letters;
    while (at < end && *at >= 'A' && *at <= 'Z')
        at++;
    const char *digits = at + (at < end && *at == '$'), *stop = digits;
    while (stop < end && is_digit(*stop))
        stop++;
    return at > letters && stop > digits ? (size_t)(stop - start) : 0;
}

/* Other text may start with `=`, and is then taken as it stands. */
bool sc_cell_is_reference(ScCell cell) {
    if (cell.length < strlen("=A1") || *cell.text != '=' || memchr(cell.text, '|', cell.length))
        return false;
    const char *end = cell.text + cell.length;
    for (const char *at = cell.text; at < end; at++)
        if ((*at == '!' || *at == '.') && address_length(at + 1, end) > 0)
            return true;
    return address_length(cell.text + 1, end) == cell.length - 1;
}

ScRatio sc_cell_number(ScCell cell) {
    return sc_numeral(cell).value;
}

bool sc_cell_flag(ScCell cell, bool *flag) {
    static const char *const yes[] = {"1", "yes", "y", "true", "t", "x", "✓", "✔"};
    static const char *const no[] = {"0", "no", "n", "false", "f", "-", "–"};
    *flag = sc_cell_among(cell, yes, SC_COUNT(yes));
    if (*flag || sc_cell_among(cell, no, SC_COUNT(no)))
        return true;
    ScRatio number = sc_cell_number(cell);
    *flag = number.den == 1 && number.num == 1;
    return *flag || (number.den == 1 && number.num == 0);
}

bool sc_cell_pair(ScCell cell, ScCell halves[2]) {
    const char *end = cell.text + cell.length;
    /* An apostrophe keeps a spreadsheet from making a date of it. */
    const char *start = cell.text + (cell.length > 0 && *cell.text == '\'');
    /* A dash in first place is a minus sign. */
    for (const char *at = start + (start < end); at < end; at++) {
        size_t length = *at == ':' ? 1 : sc_dash_length(at, end);
        if (length > 0) {
            halves[0] = trimmed(start, at);
            halves[1] = trimmed(at + length, end);
            return halves[0].length > 0 && halves[1].length > 0;
        }
    }
    return false;
}

/* What follows a word such as `Round`. Empty if any other word comes first. */
static ScCell round_digits(ScCell cell) {
    static const char *const words[] = {"",     "r",        "rd",        "rd.", "round",
                                        "week", "matchday", "match day", "day", "#"};
    const char *digits = cell.text, *end = cell.text + cell.length;
    while (digits < end && !is_digit(*digits))
        digits++;
    bool is_round = sc_cell_among(trimmed(cell.text, digits), words, SC_COUNT(words));
    return trimmed(is_round ? digits : end, end);
}

bool sc_cell_round(ScCell cell, uint32_t *round) {
    ScNumeral numeral = sc_numeral(round_digits(cell));
    ScRatio number =
        sc_ratio_valid(numeral.grouped) && numeral.mark == ',' ? numeral.grouped : numeral.value;
    if (number.den != 1 || number.num >= SC_ENTRY_LIMIT)
        return false;
    *round = (uint32_t)number.num;
    return true;
}

bool sc_cell_is_past_rounds(ScCell cell) {
    ScCell digits = round_digits(cell);
    size_t count = 0;
    for (size_t i = 0; i < digits.length; i++) {
        if (!is_digit(digits.text[i]) && digits.text[i] != ',')
            return false;
        count += is_digit(digits.text[i]);
    }
    return count > strlen("999999999");
}

const char *sc_cell_quoted(ScArena *arena, ScCell cell) {
    if (cell.length <= LONGEST_QUOTED)
        return sc_format(arena, "`%.*s`", SC_CELL_ARGUMENTS(cell));
    cell.length = LONGEST_QUOTED;
    while (cell.length > 0 && (cell.text[cell.length] & 0xc0) == 0x80)
        cell.length--;
    return sc_format(arena, "`%.*s...`", SC_CELL_ARGUMENTS(cell));
}

ScDiagnostic *sc_cell_fault(ScArena *arena, const char *column, ScCell cell, const char *expected) {
    if (sc_cell_is_error(cell))
        return sc_fault(arena, "cell",
                        sc_format(arena, "`%s` is %s, which is a spreadsheet's error", column,
                                  sc_cell_quoted(arena, cell)),
                        "mend the formula in that cell, or type its value");
    return sc_fault(arena, "cell",
                    sc_format(arena, "`%s` is %s, but must be %s", column,
                              sc_cell_quoted(arena, cell), expected),
                    NULL);
}

ScDiagnostic *sc_cell_date_fault(ScArena *arena, const char *column, ScCell cell) {
    if (cell.length > LONGEST_QUOTED ||
        !sc_looks_like_date(sc_strndup(arena, cell.text, cell.length)))
        return NULL;
    return sc_fault(
        arena, "cell",
        sc_format(arena, "`%s` is %s: a spreadsheet seems to have turned it into a date or time",
                  column, sc_cell_quoted(arena, cell)),
        "format the column as text and type it again, or give each side a column of its own");
}

static ScDiagnostic *not_a_number(ScArena *arena, const char *column, ScCell cell) {
    ScDiagnostic *date = sc_cell_date_fault(arena, column, cell);
    if (date) {
        date->help = "format the column as numbers, and type it again";
        return date;
    }
    size_t digits = 0;
    for (size_t i = 0; i < cell.length; i++)
        digits += is_digit(cell.text[i]);
    return sc_cell_fault(arena, column, cell,
                         digits > 18 ? "a number with fewer digits" : "a number");
}

ScDiagnostic *sc_cell_read_number(ScArena *arena, ScNumberPlace place, ScCell cell,
                                  ScRatio *number) {
    ScNumeral numeral = sc_numeral(cell);
    ScRatio largest = numeral.value.num < 0 ? sc_ratio_negate(place.least) : place.most;
    bool is_known = sc_ratio_valid(numeral.grouped) && sc_is_known_decimal(place.decimals, cell);
    *number =
        is_known ? numeral.value : sc_numeral_settle(numeral, place.separator, place.step, largest);
    if (sc_ratio_valid(*number))
        return NULL;
    if (!sc_ratio_valid(numeral.value))
        return not_a_number(arena, place.column, cell);
    const char *grouped = sc_ratio_exact(arena, numeral.grouped);
    const char *decimal = sc_ratio_exact(arena, numeral.value);
    bool has_three_places = numeral.value.den > 1 && 100 % numeral.value.den != 0;
    return sc_fault(
        arena, "cell",
        sc_format(arena, "`%s` is %s, which could mean %s or %s", place.column,
                  sc_cell_quoted(arena, cell), grouped, decimal),
        sc_format(arena, "write `%s` or `%s%s`", grouped, decimal, has_three_places ? "0" : ""));
}
